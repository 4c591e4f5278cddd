/* What clpeak 3 prints. Its headings have no unit and its labels may hold spaces and colons, so only the
 * lines and their indentation tell what is what. */
#pragma once

#include "result-store/formats/common/input.h"
#include "result-store/formats/tools/runs.h"

/* For br_scan_finds(): a row with its unit, or a heading as the first builds of clpeak 3 had them. */
#define BR_CLPEAK_LINES_SIGN                                                                                 \
    "(?<=\\S)(?<!latency) : [0-9.,]{1,12} (?:[KMGTP]?(?:FLOPS|OPS|B/s|Texel/s)|(?:[mun]|\u00b5)s)\\b|\\] "   \
    "\\([GT](?:FL)?OPS\\)"

void br_clpeak_read_lines(BrRuns *runs, const BrInput *input);
