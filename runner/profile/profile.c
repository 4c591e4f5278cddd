#include "runner/profile/profile.h"

#include <math.h>
#include <string.h>

#include "result-store/home.h"
#include "runner/profile/catalog.h"
#include "runner/profile/menus.h"
#include "runner/profile/vocabulary.h"
#include "runner/system/devices.h"

#define DEFAULT_TIMES_TO_RUN 3
#define COMMAND_TIMES_TO_RUN 5
#define JSON_TIMEOUT_S 900
#define DEFAULT_TIMEOUT_S 14400 /* public profiles compile browsers and render films */
#define FOLDER_DIGEST_LENGTH 8

static BrProfile *load(const char *folder, gboolean offline, GPtrArray *descendants, GError **error);

static const xmlNode *root_of(const BrProfile *profile)
{
    return xmlDocGetRootElement(profile->definition);
}

const xmlNode *br_profile_element(const BrProfile *profile, const char *path)
{
    for (; profile; profile = profile->parent) {
        g_autofree char *text = br_definition_word(root_of(profile), path);
        if (text)
            return br_xml_child(root_of(profile), path);
    }
    return NULL;
}

char *br_profile_word(const BrProfile *profile, const char *path)
{
    return br_definition_word(br_profile_element(profile, path), NULL);
}

GStrv br_profile_list(const BrProfile *profile, const char *path)
{
    return br_definition_list(br_profile_element(profile, path), NULL);
}

static gboolean load_parent(BrProfile *profile, gboolean offline, GPtrArray *descendants, GError **error)
{
    const xmlNode *node = br_xml_child(root_of(profile), "TestProfile/Extends");
    g_autofree char *name = br_definition_word(node, NULL);
    if (!name)
        return TRUE;
    if (!br_catalog_name_is_valid(name))
        return br_definition_fail(error, node, "<Extends> takes a profile's name, not the path '%s'", name);
    g_autoptr(GError) cause = NULL;
    const BrSearch search = {.kinds = BR_REMOTE_PROFILE, .referrer = profile->folder, .offline = offline};
    g_autoptr(BrListing) listing = br_catalog_find(name, &search, &cause);
    if (!listing && offline && br_catalog_name_is_public(name)) {
        br_definition_warn(profile->warnings, node, "it extends %s, which a run would have to fetch", name);
        return TRUE;
    }
    if (!listing)
        return br_definition_fail(error, node, "%s", cause->message);
    g_ptr_array_add(descendants, profile->folder);
    if (g_ptr_array_find_with_equal_func(descendants, listing->folder, g_str_equal, NULL))
        return br_definition_fail(error, node, "through %s, the profile extends itself", name);
    if (descendants->len > BR_MAX_NESTING)
        return br_definition_fail(error, node, "profiles extend each other over %d deep", BR_MAX_NESTING);
    profile->parent = load(listing->folder, offline, descendants, error);
    return profile->parent != NULL;
}

static char *text_or_empty(const xmlNode *node, const char *path)
{
    char *text = br_xml_text(node, path);
    return text ? text : g_strdup("");
}

static gboolean read_role(BrOption *option, const xmlNode *node, GError **error)
{
    g_autofree char *role = br_definition_word(node, "Role");
    option->role = br_same_word(role, "SELECT")    ? BR_ROLE_SELECT
                   : br_same_word(role, "SETTING") ? BR_ROLE_SETTING
                                                   : BR_ROLE_SWEEP;
    return !role || option->role != BR_ROLE_SWEEP ||
           br_definition_fail(error, br_xml_child(node, "Role"), "<Role> is SELECT or SETTING, not '%s'",
                              role);
}

static BrOption *read_option(const xmlNode *node, GError **error)
{
    g_autofree char *identifier = br_definition_word(node, "Identifier");
    g_autofree char *display_name = br_definition_word(node, "DisplayName");
    if (!identifier && !display_name) {
        br_definition_fail(error, node, "<Option> needs an <Identifier> or a <DisplayName>");
        return NULL;
    }
    g_autoptr(BrOption) option = br_option_new(identifier ? identifier : display_name);
    option->display_name = g_strdup(display_name ? display_name : identifier);
    option->prefix = text_or_empty(node, "ArgumentPrefix");
    option->postfix = text_or_empty(node, "ArgumentPostfix");
    option->default_value = br_xml_text(node, "DefaultValue");
    for (const xmlNode *entry = br_xml_child(node, "Menu/Entry"); entry; entry = br_xml_next(entry)) {
        g_autofree char *name = br_definition_word(entry, "Name");
        g_autofree char *value = br_xml_text(entry, "Value");
        br_option_add_entry(option, name, value);
    }
    if (!read_role(option, node, error))
        return NULL;
    option->free_text = !br_menu_generate(option) && option->entries->len == 0;
    if (option->free_text && option->role == BR_ROLE_SELECT) {
        br_definition_fail(error, node, "an option whose <Role> is SELECT needs a <Menu>");
        return NULL;
    }
    g_autofree char *preferred = br_definition_word(node, "DefaultEntry");
    const guint64 position = preferred ? g_ascii_strtoull(preferred, NULL, 10) : 0;
    option->default_entry = (guint)MAX(MIN(position, option->entries->len), 1) - 1;
    return g_steal_pointer(&option);
}

static gboolean read_options(BrProfile *profile, GError **error)
{
    for (const xmlNode *node = br_xml_child(root_of(profile), "TestSettings/Option"); node;
         node = br_xml_next(node)) {
        BrOption *option = read_option(node, error);
        if (!option)
            return FALSE;
        g_ptr_array_add(profile->options, option);
    }
    return TRUE;
}

static gboolean read_results(BrProfile *profile, GError **error)
{
    const BrProfile *owner = profile;
    while (owner && !br_folder_has(owner->folder, BR_RESULTS_DEFINITION))
        owner = owner->parent;
    profile->results =
        br_results_definition_load(owner ? owner->folder : NULL, profile->options, profile->warnings, error);
    return profile->results != NULL;
}

static gboolean read_apis(BrProfile *profile, GError **error)
{
    const xmlNode *node = br_profile_element(profile, "TestProfile/RequiresDevice");
    g_autofree char *text = br_definition_word(node, NULL);
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);
    profile->apis = br_split_list(lower);
    for (char **api = profile->apis; *api; api++)
        if (!g_strv_contains(br_apis, *api))
            return br_definition_fail(error, node, "<RequiresDevice> takes opencl and cuda, not '%s'", *api);
    return TRUE;
}

static gboolean read_seconds(const BrProfile *profile, const char *path, double *seconds, GError **error)
{
    return br_definition_number(br_profile_element(profile, path), NULL, 0, BR_MAX_TIMEOUT_S, seconds, error);
}

static gboolean read_numbers(BrProfile *profile, GError **error)
{
    profile->times_to_run = DEFAULT_TIMES_TO_RUN;
    profile->timeout_s = br_profile_prints_json(profile) ? JSON_TIMEOUT_S : DEFAULT_TIMEOUT_S;
    profile->drift_percent = NAN;
    return br_definition_number(br_profile_element(profile, "TestInformation/Drift"), NULL, 0,
                                BR_MAX_DRIFT_PERCENT, &profile->drift_percent, error) &&
           br_definition_count(br_profile_element(profile, "TestInformation/TimesToRun"), NULL, 1,
                               BR_MAX_TRIALS, &profile->times_to_run, error) &&
           read_seconds(profile, "TestInformation/Timeout", &profile->timeout_s, error) &&
           read_seconds(profile, "TestSettings/Default/MinimumLength", &profile->minimum_length_s, error) &&
           read_seconds(profile, "TestSettings/Default/MaximumLength", &profile->maximum_length_s, error);
}

static void read_names(BrProfile *profile, const BrListing *listing)
{
    const xmlNode *node = br_xml_child(root_of(profile), "TestProfile/Version");
    g_autofree char *stated = br_definition_word(node, NULL);
    if (stated && listing->version && !g_str_equal(stated, listing->version))
        br_definition_warn(profile->warnings, node,
                           "<Version> is %s, but the folder's name says %s, which counts", stated,
                           listing->version);
    profile->version = g_strdup(listing->version ? listing->version : stated);
    profile->title = br_profile_word(profile, "TestInformation/Title");
    profile->executable = br_profile_word(profile, "TestInformation/Executable");
    if (!profile->executable)
        profile->executable = g_strdup(br_profile_short_name(profile));
}

static char *find_refusal(const BrProfile *profile)
{
    const BrResultsDefinition *results = profile->results;
    if (results->refusal)
        return g_strdup(results->refusal);
    g_autofree char *format = br_profile_word(profile, "TestInformation/DisplayFormat");
    g_autofree char *place = br_definition_place(root_of(profile));
    if (br_same_word(format, "IMAGE_COMPARISON"))
        return g_strconcat(place, ": benchrun does not compare images (IMAGE_COMPARISON)", NULL);
    if (!profile->title)
        return g_strconcat(place, ": it has no <Title>, so it can only be extended", NULL);
    if (results->json_rows->len + results->monitors->len + br_log_parsers_count(results->parsers) == 0)
        return g_strconcat(place, ": it defines no result in a " BR_RESULTS_DEFINITION, NULL);
    return NULL;
}

static BrProfile *load(const char *folder, gboolean offline, GPtrArray *descendants, GError **error)
{
    g_autoptr(BrListing) listing = br_listing_new(folder);
    g_autoptr(BrProfile) profile = g_rc_box_new0(BrProfile);
    profile->folder = g_strdup(listing->folder);
    profile->name = g_strdup(listing->name);
    profile->options = g_ptr_array_new_with_free_func((GDestroyNotify)br_option_free);
    profile->warnings = g_ptr_array_new_with_free_func(g_free);
    profile->definition = br_definition_load(folder, BR_TEST_DEFINITION, error);
    if (!profile->definition || !load_parent(profile, offline, descendants, error) ||
        !read_options(profile, error) || !read_results(profile, error) || !read_apis(profile, error) ||
        !read_numbers(profile, error))
        return NULL;
    read_names(profile, listing);
    br_vocabulary_check(folder, BR_TEST_DEFINITION, profile->warnings);
    br_vocabulary_check(folder, BR_RESULTS_DEFINITION, profile->warnings);
    br_vocabulary_check(folder, BR_DOWNLOADS, profile->warnings);
    g_autofree char *installer = br_profile_script(profile, "install");
    profile->installs =
        installer || br_folder_has(folder, BR_DOWNLOADS) || (profile->parent && profile->parent->installs);
    profile->refusal = find_refusal(profile);
    return g_steal_pointer(&profile);
}

BrProfile *br_profile_load(const char *folder, gboolean offline, GError **error)
{
    g_autoptr(GPtrArray) descendants = g_ptr_array_new();
    return load(folder, offline, descendants, error);
}

BrProfile *br_profile_for_command(BrUserCommand *command, const char *folder)
{
    BrProfile *profile = g_rc_box_new(BrProfile);
    *profile = (BrProfile){.folder = g_strdup(folder),
                           .name = g_strdup(BR_USER_COMMAND_TEST),
                           .command = command,
                           .times_to_run = COMMAND_TIMES_TO_RUN,
                           .timeout_s = DEFAULT_TIMEOUT_S,
                           .drift_percent = NAN,
                           .apis = br_split_list(NULL),
                           .options = g_ptr_array_new(),
                           .results = br_results_definition_of_row(command->pattern ? "figure" : "time",
                                                                   command->pattern ? "Figure" : "Wall time",
                                                                   command->unit, command->proportion),
                           .warnings = g_ptr_array_new()};
    return profile;
}

BrProfile *br_profile_ref(BrProfile *profile)
{
    return g_rc_box_acquire(profile);
}

static void profile_clear(gpointer data)
{
    BrProfile *profile = data;
    g_free(profile->folder);
    g_free(profile->name);
    g_free(profile->version);
    g_free(profile->title);
    g_free(profile->executable);
    br_user_command_free(profile->command);
    br_profile_unref(profile->parent);
    g_strfreev(profile->apis);
    br_results_definition_free(profile->results);
    g_ptr_array_unref(profile->options);
    g_free(profile->refusal);
    g_ptr_array_unref(profile->warnings);
    xmlFreeDoc(profile->definition);
}

void br_profile_unref(BrProfile *profile)
{
    if (profile)
        g_rc_box_release_full(profile, profile_clear);
}

gboolean br_profile_prints_json(const BrProfile *profile)
{
    return profile->results->json_rows->len > 0;
}

char *br_profile_script(const BrProfile *profile, const char *name)
{
    static const char *const endings[] = {"_linux.sh", ".sh"};
    for (gsize i = 0; !profile->command && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(profile->folder, "/", name, endings[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

const char *br_profile_short_name(const BrProfile *profile)
{
    const char *slash = strchr(profile->name, '/');
    return slash ? slash + 1 : profile->name;
}

/* Two folders of one name may be different profiles, unless a public repository vouches for the name. Scripts
 * use the path unquoted, so it holds only plain characters. */
char *br_profile_install_folder(const BrProfile *profile)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, profile->folder, -1);
    digest[FOLDER_DIGEST_LENGTH] = '\0';
    const gboolean public = br_catalog_name_is_public(profile->name);
    g_autofree char *repository = public ? g_path_get_dirname(profile->name) : g_strdup("local");
    g_autofree char *name =
        g_strjoin("-", br_profile_short_name(profile), profile->version ? profile->version : "0",
                  public ? NULL : digest, NULL);
    g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS ".-+", '_');
    g_autofree char *home = br_store_home();
    return g_build_filename(home, "installed", repository, name, NULL);
}
