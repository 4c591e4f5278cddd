#include "result-store/model/curve.h"

#include <string.h>

#include "result-store/model/number.h"

/* A definition that all the points of `row`'s curve share. */
static BrRow *without_x(const BrRow *row)
{
    BrRow *shared = br_row_copy_definition(row);
    if (row->point->option)
        json_object_del(shared->options, row->point->option);
    return shared;
}

char *br_curve_key(const BrRow *row)
{
    if (!row->point)
        return NULL;
    g_autoptr(BrRow) shared = without_x(row);
    g_free(shared->description);
    shared->description = g_strjoin("\n", row->point->curve, row->point->x_name, row->point->x_unit, NULL);
    if (shared->key) {
        g_free(shared->key);
        shared->key = g_strjoin("\n", shared->description, row->unit, NULL);
    }
    return br_row_pairing_key(shared);
}

/* What a point adds to a description. */
static char *description_suffix(const BrCurvePoint *point)
{
    g_autofree char *x = br_point_x_text(point->x, point->x_unit);
    return g_strdup_printf(" - %s: %s", point->x_name, x);
}

BrRow *br_curve_new_row(const BrRow *whole, const BrCurvePoint *point)
{
    BrRow *row = br_row_copy_definition(whole);
    char x[BR_NUMBER_SIZE];
    g_autofree char *suffix = description_suffix(point);
    g_free(row->key);
    g_free(row->description);
    br_point_free(row->point);
    row->key = whole->key ? g_strjoin("@", whole->key, br_number_exact(point->x, x), NULL) : NULL;
    row->description = g_strconcat(whole->description, suffix, NULL);
    row->point = br_point_copy(point);
    return row;
}

char *br_curve_whole_key(const BrRow *row)
{
    const char *at = row->point && !row->point->option && row->key ? strrchr(row->key, '@') : NULL;
    if (!at)
        return br_row_pairing_key(row);
    g_autofree char *suffix = description_suffix(row->point);
    g_autoptr(BrRow) whole = br_row_copy_definition(row);
    whole->key[at - row->key] = '\0';
    if (g_str_has_suffix(row->description, suffix))
        whole->description[strlen(row->description) - strlen(suffix)] = '\0';
    return br_row_pairing_key(whole);
}

/* A row with no key is described by its curve's name. */
static char *title_of(const BrRow *row)
{
    g_autoptr(BrRow) shared = without_x(row);
    g_autofree char *suffix = description_suffix(row->point);
    if (g_str_has_suffix(row->description, suffix)) {
        shared->description[strlen(row->description) - strlen(suffix)] = '\0';
    } else if (!row->key || !row->point->option) {
        g_free(shared->description);
        shared->description = g_strdup(row->point->curve);
    }
    return br_row_full_description(shared);
}

static void curve_free(gpointer data)
{
    BrCurveRows *curve = data;
    g_free(curve->title);
    g_ptr_array_unref(curve->rows);
    g_free(curve);
}

static gint by_x(gconstpointer a, gconstpointer b)
{
    const double first = (*(BrRow *const *)a)->point->x, second = (*(BrRow *const *)b)->point->x;
    return (first > second) - (first < second);
}

GPtrArray *br_curves(const BrResult *result)
{
    GPtrArray *curves = g_ptr_array_new_with_free_func(curve_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result->rows->len; i++) {
        BrRow *row = result->rows->pdata[i];
        g_autofree char *key = br_curve_key(row);
        if (!key)
            continue;
        BrCurveRows *curve = g_hash_table_lookup(by_key, key);
        if (!curve) {
            curve = g_new(BrCurveRows, 1);
            *curve = (BrCurveRows){title_of(row), g_ptr_array_new()};
            g_hash_table_insert(by_key, g_steal_pointer(&key), curve);
            g_ptr_array_add(curves, curve);
        }
        g_ptr_array_add(curve->rows, row);
    }
    for (guint i = 0; i < curves->len; i++)
        g_ptr_array_sort(((BrCurveRows *)curves->pdata[i])->rows, by_x);
    return curves;
}
