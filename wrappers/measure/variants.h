/* The notation for variants, which BrTask describes. */
#pragma once

#include "wrappers/measure/bench.h"

/* Each variant (char *) of `notation`, as "A=1 b=3", with the first name varying slowest. NULL gives one
 * empty variant. */
GPtrArray *br_variants_expand(const char *notation);

guint br_variant_number(const char *variant, const char *name, guint fallback);

/* The variants less those that need what the device lacks. With `warps`, as BrTask has them, each is preceded
 * by its forms that use the device's subgroups. */
GPtrArray *br_variants_for_device(const char *notation, guint warps, const BrDeviceInfo *info);
