/* What nvbandwidth prints with --json. */
#include <string.h>

#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/nvbandwidth-rows.h"
#include "result-store/formats/tools/scan.h"

#define OPENING BR_JSON_OPENING("nvbandwidth")
#define PARTS 3 /* of a test of both directions: one way, the other way, and their total */

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, OPENING " ?\\{") ? BR_MATCH_CERTAIN : BR_MATCH_NONE;
}

/* Each is like "0: NVIDIA H100 (00000000:18:00): (host)"; early versions end after the name. */
static void add_gpus(BrNvbandwidthRun *run, const json_t *list)
{
    for (gsize i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        g_auto(GStrv) parts = g_regex_split_simple("^([0-9]{1,6}): (.{1,200}?)(?|: \\(([^()]{0,64})\\)|())$",
                                                   text ? text : "", 0, 0);
        if (g_strv_length(parts) > 3)
            br_nvbandwidth_add_gpu(run, parts[1], parts[3], parts[1], parts[2]);
    }
}

/* NULL unless `lines` is a rectangle of figures. */
static GPtrArray *cells_of(const json_t *lines, gsize columns)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        for (gsize j = 0; j < columns; j++) {
            char *cell = json_array_size(line) == columns ? br_documents_text(json_array_get(line, j)) : NULL;
            if (!cell)
                return NULL;
            g_ptr_array_add(cells, cell);
        }
    }
    return cells->len > 0 ? g_steal_pointer(&cells) : NULL;
}

/* A test of both directions has its three matrices one below the other. */
static void add_matrices(BrNvbandwidthRun *run, BrRuns *runs, const char *test, const char *title,
                         const json_t *lines)
{
    const guint columns = (guint)json_array_size(json_array_get(lines, 0));
    g_autoptr(GPtrArray) cells = cells_of(lines, columns);
    const char *bracket = strrchr(title, '(');
    if (!cells || !bracket) {
        br_runs_warn(runs, "%.100s has no whole matrix or no unit, and is left out", test);
        return;
    }
    g_autofree char *unit = g_strndup(bracket + 1, strcspn(bracket + 1, ")"));
    const guint parts =
        strstr(title, "Total") && json_array_size(lines) == (gsize)PARTS * columns ? PARTS : 1;
    for (guint i = 0; i < parts; i++) {
        const char *way = strstr(test, "_write") ? "write" : "read";
        g_autofree char *name = parts == 1      ? g_strdup(test)
                                : i + 1 < parts ? g_strdup_printf("%s_%s%u", test, way, i + 1)
                                                : g_strconcat(test, "_total", NULL);
        const BrNvbandwidthCells matrix = {name, unit,
                                           (char **)cells->pdata + (gsize)i * (cells->len / parts),
                                           (guint)json_array_size(lines) / parts, columns};
        br_nvbandwidth_add_matrix(run, runs, &matrix);
    }
}

static void add_test(BrNvbandwidthRun *run, BrRuns *runs, const json_t *test)
{
    const char *name = br_json_member_text(test, "name", TRUE, &runs->error);
    const char *status = br_json_member_text(test, "status", TRUE, &runs->error);
    const char *title = br_json_get_text(test, "bandwidth_description");
    if (runs->error || g_str_equal(status, "Waived"))
        return;
    if (g_str_equal(status, "Passed"))
        add_matrices(run, runs, name, title ? title : "", json_object_get(test, "bandwidth_matrix"));
    else if (g_str_equal(status, "Running") && !run->failed_test)
        run->failed_test = g_utf8_make_valid(name, (gssize)strnlen(name, BR_NVBANDWIDTH_MAX_NAME));
    else
        br_runs_warn(runs, "the test %.100s gave no result: its status is %.40s", name, status);
}

static void read_document(BrRuns *runs, const json_t *root)
{
    const json_t *document = json_object_get(root, "nvbandwidth");
    const char *warning = br_json_get_text(document, "warning");
    const char *failure = br_json_get_text(document, "error");
    BrNvbandwidthRun *run = br_nvbandwidth_run_new();
    br_runs_set_text(run->about->software, "nvbandwidth", br_json_get_text(document, "version"));
    br_runs_set_device(run->about, "driver", br_json_get_text(document, "Driver Version"));
    run->small_buffer = warning && strstr(warning, "buffer size that is smaller");
    if (failure) {
        g_autofree char *reason = g_strdup_printf("nvbandwidth printed \"%.200s\"", failure);
        run->failure = g_utf8_make_valid(reason, -1);
    }
    add_gpus(run, json_object_get(document, "GPU Device list"));
    const json_t *tests = br_json_member(document, "testcases", JSON_ARRAY, FALSE, &runs->error);
    for (gsize i = 0; i < json_array_size(tests) && !runs->error; i++) {
        add_test(run, runs, json_array_get(tests, i));
        g_prefix_error(&runs->error, "testcases[%zu]: ", i);
    }
    br_nvbandwidth_run_finish(run, runs);
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    return br_documents_read_json(&br_tool_nvbandwidth, input, OPENING, read_document, error);
}

const BrFormat br_format_nvbandwidth_json = {
    .name = "nvbandwidth-json",
    .summary = "nvbandwidth's --json",
    .detect = detect,
    .read = read_json,
};
