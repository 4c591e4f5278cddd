#include "result-store/analysis/health/card.h"

#include <math.h>

#include "result-store/analysis/health/speed.h"
#include "result-store/model/unit.h"

#define LEAST_BUS_SHARE 0.5
#define MOST_REPLAYS 80 /* in one run; DCGM allows as many */

#define RESEAT "Reseat the card, and check its riser and the slot's settings in the firmware."
#define RESET "Reset the card. If the fault comes back, replace it."

/* ---- The bus ---- */

/* Bytes a second in one direction, less the line code. */
static double link_rate(double speed_gts, double width)
{
    return speed_gts * 1e9 * (speed_gts <= 5 ? 8.0 / 10 : speed_gts <= 32 ? 128.0 / 130 : 1) * width / 8;
}

/* Any run notes the link before it starts, when only the width means anything. */
static void judge_idle_link(const BrExaminee *examinee, BrCheck *check)
{
    const json_t *pcie = json_object_get(examinee->identity->device->json, "pcie");
    const double width = br_json_get_number(pcie, "width"), most = br_json_get_number(pcie, "max_width");
    if (width < most)
        br_check_say(check,
                     (BrDiagnosis){BR_HEALTH_FAIL, "link-width", "Unless the slot has fewer lanes: " RESEAT},
                     "the link is x%.0f, where the card has x%.0f", width, most);
}

static void judge_link(const double *link, BrCheck *check)
{
    const double width = link[BR_LINK_WIDTH], speed = link[BR_LINK_SPEED_GTS];
    if (width < link[BR_LINK_MAX_WIDTH])
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "link-width", RESEAT},
                     "the link is x%.0f under load, where x%.0f is expected", width, link[BR_LINK_MAX_WIDTH]);
    else if (width < link[BR_LINK_CARD_WIDTH])
        br_check_say(
            check,
            (BrDiagnosis){BR_HEALTH_WARN, "narrow-slot", "Move the card to a wider slot, if there is one."},
            "the slot has x%.0f, where the card has x%.0f", width, link[BR_LINK_CARD_WIDTH]);
    if (speed < link[BR_LINK_MAX_SPEED_GTS])
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "link-speed", RESEAT},
                     "the link runs at %s under load, where %s is expected",
                     br_health_word(speed, "GT/s").text,
                     br_health_word(link[BR_LINK_MAX_SPEED_GTS], "GT/s").text);
    else if (speed > 0)
        br_check_say(check, BR_PASSES, "x%.0f at %s", width, br_health_word(speed, "GT/s").text);
}

/* The table of models gives the best link that a chip can have. That can clear a rate, but not accuse it. */
static void judge_transfer(const BrExaminee *examinee, const BrPeak *peak, const char *title)
{
    const double *link = examinee->record.link;
    const double own = fmin(br_stated_limit(examinee, peak, "bus"),
                            link_rate(link[BR_LINK_MAX_SPEED_GTS], link[BR_LINK_MAX_WIDTH]));
    const double limit = isnan(own) ? br_known_limit(&examinee->known, "bus").base : own;
    const gboolean reaches = peak->base >= LEAST_BUS_SHARE * limit;
    if (g_hash_table_contains(examinee->expected, peak->row->quantity) || (isnan(own) && !reaches))
        return;
    BrCheck *check = &examinee->checks[BR_CHECK_BUS];
    const char *unit = br_row_true_unit(peak->row);
    const double seen = peak->value->value, expected = limit / br_unit_parse(unit).scale;
    br_check_add_figure(check, &(BrHealthFigure){peak->row->quantity, (char *)unit, seen, expected,
                                                 LEAST_BUS_SHARE * expected});
    if (reaches)
        br_check_say(check, BR_PASSES, "%s %s", title, br_health_word(seen, unit).text);
    else
        br_check_say(
            check,
            (BrDiagnosis){BR_HEALTH_FAIL, "slow-bus",
                          "Look for other traffic on the host, and for a narrow link between the card's "
                          "switch and the processor."},
            "pinned %s is %s, where at least half of the link's %s is expected", title,
            br_health_word(seen, unit).text, br_health_word(expected, unit).text);
}

void br_check_bus(const BrExaminee *examinee)
{
    BrCheck *check = &examinee->checks[BR_CHECK_BUS];
    const BrPeak up = br_peak_of(examinee->result, examinee->identity, "upload-pinned");
    const BrPeak down = br_peak_of(examinee->result, examinee->identity, "download-pinned");
    const double *link = examinee->record.link;
    /* A Grace has a link of its own beside PCIe, and a virtual machine may show one that it has made up. */
    if (fmax(up.base, down.base) >
        BR_IMPOSSIBLE_SHARE * link_rate(link[BR_LINK_SPEED_GTS], link[BR_LINK_WIDTH])) {
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "no-reference", NULL},
                     "transfers are faster than the PCIe link that the card shows, so they take another way");
        return;
    }
    if (link[BR_LINK_WIDTH] > 0)
        judge_link(link, check);
    else
        judge_idle_link(examinee, check);
    if (up.row)
        judge_transfer(examinee, &up, "upload");
    if (down.row)
        judge_transfer(examinee, &down, "download");
    if (!check->message && (up.row || down.row || examinee->identity->health))
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "no-reference", NULL},
                     up.row || down.row ? "the link's limit is not known"
                                        : "no pinned transfer was measured");
}

/* ---- The record ---- */

static double rise(const BrCardRecord *record, BrCardFigure figure)
{
    return record->after[figure] - record->before[figure];
}

static void judge_memory_errors(const BrCardRecord *record, BrCheck *check)
{
    const double *before = record->before, *after = record->after;
    if (rise(record, BR_CARD_UNCORRECTABLE) > 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "ecc-uncorrectable", RESET},
                     "uncorrectable ECC errors rose from %.0f to %.0f, where no new one is expected",
                     before[BR_CARD_UNCORRECTABLE], after[BR_CARD_UNCORRECTABLE]);
    else if (after[BR_CARD_UNCORRECTABLE] > 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_WARN, "ecc-uncorrectable", RESET},
                     "uncorrectable ECC errors stand at %.0f since the driver was loaded, but none is new",
                     after[BR_CARD_UNCORRECTABLE]);
    if (rise(record, BR_CARD_CORRECTED) > 0)
        br_check_say(
            check,
            (BrDiagnosis){BR_HEALTH_WARN, "ecc-corrected",
                          "Run a burn-in with --duration. Replace the card if the count keeps rising."},
            "corrected ECC errors rose from %.0f to %.0f", before[BR_CARD_CORRECTED],
            after[BR_CARD_CORRECTED]);
    if (after[BR_CARD_RETIREMENT_FAILED] > 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "retirement-failed", "Replace the card."},
                     "faulty memory could not be remapped or retired, and is still in use");
    else if (after[BR_CARD_RETIREMENT_PENDING] > 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "retirement-pending", RESET},
                     "faulty memory waits to be remapped or retired, and is still in use");
    else if (rise(record, BR_CARD_RETIRED) > 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_WARN, "retirement", RESET},
                     "remapped rows or retired pages rose from %.0f to %.0f", before[BR_CARD_RETIRED],
                     after[BR_CARD_RETIRED]);
}

static void judge_links(const BrCardRecord *record, BrCheck *check)
{
    static const char nvlink_advice[] = "Check the fabric manager and the bridges, and reset the cards.";
    const double up = record->after[BR_CARD_NVLINKS_UP], links = record->after[BR_CARD_NVLINKS];
    if (rise(record, BR_CARD_REPLAYS) > MOST_REPLAYS)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_WARN, "pcie-replays", RESEAT},
                     "%.0f PCIe packets had to be sent again, where at most %d are expected",
                     rise(record, BR_CARD_REPLAYS), MOST_REPLAYS);
    /* A card with no bridge has all its links down, and some boards leave a few unwired. */
    if (rise(record, BR_CARD_NVLINKS_UP) < 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "nvlink", nvlink_advice},
                     "%.0f NVLinks are up, where %.0f were before the load", up,
                     record->before[BR_CARD_NVLINKS_UP]);
    else if (up > 0 && up < links)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_WARN, "nvlink", nvlink_advice},
                     "only %.0f of %.0f NVLinks are up", up, links);
}

static void judge_events(const BrCardRecord *record, BrCheck *check)
{
    if (record->after[BR_CARD_LOST] > 0)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_FAIL, "missing", "Power the machine off and on. " RESEAT},
                     "the driver has lost the card");
    for (guint i = 0; i < record->xid_count; i++) {
        /* A program that faults or is killed raises these on a sound card. */
        const guint xid = record->xids[i];
        const gboolean of_a_program = xid == 13 || xid == 31 || xid == 43 || xid == 45;
        br_check_say(
            check,
            (BrDiagnosis){of_a_program ? BR_HEALTH_WARN : BR_HEALTH_FAIL, "xid",
                          "The kernel's log has the event. Look its number up in NVIDIA's Xid catalog."},
            "the driver raised Xid %u, where none is expected", xid);
    }
}

void br_check_record(const BrExaminee *examinee)
{
    static const struct {
        BrCardFigure figure;
        const char *words;
    } counts[] = {{BR_CARD_UNCORRECTABLE, "uncorrectable ECC errors"},
                  {BR_CARD_CORRECTED, "corrected"},
                  {BR_CARD_RETIRED, "rows or pages retired"},
                  {BR_CARD_REPLAYS, "PCIe replays"},
                  {BR_CARD_NVLINKS_UP, "NVLinks up"}};
    const BrCardRecord *record = &examinee->record;
    BrCheck *check = &examinee->checks[BR_CHECK_RECORD];
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        if (!isnan(rise(record, counts[i].figure)))
            br_check_say(check, BR_PASSES, "%.0f %s", record->after[counts[i].figure], counts[i].words);
    judge_memory_errors(record, check);
    judge_links(record, check);
    judge_events(record, check);
    if (!check->message && examinee->identity->health)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "not-measured", NULL},
                     "no count of errors could be read from the card");
}
