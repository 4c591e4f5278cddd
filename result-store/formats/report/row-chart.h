/* The charts of a row that are not bars: a series, a fleet's distribution, a history. */
#pragma once

#include "result-store/formats/report/charts.h"

/* FALSE, with nothing drawn, when the row calls for bars. */
gboolean br_row_chart_draw(const BrCharts *charts, const BrRow *row, BrCanvas *canvas);
