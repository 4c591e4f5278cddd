/* Reads a tool's text output by rules. The rules see the text with every run of white space as one space, so
 * a log that lost its line breaks or its alignment reads like a clean one, and text that no rule matches
 * (prompts, a scheduler's lines, progress bars) is passed over. */
#pragma once

#include "result-store/formats/common/format.h"
#include "result-store/formats/tools/runs.h"

/* Parts of patterns. A figure is whatever printf() may make of a double, on Windows too ("1.#J"). */
#define BR_SCAN_WORD_START "(?<![^ ])"
#define BR_SCAN_WORD_END "(?![^ ])"
#define BR_SCAN_FIGURE                                                                                       \
    "[-+]?(?:[0-9][0-9.,]{0,60}+(?:[eE][-+]?[0-9]{1,3}|#[A-Z0-9]{1,9})?|inf|nan|Inf(?:inity)?|NaN)"
/* Any unit of a rate, known or not, so that a strange one is refused and not passed over. */
#define BR_SCAN_RATE_UNIT "[A-Za-z]{1,12}+(?:/s(?:ec(?:ond)?)?|(?<=[Pp][Ss]))(?![A-Za-z])"

#define BR_SCAN_MAX_GROUPS 10

/* One match, as its handler sees it. The texts are never NULL; those around the match are cut to a few
 * hundred bytes. */
typedef struct {
    BrRuns *runs;
    gpointer state;                  /* the reader's own */
    const char *name;                /* the rule's */
    char *group[BR_SCAN_MAX_GROUPS]; /* 0 is the whole match; empty when a group took no part */
    char *before;                    /* back to the last match or the start of the line */
    char *rest;                      /* on to the next match or the end of the line */
    char *after;                     /* on to the next match */
    gboolean adjacent;               /* nothing lies between the last match and this one */
    gboolean last;                   /* the input ends with the match, in mid-line */
} BrScan;

typedef struct {
    const char *pattern;                /* PCRE, on bytes; it must not match empty text. NULL ends a table */
    void (*handle)(const BrScan *scan); /* NULL for text that only ends the `rest` of the match before it */
    const char *name;
} BrScanRule;

/* Calls the handlers in the order of the text, until runs->error is set. Of two matches that start together
 * the earlier rule wins. */
void br_scan(const BrInput *input, const BrScanRule *rules, BrRuns *runs, gpointer state);

/* For detection: whether `pattern` occurs. Each of its spaces stands for any white space, so it may have none
 * inside brackets. */
gboolean br_scan_finds(const BrInput *input, const char *pattern);

/* The words of a group that holds a table's cells, without the labels ("0:") that a scheduler puts before
 * each line. */
GStrv br_scan_cells(const char *text);

/* Handlers that keep group 1, or else the rest of the line, under the rule's name. */
void br_scan_device(const BrScan *scan);
void br_scan_hardware(const BrScan *scan);
void br_scan_software(const BrScan *scan);

/* A handler for the start of a row that the rule for whole rows did not match. */
void br_scan_broken_row(const BrScan *scan);

/* A handler for what has the form of a row, but a name that the tool is not known to print. */
void br_scan_unknown_row(const BrScan *scan);
