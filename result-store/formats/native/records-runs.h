/* Finds the run that each record belongs to. Exports that were joined under one header often use one id for
 * several runs, while a table made by hand may give each line of one run a time of its own. */
#pragma once

#include "result-store/formats/common/csv-table.h"
#include "result-store/formats/native/records.h"

typedef struct BrRecordRuns BrRecordRuns;

/* For the records from `first` to `end`. Borrows all; `columns` has the column of each field. */
BrRecordRuns *br_record_runs_new(BrResult *result, const BrCsvRow *first, const BrCsvRow *end,
                                 const guint columns[BR_FIELDS]);
void br_record_runs_free(BrRecordRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrRecordRuns, br_record_runs_free)

/* The identity of `record`, which is added to the result if it is new. Records come once each, in order, and
 * with their `row`, or NULL if they hold none. */
const BrIdentity *br_record_runs_find(BrRecordRuns *runs, const BrCsvRow *record, const BrRow *row);
