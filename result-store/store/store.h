/* The stored results: HOME/results/RESULT/IDENTITY/. docs/store.md describes the layout. */
#pragma once

#include "result-store/model/result.h"
#include "result-store/store/derive.h"

/* The folder that the result has or would have; NULL with a usage error when `name` cannot name one. */
char *br_store_result_path(const char *name, GError **error);

gboolean br_store_has(const char *name);

/* The names of all results, sorted. */
GPtrArray *br_store_list(GError **error);

/* Reads the folder of a result, which need not lie in the store, or of one identity. With `id`, only that
 * identity is read, if there is one. Damage costs only what it touches, and is reported in the result's
 * warnings; an identity of a newer format version is an error. An unfinished run is `incomplete`. The
 * result's title is its folder's name, and one that the user has given it is in its details. */
BrResult *br_store_load(const char *path, const char *id, GError **error);
BrResult *br_store_load_to_depth(const char *path, const char *id, BrDepth depth, GError **error);

/* Fails if the result holds an identity of a newer format version. Call it before changing a result. */
gboolean br_store_check_version(const char *path, GError **error);

/* Renames or removes the folder of a result or identity, in one step. Nothing is overwritten. */
gboolean br_store_rename(const char *from_path, const char *to_path, GError **error);
gboolean br_store_remove(const char *path, GError **error);
