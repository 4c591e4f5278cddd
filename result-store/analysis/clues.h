/* What sets an identity apart from others: its description, its link to the host and its sensors. */
#pragma once

#include "result-store/analysis/finding.h"

typedef struct BrClues BrClues;

/* Learns what is usual among `peers` (of BrIdentity), which it borrows. */
BrClues *br_clues_new(const GPtrArray *peers);
void br_clues_free(BrClues *clues);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrClues, br_clues_free)

/* Adds how the finding's identity, which is one of the peers, differs from most of them. */
void br_clues_add_unusual(const BrClues *clues, BrFinding *finding);

/* Adds what changed from the run `before` to the run `after`. */
void br_clues_add_changes(const BrIdentity *before, const BrIdentity *after, BrFinding *finding);
