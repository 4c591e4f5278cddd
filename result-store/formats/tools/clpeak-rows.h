/* clpeak's tests and device properties, named alike whichever version and layout they come from. */
#pragma once

#include "result-store/formats/tools/runs.h"

#define BR_CLPEAK_MAX_PROPERTIES 100

/* A pattern for the unit in a heading. */
#define BR_CLPEAK_UNIT "[KMGTP](?:FLOPS|I?OPS|BPS|i?B/s|TEXELS|Texel/s)|[MUN]S|(?:[mun]|\u00b5)s|ppm"

extern const BrTool br_tool_clpeak;

/* Names a row. Text output has only titles, and older exports only tags, so one of the two may be NULL. */
typedef struct {
    const char *tag;
    const char *title;
    const char *unit;  /* in any case */
    const char *row;   /* NULL when the whole test was skipped */
    gboolean same_run; /* as in BrToolRow */
    /* For clpeak 3, whose units follow the size of each figure: the row gets the unit that 2.x gave it, so
     * that the two pair. A row with no figure may then have no unit. */
    gboolean rescale;
    BrProportion proportion; /* where the file gives it */
} BrClpeakName;

/* The exports' name for a row that text gives as `label`, and one spelling for a unit. */
char *br_clpeak_plain_label(const char *label);
char *br_clpeak_plain_unit(const char *unit);

/* Takes `value`. */
void br_clpeak_put(BrRuns *runs, const BrClpeakName *name, BrValue *value);

/* The value of a row with `status`, which is NULL, empty or "ok" when there is a `figure`. */
BrValue *br_clpeak_value(BrRuns *runs, const char *status, const char *reason, const char *figure);

/* All may be NULL; clpeak 1.x has no backend but OpenCL. */
typedef struct {
    const char *backend;
    const char *platform;
    const char *device;
    const char *driver;
    const char *version;
    const char *os;
} BrClpeakDevice;

/* For text: replaces `*platform`. Only OpenCL has platforms, so another `*backend` was an earlier log's, and
 * goes. */
void br_clpeak_set_platform(char **backend, char **platform, const char *name);

/* Starts the run of a device. */
void br_clpeak_open(BrRuns *runs, const BrClpeakDevice *device);
void br_clpeak_set_property(BrRuns *runs, const char *name, const char *text);

/* For the JSON and CSV exports, which repeat the device on every row. */
typedef const char *(*BrClpeakField)(gconstpointer entry, const char *name);

/* Reads one row, whose members `field` gives (NULL when absent). A device other than `*last`, which the
 * caller frees, starts a run: then `*last` is replaced and the result is TRUE. */
gboolean br_clpeak_open_entry(BrRuns *runs, BrClpeakField field, gconstpointer entry, char **last);
void br_clpeak_put_entry(BrRuns *runs, BrClpeakField field, gconstpointer entry, const char *figure);

/* Backend, platform, device and driver as one text. */
char *br_clpeak_device_key(BrClpeakField field, gconstpointer entry);

/* Fails the reading unless `version` is that of the exports of 2.x. */
gboolean br_clpeak_check_version(BrRuns *runs, const char *version);

/* A pattern with no groups for the titles of the known tests, as text output has them. */
char *br_clpeak_title_pattern(void);
