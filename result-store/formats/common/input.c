#include "result-store/formats/common/input.h"

#include <stdio.h>
#include <string.h>

#include "result-store/formats/common/markup.h"
#include "result-store/formats/common/plain-text.h"
#include "result-store/model/error.h"

static char *stem_of(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    char *dot = strrchr(base, '.');
    if (dot && dot != base)
        *dot = '\0';
    return g_utf8_make_valid(base, -1);
}

/* What to do about a file that is not text, or NULL. */
static const char *advice_for_binary(const char *bytes, gsize size)
{
    static const char *const kinds[][2] = {
        {"PK\x03\x04", "it is a ZIP archive or a workbook; unpack it, or save the sheet as CSV"},
        {"\xd0\xcf\x11\xe0", "it is an Excel workbook; save the sheet as CSV"},
        {"\x1f\x8b", "it is compressed; unpack it with gunzip"},
        {"%PDF-", "it is a PDF; save it as text"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (size >= strlen(kinds[i][0]) && memcmp(bytes, kinds[i][0], strlen(kinds[i][0])) == 0)
            return kinds[i][1];
    return NULL;
}

BrInput *br_input_take(const char *name, GString *bytes, GError **error)
{
    const char *advice = advice_for_binary(bytes->str, bytes->len);
    if (advice) {
        br_fail(error, BR_ERROR_INPUT, "%s: %s", name, advice);
        g_string_free(bytes, TRUE);
        return NULL;
    }
    GString *text = br_plain_text(bytes);
    br_markup_remove(text);
    BrInput *input = g_new(BrInput, 1);
    *input = (BrInput){.name = g_strdup(name), .stem = stem_of(name), .size = text->len};
    input->text = g_realloc(g_string_free(text, FALSE), input->size + 1); /* up to half of it was spare */
    return input;
}

BrInput *br_input_new(const char *name, const char *bytes, gsize size, GError **error)
{
    return br_input_take(name, g_string_new_len(bytes, (gssize)size), error);
}

static gboolean read_all(FILE *file, const char *name, GString *bytes, GError **error)
{
    char block[1 << 16];
    for (gsize count; (count = fread(block, 1, sizeof block, file)) > 0;) {
        if (bytes->len + count > BR_MAX_INPUT_BYTES)
            return br_fail(error, BR_ERROR_INPUT, "%s: larger than %zu MiB, which is the limit", name,
                           BR_MAX_INPUT_BYTES >> 20);
        g_string_append_len(bytes, block, (gssize)count);
    }
    return !ferror(file) || br_fail_errno(error, "%s", name);
}

BrInput *br_input_load(const char *path, GError **error)
{
    const gboolean piped = g_str_equal(path, "-");
    const char *name = piped ? "stdin" : path;
    FILE *file = piped ? stdin : fopen(path, "rbe");
    if (!file) {
        br_fail_errno(error, "%s", name);
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    const gboolean ok = read_all(file, name, bytes, error);
    if (!piped)
        fclose(file);
    return ok ? br_input_take(name, g_steal_pointer(&bytes), error) : NULL;
}

void br_input_free(BrInput *input)
{
    if (!input)
        return;
    g_free(input->name);
    g_free(input->stem);
    g_free(input->text);
    g_free(input);
}

guint br_count_lines(const char *start, const char *end)
{
    guint count = 0;
    for (const char *at = start; at < end; at++)
        count += *at == '\n';
    return count;
}
