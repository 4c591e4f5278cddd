/* A pattern test of nearly all free memory, at nearly full bandwidth.
 *
 * A pass goes over all of the memory, and a cycle has the passes of every pattern. A word is read only after
 * about half of the memory or more has gone by since its last use, so no cache can serve it. Settings:
 * `duration` in seconds, and `mib`, the most memory to take. */
#include "wrappers/measure/data.h"
#include "wrappers/measure/long-run.h"
#include "wrappers/workloads/common/all-memory.h"
#include "wrappers/workloads/common/memory-errors.h"

enum {
    VECTOR_WORDS = 4,
    VECTOR_BYTES = 16,
    SAMPLES_PER_CHUNK = 3,
};

/* As in memtest.cl. */
typedef enum {
    OWN_ADDRESS,
    ONE_WORD,
    RANDOM_WORDS,
    PATTERN_KINDS
} PatternKind;

typedef struct {
    PatternKind kind;
    guint32 key; /* the one word, or the seed of the random ones */
    gboolean inverted;
} Pattern;

typedef enum {
    WRITE,
    READ,
    INVERT, /* reads the pattern and writes its opposite */
    ACTIONS
} PassAction;

typedef struct {
    PatternKind kind;
    PassAction action;
    gboolean inverted;
    enum {
        UP,
        DOWN,
        LOWER_HALF
    } course;
} MemoryPass;

// clang-format off
static const MemoryPass cycle[] = {
    {OWN_ADDRESS, WRITE, FALSE, UP},  {OWN_ADDRESS, READ, FALSE, UP},
    {OWN_ADDRESS, WRITE, TRUE, UP},   {OWN_ADDRESS, READ, TRUE, UP},
    /* Moving inversions. Before they turn round, a read of the other end empties the caches. */
    {ONE_WORD, WRITE, FALSE, UP},     {ONE_WORD, INVERT, FALSE, UP},   {ONE_WORD, READ, TRUE, LOWER_HALF},
    {ONE_WORD, INVERT, TRUE, DOWN},   {ONE_WORD, READ, FALSE, DOWN},
    {RANDOM_WORDS, WRITE, FALSE, UP}, {RANDOM_WORDS, READ, FALSE, UP},
    {RANDOM_WORDS, WRITE, TRUE, UP},  {RANDOM_WORDS, READ, TRUE, UP},
};
// clang-format on

/* Where the kernels that read put what they find. */
typedef struct {
    BrMismatchTally tally;
    const BrBuffer *damage; /* a BrDamage for each chunk */
} Evidence;

typedef struct {
    BrAllMemory memory;
    gpointer kernels[ACTIONS];
    guint items;
    guint group_bytes[ACTIONS];
    Evidence evidence;

    guint cycles; /* that are complete */
    const MemoryPass *pass;
    double bytes[ACTIONS], seconds[ACTIONS];
    BrMemoryErrors errors;
    guint failed_kinds; /* a bit for each */
} Memtest;

static Evidence new_evidence(BrBench *bench)
{
    BrDamage none[BR_MOST_CHUNKS];
    for (guint i = 0; i < BR_MOST_CHUNKS; i++)
        none[i] = BR_NO_DAMAGE;
    return (Evidence){br_mismatch_tally(bench), br_buffer_from(bench, none, sizeof none)};
}

/* The one word is zero, then alternating bits, and then by turns a shifting bit and a random word. */
static Pattern pattern_of(const BrBench *bench, const MemoryPass *pass, guint number)
{
    const guint32 random = br_noise(br_seed(bench), number);
    const guint32 word = number == 0   ? 0
                         : number == 1 ? 0x55555555U
                         : number % 2  ? random
                                       : 1U << number / 2 % 32;
    return (Pattern){pass->kind, pass->kind == ONE_WORD ? word : random, pass->inverted};
}

static void launch(BrBench *bench, const Memtest *test, Evidence *evidence, guint chunk,
                   const MemoryPass *pass)
{
    const Pattern pattern = pattern_of(bench, pass, test->cycles);
    const BrBuffer *cells = test->memory.chunks[chunk];
    const BrGrid grid = BR_GRID(cells->size / test->group_bytes[pass->action], test->items);
    const guint64 base = test->memory.bases[chunk];
    const guint32 flip = pattern.inverted ? G_MAXUINT32 : 0;
    if (pass->action == WRITE)
        br_launch(bench, test->kernels[WRITE], grid, BR_BUFFER(cells), BR_ULONG(base), BR_UINT(pattern.kind),
                  BR_UINT(pattern.key), BR_UINT(flip));
    else
        br_launch_check(bench, &evidence->tally, test->kernels[pass->action], grid,
                        BR_BUFFER(evidence->damage), BR_UINT(chunk), BR_BUFFER(cells), BR_ULONG(base),
                        BR_UINT(pattern.kind), BR_UINT(pattern.key), BR_UINT(flip),
                        BR_UINT(pass->course == DOWN));
}

static void enqueue_pass(BrBench *bench, gpointer state)
{
    Memtest *test = state;
    const BrAllMemory *memory = &test->memory;
    for (guint i = 0; i < memory->count; i++) {
        const guint chunk = test->pass->course == DOWN ? memory->count - 1 - i : i;
        if (test->pass->course == LOWER_HALF && memory->bases[chunk] >= memory->bytes / 2)
            break;
        launch(bench, test, &test->evidence, chunk, test->pass);
        test->bytes[test->pass->action] += (double)memory->chunks[chunk]->size;
    }
}

static void count_errors(BrBench *bench, Memtest *test, PatternKind kind)
{
    const BrMismatches reads = br_read_mismatches(bench, &test->evidence.tally);
    if (!br_expect(bench, reads.complete, "the device did not run all of the check"))
        return;
    const guint64 in_pass = reads.count - test->errors.reads.count;
    test->errors.reads = reads;
    test->errors.most_in_a_pass = MAX(test->errors.most_in_a_pass, in_pass);
    test->failed_kinds |= (guint)(in_pass > 0) << kind;
}

static void expect_no_errors(BrBench *bench, Memtest *test)
{
    const BrDamage *damage = test->errors.reads.count > 0 ? br_fetch(bench, test->evidence.damage) : NULL;
    if (!damage || !br_ok(bench))
        return;
    for (guint i = 0; i < test->memory.count; i++)
        br_memory_errors_add(&test->errors, &damage[i], test->memory.bases[i]);
    test->errors.in_every_pattern = test->failed_kinds == (1U << PATTERN_KINDS) - 1;
    br_memory_errors_report(bench, &test->errors);
}

/* It goes on after an error, since only all patterns together tell the cause. Returns FALSE if it was
 * stopped. */
static gboolean run_cycle(BrBench *bench, Memtest *test)
{
    const MemoryPass *end = cycle + G_N_ELEMENTS(cycle);
    for (test->pass = cycle; test->pass < end && br_ok(bench) && !br_long_run_is_stopped(); test->pass++) {
        test->seconds[test->pass->action] += br_time_once(bench, enqueue_pass, test);
        if (test->pass->action != WRITE)
            count_errors(bench, test, test->pass->kind);
    }
    expect_no_errors(bench, test);
    test->cycles += test->pass == end;
    return test->pass == end;
}

/* ---- Evidence that the test can fail ---- */

static const MemoryPass random_write = {RANDOM_WORDS, WRITE, FALSE, UP},
                        random_read = {RANDOM_WORDS, READ, FALSE, UP};

/* Kernels that agreed on a wrong pattern, or on leaving some memory out, would find no error. */
static void confirm_on_host(BrBench *bench, const Memtest *test, const Pattern *pattern)
{
    for (guint i = 0; i < test->memory.count * SAMPLES_PER_CHUNK && br_ok(bench); i++) {
        const guint chunk = i / SAMPLES_PER_CHUNK,
                    sample = i % SAMPLES_PER_CHUNK < 2 ? i % SAMPLES_PER_CHUNK : i;
        const BrBuffer *cells = test->memory.chunks[chunk];
        const guint64 offset =
            br_sample_index(bench, sample, cells->size / sizeof(guint32)) * sizeof(guint32);
        const guint64 address = test->memory.bases[chunk] + offset;
        const guint32 plain = br_noise(pattern->key, address / sizeof(guint32));
        const guint32 expected = pattern->inverted ? ~plain : plain;
        guint32 seen = 0;
        br_download(bench, cells, offset, &seen, sizeof seen);
        br_expect(bench, seen == expected, "the host reads 0x%08x for 0x%08x at 0x%" G_GINT64_MODIFIER "x",
                  seen, expected, address);
    }
}

/* Each kernel that reads must find every word of the smallest chunk wrong when told to expect its opposite.
 */
static void expect_sight(BrBench *bench, const Memtest *test, PassAction action)
{
    const guint chunk = test->memory.count - 1;
    const guint64 words = test->memory.chunks[chunk]->size / sizeof(guint32);
    Evidence evidence = new_evidence(bench);
    launch(bench, test, NULL, chunk, &random_write);
    launch(bench, test, &evidence, chunk, &(MemoryPass){RANDOM_WORDS, action, TRUE, UP});
    const guint64 found = br_read_mismatches(bench, &evidence.tally).count;
    BrDamage damage = BR_NO_DAMAGE;
    br_download(bench, evidence.damage, chunk * sizeof damage, &damage, sizeof damage);
    br_expect(bench, found == words && damage.first == 0 && damage.last == words - 1,
              "the test does not see all of %" G_GUINT64_FORMAT " words that it was given wrong", words);
}

/* And it must find single bits. They are a group and one vectors apart, so that each is the only fault that
 * its item meets, and they come to lie in every word that an item reads. */
static void expect_sharp_sight(BrBench *bench, const Memtest *test, PassAction action)
{
    const guint chunk = test->memory.count - 1, bytes = test->group_bytes[action];
    const guint reads = bytes / VECTOR_BYTES / test->items;
    guint32 *words = br_pageable(bench, bytes);
    Evidence evidence = new_evidence(bench);
    for (guint lane = 0; lane < VECTOR_WORDS && br_ok(bench); lane++) {
        launch(bench, test, NULL, chunk, &random_write);
        br_download(bench, test->memory.chunks[chunk], 0, words, bytes);
        for (guint i = 0; i < reads; i++)
            words[(gsize)i * (test->items + 1) % (bytes / VECTOR_BYTES) * VECTOR_WORDS + lane] ^=
                1U << (i * VECTOR_WORDS + lane) % 32;
        br_upload(bench, test->memory.chunks[chunk], 0, words, bytes);
        launch(bench, test, &evidence, chunk, &(MemoryPass){RANDOM_WORDS, action, FALSE, UP});
    }
    const guint64 found = br_read_mismatches(bench, &evidence.tally).count;
    br_expect(bench, found == (guint64)reads * VECTOR_WORDS,
              "the test finds %" G_GUINT64_FORMAT " of %u bits that it was given wrong", found,
              reads * VECTOR_WORDS);
}

/* Follows the first cycle, whose last pattern the memory still holds. */
static void expect_sound_test(BrBench *bench, const Memtest *test)
{
    const Pattern held = pattern_of(bench, &cycle[G_N_ELEMENTS(cycle) - 1], 0);
    confirm_on_host(bench, test, &held);
    for (PassAction action = READ; action <= INVERT; action++) {
        expect_sight(bench, test, action);
        expect_sharp_sight(bench, test, action);
    }
}

/* ---- The task, which readies the kernels and warms the device up on the first chunk ---- */

static double prepare(BrBench *bench, gpointer state)
{
    static const char *const names[ACTIONS] = {"write_pattern", "read_pattern", "invert_pattern"};
    Memtest *test = state;
    const guint64 least_bytes = test->memory.chunks[test->memory.count - 1]->size;
    test->items = br_parameter(bench, "GROUP", 0);
    for (PassAction action = 0; action < ACTIONS; action++) {
        const guint bytes =
            test->items * br_parameter(bench, action == WRITE ? "WRITES" : "READS", 0) * VECTOR_BYTES;
        if (test->items > br_info(bench)->max_group_items || bytes == 0 || least_bytes % bytes != 0)
            return 0;
        test->group_bytes[action] = bytes;
        test->kernels[action] = br_kernel(bench, names[action]);
    }
    return (double)test->memory.chunks[0]->size;
}

static void step(BrBench *bench, gpointer state)
{
    launch(bench, state, NULL, 0, &random_write);
}

static void poison(BrBench *bench, gpointer state)
{
    br_output(bench, ((Memtest *)state)->memory.chunks[0], BR_ELEMENT_WORD);
}

static void check(BrBench *bench, gpointer state)
{
    Memtest *test = state;
    launch(bench, test, &test->evidence, 0, &random_read);
    count_errors(bench, test, RANDOM_WORDS);
    if (test->errors.reads.count > 0)
        run_cycle(bench, test);
}

/* ---- The case ---- */

static guint64 read_cap_bytes(BrBench *bench)
{
    const guint64 by_scale =
        br_by_scale(bench, 256 * BR_KIB, br_on_cpu(bench) ? 64 * BR_MIB : BR_GIB, G_MAXUINT64);
    const char *text = br_setting(bench, "mib", "all");
    guint64 mib = 0;
    if (g_str_equal(text, "all"))
        return by_scale;
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT32, &mib, NULL))
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED,
                        "mib takes a whole number from 1, or all, not '%s'", text);
    return MIN(mib * BR_MIB, by_scale);
}

static void run_cycles(BrBench *bench, Memtest *test, double seconds)
{
    BrLongRun run = br_long_run_start(bench, seconds);
    do {
        const gboolean is_whole = run_cycle(bench, test);
        if (is_whole && test->cycles == 1)
            expect_sound_test(bench, test);
        br_long_run_progress(bench, &run, "no error in %u cycle%s", test->cycles,
                             test->cycles == 1 ? "" : "s");
    } while (br_ok(bench) && !br_long_run_is_stopped() && br_now_s() < run.start_s + run.seconds);
    if (test->cycles == 0)
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED, "it was stopped before it had tested the memory");
    br_long_run_end(bench, &run);
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const double seconds = br_read_duration_s(bench, "30");
    Memtest test = {.evidence = new_evidence(bench)};
    br_take_all_memory(bench, read_cap_bytes(bench), &test.memory);
    if (!br_ok(bench))
        return;
    br_detail_size(bench, test.memory.bytes);
    br_detail_count(bench, test.memory.free_is_known ? "free_bytes" : "total_bytes", test.memory.free_bytes);
    br_detail_count(bench, "buffers", test.memory.count);
    const BrTask task = {
        .gpu_variants = "GROUP=256 WRITES=4 READS=8 STREAM=1 | GROUP=64 WRITES=4 READS=8 STREAM=0",
        .cpu_variants = "GROUP=256 WRITES=4 READS=4 STREAM=0",
        .first_suitable = TRUE,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    br_measure(bench, &task, &test);
    if (br_ok(bench))
        run_cycles(bench, &test, seconds);
    br_detail_count(bench, "cycles", test.cycles);
    br_report(bench, "memtest_write", test.bytes[WRITE] / test.seconds[WRITE], BR_LIMIT_MEMORY);
    br_report(bench, "memtest_read", test.bytes[READ] / test.seconds[READ], BR_LIMIT_MEMORY);
    br_report(bench, "memtest_share", 100 * (double)test.memory.bytes / (double)test.memory.free_bytes,
              BR_LIMIT_NONE);
}

static const BrCase cases[] = {
    {"memtest_write memtest_read memtest_share", run, NULL},
    {0},
};

const BrWorkload br_workload_memtest = {.name = "memtest", .source = "memtest.cl", .cases = cases};
