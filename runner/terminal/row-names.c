#include "runner/terminal/row-names.h"

#include <string.h>

#include "result-store/analysis/drift.h"
#include "result-store/analysis/wording.h"

#define PCIE_SUFFIX "_pcie"

/* The bytes of "Benchmark: " in "Benchmark: Copy". Before a number, as in "Size: 4", it is no mere label. */
static gsize label_length(const char *description)
{
    const char *colon = strstr(description, ": ");
    return colon && g_ascii_isalpha(colon[2]) ? (gsize)(colon - description) + 2 : 0;
}

GHashTable *br_short_row_names(const BrResult *result)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) labelled = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) mixed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < result->rows->len; i++) {
        BrRow *row = result->rows->pdata[i];
        const BrRow *first = g_hash_table_lookup(firsts, row->test);
        const gsize length = label_length(row->description);
        if (!first)
            g_hash_table_insert(firsts, row->test, row);
        else if (length > 0 && length == label_length(first->description) &&
                 strncmp(first->description, row->description, length) == 0)
            g_hash_table_add(labelled, row->test);
        else
            g_hash_table_add(mixed, row->test);
    }
    GHashTable *names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < result->rows->len; i++) {
        BrRow *row = result->rows->pdata[i];
        g_autofree char *name = br_words_row_name(row);
        const gboolean drops =
            g_hash_table_contains(labelled, row->test) && !g_hash_table_contains(mixed, row->test);
        g_hash_table_insert(names, row, g_strdup(name + (drops ? label_length(row->description) : 0)));
    }
    return names;
}

/* Equal for a row and its form, if `suffix` bytes are taken off the form's key. */
static char *form_key(const BrRow *row, gsize suffix)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s\n%.*s\n%s\n%u\n", row->test, (int)(strlen(row->key) - suffix), row->key,
                    row->unit, row->occurrence);
    br_json_append(key, row->options, FALSE);
    return g_string_free(key, FALSE);
}

static gboolean is_form(const BrRow *row)
{
    const gsize length = strlen(row->key), suffix = strlen(PCIE_SUFFIX);
    return length > suffix && g_ascii_strcasecmp(row->key + length - suffix, PCIE_SUFFIX) == 0 &&
           br_row_is_derived(row);
}

GHashTable *br_pcie_forms(const BrResult *result)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result->rows->len; i++) {
        BrRow *row = result->rows->pdata[i];
        if (row->key && is_form(row))
            g_hash_table_insert(by_key, form_key(row, strlen(PCIE_SUFFIX)), row);
    }
    GHashTable *forms = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < result->rows->len; i++) {
        BrRow *row = result->rows->pdata[i];
        g_autofree char *key = row->key && !is_form(row) ? form_key(row, 0) : NULL;
        BrRow *form = key ? g_hash_table_lookup(by_key, key) : NULL;
        if (form)
            g_hash_table_insert(forms, row, form);
    }
    return forms;
}
