/* The rows of STREAM and of the programs that descend from it. */
#pragma once

#include "result-store/formats/tools/scan.h"

#define BR_STREAM_FIGURES                                                                                    \
    " ?(" BR_SCAN_FIGURE ") (" BR_SCAN_FIGURE ") (" BR_SCAN_FIGURE ") (" BR_SCAN_FIGURE ")" BR_SCAN_WORD_END
#define BR_STREAM_LABEL "(Copy|Scale|Add|Triad|PCI Write|PCI Read) ?:"

/* A rate and three times, after the name of a kernel that somebody has added. */
#define BR_STREAM_OTHER_ROW(colon)                                                                           \
    BR_SCAN_WORD_START "[A-Za-z][A-Za-z0-9_-]{1,20}" colon "(?: [0-9]{1,12}\\.[0-9]{1,12}){4}"

/* For detection: the start of a row's figures, and the row that only stream-fpga has. */
#define BR_STREAM_FIGURES_START " ?" BR_SCAN_FIGURE " " BR_SCAN_FIGURE " " BR_SCAN_FIGURE
#define BR_STREAM_FPGA_SIGN "PCI (?:Write|Read):" BR_STREAM_FIGURES_START

/* Groups: the unit of the rates, and of the times if it is given. */
#define BR_STREAM_HEADER_UNIT "[(\\[]?\\b(" BR_SCAN_RATE_UNIT ")[)\\]]?"
#define BR_STREAM_HEADER                                                                                     \
    "(?|Function [A-Za-z ]{0,20}?" BR_STREAM_HEADER_UNIT "|" BR_STREAM_HEADER_UNIT                           \
    "(?= (?:Avg|RMS) [tT]ime))"                                                                              \
    "(?: (?:Avg|RMS) [tT]ime ?[(\\[]([a-z]{1,12})[)\\]])?"

/* What the last header gave; NULL before one. It must be the first member of the state of BR_STREAM_RULES. */
typedef struct {
    char *rate_unit, *time_unit;
} BrStreamUnits;

void br_stream_units_clear(BrStreamUnits *units);

/* The rules for STREAM's own table and the lines around it. */
#define BR_STREAM_RULES                                                                                      \
    {BR_STREAM_HEADER, br_stream_on_header, NULL},                                                           \
        {BR_STREAM_LABEL BR_STREAM_FIGURES, br_stream_on_row, NULL},                                         \
        {BR_STREAM_LABEL "(?= ?[0-9*])", br_scan_broken_row, NULL},                                          \
        {BR_STREAM_OTHER_ROW(":"), br_scan_unknown_row, NULL},                                               \
        {"Array size = ([0-9]{1,20})", br_scan_software, "Array Elements"},                                  \
        {"This system uses ([48]) bytes per", br_stream_on_element_size, NULL},                              \
        {"Solution Validates", br_stream_on_valid, NULL},                                                    \
    {                                                                                                        \
        "Failed Validation(?: on array [abc])?", br_stream_on_invalid, NULL                                  \
    }

void br_stream_on_header(const BrScan *scan);
void br_stream_on_row(const BrScan *scan);
void br_stream_on_element_size(const BrScan *scan);
void br_stream_on_valid(const BrScan *scan);
void br_stream_on_invalid(const BrScan *scan);

/* The times that a kernel's repeats took, as printed. */
typedef struct {
    const char *lowest;
    const char *mean;
    const char *highest;
} BrStreamTimes;

/* Takes `rate`, as printed, as the row of the kernel `name`, which is in MB/s. With no unit for the rates
 * yet, it assumes that one and warns. */
void br_stream_put(BrRuns *runs, BrStreamUnits *units, const char *name, BrValue *rate,
                   const BrStreamTimes *times);
