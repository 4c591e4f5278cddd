#include "result-store/formats/tools/clpeak-lines.h"

#include <string.h>

#include "result-store/formats/tools/clpeak-rows.h"
#include "result-store/formats/tools/scan.h"
#include "result-store/model/unit.h"

#define MAX_LINE_BYTES 1000
#define MAX_INDENT 64
#define INDENT_STEP 2
#define MAX_GROUPS 6

#define STATUS "\\[(unsupported|skipped|error)\\] ?(.*)"

/* The kinds of line, in the order in which they are tried. */
typedef enum {
    LINE_PLACE,
    LINE_PROPERTY,
    LINE_ROW,
    LINE_STATUS,
    LINE_HEADING, /* only if a row follows at the right depth */
    LINE_KINDS,
} LineKind;

static const char *const patterns[LINE_KINDS] = {
    [LINE_PLACE] = "^(Backend|Platform|Device)(?: [0-9]+)?: +(.+)",
    [LINE_PROPERTY] = "^([A-Z][^:]*?) *: +(.+)",
    [LINE_ROW] = "^(.+?) +: +(?:(" BR_SCAN_FIGURE ")(?: ([^ (]+))?(?: +\\(.*)?|" STATUS ")$",
    [LINE_STATUS] = "^" STATUS,
    [LINE_HEADING] = "^(.+?)(?: \\[(.+)\\])?(?: \\((" BR_CLPEAK_UNIT ")\\))?(?: +\\(continued\\))?$",
};

typedef struct {
    BrRuns *runs;
    GRegex *regexes[LINE_KINDS];
    char *backend, *platform;
    gboolean in_properties;
    gboolean indented;             /* the last row was */
    gboolean cut;                  /* the input ends in the middle of this line */
    const char *texts[MAX_INDENT]; /* by indentation, the device's last line that was no row */
    const char *last_text;         /* the last of those that could be a title */
    const char *heading;           /* of the last row */
} ClpeakLines;

/* NULL when the line is not of that kind; else all its groups, with "" for those that took no part. */
static GStrv match(const ClpeakLines *lines, LineKind kind, const char *text)
{
    g_autoptr(GMatchInfo) info = NULL;
    if (!g_regex_match(lines->regexes[kind], text, 0, &info))
        return NULL;
    GStrv groups = g_new0(char *, MAX_GROUPS + 1);
    for (int i = 0; i < MAX_GROUPS; i++) {
        char *group = g_match_info_fetch(info, i);
        groups[i] = group ? group : g_strdup("");
    }
    return groups;
}

static void read_place(ClpeakLines *lines, const char *kind, const char *name)
{
    lines->in_properties = g_str_equal(kind, "Device");
    if (lines->in_properties) {
        br_clpeak_open(lines->runs,
                       &(BrClpeakDevice){lines->backend, lines->platform ? lines->platform : lines->backend,
                                         .device = name});
    } else if (g_str_equal(kind, "Platform")) {
        br_clpeak_set_platform(&lines->backend, &lines->platform, name);
    } else {
        g_free(lines->backend);
        lines->backend = g_strdup(name);
        g_clear_pointer(&lines->platform, g_free);
    }
    memset((void *)lines->texts, 0, sizeof lines->texts);
    lines->last_text = lines->heading = NULL;
}

/* A heading stands one step to the left of its rows; diagnostics and the prose of --describe do not. Text
 * that lost its indentation has only the order of its lines. `label` is NULL when the whole test has one
 * status. */
static void put(ClpeakLines *lines, guint indent, const char *label, const char *unit, BrValue *taken)
{
    g_autoptr(BrValue) value = taken;
    const char *above = indent >= INDENT_STEP ? lines->texts[indent - INDENT_STEP] : NULL;
    const char *heading = above ? above : lines->last_text;
    g_auto(GStrv) parts = heading ? match(lines, LINE_HEADING, heading) : NULL;
    if (!parts) {
        br_runs_warn(lines->runs, "the row \"%.60s\" has no heading above it, and is left out",
                     label ? label : value->reason);
        return;
    }
    const gboolean doubtful = *unit ? lines->cut && br_unit_parse(unit).dimension == BR_DIMENSION_UNKNOWN
                                    : lines->cut || !*parts[3];
    if (value->status == BR_STATUS_OK && doubtful) {
        br_runs_warn(lines->runs, "the row \"%.60s\" is cut off or has no unit, and is left out", label);
        return;
    }
    g_autofree char *title = *parts[2] ? g_strdup_printf("%s (%s)", parts[1], parts[2]) : g_strdup(parts[1]);
    g_autofree char *heading_unit = br_clpeak_plain_unit(parts[3]);
    g_autofree char *row = label ? br_clpeak_plain_label(label) : NULL;
    const BrClpeakName name = {.title = title,
                               .unit = *unit ? unit : heading_unit,
                               .row = row,
                               .same_run = heading == lines->heading,
                               .rescale = TRUE};
    lines->heading = heading;
    lines->indented = indent > 0;
    br_clpeak_put(lines->runs, &name, g_steal_pointer(&value));
}

static void read_row(ClpeakLines *lines, guint indent, char **groups)
{
    const char *label = groups[1];
    if (g_str_equal(label, "Kernel launch latency")) { /* of 1.x, in the same file */
        lines->last_text = "Kernel launch latency";
        label = "dispatch";
        indent = 0;
    }
    put(lines, indent, label, groups[3], br_clpeak_value(lines->runs, groups[4], groups[5], groups[2]));
}

static void read_text(ClpeakLines *lines, guint indent, const char *text)
{
    const gboolean like_row = strstr(text, " : ") != NULL;
    if (like_row && lines->last_text && (indent >= INDENT_STEP || g_ascii_islower(*text)))
        br_runs_warn(lines->runs, "\"%.60s\" is not taken for one of clpeak's rows", text);
    if (like_row)
        return;
    lines->texts[indent] = text;
    if (!strstr(text, ": ") && !g_str_has_suffix(text, "."))
        lines->last_text = text;
}

static void read_line(ClpeakLines *lines, guint indent, const char *text)
{
    g_auto(GStrv) groups = NULL;
    if ((groups = match(lines, LINE_PLACE, text))) {
        read_place(lines, groups[1], groups[2]);
        return;
    }
    if (lines->in_properties && (groups = match(lines, LINE_PROPERTY, text))) {
        br_clpeak_set_property(lines->runs, groups[1], groups[2]);
        return;
    }
    lines->in_properties = FALSE;
    groups = match(lines, LINE_ROW, text);
    /* A scheduler's "Run time : 12.50 s" has the form of a row too, but stands at the margin. */
    if (groups && (indent > 0 || !g_ascii_isupper(text[0]) || (!lines->indented && *groups[3]))) {
        read_row(lines, indent, groups);
        return;
    }
    g_auto(GStrv) status = match(lines, LINE_STATUS, text);
    if (status)
        put(lines, indent, NULL, "", br_clpeak_value(lines->runs, status[1], status[2], NULL));
    else
        read_text(lines, indent, text);
}

void br_clpeak_read_lines(BrRuns *runs, const BrInput *input)
{
    ClpeakLines lines = {.runs = runs};
    for (LineKind kind = 0; kind < LINE_KINDS; kind++)
        lines.regexes[kind] = g_regex_new(patterns[kind], 0, 0, NULL);
    g_autofree char *copy = g_strdup(input->text);
    runs->line = 0;
    for (char *rest = copy; rest && !runs->error;) {
        char *line = g_strchomp(g_strdelimit(strsep(&rest, "\n"), "\t", ' '));
        runs->line++;
        lines.cut = !rest;
        const gsize digits = strspn(line, "0123456789");
        line += digits > 0 && line[digits] == ':' ? digits + 1 + (line[digits + 1] == ' ')
                                                  : 0; /* a scheduler's label */
        const gsize indent = strspn(line, " ");
        if (strstr(line, "Backend: ") && strstr(line, "Device") && strstr(line, " : "))
            br_runs_fail(runs,
                         "this output of clpeak 3 has lost its line breaks, and cannot be read without them");
        else if (line[indent] && strlen(line) <= MAX_LINE_BYTES)
            read_line(&lines, MIN((guint)indent, MAX_INDENT - 1), line + indent);
    }
    for (LineKind kind = 0; kind < LINE_KINDS; kind++)
        g_regex_unref(lines.regexes[kind]);
    g_free(lines.backend);
    g_free(lines.platform);
}
