#include "result-store/analysis/health/judge.h"

#include "result-store/analysis/health/card.h"
#include "result-store/analysis/health/loads.h"
#include "result-store/analysis/health/speed.h"

/* Returns whether the device was there to be tested. */
static gboolean check_presence(const BrExaminee *examinee)
{
    const BrDevice *device = examinee->identity->device;
    BrCheck *check = &examinee->checks[BR_CHECK_DEVICE];
    if (device->missing)
        br_check_say(
            check,
            (BrDiagnosis){BR_HEALTH_FAIL, "missing",
                          "Read the kernel's log, and check the driver. Then power the machine off and "
                          "on, and reseat the card."},
            "%s", device->missing);
    else if (device->unreachable)
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "no-driver", NULL}, "%s", device->unreachable);
    return !check->message;
}

static void judge_device(const BrExaminee *examinee, const BrExpectation *expectation)
{
    if (!check_presence(examinee))
        return;
    BrCheck *checks = examinee->checks;
    const gboolean is_own_run = examinee->identity->health != NULL;
    checks[BR_CHECK_SPEED].needed = !is_own_run || !examinee->is_cpu;
    checks[BR_CHECK_MEMORY].needed = checks[BR_CHECK_ARITHMETIC].needed = is_own_run;
    br_check_failures(examinee);
    const char *sharing = is_own_run ? br_examinee_sharing(examinee, NULL) : NULL;
    if (sharing)
        br_check_say(&checks[BR_CHECK_DEVICE],
                     (BrDiagnosis){BR_HEALTH_UNKNOWN, "busy", "Check it again when it is free."},
                     "another process is working on it (%s)", sharing);
    if (is_own_run && examinee->identity->incomplete)
        br_check_say(&checks[BR_CHECK_DEVICE],
                     (BrDiagnosis){BR_HEALTH_UNKNOWN, "unfinished", "'benchrun resume' goes on with it."},
                     "the check has not finished");
    if (expectation)
        br_check_expectation(examinee, expectation);
    br_check_speed(examinee);
    br_check_memory(examinee);
    br_check_arithmetic(examinee);
    br_check_load(examinee);
    if (examinee->is_cpu)
        return;
    br_check_bus(examinee);
    br_check_record(examinee);
}

GPtrArray *br_health_judge(const BrResult *result, const BrExpectation *expectation,
                           const BrDeviceLimits *limits)
{
    GPtrArray *devices = br_health_new();
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        g_auto(BrExaminee) examinee =
            br_examinee(result, br_health_add(devices, identity->id, identity), limits);
        judge_device(&examinee, expectation);
    }
    return devices;
}
