#include "result-store/analysis/history.h"

#include <math.h>

#include "result-store/analysis/clues.h"
#include "result-store/analysis/compare.h"
#include "result-store/analysis/groups.h"
#include "result-store/analysis/steps.h"

#define LEAST_RUNS (2 * BR_STEPS_LASTING)

typedef struct {
    const BrResult *result;
    double threshold;
    GHashTable *places; /* BrIdentity * to its place in time */
    BrFindings *findings;
} History;

typedef struct {
    BrIdentity *identity;
    gint64 time_us;
} Dated;

static int compare_times(gconstpointer a, gconstpointer b)
{
    const gint64 first = ((const Dated *)a)->time_us, second = ((const Dated *)b)->time_us;
    return (first > second) - (first < second);
}

static GPtrArray *order_by_time(const History *history)
{
    const GPtrArray *identities = history->result->identities;
    g_autoptr(GArray) dated = g_array_sized_new(FALSE, FALSE, sizeof(Dated), identities->len);
    guint undated = 0;
    for (guint i = 0; i < identities->len; i++) {
        const Dated run = {identities->pdata[i], br_identity_time_us(identities->pdata[i])};
        undated += run.time_us == G_MININT64;
        g_array_append_val(dated, run);
    }
    if (undated == 0)
        g_array_sort(dated, compare_times);
    else
        br_findings_note(history->findings,
                         "%u of the %u runs have no time, so all are taken in the order given", undated,
                         identities->len);
    GPtrArray *ordered = g_ptr_array_sized_new(identities->len);
    for (guint i = 0; i < identities->len; i++) {
        g_ptr_array_add(ordered, g_array_index(dated, Dated, i).identity);
        g_hash_table_insert(history->places, ordered->pdata[i], GUINT_TO_POINTER(i));
    }
    return ordered;
}

static guint place_of(const History *history, gconstpointer identity)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(history->places, identity));
}

static char *model_and_card(const BrIdentity *identity)
{
    g_autofree char *model = br_group_model(identity);
    return g_strjoin(" ", model, identity->device->uuid ? identity->device->uuid : identity->host, NULL);
}

static char *any_device(G_GNUC_UNUSED const BrIdentity *identity)
{
    return g_strdup("the history");
}

static gboolean take_turns(const History *history, const GPtrArray *groups)
{
    for (guint i = 1; i < groups->len; i++) {
        const GPtrArray *earlier = ((const BrGroup *)groups->pdata[i - 1])->identities;
        const GPtrArray *later = ((const BrGroup *)groups->pdata[i])->identities;
        if (place_of(history, later->pdata[0]) < place_of(history, earlier->pdata[earlier->len - 1]))
            return TRUE;
    }
    return FALSE;
}

/* Devices that are measured side by side each get a line of their own, but one that replaces another
 * continues its line. Cards of one model share a line when each is seldom seen, as when a scheduler picks any
 * node. */
static GPtrArray *split_into_lines(const History *history, const GPtrArray *ordered)
{
    g_autoptr(GPtrArray) models = br_groups(ordered, br_group_model);
    g_autoptr(GPtrArray) cards = br_groups(ordered, model_and_card);
    if (cards->len * LEAST_RUNS <= ordered->len && take_turns(history, cards))
        return g_steal_pointer(&cards);
    return models->len == 1 || take_turns(history, models) ? g_steal_pointer(&models)
                                                           : br_groups(ordered, any_device);
}

static void add_step(const History *history, const BrLevels *levels, guint from, guint at, guint to)
{
    const double before = br_levels_median(levels->levels + from, at - from);
    const double after = br_levels_median(levels->levels + at, to - at);
    g_autofree char *old_figure = br_finding_figure(br_levels_figure(levels, before), levels->row->unit);
    g_autofree char *new_figure = br_finding_figure(br_levels_figure(levels, after), levels->row->unit);
    g_autofree char *size = br_levels_describe(exp(after - before));
    BrFinding *finding =
        br_findings_add(history->findings, BR_FINDING_STEP, levels->identities[at], levels->row,
                        "%s since this run: %s in the %u runs up to %s, then %s in %u runs", size, old_figure,
                        at - from, levels->identities[at - 1]->id, new_figure, to - at);
    finding->ratio = exp(after - before);
    br_clues_add_changes(levels->identities[at - 1], levels->identities[at], finding);
    /* Noise can misplace a step by one run, so a change beside it may be the cause. */
    if (!finding->clues)
        br_clues_add_changes(levels->identities[at - 2], levels->identities[at + 1], finding);
}

/* The newest run may be the start of a step that has not lasted yet. */
static gboolean ends_unsettled(const History *history, const BrLevels *row, guint from)
{
    const double usual = br_levels_median(row->levels + from, row->count - from);
    const double last = row->levels[row->count - 1];
    return exp(last - usual) <= 1 - history->threshold &&
           br_levels_significant(row, br_levels_gap(row, last, usual), 1, history->result->rows->len);
}

static void find_steps(const History *history, const BrGroup *line, const GPtrArray *rows)
{
    const BrLevels *unsettled = NULL;
    guint unsettled_count = 0;
    for (guint i = 0; i < rows->len; i++) {
        const BrLevels *levels = rows->pdata[i];
        /* A step may go either way from each run. */
        g_autoptr(GArray) steps = br_steps_find(levels, history->threshold, 2.0 * history->findings->judged);
        guint from = 0;
        for (guint j = 0; j < steps->len; j++) {
            const guint at = g_array_index(steps, guint, j);
            add_step(history, levels, from, at,
                     j + 1 < steps->len ? g_array_index(steps, guint, j + 1) : levels->count);
            from = at;
        }
        if (ends_unsettled(history, levels, from) && unsettled_count++ == 0)
            unsettled = levels;
    }
    if (!unsettled)
        return;
    g_autofree char *label = br_row_label(unsettled->row);
    br_findings_note(
        history->findings,
        "%s: the newest run, %s, is worse than usual in %u row(s), such as %s; that is a step once it "
        "has lasted %d runs",
        line->name, unsettled->identities[unsettled->count - 1]->id, unsettled_count, label,
        BR_STEPS_LASTING);
}

static void find_lasting_failures(const History *history, const BrRow *row, const GPtrArray *runs)
{
    const BrIdentity *last_good = NULL, *first_bad = NULL;
    guint streak = 0;
    for (guint i = 0; i < runs->len; i++) {
        const BrValue *value = br_row_value(row, runs->pdata[i]);
        if (value->status == BR_STATUS_OK && !br_is_failure(value)) {
            last_good = runs->pdata[i];
            streak = 0;
            continue;
        }
        if (streak++ == 0)
            first_bad = runs->pdata[i];
        if (streak != BR_STEPS_LASTING || !last_good)
            continue;
        const BrValue *first = br_row_value(row, first_bad);
        BrFinding *finding =
            br_findings_add(history->findings, BR_FINDING_STEP, first_bad, row,
                            "it passed in %s, then failed in %d or more runs: %s", last_good->id,
                            BR_STEPS_LASTING, first->reason ? first->reason : "did not pass");
        br_clues_add_changes(last_good, first_bad, finding);
    }
}

static GPtrArray *gather_rows(const History *history, const BrIndex *all, const BrGroup *line)
{
    g_autoptr(BrIndex) index = br_index_narrow(all, line->identities);
    if (line->identities->len >= LEAST_RUNS)
        return br_levels_gather(index, LEAST_RUNS, br_steps_estimate_noise, line->name, history->findings);
    br_findings_note(history->findings, "%s: %u run(s) are too few to show a lasting step, which takes %d",
                     line->name, line->identities->len, LEAST_RUNS);
    return g_ptr_array_new();
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer history)
{
    const guint first = place_of(history, (*(BrFinding *const *)a)->identity);
    const guint second = place_of(history, (*(BrFinding *const *)b)->identity);
    return (first > second) - (first < second);
}

BrFindings *br_history(const BrResult *result, double threshold)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    History history = {result, threshold, places, br_findings_new()};
    g_autoptr(GPtrArray) ordered = order_by_time(&history);
    g_autoptr(GPtrArray) lines = split_into_lines(&history, ordered);
    g_autoptr(BrIndex) all = br_index_new(result);
    g_autoptr(GPtrArray) gathered = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(gathered, gather_rows(&history, all, lines->pdata[i]));
    for (guint i = 0; i < lines->len; i++) {
        const BrGroup *line = lines->pdata[i];
        find_steps(&history, line, gathered->pdata[i]);
        g_autoptr(BrIndex) index = br_index_narrow(all, line->identities);
        for (guint j = 0; j < index->rows->len; j++) {
            const BrRow *row = br_index_row(index, index->rows, j);
            find_lasting_failures(&history, row, br_index_identities(index, row));
        }
    }
    g_ptr_array_sort_with_data(history.findings->items, compare_places, &history);
    return history.findings;
}
