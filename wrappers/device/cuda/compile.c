#include "wrappers/device/cuda/compile.h"

#include <nvrtc.h>

#include "wrappers/device/cache.h"
#include "wrappers/device/cuda/toolkit.h"
#include "wrappers/device/error.h"
#include "wrappers/device/fingerprint.h"

// clang-format off
#define FUNCTIONS(F) \
    F(nvrtcCreateProgram) F(nvrtcDestroyProgram) F(nvrtcCompileProgram) F(nvrtcGetProgramLogSize) \
    F(nvrtcGetProgramLog) F(nvrtcGetCUBINSize) F(nvrtcGetCUBIN) F(nvrtcGetPTXSize) F(nvrtcGetPTX)
// clang-format on

static struct {
    FUNCTIONS(BR_FUNCTION_MEMBER)
} nvrtc;

static GBytes *compile(const char *source, int version, const char *target, gboolean native, GError **error)
{
    nvrtcProgram program = NULL;
    if (nvrtc.nvrtcCreateProgram(&program, source, "kernels", 0, NULL, NULL) != NVRTC_SUCCESS) {
        br_kernels_fail(error, BR_KERNELS_FAILED, "NVRTC did not take the program");
        return NULL;
    }
    /* From 12.9 NVRTC has a cache of its own, which would hide its work from the compile-time metric. */
    const char *const options[] = {target, "--std=c++17", "--disable-warnings", "--no-cache"};
    const int option_count = (int)G_N_ELEMENTS(options) - (version < 1209);
    const gboolean ok = nvrtc.nvrtcCompileProgram(program, option_count, options) == NVRTC_SUCCESS;
    size_t size = 0;
    (!ok      ? nvrtc.nvrtcGetProgramLogSize
     : native ? nvrtc.nvrtcGetCUBINSize
              : nvrtc.nvrtcGetPTXSize)(program, &size);
    g_autofree char *output = g_malloc0(size + 1);
    (!ok ? nvrtc.nvrtcGetProgramLog : native ? nvrtc.nvrtcGetCUBIN : nvrtc.nvrtcGetPTX)(program, output);
    nvrtc.nvrtcDestroyProgram(&program);
    if (ok)
        return g_bytes_new_take(g_steal_pointer(&output), size);
    br_kernels_fail_build(error, output);
    return NULL;
}

GBytes *br_cuda_compile(const char *source, guint arch, gboolean uncached, GError **error)
{
#define ROW(function) BR_SYMBOL(nvrtc, function),
    const BrSymbol symbols[] = {FUNCTIONS(ROW)};
    const BrToolkit *toolkit = br_toolkit_choose(arch, error);
    if (!toolkit || (!nvrtc.nvrtcGetPTX &&
                     !br_library_bind(toolkit->nvrtc, "NVRTC", symbols, G_N_ELEMENTS(symbols), error)))
        return NULL;
    const guint nearest = toolkit->nearest_arch;
    const int version = toolkit->version;
    /* A GPU that is newer than NVRTC gets PTX, which its driver compiles. Hopper's wgmma needs the "a"
     * target. */
    const gboolean native = nearest == arch;
    g_autofree char *target = g_strdup_printf("--gpu-architecture=%s_%u%s", native ? "sm" : "compute",
                                              nearest, arch == 90 && native && version >= 1200 ? "a" : "");
    g_autofree char *compiler = br_library_describe(BR_FUNCTION_ADDRESS(nvrtc.nvrtcGetPTX));
    g_autofree char *key = g_strdup_printf("%d %s %s\n%s", version, compiler ? compiler : "", target, source);
    GBytes *image = uncached ? NULL : br_cache_get("cuda", key);
    if (image)
        return image;
    image = compile(source, version, target, native, error);
    if (image && !uncached)
        br_cache_put("cuda", key, g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    return image;
}
