#include "result-store/analysis/device-limits.h"

#include <string.h>

#include "result-store/assets.h"
#include "result-store/home.h"
#include "result-store/model/error.h"

#define FORMAT_NAME "benchrun-device-limits"
#define FORMAT_VERSION 1

/* No device is this slow, so a smaller limit was written in some other unit, such as GB/s. */
#define LEAST_LIMIT 1e7

/* Each holds entries by model_of() each of their names. */
struct BrDeviceLimits {
    json_t *built_in;
    json_t *users; /* may be NULL */
};

static const char *const file_keys[] = {"format", "version", "sources", "devices", NULL};
static const char *const device_keys[] = {"names", "source", "overclocks", "limits", NULL};
static const char *const limit_keys[] = {
    "memory",      "local",       "bus",        "fp64",        "fp32",
    "fp16",        "int32",       "int8-dot",   "tensor-fp64", "tensor-tf32",
    "tensor-fp16", "tensor-bf16", "tensor-fp8", "tensor-int8", NULL,
};

/* The words that name the model, in lower case: what follows the last maker's or brand's name, up to any
 * remark. "ASUS NVIDIA GeForce RTX 4090 24GB (2520MHz)" gives "rtx 4090 24gb". */
static char *model_of(const char *name)
{
    static const char *const brands[] = {"nvidia", "geforce", "tesla", "amd", "radeon", "instinct", NULL};
    g_autofree char *lower = g_ascii_strdown(name, (gssize)strcspn(name, ":"));
    char *remark = strstr(lower, " (");
    if (remark)
        *remark = '\0';
    g_auto(GStrv) words = g_strsplit_set(lower, " \t-_", -1);
    GString *model = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        if (g_strv_contains(brands, *word))
            g_string_truncate(model, 0);
        else if (**word)
            g_string_append_printf(model, "%s%s", model->len ? " " : "", *word);
    }
    return g_string_free(model, FALSE);
}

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
        g_autofree char *model = model_of(name ? name : "");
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
        br_json_warn_of_unknown_keys(limits, limit_keys, place, warnings);
        for (const char *const *key = limit_keys; *key; key++)
            if (br_json_get_number(limits, *key) < LEAST_LIMIT)
                g_ptr_array_add(warnings,
                                g_strdup_printf("%s: the limit \"%s\" is too low for any device; write "
                                                "bytes or operations a second, such as 900e9",
                                                place, *key));
    }
}

BrDeviceLimits *br_device_limits_new(void)
{
    const char *text = br_asset(BR_DEVICE_LIMITS_FILE);
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_t) root = br_json_parse(text, strlen(text), &cause);
    BrDeviceLimits *table = g_new0(BrDeviceLimits, 1);
    table->built_in = read_table(root, &cause);
    g_assert_no_error(cause);
    return table;
}

void br_device_limits_free(BrDeviceLimits *table)
{
    if (!table)
        return;
    json_decref(table->built_in);
    json_decref(table->users);
    g_free(table);
}

gboolean br_device_limits_add_users(BrDeviceLimits *table, GPtrArray *warnings, GError **error)
{
    g_autofree char *home = br_store_home();
    g_autofree char *path = g_build_filename(home, BR_DEVICE_LIMITS_FILE, NULL);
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

static gboolean is_memory_size(const char *word)
{
    const char *unit = word + strspn(word, "0123456789");
    return unit != word && (g_str_equal(unit, "gb") || g_str_equal(unit, "mb"));
}

static const json_t *find_entry(const json_t *by_model, const char *device_name)
{
    g_autofree char *model = model_of(device_name);
    const json_t *entry = json_object_get(by_model, model);
    char *last_space = strrchr(model, ' ');
    if (entry || !last_space || !is_memory_size(last_space + 1))
        return entry;
    *last_space = '\0'; /* the Phoronix Test Suite appends the memory's size */
    return json_object_get(by_model, model);
}

BrKnownDevice br_device_limits_find(const BrDeviceLimits *table, const char *device_name)
{
    if (!device_name || strstr(device_name, " + ")) /* a list of several cards */
        return (BrKnownDevice){0};
    return (BrKnownDevice){find_entry(table->users, device_name), find_entry(table->built_in, device_name)};
}

BrKnownLimit br_known_limit(const BrKnownDevice *device, const char *name)
{
    const gboolean users = json_object_get(json_object_get(device->users, "limits"), name) != NULL;
    const json_t *entry = users ? device->users : device->built_in;
    return (BrKnownLimit){br_json_get_number(json_object_get(entry, "limits"), name),
                          json_is_true(json_object_get(entry, "overclocks"))};
}
