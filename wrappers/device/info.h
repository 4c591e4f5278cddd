/* What is known of a device without opening it. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum {
    BR_DEVICE_GPU,
    BR_DEVICE_ACCELERATOR,
    BR_DEVICE_CPU,
} BrDeviceType;

/* The hardware's limits. The JSON names are the ones that quantities refer to. */
typedef enum {
    BR_LIMIT_NONE,
    BR_LIMIT_FP64,
    BR_LIMIT_FP32,
    BR_LIMIT_FP16,
    BR_LIMIT_INT32,
    BR_LIMIT_INT8_DOT,
    BR_LIMIT_TENSOR_FP64, /* the higher of the tensor and the plain rate */
    BR_LIMIT_TENSOR_TF32,
    BR_LIMIT_TENSOR_FP16,
    BR_LIMIT_TENSOR_BF16,
    BR_LIMIT_TENSOR_FP8,
    BR_LIMIT_TENSOR_INT8,
    BR_LIMIT_MEMORY,
    BR_LIMIT_LOCAL,
    BR_LIMIT_BUS, /* in one direction */
    BR_LIMIT_COUNT,
} BrLimit;

typedef struct {
    const char *api;
    gpointer handle; /* the backend's */
    char *selector;  /* "opencl:PLATFORM:DEVICE" or "cuda:DEVICE" */
    char *name;
    char *vendor;
    char *driver;
    char *library;  /* the driver's, as br_library_describe() gives it; or NULL */
    char *version;  /* of the API */
    char *platform; /* OpenCL only, with platform_index */
    guint platform_index;
    guint device_index;
    char *uuid; /* NULL when unknown, like pci */
    char *pci;
    BrDeviceType type;
    gboolean shares_host_memory;
    guint nvidia_arch; /* compute capability times ten, through either API; 0 for other vendors */

    guint compute_units;
    guint clock_mhz;
    guint max_group_items;
    guint max_image_side; /* 0 without images */
    guint64 memory_bytes;
    guint64 max_buffer_bytes;
    guint64 local_bytes;
    guint64 cache_bytes; /* of the last level; 0 when no source can be trusted */
    gboolean has_fp64;
    gboolean has_fp16;

    double limits[BR_LIMIT_COUNT]; /* per second, in operations or bytes; 0 when unknown */
    json_t *environment;           /* variables that a program needs in order to see this device, or NULL */
    char *fingerprint;             /* see fingerprint.h; NULL until the device is open */
} BrDeviceInfo;

void br_device_info_free(BrDeviceInfo *info);

/* Formats 16 bytes as a UUID; NULL when they are all zero. */
char *br_device_uuid_text(const guint8 bytes[16]);

json_t *br_device_info_to_json(const BrDeviceInfo *info);
