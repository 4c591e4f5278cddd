#include "runner/profile/output/tool-log.h"

#include <string.h>

#include "result-store/model/error.h"

/* As for parsers, since each row is held against all the others. */
#define MAX_ROWS 1000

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

BrResult *br_tool_log_read(const BrFormat *reader, const char *log, GError **error)
{
    g_autoptr(BrInput) input = br_input_new("the log", log, strlen(log), error);
    g_autoptr(BrResult) run = input ? br_format_read(reader, input, error) : NULL;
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
