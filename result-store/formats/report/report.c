#include "result-store/formats/report/report.h"

#include "result-store/analysis/wording.h"

enum {
    MAX_BARS = 40,
    MIN_HISTORY = 12,
};

BrComparison *br_report_comparison(const BrResult *result, const BrWriteOptions *options)
{
    return br_compare(result, options->baseline ? br_result_find_identity(result, options->baseline) : NULL,
                      options->rules);
}

/* One device as far as the descriptions tell, and each run at a time of its own. */
static gboolean is_history(const BrResult *result)
{
    const BrIdentity *first = result->identities->pdata[0];
    g_autoptr(GHashTable) times = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        if (!identity->timestamp || !g_hash_table_add(times, identity->timestamp) ||
            g_strcmp0(first->device->uuid, identity->device->uuid) != 0 ||
            g_strcmp0(first->device->name, identity->device->name) != 0 ||
            g_strcmp0(first->device->api, identity->device->api) != 0 ||
            g_strcmp0(first->host, identity->host) != 0)
            return FALSE;
    }
    return TRUE;
}

BrChart br_report_chart(const BrResult *result, const BrWriteOptions *options)
{
    if (options->chart != BR_CHART_AUTO)
        return options->chart;
    const BrIdentity *first = result->identities->pdata[0];
    const guint count = result->identities->len;
    const gboolean identified = first->device->uuid || first->host;
    if ((count > MAX_BARS || (count >= MIN_HISTORY && identified)) && is_history(result))
        return BR_CHART_HISTORY;
    return count > MAX_BARS ? BR_CHART_FLEET : BR_CHART_BARS;
}

BrRow *br_report_means(const BrComparison *comparison, BrCategory category)
{
    const gboolean overall = category == BR_CATEGORY_COUNT;
    BrRow *means = br_row_new("", overall ? "overall" : br_category_name(category), "", BR_PROPORTION_HIB);
    means->description[0] = g_ascii_toupper(means->description[0]);
    means->normalized_from = g_strdup("");
    br_row_set_value(means, comparison->baseline, br_value_new(1));
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        const BrMean *mean = overall ? &side->overall : &side->categories[category];
        if (mean->rows > 0)
            br_row_set_value(means, side->identity, br_value_new(mean->geomean));
    }
    return means;
}
