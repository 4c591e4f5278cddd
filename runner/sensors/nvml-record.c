#include "runner/sensors/nvml-record.h"

#include <math.h>

#include "runner/sensors/nvml-probe.h"

#define MOST_EVENTS 256 /* a card that fails can raise them without end */

/* From Ampere on a card remaps rows; earlier ones retire pages. The fields of one figure add up. */
static const struct {
    unsigned id;
    BrCardFigure figure;
} counters[] = {
    {BR_NVML_FI_DEV_ECC_SBE_VOL_TOTAL, BR_CARD_CORRECTED},
    {BR_NVML_FI_DEV_ECC_DBE_VOL_TOTAL, BR_CARD_UNCORRECTABLE},
    {BR_NVML_FI_DEV_RETIRED_SBE, BR_CARD_RETIRED},
    {BR_NVML_FI_DEV_RETIRED_DBE, BR_CARD_RETIRED},
    {BR_NVML_FI_DEV_RETIRED_PENDING, BR_CARD_RETIREMENT_PENDING},
    {BR_NVML_FI_DEV_REMAPPED_COR, BR_CARD_RETIRED},
    {BR_NVML_FI_DEV_REMAPPED_UNC, BR_CARD_RETIRED},
    {BR_NVML_FI_DEV_REMAPPED_PENDING, BR_CARD_RETIREMENT_PENDING},
    {BR_NVML_FI_DEV_REMAPPED_FAILURE, BR_CARD_RETIREMENT_FAILED},
    {BR_NVML_FI_DEV_PCIE_REPLAY_COUNTER, BR_CARD_REPLAYS},
};

static void read_counters(const BrNvml *nvml, double *figures)
{
    BrNvmlField fields[G_N_ELEMENTS(counters)] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(counters); i++)
        fields[i].fieldId = counters[i].id;
    const unsigned status =
        STATUS(nvml, nvmlDeviceGetFieldValues, nvml->card, G_N_ELEMENTS(counters), fields);
    for (gsize i = 0; i < G_N_ELEMENTS(counters); i++) {
        const unsigned own = status == BR_NVML_SUCCESS ? fields[i].nvmlReturn : status;
        const gboolean is_long = fields[i].valueType == BR_NVML_VALUE_TYPE_UNSIGNED_LONG ||
                                 fields[i].valueType == BR_NVML_VALUE_TYPE_UNSIGNED_LONG_LONG;
        double *figure = &figures[counters[i].figure];
        if (own == BR_NVML_ERROR_GPU_IS_LOST)
            figures[BR_CARD_LOST] = 1;
        else if (own == BR_NVML_SUCCESS &&
                 (is_long || fields[i].valueType == BR_NVML_VALUE_TYPE_UNSIGNED_INT))
            *figure = fmax(*figure, 0) + (is_long ? (double)fields[i].value.ullVal : fields[i].value.uiVal);
    }
}

static void read_nvlinks(const BrNvml *nvml, double *figures)
{
    for (unsigned link = 0, active = 0; link < BR_NVML_MOST_NVLINKS; link++) {
        if (!GOT(nvml, nvmlDeviceGetNvLinkState, nvml->card, link, &active))
            continue;
        figures[BR_CARD_NVLINKS] = fmax(figures[BR_CARD_NVLINKS], 0) + 1;
        figures[BR_CARD_NVLINKS_UP] = fmax(figures[BR_CARD_NVLINKS_UP], 0) + (active != 0);
    }
}

/* The kernel's log has them too, but often only root may read that. */
static void take_events(BrNvml *nvml, BrCardRecord *record)
{
    if (!nvml->events && GOT(nvml, nvmlEventSetCreate, &nvml->events))
        STATUS(nvml, nvmlDeviceRegisterEvents, nvml->card, BR_NVML_EVENT_XID, nvml->events);
    BrNvmlEvent event = {0};
    for (guint i = 0;
         nvml->events && i < MOST_EVENTS && GOT(nvml, nvmlEventSetWait_v2, nvml->events, &event, 0); i++)
        if (event.eventType == BR_NVML_EVENT_XID)
            br_card_record_add_xid(record, (guint)event.eventData);
}

void br_nvml_read_card(BrProbe *probe, double *figures, BrCardRecord *record)
{
    BrNvml *nvml = (BrNvml *)probe;
    read_counters(nvml, figures);
    read_nvlinks(nvml, figures);
    unsigned milliwatts = 0;
    if (GOT(nvml, nvmlDeviceGetEnforcedPowerLimit, nvml->card, &milliwatts))
        figures[BR_CARD_POWER_LIMIT_W] = milliwatts / 1000.0;
    if (GOT(nvml, nvmlDeviceGetPowerManagementDefaultLimit, nvml->card, &milliwatts))
        figures[BR_CARD_DEFAULT_POWER_LIMIT_W] = milliwatts / 1000.0;
    take_events(nvml, record);
}

static double speed_of(unsigned generation)
{
    return generation == 1 ? 2.5 : generation == 2 ? 5 : ldexp(1, (int)generation);
}

/* NVML's maxima allow for the slot. */
void br_nvml_read_link(BrProbe *probe, double *link)
{
    const BrNvml *nvml = (BrNvml *)probe;
    unsigned generation = 0, most_generation = 0, width = 0, most_width = 0;
    if (!GOT(nvml, nvmlDeviceGetCurrPcieLinkGeneration, nvml->card, &generation) ||
        !GOT(nvml, nvmlDeviceGetMaxPcieLinkGeneration, nvml->card, &most_generation) ||
        !GOT(nvml, nvmlDeviceGetCurrPcieLinkWidth, nvml->card, &width) ||
        !GOT(nvml, nvmlDeviceGetMaxPcieLinkWidth, nvml->card, &most_width) || generation == 0 || width == 0)
        return;
    link[BR_LINK_SPEED_GTS] = speed_of(generation);
    link[BR_LINK_WIDTH] = width;
    /* Where sysfs has given lower maxima they stand, lest a sound link be accused. */
    link[BR_LINK_MAX_SPEED_GTS] = fmin(link[BR_LINK_MAX_SPEED_GTS], speed_of(most_generation));
    link[BR_LINK_MAX_WIDTH] = fmin(link[BR_LINK_MAX_WIDTH], most_width);
}
