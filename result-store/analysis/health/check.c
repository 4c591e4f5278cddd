#include "result-store/analysis/health/check.h"

static void figure_clear(gpointer data)
{
    BrHealthFigure *figure = data;
    g_free(figure->name);
    g_free(figure->unit);
}

static void device_free(gpointer data)
{
    BrDeviceHealth *device = data;
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++) {
        g_free(device->checks[kind].message);
        g_array_unref(device->checks[kind].figures);
    }
    g_free(device->id);
    g_free(device);
}

GPtrArray *br_health_new(void)
{
    return g_ptr_array_new_with_free_func(device_free);
}

BrDeviceHealth *br_health_add(GPtrArray *devices, const char *id, const BrIdentity *identity)
{
    BrDeviceHealth *device = g_new0(BrDeviceHealth, 1);
    device->id = g_strdup(id);
    device->identity = identity;
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++) {
        device->checks[kind].figures = g_array_new(FALSE, FALSE, sizeof(BrHealthFigure));
        g_array_set_clear_func(device->checks[kind].figures, figure_clear);
    }
    device->checks[BR_CHECK_DEVICE].needed = TRUE;
    g_ptr_array_add(devices, device);
    return device;
}

void br_check_say(BrCheck *check, BrDiagnosis diagnosis, const char *format, ...)
{
    if (check->message && diagnosis.verdict < check->diagnosis.verdict)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *earlier = check->message;
    const gboolean adds = earlier && diagnosis.verdict == check->diagnosis.verdict;
    check->message = adds ? g_strjoin("; ", earlier, text, NULL) : g_steal_pointer(&text);
    if (!adds)
        check->diagnosis = diagnosis;
}

void br_check_add_figure(BrCheck *check, const BrHealthFigure *figure)
{
    BrHealthFigure copy = *figure;
    copy.name = g_strdup(figure->name);
    copy.unit = g_strdup(figure->unit);
    g_array_append_val(check->figures, copy);
}

BrHealthVerdict br_check_weight(const BrCheck *check)
{
    return check->diagnosis.verdict == BR_HEALTH_UNKNOWN && !check->needed ? BR_HEALTH_PASS
                                                                           : check->diagnosis.verdict;
}

BrHealthVerdict br_device_health_verdict(const BrDeviceHealth *device)
{
    BrHealthVerdict worst = BR_HEALTH_PASS;
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++)
        worst = MAX(worst, br_check_weight(&device->checks[kind]));
    return worst;
}

BrHealthVerdict br_health_verdict(const GPtrArray *devices)
{
    BrHealthVerdict worst = devices->len > 0 ? BR_HEALTH_PASS : BR_HEALTH_UNKNOWN;
    for (guint i = 0; i < devices->len; i++)
        worst = MAX(worst, br_device_health_verdict(devices->pdata[i]));
    return worst;
}

const char *br_health_verdict_name(BrHealthVerdict verdict)
{
    static const char *const names[BR_HEALTH_VERDICTS] = {"pass", "warn", "unknown", "fail"};
    return names[verdict];
}

const char *br_check_name(BrCheckKind kind)
{
    static const char *const names[BR_CHECK_KINDS] = {"device",     "speed", "bus",    "memory",
                                                      "arithmetic", "load",  "record", "expect"};
    return names[kind];
}
