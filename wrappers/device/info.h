/* What is known of a device without opening it. */
#pragma once

#include <glib.h>
#include <jansson.h>

#include "hardware/architectures.h"
#include "hardware/limit.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum {
    BR_DEVICE_GPU,
    BR_DEVICE_ACCELERATOR,
    BR_DEVICE_CPU,
} BrDeviceType;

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
    const BrArchitecture *architecture; /* NULL for a CPU, and for a GPU that the table lacks */
    BrCapabilities capabilities;        /* those that this driver offers */
    guint subgroup_items;               /* 0 when unknown */
    guint opencl_c;                     /* the highest version of OpenCL C, as 120 or 300; 0 through CUDA */
    gboolean drives_display;            /* so a long launch freezes the screen, or is ended by a watchdog */
    gboolean through_mesa;

    guint compute_units;
    gboolean pairs_units; /* each of those is two of the architecture's */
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
    gboolean nominal_limits;       /* see br_limit_headroom() */
    json_t *environment;           /* variables that a program needs in order to see this device, or NULL */
    char *fingerprint;             /* see fingerprint.h; NULL until the device is open */
} BrDeviceInfo;

void br_device_info_free(BrDeviceInfo *info);

/* Also takes its capabilities and the width of its subgroups. `architecture` may be NULL. */
void br_device_info_set_architecture(BrDeviceInfo *info, const BrArchitecture *architecture);

/* Formats 16 bytes as a UUID; NULL when they are all zero. */
char *br_device_uuid_text(const guint8 bytes[16]);

/* Whether its driver can build the kernels, which are in OpenCL C 1.2. */
gboolean br_device_info_is_usable(const BrDeviceInfo *info);

json_t *br_device_info_to_json(const BrDeviceInfo *info);
