#include "result-store/model/system.h"

#include "result-store/model/error.h"

BrSystem *br_system_new(const char *id)
{
    BrSystem *system = g_new0(BrSystem, 1);
    system->id = g_utf8_make_valid(id, -1);
    system->device = json_object();
    system->hardware = json_object();
    system->software = json_object();
    system->details = json_object();
    return system;
}

void br_system_free(BrSystem *system)
{
    if (!system)
        return;
    g_free(system->id);
    g_free(system->timestamp);
    g_free(system->origin);
    g_free(system->origin_id);
    json_decref(system->device);
    json_decref(system->hardware);
    json_decref(system->software);
    json_decref(system->details);
    g_free(system);
}

json_t *br_system_to_json(const BrSystem *system)
{
    json_t *json = json_object();
    br_json_set_text(json, "id", system->id);
    br_json_set_text(json, "timestamp", system->timestamp);
    json_object_set(json, "device", system->device);
    json_object_set(json, "hardware", system->hardware);
    json_object_set(json, "software", system->software);
    br_json_set_filled(json, "details", system->details);
    return json;
}

static void read_components(json_t *components, const json_t *json, const char *name, GError **error)
{
    json_t *source = br_json_member(json, name, JSON_OBJECT, FALSE, error);
    const char *component;
    json_t *text;
    json_object_foreach (source, component, text)
        br_json_set_text(components, component, br_json_member_text(source, component, FALSE, error));
}

BrSystem *br_system_from_json(const json_t *json, GError **error)
{
    GError *cause = NULL;
    const char *id = br_json_member_text(json, "id", TRUE, &cause);
    g_autoptr(BrSystem) system = br_system_new(id ? id : "");
    if (id && !*id)
        br_fail(&cause, BR_ERROR_INPUT, "\"id\" is empty");
    system->timestamp = g_strdup(br_json_member_text(json, "timestamp", FALSE, &cause));
    json_object_update(system->device, br_json_member(json, "device", JSON_OBJECT, FALSE, &cause));
    read_components(system->hardware, json, "hardware", &cause);
    read_components(system->software, json, "software", &cause);
    json_object_update(system->details, br_json_member(json, "details", JSON_OBJECT, FALSE, &cause));
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    return g_steal_pointer(&system);
}

gint64 br_system_time_us(const BrSystem *system)
{
    if (!system->timestamp)
        return G_MININT64;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(system->timestamp, utc);
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time) : G_MININT64;
}

char *br_system_letter_id(guint index)
{
    GString *id = g_string_new(NULL);
    for (guint64 rest = (guint64)index + 1; rest > 0; rest = (rest - 1) / 26)
        g_string_prepend_c(id, (char)('a' + (rest - 1) % 26));
    return g_string_free(id, FALSE);
}

char *br_system_list_ids(const GPtrArray *systems, guint most)
{
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < systems->len && i <= most; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "",
                               i < most ? ((const BrSystem *)systems->pdata[i])->id : "...");
    return g_string_free(ids, FALSE);
}
