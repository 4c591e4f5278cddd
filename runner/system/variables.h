/* The variables of a run: those that steer drivers, and those that --env gives. Each set of them is a JSON
 * object of text by name. */
#pragma once

#include "result-store/model/json.h"

/* From words such as "NAME=VALUE"; `assignments` may be NULL. Fails with a usage error. */
json_t *br_variables_parse(char *const *assignments, GError **error);

/* Those of this process that steer drivers, and over them `given`, which may be NULL. */
json_t *br_variables_in_force(json_t *given);

/* Changes a child's `environment` as if this process had been started with `variables`, and with no other
 * that steers a driver. NULL changes nothing. */
GStrv br_variables_apply(GStrv environment, json_t *variables);

/* Has benchrun-kernels keep tuned shapes apart by the variable `name` too. */
GStrv br_variables_tune_by(GStrv environment, const char *name);
