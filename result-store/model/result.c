#include "result-store/model/result.h"

#include <math.h>

#include "result-store/model/error.h"
#include "result-store/model/unit.h"

BrResult *br_result_new(const char *title)
{
    BrResult *result = g_new0(BrResult, 1);
    result->title = g_utf8_make_valid(title ? title : "", -1);
    result->details = json_object();
    result->systems = g_ptr_array_new_with_free_func((GDestroyNotify)br_system_free);
    result->metrics = g_ptr_array_new_with_free_func((GDestroyNotify)br_metric_free);
    result->warnings = g_ptr_array_new_with_free_func(g_free);
    result->systems_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    result->metrics_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    result->repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return result;
}

void br_result_free(BrResult *result)
{
    if (!result)
        return;
    g_free(result->title);
    g_free(result->description);
    json_decref(result->details);
    g_hash_table_unref(result->systems_by_id);
    g_hash_table_unref(result->metrics_by_key);
    g_hash_table_unref(result->repeats);
    g_ptr_array_unref(result->metrics);
    g_ptr_array_unref(result->systems);
    g_ptr_array_unref(result->warnings);
    g_free(result);
}

/* Counts the clashes over `name`, so that finding a free one does not start again from the first each time.
 */
static guint next_repeat(BrResult *result, const char *name)
{
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(result->repeats, name)) + 1;
    g_hash_table_insert(result->repeats, g_strdup(name), GUINT_TO_POINTER(count));
    return count;
}

static void index_system(BrResult *result, BrSystem *system, const char *id)
{
    char *unique = g_strdup(id);
    while (br_result_find_system(result, unique)) {
        g_free(unique);
        unique = g_strdup_printf("%s-%u", id, next_repeat(result, id) + 1);
    }
    g_free(system->id);
    system->id = unique;
    g_hash_table_insert(result->systems_by_id, system->id, system);
}

BrSystem *br_result_add_system(BrResult *result, BrSystem *system)
{
    index_system(result, system, system->id);
    g_ptr_array_add(result->systems, system);
    return system;
}

BrSystem *br_result_find_system(const BrResult *result, const char *id)
{
    return g_hash_table_lookup(result->systems_by_id, id);
}

void br_result_rename_system(BrResult *result, BrSystem *system, const char *id)
{
    g_hash_table_remove(result->systems_by_id, system->id);
    index_system(result, system, id);
}

BrSystem *br_result_latest_system(const BrResult *result)
{
    BrSystem *latest = NULL;
    gint64 latest_us = G_MININT64;
    for (guint i = 0; i < result->systems->len; i++) {
        const gint64 time_us = br_system_time_us(result->systems->pdata[i]);
        if (time_us >= latest_us) {
            latest = result->systems->pdata[i];
            latest_us = time_us;
        }
    }
    return latest;
}

BrMetric *br_result_add_metric(BrResult *result, BrMetric *metric)
{
    g_autofree char *first_key = br_metric_pairing_key(metric);
    const guint first_occurrence = metric->occurrence;
    char *key = g_strdup(first_key);
    while (g_hash_table_contains(result->metrics_by_key, key)) {
        g_free(key);
        metric->occurrence = first_occurrence + next_repeat(result, first_key);
        key = br_metric_pairing_key(metric);
    }
    g_hash_table_insert(result->metrics_by_key, key, metric);
    g_ptr_array_add(result->metrics, metric);
    return metric;
}

BrMetric *br_result_row_for(BrResult *result, const BrMetric *definition)
{
    g_autofree char *key = br_metric_pairing_key(definition);
    BrMetric *row = g_hash_table_lookup(result->metrics_by_key, key);
    return row ? row : br_result_add_metric(result, br_metric_copy_definition(definition));
}

static gboolean holds_any(const BrMetric *row, const BrSystem *const *systems, guint count)
{
    for (guint i = 0; i < count; i++)
        if (br_metric_value(row, systems[i]))
            return TRUE;
    return FALSE;
}

/* "unit" or "direction"; NULL when the rows can be joined. */
static const char *disagreement(const BrMetric *row, const BrMetric *other)
{
    if (isnan(br_unit_factor(other->unit, row->unit)))
        return "unit";
    const gboolean both_known =
        row->proportion != BR_PROPORTION_UNKNOWN && other->proportion != BR_PROPORTION_UNKNOWN;
    return both_known && row->proportion != other->proportion ? "direction" : NULL;
}

/* The row that can take the values that `systems` have for `definition`. A row that is kept apart takes the
 * next occurrence, so the one whose place that was must move on too. */
static BrMetric *compatible_row(BrResult *result, const BrMetric *definition, const BrSystem *const *systems,
                                guint count)
{
    BrMetric *row = br_result_row_for(result, definition);
    const char *conflict = disagreement(row, definition);
    if (conflict) {
        g_autofree char *label = br_metric_label(definition);
        br_result_warn(result, "%s: the sources disagree on its %s, so its rows are kept apart", label,
                       conflict);
    }
    g_autoptr(BrMetric) apart = NULL;
    while (conflict || holds_any(row, systems, count)) {
        if (!apart)
            apart = br_metric_copy_definition(definition);
        apart->occurrence++;
        row = br_result_row_for(result, apart);
        conflict = disagreement(row, definition);
    }
    if (row->proportion == BR_PROPORTION_UNKNOWN)
        row->proportion = definition->proportion;
    if (!row->quantity)
        row->quantity = g_strdup(definition->quantity);
    return row;
}

void br_result_put_value(BrResult *result, const BrMetric *definition, const BrSystem *system, BrValue *value)
{
    BrMetric *row = compatible_row(result, definition, &system, 1);
    br_value_scale(value, br_unit_factor(definition->unit, row->unit));
    br_metric_set_value(row, system, value);
}

static void move_values(BrResult *result, BrMetric *metric)
{
    guint count = 0;
    g_autofree const BrSystem **systems =
        (const BrSystem **)g_hash_table_get_keys_as_array(metric->values, &count);
    BrMetric *row = compatible_row(result, metric, systems, count);
    const double factor = br_unit_factor(metric->unit, row->unit);
    for (guint i = 0; i < count; i++) {
        BrValue *value = br_metric_value(metric, systems[i]);
        br_value_scale(value, factor);
        br_metric_set_value(row, systems[i], value);
    }
    g_hash_table_steal_all(metric->values);
}

void br_result_merge(BrResult *result, BrResult *other)
{
    g_ptr_array_set_free_func(other->systems, NULL);
    for (guint i = 0; i < other->systems->len; i++)
        br_result_add_system(result, other->systems->pdata[i]);
    for (guint i = 0; i < other->metrics->len; i++)
        move_values(result, other->metrics->pdata[i]);
    for (guint i = 0; i < other->warnings->len; i++)
        g_ptr_array_add(result->warnings, g_strdup(other->warnings->pdata[i]));
    if (!result->description)
        result->description = g_steal_pointer(&other->description);
    json_object_update_missing(result->details, other->details);
    br_result_free(other);
}

void br_result_filter_metrics(BrResult *result, gboolean (*keep)(const BrMetric *, gconstpointer),
                              gconstpointer data)
{
    gsize count = 0;
    g_autofree gpointer *metrics = g_ptr_array_steal(result->metrics, &count);
    g_hash_table_remove_all(result->metrics_by_key);
    for (gsize i = 0; i < count; i++) {
        if (keep(metrics[i], data))
            br_result_add_metric(result, metrics[i]);
        else
            br_metric_free(metrics[i]);
    }
}

static gboolean has_values(const BrMetric *metric, G_GNUC_UNUSED gconstpointer data)
{
    return g_hash_table_size(metric->values) > 0;
}

void br_result_drop_empty_rows(BrResult *result)
{
    br_result_filter_metrics(result, has_values, NULL);
}

static gboolean is_dropped(gpointer system, G_GNUC_UNUSED gpointer value, gpointer dropped)
{
    return g_hash_table_contains(dropped, system);
}

void br_result_filter_systems(BrResult *result, gboolean (*keep)(const BrSystem *, gconstpointer),
                              gconstpointer data)
{
    g_autoptr(GHashTable) dropped = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)br_system_free, NULL);
    gsize count = 0;
    g_autofree gpointer *systems = g_ptr_array_steal(result->systems, &count);
    g_hash_table_remove_all(result->systems_by_id);
    for (gsize i = 0; i < count; i++) {
        if (keep(systems[i], data))
            br_result_add_system(result, systems[i]);
        else
            g_hash_table_add(dropped, systems[i]);
    }
    for (guint i = 0; i < result->metrics->len; i++) {
        const BrMetric *metric = result->metrics->pdata[i];
        g_hash_table_foreach_remove(metric->values, is_dropped, dropped);
    }
    br_result_drop_empty_rows(result);
}

gboolean br_result_check_size(const BrResult *result, GError **error)
{
    if (result->systems->len > BR_MAX_IDENTITIES)
        return br_fail(error, BR_ERROR_INPUT, "more than %d identities, which is the limit",
                       BR_MAX_IDENTITIES);
    if (result->metrics->len > BR_MAX_METRICS)
        return br_fail(error, BR_ERROR_INPUT, "more than %d metrics, which is the limit", BR_MAX_METRICS);
    return TRUE;
}

void br_result_warn(BrResult *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(result->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
