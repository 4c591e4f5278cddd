/* Runs a workload's cases on a bench. */
#include <stdio.h>

#include "wrappers/measure/fault.h"

enum {
    MAX_BACK_OFFS = 8
};

BrBench *br_bench_new(BrOpenDevice *device, const BrRequest *request)
{
    BrBench *bench = g_new0(BrBench, 1);
    bench->device = device;
    bench->request = request;
    bench->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bench->kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bench->origins = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
    bench->deferred = g_array_new(FALSE, FALSE, sizeof(BrDeferred));
    bench->defines = g_string_new(NULL);
    bench->details = json_object();
    bench->points = json_array();
    bench->lines = json_object();
    bench->outputs = g_array_new(FALSE, FALSE, sizeof(BrOutput));
    return bench;
}

void br_bench_free(BrBench *bench)
{
    if (!bench)
        return;
    g_hash_table_unref(bench->programs);
    g_hash_table_unref(bench->kernels);
    g_hash_table_unref(bench->origins);
    g_array_unref(bench->deferred);
    g_string_free(bench->defines, TRUE);
    json_decref(bench->details);
    json_decref(bench->points);
    json_decref(bench->lines);
    g_array_unref(bench->outputs);
    g_free(bench);
}

static void clear_case(BrBench *bench)
{
    br_release_since(bench, 0);
    bench->device->lane = 0;
    g_clear_error(&bench->error);
    g_clear_pointer(&bench->variant, g_free);
    g_string_truncate(bench->defines, 0);
    json_object_clear(bench->details);
    json_array_clear(bench->points);
    bench->tasks = 0;
    bench->work_per_byte = 0;
    bench->stopped_early = FALSE;
    bench->checks = 0;
    bench->host_timed = FALSE;
    bench->can_back_off = FALSE;
}

/* Leaves the case's state for the caller to read and clear. */
static void run_case(BrBench *bench)
{
    json_object_clear(bench->lines);
    for (bench->back_offs = 0;; bench->back_offs++) {
        bench->current->run(bench, bench->current->data);
        if (!g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_NO_MEMORY) || !bench->can_back_off ||
            bench->back_offs == MAX_BACK_OFFS)
            break;
        fprintf(stderr, "%s: %s; trying half the size\n", bench->current->keys, bench->error->message);
        clear_case(bench);
        br_release_spare(bench);
    }
    br_report_remaining(bench);
}

/* A wrong answer ends a case, so each of its checks gets a run of its own. Returns a wrong answer if every
 * one caught the fault, NULL if one missed it, and any other error if the fault could not be planted. */
static GError *plant_in_each_check(BrBench *bench, BrFault fault, guint checks, GString *story)
{
    GError *error = NULL;
    for (guint check = 1; check <= checks; check++) {
        g_string_printf(story, "seed %u, check %u of %u: ", br_seed(bench), check, checks);
        bench->plant = (BrPlant){.fault = fault, .check = check, .story = story};
        run_case(bench);
        g_clear_error(&error);
        if (bench->plant.done)
            error = g_steal_pointer(&bench->error);
        else
            br_kernels_fail(&error, BR_KERNELS_FAILED, "the fault could not be planted: %s",
                            bench->error ? bench->error->message : "the check was not reached");
        bench->plant = (BrPlant){0};
        clear_case(bench);
        if (!g_error_matches(error, BR_KERNELS_ERROR, BR_KERNELS_WRONG_ANSWER))
            break;
    }
    return error;
}

/* Follows a run without a fault, which must pass: otherwise a wrong answer would show nothing. */
static void plant_faults(BrBench *bench)
{
    const gboolean wrong = g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_WRONG_ANSWER);
    if (wrong) {
        bench->error->code = BR_KERNELS_FAILED;
        g_prefix_error(&bench->error, "without any fault: ");
        json_object_clear(bench->lines);
        br_report_remaining(bench);
    }
    g_autoptr(json_t) clean_lines = json_copy(bench->lines);
    const guint checks = wrong || bench->tasks == 0 ? 0 : bench->checks;
    clear_case(bench);
    for (BrFault fault = 0; fault < BR_FAULTS; fault++) {
        if (!(bench->request->faults & 1U << fault))
            continue;
        g_autoptr(GString) story = g_string_new(NULL);
        g_autoptr(GError) error = plant_in_each_check(bench, fault, checks, story);
        br_report_fault(bench, clean_lines, br_fault_names[fault], story->str, error);
    }
}

/* NULL if the case has none. */
static char *first_wanted_key(const BrBench *bench, const BrCase *candidate)
{
    g_auto(GStrv) keys = g_strsplit(candidate->keys, " ", -1);
    for (char **key = keys; *key; key++)
        if (br_wants(bench, *key))
            return g_strdup(*key);
    return NULL;
}

void br_bench_run(BrBench *bench, const BrWorkload *workload)
{
    bench->workload = workload;
    for (bench->current = workload->cases; bench->current->keys; bench->current++) {
        g_autofree char *key = first_wanted_key(bench, bench->current);
        if (key && bench->request->tells_progress)
            fprintf(stderr, "progress: %s\n", key);
        bench->more_variants = key != NULL;
        for (bench->forced_variant = 0; bench->more_variants; bench->forced_variant++) {
            bench->more_variants = FALSE;
            run_case(bench);
            if (bench->request->faults)
                plant_faults(bench);
            clear_case(bench);
        }
    }
    br_release_spare(bench);
}
