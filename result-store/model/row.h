/* A row of a result: what was measured, and each identity's value for it. */
#pragma once

#include "result-store/model/identity.h"
#include "result-store/model/point.h"
#include "result-store/model/value.h"

typedef enum {
    BR_PROPORTION_UNKNOWN,
    BR_PROPORTION_HIB, /* higher is better */
    BR_PROPORTION_LIB, /* lower is better */
} BrProportion;

/* The option that marks rows of a --quick run, so that they never pair with full ones. */
#define BR_OPTION_QUICK "quick"

/* `test`, `description`, `unit`, `options`, `details` and `values` are never NULL; the other strings may be.
 */
typedef struct {
    char *test;        /* the profile's name, or another tool's */
    char *title;       /* the test's name for people, where it differs */
    char *version;     /* of the profile */
    char *app_version; /* of the program that the profile runs */
    char *key;         /* the row's name in a JSON-lines profile, or in the tool that printed it */
    guint revision;    /* of the measuring method; above 0 only in JSON-lines profiles */
    char *description;
    char *unit;
    BrProportion proportion;
    char *quantity;
    BrCurvePoint *point; /* where it lies on a curve, or NULL; see curve.h */
    json_t *options;     /* text by name: those that differ from their defaults and change the measurement */
    json_t *details;     /* anything else worth keeping: "arguments", "parent", ... */
    guint occurrence;    /* tells apart rows of one file that are named alike; 0 for the first */
    GHashTable *values;  /* BrIdentity * (borrowed) to BrValue * (owned) */
    /* Fields of the details; see details.h. */
    char *quantifier; /* "MIN" or "MAX" when that trial is the figure; anything else leaves it the mean */
    char *true_unit;  /* see br_row_true_unit() */
    char *normalized_from; /* the unit that it had before br_reshape_normalize() */
    gboolean analogue;     /* it only resembles its quantity, so it does not pair by it */
    double drift_percent;  /* between runs, where the profile declares it; else NAN */
} BrRow;

BrRow *br_row_new(const char *test, const char *description, const char *unit, BrProportion proportion);

/* A copy of the definition, with no values. */
BrRow *br_row_copy_definition(const BrRow *row);
void br_row_free(BrRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrRow, br_row_free)

/* NULL when the identity lacks this row. */
BrValue *br_row_value(const BrRow *row, const BrIdentity *identity);

/* Takes `value`, in place of any earlier one. */
void br_row_set_value(BrRow *row, const BrIdentity *identity, BrValue *value);

/* Equal for rows that may be compared. Rows with a key and a revision pair on test, key, options and
 * revision, so rewording one orphans no stored result; others pair on test, versions, description, unit and
 * options. */
char *br_row_pairing_key(const BrRow *row);

/* The unit that the figures are really in. It is `true_unit` where a tool prints a wrong one, as
 * cl-mem does for its GiB/s. */
const char *br_row_true_unit(const BrRow *row);

/* The title, or else the test. */
const char *br_row_title(const BrRow *row);

/* The description with the row's options after it: "Benchmark: Copy - size: 4". */
char *br_row_full_description(const BrRow *row);

/* Title and full description: "cl-mem-style - Benchmark: Copy". */
char *br_row_label(const BrRow *row);

/* The definition alone, without values. */
json_t *br_row_to_json(const BrRow *row);
BrRow *br_row_from_json(const json_t *json, GError **error);

/* "HIB", "LIB" or NULL, and back; any other name is unknown. */
const char *br_proportion_name(BrProportion proportion);
BrProportion br_proportion_parse(const char *name);
