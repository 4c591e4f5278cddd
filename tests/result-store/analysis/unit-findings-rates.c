/* How often outliers and history are right, in seeded simulations. The first argument multiplies the number
 * of rounds. */
#include "tests/support/unit.h"

#include "result-store/analysis/history.h"
#include "result-store/analysis/outliers.h"

static guint effort = 1;

typedef struct {
    const char *title;
    guint rounds;
    guint identities, models, rows, trials;
    double spread;      /* between identities */
    double trial_noise; /* within one */
    gboolean heavy;     /* trials follow Student's t with 3 degrees of freedom */
    gboolean uneven; /* rows have from a fifth of that noise to five times it; the faulty row has just that */
    double digit;    /* figures, which are about 20, are rounded to this */
    double fault;    /* the share that the faulty row loses */
    double least_found; /* the shares of rounds that the test accepts */
    double most_false;
} Scenario;

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static double trial_draw(const Scenario *scenario, GRand *random)
{
    double squares = 0;
    for (int i = 0; scenario->heavy && i < 3; i++)
        squares += pow(normal(random), 2);
    return normal(random) / (scenario->heavy ? sqrt(squares / 3) : 1);
}

static BrResult *result_for(const Scenario *scenario)
{
    BrResult *result = br_result_new("simulated");
    for (guint i = 0; i < scenario->identities; i++) {
        g_autofree char *id = g_strdup_printf("%u", i);
        br_device_set_text(br_result_add_identity(result, br_identity_new(id))->device, "name",
                           i % scenario->models ? "B" : "A");
    }
    for (guint row_index = 0; row_index < scenario->rows; row_index++) {
        BrRow *row = br_row_new("t", "row", "x", row_index % 4 == 3 ? BR_PROPORTION_LIB : BR_PROPORTION_HIB);
        br_result_add_row(result, row);
        for (guint i = 0; i < scenario->identities; i++)
            br_row_set_value(row, result->identities->pdata[i], br_value_new(NAN));
    }
    return result;
}

/* Draws a row anew, with the identities from `from` up to `to` worse by the scenario's fault. */
static void draw_row(const Scenario *scenario, const BrResult *result, const BrRow *row, guint from, guint to,
                     GRand *random)
{
    const double size = scenario->uneven && from == to ? pow(5, g_rand_double_range(random, -1, 1)) : 1;
    const double usual = g_rand_double_range(random, 20, 21);
    const double faulty = row->proportion == BR_PROPORTION_LIB ? 1 + scenario->fault : 1 - scenario->fault;
    for (guint i = 0; i < scenario->identities; i++) {
        BrValue *value = br_row_value(row, result->identities->pdata[i]);
        const double own = usual * (1 + i % scenario->models) * (i >= from && i < to ? faulty : 1) *
                           (1 + size * scenario->spread * normal(random));
        g_array_set_size(value->samples, 0);
        for (guint trial = 0; trial < scenario->trials; trial++) {
            const double figure = own * exp(size * scenario->trial_noise * trial_draw(scenario, random));
            br_value_add_sample(value, scenario->digit > 0 ? round(figure / scenario->digit) * scenario->digit
                                                           : figure);
        }
    }
}

static gboolean names(const BrFindings *findings, const BrRow *row, guint place, guint tolerance)
{
    for (guint i = 0; i < findings->items->len; i++) {
        const BrFinding *finding = findings->items->pdata[i];
        if (finding->row == row && finding->ratio < 1 &&
            ABS(g_ascii_strtoll(finding->identity->id, NULL, 10) - place) <= tolerance)
            return TRUE;
    }
    return FALSE;
}

static BrFindings *analyse(const BrResult *result, gboolean history)
{
    return history ? br_history(result, BR_HISTORY_THRESHOLD) : br_outliers(result, BR_OUTLIERS_THRESHOLD);
}

static gboolean meets_its_rates(const Scenario *scenario, gboolean history)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(scenario->title));
    g_autoptr(BrResult) result = result_for(scenario);
    const guint rounds = scenario->rounds * effort;
    guint found = 0, false_alarms = 0;
    for (guint round = 0; round < rounds; round++) {
        for (guint row_index = 0; row_index < scenario->rows; row_index++)
            draw_row(scenario, result, result->rows->pdata[row_index], 0, 0, random);
        g_autoptr(BrFindings) healthy = analyse(result, history);
        false_alarms += healthy->items->len > 0;

        const gint32 margin = history ? 3 : 0;
        const guint place = (guint)g_rand_int_range(random, margin, (gint32)scenario->identities - margin);
        const BrRow *row = result->rows->pdata[round % scenario->rows];
        draw_row(scenario, result, row, place, history ? scenario->identities : place + 1, random);
        g_autoptr(BrFindings) faulty = analyse(result, history);
        found += names(faulty, row, place, history);
    }
    print_message("%-48s found %u, false alarms %u, of %u\n", scenario->title, found, false_alarms, rounds);
    return found >= scenario->least_found * rounds && false_alarms <= scenario->most_false * rounds;
}

static void check(const Scenario *scenarios, gsize count, gboolean history)
{
    gboolean met = TRUE;
    for (gsize i = 0; i < count; i++)
        met &= meets_its_rates(&scenarios[i], history);
    assert_true(met);
}

UNIT_TEST(outliers_name_the_slow_device_and_no_other)
{
    static const Scenario fleets[] = {
        {"1000 devices, 100 rows", 20, 1000, 2, 100, 1, 0.01, 0, FALSE, FALSE, 0, 0.1, 1, 0.05},
        {"1000 devices, 5 trials with 1% noise more", 3, 1000, 2, 100, 5, 0.01, 0.01, FALSE, FALSE, 0, 0.1,
         0.95, 0.05},
        {"100 devices, heavy-tailed trials", 20, 100, 1, 30, 5, 0.01, 0.01, TRUE, FALSE, 0, 0.2, 1, 0.1},
        {"100 devices, two digits", 40, 100, 1, 30, 1, 0.01, 0, FALSE, FALSE, 1, 0.2, 1, 0.05},
        {"100 devices, identical figures", 5, 100, 1, 30, 1, 0, 0, FALSE, FALSE, 0, 0.1, 1, 0},
        {"8 devices, 10% slow", 100, 8, 1, 30, 1, 0.01, 0, FALSE, FALSE, 0, 0.1, 0.7, 0.05},
        {"8 devices, uneven rows, 33% slow", 100, 8, 1, 30, 5, 0.01, 0.01, FALSE, TRUE, 0, 0.33, 0.9, 0.05},
        {"4 devices, 33% slow", 100, 4, 1, 30, 1, 0.01, 0, FALSE, FALSE, 0, 0.33, 0.9, 0.05},
        {"4 devices, uneven rows, 33% slow", 100, 4, 1, 30, 5, 0.01, 0.01, FALSE, TRUE, 0, 0.33, 0.8, 0.1},
    };
    check(fleets, G_N_ELEMENTS(fleets), FALSE);
}

UNIT_TEST(history_places_the_step_and_finds_no_other)
{
    static const Scenario histories[] = {
        {"100 runs, 1 row", 200, 100, 1, 1, 1, 0.01, 0, FALSE, FALSE, 0, 0.05, 0.99, 0.05},
        {"100 runs, 100 rows", 20, 100, 1, 100, 1, 0.01, 0, FALSE, FALSE, 0, 0.05, 0.95, 0.05},
        {"100 runs, heavy-tailed nights", 40, 100, 1, 10, 1, 0, 0.01, TRUE, FALSE, 0, 0.05, 0.85, 0.1},
        {"100 runs, uneven rows", 40, 100, 1, 10, 1, 0.01, 0, FALSE, TRUE, 0, 0.05, 0.85, 0.05},
        {"100 runs, two digits, 15% step", 40, 100, 1, 10, 1, 0.01, 0, FALSE, FALSE, 1, 0.15, 0.95, 0.05},
        {"100 runs, identical figures", 5, 100, 1, 10, 1, 0, 0, FALSE, FALSE, 0, 0.05, 1, 0},
        {"12 runs, 10% step", 100, 12, 1, 10, 1, 0.01, 0, FALSE, FALSE, 0, 0.1, 0.9, 0.05},
    };
    check(histories, G_N_ELEMENTS(histories), TRUE);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        effort = (guint)MAX(1, g_ascii_strtoll(argv[1], NULL, 10));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outliers_name_the_slow_device_and_no_other),
        cmocka_unit_test(history_places_the_step_and_finds_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
