#include "result-store/formats/phoronix/csv.h"

const BrFormat br_format_csv = {
    .name = "csv",
    .summary = "a row per metric and a column per identity, as Phoronix writes it",
    .extension = "csv",
    .detect = br_phoronix_csv_detect,
    .read = br_phoronix_csv_read,
    .write = br_phoronix_csv_write,
};
