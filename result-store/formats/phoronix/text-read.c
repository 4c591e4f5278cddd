/* Blank lines and indents do not survive every copy, so lines are known by their shape. Those of no known
 * shape wait until an entry or a direction shows that they were a heading. */
#include <string.h>

#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/profiles.h"
#include "result-store/formats/phoronix/roster.h"
#include "result-store/formats/phoronix/text-entry.h"
#include "result-store/formats/phoronix/text-paste.h"
#include "result-store/formats/phoronix/text-read.h"
#include "result-store/formats/phoronix/text-write.h"
#include "result-store/model/error.h"

#define HEADING_LINES 3                /* title, description and unit */
#define KEPT_LINES (HEADING_LINES + 2) /* and before those, the result's own title and description */
#define MAX_PROSE_GAP 4 /* lines from "Mine:" past a fence; an identity's empty lists take more */

typedef struct {
    char *text; /* trimmed, and never empty */
    guint number;
    gboolean tabbed;
} Line;

typedef struct {
    char *rest;
    guint number;
    BrResult *all; /* the exports before this one */
    BrResult *result;
    BrRoster *roster;
    BrRow *row;
    guint row_end;            /* the number of its last line so far */
    Line waiting[KEPT_LINES]; /* the latest of them */
    guint waiting_count;
    guint first_waiting; /* the number of the earliest, kept or not; 0 for none */
} TextReader;

/* `text` is NULL at the end. */
static Line next_line(TextReader *reader)
{
    while (reader->rest) {
        char *text = strsep(&reader->rest, "\n");
        const gboolean tabbed = *text == '\t';
        reader->number++;
        if (*g_strstrip(text))
            return (Line){text, reader->number, tabbed};
    }
    return (Line){0};
}

static void wait_with(TextReader *reader, Line line)
{
    if (reader->first_waiting == 0)
        reader->first_waiting = line.number;
    if (reader->waiting_count == KEPT_LINES)
        memmove(reader->waiting, reader->waiting + 1, --reader->waiting_count * sizeof(Line));
    reader->waiting[reader->waiting_count++] = line;
}

/* The lines that wait are the result's title and description if nothing has been read yet. */
static void settle_waiting(TextReader *reader)
{
    BrResult *result = reader->result;
    const guint count = reader->waiting_count;
    const Line *last = reader->waiting + (count > 0 ? count - 1 : 0);
    if (count > 0 && result->identities->len == 0 && result->rows->len == 0) {
        g_free(result->title);
        result->title = g_strdup(count > 1 ? last[-1].text : last->text);
        result->description = count > 1 ? g_strdup(last->text) : NULL;
    } else if (count > 0) {
        br_result_warn(result, "lines %u to %u " BR_TEXT_NOT_RESULTS ": %.60s", reader->first_waiting,
                       last->number, last->text);
    }
    reader->waiting_count = reader->first_waiting = 0;
}

static gboolean finish_export(TextReader *reader, GError **error)
{
    br_components_split_title(reader->result);
    g_clear_pointer(&reader->roster, br_roster_free);
    reader->row = NULL;
    return br_result_join(&reader->all, g_steal_pointer(&reader->result), error);
}

static void start_export(TextReader *reader)
{
    reader->result = br_result_new(NULL);
    reader->roster = br_roster_new(reader->result);
}

static gboolean is_components(const Line *line)
{
    return line->text && (br_component_kind_at(line->text) != BR_COMPONENT_UNKNOWN ||
                          (line->tabbed && strstr(line->text, ": ")));
}

/* Reads "id:" and the lists after it, and leaves `next` at the line that follows them. */
static gboolean read_identity(TextReader *reader, Line line, Line *next, GError **error)
{
    if (reader->row) {
        if (!finish_export(reader, error))
            return FALSE;
        start_export(reader);
    }
    settle_waiting(reader);
    line.text[strlen(line.text) - 1] = '\0';
    BrIdentity *identity = br_roster_add(reader->roster, line.text, br_identity_new(line.text));
    for (int list = 0; list < 2 && is_components(next); list++) {
        const gboolean software = list > 0 || br_component_kind_at(next->text) == BR_COMPONENT_SOFTWARE;
        br_components_parse(identity, software ? BR_COMPONENT_SOFTWARE : BR_COMPONENT_HARDWARE, next->text);
        *next = next_line(reader);
    }
    return TRUE;
}

/* An empty description leaves a gap above the unit. That means nothing where all lines are spaced alike. */
static gboolean lacks_description(const TextReader *reader, const Line *unit)
{
    if (reader->waiting_count < 2)
        return TRUE;
    const Line *last = &reader->waiting[reader->waiting_count - 1];
    const guint gap_above = last->number - last[-1].number;
    return gap_above > 2 && gap_above != unit->number - last->number;
}

static void start_row(TextReader *reader, Line unit, BrProportion proportion)
{
    const char *description =
        lacks_description(reader, &unit) ? "" : reader->waiting[--reader->waiting_count].text;
    g_autofree char *title =
        g_strdup(reader->waiting_count > 0 ? reader->waiting[--reader->waiting_count].text : "");
    settle_waiting(reader);
    const char *version = br_text_cut_version(title);
    BrRow *row =
        br_row_new(title, description, g_str_equal(unit.text, BR_TEXT_NO_UNIT) ? "" : unit.text, proportion);
    row->app_version = g_strdup(version);
    br_phoronix_identify(row);
    reader->row = br_result_add_row(reader->result, row);
    reader->row_end = unit.number;
}

static gboolean read_entry(TextReader *reader, Line line, const BrTextEntry *entry, GError **error)
{
    if (reader->waiting_count > 1 || (reader->waiting_count == 1 && !reader->row))
        start_row(reader, reader->waiting[--reader->waiting_count], BR_PROPORTION_UNKNOWN);
    settle_waiting(reader);
    if (!reader->row)
        return br_fail(error, BR_ERROR_INPUT, "a bar comes before any heading");
    BrValue *value = br_text_entry_value(entry, error);
    if (!value)
        return FALSE;
    g_autofree char *id = g_strndup(line.text, (gsize)(entry->start - line.text));
    br_roster_put(reader->roster, reader->row, g_strchomp(id), value);
    reader->row_end = line.number;
    return TRUE;
}

/* The last entry of the line, if the line ends with it. */
static gboolean find_final_entry(const char *text, BrTextEntry *entry)
{
    for (; br_text_find_entry(text, entry); text = entry->end)
        if (!*entry->end)
            return TRUE;
    return FALSE;
}

static gboolean is_identity(const TextReader *reader, const Line *line, const Line *next)
{
    return g_str_has_suffix(line->text, ":") &&
           (is_components(next) || (!reader->row && next->number > line->number + MAX_PROSE_GAP));
}

static gboolean read_line(TextReader *reader, Line line, Line *next, GError **error)
{
    BrTextEntry entry;
    const char *end = NULL;
    const char *direction = br_text_find_direction(line.text, &end);
    const gboolean in_row = reader->row && reader->waiting_count == 0 && line.number <= reader->row_end + 2;
    if (find_final_entry(line.text, &entry))
        return read_entry(reader, line, &entry, error);
    if (in_row && br_text_find_bare_entry(line.text, &entry)) {
        if (!reader->rest && line.number == reader->number)
            br_result_warn(reader->result, "line %u: the last figure has no bar; the file may be cut off",
                           line.number);
        return read_entry(reader, line, &entry, error);
    }
    if (is_identity(reader, &line, next))
        return read_identity(reader, line, next, error);
    if (direction && !*end) {
        const BrProportion proportion = *direction == '>' ? BR_PROPORTION_HIB : BR_PROPORTION_LIB;
        line.text[direction - line.text] = '\0';
        g_strchomp(line.text);
        start_row(reader, line, proportion);
    } else {
        wait_with(reader, line);
    }
    return TRUE;
}

static gboolean read_lines(TextReader *reader, GError **error)
{
    for (Line line = next_line(reader), next; line.text; line = next) {
        next = next_line(reader);
        if (!read_line(reader, line, &next, error) || !br_result_check_size(reader->result, error)) {
            g_prefix_error(error, "line %u: ", line.number);
            return FALSE;
        }
    }
    settle_waiting(reader);
    if (!finish_export(reader, error))
        return FALSE;
    return reader->all->rows->len > 0 ||
           br_fail(error, BR_ERROR_INPUT, "it has no results, such as \"a . 1.25 |====\" under a heading");
}

static BrResult *read_export(const BrInput *input, GError **error)
{
    g_autofree char *text = br_phoronix_text_restore_lines(input->text);
    const gboolean pasted = text != NULL;
    if (!pasted)
        text = g_strdup(input->text);
    TextReader reader = {.rest = text};
    start_export(&reader);
    if (!read_lines(&reader, error))
        g_clear_pointer(&reader.all, br_result_free);
    br_roster_free(reader.roster);
    br_result_free(reader.result);

    for (guint i = 0; pasted && reader.all && i < reader.all->rows->len; i++) {
        const BrRow *row = reader.all->rows->pdata[i];
        if (br_phoronix_title_length(row->test) == 0) {
            br_result_warn(reader.all,
                           "its line breaks are lost, so where a title such as \"%s\" ends is a guess",
                           row->test);
            break;
        }
    }
    return reader.all;
}

static BrMatch detect(const BrInput *input)
{
    const char opening = input->text[strspn(input->text, " \t\n")];
    const char *end = NULL;
    const gboolean directed = br_text_find_direction(input->text, &end) != NULL;
    BrTextEntry entry;
    if (!br_text_find_entry(input->text, &entry))
        return directed ? BR_MATCH_LIKELY : BR_MATCH_NONE;
    if (directed && opening != '{' && opening != '<')
        return BR_MATCH_CERTAIN;
    return entry.end[-1] == '=' ? BR_MATCH_LIKELY : BR_MATCH_POSSIBLE;
}

const BrFormat br_format_text = {
    .name = "text",
    .summary = "bar charts in plain text, as Phoronix writes them",
    .extension = "txt",
    .detect = detect,
    .read = read_export,
    .write = br_phoronix_text_write,
};
