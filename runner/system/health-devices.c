#include "runner/system/health-devices.h"

#include <string.h>

#include "result-store/model/error.h"
#include "runner/system/device-choice.h"
#include "runner/system/gpu-drivers.h"
#include "runner/terminal/output.h"

typedef struct {
    GPtrArray *cuda, *opencl; /* never NULL */
    GError *trouble;          /* why an API offers nothing; a driver's crash or hang before any other */
} Offers;

static void offers_clear(Offers *offers)
{
    g_ptr_array_unref(offers->cuda);
    g_ptr_array_unref(offers->opencl);
    g_clear_error(&offers->trouble);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offers, offers_clear)

static GPtrArray *list(const BrHealthWish *wish, const char *api, GError **trouble)
{
    g_autoptr(GError) cause = NULL;
    GPtrArray *devices =
        !wish->api || g_str_equal(wish->api, api) ? br_devices_list(api, wish->variables, &cause) : NULL;
    if (cause && cause->domain == BR_DRIVER_ERROR)
        br_print_warning("%s: %s", api, cause->message);
    if (cause && !(*trouble && (*trouble)->domain == BR_DRIVER_ERROR)) {
        g_clear_error(trouble);
        *trouble = g_steal_pointer(&cause);
    }
    return devices ? devices : br_devices_new();
}

/* The slices of one card have its address, so that tells only where a UUID is lacking. */
static BrDevice *find_card(const GPtrArray *devices, const BrDevice *card)
{
    for (guint i = 0; i < devices->len; i++) {
        BrDevice *device = devices->pdata[i];
        if (device->uuid && card->uuid ? br_device_uuid_is(device->uuid, card->uuid)
                                       : br_device_text_is(device->pci, card->pci))
            return device;
    }
    return NULL;
}

static gboolean has_address(const GPtrArray *devices, const char *pci)
{
    for (guint i = 0; i < devices->len; i++)
        if (br_device_text_is(((const BrDevice *)devices->pdata[i])->pci, pci))
            return TRUE;
    return FALSE;
}

/* The driver alone brings OpenCL's compiler, but not CUDA's. */
static BrDevice *better_way(const Offers *offers, BrDevice *device)
{
    BrDevice *cuda = find_card(offers->cuda, device), *opencl = find_card(offers->opencl, device);
    return cuda && !(cuda->lacks_compiler && opencl) ? cuda : opencl ? opencl : device;
}

static GPtrArray *choose_named(const BrHealthWish *wish, const Offers *offers, GError **error)
{
    const gboolean only_cuda = offers->opencl->len == 0 && offers->cuda->len > 0;
    g_autoptr(GError) cause = NULL;
    BrDevice *device = br_device_find(only_cuda ? offers->cuda : offers->opencl,
                                      only_cuda ? "cuda" : "opencl", wish->wanted, &cause);
    /* An index counts in one list only. */
    if (!device && wish->wanted[strspn(wish->wanted, "0123456789")])
        device = br_device_find(offers->cuda, "cuda", wish->wanted, NULL);
    if (!device) {
        const gboolean is_broken = offers->trouble && offers->opencl->len + offers->cuda->len == 0;
        g_propagate_error(error, g_error_copy(is_broken ? offers->trouble : cause));
        return NULL;
    }
    GPtrArray *devices = br_devices_new();
    g_ptr_array_add(devices, br_device_ref(better_way(offers, device)));
    return devices;
}

static void add_lacking(GPtrArray *gpus, guint expected)
{
    g_autofree char *reason =
        g_strdup_printf("%u GPUs are expected, and %u can be found", expected, gpus->len);
    while (gpus->len < expected) {
        g_autoptr(json_t) members =
            json_pack("{s:s, s:s, s:s}", "name", "GPU", "type", "gpu", "missing", reason);
        g_ptr_array_add(gpus, br_device_new(members));
    }
}

static GPtrArray *choose_every(const BrHealthWish *wish, const Offers *offers, GError **error)
{
    g_autoptr(GPtrArray) chosen = br_devices_new();
    for (guint i = 0; i < offers->cuda->len; i++)
        g_ptr_array_add(chosen, br_device_ref(better_way(offers, offers->cuda->pdata[i])));
    g_autoptr(GPtrArray) others = br_devices_distinct(offers->opencl, TRUE);
    const BrDevice *cpu = NULL;
    for (guint i = 0; i < others->len; i++) {
        const BrDevice *device = others->pdata[i];
        if (br_device_is_cpu(device))
            cpu = device;
        else if (!find_card(offers->cuda, device) && !has_address(offers->cuda, device->pci))
            g_ptr_array_add(chosen, br_device_ref(device));
    }
    const gboolean driver_failed = offers->trouble && offers->trouble->domain == BR_DRIVER_ERROR;
    g_ptr_array_extend_and_steal(
        chosen, br_gpus_unoffered(chosen, wish->api, driver_failed ? offers->trouble->message : NULL));
    add_lacking(chosen, wish->gpus);
    /* A driver that has hung may hide a GPU, and the CPU must not pass in its place. */
    const gboolean takes_cpu =
        wish->wanted ? g_str_equal(wish->wanted, BR_DEVICE_ALL) : chosen->len == 0 && !driver_failed;
    if (cpu && takes_cpu)
        g_ptr_array_add(chosen, br_device_ref(cpu));
    if (cpu && takes_cpu && !wish->wanted)
        br_print_note("No GPU is available, so this checks the CPU.");
    if (chosen->len > 0)
        return g_steal_pointer(&chosen);
    br_fail(error, BR_ERROR_SYSTEM, "there is no device to check: %s",
            offers->trouble && (driver_failed || !cpu) ? offers->trouble->message : "no driver offers a GPU");
    return NULL;
}

GPtrArray *br_health_devices(const BrHealthWish *wish, GError **error)
{
    g_auto(Offers) offers = {0};
    offers.cuda = list(wish, "cuda", &offers.trouble);
    offers.opencl = list(wish, "opencl", &offers.trouble);
    return wish->wanted && !br_device_means_many(wish->wanted) ? choose_named(wish, &offers, error)
                                                               : choose_every(wish, &offers, error);
}
