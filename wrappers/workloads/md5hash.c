/* SHOC's MD5Hash: an exhaustive search for the key that has a given digest. md5hash.cl numbers the keys. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"

enum {
    SOUGHT_SAMPLE = 37,
    SAMPLED_GROUP = 2,
    DIGEST_WORDS = 4,
    MAX_LENGTH = 7,
    LARGE_GPU_UNITS = 64,
    KEY_FLOPS = 600, /* that a GPU could do in the time of one hash */
};

typedef struct {
    guint length; /* in bytes */
    guint values; /* of a byte */
} KeySpace;

typedef struct {
    guint32 stem;
    guint32 first_byte;
} Match;

typedef struct {
    KeySpace space;
    guint64 keys;
    guint64 sought;
    guint32 digest[DIGEST_WORDS];
    GChecksum *md5;
    BrBuffer *found;
    BrBuffer *tried;
    BrBuffer *sums;
    guint64 group_keys;
    gpointer kernel;
    BrGrid grid;
} KeySearch;

static void host_digest(const KeySearch *search, guint64 index, guint32 digest[DIGEST_WORDS])
{
    guint8 key[MAX_LENGTH];
    for (guint i = 0; i < search->space.length; i++, index /= search->space.values)
        key[i] = (guint8)(index % search->space.values);
    gsize size = DIGEST_WORDS * sizeof(guint32);
    g_checksum_reset(search->md5);
    g_checksum_update(search->md5, key, search->space.length);
    g_checksum_get_digest(search->md5, (guint8 *)digest, &size);
}

static double prepare(BrBench *bench, gpointer state)
{
    KeySearch *search = state;
    const guint items = br_parameter(bench, "GROUP", 1);
    search->group_keys = (guint64)items * br_parameter(bench, "WIDTH", 1) * search->space.values;
    search->grid = BR_GRID(br_divide_up(search->keys, search->group_keys), items);
    search->tried = br_buffer(bench, search->grid.groups[0] * sizeof(guint32));
    search->sums = br_buffer(bench, search->tried->size);
    search->kernel = br_kernel(bench, "md5hash_search");
    return (double)search->keys;
}

static void step(BrBench *bench, gpointer state)
{
    const KeySearch *search = state;
    const guint32 *digest = search->digest;
    br_launch(bench, search->kernel, search->grid, BR_BUFFER(search->found), BR_BUFFER(search->tried),
              BR_BUFFER(search->sums), BR_UINT(search->keys / search->space.values), BR_UINT(digest[0]),
              BR_UINT(digest[1]), BR_UINT(digest[2]), BR_UINT(digest[3]), BR_UINT(1));
}

static void poison(BrBench *bench, gpointer state)
{
    const KeySearch *search = state;
    br_output(bench, search->found, BR_ELEMENT_WORD);
    br_output(bench, search->tried, BR_ELEMENT_WORD);
    br_output(bench, search->sums, BR_ELEMENT_WORD);
}

static guint64 keys_of_group(const KeySearch *search, guint64 group)
{
    return MIN(search->group_keys, search->keys - group * search->group_keys);
}

static guint32 host_sum(const KeySearch *search, guint64 group)
{
    guint32 sum = 0, digest[DIGEST_WORDS];
    for (guint64 i = 0; i < keys_of_group(search, group); i++) {
        host_digest(search, group * search->group_keys + i, digest);
        sum += digest[1];
    }
    return sum;
}

/* MD5 has no invariant, so a second kernel hashes every key again. The host confirms one group meanwhile. */
static void check(BrBench *bench, gpointer state)
{
    const KeySearch *search = state;
    Match match = {0};
    br_download(bench, search->found, 0, &match, sizeof match);
    br_expect(bench, (guint64)match.stem * search->space.values + match.first_byte == search->sought,
              "the search did not find key %" G_GUINT64_FORMAT, search->sought);

    const guint64 groups = search->grid.groups[0], sampled = br_sample_index(bench, SAMPLED_GROUP, groups);
    guint32 sum = 0;
    br_download(bench, search->sums, sampled * sizeof sum, &sum, sizeof sum);
    const guint32 *tried = br_fetch(bench, search->tried);
    BrMismatchTally tally = br_mismatch_tally(bench);
    br_launch_check(bench, &tally, br_kernel(bench, "md5hash_check"), search->grid, BR_BUFFER(search->sums),
                    BR_UINT(search->keys / search->space.values), BR_UINT(1));
    for (guint64 group = 0; group < groups && br_ok(bench); group++)
        br_expect_near(bench, tried[group], (double)keys_of_group(search, group), 0,
                       "the number of keys tried by group", group);
    br_expect(bench, sum == host_sum(search, sampled),
              "the digests of group %" G_GUINT64_FORMAT " have the wrong sum", sampled);
    br_expect_clean_tally(bench, "the sum of the digests of group", &tally);
}

/* The search touches no memory, so the automatic size only has to fill the device and fit the time. */
static KeySpace choose_space(const BrBench *bench)
{
    static const KeySpace classes[] = {{7, 10}, {5, 35}, {6, 25}, {5, 70}};
    static const KeySpace tiny = {4, 7}, quick_cpu = {5, 16}, full_cpu = {5, 21};
    if (br_size_class(bench) > 0)
        return classes[br_size_class(bench) - 1];
    if (br_scale(bench) == BR_SCALE_TINY)
        return tiny;
    if (br_scale(bench) == BR_SCALE_QUICK)
        return br_on_cpu(bench) ? quick_cpu : classes[1];
    if (br_on_cpu(bench))
        return full_cpu;
    const KeySpace *space = &classes[br_info(bench)->compute_units < LARGE_GPU_UNITS ? 2 : 3];
    while (space > classes &&
           br_stalls_display(bench, pow(space->values, space->length) * KEY_FLOPS, BR_LIMIT_FP32))
        space--;
    return *space;
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(GChecksum) md5 = g_checksum_new(G_CHECKSUM_MD5);
    KeySearch search = {
        .space = choose_space(bench), .keys = 1, .md5 = md5, .found = br_buffer(bench, sizeof(Match))};
    for (guint i = 0; i < search.space.length; i++)
        search.keys *= search.space.values;
    search.sought = br_sample_index(bench, SOUGHT_SAMPLE, search.keys);
    host_digest(&search, search.sought, search.digest);
    br_define(bench, "LENGTH=%u VALUES=%u", search.space.length, search.space.values);

    const BrTask task = {
        .gpu_variants = "WIDTH=1 GROUP=128",
        .cpu_variants = "WIDTH=16 GROUP=4",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &search);
    br_detail_count(bench, "keys", search.keys);
    br_report(bench, br_key(bench), br_rate(timing), BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"md5hash", run, NULL}, {0}};

const BrWorkload br_workload_md5hash = {.name = "md5hash", .source = "md5hash.cl", .cases = cases};
