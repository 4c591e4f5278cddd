#include "runner/profile/option.h"

#include <string.h>

static void entry_free(gpointer data)
{
    BrEntry *entry = data;
    g_free(entry->name);
    g_free(entry->value);
    g_free(entry);
}

void br_option_add_entry(BrOption *option, const char *name, const char *value)
{
    BrEntry *entry = g_new(BrEntry, 1);
    *entry = (BrEntry){g_strdup(name ? name : value ? value : ""), g_strdup(value ? value : "")};
    g_ptr_array_add(option->entries, entry);
}

BrOption *br_option_new(const char *identifier)
{
    BrOption *option = g_new0(BrOption, 1);
    option->identifier = g_strdup(identifier);
    option->entries = g_ptr_array_new_with_free_func(entry_free);
    return option;
}

void br_option_free(BrOption *option)
{
    if (!option)
        return;
    g_free(option->identifier);
    g_free(option->display_name);
    g_free(option->prefix);
    g_free(option->postfix);
    g_free(option->default_value);
    g_ptr_array_unref(option->entries);
    g_free(option);
}

gboolean br_option_is_called(const BrOption *option, const char *name)
{
    return br_same_word(option->identifier, name) || br_same_word(option->display_name, name);
}

const BrEntry *br_option_find_entry(const BrOption *option, const char *text)
{
    const BrEntry *looser = NULL;
    for (guint i = 0; i < option->entries->len; i++) {
        const BrEntry *entry = option->entries->pdata[i];
        if (br_same_word(entry->name, text))
            return entry;
        g_autofree char *short_name = br_entry_short_name(entry);
        if (!looser && (br_same_word(short_name, text) || br_same_word(entry->value, text)))
            looser = entry;
    }
    return looser;
}

char *br_entry_short_name(const BrEntry *entry)
{
    const char *bracket = strchr(entry->name, '(');
    const gboolean remark = bracket && bracket - entry->name >= 2 && strchr(bracket, ')');
    return g_strchomp(remark ? g_strndup(entry->name, (gsize)(bracket - entry->name))
                             : g_strdup(entry->name));
}
