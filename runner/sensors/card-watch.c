#include "runner/sensors/card-watch.h"

#include <math.h>
#include <stdlib.h>

#include "result-store/model/number.h"
#include "runner/sensors/nvml-record.h"
#include "runner/sensors/sysfs-probe.h"
#include "runner/system/host.h"
#include "runner/system/pci.h"

static char *folder_of(const BrCardWatch *watch)
{
    return br_sysfs_path("bus/pci/devices/%s", watch->pci);
}

/* ---- amdgpu's counts ---- */

static void add_count(const char *path, const char *name, double *figure)
{
    g_autofree char *text = br_host_field(path, name, ':');
    double count;
    if (text && br_number_parse(text, &count))
        *figure = fmax(*figure, 0) + count;
}

/* Each line ends in R for a page that is retired, P for one that is yet to be, or F for one that cannot be.
 */
static void read_bad_pages(const char *folder, double *figures)
{
    g_autofree char *path = g_build_filename(folder, "ras/gpu_vram_bad_pages", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    figures[BR_CARD_RETIRED] = figures[BR_CARD_RETIREMENT_PENDING] = figures[BR_CARD_RETIREMENT_FAILED] = 0;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        figures[BR_CARD_RETIRED] += g_str_has_suffix(*line, ": R");
        figures[BR_CARD_RETIREMENT_PENDING] += g_str_has_suffix(*line, ": P");
        figures[BR_CARD_RETIREMENT_FAILED] += g_str_has_suffix(*line, ": F");
    }
}

static void read_amdgpu(const char *folder, double *figures)
{
    g_autofree char *pattern = g_build_filename(folder, "ras/*_err_count", NULL);
    g_auto(GStrv) blocks = br_host_glob(pattern);
    for (char **block = blocks; *block; block++) {
        add_count(*block, "ce", &figures[BR_CARD_CORRECTED]);
        add_count(*block, "ue", &figures[BR_CARD_UNCORRECTABLE]);
    }
    read_bad_pages(folder, figures);
    figures[BR_CARD_REPLAYS] = br_sysfs_number(folder, "pcie_replay_count");
}

static void read_card(BrCardWatch *watch, double *figures)
{
    g_autofree char *folder = watch->pci ? folder_of(watch) : NULL;
    if (watch->nvml)
        br_nvml_read_card(watch->nvml, figures, &watch->record);
    else if (folder)
        read_amdgpu(folder, figures);
}

/* ---- The link ---- */

/* Such as "16.0 GT/s PCIe" or "0x1002". A device with no link says "Unknown", 0 or 255 lanes. */
static double leading_number(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = br_host_read(path);
    const double number = text ? g_ascii_strtod(text, NULL) : 0;
    return number > 0 && number != G_MAXUINT8 ? number : NAN;
}

/* A card of AMD's or Intel's has a switch of its own, behind which the GPU's link never changes. The link to
 * the machine is that of the switch's upper port, two levels up. */
static char *card_port(const char *folder)
{
    char *real = realpath(folder, NULL);
    g_autofree char *gpu = g_strdup(real ? real : folder);
    free(real);
    g_autofree char *lower = g_path_get_dirname(gpu);
    g_autofree char *upper = g_path_get_dirname(lower);
    g_autofree char *slot = g_path_get_dirname(upper);
    const double vendor = leading_number(gpu, "vendor");
    const gboolean has_switch =
        (vendor == BR_PCI_AMD || vendor == BR_PCI_INTEL) && leading_number(lower, "vendor") == vendor &&
        leading_number(upper, "vendor") == vendor && leading_number(slot, "vendor") > 0;
    return has_switch ? g_steal_pointer(&upper) : g_steal_pointer(&gpu);
}

static void read_sysfs_link(const char *folder, double *link)
{
    g_autofree char *port = card_port(folder);
    g_autofree char *slot = g_path_get_dirname(port);
    link[BR_LINK_SPEED_GTS] = leading_number(port, "current_link_speed");
    link[BR_LINK_WIDTH] = leading_number(port, "current_link_width");
    link[BR_LINK_CARD_WIDTH] = leading_number(port, "max_link_width");
    link[BR_LINK_MAX_SPEED_GTS] =
        fmin(leading_number(port, "max_link_speed"), leading_number(slot, "max_link_speed"));
    link[BR_LINK_MAX_WIDTH] = fmin(link[BR_LINK_CARD_WIDTH], leading_number(slot, "max_link_width"));
}

/* An idle card slows its link down, so the best that is seen counts. */
void br_card_watch_poll(BrCardWatch *watch)
{
    double *best = watch->record.link;
    if (!watch->watching || (best[BR_LINK_SPEED_GTS] >= best[BR_LINK_MAX_SPEED_GTS] &&
                             best[BR_LINK_WIDTH] >= best[BR_LINK_MAX_WIDTH]))
        return;
    BrCardRecord now = br_card_record_blank();
    g_autofree char *folder = watch->pci ? folder_of(watch) : NULL;
    if (folder)
        read_sysfs_link(folder, now.link);
    if (watch->nvml)
        br_nvml_read_link(watch->nvml, now.link);
    for (BrLinkFigure i = 0; i < BR_LINK_FIGURES; i++)
        best[i] = fmax(best[i], now.link[i]);
    /* The slot of a virtual machine may claim less than the link has. */
    best[BR_LINK_MAX_SPEED_GTS] = fmax(best[BR_LINK_MAX_SPEED_GTS], best[BR_LINK_SPEED_GTS]);
    best[BR_LINK_MAX_WIDTH] = fmax(best[BR_LINK_MAX_WIDTH], best[BR_LINK_WIDTH]);
}

void br_card_watch_begin(BrCardWatch *watch)
{
    watch->watching = TRUE;
    watch->record = br_card_record_blank();
    read_card(watch, watch->record.before);
}

BrCardRecord br_card_watch_end(BrCardWatch *watch)
{
    br_card_watch_poll(watch);
    watch->watching = FALSE;
    read_card(watch, watch->record.after);
    return watch->record;
}
