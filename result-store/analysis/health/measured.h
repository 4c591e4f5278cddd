/* What sound cards of the models that this project has measured reach. */
#pragma once

#include "result-store/model/row.h"

/* For the tool and the quantity of `row`, in base units; NAN when that has not been measured. */
double br_measured_figure(const char *device_name, const BrRow *row);
