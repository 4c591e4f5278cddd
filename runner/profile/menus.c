#include "runner/profile/menus.h"

#include <mntent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "runner/system/host.h"
#include "runner/terminal/shell.h"

#define SMALLEST_MEMORY_MB 32

static void add_modes(BrOption *option, const char *modes)
{
    if (option->entries->len != 1)
        return;
    g_autofree char *screen = br_host_resolution();
    g_auto(GStrv) largest = g_strsplit(screen ? screen : "", "x", 2);
    const BrEntry *pattern = option->entries->pdata[0];
    g_auto(GStrv) sizes = g_strsplit_set(modes, " x", -1);
    for (char **size = sizes; *size; size += 2) {
        if (g_strv_length(largest) == 2 &&
            (strverscmp(size[0], largest[0]) > 0 || strverscmp(size[1], largest[1]) > 0))
            continue;
        g_autoptr(GString) name = g_string_new(pattern->name);
        g_autoptr(GString) value = g_string_new(pattern->value);
        for (int i = 0; i < 2; i++) {
            g_string_replace(i ? value : name, "$VIDEO_WIDTH", size[0], 0);
            g_string_replace(i ? value : name, "$VIDEO_HEIGHT", size[1], 0);
        }
        br_option_add_entry(option, name->str, value->str);
    }
    g_ptr_array_remove_index(option->entries, 0);
}

static void resolutions(BrOption *option)
{
    add_modes(option, "800x600 1024x768 1280x1024 1920x1080 1920x1200 2560x1440 3840x2160");
}

static void wide_resolutions(BrOption *option)
{
    add_modes(option, "1280x960 1280x1024 1600x1200 1920x1080 2560x1080 2560x1440 2880x1620 3840x1600");
}

static void add_path(BrOption *option, const char *path)
{
    g_autofree char *word = br_shell_word(path);
    if (!br_option_find_entry(option, path))
        br_option_add_entry(option, path, word);
}

/* A disk test may write, so it goes to no disk but the first unless the user names it. */
static void add_disks(BrOption *option, const char *pattern)
{
    option->role = BR_ROLE_SETTING;
    g_auto(GStrv) paths = br_host_glob(pattern);
    for (char **path = paths; *path; path++)
        add_path(option, *path);
}

static void disks(BrOption *option)
{
    add_disks(option, "/dev/{[hsv]d[a-z],nvme[0-9]n[0-9],md[0-9]*,pmem[0-9]}");
}

static void partitions(BrOption *option)
{
    add_disks(option, "/dev/{[hsv]d[a-z][0-9]*,nvme[0-9]n[0-9]p*,md[0-9]*,pmem[0-9]*}");
}

static void removable_media(BrOption *option)
{
    add_disks(option, "/media/*/");
}

static void mount_points(BrOption *option)
{
    option->role = BR_ROLE_SETTING;
    br_option_add_entry(option, "Default Test Directory", "");
    FILE *mounts = setmntent("/proc/self/mounts", "re");
    for (const struct mntent *mount; mounts && (mount = getmntent(mounts));)
        if ((g_str_has_prefix(mount->mnt_fsname, "/dev/") || g_str_equal(mount->mnt_type, "zfs")) &&
            !g_str_has_prefix(mount->mnt_dir, "/boot") && access(mount->mnt_dir, W_OK) == 0 &&
            g_file_test(mount->mnt_dir, G_FILE_TEST_IS_DIR))
            add_path(option, mount->mnt_dir);
    if (mounts)
        endmntent(mounts);
}

static void add_counts(BrOption *option, guint most)
{
    for (guint count = 1; count < 2 * most; count *= 2) {
        g_autofree char *text = g_strdup_printf("%u", MIN(count, most));
        br_option_add_entry(option, text, text);
    }
}

static void threads(BrOption *option)
{
    add_counts(option, br_host()->threads);
}

static void cores(BrOption *option)
{
    add_counts(option, br_host()->cores);
}

static void memory_sizes(BrOption *option)
{
    for (guint size_mb = SMALLEST_MEMORY_MB; size_mb < br_host()->memory_mb; size_mb *= 2) {
        g_autofree char *value = g_strdup_printf("%u", size_mb);
        g_autofree char *name =
            size_mb < 1024 ? g_strdup_printf("%uMB", size_mb) : g_strdup_printf("%uGB", size_mb / 1024);
        br_option_add_entry(option, name, value);
    }
}

static void keep_entries(BrOption *option, GFileTest test)
{
    for (guint i = option->entries->len; i-- > 0;) {
        const char *value = ((BrEntry *)option->entries->pdata[i])->value;
        g_autofree char *program = test == G_FILE_TEST_IS_EXECUTABLE ? g_find_program_in_path(value) : NULL;
        if (!program && !g_file_test(value, test))
            g_ptr_array_remove_index(option->entries, i);
    }
}

static void existing_files(BrOption *option)
{
    keep_entries(option, G_FILE_TEST_IS_REGULAR);
}

static void existing_folders(BrOption *option)
{
    keep_entries(option, G_FILE_TEST_IS_DIR);
}

static void existing_programs(BrOption *option)
{
    keep_entries(option, G_FILE_TEST_IS_EXECUTABLE);
}

gboolean br_menu_generate(BrOption *option)
{
    static const struct {
        const char *identifier;
        void (*generate)(BrOption *option);
        gboolean uses_entries;
    } menus[] = {
        {"auto-resolution", resolutions, TRUE},           {"auto-resolution-wide", wide_resolutions, TRUE},
        {"auto-file-select", existing_files, TRUE},       {"auto-directory-select", existing_folders, TRUE},
        {"auto-executable", existing_programs, TRUE},     {"auto-disks", disks, FALSE},
        {"auto-disk-partitions", partitions, FALSE},      {"auto-disk-mount-points", mount_points, FALSE},
        {"auto-removable-media", removable_media, FALSE}, {"cpu-threads", threads, FALSE},
        {"cpu-physical-threads", cores, FALSE},           {"ram-capacity", memory_sizes, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++) {
        if (!g_str_equal(option->identifier, menus[i].identifier))
            continue;
        if (!menus[i].uses_entries)
            g_ptr_array_set_size(option->entries, 0);
        menus[i].generate(option);
        return TRUE;
    }
    return FALSE;
}
