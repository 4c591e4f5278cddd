#include "wrappers/measure/fault.h"

#include "wrappers/measure/corrupt.h"
#include "wrappers/measure/cut.h"
#include "wrappers/measure/timer.h"

const char *const br_fault_names[BR_FAULTS] = {
    [BR_FAULT_NAN] = "nan", [BR_FAULT_VALUE] = "value", [BR_FAULT_GROUP] = "group"};

/* The same for a case whichever other keys and faults are wanted, so that --seed repeats it alone. */
static GRand *new_random(const BrBench *bench)
{
    const guint32 seeds[] = {br_seed(bench), g_str_hash(bench->current->keys), bench->plant.fault,
                             bench->checks, bench->forced_variant};
    return g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
}

static double whole_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    if (bench->request->faults & 1U << BR_FAULT_GROUP && bench->plant.check == 0)
        return br_uncut_step(bench, task, state);
    br_poison_outputs(bench, task, state);
    return br_time_batch(bench, task, state, steps);
}

static double faulty_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    BrPlant *plant = &bench->plant;
    g_autoptr(GRand) random = new_random(bench);
    const gboolean cut = plant->fault == BR_FAULT_GROUP;
    const double seconds =
        cut ? br_cut_step(bench, task, state, random, plant->story) : whole_batch(bench, task, state, steps);
    br_finish(bench);
    if (bench->outputs->len == 0)
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "the task declares no output");
    if (br_ok(bench) && !cut)
        br_corrupt_element(bench, plant->fault, random, plant->story);
    plant->done = br_ok(bench);
    return seconds;
}

double br_checked_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    const gboolean faulty = bench->checks + 1 == bench->plant.check;
    const double seconds = (faulty ? faulty_batch : whole_batch)(bench, task, state, steps);
    if (br_ok(bench)) {
        bench->checks++;
        task->check(bench, state);
    }
    return seconds;
}
