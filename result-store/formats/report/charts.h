/* The charts of a row that are not bars: a series, a fleet's distribution, a history. */
#pragma once

#include "result-store/analysis/finding.h"
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/plot.h"
#include "result-store/model/index.h"

/* Borrows the result. */
typedef struct {
    const BrResult *result;
    BrChart kind; /* never BR_CHART_AUTO */
    /* These are NULL but for a fleet and a history. */
    BrFindings *findings; /* its outliers, or its steps */
    GHashTable *by_row;   /* BrRow * to a GPtrArray of those findings */
    GPtrArray *models;    /* of BrGroup */
    GHashTable *moments;  /* BrIdentity * to its time in seconds if `dated`, else to its number; a double * */
    gboolean dated;       /* every identity has a time */
    GPtrArray *by_model;  /* a BrIndex for each of those */
    BrIndex *index;
} BrCharts;

BrCharts *br_charts_new(const BrResult *result, const BrWriteOptions *options);
void br_charts_free(BrCharts *charts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrCharts, br_charts_free)

/* FALSE, with nothing drawn, when the row calls for bars. */
gboolean br_charts_draw(const BrCharts *charts, const BrRow *row, BrCanvas *canvas);
