#include "result-store/formats/tools/runs.h"

#include <math.h>
#include <string.h>

#include "result-store/model/error.h"
#include "result-store/model/number.h"
#include "result-store/model/unit.h"

#define MAX_ID_CHARACTERS 80
#define THOUSANDS_DIGITS 3

BrRuns *br_runs_new(const BrTool *tool)
{
    BrRuns *runs = g_new0(BrRuns, 1);
    runs->tool = tool;
    runs->result = br_result_new(NULL);
    runs->about = br_identity_new("");
    runs->values = g_ptr_array_new();
    runs->repeats = g_hash_table_new(NULL, NULL);
    return runs;
}

G_GNUC_PRINTF(2, 0)
static char *located(guint line, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    return line > 0 ? g_strdup_printf("line %u: %s", line, valid) : g_steal_pointer(&valid);
}

void br_runs_warn(BrRuns *runs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = located(runs->line, format, arguments);
    va_end(arguments);
    br_result_warn(runs->result, "%s", message);
}

void br_runs_fail(BrRuns *runs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = located(runs->line, format, arguments);
    va_end(arguments);
    if (!runs->error)
        br_fail(&runs->error, BR_ERROR_INPUT, "%s", message);
}

void br_runs_reject(BrValue *value, const char *reason)
{
    if (value->status != BR_STATUS_OK)
        return;
    br_json_set_number(br_value_details(value), "printed", value->value);
    br_value_add_flag(value, BR_FLAG_WRONG_ANSWER);
    value->status = BR_STATUS_FAILED;
    value->reason = g_utf8_make_valid(reason, -1);
    value->value = NAN;
    value->verified = FALSE;
    g_array_set_size(value->samples, 0);
}

void br_runs_invalidate(BrRuns *runs, const char *reason)
{
    if (!runs->failure)
        runs->failure = g_strdup(reason);
}

void br_runs_split(BrRuns *runs)
{
    BrIdentity *identity = g_steal_pointer(&runs->current);
    runs->announced = TRUE;
    if (!identity)
        return;
    identity->timestamp = g_strdup(runs->about->timestamp);
    g_autoptr(json_t) about = br_identity_to_json(runs->about);
    br_identity_read_description(identity, about, NULL);
    for (guint i = 0; runs->failure && i < runs->values->len; i++)
        br_runs_reject(runs->values->pdata[i], runs->failure);
    g_clear_pointer(&runs->failure, g_free);
    g_ptr_array_set_size(runs->values, 0);
    g_hash_table_remove_all(runs->repeats);
}

static void report_empty_run(BrRuns *runs)
{
    const char *device = runs->about->device->name;
    const char *place = device ? device : br_json_get_text(runs->about->details, "host");
    g_autoptr(GString) message = g_string_new(NULL);
    if (runs->opened_line > 0)
        g_string_append_printf(message, "line %u: ", runs->opened_line);
    g_string_append_printf(message, "a run of %s%s%s was aborted or cut off before it gave any result",
                           runs->tool->title, place ? " on " : "", place ? place : "");
    if (runs->failure)
        g_string_append_printf(message, " (%s)", runs->failure);
    br_result_warn(runs->result, "%s", message->str);
    if (!runs->first_empty_run)
        runs->first_empty_run = g_strdup(message->str);
}

void br_runs_open(BrRuns *runs)
{
    if (runs->opened)
        report_empty_run(runs);
    br_runs_split(runs);
    g_clear_pointer(&runs->failure, g_free);
    br_identity_free(runs->about);
    runs->about = br_identity_new("");
    runs->opened = TRUE;
    runs->opened_line = runs->line;
}

static BrIdentity *add_identity(BrRuns *runs)
{
    const char *name = *runs->about->id ? runs->about->id : runs->about->device->name;
    g_autofree char *head = g_strndup(name ? name : runs->tool->test, MAX_ID_CHARACTERS);
    g_autofree char *id = g_utf8_make_valid(head, -1);
    runs->opened = FALSE;
    return br_result_add_identity(runs->result, br_identity_new(id));
}

static BrRow *define(const BrTool *tool, const BrToolRow *printed)
{
    BrRow *row = br_row_new(tool->test, printed->description, printed->unit, printed->proportion);
    row->title = g_strdup(tool->title);
    row->key = printed->key ? g_utf8_make_valid(printed->key, -1) : NULL;
    row->quantity = g_strdup(printed->quantity);
    row->point = br_point_copy(printed->point);
    json_object_update(row->options, printed->options);
    row->true_unit = g_strdup(printed->true_unit);
    return row;
}

BrValue *br_runs_value(const BrRuns *runs, const BrRow *row)
{
    return runs->current ? br_row_value(row, runs->current) : NULL;
}

void br_runs_add_trial(BrValue **value, BrValue *trial)
{
    const gboolean had_failure = *value && (*value)->status != BR_STATUS_OK;
    const gboolean ok = trial->status == BR_STATUS_OK;
    const double figure = trial->value;
    if (!*value || (had_failure && ok)) {
        br_value_free(*value);
        *value = trial;
    } else
        br_value_free(trial);
    if (ok)
        br_value_add_sample(*value, figure);
    if ((*value)->status == BR_STATUS_OK && (had_failure || !ok))
        br_value_add_flag(*value, BR_FLAG_FAILED_TRIALS);
}

/* Finds the place for a row that the current run has already. */
static BrRow *place_repeat(BrRuns *runs, BrRow *row, BrRow *definition, gboolean same_run)
{
    if (!same_run && (!runs->announced || row == runs->first_row)) {
        if (runs->announced && runs->values->len == 1)
            br_runs_warn(runs, "the row \"%.60s\" comes again at once, and is taken to start another run",
                         row->description);
        br_runs_split(runs);
        runs->announced = FALSE;
        return row;
    }
    if (!same_run)
        br_runs_warn(runs, "the row \"%.60s\" comes again within one run, and is kept as a further row",
                     row->description);
    definition->occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(runs->repeats, row)) + 1;
    g_hash_table_insert(runs->repeats, row, GUINT_TO_POINTER(definition->occurrence));
    return br_result_row_for(runs->result, definition);
}

void br_runs_put(BrRuns *runs, const BrToolRow *printed, BrValue *value)
{
    if (br_value_is_number(value) && !isfinite(value->value))
        br_runs_fail(runs, "the figure of %s is too large to be a measurement", printed->description);
    if (runs->error || !br_result_check_size(runs->result, &runs->error)) {
        br_value_free(value);
        return;
    }
    g_autoptr(BrRow) definition = define(runs->tool, printed);
    BrRow *row = br_result_row_for(runs->result, definition);
    if (br_runs_value(runs, row))
        row = place_repeat(runs, row, definition, printed->same_run);
    if (!runs->current) {
        runs->current = add_identity(runs);
        runs->first_row = row;
    }
    br_row_set_value(row, runs->current, value);
    g_ptr_array_add(runs->values, value);
}

BrResult *br_runs_finish(BrRuns *runs, GError **error)
{
    br_runs_open(runs);
    runs->line = 0;
    if (runs->result->identities->len == 0 && runs->first_empty_run)
        br_runs_fail(runs, "%s", runs->first_empty_run);
    else if (runs->result->identities->len == 0)
        br_runs_fail(runs, "it holds no result of %s", runs->tool->title);
    BrResult *result = runs->result;
    for (guint i = 0; i < result->identities->len; i++) /* the readers set numbers in place */
        br_device_update(((BrIdentity *)result->identities->pdata[i])->device, NULL);
    if (runs->error) {
        g_propagate_error(error, runs->error);
        g_clear_pointer(&result, br_result_free);
    }
    br_identity_free(runs->about);
    g_ptr_array_unref(runs->values);
    g_hash_table_unref(runs->repeats);
    g_free(runs->first_empty_run);
    g_free(runs);
    return result;
}

BrValue *br_runs_figure(BrRuns *runs, const char *text)
{
    g_autofree char *plain = g_strstrip(g_strdup(text));
    char *comma = strchr(plain, ',');
    if (comma && g_ascii_isdigit(*plain) && plain[strspn(plain, "0123456789,.")] == '\0') {
        if (strpbrk(comma + 1, ",.") || strchr(plain, '.') || strlen(comma + 1) == THOUSANDS_DIGITS)
            br_runs_fail(runs, "the comma in \"%.40s\" is ambiguous; write it with a decimal point alone",
                         plain);
        *comma = '.';
    }
    double number;
    if (br_number_parse(plain, &number) && number >= 0)
        return br_value_new(number);
    g_autofree char *reason = g_strdup_printf("%s printed \"%.200s\"", runs->tool->title, text);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

void br_runs_convert(BrRuns *runs, BrValue *value, const char *printed, const char *unit)
{
    const double factor = br_unit_factor(printed, unit);
    if (isnan(factor)) {
        br_runs_fail(runs, "its unit \"%.40s\" cannot be turned into %s", printed, unit);
    } else if (factor != 1 && br_value_is_number(value)) {
        char digits[BR_NUMBER_SIZE]; /* so that 23.1987 GB/s is not 23198.699999999997 MB/s */
        g_ascii_formatd(digits, sizeof digits, "%.15g", value->value * factor);
        value->value = g_ascii_strtod(digits, NULL);
    }
}

void br_runs_set_text(json_t *facts, const char *name, const char *text)
{
    g_autofree char *trimmed = text ? g_strstrip(g_strdup(text)) : NULL;
    if (trimmed && *trimmed)
        br_json_set_text(facts, name, trimmed);
}

void br_runs_set_device(BrIdentity *about, const char *name, const char *text)
{
    br_runs_set_text(about->device->json, name, text);
    br_device_update(about->device, NULL);
}

void br_runs_set_number(json_t *facts, const char *name, const char *text)
{
    if (!text || !g_ascii_isdigit(*text))
        return;
    const double number = g_ascii_strtod(text, NULL);
    if (number <= G_MAXINT32 && number == floor(number))
        json_object_set_new(facts, name, json_integer((json_int_t)number));
    else
        br_json_set_number(facts, name, number);
}

BrProportion br_unit_proportion(const char *unit)
{
    const BrDimension dimension = br_unit_parse(unit).dimension;
    if (dimension == BR_DIMENSION_SECONDS)
        return BR_PROPORTION_LIB;
    return dimension != BR_DIMENSION_UNKNOWN || g_str_has_suffix(unit, "/s") ? BR_PROPORTION_HIB
                                                                             : BR_PROPORTION_UNKNOWN;
}
