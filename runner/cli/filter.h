/* Choosing identities and rows by what a user typed. Each fails with a usage error when a name matches
 * nothing. */
#pragma once

#include "runner/cli/command.h"

#include "result-store/model/result.h"

/* Each of the lists holds one entry per use of its option, or is NULL. */
typedef struct {
    GStrv only;     /* "ID,ID,..."; a source's name stands for all its identities */
    GStrv tests;    /* "NAME,NAME,...", with * and ? as wildcards */
    GStrv rows;     /* a row's key, or part of its label */
    GStrv excluded; /* the same, or a test */
} BrFilter;

extern const BrCommandOption br_filter_options[];

gboolean br_filter_apply(const BrFilter *filter, BrResult *result, GError **error);

/* br_lookup_side() in a result that `filter` has been applied to. */
BrIdentity *br_filter_find_identity(const BrFilter *filter, const BrResult *result, const char *name,
                                    GError **error);

/* The identities that `lists` name, each "ID,ID,...", in that order. */
GPtrArray *br_filter_list_identities(char *const *lists, const BrResult *result, GError **error);

/* Moves those identities to the front, in that order. */
gboolean br_filter_order(char *const *lists, BrResult *result, GError **error);

/* Makes one side of each "[NAME=]ID,ID,..." in `groups`, which may be NULL. */
gboolean br_filter_pool(char *const *groups, BrResult *result, GError **error);
