#include "runner/slurm/node-health.h"

#include "result-store/analysis/health/check.h"
#include "runner/slurm/node-status.h"

void br_node_health_add(BrBatch *batch, const BrResult *result, GPtrArray *devices)
{
    static const BrDiagnosis short_of_gpus = {
        BR_HEALTH_FAIL, "missing",
        "Read the node's kernel log, then power it off and on. 'benchrun resume' goes on."};
    static const BrDiagnosis unfinished = {BR_HEALTH_UNKNOWN, "unfinished",
                                           "'benchrun resume' submits what is missing."};
    br_node_status_read_all(batch, result);
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        if (!node->lack)
            continue;
        BrCheck *check = &br_health_add(devices, node->name, NULL)->checks[BR_CHECK_DEVICE];
        const BrDiagnosis diagnosis = node->short_of_gpus ? short_of_gpus : unfinished;
        if (node->mishap)
            br_check_say(check, diagnosis, "%s", node->mishap);
        br_check_say(check, diagnosis, "%s", node->lack);
    }
}
