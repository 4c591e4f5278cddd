#include "wrappers/measure/mismatch.h"

#include <string.h>

/* As in mismatch.cl. */
typedef struct {
    guint32 count_low, groups, count_high, kind;
    guint64 index, seen, expected;
} TallyWords;

BrMismatchTally br_mismatch_tally(BrBench *bench)
{
    return (BrMismatchTally){.words = br_buffer_from(bench, &(TallyWords){0}, sizeof(TallyWords))};
}

void br_enqueue_check(BrBench *bench, BrMismatchTally *tally, const BrLaunch *launch)
{
    g_assert(launch->argument_count < BR_MAX_ARGUMENTS);
    BrArgument arguments[BR_MAX_ARGUMENTS] = {BR_BUFFER(tally->words)};
    memcpy(arguments + 1, launch->arguments, launch->argument_count * sizeof *arguments);
    br_enqueue_launch(bench,
                      &(BrLaunch){launch->kernel, launch->grid, arguments, launch->argument_count + 1});
    tally->groups += launch->grid.groups[0] * launch->grid.groups[1];
}

BrMismatches br_read_mismatches(BrBench *bench, const BrMismatchTally *tally)
{
    TallyWords words = {0};
    br_download(bench, tally->words, 0, &words, sizeof words);
    return (BrMismatches){
        .complete = br_ok(bench) && tally->groups > 0 && words.groups == (guint32)tally->groups,
        .count = (guint64)words.count_high << 32 | words.count_low,
        .kind = (BrMismatchKind)(words.kind - 1),
        .index = words.index,
        .seen = words.seen,
        .expected = words.expected,
    };
}

static double real_of(BrMismatchKind kind, guint64 bits)
{
    const union {
        guint32 bits;
        float real;
    } narrow = {(guint32)bits};
    const union {
        guint64 bits;
        double real;
    } wide = {bits};
    return kind == BR_MISMATCH_FLOAT ? narrow.real : wide.real;
}

static char *describe_mismatch(const BrMismatches *found)
{
    if (found->kind == BR_MISMATCH_UNWRITTEN)
        return g_strdup("was left unwritten");
    if (found->kind == BR_MISMATCH_WORD)
        return g_strdup_printf("is 0x%08x, not 0x%08x", (guint32)found->seen, (guint32)found->expected);
    const int digits = found->kind == BR_MISMATCH_FLOAT ? 9 : 17;
    return g_strdup_printf("is %.*g, not %.*g", digits, real_of(found->kind, found->seen), digits,
                           real_of(found->kind, found->expected));
}

gboolean br_expect_clean_tally(BrBench *bench, const char *what, const BrMismatchTally *tally)
{
    const BrMismatches found = br_read_mismatches(bench, tally);
    if (!br_expect(bench, found.complete, "the device did not run all of the check") || found.count == 0)
        return br_ok(bench);
    g_autofree char *description = describe_mismatch(&found);
    return br_expect(bench, FALSE, "%s %" G_GUINT64_FORMAT " %s (%" G_GUINT64_FORMAT " wrong in all)", what,
                     found.index, description, found.count);
}

gboolean br_expect_check(BrBench *bench, const char *what, const BrLaunch *launch)
{
    BrMismatchTally tally = br_mismatch_tally(bench);
    br_enqueue_check(bench, &tally, launch);
    return br_expect_clean_tally(bench, what, &tally);
}
