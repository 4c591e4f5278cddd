/* The results.csv that shocdriver writes, and the table of many devices that SHOC ships, whose first columns
 * say what ran. */
#include <string.h>

#include "result-store/formats/common/format.h"
#include "result-store/formats/tools/sheet.h"
#include "result-store/formats/tools/shoc-rows.h"

#define FIRST_NAME "maxspflops"
#define SIZE_COLUMN "Test Size"
#define ESTIMATE_SUFFIX "(estimated)"
#define MIN_NAMES 3
#define MAX_COLUMNS 1000

typedef struct {
    BrRuns *runs;
    const BrCsvTable *table;
    const BrCsvRow *header;
    const BrCsvRow *units; /* a row of them below the header, or NULL */
    guint unsized;         /* runs that give no size class */
    guint estimates;       /* figures that are marked as such */
} ShocSheet;

static gboolean is_header(const BrCsvRow *row)
{
    guint names = 0;
    for (guint i = 0; row->count <= MAX_COLUMNS && i < row->count && names < MIN_NAMES; i++)
        names += g_ascii_isalpha(*row->cells[i]) && br_shoc_is_driver_name(row->cells[i]);
    return names == MIN_NAMES;
}

static BrMatch detect(const BrInput *input)
{
    g_autoptr(BrCsvTable) table = br_sheet_peek(input->text, FIRST_NAME, SIZE_COLUMN);
    for (guint i = 0; i < table->count; i++)
        if (is_header(&table->rows[i]))
            return BR_MATCH_LIKELY;
    return BR_MATCH_NONE;
}

static const char *cell(const ShocSheet *reading, const BrCsvRow *row, const char *name)
{
    return br_csv_cell(row, br_csv_column(reading->header, name));
}

/* Platforms are named like cuda50, nvocl50 and intel15; "best" mixes the two APIs. */
static const char *api_of(const ShocSheet *reading, const BrCsvRow *row)
{
    const char *platform = cell(reading, row, "platform");
    if (g_str_has_prefix(platform, "cuda"))
        return "cuda";
    if (*platform)
        return strstr(platform, "ocl") || g_str_has_prefix(platform, "intel") ? "opencl" : NULL;
    for (guint i = 0; i < row->count; i++)
        if (*row->cells[i] && br_shoc_api_of(reading->header->cells[i]))
            return br_shoc_api_of(reading->header->cells[i]);
    return NULL;
}

static void describe_run(const ShocSheet *reading, const BrCsvRow *row)
{
    br_runs_open(reading->runs);
    BrIdentity *about = reading->runs->about;
    const char *device = cell(reading, row, "device");
    const char *platform = cell(reading, row, "platform");
    br_runs_set_device(about, "name", device);
    br_runs_set_device(about, "api", api_of(reading, row));
    br_runs_set_text(about->software, "Platform", platform);
    br_runs_set_text(about->software, "Size Class", cell(reading, row, SIZE_COLUMN));
    br_runs_set_text(about->details, "day", cell(reading, row, "day"));
    if (*device && *platform) {
        g_free(about->id);
        about->id = g_strjoin("-", device, platform, NULL);
    }
}

static BrValue *read_value(ShocSheet *reading, const BrCsvRow *row, guint column)
{
    g_autofree char *text = br_sheet_figure(reading->runs, reading->table, row, column);
    const gboolean estimated = g_str_has_suffix(text, ESTIMATE_SUFFIX);
    if (estimated)
        text[strlen(text) - strlen(ESTIMATE_SUFFIX)] = '\0';
    g_autoptr(BrValue) value = br_shoc_driver_value(reading->runs, text);
    if (value->value == 0)
        return br_value_new_missing(BR_STATUS_FAILED, "0, which SHOC takes for an error");
    if (estimated)
        br_value_add_flag(value, "estimated");
    reading->estimates += (guint)estimated;
    return g_steal_pointer(&value);
}

static gboolean describes_run(const char *column)
{
    static const char *const names[] = {"device", "platform", "day", SIZE_COLUMN};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(column, names[i]) == 0)
            return TRUE;
    return FALSE;
}

static const char *unit_of(const ShocSheet *reading, guint column)
{
    const char *unit = reading->units ? br_csv_cell(reading->units, column) : "";
    return g_str_equal(unit, "-") ? "" : unit;
}

static gboolean is_row_of_units(const BrCsvRow *row)
{
    for (guint i = 0; i < row->count; i++)
        if (br_unit_proportion(row->cells[i]) != BR_PROPORTION_UNKNOWN)
            return br_csv_is_annotation(row);
    return FALSE;
}

static void read_run(ShocSheet *reading, const BrCsvRow *row)
{
    describe_run(reading, row);
    const BrShocSetup setup = {
        .size_class = (guint)g_ascii_strtoull(cell(reading, row, SIZE_COLUMN), NULL, 10), .one_line = TRUE};
    reading->unsized += setup.size_class == 0;
    for (guint i = 0; i < row->count; i++) {
        const char *name = reading->header->cells[i];
        if (!*row->cells[i] || describes_run(name))
            continue;
        g_autofree char *lower = g_ascii_strdown(name, (gssize)strnlen(name, BR_SHOC_MAX_NAME));
        g_autofree char *head = g_utf8_make_valid(lower, -1);
        if (br_shoc_is_driver_name(head) || br_csv_is_number(row->cells[i]))
            br_shoc_put_driver_row(reading->runs, &setup, head, unit_of(reading, i),
                                   read_value(reading, row, i));
        else
            br_runs_set_text(reading->runs->about->details, head, row->cells[i]);
    }
}

static BrResult *read_csv(const BrInput *input, GError **error)
{
    g_autoptr(BrCsvTable) table = br_sheet_parse(input->text, FIRST_NAME, SIZE_COLUMN, error);
    if (!table)
        return NULL;
    BrRuns *runs = br_runs_new(&br_tool_shoc);
    ShocSheet reading = {.runs = runs, .table = table};
    for (guint i = 0; i < table->count && !runs->error; i++) {
        const BrCsvRow *row = &table->rows[i];
        if (is_header(row)) {
            reading.header = row;
            reading.units = NULL;
        } else if (reading.header && row == reading.header + 1 && is_row_of_units(row)) {
            reading.units = row;
        } else if (reading.header && br_sheet_take_row(runs, reading.header, row)) {
            read_run(&reading, row);
        }
    }
    runs->line = 0;
    if (reading.unsized > 0)
        br_runs_warn(runs, "no size class is given for %u of its runs; the default, 1, is assumed",
                     reading.unsized);
    if (reading.estimates > 0)
        br_runs_warn(runs, "it marks %u of its figures as estimated; they are kept with that flag",
                     reading.estimates);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_shoc_csv = {
    .name = "shoc-csv",
    .summary = "SHOC's results.csv",
    .detect = detect,
    .read = read_csv,
};
