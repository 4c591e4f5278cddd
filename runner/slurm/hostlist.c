#include "runner/slurm/hostlist.h"

#include <string.h>

#include "result-store/model/error.h"

#define MAX_NODES 65536
#define MAX_NAME_BYTES 64
#define MAX_ITEM_RANGES 8
#define SEPARATORS ", \t\r\n"

typedef struct {
    GPtrArray *names;
    GHashTable *seen;
    guint written; /* repeats included */
} Expansion;

gboolean br_hostlist_is_plain(const char *name)
{
    return g_ascii_isalnum(*name) && strlen(name) <= MAX_NAME_BYTES &&
           !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-")];
}

static gboolean add_name(Expansion *expansion, const char *name, GError **error)
{
    if (!br_hostlist_is_plain(name))
        return br_fail(error, BR_ERROR_USAGE, "'%s' is not a node's name", name);
    if (++expansion->written > MAX_NODES)
        return br_fail(error, BR_ERROR_USAGE, "it has more than %d nodes", MAX_NODES);
    if (!g_hash_table_contains(expansion->seen, name)) {
        char *copy = g_strdup(name);
        g_ptr_array_add(expansion->names, copy);
        g_hash_table_add(expansion->seen, copy);
    }
    return TRUE;
}

/* "7" or "01-16". The first number's width is that of all. */
static gboolean read_range(const char *range, guint64 *first, guint64 *last, int *width, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(range, "-", 2);
    *width = (int)strcspn(range, "-");
    return (ends[0] && g_ascii_string_to_unsigned(ends[0], 10, 0, G_MAXUINT, first, NULL) &&
            g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, *first, G_MAXUINT, last, NULL)) ||
           br_fail(error, BR_ERROR_USAGE, "'%s' is not a number or a rising range", range);
}

static gboolean expand_item(Expansion *expansion, const char *item, guint depth, GError **error)
{
    const char *open = strchr(item, '['), *close = open ? strchr(open, ']') : NULL;
    if (!close || close == open + 1 || depth == MAX_ITEM_RANGES)
        return add_name(expansion, item, error);
    g_autofree char *inside = g_strndup(open + 1, (gsize)(close - open - 1));
    g_auto(GStrv) ranges = g_strsplit(inside, ",", -1);
    for (char **range = ranges; *range; range++) {
        guint64 first = 0, last = 0;
        int width = 0;
        if (!read_range(*range, &first, &last, &width, error))
            return FALSE;
        for (guint64 number = first; number <= last; number++) {
            g_autofree char *one = g_strdup_printf("%.*s%0*" G_GUINT64_FORMAT "%s", (int)(open - item), item,
                                                   width, number, close + 1);
            if (!expand_item(expansion, one, depth + 1, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gsize item_length(const char *text)
{
    gsize length = 0;
    for (gboolean inside = FALSE; text[length] && (inside || !strchr(SEPARATORS, text[length])); length++)
        inside = text[length] == '[' || (inside && text[length] != ']');
    return length;
}

static gboolean expand_list(Expansion *expansion, const char *text, GError **error)
{
    while (*(text += strspn(text, SEPARATORS))) {
        g_autofree char *item = g_strndup(text, item_length(text));
        if (!expand_item(expansion, item, 0, error))
            return FALSE;
        text += strlen(item);
    }
    return expansion->names->len > 0 || br_fail(error, BR_ERROR_USAGE, "it names no node");
}

GPtrArray *br_hostlist_expand(const char *list, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *content = NULL;
    if ((!strchr(list, '/') || g_file_get_contents(list, &content, NULL, error)) &&
        expand_list(&(Expansion){names, seen, 0}, content ? content : list, error))
        return g_steal_pointer(&names);
    g_prefix_error(error, "--nodelist '%s': ", list);
    return NULL;
}
