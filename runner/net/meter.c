#include "runner/net/meter.h"

#include "result-store/model/printable.h"
#include "runner/terminal/output.h"

#define TERMINAL_INTERVAL_US (G_USEC_PER_SEC / 5)
#define PIPE_INTERVAL_US (10 * G_USEC_PER_SEC)
#define CLEAR_LINE "\r\033[K"

static char *describe(const BrMeter *meter, guint64 bytes, guint64 total_bytes)
{
    const double seconds = (double)(meter->shown_us - meter->start_us) / G_USEC_PER_SEC;
    const double rate = (double)(bytes - meter->start_bytes) / seconds;
    g_autofree char *done = g_format_size(bytes), *total = g_format_size(total_bytes);
    g_autofree char *speed = g_format_size((guint64)rate);
    g_autofree char *label = br_output_printable(meter->label);
    if (total_bytes < bytes || rate <= 0)
        return g_strdup_printf("  %s: %s, %s/s", label, done, speed);
    return g_strdup_printf("  %s: %s of %s, %s/s, %.0f s left", label, done, total, speed,
                           (double)(total_bytes - bytes) / rate);
}

void br_meter_update(BrMeter *meter, guint64 bytes, guint64 total_bytes)
{
    const gint64 now_us = g_get_monotonic_time();
    if (meter->start_us == 0) {
        meter->start_us = meter->shown_us = now_us;
        meter->start_bytes = bytes;
    }
    if (!meter->label || now_us - meter->shown_us < TERMINAL_INTERVAL_US)
        return;
    const guint columns = br_output_columns(stderr);
    if (columns == 0 && now_us - meter->shown_us < PIPE_INTERVAL_US)
        return;
    meter->shown_us = now_us;
    meter->line_open = columns > 0;
    g_autofree char *text = describe(meter, bytes, total_bytes);
    if (meter->line_open)
        fprintf(stderr, CLEAR_LINE "%.*s", (int)br_bytes_fitting(text, columns - 1), text);
    else
        fprintf(stderr, "%s\n", text);
}

void br_meter_finish(BrMeter *meter)
{
    if (meter->line_open)
        fputs(CLEAR_LINE, stderr);
    *meter = (BrMeter){.label = meter->label};
}
