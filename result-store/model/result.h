/* A result: a named set of identities and the rows that they measured. */
#pragma once

#include "result-store/model/metric.h"

/* Far above real use; a file past them is refused rather than allowed to exhaust memory. */
#define BR_MAX_IDENTITIES 100000
#define BR_MAX_METRICS 100000

typedef struct {
    char *title;         /* never NULL */
    char *description;   /* may be NULL */
    json_t *details;     /* anything else worth keeping */
    GPtrArray *systems;  /* of BrSystem, in order; ids are unique */
    GPtrArray *metrics;  /* of BrMetric, in order; pairing keys are unique */
    GPtrArray *warnings; /* of char *: what reading had to skip or assume, for the caller to print */
    /* Private. A system's id and a metric's definition must not change once added. */
    GHashTable *systems_by_id;
    GHashTable *metrics_by_key;
    GHashTable *repeats;
} BrResult;

BrResult *br_result_new(const char *title);
void br_result_free(BrResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrResult, br_result_free)

/* Takes `system` and returns it. If its id is taken, "-2", "-3", ... is appended. */
BrSystem *br_result_add_system(BrResult *result, BrSystem *system);
BrSystem *br_result_find_system(const BrResult *result, const char *id);
void br_result_rename_system(BrResult *result, BrSystem *system, const char *id);

/* The identity that ran last; of those with the same or no time, the last in order. NULL when there is none.
 */
BrSystem *br_result_latest_system(const BrResult *result);

/* Takes `metric` and returns it as a new row. If an earlier row is named alike, its occurrence is raised. */
BrMetric *br_result_add_metric(BrResult *result, BrMetric *metric);

/* The row that pairs with `definition`, which is copied in when there is none. */
BrMetric *br_result_row_for(BrResult *result, const BrMetric *definition);

/* Takes `value` into the row that pairs with `definition`, converting it to that row's unit. It
 * replaces no value: a row that has one, or whose unit or direction disagrees, gets a further occurrence. */
void br_result_put_value(BrResult *result, const BrMetric *definition, const BrSystem *system,
                         BrValue *value);

/* Moves all of `other` into `result` and frees it. Rows that pair are joined, in `result`'s unit. */
void br_result_merge(BrResult *result, BrResult *other);

/* Drop what `keep` returns FALSE for. Rows left with no value go with their identities. */
void br_result_filter_systems(BrResult *result, gboolean (*keep)(const BrSystem *, gconstpointer),
                              gconstpointer data);
void br_result_filter_metrics(BrResult *result, gboolean (*keep)(const BrMetric *, gconstpointer),
                              gconstpointer data);
void br_result_drop_empty_rows(BrResult *result);

/* Fails when the result holds more than BR_MAX_IDENTITIES or BR_MAX_METRICS. Readers call it as they go. */
gboolean br_result_check_size(const BrResult *result, GError **error);

void br_result_warn(BrResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
