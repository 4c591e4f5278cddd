/* What stream-fpga prints, and its authors' collected results: tables nested under a precision, a system and
 * a memory layout. */
#include "result-store/formats/tools/stream-rows.h"

static const BrTool tool = {"stream-fpga", "stream-fpga"};

/* What the headings above a system say. */
typedef struct {
    BrStreamUnits units;
    json_t *software;
    char *identity_number;
} Section;

static void on_banner(const BrScan *scan)
{
    br_runs_open(scan->runs);
}

static void on_precision(const BrScan *scan)
{
    const Section *section = scan->state;
    g_autofree char *precision = g_ascii_strdown(scan->group[1], -1);
    json_object_clear(section->software);
    br_runs_set_text(section->software, "Precision", precision);
}

static void on_setting(const BrScan *scan)
{
    const Section *section = scan->state;
    br_runs_set_text(section->software, scan->name, scan->group[1]);
}

static void on_system(const BrScan *scan)
{
    Section *section = scan->state;
    br_runs_open(scan->runs);
    json_object_update(scan->runs->about->software, section->software);
    br_runs_set_text(scan->runs->about->hardware, "System", scan->rest);
    g_free(section->identity_number);
    section->identity_number = g_strdup(scan->group[1]);
}

static void on_board(const BrScan *scan)
{
    BrIdentity *about = scan->runs->about;
    br_runs_set_text(about->hardware, "FPGA", scan->rest);
    br_runs_set_device(about, "name", scan->rest);
    br_runs_set_device(about, "api", "opencl");
}

static void on_layout(const BrScan *scan)
{
    const Section *section = scan->state;
    const char *precision = br_json_get_text(section->software, "Precision");
    BrIdentity *about = scan->runs->about;
    br_runs_split(scan->runs);
    json_object_del(about->hardware, "fMax");
    json_object_del(about->device->json, "clock_mhz");
    br_runs_set_text(about->hardware, "Memory Layout", scan->name);
    if (precision && section->identity_number) {
        g_free(about->id);
        about->id = g_strjoin("-", precision, section->identity_number, scan->name, NULL);
    }
}

static void on_clock(const BrScan *scan)
{
    g_autofree char *clock = g_strconcat(scan->group[1], " MHz", NULL);
    br_runs_split(scan->runs);
    br_runs_set_text(scan->runs->about->hardware, "fMax", clock);
    br_runs_set_number(scan->runs->about->device->json, "clock_mhz", scan->group[1]);
}

static void on_note(const BrScan *scan)
{
    g_autoptr(GString) note = g_string_new(scan->after);
    g_string_replace(note, "!! ", "", 0);
    br_runs_set_text(scan->runs->about->details, "notes", note->str);
    br_runs_warn(scan->runs, "the file notes: %s", note->str);
}

static const BrScanRule rules[] = {
    {"STREAM(?: FPGA based in STREAM)? version", on_banner, NULL},
    {"Results for (Single|Double) Precision", on_precision, NULL},
    {"Executed using arrays with ([0-9]{1,20}) elements", on_setting, "Array Elements"},
    {"UNROLL_COUNT=([0-9]{1,9})", on_setting, "Unroll Count"},
    {BR_SCAN_WORD_START "([0-9]{1,6})\\. System:", on_system, NULL},
    {"FPGA(?: card)?:|Device Name:", on_board, NULL},
    {"Platform Name:", br_scan_software, "Platform"},
    {"Kernel:", br_scan_software, "Kernel File"},
    {"Compiler:", br_scan_software, "Compiler"},
    {"BSP Version:", br_scan_software, "BSP"},
    {"Non-Interleaved(?: Memory)?:", on_layout, "non-interleaved"},
    {"Interleaved(?: Memory)?:", on_layout, "interleaved"},
    {"fMax ?= ?([0-9]{1,6}(?:\\.[0-9]{1,6})?)", on_clock, NULL},
    {"!! NOTE:", on_note, NULL},
    {"Url:|Using kernel given|!!!!|-{10}", NULL, NULL},
    BR_STREAM_RULES,
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, BR_STREAM_FPGA_SIGN) ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

static BrResult *read_results(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&tool);
    g_autoptr(json_t) software = json_object();
    Section section = {.software = software};
    br_scan(input, rules, runs, &section);
    br_stream_units_clear(&section.units);
    g_free(section.identity_number);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_stream_fpga = {
    .name = "stream-fpga",
    .summary = "stream-fpga's output and its collected results",
    .detect = detect,
    .read = read_results,
    .skips_other_text = TRUE,
};
