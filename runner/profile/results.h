/* results-definition.xml: how a trial's figures are obtained. */
#pragma once

#include "runner/profile/option.h"
#include "runner/profile/output/log-parser.h"

#define BR_MAX_DRIFT_PERCENT 100

/* A <JsonResult>. `key` and `from` are never NULL; the other strings may be. */
typedef struct {
    char *key;
    char *from; /* the key that the program prints */
    char *description;
    char *unit;
    char *proportion;
    char *quantity;
    guint revision;
    double drift_percent; /* NAN when the row declares none */
    gboolean analogue;
    const BrOption *when;    /* the row exists only where this option has one of `when_entries`; or NULL */
    GPtrArray *when_entries; /* of BrEntry, borrowed */
    GPtrArray *depends_on;   /* of BrOption, borrowed: those that change what the row measures */
} BrJsonRow;

typedef enum {
    BR_SENSOR_TIME,
    BR_SENSOR_CPU_USAGE,
    BR_SENSOR_POWER,
} BrSensor;

typedef enum {
    BR_REPORT_AVG,
    BR_REPORT_MIN,
    BR_REPORT_MAX,
    BR_REPORT_ALL,
} BrReport;

/* A <SystemMonitor>. */
typedef struct {
    BrSensor sensor;
    BrReport report;
    double interval_s;
} BrMonitorRow;

/* The first of the three kinds that the file has is used. */
typedef struct {
    GPtrArray *json_rows; /* of BrJsonRow */
    GArray *monitors;     /* of BrMonitorRow */
    BrLogParsers *parsers;
    char *refusal; /* why benchrun cannot get this profile's results, or NULL */
} BrResultsDefinition;

/* A NULL `folder` gives a definition with nothing in it. `options` (of BrOption) must outlive it. */
BrResultsDefinition *br_results_definition_load(const char *folder, const GPtrArray *options,
                                                GPtrArray *warnings, GError **error);

/* A definition of one row. */
BrResultsDefinition *br_results_definition_of_row(const char *key, const char *description, const char *unit,
                                                  BrProportion proportion);
void br_results_definition_free(BrResultsDefinition *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrResultsDefinition, br_results_definition_free)
