#include "wrappers/device/backends.h"

#include "wrappers/device/cuda/toolkit.h"
#include <string.h>

#include "wrappers/device/fingerprint.h"
#include "wrappers/device/limits.h"

extern const BrBackend br_backend_opencl;
extern const BrBackend br_backend_cuda;

static const BrBackend *const backends[] = {
    &br_backend_opencl,
#ifdef BR_HAVE_CUDA
    &br_backend_cuda,
#endif
};

static const BrBackend *find_backend(const char *api, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(backends); i++)
        if (g_str_equal(api, backends[i]->name))
            return backends[i];
    if (g_str_equal(api, "cuda"))
        br_kernels_fail(error, BR_KERNELS_UNSUPPORTED,
                        "this benchrun was built without CUDA; install the CUDA Toolkit and build it again");
    else
        br_kernels_fail(error, BR_KERNELS_FAILED, "'%s' is not an API; use opencl or cuda", api);
    return NULL;
}

GPtrArray *br_device_list(const char *api, GError **error)
{
    const BrBackend *backend = find_backend(api, error);
    g_autoptr(GPtrArray) infos = g_ptr_array_new_with_free_func((GDestroyNotify)br_device_info_free);
    return backend && backend->list(infos, error) ? g_steal_pointer(&infos) : NULL;
}

gboolean br_device_has_compiler(G_GNUC_UNUSED const BrDeviceInfo *info)
{
#ifdef BR_HAVE_CUDA
    if (g_str_equal(info->api, br_backend_cuda.name))
        return br_toolkit_choose(info->nvidia_arch, NULL) != NULL;
#endif
    return TRUE;
}

static BrDeviceInfo *take_selected(GPtrArray *infos, const char *selector)
{
    for (guint i = 0; i < infos->len; i++) {
        const BrDeviceInfo *info = infos->pdata[i];
        if (selector ? g_str_equal(info->selector, selector) : info->type == BR_DEVICE_GPU)
            return g_ptr_array_steal_index(infos, i);
    }
    return !selector && infos->len > 0 ? g_ptr_array_steal_index(infos, 0) : NULL;
}

BrOpenDevice *br_device_open(const char *selector, GError **error)
{
    g_autofree char *api = selector ? g_strndup(selector, strcspn(selector, ":")) : g_strdup("opencl");
    const guint own_libraries = br_libraries_count();
    g_autoptr(GPtrArray) infos = br_device_list(api, error);
    BrDeviceInfo *info = infos ? take_selected(infos, selector) : NULL;
    if (!info) {
        br_kernels_fail(error, BR_KERNELS_FAILED, "there is no device %s",
                        selector ? selector : "for OpenCL");
        return NULL;
    }
    if (!br_device_info_is_usable(info)) {
        br_kernels_fail(
            error, BR_KERNELS_UNSUPPORTED,
            "the driver %s has OpenCL C %.1f, and the kernels need 1.2; use the maker's driver, or "
            "Mesa's Rusticl with RUSTICL_ENABLE=radeonsi or iris",
            info->platform, info->opencl_c / 100.0);
        br_device_info_free(info);
        return NULL;
    }
    br_device_info_complete(info);
    BrOpenDevice *device = find_backend(api, NULL)->open(info, error);
    if (device)
        info->fingerprint = br_driver_fingerprint(own_libraries);
    else
        br_device_info_free(info);
    return device;
}

void br_device_close(BrOpenDevice *device)
{
    if (!device)
        return;
    BrDeviceInfo *info = (BrDeviceInfo *)device->info;
    device->backend->close(device);
    br_device_info_free(info);
}
