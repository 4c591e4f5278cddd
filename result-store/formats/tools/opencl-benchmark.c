/* What ProjectPhysX's OpenCL-Benchmark prints, in the layouts before and since 2.0. */
#include <string.h>

#include "result-store/formats/tools/scan.h"

#define PROPERTY(name) name " ?\\| ?([^|]{1,100}+)"
#define COMPUTE "(FP64|FP32|FP16|INT64|INT32|INT16|INT8) [Cc]ompute"
#define BANDWIDTH                                                                                            \
    "(Memory|PCIe) Bandwidth \\( ?(coalesced|misaligned|) ?(read|write|send|receive|bidirectional) ?\\)"

static const BrTool tool = {"opencl-benchmark", "OpenCL-Benchmark"};

static const char *const quantities[][2] = {
    {"fp64", "fp64"},
    {"fp32", "fp32"},
    {"fp16", "fp16"},
    {"int64", "int64"},
    {"int32", "int32"},
    {"int16", "int16"},
    {"coalesced_read", "memory-read"},
    {"coalesced_write", "memory-write"},
    {"misaligned_read", "memory-read-blocked"},
    {"misaligned_write", "memory-write-blocked"},
    {"pcie_send", "upload-pageable"},
    {"pcie_receive", "download-pageable"},
    {"pcie_bidirectional", "bidirectional-pageable"},
};

typedef struct {
    gboolean warned; /* of an INT8 row that could be either kind */
} OpenclBenchmarkLog;

static const char *quantity_of(const char *key)
{
    for (gsize i = 0; i < G_N_ELEMENTS(quantities); i++)
        if (g_str_equal(key, quantities[i][0]))
            return quantities[i][1];
    return NULL;
}

static void on_device(const BrScan *scan)
{
    br_runs_open(scan->runs);
    br_scan_device(scan);
    br_runs_set_device(scan->runs->about, "api", "opencl");
}

static void on_driver(const BrScan *scan)
{
    br_scan_device(scan);
    br_runs_set_text(scan->runs->about->software, "OS", scan->group[2]);
}

/* The tool multiplies the driver's clock by a number of cores that it guesses from the vendor. Some drivers
 * report a few MHz, and for other vendors than these the guess can be a hundred times too low. */
static gboolean is_estimate_sound(const BrDevice *device, double cores)
{
    return br_json_get_number(device->json, "clock_mhz") >= 300 &&
           (cores >= 16 * br_json_get_number(device->json, "compute_units") ||
            (device->vendor && g_regex_match_simple("Intel|AMD|Advanced Micro", device->vendor, 0, 0)));
}

static void on_compute_units(const BrScan *scan)
{
    br_runs_set_number(scan->runs->about->device->json, "compute_units", scan->group[1]);
    br_runs_set_number(scan->runs->about->device->json, "clock_mhz", scan->group[2]);
    br_runs_set_text(scan->runs->about->hardware, "Cores", scan->group[3]);
    BrDevice *device = scan->runs->about->device;
    const double peak = g_ascii_strtod(scan->group[4], NULL) * 1e12;
    if (peak > 0 && is_estimate_sound(device, g_ascii_strtod(scan->group[3], NULL))) {
        br_json_set_number(device->json, "estimated_fp32", peak);
        br_device_update(device, NULL);
    }
}

/* INT8 was a multiply-add until 1.8 and is a dot product since, which only 2.0 prints. Before 1.6 the
 * memory's size had no "RAM" or "VRAM" after it. */
static const char *int8_operation(const BrScan *scan, const char *printed)
{
    OpenclBenchmarkLog *log = scan->state;
    const char *memory = br_json_get_text(scan->runs->about->hardware, "Memory");
    if (*printed)
        return g_str_equal(printed, "dp4a") ? "dp4a" : "multiply-add";
    if (memory && !strstr(memory, "RAM"))
        return "multiply-add";
    if (!log->warned)
        br_runs_warn(scan->runs,
                     "this layout does not say whether INT8 is a multiply-add (before 1.8) or a dot "
                     "product, so that row is kept apart from both");
    log->warned = TRUE;
    return "unknown";
}

static void put(const BrScan *scan, const BrToolRow *row, const char *figure, const char *unit)
{
    BrValue *value = *figure ? br_runs_figure(scan->runs, figure)
                             : br_value_new_missing(BR_STATUS_UNSUPPORTED, "not supported");
    br_runs_convert(scan->runs, value, *figure ? unit : row->unit, row->unit);
    br_runs_put(scan->runs, row, value);
}

static void on_compute(const BrScan *scan)
{
    g_autofree char *key = g_ascii_strdown(scan->group[1], -1);
    g_autofree char *description = g_strconcat(scan->group[1], " Compute", NULL);
    g_autoptr(json_t) options = json_object();
    BrToolRow row = {key,
                     description,
                     *key == 'f' ? "TFLOPs/s" : "TIOPs/s",
                     BR_PROPORTION_HIB,
                     quantity_of(key),
                     .options = options};
    if (g_str_equal(key, "int8")) {
        const char *operation = int8_operation(scan, scan->group[2]);
        br_json_set_text(options, "operation", operation);
        row.quantity = g_str_equal(operation, "dp4a") ? "int8-dot" : NULL;
    }
    put(scan, &row, scan->group[3], scan->group[4]);
}

static void on_bandwidth(const BrScan *scan)
{
    const char *pattern = scan->group[2];
    const char *direction = scan->group[3];
    g_autofree char *key = g_strconcat(*pattern ? pattern : "pcie", "_", direction, NULL);
    g_autofree char *description =
        g_strdup_printf("%s Bandwidth (%s%s%s)", scan->group[1], pattern, *pattern ? " " : "", direction);
    const BrToolRow row = {key, description, "GB/s", BR_PROPORTION_HIB, .quantity = quantity_of(key)};
    put(scan, &row, scan->group[4], scan->group[5]);
}

static void on_error(const BrScan *scan)
{
    br_runs_warn(scan->runs, "OpenCL-Benchmark printed \"Error: %s\"", g_strchomp(scan->group[1]));
}

static const BrScanRule rules[] = {
    {PROPERTY("Device Name"), on_device, "name"},
    {PROPERTY("Device Vendor"), br_scan_device, "vendor"},
    {"Device Driver ?\\| ?([^|]{1,100}?)(?: \\((Linux|Windows|macOS|Android|unknown[a-z ]*)\\))? ?\\|",
     on_driver, "driver"},
    {PROPERTY("OpenCL Version"), br_scan_software, "OpenCL"},
    {"Compute Units ?\\| ?([0-9]{1,9}) at ([0-9]{1,9}) MHz(?: \\(([0-9]{1,9}) cores(?:, ([0-9.]{1,12}) "
     "TFLOPs/s)?)?",
     on_compute_units, NULL},
    {PROPERTY("Memory, Cache"), br_scan_hardware, "Memory"},
    {PROPERTY("Buffer Limits"), br_scan_hardware, "Buffer Limits"},
    {COMPUTE "(?: \\([a-z0-9]{1,8} ?, ?([^ ()]{1,8}) ?\\))? (?:(" BR_SCAN_FIGURE ") (" BR_SCAN_RATE_UNIT
             ")|not supported)",
     on_compute, NULL},
    {BANDWIDTH "(?: \\(Gen[0-9] x[0-9]{1,2}\\))? ?(" BR_SCAN_FIGURE ") (" BR_SCAN_RATE_UNIT ")", on_bandwidth,
     NULL},
    {"(?<=\\| )(?:" COMPUTE "|(?:Memory|PCIe) Bandwidth)", br_scan_broken_row, NULL},
    {"(?<=\\| )[A-Za-z0-9 ]{1,20} (?:[Cc]ompute|Bandwidth)[^|]{1,80}?/s", br_scan_unknown_row, NULL},
    {"\\| Error: ([^|]{1,100}+)", on_error, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    /* Its frames look like a table with "|" between the cells, so its own signature has to win. */
    if (*input->text != '<' &&
        br_scan_finds(input, "\\| Device Name \\|[^|]{1,100}\\|[^|]{1,100}\\| Device Vendor"))
        return BR_MATCH_CERTAIN;
    return br_scan_finds(input, "\\| (?:FP32 [Cc]ompute|Memory Bandwidth \\( coalesced)") ? BR_MATCH_LIKELY
                                                                                          : BR_MATCH_NONE;
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&tool);
    OpenclBenchmarkLog log = {0};
    br_scan(input, rules, runs, &log);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_opencl_benchmark = {
    .name = "opencl-benchmark",
    .summary = "what ProjectPhysX's OpenCL-Benchmark prints",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
