#include "runner/run/stopping.h"

#include <math.h>

#include "result-store/analysis/drift.h"

#define NOISY_SPREAD 0.025
#define MAX_TIMEOUTS_IN_A_ROW 2
#define MAX_PAIRED_FAILURES_IN_A_ROW 10
#define KNOWN_ROWS_CAP 2

typedef struct {
    BrRow *found; /* NULL for a known row */
    guint count;
    double mean;
    double squares; /* the sum of squared deviations, kept by Welford's method */
    gboolean unsupported;
    gboolean settled; /* more trials could not change it */
} RowSums;

struct BrTally {
    BrQuota quota;
    GArray *rows;
    GHashTable *found;   /* from a pairing key to 1 + the row's index */
    GHashTable *numbers; /* of the trials so far, which a damaged journal may leave with gaps */
    guint next_number;
    guint counted;        /* trials that are not warm-ups */
    guint without_figure; /* trials that gave no figure */
    guint timeouts_in_a_row;
    guint failures_in_a_row;
    guint last_number;
    double last_seconds; /* for each known row, of the latest trial that counted */
    gboolean closed;
    double seconds;
};

static void row_clear(gpointer data)
{
    br_row_free(((RowSums *)data)->found);
}

BrTally *br_tally_new(const BrQuota *quota)
{
    BrTally *tally = g_new(BrTally, 1);
    *tally = (BrTally){.quota = *quota,
                       .rows = g_array_new(FALSE, TRUE, sizeof(RowSums)),
                       .found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .numbers = g_hash_table_new(NULL, NULL),
                       .next_number = 1};
    g_array_set_clear_func(g_array_set_size(tally->rows, quota->known_rows), row_clear);
    return tally;
}

void br_tally_free(BrTally *tally)
{
    if (!tally)
        return;
    g_array_unref(tally->rows);
    g_hash_table_unref(tally->found);
    g_hash_table_unref(tally->numbers);
    g_free(tally);
}

static RowSums *row_of(BrTally *tally, const BrReading *reading)
{
    if (!reading->row)
        return reading->index < tally->quota.known_rows ? &g_array_index(tally->rows, RowSums, reading->index)
                                                        : NULL;
    g_autofree char *key = br_row_pairing_key(reading->row);
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(tally->found, key));
    /* A failure is filed under every row that the job might have had, which shows none of them to exist. */
    if (position == 0 && reading->value->status != BR_STATUS_OK)
        return NULL;
    if (position == 0) {
        g_array_append_vals(tally->rows, &(RowSums){.found = br_row_copy_definition(reading->row)}, 1);
        position = tally->rows->len;
        g_hash_table_insert(tally->found, g_steal_pointer(&key), GUINT_TO_POINTER(position));
    }
    return &g_array_index(tally->rows, RowSums, position - 1);
}

static void add_value(RowSums *row, const BrValue *value)
{
    row->unsupported |= value->status == BR_STATUS_UNSUPPORTED && row->count == 0;
    row->settled |= br_value_has_flag(value, BR_FLAG_WRONG_ANSWER) || value->kind != BR_VALUE_NUMBER;
    if (value->status != BR_STATUS_OK)
        return;
    const double step = value->value - row->mean;
    row->mean += step / ++row->count;
    row->squares += step * (value->value - row->mean);
}

/* A curve counts once, by the geometric mean of the sizes of its points: those on a steep step are always
 * noisy. Takes the readings from `first` on that belong to its row, and returns how many they are. */
static guint add_curve(RowSums *row, const GPtrArray *readings, guint first)
{
    const guint index = ((const BrReading *)readings->pdata[first])->index;
    guint count = 0, figures = 0;
    double logs = 0;
    for (; first + count < readings->len; count++) {
        const BrReading *reading = readings->pdata[first + count];
        if (!reading->point || reading->index != index)
            break;
        if (br_value_is_number(reading->value) && reading->value->value != 0) {
            logs += log(fabs(reading->value->value));
            figures++;
        }
    }
    g_autoptr(BrValue) mean = figures > 0 ? br_value_new(exp(logs / figures)) : NULL;
    if (mean)
        add_value(row, mean);
    return count;
}

/* The points of a curve follow one another, and are one row here. */
static guint count_known_rows(const BrTrial *trial)
{
    BrReading *const *readings = (BrReading *const *)trial->readings->pdata;
    guint count = 0;
    for (guint i = 0; i < trial->readings->len; i++)
        count += i == 0 || !readings[i]->point || readings[i]->index != readings[i - 1]->index;
    return count;
}

void br_tally_add(BrTally *tally, const BrTrial *trial)
{
    g_hash_table_add(tally->numbers, GUINT_TO_POINTER(trial->number));
    while (g_hash_table_contains(tally->numbers, GUINT_TO_POINTER(tally->next_number)))
        tally->next_number++;
    tally->seconds += trial->seconds;
    tally->counted += !trial->ignored;
    tally->timeouts_in_a_row = trial->status == BR_STATUS_TIMEOUT ? tally->timeouts_in_a_row + 1 : 0;
    tally->closed |= trial->gave_up || (trial->status == BR_STATUS_UNSUPPORTED && tally->counted == 1);
    gboolean has_figure = FALSE;
    for (guint i = 0, curve_end = 0; i < trial->readings->len; i++) {
        const BrReading *reading = trial->readings->pdata[i];
        RowSums *row = row_of(tally, reading);
        if (row && !trial->ignored && reading->point && i >= curve_end)
            curve_end = i + add_curve(row, trial->readings, i);
        else if (row && !trial->ignored && !reading->point)
            add_value(row, reading->value);
        has_figure |= reading->value->status == BR_STATUS_OK;
    }
    tally->without_figure += !has_figure;
    tally->failures_in_a_row = has_figure ? 0 : tally->failures_in_a_row + 1;
    tally->closed |= tally->quota.paired && tally->failures_in_a_row >= MAX_PAIRED_FAILURES_IN_A_ROW;
    tally->last_number = MAX(tally->last_number, trial->number);
    if (!trial->ignored)
        tally->last_seconds =
            trial->seconds / (tally->quota.known_rows > 0 ? MAX(count_known_rows(trial), 1) : 1);
}

guint br_tally_done(const BrTally *tally)
{
    return g_hash_table_size(tally->numbers);
}

guint br_tally_counted(const BrTally *tally)
{
    return tally->counted;
}

guint br_tally_last_number(const BrTally *tally)
{
    return tally->last_number;
}

double br_tally_expected_seconds(const BrTally *tally, guint rows)
{
    return tally->last_seconds * MAX(rows, 1);
}

double br_tally_mean_seconds(const BrTally *tally)
{
    return br_tally_done(tally) > 0 ? tally->seconds / br_tally_done(tally) : NAN;
}

static guint cap(const BrTally *tally)
{
    static const struct {
        double below_s;
        guint factor;
    } caps[] = {{120, 5}, {240, 4}, {3600, 3}};
    if (tally->quota.fixed || tally->quota.known_rows > 0)
        return tally->quota.planned * (tally->quota.fixed ? 1 : KNOWN_ROWS_CAP);
    for (gsize i = 0; i < G_N_ELEMENTS(caps); i++)
        if (br_tally_mean_seconds(tally) < caps[i].below_s)
            return tally->quota.planned * caps[i].factor;
    return tally->quota.planned;
}

static gboolean is_planned_phase(const BrTally *tally)
{
    return br_tally_done(tally) < tally->quota.planned || tally->counted == 0;
}

static gboolean is_worth_narrowing(const BrTally *tally, guint index)
{
    const RowSums *sums = &g_array_index(tally->rows, RowSums, index);
    const double spread = sums->count > 1 ? sqrt(sums->squares / (sums->count - 1)) / fabs(sums->mean) : 0;
    if (!tally->quota.rows || index >= tally->quota.known_rows)
        return spread > NOISY_SPREAD;
    const BrDrift drift = br_row_drift(tally->quota.rows->pdata[index], tally->quota.identity);
    return spread > NOISY_SPREAD && !br_row_is_derived(tally->quota.rows->pdata[index]) &&
           spread / sqrt(sums->count) > br_drift_at(&drift, spread);
}

gboolean br_tally_wants(const BrTally *tally, guint row)
{
    const RowSums *sums = &g_array_index(tally->rows, RowSums, row);
    if (sums->unsupported || is_planned_phase(tally))
        return !sums->unsupported;
    return !sums->settled && sums->count > 0 &&
           (is_worth_narrowing(tally, row) || sums->count < tally->quota.planned);
}

guint br_tally_next(const BrTally *tally)
{
    if (tally->closed || tally->timeouts_in_a_row >= MAX_TIMEOUTS_IN_A_ROW)
        return 0;
    const guint done = br_tally_done(tally);
    if (!is_planned_phase(tally) && (done >= cap(tally) || 2 * tally->without_figure >= done))
        return 0;
    gboolean wanted = is_planned_phase(tally) && tally->quota.known_rows == 0;
    for (guint i = 0; !wanted && i < tally->rows->len; i++)
        wanted = br_tally_wants(tally, i);
    return wanted ? tally->next_number : 0;
}

guint br_tally_left(const BrTally *tally)
{
    const guint done = br_tally_done(tally);
    return br_tally_next(tally) == 0 ? 0 : MAX(tally->quota.planned, done + 1) - done;
}

GPtrArray *br_tally_found_rows(const BrTally *tally)
{
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = tally->quota.known_rows; i < tally->rows->len; i++)
        g_ptr_array_add(rows, g_array_index(tally->rows, RowSums, i).found);
    return rows;
}
