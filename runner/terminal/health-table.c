#include "runner/terminal/health-table.h"

#include <string.h>

#include "result-store/analysis/health/check.h"
#include "result-store/model/word.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

#define MOST_LISTED 16     /* of more devices, those that pass are only counted */
#define MOST_SPELLED_OUT 3 /* of more with trouble, the first stands for all that have the same causes */
#define MOST_NAMED 8
#define INDENT_COLUMNS 24
#define DEFAULT_COLUMNS 110
#define LEAST_TEXT_COLUMNS 40

static const BrStyle styles[BR_HEALTH_VERDICTS] = {BR_STYLE_GOOD, BR_STYLE_WARN, BR_STYLE_WARN, BR_STYLE_BAD};

/* The bytes of `text` that go on this line: whole clauses, or else on a terminal whole words. */
static gsize line_length(const char *text, guint columns)
{
    const gsize room =
        MAX(columns ? columns : DEFAULT_COLUMNS, INDENT_COLUMNS + LEAST_TEXT_COLUMNS) - INDENT_COLUMNS;
    if (strlen(text) <= room)
        return strlen(text);
    const char *end = g_strrstr_len(text, (gssize)room, "; ");
    if (end)
        return (gsize)(end - text) + 1;
    end = columns ? g_strrstr_len(text, (gssize)room, " ") : strstr(text, "; ");
    return end ? (gsize)(end - text) + 1 : strlen(text);
}

static void add_text(BrTable *table, const char *name, const char *word, BrStyle style, const char *text,
                     guint columns)
{
    do {
        const gsize length = line_length(text, columns);
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "  %s", name);
        br_table_cell(table, style, "%s", word);
        br_table_tail(table, BR_STYLE_PLAIN, "%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
        name = word = "";
    } while (*text);
}

/* A device that was busy or hung leaves every other check unknown, which needs no saying. */
static gboolean deserves_words(const BrDeviceHealth *device, BrCheckKind kind, gboolean whole)
{
    const BrCheck *check = &device->checks[kind];
    if (kind != BR_CHECK_DEVICE && device->checks[BR_CHECK_DEVICE].message &&
        check->diagnosis.verdict == BR_HEALTH_UNKNOWN)
        return FALSE;
    return check->message && (whole || br_check_weight(check) != BR_HEALTH_PASS);
}

static void add_details(BrTable *table, const BrDeviceHealth *device, gboolean whole, guint columns)
{
    const BrDevice *card = device->identity ? device->identity->device : NULL;
    const char *const facts[] = {card ? card->name : NULL, card ? card->pci : NULL, card ? card->api : NULL};
    g_autoptr(GString) heading = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++)
        if (facts[i] && !strstr(device->id, facts[i]))
            g_string_append_printf(heading, "%s%s", heading->len ? ", " : ": ", facts[i]);
    br_table_line(table, BR_STYLE_BOLD, "%s%s", device->id, heading->str);
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++) {
        const BrCheck *check = &device->checks[kind];
        if (!deserves_words(device, kind, whole))
            continue;
        add_text(table, br_check_name(kind), br_health_verdict_name(check->diagnosis.verdict),
                 styles[check->diagnosis.verdict], check->message, columns);
        if (check->diagnosis.advice)
            add_text(table, "", "try", BR_STYLE_DIM, check->diagnosis.advice, columns);
    }
}

static gboolean has_same_causes(const BrDeviceHealth *device, const BrDeviceHealth *other)
{
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++) {
        const BrCheck *own = &device->checks[kind], *others = &other->checks[kind];
        if (br_check_weight(own) != br_check_weight(others) ||
            (br_check_weight(own) != BR_HEALTH_PASS &&
             !g_str_equal(own->diagnosis.cause, others->diagnosis.cause)))
            return FALSE;
    }
    return TRUE;
}

static void add_troubled(BrTable *table, const GPtrArray *devices, guint columns)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < devices->len; i++)
        if (br_device_health_verdict(devices->pdata[i]) != BR_HEALTH_PASS)
            g_ptr_array_add(left, devices->pdata[i]);
    const gboolean folds = left->len > MOST_SPELLED_OUT;
    while (left->len > 0) {
        const BrDeviceHealth *first = left->pdata[0];
        g_autoptr(GString) alike = g_string_new(NULL);
        guint kept = 0;
        for (guint i = 1; i < left->len; i++) {
            BrDeviceHealth *device = left->pdata[i];
            if (folds && has_same_causes(first, device))
                g_string_append_printf(alike, "%s%s", alike->len > 0 ? "; " : "", device->id);
            else
                left->pdata[kept++] = device;
        }
        g_ptr_array_set_size(left, (int)kept);
        add_details(table, first, FALSE, columns);
        if (alike->len > 0)
            add_text(table, "", "also", BR_STYLE_DIM, alike->str, columns);
        br_table_row(table);
    }
}

static gboolean is_listed(const GPtrArray *devices, const BrDeviceHealth *device)
{
    return devices->len <= MOST_LISTED || br_device_health_verdict(device) != BR_HEALTH_PASS;
}

static void print_overview(const GPtrArray *devices, FILE *stream)
{
    gboolean shown[BR_CHECK_KINDS] = {0}, any = FALSE;
    for (guint i = 0; i < devices->len; i++)
        for (BrCheckKind kind = 0; is_listed(devices, devices->pdata[i]) && kind < BR_CHECK_KINDS; kind++)
            any |= shown[kind] |= ((const BrDeviceHealth *)devices->pdata[i])->checks[kind].message != NULL;
    if (!any)
        return;
    g_autoptr(BrTable) table = br_table_new("l");
    br_table_header(table, "", "verdict", NULL);
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++)
        if (shown[kind])
            br_table_cell(table, BR_STYLE_BOLD, "%s", br_check_name(kind));
    for (guint i = 0; i < devices->len; i++) {
        const BrDeviceHealth *device = devices->pdata[i];
        const BrHealthVerdict verdict = br_device_health_verdict(device);
        if (!is_listed(devices, device))
            continue;
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "%s", device->id);
        br_table_cell(table, styles[verdict], "%s", br_health_verdict_name(verdict));
        for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++) {
            const BrCheck *check = &device->checks[kind];
            if (shown[kind])
                br_table_cell(table, check->message ? styles[check->diagnosis.verdict] : BR_STYLE_DIM, "%s",
                              check->message ? br_health_verdict_name(check->diagnosis.verdict) : "-");
        }
    }
    br_table_row(table);
    br_table_print(table, stream);
}

static const char *first_cause(const BrDeviceHealth *device, BrHealthVerdict verdict)
{
    BrCheckKind kind = 0;
    while (br_check_weight(&device->checks[kind]) != verdict)
        kind++;
    return device->checks[kind].diagnosis.cause;
}

static void add_summary(BrTable *table, const GPtrArray *devices)
{
    const BrHealthVerdict worst = br_health_verdict(devices);
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < devices->len; i++) {
        const BrDeviceHealth *device = devices->pdata[i];
        if (br_device_health_verdict(device) != worst || ++count > MOST_NAMED || worst == BR_HEALTH_PASS)
            continue;
        g_string_append_printf(names, "%s%s (%s)", count > 1 ? ", " : ": ", device->id,
                               first_cause(device, worst));
    }
    br_table_line(table, styles[worst], "%s: %u of %s%s%s", br_health_verdict_name(worst), count,
                  br_word_count(devices->len, "device").text, names->str,
                  names->len > 0 && count > MOST_NAMED ? ", ..." : "");
}

void br_print_health(const GPtrArray *devices, FILE *stream)
{
    if (devices->len > 1)
        print_overview(devices, stream);
    g_autoptr(BrTable) table = br_table_new("l");
    if (devices->len == 1)
        add_details(table, devices->pdata[0], TRUE, br_output_columns(stream));
    else
        add_troubled(table, devices, br_output_columns(stream));
    add_summary(table, devices);
    br_table_print(table, stream);
}
