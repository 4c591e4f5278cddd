/* Choosing identities and rows by what a user typed. Each fails with a usage error when a name matches
 * nothing. */
#pragma once

#include "runner/cli/command.h"

#include "result-store/model/result.h"

/* Each of the lists holds one entry per use of its option, or is NULL. */
typedef struct {
    GStrv only;  /* "ID,ID,..."; a source's name stands for all its identities */
    GStrv tests; /* "NAME,NAME,...", with * and ? as wildcards */
    GStrv rows;  /* a row's key, or part of its label */
} BrFilter;

#define BR_FILTER_OPTIONS(filter)                                                                            \
    BR_OPTION_LIST("only", 0, &(filter).only, "ID,...", "Keep only these identities"),                       \
        BR_OPTION_LIST("test", 0, &(filter).tests, "TEST,...", "Keep only the rows of these tests"),         \
        BR_OPTION_LIST("metric", 0, &(filter).rows, "TEXT",                                                  \
                       "Keep only the rows with this key, or TEXT in their name")

void br_filter_clear(BrFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrFilter, br_filter_clear)

gboolean br_filter_apply(const BrFilter *filter, BrResult *result, GError **error);

/* br_lookup_side() in a result that `filter` has been applied to. */
BrIdentity *br_filter_find_identity(const BrFilter *filter, const BrResult *result, const char *name,
                                    GError **error);

/* Makes one side of each "[NAME=]ID,ID,..." in `groups`, which may be NULL. */
gboolean br_filter_pool(char *const *groups, BrResult *result, GError **error);
