#include "result-store/formats/common/figure.h"

#include <math.h>
#include <string.h>

const char *br_figure_text(const BrValue *value, double figure, char buffer[BR_NUMBER_SIZE])
{
    if (!isfinite(figure))
        return "";
    if (value->kind == BR_VALUE_PASS_FAIL)
        return figure != 0 ? "PASS" : "FAIL";
    return br_number_exact(figure, buffer);
}

BrValue *br_figure_from_word(const char *word)
{
    const gboolean passed = g_ascii_strcasecmp(word, "PASS") == 0;
    if (passed || g_ascii_strcasecmp(word, "FAIL") == 0) {
        BrValue *value = br_value_new(passed);
        value->kind = BR_VALUE_PASS_FAIL;
        return value;
    }
    g_autofree char *reason = g_strdup_printf("the file has \"%s\" in place of a number", word);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

BrValue *br_figure_from_words(char *text)
{
    g_autoptr(BrValue) whole = br_figure_from_word(text);
    if (!strchr(text, ','))
        return g_steal_pointer(&whole);
    g_autoptr(BrValue) parts = br_value_new(NAN);
    parts->kind = BR_VALUE_PASS_FAIL;
    while (text) {
        g_autoptr(BrValue) part = br_figure_from_word(strsep(&text, ","));
        if (part->status != BR_STATUS_OK)
            return g_steal_pointer(&whole);
        br_value_add_sample(parts, part->value);
    }
    return g_steal_pointer(&parts);
}

gboolean br_figure_is_numeric(const char *text)
{
    return g_ascii_isdigit(text[strspn(text, " +-.,")]);
}

/* Error text has no digits, or is a sentence. "$12.5" and "(12.5)" are numbers that we cannot read. */
static gboolean is_word(const char *cell)
{
    return !br_figure_is_numeric(cell) && (g_ascii_isalpha(*cell) || !strpbrk(cell, "123456789"));
}

BrValue *br_figure_from_cell(const BrCsvTable *table, const BrCsvRow *row, guint column, GError **error)
{
    g_autofree char *cell = g_strstrip(g_strdup(br_csv_cell(row, column)));
    if (is_word(cell))
        return br_figure_from_word(cell);
    double number;
    return br_csv_number(table, row, column, &number, error) ? br_value_new(number) : NULL;
}
