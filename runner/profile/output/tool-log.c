#include "runner/profile/output/tool-log.h"

#include <string.h>

#include "result-store/model/error.h"

/* As for parsers, since each row is held against all the others. */
#define MAX_ROWS 1000

/* Only a tool that reports on all GPUs at once gives their indexes. */
static gboolean may_be_chosen(const BrIdentity *identity, gconstpointer data)
{
    const BrDevice *device = identity->device, *chosen = data;
    if (!json_object_get(device->json, "device_index"))
        return TRUE;
    return g_strcmp0(device->api, chosen->api) == 0 && device->device_index == chosen->device_index &&
           (!device->pci || !chosen->pci || g_str_equal(device->pci, chosen->pci));
}

static gboolean check_run(const BrResult *run, GError **error)
{
    if (run->identities->len != 1)
        return br_fail(error, BR_ERROR_INPUT, "the log holds %u runs or devices, and not one",
                       run->identities->len);
    if (run->rows->len > MAX_ROWS)
        return br_fail(error, BR_ERROR_INPUT, "the log holds more than %d rows, which is the limit",
                       MAX_ROWS);
    return TRUE;
}

BrResult *br_tool_log_read(const BrFormat *reader, const char *log, const BrDevice *device, GError **error)
{
    g_autoptr(BrInput) input = br_input_new("the log", log, strlen(log), error);
    g_autoptr(BrResult) run = input ? br_format_read(reader, input, error) : NULL;
    if (run && run->identities->len > 1 && device)
        br_result_filter_identities(run, may_be_chosen, device);
    return run && check_run(run, error) ? g_steal_pointer(&run) : NULL;
}

BrValue *br_tool_log_take_value(const BrResult *run, const BrRow *row)
{
    BrValue *value = br_row_value(row, run->identities->pdata[0]);
    if (!value)
        return br_value_new_missing(BR_STATUS_FAILED, "the log gives it no value");
    g_hash_table_steal(row->values, run->identities->pdata[0]);
    if (value->kind != BR_VALUE_SERIES)
        g_array_set_size(value->samples, 0);
    return value;
}
