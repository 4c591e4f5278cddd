/* GitHub's Markdown, for a pull request or a README. */
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/document.h"
#include "result-store/formats/report/emit.h"

static void write_heading(GString *out, guint level, const char *text)
{
    br_emit_markdown(out, level == 1 ? "## %s\n\n" : "### %s\n\n", text);
}

static void write_paragraph(GString *out, const char *text, gboolean strong)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text)); /* an indented line would be code */
    br_emit_markdown(out, strong ? "**%s**\n\n" : "%s\n\n", stripped);
}

static void write_list(GString *out, const GPtrArray *lines)
{
    for (guint i = 0; i < lines->len; i++)
        br_emit_markdown(out, "- %s\n", (const char *)lines->pdata[i]);
    g_string_append_c(out, '\n');
}

static void write_table(GString *out, const BrDocumentTable *grid)
{
    for (guint i = 0; i < grid->cells->len; i++) {
        const BrCell *cell = &g_array_index(grid->cells, BrCell, i);
        br_emit_markdown(out, cell->strong && *cell->text ? "| **%s** " : "| %s ", cell->text);
        if (i + 1 == grid->columns) {
            g_string_append(out, "|\n");
            for (guint column = 0; column < grid->columns; column++)
                g_string_append(out, column < grid->text_columns ? "|---" : "|--:");
        }
        if ((i + 1) % grid->columns == 0)
            g_string_append(out, "|\n");
    }
    g_string_append_c(out, '\n');
}

static gboolean write_markdown(const BrResult *result, const BrWriteOptions *options, GString *out,
                               G_GNUC_UNUSED GError **error)
{
    static const BrMarkup markup = {
        .max_identities = 8, write_heading, write_paragraph, write_list, write_table};
    br_document_write(result, options, &markup, out);
    g_string_truncate(out, out->len - 1);
    return TRUE;
}

const BrFormat br_format_markdown = {
    .name = "markdown",
    .summary = "Tables for a pull request or README",
    .extension = "md",
    .write = write_markdown,
};
