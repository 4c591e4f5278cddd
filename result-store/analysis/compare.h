/* Holds every identity of a result against one of them, the baseline. */
#pragma once

#include "result-store/analysis/verdict.h"
#include "result-store/model/index.h"
#include "result-store/model/quantity.h"

typedef struct {
    guint row_index;
    BrContrast contrast;
    double pull; /* what it adds to the logarithm of the side's overall mean */
} BrSideRow;

/* One identity against the baseline. */
typedef struct {
    const BrIdentity *identity;
    GArray *own; /* of BrSideRow, in order: the rows that it has at any revision; see br_side_contrast() */
    guint verdicts[BR_VERDICT_COUNT];
    guint common;      /* rows for which both sides have a value, with or without a ratio */
    guint revised;     /* rows that are untested because the sides measured them by different revisions */
    guint undirected;  /* rows that have no verdict because their direction is unknown */
    guint unjudged;    /* rows of the baseline that have no verdict for any reason, or an open one */
    guint host_bound;  /* rows that the host leaves inconclusive */
    guint derived;     /* rows that the means leave out because they repeat the timings of others */
    guint impossible;  /* rows that the means leave out because a side's value is flagged so */
    guint other_sizes; /* rows for which br_side_has_other_size() holds */
    guint doubted;     /* those of them that are the same or better, which proves nothing */
    gboolean paired;   /* it was measured in turn with the baseline, and is judged pair by pair */
    BrMean overall;    /* the rows of one quantity or curve together count as one */
    BrMean categories[BR_CATEGORY_COUNT];
    double run_spread; /* the measured deviation between runs, as a fraction; NAN when drift is assumed */
} BrSide;

/* Borrows the result, which must not change meanwhile. */
typedef struct {
    const BrResult *result;
    const BrIdentity *baseline;
    BrRules rules;
    BrIndex *index;
    GHashTable *sides_by_identity;
    BrSide *sides; /* the other identities, in order */
    guint side_count;
    gboolean has_category[BR_CATEGORY_COUNT]; /* worth a column of the summary; `other` never is alone */
} BrComparison;

/* `result` needs an identity. NULL stands for its first one, and for the default rules. */
BrComparison *br_compare(const BrResult *result, const BrIdentity *baseline, const BrRules *rules);
void br_comparison_free(BrComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrComparison, br_comparison_free)

/* The threshold that `baseline` was measured against, if `result` has a side that is paired with it; else the
 * default one. */
double br_usual_threshold(const BrResult *result, const BrIdentity *baseline);

/* The side against the baseline in any row of the result. */
const BrContrast *br_side_contrast(const BrComparison *comparison, const BrSide *side, guint row_index);

/* The side's overall geometric mean if that row were excluded; 1 if no other row is in it. */
double br_side_mean_without(const BrSide *side, guint row_index);

/* A new array of the positions of the rows in which the side or the baseline has a value. */
GArray *br_side_rows(const BrComparison *comparison, const BrSide *side);

/* A new array of the sides, in order, of which that row is one: all of them if the baseline has a value. */
GPtrArray *br_comparison_sides_at(const BrComparison *comparison, guint row_index);

/* Whether a regression gate trips on this side: a row is worse or lost, the overall mean is worse, or it
 * shares no row. */
gboolean br_side_regressed(const BrSide *side);

/* Whether `value` failed, timed out or is a check that did not pass. */
gboolean br_is_failure(const BrValue *value);

/* Why `value` has no ratio to `baseline`, in a few words; NULL when it has one. Either may be NULL. */
const char *br_no_ratio_reason(const BrRow *row, const BrValue *baseline, const BrValue *value);

/* The same for a row of a comparison, where the reason may also be a change of revision. */
const char *br_side_no_ratio_reason(const BrComparison *comparison, const BrSide *side, guint row_index);

/* Whether that row is inconclusive, and the host moves it too much for separate runs to settle. */
gboolean br_side_is_open_by_host(const BrComparison *comparison, const BrSide *side, guint row_index);

/* Whether the side and the baseline solved problems of different sizes in that row, whose rate depends on it.
 */
gboolean br_side_has_other_size(const BrComparison *comparison, const BrSide *side, guint row_index);
