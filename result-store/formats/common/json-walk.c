#include "result-store/formats/common/json-walk.h"

#include <string.h>

#include "result-store/formats/common/input.h"
#include "result-store/model/error.h"

#define SPACE " \t\r\n"
#define SMALL_TREE_BYTES ((gsize)64 << 20)

/* The least that jansson takes from malloc() on a 64-bit machine. It cannot tell a tree's size in advance,
 * and counting in its allocator would be too late: beside a large text, 512 MB run out before the cap is
 * reached. */
enum {
    NUMBER_BYTES = 32,
    STRING_BYTES = 80,
    ARRAY_BYTES = 128,
    OBJECT_BYTES = 224
};

/* What a look at a value's brackets and quotes shows, with no parsing. */
typedef struct {
    const char *end; /* past the value, or past the first bracket or string that is wrong */
    gboolean whole;
    gsize bytes; /* of its tree */
    gsize peak;  /* while a table is being doubled */
} Extent;

static const char *skip_space(const char *at)
{
    return at + strspn(at, SPACE);
}

/* The closing quote, or where the line or the text ends without one. */
static const char *string_end(const char *at)
{
    for (at++; *(at += strcspn(at, "\"\\\n")) == '\\';)
        at += at[1] ? 2 : 1;
    return at;
}

static Extent measure(const char *at)
{
    char closing[JSON_PARSER_MAX_DEPTH];
    gsize commas[JSON_PARSER_MAX_DEPTH];
    Extent extent = {.whole = TRUE};
    int depth = 0;
    do {
        while (g_ascii_isspace(*at))
            at++;
        if (*at == '"') {
            at = string_end(at);
            extent.whole = *at == '"';
            extent.bytes += STRING_BYTES; /* a member's name takes as much */
        } else if ((*at == '[' || *at == '{') && depth < JSON_PARSER_MAX_DEPTH) {
            closing[depth] = *at == '[' ? ']' : '}';
            commas[depth++] = 0;
            extent.bytes += *at == '[' ? ARRAY_BYTES : OBJECT_BYTES;
        } else if (depth > 0 && *at == closing[depth - 1]) {
            depth--;
        } else if (depth > 0 && *at == ',') {
            const gsize items = ++commas[depth - 1], table = items * (closing[depth - 1] == ']' ? 8 : 16);
            if (items >= 8 && (items & (items - 1)) == 0) { /* the container's table is full, and doubles */
                extent.bytes += table;
                extent.peak = extent.bytes + table;
            }
        } else if (g_ascii_isalnum(*at) || *at == '-') {
            extent.bytes += *at == 't' || *at == 'f' || *at == 'n' ? 0 : NUMBER_BYTES;
            while (g_ascii_isalnum(at[1]) || at[1] == '.' || at[1] == '-' || at[1] == '+')
                at++;
        } else {
            extent.whole = depth > 0 && *at == ':';
        }
        at += *at != '\0';
    } while (depth > 0 && extent.whole);
    extent.end = at;
    extent.peak = MAX(extent.peak, extent.bytes);
    return extent;
}

static gboolean check_bytes(gsize bytes, GError **error)
{
    return bytes <= BR_JSON_MAX_TREE_BYTES ||
           br_fail(error, BR_ERROR_INPUT,
                   "JSON with so many values that it takes more than %zu MiB to hold, which is the limit",
                   BR_JSON_MAX_TREE_BYTES >> 20);
}

gboolean br_json_check_size(const char *text, GError **error)
{
    return check_bytes(measure(text).peak, error);
}

/* Says that the error is in the character before `end`, and returns FALSE. */
static gboolean locate(const char *text, const char *end, GError **error)
{
    const char *line = memrchr(text, '\n', (gsize)(end - text));
    line = line ? line + 1 : text;
    g_prefix_error(error, "line %u, column %ld: ", br_count_lines(text, line) + 1,
                   g_utf8_strlen(line, end - line));
    return FALSE;
}

static gboolean fail_at(const char *text, const char *end, const char *cause, GError **error)
{
    br_fail(error, BR_ERROR_INPUT, "invalid JSON: %s", cause);
    return locate(text, end, error);
}

static gboolean fail_expecting(const BrJsonPlace *place, const char *expected, GError **error)
{
    const char *at = skip_space(place->at);
    g_autofree char *cause = g_strconcat(expected, " expected", *at ? "" : " near end of file", NULL);
    return fail_at(place->text, *at ? g_utf8_next_char(at) : at, cause, error);
}

json_t *br_json_take(BrJsonPlace *place, GError **error)
{
    const Extent extent = measure(place->at);
    if (!check_bytes(extent.peak, error)) {
        locate(place->text, skip_space(place->at) + 1, error);
        return NULL;
    }
    json_error_t cause;
    json_t *json = json_loadb(place->at, (gsize)(extent.end - place->at),
                              JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (!json)
        fail_at(place->text, place->at + cause.position, cause.text, error);
    place->at = extent.end;
    return json;
}

/* Moves past `mark`, if that comes next. */
static gboolean accept_mark(BrJsonPlace *place, char mark)
{
    place->at = skip_space(place->at);
    const gboolean found = *place->at == mark;
    place->at += found;
    return found;
}

/* Moves past a member's name and its colon. `seen` has the object's names so far. */
static const char *take_name(BrJsonPlace *place, GHashTable *seen, GError **error)
{
    if (*skip_space(place->at) != '"') {
        fail_expecting(place, "a name", error);
        return NULL;
    }
    g_autoptr(json_t) json = br_json_take(place, error);
    if (!json)
        return NULL;
    char *name = g_strdup(json_string_value(json));
    if (!g_hash_table_add(seen, name))
        fail_at(place->text, place->at, "duplicate object key", error);
    else if (!accept_mark(place, ':'))
        fail_expecting(place, "':'", error);
    else
        return name;
    return NULL;
}

gboolean br_json_each(BrJsonPlace *place, BrJsonVisit visit, gpointer data, GError **error)
{
    if (!place->at)
        return TRUE;
    const gboolean named = !accept_mark(place, '[') && accept_mark(place, '{');
    if (accept_mark(place, named ? '}' : ']'))
        return TRUE;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    do {
        const char *name = named ? take_name(place, seen, error) : NULL;
        if ((named && !name) || !visit(place, name, data, error))
            return FALSE;
    } while (accept_mark(place, ','));
    return accept_mark(place, named ? '}' : ']') ||
           fail_expecting(place, named ? "',' or '}'" : "',' or ']'", error);
}

typedef struct {
    BrJsonBulk *bulk;
    gsize bytes;    /* of the other members' trees */
    json_t *object; /* NULL while they are being measured */
} Outline;

static gboolean take_member(BrJsonPlace *place, const char *name, gpointer data, GError **error)
{
    Outline *outline = data;
    place->at = skip_space(place->at);
    BrJsonBulk *bulk = outline->bulk;
    while (bulk->name && (g_strcmp0(name, bulk->name) != 0 || *place->at != bulk->opening))
        bulk++;
    if (outline->object && !bulk->name)
        return json_object_set_new(outline->object, name, br_json_take(place, error)) == 0;
    const Extent extent = measure(place->at);
    if (bulk->name)
        bulk->place = *place;
    else if (!check_bytes(outline->bytes + extent.peak, error))
        return locate(place->text, place->at + 1, error);
    else
        outline->bytes += STRING_BYTES + extent.bytes;
    place->at = extent.end;
    return extent.whole ||
           fail_at(place->text, extent.end,
                   *extent.end ? "a bracket or a quote is out of place" : "it is cut off", error);
}

json_t *br_json_take_outline(BrJsonPlace *place, BrJsonBulk *bulk, GError **error)
{
    if (*skip_space(place->at) != '{')
        return br_json_take(place, error);
    Outline outline = {.bulk = bulk};
    if (!br_json_each(&(BrJsonPlace){place->text, place->at}, take_member, &outline, error))
        return NULL;
    g_autoptr(json_t) object = outline.object = json_object();
    return br_json_each(place, take_member, &outline, error) ? g_steal_pointer(&object) : NULL;
}

gboolean br_json_check_end(const BrJsonPlace *place, GError **error)
{
    return !*skip_space(place->at) || fail_expecting(place, "end of file", error);
}

void br_json_prefer_syntax_error(const char *text, GError **error)
{
    GError *fault = NULL;
    if (measure(text).peak <= SMALL_TREE_BYTES)
        json_decref(br_json_parse(text, strlen(text), &fault));
    if (fault) {
        g_clear_error(error);
        g_propagate_error(error, fault);
    }
}
