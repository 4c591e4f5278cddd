#include "runner/profile/output/unit-word.h"

#include <math.h>
#include <string.h>

#include "result-store/model/unit.h"

gboolean br_unit_word_is_known(const char *unit)
{
    return unit && br_unit_parse(unit).dimension != BR_DIMENSION_UNKNOWN;
}

char *br_unit_word(const char *word)
{
    if (!word)
        return NULL;
    const char *bracket = strrchr(word, '[');
    word = bracket ? bracket + 1 : word;
    g_autofree char *unit = g_strndup(word, strcspn(word, ",.;:]|}\r"));
    const gboolean starts_well = g_ascii_isalpha(*unit) || (guchar)*unit > 0x7f;
    return starts_well && !strpbrk(unit, G_CSET_DIGITS "#") ? g_steal_pointer(&unit) : NULL;
}

/* The scale of the prefix that `unit` starts with, which is then skipped; 1 if it has none. */
static double take_prefix(const char **unit)
{
    static const struct {
        const char *name;
        double scale;
    } prefixes[] = {{"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"k", 1e3},
                    {"K", 1e3},     {"M", 1e6},     {"G", 1e9},     {"T", 1e12}};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(*unit, prefixes[i].name)) {
            *unit += strlen(prefixes[i].name);
            return prefixes[i].scale;
        }
    }
    return 1;
}

/* Also converts units that benchrun does not know, where they differ by a prefix: kH and MH. */
static double term_factor(const char *from, const char *to)
{
    const double known = br_unit_factor(from, to);
    if (!isnan(known))
        return known;
    const char *from_rest = from, *to_rest = to;
    const double from_scale = take_prefix(&from_rest), to_scale = take_prefix(&to_rest);
    if (g_str_equal(from_rest, to_rest))
        return from_scale / to_scale;
    if (g_str_equal(from_rest, to))
        return from_scale;
    return g_str_equal(from, to_rest) ? 1 / to_scale : NAN;
}

double br_unit_word_factor(const char *from, const char *to)
{
    const double whole = term_factor(from, to);
    const char *from_slash = strchr(from, '/'), *to_slash = strchr(to, '/');
    if (!isnan(whole) || !from_slash || !to_slash)
        return whole;
    g_autofree char *from_top = g_strndup(from, (gsize)(from_slash - from));
    g_autofree char *to_top = g_strndup(to, (gsize)(to_slash - to));
    return term_factor(from_top, to_top) / term_factor(from_slash + 1, to_slash + 1);
}

gboolean br_unit_word_is_sure(const char *unit)
{
    static const char *const divisors[] = {"/s", "/sec", "/second", "/min", "/op", NULL};
    const char *slash = unit ? strrchr(unit, '/') : NULL;
    return (br_unit_word_is_known(unit) && g_ascii_strcasecmp(unit, "min") != 0) ||
           (slash && g_strv_contains(divisors, slash));
}
