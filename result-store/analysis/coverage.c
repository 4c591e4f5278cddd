#include "result-store/analysis/coverage.h"

#include "result-store/model/word.h"

#define MAX_NAMED 4 /* in a note */

static const struct {
    const char *name, *explanation;
} gaps[BR_GAP_COUNT] = {
    [BR_GAP_UNKNOWN_UNIT] = {"unknown-unit", "the unit is not a known one for the row's quantity"},
    [BR_GAP_UNKNOWN_QUANTITY] = {"unknown-quantity", "the quantity is not a known one"},
    [BR_GAP_NO_QUANTITY] = {"no-quantity", "the row has no quantity that says what it measures"},
    [BR_GAP_NO_DEVICE] = {"no-device", "the result does not say which device ran the test"},
    [BR_GAP_UNKNOWN_LIMIT] = {"unknown-limit", "that limit of the device is not known"},
    [BR_GAP_SMALL] = {"small", "the data may have fitted a cache"},
    [BR_GAP_UNBOUNDED] = {"unbounded", "no limit applies to what the row measures"},
    [BR_GAP_NO_FIGURE] = {"no-figure", "there is no single figure"},
};

BrCoverage *br_coverage_new(void)
{
    BrCoverage *coverage = g_new0(BrCoverage, 1);
    for (BrGap gap = 0; gap < BR_GAP_COUNT; gap++)
        coverage->names[gap] = json_object();
    return coverage;
}

void br_coverage_free(BrCoverage *coverage)
{
    for (BrGap gap = 0; coverage && gap < BR_GAP_COUNT; gap++)
        json_decref(coverage->names[gap]);
    g_free(coverage);
}

void br_coverage_count(BrCoverage *coverage, BrGap gap, const char *name)
{
    coverage->counts[gap]++;
    if (name)
        json_object_set_new(coverage->names[gap], name, json_true());
}

static json_t *names_of(const BrCoverage *coverage, BrGap gap)
{
    json_t *names = json_array();
    const char *name;
    json_t *member;
    json_object_foreach (coverage->names[gap], name, member)
        json_array_append_new(names, br_json_text(name));
    return names;
}

void br_coverage_add_notes(const BrCoverage *coverage, GPtrArray *notes)
{
    for (BrGap gap = BR_GAP_NONE + 1; gap < BR_GAP_COUNT; gap++) {
        if (coverage->counts[gap] == 0)
            continue;
        GString *note = g_string_new(NULL);
        g_string_printf(note, "no limit was applied to %s, because %s",
                        br_word_count(coverage->counts[gap], "value").text, gaps[gap].explanation);
        g_autoptr(json_t) names = names_of(coverage, gap);
        const gsize count = json_array_size(names);
        for (gsize i = 0; i < MIN(count, MAX_NAMED); i++)
            g_string_append_printf(note, "%s\"%s\"", i ? ", " : ": ",
                                   json_string_value(json_array_get(names, i)));
        if (count > MAX_NAMED)
            g_string_append_printf(note, " and %zu more", count - MAX_NAMED);
        g_ptr_array_add(notes, g_string_free(note, FALSE));
    }
}

void br_coverage_to_json(const BrCoverage *coverage, json_t *object)
{
    json_t *not_held = json_array();
    for (BrGap gap = BR_GAP_NONE + 1; gap < BR_GAP_COUNT; gap++)
        if (coverage->counts[gap] > 0)
            json_array_append_new(not_held, json_pack("{s:s, s:I, s:o}", "reason", gaps[gap].name, "count",
                                                      (json_int_t)coverage->counts[gap], "names",
                                                      names_of(coverage, gap)));
    json_object_set_new(object, "held", json_integer(coverage->counts[BR_GAP_NONE]));
    json_object_set_new(object, "not_held", not_held);
}
