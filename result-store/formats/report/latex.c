/* A whole LaTeX document, whose booktabs tables can be copied into a paper. */
#include "result-store/assets.h"
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/document.h"
#include "result-store/formats/report/emit.h"

static void write_heading(GString *out, guint level, const char *text)
{
    br_emit_latex(out, level == 1 ? "\\section*{%s}\n\n" : "\\subsection*{%s}\n\n", text);
}

static void write_paragraph(GString *out, const char *text, gboolean strong)
{
    br_emit_latex(out, strong ? "\\textbf{%s}\n\n" : "%s\n\n", text);
}

static void write_list(GString *out, const GPtrArray *lines)
{
    g_string_append(out, "\\begin{itemize}\n");
    for (guint i = 0; i < lines->len; i++)
        br_emit_latex(out, "\\item %s\n", (const char *)lines->pdata[i]);
    g_string_append(out, "\\end{itemize}\n\n");
}

/* Each column gets a share of the line that follows its longest cell. Where that is too much, the widest
 * columns give way and wrap; the first, which names the rows, may stay twice as wide as the others. */
static void write_columns(GString *out, const BrDocumentTable *grid)
{
    enum {
        LINE = 125, /* about the characters that fit */
        PADDING = 4,
    };
    g_autofree glong *widths = g_new0(glong, grid->columns);
    glong total = 0;
    for (guint i = 0; i < grid->cells->len; i++) {
        const guint column = i % grid->columns;
        const glong width =
            MIN(g_utf8_strlen(g_array_index(grid->cells, BrCell, i).text, -1), LINE) + PADDING;
        total += MAX(width - widths[column], 0);
        widths[column] = MAX(width, widths[column]);
    }
    for (; total >= LINE; total--) {
        guint widest = 0;
        for (guint column = 1; column < grid->columns; column++)
            widest = widths[column] > widths[widest] / (widest == 0 ? 2 : 1) ? column : widest;
        widths[widest]--;
    }
    for (guint column = 0; column < grid->columns; column++)
        br_emit_latex(out, column < grid->text_columns ? "L{%.3f}" : "R{%.3f}",
                      (double)widths[column] / LINE);
}

static void write_table(GString *out, const BrDocumentTable *grid)
{
    g_string_append(out, "\\begin{longtable}{");
    write_columns(out, grid);
    g_string_append(out, "}\n\\toprule\n");
    for (guint i = 0; i < grid->cells->len; i++) {
        const BrCell *cell = &g_array_index(grid->cells, BrCell, i);
        br_emit_latex(out, cell->strong ? "\\textbf{%s}" : "%s", cell->text);
        g_string_append(out, (i + 1) % grid->columns ? " & " : " \\\\\n");
        if (i + 1 == grid->columns)
            g_string_append(out, "\\midrule\n\\endhead\n");
    }
    g_string_append(out, "\\bottomrule\n\\end{longtable}\n\n");
}

static gboolean write_latex(const BrResult *result, const BrWriteOptions *options, GString *out,
                            G_GNUC_UNUSED GError **error)
{
    static const BrMarkup markup = {
        .max_identities = 4, write_heading, write_paragraph, write_list, write_table};
    g_string_append(out, br_asset("report-preamble.tex"));
    br_document_write(result, options, &markup, out);
    g_string_append(out, "\\end{document}\n");
    return TRUE;
}

const BrFormat br_format_latex = {
    .name = "latex",
    .summary = "A document of booktabs tables",
    .extension = "tex",
    .write = write_latex,
};
