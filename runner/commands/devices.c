#include <math.h>

#include "runner/cli/command.h"
#include "runner/system/device-choice.h"
#include "runner/system/devices.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

#define WIDE_COLUMNS 140 /* enough for a device on one line */

static void add_text(BrTable *table, const char *text)
{
    br_table_cell(table, BR_STYLE_PLAIN, "%s", text ? text : "");
}

/* A terminal has no room for these beside the name. */
static void add_addresses(BrTable *table, const BrDevice *device)
{
    const char *const facts[][2] = {{"driver ", device->driver}, {"PCI ", device->pci}, {"", device->uuid}};
    g_autoptr(GString) line = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++)
        if (facts[i][1])
            g_string_append_printf(line, "%s%s%s", line->len ? ", " : "", facts[i][0], facts[i][1]);
    if (line->len > 0)
        br_table_line(table, BR_STYLE_DIM, "  %s", line->str);
}

static void add_device(BrTable *table, const json_t *entry, gboolean narrow)
{
    g_autoptr(BrDevice) device = br_device_new(entry);
    const gboolean is_default = json_is_true(json_object_get(entry, "default"));
    const double memory_gib = device->memory_bytes / (1 << 30);
    br_table_row(table);
    add_text(table, device->api);
    br_table_cell(table, is_default ? BR_STYLE_GOOD : BR_STYLE_PLAIN, "%s%.0f", is_default ? "* " : "",
                  br_json_get_number(entry, "index"));
    add_text(table, device->name);
    add_text(table, device->type);
    if (isfinite(memory_gib))
        br_table_cell(table, BR_STYLE_PLAIN, "%.1f GiB", memory_gib);
    else
        br_table_cell(table, BR_STYLE_PLAIN, "unknown");
    if (narrow) {
        add_addresses(table, device);
        return;
    }
    add_text(table, device->driver);
    add_text(table, device->pci);
    add_text(table, device->uuid);
}

static void print_text(const json_t *devices, json_t *problems)
{
    g_autoptr(BrTable) table = br_table_new("lrllrlll");
    const guint columns = br_output_columns(stdout);
    const gboolean narrow = columns > 0 && columns < WIDE_COLUMNS;
    br_table_header(table, "API", "Index", "Name", "Type", "Memory", narrow ? NULL : "Driver", "PCI", "UUID",
                    NULL);
    for (gsize i = 0; i < json_array_size(devices); i++)
        add_device(table, json_array_get(devices, i), narrow);
    if (json_array_size(devices) > 0)
        br_table_print(table, stdout);
    const char *api;
    json_t *problem;
    json_object_foreach (problems, api, problem)
        br_print_note("%s: %s", api, json_string_value(problem));
}

static void list_api(const char *api, json_t *devices, json_t *problems)
{
    g_autoptr(GError) unusable = NULL;
    g_autoptr(GError) no_default = NULL;
    g_autoptr(GPtrArray) listed = br_devices_list(api, NULL, &unusable);
    const BrDevice *usual = br_device_default(listed, api, NULL, unusable, &no_default);
    if (no_default)
        br_json_set_text(problems, api, no_default->message);
    for (gsize i = 0; listed && i < listed->len; i++) {
        const BrDevice *device = listed->pdata[i];
        json_t *entry = json_pack("{s:I, s:b, s:s}", "index", (json_int_t)i, "default", device == usual,
                                  "selector", device->selector);
        json_object_update_new(entry, br_device_description(device));
        json_array_append_new(devices, entry);
    }
}

typedef struct {
    char *api;
} DevicesOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(DevicesOptions, api, "api", "API", "Only opencl, or only cuda"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    const char *only = ((const DevicesOptions *)call->options)->api;
    if (!br_api_check(only, error))
        return BR_EXIT_USAGE;
    g_autoptr(json_t) report = json_pack("{s:[], s:{}}", "devices", "problems");
    json_t *devices = json_object_get(report, "devices"), *problems = json_object_get(report, "problems");
    for (const char *const *api = br_apis; *api; api++)
        if (!only || g_str_equal(only, *api))
            list_api(*api, devices, problems);
    if (call->json)
        br_print_json(report);
    else
        print_text(devices, problems);
    return json_array_size(devices) > 0 ? BR_EXIT_OK : BR_EXIT_FAILED;
}

const BrCommand br_command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "List the OpenCL and CUDA devices",
    .help =
        "A star marks each API's default. 'benchrun run --device' takes the index, part of the name, the\n"
        "UUID or the PCI address. Devices that a mask such as CUDA_VISIBLE_DEVICES hides are not listed.\n",
    BR_TAKES_OPTIONS(DevicesOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
