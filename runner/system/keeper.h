/* The keeper is a small process between benchrun and a child. It adopts all of the child's descendants, and
 * ends them when the child ends or the lifeline closes, which the kernel does even if benchrun is killed.
 * Only supervisor.c starts one. */
#pragma once

#include <glib.h>

/* How long the descendants have between SIGTERM and SIGKILL, unless the orders give them longer. */
#define BR_KEEPER_GRACE_MS 500

typedef struct {
    const char *const *argv; /* argv[0] is a path */
    char *const *environment;
    const char *folder; /* or NULL */
    gboolean linger;    /* descendants may stay until the lifeline closes */
    int grace_ms;
    int lifeline;  /* read end. A byte on it hands the reading of the two outputs to the keeper */
    int report;    /* write end, for one BrKeeperReport; it closes when no descendant is left */
    int output[2]; /* a pipe each for standard output and standard error */
    int errors[2];
} BrKeeperOrders;

typedef struct {
    int wait_status;
    double seconds;
} BrKeeperReport;

/* Call it just after fork(). */
G_GNUC_NORETURN void br_keeper_main(const BrKeeperOrders *orders);
