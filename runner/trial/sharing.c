#include "runner/trial/sharing.h"

static void survey(BrSharing *sharing, guint own_processes)
{
    br_sharing_poll(sharing);
    if (sharing->surveys && !sharing->sign)
        sharing->sign = br_sampler_survey(sharing->stage->sampler, own_processes);
}

BrSharing br_sharing_begin(const BrStage *stage, const BrDevice *device, gboolean has_server)
{
    BrSharing sharing = {.stage = stage, .surveys = !has_server, .presence = br_presence_show(device)};
    survey(&sharing, G_MAXUINT);
    return sharing;
}

void br_sharing_poll(BrSharing *sharing)
{
    if (!sharing->sign && br_presence_sees_another(&sharing->presence))
        sharing->sign = g_strdup("another benchrun");
}

void br_sharing_end(BrSharing *sharing, BrTrial *trial)
{
    /* Another program may start any number of processes. */
    survey(sharing, g_strcmp0(sharing->stage->profile->executable, "benchrun-kernels") == 0 ? 1 : G_MAXUINT);
    br_json_set_text(trial->details, "shared_with", sharing->sign);
    for (guint i = 0; sharing->sign && i < trial->readings->len; i++) {
        BrValue *value = ((BrReading *)trial->readings->pdata[i])->value;
        if (value->status == BR_STATUS_OK)
            br_value_add_flag(value, BR_FLAG_SHARED_DEVICE);
    }
}

void br_sharing_clear(BrSharing *sharing)
{
    br_presence_clear(&sharing->presence);
    g_free(sharing->sign);
}
