#include "wrappers/measure/tune.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "wrappers/device/cache.h"
#include "wrappers/measure/fault.h"
#include "wrappers/measure/timer.h"
#include "wrappers/measure/variants.h"

#define CACHE_KIND "shapes"

enum {
    BATCHES_PER_VARIANT = 3
};
static const double batch_s = 0.008;

/* A later variant must win by this much. Variants of one speed can differ by 15% in power, so noise must not
 * choose between them. */
static const double tie = 1.003;

/* Those that --variants gives are taken as they are. */
static GPtrArray *variants_of(const BrBench *bench, const BrTask *task)
{
    if (task->gpu_variants && bench->request->variants)
        return br_variants_expand(bench->request->variants);
    if (br_on_cpu(bench) && task->cpu_variants && !bench->request->gpu_variants)
        return br_variants_expand(task->cpu_variants);
    return br_variants_for_device(task->gpu_variants, task->gpu_variants ? task->warps : 0, br_info(bench));
}

static double prepare(BrBench *bench, const BrTask *task, gpointer state, const char *variant)
{
    g_free(bench->variant);
    bench->variant = g_strdup(variant);
    const double work = task->prepare(bench, state);
    br_require(bench, work > 0, "no variant of the kernel suits this device and size");
    return work;
}

static double try_variant(BrBench *bench, const BrTask *task, gpointer state, const char *variant)
{
    const guint allocated = bench->deferred->len;
    const double work = prepare(bench, task, state, variant);
    const guint steps = br_find_batch(bench, task, state, batch_s);
    if (!bench->warm)
        br_warm_up(bench, task, state, steps, NULL);
    double best_s = INFINITY;
    for (guint i = 0; i < BATCHES_PER_VARIANT; i++)
        best_s = fmin(best_s, br_time_batch(bench, task, state, steps));
    br_checked_batch(bench, task, state, 1);
    br_release_since(bench, allocated);
    return br_ok(bench) ? work / best_s : 0;
}

/* Clears the error of the variant in force, and keeps the gravest so far. */
static void drop_out(BrBench *bench, GError **gravest)
{
    if (bench->request->verbose || bench->error->code != BR_KERNELS_UNSUPPORTED)
        fprintf(stderr, "%s: %s: %s\n", bench->current->keys, bench->variant, bench->error->message);
    if (!*gravest || (*gravest)->code == BR_KERNELS_UNSUPPORTED) {
        g_clear_error(gravest);
        *gravest = g_steal_pointer(&bench->error);
    }
    g_clear_error(&bench->error);
}

/* A variant that cannot run only drops out, and if none can, the gravest error stands. One that gives a wrong
 * answer ends the case, however slow it is. */
static const char *find_fastest(BrBench *bench, const BrTask *task, gpointer state, const GPtrArray *variants)
{
    g_autoptr(GError) gravest = NULL;
    const char *fastest = NULL;
    double fastest_rate = 0;
    for (guint i = 0; i < variants->len; i++) {
        const char *variant = variants->pdata[i];
        const double rate = try_variant(bench, task, state, variant);
        if (g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_NO_MEMORY) ||
            g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_WRONG_ANSWER))
            return NULL;
        if (bench->error)
            drop_out(bench, &gravest);
        else if (bench->request->verbose)
            fprintf(stderr, "%s: %s: %.6g G/s\n", bench->current->keys, variant, rate / 1e9);
        if (rate > fastest_rate * tie) {
            fastest = variant;
            fastest_rate = rate;
        }
    }
    if (!fastest)
        bench->error = g_steal_pointer(&gravest);
    return fastest;
}

static char *cache_key(BrBench *bench, const BrTask *task, const GPtrArray *variants)
{
    const BrDeviceInfo *info = br_info(bench);
    g_autofree char *program = br_program_text(bench);
    GString *key = g_string_new(program);
    g_string_append_printf(key, "%s\n%s\n%s\n%s\n%u %d %u %u\n%s\n%s\n", BR_VERSION, info->api, info->name,
                           info->driver, info->compute_units, br_scale(bench), br_size_class(bench),
                           bench->back_offs, bench->current->keys, task->name ? task->name : "");
    for (guint i = 0; i < variants->len; i++)
        g_string_append_printf(key, "%s\n", (const char *)variants->pdata[i]);
    g_string_append_printf(key, "%s\n%s%" G_GUINT64_FORMAT "\n", info->library ? info->library : "",
                           info->fingerprint, bench->request->least_bytes);
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(bench->request->settings), (GCompareFunc)g_strcmp0);
    for (const GList *name = names; name; name = name->next)
        g_string_append_printf(key, "%s=%s\n", (const char *)name->data, br_setting(bench, name->data, ""));
    return g_string_free(key, FALSE);
}

/* An entry has two lines: the variant, and the word of the retuning that chose it, if one did. */
static const char *choose(BrBench *bench, const BrTask *task, gpointer state, const GPtrArray *variants)
{
    const char *retune = bench->request->retune;
    g_autofree char *key = cache_key(bench, task, variants);
    g_autoptr(GBytes) cached = bench->request->verbose ? NULL : br_cache_get(CACHE_KIND, key);
    g_auto(GStrv) lines = g_strsplit(cached ? g_bytes_get_data(cached, NULL) : "", "\n", 2);
    guint index = 0;
    if (lines[0] && (!retune || g_strcmp0(lines[1], retune) == 0) &&
        g_ptr_array_find_with_equal_func((GPtrArray *)variants, lines[0], g_str_equal, &index))
        return variants->pdata[index];
    const char *fastest = br_ok(bench) ? find_fastest(bench, task, state, variants) : NULL;
    g_autofree char *entry = fastest ? g_strjoin("\n", fastest, retune, NULL) : NULL;
    if (entry)
        br_cache_put(CACHE_KIND, key, entry, strlen(entry));
    return fastest;
}

static double prepare_first_suitable(BrBench *bench, const BrTask *task, gpointer state,
                                     const GPtrArray *variants)
{
    g_autoptr(GError) gravest = NULL;
    for (guint i = 0; i < variants->len; i++) {
        const double work = prepare(bench, task, state, variants->pdata[i]);
        if (variants->len == 1 || (!g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_UNSUPPORTED) &&
                                   !g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_NOT_BUILT)))
            return work;
        drop_out(bench, &gravest);
    }
    bench->error = g_steal_pointer(&gravest);
    return 0;
}

double br_tune(BrBench *bench, const BrTask *task, gpointer state)
{
    g_autoptr(GPtrArray) variants = variants_of(bench, task);
    if (!br_ok(bench))
        return 0;
    if (bench->request->every_variant) {
        bench->more_variants |= bench->forced_variant + 1 < variants->len;
        return prepare(bench, task, state, variants->pdata[MIN(bench->forced_variant, variants->len - 1)]);
    }
    if (variants->len == 1 || task->first_suitable || br_is_untimed(bench))
        return prepare_first_suitable(bench, task, state, variants);
    const char *winner = choose(bench, task, state, variants);
    if (winner)
        return prepare(bench, task, state, winner);
    br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "no variant of the kernel could be timed");
    return 0;
}
