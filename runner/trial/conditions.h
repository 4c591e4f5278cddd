/* Joins what the sensors recorded during a trial to its readings. */
#pragma once

#include "runner/sensors/recording.h"
#include "runner/trial/readings.h"

/* Adds the sensors' record to the trial, and to each figure the conditions of its own region, which its line
 * gives. `lines` is from br_json_lines_read(), or NULL. */
void br_conditions_add(BrTrial *trial, const BrTrialRequest *request, const json_t *lines,
                       const BrRecording *recording);
