/* What the program's exit status means. Scripts rely on these. */
#pragma once

enum {
    BR_EXIT_OK = 0,
    BR_EXIT_FAILED = 1, /* a test failed, or input could not be read */
    BR_EXIT_USAGE = 2,
    BR_EXIT_GATE = 3,
    BR_EXIT_UNDECIDED = 4, /* a gate could not decide */
    BR_EXIT_SIGNAL = 128,  /* plus the signal's number */
};
