/* What the report writers make of their options. */
#pragma once

#include "result-store/analysis/compare.h"
#include "result-store/formats/common/format.h"

BrComparison *br_report_comparison(const BrResult *result, const BrWriteOptions *options);

/* The kind of chart that was asked for, or else the one that suits the result: a history for many runs of one
 * device, a fleet for more identities than bars can show. Never BR_CHART_AUTO. */
BrChart br_report_chart(const BrResult *result, const BrWriteOptions *options);

/* The geometric means of a category, or of all rows for BR_CATEGORY_COUNT, as a row to chart.
 * The baseline is 1. */
BrRow *br_report_means(const BrComparison *comparison, BrCategory category);
