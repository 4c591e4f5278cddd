#include <math.h>

#include "result-store/analysis/statistics.h"
#include "result-store/formats/common/csv-write.h"
#include "result-store/formats/common/figure.h"
#include "result-store/formats/native/records.h"
#include "result-store/model/index.h"

/* A row's cells, each ready to be written and followed by its comma. */
typedef struct {
    BrRecordForm form;
    GString *cells[BR_FIELDS];
} Record;

static GString *cell(Record *record, BrField field)
{
    return g_string_truncate(record->cells[field], 0);
}

static void set_json(Record *record, BrField field, const json_t *object)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_object_size(object) > 0)
        br_json_append(text, object, FALSE);
    br_csv_put_text(cell(record, field), g_strchomp(text->str));
}

static void set_count(Record *record, BrField field, guint count)
{
    br_csv_put_number(cell(record, field), count > 0 ? (double)count : NAN);
}

static void set_row(Record *record, const BrRow *row)
{
    br_csv_put_text(cell(record, BR_FIELD_TEST), row->test);
    br_csv_put_text(cell(record, BR_FIELD_DESCRIPTION), row->description);
    br_csv_put_text(cell(record, BR_FIELD_UNIT), row->unit);
    br_csv_put_text(cell(record, BR_FIELD_PROPORTION), br_proportion_name(row->proportion));
    br_csv_put_text(cell(record, BR_FIELD_QUANTITY), row->quantity);
    br_csv_put_text(cell(record, BR_FIELD_KEY), row->key);
    br_csv_put_text(cell(record, BR_FIELD_TITLE), row->title);
    br_csv_put_text(cell(record, BR_FIELD_VERSION), row->version);
    br_csv_put_text(cell(record, BR_FIELD_APP_VERSION), row->app_version);
    set_count(record, BR_FIELD_REVISION, row->revision);
    set_count(record, BR_FIELD_OCCURRENCE, row->occurrence);
    set_json(record, BR_FIELD_OPTIONS, row->options);
    g_autoptr(json_t) definition = br_row_to_json(row);
    g_autoptr(json_t) details = json_object();
    json_object_update(details, json_object_get(definition, "details"));
    br_point_write(row->point, details);
    set_json(record, BR_FIELD_DETAILS, details);
}

/* The identity is always quoted, which shows where a row starts even when a paste has lost the line breaks.
 */
static void set_identity(Record *record, const BrIdentity *identity)
{
    br_csv_put_quoted(cell(record, BR_FIELD_IDENTITY), identity->id);
    br_csv_put_text(cell(record, BR_FIELD_DEVICE), identity->device->name);
    br_csv_put_text(cell(record, BR_FIELD_API), identity->device->api);
    br_csv_put_text(cell(record, BR_FIELD_TIMESTAMP), identity->timestamp);
}

static void set_value(Record *record, const BrValue *value)
{
    g_autofree char *flags = value->flags ? g_strjoinv(BR_RECORD_FLAG_SEPARATOR, value->flags) : NULL;
    br_csv_put_text(cell(record, BR_FIELD_STATUS), br_status_name(value->status));
    br_csv_put_text(cell(record, BR_FIELD_REASON), value->reason);
    br_csv_put_text(cell(record, BR_FIELD_KIND), value->kind == BR_VALUE_SERIES ? BR_RECORD_SERIES : NULL);
    br_csv_put_text(cell(record, BR_FIELD_VERIFIED), value->verified ? "yes" : NULL);
    br_csv_put_text(cell(record, BR_FIELD_FLAGS), flags);
    br_csv_put_number(cell(record, BR_FIELD_LIMIT), value->limit);
}

/* A value that was read from this form has no trials, but remembers their count and deviation. */
static BrSummary summarize(const BrValue *value)
{
    if (value->status != BR_STATUS_OK)
        return br_summarize(NULL, 0);
    BrSummary summary = br_summarize_value(value);
    const double count = br_json_get_number(value->details, br_field_name(BR_FIELD_COUNT));
    if (value->samples->len == 0 && count >= 1 && count <= G_MAXINT) {
        summary.count = (guint)count;
        summary.deviation = br_json_get_number(value->details, br_field_name(BR_FIELD_DEVIATION));
    }
    return summary;
}

static void set_summary(Record *record, const BrValue *value)
{
    const BrSummary summary = summarize(value);
    const double margin = br_value_is_number(value) ? br_summary_margin(&summary) : NAN;
    br_csv_put_number(cell(record, BR_FIELD_COUNT), summary.count);
    br_csv_put_number(cell(record, BR_FIELD_DEVIATION),
                      value->kind == BR_VALUE_PASS_FAIL ? NAN : summary.deviation);
    br_csv_put_number(cell(record, BR_FIELD_LOW), summary.mean - margin);
    br_csv_put_number(cell(record, BR_FIELD_HIGH), summary.mean + margin);
}

static void write_record(const Record *record, GString *out)
{
    for (BrField field = 0; field < BR_FIELDS; field++)
        if (br_field_is_in(field, record->form))
            g_string_append(out, record->cells[field]->str);
    br_csv_end_row(out);
}

/* `trial` counts from 1, and is 0 for the value as a whole. */
static void write_figure(Record *record, const BrValue *value, guint trial, GString *out)
{
    char buffer[BR_NUMBER_SIZE];
    const double figure = trial > 0 ? g_array_index(value->samples, double, trial - 1) : value->value;
    g_string_append_c(g_string_append(cell(record, BR_FIELD_VALUE), br_figure_text(value, figure, buffer)),
                      ',');
    set_count(record, BR_FIELD_TRIAL, trial);
    write_record(record, out);
}

static void write_value(Record *record, const BrValue *value, GString *out)
{
    set_value(record, value);
    if (record->form == BR_RECORDS_LONG)
        set_summary(record, value);
    const guint trials =
        record->form == BR_RECORDS_TRIALS && value->status == BR_STATUS_OK ? value->samples->len : 0;
    for (guint trial = trials > 0 ? 1 : 0; trial <= trials; trial++)
        write_figure(record, value, trial, out);
}

static void write_bare_identity(Record *record, const BrIdentity *identity, GString *out)
{
    for (BrField field = 0; field < BR_FIELDS; field++)
        br_csv_put_text(cell(record, field), field == BR_FIELD_KIND ? BR_RECORD_IDENTITY : NULL);
    set_identity(record, identity);
    write_record(record, out);
}

static void write_records(const BrResult *result, BrRecordForm form, GString *out)
{
    Record record = {.form = form};
    for (BrField field = 0; field < BR_FIELDS; field++) {
        record.cells[field] = g_string_new(NULL);
        br_csv_put_text(record.cells[field], br_field_name(field));
    }
    write_record(&record, out);
    g_autoptr(BrIndex) index = br_index_new(result);
    /* By identity first, so that reading back meets them in their order even where the first lacks a row. */
    for (guint i = 0; i < result->identities->len; i++) {
        set_identity(&record, result->identities->pdata[i]);
        const GArray *rows = br_index_rows(index, result->identities->pdata[i]);
        if (rows->len == 0)
            write_bare_identity(&record, result->identities->pdata[i], out);
        for (guint j = 0; j < rows->len; j++) {
            const BrRow *row = br_index_row(index, rows, j);
            set_row(&record, row);
            write_value(&record, br_row_value(row, result->identities->pdata[i]), out);
        }
    }
    for (BrField field = 0; field < BR_FIELDS; field++)
        g_string_free(record.cells[field], TRUE);
}

gboolean br_records_write_long(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options,
                               GString *out, G_GNUC_UNUSED GError **error)
{
    write_records(result, BR_RECORDS_LONG, out);
    return TRUE;
}

gboolean br_records_write_trials(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options,
                                 GString *out, G_GNUC_UNUSED GError **error)
{
    write_records(result, BR_RECORDS_TRIALS, out);
    return TRUE;
}
