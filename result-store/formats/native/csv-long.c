/* CSV for pivot tables and data frames. */
#include "result-store/formats/native/records.h"

static BrMatch detect(const BrInput *input)
{
    return br_records_detect(input, BR_RECORDS_LONG);
}

static BrResult *read_long(const BrInput *input, GError **error)
{
    return br_records_read(input, BR_RECORDS_LONG, error);
}

static gboolean write_long(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options, GString *out,
                           G_GNUC_UNUSED GError **error)
{
    br_records_write(result, BR_RECORDS_LONG, out);
    return TRUE;
}

const BrFormat br_format_csv_long = {
    .name = "csv-long",
    .summary = "a row per identity and metric, with status, deviation and interval",
    .detect = detect,
    .read = read_long,
    .write = write_long,
};
