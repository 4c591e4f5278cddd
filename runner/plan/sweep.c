#include "runner/plan/sweep.h"

#include <math.h>
#include <string.h>

#include "result-store/model/number.h"

enum {
    LEAST_POINTS = 3,
    MOST_POINTS = 2000
};

/* The bytes in one `unit`, or 0 if that is no size. */
static double bytes_in(const char *unit)
{
    static const char prefixes[] = "KMGT";
    if (g_str_equal(unit, "B") || br_same_word(unit, "bytes") || br_same_word(unit, "byte"))
        return 1;
    const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : NULL;
    const gboolean is_size = prefix && (g_str_equal(unit + 1, "B") || g_str_equal(unit + 1, "iB"));
    return is_size ? pow(1024, (double)(prefix - prefixes + 1)) : 0;
}

/* NULL unless the pick is a number, followed by at most one word. */
static BrCurvePoint *read_pick(const char *test, const BrOption *option, const BrPick *pick)
{
    g_autofree char *text = pick->entry ? br_entry_short_name(pick->entry) : g_strdup(pick->text);
    if (!text)
        return NULL;
    gsize length = strlen(g_strstrip(text));
    while (length > 0 && (g_ascii_isalpha(text[length - 1]) || text[length - 1] == '%'))
        length--;
    g_autofree char *digits = g_strndup(text, length);
    double x = 0;
    if (!br_number_parse(digits, &x))
        return NULL;
    const double bytes = bytes_in(text + length);
    return br_point_new(test, option->display_name, bytes > 0 ? x * bytes : x,
                        bytes > 0 ? "B" : text + length);
}

/* Whether both have one unit, be it "1 Thread" and "2 Threads". The longer spelling is kept in `place`. */
static gboolean share_unit(BrCurvePoint *place, const BrCurvePoint *other)
{
    g_autofree char *plural = g_strconcat(place->x_unit, "s", NULL);
    g_autofree char *others_plural = g_strconcat(other->x_unit, "s", NULL);
    if (strlen(place->x_unit) > 2 && g_str_equal(plural, other->x_unit)) {
        g_free(place->x_unit);
        place->x_unit = g_steal_pointer(&plural);
    }
    return g_str_equal(place->x_unit, other->x_unit) ||
           (strlen(other->x_unit) > 2 && g_str_equal(place->x_unit, others_plural));
}

BrCurvePoint *br_sweep_find_point(const char *test, const BrOption *option, const GArray *picks,
                                  guint current)
{
    if (option->role == BR_ROLE_SELECT || picks->len < LEAST_POINTS || picks->len > MOST_POINTS)
        return NULL;
    g_autoptr(BrCurvePoint) place = read_pick(test, option, &g_array_index(picks, BrPick, current));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_double_hash, g_double_equal, g_free, NULL);
    for (guint i = 0; place && i < picks->len; i++) {
        g_autoptr(BrCurvePoint) other = read_pick(test, option, &g_array_index(picks, BrPick, i));
        if (!other || !isfinite(other->x) || !share_unit(place, other) ||
            !g_hash_table_add(seen, g_memdup2(&other->x, sizeof other->x)))
            return NULL;
    }
    if (place)
        place->option = g_strdup(option->identifier);
    return g_steal_pointer(&place);
}

BrCurvePoint *br_sweep_point(const BrCurvePoint *place, const char *curve)
{
    BrCurvePoint *point = br_point_copy(place);
    g_free(point->curve);
    point->curve = g_strdup(curve);
    return point;
}

BrCurvePoint *br_sweep_point_of_log_row(const BrCurvePoint *place, const char *description)
{
    if (!place)
        return NULL;
    g_autofree char *label = g_strconcat(place->x_name, ": ", NULL);
    g_auto(GStrv) parts = g_strsplit(description, " - ", -1);
    g_autoptr(GString) rest = g_string_new(NULL);
    gboolean found = FALSE;
    for (char **part = parts; *part; part++) {
        if (!found && g_str_has_prefix(*part, label))
            found = TRUE;
        else
            g_string_append_printf(rest, "%s%s", rest->len > 0 ? " - " : "", *part);
    }
    return found ? br_sweep_point(place, rest->len > 0 ? rest->str : place->curve) : NULL;
}
