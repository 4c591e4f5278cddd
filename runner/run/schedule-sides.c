#include "runner/run/schedule-sides.h"

#include "result-store/analysis/audit.h"
#include "runner/run/open-rows.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/output.h"

/* No verdict rests on fewer pairs, and a row that has failed should get further chances before it is lost. */
#define OPENING_TRIALS 3
/* A look reads all the stored trials, so the looks thin out as the rounds grow by this part. */
#define LOOK_DIVISOR 16
/* Rows that are far from a verdict would take the time that decides the near ones. Once there are pairs
 * enough to tell them apart, they join only one round in a few, or those that would be empty. */
#define FULL_ROUNDS 6
#define FAR_PERIOD 4
#define REMINDER_S 15

static const double most_overrun = 1.1;

typedef struct {
    const BrSides *sides;
    BrSession *const *sessions;
    guint count;
    BrDisplay *display;
    gint64 start_us;
    guint round;
    GPtrArray *open; /* for each side but the baseline, br_open_rows_of() at the latest look */
    char *told;      /* what was last said to be open, and when */
    double told_s;
} SidesSchedule;

/* The trials of one job in one round. */
typedef struct {
    guint job;
    GPtrArray *sessions; /* those that take part */
    gboolean *wanted;    /* for each of the job's planned rows */
} Turn;

static void turn_clear(Turn *turn)
{
    g_ptr_array_unref(turn->sessions);
    g_free(turn->wanted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turn, turn_clear)

static const BrJob *job_of(const BrSession *session, guint job)
{
    return session->plan->jobs->pdata[job];
}

/* The journals tell the earlier attempts' time by a clock that may have been set back, so it is at least the
 * time of the trials themselves. */
static double spent_seconds(const SidesSchedule *schedule)
{
    double earlier_s = 0, trials_s = 0;
    for (guint i = 0; i < schedule->count; i++) {
        earlier_s = MAX(earlier_s, br_session_earlier_seconds(schedule->sessions[i]));
        trials_s += br_session_trial_seconds(schedule->sessions[i]);
    }
    const double elapsed_s = (double)(g_get_monotonic_time() - schedule->start_us) / G_USEC_PER_SEC;
    return MAX(earlier_s + elapsed_s, trials_s);
}

static guint last_number(const SidesSchedule *schedule, guint job)
{
    guint last = 0;
    for (guint i = 0; i < schedule->count; i++)
        last = MAX(last, br_tally_last_number(br_session_tally(schedule->sessions[i], job)));
    return last;
}

static void tell_what_is_open(SidesSchedule *schedule, const BrComparison *comparison)
{
    g_autofree char *open = br_open_rows_describe(comparison);
    const double spent_s = spent_seconds(schedule);
    if (!open || schedule->round < OPENING_TRIALS ||
        (g_strcmp0(open, schedule->told) == 0 && spent_s < schedule->told_s + REMINDER_S))
        return;
    br_display_wipe(schedule->display);
    br_print_note("Open after %u rounds and %.0f of %g s: %s", schedule->round, spent_s,
                  schedule->sides->budget_s, open);
    g_free(schedule->told);
    schedule->told = g_steal_pointer(&open);
    schedule->told_s = spent_s;
}

/* It judges what is stored, as `compare` does, so that the two cannot disagree. */
static gboolean look(SidesSchedule *schedule, GError **error)
{
    g_autoptr(BrResult) result = br_sides_load(schedule->sides, BR_DEPTH_SUMMARIES, error);
    if (!result)
        return FALSE;
    br_audit_mark(result);
    g_autoptr(BrComparison) comparison = br_compare(result, NULL, NULL);
    g_ptr_array_set_size(schedule->open, 0);
    for (guint i = 0; i < comparison->side_count; i++)
        g_ptr_array_add(schedule->open, br_open_rows_of(comparison, &comparison->sides[i]));
    tell_what_is_open(schedule, comparison);
    return TRUE;
}

static gboolean is_needed(GHashTable *needs, const BrRow *row, BrRowNeed least)
{
    g_autofree char *key = br_row_pairing_key(row);
    return GPOINTER_TO_UINT(g_hash_table_lookup(needs, key)) >= least;
}

/* Adds the job's rows that are `open` to the turn, and returns whether it has any. The baseline's definitions
 * are those of the comparison. */
static gboolean want_open_rows(Turn *turn, const BrSession *baseline, GHashTable *open, BrRowNeed least)
{
    gboolean any = FALSE;
    const GPtrArray *planned = job_of(baseline, turn->job)->rows;
    for (guint i = 0; i < planned->len; i++) {
        if (is_needed(open, planned->pdata[i], least))
            any = turn->wanted[i] = TRUE;
    }
    g_autoptr(GPtrArray) found = br_tally_found_rows(br_session_tally(baseline, turn->job));
    for (guint i = 0; i < found->len; i++)
        any |= is_needed(open, found->pdata[i], least);
    return any;
}

static gboolean is_opening(const BrSession *session, guint job)
{
    return br_session_has_next(session, job) &&
           br_tally_counted(br_session_tally(session, job)) < OPENING_TRIALS;
}

static Turn plan_turn(const SidesSchedule *schedule, guint job, BrRowNeed least)
{
    BrSession *baseline = schedule->sessions[0];
    const guint rows = job_of(baseline, job)->rows->len;
    Turn turn = {job, g_ptr_array_new(), g_new0(gboolean, rows)};
    gboolean opening = FALSE;
    for (guint i = 0; i < schedule->count; i++)
        opening |= is_opening(schedule->sessions[i], job);
    for (guint i = 0; i < rows; i++)
        turn.wanted[i] = opening;
    const gboolean has_baseline = br_session_has_next(baseline, job);
    for (guint i = 1; i < schedule->count; i++)
        if (br_session_has_next(schedule->sessions[i], job) &&
            (opening ||
             (has_baseline && want_open_rows(&turn, baseline, schedule->open->pdata[i - 1], least))))
            g_ptr_array_add(turn.sessions, schedule->sessions[i]);
    if (has_baseline && (opening || turn.sessions->len > 0))
        g_ptr_array_add(turn.sessions, baseline);
    return turn;
}

/* A side that an interrupt has left with no trial, where another has one, gets it whatever the budget: its
 * rows would count as lost. */
static gboolean fits_budget(const SidesSchedule *schedule, const Turn *turn)
{
    guint rows = 0, begun = 0;
    for (guint i = 0; i < job_of(schedule->sessions[0], turn->job)->rows->len; i++)
        rows += turn->wanted[i];
    double expected_s = 0;
    for (guint i = 0; i < turn->sessions->len; i++) {
        const BrTally *tally = br_session_tally(turn->sessions->pdata[i], turn->job);
        expected_s += br_tally_expected_seconds(tally, rows);
        begun += br_tally_counted(tally) > 0;
    }
    const double spent_s = spent_seconds(schedule), budget_s = schedule->sides->budget_s;
    return (begun > 0 && begun < turn->sessions->len) ||
           (spent_s < budget_s && spent_s + expected_s <= most_overrun * budget_s);
}

/* The number is new to every side, so a pair that an interrupt has cut stays half. */
static gboolean take_turn(const SidesSchedule *schedule, Turn *turn, GError **error)
{
    const guint number = last_number(schedule, turn->job) + 1;
    while (turn->sessions->len > 0 && !br_interrupt_signal()) {
        const guint drawn = (guint)g_random_int_range(0, (gint32)turn->sessions->len);
        br_display_set_round(schedule->display, schedule->round + 1,
                             schedule->sides->budget_s - spent_seconds(schedule));
        if (!br_session_step_paired(g_ptr_array_remove_index(turn->sessions, drawn), turn->job, number,
                                    turn->wanted, error))
            return FALSE;
    }
    return TRUE;
}

/* Returns whether any job had its turn. */
static gboolean take_turns(const SidesSchedule *schedule, BrRowNeed least, GError **error)
{
    gboolean any = FALSE;
    for (guint job = 0; job < schedule->sessions[0]->plan->jobs->len; job++) {
        g_auto(Turn) turn = plan_turn(schedule, job, least);
        if (turn.sessions->len == 0 || !fits_budget(schedule, &turn))
            continue;
        if (!take_turn(schedule, &turn, error))
            return FALSE;
        any = TRUE;
    }
    return any;
}

static gboolean run_round(const SidesSchedule *schedule, GError **error)
{
    const gboolean full = schedule->round < FULL_ROUNDS || schedule->round % FAR_PERIOD == 0;
    return (!full && take_turns(schedule, BR_ROW_NEED_NEAR, error)) ||
           (!*error && take_turns(schedule, BR_ROW_NEED_FAR, error));
}

gboolean br_schedule_sides(const BrSides *sides, BrDisplay *display, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    SidesSchedule schedule = {.sides = sides,
                              .sessions = (BrSession *const *)sides->sessions->pdata,
                              .count = sides->sessions->len,
                              .display = display,
                              .start_us = g_get_monotonic_time(),
                              .open = open};
    for (guint job = 0; job < schedule.sessions[0]->plan->jobs->len; job++)
        schedule.round = MAX(schedule.round, last_number(&schedule, job));
    /* It ends only when a round finds nothing to do straight after a look. */
    while (!*error && !br_interrupt_signal() && look(&schedule, error)) {
        const guint looked = schedule.round;
        while (schedule.round <= looked + looked / LOOK_DIVISOR && run_round(&schedule, error))
            schedule.round++;
        if (schedule.round == looked)
            break;
    }
    g_free(schedule.told);
    return *error == NULL;
}

static void introduce(const BrSession *session, guint index)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s %s", index == 0 ? "Baseline" : "Side", session->folder->identity->id);
    if (session->device)
        g_string_append_printf(line, " on %s (%s)", session->device->name, session->plan->api);
    const char *name, *joint = " with ";
    json_t *value;
    json_object_foreach (session->plan->given_variables, name, value) {
        g_string_append_printf(line, "%s%s", joint, name);
        joint = ", ";
    }
    if (br_plan_command(session->plan))
        g_string_append_printf(line, ": %s", br_plan_command(session->plan));
    br_print_note("%s", line->str);
}

gboolean br_schedule_sides_whole(const BrSides *sides, GError **error)
{
    g_auto(BrDisplay) display;
    br_display_init(&display, NULL);
    br_display_set_round(&display, 1, sides->budget_s);
    br_reserve_standard_files();
    br_interrupt_catch();
    guint opened = 0;
    gboolean well = TRUE;
    while (well && opened < sides->sessions->len) {
        BrSession *session = sides->sessions->pdata[opened];
        introduce(session, opened);
        BrExecutor *executor = br_executor_new(session->plan, &display, error);
        opened += executor != NULL;
        well = executor && br_session_open(session, executor, &display, error);
    }
    well = well && br_schedule_sides(sides, &display, error);
    for (guint i = 0; i < opened; i++)
        well = br_session_close(sides->sessions->pdata[i], well, error);
    br_interrupt_release();
    return well;
}
