#include "runner/system/device-choice.h"

#include <string.h>

#include "result-store/model/error.h"
#include "runner/system/devices.h"
#include "runner/system/pci.h"
#include "runner/terminal/output.h"

#define MAX_INDEX_DIGITS 2 /* a longer number is part of a name, as in "4090" */

typedef struct {
    guint id;
    const char *name;
    const char *remedy;
    const char *masks[4];
} Vendor;

static const Vendor vendors[] = {
    {BR_PCI_NVIDIA,
     "NVIDIA",
     "Check that NVIDIA's driver is installed and that nvidia-smi sees the card; a container needs --gpus.",
     {"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES"}},
    {BR_PCI_AMD,
     "AMD",
     "Install ROCm's OpenCL runtime or mesa-opencl-icd, and check your access to /dev/kfd and /dev/dri.",
     {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"}},
    {BR_PCI_INTEL, "Intel", "Install intel-opencl-icd, and check your access to /dev/dri.", {NULL}},
};

static gboolean member_is(const json_t *device, const char *member, const char *text)
{
    const char *value = br_json_get_text(device, member);
    return value && text && g_ascii_strcasecmp(value, text) == 0;
}

static gboolean member_holds(const json_t *device, const char *member, const char *part)
{
    const char *value = br_json_get_text(device, member);
    return value && strcasestr(value, part);
}

static char *listing(const json_t *devices)
{
    GString *text = g_string_new(json_array_size(devices) > 0 ? NULL : " none");
    for (gsize i = 0; i < json_array_size(devices); i++)
        g_string_append_printf(text, "\n  %zu  %s", i, br_json_get_text(json_array_get(devices, i), "name"));
    return g_string_free(text, FALSE);
}

static gboolean is_stronger(const json_t *device, const json_t *other)
{
    if (!other || member_is(device, "type", "cpu") != member_is(other, "type", "cpu"))
        return !other || member_is(other, "type", "cpu");
    if (member_is(device, "type", "gpu") != member_is(other, "type", "gpu"))
        return member_is(device, "type", "gpu");
    return br_json_get_number(device, "strength") > br_json_get_number(other, "strength");
}

static json_t *strongest(const json_t *devices, const char *type)
{
    json_t *best = NULL;
    for (gsize i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        if ((!type || member_is(device, "type", type)) && is_stronger(device, best))
            best = device;
    }
    return best;
}

static const char *bare_uuid(const char *uuid)
{
    return uuid && g_ascii_strncasecmp(uuid, "GPU-", strlen("GPU-")) == 0 ? uuid + strlen("GPU-") : uuid;
}

static json_t *find_exactly(const json_t *devices, const char *wanted)
{
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, G_MAXUINT, &index, NULL))
        return json_array_get(devices, index);
    g_autofree char *address = br_pci_address(wanted);
    for (gsize i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        const char *uuid = bare_uuid(br_json_get_text(device, "uuid"));
        if (member_is(device, "selector", wanted) || member_is(device, "pci", address) ||
            member_is(device, "name", wanted) || (uuid && g_ascii_strcasecmp(uuid, bare_uuid(wanted)) == 0))
            return device;
    }
    return strongest(devices, wanted);
}

static json_t *find_wanted(const json_t *devices, const char *api, const char *wanted, GError **error)
{
    json_t *found = find_exactly(devices, wanted);
    const gboolean is_index = strlen(wanted) <= MAX_INDEX_DIGITS && !wanted[strspn(wanted, "0123456789")];
    const gboolean by_name = !found && !is_index;
    gboolean ambiguous = FALSE;
    for (gsize i = 0; by_name && i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        if (!member_holds(device, "name", wanted))
            continue;
        found = found ? found : device;
        ambiguous |= !member_is(device, "name", br_json_get_text(found, "name"));
    }
    if (found && !ambiguous)
        return found;
    g_autofree char *choices = listing(devices);
    br_fail(error, BR_ERROR_USAGE, "--device '%s' matches %s of the %s devices:%s", wanted,
            ambiguous ? "several" : "none", api, choices);
    return NULL;
}

/* A mask that names some GPUs is no excuse for finding none: those may be dead. */
static gboolean is_hidden(const Vendor *vendor)
{
    static const char *const nothing[] = {"", "-1", "none", "void", "NoDevFiles", NULL};
    for (const char *const *mask = vendor->masks; *mask; mask++)
        if (g_getenv(*mask) && g_strv_contains(nothing, g_getenv(*mask)))
            return TRUE;
    return FALSE;
}

static gboolean is_made_by(const json_t *device, const Vendor *vendor)
{
    return !member_is(device, "type", "cpu") &&
           (member_holds(device, "vendor", vendor->name) || member_holds(device, "name", vendor->name) ||
            (vendor->id == BR_PCI_AMD && member_holds(device, "vendor", "Advanced Micro Devices")));
}

/* The vendor's first GPU on the bus, if the API offers none of them. A container or a batch job rightly gets
 * only some. */
static const BrPciDevice *find_unoffered(const GArray *bus, const json_t *devices, const Vendor *vendor)
{
    const BrPciDevice *first = NULL;
    for (guint i = bus->len; i-- > 0;) {
        const BrPciDevice *gpu = &g_array_index(bus, BrPciDevice, i);
        if (gpu->vendor != vendor->id || !br_pci_is_compute_gpu(gpu))
            continue;
        for (gsize j = 0; j < json_array_size(devices); j++)
            if (member_is(json_array_get(devices, j), "pci", gpu->address) ||
                is_made_by(json_array_get(devices, j), vendor))
                return NULL;
        first = gpu;
    }
    return is_hidden(vendor) ? NULL : first;
}

/* `vendors` is in order of how likely a GPU is the one meant: many a processor has an idle one built in. So
 * once a vendor's GPU is the default, the later vendors' missing drivers cost only a warning. */
static gboolean check_bus(const json_t *devices, const json_t *best, const char *api, GError **error)
{
    g_autoptr(GArray) bus = br_pci_list();
    gboolean outranked = FALSE;
    for (const Vendor *vendor = vendors; vendor < vendors + G_N_ELEMENTS(vendors); vendor++) {
        outranked |= best && is_made_by(best, vendor);
        const gboolean serves_api = vendor->id == BR_PCI_NVIDIA || !g_str_equal(api, "cuda");
        const BrPciDevice *gpu = serves_api ? find_unoffered(bus, devices, vendor) : NULL;
        if (!gpu)
            continue;
        g_autofree char *name = br_pci_name(gpu);
        g_autofree char *problem = g_strdup_printf("%s is on the PCI bus at %s, but no %s driver offers it",
                                                   name, gpu->address, api);
        if (!outranked)
            return br_fail(error, BR_ERROR_SYSTEM, "%s.\n%s\nTo measure the CPU instead, add %s--device cpu.",
                           problem, vendor->remedy, g_str_equal(api, "cuda") ? "--api opencl " : "");
        br_print_warning("%s", problem);
    }
    return TRUE;
}

static void fail_no_device(const char *api, const GError *unusable, GError **error)
{
    br_fail(error, BR_ERROR_SYSTEM, "there is no %s device: %s", api,
            unusable ? unusable->message : "no driver offers one");
}

json_t *br_device_default(const json_t *devices, const char *api, const GError *unusable, GError **error)
{
    json_t *best = strongest(devices, NULL);
    if (!check_bus(devices, best, api, error)) {
        if (unusable)
            g_prefix_error(error, "%s\n", unusable->message);
        return NULL;
    }
    if (!best)
        fail_no_device(api, unusable, error);
    return best;
}

gboolean br_device_means_many(const char *wanted)
{
    return g_strcmp0(wanted, BR_DEVICE_ALL) == 0 || g_strcmp0(wanted, BR_DEVICE_ALL_GPUS) == 0;
}

gboolean br_device_is_cpu(const json_t *device)
{
    return member_is(device, "type", "cpu");
}

static gboolean agree(const json_t *device, const json_t *other, const char *member)
{
    return json_equal(json_object_get(device, member), json_object_get(other, member));
}

/* Whether two drivers offer one physical device. Their names for it differ, and so may their UUIDs. What one
 * driver lists twice is two devices, such as the slices of one card. */
static gboolean are_twins(const json_t *device, const json_t *other)
{
    if (agree(device, other, "platform_index") || !agree(device, other, "type"))
        return FALSE;
    if (br_device_is_cpu(device) || agree(device, other, "uuid"))
        return TRUE;
    if (json_object_get(device, "pci") && json_object_get(other, "pci"))
        return agree(device, other, "pci");
    return br_device_same(device, other);
}

/* Of twins it keeps the one that would be the default. */
static json_t *distinct(const json_t *devices, gboolean with_cpus)
{
    json_t *kept = json_array();
    for (gsize i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        if (!with_cpus && br_device_is_cpu(device))
            continue;
        gsize twin = 0;
        while (twin < json_array_size(kept) && !are_twins(device, json_array_get(kept, twin)))
            twin++;
        if (twin == json_array_size(kept))
            json_array_append(kept, device);
        else if (is_stronger(device, json_array_get(kept, twin)))
            json_array_set(kept, twin, device);
    }
    return kept;
}

static json_t *choose_all(const json_t *devices, const char *api, const char *wanted, GError **error)
{
    g_autoptr(json_t) chosen = distinct(devices, g_str_equal(wanted, BR_DEVICE_ALL));
    if (json_array_size(chosen) > 0)
        return g_steal_pointer(&chosen);
    br_fail(error, BR_ERROR_SYSTEM, "no %s driver offers a GPU", api);
    return NULL;
}

json_t *br_device_choose_many(const char *api, const char *wanted, GError **error)
{
    if (!api)
        return json_pack("[n]");
    g_autoptr(GError) unusable = NULL;
    g_autoptr(json_t) devices = br_devices_list(api, &unusable);
    const gboolean named = wanted && !br_device_means_many(wanted);
    json_t *device = NULL;
    if (!named)
        device = br_device_default(devices, api, unusable, error);
    else if (devices)
        device = find_wanted(devices, api, wanted, error);
    else
        fail_no_device(api, unusable, error);
    if (!device && unusable && error)
        (*error)->domain = unusable->domain;
    if (!device)
        return NULL;
    if (!wanted && br_device_is_cpu(device))
        br_print_note("No GPU is available, so this run measures the CPU.");
    return br_device_means_many(wanted) ? choose_all(devices, api, wanted, error) : json_pack("[O]", device);
}

/* 0 if the description is not of `device`. Several can fit, through two drivers or with one UUID, and then
 * the driver and the place in the list decide. */
static guint likeness(const json_t *device, const json_t *description)
{
    const gboolean addressed = json_object_get(description, "uuid") || json_object_get(description, "pci");
    const gboolean in_place = json_integer_value(json_object_get(device, "device_index")) ==
                              json_integer_value(json_object_get(description, "device_index"));
    if (!br_device_same(device, description) || (!addressed && !in_place))
        return 0;
    return 1 + 4 * agree(device, description, "driver") + 2 * in_place +
           agree(device, description, "platform_index");
}

gssize br_device_index_of(const json_t *devices, const json_t *description)
{
    gssize best = -1;
    guint best_likeness = 0;
    for (gsize i = 0; i < json_array_size(devices); i++) {
        const guint own = likeness(json_array_get(devices, i), description);
        best = own > best_likeness ? (gssize)i : best;
        best_likeness = MAX(best_likeness, own);
    }
    return best;
}

json_t *br_device_find_again(const json_t *description, GError **error)
{
    const char *api = br_json_get_text(description, "api"), *name = br_json_get_text(description, "name");
    g_autoptr(json_t) devices = br_devices_list(api ? api : br_apis[0], error);
    const gssize index = br_device_index_of(devices, description);
    json_t *device = index >= 0 ? json_array_get(devices, (gsize)index) : NULL;
    const char *other_driver = br_json_get_text(device, "driver");
    if (device && (!other_driver || member_is(description, "driver", other_driver)))
        return json_incref(device);
    g_autofree char *choices = listing(devices);
    const char *uuid = br_json_get_text(description, "uuid");
    if (other_driver)
        br_fail(error, BR_ERROR_SYSTEM, "it began on %s with driver %s, which is now %s; start a new run",
                name, br_json_get_text(description, "driver"), other_driver);
    else if (devices)
        br_fail(error, BR_ERROR_SYSTEM,
                "it began on %s%s%s and cannot go on with a different device. The %s devices here:%s", name,
                uuid ? ", UUID " : "", uuid ? uuid : "", api, choices);
    return NULL;
}
