/* The store under many writers. As `unit-store-scale FOLDER IDENTITIES TESTS` it instead writes a fleet to
 * measure with: runs of 100 rows and 5 trials, with all that a run on a GPU records, and the first a third
 * slow. */
#include "tests/support/unit.h"

#include <sys/wait.h>
#include <unistd.h>

#include "result-store/analysis/outliers.h"
#include "result-store/store/files.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/journal.h"
#include "result-store/store/store.h"
#include "runner/sensors/recording.h"

enum {
    ROWS = 100,
    TRIALS = 5,
    WRITERS = 64,
};

static json_t *plan_of(guint tests)
{
    json_t *jobs = json_array();
    for (guint job = 0; job < tests; job++) {
        g_autofree char *test = g_strdup_printf("test-%u", job);
        json_t *rows = json_array();
        for (guint row_index = 0; row_index < ROWS / tests; row_index++) {
            g_autofree char *description = g_strdup_printf("Benchmark: Memory Bandwidth %u", row_index);
            g_autoptr(BrRow) row = br_row_new(test, description, "GB/s", BR_PROPORTION_HIB);
            row->key = g_strdup_printf("bandwidth_%u", row_index);
            row->title = g_strdup("Synthetic Bandwidth");
            row->version = g_strdup("1.0.0");
            row->quantity = g_strdup("memory-read");
            row->revision = 1;
            json_array_append_new(rows, br_row_to_json(row));
        }
        json_array_append_new(jobs, json_pack("{s:s, s:o}", "test", test, "rows", rows));
    }
    return json_pack("{s:{s:o}}", "plan", "jobs", jobs);
}

static json_t *sensors_of(GRand *random)
{
    static const double usual[BR_CHANNEL_COUNT] = {500, 60, 1980, 2619, 4e9};
    g_autoptr(BrRecording) recording = br_recording_new("nvml", 0);
    for (guint i = 0; i < BR_MAX_SERIES_POINTS; i++) {
        BrSample sample = br_sample_blank(i * BR_SAMPLE_INTERVAL_MS / 1000.0);
        for (BrChannel channel = 0; channel < BR_CHANNEL_COUNT; channel++)
            sample.values[channel] = usual[channel] - g_rand_double_range(random, 0, 9);
        br_recording_add(recording, &sample);
    }
    return br_recording_to_json(recording);
}

static BrTrial *trial_of(guint job, guint number, guint rows, double speed, GRand *random)
{
    BrTrial *trial = br_trial_new(job, number);
    trial->seconds = g_rand_double_range(random, 1, 2);
    trial->log = g_strdup_printf("logs/test-%u-%u-1.log", job, number);
    json_object_set_new(trial->details, "sensors", sensors_of(random));
    for (guint row = 0; row < rows; row++) {
        BrValue *value = br_value_new(speed * g_rand_double_range(random, 0.99, 1.01));
        value->verified = TRUE;
        value->limit = 3352.32;
        value->details =
            json_pack("{s:s, s:I, s:f, s:f}", "shape", "float4, 256 x 4224", "size_bytes",
                      (json_int_t)1 << 30, "min", value->value * 0.99, "max", value->value * 1.01);
        json_object_set_new(value->details, "trial",
                            json_pack("{s:f, s:i}", "watts", 461.55, "core_mhz", 1980));
        br_trial_add_reading(trial, row, NULL, value);
    }
    return trial;
}

/* Takes the next free letter when `id` is NULL. The host is named for `index`. */
static gboolean write_run(const char *path, const char *id, guint index, guint tests, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(index);
    g_autoptr(BrIdentity) identity = br_identity_new("");
    identity->timestamp = g_strdup("2026-01-31T09:00:00Z");
    br_device_set_text(identity->device, "name", "NVIDIA H100 80GB HBM3");
    br_device_set_text(identity->device, "api", "cuda");
    br_device_set_text(identity->device, "driver", index ? "580.178.04" : "535.54.03");
    identity->host = g_strdup_printf("node%u", index);
    g_autoptr(json_t) content = plan_of(tests);
    g_autoptr(BrIdentityFolder) folder = br_identity_folder_create(path, id, identity, content, error);
    g_autoptr(BrJournal) journal = folder ? br_journal_create(folder->path, error) : NULL;
    for (guint step = 0; journal && step < TRIALS * tests; step++) {
        g_autoptr(BrTrial) trial =
            trial_of(step % tests, step / tests + 1, ROWS / tests, index ? 3000 : 2000, random);
        if (!br_journal_start_trial(journal, trial->job, trial->number, error) ||
            !br_journal_end_trial(journal, trial, error))
            return FALSE;
    }
    return journal && br_journal_stop(journal, TRUE, error);
}

/* Each waits for the pipe to close, so that all race for the same letters. */
static void run_writers(const char *path)
{
    int gate[2];
    assert_int_equal(pipe(gate), 0);
    for (guint i = 0; i < WRITERS; i++) {
        const pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            char none;
            close(gate[1]);
            _exit(read(gate[0], &none, 1) == 0 && write_run(path, NULL, i, 1, NULL) ? 0 : 1);
        }
    }
    close(gate[0]);
    close(gate[1]);
    for (guint i = 0; i < WRITERS; i++) {
        int status = -1;
        assert_true(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
}

UNIT_TEST(many_writers_into_one_result_lose_nothing)
{
    g_autofree char *folder = g_dir_make_tmp("benchrun-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "fleet", NULL);
    run_writers(path);
    g_autoptr(BrResult) result = br_store_load(path, NULL, NULL);
    assert_true(br_folder_remove(folder, NULL));
    assert_int_equal(result->warnings->len, 0);
    assert_int_equal(result->rows->len, ROWS);

    g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < WRITERS; i++) {
        g_autofree char *id = br_identity_letter_id(i);
        const BrIdentity *identity = br_result_find_identity(result, id);
        assert_non_null(identity);
        assert_true(g_hash_table_add(hosts, (gpointer)identity->host));
        assert_int_equal(json_array_size(json_object_get(identity->details, "trials")), TRIALS);
        for (guint row = 0; row < ROWS; row++)
            assert_int_equal(br_row_value(result->rows->pdata[row], identity)->samples->len, TRIALS);
    }
    g_autoptr(BrFindings) findings = br_outliers(result, BR_OUTLIERS_THRESHOLD);
    assert_int_equal(findings->items->len, ROWS);
    for (guint i = 0; i < ROWS; i++)
        assert_string_equal(
            br_json_get_text(((BrFinding *)findings->items->pdata[i])->identity->details, "host"), "node0");
}

static int write_fleet(const char *path, guint folders, guint tests)
{
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < folders && !error; i++) {
        g_autofree char *id = g_strdup_printf("node%u", i);
        write_run(path, id, i, CLAMP(tests, 1, ROWS), &error);
    }
    if (error)
        g_printerr("%s\n", error->message);
    return error != NULL;
}

int main(int argc, char **argv)
{
    if (argc == 4)
        return write_fleet(argv[1], (guint)g_ascii_strtoull(argv[2], NULL, 10),
                           (guint)g_ascii_strtoull(argv[3], NULL, 10));
    const struct CMUnitTest tests[] = {cmocka_unit_test(many_writers_into_one_result_lose_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
