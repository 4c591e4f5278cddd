/* Looks for the programs, headers and libraries that a profile names. What it cannot look for counts as
 * present. */
#pragma once

#include "runner/profile/profile.h"

/* An item of SystemDependencies: a program, header, library or absolute path, or several with " OR ". */
gboolean br_dependency_is_present(const char *item);

/* The SystemDependencies that are absent, as a list for people; NULL when none is. */
char *br_dependencies_missing(const BrProfile *profile);

/* Likewise the ExternalDependencies that seem absent. These generic names are only a guide, so an
 * installation is tried all the same. */
char *br_dependencies_missing_packages(const BrProfile *profile);
