/* What is made of samples, with scripted times, and counters that start again. */
#include "tests/support/unit.h"

#include <math.h>

#include "result-store/store/derive.h"
#include "result-store/store/files.h"
#include "result-store/store/sensor-series.h"
#include "runner/sensors/recording.h"

#define INTERVAL_S (BR_SAMPLE_INTERVAL_MS / 1000.0)

/* 100 W, and from second 1 a ramp of 0.4 s to 500 W. */
static double true_energy_j(double time_s)
{
    const double ramp_s = CLAMP(time_s - 1, 0, 0.4);
    return 100 * time_s + 500 * ramp_s * ramp_s + 400 * fmax(time_s - 1.4, 0);
}

/* The counter moves every 100 ms, at `phase_s`, and the power reading is the mean of the last second. */
static BrRecording *record_load(double phase_s, gboolean counter)
{
    BrRecording *recording = br_recording_new("test", 1);
    for (guint i = 0; i * INTERVAL_S < 4; i++) {
        BrSample sample = br_sample_blank(i * INTERVAL_S);
        const double updated_s = floor((sample.time_s - phase_s) * 10) / 10 + phase_s;
        sample.energy_j = counter ? 1e9 + true_energy_j(updated_s) : NAN;
        sample.values[BR_CHANNEL_POWER_W] = true_energy_j(updated_s) - true_energy_j(updated_s - 1);
        sample.values[BR_CHANNEL_CORE_MHZ] = sample.time_s < 1 ? 300 : 1900;
        br_recording_add(recording, &sample);
    }
    return recording;
}

UNIT_TEST(power_leaves_out_the_ramp_at_any_phase_of_the_counter)
{
    for (guint phase_ms = 0; phase_ms < 100; phase_ms++) {
        g_autoptr(BrRecording) recording = record_load(phase_ms / 1000.0, TRUE);
        assert_near(br_recording_conditions(recording, 1, 3).watts, 500, 500 * 0.02);
        assert_near(br_recording_conditions(recording, 1, 3).core_mhz, 1900, 0);
    }
    g_autoptr(BrRecording) averaged = record_load(0, FALSE);
    assert_near(br_recording_conditions(averaged, 1.4, 3.4).watts, 500, 0.01);
}

UNIT_TEST(a_short_or_foreign_region_gets_no_power)
{
    g_autoptr(BrRecording) recording = record_load(0, TRUE);
    const double regions[][2] = {{2, 3.4}, {2, 9}, {-5, 3}, {3, 1}, {NAN, NAN}};
    for (gsize i = 0; i < G_N_ELEMENTS(regions); i++)
        assert_true(isnan(br_recording_conditions(recording, regions[i][0], regions[i][1]).watts));
}

UNIT_TEST(a_counter_that_was_reset_is_not_believed)
{
    g_autoptr(BrRecording) recording = br_recording_new("test", 0);
    for (guint i = 0; i <= 40; i++) {
        BrSample sample = br_sample_blank(i / 10.0);
        sample.energy_j = 1000 * (i % 25);
        sample.values[BR_CHANNEL_POWER_W] = 50;
        br_recording_add(recording, &sample);
    }
    assert_near(br_recording_conditions(recording, 0, 4).watts, 50, 0);
    g_autoptr(json_t) json = br_recording_to_json(recording);
    assert_near(br_json_get_number(json, "energy_j"), 200, 0);
}

UNIT_TEST(a_long_trial_keeps_a_short_series_and_its_extremes)
{
    enum {
        SAMPLES = 200000,
        SPIKE = 70001
    };
    g_autoptr(BrRecording) recording = br_recording_new("test", 0);
    for (guint i = 0; i < SAMPLES; i++) {
        BrSample sample = br_sample_blank(i);
        sample.values[BR_CHANNEL_TEMPERATURE_C] = i == SPIKE ? 99 : i < SAMPLES / 2 ? 40 : NAN;
        sample.throttle = i == SPIKE ? BR_THROTTLE_THERMAL : 0;
        br_recording_add(recording, &sample);
    }
    assert_true(br_recording_conditions(recording, SPIKE - 50, SPIKE + 50).throttled);
    assert_false(br_recording_conditions(recording, SPIKE + 50, SAMPLES - 1).throttled);
    g_autoptr(json_t) stored = br_recording_to_json(recording);
    g_autoptr(json_t) json = br_sensor_series_unpack(stored);
    const json_t *times = json_object_get(json, "time_s");
    const json_t *curve = json_object_get(json_object_get(json, "series"), "temperature_c");
    const gsize points = json_array_size(times);
    assert_in_range(points, BR_MAX_SERIES_POINTS / 2, BR_MAX_SERIES_POINTS);
    assert_int_equal(json_array_size(curve), points);
    assert_near(json_number_value(json_array_get(times, points - 1)), SAMPLES, SAMPLES / 100.0);
    assert_int_equal(json_integer_value(json_array_get(curve, 0)), 40);
    assert_true(json_is_null(json_array_get(curve, points - 1)));
    assert_near(br_json_get_number(json_object_get(json_object_get(json, "summary"), "temperature_c"), "max"),
                99, 0);
}

UNIT_TEST(a_fleet_is_read_without_curves)
{
    g_autoptr(BrRecording) recording = record_load(0, TRUE);
    g_autoptr(BrTrial) trial = br_trial_new(0, 1);
    json_object_set_new(trial->details, "sensors", br_recording_to_json(recording));
    BrValue *reading = br_value_new(1);
    reading->details = json_pack("{s:b, s:{s:i}}", "cached", TRUE, "trial", "watts", 500);
    br_value_read_details(reading);
    br_trial_add_reading(trial, 0, br_row_new("test", "row", "GB/s", BR_PROPORTION_HIB), reading);
    g_autoptr(json_t) plan = json_pack("{s:[{s:s}]}", "jobs", "test", "test");
    for (int whole = 0; whole <= 1; whole++) {
        g_autoptr(BrResult) result = br_result_new("result");
        BrIdentity *identity = br_result_add_identity(result, br_identity_new("a"));
        g_autoptr(BrDerivation) derivation =
            br_derivation_new(identity, plan, whole ? BR_DEPTH_WHOLE : BR_DEPTH_SUMMARIES);
        br_derivation_add(derivation, trial);
        br_derivation_finish(derivation, result);
        const json_t *sensors =
            json_object_get(json_array_get(json_object_get(identity->details, "trials"), 0), "sensors");
        const json_t *details = br_row_value(result->rows->pdata[0], identity)->details;
        assert_non_null(json_object_get(sensors, "summary"));
        assert_null(json_object_get(sensors, BR_SENSOR_SERIES_PACKED));
        assert_true(json_is_true(json_object_get(details, "cached")));
        assert_int_equal(json_object_get(sensors, "series") != NULL, whole);
        assert_int_equal(json_object_get(details, "trials") != NULL, whole);
    }
}

static void write_zone(const char *root, const char *zone, const char *name, const char *text)
{
    g_autofree char *folder = g_build_filename(root, "class/powercap", zone, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

UNIT_TEST(rapl_sums_the_packages_through_their_wraps)
{
    g_autofree char *root = g_dir_make_tmp("benchrun-XXXXXX", NULL);
    g_setenv("BENCHRUN_SYSFS", root, TRUE);
    const char *const zones[][2] = {{"intel-rapl:0", "package-0"},
                                    {"intel-rapl:1", "package-1"},
                                    {"intel-rapl:0:0", "core"},
                                    {"intel-rapl:2", "psys"},
                                    {"intel-rapl-mmio:0", "package-0"}};
    for (gsize i = 0; i < G_N_ELEMENTS(zones); i++) {
        write_zone(root, zones[i][0], "name", zones[i][1]);
        write_zone(root, zones[i][0], "max_energy_range_uj", "10000000");
        write_zone(root, zones[i][0], "energy_uj", "9000000");
    }
    g_autoptr(BrProbe) probe = br_probe_open_processors();
    assert_near(br_probe_read(probe).energy_j, 18, 1e-6);
    write_zone(root, "intel-rapl:0", "energy_uj", "2000000");
    assert_near(br_probe_read(probe).energy_j, 21, 1e-6);
    write_zone(root, "intel-rapl:0", "energy_uj", "");
    assert_true(isnan(br_probe_read(probe).energy_j));
    write_zone(root, "intel-rapl:0", "energy_uj", "1000000");
    assert_near(br_probe_read(probe).energy_j, 30, 1e-6);
    assert_true(br_folder_remove(root, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(power_leaves_out_the_ramp_at_any_phase_of_the_counter),
        cmocka_unit_test(a_short_or_foreign_region_gets_no_power),
        cmocka_unit_test(a_counter_that_was_reset_is_not_believed),
        cmocka_unit_test(a_long_trial_keeps_a_short_series_and_its_extremes),
        cmocka_unit_test(a_fleet_is_read_without_curves),
        cmocka_unit_test(rapl_sums_the_packages_through_their_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
