/* Finds the identity that an entry names. A merged file may hold two systems of one name: a row's first entry
 * of that name belongs to the first, and its second to the second. */
#pragma once

#include "result-store/model/result.h"

typedef struct BrRoster BrRoster;

/* `result` is borrowed, and receives the identities. */
BrRoster *br_roster_new(BrResult *result);
void br_roster_free(BrRoster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrRoster, br_roster_free)

/* Takes `identity`, which the file lists under `name`. */
BrIdentity *br_roster_add(BrRoster *roster, const char *name, BrIdentity *identity);

/* Takes `value`. An identity that the file did not list is added. A row's entries must come together. */
void br_roster_put(BrRoster *roster, BrRow *row, const char *name, BrValue *value);
