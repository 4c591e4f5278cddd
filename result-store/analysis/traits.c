#include "result-store/analysis/traits.h"

#include <math.h>

#include "result-store/analysis/wording.h"

enum {
    SIZE_DIGITS = 3
};

typedef struct {
    GPtrArray *traits;
    GHashTable *by_name;
} Collector;

static void variant_free(gpointer variant)
{
    g_ptr_array_unref(((BrVariant *)variant)->identities);
    g_free(variant);
}

static void trait_free(gpointer data)
{
    BrTrait *trait = data;
    g_ptr_array_unref(trait->variants);
    g_hash_table_unref(trait->texts);
    g_free(trait);
}

static void collect(Collector *collector, const BrIdentity *identity, const char *name, const char *text)
{
    if (!text || !*text)
        return;
    BrTrait *trait = g_hash_table_lookup(collector->by_name, name);
    if (!trait) {
        trait = g_new(BrTrait, 1);
        *trait = (BrTrait){name, g_ptr_array_new_with_free_func(variant_free), g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(collector->by_name, (gpointer)name, trait);
        g_ptr_array_add(collector->traits, trait);
    }
    g_hash_table_insert(trait->texts, (gpointer)identity, (gpointer)text);
}

static void collect_components(Collector *collector, const BrIdentity *identity, json_t *components)
{
    const char *name;
    json_t *text;
    json_object_foreach (components, name, text)
        collect(collector, identity, name, json_string_value(text));
}

static void find_variants(BrTrait *trait, const GPtrArray *identities)
{
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < identities->len; i++) {
        const char *text = g_hash_table_lookup(trait->texts, identities->pdata[i]);
        const char *key = text ? text : "";
        BrVariant *variant = g_hash_table_lookup(by_text, key);
        if (!variant) {
            variant = g_new(BrVariant, 1);
            *variant = (BrVariant){text, g_ptr_array_new()};
            g_hash_table_insert(by_text, (gpointer)key, variant);
            g_ptr_array_add(trait->variants, variant);
        }
        g_ptr_array_add(variant->identities, identities->pdata[i]);
    }
}

static void collect_variables(Collector *collector, const GPtrArray *identities)
{
    const guint first = collector->traits->len;
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        const char *name;
        json_t *text;
        json_object_foreach (identity->variables, name, text)
            collect(collector, identity, name,
                    json_string_length(text) > 0 ? json_string_value(text) : "(empty)");
    }
    for (guint trait = first; trait < collector->traits->len; trait++) {
        GHashTable *texts = ((BrTrait *)collector->traits->pdata[trait])->texts;
        for (guint i = 0; i < identities->len; i++)
            if (((const BrIdentity *)identities->pdata[i])->variables &&
                !g_hash_table_contains(texts, identities->pdata[i]))
                g_hash_table_insert(texts, identities->pdata[i], (gpointer) "(not set)");
    }
}

/* Tuning a kernel moves its figure, so benchrun's own version matters where runs differ in it. */
static void collect_releases(Collector *collector, const GPtrArray *identities)
{
    const char *first = NULL;
    gboolean differ = FALSE;
    for (guint i = 0; i < identities->len; i++) {
        const char *release =
            br_json_get_text(((BrIdentity *)identities->pdata[i])->details, BR_DETAIL_RELEASE);
        first = first ? first : release;
        differ |= release && !g_str_equal(release, first);
    }
    for (guint i = 0; differ && i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        collect(collector, identity, "benchrun", br_json_get_text(identity->details, BR_DETAIL_RELEASE));
    }
}

/* An idle card lowers its link's speed, so this gives the width in use and the most speed that the card has.
 */
static BrWord describe_link(const json_t *link)
{
    const double width = br_json_get_number(link, "width"),
                 most_width = br_json_get_number(link, "max_width");
    const double speed_gts = br_json_get_number(link, "max_speed_gts");
    const BrWord lanes =
        width < most_width ? br_word("x%g of %g lanes", width, most_width) : br_word("x%g", width);
    /* 2.5, 5, 8, 16, 32, ... GT/s */
    const double generation = speed_gts < 8 ? floor(speed_gts / 2.5) : round(log2(speed_gts));
    if (!(width > 0))
        return br_word("%s", "");
    return generation >= 1 ? br_word("%s, up to PCIe %g.0", lanes.text, generation) : lanes;
}

/* The texts are interned, since a trait only borrows them. */
static void collect_card(Collector *collector, const GPtrArray *identities)
{
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        if (identity->device->memory_bytes > 0)
            collect(collector, identity, "Device memory",
                    g_intern_string(br_word_bytes(identity->device->memory_bytes, SIZE_DIGITS).text));
        collect(collector, identity, "PCIe link",
                g_intern_string(describe_link(json_object_get(identity->device->json, "pcie")).text));
    }
}

static GPtrArray *collect_all(const BrResult *result, gboolean with_card)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Collector collector = {g_ptr_array_new_with_free_func(trait_free), by_name};
    BrIdentity *const *identities = (BrIdentity *const *)result->identities->pdata;
    for (guint i = 0; i < result->identities->len; i++)
        collect(&collector, identities[i], "Device", identities[i]->device->name);
    if (with_card)
        collect_card(&collector, result->identities);
    for (guint i = 0; i < result->identities->len; i++)
        collect(&collector, identities[i], "API", identities[i]->device->api);
    for (guint i = 0; i < result->identities->len; i++)
        collect(&collector, identities[i], "Driver", identities[i]->device->driver);
    for (guint i = 0; i < result->identities->len; i++)
        collect(&collector, identities[i], "Driver library", identities[i]->device->library);
    for (guint i = 0; i < result->identities->len; i++)
        collect_components(&collector, identities[i], identities[i]->hardware);
    for (guint i = 0; i < result->identities->len; i++)
        collect_components(&collector, identities[i], identities[i]->software);
    collect_variables(&collector, result->identities);
    collect_releases(&collector, result->identities);
    for (guint i = 0; i < collector.traits->len; i++)
        find_variants(collector.traits->pdata[i], result->identities);
    return collector.traits;
}

GPtrArray *br_traits(const BrResult *result)
{
    return collect_all(result, FALSE);
}

static gint differing_first(gconstpointer a, gconstpointer b)
{
    return br_trait_differs(*(BrTrait *const *)b) - br_trait_differs(*(BrTrait *const *)a);
}

GPtrArray *br_traits_for_report(const BrResult *result)
{
    GPtrArray *traits = collect_all(result, TRUE);
    g_ptr_array_sort(traits, differing_first);
    return traits;
}

gboolean br_trait_differs(const BrTrait *trait)
{
    return trait->variants->len > 1;
}
