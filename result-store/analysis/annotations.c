#include "result-store/analysis/annotations.h"

#include "result-store/model/number.h"

static void add_lines(GPtrArray *lines, const char *head, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "", "\n", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_ptr_array_add(lines, g_strconcat(head, *part, NULL));
}

static void add_identity(GPtrArray *lines, const BrIdentity *identity)
{
    g_autofree char *head = g_strconcat(identity->id, ": ", NULL);
    char price[BR_NUMBER_SIZE];
    add_lines(lines, head, br_json_get_text(identity->details, BR_DETAIL_TITLE));
    if (identity->price > 0)
        g_ptr_array_add(lines, g_strconcat(head, "price ", br_number_exact(identity->price, price), NULL));
    add_lines(lines, head, br_json_get_text(identity->details, BR_DETAIL_NOTES));
}

GPtrArray *br_words_annotations(const BrResult *result, const BrIdentity *identity)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    add_lines(lines, "", br_json_get_text(result->details, BR_DETAIL_NOTES));
    if (identity)
        add_identity(lines, identity);
    for (guint i = 0; !identity && i < result->identities->len; i++)
        add_identity(lines, result->identities->pdata[i]);
    return lines;
}
