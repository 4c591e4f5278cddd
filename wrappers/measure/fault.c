#include "wrappers/measure/fault.h"

#include "wrappers/measure/corrupt.h"
#include "wrappers/measure/timer.h"

const char *const br_fault_names[BR_FAULTS] = {[BR_FAULT_NAN] = "nan", [BR_FAULT_VALUE] = "value"};

/* The same for a case whichever other keys and faults are wanted, so that --seed repeats it alone. */
static GRand *new_random(const BrBench *bench)
{
    const guint32 seeds[] = {br_seed(bench), g_str_hash(bench->current->keys), bench->plant.fault,
                             bench->checks, bench->forced_variant};
    return g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
}

static double faulty_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    if (bench->outputs->len == 0)
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "the task declares no output");
    const double seconds = br_time_batch(bench, task, state, steps);
    br_finish(bench);
    g_autoptr(GRand) random = new_random(bench);
    if (br_ok(bench))
        br_corrupt_element(bench, bench->plant.fault, random, bench->plant.story);
    bench->plant.done = br_ok(bench);
    return seconds;
}

double br_checked_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    g_array_set_size(bench->outputs, 0);
    if (task->poison && br_ok(bench))
        task->poison(bench, state);
    const gboolean faulty = bench->checks + 1 == bench->plant.check;
    const double seconds = (faulty ? faulty_batch : br_time_batch)(bench, task, state, steps);
    if (br_ok(bench)) {
        bench->checks++;
        task->check(bench, state);
    }
    return seconds;
}
