/* benchrun's own CSV forms, with one record a row: per identity and row, or per trial. */
#pragma once

#include "result-store/formats/common/format.h"

typedef enum {
    BR_RECORDS_LONG,
    BR_RECORDS_TRIALS,
} BrRecordForm;

/* The columns, in their order. */
typedef enum {
    BR_FIELD_IDENTITY,
    BR_FIELD_TEST,
    BR_FIELD_DESCRIPTION,
    BR_FIELD_UNIT,
    BR_FIELD_PROPORTION,
    BR_FIELD_STATUS,
    BR_FIELD_TRIAL,
    BR_FIELD_VALUE,
    BR_FIELD_COUNT,
    BR_FIELD_DEVIATION,
    BR_FIELD_LOW,
    BR_FIELD_HIGH,
    BR_FIELD_LIMIT,
    BR_FIELD_VERIFIED,
    BR_FIELD_FLAGS,
    BR_FIELD_REASON,
    BR_FIELD_KIND,
    BR_FIELD_DEVICE,
    BR_FIELD_API,
    BR_FIELD_TIMESTAMP,
    BR_FIELD_QUANTITY,
    BR_FIELD_KEY,
    BR_FIELD_OPTIONS,
    BR_FIELD_TITLE,
    BR_FIELD_VERSION,
    BR_FIELD_APP_VERSION,
    BR_FIELD_REVISION,
    BR_FIELD_OCCURRENCE,
    BR_FIELD_DETAILS,
    BR_FIELDS,
} BrField;

#define BR_RECORD_SERIES "series"     /* the "kind" of a line graph */
#define BR_RECORD_IDENTITY "identity" /* that of a record which only names an identity that has no value */
#define BR_RECORD_FLAG_SEPARATOR " "

const char *br_field_name(BrField field);
gboolean br_field_is_in(BrField field, BrRecordForm form);

gboolean br_records_write_long(const BrResult *result, const BrWriteOptions *options, GString *out,
                               GError **error);
gboolean br_records_write_trials(const BrResult *result, const BrWriteOptions *options, GString *out,
                                 GError **error);
