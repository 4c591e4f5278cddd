/* cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>

#define UNIT_TEST(name) static void name(G_GNUC_UNUSED void **state)

/* cmocka's own float assertion rounds to single precision. */
#define assert_near(actual, expected, tolerance)                                                             \
    do {                                                                                                     \
        const double actual_ = (actual), expected_ = (expected);                                             \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                                     \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_, expected_);                                 \
    } while (0)
