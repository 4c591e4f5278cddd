#include "runner/run/display.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "result-store/model/printable.h"
#include "runner/terminal/output.h"
#include "runner/trial/readings.h"

#define ELLIPSIS "..."
#define LEAST_LABEL_COLUMNS 24
#define NOTE_PERIOD_US (30 * G_TIME_SPAN_SECOND)
#define SHORT_TRIAL_S 2
#define ERASE_LINE "\r\033[K"

void br_outlook_count(BrOutlook *outlook, const BrTally *tally, int sign)
{
    const guint done = br_tally_done(tally), left = br_tally_left(tally);
    const double mean_s = done > 0 ? br_tally_mean_seconds(tally) : 0;
    outlook->done += sign * done;
    outlook->left += sign * left;
    outlook->left_untimed += done > 0 ? 0 : sign * left;
    outlook->left_s += sign * mean_s * left;
    outlook->spent_s += sign * mean_s * done;
}

/* NAN when there is nothing to go by. */
static double seconds_left(const BrOutlook *outlook)
{
    const double usual_s = outlook->spent_s > 0 && outlook->done > 0 ? outlook->spent_s / outlook->done : NAN;
    return outlook->left_s + outlook->left_untimed * usual_s;
}

void br_display_init(BrDisplay *display, const char *name)
{
    *display = (BrDisplay){
        .name = name, .live = !name && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}

void br_display_clear(BrDisplay *display)
{
    br_display_wipe(display);
    g_free(display->label);
    g_free(display->row);
    g_free(display->progress);
}

void br_display_wipe(const BrDisplay *display)
{
    if (display->live)
        fputs(ERASE_LINE, stderr);
}

static char *duration(double seconds)
{
    const double whole = ceil(seconds);
    return whole < 60 ? g_strdup_printf("%.0f s", whole)
           : whole < 3600
               ? g_strdup_printf("%.0f min %.0f s", floor(whole / 60), fmod(whole, 60))
               : g_strdup_printf("%.0f h %.0f min", floor(whole / 3600), floor(fmod(whole, 3600) / 60));
}

void br_display_set_round(BrDisplay *display, guint round, double budget_left_s)
{
    display->round = round;
    display->budget_left_s = budget_left_s;
}

static char *position(const BrDisplay *display)
{
    if (display->round > 0)
        return g_strdup_printf("[round %u]", display->round);
    return g_strdup_printf("%s%s[%u/%u]", display->name ? display->name : "", display->name ? " " : "",
                           display->outlook.done + 1, display->outlook.done + display->outlook.left);
}

/* `text` with its middle left out if it needs more than `room` columns. Its end tells more than its start. */
static char *shortened(const char *text, guint room)
{
    const guint width = br_columns_of(text), dots = (guint)strlen(ELLIPSIS);
    if (width <= room)
        return g_strdup(text);
    const guint kept = room - MIN(room, dots), head = kept / 2;
    const char *tail = text + br_bytes_fitting(text, width - (kept - head) + 1);
    return g_strdup_printf("%.*s" ELLIPSIS "%s", (int)br_bytes_fitting(text, head), text, tail);
}

void br_display_tick(gconstpointer data)
{
    const BrDisplay *display = data;
    if (!display->live)
        return;
    const double elapsed_s = (double)(g_get_monotonic_time() - display->start_us) / G_USEC_PER_SEC;
    const double left_s = display->round > 0 ? display->budget_left_s : seconds_left(&display->outlook);
    const gboolean known = left_s > elapsed_s;
    g_autofree char *time = duration(known ? left_s - elapsed_s : elapsed_s);
    g_autofree char *place = position(display);
    g_autofree char *state = display->progress
                                 ? g_strdup_printf("%s %s: ", place, display->progress)
                                 : g_strdup_printf("%s %s %s: ", place, time, known ? "left" : "so far");
    g_autofree char *row = g_strconcat(display->row ? ": " : "", display->row, NULL);
    const guint room = br_output_columns(stderr) - 1, used = br_columns_of(state) + br_columns_of(row);
    g_autofree char *label = shortened(display->label, MAX(room, used + LEAST_LABEL_COLUMNS) - used);
    g_autofree char *short_row =
        shortened(row, room - MIN(room, br_columns_of(state) + br_columns_of(label)));
    g_autofree char *line = g_strconcat(state, label, short_row, NULL);
    fprintf(stderr, "\r%.*s\033[K", (int)br_bytes_fitting(line, room), line);
}

static void note_now_and_then(BrDisplay *display, const char *text, gint64 from_us)
{
    if (display->live || g_get_monotonic_time() < MAX(from_us, display->next_note_us))
        return;
    display->next_note_us = g_get_monotonic_time() + NOTE_PERIOD_US;
    g_autofree char *place = position(display);
    br_print_note("%s %s: %s", place, display->label, text);
}

void br_display_progress(BrDisplay *display, const char *text)
{
    g_free(display->progress);
    display->progress = g_strdup(text);
    note_now_and_then(display, text, 0);
}

void br_display_row(BrDisplay *display, const char *name)
{
    g_free(display->row);
    display->row = br_output_printable(name);
    g_clear_pointer(&display->progress, g_free);
    note_now_and_then(display, name, display->start_us + NOTE_PERIOD_US);
}

void br_display_start(BrDisplay *display, const char *label, guint number, const BrOutlook *outlook)
{
    g_autofree char *text = g_strdup_printf("%s, trial %u", label, number);
    g_free(display->label);
    display->label = br_output_printable(text);
    g_clear_pointer(&display->row, g_free);
    g_clear_pointer(&display->progress, g_free);
    display->next_note_us = 0;
    display->outlook = *outlook;
    display->start_us = g_get_monotonic_time();
    br_display_tick(display);
}

void br_display_end(BrDisplay *display, const BrTrial *trial)
{
    br_display_wipe(display);
    g_autofree char *place = position(display);
    if (trial->status != BR_STATUS_OK)
        br_print_note("%s %s: %s: %s", place, display->label, br_status_name(trial->status), trial->reason);
    else if (br_readings_stopped_early(trial))
        br_print_note("%s %s: stopped after %.0f s; what it had measured is kept", place, display->label,
                      trial->seconds);
    else if (!display->live && (display->round == 0 || trial->seconds >= SHORT_TRIAL_S))
        br_print_note("%s %s: ok in %.2f s%s", place, display->label, trial->seconds,
                      trial->ignored ? ", a warm-up" : "");
}
