#include "result-store/model/value.h"

#include <math.h>

#include "result-store/model/details.h"
#include "result-store/model/error.h"

static const BrDetail fields[] = {
    BR_DETAIL(BrValue, min, JSON_REAL),     BR_DETAIL(BrValue, max, JSON_REAL),
    BR_DETAIL(BrValue, cached, JSON_TRUE),  BR_DETAIL(BrValue, pooled, JSON_TRUE),
    BR_DETAIL(BrValue, trial, JSON_OBJECT), BR_DETAIL(BrValue, nominal_limit, JSON_TRUE),
    BR_DETAIL(BrValue, roof, JSON_STRING),  {0},
};

static const char *const status_names[] = {"ok", "failed", "unsupported", "timeout"};

const char *br_status_name(BrStatus status)
{
    return status_names[status];
}

gboolean br_status_parse(const char *name, BrStatus *status, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(status_names); i++) {
        if (g_str_equal(name, status_names[i])) {
            *status = (BrStatus)i;
            return TRUE;
        }
    }
    return br_fail(error, BR_ERROR_INPUT, "status \"%s\" is none of ok, failed, unsupported and timeout",
                   name);
}

BrValue *br_value_new(double number)
{
    BrValue *value = g_new0(BrValue, 1);
    value->value = number;
    value->samples = g_array_new(FALSE, FALSE, sizeof(double));
    value->limit = value->min = value->max = NAN;
    return value;
}

BrValue *br_value_new_missing(BrStatus status, const char *reason)
{
    BrValue *value = br_value_new(NAN);
    value->status = status;
    value->reason = g_utf8_make_valid(reason ? reason : "no reason given", -1);
    return value;
}

void br_value_free(BrValue *value)
{
    if (!value)
        return;
    g_free(value->reason);
    g_array_unref(value->samples);
    g_clear_pointer(&value->trial_numbers, g_array_unref);
    g_strfreev(value->flags);
    json_decref(value->details);
    json_decref(value->trial);
    g_free(value->roof);
    g_free(value);
}

void br_value_add_sample(BrValue *value, double sample)
{
    g_array_append_val(value->samples, sample);
    const double count = value->samples->len;
    if (value->samples->len == 1)
        value->value = sample;
    else if (value->kind == BR_VALUE_PASS_FAIL)
        value->value = MIN(value->value, sample);
    else /* a running mean, in a form that cannot overflow */
        value->value += sample / count - value->value / count;
}

void br_value_scale(BrValue *value, double factor)
{
    if (value->kind == BR_VALUE_PASS_FAIL || factor == 1)
        return;
    value->min *= factor;
    value->max *= factor;
    value->value *= factor;
    value->limit *= factor;
    for (guint i = 0; i < value->samples->len; i++)
        g_array_index(value->samples, double, i) *= factor;
}

guint br_value_trial_number(const BrValue *value, guint index)
{
    const GArray *numbers = value->trial_numbers;
    return numbers && index < numbers->len ? g_array_index(numbers, guint, index) : index + 1;
}

void br_value_number_last_sample(BrValue *value, guint number)
{
    if (!value->trial_numbers && number == value->samples->len)
        return;
    if (!value->trial_numbers)
        value->trial_numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint earlier = value->trial_numbers->len + 1; earlier < value->samples->len; earlier++)
        g_array_append_val(value->trial_numbers, earlier);
    g_array_append_val(value->trial_numbers, number);
}

gboolean br_value_is_number(const BrValue *value)
{
    return value && value->status == BR_STATUS_OK && value->kind == BR_VALUE_NUMBER;
}

void br_value_add_flag(BrValue *value, const char *flag)
{
    if (br_value_has_flag(value, flag))
        return;
    const guint count = value->flags ? g_strv_length(value->flags) : 0;
    value->flags = g_renew(char *, value->flags, count + 2);
    value->flags[count] = g_strdup(flag);
    value->flags[count + 1] = NULL;
}

gboolean br_value_has_flag(const BrValue *value, const char *flag)
{
    return value->flags && g_strv_contains((const char *const *)value->flags, flag);
}

void br_value_take_on(BrValue *value, const BrValue *part)
{
    value->verified &= part->verified;
    value->limit = fmax(value->limit, part->limit);
    value->nominal_limit |= part->nominal_limit;
    if (part->problem_detail) {
        value->problem_size = part->problem_size;
        value->problem_detail = part->problem_detail;
    }
    for (char **flag = part->flags; flag && *flag; flag++)
        br_value_add_flag(value, *flag);
}

json_t *br_value_details(BrValue *value)
{
    if (!value->details)
        value->details = json_object();
    return value->details;
}

void br_value_read_details(BrValue *value)
{
    /* What the workloads count their problems in. A streaming rate, which has only "size_bytes", is the same
     * at any size beyond the cache. */
    static const char *const measures[] = {"atoms", "keys", "n", "points", "rows", "side", "vertices"};
    br_details_read(fields, value, value->details);
    for (gsize i = 0; value->details && i < G_N_ELEMENTS(measures); i++) {
        if (br_json_get_number(value->details, measures[i]) > 0) {
            value->problem_size = br_json_get_number(value->details, measures[i]);
            value->problem_detail = measures[i];
        }
    }
}

static json_t *figure_to_json(const BrValue *value, double figure)
{
    return value->kind == BR_VALUE_PASS_FAIL ? json_boolean(figure != 0) : json_real(figure);
}

json_t *br_value_to_json(const BrValue *value)
{
    json_t *json = json_object();
    br_json_set_text(json, "status", br_status_name(value->status));
    br_json_set_text(json, "reason", value->reason);
    if (value->status == BR_STATUS_OK)
        json_object_set_new(json, "value", figure_to_json(value, value->value));
    g_autoptr(json_t) samples = json_array();
    for (guint i = 0; i < value->samples->len; i++)
        json_array_append_new(samples, figure_to_json(value, g_array_index(value->samples, double, i)));
    br_json_set_filled(json, value->kind == BR_VALUE_SERIES ? "series" : "samples", samples);
    g_autoptr(json_t) numbers = json_array();
    for (guint i = 0; value->trial_numbers && i < value->samples->len; i++)
        json_array_append_new(numbers, json_integer(br_value_trial_number(value, i)));
    br_json_set_filled(json, "trial_numbers", numbers);
    json_object_set_new(json, "verified", json_boolean(value->verified));
    br_json_set_number(json, "limit", value->limit);
    json_t *flags = json_array();
    for (char **flag = value->flags; flag && *flag; flag++)
        json_array_append_new(flags, br_json_text(*flag));
    json_object_set_new(json, "flags", flags);
    g_autoptr(json_t) details = br_details_to_json(fields, value, value->details);
    br_json_set_filled(json, "details", details);
    return json;
}

static gboolean read_figure(const BrValue *value, const json_t *json, const char *name, double *figure,
                            GError **error)
{
    const gboolean pass_fail = value->kind == BR_VALUE_PASS_FAIL;
    if (pass_fail ? !json_is_boolean(json) : !json_is_number(json))
        return br_fail(error, BR_ERROR_INPUT, "\"%s\" must hold only %s", name,
                       pass_fail ? "true or false" : "numbers");
    *figure = pass_fail ? json_is_true(json) : json_number_value(json);
    return TRUE;
}

static gboolean read_figures(BrValue *value, const json_t *figure, const json_t *samples,
                             const json_t *series, GError **error)
{
    if (json_array_size(series) > 0) {
        value->kind = BR_VALUE_SERIES;
        samples = series;
    } else if (json_is_boolean(figure) || json_is_boolean(json_array_get(samples, 0))) {
        value->kind = BR_VALUE_PASS_FAIL;
    }
    for (gsize i = 0; i < json_array_size(samples); i++) {
        double sample = NAN;
        if (!read_figure(value, json_array_get(samples, i), samples == series ? "series" : "samples", &sample,
                         error))
            return FALSE;
        br_value_add_sample(value, sample);
    }
    if (value->status != BR_STATUS_OK) {
        value->value = NAN;
        return TRUE;
    }
    if (figure && !json_is_null(figure))
        return read_figure(value, figure, "value", &value->value, error);
    return value->samples->len > 0 ||
           br_fail(error, BR_ERROR_INPUT, "status ok needs \"value\" or \"samples\"");
}

static gboolean read_trial_numbers(BrValue *value, const json_t *numbers, GError **error)
{
    if (!numbers)
        return TRUE;
    value->trial_numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    for (gsize i = 0; i < json_array_size(numbers); i++) {
        const json_int_t number = json_integer_value(json_array_get(numbers, i));
        if (number < 1 || number > G_MAXINT32)
            return br_fail(error, BR_ERROR_INPUT, "\"trial_numbers\" must hold only whole numbers from 1");
        g_array_append_vals(value->trial_numbers, &(guint){(guint)number}, 1);
    }
    return value->trial_numbers->len == value->samples->len ||
           br_fail(error, BR_ERROR_INPUT, "\"trial_numbers\" needs one number for each of \"samples\"");
}

static gboolean read_flags(BrValue *value, const json_t *flags, GError **error)
{
    enum {
        MAX_FLAGS = 64
    };
    if (json_array_size(flags) > MAX_FLAGS)
        return br_fail(error, BR_ERROR_INPUT, "\"flags\" has more than %d entries", MAX_FLAGS);
    for (gsize i = 0; i < json_array_size(flags); i++) {
        const char *flag = json_string_value(json_array_get(flags, i));
        if (!flag)
            return br_fail(error, BR_ERROR_INPUT, "\"flags\" must hold only strings");
        br_value_add_flag(value, flag);
    }
    return TRUE;
}

BrValue *br_value_from_json(const json_t *json, GError **error)
{
    GError *cause = NULL;
    if (!json_is_object(json))
        br_fail(&cause, BR_ERROR_INPUT, "a value must be an object");
    const char *status_name = br_json_member_text(json, "status", FALSE, &cause);
    const char *reason = br_json_member_text(json, "reason", FALSE, &cause);
    const json_t *samples = br_json_member(json, "samples", JSON_ARRAY, FALSE, &cause);
    const json_t *series = br_json_member(json, "series", JSON_ARRAY, FALSE, &cause);
    const json_t *numbers = br_json_member(json, "trial_numbers", JSON_ARRAY, FALSE, &cause);
    const json_t *verified = br_json_member(json, "verified", JSON_TRUE, FALSE, &cause);
    const json_t *limit = br_json_member(json, "limit", JSON_REAL, FALSE, &cause);
    const json_t *flags = br_json_member(json, "flags", JSON_ARRAY, FALSE, &cause);
    json_t *details = br_json_member(json, "details", JSON_OBJECT, FALSE, &cause);
    BrStatus status = BR_STATUS_OK;
    if (cause || (status_name && !br_status_parse(status_name, &status, &cause))) {
        g_propagate_error(error, cause);
        return NULL;
    }

    g_autoptr(BrValue) value =
        status == BR_STATUS_OK ? br_value_new(NAN) : br_value_new_missing(status, reason);
    value->verified = json_is_true(verified);
    value->limit = limit ? json_number_value(limit) : NAN;
    value->details = json_incref(details);
    br_value_read_details(value);
    if (!read_figures(value, json_object_get(json, "value"), samples, series, error) ||
        !read_trial_numbers(value, numbers, error) || !read_flags(value, flags, error))
        return NULL;
    return g_steal_pointer(&value);
}
