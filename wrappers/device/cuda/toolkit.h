/* Chooses, among the CUDA Toolkits that are installed, one that suits the GPU and its driver. */
#pragma once

#include "wrappers/device/library.h"

typedef struct {
    gpointer nvrtc;     /* from dlopen() */
    int version;        /* 1209 for 12.9 */
    guint nearest_arch; /* the newest that NVRTC knows and the GPU can run; 0 when there is none */
} BrToolkit;

/* For a compute capability (times ten). The first call decides for the process, which drives one GPU.
 * $CUDA_HOME or $CUDA_PATH wins if it can serve at all. Next comes one that compiles for this very GPU, and
 * last an older one, whose PTX the driver compiles. Fails with BR_KERNELS_UNSUPPORTED and each one's defect.
 */
const BrToolkit *br_toolkit_choose(guint arch, GError **error);

typedef enum {
    BR_TOOLKIT_NVRTC,
    BR_TOOLKIT_CUBLAS,
    BR_TOOLKIT_CUBLASLT,
    BR_TOOLKIT_CUFFT,
    BR_TOOLKIT_CUSPARSE,
    BR_TOOLKIT_LIBRARIES
} BrToolkitLibrary;

/* As br_library_open(), for a library of the chosen toolkit's release. */
gboolean br_toolkit_open(BrToolkitLibrary which, const BrSymbol *symbols, gsize count, GError **error);
