/* What McCalpin's STREAM prints. */
#include "result-store/formats/tools/stream-rows.h"

/* The test is not "stream", which is the name of benchrun's own profile. */
static const BrTool tool = {"mccalpin-stream", "STREAM"};

static void on_banner(const BrScan *scan)
{
    br_runs_open(scan->runs);
    br_stream_units_clear(scan->state);
    br_scan_software(scan);
}

static void on_hpcc_summary(const BrScan *scan)
{
    br_runs_warn(scan->runs, "HPC Challenge's table is of one process while all ran; its averages over the "
                             "processes, its Single STREAM and its other tests are not read");
}

static const BrScanRule rules[] = {
    {"STREAM [vV]ersion (?:\\$Revision: )?([0-9][0-9.]{0,10})", on_banner, "STREAM"},
    {"Number of Threads (?:requested|counted) = ([0-9]{1,9})", br_scan_software, "Threads"},
    {"Each kernel will be executed ([0-9]{1,9}) times", br_scan_software, "Repeats"},
    {"End of StarSTREAM section", on_hpcc_summary, NULL},
    BR_STREAM_RULES,
    {0},
};

static BrMatch detect(const BrInput *input)
{
    const gboolean found = br_scan_finds(input, "STREAM version \\$Revision|Triad:" BR_STREAM_FIGURES_START);
    return found && !br_scan_finds(input, BR_STREAM_FPGA_SIGN) ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

static BrResult *read_output(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&tool);
    BrStreamUnits units = {0};
    br_scan(input, rules, runs, &units);
    br_stream_units_clear(&units);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_stream = {
    .name = "stream",
    .summary = "what STREAM prints",
    .detect = detect,
    .read = read_output,
    .skips_other_text = TRUE,
};
