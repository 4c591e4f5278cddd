#include "result-store/formats/tools/nccl-tests-rows.h"

#include <string.h>

/* Smaller messages measure latency, and their rates are printed with too few digits to compare. */
#define LEAST_BYTES_FOR_A_RATE ((guint64)1 << 20)
/* All-reduce's bus rate is 2(n-1)/n times its algorithm's rate, so 4/3 or more from three ranks on. No other
 * collective's is above 1. */
#define ALL_REDUCE_RATIO 1.25
#define LEAST_RATE_FOR_A_RATIO 0.5
#define MAX_NAMED_HOSTS 4

const BrTool br_tool_nccl = {"nccl-tests", "nccl-tests"};

typedef struct {
    char *form; /* "float sum, in place" */
    guint64 bytes;
    gboolean in_place;
    BrValue *value;
} NcclMessage;

static void message_free(gpointer data)
{
    NcclMessage *message = data;
    g_free(message->form);
    br_value_free(message->value);
    g_free(message);
}

BrNcclRun *br_nccl_run_new(void)
{
    BrNcclRun *run = g_new0(BrNcclRun, 1);
    run->about = br_identity_new("");
    run->hosts = json_object();
    run->messages = g_ptr_array_new_with_free_func(message_free);
    run->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return run;
}

gboolean br_nccl_run_has_results(const BrNcclRun *run)
{
    return run->messages->len > 0;
}

void br_nccl_add_rank(BrNcclRun *run, guint rank, guint group, const char *host, const char *gpu)
{
    run->ranks = MAX(run->ranks, rank + 1);
    run->groups = MAX(run->groups, group + 1);
    json_object_set_new(run->hosts, host, json_true());
    if (!run->about->device->name)
        br_runs_set_device(run->about, "name", gpu);
}

/* Collectives that reduce nothing print "none" and those with no root -1, where early versions had no such
 * column. The default root is 0. */
static char *form_of(const BrNcclTiming *timing)
{
    const gboolean reduces = *timing->operation && !g_str_equal(timing->operation, "none");
    const gboolean other_root = g_ascii_strtoll(timing->root, NULL, 10) > 0;
    return g_strconcat(timing->type, reduces ? " " : "", reduces ? timing->operation : "",
                       other_root ? ", root " : "", other_root ? timing->root : "",
                       timing->in_place ? ", in place" : ", out of place", NULL);
}

static NcclMessage *message_for(BrNcclRun *run, const BrNcclTiming *timing)
{
    g_autofree char *form = form_of(timing);
    g_autofree char *name = g_strdup_printf("%" G_GUINT64_FORMAT " %s", timing->bytes, form);
    NcclMessage *message = g_hash_table_lookup(run->by_name, name);
    if (message)
        return message;
    message = g_new(NcclMessage, 1);
    *message = (NcclMessage){g_steal_pointer(&form), timing->bytes, timing->in_place, NULL};
    g_ptr_array_add(run->messages, message);
    g_hash_table_insert(run->by_name, g_steal_pointer(&name), message);
    return message;
}

void br_nccl_add_timing(BrNcclRun *run, const BrNcclTiming *timing)
{
    g_autoptr(BrValue) time = timing->time;
    g_autoptr(BrValue) algorithm = timing->algorithm_rate;
    g_autoptr(BrValue) bus = timing->bus_rate;
    if (timing->bytes == 0) /* a size too small to give each rank one element */
        return;
    run->bus_is_ahead |=
        algorithm->value >= LEAST_RATE_FOR_A_RATIO && bus->value > ALL_REDUCE_RATIO * algorithm->value;
    const double figures[] = {time->value, algorithm->value, bus->value};
    /* One rank has no bus. */
    BrValue **chosen = timing->bytes < LEAST_BYTES_FOR_A_RATE ? &time : run->ranks == 1 ? &algorithm : &bus;
    BrValue *trial = g_steal_pointer(chosen);
    trial->verified = timing->verified && trial->status == BR_STATUS_OK;
    br_json_set_number(br_value_details(trial), "time_us", figures[0]);
    br_json_set_number(br_value_details(trial), "algorithm_gb_per_second", figures[1]);
    br_json_set_number(br_value_details(trial), "bus_gb_per_second", figures[2]);
    br_runs_add_trial(&message_for(run, timing)->value, trial);
}

/* Named after its hosts: "n1+n2", or "n1+n2+n3+n4+12" when there are 12 more. */
static void open_run(BrNcclRun *run, BrRuns *runs)
{
    br_runs_open(runs);
    BrIdentity *about = runs->about;
    GString *id = g_string_new(NULL);
    const gsize hosts = json_object_size(run->hosts);
    void *host = json_object_iter(run->hosts);
    for (guint i = 0; host && i < MAX_NAMED_HOSTS; i++, host = json_object_iter_next(run->hosts, host))
        g_string_append_printf(id, "%s%s", i > 0 ? "+" : "", json_object_iter_key(host));
    if (hosts > MAX_NAMED_HOSTS)
        g_string_append_printf(id, "+%zu", hosts - MAX_NAMED_HOSTS);
    g_free(about->id);
    about->id = g_string_free(id, FALSE);
    json_object_update(about->software, run->about->software);
    json_object_update(about->details, run->about->details);
    br_runs_set_text(about->details, "host", hosts == 1 ? about->id : NULL);
    br_runs_set_device(about, "name", run->about->device->name);
    br_runs_set_device(about, "api", "cuda");
}

/* What tells its rows from those of other runs. It is in their descriptions, so that a line of CSV can name a
 * row. */
static char *setting_of(const BrNcclRun *run)
{
    GString *setting = g_string_new(NULL);
    if (run->ranks > 0)
        g_string_append_printf(setting, ", %u rank%s", run->ranks, run->ranks > 1 ? "s" : "");
    if (json_object_size(run->hosts) > 1)
        g_string_append_printf(setting, " on %zu nodes", json_object_size(run->hosts));
    if (run->groups > 1)
        g_string_append_printf(setting, " in %u groups", run->groups);
    if (run->aggregated > 1)
        g_string_append_printf(setting, ", %u aggregated", run->aggregated);
    g_string_append(setting, run->graph ? ", CUDA graph" : "");
    g_string_append(setting, run->cpu_time ? ", CPU time" : "");
    return g_string_free(setting, FALSE);
}

/* Exact, since sizes that differ must not share a name. */
static char *size_text(guint64 bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    gsize unit = 0;
    for (; unit + 1 < G_N_ELEMENTS(units) && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    return g_strdup_printf("%" G_GUINT64_FORMAT " %s", bytes, units[unit]);
}

static void put_message(const BrNcclRun *run, BrRuns *runs, const char *collective, NcclMessage *message)
{
    const gboolean timed = message->bytes < LEAST_BYTES_FOR_A_RATE;
    const char *unit = timed ? BR_NCCL_TIME_UNIT : BR_NCCL_RATE_UNIT;
    const char *figure = timed ? "time" : run->ranks == 1 ? "algorithm bandwidth" : "bus bandwidth";
    g_autofree char *setting = setting_of(run);
    g_autofree char *curve = g_strdup_printf("%s %s (%s%s)", collective, figure, message->form, setting);
    g_autofree char *size = size_text(message->bytes);
    g_autofree char *description = g_strdup_printf("%s: %s", curve, size);
    g_autoptr(BrCurvePoint) point = br_point_new(curve, "Message size", (double)message->bytes, "B");
    const BrToolRow row = {description,    description,     unit, br_unit_proportion(unit),
                           .point = point, .same_run = TRUE};
    br_runs_put(runs, &row,
                run->ranks == 1 && message->in_place
                    ? br_value_new_missing(BR_STATUS_UNSUPPORTED, "one rank moves nothing in place")
                    : g_steal_pointer(&message->value));
}

static void put_run(BrNcclRun *run, BrRuns *runs)
{
    const char *collective = run->bus_is_ahead ? "all_reduce" : run->collective;
    open_run(run, runs);
    if (run->failure)
        br_runs_invalidate(runs, run->failure);
    if (!collective && run->messages->len > 0)
        br_runs_warn(runs, "a run does not name its collective; put its command line above its output");
    if (run->ranks == 0 && run->messages->len > 0)
        br_runs_warn(runs, "a run does not list its ranks, so it pairs only with others that do not");
    for (gboolean in_place = FALSE; in_place <= TRUE; in_place++)
        for (guint i = 0; i < run->messages->len; i++)
            if (((NcclMessage *)run->messages->pdata[i])->in_place == in_place)
                put_message(run, runs, collective ? collective : "unnamed", run->messages->pdata[i]);
}

void br_nccl_run_finish(BrNcclRun *run, BrRuns *runs)
{
    if (run->started)
        put_run(run, runs);
    br_identity_free(run->about);
    g_free(run->collective);
    g_free(run->failure);
    json_decref(run->hosts);
    g_ptr_array_unref(run->messages);
    g_hash_table_unref(run->by_name);
    g_free(run);
}
