#include "runner/cli/health-verdicts.h"

#include <stdlib.h>
#include <unistd.h>

#include "result-store/analysis/audit.h"
#include "result-store/analysis/health/judge.h"
#include "result-store/formats/report/health-report.h"
#include "result-store/model/error.h"
#include "runner/cli/source.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/health-table.h"
#include "runner/terminal/output.h"

typedef struct {
    const char *name, *extension;
    void (*write)(const GPtrArray *devices, GString *out);
} HealthForm;

struct BrHealthOutput {
    const HealthForm *form;
    const char *path;
    BrResult *expected;
    gboolean has_floors;
    BrDeviceLimits *limits;
};

static void write_text(const GPtrArray *devices, GString *out)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    g_assert(stream); /* it fails only for want of memory */
    br_print_health(devices, stream);
    fclose(stream);
    g_string_append_len(out, text, (gssize)size);
    free(text);
}

static const HealthForm forms[] = {{"text", ".txt", write_text},
                                   {"json", ".json", br_health_write_json},
                                   {"junit", ".xml", br_health_write_junit},
                                   {"prometheus", ".prom", br_health_write_prometheus}};

static const HealthForm *choose_form(const char *format, const char *path, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
        if (format ? g_str_equal(format, forms[i].name) : path && g_str_has_suffix(path, forms[i].extension))
            return &forms[i];
    if (format)
        br_fail(error, BR_ERROR_USAGE, "health writes text, json, junit or prometheus, not '%s'", format);
    return format ? NULL : &forms[0];
}

static gboolean check_folder(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_file_test(path, G_FILE_TEST_EXISTS) || access(folder, W_OK) == 0 ||
           br_fail_errno(error, "cannot write %s", path);
}

BrHealthOutput *br_health_output_new(const char *format, const char *path, const char *expect, GError **error)
{
    g_autoptr(BrHealthOutput) output = g_new0(BrHealthOutput, 1);
    output->path = g_strcmp0(path, "-") != 0 ? path : NULL;
    output->limits = br_device_limits_new();
    output->form = choose_form(format, path, error);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free); /* the audit gives them too */
    if (!output->form || (output->path && !check_folder(path, error)) ||
        !br_device_limits_add_users(output->limits, warnings, error))
        return NULL;
    if (!expect)
        return g_steal_pointer(&output);
    output->expected = br_source_load(expect, NULL, error);
    output->has_floors = g_regex_match_simple("\\.[ct]sv(:|$)", expect, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    if (!output->expected)
        return NULL;
    br_audit_mark(output->expected);
    return g_steal_pointer(&output);
}

void br_health_output_free(BrHealthOutput *output)
{
    br_result_free(output->expected);
    br_device_limits_free(output->limits);
    g_free(output);
}

int br_health_conclude(const BrHealthOutput *output, BrResult *result, GPtrArray *nodes, GError **error)
{
    br_audit_mark(result);
    br_print_warnings(result->warnings);
    const BrExpectation expectation = {output->expected, output->has_floors};
    g_autoptr(GPtrArray) devices =
        br_health_judge(result, output->expected ? &expectation : NULL, output->limits);
    if (nodes)
        g_ptr_array_extend_and_steal(devices, nodes);
    /* With a file for programs, people still get their screen. */
    if (output->path || output->form->write == write_text)
        br_print_health(devices, stdout);
    if (output->path || output->form->write != write_text) {
        g_autoptr(GString) document = g_string_new(NULL);
        output->form->write(devices, document);
        if (!br_output_write(output->path, document, error))
            return BR_EXIT_FAILED;
    }
    const BrHealthVerdict verdict = br_health_verdict(devices);
    return verdict == BR_HEALTH_FAIL      ? BR_EXIT_GATE
           : verdict == BR_HEALTH_UNKNOWN ? BR_EXIT_UNDECIDED
                                          : BR_EXIT_OK;
}
