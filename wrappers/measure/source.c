#include "wrappers/measure/source.h"

#include <string.h>

#include "wrappers/device/error.h"

#define INCLUDE "#include \""

enum {
    MAX_INCLUDE_DEPTH = 8
};

static char *load(const char *folder, const char *name, GError **error)
{
    char *text = NULL;
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    if (!path || !g_file_get_contents(path, &text, NULL, NULL))
        text = g_strdup(br_builtin_source(name));
    if (!text)
        br_kernels_fail(error, BR_KERNELS_FAILED, "there is no kernel source named %s", name);
    return text;
}

static void append(GString *program, const char *folder, const char *name, guint depth, GError **error)
{
    if (depth > MAX_INCLUDE_DEPTH)
        br_kernels_fail(error, BR_KERNELS_FAILED, "%s includes itself", name);
    g_autofree char *text = *error ? NULL : load(folder, name, error);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    g_string_append_printf(program, "#line 1 \"%s\"\n", name);
    for (guint i = 0; lines[i]; i++) {
        if (!g_str_has_prefix(lines[i], INCLUDE)) {
            g_string_append_c(g_string_append(program, lines[i]), '\n');
            continue;
        }
        const char *start = lines[i] + strlen(INCLUDE);
        g_autofree char *included = g_strndup(start, strcspn(start, "\""));
        append(program, folder, included, depth + 1, error);
        g_string_append_printf(program, "#line %u \"%s\"\n", i + 2, name);
    }
}

/* Macros go into the text rather than the options, so that every cache, the driver's too, sees them. */
char *br_source_assemble(const char *folder, const char *name, const char *defines, GError **error)
{
    GString *program = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(defines, " ", -1);
    for (char **word = words; *word; word++)
        if (g_ascii_isupper(**word))
            g_string_append_printf(program, "#define %s\n", g_strdelimit(*word, "=", ' '));
    append(program, folder, "prelude.cl", 0, error);
    append(program, folder, name, 0, error);
    return g_string_free(program, *error != NULL);
}

char *br_source_expand(const char *folder, const char *name, GError **error)
{
    GString *text = g_string_new(NULL);
    append(text, folder, name, 0, error);
    return g_string_free(text, *error != NULL);
}
