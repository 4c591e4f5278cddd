/* The variables that a profile's scripts and program get. docs/profiles.md lists them. */
#pragma once

#include "runner/profile/profile.h"

/* The caller's environment with the C numeric locale and the facts of the machine. A profile that installs
 * gets its install folder as HOME. */
GStrv br_profile_environment(const BrProfile *profile);

/* `text` with $NUM_CPU_CORES, $VIDEO_WIDTH and the machine's other facts filled in, as a program gets them.
 */
char *br_expand_system_variables(const char *text);
