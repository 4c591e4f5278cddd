/* OpenCL and CUDA behind one table of functions. Workloads use it through measure/bench.h. */
#pragma once

#include "wrappers/device/error.h"
#include "wrappers/device/info.h"

/* Independent in-order queues. Work on different lanes may overlap. */
#define BR_LANES 4

#define BR_MAX_ARGUMENTS 32

typedef enum {
    BR_MEMORY_DEVICE,
    BR_MEMORY_PINNED, /* host memory that the device can reach directly */
    BR_MEMORY_IMAGE,  /* two-dimensional, four floats a texel */
} BrMemoryKind;

typedef struct {
    BrMemoryKind kind;
    guint64 size;
    gpointer handle;  /* for kernels and vendor libraries: a cl_mem, a device pointer or a texture object */
    gpointer storage; /* pinned: the host's address. An image: the backend's. Else memory to use, or NULL */
} BrBuffer;

typedef struct {
    gsize size;
    union {
        gpointer pointer;
        guint32 u32;
        guint64 u64;
        float f32;
        double f64;
    } value;
} BrArgument;

typedef struct {
    guint64 groups[2];
    guint items[2]; /* in one group */
} BrGrid;

typedef struct {
    gpointer kernel;
    BrGrid grid;
    const BrArgument *arguments;
    guint argument_count;
} BrLaunch;

typedef struct {
    gboolean to_device;
    const BrBuffer *buffer;
    guint64 offset;
    guint64 size;
    gpointer host;
    gboolean awaited; /* the caller is about to wait for it, which lets a driver skip a staging copy */
} BrTransfer;

typedef struct {
    const char *source; /* whole, with the prelude; or NULL when `binary` is set */
    GBytes *binary;     /* prebuilt for this device */
    gboolean uncached;  /* the compiler must really run */
    gboolean opencl_3;  /* it needs a feature of OpenCL C 3.0, which drivers hide unless they are asked */
} BrBuild;

/* From the device's own record of a launch. */
typedef struct {
    double queued_to_start_s;
    double submitted_to_start_s;
} BrLaunchDelay;

typedef struct BrBackend BrBackend;

/* Each backend's own structure starts with this. */
typedef struct {
    const BrBackend *backend;
    const BrDeviceInfo *info;
    gpointer queues[BR_LANES]; /* cl_command_queue or CUstream */
    guint lane;                /* the one that commands go to */
} BrOpenDevice;

/* Launches and transfers return before they are done. Nothing here times out: the runner supervises the
 * process. */
struct BrBackend {
    const char *name;
    gboolean (*list)(GPtrArray *infos, GError **error);
    BrOpenDevice *(*open)(const BrDeviceInfo *info, GError **error);
    void (*close)(BrOpenDevice *device); /* and its programs and kernels */

    gpointer (*build)(BrOpenDevice *device, const BrBuild *build, GError **error);
    gpointer (*find_kernel)(BrOpenDevice *device, gpointer program, const char *name, GError **error);

    /* Fill in a buffer whose kind and size are set. An image copies its texels from `texels`. */
    gboolean (*allocate)(BrOpenDevice *device, BrBuffer *buffer, GError **error);
    gboolean (*make_image)(BrOpenDevice *device, BrBuffer *image, const BrBuffer *texels, guint width,
                           guint height, GError **error);
    void (*release)(BrOpenDevice *device, BrBuffer *buffer);
    gboolean (*free_bytes)(BrOpenDevice *device, guint64 *bytes); /* NULL if the API cannot tell */

    gboolean (*transfer)(BrOpenDevice *device, const BrTransfer *transfer, GError **error);
    gboolean (*launch)(BrOpenDevice *device, const BrLaunch *launch, GError **error);
    gboolean (*finish)(BrOpenDevice *device, GError **error); /* all lanes */

    /* The timed region is the commands on lane 0 between these two. Stopping waits for it. */
    gboolean (*start_timer)(BrOpenDevice *device, GError **error);
    gboolean (*stop_timer)(BrOpenDevice *device, double *seconds, GError **error);

    /* Makes `count` launches at once, waits for them, and gives their mean delays. */
    gboolean (*time_launches)(BrOpenDevice *device, const BrLaunch *launches, guint count,
                              BrLaunchDelay *delay, GError **error);
};
