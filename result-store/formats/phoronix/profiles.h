/* What benchrun knows of the Phoronix Test Suite's well-known GPU profiles. */
#pragma once

#include "result-store/model/row.h"

/* Gives a row of such a profile its quantity, and the detail "true_unit" where the printed unit is wrong.
 * Rows are known by title, description and unit, which is all that the exports keep. */
void br_phoronix_identify(BrRow *row);

/* The length of the profile's title that `text` starts with, as whole words; 0 for none. */
gsize br_phoronix_title_length(const char *text);

/* Cuts "-1.1.0" off a profile's identifier and returns the version, or NULL. */
const char *br_phoronix_cut_profile_version(char *identifier);

/* The direction that a profile's scale implies: lower for a time, higher for a rate per second. */
BrProportion br_phoronix_proportion(const char *scale);
