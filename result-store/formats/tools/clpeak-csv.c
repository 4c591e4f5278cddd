/* clpeak 2's CSV export: a row for each row, with its device. */
#include "result-store/formats/common/format.h"
#include "result-store/formats/tools/clpeak-rows.h"
#include "result-store/formats/tools/sheet.h"

#define VERSION_COLUMN "format_version"

static const char *const columns[] = {VERSION_COLUMN, "backend", "device", "test",
                                      "metric",       "unit",    "value",  NULL};

typedef struct {
    const BrCsvRow *header;
    const BrCsvRow *row;
} CsvEntry;

static BrMatch detect(const BrInput *input)
{
    g_autoptr(BrCsvTable) table = br_sheet_peek(input->text, VERSION_COLUMN, NULL);
    return br_csv_find_header(table, columns) ? BR_MATCH_CERTAIN : BR_MATCH_NONE;
}

static const char *field(gconstpointer data, const char *name)
{
    const CsvEntry *entry = data;
    const char *cell = br_csv_cell(entry->row, br_csv_column(entry->header, name));
    return *cell ? cell : NULL;
}

static BrResult *read_csv(const BrInput *input, GError **error)
{
    g_autoptr(BrCsvTable) table = br_sheet_parse(input->text, VERSION_COLUMN, NULL, error);
    if (!table)
        return NULL;
    BrRuns *runs = br_runs_new(&br_tool_clpeak);
    g_autofree char *device = NULL;
    CsvEntry entry = {0};
    for (guint i = 0; i < table->count && !runs->error; i++) {
        entry.row = &table->rows[i];
        if (br_csv_column(entry.row, VERSION_COLUMN) != BR_CSV_NO_COLUMN) {
            entry.header = entry.row;
            g_clear_pointer(&device, g_free);
        } else if (entry.header && br_sheet_take_row(runs, entry.header, entry.row) &&
                   br_clpeak_check_version(runs, field(&entry, VERSION_COLUMN))) {
            g_autofree char *figure =
                br_sheet_figure(runs, table, entry.row, br_csv_column(entry.header, "value"));
            br_clpeak_open_entry(runs, field, &entry, &device);
            br_clpeak_put_entry(runs, field, &entry, figure);
        }
    }
    return br_runs_finish(runs, error);
}

const BrFormat br_format_clpeak_csv = {
    .name = "clpeak-csv",
    .summary = "clpeak 2's CSV export",
    .detect = detect,
    .read = read_csv,
};
