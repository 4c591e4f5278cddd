#include "result-store/formats/common/format.h"

#include <string.h>

#include "result-store/format-table.h"
#include "result-store/formats/common/dates.h"
#include "result-store/model/error.h"

#define DECLARE(name) extern const BrFormat br_format_##name;
BR_FORMAT_TABLE(DECLARE)

#define ADDRESS(name) &br_format_##name,
const BrFormat *const br_formats[] = {BR_FORMAT_TABLE(ADDRESS) NULL};

static const BrFormat *find(const char *name, gboolean writer, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (const BrFormat *const *format = br_formats; *format; format++) {
        if (writer ? !(*format)->write : !(*format)->read)
            continue;
        if (g_str_equal(name, (*format)->name))
            return *format;
        g_string_append_printf(choices, "%s%s", choices->len > 0 ? ", " : "", (*format)->name);
    }
    br_fail(error, BR_ERROR_USAGE, "'%s' is not a format that benchrun %s; choose from %s", name,
            writer ? "writes" : "reads", choices->str);
    return NULL;
}

const BrFormat *br_format_find_reader(const char *name, GError **error)
{
    return find(name, FALSE, error);
}

const BrFormat *br_format_find_writer(const char *name, GError **error)
{
    return find(name, TRUE, error);
}

const BrFormat *br_format_for_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const BrFormat *const *format = br_formats; dot && *format; format++)
        if ((*format)->extension && g_ascii_strcasecmp(dot + 1, (*format)->extension) == 0)
            return *format;
    return NULL;
}

static const BrFormat *detect(const BrInput *input, GError **error)
{
    const BrFormat *best = NULL;
    BrMatch best_match = BR_MATCH_NONE;
    for (const BrFormat *const *format = br_formats; *format && best_match != BR_MATCH_CERTAIN; format++) {
        const BrMatch match = (*format)->detect ? (*format)->detect(input) : BR_MATCH_NONE;
        if (match > best_match) {
            best = *format;
            best_match = match;
        }
    }
    if (!best && input->text[strspn(input->text, " \t\n")] == '\0')
        br_fail(error, BR_ERROR_INPUT, "it is empty");
    else if (!best)
        br_fail(error, BR_ERROR_INPUT,
                "no known result format matches it; 'benchrun import --help' lists them");
    return best;
}

/* Whatever one document of JSON or XML seems to hold beside its own results, it only quotes. */
static gboolean is_one_document(const BrInput *input)
{
    const char *start = input->text + strspn(input->text, " \t\n"), *end = input->text + input->size;
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    return (*start == '{' && end[-1] == '}') ||
           (*start == '<' && end[-1] == '>' && !strstr(start, "</details>"));
}

static void warn_of_other_formats(const BrFormat *own, const BrInput *input, BrResult *result)
{
    for (const BrFormat *const *format = br_formats; *format; format++)
        if (*format != own && g_strcmp0((*format)->name, own->includes) != 0 && (*format)->detect &&
            (*format)->detect(input) >= BR_MATCH_LIKELY)
            br_result_warn(result, "it is read as %s, but also holds %s results; import those with --from %s",
                           own->name, (*format)->name, (*format)->name);
}

BrResult *br_format_read(const BrFormat *format, const BrInput *input, GError **error)
{
    if (!format)
        format = detect(input, error);
    g_autoptr(BrResult) result = format ? format->read(input, error) : NULL;
    if (!result || !br_result_check_size(result, error)) {
        g_prefix_error(error, "%s: ", input->name);
        return NULL;
    }
    br_dates_settle(result);
    if (format->skips_other_text || !is_one_document(input))
        warn_of_other_formats(format, input, result);
    for (guint i = 0; i < result->warnings->len; i++) {
        g_autofree char *warning = result->warnings->pdata[i];
        result->warnings->pdata[i] = g_strdup_printf("%s: %s", input->name, warning);
    }
    if (!*result->title) {
        g_free(result->title);
        result->title = g_strdup(input->stem);
    }
    return g_steal_pointer(&result);
}
