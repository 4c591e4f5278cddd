/* Turning a word of a log into a number in the unit that the profile expects. */
#pragma once

#include "runner/profile/output/template.h"

/* From worst to best. */
typedef enum {
    BR_FIGURE_NONE,       /* the word is not a number */
    BR_FIGURE_WRONG_UNIT, /* its unit differs from the template's, and cannot be converted */
    BR_FIGURE_CONVERTED,
    BR_FIGURE_EXACT,
} BrFigureKind;

/* Sets `number`, before the rule's arithmetic, or for a wrong unit `reason`. `row_unit` is the unit in which
 * the row is stored. */
BrFigureKind br_figure_read(const BrRule *rule, const BrCandidate *candidate, const char *row_unit,
                            double *number, char **reason);

/* `word` less the rule's StripFromResult and StripResultPostfix. */
char *br_figure_strip(const BrRule *rule, const char *word);
