#include "runner/cli/candidates.h"

#include <string.h>

#include "result-store/store/store.h"
#include "runner/profile/catalog.h"

/* "a, b (the default) or c" */
#define CHOICE "[a-z][-a-z0-9]*(?: \\([^)]*\\))?"
#define CHOICES "(" CHOICE "(?:, " CHOICE ")* or " CHOICE ")"

void br_candidates_add(BrCandidates *candidates, const char *word, const char *description)
{
    for (const char *byte = word; *byte; byte++)
        if (g_ascii_iscntrl(*byte))
            return;
    if (g_str_has_prefix(word, candidates->typed))
        g_string_append_printf(candidates->lines, "%s%s\t%s\n", candidates->prefix, word, description);
}

static void add_listings(BrCandidates *candidates, gboolean suites)
{
    g_autoptr(GPtrArray) listings = br_catalog_list();
    for (guint i = 0; i < listings->len; i++) {
        const BrListing *listing = listings->pdata[i];
        if (listing->is_suite == suites)
            br_candidates_add(candidates, listing->name, suites ? "suite" : "test");
    }
}

static void add_results(BrCandidates *candidates)
{
    g_autoptr(GPtrArray) names = br_store_list(NULL);
    for (guint i = 0; names && i < names->len; i++)
        br_candidates_add(candidates, names->pdata[i], "result");
}

static void add_identity(BrCandidates *candidates, const char *name, const char *id)
{
    g_autofree char *label = g_strconcat(name, ":", id, NULL);
    br_candidates_add(candidates, label, "identity");
}

/* Only once the colon is typed, so that one result is read and not the whole store. */
static void add_identities(BrCandidates *candidates)
{
    const char *colon = strchr(candidates->typed, ':');
    g_autofree char *name = colon ? g_strndup(candidates->typed, colon - candidates->typed) : NULL;
    g_autofree char *path = name && br_store_has(name) ? br_store_result_path(name, NULL) : NULL;
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(BrResult) result = path ? br_store_load(path, NULL, &unreadable) : NULL;
    for (guint i = 0; result && i < result->identities->len; i++)
        add_identity(candidates, name, ((BrIdentity *)result->identities->pdata[i])->id);
    if (result)
        add_identity(candidates, name, "latest");
}

static void add_kind(BrCandidates *candidates, const char *kind)
{
    const gboolean source = g_str_equal(kind, "SOURCE");
    if (g_ascii_islower(*kind))
        br_candidates_add(candidates, kind, "");
    if (g_str_equal(kind, "TEST") || g_str_equal(kind, "SUITE"))
        add_listings(candidates, g_str_equal(kind, "SUITE"));
    if (g_str_equal(kind, "API")) {
        br_candidates_add(candidates, "opencl", "");
        br_candidates_add(candidates, "cuda", "");
    }
    if (source || g_str_equal(kind, "RESULT") || g_str_equal(kind, "OLD"))
        add_results(candidates);
    if (source || g_str_equal(kind, ":ID") || g_str_equal(kind, "OLD"))
        add_identities(candidates);
    candidates->files |= source || g_str_equal(kind, "FILE");
    candidates->folders |= g_str_equal(kind, "DIR");
}

void br_candidates_for_placeholder(BrCandidates *candidates, const char *placeholder)
{
    g_auto(GStrv) kinds = g_strsplit_set(placeholder, "|[].,", -1);
    for (char **kind = kinds; *kind; kind++)
        add_kind(candidates, *kind);
}

/* The first group of the first match, or NULL. */
static char *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Help gives choices in three ways: as the option's own line, as "FORMAT is a, b or c", or as a table. */
static char *listed_choices(const BrCommand *command, const BrCommandOption *option)
{
    g_autofree char *help = br_command_help(command);
    char *choices = find("(?:^|: )" CHOICES "(?:$|;)", option->help);
    g_autofree char *value = g_regex_escape_string(option->value, -1);
    g_autofree char *sentence = g_strdup_printf("\\b%s is " CHOICES, value);
    if (!choices)
        choices = find(sentence, help);
    if (!choices && g_str_equal(option->value, "FORMAT"))
        choices = find("\nFormats:((?:\n  .*)+)", help);
    return choices;
}

void br_candidates_for_option(BrCandidates *candidates, const BrCommand *command,
                              const BrCommandOption *option)
{
    g_autofree char *choices = listed_choices(command, option);
    if (!choices) {
        br_candidates_for_placeholder(candidates, option->value);
        return;
    }
    g_auto(GStrv) items =
        g_regex_split_simple(*choices == '\n' ? "\n  " : ", | or ", choices, G_REGEX_RAW, 0);
    for (char **item = items; *item; item++) {
        const gsize length = strcspn(*item, " ");
        g_autofree char *word = g_strndup(*item, length);
        if (length > 0)
            br_candidates_add(candidates, word, g_strchug(*item + length));
    }
}
