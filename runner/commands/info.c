#include "runner/cli/command.h"
#include "runner/profile/catalog.h"
#include "runner/profile/install.h"
#include "runner/profile/requirements.h"
#include "runner/profile/suite.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

/* Takes `text`. */
static void put(json_t *object, const char *name, char *text)
{
    br_json_set_text(object, name, text);
    g_free(text);
}

static json_t *describe_option(const BrOption *option)
{
    json_t *values = json_array();
    for (guint i = 0; i < option->entries->len; i++) {
        const BrEntry *entry = option->entries->pdata[i];
        json_array_append_new(values,
                              json_pack("{s:o, s:o, s:b}", "name", br_json_text(entry->name), "value",
                                        br_json_text(entry->value), "default",
                                        option->role != BR_ROLE_SETTING || i == option->default_entry));
    }
    return json_pack("{s:s, s:s, s:b, s:s*, s:o}", "identifier", option->identifier, "name",
                     option->display_name, "free_text", option->free_text, "default_value",
                     option->default_value, "values", values);
}

static json_t *describe_row(const BrJsonRow *row)
{
    return json_pack("{s:s, s:s*, s:s*, s:s*, s:s*}", "key", row->key, "description", row->description,
                     "unit", row->unit, "proportion", row->proportion, "quantity", row->quantity);
}

static gboolean describe_profile(json_t *info, const char *folder, GError **error)
{
    g_autoptr(BrProfile) profile = br_profile_load(folder, FALSE, error);
    if (!profile)
        return FALSE;
    br_print_new_warnings(profile->warnings);
    br_json_set_text(info, "title", profile->title);
    br_json_set_text(info, "version", profile->version);
    put(info, "app_version", br_profile_word(profile, "TestInformation/AppVersion"));
    put(info, "description", br_profile_word(profile, "TestInformation/Description"));
    put(info, "project", br_profile_word(profile, "TestProfile/ProjectURL"));
    put(info, "unit", br_profile_word(profile, "TestInformation/ResultScale"));
    put(info, "apis", profile->apis[0] ? g_strjoinv(", ", profile->apis) : NULL);
    br_json_set_text(info, "extends", profile->parent ? profile->parent->name : NULL);
    put(info, "installed_in",
        profile->installs && br_install_is_current(profile) ? br_profile_install_folder(profile) : NULL);
    put(info, "unsupported",
        profile->refusal ? g_strdup(profile->refusal) : br_requirements_to_run(profile, FALSE));
    json_t *options = json_array(), *rows = json_array();
    for (guint i = 0; i < profile->options->len; i++)
        json_array_append_new(options, describe_option(profile->options->pdata[i]));
    for (guint i = 0; i < profile->results->json_rows->len; i++)
        json_array_append_new(rows, describe_row(profile->results->json_rows->pdata[i]));
    json_object_update_new(info, json_pack("{s:i, s:o, s:o}", "trials", (int)profile->times_to_run, "options",
                                           options, "rows", rows));
    return TRUE;
}

static gboolean describe_suite(json_t *info, const char *folder, GError **error)
{
    g_autoptr(BrSuite) suite = br_suite_load(folder, error);
    if (!suite)
        return FALSE;
    br_json_set_text(info, "title", suite->title);
    br_json_set_text(info, "description", suite->description);
    br_json_set_text(info, "api", suite->api);
    json_t *tests = json_array();
    for (guint i = 0; i < suite->entries->len; i++) {
        const BrSuiteEntry *entry = suite->entries->pdata[i];
        g_autofree char *selected = g_strjoinv(", ", entry->option_select);
        json_array_append_new(tests, json_pack("{s:s, s:s}", "test", entry->test, "description",
                                               entry->description ? entry->description : selected));
    }
    json_object_set_new(info, "tests", tests);
    return TRUE;
}

static void print_facts(json_t *info)
{
    g_autoptr(BrTable) table = br_table_new("ll");
    const char *name;
    json_t *fact;
    json_object_foreach (info, name, fact) {
        if (json_is_array(fact))
            continue;
        g_autofree char *heading = g_strdelimit(g_strdup(name), "_", ' ');
        br_table_row(table);
        br_table_cell(table, BR_STYLE_DIM, "%s", heading);
        if (json_is_string(fact))
            br_table_tail(table, BR_STYLE_PLAIN, "%s", json_string_value(fact));
        else
            br_table_tail(table, BR_STYLE_PLAIN, "%lld", json_integer_value(fact));
    }
    br_table_print(table, stdout);
}

/* A line for each of `items`, with a column for each text that it has. */
static void print_items(const char *heading, const json_t *items)
{
    g_autoptr(BrTable) table = br_table_new("l");
    br_table_line(table, BR_STYLE_BOLD, "%s", heading);
    for (gsize i = 0; i < json_array_size(items); i++) {
        br_table_row(table);
        br_table_cell(table, BR_STYLE_GOOD, "%s",
                      json_is_true(json_object_get(json_array_get(items, i), "default")) ? "*" : "");
        const char *name;
        json_t *member;
        json_object_foreach (json_array_get(items, i), name, member)
            if (json_is_string(member))
                br_table_cell(table, BR_STYLE_PLAIN, "%s", json_string_value(member));
    }
    putchar('\n');
    br_table_print(table, stdout);
}

static void print_text(json_t *info)
{
    print_facts(info);
    const json_t *options = json_object_get(info, "options");
    for (gsize i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        const char *usual = br_json_get_text(option, "default_value");
        g_autofree char *heading = g_strconcat(
            "Option ", br_json_get_text(option, "identifier"), " (", br_json_get_text(option, "name"), ")",
            json_is_true(json_object_get(option, "free_text")) ? ": any text" : "",
            usual ? ", by default " : NULL, usual, NULL);
        print_items(heading, json_object_get(option, "values"));
    }
    if (json_array_size(json_object_get(info, "rows")) > 0)
        print_items("Rows, which the option key selects", json_object_get(info, "rows"));
    if (json_object_get(info, "tests"))
        print_items("Tests", json_object_get(info, "tests"));
}

static int run(const BrCall *call, GError **error)
{
    g_autoptr(BrListing) listing =
        br_catalog_find(call->operands[0], &(BrSearch){.kinds = BR_REMOTE_ANY}, error);
    if (!listing)
        return BR_EXIT_FAILED;
    g_autoptr(json_t) info = json_object();
    br_json_set_text(info, "name", listing->name);
    br_json_set_text(info, "kind", listing->is_suite ? "suite" : "test");
    br_json_set_text(info, "folder", listing->folder);
    if (!(listing->is_suite ? describe_suite : describe_profile)(info, listing->folder, error))
        return BR_EXIT_FAILED;
    if (call->json)
        br_print_json(info);
    else
        print_text(info);
    return BR_EXIT_OK;
}

const BrCommand br_command_info = {
    .name = "info",
    .operands = "TEST|SUITE|DIR",
    .summary = "Describe a test with its options and rows, or a suite",
    .help = "A star marks the values that run unless --option chooses others.\n\n"
            "Example:\n  benchrun info shoc-style\n",
    .min_operands = 1,
    .max_operands = 1,
    .text_or_json = TRUE,
    .run = run,
};
