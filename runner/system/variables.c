#include "runner/system/variables.h"

#include <string.h>

#include "driver-variables.h"
#include "result-store/model/error.h"

#define TUNING_VARIABLES "BENCHRUN_VARIABLES"

json_t *br_variables_parse(char *const *assignments, GError **error)
{
    g_autoptr(json_t) variables = json_object();
    for (; assignments && *assignments; assignments++) {
        const gsize length = strspn(*assignments, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
        g_autofree char *name = g_strndup(*assignments, length);
        if (length == 0 || g_ascii_isdigit(*name) || (*assignments)[length] != '=' ||
            json_object_set_new(variables, name, json_string(*assignments + length + 1)) != 0) {
            g_autofree char *shown = g_utf8_make_valid(*assignments, -1);
            br_fail(error, BR_ERROR_USAGE, "--env takes NAME=VALUE in UTF-8, not '%s'", shown);
            return NULL;
        }
    }
    return g_steal_pointer(&variables);
}

static gboolean steers_drivers(const char *name)
{
    static GRegex *pattern;
    pattern = pattern ? pattern : g_regex_new(BR_DRIVER_VARIABLES, G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, name, 0, NULL);
}

json_t *br_variables_in_force(json_t *given)
{
    json_t *variables = json_object();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (steers_drivers(*name))
            json_object_set_new(variables, *name, json_string(g_getenv(*name)));
    json_object_update(variables, given);
    return variables;
}

/* A variable that this process has already is left alone, since a profile may have been given another value
 * for it on purpose. */
GStrv br_variables_apply(GStrv environment, json_t *variables)
{
    if (!variables)
        return environment;
    g_autoptr(json_t) own = br_variables_in_force(NULL);
    g_autoptr(GString) others = g_string_new(NULL);
    const char *name;
    json_t *value;
    json_object_foreach (own, name, value)
        if (!json_object_get(variables, name))
            environment = g_environ_unsetenv(environment, name);
    json_object_foreach (variables, name, value) {
        if (!json_is_string(value) || strchr(name, '=') || json_equal(value, json_object_get(own, name)))
            continue;
        environment = g_environ_setenv(environment, name, json_string_value(value), TRUE);
        if (!steers_drivers(name))
            g_string_append_printf(others, "%s%s", others->len > 0 ? " " : "", name);
    }
    /* benchrun-kernels keeps tuned shapes apart by these too. */
    return g_environ_setenv(environment, TUNING_VARIABLES, others->str, TRUE);
}

GStrv br_variables_tune_by(GStrv environment, const char *name)
{
    g_autofree char *names = g_strjoin(" ", name, g_environ_getenv(environment, TUNING_VARIABLES), NULL);
    return g_environ_setenv(environment, TUNING_VARIABLES, names, TRUE);
}
