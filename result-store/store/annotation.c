#include "result-store/store/annotation.h"

#include <string.h>

#include "result-store/model/identity.h"
#include "result-store/store/files.h"

#define FILE_PREFIX "annotation-"
#define FILE_SUFFIX ".json"

static GPtrArray *list_files(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = br_folder_list(folder, error);
    GPtrArray *paths = names ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        if (!g_str_has_prefix(names->pdata[i], FILE_PREFIX) ||
            !g_str_has_suffix(names->pdata[i], FILE_SUFFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

/* Files are numbered, since hosts' clocks differ. */
static guint64 next_number(const GPtrArray *paths)
{
    const char *last = paths->len > 0 ? strrchr(paths->pdata[paths->len - 1], '/') + 1 : NULL;
    return 1 + (last ? g_ascii_strtoull(last + strlen(FILE_PREFIX), NULL, 10) : 0);
}

gboolean br_annotation_store(const BrAnnotation *annotation, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = list_files(folder, error);
    if (!paths)
        return FALSE;
    g_autoptr(json_t) json = json_object(), notes = json_array();
    for (char *const *note = annotation->notes; note && *note; note++)
        json_array_append_new(notes, br_json_text(*note));
    br_json_set_text(json, BR_DETAIL_TITLE, annotation->title);
    br_json_set_filled(json, BR_DETAIL_NOTES, notes);
    br_json_set_number(json, BR_DETAIL_PRICE, annotation->price);
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, json, FALSE);
    g_autofree char *path = g_strdup_printf("%s/" FILE_PREFIX "%" G_GUINT64_FORMAT "-%08x" FILE_SUFFIX,
                                            folder, next_number(paths), g_random_int());
    return br_file_replace(path, text->str, text->len, error);
}

/* A script that is run twice adds its note once. */
static void add_note(json_t *details, const char *note)
{
    const char *before = br_json_get_text(details, BR_DETAIL_NOTES);
    g_autofree char *lines = g_strconcat("\n", before, "\n", NULL),
                    *line = g_strconcat("\n", note, "\n", NULL);
    g_autofree char *all = before && *before ? g_strconcat(before, "\n", note, NULL) : g_strdup(note);
    if (!*note)
        json_object_del(details, BR_DETAIL_NOTES);
    else if (!strstr(lines, line))
        br_json_set_text(details, BR_DETAIL_NOTES, all);
}

static gboolean apply_file(const char *path, json_t *details, GError **error)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    g_autoptr(json_t) json =
        g_file_get_contents(path, &text, &size, error) ? br_json_parse(text, size, error) : NULL;
    const char *title = br_json_member_text(json, BR_DETAIL_TITLE, FALSE, error);
    const json_t *notes = br_json_member(json, BR_DETAIL_NOTES, JSON_ARRAY, FALSE, error);
    json_t *price = br_json_member(json, BR_DETAIL_PRICE, JSON_REAL, FALSE, error);
    if (*error)
        return FALSE;
    br_json_set_text(details, BR_DETAIL_TITLE, title);
    if (title && !*title)
        json_object_del(details, BR_DETAIL_TITLE);
    for (gsize i = 0; i < json_array_size(notes); i++)
        if (json_is_string(json_array_get(notes, i)))
            add_note(details, json_string_value(json_array_get(notes, i)));
    if (price) {
        json_object_del(details, BR_DETAIL_COST);
        json_object_del(details, BR_DETAIL_PRICE);
    }
    if (json_number_value(price) > 0)
        json_object_set(details, BR_DETAIL_PRICE, price);
    return TRUE;
}

void br_annotations_apply(const char *folder, json_t *details, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) paths = list_files(folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!apply_file(paths->pdata[i], details, &cause))
            g_ptr_array_add(warnings, g_strdup_printf("%s is damaged and was skipped: %s",
                                                      (const char *)paths->pdata[i], cause->message));
    }
}
