/* The rate of atomic adds: to a word for each item, to one contended word, and in local memory. */
#include "wrappers/measure/data.h"

#define SEED 23
#define RISE 0x9E3779B1U

static const double launch_s = 2e-3;

typedef struct {
    const char *kernel;
    gboolean contended;
    const char *gpu_variants;
} Target;

typedef struct {
    const Target *target;
    gpointer kernel;
    BrGrid grid;
    guint32 turns;
    guint32 launches; /* since the words were cleared */
    BrBuffer *words;
} Atomics;

static void step(BrBench *bench, gpointer state)
{
    Atomics *atomics = state;
    atomics->launches++;
    br_launch(bench, atomics->kernel, atomics->grid, BR_BUFFER(atomics->words),
              BR_UINT(atomics->target->contended ? 0 : G_MAXUINT32), BR_UINT(atomics->turns));
}

/* The count stays odd, so that multiplying by it loses no bit of a sum. */
static void fit_turns(BrBench *bench, Atomics *atomics)
{
    const guint32 most_turns = 1 << 20;
    for (atomics->turns = 3; !br_is_untimed(bench) && br_ok(bench) && atomics->turns < most_turns;) {
        const double growth = launch_s / br_time_step(bench, step, atomics);
        if (!(growth > 2))
            return;
        atomics->turns = (guint32)(atomics->turns * MIN(growth, 16)) | 1;
    }
}

/* `fills` is how many times the groups fill the device. */
static double prepare(BrBench *bench, gpointer state)
{
    Atomics *atomics = state;
    const guint items = br_parameter(bench, "GROUP", 1);
    const guint64 groups = br_filling_groups(bench, items) *
                           (br_scale(bench) == BR_SCALE_TINY ? 1 : br_parameter(bench, "fills", 1));
    atomics->kernel = br_kernel(bench, atomics->target->kernel);
    atomics->grid = BR_GRID(groups, items);
    atomics->words = br_buffer(bench, (atomics->target->contended ? 1 : groups * items) * sizeof(guint32));
    br_fill_word(bench, atomics->words, 0);
    fit_turns(bench, atomics);
    return (double)(groups * items) * atomics->turns;
}

static void poison(BrBench *bench, gpointer state)
{
    Atomics *atomics = state;
    atomics->launches = 0;
    br_fill_word(bench, atomics->words, 0);
    br_output_part(bench, atomics->words, 0, atomics->words->size, BR_ELEMENT_WORD);
}

static void check(BrBench *bench, gpointer state)
{
    const Atomics *atomics = state;
    const guint64 count = atomics->words->size / sizeof(guint32), turns = atomics->turns;
    const guint32 rises = RISE * (guint32)(turns * (turns - 1) / 2);
    g_autofree guint32 *expected = g_new0(guint32, count);
    for (guint64 item = 0; item < atomics->grid.groups[0] * atomics->grid.items[0]; item++)
        expected[atomics->target->contended ? 0 : item] +=
            atomics->launches * (atomics->turns * br_noise(SEED, item) + rises);
    br_expect_repeating(bench, atomics->words, expected, (guint)count);
}

static void run(BrBench *bench, gconstpointer data)
{
    Atomics atomics = {.target = data};
    const BrTask task = {
        .gpu_variants = atomics.target->gpu_variants,
        .cpu_variants = "GROUP=256",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    br_report(bench, br_key(bench), br_rate(br_measure(bench, &task, &atomics)), BR_LIMIT_NONE);
}

static const BrCase cases[] = {
    {"atomic_add", run, &(Target){"add_in_global", FALSE, "GROUP=256 fills=16,4,1"}},
    {"atomic_add_contended", run, &(Target){"add_in_global", TRUE, "GROUP=256"}},
    {"atomic_add_local", run, &(Target){"add_in_local", FALSE, "GROUP=256"}},
    {0},
};

const BrWorkload br_workload_atomics = {.name = "atomics", .source = "atomics.cl", .cases = cases};
