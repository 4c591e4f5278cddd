#include "result-store/model/card-record.h"

#include <math.h>

static const char *const card_names[BR_CARD_FIGURES] = {
    [BR_CARD_CORRECTED] = "ecc_corrected",
    [BR_CARD_UNCORRECTABLE] = "ecc_uncorrectable",
    [BR_CARD_RETIRED] = "retired",
    [BR_CARD_RETIREMENT_PENDING] = "retirement_pending",
    [BR_CARD_RETIREMENT_FAILED] = "retirement_failed",
    [BR_CARD_REPLAYS] = "pcie_replays",
    [BR_CARD_NVLINKS] = "nvlinks",
    [BR_CARD_NVLINKS_UP] = "nvlinks_up",
    [BR_CARD_LOST] = "lost",
    [BR_CARD_POWER_LIMIT_W] = "power_limit_w",
    [BR_CARD_DEFAULT_POWER_LIMIT_W] = "default_power_limit_w",
};

static const char *const link_names[BR_LINK_FIGURES] = {
    [BR_LINK_SPEED_GTS] = "speed_gts",         [BR_LINK_WIDTH] = "width",
    [BR_LINK_MAX_SPEED_GTS] = "max_speed_gts", [BR_LINK_MAX_WIDTH] = "max_width",
    [BR_LINK_CARD_WIDTH] = "card_width",
};

BrCardRecord br_card_record_blank(void)
{
    return br_card_record_from_json(NULL);
}

void br_card_record_add_xid(BrCardRecord *record, guint xid)
{
    for (guint i = 0; i < record->xid_count; i++)
        if (record->xids[i] == xid)
            return;
    if (record->xid_count < BR_MOST_XIDS)
        record->xids[record->xid_count++] = xid;
}

static void write_figures(json_t *json, const char *member, const char *const *names, const double *figures,
                          guint count)
{
    g_autoptr(json_t) object = json_object();
    for (guint i = 0; i < count; i++)
        br_json_set_number(object, names[i], figures[i]);
    br_json_set_filled(json, member, object);
}

json_t *br_card_record_to_json(const BrCardRecord *record)
{
    json_t *json = json_object();
    write_figures(json, "before", card_names, record->before, BR_CARD_FIGURES);
    write_figures(json, "after", card_names, record->after, BR_CARD_FIGURES);
    write_figures(json, "link", link_names, record->link, BR_LINK_FIGURES);
    g_autoptr(json_t) xids = json_array();
    for (guint i = 0; i < record->xid_count; i++)
        json_array_append_new(xids, json_integer(record->xids[i]));
    br_json_set_filled(json, "xids", xids);
    return json;
}

static void read_figures(const json_t *object, const char *const *names, double *figures, guint count)
{
    for (guint i = 0; i < count; i++)
        figures[i] = br_json_get_number(object, names[i]);
}

BrCardRecord br_card_record_from_json(const json_t *json)
{
    BrCardRecord record = {0};
    read_figures(json_object_get(json, "before"), card_names, record.before, BR_CARD_FIGURES);
    read_figures(json_object_get(json, "after"), card_names, record.after, BR_CARD_FIGURES);
    read_figures(json_object_get(json, "link"), link_names, record.link, BR_LINK_FIGURES);
    const json_t *xids = json_object_get(json, "xids");
    for (gsize i = 0; i < json_array_size(xids); i++)
        br_card_record_add_xid(&record, (guint)json_integer_value(json_array_get(xids, i)));
    return record;
}
