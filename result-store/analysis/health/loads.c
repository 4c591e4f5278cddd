#include "result-store/analysis/health/loads.h"

#include <math.h>

#include "result-store/analysis/sensor-log.h"

#define LEAST_KEPT_PERCENT 70
#define NEARLY_ALL_PERCENT 80 /* a built-in GPU's test takes far less of what is free, by design */
#define GIB 1073741824.0

#define REPLACE "Undo any overclocking, and run the check again. If the fault comes back, replace the card."

/* ---- Failures ---- */

/* The causes that the kernels name. */
static const BrDiagnosis defects[] = {
    {BR_HEALTH_FAIL, "stuck-bit", REPLACE},    {BR_HEALTH_FAIL, "address-line", REPLACE},
    {BR_HEALTH_FAIL, "flipped-bits", REPLACE}, {BR_HEALTH_FAIL, "slow-unit", REPLACE},
    {BR_HEALTH_FAIL, "wrong-result", REPLACE},
};

/* BR_CHECK_KINDS for a test that `health` does not run. */
static BrCheckKind check_of_test(const char *test)
{
    return g_str_equal(test, BR_TEST_SPEED)    ? BR_CHECK_SPEED
           : g_str_equal(test, BR_TEST_BUS)    ? BR_CHECK_BUS
           : g_str_equal(test, BR_TEST_MEMORY) ? BR_CHECK_MEMORY
           : g_str_equal(test, BR_TEST_BURN)   ? BR_CHECK_ARITHMETIC
                                               : BR_CHECK_KINDS;
}

static const BrDiagnosis *find_cause(const char *cause)
{
    for (gsize i = 0; cause && i < G_N_ELEMENTS(defects); i++)
        if (g_str_equal(cause, defects[i].cause))
            return &defects[i];
    return NULL;
}

static const BrDiagnosis *find_defect(const BrValue *value)
{
    const char *cause = br_json_get_text(value->details, "cause");
    return find_cause(!cause && br_value_has_flag(value, BR_FLAG_WRONG_ANSWER) ? "wrong-result" : cause);
}

static void judge_failure(const BrExaminee *examinee, const BrRow *row, const BrValue *value,
                          const char *reason)
{
    const BrCheckKind kind = check_of_test(row->test);
    const gboolean is_wrong = br_value_has_flag(value, BR_FLAG_WRONG_ANSWER);
    const BrDiagnosis *defect = row->revision > 0 ? find_defect(value) : NULL;
    BrCheck *checks = examinee->checks;
    if (kind != BR_CHECK_KINDS && value->status == BR_STATUS_TIMEOUT)
        br_check_say(&checks[BR_CHECK_DEVICE],
                     (BrDiagnosis){BR_HEALTH_FAIL, "hang",
                                   "Read the kernel's log, and reset the card or restart the machine. If the "
                                   "machine is only slow, raise --timeout."},
                     "it hung in %s: %s", row->test, reason);
    else if (!is_wrong && br_examinee_sharing(examinee, row->test))
        return; /* another process can take the memory, or hold a unit up */
    else if (defect && (kind == BR_CHECK_MEMORY || kind == BR_CHECK_ARITHMETIC))
        br_check_say(&checks[kind], *defect, "%s", reason);
    else if (defect)
        br_check_say(&checks[BR_CHECK_ARITHMETIC], *defect, "%s got a wrong answer: %s", row->test, reason);
    else if (kind != BR_CHECK_KINDS && examinee->identity->health)
        br_check_say(&checks[kind],
                     (BrDiagnosis){BR_HEALTH_FAIL, "test-failed",
                                   "Read the test's log ('benchrun logs RESULT --failed') and the kernel's."},
                     "%s should have run to its end, but %s", row->test, reason);
}

/* With `in_part`, it takes the values that other trials have still given a figure. */
static void judge_failures(const BrExaminee *examinee, gboolean in_part)
{
    /* The rows of one test mostly fail for one reason. */
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < examinee->result->rows->len; i++) {
        const BrRow *row = examinee->result->rows->pdata[i];
        const BrValue *value = br_row_value(row, examinee->identity);
        if (!in_part && value && row->revision > 0 &&
            br_value_has_flag(value, BR_FLAG_EARLIER_WRONG_ANSWER) &&
            g_hash_table_add(said, g_strdup(row->test)))
            br_check_say(&examinee->checks[BR_CHECK_ARITHMETIC], *find_cause("wrong-result"),
                         "%s got a wrong answer before it was run again", row->test);
        if (!value || value->status == BR_STATUS_UNSUPPORTED || in_part != (value->status == BR_STATUS_OK))
            continue;
        const char *reason = in_part ? br_json_get_text(value->details, "failure") : value->reason;
        if (reason && g_hash_table_add(said, g_strjoin("\n", row->test, reason, NULL)))
            judge_failure(examinee, row, value, reason);
    }
}

void br_check_failures(const BrExaminee *examinee)
{
    judge_failures(examinee, FALSE);
    /* Once a device has hung or is busy, the later trials are not run. */
    if (!examinee->checks[BR_CHECK_DEVICE].message && !br_examinee_sharing(examinee, NULL))
        judge_failures(examinee, TRUE);
}

/* ---- What passed ---- */

/* Whether `value` is evidence. If not, the check is unknown, unless it has failed or nobody asked for it. */
static gboolean is_evidence(BrCheck *check, const BrValue *value)
{
    if (value && value->status == BR_STATUS_OK && value->verified)
        return TRUE;
    if (value || check->needed)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "not-measured", NULL}, "it was not tested%s%s",
                     value && value->reason ? ": " : "", value && value->reason ? value->reason : "");
    return FALSE;
}

void br_check_memory(const BrExaminee *examinee)
{
    BrCheck *check = &examinee->checks[BR_CHECK_MEMORY];
    const BrValue *read = br_examinee_value(examinee, BR_TEST_MEMORY, "memtest_read");
    if (!is_evidence(check, read))
        return;
    const double size = br_json_get_number(read->details, "size_bytes");
    const double free_bytes = br_json_get_number(read->details, "free_bytes");
    const double cycles = br_json_get_number(read->details, "cycles");
    const double all = examinee->identity->device->memory_bytes;
    if (100 * size > NEARLY_ALL_PERCENT * free_bytes && size < all / 2)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "busy", "End the process that holds the rest."},
                     "only %.1f of %.1f GiB were free to test", size / GIB, all / GIB);
    else if (size > 0 && cycles > 0)
        br_check_say(check, BR_PASSES, "no error in %s over %s, read at %s",
                     br_word_count((guint)fmin(cycles, G_MAXINT), "cycle").text,
                     br_word("%.1f GiB", size / GIB).text, br_health_word(read->value, "GB/s").text);
    else
        br_check_say(check, BR_PASSES, "no error");
}

void br_check_arithmetic(const BrExaminee *examinee)
{
    BrCheck *check = &examinee->checks[BR_CHECK_ARITHMETIC];
    const BrValue *burn = br_examinee_value(examinee, BR_TEST_BURN, "burn");
    if (!is_evidence(check, burn))
        return;
    const double launches = br_json_get_number(burn->details, "launches");
    const gboolean on_matrix_units = br_json_get_number(burn->details, "matrix_share") > 0;
    br_check_say(check, BR_PASSES, "%s launches were exact, %s matrix units",
                 launches > 0 ? br_word("all %.0f", launches).text : "all",
                 on_matrix_units ? "with the" : "without");
    const BrValue *slowest = br_examinee_value(examinee, BR_TEST_BURN, "burn_slowest_unit");
    if (br_value_is_number(slowest))
        br_check_say(check, BR_PASSES, "no unit lags");
}

/* ---- The load ---- */

static void judge_throttling(const BrSensorLog *log, const char *test, double kept_percent, BrCheck *check)
{
    /* A slowdown with no cause may also show for a moment while the clocks change. */
    static const char *const alarms[] = {"power brake", "hardware slowdown"};
    for (gsize i = 0; i < G_N_ELEMENTS(alarms); i++)
        if (json_object_get(log->throttle, alarms[i]))
            br_check_say(
                check,
                (BrDiagnosis){i == 0 || kept_percent < LEAST_KEPT_PERCENT ? BR_HEALTH_FAIL : BR_HEALTH_WARN,
                              "slowdown", "Check the power supplies and the card's cables."},
                "a %s cut the clock in %s, where only the power cap should", alarms[i], test);
    if (json_object_get(log->throttle, "thermal"))
        br_check_say(check,
                     (BrDiagnosis){kept_percent < LEAST_KEPT_PERCENT ? BR_HEALTH_FAIL : BR_HEALTH_WARN,
                                   "overheating",
                                   "Check the fans, the air or water that comes in, and the heat sink."},
                     "heat cut the clock in %s, where only the power cap should", test);
}

static double highest_temperature(const BrExaminee *examinee)
{
    const json_t *trials = br_examinee_trials(examinee);
    double highest = NAN;
    for (gsize i = 0; i < json_array_size(trials); i++) {
        const json_t *summary =
            json_object_get(json_object_get(json_array_get(trials, i), "sensors"), "summary");
        highest = fmax(highest, br_json_get_number(json_object_get(summary, "temperature_c"), "max"));
    }
    return highest;
}

void br_check_load(const BrExaminee *examinee)
{
    BrCheck *check = &examinee->checks[BR_CHECK_LOAD];
    const BrValue *kept = br_examinee_value(examinee, BR_TEST_BURN, "burn_kept");
    if (!br_value_is_number(kept) || br_value_has_flag(kept, BR_FLAG_SHARED_DEVICE))
        return;
    g_autoptr(GHashTable) logs = br_sensor_logs(examinee->identity);
    const BrSensorLog *burn = g_hash_table_lookup(logs, BR_TEST_BURN);
    const BrSensorLog *memory = g_hash_table_lookup(logs, BR_TEST_MEMORY);
    /* A processor's clock falls under load by design, and it shares its time with the host's other work. */
    if (burn && !examinee->is_cpu)
        judge_throttling(burn, "the burn", kept->value, check);
    if (memory && !examinee->is_cpu)
        judge_throttling(memory, "the memory test", NAN, check);
    if (kept->value < LEAST_KEPT_PERCENT && !examinee->is_cpu)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_WARN, "fading", "Check the cooling and the power limit."},
                     "the rate fell by over %d%%", 100 - LEAST_KEPT_PERCENT);

    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "it kept %.0f%% of its rate", kept->value);
    const double seconds = br_json_get_number(kept->details, "duration_s");
    if (seconds > 0)
        g_string_append_printf(facts, " for %.0f s", seconds);
    const double watts = json_number_value(
        json_array_get(json_object_get(json_object_get(kept->details, "trials"), "watts"), 0));
    if (watts > 0)
        g_string_append_printf(facts, ", at %.0f W", watts);
    if (watts > 0 && examinee->record.after[BR_CARD_POWER_LIMIT_W] > 0)
        g_string_append_printf(facts, " of %.0f", examinee->record.after[BR_CARD_POWER_LIMIT_W]);
    if (!isnan(highest_temperature(examinee)))
        g_string_append_printf(facts, ", up to %.0f C", highest_temperature(examinee));
    if (burn && json_object_get(burn->throttle, "power cap"))
        g_string_append(facts, ", held by its power cap");
    br_check_say(check, check->diagnosis, "%s", facts->str);
}
