#include "runner/terminal/suggest.h"

#include <string.h>

enum {
    MAX_LENGTH = 64
};

/* Edit distance, ignoring case, with a swap of neighbours as one edit. */
static guint distance(const char *a, gsize a_length, const char *b, gsize b_length)
{
    guint table[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (gsize i = 0; i <= a_length; i++) {
        for (gsize j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                table[i][j] = (guint)(i + j);
                continue;
            }
            const guint replaced =
                table[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            const guint inserted = MIN(table[i - 1][j], table[i][j - 1]) + 1;
            table[i][j] = MIN(replaced, inserted);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                table[i][j] = MIN(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table[a_length][b_length];
}

char *br_suggest(const char *typed, const GPtrArray *names)
{
    const gsize length = strlen(typed);
    const guint tolerance = (guint)(length + 1) / 3;
    const char *best = NULL;
    guint best_distance = tolerance + 2;
    for (guint i = 0; length <= MAX_LENGTH && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (strlen(name) > MAX_LENGTH)
            continue;
        guint apart = distance(typed, length, name, strlen(name));
        if (apart > tolerance) /* a name that contains what was typed is a last resort */
            apart = length > 2 && strstr(name, typed) ? tolerance + 1 : G_MAXUINT;
        if (apart < best_distance) {
            best = name;
            best_distance = apart;
        }
    }
    return best ? g_strdup_printf("; did you mean '%s'?", best) : g_strdup("");
}
