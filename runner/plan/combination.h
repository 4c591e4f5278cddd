/* Turns one combination of option values into a job. */
#pragma once

#include "runner/plan/choices.h"
#include "runner/plan/plan.h"
#include "runner/profile/suite.h"

/* The values of one option that a run takes, and the one of them that is current. */
typedef struct {
    const BrOption *option;
    GArray *picks; /* of BrPick; all of them at once if the option only selects rows */
    guint current;
} BrOptionValues;

typedef struct {
    BrProfile *profile;
    const BrSuiteEntry *written; /* the suite's entry if that spells out the arguments, else NULL */
    GArray *axes;                /* of BrOptionValues, one per option */
    GHashTable *keys;            /* the set of the rows that are wanted, or NULL for all */
    gboolean quick;
} BrCombination;

/* A job with its arguments, description and rows. */
BrJob *br_combination_job(const BrCombination *combination);

/* Steps to the next combination, the last option fastest. FALSE after the last one. */
gboolean br_combination_advance(BrCombination *combination);
