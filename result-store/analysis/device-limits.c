#include "result-store/analysis/device-limits.h"

#include <math.h>
#include <string.h>

#include "result-store/home.h"
#include "result-store/model/error.h"

#define FILE_NAME "device-limits.json"
#define FORMAT_NAME "benchrun-device-limits"
#define FORMAT_VERSION 1

/* No device is this slow, so a smaller limit was written in some other unit, such as GB/s. */
#define LEAST_LIMIT 1e7

struct BrDeviceLimits {
    json_t *users; /* the entries, by br_card_model() of each of their names; or NULL */
};

static const char *const file_keys[] = {"format", "version", "sources", "devices", NULL};
static const char *const device_keys[] = {"names", "source", "overclocks", "limits", NULL};

static gboolean check_limits(json_t *limits, GError **error)
{
    const char *name;
    json_t *limit;
    json_object_foreach (limits, name, limit)
        if (!(json_number_value(limit) > 0))
            return br_fail(error, BR_ERROR_INPUT, "the limit \"%s\" must be a number above 0", name);
    return TRUE;
}

static gboolean read_device(json_t *by_model, json_t *device, GError **error)
{
    const json_t *names = br_json_member(device, "names", JSON_ARRAY, TRUE, error);
    json_t *limits = br_json_member(device, "limits", JSON_OBJECT, TRUE, error);
    br_json_member(device, "overclocks", JSON_TRUE, FALSE, error);
    if (*error || !check_limits(limits, error))
        return FALSE;
    for (gsize i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        g_autofree char *model = br_card_model(name ? name : "");
        if (!*model)
            return br_fail(error, BR_ERROR_INPUT, "each of \"names\" must be a string that names a model");
        json_object_set(by_model, model, device);
    }
    return TRUE;
}

/* `error` must not be NULL. */
static json_t *read_table(const json_t *root, GError **error)
{
    if (g_strcmp0(br_json_get_text(root, "format"), FORMAT_NAME) != 0 ||
        br_json_get_number(root, "version") != FORMAT_VERSION)
        br_fail(error, BR_ERROR_INPUT, "it needs \"format\": \"" FORMAT_NAME "\" and \"version\": %d",
                FORMAT_VERSION);
    const json_t *devices = br_json_member(root, "devices", JSON_ARRAY, TRUE, error);
    g_autoptr(json_t) by_model = json_object();
    for (gsize i = 0; !*error && i < json_array_size(devices); i++)
        if (!read_device(by_model, json_array_get(devices, i), error))
            g_prefix_error(error, "devices[%zu]: ", i);
    return *error ? NULL : g_steal_pointer(&by_model);
}

static void warn_of_mistakes(json_t *root, const char *path, GPtrArray *warnings)
{
    br_json_warn_of_unknown_keys(root, file_keys, path, warnings);
    gsize index;
    json_t *device;
    json_array_foreach (json_object_get(root, "devices"), index, device) {
        g_autofree char *place = g_strdup_printf("%s: devices[%zu]", path, index);
        json_t *limits = json_object_get(device, "limits");
        br_json_warn_of_unknown_keys(device, device_keys, place, warnings);
        br_json_warn_of_unknown_keys(limits, br_limit_names, place, warnings);
        for (const char *const *key = br_limit_names; *key; key++)
            if (br_json_get_number(limits, *key) < LEAST_LIMIT)
                g_ptr_array_add(warnings,
                                g_strdup_printf("%s: the limit \"%s\" is too low for any device; write "
                                                "bytes or operations a second, such as 900e9",
                                                place, *key));
    }
}

BrDeviceLimits *br_device_limits_new(void)
{
    return g_new0(BrDeviceLimits, 1);
}

void br_device_limits_free(BrDeviceLimits *table)
{
    if (!table)
        return;
    json_decref(table->users);
    g_free(table);
}

gboolean br_device_limits_add_users(BrDeviceLimits *table, GPtrArray *warnings, GError **error)
{
    g_autofree char *home = br_store_home();
    g_autofree char *path = g_build_filename(home, FILE_NAME, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, error))
        return FALSE;
    GError *cause = NULL;
    g_autoptr(json_t) root = br_json_parse(text, size, &cause);
    table->users = root ? read_table(root, &cause) : NULL;
    if (!table->users) {
        g_propagate_prefixed_error(error, cause, "%s: ", path);
        return FALSE;
    }
    warn_of_mistakes(root, path, warnings);
    return TRUE;
}

static const json_t *find_entry(const json_t *by_model, const char *device_name)
{
    g_autofree char *model = br_card_model(device_name);
    const json_t *entry = json_object_get(by_model, model);
    return entry || !br_card_model_drop_size(model) ? entry : json_object_get(by_model, model);
}

static guint whole(double number)
{
    return number > 0 && number < G_MAXUINT16 ? (guint)number : 0;
}

BrKnownDevice br_device_limits_find(const BrDeviceLimits *table, const BrIdentity *identity)
{
    const BrDevice *device = identity->device;
    BrKnownDevice known = {.name = device->name ? device->name
                                                : br_json_get_text(identity->hardware, "Graphics")};
    if (!known.name || strstr(known.name, " + ")) /* a list of several cards */
        return known;
    known.users = find_entry(table->users, known.name);
    if (g_strcmp0(device->type, "cpu") == 0)
        return known;
    /* Mesa, which puts LLVM's version into the name, counts single units. */
    known.facts = br_gpu_facts(&(BrGpuReport){.name = known.name,
                                              .architecture = br_architecture_named(device->architecture),
                                              .units = whole(device->compute_units),
                                              .units_may_be_pairs = !strstr(known.name, "LLVM"),
                                              .clock_mhz = whole(device->clock_mhz)});
    return known;
}

BrKnownLimit br_known_limit(const BrKnownDevice *device, const char *name)
{
    const double users = br_json_get_number(json_object_get(device->users, "limits"), name);
    if (users > 0)
        return (BrKnownLimit){users, json_is_true(json_object_get(device->users, "overclocks"))};
    const double built_in = device->facts.limits[br_limit_named(name)];
    return (BrKnownLimit){built_in > 0 ? built_in : NAN, device->facts.nominal};
}
