/* A libFuzzer target for every reader and writer. Reads its input as the format named by $FUZZ_FORMAT, or
 * else as the one detected, and writes the result in every format. Start it with tests/fuzz/run. */
#include "result-store/formats/common/format.h"
#include "tests/fuzz/target.h"

static const BrFormat *chosen_format(void)
{
    const char *name = g_getenv("FUZZ_FORMAT");
    g_autoptr(GError) error = NULL;
    const BrFormat *format = name && *name ? br_format_find_reader(name, &error) : NULL;
    if (error)
        g_error("%s", error->message);
    return format;
}

static BrResult *read_bytes(const BrFormat *format, const char *bytes, gsize size, GError **error)
{
    g_autoptr(BrInput) input = br_input_new("input", bytes, size, error);
    return input ? br_format_read(format, input, error) : NULL;
}

/* These promise to read back whatever they wrote. */
static gboolean is_lossless(const BrFormat *format)
{
    return g_str_equal(format->name, "json") || g_str_equal(format->name, "xml");
}

/* These only hand the SVG to librsvg, which would take nearly all of the time. */
static gboolean is_rendered(const BrFormat *format)
{
    return g_str_equal(format->name, "png") || g_str_equal(format->name, "pdf");
}

static void write_as(const BrFormat *format, const BrResult *result)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    if (!format->write(result, &(BrWriteOptions){0}, out, &error) || !is_lossless(format))
        return;
    g_autoptr(BrResult) again = read_bytes(format, out->str, out->len, &error);
    if (!again)
        g_error("%s does not read back: %s", format->name, error->message);
    if (again->identities->len != result->identities->len || again->rows->len != result->rows->len)
        g_error("%s reads back with other identities or rows", format->name);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BrResult) result = read_bytes(chosen_format(), (const char *)bytes, size, &error);
    fuzz_check_outcome(result, error);
    if (!result || result->identities->len == 0) /* no command accepts it */
        return 0;
    for (const BrFormat *const *format = br_formats; *format; format++)
        if ((*format)->write && !is_rendered(*format))
            write_as(*format, result);
    return 0;
}
