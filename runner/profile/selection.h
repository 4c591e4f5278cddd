/* The profiles that some names stand for, with nested suites unfolded. */
#pragma once

#include "runner/profile/profile.h"
#include "runner/profile/suite.h"

typedef struct {
    BrProfile *profile;
    const BrSuiteEntry *entry; /* the one that named it; NULL when the user did */
} BrSelected;

typedef struct {
    GArray *tests;       /* of BrSelected, in order; a profile may come more than once */
    GPtrArray *profiles; /* of BrProfile, each once */
    GPtrArray *apis;     /* of char *: the distinct defaults of the outermost suites that have one */
    char *name;          /* of the first test or suite, less its repository */
    GPtrArray *warnings; /* of char *: what is doubtful in the definitions, or was not fetched */
    GHashTable *suites;  /* private */
} BrSelection;

/* Each of `names` is a test, a suite or a folder. Unless `offline`, public ones are fetched if need be. */
BrSelection *br_selection_new(char *const *names, gboolean offline, GError **error);

/* Takes `command`, which is to run in the current folder. */
BrSelection *br_selection_of_command(BrUserCommand *command);
void br_selection_free(BrSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrSelection, br_selection_free)
