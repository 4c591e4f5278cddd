#include "runner/plan/plan-view.h"

#include "result-store/model/word.h"
#include "runner/profile/install.h"
#include "runner/system/devices.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

static void print_json(const BrPlan *plan, const GPtrArray *devices, gboolean many)
{
    g_autoptr(json_t) json = br_plan_to_json(plan), described = json_array();
    for (gsize i = 0; devices && i < devices->len; i++)
        json_array_append_new(described, br_device_description(devices->pdata[i]));
    if (many)
        json_object_set(json, "devices", described);
    else if (json_array_size(described) > 0)
        json_object_set(json, "device", json_array_get(described, 0));
    for (guint i = 0; i < plan->jobs->len; i++) {
        g_autofree char *obstacle = br_job_obstacle(plan->jobs->pdata[i]);
        br_json_set_text(json_array_get(json_object_get(json, "jobs"), i), "unsupported", obstacle);
    }
    br_print_json(json);
}

static void add_job(BrTable *table, const BrJob *job)
{
    g_autofree char *label = br_job_label(job);
    g_autofree char *obstacle = br_job_obstacle(job);
    br_table_line(table, BR_STYLE_BOLD, "%s", label);
    br_table_line(table, BR_STYLE_PLAIN, "  %s%s%s",
                  job->profile->command ? job->profile->command->text : job->profile->executable,
                  *job->arguments ? " " : "", job->arguments);
    if (obstacle)
        br_table_line(table, BR_STYLE_WARN, "  would be skipped: %s", obstacle);
    else if (job->trials == BR_MAX_TRIALS)
        br_table_line(table, BR_STYLE_DIM, "  as many trials as it takes, each within %g s", job->timeout_s);
    else
        br_table_line(table, BR_STYLE_DIM, "  %s%s, each within %g s%s",
                      br_word_count(job->trials, "trial").text,
                      job->fixed || job->trials == 1 ? "" : " or more", job->timeout_s,
                      br_install_is_current(job->profile) ? "" : "; to be installed first");
    for (guint i = 0; i < job->rows->len; i++) {
        const BrRow *row = job->rows->pdata[i];
        g_autofree char *description = br_row_full_description(row);
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "    %s", row->key);
        br_table_cell(table, BR_STYLE_PLAIN, "%s", description);
        br_table_cell(table, BR_STYLE_DIM, "%s", row->unit);
    }
}

void br_plan_print(const BrPlan *plan, const GPtrArray *devices, gboolean many, gboolean json)
{
    if (json) {
        print_json(plan, devices, many);
        return;
    }
    g_autoptr(BrTable) table = br_table_new("lll");
    const BrDevice *device = many || !devices ? NULL : devices->pdata[0];
    if (device)
        br_table_line(table, BR_STYLE_PLAIN, "Device: %s (%s)", device->name, plan->api);
    for (guint i = 0; i < plan->jobs->len; i++)
        add_job(table, plan->jobs->pdata[i]);
    br_table_print(table, stdout);
}
