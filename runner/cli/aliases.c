#include "runner/cli/aliases.h"

#include <string.h>

#include "result-store/store/store.h"
#include "runner/profile/catalog.h"
#include "runner/terminal/option.h"

/* In the Phoronix Test Suite, a name with no repository means the public profile. */
static char *test_name(const char *word)
{
    g_autoptr(BrListing) here =
        br_catalog_find(word, &(BrSearch){.kinds = BR_REMOTE_ANY, .offline = TRUE}, NULL);
    return g_strconcat(here || strchr(word, '/') || !br_catalog_name_is_valid(word) ? "" : "pts/", word,
                       NULL);
}

/* A result that the Phoronix Test Suite has saved can be named as it is there. */
static char *result_name(const char *word)
{
    g_autofree char *installation = br_catalog_phoronix_folder();
    g_autofree char *path = g_build_filename(installation, "test-results", word, "composite.xml", NULL);
    const gboolean theirs = !br_store_has(word) && !g_file_test(word, G_FILE_TEST_EXISTS) &&
                            g_file_test(path, G_FILE_TEST_EXISTS);
    return g_strdup(theirs ? path : word);
}

static gboolean has_option(char **argv, const char *option)
{
    for (; *argv; argv++)
        if (g_str_has_prefix(*argv, option))
            return TRUE;
    return FALSE;
}

static void add_option(GStrvBuilder *words, const char *option, const char *value)
{
    g_strv_builder_add(words, option);
    g_strv_builder_add(words, value);
}

static void add_merge_options(GStrvBuilder *words, char **argv)
{
    g_autofree char *name = g_strdup(br_option_or_variable(NULL, "TEST_RESULTS_NAME"));
    for (guint number = 1; !name; number++) {
        name = g_strdup_printf("merge-%u", number);
        if (br_store_has(name))
            g_clear_pointer(&name, g_free);
    }
    if (!has_option(argv, "--save"))
        add_option(words, "--save", name);
}

/* The verb ends in the name of the format. */
static void add_export_options(GStrvBuilder *words, char **argv)
{
    const char *format = strrchr(argv[0], '-') + 1;
    add_option(words, "--format", g_str_equal(format, "json") ? "pts-json" : format);
    g_autofree char *stem = g_path_get_basename(argv[1] ? argv[1] : "");
    const char *folder = br_option_or_variable(NULL, "OUTPUT_DIR");
    g_autofree char *in_folder = folder ? g_strdup_printf("%s/%s.%s", folder, stem, format) : NULL;
    const char *file = br_option_or_variable(NULL, "OUTPUT_FILE"), *path = file ? file : in_folder;
    if (path && !g_str_equal(format, "text") && !has_option(argv, "-o") && !has_option(argv, "--output"))
        add_option(words, "--output", path);
}

const BrAlias br_aliases[] = {
    {"batch-benchmark", "run", test_name, NULL},
    {"batch-install", "install", test_name, NULL},
    {"batch-run", "run", test_name, NULL},
    {"benchmark", "run", test_name, NULL},
    {"finish-run", "resume", NULL, NULL},
    {"merge-results", "import", result_name, add_merge_options},
    {"result-file-to-csv", "export", result_name, add_export_options},
    {"result-file-to-json", "export", result_name, add_export_options},
    {"result-file-to-text", "export", result_name, add_export_options},
    {0},
};

const BrAlias *br_alias_find(const char *name)
{
    for (const BrAlias *alias = br_aliases; alias->name; alias++)
        if (g_str_equal(name, alias->name))
            return alias;
    return NULL;
}

GStrv br_alias_expand(const BrAlias *alias, char **argv)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, alias->command);
    gboolean translating = alias->translate != NULL;
    for (char **word = argv + 1; *word; word++) {
        translating = translating && **word != '-';
        g_autofree char *translated = translating ? alias->translate(*word) : NULL;
        g_strv_builder_add(words, translated ? translated : *word);
    }
    if (alias->add_options)
        alias->add_options(words, argv);
    return g_strv_builder_end(words);
}
