#include "runner/plan/combination.h"

#include <string.h>

#include "runner/plan/sweep.h"
#include "runner/profile/environment.h"
#include "runner/terminal/shell.h"

static const BrPick *current_pick(const BrOptionValues *axis)
{
    return &g_array_index(axis->picks, BrPick, axis->current);
}

/* The quote that shell text leaves open, or 0. */
static char open_quote(const char *text)
{
    char quote = 0;
    for (; *text; text++) {
        if (*text == '\\' && quote != '\'' && text[1])
            text++;
        else if (quote ? *text == quote : *text == '\'' || *text == '"')
            quote = quote ? 0 : *text;
    }
    return quote;
}

/* What a user types stays literal and in one word, even where the option's prefix has opened a quote. */
static void append_literal(GString *arguments, const char *text)
{
    const char quote[] = {open_quote(arguments->str), '\0'};
    g_autofree char *word = br_shell_word(text);
    g_string_append_printf(arguments, "%s%s%s", quote, word, quote);
}

static void append_pick(const BrOption *option, const BrPick *pick, GString *arguments, GString *description,
                        GString *implied)
{
    g_string_append_printf(arguments, "%s%s", arguments->len > 0 ? " " : "", option->prefix);
    if (pick->entry)
        g_string_append(arguments, pick->entry->value);
    else
        append_literal(arguments, pick->text);
    g_string_append(arguments, option->postfix);

    g_autofree char *short_name = pick->entry ? br_entry_short_name(pick->entry) : NULL;
    g_autofree char *name = short_name ? br_expand_system_variables(short_name) : NULL;
    g_string_append_printf(description, "%s%s: %s", description->len > 0 ? " - " : "", option->display_name,
                           name ? name : pick->text);
    if (pick->entry && !pick->by_user)
        g_string_append_printf(implied, "%s%s", implied->len > 0 ? " - " : "", pick->entry->name);
}

/* Only where they stand as whole words: "-s 4" is no part of "-s 40". */
static void remove_words(GString *text, const char *words)
{
    const gsize length = strlen(words);
    for (const char *at = text->str; (at = strstr(at, words));) {
        if ((at == text->str || g_ascii_isspace(at[-1])) && (!at[length] || g_ascii_isspace(at[length])))
            g_string_erase(text, at - text->str, (gssize)length);
        else
            at++;
    }
}

static void spell_options(const BrCombination *combination, const char *first, BrJob *job)
{
    const BrSuiteEntry *written = combination->written;
    GString *arguments = g_string_new(written ? written->arguments : NULL);
    g_autofree char *described =
        written && written->description ? br_expand_system_variables(written->description) : NULL;
    GString *description = g_string_new(described), *implied = g_string_new(described);
    if (written && first) /* a suite may repeat the default arguments */
        remove_words(arguments, first);
    for (guint i = 0; !written && i < combination->axes->len; i++) {
        const BrOptionValues *axis = &g_array_index(combination->axes, BrOptionValues, i);
        if (axis->option->role != BR_ROLE_SELECT && (current_pick(axis)->entry || current_pick(axis)->text))
            append_pick(axis->option, current_pick(axis), arguments, description, implied);
    }
    const BrProfile *profile = combination->profile;
    g_autofree char *subtitle = br_profile_word(profile, "TestInformation/SubTitle");
    if (description->len == 0 && subtitle)
        g_string_assign(description, subtitle);
    job->option_arguments = g_strstrip(g_string_free(arguments, FALSE));
    job->description = g_string_free(description, FALSE);
    job->implied = g_string_free(implied, implied->len == 0 || !profile->installs || profile->apis[0]);
}

static void spell_arguments(const BrCombination *combination, BrJob *job)
{
    g_autofree char *first = br_profile_word(combination->profile, "TestSettings/Default/Arguments");
    g_autofree char *last = br_profile_word(combination->profile, "TestSettings/Default/PostArguments");
    spell_options(combination, first, job);
    job->arguments =
        g_strstrip(g_strjoin(" ", first ? first : "", job->option_arguments, last ? last : "", NULL));
}

static gboolean admits(const BrOptionValues *axis, const BrJsonRow *defined)
{
    for (guint i = 0; i < axis->picks->len; i++)
        if ((axis->option->role == BR_ROLE_SELECT || i == axis->current) &&
            g_ptr_array_find(defined->when_entries, g_array_index(axis->picks, BrPick, i).entry, NULL))
            return TRUE;
    return FALSE;
}

/* An entry's value outlasts a rewording of its name. NULL for the option's default. */
static char *changed_value(const BrOptionValues *axis)
{
    const BrOption *option = axis->option;
    const BrPick *pick = current_pick(axis);
    if (!pick->entry)
        return g_strcmp0(pick->text, option->default_value) != 0 ? g_strdup(pick->text) : NULL;
    if (pick->entry == option->entries->pdata[option->default_entry])
        return NULL;
    g_autofree char *value = g_strstrip(g_strdup(pick->entry->value));
    return g_strdup(*value ? value : pick->entry->name);
}

/* NULL when the combination has no such row. */
static BrRow *make_row(const BrCombination *combination, const BrJob *job, const BrJsonRow *defined)
{
    if (combination->keys && !g_hash_table_contains(combination->keys, defined->key))
        return NULL;
    g_autofree char *unit = br_profile_word(job->profile, "TestInformation/ResultScale");
    g_autofree char *proportion = br_profile_word(job->profile, "TestInformation/Proportion");
    g_autoptr(BrRow) row = br_job_new_row(
        job, defined->description ? defined->description : defined->key, defined->unit ? defined->unit : unit,
        br_proportion_parse(defined->proportion ? defined->proportion : proportion), combination->quick);
    row->key = g_strdup(defined->key);
    row->revision = defined->revision;
    if (defined->drift_percent >= 0)
        row->drift_percent = defined->drift_percent;
    row->quantity = g_strdup(defined->quantity);
    if (defined->analogue)
        row->analogue = TRUE;
    if (combination->written && *job->option_arguments)
        br_json_set_text(row->options, "arguments", job->option_arguments);
    for (guint i = 0; i < combination->axes->len; i++) {
        const BrOptionValues *axis = &g_array_index(combination->axes, BrOptionValues, i);
        if (axis->option == defined->when && !admits(axis, defined))
            return NULL;
        const gboolean matters =
            axis->option->role != BR_ROLE_SELECT && g_ptr_array_find(defined->depends_on, axis->option, NULL);
        g_autofree char *value = matters ? changed_value(axis) : NULL;
        br_json_set_text(row->options, axis->option->identifier, value);
        if (matters && job->point && g_str_equal(job->point->option, axis->option->identifier))
            row->point = br_sweep_point(job->point, row->key);
    }
    return g_steal_pointer(&row);
}

/* On the axis with the most picks of those that make a curve; of equals, the last. */
static BrCurvePoint *find_point(const BrCombination *combination)
{
    BrCurvePoint *point = NULL;
    for (guint i = 0, most = 0; !combination->written && i < combination->axes->len; i++) {
        const BrOptionValues *axis = &g_array_index(combination->axes, BrOptionValues, i);
        BrCurvePoint *found =
            axis->picks->len >= most
                ? br_sweep_find_point(combination->profile->name, axis->option, axis->picks, axis->current)
                : NULL;
        if (found) {
            br_point_free(point);
            point = found;
            most = axis->picks->len;
        }
    }
    return point;
}

BrJob *br_combination_job(const BrCombination *combination)
{
    BrJob *job = br_job_new(combination->profile);
    spell_arguments(combination, job);
    job->point = find_point(combination);
    const GPtrArray *definitions = combination->profile->results->json_rows;
    for (guint i = 0; i < definitions->len; i++) {
        const BrJsonRow *defined = definitions->pdata[i];
        BrRow *row = make_row(combination, job, defined);
        if (row) {
            g_ptr_array_add(job->rows, row);
            g_ptr_array_add(job->keys, g_strdup(defined->from));
        }
    }
    return job;
}

gboolean br_combination_advance(BrCombination *combination)
{
    for (guint i = combination->axes->len; i-- > 0;) {
        BrOptionValues *axis = &g_array_index(combination->axes, BrOptionValues, i);
        if (axis->option->role != BR_ROLE_SELECT && ++axis->current < axis->picks->len)
            return TRUE;
        axis->current = 0;
    }
    return FALSE;
}
