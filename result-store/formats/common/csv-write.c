#include "result-store/formats/common/csv-write.h"

#include <math.h>
#include <string.h>

#include "result-store/model/number.h"
#include "result-store/model/printable.h"

gboolean br_csv_needs_guard(const char *text)
{
    text += strspn(text, "' \n");
    return *text && strchr("=+-@\t\r", *text);
}

static char *cell_text(const char *text)
{
    return br_printable(text, "\t\n");
}

void br_csv_put_quoted(GString *out, const char *text)
{
    g_autofree char *printable = cell_text(text);
    text = printable;
    g_string_append(out, br_csv_needs_guard(text) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *text);
    }
    g_string_append(out, "\",");
}

/* Semicolons and tabs are quoted too: a spreadsheet set to split on them would start a cell there. */
void br_csv_put_text(GString *out, const char *text)
{
    if (!text || !*text) {
        g_string_append_c(out, ',');
        return;
    }
    g_autofree char *printable = cell_text(text);
    text = printable;
    if (strpbrk(text, ",;\t\"\n") || br_csv_needs_guard(text) || g_ascii_isspace(*text) ||
        g_ascii_isspace(text[strlen(text) - 1]))
        br_csv_put_quoted(out, text);
    else
        g_string_append_c(g_string_append(out, text), ',');
}

void br_csv_put_number(GString *out, double number)
{
    char buffer[BR_NUMBER_SIZE];
    g_string_append_c(g_string_append(out, isfinite(number) ? br_number_exact(number, buffer) : ""), ',');
}

void br_csv_end_row(GString *out)
{
    out->str[out->len - 1] = '\n';
}
