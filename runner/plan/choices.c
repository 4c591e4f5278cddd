#include "runner/plan/choices.h"

#include <string.h>

#include "runner/terminal/suggest.h"

#define MAX_LISTED 20

typedef struct {
    char *name;
    char *value;
    gboolean preset;
    gboolean known;       /* some test has the option */
    GPtrArray *unmatched; /* of char *: the values that no test has had yet */
    GPtrArray *offered;   /* of char *: those that it could have been */
} Wish;

struct BrChoices {
    GPtrArray *wishes;
    GPtrArray *names; /* of char *: all the options that were seen */
};

static void wish_free(gpointer data)
{
    Wish *wish = data;
    g_free(wish->name);
    g_free(wish->value);
    g_ptr_array_unref(wish->unmatched);
    g_ptr_array_unref(wish->offered);
    g_free(wish);
}

/* Only so many are ever shown or compared with a mistyped name. */
static void remember(GPtrArray *names, const char *name)
{
    enum {
        MAX_REMEMBERED = 1000
    };
    if (names->len < MAX_REMEMBERED && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

static gboolean add_wish(BrChoices *choices, const char *text, gboolean preset, GError **error)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !g_utf8_validate(text, -1, NULL))
        return br_fail(error, BR_ERROR_USAGE, "%s takes NAME=VALUE in UTF-8, not '%s'",
                       preset ? "PRESET_OPTIONS" : "--option", text);
    Wish *wish = g_new(Wish, 1);
    *wish = (Wish){.name = g_strstrip(g_strndup(text, (gsize)(equals - text))),
                   .value = g_strdup(equals + 1),
                   .preset = preset,
                   .unmatched = g_ptr_array_new_with_free_func(g_free),
                   .offered = g_ptr_array_new_with_free_func(g_free)};
    g_auto(GStrv) values = br_split_list(wish->value);
    for (char **value = values; *value; value++)
        remember(wish->unmatched, *value);
    if (!values[0])
        remember(wish->unmatched, wish->value);
    g_ptr_array_add(choices->wishes, wish);
    return TRUE;
}

BrChoices *br_choices_new(char *const *options, const char *presets, GError **error)
{
    g_autoptr(BrChoices) choices = g_new(BrChoices, 1);
    *choices = (BrChoices){g_ptr_array_new_with_free_func(wish_free), g_ptr_array_new_with_free_func(g_free)};
    for (; options && *options; options++)
        if (!add_wish(choices, *options, FALSE, error))
            return NULL;
    g_auto(GStrv) items = g_strsplit(presets ? presets : "", ";", -1);
    for (char **item = items; *item; item++)
        if (*g_strstrip(*item) && !add_wish(choices, *item, TRUE, error))
            return NULL;
    return g_steal_pointer(&choices);
}

void br_choices_free(BrChoices *choices)
{
    if (!choices)
        return;
    g_ptr_array_unref(choices->wishes);
    g_ptr_array_unref(choices->names);
    g_free(choices);
}

static gboolean names_test(const char *text, const BrProfile *profile)
{
    const char *names[] = {profile->name, br_profile_short_name(profile)};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *with_version = g_strjoin("-", names[i], profile->version, NULL);
        if (br_same_word(text, names[i]) || br_same_word(text, with_version))
            return TRUE;
    }
    return FALSE;
}

static gboolean concerns(const Wish *wish, const BrProfile *profile, const BrOption *option)
{
    for (const char *dot = strchr(wish->name, '.'); dot; dot = strchr(dot + 1, '.')) {
        g_autofree char *test = g_strndup(wish->name, (gsize)(dot - wish->name));
        if (br_option_is_called(option, dot + 1) && names_test(test, profile))
            return TRUE;
    }
    return br_option_is_called(option, wish->name);
}

static void pick_values(Wish *wish, const BrOption *option, GArray *picks)
{
    BrPick pick = {.entry = br_option_find_entry(option, wish->value),
                   .text = option->free_text ? wish->value : NULL,
                   .by_user = TRUE};
    if (pick.entry || pick.text) { /* commas and all */
        g_array_append_val(picks, pick);
        g_ptr_array_set_size(wish->unmatched, 0);
        return;
    }
    g_auto(GStrv) values = br_split_list(wish->value);
    for (char **value = values; *value; value++) {
        guint index = 0;
        pick.entry = br_option_find_entry(option, *value);
        if (pick.entry)
            g_array_append_val(picks, pick);
        if (pick.entry && g_ptr_array_find_with_equal_func(wish->unmatched, *value, g_str_equal, &index))
            g_ptr_array_remove_index(wish->unmatched, index);
    }
    for (guint i = 0; wish->unmatched->len > 0 && i < option->entries->len; i++)
        remember(wish->offered, ((BrEntry *)option->entries->pdata[i])->name);
}

gboolean br_choices_pick(BrChoices *choices, const BrProfile *profile, const BrOption *option, GArray *picks)
{
    remember(choices->names, option->identifier);
    gboolean spoke = FALSE, by_option = FALSE;
    for (guint i = 0; i < choices->wishes->len; i++) {
        Wish *wish = choices->wishes->pdata[i];
        if ((wish->preset && by_option) || !concerns(wish, profile, option))
            continue;
        spoke = wish->known = TRUE;
        by_option |= !wish->preset;
        pick_values(wish, option, picks);
    }
    return spoke;
}

static gboolean refuse(const char *problem, const char *typed, const GPtrArray *names, GError **error)
{
    g_autofree char *suggestion = br_suggest(typed, names);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < names->len && i <= MAX_LISTED; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "\nThe choices are: ",
                               i < MAX_LISTED ? (const char *)names->pdata[i] : "...");
    return br_fail(error, BR_ERROR_USAGE, "%s '%s'%s%s", problem, typed, suggestion, list->str);
}

gboolean br_choices_check(const BrChoices *choices, GError **error)
{
    for (guint i = 0; i < choices->wishes->len; i++) {
        const Wish *wish = choices->wishes->pdata[i];
        if (!wish->known && !wish->preset)
            return refuse("no test of this run has an option", wish->name, choices->names, error);
        g_autofree char *problem = g_strdup_printf("the option %s has no value", wish->name);
        if (wish->known && wish->unmatched->len > 0)
            return refuse(problem, wish->unmatched->pdata[0], wish->offered, error);
    }
    return TRUE;
}
