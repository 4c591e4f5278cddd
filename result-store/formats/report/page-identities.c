/* What ran, what went wrong, and how to run it again. */
#include "result-store/analysis/annotations.h"
#include "result-store/analysis/groups.h"
#include "result-store/analysis/traits.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/page.h"

enum {
    MAX_COLUMNS = 6,
    MAX_LINES = 40,
    MAX_VARIANTS = 8,
};

static const char *text_of(const BrTrait *trait, const BrIdentity *identity)
{
    const char *text = g_hash_table_lookup(trait->texts, identity);
    return text ? text : "\u2013";
}

static void write_columns(const BrPage *page, const BrTrait *trait)
{
    const GPtrArray *identities = page->result->identities;
    for (guint i = 0; i < identities->len; i++)
        br_emit_xml(page->out, "<td data-id=\"%u\">%s</td>", i, text_of(trait, identities->pdata[i]));
}

static void write_variants(const BrPage *page, const BrTrait *trait)
{
    g_string_append(page->out, "<td>");
    for (guint i = 0; i < MIN(trait->variants->len, MAX_VARIANTS); i++) {
        const BrVariant *variant = trait->variants->pdata[i];
        g_autofree char *ids = br_words_ids(variant->identities);
        br_emit_xml(page->out, "<div>%s <small>%s</small></div>",
                    variant->text ? variant->text : "(not stated)", br_trait_differs(trait) ? ids : "");
    }
    if (trait->variants->len > MAX_VARIANTS)
        br_emit_xml(page->out, "<div>and %u more</div>", trait->variants->len - MAX_VARIANTS);
    g_string_append(page->out, "</td>");
}

static void write_header(const BrPage *page)
{
    g_string_append(page->out, "<thead><tr><td></td>");
    for (guint i = 0; i < page->result->identities->len; i++) {
        const BrIdentity *identity = page->result->identities->pdata[i];
        br_emit_xml(
            page->out,
            "<th data-id=\"%u\"><i class=\"swatch\" style=\"--colour:%s\"></i>%s<br><small>%s%s</small></th>",
            i, br_colour(i, page->result->identities->len), identity->id,
            identity->timestamp ? identity->timestamp : "", identity->incomplete ? " unfinished" : "");
    }
    g_string_append(page->out, "</tr></thead>");
}

/* A line per identity, and a column for each of `traits`. */
static void write_by_identity(const BrPage *page, const GPtrArray *traits)
{
    g_string_append(
        page->out,
        "<div class=\"scroll\" tabindex=\"0\"><table class=\"systems\"><thead><tr><th>System</th>");
    for (guint i = 0; i < traits->len; i++)
        br_emit_xml(page->out, "<th>%s</th>", ((const BrTrait *)traits->pdata[i])->name);
    g_string_append(page->out, "</tr></thead><tbody>\n");
    for (guint i = 0; i < page->result->identities->len; i++) {
        const BrIdentity *identity = page->result->identities->pdata[i];
        br_emit_xml(page->out, "<tr data-id=\"%u\"><td><b>%s</b></td>", i, identity->id);
        for (guint j = 0; j < traits->len; j++)
            br_emit_xml(page->out, "<td>%s</td>", text_of(traits->pdata[j], identity));
        g_string_append(page->out, "</tr>\n");
    }
    g_string_append(page->out, "</tbody></table></div>\n");
}

static void write_by_trait(const BrPage *page, const GPtrArray *traits, gboolean side_by_side)
{
    g_string_append(page->out, "<div class=\"scroll\" tabindex=\"0\"><table class=\"systems\">");
    if (side_by_side)
        write_header(page);
    g_string_append(page->out, "<tbody>\n");
    for (guint i = 0; i < traits->len; i++) {
        const BrTrait *trait = traits->pdata[i];
        br_emit_xml(page->out, "<tr><th scope=\"row\">%s</th>", trait->name);
        (side_by_side ? write_columns : write_variants)(page, trait);
        g_string_append(page->out, "</tr>\n");
    }
    g_string_append(page->out, "</tbody></table></div>\n");
}

/* Not merely one text that some identities leave out. */
static gboolean has_two_texts(const BrTrait *trait)
{
    guint texts = 0;
    for (guint i = 0; i < trait->variants->len; i++)
        texts += ((const BrVariant *)trait->variants->pdata[i])->text != NULL;
    return texts > 1;
}

void br_page_identities(const BrPage *page)
{
    g_autoptr(GPtrArray) traits = br_traits_for_report(page->result);
    if (traits->len == 0)
        return;
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    g_autoptr(GPtrArray) differing = g_ptr_array_new();
    for (guint i = 0; i < traits->len; i++)
        g_ptr_array_add(has_two_texts(traits->pdata[i]) ? differing : shared, traits->pdata[i]);
    const guint count = page->result->identities->len;
    br_page_section(page, "systems", "Systems");
    if (count <= MAX_COLUMNS)
        write_by_trait(page, count == 1 ? shared : differing, TRUE);
    else if (differing->len > 0 && count <= MAX_LINES)
        write_by_identity(page, differing);
    else if (differing->len > 0)
        write_by_trait(page, differing, FALSE);
    if (count > 1 && shared->len > 0) {
        br_emit_xml(page->out,
                    "<details%s><summary>What the systems share, as far as they state it</summary>",
                    differing->len ? "" : " open");
        write_by_trait(page, shared, FALSE);
        g_string_append(page->out, "</details>\n");
    }
    g_string_append(page->out, "</section>\n");
}

/* Takes `lines`. */
static void write_list_section(const BrPage *page, const char *id, const char *title, GPtrArray *lines)
{
    if (lines->len == 0) {
        g_ptr_array_unref(lines);
        return;
    }
    br_page_section(page, id, title);
    br_page_list(page, "findings", lines);
    g_string_append(page->out, "</section>\n");
}

void br_page_annotations(const BrPage *page)
{
    write_list_section(page, "about", "About this result", br_words_annotations(page->result, NULL));
}

void br_page_problems(const BrPage *page)
{
    write_list_section(page, "methods", "The methods differ", br_words_methods(page->result));
    write_list_section(page, "failures", "Failures", br_words_remarks(page->result, BR_REMARK_FAILED));
    write_list_section(page, "audit", "Audit findings",
                       br_words_remarks(page->result, BR_REMARK_FLAGGED | BR_REMARK_NOISY));
}

static char *command_of(const BrIdentity *identity)
{
    const char *command = br_json_get_text(identity->details, "command");
    GString *line = g_string_new(NULL);
    const char *name;
    json_t *value, *variables = command ? identity->variables : NULL;
    json_object_foreach (variables, name, value) {
        g_autofree char *given = g_strconcat("--env[ =]'?", name, "=", NULL);
        const gboolean is_name = g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", name, 0, 0);
        if (!is_name || !json_is_string(value) || g_regex_match_simple(given, command, 0, 0))
            continue;
        g_autofree char *word = g_shell_quote(json_string_value(value));
        g_string_append_printf(line, "%s=%s ", name, word);
    }
    return g_string_free(g_string_append(line, command ? command : ""), FALSE);
}

void br_page_commands(const BrPage *page)
{
    g_autoptr(GPtrArray) commands = br_groups(page->result->identities, command_of);
    if (commands->len == 1 && !*((const BrGroup *)commands->pdata[0])->name)
        return;
    br_page_section(page, "repeat", "Repeat the run");
    for (guint i = 0; i < MIN(commands->len, MAX_LINES); i++) {
        const BrGroup *group = commands->pdata[i];
        g_autofree char *ids = br_words_ids(group->identities);
        if (*group->name)
            br_emit_xml(page->out, "<small>%s</small><pre>%s</pre>\n", ids, group->name);
    }
    if (commands->len > MAX_LINES)
        br_emit_xml(page->out, "<p>and %u more</p>\n", commands->len - MAX_LINES);
    g_string_append(page->out, "</section>\n");
}
