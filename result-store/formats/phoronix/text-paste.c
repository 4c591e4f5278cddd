/* Puts back the line breaks of a text export that was pasted as one line. Entries and directions are known by
 * their shape; the stretches between them are identities and headings. */
#include <string.h>

#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/profiles.h"
#include "result-store/formats/phoronix/text-entry.h"
#include "result-store/formats/phoronix/text-paste.h"

#define MAX_ID_LENGTH 200

typedef struct {
    GString *out;
    GHashTable *candidates; /* the stretches that stand before an entry */
    GHashTable *ids;        /* those of them that also head a system */
    GHashTable *items;      /* "Key: value", for each system's last item */
} Paste;

static char *stretch(const char *start, const char *end)
{
    return g_strstrip(g_strndup(start, (gsize)MAX(0, end - start)));
}

static void put_line(Paste *paste, const char *start, const char *end)
{
    g_autofree char *line = stretch(start, end);
    g_string_append_c(g_string_append(paste->out, line), '\n');
}

static const char *word_before(const char *start, const char *end)
{
    while (end > start && end[-1] == ' ')
        end--;
    while (end > start && end[-1] != ' ')
        end--;
    return end;
}

static const char *next_word(const char *word)
{
    word += strcspn(word, " ");
    return word + strspn(word, " ");
}

/* The longest run of words that ends at `end` and is in `known`; or NULL. */
static const char *known_suffix(GHashTable *known, const char *start, const char *end)
{
    for (const char *at = end - MIN(end - start, MAX_ID_LENGTH); at < end; at++) {
        g_autofree char *words = *at != ' ' && (at == start || at[-1] == ' ') ? stretch(at, end) : NULL;
        if (words && g_hash_table_contains(known, words))
            return at;
    }
    return NULL;
}

/* A unit is one word, or words tied together as in "Frames Per Second". */
static const char *unit_start(const char *heading)
{
    static const char *const phrases[] = {" Test Pass / Fail", " " BR_TEXT_NO_UNIT};
    const char *end = heading + strlen(heading);
    for (gsize i = 0; i < G_N_ELEMENTS(phrases); i++)
        if (g_str_has_suffix(heading, phrases[i]))
            return end - strlen(phrases[i]) + 1;
    const char *unit = word_before(heading, end);
    for (const char *tie;
         (tie = word_before(heading, unit)) > heading &&
         (strncmp(tie, "Per ", strlen("Per ")) == 0 || strncmp(tie, "/ ", strlen("/ ")) == 0);)
        unit = word_before(heading, tie);
    return unit;
}

/* A title ends with its version. Without one it is a known title, a program's lower-case name, or all that
 * precedes the first "Option:". */
static const char *description_start(const char *heading, const char *unit)
{
    const gsize known = br_phoronix_title_length(heading);
    const char *word = MIN(next_word(heading + known), unit);
    if (known > 0 || (g_ascii_islower(*heading) && g_ascii_isupper(*word)))
        return word < unit && br_text_is_version(word) ? next_word(word) : word;
    for (; word < unit; word = next_word(word)) {
        if (br_text_is_version(word))
            return next_word(word);
        if (word[strcspn(word, " ") - 1] == ':')
            return word;
    }
    return unit;
}

static void put_heading(Paste *paste, const char *start, const char *end)
{
    g_autofree char *heading = stretch(start, end);
    const char *unit = unit_start(heading);
    const char *description = description_start(heading, unit);
    g_string_append(paste->out, "\n\n");
    put_line(paste, heading, description);
    put_line(paste, description, unit);
    g_string_append(paste->out, unit);
}

/* The colon of the next "id: Key: ", or NULL. */
static const char *find_identity(const char *at)
{
    for (; (at = strchr(at, ':')); at++)
        if (at[1] == ' ' && br_component_kind_at(at + 1 + strspn(at + 1, " ")) != BR_COMPONENT_UNKNOWN)
            return at;
    return NULL;
}

/* Writes the hardware and software lists, and returns their last item. Only software follows no comma. */
static const char *put_lists(Paste *paste, const char *start, const char *end)
{
    start += strspn(start, " ");
    const char *last = start;
    for (const char *at = start; at < end; at = next_word(at)) {
        const BrComponentKind kind = br_component_kind_at(at);
        if (kind == BR_COMPONENT_UNKNOWN || at == start)
            continue;
        if (at[-2] == ',') {
            last = at;
        } else if (kind == BR_COMPONENT_SOFTWARE && br_component_kind_at(start) == BR_COMPONENT_HARDWARE) {
            put_line(paste, start, at);
            last = start = at;
        }
    }
    put_line(paste, start, end);
    return last;
}

/* Where the last system's last item runs into the first heading: at a known title, or where the same item
 * ended for another system, or after one word. */
static const char *lists_end(const Paste *paste, const char *lists)
{
    const char *item = lists + strspn(lists, " ");
    for (const char *at = item; *at; at = next_word(at))
        if (br_component_kind_at(at) == BR_COMPONENT_SOFTWARE ||
            (br_component_kind_at(at) == BR_COMPONENT_HARDWARE && at > item && at[-2] == ','))
            item = at;
    const char *value = strchrnul(item, ':');
    const char *end = next_word(next_word(value));
    for (const char *at = end; *at && at - item < MAX_ID_LENGTH; at = next_word(at)) {
        g_autofree char *whole = stretch(item, at);
        if (br_phoronix_title_length(at) > 0)
            return at;
        if (g_hash_table_contains(paste->items, whole))
            end = at;
    }
    return end;
}

/* Writes the title and the systems that `front` starts with, and returns the length that they take. */
static gsize put_front(Paste *paste, const char *front)
{
    const char *at = front;
    for (const char *colon; (colon = find_identity(at)); at = colon + 1) {
        const char *id = known_suffix(paste->candidates, at, colon);
        id = id ? id : word_before(at, colon);
        g_hash_table_add(paste->ids, stretch(id, colon));
        if (at == front)
            put_line(paste, at, id);
        else
            g_hash_table_add(paste->items, stretch(put_lists(paste, at, id), id));
        put_line(paste, id, colon + 1);
    }
    if (at == front)
        return 0;
    const char *end = lists_end(paste, at);
    put_lists(paste, at, end);
    return (gsize)(end - front);
}

/* `gap` is what lies between two entries: any number of headings, and then an identity. */
static void put_gap(Paste *paste, const char *gap, gboolean before_entry)
{
    const char *at = gap, *end = NULL;
    for (const char *direction; (direction = br_text_find_direction(at, &end)); at = end) {
        g_autofree char *front = stretch(at, direction);
        put_heading(paste, front + put_front(paste, front), front + strlen(front));
        g_string_append_c(paste->out, ' ');
        put_line(paste, direction, end);
    }
    g_autofree char *rest = stretch(at, at + strlen(at));
    const char *start = rest + (before_entry ? put_front(paste, rest) : 0);
    const char *id = before_entry ? known_suffix(paste->ids, start, start + strlen(start)) : NULL;
    if (id && id > start) { /* a heading with no direction */
        put_heading(paste, start, id);
        g_string_append_c(paste->out, '\n');
    }
    g_string_append(paste->out, id ? id : start);
}

static void note_candidates(Paste *paste, const char *line)
{
    BrTextEntry entry;
    for (const char *at = line; br_text_find_entry(at, &entry); at = entry.end) {
        g_autofree char *gap = stretch(at, entry.start);
        const char *id = gap;
        for (const char *end; br_text_find_direction(id, &end);)
            id = end;
        g_hash_table_add(paste->candidates, stretch(id, id + strlen(id)));
    }
}

static void restore_line(Paste *paste, const char *line)
{
    note_candidates(paste, line);
    BrTextEntry entry;
    for (; br_text_find_entry(line, &entry); line = entry.end) {
        g_autofree char *gap = stretch(line, entry.start);
        put_gap(paste, gap, TRUE);
        g_string_append_c(paste->out, ' ');
        put_line(paste, entry.start, entry.end);
    }
    put_gap(paste, line, FALSE);
}

/* In a sound export, a line holds one direction or one entry, and ends with it. */
static gboolean is_run_together(const char *line)
{
    BrTextEntry entry;
    const char *end = NULL;
    if (!br_text_find_entry(line, &entry))
        return FALSE;
    return (br_text_find_direction(line, &end) && end <= entry.start) ||
           br_text_find_entry(entry.end, &(BrTextEntry){0});
}

char *br_phoronix_text_restore_lines(const char *text)
{
    g_autoptr(GHashTable) candidates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) items = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Paste paste = {g_string_new(NULL), candidates, ids, items};
    g_autofree char *copy = g_strdup(text);
    gboolean restored = FALSE;
    for (char *rest = copy; rest;) {
        char *line = strsep(&rest, "\n");
        if (is_run_together(line)) {
            restore_line(&paste, g_strdelimit(line, "\t\v\f", ' '));
            restored = TRUE;
        } else {
            g_string_append(paste.out, line);
        }
        g_string_append_c(paste.out, '\n');
    }
    return g_string_free(paste.out, !restored);
}
