/* A SOURCE is RESULT, RESULT:ID, RESULT:latest, a file or folder (also with :ID), a URL (also with #ID),
 * openbenchmarking:NAME (also with :ID), or "-". */
#pragma once

#include "result-store/formats/common/format.h"
#include "result-store/store/derive.h"

#define BR_SOURCE_HELP                                                                                       \
    "A SOURCE is a stored RESULT, RESULT:ID, RESULT:latest, a file in any readable format,\n"                \
    "a URL, openbenchmarking:ID, or - for standard input.\n"

/* The tables of formats that end a command's help. */
char *br_help_written_formats(void);
char *br_help_read_formats(void);

/* Reads one source, as `format` unless that is NULL, and prints its warnings. */
BrResult *br_source_load(const char *source, const BrFormat *format, GError **error);

/* Reads the sources into one result. Where two hold the same id, their names tell the identities apart: NAME
 * for a source with one identity, NAME:ID for one with several. */
BrResult *br_source_load_all(char *const *sources, GError **error);
BrResult *br_source_load_all_to_depth(char *const *sources, BrDepth depth, GError **error);
