#include "runner/run/resume.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
#include "runner/cli/sides-outcome.h"
#include "runner/slurm/fleet.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/output.h"
#include "runner/terminal/result-table.h"

/* A script that resumes after any mishap still gets its document. */
static int report_complete(const BrResult *result, const char *label, gboolean json, GError **error)
{
    br_print_warnings(result->warnings);
    br_print_note("%s is complete: there is nothing to resume.", label);
    return !json || br_print_result_json(result, error) ? BR_EXIT_OK : BR_EXIT_FAILED;
}

/* Takes the sides of each `ab` out of `unfinished`, and returns one of them for each. With nothing unfinished
 * it returns the latest identity if that is a side, so that a script which resumes still gets the gate's
 * answer. */
static GPtrArray *take_pairings(const char *result_path, const BrResult *result, GPtrArray *unfinished)
{
    GPtrArray *sides = g_ptr_array_new();
    BrIdentity *latest = br_result_latest_identity(result);
    if (unfinished->len == 0 && latest && br_sides_include(result_path, latest))
        g_ptr_array_add(sides, latest);
    g_autoptr(GHashTable) tokens = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = unfinished->len; i-- > 0;) {
        BrIdentity *identity = unfinished->pdata[i];
        if (!br_sides_include(result_path, identity))
            continue;
        g_ptr_array_remove_index(unfinished, i);
        if (g_hash_table_add(tokens, identity->pairing))
            g_ptr_array_insert(sides, 0, identity);
    }
    return sides;
}

static int resume_sides(const char *result_path, const BrIdentity *side, gboolean json)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(BrSides) sides = br_sides_reopen(result_path, side, &cause);
    const int code = sides ? br_sides_finish(sides, json, FALSE, &cause) : BR_EXIT_FAILED;
    if (cause)
        br_print_error("%s", cause->message);
    return code;
}

static int resume(const BrStored *stored, const char *label, const BrFleetOptions *options, GError **error)
{
    g_autofree char *result_path = br_store_result_path(stored->name, error);
    g_autoptr(BrResult) result = result_path ? br_store_load(result_path, stored->id, error) : NULL;
    if (!result)
        return BR_EXIT_FAILED;
    g_autoptr(GPtrArray) unfinished = g_ptr_array_new();
    for (guint i = 0; i < result->identities->len; i++)
        if (((const BrIdentity *)result->identities->pdata[i])->incomplete)
            g_ptr_array_add(unfinished, result->identities->pdata[i]);
    g_autoptr(GPtrArray) pairings = take_pairings(result_path, result, unfinished);
    BrFleetOutcome fleet;
    if (!br_fleet_resume(result_path, result, stored->id, unfinished, options, &fleet, error))
        return BR_EXIT_FAILED;
    if (fleet.batches == 0 && br_fleet_options_given(options)) {
        br_fail(error, BR_ERROR_USAGE, "%s was not run with --slurm", stored->name);
        return BR_EXIT_USAGE;
    }
    if (fleet.resumed + unfinished->len + pairings->len == 0)
        return report_complete(result, label, options->json, error);
    int code = br_interrupt_signal() ? BR_EXIT_OK
                                     : br_resume_identities(result_path, unfinished, options->json, error);
    for (guint i = 0; i < pairings->len && !br_interrupt_signal() && !*error; i++) {
        const int answer = resume_sides(result_path, pairings->pdata[i], options->json);
        code = MAX(code, answer);
    }
    return MAX(code, fleet.code);
}

static int run(const BrCall *call, GError **error)
{
    BrFleetOptions *options = call->options;
    options->json = call->json;
    g_autoptr(BrStored) stored = br_stored_find(call->operands[0], error);
    return stored ? resume(stored, call->operands[0], options, error) : BR_EXIT_FAILED;
}

const BrCommand br_command_resume = {
    .name = "resume",
    .operands = "RESULT[:ID]",
    .summary = "Finish a run that was interrupted",
    .help =
        "Runs the trials that the stored plan still lacks, on the same device and driver. With no ID, it\n"
        "finishes each unfinished identity of the result. After 'run --slurm' it submits a job for each\n"
        "node that lacks something, and waits for those that are still in the queue. After 'ab' it goes on\n"
        "with all the sides, for what is left of the budget, and answers as 'ab' does.\n\n"
        "Examples:\n"
        "  benchrun resume result-a:b\n"
        "  benchrun resume acceptance --sbatch=--time=120\n",
    .min_operands = 1,
    .max_operands = 1,
    BR_TAKES_OPTIONS(BrFleetOptions, br_fleet_options),
    .text_or_json = TRUE,
    .run = run,
};
