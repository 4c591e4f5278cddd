/* A row's place on a curve. In JSON it is the two members
 * "curve": "latency", "x": {"name": "Working set", "value": 1048576, "unit": "B"}. */
#pragma once

#include "result-store/model/json.h"

typedef struct {
    char *curve; /* its name within the test */
    double x;
    char *x_name; /* never NULL, as is the unit, which may be empty */
    char *x_unit;
    char *option; /* the identifier of the profile's option that x is the value of, or NULL */
} BrCurvePoint;

BrCurvePoint *br_point_new(const char *curve, const char *x_name, double x, const char *x_unit);

/* NULL for NULL. */
BrCurvePoint *br_point_copy(const BrCurvePoint *point);
void br_point_free(BrCurvePoint *point);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrCurvePoint, br_point_free)

/* Adds the two members to `object`, unless `point` is NULL. */
void br_point_write(const BrCurvePoint *point, json_t *object);

/* NULL when `object` has no "x". `curve`, which may be NULL, stands in for a missing name. A malformed point
 * gives NULL too, and sets `*error` unless that is set already. */
BrCurvePoint *br_point_read(const json_t *object, const char *curve, GError **error);

/* A value of x for people: "1.5 MiB" when the unit is "B", else the number and its unit. */
char *br_point_x_text(double x, const char *unit);
