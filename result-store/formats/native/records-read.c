#include <math.h>
#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/formats/common/json-walk.h"
#include "result-store/formats/native/records-runs.h"
#include "result-store/formats/native/slips.h"
#include "result-store/model/error.h"

#define MAX_FLAGS 64
#define MAX_LISTED_BYTES 400

static const char *const required[] = {"identity", "test", "description", "unit", "value", NULL};

typedef struct {
    const BrCsvTable *table;
    const BrCsvRow *header;
    const BrCsvRow *row;
    BrRecordForm form;
    guint columns[BR_FIELDS];
    BrResult *result;
    BrRecordRuns *runs;
} RecordReader;

static const char *text_of(const RecordReader *reader, BrField field)
{
    return br_csv_cell(reader->row, reader->columns[field]);
}

static const char *optional_text(const RecordReader *reader, BrField field)
{
    return *text_of(reader, field) ? text_of(reader, field) : NULL;
}

/* NAN for an empty cell. */
static gboolean read_number(const RecordReader *reader, BrField field, double *number, GError **error)
{
    *number = NAN;
    return !optional_text(reader, field) ||
           br_csv_number(reader->table, reader->row, reader->columns[field], number, error);
}

/* The definition's columns are named as its members are in JSON, so the same checks serve both. */
static BrRow *read_definition(const RecordReader *reader, GError **error)
{
    g_autoptr(json_t) json = json_pack("{s:s, s:s, s:s, s:n}", "test", text_of(reader, BR_FIELD_TEST),
                                       "description", text_of(reader, BR_FIELD_DESCRIPTION), "unit",
                                       text_of(reader, BR_FIELD_UNIT), "proportion");
    g_autofree char *proportion = g_ascii_strup(text_of(reader, BR_FIELD_PROPORTION), -1);
    br_json_set_text(json, "proportion", *proportion ? proportion : NULL);
    for (BrField field = BR_FIELD_QUANTITY; field <= BR_FIELD_DETAILS; field++) {
        const char *text = optional_text(reader, field);
        const gboolean plain = field != BR_FIELD_OPTIONS && field < BR_FIELD_REVISION;
        if (text && !plain && !br_json_check_size(text, error))
            return NULL;
        json_t *parsed = text && !plain ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
        if (text)
            json_object_set_new(json, br_field_name(field), parsed ? parsed : br_json_text(text));
    }
    /* A point has no columns of its own. */
    json_t *details = json_object_get(json, "details");
    g_autoptr(BrCurvePoint) point = br_point_read(details, NULL, NULL);
    br_point_write(point, json);
    if (point) {
        json_object_del(details, "curve");
        json_object_del(details, "x");
    }
    return br_row_from_json(json, error);
}

/* Whether the cell holds one of `words`, in any case. */
static gboolean holds(const RecordReader *reader, BrField field, const char *const *words)
{
    for (; *words; words++)
        if (g_ascii_strcasecmp(text_of(reader, field), *words) == 0)
            return TRUE;
    return FALSE;
}

#define HOLDS(reader, field, ...) holds(reader, field, (const char *const[]){__VA_ARGS__, NULL})

static BrValue *read_figure(const RecordReader *reader, GError **error)
{
    BrStatus status = BR_STATUS_OK;
    g_autofree char *name = g_ascii_strdown(text_of(reader, BR_FIELD_STATUS), -1);
    if (*name && !br_status_parse(name, &status, error)) {
        g_prefix_error(error, "line %u: ", reader->row->line);
        return NULL;
    }
    if (status != BR_STATUS_OK)
        return br_value_new_missing(status, optional_text(reader, BR_FIELD_REASON));
    if (optional_text(reader, BR_FIELD_VALUE))
        return br_figure_from_cell(reader->table, reader->row, reader->columns[BR_FIELD_VALUE], error);
    br_fail(error, BR_ERROR_INPUT, "line %u: the value is empty, and no status says why", reader->row->line);
    return NULL;
}

static BrValue *read_value(const RecordReader *reader, GError **error)
{
    g_autoptr(BrValue) value = read_figure(reader, error);
    double count, deviation;
    if (!value || !read_number(reader, BR_FIELD_LIMIT, &value->limit, error) ||
        !read_number(reader, BR_FIELD_COUNT, &count, error) ||
        !read_number(reader, BR_FIELD_DEVIATION, &deviation, error))
        return NULL;
    if (count > 1) {
        br_json_set_number(br_value_details(value), br_field_name(BR_FIELD_COUNT), count);
        br_json_set_number(value->details, br_field_name(BR_FIELD_DEVIATION), deviation);
    }
    value->verified = HOLDS(reader, BR_FIELD_VERIFIED, "yes", "true", "1");
    g_auto(GStrv) flags = g_strsplit(text_of(reader, BR_FIELD_FLAGS), BR_RECORD_FLAG_SEPARATOR, MAX_FLAGS);
    for (char **flag = flags; *flag; flag++)
        if (**flag)
            br_value_add_flag(value, *flag);
    return g_steal_pointer(&value);
}

/* Some profiles report their best trial instead of the mean. */
static void add_trial(BrValue *value, double trial, const BrRow *row)
{
    const double before = value->value;
    br_value_add_sample(value, trial);
    if (value->kind == BR_VALUE_NUMBER && g_strcmp0(row->quantifier, "MIN") == 0)
        value->value = fmin(before, trial);
    if (value->kind == BR_VALUE_NUMBER && g_strcmp0(row->quantifier, "MAX") == 0)
        value->value = fmax(before, trial);
}

/* How many trials of `value` failed. One that failed as a whole stands for one at least. */
static json_int_t failed_trials(const BrValue *value)
{
    return MAX(json_integer_value(json_object_get(value->details, "failed_trials")),
               value->status != BR_STATUS_OK);
}

/* Counts the failed trials that `failure` stands for against `value`, as a run does. */
static void add_failure(BrValue *value, const BrValue *failure)
{
    const json_int_t count = failed_trials(value) + failed_trials(failure);
    json_object_set_new(br_value_details(value), "failed_trials", json_integer(count));
    if (value->status != BR_STATUS_OK)
        return;
    br_value_add_flag(value, BR_FLAG_FAILED_TRIALS);
    br_json_set_text(value->details, "failure", failure->reason);
}

/* Adds the one trial of `value` to what `identity` has in `row`; FALSE if that is no list of such trials. */
static gboolean join_trial(BrRow *row, const BrIdentity *identity, BrValue **value)
{
    BrValue *earlier = br_row_value(row, identity);
    if (earlier->status == BR_STATUS_OK && earlier->samples->len == 0)
        return FALSE;
    if ((*value)->status != BR_STATUS_OK) {
        add_failure(earlier, *value);
    } else if (earlier->status != BR_STATUS_OK) {
        add_failure(*value, earlier);
        br_row_set_value(row, identity, g_steal_pointer(value));
    } else if (earlier->kind == (*value)->kind) {
        add_trial(earlier, (*value)->value, row);
        br_value_take_on(earlier, *value);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean read_record(const RecordReader *reader, GError **error)
{
    const guint line = reader->row->line;
    if (!optional_text(reader, BR_FIELD_IDENTITY))
        return br_fail(error, BR_ERROR_INPUT, "line %u: the identity is empty", line);
    if (reader->row->count > reader->header->count)
        return br_fail(error, BR_ERROR_INPUT, "line %u has more cells than the header", line);
    g_autoptr(BrRow) definition = read_definition(reader, error);
    if (!definition)
        g_prefix_error(error, "line %u: ", line);
    g_autoptr(BrValue) value = definition ? read_value(reader, error) : NULL;
    if (!value)
        return FALSE;
    BrRow *row = br_result_row_for(reader->result, definition);
    if (!g_str_equal(row->unit, definition->unit) || row->proportion != definition->proportion)
        return br_fail(error, BR_ERROR_INPUT,
                       "line %u: an earlier row gives this metric another unit or direction", line);

    const BrIdentity *identity = br_record_runs_find(reader->runs, reader->row, row);
    const gboolean is_trial = optional_text(reader, BR_FIELD_TRIAL) != NULL;
    if (is_trial && br_value_is_number(value) && HOLDS(reader, BR_FIELD_KIND, BR_RECORD_SERIES))
        value->kind = BR_VALUE_SERIES;
    if (is_trial && value->status == BR_STATUS_OK)
        add_trial(value, value->value, row);
    if (!br_row_value(row, identity))
        br_row_set_value(row, identity, g_steal_pointer(&value));
    else if (!is_trial || !join_trial(row, identity, &value))
        return br_fail(error, BR_ERROR_INPUT, "line %u: \"%s\" already has a value for this metric", line,
                       identity->id);
    return br_result_check_size(reader->result, error);
}

static gboolean is_header(const BrCsvRow *row)
{
    const BrCsvTable alone = {.count = 1, .rows = &(BrCsvRow){.count = row->count, .cells = row->cells}};
    return br_csv_find_header(&alone, required) != NULL;
}

static void warn_of_columns(const RecordReader *reader)
{
    const BrCsvRow *header = reader->header;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint column = 0; column < header->count && names->len < MAX_LISTED_BYTES; column++) {
        BrField field = 0;
        while (field < BR_FIELDS && reader->columns[field] != column)
            field++;
        if (field == BR_FIELDS && *header->cells[column])
            g_string_append_printf(names, "%s\"%.60s\"", names->len ? ", " : "", header->cells[column]);
    }
    if (names->len > 0)
        br_result_warn(reader->result, "line %u: unknown or repeated columns were ignored: %s%s",
                       header->line, names->str,
                       reader->columns[BR_FIELD_PROPORTION] == BR_CSV_NO_COLUMN
                           ? "; HIB and LIB belong under \"proportion\""
                           : "");
}

/* Sets `warned`, so that a column of such words gets one warning. */
static void warn_of_word(const RecordReader *reader, BrField field, gboolean known, gboolean *warned)
{
    if (!known && !*warned)
        br_result_warn(reader->result, "line %u: the unknown word \"%.60s\" under \"%s\" was ignored",
                       reader->row->line, text_of(reader, field), br_field_name(field));
    *warned |= !known;
}

/* People leave off the empty cells at the end of a row, but then the row above is as short. */
static void warn_if_cut(const RecordReader *reader, const BrCsvRow *last)
{
    if (last > reader->header && last->written < MIN(last[-1].written, reader->header->count) &&
        last->written > reader->columns[BR_FIELD_VALUE])
        br_result_warn(reader->result, "line %u: the last row is short; the file may be cut off", last->line);
}

/* Reads from the header at `reader->row` to the next one, which starts another export. */
static BrResult *read_export(RecordReader *reader, GError **error)
{
    g_autoptr(BrResult) result = reader->result = br_result_new(NULL);
    reader->header = reader->row;
    for (BrField field = 0; field < BR_FIELDS; field++)
        reader->columns[field] = br_field_is_in(field, reader->form)
                                     ? br_csv_column(reader->header, br_field_name(field))
                                     : BR_CSV_NO_COLUMN;
    warn_of_columns(reader);
    const BrCsvRow *end = reader->header + 1;
    while (end < reader->table->rows + reader->table->count && !is_header(end))
        end++;
    g_autoptr(BrRecordRuns) runs = reader->runs =
        br_record_runs_new(result, reader->header + 1, end, reader->columns);
    gboolean warned[BR_FIELDS] = {0};
    for (reader->row++; reader->row < end; reader->row++) {
        warn_of_word(reader, BR_FIELD_KIND,
                     HOLDS(reader, BR_FIELD_KIND, "", BR_RECORD_SERIES, BR_RECORD_IDENTITY),
                     &warned[BR_FIELD_KIND]);
        warn_of_word(reader, BR_FIELD_VERIFIED,
                     HOLDS(reader, BR_FIELD_VERIFIED, "", "yes", "true", "1", "no", "false", "0"),
                     &warned[BR_FIELD_VERIFIED]);
        const gboolean empty =
            !optional_text(reader, BR_FIELD_VALUE) && !optional_text(reader, BR_FIELD_STATUS);
        if (empty && HOLDS(reader, BR_FIELD_KIND, BR_RECORD_IDENTITY) &&
            optional_text(reader, BR_FIELD_IDENTITY))
            br_record_runs_find(runs, reader->row, NULL);
        else if (empty)
            br_result_warn(result, "line %u has no value: %.60s", reader->row->line, reader->row->cells[0]);
        else if (!optional_text(reader, BR_FIELD_TEST) && br_csv_is_annotation(reader->row))
            br_result_warn(result, "line %u: " BR_CSV_ANNOTATION_WARNING, reader->row->line);
        else if (!read_record(reader, error))
            return NULL;
    }
    warn_if_cut(reader, end - 1);
    return g_steal_pointer(&result);
}

/* Only a row starts with a quote after a space: a break that a paste lost. NULL when there is none. */
static char *restore_lines(const char *text)
{
    const char *header = strstr(text, ",details ");
    if (!header || header[strlen(",details") + strspn(header + strlen(",details"), " ")] != '"')
        return NULL;
    char *copy = g_strdup(text);
    gboolean quoted = FALSE;
    for (char *at = copy + (header - text); *at; at++) {
        if (*at == '"' && !quoted && at[-1] == ' ')
            at[-1] = '\n';
        quoted ^= *at == '"';
    }
    return copy;
}

/* The first row from `row` on that would be a record if `header` stood above it, or NULL. */
static const BrCsvRow *find_record(const BrCsvRow *row, const BrCsvRow *header)
{
    const guint column = br_csv_column(header, br_field_name(BR_FIELD_VALUE));
    for (; row < header; row++)
        if (row->count >= G_N_ELEMENTS(required) - 1 && br_csv_is_number(br_csv_cell(row, column)))
            return row;
    return NULL;
}

static BrResult *read_records(const BrInput *input, BrRecordForm form, GError **error)
{
    g_autofree char *restored = restore_lines(input->text);
    g_autoptr(BrCsvTable) table = br_csv_table_parse(restored ? restored : input->text, error);
    if (!table)
        return NULL;
    RecordReader reader = {.table = table, .row = br_csv_find_header(table, required), .form = form};
    if (!reader.row) {
        br_fail(error, BR_ERROR_INPUT,
                "no row names the columns identity, test, description, unit and value");
        return NULL;
    }
    const BrCsvRow *headless = find_record(table->rows, reader.row);
    g_autoptr(BrResult) all = NULL;
    while (reader.row < table->rows + table->count) {
        BrResult *part = read_export(&reader, error);
        if (!part || !br_result_join(&all, part, error))
            return NULL;
    }
    br_warn_of_slips(all);
    if (headless)
        br_result_warn(all, "line %u: results that come before any header are skipped", headless->line);
    return g_steal_pointer(&all);
}

static BrMatch detect(const BrInput *input, BrRecordForm form)
{
    g_autofree char *restored = restore_lines(input->text);
    g_autoptr(BrCsvTable) table = br_csv_table_peek(restored ? restored : input->text);
    const BrCsvRow *header = br_csv_find_header(table, required);
    const gboolean has_trials =
        header && br_csv_column(header, br_field_name(BR_FIELD_TRIAL)) != BR_CSV_NO_COLUMN;
    if (!header) /* so that the error can name the columns */
        return br_csv_find_header(table, (const char *const[]){"identity", "value", NULL}) ? BR_MATCH_POSSIBLE
                                                                                           : BR_MATCH_NONE;
    return has_trials == (form == BR_RECORDS_TRIALS) ? BR_MATCH_CERTAIN : BR_MATCH_NONE;
}

static BrMatch detect_long(const BrInput *input)
{
    return detect(input, BR_RECORDS_LONG);
}

static BrResult *read_long(const BrInput *input, GError **error)
{
    return read_records(input, BR_RECORDS_LONG, error);
}

/* CSV for pivot tables and data frames. */
const BrFormat br_format_csv_long = {
    .name = "csv-long",
    .summary = "a row per identity and metric, with status, deviation and interval",
    .detect = detect_long,
    .read = read_long,
    .write = br_records_write_long,
};

static BrMatch detect_trials(const BrInput *input)
{
    return detect(input, BR_RECORDS_TRIALS);
}

static BrResult *read_trials(const BrInput *input, GError **error)
{
    return read_records(input, BR_RECORDS_TRIALS, error);
}

/* CSV for those who do their own statistics. */
const BrFormat br_format_csv_trials = {
    .name = "csv-trials",
    .summary = "a row per trial",
    .detect = detect_trials,
    .read = read_trials,
    .write = br_records_write_trials,
};
