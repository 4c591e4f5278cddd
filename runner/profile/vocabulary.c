#include "runner/profile/vocabulary.h"

#include <string.h>

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"
#include "runner/terminal/suggest.h"

#define TRUTH "TRUE FALSE"

/* The children that each element may have. One with a + may be repeated. <ResultsParser> checks its own. */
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
    {"TestSettings", "Default Option+"},
    {"Default", "Arguments PostArguments MinimumLength MaximumLength AllowCacheShare"},
    {"Option",
     "DisplayName Identifier ArgumentPrefix ArgumentPostfix DefaultEntry DefaultValue Message Menu Role"},
    {"Menu", "Entry+"},
    {"Entry", "Name Value Message"},
    {"JsonResult",
     "Key From Description ResultScale ResultProportion Quantity Revision When DependsOn Analogue Drift"},
    {"SystemMonitor", "Sensor PollingFrequency Report"},
    {"Execute", "Test Arguments Description Mode OptionSelect OverrideTestOptions"},
    {"SuiteInformation",
     "Title Version TestType Description Maintainer Status Api PreRunMessage PostRunMessage RunMode "
     "RequiresCoreVersionMin RequiresCoreVersionMax InternalTags"},
    {"Downloads", "Package+"},
    {"Package", "URL FileName FileSize MD5 SHA256 PlatformSpecific ArchitectureSpecific Optional"},
    {BR_TEST_DEFINITION, "TestInformation TestProfile TestSettings"},
    {BR_RESULTS_DEFINITION, "JsonResult+ SystemMonitor+ ResultsParser+ ImageParser+ ExtraData+"},
    {BR_SUITE_DEFINITION, "SuiteInformation Execute+"},
    {BR_DOWNLOADS, "Downloads"},
};

/* The words that an element may hold. A run takes any other as if the element were blank. */
static const char *const exact_words[][2] = {
    {"Proportion", "HIB LIB ABSTRACT"},
    {"ResultQuantifier", "AVG MIN MAX"},
    {"DisplayFormat",
     "BAR_GRAPH LINE_GRAPH FILLED_LINE_GRAPH PASS_FAIL MULTI_PASS_FAIL IMAGE_COMPARISON NO_RESULT"},
};
static const char *const words_in_any_case[][2] = {
    {"Report", "AVG MIN MAX ALL"},      {"Importance", "PRIMARY SECONDARY"}, {"Analogue", TRUTH},
    {"AllowCacheShare", TRUTH},         {"RequiresDisplay", TRUTH},          {"RequiresRoot", TRUTH},
    {"RequiresRootInstall", TRUTH},     {"RequiresNetwork", TRUTH},          {"RequiresInternet", TRUTH},
    {"InstallRequiresInternet", TRUTH},
};

static const char *look_up(const char *const table[][2], gsize rows, const char *name)
{
    for (gsize i = 0; i < rows; i++)
        if (g_str_equal(name, table[i][0]))
            return table[i][1];
    return NULL;
}

static gboolean lists(const char *list, const char *word)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    return g_strv_contains((const char *const *)words, word);
}

static char *suggest_from(const char *list, const char *typed)
{
    g_auto(GStrv) words = g_strsplit_set(list, " +", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(names, *word);
    return br_suggest(typed, names);
}

static void check_word(const xmlNode *node, const char *word, GPtrArray *warnings)
{
    const char *name = (const char *)node->name;
    const char *exact = look_up(exact_words, G_N_ELEMENTS(exact_words), name);
    const char *known = exact ? exact : look_up(words_in_any_case, G_N_ELEMENTS(words_in_any_case), name);
    g_autofree char *upper = g_ascii_strup(word, -1);
    if (!known || lists(known, exact ? word : upper))
        return;
    g_autofree char *suggestion = suggest_from(known, word);
    br_definition_warn(warnings, node, "'%s' means nothing in <%s>, and is ignored%s", word, name,
                       suggestion);
}

static void check_quantity(const xmlNode *node, const char *word, GPtrArray *warnings)
{
    g_autofree char *plain = g_strndup(
        word,
        strlen(word) - (g_str_has_suffix(word, BR_QUANTITY_BUS_SUFFIX) ? strlen(BR_QUANTITY_BUS_SUFFIX) : 0));
    if (br_quantity_find(plain))
        return;
    g_autoptr(GPtrArray) names = br_quantity_names();
    g_autofree char *suggestion = br_suggest(word, names);
    br_definition_warn(warnings, node,
                       "benchrun does not know the quantity '%s', so no limit applies to it%s", word,
                       suggestion);
}

/* Most units of public profiles are their own, and rightly so. One is a mistake if its row has a quantity
 * with a limit, or if it is a known unit in the wrong case. "Gb/s" is gigabits. */
static void check_unit(const xmlNode *node, const char *unit, gboolean has_limit, GPtrArray *warnings)
{
    g_autofree char *upper = g_ascii_strup(unit, -1);
    g_autofree char *mended = g_str_has_suffix(upper, "B/S") ? g_strdup(upper) : NULL;
    if (mended)
        mended[strlen(mended) - 1] = 's';
    const gboolean is_bits = (g_ascii_isupper(*unit) || *unit == 'k') && g_str_has_suffix(unit, "b/s");
    const gboolean miscased = mended && !is_bits && br_unit_parse(mended).dimension != BR_DIMENSION_UNKNOWN;
    if (br_unit_parse(unit).dimension != BR_DIMENSION_UNKNOWN || (!has_limit && !miscased))
        return;
    g_autofree char *suggestion =
        suggest_from("GB/s MB/s GiB/s MiB/s TB/s GFLOPS TFLOPS GIOPS TIOPS Seconds Milliseconds", unit);
    br_definition_warn(warnings, node,
                       "benchrun does not know the unit '%s', so it neither converts the figure nor holds it "
                       "against a limit%s",
                       unit, suggestion);
}

static void check_text(const xmlNode *node, GPtrArray *warnings)
{
    g_autofree char *word = br_definition_word(node, NULL);
    if (!word)
        return;
    check_word(node, word, warnings);
    if (g_str_equal(node->name, "Quantity"))
        check_quantity(node, word, warnings);
    if (g_str_equal(node->name, "ResultScale")) {
        g_autofree char *name = br_definition_word(node->parent, "Quantity");
        const BrQuantity *quantity = br_quantity_find(name);
        check_unit(node, word, quantity && quantity->limit, warnings);
    }
}

/* `name` is the element's, or for the root its file's. */
static void check_element(const xmlNode *node, const char *name, GPtrArray *warnings)
{
    const char *known = look_up(vocabulary, G_N_ELEMENTS(vocabulary), name);
    if (!known)
        check_text(node, warnings);
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child->type != XML_ELEMENT_NODE)
            continue;
        const char *own = (const char *)child->name;
        g_autofree char *repeated = g_strconcat(own, "+", NULL);
        if (known && lists(known, own) && br_xml_child(node, own) != child) {
            br_definition_warn(warnings, child, "<%s> comes again in <%s>, and only the first counts", own,
                               (const char *)node->name);
        } else if (!known || lists(known, own) || lists(known, repeated)) {
            check_element(child, own, warnings);
        } else {
            g_autofree char *suggestion = suggest_from(known, own);
            br_definition_warn(warnings, child, "<%s> means nothing in <%s>, and is ignored%s", own,
                               (const char *)node->name, suggestion);
        }
    }
}

void br_vocabulary_check(const char *folder, const char *file_name, GPtrArray *warnings)
{
    g_autoptr(xmlDoc) document = br_definition_load(folder, file_name, NULL);
    if (document)
        check_element(xmlDocGetRootElement(document), file_name, warnings);
}
