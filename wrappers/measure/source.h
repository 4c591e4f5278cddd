/* Puts together the text of a program. */
#pragma once

#include <glib.h>

/* The macros among `defines` ("A=1 b=2"; only names in capitals), the prelude, and the kernel source of this
 * name with what it includes. Sources come from `folder`, which may be NULL, and else are built in. NULL,
 * also when `*error` is set already. */
char *br_source_assemble(const char *folder, const char *name, const char *defines, GError **error);

/* Only the source of this name, with what it includes. */
char *br_source_expand(const char *folder, const char *name, GError **error);

/* The text of a built-in kernel source, by its file's name; NULL when there is none. */
const char *br_builtin_source(const char *name);
