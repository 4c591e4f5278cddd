/* The formats that results are read from and written to. Each is a `br_format_NAME`. */
#pragma once

#include "result-store/analysis/verdict.h"
#include "result-store/formats/common/input.h"
#include "result-store/model/result.h"

typedef enum {
    BR_CHART_AUTO,
    BR_CHART_BARS,     /* per row, a bar per identity */
    BR_CHART_FLEET,    /* per row, a distribution per device model */
    BR_CHART_HISTORY,  /* per row, a line through time */
    BR_CHART_OVERVIEW, /* the geometric means alone */
} BrChart;

/* What a caller may ask of a writer. A zeroed struct gives the defaults; a format ignores what it has no use
 * for. */
typedef struct {
    guint columns;        /* the terminal's width; 0 when the output is not a terminal */
    const char *baseline; /* the identity that others are held against; NULL for the first */
    const BrRules *rules; /* NULL for the defaults */
    gboolean verdicts;    /* tables hold ratios and verdicts, not just figures */
    BrChart chart;
    const char *title;       /* to stand above the charts of a picture, or NULL */
    gboolean sort;           /* each chart's bars run from the best to the worst */
    GHashTable *highlighted; /* the set of identities that stand out in charts, or NULL */
} BrWriteOptions;

/* One of the files that a result is split into. */
typedef struct {
    char *name; /* with its extension; unique, and safe in any folder */
    GString *content;
} BrWrittenFile;

/* How sure a format is that some input is its own. The surest one reads it. */
typedef enum {
    BR_MATCH_NONE,
    BR_MATCH_POSSIBLE, /* the right syntax, and nothing more */
    BR_MATCH_LIKELY,   /* its rows, which another format might quote */
    BR_MATCH_CERTAIN,  /* its signature */
} BrMatch;

typedef struct {
    const char *name;      /* for --format and --from */
    const char *summary;   /* for --help */
    const char *extension; /* the extension of -o that selects it, without the dot; or NULL */

    /* Both or neither. Errors give the line and the cause; the caller adds the file's name. What is skipped
     * or assumed goes to br_result_warn(). */
    BrMatch (*detect)(const BrInput *input);
    BrResult *(*read)(const BrInput *input, GError **error);
    gboolean skips_other_text; /* so the user is warned when the input also holds another tool's results */
    const char *includes;      /* the name of a format whose results it reads along with its own; or NULL */

    /* Appends the whole document to `out`. NULL when the format is only read. */
    gboolean (*write)(const BrResult *result, const BrWriteOptions *options, GString *out, GError **error);

    /* Makes a BrWrittenFile of each chart. NULL unless the format is a picture. */
    GPtrArray *(*split)(const BrResult *result, const BrWriteOptions *options, GError **error);
} BrFormat;

/* All formats; NULL ends the list. */
extern const BrFormat *const br_formats[];

/* These two fail with a usage error that lists the choices. */
const BrFormat *br_format_find_reader(const char *name, GError **error);
const BrFormat *br_format_find_writer(const char *name, GError **error);

/* The writer that the extension of `path` selects, or NULL. */
const BrFormat *br_format_for_path(const char *path);

/* Reads `input` as `format`, or as the format that its content shows when that is NULL. Errors and warnings
 * name the input, and so does the title unless the content has one. */
BrResult *br_format_read(const BrFormat *format, const BrInput *input, GError **error);
