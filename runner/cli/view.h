/* What compare, export and show share: the options that select, reshape and judge results, and their effect.
 */
#pragma once

#include "result-store/formats/common/format.h"
#include "runner/cli/filter.h"

typedef struct {
    BrFilter filter;
    GStrv groups, order, highlighted;
    char *baseline_name, *per, *threshold, *drift, *chart, *title, *format, *path;
    gboolean by_quantity, normalize, anonymize, sort, split;
} BrViewOptions;

/* Those that select and reshape, and all of them. */
extern const BrCommandOption br_view_selections[], br_view_options[];

typedef struct {
    const BrViewOptions *given;
    BrResult *result; /* set by br_view_load() */
    BrRules rules;
    BrWriteOptions options;
} BrView;

/* Checks the values of the options, which must outlive the view. */
gboolean br_view_init(BrView *view, const BrViewOptions *given, GError **error);

/* The format that --format or the file's extension names, or else `usual`. Fails if the options do not suit
 * it. */
const BrFormat *br_view_format(const BrViewOptions *given, const char *usual, GError **error);

/* Reads and audits the sources, and then applies the options. The audit leaves flags and their evidence on
 * the values that it doubts. */
gboolean br_view_load(BrView *view, char *const *sources, GError **error);

/* Flags the values that the audit doubts, with the evidence, and prints its warnings. */
void br_view_audit(BrResult *result);

/* Takes off what the audit left, for a format that must read back as it was. */
void br_view_forget_audit(BrView *view);

/* Writes the loaded result to the file, the folder or standard output. */
gboolean br_view_write(const BrView *view, const BrFormat *format, GError **error);

void br_view_clear(BrView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrView, br_view_clear)
