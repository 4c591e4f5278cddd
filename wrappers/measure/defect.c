#include "wrappers/measure/defect.h"

#include <string.h>

#include "wrappers/device/error.h"

enum {
    MOST_NUMBERS = 3
};

typedef struct {
    const char *name;
    guint64 fallback, least, most;
} DefectNumber;

typedef struct {
    const char *name;
    DefectNumber numbers[MOST_NUMBERS];
} Defect;

static const Defect defects[] = {
    {"stuck-bit", {{"address", 0x12344, 0, G_MAXINT64}, {"bit", 5, 0, 31}, {"value", 1, 0, 1}}},
    {"address-line", {{"line", 12, 4, 31}}},
    {"wrong-result", {{"launch", 2000, 1, G_MAXINT32}, {"unit", 1, 0, G_MAXINT32}}},
    {"slow-unit", {{"unit", 1, 0, G_MAXINT32}, {"percent", 400, 101, 10000}}},
};

static gboolean read_number(Defect *defect, const char *word, GError **error)
{
    const gsize length = strcspn(word, "=");
    g_autoptr(GString) names = g_string_new(NULL);
    for (DefectNumber *number = defect->numbers; number < defect->numbers + MOST_NUMBERS && number->name;
         number++) {
        g_string_append_printf(names, "%s%s=N", names->len > 0 ? ", " : "", number->name);
        if (!word[length] || strlen(number->name) != length || strncmp(word, number->name, length) != 0)
            continue;
        const char *digits = word + length + 1;
        const gboolean hex = g_str_has_prefix(digits, "0x");
        return g_ascii_string_to_unsigned(hex ? digits + 2 : digits, hex ? 16 : 10, number->least,
                                          number->most, &number->fallback, NULL) ||
               br_kernels_fail(error, BR_KERNELS_FAILED,
                               "--defect: %s takes %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT ", not '%s'",
                               number->name, number->least, number->most, digits);
    }
    return br_kernels_fail(error, BR_KERNELS_FAILED, "--defect: %s takes %s, not '%s'", defect->name,
                           names->str, word);
}

static void append_macro(GString *macros, const char *name, guint64 value)
{
    g_autofree char *capitals = g_strdelimit(g_ascii_strup(name, -1), "-", '_');
    g_string_append_printf(macros, " DEFECT_%s=%" G_GUINT64_FORMAT, capitals, value);
}

char *br_defect_macros(const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    Defect defect = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(defects); i++)
        if (g_strcmp0(words[0], defects[i].name) == 0)
            defect = defects[i];
    if (!defect.name) {
        br_kernels_fail(error, BR_KERNELS_FAILED,
                        "--defect takes stuck-bit, address-line, wrong-result or slow-unit, not '%s'", text);
        return NULL;
    }
    for (char **word = words + 1; *word; word++)
        if (!read_number(&defect, *word, error))
            return NULL;
    GString *macros = g_string_new(NULL);
    append_macro(macros, defect.name, 1);
    for (guint i = 0; i < MOST_NUMBERS && defect.numbers[i].name; i++)
        append_macro(macros, defect.numbers[i].name, defect.numbers[i].fallback);
    return g_string_free(macros, FALSE);
}
