#include "runner/cli/findings.h"

#include "runner/cli/source.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

BrResult *br_findings_load(const BrCall *call, double *threshold, GError **error)
{
    const BrFindingsOptions *options = call->options;
    return br_option_percent("--threshold", options->threshold, 99, threshold, error)
               ? br_source_load_all_to_depth(call->operands, BR_DEPTH_SUMMARIES, error)
               : NULL;
}

static BrStyle style_of(const BrFinding *finding)
{
    if (finding->kind == BR_FINDING_STEP && finding->ratio > 1)
        return BR_STYLE_GOOD;
    const gboolean mild = finding->kind == BR_FINDING_UNDERREPORTED || finding->kind == BR_FINDING_NOISY ||
                          finding->kind == BR_FINDING_THROTTLED;
    return mild ? BR_STYLE_WARN : BR_STYLE_BAD;
}

static void add_heading(BrTable *table, const BrIdentity *identity)
{
    const char *const facts[] = {identity->device->name, identity->host, identity->timestamp};
    g_autoptr(GString) heading = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++)
        if (facts[i] && !g_str_equal(facts[i], identity->id))
            g_string_append_printf(heading, "%s%s", heading->len ? ", " : ": ", facts[i]);
    br_table_line(table, BR_STYLE_BOLD, "%s%s", identity->id, heading->str);
}

static void add_indented(BrTable *table, BrStyle style, const char *label, const char *text)
{
    br_table_row(table);
    br_table_cell(table, style, "  %s", label);
    br_table_tail(table, BR_STYLE_PLAIN, "%s", text);
}

/* The rows of one identity mostly share their clues, so each is given once. */
static void add_identity(BrTable *table, const GPtrArray *own)
{
    add_heading(table, ((const BrFinding *)own->pdata[0])->identity);
    g_autoptr(GPtrArray) clues = g_ptr_array_new();
    for (guint i = 0; i < own->len; i++) {
        const BrFinding *finding = own->pdata[i];
        g_autofree char *label = br_row_label(finding->row);
        add_indented(table, style_of(finding), br_finding_kind_name(finding->kind), label);
        add_indented(table, BR_STYLE_PLAIN, "", finding->message);
        if (finding->clues)
            g_ptr_array_extend(clues, finding->clues, NULL, NULL);
    }
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < clues->len; i++)
        if (g_hash_table_add(given, clues->pdata[i]))
            add_indented(table, BR_STYLE_DIM, "clue", clues->pdata[i]);
    br_table_row(table);
}

static void add_summary(BrTable *table, const BrFindings *findings, guint identities)
{
    g_autoptr(GString) counts = g_string_new(NULL);
    for (BrFindingKind kind = 0; kind < BR_FINDING_KIND_COUNT; kind++) {
        const guint count = br_findings_count(findings, kind);
        if (count > 0)
            g_string_append_printf(counts, "%s%u %s%s", counts->len ? ", " : "", count,
                                   br_finding_kind_name(kind),
                                   kind == BR_FINDING_STEP && count > 1 ? "s" : "");
    }
    if (findings->judged == 0 && counts->len == 0) {
        br_table_line(table, BR_STYLE_WARN, "Nothing could be judged.");
        return;
    }
    const guint held = findings->coverage ? findings->coverage->counts[BR_GAP_NONE] : findings->judged;
    g_autofree char *caveat = held == findings->judged ? g_strdup("")
                              : held == 0              ? g_strdup(" None could be held against a limit.")
                                          : g_strdup_printf(" %u of them could not be held against a limit.",
                                                            findings->judged - held);
    br_table_line(table, held == 0 ? BR_STYLE_WARN : BR_STYLE_PLAIN, "%s in %u %s of %u %s.%s",
                  counts->len ? counts->str : "No finding", findings->judged,
                  findings->judged == 1 ? "value" : "values", identities,
                  identities == 1 ? "identity" : "identities", caveat);
}

static void print_text(const BrFindings *findings, const BrResult *result)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_identity = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->items->len; i++) {
        BrFinding *finding = findings->items->pdata[i];
        if (!g_hash_table_contains(by_identity, finding->identity)) {
            g_ptr_array_add(lists, g_ptr_array_new());
            g_hash_table_insert(by_identity, (gpointer)finding->identity, lists->pdata[lists->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_identity, finding->identity), finding);
    }
    g_autoptr(BrTable) table = br_table_new("l");
    for (guint i = 0; i < lists->len; i++)
        add_identity(table, lists->pdata[i]);
    add_summary(table, findings, result->identities->len);
    br_table_print(table, stdout);
}

void br_findings_print(const BrFindings *findings, const BrResult *result, gboolean json)
{
    br_print_warnings(result->warnings);
    if (json) {
        g_autoptr(json_t) document = br_findings_to_json(findings);
        br_print_json(document);
    } else {
        print_text(findings, result);
    }
    for (guint i = 0; i < findings->notes->len; i++)
        br_print_note("Note: %s", (const char *)findings->notes->pdata[i]);
}
