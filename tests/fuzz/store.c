/* A libFuzzer target for the store. The first line of its input is identity.json, and the rest a journal. */
#include <string.h>

#include "result-store/formats/common/format.h"
#include "result-store/store/store.h"
#include "tests/fuzz/target.h"

static void check_export(const BrResult *result)
{
    const BrFormat *json = br_format_find_writer("json", NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    json->write(result, &(BrWriteOptions){0}, out, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BrInput) input = br_input_new("export", out->str, out->len, &error);
    g_autoptr(BrResult) again = input ? br_format_read(json, input, &error) : NULL;
    if (!again)
        g_error("the export does not read back: %s", error->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes, *newline = memchr(text, '\n', size);
    if (!newline)
        return 0;
    const gsize first_size = (gsize)(newline - text) + 1;
    fuzz_write("identity.json", text, first_size);
    fuzz_write("journal-1.jsonl", text + first_size, size - first_size);
    g_autoptr(GError) error = NULL;
    g_autoptr(BrResult) result = br_store_load(fuzz_folder(), NULL, &error);
    fuzz_check_outcome(result, error);
    if (result)
        check_export(result);
    return 0;
}
