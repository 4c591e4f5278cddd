/* SPEC's reports (ACCEL, CPU and their kin). The web page has a row for each benchmark with all its runs; the
 * text form has a row for each run and then, below a double rule, repeats the chosen ones. */
#include <math.h>
#include <string.h>

#include "result-store/formats/tools/scan.h"
#include "result-store/formats/tools/spec-report.h"
#include "result-store/model/number.h"

#define COUNT "Copies|Threads|Ranks"
#define PAGE_HEADER                                                                                          \
    "(?:(" COUNT ") )?((?:Seconds Ratio ?){1,12}+)(?:(?:" COUNT ") (?:Seconds Ratio ?){1,12}+)?"
#define TEXT_HEADER "Benchmarks (Ref\\.|" COUNT ") Run Time (?:Ratio|Rate)"
#define BENCHMARK "[0-9]{3}\\.[A-Za-z][A-Za-z0-9_]{0,30}"
#define CELL " (?:[0-9][0-9.,]{0,20}+|--|[*SX?]|NR|[A-Z]E)" BR_SCAN_WORD_END
#define KEY(names) BR_SCAN_WORD_START "(" names "):"

/* The numbers in each half of a row: the count or reference, the time and the ratio. */
#define TEXT_COLUMNS 3

static const BrTool tool = {"spec", "SPEC"};

typedef enum {
    BEFORE_TABLE,
    IN_PAGE_TABLE,
    IN_TEXT_TABLE,
    AFTER_TABLE,
} Place;

typedef struct {
    BrSpecReport *report;
    Place place;
    char *first_column;  /* "Ref.", "Copies", ...; empty when a half starts with its seconds */
    guint runs_per_half; /* on the web page */
} SpecReader;

static void end_report(BrRuns *runs, SpecReader *reading)
{
    BrSpecReport *report = reading->report;
    if (br_spec_report_is_empty(report))
        return;
    if (report->skipped[BR_SPEC_BASE] && !isnan(report->scores[BR_SPEC_PEAK]))
        br_spec_report_move_to_peak(report);
    br_spec_report_put(report, runs);
    br_spec_report_free(report);
    reading->report = br_spec_report_new();
    reading->place = BEFORE_TABLE;
}

static void on_title(const BrScan *scan)
{
    SpecReader *reading = scan->state;
    end_report(scan->runs, reading);
    br_runs_set_text(reading->report->about->software, "Suite", scan->group[1]);
}

static void on_score(const BrScan *scan)
{
    BrSpecReport *report = ((SpecReader *)scan->state)->report;
    const BrSpecTuning tuning = strstr(scan->group[1], "base") ? BR_SPEC_BASE : BR_SPEC_PEAK;
    if (!br_number_parse(scan->group[2], &report->scores[tuning]))
        report->skipped[tuning] = TRUE;
}

/* A value may run over several lines. The notes use some of the names again, so the first stands. */
static void keep_first(const BrScan *scan, json_t *facts)
{
    if (!json_object_get(facts, scan->group[1]))
        br_runs_set_text(facts, scan->group[1], scan->after);
}

static void on_hardware(const BrScan *scan)
{
    BrIdentity *about = ((SpecReader *)scan->state)->report->about;
    keep_first(scan, about->hardware);
    br_runs_set_device(about, "name", br_json_get_text(about->hardware, "Accel Model Name"));
    br_runs_set_device(about, "driver", br_json_get_text(about->hardware, "Accel Driver"));
}

static void on_software(const BrScan *scan)
{
    keep_first(scan, ((SpecReader *)scan->state)->report->about->software);
}

static void on_detail(const BrScan *scan)
{
    keep_first(scan, ((SpecReader *)scan->state)->report->about->details);
}

static void start_table(const BrScan *scan, Place place)
{
    SpecReader *reading = scan->state;
    end_report(scan->runs, reading);
    reading->place = place;
    g_free(reading->first_column);
    reading->first_column = g_strdup(scan->group[1]);
}

static void on_page_header(const BrScan *scan)
{
    SpecReader *reading = scan->state;
    const guint pairs = (guint)((strlen(scan->group[2]) + 1) / strlen("Seconds Ratio "));
    start_table(scan, IN_PAGE_TABLE);
    /* With no count between the halves, group 2 holds both. */
    reading->runs_per_half = *scan->group[1] || pairs % 2 == 1 ? pairs : pairs / 2;
}

static void on_text_header(const BrScan *scan)
{
    start_table(scan, IN_TEXT_TABLE);
}

static void on_double_rule(const BrScan *scan)
{
    SpecReader *reading = scan->state;
    if (!br_spec_report_is_empty(reading->report))
        reading->place = AFTER_TABLE;
}

static gboolean is_number(const char *cell)
{
    return g_ascii_isdigit(*cell) || *cell == '-';
}

static double number(BrRuns *runs, const char *cell)
{
    g_autoptr(BrValue) value = br_runs_figure(runs, cell);
    return value->value;
}

static BrSpecRun start_run(const BrScan *scan, const char *first_cell)
{
    const SpecReader *reading = scan->state;
    const double first = first_cell ? number(scan->runs, first_cell) : NAN;
    return (BrSpecRun){
        .seconds = NAN,
        .ratio = NAN,
        .reference_seconds = g_str_equal(reading->first_column, "Ref.") ? first : NAN,
        .copies = g_str_equal(reading->first_column, "Copies") ? first : NAN,
    };
}

static void fail_row(const BrScan *scan)
{
    br_runs_fail(scan->runs, "the row of %s is cut off, or its cells do not fit the columns of the header",
                 scan->group[1]);
}

/* Each half is up to three numbers and a status. */
static void read_text_row(const BrScan *scan, char **cells)
{
    const SpecReader *reading = scan->state;
    for (BrSpecTuning tuning = BR_SPEC_BASE; tuning < BR_SPEC_TUNINGS && *cells; tuning++) {
        guint count = 0;
        while (cells[count] && is_number(cells[count]))
            count++;
        const char *status = cells[count];
        if (!status && tuning == BR_SPEC_PEAK && count == 1 && !scan->last)
            return; /* a number that starts the next line */
        if (!status || count > TEXT_COLUMNS) {
            fail_row(scan);
            return;
        }
        BrSpecRun run = start_run(scan, count > 0 ? cells[0] : NULL);
        run.seconds = count > 1 ? number(scan->runs, cells[1]) : NAN;
        run.ratio = count > 2 ? number(scan->runs, cells[2]) : NAN;
        run.status = strchr("*S", *status) && !status[1] ? NULL : status;
        br_spec_report_add(reading->report, scan->group[1], tuning, &run);
        cells += count + 1;
    }
}

static void read_page_half(const BrScan *scan, BrSpecTuning tuning, char **cells, guint count)
{
    const SpecReader *reading = scan->state;
    const guint first = *reading->first_column != '\0';
    BrSpecRun run = start_run(scan, first ? cells[0] : NULL);
    for (guint i = first; i + 1 < count; i += 2) {
        run.seconds = number(scan->runs, cells[i]);
        run.ratio = number(scan->runs, cells[i + 1]);
        run.status = !is_number(cells[i]) ? cells[i] : !is_number(cells[i + 1]) ? cells[i + 1] : NULL;
        br_spec_report_add(reading->report, scan->group[1], tuning, &run);
    }
}

/* Blank cells leave no trace in copied text, so the count of cells and the printed scores tell which are
 * there. */
static void read_page_row(const BrScan *scan, char **cells)
{
    const SpecReader *reading = scan->state;
    const guint count = g_strv_length(cells);
    const guint first = *reading->first_column != '\0';
    const guint full_half = first + 2 * reading->runs_per_half;
    const gboolean both = count > full_half || !isnan(reading->report->scores[BR_SPEC_PEAK]);
    const guint half = both ? count / 2 : count;
    if ((both && count % 2 == 1) || half > full_half || half < first + 2 || (half - first) % 2 == 1 ||
        (scan->last && half < full_half)) {
        fail_row(scan);
        return;
    }
    read_page_half(scan, BR_SPEC_BASE, cells, half);
    if (both)
        read_page_half(scan, BR_SPEC_PEAK, cells + half, half);
}

static void on_row(const BrScan *scan)
{
    const SpecReader *reading = scan->state;
    g_auto(GStrv) cells = g_strsplit(scan->group[2] + 1, " ", -1);
    if (reading->place == IN_TEXT_TABLE)
        read_text_row(scan, cells);
    else if (reading->place == IN_PAGE_TABLE &&
             g_hash_table_contains(reading->report->by_name, scan->group[1]))
        br_runs_fail(scan->runs, "%s has a second row in one table; give each report its own header",
                     scan->group[1]);
    else if (reading->place == IN_PAGE_TABLE)
        read_page_row(scan, cells);
    else if (reading->place == BEFORE_TABLE)
        br_runs_warn(scan->runs, "the row of %s has no header above it, and is left out", scan->group[1]);
}

static const BrScanRule rules[] = {
    {"SPEC(?:®|\\(R\\))? ([A-Z][^ ]{1,30}(?: [A-Z][^ ]{0,20}){0,3}?) (?:Result|Summary)" BR_SCAN_WORD_END,
     on_title, NULL},
    {"(SPEC(?![^ ]{0,40}energy)(?:[^ ]{0,40}(?:base|peak)[^ ]{0,10}|(?:int|fp)[^ ]{0,20}2006))(?: =)? "
     "([0-9][0-9.]{0,12}|Not Run)",
     on_score, NULL},
    {KEY("CPU (?:Name|Characteristics|MHz|MHz Maximum)|FPU|CPU\\(s\\) (?:enabled|orderable)|Max "
         "MHz\\.?|Nominal|"
         "Enabled|Orderable|(?:Primary|Secondary|L3|Other) Cache|Cache L1|L2|L3|Memory|Disk "
         "Subsystem|Storage|"
         "Other Hardware|Accel (?:Model Name|Vendor|Name|Connection|Description|Driver)|Type of Accel|"
         "Does Accel Use ECC"),
     on_hardware, NULL},
    {KEY("Operating System|OS|Compiler|(?:Auto )?Parallel|Firmware|File System|System State|(?:Base|Peak) "
         "Pointers|"
         "Other Software|Power Management"),
     on_software, NULL},
    {KEY("(?:ACCEL|CPU20[0-9]{2}) [Ll]icense|Test (?:[Dd]ate|[Ss]ponsor)|Tested by|"
         "(?:Hardware|Software) [Aa]vailability"),
     on_detail, NULL},
    {BR_SCAN_WORD_START
     "(?:Other:|Benchmark results graph|Results Table|Hardware (?=CPU Name)|Accelerator (?=Accel )|"
     "Software (?=Operating System:|OS:)|HARDWARE|ACCELERATOR|SOFTWARE|(?:Estimated ){0,2}Base Base|"
     "(?:Submit|Operating System|Platform|General|Compiler|Environment Variables) Notes|"
     "(?:Base|Peak) Compiler Invocation|-{6})",
     NULL, NULL},
    {PAGE_HEADER, on_page_header, NULL},
    {TEXT_HEADER, on_text_header, NULL},
    {"={20,}+", on_double_rule, NULL},
    {BR_SCAN_WORD_START "(" BENCHMARK ")((?:" CELL "){1,60}+)", on_row, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    const gboolean found = br_scan_finds(input, "Seconds Ratio Seconds Ratio|" TEXT_HEADER);
    return found && br_scan_finds(input, BENCHMARK) ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

static BrResult *read_reports(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&tool);
    SpecReader reading = {.report = br_spec_report_new()};
    br_scan(input, rules, runs, &reading);
    end_report(runs, &reading);
    br_spec_report_free(reading.report);
    g_free(reading.first_column);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_spec = {
    .name = "spec",
    .summary = "a SPEC ACCEL or CPU report, as text or copied from its web page",
    .detect = detect,
    .read = read_reports,
    .skips_other_text = TRUE,
};
