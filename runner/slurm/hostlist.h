/* Slurm's way to write many nodes: "gpu[01-16,20],rack[1-2]n[1-4]". */
#pragma once

#include <glib.h>

/* Whether `name` is a plain word, safe in a file's name and in an #SBATCH line. */
gboolean br_hostlist_is_plain(const char *name);

/* The names (char *) in order, each once. As with sbatch, a `list` with a slash names a file that holds the
 * list. */
GPtrArray *br_hostlist_expand(const char *list, GError **error);
