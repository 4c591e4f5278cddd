#include "result-store/formats/native/records.h"

const char *br_field_name(BrField field)
{
    static const char *const names[BR_FIELDS] = {
        "identity", "test",        "description", "unit",       "proportion", "status",   "trial",   "value",
        "count",    "deviation",   "low",         "high",       "limit",      "verified", "flags",   "reason",
        "kind",     "device",      "api",         "timestamp",  "quantity",   "key",      "options", "title",
        "version",  "app_version", "revision",    "occurrence", "details",
    };
    return names[field];
}

gboolean br_field_is_in(BrField field, BrRecordForm form)
{
    if (form == BR_RECORDS_LONG)
        return field != BR_FIELD_TRIAL;
    return field < BR_FIELD_COUNT || field > BR_FIELD_HIGH;
}
