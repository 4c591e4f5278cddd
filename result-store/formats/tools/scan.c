#include "result-store/formats/tools/scan.h"

#include <string.h>

#define MAX_CONTEXT_BYTES 300
#define NO_MATCH G_MAXINT

/* On bytes, since PCRE would otherwise check the whole text's UTF-8 at every search. */
#define REGEX_FLAGS (G_REGEX_RAW | G_REGEX_DOTALL)

typedef struct {
    GString *text;
    GArray *breaks; /* of int: for each line break of the input, where its space lies in `text` */
} Flat;

/* A rule and its next match. Each is searched for again only once the scan has passed it, so the text is read
 * once per rule. */
typedef struct {
    const BrScanRule *rule;
    const GRegex *regex;
    GMatchInfo *match;
    int start;
    int end;
} Cursor;

/* Detection alone tries some twenty patterns on each input, so each is compiled once and then kept. */
static const GRegex *compiled(const char *pattern)
{
    static GMutex lock;
    static GHashTable *by_pattern;
    g_mutex_lock(&lock);
    if (!by_pattern)
        by_pattern = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(by_pattern, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, REGEX_FLAGS, 0, NULL);
        g_assert(regex);
        g_hash_table_insert(by_pattern, g_strdup(pattern), regex);
    }
    g_mutex_unlock(&lock);
    return regex;
}

static Flat flatten(const BrInput *input)
{
    Flat flat = {g_string_sized_new(input->size), g_array_new(FALSE, FALSE, sizeof(int))};
    const char *word = input->text; /* where what is yet to be copied starts */
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isgraph(*at) || !g_unichar_isspace(g_utf8_get_char(at)))
            continue;
        if (at > word || flat.text->len == 0)
            g_string_append_c(g_string_append_len(flat.text, word, at - word), ' ');
        word = g_utf8_next_char(at);
        if (*at == '\n') {
            const int offset = (int)flat.text->len - 1;
            g_array_append_val(flat.breaks, offset);
        }
    }
    g_string_append(flat.text, word);
    return flat;
}

static guint breaks_before(const Flat *flat, int offset)
{
    guint low = 0;
    for (guint high = flat->breaks->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(flat->breaks, int, middle) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static char *excerpt(const Flat *flat, int start, int end)
{
    return g_strstrip(g_utf8_make_valid(flat->text->str + start, CLAMP(end - start, 0, MAX_CONTEXT_BYTES)));
}

static void search(Cursor *cursor, const Flat *flat, int from, BrRuns *runs)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&cursor->match, g_match_info_free);
    cursor->start = NO_MATCH;
    if (g_regex_match_full(cursor->regex, flat->text->str, (gssize)flat->text->len, from, 0, &cursor->match,
                           &error))
        g_match_info_fetch_pos(cursor->match, 0, &cursor->start, &cursor->end);
    else if (error)
        br_runs_fail(runs, "what follows is too tangled to be output of %s", runs->tool->title);
}

/* The first match at or after `from`, or NULL. */
static const Cursor *advance(GArray *cursors, const Flat *flat, int from, BrRuns *runs)
{
    const Cursor *first = NULL;
    for (guint i = 0; i < cursors->len; i++) {
        Cursor *cursor = &g_array_index(cursors, Cursor, i);
        if (cursor->start < from)
            search(cursor, flat, from, runs);
        if (cursor->start < (first ? first->start : NO_MATCH))
            first = cursor;
    }
    return first;
}

static void take_match(BrScan *scan, const Cursor *cursor, const Flat *flat, int previous_end)
{
    for (int i = 0; i < BR_SCAN_MAX_GROUPS; i++) {
        g_autofree char *group = g_match_info_fetch(cursor->match, i);
        scan->group[i] = g_utf8_make_valid(group ? group : "", -1);
    }
    const guint line = breaks_before(flat, cursor->start);
    const int line_start = line > 0 ? g_array_index(flat->breaks, int, line - 1) : 0;
    const int start = MAX(MAX(line_start, previous_end), cursor->start - MAX_CONTEXT_BYTES);
    scan->before = excerpt(flat, start, cursor->start);
    scan->adjacent = cursor->start - previous_end <= 1;
    scan->last = (gsize)cursor->end == flat->text->len;
    scan->runs->line = line + 1;
}

static void take_following(BrScan *scan, const Flat *flat, int start, int end)
{
    const guint line = breaks_before(flat, start + 1);
    const int line_end = line < flat->breaks->len ? g_array_index(flat->breaks, int, line) : end;
    scan->rest = excerpt(flat, start, MIN(line_end, end));
    scan->after = excerpt(flat, start, end);
}

static void clear_scan(BrScan *scan)
{
    for (int i = 0; i < BR_SCAN_MAX_GROUPS; i++)
        g_free(scan->group[i]);
    g_free(scan->before);
    g_free(scan->rest);
    g_free(scan->after);
}

static void clear_cursor(gpointer data)
{
    g_match_info_free(((Cursor *)data)->match);
}

void br_scan(const BrInput *input, const BrScanRule *rules, BrRuns *runs, gpointer state)
{
    Flat flat = flatten(input);
    g_autoptr(GArray) cursors = g_array_new(FALSE, FALSE, sizeof(Cursor));
    g_array_set_clear_func(cursors, clear_cursor);
    for (const BrScanRule *rule = rules; rule->pattern; rule++) {
        const Cursor cursor = {rule, compiled(rule->pattern), .start = -1};
        g_array_append_val(cursors, cursor);
    }
    int end = 0;
    for (const Cursor *next = advance(cursors, &flat, 0, runs); next && !runs->error;) {
        const BrScanRule *rule = next->rule;
        BrScan scan = {.runs = runs, .state = state, .name = rule->name};
        take_match(&scan, next, &flat, end);
        end = next->end;
        next = advance(cursors, &flat, end, runs);
        take_following(&scan, &flat, end, next ? next->start : (int)flat.text->len);
        if (rule->handle)
            rule->handle(&scan);
        clear_scan(&scan);
    }
    g_string_free(flat.text, TRUE);
    g_array_unref(flat.breaks);
}

gboolean br_scan_finds(const BrInput *input, const char *pattern)
{
    g_autoptr(GString) loose = g_string_new(pattern);
    g_string_replace(loose, " ", "(?:\\s++)", 0);
    return g_regex_match_full(compiled(loose->str), input->text, (gssize)input->size, 0, 0, NULL, NULL);
}

GStrv br_scan_cells(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    GPtrArray *cells = g_ptr_array_new();
    for (char **word = words; *word; word++)
        if (**word && !g_str_has_suffix(*word, ":"))
            g_ptr_array_add(cells, g_strdup(*word));
    g_ptr_array_add(cells, NULL);
    return (GStrv)g_ptr_array_free(cells, FALSE);
}

static void keep(const BrScan *scan, json_t *facts)
{
    br_runs_set_text(facts, scan->name, *scan->group[1] ? scan->group[1] : scan->rest);
}

void br_scan_device(const BrScan *scan)
{
    keep(scan, scan->runs->about->device->json);
    br_device_update(scan->runs->about->device, NULL);
}

void br_scan_hardware(const BrScan *scan)
{
    keep(scan, scan->runs->about->hardware);
}

void br_scan_software(const BrScan *scan)
{
    keep(scan, scan->runs->about->software);
}

void br_scan_broken_row(const BrScan *scan)
{
    br_runs_warn(scan->runs, "the row \"%s %.60s\" is cut off or damaged, and is left out", scan->group[0],
                 scan->rest);
}

void br_scan_unknown_row(const BrScan *scan)
{
    br_runs_warn(scan->runs, "\"%.60s\" is not known as a row of %s, and is left out", scan->group[0],
                 scan->runs->tool->title);
}
