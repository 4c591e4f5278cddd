/* CSV for those who do their own statistics. */
#include "result-store/formats/native/records.h"

static BrMatch detect(const BrInput *input)
{
    return br_records_detect(input, BR_RECORDS_TRIALS);
}

static BrResult *read_trials(const BrInput *input, GError **error)
{
    return br_records_read(input, BR_RECORDS_TRIALS, error);
}

static gboolean write_trials(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options,
                             GString *out, G_GNUC_UNUSED GError **error)
{
    br_records_write(result, BR_RECORDS_TRIALS, out);
    return TRUE;
}

const BrFormat br_format_csv_trials = {
    .name = "csv-trials",
    .summary = "a row per trial",
    .detect = detect,
    .read = read_trials,
    .write = write_trials,
};
