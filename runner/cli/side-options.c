#include "runner/cli/side-options.h"

#include <string.h>

static const BrCommandOption side_table[] = {
    BR_OPTION(BrSideOptions, id, "side", "ID", NULL),
    BR_OPTION(BrSideOptions, variables, "env", "NAME=VALUE", NULL),
    BR_OPTION(BrSideOptions, device, "device", "D", NULL),
    BR_OPTION(BrSideOptions, api, "api", "API", NULL),
    BR_OPTION(BrSideOptions, command, "command", "TEXT", NULL),
    BR_OPTION(BrSideOptions, format, "format", "FORMAT", NULL),
    {0},
};

static void side_free(gpointer side)
{
    br_options_clear(side_table, side);
    g_free(side);
}

static gboolean names_option(const char *word, const char *name)
{
    return g_str_has_prefix(word, "--") && strcspn(word + 2, "=") == strlen(name) &&
           g_str_has_prefix(word + 2, name);
}

/* The option of `table` that `word` is, or NULL. */
static const BrCommandOption *find_named(const BrCommandOption *table, const char *word)
{
    while (table->name && !names_option(word, table->name))
        table++;
    return table->name ? table : NULL;
}

/* Moves `words` past one side, and returns a command line of it. Only the words that stand where an option
 * does are looked at, so a value may be any text. */
static GStrv take_side(char ***words, const BrCommandOption *shared, GError **error)
{
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_strv_builder_add(line, "ab");
    do {
        const char *word = *(*words)++;
        const BrCommandOption *own = find_named(side_table, word), *other = find_named(shared, word);
        if (!own && other && !g_str_equal(other->name, "help")) {
            br_fail(error, BR_ERROR_USAGE, "--%s holds for all sides, so it goes before the first --side",
                    other->name);
            return NULL;
        }
        if (own && own->kind != G_OPTION_ARG_FILENAME_ARRAY && !g_hash_table_add(seen, (gpointer)own)) {
            br_fail(error, BR_ERROR_USAGE, "a side has --%s twice; each side's options follow its --side",
                    own->name);
            return NULL;
        }
        g_strv_builder_add(line, word);
        if (own && !strchr(word, '=') && **words)
            g_strv_builder_add(line, *(*words)++);
    } while (**words && !names_option(**words, "side"));
    return g_strv_builder_end(line);
}

static gboolean check_side(const GPtrArray *sides, char *const *operands, GError **error)
{
    const BrSideOptions *side = sides->pdata[sides->len - 1];
    if (!side->id || !*side->id || *side->id == '-')
        return br_fail(error, BR_ERROR_USAGE, "--side needs a name, such as --side old");
    if (*operands)
        return br_fail(
            error, BR_ERROR_USAGE,
            "side %s does not take '%s': tests go before the first --side, and a command in quotes", side->id,
            *operands);
    for (guint i = 0; i + 1 < sides->len; i++)
        if (g_strcmp0(((const BrSideOptions *)sides->pdata[i])->id, side->id) == 0)
            return br_fail(error, BR_ERROR_USAGE, "two sides are named '%s'", side->id);
    return !side->format || g_str_equal(side->format, "text") || g_str_equal(side->format, "json") ||
           br_fail(error, BR_ERROR_USAGE, "--format takes text or json, not '%s'", side->format);
}

GPtrArray *br_side_options_parse(char **words, const BrCommand *command, gboolean *help, GError **error)
{
    g_autoptr(GArray) shared = br_command_options(command);
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func(side_free);
    while (*words) {
        BrSideOptions *side = g_new0(BrSideOptions, 1);
        g_ptr_array_add(sides, side);
        g_auto(GStrv) line = take_side(&words, &g_array_index(shared, BrCommandOption, 0), error);
        g_auto(GStrv) operands = line ? br_options_parse(side_table, side, line, help, error) : NULL;
        if (!operands || *help || !check_side(sides, operands, error))
            return NULL;
    }
    if (sides->len >= 2)
        return g_steal_pointer(&sides);
    br_fail(error, BR_ERROR_USAGE,
            "ab needs two sides or more, as in --side old --side new --env NAME=VALUE");
    return NULL;
}

BrRunOptions br_side_options_over(const BrSideOptions *side, const BrRunOptions *shared)
{
    BrRunOptions options = *shared;
    options.device = side->device ? side->device : shared->device;
    options.api = side->api ? side->api : shared->api;
    options.command = side->command ? side->command : shared->command;
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
    for (char **variable = shared->variables; variable && *variable; variable++)
        g_strv_builder_add(variables, *variable);
    for (char **variable = side->variables; variable && *variable; variable++)
        g_strv_builder_add(variables, *variable);
    options.variables = g_strv_builder_end(variables);
    return options;
}
