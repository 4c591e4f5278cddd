#include "runner/profile/validate.h"

#include "runner/profile/package-list.h"
#include "runner/profile/selection.h"
#include "runner/system/devices.h"

/* A profile with an <InstallHint> expects that its program may be absent, and a run then skips it. */
static void look_for_program(const BrProfile *profile, GPtrArray *warnings)
{
    if (profile->installs || profile->refusal || br_profile_element(profile, "TestProfile/InstallHint") ||
        br_profile_element(profile, "TestProfile/SystemDependencies"))
        return;
    for (const BrProfile *owner = profile; owner; owner = owner->parent) {
        g_autofree char *path = g_canonicalize_filename(profile->executable, owner->folder);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            g_ptr_array_add(warnings, g_strdup_printf("%s is not executable, so a run would fail", path));
        return;
    }
    g_autofree char *companion = br_companion_path(profile->executable);
    g_autofree char *on_path = g_find_program_in_path(profile->executable);
    if (!companion && !on_path)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s: its program, %s, is not there, beside benchrun or on the "
                                        "PATH, so a run would fail",
                                        profile->folder, profile->executable));
}

gboolean br_validate(const char *folder, GPtrArray *warnings, GError **error)
{
    g_autoptr(BrSelection) selection = br_selection_new((char *const[]){(char *)folder, NULL}, TRUE, error);
    if (!selection)
        return FALSE;
    for (guint i = 0; i < selection->warnings->len; i++)
        g_ptr_array_add(warnings, g_strdup(selection->warnings->pdata[i]));
    if (selection->apis->len > 1)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s: its suites use different APIs, so a run needs --api", folder));
    for (guint i = 0; i < selection->profiles->len; i++) {
        const BrProfile *profile = selection->profiles->pdata[i];
        if (profile->refusal)
            g_ptr_array_add(warnings, g_strdup_printf("%s cannot run: %s", profile->name, profile->refusal));
        look_for_program(profile, warnings);
        g_autofree char *path = g_build_filename(profile->folder, BR_DOWNLOADS, NULL);
        g_autoptr(GPtrArray) packages = br_package_list_read(path, warnings, error);
        if (!packages)
            return FALSE;
    }
    return TRUE;
}
