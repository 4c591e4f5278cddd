#include "result-store/formats/phoronix/console-bars.h"

#include <math.h>
#include <string.h>

#include "result-store/formats/phoronix/text-entry.h"
#include "result-store/formats/phoronix/text-read.h"

#define BAR_ROUNDING 0.0051 /* a bar's figure may be cut to two decimals */

typedef struct {
    BrResult *result;
    GHashTable *rows;  /* of the runs, by what an export keeps of them */
    GHashTable *known; /* an identity of the bars to the run that it turned out to be */
} BarJoin;

static char *printed_key(const BrRow *row)
{
    return g_strjoin("\n", br_row_title(row), row->description, row->unit, NULL);
}

/* A later export in the same text has "-2" after its names. */
static gboolean may_be_named(const BrIdentity *run, const char *id)
{
    const char *name = br_json_get_text(run->details, BR_CONSOLE_NAME);
    if (!name || !g_str_has_prefix(id, name))
        return !name;
    id += strlen(name);
    return !*id || (*id == '-' && !id[1 + strspn(id + 1, G_CSET_DIGITS)]);
}

/* The first run that has `bar` as its value in `row`, or NULL. */
static BrIdentity *find_run(const BarJoin *join, const BrRow *row, const BrIdentity *named,
                            const BrValue *bar)
{
    for (guint i = 0; row && i < join->result->identities->len; i++) {
        BrIdentity *run = join->result->identities->pdata[i];
        const BrValue *value = br_row_value(row, run);
        if (value && may_be_named(run, named->id) &&
            fabs(value->value - bar->value) <= (bar->value >= 10 ? BAR_ROUNDING : 0))
            return run;
    }
    return NULL;
}

static void describe_run(const BarJoin *join, BrIdentity *run, const BrIdentity *named)
{
    if (!br_json_get_text(run->details, BR_CONSOLE_NAME)) {
        br_json_set_text(run->details, BR_CONSOLE_NAME, named->id);
        br_result_rename_identity(join->result, run, named->id);
    }
    json_object_update(run->hardware, named->hardware);
    json_object_update(run->software, named->software);
    br_device_update(run->device, named->device->json);
    g_hash_table_insert(join->known, (gpointer)named, run);
}

/* Leaves in `bars` the values that no run has, under the run's own definition of the row. */
static void drop_repeats(const BarJoin *join, const BrResult *export, BrRow *bars)
{
    g_autofree char *key = printed_key(bars);
    BrRow *row = g_hash_table_lookup(join->rows, key);
    if (row && bars->proportion != BR_PROPORTION_UNKNOWN)
        row->proportion = bars->proportion;
    for (guint i = 0; row && i < export->identities->len; i++) {
        const BrIdentity *named = export->identities->pdata[i];
        const BrValue *bar = br_row_value(bars, named);
        BrIdentity *run = bar ? find_run(join, row, named, bar) : NULL;
        if (run) {
            describe_run(join, run, named);
            g_hash_table_remove(bars->values, named);
        }
    }
}

static void add_rest(const BarJoin *join, const BrResult *export, BrRow *bars)
{
    g_autofree char *key = printed_key(bars);
    const BrRow *row = g_hash_table_lookup(join->rows, key);
    for (guint i = 0; g_hash_table_size(bars->values) > 0; i++) {
        BrIdentity *named = export->identities->pdata[i];
        BrValue *bar = br_row_value(bars, named);
        if (!bar)
            continue;
        if (!g_hash_table_contains(join->known, named)) {
            g_autoptr(json_t) json = br_identity_to_json(named);
            g_hash_table_insert(join->known, named,
                                br_result_add_identity(join->result, br_identity_from_json(json, NULL)));
        }
        g_hash_table_steal(bars->values, named);
        br_result_put_value(join->result, row ? row : bars, g_hash_table_lookup(join->known, named), bar);
    }
}

gboolean br_console_add_bars(BrResult *result, char *text)
{
    const BrInput input = {.text = text, .size = strlen(text)};
    if (br_format_text.detect(&input) < BR_MATCH_LIKELY)
        return FALSE;
    g_autoptr(GError) cause = NULL;
    g_autoptr(BrResult) export = br_format_text.read(&input, &cause);
    if (!export) {
        br_result_warn(result, "its bars are left out: %s", cause->message);
        return FALSE;
    }
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    const BarJoin join = {result, rows, known};
    for (guint i = result->rows->len; i-- > 0;)
        g_hash_table_insert(rows, printed_key(result->rows->pdata[i]), result->rows->pdata[i]);
    for (guint i = 0; i < export->rows->len; i++)
        drop_repeats(&join, export, export->rows->pdata[i]);
    for (guint i = 0; i < export->rows->len; i++)
        add_rest(&join, export, export->rows->pdata[i]);
    for (guint i = 0; i < export->warnings->len; i++) {
        const char *warning = export->warnings->pdata[i];
        if (!strstr(warning, BR_TEXT_NOT_RESULTS)) /* a terminal is full of such lines */
            br_result_warn(result, "%s", warning);
    }
    return TRUE;
}
