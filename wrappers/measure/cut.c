#include "wrappers/measure/cut.h"

#include "wrappers/measure/corrupt.h"
#include "wrappers/measure/instrument.h"
#include "wrappers/measure/timer.h"

/* The task's reset is not part of the cut. */
static void step_under_cut(BrBench *bench, gpointer state)
{
    bench->cut->active = TRUE;
    bench->cut->step(bench, state);
    bench->cut->active = FALSE;
}

/* Poisons and steps. `record`, unless it is NULL, goes to the device before and comes back after. */
static double run_step(BrBench *bench, const BrTask *task, gpointer state, BrCut *cut, BrCutRecord *record)
{
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    cut->step = task->step;
    cut->seen = kernels;
    cut->transfers = 0;
    cut->record = record ? br_buffer_from(bench, record, sizeof *record) : NULL;
    br_poison_outputs(bench, task, state);
    BrTask wrapped = *task;
    wrapped.step = step_under_cut;
    bench->cut = cut;
    const double seconds = br_time_batch(bench, &wrapped, state, 1);
    bench->cut = NULL;
    cut->kernels = kernels->len;
    br_finish(bench);
    if (record)
        br_download(bench, cut->record, 0, record, sizeof *record);
    return seconds;
}

/* The loop with the most turns. BR_LOSE_ITEMS if no item takes a second turn of any. */
static guint busiest_loop(const BrCutRecord *record)
{
    guint busiest = 0;
    for (guint loop = 1; loop < BR_MOST_LOOPS; loop++)
        if (record->turns[loop] > record->turns[busiest])
            busiest = loop;
    return record->turns[busiest] == 0 || record->turns[busiest] == record->visits ? BR_LOSE_ITEMS : busiest;
}

/* Finds a group that has work, and what it is to lose. A group that takes no turn may be idle, as the last
 * ones of a search with a short queue are, so earlier ones are tried in its place. */
static BrCutRecord plan_cut(BrBench *bench, const BrTask *task, gpointer state, BrCut *cut, GRand *random)
{
    const guint32 first_place = g_rand_int(random);
    for (guint32 place = first_place; br_ok(bench); place /= 16) {
        BrCutRecord probe = {.place = place, .loop = BR_LOSE_NOTHING};
        run_step(bench, task, state, cut, &probe);
        const guint loop = busiest_loop(&probe);
        if (loop != BR_LOSE_ITEMS) {
            /* From every other turn to the first half of them. */
            const gint32 shifts = (gint32)g_bit_storage(probe.turns[loop] / probe.visits / 2);
            return (BrCutRecord){
                .place = place, .loop = loop, .shift = (guint32)g_rand_int_range(random, 0, shifts)};
        }
        if (probe.group == 0)
            break;
    }
    return (BrCutRecord){.place = first_place, .loop = BR_LOSE_ITEMS};
}

static double cut_kernel(BrBench *bench, const BrTask *task, gpointer state, BrCut *cut, GRand *random,
                         GString *story)
{
    cut->kernel = (guint)g_rand_int_range(random, 1, (gint32)cut->kernels + 1);
    BrCutRecord record = plan_cut(bench, task, state, cut, random);
    const double seconds = run_step(bench, task, state, cut, &record);
    if (record.loop == BR_LOSE_ITEMS ? record.visits == 0 : record.turns[record.loop] == 0)
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "the chosen group skipped nothing");
    if (!br_ok(bench))
        return seconds;
    g_string_append_printf(story, "group %u of %s ", record.group, cut->name);
    if (record.loop == BR_LOSE_ITEMS)
        g_string_append(story, "lost every other item");
    else
        g_string_append_printf(story, "skipped, %u at a time, half the turns of the loop at line %u",
                               1U << record.shift, record.loop % BR_FILE_LINES);
    return seconds;
}

static double cut_transfer(BrBench *bench, const BrTask *task, gpointer state, BrCut *cut, GRand *random,
                           GString *story)
{
    cut->transfer = (guint)g_rand_int_range(random, 1, (gint32)cut->transfers + 1);
    cut->place = g_rand_double(random);
    const double seconds = run_step(bench, task, state, cut, NULL);
    if (cut->lost_bytes == 0)
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "the chosen transfer lost nothing");
    g_string_append_printf(story, "transfer %u of %u left out %u bytes, %.1f%% of the way", cut->transfer,
                           cut->transfers, cut->lost_bytes, 100 * cut->place);
    return seconds;
}

double br_cut_step(BrBench *bench, const BrTask *task, gpointer state, GRand *random, GString *story)
{
    /* A whole step comes first, as in a real run, where the buffers hold what earlier steps left. */
    BrCut cut = {0};
    double seconds = run_step(bench, task, state, &cut, NULL);
    br_watch_for_stall(TRUE);
    if (cut.kernels > 0)
        seconds = cut_kernel(bench, task, state, &cut, random, story);
    else if (cut.transfers > 0)
        seconds = cut_transfer(bench, task, state, &cut, random, story);
    else if (br_ok(bench) && bench->outputs->len > 0)
        br_poison_piece(bench, random, story);
    br_watch_for_stall(FALSE);
    return seconds;
}

double br_uncut_step(BrBench *bench, const BrTask *task, gpointer state)
{
    return run_step(bench, task, state, &(BrCut){.every_kernel = TRUE},
                    &(BrCutRecord){.loop = BR_LOSE_NOTHING});
}
