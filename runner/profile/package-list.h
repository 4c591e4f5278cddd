/* downloads.xml: the files that a profile needs. */
#pragma once

#include "runner/net/downloads.h"

/* The packages of the downloads.xml at `path` that apply to this platform and architecture, as BrPackage. A
 * missing file lists none. The error, and each warning added to `warnings` (of char *; may be NULL), names
 * the file and the line. Touches no network. */
GPtrArray *br_package_list_read(const char *path, GPtrArray *warnings, GError **error);
