/* Which charts a report has, and how identities look in them. */
#pragma once

#include "result-store/analysis/finding.h"
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/plot.h"
#include "result-store/model/curve.h"
#include "result-store/model/index.h"

/* What one chart shows: a row, or all the points of a curve. */
typedef struct {
    const BrRow *row;         /* of a curve, the point that comes first in the result */
    guint position;           /* of that row */
    BrRow *named;             /* a definition that gives the chart its name */
    const BrCurveRows *curve; /* or NULL */
    GArray *positions;        /* of the curve's rows, or NULL */
} BrSubject;

/* Borrows the result and the options. */
typedef struct {
    const BrWriteOptions *options;
    GArray *subjects;  /* of BrSubject, in order */
    GPtrArray *curves; /* of BrCurveRows */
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

gboolean br_charts_highlights(const BrCharts *charts, const BrIdentity *identity);

/* For the identity at `index`. When others are highlighted, its bars are grey and its lines faint. */
const char *br_charts_bar_colour(const BrCharts *charts, guint index);
BrPen br_charts_pen(const BrCharts *charts, guint index);

/* A new array of the indexes (guint) of the identities in a row's bar chart, from the top down. Those that
 * lack the row are in it only if the identities are few. */
GArray *br_charts_order(const BrCharts *charts, const BrRow *row);
