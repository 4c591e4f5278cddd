#include "runner/cli/view.h"

#include <string.h>

#include "result-store/analysis/anonymize.h"
#include "result-store/analysis/audit.h"
#include "result-store/analysis/efficiency.h"
#include "result-store/analysis/reshape.h"
#include "result-store/analysis/wording.h"
#include "result-store/store/files.h"
#include "runner/cli/source.h"
#include "runner/terminal/output.h"
#include "runner/terminal/wrap.h"

/* In a value's evidence: how many flags it had before the audit appended its own. */
#define STORED_FLAGS "stored_flags"

const BrCommandOption br_view_selections[] = {
    BR_OPTION_GROUP(BrViewOptions, filter, br_filter_options),
    BR_OPTION(BrViewOptions, order, "order", "ID,...", "Show these identities first; the baseline stays"),
    BR_OPTION(BrViewOptions, baseline_name, "baseline", "ID",
              "The identity to hold the others against (the first)"),
    BR_OPTION(BrViewOptions, groups, "group", "[NAME=]ID,...",
              "Treat these runs as one side, and measure their drift"),
    BR_OPTION(BrViewOptions, by_quantity, "by-quantity", NULL,
              "Line up different tools' rows that measure the same thing"),
    BR_OPTION(BrViewOptions, per, "per", "price|watt",
              "Divide by each identity's price, or by the power drawn"),
    BR_OPTION(BrViewOptions, normalize, "normalize", NULL,
              "Rescale so that the baseline is 1 and higher is better"),
    BR_OPTION(BrViewOptions, anonymize, "anonymize", NULL,
              "Replace host names, user names and serial numbers"),
    {0},
};

const BrCommandOption br_view_options[] = {
    BR_OPTION(BrViewOptions, format, "format", "FORMAT",
              "One of the formats below; by default the one of FILE's extension"),
    BR_OPTION(BrViewOptions, path, "output", "FILE", "Write to FILE instead of standard output",
              .letter = 'o'),
    {.group = br_view_selections},
    BR_OPTION(BrViewOptions, threshold, "threshold", "PERCENT",
              "The smallest difference that counts (2, or what ab was given)"),
    BR_OPTION(BrViewOptions, drift, "drift", "PERCENT",
              "How much runs differ beyond what their trials show (by the row)"),
    BR_OPTION(BrViewOptions, title, "title", "TEXT", "The title of the report, or above the charts"),
    BR_OPTION(BrViewOptions, chart, "chart", "KIND", "For charts: auto, bars, fleet, history or overview"),
    BR_OPTION(BrViewOptions, sort, "sort", NULL, "Order each chart's bars from the best to the worst"),
    BR_OPTION(BrViewOptions, highlighted, "highlight", "ID,...", "Make these identities stand out in charts"),
    BR_OPTION(BrViewOptions, split, "split", NULL,
              "Write a file for each chart into the folder that -o names"),
    {0},
};

void br_view_clear(BrView *view)
{
    br_result_free(view->result);
    g_clear_pointer(&view->options.highlighted, g_hash_table_unref);
}

static gboolean read_chart(const char *text, BrChart *chart, GError **error)
{
    static const char *const names[] = {"auto", "bars", "fleet", "history", "overview"};
    for (*chart = 0; *chart < G_N_ELEMENTS(names); ++*chart)
        if (!text || g_str_equal(text, names[*chart]))
            return TRUE;
    return br_fail(error, BR_ERROR_USAGE, "--chart takes auto, bars, fleet, history or overview, not '%s'",
                   text);
}

gboolean br_view_init(BrView *view, const BrViewOptions *given, GError **error)
{
    view->given = given;
    view->rules = BR_DEFAULT_RULES;
    view->rules.fixed_drift = given->drift != NULL;
    view->options.sort = given->sort;
    if (given->per && !g_str_equal(given->per, "price") && !g_str_equal(given->per, "watt"))
        return br_fail(error, BR_ERROR_USAGE, "--per takes price or watt, not '%s'", given->per);
    if (given->title && !g_utf8_validate(given->title, -1, NULL))
        return br_fail(error, BR_ERROR_USAGE, "--title must be UTF-8");
    return br_option_percent("--threshold", given->threshold, 100, &view->rules.threshold, error) &&
           br_option_percent("--drift", given->drift, 100, &view->rules.drift, error) &&
           read_chart(given->chart, &view->options.chart, error);
}

/* Whatever a command writes by default would be a broken file under these names. */
static gboolean check_extension(const char *path, GError **error)
{
    static const char *const refused[][2] = {{".xlsx", ".csv, which spreadsheets open"},
                                             {".ods", ".csv, which spreadsheets open"},
                                             {".docx", ".html, which word processors open"},
                                             {".jpg", ".png"},
                                             {".jpeg", ".png"}};
    for (gsize i = 0; strrchr(path, '.') && i < G_N_ELEMENTS(refused); i++)
        if (g_ascii_strcasecmp(strrchr(path, '.'), refused[i][0]) == 0)
            return br_fail(error, BR_ERROR_USAGE,
                           "%s: benchrun writes no %s files; export to %s, or give --format", path,
                           refused[i][0], refused[i][1]);
    return TRUE;
}

const BrFormat *br_view_format(const BrViewOptions *given, const char *usual, GError **error)
{
    const BrFormat *format = given->path && !given->format ? br_format_for_path(given->path) : NULL;
    if (given->path && !given->format && !check_extension(given->path, error))
        return NULL;
    if (!format)
        format = br_format_find_writer(given->format ? given->format : given->split ? "svg" : usual, error);
    if (!format)
        return NULL;
    if (given->split && !format->split)
        br_fail(error, BR_ERROR_USAGE, "--split writes svg, png or pdf, not %s", format->name);
    else if (given->split && (!given->path || g_str_equal(given->path, "-")))
        br_fail(error, BR_ERROR_USAGE, "--split needs -o FOLDER");
    else if ((given->sort || given->highlighted) && !format->split && !g_str_equal(format->name, "html"))
        br_fail(error, BR_ERROR_USAGE, "%s is for the charts of html, svg, png and pdf, and %s has none",
                given->sort ? "--sort" : "--highlight", format->name);
    else
        return format;
    return NULL;
}

/* The messages travel with the values, so that they outlast selection and are anonymized with the rest. */
static void attach_evidence(const BrFindings *findings)
{
    for (guint i = 0; i < findings->items->len; i++) {
        const BrFinding *finding = findings->items->pdata[i];
        BrValue *value = br_row_value(finding->row, finding->identity);
        json_t *details = br_value_details(value);
        if (!json_is_object(json_object_get(details, BR_DETAIL_EVIDENCE)))
            json_object_set_new(
                details, BR_DETAIL_EVIDENCE,
                json_pack("{s:i}", STORED_FLAGS, value->flags ? (int)g_strv_length(value->flags) : 0));
        br_json_set_text(json_object_get(details, BR_DETAIL_EVIDENCE), br_finding_kind_name(finding->kind),
                         finding->message);
    }
}

static void forget_audit(G_GNUC_UNUSED gpointer identity, gpointer data, G_GNUC_UNUSED gpointer unused)
{
    BrValue *value = data;
    const double stored =
        br_json_get_number(json_object_get(value->details, BR_DETAIL_EVIDENCE), STORED_FLAGS);
    if (!(stored >= 0))
        return;
    for (guint count = value->flags ? g_strv_length(value->flags) : 0; value->flags && count > stored;
         count--)
        g_clear_pointer(&value->flags[count - 1], g_free);
    if (stored == 0)
        g_clear_pointer(&value->flags, g_strfreev);
    json_object_del(value->details, BR_DETAIL_EVIDENCE);
}

void br_view_forget_audit(BrView *view)
{
    for (guint i = 0; i < view->result->rows->len; i++)
        g_hash_table_foreach(((BrRow *)view->result->rows->pdata[i])->values, forget_audit, NULL);
}

void br_view_audit(BrResult *result)
{
    g_autoptr(BrFindings) findings = br_audit_or_warn(result);
    attach_evidence(findings);
    br_audit_flag(findings);
    br_print_warnings(result->warnings);
    g_ptr_array_set_size(result->warnings, 0);
}

static gboolean divide_figures(BrView *view, GError **error)
{
    const BrPer per = g_str_equal(view->given->per, "price") ? BR_PER_PRICE : BR_PER_WATT;
    guint dropped;
    if (!br_reshape_per(view->result, per, &dropped, error))
        return FALSE;
    view->rules.per = br_per_phrase(per);
    if (dropped > 0)
        br_print_warning("--per left out %s with no figure %s", br_word_count(dropped, "row").text,
                         view->rules.per);
    return TRUE;
}

static gboolean find_highlighted(BrView *view, GError **error)
{
    g_autoptr(GPtrArray) named = br_filter_list_identities(view->given->highlighted, view->result, error);
    view->options.highlighted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; named && i < named->len; i++)
        g_hash_table_add(view->options.highlighted, named->pdata[i]);
    return named != NULL;
}

gboolean br_view_load(BrView *view, char *const *sources, GError **error)
{
    const BrViewOptions *given = view->given;
    BrResult *result = view->result = br_source_load_all(sources, error);
    if (!result)
        return FALSE;
    /* First, since the audit holds a row against the identity's other rows, in their own units. */
    br_view_audit(result);

    g_autoptr(BrSecrets) secrets = given->anonymize ? br_secrets_find(result) : NULL;
    if (!br_filter_apply(&given->filter, result, error))
        return FALSE;
    if (given->by_quantity)
        br_reshape_by_quantity(result);
    if ((given->per && !divide_figures(view, error)) || !br_filter_pool(given->groups, result, error))
        return FALSE;
    const BrIdentity *baseline =
        given->baseline_name ? br_filter_find_identity(&given->filter, result, given->baseline_name, error)
                             : result->identities->pdata[0];
    if (!baseline || (given->order && !br_filter_order(given->order, result, error)))
        return FALSE;
    if (given->highlighted && !find_highlighted(view, error))
        return FALSE;
    if (given->title) {
        g_free(result->title);
        result->title = g_strdup(given->title);
        json_object_del(result->details, BR_DETAIL_TITLE); /* which would win after an import */
    }
    if (!given->threshold)
        view->rules.threshold = br_usual_threshold(result, baseline);
    if (secrets)
        br_anonymize(result, secrets);
    const guint unscaled = given->normalize ? br_reshape_normalize(result, baseline) : 0;
    if (unscaled > 0)
        br_print_warning("--normalize left %s in the original unit, for lack of a ratio to %s",
                         br_word_count(unscaled, "row").text, baseline->id);
    view->options.baseline = baseline->id;
    view->options.title = given->title ? result->title : NULL;
    view->options.rules = &view->rules;
    view->options.columns = given->path ? 0 : br_output_columns(stdout);
    return TRUE;
}

/* Every file is made before the first is written. */
static gboolean write_split(const BrView *view, const BrFormat *format, GError **error)
{
    g_autoptr(GPtrArray) files = format->split(view->result, &view->options, error);
    if (!files || !br_folder_make(view->given->path, error))
        return FALSE;
    for (guint i = 0; i < files->len; i++) {
        const BrWrittenFile *file = files->pdata[i];
        g_autofree char *path = g_build_filename(view->given->path, file->name, NULL);
        if (!br_output_write(path, file->content, error))
            return FALSE;
    }
    br_print_note("Wrote %s to %s", br_word_count(files->len, "chart").text, view->given->path);
    return TRUE;
}

gboolean br_view_write(const BrView *view, const BrFormat *format, GError **error)
{
    if (view->given->split)
        return write_split(view, format, error);
    g_autoptr(GString) document = g_string_new(NULL);
    if (!format->write(view->result, &view->options, document, error))
        return FALSE;
    if (view->options.columns > 0 && g_str_equal(format->name, "text")) {
        g_autofree char *fitted = br_wrap_lines(document->str, view->options.columns, 0);
        g_string_assign(document, fitted);
    }
    return br_output_write(view->given->path, document, error);
}
