/* Which unit is named as slow, from scripted times. */
#include "tests/support/unit.h"

#include "wrappers/workloads/common/lag.h"

enum {
    UNITS = 8,
    ODD_GROUP = 5,
    USUAL_TICKS = 1000,
};

/* Group g runs on unit 2g. The odd group takes `ticks` in `of_ten` launches of every ten. */
static void add_launches(BrLag *lag, guint launches, guint32 ticks, guint of_ten)
{
    for (guint launch = 0; launch < launches; launch++) {
        /* The whole device's clock moves, too. */
        const guint32 scale = 1 + launch % 3;
        BrGroupTime times[UNITS];
        for (guint32 group = 0; group < UNITS; group++)
            times[group] = (BrGroupTime){
                2 * group, scale * (group == ODD_GROUP && launch % 10 < of_ten ? ticks : USUAL_TICKS)};
        br_lag_add_launch(lag, times, UNITS);
    }
}

static BrSlowestUnit verdict(BrLag *lag)
{
    const BrSlowestUnit slowest = br_lag_slowest(lag);
    br_lag_free(lag);
    return slowest;
}

static void a_unit_that_turns_slow_for_a_while_is_named(G_GNUC_UNUSED void **state)
{
    BrLag *lag = br_lag_new(TRUE);
    add_launches(lag, 1000, USUAL_TICKS, 0);
    add_launches(lag, BR_LAG_LAUNCHES, 1200, 10);
    add_launches(lag, 1000, USUAL_TICKS, 0);
    const BrSlowestUnit slowest = verdict(lag);
    assert_true(slowest.is_slow);
    assert_int_equal(slowest.unit, 2 * ODD_GROUP);
    assert_int_equal(slowest.units, UNITS);
    assert_float_equal(slowest.lag, 1.2, 1e-6);
}

static void a_unit_that_is_often_interrupted_is_not(G_GNUC_UNUSED void **state)
{
    BrLag *lag = br_lag_new(TRUE);
    add_launches(lag, 1000, 50 * USUAL_TICKS, 8);
    assert_float_equal(verdict(lag).lag, 1, 1e-6);
}

static void a_mere_group_must_be_slow_throughout(G_GNUC_UNUSED void **state)
{
    BrLag *lag = br_lag_new(FALSE);
    add_launches(lag, 1000, 3 * USUAL_TICKS, 10);
    assert_true(br_lag_slowest(lag).is_slow);
    add_launches(lag, BR_LAG_LAUNCHES, USUAL_TICKS, 0);
    assert_false(verdict(lag).is_slow);
}

static void too_few_launches_give_no_verdict(G_GNUC_UNUSED void **state)
{
    BrLag *lag = br_lag_new(TRUE);
    add_launches(lag, BR_LAG_LAUNCHES - 1, 3 * USUAL_TICKS, 10);
    assert_int_equal(verdict(lag).units, 0);
}

static void a_unit_with_two_groups_is_not_judged(G_GNUC_UNUSED void **state)
{
    BrLag *lag = br_lag_new(TRUE);
    const BrGroupTime times[] = {{0, 1000}, {1, 2000}, {2, 1000}, {1, 2000}, {3, 1000}, {4, 1000}};
    for (guint i = 0; i < BR_LAG_LAUNCHES; i++)
        br_lag_add_launch(lag, times, G_N_ELEMENTS(times));
    const BrSlowestUnit slowest = verdict(lag);
    assert_false(slowest.is_slow);
    assert_int_equal(slowest.units, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_that_turns_slow_for_a_while_is_named),
        cmocka_unit_test(a_unit_that_is_often_interrupted_is_not),
        cmocka_unit_test(a_mere_group_must_be_slow_throughout),
        cmocka_unit_test(too_few_launches_give_no_verdict),
        cmocka_unit_test(a_unit_with_two_groups_is_not_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
