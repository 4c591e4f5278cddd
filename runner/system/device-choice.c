#include "runner/system/device-choice.h"

#include <string.h>

#include "result-store/model/error.h"
#include "runner/system/gpu-drivers.h"
#include "runner/system/pci.h"
#include "runner/terminal/output.h"
#include "runner/terminal/spaces.h"

#define MAX_INDEX_DIGITS 2 /* a longer number is part of a name, as in "4090" */

static char *listing(const GPtrArray *devices)
{
    GString *text = g_string_new(devices->len > 0 ? NULL : " none");
    for (gsize i = 0; i < devices->len; i++)
        g_string_append_printf(text, "\n  %zu  %s", i, ((const BrDevice *)devices->pdata[i])->name);
    return g_string_free(text, FALSE);
}

static gboolean is_stronger(const BrDevice *device, const BrDevice *other)
{
    if (!other || br_device_is_cpu(device) != br_device_is_cpu(other))
        return !other || br_device_is_cpu(other);
    if (br_device_text_is(device->type, "gpu") != br_device_text_is(other->type, "gpu"))
        return br_device_text_is(device->type, "gpu");
    return device->strength > other->strength;
}

static BrDevice *strongest(const GPtrArray *devices, const char *type)
{
    BrDevice *best = NULL;
    for (gsize i = 0; devices && i < devices->len; i++) {
        BrDevice *device = devices->pdata[i];
        if ((!type || br_device_text_is(device->type, type)) && is_stronger(device, best))
            best = device;
    }
    return best;
}

static gboolean is_called(const BrDevice *device, const char *wanted, gboolean in_part)
{
    g_autofree char *name = br_plain_spaces(g_strdup(device->name), FALSE);
    g_autofree char *typed = br_plain_spaces(g_strdup(wanted), FALSE);
    return in_part ? strcasestr(name, typed) != NULL : br_device_text_is(name, typed);
}

static BrDevice *find_exactly(const GPtrArray *devices, const char *wanted)
{
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, G_MAXUINT, &index, NULL))
        return index < devices->len ? devices->pdata[index] : NULL;
    g_autofree char *address = br_pci_address(wanted);
    for (gsize i = 0; i < devices->len; i++) {
        BrDevice *device = devices->pdata[i];
        if (br_device_text_is(device->selector, wanted) || br_device_text_is(device->pci, address) ||
            is_called(device, wanted, FALSE) || br_device_uuid_is(device->uuid, wanted))
            return device;
    }
    return strongest(devices, wanted);
}

BrDevice *br_device_find(const GPtrArray *devices, const char *api, const char *wanted, GError **error)
{
    BrDevice *found = find_exactly(devices, wanted);
    const gboolean is_index = strlen(wanted) <= MAX_INDEX_DIGITS && !wanted[strspn(wanted, "0123456789")];
    const gboolean by_name = !found && !is_index;
    gboolean ambiguous = FALSE;
    for (gsize i = 0; by_name && i < devices->len; i++) {
        BrDevice *device = devices->pdata[i];
        if (!is_called(device, wanted, TRUE))
            continue;
        found = found ? found : device;
        ambiguous |= !br_device_text_is(device->name, found->name);
    }
    if (found && !ambiguous)
        return found;
    g_autofree char *choices = listing(devices);
    br_fail(error, BR_ERROR_USAGE, "--device '%s' matches %s of the %s devices:%s", wanted,
            ambiguous ? "several" : "none", api, choices);
    return NULL;
}

static void fail_no_device(const char *api, const GError *unusable, GError **error)
{
    br_fail(error, BR_ERROR_SYSTEM, "there is no %s device: %s", api,
            unusable ? unusable->message : "no driver offers one");
}

BrDevice *br_device_default(const GPtrArray *devices, const char *api, json_t *variables,
                            const GError *unusable, GError **error)
{
    BrDevice *best = strongest(devices, NULL);
    if (!br_gpu_drivers_check(devices, best, api, variables, error)) {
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

static gboolean agree(const char *text, const char *other)
{
    return text && g_strcmp0(text, other) == 0;
}

/* Whether two drivers offer one physical device. Their names for it differ, and so may their UUIDs. What one
 * driver lists twice is two devices, such as the slices of one card. An API with no platforms has one driver.
 */
static gboolean are_twins(const BrDevice *device, const BrDevice *other)
{
    const gboolean one_driver = device->platform_index < 0 || device->platform_index == other->platform_index;
    if (one_driver || !agree(device->type, other->type))
        return FALSE;
    if (br_device_is_cpu(device) || agree(device->uuid, other->uuid))
        return TRUE;
    if (device->pci && other->pci)
        return agree(device->pci, other->pci);
    return br_device_same(device, other);
}

/* Of twins it keeps the one that would be the default. */
GPtrArray *br_devices_distinct(const GPtrArray *devices, gboolean with_cpus)
{
    GPtrArray *kept = br_devices_new();
    for (gsize i = 0; i < devices->len; i++) {
        const BrDevice *device = devices->pdata[i];
        if (!with_cpus && br_device_is_cpu(device))
            continue;
        gsize twin = 0;
        while (twin < kept->len && !are_twins(device, kept->pdata[twin]))
            twin++;
        if (twin == kept->len) {
            g_ptr_array_add(kept, br_device_ref(device));
        } else if (is_stronger(device, kept->pdata[twin])) {
            br_device_unref(kept->pdata[twin]);
            kept->pdata[twin] = br_device_ref(device);
        }
    }
    return kept;
}

static GPtrArray *choose_all(const GPtrArray *devices, const char *api, gboolean with_cpus, GError **error)
{
    g_autoptr(GPtrArray) kept = br_devices_distinct(devices, with_cpus);
    if (kept->len > 0)
        return g_steal_pointer(&kept);
    br_fail(error, BR_ERROR_SYSTEM, "no %s driver offers a GPU", api);
    return NULL;
}

static GPtrArray *only(const BrDevice *device)
{
    GPtrArray *devices = br_devices_new();
    g_ptr_array_add(devices, device ? br_device_ref(device) : NULL);
    return devices;
}

GPtrArray *br_device_choose_many(const char *api, const char *wanted, json_t *variables, GError **error)
{
    if (!api)
        return only(NULL);
    g_autoptr(GError) unusable = NULL;
    g_autoptr(GPtrArray) devices = br_devices_list(api, variables, &unusable);
    const gboolean named = wanted && !br_device_means_many(wanted);
    BrDevice *device = NULL;
    if (!named)
        device = br_device_default(devices, api, variables, unusable, error);
    else if (devices)
        device = br_device_find(devices, api, wanted, error);
    else
        fail_no_device(api, unusable, error);
    if (!device && unusable && error)
        (*error)->domain = unusable->domain;
    if (!device)
        return NULL;
    if (!wanted && br_device_is_cpu(device))
        br_print_note("No GPU is available, so this run measures the CPU.");
    return br_device_means_many(wanted) ? choose_all(devices, api, g_str_equal(wanted, BR_DEVICE_ALL), error)
                                        : only(device);
}

/* 0 if the description is not of `device`. Several can fit, through two drivers or with one UUID, and then
 * the driver and the place in the list decide. */
static guint likeness(const BrDevice *device, const BrDevice *description)
{
    const gboolean addressed = description->uuid || description->pci;
    const gboolean in_place = device->device_index == description->device_index;
    if (!br_device_same(device, description) || (!addressed && !in_place))
        return 0;
    return 1 + 4 * agree(device->driver, description->driver) + 2 * in_place +
           (device->platform_index >= 0 && device->platform_index == description->platform_index);
}

gssize br_device_index_of(const GPtrArray *devices, const BrDevice *description)
{
    gssize best = -1;
    guint best_likeness = 0;
    for (gsize i = 0; i < devices->len; i++) {
        const guint own = likeness(devices->pdata[i], description);
        best = own > best_likeness ? (gssize)i : best;
        best_likeness = MAX(best_likeness, own);
    }
    return best;
}

BrDevice *br_device_find_again(const BrDevice *description, json_t *variables, GError **error)
{
    const char *api = description->api, *name = description->name, *uuid = description->uuid;
    g_autoptr(GPtrArray) devices = br_devices_list(api ? api : br_apis[0], variables, error);
    if (!devices)
        return NULL;
    const gssize index = br_device_index_of(devices, description);
    const BrDevice *device = index >= 0 ? devices->pdata[index] : NULL;
    const gboolean same_version =
        device && (!device->driver || br_device_text_is(description->driver, device->driver));
    if (same_version &&
        (!description->library || !device->library || g_str_equal(description->library, device->library)))
        return br_device_ref(device);
    g_autofree char *choices = listing(devices);
    if (device)
        br_fail(error, BR_ERROR_SYSTEM, "it began on %s with driver %s, which is now %s; start a new run",
                name, same_version ? description->library : description->driver,
                same_version ? device->library : device->driver);
    else
        br_fail(error, BR_ERROR_SYSTEM,
                "it began on %s%s%s and cannot go on with a different device. The %s devices here:%s", name,
                uuid ? ", UUID " : "", uuid ? uuid : "", api, choices);
    return NULL;
}
