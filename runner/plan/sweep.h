/* An option that runs at several numbers makes each row of its jobs a point of a curve. */
#pragma once

#include "result-store/model/point.h"
#include "runner/plan/choices.h"

/* The place of pick `current` among `picks` (of BrPick), on a curve that is named after the test. NULL unless
 * there are three or more, which are different numbers of one unit. */
BrCurvePoint *br_sweep_find_point(const char *test, const BrOption *option, const GArray *picks,
                                  guint current);

/* The same place on another curve. */
BrCurvePoint *br_sweep_point(const BrCurvePoint *place, const char *curve);

/* The same for a row that a log has given, whose curve is named by the rest of its description. NULL when
 * `place` is, or when the description does not name the option. */
BrCurvePoint *br_sweep_point_of_log_row(const BrCurvePoint *place, const char *description);
