/* What a single SHOC program prints: a table with a row for each test and configuration, and every trial. */
#include <float.h>
#include <string.h>

#include "result-store/formats/tools/scan.h"
#include "result-store/formats/tools/shoc-rows.h"

#define CHOICE "Chose device: name='"
#define HEADER "test atts units median mean stddev min max"
#define CELL " (?:" BR_SCAN_FIGURE "|N/A)" BR_SCAN_WORD_END
#define ROW_START                                                                                            \
    BR_SCAN_WORD_START "([A-Za-z][^ ]{0,60}?)(?:\\(\\*\\))? ([0-9]{1,12} [A-Za-z_]{2,20}|[^ ]{1,60}) "       \
                       "((?!N/A|inf|nan)[A-Za-z][A-Za-z_/]{0,20})"

/* SHOC marks a trial that did not run with FLT_MAX, which leaks into means. */
#define NOT_RUN (FLT_MAX / 1e3)

enum {
    MEDIAN,
    MEAN,
    DEVIATION,
    LOWEST,
    HIGHEST,
    FIRST_TRIAL,
};

typedef struct {
    gboolean in_table;
    guint trials; /* the table's columns for them; none in the summary of a parallel run */
} Table;

static void on_device(const BrScan *scan)
{
    Table *table = scan->state;
    table->in_table = FALSE;
    br_runs_open(scan->runs);
    BrIdentity *about = scan->runs->about;
    br_runs_set_device(about, "name", scan->group[1]);
    br_runs_set_number(about->device->json, "index", scan->group[2]);
    br_runs_set_device(about, "api", *scan->group[3] ? "opencl" : "cuda");
}

static void on_wrong_answer(const BrScan *scan)
{
    const Table *table = scan->state;
    g_autofree char *reason = g_strdup_printf("SHOC printed \"%s\"", scan->group[0]);
    if (!table->in_table && scan->runs->values->len == 0)
        br_runs_invalidate(scan->runs, reason);
}

static void on_header(const BrScan *scan)
{
    Table *table = scan->state;
    br_runs_split(scan->runs);
    *table = (Table){.in_table = TRUE};
    for (const char *space = scan->group[1]; (space = strchr(space, ' ')); space++)
        table->trials++;
}

static void on_end(const BrScan *scan)
{
    Table *table = scan->state;
    table->in_table = FALSE;
}

static BrValue *read_cell(BrRuns *runs, const char *cell)
{
    g_autoptr(BrValue) value = br_runs_figure(runs, cell);
    if (g_str_equal(cell, "N/A") || value->value > NOT_RUN)
        return br_value_new_missing(BR_STATUS_UNSUPPORTED, "SHOC did not run it (N/A)");
    return g_steal_pointer(&value);
}

static BrValue *read_trials(BrRuns *runs, char **cells, guint count)
{
    BrValue *value = NULL;
    for (guint i = 0; i < count; i++)
        br_runs_add_trial(&value, read_cell(runs, cells[i]));
    return value;
}

static BrValue *read_summary(BrRuns *runs, char **cells)
{
    BrValue *value = read_cell(runs, cells[MEAN]);
    if (value->status == BR_STATUS_OK) {
        br_runs_set_number(br_value_details(value), "min", cells[LOWEST]);
        br_runs_set_number(br_value_details(value), "max", cells[HIGHEST]);
        br_value_read_details(value);
    }
    return value;
}

static void on_row(const BrScan *scan)
{
    const Table *table = scan->state;
    g_auto(GStrv) cells = g_strsplit(scan->group[4] + 1, " ", -1);
    const guint count = g_strv_length(cells);
    if (!table->in_table) {
        if (count >= FIRST_TRIAL)
            br_runs_warn(scan->runs, "the row of %s has no header above it, and is left out", scan->group[1]);
        return;
    }
    /* Every cell ends with a tab, so a row that ends the input and is short of cells may end in mid-figure.
     */
    if (count < FIRST_TRIAL || (scan->last && count < FIRST_TRIAL + table->trials)) {
        br_scan_broken_row(scan);
        return;
    }
    if (*scan->after && strpbrk(scan->after, "0123456789"))
        br_runs_warn(scan->runs, "\"%.60s\" follows the row %s and is no row or trial, so it is left out",
                     scan->after, scan->group[1]);
    const guint trials = MIN(count - FIRST_TRIAL, table->trials);
    BrValue *value =
        trials > 0 ? read_trials(scan->runs, cells + FIRST_TRIAL, trials) : read_summary(scan->runs, cells);
    br_shoc_put_program_row(scan->runs, scan->group[1], scan->group[2], scan->group[3], value);
}

static const BrScanRule rules[] = {
    {CHOICE "(.{0,200}?)' index=([0-9]{1,6})( id=)?", on_device, NULL},
    {"(?:Test|TEST|results:) (?:Failed|FAILED)|---FAILED---", on_wrong_answer, NULL},
    {HEADER "((?: trial[0-9]++)*+)", on_header, NULL},
    {"Note: Any results marked", on_end, NULL},
    {ROW_START "((?:" CELL ")++)", on_row, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, CHOICE "|" HEADER) ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

static BrResult *read_output(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&br_tool_shoc);
    Table table = {0};
    br_scan(input, rules, runs, &table);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_shoc_program = {
    .name = "shoc-program",
    .summary = "the table of a single SHOC program, with its trials",
    .detect = detect,
    .read = read_output,
    .skips_other_text = TRUE,
};
