#include "result-store/analysis/evidence.h"

#include <math.h>

#include "result-store/analysis/statistics.h"

static double sign_of(BrProportion proportion)
{
    return proportion == BR_PROPORTION_LIB ? -1 : 1;
}

static double *new_logs(guint count, GPtrArray *arrays)
{
    double *logs = g_new0(double, count);
    g_ptr_array_add(arrays, logs);
    return logs;
}

static BrRepeats repeats_of(const BrValue *value, double sign, GPtrArray *arrays)
{
    const guint count = value->samples->len;
    double *logs = new_logs(count, arrays);
    gboolean positive = TRUE;
    for (guint i = 0; i < count; i++)
        positive &= g_array_index(value->samples, double, i) > 0;
    /* A trial of zero or less has no logarithm; to first order, its share of the mean scatters alike. */
    for (guint i = 0; i < count; i++) {
        const double sample = g_array_index(value->samples, double, i);
        logs[i] = sign * (positive ? log(sample) : sample / value->value);
    }
    return (BrRepeats){
        .logs = logs,
        .count = isfinite(pow(br_summarize(logs, count).deviation, 4)) ? count : 0,
        .runs = value->pooled,
    };
}

void br_evidence_from_trials(BrEvidence *evidence, const BrValue *const values[2], BrProportion proportion,
                             GPtrArray *arrays)
{
    for (guint i = 0; i < 2; i++)
        evidence->repeats[i] = repeats_of(values[i], sign_of(proportion), arrays);
}

/* Dropping a trial of zero would hide a loss. The difference over the pair's mean is the same to first order.
 */
static double log_ratio(double first, double second)
{
    if (first > 0 && second > 0)
        return log(second) - log(first);
    return first == second ? 0 : 2 * ((second / 2 - first / 2) / (fabs(first) / 2 + fabs(second) / 2));
}

void br_evidence_from_pairs(BrEvidence *evidence, const BrValue *const values[2], BrProportion proportion,
                            GPtrArray *arrays)
{
    g_autoptr(GHashTable) unpaired = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < values[0]->samples->len; i++)
        g_hash_table_insert(unpaired, GUINT_TO_POINTER(br_value_trial_number(values[0], i)),
                            &g_array_index(values[0]->samples, double, i));
    double *differences = new_logs(values[1]->samples->len, arrays);
    guint *rounds = g_new(guint, values[1]->samples->len);
    g_ptr_array_add(arrays, rounds);
    guint count = 0;
    for (guint i = 0; i < values[1]->samples->len; i++) {
        gpointer first;
        rounds[count] = br_value_trial_number(values[1], i);
        if (g_hash_table_steal_extended(unpaired, GUINT_TO_POINTER(rounds[count]), NULL, &first))
            differences[count++] = sign_of(proportion) *
                                   log_ratio(*(double *)first, g_array_index(values[1]->samples, double, i));
    }
    evidence->pairs = (BrRepeats){.logs = differences, .rounds = rounds, .count = count};
    evidence->paired = TRUE;
    const double ratio = exp(br_summarize(differences, count).mean);
    if (isnormal(ratio))
        evidence->ratio = ratio;
}
