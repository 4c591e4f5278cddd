#include "result-store/model/result.h"

#include <math.h>

#include "result-store/model/error.h"
#include "result-store/model/unit.h"

BrResult *br_result_new(const char *title)
{
    BrResult *result = g_new0(BrResult, 1);
    result->title = g_utf8_make_valid(title ? title : "", -1);
    result->details = json_object();
    result->identities = g_ptr_array_new_with_free_func((GDestroyNotify)br_identity_free);
    result->rows = g_ptr_array_new_with_free_func((GDestroyNotify)br_row_free);
    result->warnings = g_ptr_array_new_with_free_func(g_free);
    result->identities_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    result->rows_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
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
    g_hash_table_unref(result->identities_by_id);
    g_hash_table_unref(result->rows_by_key);
    g_hash_table_unref(result->repeats);
    g_ptr_array_unref(result->rows);
    g_ptr_array_unref(result->identities);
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

static void index_identity(BrResult *result, BrIdentity *identity, const char *id)
{
    char *unique = g_strdup(id);
    while (br_result_find_identity(result, unique)) {
        g_free(unique);
        unique = g_strdup_printf("%s-%u", id, next_repeat(result, id) + 1);
    }
    g_free(identity->id);
    identity->id = unique;
    g_hash_table_insert(result->identities_by_id, identity->id, identity);
}

BrIdentity *br_result_add_identity(BrResult *result, BrIdentity *identity)
{
    index_identity(result, identity, identity->id);
    g_ptr_array_add(result->identities, identity);
    return identity;
}

BrIdentity *br_result_find_identity(const BrResult *result, const char *id)
{
    return g_hash_table_lookup(result->identities_by_id, id);
}

void br_result_rename_identity(BrResult *result, BrIdentity *identity, const char *id)
{
    g_hash_table_remove(result->identities_by_id, identity->id);
    index_identity(result, identity, id);
}

BrIdentity *br_result_latest_identity(const BrResult *result)
{
    BrIdentity *latest = NULL;
    gint64 latest_us = G_MININT64;
    for (guint i = 0; i < result->identities->len; i++) {
        const gint64 time_us = br_identity_time_us(result->identities->pdata[i]);
        if (time_us >= latest_us) {
            latest = result->identities->pdata[i];
            latest_us = time_us;
        }
    }
    return latest;
}

BrRow *br_result_add_row(BrResult *result, BrRow *row)
{
    g_autofree char *first_key = br_row_pairing_key(row);
    const guint first_occurrence = row->occurrence;
    char *key = g_strdup(first_key);
    while (g_hash_table_contains(result->rows_by_key, key)) {
        g_free(key);
        row->occurrence = first_occurrence + next_repeat(result, first_key);
        key = br_row_pairing_key(row);
    }
    g_hash_table_insert(result->rows_by_key, key, row);
    g_ptr_array_add(result->rows, row);
    return row;
}

BrRow *br_result_row_for(BrResult *result, const BrRow *definition)
{
    g_autofree char *key = br_row_pairing_key(definition);
    BrRow *row = g_hash_table_lookup(result->rows_by_key, key);
    if (row && !row->point) /* a run of one value of an option is no curve until it meets the others */
        row->point = br_point_copy(definition->point);
    return row ? row : br_result_add_row(result, br_row_copy_definition(definition));
}

static gboolean holds_any(const BrRow *row, const BrIdentity *const *identities, guint count)
{
    for (guint i = 0; i < count; i++)
        if (br_row_value(row, identities[i]))
            return TRUE;
    return FALSE;
}

/* "unit" or "direction"; NULL when the rows can be joined. */
static const char *disagreement(const BrRow *row, const BrRow *other)
{
    if (isnan(br_unit_factor(other->unit, row->unit)))
        return "unit";
    const gboolean both_known =
        row->proportion != BR_PROPORTION_UNKNOWN && other->proportion != BR_PROPORTION_UNKNOWN;
    return both_known && row->proportion != other->proportion ? "direction" : NULL;
}

/* The row that can take the values that `identities` have for `definition`. A row that is kept apart takes
 * the next occurrence, so the one whose place that was must move on too. */
static BrRow *compatible_row(BrResult *result, const BrRow *definition, const BrIdentity *const *identities,
                             guint count)
{
    BrRow *row = br_result_row_for(result, definition);
    const char *conflict = disagreement(row, definition);
    if (conflict) {
        g_autofree char *label = br_row_label(definition);
        br_result_warn(result, "%s: the sources disagree on its %s, so its rows are kept apart", label,
                       conflict);
    }
    g_autoptr(BrRow) apart = NULL;
    while (conflict || holds_any(row, identities, count)) {
        if (!apart)
            apart = br_row_copy_definition(definition);
        apart->occurrence++;
        row = br_result_row_for(result, apart);
        conflict = disagreement(row, definition);
    }
    if (row->proportion == BR_PROPORTION_UNKNOWN)
        row->proportion = definition->proportion;
    if (!row->quantity)
        row->quantity = g_strdup(definition->quantity);
    row->drift_percent = fmax(row->drift_percent, definition->drift_percent);
    return row;
}

void br_result_put_value(BrResult *result, const BrRow *definition, const BrIdentity *identity,
                         BrValue *value)
{
    BrRow *row = compatible_row(result, definition, &identity, 1);
    br_value_scale(value, br_unit_factor(definition->unit, row->unit));
    br_row_set_value(row, identity, value);
}

static void move_values(BrResult *result, BrRow *row)
{
    guint count = 0;
    g_autofree const BrIdentity **identities =
        (const BrIdentity **)g_hash_table_get_keys_as_array(row->values, &count);
    BrRow *target = compatible_row(result, row, identities, count);
    const double factor = br_unit_factor(row->unit, target->unit);
    for (guint i = 0; i < count; i++) {
        BrValue *value = br_row_value(row, identities[i]);
        br_value_scale(value, factor);
        br_row_set_value(target, identities[i], value);
    }
    g_hash_table_steal_all(row->values);
}

void br_result_merge(BrResult *result, BrResult *other)
{
    g_ptr_array_set_free_func(other->identities, NULL);
    for (guint i = 0; i < other->identities->len; i++)
        br_result_add_identity(result, other->identities->pdata[i]);
    for (guint i = 0; i < other->rows->len; i++)
        move_values(result, other->rows->pdata[i]);
    for (guint i = 0; i < other->warnings->len; i++)
        g_ptr_array_add(result->warnings, g_strdup(other->warnings->pdata[i]));
    if (!result->description)
        result->description = g_steal_pointer(&other->description);
    json_object_update_missing(result->details, other->details);
    br_result_free(other);
}

gboolean br_result_join(BrResult **all, BrResult *part, GError **error)
{
    if (*all)
        br_result_merge(*all, part);
    else
        *all = part;
    return br_result_check_size(*all, error);
}

void br_result_filter_rows(BrResult *result, gboolean (*keep)(const BrRow *, gconstpointer),
                           gconstpointer data)
{
    gsize count = 0;
    g_autofree gpointer *rows = g_ptr_array_steal(result->rows, &count);
    g_hash_table_remove_all(result->rows_by_key);
    for (gsize i = 0; i < count; i++) {
        if (keep(rows[i], data))
            br_result_add_row(result, rows[i]);
        else
            br_row_free(rows[i]);
    }
}

static gboolean has_values(const BrRow *row, G_GNUC_UNUSED gconstpointer data)
{
    return g_hash_table_size(row->values) > 0;
}

void br_result_drop_empty_rows(BrResult *result)
{
    br_result_filter_rows(result, has_values, NULL);
}

static gboolean is_dropped(gpointer identity, G_GNUC_UNUSED gpointer value, gpointer dropped)
{
    return g_hash_table_contains(dropped, identity);
}

void br_result_filter_identities(BrResult *result, gboolean (*keep)(const BrIdentity *, gconstpointer),
                                 gconstpointer data)
{
    g_autoptr(GHashTable) dropped = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)br_identity_free, NULL);
    gsize count = 0;
    g_autofree gpointer *identities = g_ptr_array_steal(result->identities, &count);
    g_hash_table_remove_all(result->identities_by_id);
    for (gsize i = 0; i < count; i++) {
        if (keep(identities[i], data))
            br_result_add_identity(result, identities[i]);
        else
            g_hash_table_add(dropped, identities[i]);
    }
    for (guint i = 0; i < result->rows->len; i++) {
        const BrRow *row = result->rows->pdata[i];
        g_hash_table_foreach_remove(row->values, is_dropped, dropped);
    }
    br_result_drop_empty_rows(result);
}

gboolean br_result_check_size(const BrResult *result, GError **error)
{
    if (result->identities->len > BR_MAX_IDENTITIES)
        return br_fail(error, BR_ERROR_INPUT, "more than %d identities, which is the limit",
                       BR_MAX_IDENTITIES);
    if (result->rows->len > BR_MAX_ROWS)
        return br_fail(error, BR_ERROR_INPUT, "more than %d metrics, which is the limit", BR_MAX_ROWS);
    return TRUE;
}

void br_result_warn(BrResult *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(result->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
