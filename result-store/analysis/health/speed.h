/* The check of a device's peaks against its model's. */
#pragma once

#include "result-store/analysis/health/examinee.h"

/* How far below a sound card's figure a row fails that depends on the GPU alone. */
#define BR_HEALTH_SHORTFALL 0.10

/* It passes over the quantities that --expect has given a figure for. */
void br_check_speed(const BrExaminee *examinee);

/* What the speed check says of a figure that is too low: its advice follows the card's record. */
BrDiagnosis br_diagnose_slowness(const BrExaminee *examinee);

/* The check that a row's figure belongs to: speed, bus, or for any other row expect. */
BrCheckKind br_check_of_row(const BrRow *row);

/* The limit that the peak or its device states under that name, in base units; else NAN. */
double br_stated_limit(const BrExaminee *examinee, const BrPeak *peak, const char *name);
