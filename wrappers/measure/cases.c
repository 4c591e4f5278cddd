/* Runs a workload's cases on a bench. */
#include <stdio.h>

#include "wrappers/measure/state.h"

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
    bench->deferred = g_array_new(FALSE, FALSE, sizeof(BrDeferred));
    bench->defines = g_string_new(NULL);
    bench->details = json_object();
    bench->reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return bench;
}

void br_bench_free(BrBench *bench)
{
    if (!bench)
        return;
    g_hash_table_unref(bench->programs);
    g_hash_table_unref(bench->kernels);
    g_array_unref(bench->deferred);
    g_string_free(bench->defines, TRUE);
    json_decref(bench->details);
    g_hash_table_unref(bench->reported);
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
    bench->tasks = 0;
    bench->can_back_off = FALSE;
}

static void run_case(BrBench *bench)
{
    for (bench->back_offs = 0;; bench->back_offs++) {
        bench->current->run(bench, bench->current->data);
        if (!g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_NO_MEMORY) || !bench->can_back_off ||
            bench->back_offs == MAX_BACK_OFFS)
            break;
        fprintf(stderr, "%s: %s; trying half the size\n", bench->current->keys, bench->error->message);
        clear_case(bench);
    }
    br_report_remaining(bench);
    g_hash_table_remove_all(bench->reported);
    clear_case(bench);
}

static gboolean is_wanted(const BrBench *bench, const BrCase *candidate)
{
    g_auto(GStrv) keys = g_strsplit(candidate->keys, " ", -1);
    for (char **key = keys; *key; key++)
        if (br_wants(bench, *key))
            return TRUE;
    return FALSE;
}

void br_bench_run(BrBench *bench, const BrWorkload *workload)
{
    bench->workload = workload;
    for (bench->current = workload->cases; bench->current->keys; bench->current++) {
        bench->more_variants = is_wanted(bench, bench->current);
        for (bench->forced_variant = 0; bench->more_variants; bench->forced_variant++) {
            bench->more_variants = FALSE;
            run_case(bench);
        }
    }
}
