/* The bars of one row as SVG elements. */
#pragma once

#include "result-store/formats/report/charts.h"

void br_bar_chart_draw(const BrCharts *charts, const BrRow *row, const BrAxis *axis, BrCanvas *canvas);
