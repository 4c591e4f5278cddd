#include "runner/run/health-executor.h"

#include "result-store/model/quantity.h"
#include "runner/sensors/sampler.h"
#include "runner/system/presence.h"
#include "runner/system/turns.h"
#include "runner/trial/readings.h"

typedef struct {
    BrExecutor functions;
    BrExecutor *inner;
    BrSampler *sampler;
    const char *halt; /* why nothing more is run, or NULL */
} HealthExecutor;

static BrExecutor *inner_of(BrExecutor *executor)
{
    return ((HealthExecutor *)executor)->inner;
}

static BrValue *prepare(BrExecutor *executor, const BrTrialRequest *request)
{
    return inner_of(executor)->prepare(inner_of(executor), request);
}

static BrValue *begin(BrExecutor *executor, const BrTrialRequest *request, GString *log)
{
    return inner_of(executor)->begin(inner_of(executor), request, log);
}

static BrValue *end(BrExecutor *executor, const BrTrialRequest *request, GString *log)
{
    return inner_of(executor)->end(inner_of(executor), request, log);
}

static char *find_other_user(const HealthExecutor *self, const BrDevice *device)
{
    g_auto(BrPresence) presence = br_presence_show(device);
    return br_presence_sees_another(&presence) ? g_strdup("another benchrun")
                                               : br_sampler_survey(self->sampler, G_MAXUINT);
}

/* Cards share switches and the host's memory, so together even sound ones get a fraction of their links. */
static gboolean needs_bus_alone(const BrJob *job)
{
    return job->rows->len > 0 &&
           br_quantity_category(((const BrRow *)job->rows->pdata[0])->quantity) == BR_CATEGORY_TRANSFER;
}

static void keep_record(const HealthExecutor *self, BrTrial *trial)
{
    const BrCardRecord record = br_sampler_end_record(self->sampler);
    g_autoptr(json_t) json = br_card_record_to_json(&record);
    if (trial->status != BR_STATUS_OK) /* there may have been no load to wake the link */
        json_object_del(json, "link");
    br_json_set_filled(trial->details, BR_DETAIL_CARD, json);
}

static gboolean measure(BrExecutor *executor, const BrTrialRequest *request, BrTrial *trial, GString *log,
                        GError **error)
{
    HealthExecutor *self = (HealthExecutor *)executor;
    g_autofree char *sign = self->halt ? NULL : find_other_user(self, request->device);
    br_json_set_text(trial->details, "shared_with", sign);
    if (sign)
        self->halt = "another process is working on the device";
    if (self->halt) {
        g_autoptr(BrValue) refusal = br_value_new_missing(BR_STATUS_UNSUPPORTED, self->halt);
        br_readings_fail(trial, request, refusal);
        return TRUE;
    }
    if (needs_bus_alone(request->job))
        br_turn_take();
    br_sampler_begin_record(self->sampler);
    const gboolean ran = self->inner->measure(self->inner, request, trial, log, error);
    br_turn_give_up();
    keep_record(self, trial);
    if (trial->status == BR_STATUS_TIMEOUT)
        self->halt = "the device has hung";
    return ran;
}

static void executor_free(BrExecutor *executor)
{
    HealthExecutor *self = (HealthExecutor *)executor;
    self->inner->free(self->inner);
    br_sampler_release(self->sampler);
    g_free(self);
}

BrExecutor *br_health_executor_new(BrExecutor *inner, const BrDevice *device)
{
    HealthExecutor *self = g_new(HealthExecutor, 1);
    *self = (HealthExecutor){.functions = {prepare, begin, measure, end, executor_free},
                             .inner = inner,
                             .sampler = br_sampler_acquire(device)};
    return &self->functions;
}
