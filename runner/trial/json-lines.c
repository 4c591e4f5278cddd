#include "runner/trial/json-lines.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"
#include "runner/system/devices.h"

#define MAX_KEY_BYTES 255
#define MAX_POINTS 2000

/* A line that names a key but is not JSON, most often for a NaN, is no chatter: its row should say what is
 * wrong. It stands only for want of a sound line, but it fails a curve, which would otherwise just lack the
 * point. One that was cut short is left to the program's failure. */
static void add_malformed(json_t *lines, const char *start, gsize size, const char *fault)
{
    g_autofree char *text = g_strchomp(g_strndup(start, size));
    const char *member = g_str_has_suffix(text, "}") ? strstr(text, "\"key\"") : NULL;
    char key[MAX_KEY_BYTES + 1];
    if (member && sscanf(member, "\"key\" : \"%" G_STRINGIFY(MAX_KEY_BYTES) "[^\"]", key) == 1 &&
        !json_is_object(json_object_get(lines, key)))
        br_json_set_text(lines, key, fault);
}

static double x_of(const json_t *line)
{
    return br_json_get_number(json_object_get(line, "x"), "value");
}

/* The array's size when no line has that x. */
static gsize index_of_x(const json_t *points, double x)
{
    gsize index = 0;
    while (index < json_array_size(points) && x_of(json_array_get(points, index)) != x)
        index++;
    return index;
}

static gboolean is_failure(const json_t *line)
{
    return g_strcmp0(br_json_get_text(line, "status"), "failed") == 0;
}

static void add_point(json_t *lines, const char *key, json_t *line)
{
    if (json_is_string(json_object_get(lines, key)))
        return;
    if (!json_is_array(json_object_get(lines, key)))
        json_object_set_new(lines, key, json_array());
    json_t *points = json_object_get(lines, key);
    const gsize index = index_of_x(points, x_of(line));
    if (index >= MAX_POINTS)
        br_json_set_text(lines, key, "the curve has over " G_STRINGIFY(MAX_POINTS) " points");
    else if (index == json_array_size(points))
        json_array_append(points, line);
    else if (!is_failure(json_array_get(points, index)))
        json_array_set(points, index, line);
}

const json_t *br_json_lines_find(const json_t *lines, const char *key, const BrCurvePoint *point)
{
    const json_t *held = json_object_get(lines, key);
    return point ? json_array_get(held, index_of_x(held, point->x)) : held;
}

static void add_line(json_t *lines, const char *start, gsize size)
{
    json_error_t syntax;
    g_autoptr(json_t) line = json_loadb(start, size, 0, &syntax);
    const char *key = br_json_get_text(line, "key");
    if (!line)
        add_malformed(lines, start, size, syntax.text);
    else if (!key || is_failure(json_object_get(lines, key)))
        return;
    else if (json_is_object(json_object_get(line, "x")))
        add_point(lines, key, line);
    else
        json_object_set(lines, key, line);
}

json_t *br_json_lines_read(const char *text, gsize size)
{
    json_t *lines = json_object();
    for (const char *start = text, *end; start < text + size; start = end + 1) {
        end = memchr(start, '\n', (gsize)(text + size - start));
        end = end ? end : text + size;
        while (start < end && g_ascii_isspace(*start))
            start++;
        if (start < end && *start == '{')
            add_line(lines, start, (gsize)(end - start));
    }
    return lines;
}

static BrValue *malformed(const char *fault)
{
    g_autofree char *reason = g_strconcat("its line is malformed: ", fault, NULL);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

/* By a whole number either way, since 1e-9 has no exact form and 2.5e9 should read 2.5. */
static double in_unit(double base, double scale)
{
    return scale < 1 && fabs(1 / scale - round(1 / scale)) < scale ? base * round(1 / scale) : base / scale;
}

static void convert(BrValue *value, double scale)
{
    value->value = in_unit(value->value, scale);
    value->limit = in_unit(value->limit, scale);
    for (guint i = 0; i < value->samples->len; i++)
        g_array_index(value->samples, double, i) = in_unit(g_array_index(value->samples, double, i), scale);
    value->min = in_unit(value->min, scale);
    value->max = in_unit(value->max, scale);
}

static BrValue *read_value(const json_t *line, const BrRow *row)
{
    g_autoptr(json_t) own = json_deep_copy(line); /* several rows may share the line */
    json_object_del(own, "samples");
    g_autoptr(GError) cause = NULL;
    g_autoptr(BrValue) value = br_value_from_json(own, &cause);
    if (value && value->kind != BR_VALUE_PASS_FAIL)
        convert(value, br_unit_parse(row->unit).scale);
    if (value && (value->status != BR_STATUS_OK || isfinite(value->value)))
        return g_steal_pointer(&value);
    return malformed(cause ? cause->message : "the value is too large");
}

BrValue *br_json_line_value(const json_t *line, const BrRow *row, const BrDevice *device)
{
    if (json_is_string(line))
        return malformed(json_string_value(line));
    g_autoptr(BrDevice) used = br_device_new(json_object_get(line, "device"));
    if (device && !br_device_same(used, device)) {
        g_autofree char *reason =
            g_strconcat("it ran on another device than the chosen one: ", used->name ? used->name : "",
                        used->uuid ? " " : NULL, used->uuid, NULL);
        return br_value_new_missing(BR_STATUS_FAILED, reason);
    }
    BrValue *value = read_value(line, row);
    const BrQuantity *quantity = br_quantity_find(row->quantity);
    const double headroom =
        br_limit_headroom(br_limit_named(quantity ? quantity->limit : NULL), value->nominal_limit);
    if (br_value_is_number(value) && row->proportion != BR_PROPORTION_LIB && value->limit > 0 &&
        value->value > headroom * value->limit)
        br_value_add_flag(value, BR_FLAG_IMPOSSIBLE);
    return value;
}

void br_json_line_region(const json_t *line, double region_s[2])
{
    for (gsize i = 0; i < 2; i++) {
        const json_t *time = json_array_get(json_object_get(line, "region"), i);
        region_s[i] = json_is_number(time) ? json_number_value(time) : NAN;
    }
}
