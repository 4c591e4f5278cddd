#include <math.h>

#include "result-store/analysis/score.h"
#include "result-store/model/word.h"
#include "runner/cli/source.h"
#include "runner/cli/view.h"
#include "runner/terminal/output.h"
#include "runner/terminal/row-names.h"
#include "runner/terminal/table.h"

enum {
    FIGURE_DIGITS = 5,
    SCORE_DIGITS = 3,
};

static char *trials_text(const BrScoreLine *line)
{
    GString *text = g_string_new(NULL);
    const guint count = br_value_is_number(line->value) ? line->value->samples->len : 0;
    for (guint i = 0; i < count; i++)
        g_string_append_printf(
            text, i == line->median_index ? "[%s]  " : "%s  ",
            br_word_number(g_array_index(line->value->samples, double, i), FIGURE_DIGITS).text);
    if (count == 0 && !isnan(line->median))
        g_string_printf(text, "[%s]  ", br_word_number(line->median, FIGURE_DIGITS).text);
    return g_strchomp(g_string_free(g_string_append(text, line->problem ? line->problem : ""), FALSE));
}

/* With the short `names` of a terminal, a title stands above its rows. */
static void print_score(const BrScore *score, GHashTable *names)
{
    g_autoptr(BrTable) table = br_table_new("llrr");
    br_table_header(table, score->name, "Unit", "Reference", "Ratio", NULL);
    br_table_tail(table, BR_STYLE_BOLD, "Trials [median]");
    const char *title = NULL;
    for (guint i = 0; i < score->lines->len; i++) {
        const BrScoreLine *line = &g_array_index(score->lines, BrScoreLine, i);
        g_autofree char *label = br_row_label(line->row);
        g_autofree char *trials = trials_text(line);
        if (names && g_strcmp0(title, br_row_title(line->row)) != 0) {
            title = br_row_title(line->row);
            br_table_line(table, BR_STYLE_BOLD, "%s", title);
        }
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "  %s",
                      names ? (const char *)g_hash_table_lookup(names, line->row) : label);
        br_table_cell(table, BR_STYLE_DIM, "%s", line->row->unit);
        br_table_cell(table, BR_STYLE_PLAIN, "%s",
                      isnan(line->reference) ? "" : br_word_number(line->reference, FIGURE_DIGITS).text);
        br_table_cell(table, BR_STYLE_PLAIN, "%s", br_word_ratio(line->ratio).text);
        br_table_tail(table, line->problem ? BR_STYLE_BAD : BR_STYLE_PLAIN, "%s", trials);
    }
    char number[BR_NUMBER_SIZE];
    if (score->refusal)
        br_table_line(table, BR_STYLE_BAD, "%s has no score", score->name);
    else
        br_table_line(table, BR_STYLE_BOLD, "%s scores %s, the geometric mean of %s", score->name,
                      br_number_rounded(score->score, SCORE_DIGITS, number),
                      br_word_count(score->lines->len, "ratio").text);
    br_table_print(table, stdout);
}

static json_t *line_to_json(const BrScoreLine *line)
{
    json_t *json = br_row_to_json(line->row);
    g_autoptr(json_t) value = line->value ? br_value_to_json(line->value) : NULL;
    br_json_set_filled(json, "samples", json_object_get(value, "samples"));
    br_json_set_number(json, "median", line->median);
    br_json_set_number(json, "reference", line->reference);
    br_json_set_number(json, "ratio", line->ratio);
    br_json_set_text(json, "reason", line->problem);
    return json;
}

static void print_json(const GPtrArray *scores, const BrIdentity *reference)
{
    json_t *numbers = json_object(), *refused = json_object(), *benchmarks = json_object();
    for (guint i = 0; i < scores->len; i++) {
        const BrScore *score = scores->pdata[i];
        br_json_set_number(numbers, score->name, score->score);
        br_json_set_text(refused, score->name, score->refusal);
        json_t *lines = json_array();
        for (guint j = 0; j < score->lines->len; j++)
            json_array_append_new(lines, line_to_json(&g_array_index(score->lines, BrScoreLine, j)));
        json_object_set_new(benchmarks, score->name, lines);
    }
    g_autoptr(json_t) json = json_pack("{s:o, s:o, s:o, s:o}", "reference", br_json_text(reference->id),
                                       "scores", numbers, "refused", refused, "benchmarks", benchmarks);
    br_print_json(json);
}

static int report(const BrResult *result, const BrScores *scores, const BrIdentity *reference, gboolean json)
{
    g_autoptr(GHashTable) names = br_output_columns(stdout) > 0 ? br_short_row_names(result) : NULL;
    if (json)
        print_json(scores->scores, reference);
    for (guint i = 0; !json && i < scores->scores->len; i++) {
        fputs(i > 0 ? "\n" : "", stdout);
        print_score(scores->scores->pdata[i], names);
    }
    for (guint i = 0; i < scores->left_out->len; i++) {
        g_autofree char *label = br_row_label(scores->left_out->pdata[i]);
        br_print_warning("%s is left out: %s gives it no figure with a direction", label, reference->id);
    }
    int code = BR_EXIT_OK;
    for (guint i = 0; i < scores->scores->len; i++) {
        const BrScore *score = scores->scores->pdata[i];
        if (score->refusal) {
            br_print_error("%s has no score: %s", score->name, score->refusal);
            code = BR_EXIT_FAILED;
        }
    }
    return code;
}

typedef struct {
    char *reference;
    BrFilter filter;
} ScoreOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(ScoreOptions, reference, "reference", "ID", "The identity that scores 1"),
    BR_OPTION_GROUP(ScoreOptions, filter, br_filter_options),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    const ScoreOptions *options = call->options;
    if (!options->reference && !br_fail(error, BR_ERROR_USAGE, "score needs --reference ID"))
        return BR_EXIT_USAGE;
    g_autoptr(BrResult) result = br_source_load_all(call->operands, error);
    if (!result)
        return BR_EXIT_FAILED;
    br_view_audit(result);
    const BrIdentity *reference =
        br_filter_apply(&options->filter, result, error)
            ? br_filter_find_identity(&options->filter, result, options->reference, error)
            : NULL;
    if (reference && result->identities->len < 2)
        br_fail(error, BR_ERROR_USAGE, "there is no identity to score beside the reference");
    if (!reference || *error)
        return BR_EXIT_USAGE;
    g_autoptr(BrScores) scores = br_score(result, reference);
    return report(result, scores, reference, call->json);
}

const BrCommand br_command_score = {
    .name = "score",
    .operands = "SOURCE... --reference ID",
    .summary = "Give each identity one figure, relative to a reference",
    .help = BR_SOURCE_HELP
    "The score is the geometric mean of each benchmark's median trial over the reference's.\n"
    "An identity that lacks or failed a benchmark gets none, and the exit code is 1.\n\n"
    "Examples:\n"
    "  benchrun score old-card new-card --reference old-card\n"
    "  benchrun score spec-report.txt --reference reference\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(ScoreOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
