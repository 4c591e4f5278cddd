/* How power, temperature and clocks moved during each test. */
#include "result-store/analysis/sensor-log.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/page.h"

enum {
    PLOT_WIDTH = 320,
};

typedef struct {
    const char *name;
    const char *title;
    double scale;
} Sensor;

static const Sensor sensors[] = {
    {"power_w", "Power, W", 1},
    {"temperature_c", "Temperature, \u00b0C", 1},
    {"core_mhz", "Core clock, MHz", 1},
    {"memory_mhz", "Memory clock, MHz", 1},
    {"memory_used_bytes", "Memory in use, GB", 1e-9},
};

static gsize count_readings(const json_t *trial)
{
    return json_array_size(json_object_get(json_object_get(trial, "sensors"), "time_s"));
}

/* By test, an array with each identity's longest trial or NULL. */
static GHashTable *choose_trials(const BrResult *result)
{
    GHashTable *by_test = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < result->identities->len; i++) {
        const json_t *trials =
            json_object_get(((const BrIdentity *)result->identities->pdata[i])->details, "trials");
        for (gsize j = 0; j < json_array_size(trials); j++) {
            const json_t *trial = json_array_get(trials, j);
            const char *test = br_json_get_text(trial, "test");
            if (!test || count_readings(trial) == 0)
                continue;
            if (!g_hash_table_contains(by_test, test))
                g_hash_table_insert(by_test, (gpointer)test, g_new0(const json_t *, result->identities->len));
            const json_t **chosen = g_hash_table_lookup(by_test, test);
            if (!chosen[i] || br_json_get_number(trial, "seconds") > br_json_get_number(chosen[i], "seconds"))
                chosen[i] = trial;
        }
    }
    return by_test;
}

static GArray *lines_of(const BrResult *result, const json_t *const *trials, const Sensor *sensor)
{
    GArray *lines = br_lines_new();
    for (guint i = 0; i < result->identities->len; i++) {
        const json_t *readings = json_object_get(trials[i], "sensors");
        const json_t *series = json_object_get(json_object_get(readings, "series"), sensor->name);
        const json_t *times = json_object_get(readings, "time_s");
        GArray *points = NULL;
        for (gsize j = 0; j < MIN(json_array_size(series), json_array_size(times)); j++) {
            if (!json_is_number(json_array_get(series, j)))
                continue;
            points = points ? points
                            : br_lines_add(lines, ((const BrIdentity *)result->identities->pdata[i])->id, i,
                                           br_pen(i, result->identities->len));
            const BrPoint point = {json_number_value(json_array_get(times, j)),
                                   sensor->scale * json_number_value(json_array_get(series, j))};
            g_array_append_val(points, point);
        }
    }
    return lines;
}

static void write_test(const BrPage *page, const BrRow *row, const json_t *const *trials,
                       const GPtrArray *logs)
{
    const GPtrArray *identities = page->result->identities;
    br_emit_xml(page->out, "<div class=\"card\"><h3>%s</h3>\n<p class=\"legend\">", br_row_title(row));
    for (guint i = 0; i < identities->len; i++) {
        g_autofree char *throttling =
            br_sensor_log_throttling(g_hash_table_lookup(logs->pdata[i], row->test));
        if (throttling || (trials[i] && identities->len <= BR_COLOUR_COUNT))
            br_emit_xml(page->out,
                        "<span data-id=\"%u\"><i class=\"swatch\" style=\"--colour:%s\"></i>%s <em "
                        "class=\"flag\">%s</em></span> ",
                        i, br_colour(i, identities->len), ((const BrIdentity *)identities->pdata[i])->id,
                        throttling ? throttling : "");
    }
    g_string_append(page->out, "</p>\n<div class=\"plots\">");
    for (gsize i = 0; i < G_N_ELEMENTS(sensors); i++) {
        g_autoptr(GArray) lines = lines_of(page->result, trials, &sensors[i]);
        if (lines->len == 0)
            continue;
        BrCanvas canvas = br_page_canvas(PLOT_WIDTH);
        br_canvas_line(&canvas, sensors[i].title);
        br_lines_draw(&canvas, lines, BR_AXIS_LINEAR, "seconds");
        br_page_plot(page, &canvas, sensors[i].title);
    }
    g_string_append(page->out, "</div></div>\n");
}

void br_page_sensors(const BrPage *page)
{
    if (page->charts->kind != BR_CHART_BARS)
        return;
    g_autoptr(GHashTable) by_test = choose_trials(page->result);
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < page->result->identities->len; i++)
        g_ptr_array_add(logs, br_sensor_logs(page->result->identities->pdata[i]));
    gboolean any = FALSE;
    for (guint row_index = 0; row_index < page->result->rows->len; row_index++) {
        const BrRow *row = page->result->rows->pdata[row_index];
        const json_t *const *trials = g_hash_table_lookup(by_test, row->test);
        if (!trials)
            continue;
        if (!any) {
            br_page_section(page, "sensors", "Sensors");
            g_string_append(
                page->out,
                "<p class=\"notes\">Each curve is the test's longest trial, set-up included.</p>\n");
        }
        any = TRUE;
        write_test(page, row, trials, logs);
        g_hash_table_remove(by_test, row->test);
    }
    if (any)
        g_string_append(page->out, "</section>\n");
}
