/* Reads what the Phoronix Test Suite prints while it runs. Each time that it was started is an identity.
 *
 *     Demo 1.0:
 *         pts/demo-1.0.0 [Mode: Fast]
 *         Test 1 of 1
 *             Started Run 1 @ 10:00:00
 *         Mode: Fast:
 *             1400
 *         Average: 1400 Milliseconds
 */
#include <math.h>
#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/console-bars.h"
#include "result-store/formats/phoronix/profiles.h"
#include "result-store/formats/phoronix/text-entry.h"
#include "result-store/model/error.h"

#define TRIAL_START "Started Run "
#define NAME_PROMPT "describe this test run / configuration:"

typedef struct {
    BrRow *definition; /* with no unit; NULL before the first heading */
    guint line;
    gboolean started; /* the same heading also stands above a menu of options */
    gboolean answered;
    const char *failure;
} ConsoleTest;

typedef struct {
    BrResult *result;
    guint line;
    BrIdentity *next;      /* what is known of the coming run, or NULL */
    BrIdentity *identity;  /* of the current run, from its first value on */
    BrIdentity *described; /* the current run until then, or NULL */
    guint position, total; /* of the last "Test N of M" */
    ConsoleTest test;
    const char *label; /* a line that ends with a colon, while only `trials` have followed it; or NULL */
    GArray *trials;    /* of double */
    BrValue *latest;   /* while its extremes may follow */
    guint own_bars;    /* the first line of bars that have no title, or 0 */
    gboolean in_bars;
} Console;

static const char *after(const char *text, const char *prefix)
{
    return g_str_has_prefix(text, prefix) ? text + strlen(prefix) + strspn(text + strlen(prefix), " \t")
                                          : NULL;
}

static void put_value(Console *console, const BrRow *definition, BrValue *value)
{
    if (!console->identity) {
        BrIdentity *identity =
            console->described ? g_steal_pointer(&console->described) : br_identity_new("");
        br_json_set_text(identity->details, BR_CONSOLE_NAME, *identity->id ? identity->id : NULL);
        if (!*identity->id) {
            g_free(identity->id);
            identity->id = br_identity_letter_id(console->result->identities->len);
        }
        console->identity = br_result_add_identity(console->result, identity);
    }
    br_result_put_value(console->result, definition, console->identity, value);
    console->test.answered = TRUE;
}

static void end_test(Console *console)
{
    ConsoleTest *test = &console->test;
    if (test->started && !test->answered && test->failure)
        put_value(console, test->definition, br_value_new_missing(BR_STATUS_FAILED, test->failure));
    else if (test->started && !test->answered)
        br_result_warn(console->result, "line %u: %s was stopped or cut off before its result", test->line,
                       br_row_title(test->definition));
    br_row_free(test->definition);
    *test = (ConsoleTest){0};
}

static void start_run(Console *console)
{
    br_identity_free(console->described);
    console->described = g_steal_pointer(&console->next);
    console->identity = NULL;
}

/* People label their pastes after the version: "Demo 1.0 (in a VM):". */
static void cut_remark(char *title)
{
    const char *remark = g_str_has_suffix(title, ")") ? strrchr(title, '(') : NULL;
    g_autofree char *before = remark ? g_strchomp(g_strndup(title, (gsize)(remark - title))) : NULL;
    const gsize length = before ? strlen(before) : 0;
    if (before && br_text_cut_version(before))
        title[length] = '\0';
}

/* "pts/demo-1.0.0 [Mode: Fast]", under "Demo 1.0:". */
static gboolean read_heading(Console *console, const char *text)
{
    const gsize length = strcspn(text, " ");
    const gboolean described = g_str_has_prefix(text + length, " [") && g_str_has_suffix(text, "]");
    if (!console->label || !memchr(text, '/', length) || (text[length] && !described))
        return FALSE;
    g_autofree char *name = g_strndup(text, length);
    const char *version = br_phoronix_cut_profile_version(name);
    if (!version && (strchr(name, '/') != strrchr(name, '/') || !g_ascii_isalpha(*name)))
        return FALSE;
    end_test(console);
    g_autofree char *description = described ? g_strndup(text + length + 2, strlen(text + length) - 3) : NULL;
    BrRow *row = br_row_new(name, description, "", BR_PROPORTION_UNKNOWN);
    row->version = g_strdup(version);
    row->title = g_strndup(console->label, strlen(console->label) - 1);
    cut_remark(row->title);
    row->app_version = g_strdup(br_text_cut_version(row->title));
    console->test = (ConsoleTest){.definition = row, .line = console->line};
    return TRUE;
}

static gboolean is_failure(const char *text)
{
    static const char *const openings[] = {
        "The test quit with",       "The test exited with",      "The test run did not produce",
        "The test run ended",       "The pre run script quit",   "The post run script quit",
        "This test failed to run",  "This test execution has",   "This test ended prematurely",
        "This test must be run as", "There is not enough space",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(openings); i++)
        if (g_str_has_prefix(text, openings[i]))
            return TRUE;
    return FALSE;
}

static gboolean read_progress(Console *console, const char *text)
{
    ConsoleTest *test = &console->test;
    const char *count = after(text, "Test ");
    char *end = NULL;
    const guint position = count ? (guint)g_ascii_strtoull(count, &end, 10) : 0;
    if (!test->definition || test->answered)
        return FALSE;
    if ((position > 0 && g_str_has_prefix(end, " of ")) || g_str_has_prefix(text, TRIAL_START)) {
        const guint total = position > 0 ? (guint)g_ascii_strtoull(end + strlen(" of "), NULL, 10) : 0;
        if (!test->started) {
            if (console->next || position <= console->position || total != console->total)
                start_run(console);
            console->position = position;
            console->total = total;
        }
        test->started = TRUE;
    } else if (!is_failure(text)) {
        return FALSE;
    } else if (!test->failure) {
        test->failure = text;
    }
    return TRUE;
}

/* Newer versions write the main components in capitals, one a line; older ones write two lists. */
static gboolean read_system(Console *console, const char *text)
{
    const char *name = strstr(text, NAME_PROMPT);
    if (g_str_equal(text, "System Information") || (name && !console->next)) {
        end_test(console);
        br_identity_free(console->next);
        console->next = br_identity_new("");
    }
    if (!console->next)
        return FALSE;
    if (name) {
        g_free(console->next->id);
        console->next->id = g_strdup(after(name, NAME_PROMPT));
        return TRUE;
    }
    const char *system = after(text, "OPERATING SYSTEM:");
    g_autofree char *item = system ? g_strconcat("OS: ", system, NULL) : g_strdup(text);
    const gboolean known = br_component_kind_at(item) != BR_COMPONENT_UNKNOWN;
    for (gsize i = 1; !known && *item && g_ascii_isupper(item[i]); i++)
        item[i] = g_ascii_tolower(item[i]);
    const BrComponentKind kind = br_component_kind_at(item);
    if (kind != BR_COMPONENT_UNKNOWN)
        br_components_parse(console->next, kind, item);
    return kind != BR_COMPONENT_UNKNOWN;
}

static BrRow *define_row(const Console *console, const char *unit)
{
    BrRow *row = br_row_copy_definition(console->test.definition);
    if (console->label && !g_str_equal(console->label, "Test Results:")) {
        g_free(row->description);
        row->description = g_strndup(console->label, strlen(console->label) - 1);
    }
    g_free(row->unit);
    row->unit = g_strdup(unit);
    row->proportion = br_phoronix_proportion(unit);
    br_phoronix_identify(row);
    return row;
}

/* The figure is the file's own. Trials that do not add up to it were edited, or belong to something else. */
static void attach_trials(const Console *console, BrValue *value, const char *quantifier, const char *printed)
{
    const double figure = value->value;
    double lowest = INFINITY, highest = -INFINITY;
    for (guint i = 0; console->label && i < console->trials->len; i++) {
        const double trial = g_array_index(console->trials, double, i);
        br_value_add_sample(value, trial);
        lowest = fmin(lowest, trial);
        highest = fmax(highest, trial);
    }
    const double expected = !quantifier ? value->value : g_str_equal(quantifier, "MIN") ? lowest : highest;
    const char *point = strchr(printed, '.');
    const double digit = point ? pow(10, -(double)strlen(point + 1)) : 1;
    if (value->samples->len > 0 && !(fabs(expected - figure) <= digit + fabs(figure) * 1e-9)) {
        br_result_warn(console->result, "line %u: the trials do not give %s, so they are left out",
                       console->line, printed);
        g_array_set_size(value->samples, 0);
    }
    value->value = figure;
}

/* "1405 Milliseconds". `quantifier` is NULL for the mean. */
static gboolean read_figure(Console *console, const char *text, const char *quantifier, GError **error)
{
    g_autofree char *printed = g_strndup(text, strcspn(text, " \t"));
    double figure;
    if (!br_number_parse(printed, &figure))
        return br_fail(error, BR_ERROR_INPUT, "\"%s\" is not a number", printed);
    if (console->latest && quantifier) {
        *(g_str_equal(quantifier, "MIN") ? &console->latest->min : &console->latest->max) = figure;
        return TRUE;
    }
    if (!console->test.started || (console->test.answered && !console->label)) {
        br_result_warn(console->result, "line %u: the figure %.60s belongs to no test, and is left out",
                       console->line, text);
        return TRUE;
    }
    g_autoptr(BrRow) row = define_row(console, after(text, printed));
    row->quantifier = g_strdup(quantifier);
    BrValue *value = figure == 0 ? br_value_new_missing(BR_STATUS_FAILED, "This test failed to run properly.")
                                 : br_value_new(figure);
    if (figure != 0)
        attach_trials(console, value, quantifier, printed);
    if (figure != 0 && console->test.failure)
        br_value_add_flag(value, BR_FLAG_FAILED_TRIALS);
    put_value(console, row, value);
    console->latest = value;
    return TRUE;
}

/* "PASS (Test Pass / Fail)" */
static void read_verdict(Console *console, const char *text)
{
    g_autofree char *words = g_strndup(text, strcspn(text, " "));
    const char *scale = after(text + strlen(words), " (");
    g_autofree char *unit = scale && *scale ? g_strndup(scale, strlen(scale) - 1) : g_strdup("");
    console->label = NULL;
    g_autoptr(BrRow) row = define_row(console, unit);
    put_value(console, row, br_figure_from_words(words));
}

/* Bars with no title follow a result when the file that it is saved to has other identities. */
static gboolean skip_own_bars(Console *console, const char *text)
{
    const char *end;
    BrTextEntry entry;
    const gboolean follows = console->latest && (br_text_find_direction(text, &end) != NULL);
    console->in_bars = follows || (console->in_bars && br_text_find_entry(text, &entry));
    if (follows && console->own_bars == 0)
        console->own_bars = console->line;
    return console->in_bars;
}

/* Sets `taken` unless the line is left for the reader of bars. */
static gboolean read_line(Console *console, const char *text, gboolean *taken, GError **error)
{
    static const char *const figures[][2] = {{"Average:", NULL}, {"Minimum:", "MIN"}, {"Maximum:", "MAX"}};
    double trial;
    *taken = TRUE;
    if (console->label && br_number_parse(text, &trial)) {
        g_array_append_val(console->trials, trial);
        *taken = FALSE;
        return TRUE;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
        const char *figure = after(text, figures[i][0]);
        if (figure && br_figure_is_numeric(figure)) {
            const gboolean ok = read_figure(console, figure, figures[i][1], error);
            console->label = NULL;
            return ok;
        }
    }
    if (console->latest && (after(text, "Deviation:") || after(text, "Samples:")))
        return TRUE;
    if (console->test.started && !console->test.answered && after(text, "Final:"))
        read_verdict(console, after(text, "Final:"));
    else
        *taken = skip_own_bars(console, text) || read_heading(console, text) ||
                 read_progress(console, text) || read_system(console, text);
    console->latest = NULL;
    console->label = g_str_has_suffix(text, ":") ? text : NULL;
    g_array_set_size(console->trials, 0);
    return TRUE;
}

/* The lines that are taken become blank in `rest`, which is a copy of `text`. */
static gboolean read_lines(Console *console, char *text, char *rest, GError **error)
{
    for (char *at = text; at;) {
        char *line = strsep(&at, "\n");
        const gsize length = strlen(line);
        gboolean taken = FALSE;
        console->line++;
        if (!*g_strstrip(line))
            continue;
        const char *last_figure = at ? NULL : after(line, "Average:");
        if (last_figure && !strchr(last_figure, ' '))
            break; /* it is cut off within the figure */
        if (last_figure && br_phoronix_proportion(strchr(last_figure, ' ') + 1) == BR_PROPORTION_UNKNOWN)
            br_result_warn(console->result, "line %u: the file may be cut off within the unit",
                           console->line);
        const char *label = console->label;
        if (!read_line(console, line, &taken, error) || !br_result_check_size(console->result, error)) {
            g_prefix_error(error, "line %u: ", console->line);
            return FALSE;
        }
        /* A title or a label is known for one only by what follows it. */
        const gboolean heads = label && (console->latest || console->test.line == console->line);
        for (gsize i = (gsize)((heads ? label : line) - text); taken && text + i < line + length; i++)
            rest[i] = rest[i] == '\n' ? '\n' : ' ';
    }
    end_test(console);
    return TRUE;
}

static BrResult *read_console(const BrInput *input, GError **error)
{
    g_autoptr(BrResult) result = br_result_new(NULL);
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree char *text = g_strdup(input->text);
    g_autofree char *rest = g_strdup(input->text);
    Console console = {.result = result, .trials = trials};
    const gboolean ok = read_lines(&console, text, rest, error);
    br_row_free(console.test.definition);
    br_identity_free(console.next);
    br_identity_free(console.described);
    if (!ok)
        return NULL;
    if (!br_console_add_bars(result, rest) && console.own_bars > 0)
        br_result_warn(result, "line %u: bars with no title, of runs that were saved earlier, are left out",
                       console.own_bars);
    for (guint i = 0; i < result->identities->len; i++)
        json_object_del(((BrIdentity *)result->identities->pdata[i])->details, BR_CONSOLE_NAME);
    if (result->identities->len > 0)
        return g_steal_pointer(&result);
    br_fail(error, BR_ERROR_INPUT, "%s",
            result->warnings->len > 0
                ? (const char *)result->warnings->pdata[0]
                : "no test of the Phoronix Test Suite starts on a line of its own; if line "
                  "breaks were lost, copy it again");
    return NULL;
}

static BrMatch detect(const BrInput *input)
{
    const char *trial = strstr(input->text, TRIAL_START "1");
    const char *sign = trial ? trial : strstr(input->text, " Trial Run Count:");
    if (!sign || g_str_has_prefix(input->text, "<?xml"))
        return BR_MATCH_NONE;
    const char *line = memrchr(input->text, '\n', (gsize)(sign - input->text));
    return line && (!trial || line + 1 + strspn(line + 1, " \t") == trial) ? BR_MATCH_CERTAIN
                                                                           : BR_MATCH_LIKELY;
}

const BrFormat br_format_pts_console = {
    .name = "pts-console",
    .summary = "what the Phoronix Test Suite prints while it runs",
    .detect = detect,
    .read = read_console,
    .includes = "text",
};
