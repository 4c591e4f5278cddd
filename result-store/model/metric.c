#include "result-store/model/metric.h"

#include <stdlib.h>
#include <string.h>

#include "result-store/model/error.h"

const char *br_proportion_name(BrProportion proportion)
{
    static const char *const names[] = {NULL, "HIB", "LIB"};
    return names[proportion];
}

BrProportion br_proportion_parse(const char *name)
{
    if (g_strcmp0(name, "HIB") == 0)
        return BR_PROPORTION_HIB;
    return g_strcmp0(name, "LIB") == 0 ? BR_PROPORTION_LIB : BR_PROPORTION_UNKNOWN;
}

BrMetric *br_metric_new(const char *test, const char *description, const char *unit, BrProportion proportion)
{
    BrMetric *metric = g_new0(BrMetric, 1);
    metric->test = g_utf8_make_valid(test ? test : "", -1);
    metric->description = g_utf8_make_valid(description ? description : "", -1);
    metric->unit = g_utf8_make_valid(unit ? unit : "", -1);
    metric->proportion = proportion;
    metric->options = json_object();
    metric->details = json_object();
    metric->values = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)br_value_free);
    return metric;
}

BrMetric *br_metric_copy_definition(const BrMetric *metric)
{
    BrMetric *copy = br_metric_new(metric->test, metric->description, metric->unit, metric->proportion);
    copy->title = g_strdup(metric->title);
    copy->version = g_strdup(metric->version);
    copy->app_version = g_strdup(metric->app_version);
    copy->key = g_strdup(metric->key);
    copy->revision = metric->revision;
    copy->quantity = g_strdup(metric->quantity);
    copy->occurrence = metric->occurrence;
    json_object_update(copy->options, metric->options);
    json_object_update(copy->details, metric->details);
    return copy;
}

void br_metric_free(BrMetric *metric)
{
    if (!metric)
        return;
    g_free(metric->test);
    g_free(metric->title);
    g_free(metric->version);
    g_free(metric->app_version);
    g_free(metric->key);
    g_free(metric->description);
    g_free(metric->unit);
    g_free(metric->quantity);
    json_decref(metric->options);
    json_decref(metric->details);
    g_hash_table_unref(metric->values);
    g_free(metric);
}

BrValue *br_metric_value(const BrMetric *metric, const BrSystem *system)
{
    return g_hash_table_lookup(metric->values, system);
}

void br_metric_set_value(BrMetric *metric, const BrSystem *system, BrValue *value)
{
    g_hash_table_insert(metric->values, (gpointer)system, value);
}

/* Each part is preceded by its length, so that no text can pass for a boundary. */
static void append_part(GString *key, const char *part)
{
    char length[24];
    g_snprintf(length, sizeof length, "%zu:", part ? strlen(part) : 0);
    g_string_append(g_string_append(key, length), part ? part : "");
}

char *br_metric_pairing_key(const BrMetric *metric)
{
    GString *key = g_string_sized_new(128);
    append_part(key, metric->test);
    if (metric->key && metric->revision > 0) {
        append_part(key, metric->key);
        g_string_append_printf(key, "r%u", metric->revision);
    } else {
        append_part(key, metric->version);
        append_part(key, metric->app_version);
        append_part(key, metric->description);
        append_part(key, metric->unit);
    }
    if (json_object_size(metric->options) > 0) {
        char *options = json_dumps(metric->options, JSON_COMPACT | JSON_SORT_KEYS);
        g_string_append(key, options);
        free(options);
    }
    if (metric->occurrence > 0)
        g_string_append_printf(key, "#%u", metric->occurrence);
    return g_string_free(key, FALSE);
}

const char *br_metric_true_unit(const BrMetric *metric)
{
    const char *unit = br_json_get_text(metric->details, BR_DETAIL_TRUE_UNIT);
    return unit ? unit : metric->unit;
}

const char *br_metric_title(const BrMetric *metric)
{
    return metric->title && *metric->title ? metric->title : metric->test;
}

char *br_metric_full_description(const BrMetric *metric)
{
    GString *text = g_string_new(metric->description);
    const char *name;
    json_t *option;
    json_object_foreach (metric->options, name, option) {
        g_string_append_printf(text, "%s%s", text->len > 0 ? " - " : "", name);
        if (!g_str_equal(name, BR_OPTION_QUICK))
            g_string_append_printf(text, ": %s", json_string_value(option));
    }
    return g_string_free(text, FALSE);
}

char *br_metric_label(const BrMetric *metric)
{
    const char *title = br_metric_title(metric);
    g_autofree char *description = br_metric_full_description(metric);
    return g_strconcat(title, *title && *description ? " - " : "", description, NULL);
}

json_t *br_metric_to_json(const BrMetric *metric)
{
    json_t *json = json_object();
    br_json_set_text(json, "test", metric->test);
    br_json_set_text(json, "title", metric->title);
    br_json_set_text(json, "version", metric->version);
    br_json_set_text(json, "app_version", metric->app_version);
    br_json_set_text(json, "key", metric->key);
    br_json_set_text(json, "description", metric->description);
    br_json_set_text(json, "unit", metric->unit);
    const char *proportion = br_proportion_name(metric->proportion);
    json_object_set_new(json, "proportion", proportion ? json_string(proportion) : json_null());
    br_json_set_text(json, "quantity", metric->quantity);
    json_object_set(json, "options", metric->options);
    if (metric->revision > 0)
        json_object_set_new(json, "revision", json_integer(metric->revision));
    if (metric->occurrence > 0)
        json_object_set_new(json, "occurrence", json_integer(metric->occurrence));
    br_json_set_filled(json, "details", metric->details);
    return json;
}

/* Option values are text, but a number or boolean written in their place means the same. */
static void read_options(BrMetric *metric, json_t *options)
{
    const char *name;
    json_t *option;
    json_object_foreach (options, name, option) {
        char *dumped = json_is_string(option) ? NULL : json_dumps(option, JSON_ENCODE_ANY | JSON_COMPACT);
        br_json_set_text(metric->options, name, dumped ? dumped : json_string_value(option));
        free(dumped);
    }
}

BrMetric *br_metric_from_json(const json_t *json, GError **error)
{
    GError *cause = NULL;
    const char *test = br_json_member_text(json, "test", TRUE, &cause);
    const char *description = br_json_member_text(json, "description", TRUE, &cause);
    const char *unit = br_json_member_text(json, "unit", TRUE, &cause);
    const char *proportion =
        br_json_member_text(json, "proportion", !json_object_get(json, "proportion"), &cause);
    g_autoptr(BrMetric) metric = br_metric_new(test, description, unit, br_proportion_parse(proportion));
    if (!cause && proportion && metric->proportion == BR_PROPORTION_UNKNOWN)
        br_fail(&cause, BR_ERROR_INPUT, "\"proportion\" is \"%s\"; it must be \"HIB\", \"LIB\" or null",
                proportion);
    metric->title = g_strdup(br_json_member_text(json, "title", FALSE, &cause));
    metric->version = g_strdup(br_json_member_text(json, "version", FALSE, &cause));
    metric->app_version = g_strdup(br_json_member_text(json, "app_version", FALSE, &cause));
    metric->key = g_strdup(br_json_member_text(json, "key", FALSE, &cause));
    metric->quantity = g_strdup(br_json_member_text(json, "quantity", FALSE, &cause));
    metric->revision = br_json_member_count(json, "revision", FALSE, &cause);
    metric->occurrence = br_json_member_count(json, "occurrence", FALSE, &cause);
    read_options(metric, br_json_member(json, "options", JSON_OBJECT, FALSE, &cause));
    json_object_update(metric->details, br_json_member(json, "details", JSON_OBJECT, FALSE, &cause));
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    return g_steal_pointer(&metric);
}
