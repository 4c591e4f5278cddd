/* Runs a job's program once, and reads its figures. */
#pragma once

#include "runner/trial/readings.h"
#include "runner/trial/stage.h"

typedef struct {
    const BrStage *stage;
    const BrTrialRequest *request;
    GString *log;
    void (*tick)(gconstpointer data); /* called while the program runs */
    gconstpointer tick_data;
    void (*progress)(gconstpointer data, const char *text); /* gets `tick_data` and a line of the program's */
} BrProgramRun;

/* Fills in `trial`, whose job and number are set. Whatever the program does is a result, so this fails only
 * when the system has no process to give. After an interrupt the trial means nothing, unless
 * br_readings_stopped_early(). */
gboolean br_program_measure(const BrProgramRun *measurement, BrTrial *trial, GError **error);
