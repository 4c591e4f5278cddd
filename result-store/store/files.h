/* File operations that survive a crash. Errors name the path. */
#pragma once

#include <glib.h>

/* Writes all of `bytes` to `fd`. */
gboolean br_file_write_all(int fd, const char *path, const char *bytes, gsize size, GError **error);

/* Replaces the file whole or not at all, keeps its permissions, and syncs it. Follows a link; a device or
 * pipe is simply written. */
gboolean br_file_replace(const char *path, const char *bytes, gsize size, GError **error);

/* Makes the folder's entries durable. */
gboolean br_folder_sync(const char *path, GError **error);

/* Makes the folder and its parents. */
gboolean br_folder_make(const char *path, GError **error);

/* The names in a folder that do not start with a dot, sorted. A missing folder is empty. */
GPtrArray *br_folder_list(const char *path, GError **error);

/* Deletes a file, link or folder with all that is in it, and follows no link. */
gboolean br_folder_remove(const char *path, GError **error);

/* Orders an array of names as people would: "gpu2" before "gpu10". */
int br_compare_names(gconstpointer a, gconstpointer b);
