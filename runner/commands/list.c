#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/profile/catalog.h"
#include "runner/profile/definition.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

/* Only the head of the definition is read, so a profile with a defect elsewhere is still listed. */
static json_t *describe_listing(const BrListing *listing)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(xmlDoc) document = br_definition_load(
        listing->folder, listing->is_suite ? BR_SUITE_DEFINITION : BR_TEST_DEFINITION, &cause);
    if (cause)
        br_print_warning("%s", cause->message);
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    g_autofree char *title =
        br_definition_word(root, listing->is_suite ? "SuiteInformation/Title" : "TestInformation/Title");
    g_autofree char *version =
        br_definition_word(root, listing->is_suite ? "SuiteInformation/Version" : "TestProfile/Version");
    json_t *entry = json_object();
    br_json_set_text(entry, "name", listing->name);
    br_json_set_text(entry, "version", listing->version ? listing->version : version);
    br_json_set_text(entry, "title", title);
    br_json_set_text(entry, "folder", listing->folder);
    return entry;
}

static json_t *list_catalog(gboolean suites)
{
    json_t *entries = json_array();
    g_autoptr(GPtrArray) listings = br_catalog_list();
    for (guint i = 0; i < listings->len; i++)
        if (((BrListing *)listings->pdata[i])->is_suite == suites)
            json_array_append_new(entries, describe_listing(listings->pdata[i]));
    return entries;
}

static json_t *describe_result(const char *name)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *path = br_store_result_path(name, &cause);
    g_autoptr(BrResult) result = path ? br_store_load(path, NULL, &cause) : NULL;
    json_t *entry = json_pack("{s:o, s:[]}", "name", br_json_text(name), "identities");
    if (cause)
        br_print_warning("%s", cause->message);
    for (guint i = 0; result && i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        json_array_append_new(json_object_get(entry, "identities"),
                              json_pack("{s:s, s:s?, s:s?, s:s?, s:b}", "id", identity->id, "timestamp",
                                        identity->timestamp, "device", identity->device->name, "api",
                                        identity->device->api, "finished", !identity->incomplete));
    }
    return entry;
}

static json_t *list_results(GError **error)
{
    g_autoptr(GPtrArray) names = br_store_list(error);
    json_t *entries = json_array();
    for (guint i = 0; names && i < names->len; i++)
        json_array_append_new(entries, describe_result(names->pdata[i]));
    return entries;
}

static void add_members(BrTable *table, const json_t *entry, const char *const *members)
{
    for (; *members; members++) {
        const char *text = br_json_get_text(entry, *members);
        br_table_cell(table, BR_STYLE_PLAIN, "%s", text ? text : "");
    }
}

static void add_entry(BrTable *table, const json_t *entry)
{
    const char *name = br_json_get_text(entry, "name");
    const json_t *identities = json_object_get(entry, "identities");
    for (gsize i = 0; i < json_array_size(identities); i++) {
        const json_t *identity = json_array_get(identities, i);
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "  %s:%s", name, br_json_get_text(identity, "id"));
        add_members(table, identity, (const char *const[]){"timestamp", "device", "api", NULL});
        if (json_is_false(json_object_get(identity, "finished")))
            br_table_cell(table, BR_STYLE_WARN, "unfinished");
    }
    if (json_array_size(identities) == 0) {
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "  %s", name);
        add_members(table, entry, (const char *const[]){"version", "title", NULL});
    }
}

static void print_text(json_t *lists)
{
    const char *kind;
    json_t *entries;
    json_object_foreach (lists, kind, entries) {
        g_autoptr(BrTable) table = br_table_new("l");
        br_table_line(table, BR_STYLE_BOLD, "%c%s%s", g_ascii_toupper(kind[0]), kind + 1,
                      json_array_size(entries) > 0 ? "" : ": none");
        for (gsize i = 0; i < json_array_size(entries); i++)
            add_entry(table, json_array_get(entries, i));
        br_table_print(table, stdout);
    }
}

static int run(const BrCall *call, GError **error)
{
    const char *only = call->operands[0];
    g_autoptr(json_t) lists = json_object();
    if (!only || g_str_equal(only, "tests"))
        json_object_set_new(lists, "tests", list_catalog(FALSE));
    if (!only || g_str_equal(only, "suites"))
        json_object_set_new(lists, "suites", list_catalog(TRUE));
    if (!only || g_str_equal(only, "results"))
        json_object_set_new(lists, "results", list_results(error));
    if (json_object_size(lists) == 0)
        br_fail(error, BR_ERROR_USAGE, "list takes tests, suites or results, not '%s'", only);
    if (*error)
        return BR_EXIT_FAILED;
    if (call->json)
        br_print_json(lists);
    else
        print_text(lists);
    return BR_EXIT_OK;
}

const BrCommand br_command_list = {
    .name = "list",
    .operands = "[tests|suites|results]",
    .summary = "List the tests, the suites and the stored results",
    .help =
        "Tests and suites come from $BENCHRUN_PROFILE_PATH, from benchrun itself, and from the folder of\n"
        "the Phoronix Test Suite if there is one. Results lie in $BENCHRUN_HOME.\n",
    .max_operands = 1,
    .text_or_json = TRUE,
    .run = run,
};
