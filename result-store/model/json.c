#include "result-store/model/json.h"

#include <math.h>

#include "result-store/model/error.h"
#include "result-store/model/number.h"
#include "result-store/model/printable.h"

#define MAX_WARNINGS 100

json_t *br_json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string || !text)
        return string;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void br_json_set_text(json_t *object, const char *name, const char *text)
{
    if (!text)
        return;
    g_autofree char *valid_name = g_utf8_make_valid(name, -1);
    json_object_set_new(object, valid_name, br_json_text(text));
}

void br_json_set_number(json_t *object, const char *name, double number)
{
    if (isfinite(number))
        json_object_set_new(object, name, json_real(number));
}

void br_json_set_filled(json_t *object, const char *name, json_t *container)
{
    if (json_object_size(container) > 0 || json_array_size(container) > 0)
        json_object_set(object, name, container);
}

const char *br_json_get_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

double br_json_get_number(const json_t *object, const char *name)
{
    const json_t *member = json_object_get(object, name);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

json_t *br_json_member(const json_t *object, const char *name, json_type type, gboolean required,
                       GError **error)
{
    static const char *const type_names[] = {
        [JSON_OBJECT] = "an object",       [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a whole number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true or false",
    };
    json_t *member = json_object_get(object, name);
    if (!member || json_is_null(member)) {
        if (required && !*error)
            br_fail(error, BR_ERROR_INPUT, "\"%s\" is missing", name);
        return NULL;
    }
    if (json_typeof(member) == type || (type == JSON_REAL && json_is_integer(member)) ||
        (type == JSON_TRUE && json_is_false(member)))
        return member;
    if (!*error)
        br_fail(error, BR_ERROR_INPUT, "\"%s\" must be %s", name, type_names[type]);
    return NULL;
}

const char *br_json_member_text(const json_t *object, const char *name, gboolean required, GError **error)
{
    return json_string_value(br_json_member(object, name, JSON_STRING, required, error));
}

guint br_json_member_count(const json_t *object, const char *name, gboolean required, GError **error)
{
    const json_int_t count = json_integer_value(br_json_member(object, name, JSON_INTEGER, required, error));
    if (count >= 0 && count <= G_MAXINT32)
        return (guint)count;
    if (!*error)
        br_fail(error, BR_ERROR_INPUT, "\"%s\" is out of range", name);
    return 0;
}

void br_json_warn_of_unknown_keys(json_t *object, const char *const *known, const char *place,
                                  GPtrArray *warnings)
{
    const char *key;
    json_t *member;
    json_object_foreach (object, key, member) {
        if (g_strv_contains(known, key) || warnings->len >= MAX_WARNINGS)
            continue;
        g_autofree char *list = g_strjoinv(", ", (char **)known);
        g_autofree char *warning = g_strdup_printf(
            "%s: the unknown key \"%.60s\" was ignored; the keys there are %s", place, key, list);
        if (!g_ptr_array_find_with_equal_func(warnings, warning, g_str_equal, NULL))
            g_ptr_array_add(warnings, g_steal_pointer(&warning));
    }
}

json_t *br_json_parse(const char *text, gsize size, GError **error)
{
    json_error_t cause;
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &cause);
    if (!json)
        br_fail(error, BR_ERROR_INPUT, "line %d, column %d: invalid JSON: %s", cause.line, cause.column,
                cause.text);
    return json;
}

typedef struct {
    GString *out;
    gboolean in_string;
} Dump;

/* jansson escapes only the control characters of ASCII, or else all that is not ASCII. */
static void append_string_part(GString *out, const char *bytes, size_t size)
{
    const char *plain = bytes;
    for (const char *at = bytes; at < bytes + size; at = g_utf8_next_char(at)) {
        if ((guchar)*at < 0x7f || !br_is_unprintable(g_utf8_get_char(at)))
            continue;
        g_string_append_printf(g_string_append_len(out, plain, at - plain), "\\u%04x", g_utf8_get_char(at));
        plain = g_utf8_next_char(at);
    }
    g_string_append_len(out, plain, bytes + size - plain);
}

/* jansson 2.14 prints every real with 17 digits (3043.2 as 3043.1999999999998), and has no flag for the
 * shortest exact form. It hands the callback each real whole, and each string's quotes alone. */
static int append_token(const char *bytes, size_t size, void *data)
{
    Dump *dump = data;
    dump->in_string ^= size == 1 && *bytes == '"';
    if (dump->in_string) {
        append_string_part(dump->out, bytes, size);
        return 0;
    }
    if (size < 17 || !memchr(bytes, '.', size)) {
        g_string_append_len(dump->out, bytes, (gssize)size);
        return 0;
    }
    g_autofree char *real = g_strndup(bytes, size);
    char shortest[BR_NUMBER_SIZE];
    g_string_append(dump->out, br_number_exact(g_ascii_strtod(real, NULL), shortest));
    g_string_append(dump->out, strpbrk(shortest, ".e") ? "" : ".0");
    return 0;
}

void br_json_append(GString *out, const json_t *json, gboolean indented)
{
    json_dump_callback(json, append_token, &(Dump){out, FALSE},
                       JSON_ENCODE_ANY | (indented ? JSON_INDENT(2) : JSON_COMPACT));
    g_string_append_c(out, '\n');
}
