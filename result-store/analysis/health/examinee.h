/* One identity while it is judged, and what all the checks ask of it. */
#pragma once

#include "result-store/analysis/device-limits.h"
#include "result-store/analysis/health/check.h"
#include "result-store/model/card-record.h"
#include "result-store/model/result.h"
#include "result-store/model/word.h"

/* The profiles that the checks know by name. */
#define BR_TEST_SPEED "health-speed"
#define BR_TEST_BUS "health-bus"
#define BR_TEST_MEMORY "memory-test"
#define BR_TEST_BURN "burn"

typedef struct {
    const BrResult *result;
    const BrIdentity *identity;
    BrCheck *checks; /* by BrCheckKind */
    BrKnownDevice known;
    gboolean is_cpu;
    /* Over all its trials: from before the first to after the last. The link has the highest speed of any
     * trial, and the lowest width. */
    BrCardRecord record;
    GHashTable *expected; /* the set of the quantities (char *) for which --expect has given a figure */
} BrExaminee;

/* It borrows its arguments, and gives its verdicts to `device`, which must have an identity. */
BrExaminee br_examinee(const BrResult *result, BrDeviceHealth *device, const BrDeviceLimits *limits);
void br_examinee_clear(BrExaminee *examinee);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrExaminee, br_examinee_clear)

/* The details of its trials, as an array; or NULL. */
const json_t *br_examinee_trials(const BrExaminee *examinee);

/* The sign of another process on the device during a trial of `test`, or of any for NULL; or NULL. */
const char *br_examinee_sharing(const BrExaminee *examinee, const char *test);

/* Its value in the last row of `test` with that key; or NULL. */
const BrValue *br_examinee_value(const BrExaminee *examinee, const char *test, const char *key);

/* Whether `value`, which may be NULL, is a figure that says what the device can do at full size and alone. */
gboolean br_value_shows_device(const BrRow *row, const BrValue *value);

/* A row with the identity's value in it. Both are NULL when there is none. */
typedef struct {
    const BrRow *row;
    const BrValue *value;
    double base; /* the figure in base units */
} BrPeak;

/* The best of `identity`'s figures of a rate that br_value_shows_device(), among the tools whose kernels are
 * able to fill a device. */
BrPeak br_peak_of(const BrResult *result, const BrIdentity *identity, const char *quantity);

/* A figure with its unit, for a message. */
BrWord br_health_word(double number, const char *unit);
