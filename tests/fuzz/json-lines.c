/* A libFuzzer target for the JSON lines that a benchmark prints. */
#include "runner/trial/json-lines.h"

#include "tests/fuzz/target.h"

/* What goes into the journal must come out of it again. */
static void check_value(const json_t *line, const char *unit, const BrDevice *device)
{
    const BrRow row = {.unit = (char *)unit, .proportion = BR_PROPORTION_HIB};
    g_autoptr(BrValue) value = br_json_line_value(line, &row, device);
    g_autoptr(json_t) stored = br_value_to_json(value);
    g_autoptr(GError) error = NULL;
    g_autoptr(BrValue) again = br_value_from_json(stored, &error);
    if (!again)
        g_error("a reading cannot be stored: %s", error->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(json_t) members = json_pack("{s:s, s:s}", "name", "Example GPU", "uuid", "1");
    g_autoptr(BrDevice) device = br_device_new(members);
    g_autoptr(json_t) lines = br_json_lines_read((const char *)bytes, size);
    const char *key;
    json_t *line;
    json_object_foreach (lines, key, line) {
        check_value(line, "GB/s", device);
        check_value(line, "ns", NULL);
    }
    return 0;
}
