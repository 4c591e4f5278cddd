/* The chart of a curve: a line for each identity, with its intervals and its levels of cache. */
#pragma once

#include "result-store/formats/report/charts.h"

/* "ns, lower is better", and the scale of the figures where it is logarithmic. */
char *br_curve_chart_caption(const BrCharts *charts, const BrCurveRows *curve);

void br_curve_chart_draw(const BrCharts *charts, const BrCurveRows *curve, BrCanvas *canvas);
