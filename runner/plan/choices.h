/* The option values that the user has asked for, with --option and PRESET_OPTIONS. */
#pragma once

#include "runner/profile/profile.h"

/* One value of one option: an entry, or free text. With neither, the option is left out. */
typedef struct {
    const BrEntry *entry;
    const char *text;
    gboolean by_user;
} BrPick;

typedef struct BrChoices BrChoices;

/* Each of `options` is "[TEST.]NAME=VALUE[,VALUE]...", and `presets` has such items between semicolons.
 * Either may be NULL. */
BrChoices *br_choices_new(char *const *options, const char *presets, GError **error);
void br_choices_free(BrChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrChoices, br_choices_free)

/* Whether the user spoke of this option. If so, appends the values that it has to `picks` (of BrPick); there
 * may be none, when they were meant for another test. */
gboolean br_choices_pick(BrChoices *choices, const BrProfile *profile, const BrOption *option, GArray *picks);

/* After all the picking: fails with a usage error for a name or value that no test had. Presets may name
 * tests that are not run. */
gboolean br_choices_check(const BrChoices *choices, GError **error);
