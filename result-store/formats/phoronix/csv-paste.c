/* Puts back the line breaks of a CSV that was pasted as one line. Both tables start with the same list of
 * quoted identities, and every row has as many commas as its header. */
#include <string.h>

#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/csv-paste.h"

typedef struct {
    char *start; /* its first comma */
    char *ids;
    char *end;
    guint commas;
} Header;

/* Finds ` ,,"a","b"` or the older ` ,"a","b"`, at or after `at`. */
static gboolean find_header(const char *text, char *at, Header *header)
{
    for (; (at = strchr(at, ',')); at++) {
        if (at > text && !g_ascii_isspace(at[-1]))
            continue;
        const gboolean spacer = at[1] == ',';
        *header = (Header){at, at + spacer, at + spacer, spacer};
        for (char *close;
             header->end[0] == ',' && header->end[1] == '"' && (close = strchr(header->end + 2, '"'));) {
            header->end = close + 1;
            header->commas++;
        }
        if (header->end > header->ids && (!*header->end || g_ascii_isspace(*header->end)))
            return TRUE;
        at = MAX(at, header->end - 1);
    }
    return FALSE;
}

/* The space before the key that ends at `comma`, in the cell that starts at `cell`; or NULL. */
static char *row_boundary(char *cell, const char *comma, const Header *header)
{
    if (header->ids > header->start && comma[1] != ',')
        return NULL;
    const char *key = br_component_key_before(cell, comma);
    return key ? cell + (key - cell) - 1 : memrchr(cell, ' ', (gsize)(comma - cell));
}

static void break_components(const Header *header, const char *end)
{
    guint commas = 0;
    gboolean quoted = FALSE;
    for (char *at = header->end, *cell = at; at < end; at++) {
        if (*at == '"' && (quoted || at[-1] == ',' || at[-1] == '"'))
            quoted = !quoted;
        if (quoted || *at != ',')
            continue;
        char *space = commas >= header->commas ? row_boundary(cell, at, header) : NULL;
        if (space)
            *space = '\n';
        commas = space ? 1 : commas + 1;
        cell = at + 1;
    }
}

/* A row ends with the run of values after its label's closing quote. Returns the end of the last one. */
static char *break_results(const Header *header)
{
    char *at = header->end + (*header->end != '\0');
    while (*at && *at != '\n') {
        const char *start = at++;
        if (start[0] != '"' || start[1] != ',')
            continue;
        guint commas = 0;
        for (; *at && !strchr(" \n\"", *at); at++)
            commas += *at == ',';
        if (*at == ' ' && commas >= header->commas && (commas > 1 || at > start + 2 || at[1] == '"'))
            *at++ = '\n';
    }
    return at;
}

static gboolean share_a_line(const Header *first, const Header *second)
{
    const gsize length = (gsize)(first->end - first->ids);
    return length == (gsize)(second->end - second->ids) && memcmp(first->ids, second->ids, length) == 0 &&
           !memchr(first->end, '\n', (gsize)(second->start - first->end));
}

static void isolate(const char *text, const Header *header)
{
    if (header->start > text)
        header->start[-1] = '\n';
    if (*header->end)
        *header->end = '\n';
}

char *br_phoronix_csv_restore_lines(const char *text)
{
    if (!strstr(text, " ,,\"") && !strstr(text, " ,\""))
        return NULL;
    g_autofree char *copy = g_strdup(text);
    gboolean restored = FALSE;
    Header identities, results;
    for (char *at = copy;
         find_header(copy, at, &identities) && find_header(copy, identities.end, &results);) {
        at = identities.end;
        if (!share_a_line(&identities, &results))
            continue;
        break_components(&identities, results.start);
        at = break_results(&results);
        isolate(copy, &identities);
        isolate(copy, &results);
        restored = TRUE;
    }
    return restored ? g_steal_pointer(&copy) : NULL;
}
