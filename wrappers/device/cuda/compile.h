#pragma once

#include <glib.h>

/* Compiles CUDA C++ through NVRTC for a compute capability (times ten). The image, which cuModuleLoadData
 * takes, is kept in the cache unless `uncached`. */
GBytes *br_cuda_compile(const char *source, guint arch, gboolean uncached, GError **error);
