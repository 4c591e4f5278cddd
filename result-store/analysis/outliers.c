#include "result-store/analysis/outliers.h"

#include <math.h>

#include "result-store/analysis/clues.h"
#include "result-store/analysis/groups.h"
#include "result-store/analysis/levels.h"
#include "result-store/analysis/statistics.h"

/* For normal noise: the standard deviation over the median absolute deviation, and the share of the sample's
 * degrees of freedom that the latter is worth (Rousseeuw and Croux, JASA 88, 1993). */
#define DEVIATIONS_PER_MAD 1.4826
#define MAD_EFFICIENCY 0.37
/* A row that scatters more than this among the peers could hide a slow device. */
#define WIDE_NOISE 0.1
/* Figures that were measured once stray further than normal noise does, and a small group is too small to
 * show how far. There they must fall short by this many thresholds. */
#define SMALL_GROUP 16
#define UNREPEATED_MARGIN 1.5
#define MAX_LISTED_IDS 6

static void estimate_noise(BrLevels *row)
{
    const double median = br_levels_median(row->levels, row->count);
    g_autofree double *distances = g_new(double, row->count);
    for (guint i = 0; i < row->count; i++)
        distances[i] = fabs(row->levels[i] - median);
    /* The median lies among the levels, so in a small group they are closer to it than to the truth. */
    const double small_sample = row->count / (row->count - 1.0);
    row->noise = DEVIATIONS_PER_MAD * small_sample * br_median(distances, row->count);
    row->freedom = MAD_EFFICIENCY * (row->count - 1);
}

static void find_slow(const BrLevels *levels, double threshold, double tests, BrFindings *findings)
{
    const double median = br_levels_median(levels->levels, levels->count);
    for (guint i = 0; i < levels->count; i++) {
        const double ratio = exp(levels->levels[i] - median);
        const gboolean unrepeated =
            levels->count < SMALL_GROUP && br_row_value(levels->row, levels->identities[i])->samples->len < 2;
        const double highest_ratio = pow(1 - threshold, unrepeated ? UNREPEATED_MARGIN : 1);
        if (ratio > highest_ratio ||
            !br_levels_significant(levels, br_levels_gap(levels, levels->levels[i], median), 1, tests))
            continue;
        g_autofree char *own =
            br_finding_figure(br_levels_figure(levels, levels->levels[i]), levels->row->unit);
        g_autofree char *usual = br_finding_figure(br_levels_figure(levels, median), levels->row->unit);
        g_autofree char *gap = br_levels_describe(ratio);
        br_findings_add(findings, BR_FINDING_SLOW, levels->identities[i], levels->row,
                        "%s is %s than %s, the median of %u peers", own, gap, usual, levels->count)
            ->ratio = ratio;
    }
}

static void note_wide_rows(const BrGroup *group, const GPtrArray *rows, BrFindings *findings)
{
    const BrLevels *widest = NULL;
    guint count = 0;
    for (guint i = 0; i < rows->len; i++) {
        const BrLevels *levels = rows->pdata[i];
        count += levels->noise > WIDE_NOISE;
        if (!widest || levels->noise > widest->noise)
            widest = levels;
    }
    if (count == 0)
        return;
    g_autofree char *label = br_row_label(widest->row);
    br_findings_note(
        findings,
        "%s: %u row(s) scatter by more than %.0f%% among the peers, so only a gross gap would show "
        "there; the widest is %s",
        group->name, count, 100 * WIDE_NOISE, label);
}

/* How the identities of a group fared in one row. */
typedef struct {
    guint passed;
    guint failed;
} Outcomes;

static Outcomes count_outcomes(const BrRow *row, const GPtrArray *identities)
{
    Outcomes outcomes = {0};
    for (guint i = 0; i < identities->len; i++) {
        const BrValue *value = br_row_value(row, identities->pdata[i]);
        g_autofree char *failure = br_finding_failure(value);
        outcomes.failed += failure != NULL;
        outcomes.passed += value && value->status == BR_STATUS_OK && !failure;
    }
    return outcomes;
}

/* An unsupported or absent row is a failure only where the peers agree that it should be there. */
static char *failure_among_peers(const BrValue *value, gboolean most_passed, gboolean expected)
{
    if (value && value->status == BR_STATUS_UNSUPPORTED)
        return most_passed ? g_strdup_printf("unsupported: %s", value->reason) : NULL;
    if (!value)
        return most_passed && expected ? g_strdup("no result") : NULL;
    return br_finding_failure(value);
}

/* What a group's peers show. */
typedef struct {
    const BrIndex *index;
    guint size;
    GHashTable *passed; /* by row, how many of them did */
    GArray *usual;      /* the positions of the rows in which most passed */
} Peers;

/* Returns how many of the group's usual rows the identity was never asked to run. */
static guint find_failures_of(const Peers *peers, const BrIdentity *identity, BrFindings *findings)
{
    g_autoptr(GHashTable) tests_run = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < peers->usual->len; i++) {
        const BrRow *row = br_index_row(peers->index, peers->usual, i);
        if (br_row_value(row, identity))
            g_hash_table_add(tests_run, row->test);
    }
    const GArray *own = br_index_rows(peers->index, identity);
    const gboolean cut_short = own->len == 0 || identity->incomplete;
    g_autoptr(GArray) positions = br_positions_union(own, peers->usual);
    guint not_run = 0;
    for (guint i = 0; i < positions->len; i++) {
        const BrRow *row = br_index_row(peers->index, positions, i);
        const guint passed = GPOINTER_TO_UINT(g_hash_table_lookup(peers->passed, row));
        const BrValue *value = br_row_value(row, identity);
        const gboolean most_passed = 2 * passed > peers->size;
        const gboolean expected = value || cut_short || g_hash_table_contains(tests_run, row->test);
        not_run += most_passed && !expected;
        g_autofree char *failure = failure_among_peers(value, most_passed, expected);
        if (failure && passed > 0)
            br_findings_add(findings, BR_FINDING_FAILED, identity, row, "%s, where %u of its %u peers passed",
                            failure, passed, peers->size - 1);
    }
    return not_run;
}

static void find_failures(const BrIndex *all, const BrGroup *group, BrFindings *findings)
{
    if (group->identities->len < 2)
        return;
    g_autoptr(BrIndex) index = br_index_narrow(all, group->identities);
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) usual = g_array_new(FALSE, FALSE, sizeof(guint));
    const Peers peers = {index, group->identities->len, passed, usual};
    guint hopeless = 0;
    for (guint i = 0; i < index->rows->len; i++) {
        const BrRow *row = br_index_row(index, index->rows, i);
        const Outcomes outcomes = count_outcomes(row, br_index_identities(index, row));
        g_hash_table_insert(passed, (gpointer)row, GUINT_TO_POINTER(outcomes.passed));
        hopeless += outcomes.failed > 0 && outcomes.passed == 0;
        if (2 * outcomes.passed > peers.size)
            g_array_append_val(usual, g_array_index(index->rows, guint, i));
    }
    g_autoptr(GPtrArray) partial = g_ptr_array_new();
    for (guint i = 0; i < group->identities->len; i++)
        if (find_failures_of(&peers, group->identities->pdata[i], findings) > 0)
            g_ptr_array_add(partial, group->identities->pdata[i]);
    if (hopeless > 0)
        br_findings_note(findings,
                         "%s: %u row(s) failed and passed on no device; 'benchrun audit' lists them",
                         group->name, hopeless);
    g_autofree char *ids = br_identity_list_ids(partial, MAX_LISTED_IDS);
    if (partial->len > 0)
        br_findings_note(findings, "%s: some tests that most peers ran were not run on %s", group->name, ids);
}

static GPtrArray *gather_rows(const BrIndex *all, const BrGroup *group, BrFindings *findings)
{
    g_autoptr(BrIndex) index = br_index_narrow(all, group->identities);
    if (group->identities->len >= BR_OUTLIERS_LEAST_GROUP)
        return br_levels_gather(index, BR_OUTLIERS_LEAST_GROUP, estimate_noise, group->name, findings);
    g_autofree char *ids = br_identity_list_ids(group->identities, MAX_LISTED_IDS);
    br_findings_note(findings, "%s: a group of %u is too small to judge for speed, which takes %d: %s",
                     group->name, group->identities->len, BR_OUTLIERS_LEAST_GROUP, ids);
    return g_ptr_array_new();
}

static void judge_group(const BrIndex *all, const BrGroup *group, const GPtrArray *rows, double threshold,
                        BrFindings *findings)
{
    const guint first = findings->items->len;
    find_failures(all, group, findings);
    for (guint i = 0; i < rows->len; i++)
        find_slow(rows->pdata[i], threshold, findings->judged, findings);
    note_wide_rows(group, rows, findings);
    g_autoptr(BrClues) clues = first < findings->items->len ? br_clues_new(group->identities) : NULL;
    for (guint i = first; i < findings->items->len; i++)
        br_clues_add_unusual(clues, findings->items->pdata[i]);
}

static int compare_worst_first(gconstpointer a, gconstpointer b)
{
    const BrFinding *first = *(BrFinding *const *)a, *second = *(BrFinding *const *)b;
    if (first->kind != second->kind)
        return first->kind == BR_FINDING_FAILED ? -1 : 1;
    return (first->ratio > second->ratio) - (first->ratio < second->ratio);
}

BrFindings *br_outliers(const BrResult *result, double threshold)
{
    BrFindings *findings = br_findings_new();
    g_autoptr(GPtrArray) groups = br_groups(result->identities, br_group_model);
    g_autoptr(BrIndex) index = br_index_new(result);
    /* All are gathered first, since what counts as chance depends on how many values are judged. */
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(rows, gather_rows(index, groups->pdata[i], findings));
    for (guint i = 0; i < groups->len; i++)
        judge_group(index, groups->pdata[i], rows->pdata[i], threshold, findings);
    g_ptr_array_sort(findings->items, compare_worst_first);
    return findings;
}
