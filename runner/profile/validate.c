#include "runner/profile/validate.h"

#include "runner/profile/package-list.h"
#include "runner/profile/selection.h"
#include "runner/terminal/suggest.h"

/* The children that each element may have. Others are ignored by a run, so a mistyped one would go unseen. */
static const char *const vocabulary[][2] = {
    {"TestInformation", "Title Description AppVersion ResultScale Proportion TimesToRun SubTitle Executable "
                        "DisplayFormat IgnoreRuns "
                        "ResultQuantifier PreInstallMessage PostInstallMessage PreRunMessage PostRunMessage "
                        "InstallationAgreement "
                        "Timeout Drift"},
    {"TestProfile",
     "Version SoftwareType TestType Maintainer License Status ProjectURL RepositoryURL InternalTags "
     "EstimatedTimePerRun AutoSaveResults AllowResultsSharing SupportedPlatforms SupportedArchitectures "
     "RequiresDisplay RequiresCoreVersionMin RequiresCoreVersionMax RequiresInternet InstallRequiresInternet "
     "RequiresRoot RequiresNetwork RequiresRootInstall EnvironmentSize EnvironmentTestingSize "
     "ExternalDependencies SystemDependencies RemoveInstallDirectoryOnReinstall Extends RequiresDevice "
     "InstallHint"},
    {"TestSettings", "Default Option"},
    {"Default", "Arguments PostArguments MinimumLength MaximumLength AllowCacheShare"},
    {"Option",
     "DisplayName Identifier ArgumentPrefix ArgumentPostfix DefaultEntry DefaultValue Message Menu Role"},
    {"Menu", "Entry"},
    {"Entry", "Name Value Message"},
    {"JsonResult",
     "Key From Description ResultScale ResultProportion Quantity Revision When DependsOn Analogue Drift"},
    {"SystemMonitor", "Sensor PollingFrequency Report"},
    {"Execute", "Test Arguments Description Mode OptionSelect OverrideTestOptions"},
};

/* The words that an element may hold. A run takes any other as if the element were blank. */
static const char *const choices[][2] = {
    {"Proportion", "HIB LIB ABSTRACT"},
    {"ResultQuantifier", "AVG MIN MAX"},
};

/* The words that `table` has for the element, or NULL. */
static GPtrArray *look_up(const char *const table[][2], gsize rows, const xmlNode *node)
{
    for (gsize i = 0; i < rows; i++) {
        if (!g_str_equal(node->name, table[i][0]))
            continue;
        GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
        g_autofree char **words = g_strsplit(table[i][1], " ", -1);
        for (char **word = words; *word; word++)
            g_ptr_array_add(names, *word);
        return names;
    }
    return NULL;
}

static void warn_of_unknown_word(const xmlNode *node, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) known = look_up(choices, G_N_ELEMENTS(choices), node);
    g_autofree char *word = known ? br_definition_word(node, NULL) : NULL;
    if (!word || g_ptr_array_find_with_equal_func(known, word, g_str_equal, NULL))
        return;
    g_autofree char *suggestion = br_suggest(word, known);
    br_definition_warn(warnings, node, "'%s' means nothing in <%s>, and is ignored%s", word,
                       (const char *)node->name, suggestion);
}

static void warn_of_unknown_elements(const xmlNode *node, GPtrArray *warnings)
{
    warn_of_unknown_word(node, warnings);
    g_autoptr(GPtrArray) known = look_up(vocabulary, G_N_ELEMENTS(vocabulary), node);
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child->type != XML_ELEMENT_NODE)
            continue;
        if (!known || g_ptr_array_find_with_equal_func(known, child->name, g_str_equal, NULL)) {
            warn_of_unknown_elements(child, warnings);
            continue;
        }
        g_autofree char *suggestion = br_suggest((const char *)child->name, known);
        br_definition_warn(warnings, child, "<%s> means nothing in <%s>, and is ignored%s",
                           (const char *)child->name, (const char *)node->name, suggestion);
    }
}

static void check_vocabulary(const char *folder, GPtrArray *warnings)
{
    static const char *const files[] = {BR_TEST_DEFINITION, BR_RESULTS_DEFINITION, BR_SUITE_DEFINITION};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(xmlDoc) document = br_definition_load(folder, files[i], NULL);
        if (document)
            warn_of_unknown_elements(xmlDocGetRootElement(document), warnings);
    }
}

static void copy_warnings(const GPtrArray *from, GPtrArray *to)
{
    for (guint i = 0; i < from->len; i++)
        g_ptr_array_add(to, g_strdup(from->pdata[i]));
}

static gboolean validate_profile(const char *folder, GPtrArray *warnings, GError **error)
{
    g_autoptr(BrProfile) profile = br_profile_load(folder, TRUE, error);
    if (!profile)
        return FALSE;
    copy_warnings(profile->warnings, warnings);
    if (profile->refusal)
        g_ptr_array_add(warnings, g_strdup(profile->refusal));
    g_autofree char *path = g_build_filename(folder, BR_DOWNLOADS, NULL);
    g_autoptr(GPtrArray) packages = br_package_list_read(path, warnings, error);
    return packages != NULL;
}

static gboolean validate_suite(const char *folder, GPtrArray *warnings, GError **error)
{
    g_autoptr(BrSelection) selection = br_selection_new((char *const[]){(char *)folder, NULL}, TRUE, error);
    if (selection)
        copy_warnings(selection->warnings, warnings);
    return selection != NULL;
}

gboolean br_validate(const char *folder, GPtrArray *warnings, GError **error)
{
    check_vocabulary(folder, warnings);
    return (br_folder_has(folder, BR_SUITE_DEFINITION) ? validate_suite : validate_profile)(folder, warnings,
                                                                                            error);
}
