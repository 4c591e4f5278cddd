#include "runner/system/device-choice.h"

#include <string.h>

#include "result-store/model/error.h"
#include "runner/system/gpu-drivers.h"
#include "runner/system/pci.h"
#include "runner/terminal/output.h"

#define MAX_INDEX_DIGITS 2 /* a longer number is part of a name, as in "4090" */

static char *listing(const json_t *devices)
{
    GString *text = g_string_new(json_array_size(devices) > 0 ? NULL : " none");
    for (gsize i = 0; i < json_array_size(devices); i++)
        g_string_append_printf(text, "\n  %zu  %s", i, br_json_get_text(json_array_get(devices, i), "name"));
    return g_string_free(text, FALSE);
}

static gboolean is_stronger(const json_t *device, const json_t *other)
{
    if (!other || br_device_is_cpu(device) != br_device_is_cpu(other))
        return !other || br_device_is_cpu(other);
    if (br_device_is(device, "type", "gpu") != br_device_is(other, "type", "gpu"))
        return br_device_is(device, "type", "gpu");
    return br_json_get_number(device, "strength") > br_json_get_number(other, "strength");
}

static json_t *strongest(const json_t *devices, const char *type)
{
    json_t *best = NULL;
    for (gsize i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        if ((!type || br_device_is(device, "type", type)) && is_stronger(device, best))
            best = device;
    }
    return best;
}

static json_t *find_exactly(const json_t *devices, const char *wanted)
{
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, G_MAXUINT, &index, NULL))
        return json_array_get(devices, index);
    g_autofree char *address = br_pci_address(wanted);
    for (gsize i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        if (br_device_is(device, "selector", wanted) || br_device_is(device, "pci", address) ||
            br_device_is(device, "name", wanted) || br_device_is(device, "uuid", wanted))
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
        if (!br_device_mentions(device, "name", wanted))
            continue;
        found = found ? found : device;
        ambiguous |= !br_device_is(device, "name", br_json_get_text(found, "name"));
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

json_t *br_device_default(const json_t *devices, const char *api, const GError *unusable, GError **error)
{
    json_t *best = strongest(devices, NULL);
    if (!br_gpu_drivers_check(devices, best, api, error)) {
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

static gboolean agree(const json_t *device, const json_t *other, const char *member)
{
    return json_equal(json_object_get(device, member), json_object_get(other, member));
}

/* Whether two drivers offer one physical device. Their names for it differ, and so may their UUIDs. What one
 * driver lists twice is two devices, such as the slices of one card. An API with no platforms has one driver.
 */
static gboolean are_twins(const json_t *device, const json_t *other)
{
    const gboolean one_driver =
        !json_object_get(device, "platform_index") || agree(device, other, "platform_index");
    if (one_driver || !agree(device, other, "type"))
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
    if (device && (!other_driver || br_device_is(description, "driver", other_driver)))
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
