#include "result-store/model/identity.h"

#include <math.h>

#include "result-store/model/details.h"
#include "result-store/model/error.h"
#include "result-store/model/number.h"

static const BrDetail fields[] = {
    BR_DETAIL(BrIdentity, health, JSON_STRING),
    BR_DETAIL(BrIdentity, host, JSON_STRING),
    BR_DETAIL(BrIdentity, batch, JSON_STRING),
    BR_DETAIL(BrIdentity, concurrency, JSON_STRING),
    BR_DETAIL(BrIdentity, incomplete, JSON_TRUE),
    BR_DETAIL(BrIdentity, pairing, JSON_STRING),
    BR_DETAIL(BrIdentity, threshold_percent, JSON_REAL),
    BR_DETAIL(BrIdentity, variables, JSON_OBJECT),
    BR_DETAIL(BrIdentity, price, JSON_REAL),
    {0},
};

BrIdentity *br_identity_new(const char *id)
{
    BrIdentity *identity = g_new0(BrIdentity, 1);
    identity->id = g_utf8_make_valid(id, -1);
    br_identity_read_description(identity, NULL, NULL);
    return identity;
}

static void clear_description(BrIdentity *identity)
{
    br_device_unref(identity->device);
    json_decref(identity->hardware);
    json_decref(identity->software);
    json_decref(identity->details);
    br_details_read(fields, identity, NULL);
}

void br_identity_free(BrIdentity *identity)
{
    if (!identity)
        return;
    g_free(identity->id);
    g_free(identity->timestamp);
    g_free(identity->origin);
    g_free(identity->origin_id);
    clear_description(identity);
    g_free(identity);
}

json_t *br_identity_to_json(const BrIdentity *identity)
{
    json_t *json = json_object();
    br_json_set_text(json, "id", identity->id);
    br_json_set_text(json, "timestamp", identity->timestamp);
    json_object_set(json, "device", identity->device->json);
    json_object_set(json, "hardware", identity->hardware);
    json_object_set(json, "software", identity->software);
    g_autoptr(json_t) details = br_details_to_json(fields, identity, identity->details);
    br_json_set_filled(json, "details", details);
    return json;
}

static json_t *read_components(const json_t *json, const char *name, GError **error)
{
    json_t *components = json_object(), *source = br_json_member(json, name, JSON_OBJECT, FALSE, error);
    const char *component;
    json_t *text;
    json_object_foreach (source, component, text)
        br_json_set_text(components, component, br_json_member_text(source, component, FALSE, error));
    return components;
}

void br_identity_read_price(BrIdentity *identity)
{
    const char *cost = br_json_get_text(identity->details, BR_DETAIL_COST);
    double price = br_json_get_number(identity->details, BR_DETAIL_PRICE);
    const gboolean given = !isnan(price) || (cost && br_number_parse(cost, &price));
    identity->price = given && price > 0 ? price : NAN;
}

void br_identity_read_description(BrIdentity *identity, const json_t *json, GError **error)
{
    clear_description(identity);
    identity->device = br_device_new(br_json_member(json, "device", JSON_OBJECT, FALSE, error));
    identity->hardware = read_components(json, "hardware", error);
    identity->software = read_components(json, "software", error);
    identity->details = json_object();
    json_object_update(identity->details, br_json_member(json, "details", JSON_OBJECT, FALSE, error));
    br_details_read(fields, identity, identity->details);
    br_identity_read_price(identity);
}

BrIdentity *br_identity_from_json(const json_t *json, GError **error)
{
    GError *cause = NULL;
    const char *id = br_json_member_text(json, "id", TRUE, &cause);
    g_autoptr(BrIdentity) identity = br_identity_new(id ? id : "");
    if (id && !*id)
        br_fail(&cause, BR_ERROR_INPUT, "\"id\" is empty");
    identity->timestamp = g_strdup(br_json_member_text(json, "timestamp", FALSE, &cause));
    br_identity_read_description(identity, json, &cause);
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    return g_steal_pointer(&identity);
}

gint64 br_identity_time_us(const BrIdentity *identity)
{
    if (!identity->timestamp)
        return G_MININT64;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(identity->timestamp, utc);
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time) : G_MININT64;
}

char *br_identity_letter_id(guint index)
{
    GString *id = g_string_new(NULL);
    for (guint64 rest = (guint64)index + 1; rest > 0; rest = (rest - 1) / 26)
        g_string_prepend_c(id, (char)('a' + (rest - 1) % 26));
    return g_string_free(id, FALSE);
}

char *br_identity_list_ids(const GPtrArray *identities, guint most)
{
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < identities->len && i <= most; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "",
                               i < most ? ((const BrIdentity *)identities->pdata[i])->id : "...");
    return g_string_free(ids, FALSE);
}
