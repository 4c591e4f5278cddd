/* Whether this machine can run a profile. Each function returns NULL, or says what is lacking. */
#pragma once

#include "runner/profile/profile.h"

/* The platform, the architecture, SystemDependencies with the InstallHint, and what installing needs. */
char *br_requirements_to_install(const BrProfile *profile, gboolean ignore_dependencies);

/* Those, and a display, a network, root and disk space. */
char *br_requirements_to_run(const BrProfile *profile, gboolean ignore_dependencies);

/* What the names of a public profile's menu entries imply: "NVIDIA CUDA", "Direct3D", ... */
char *br_requirements_of_entries(const char *names);
