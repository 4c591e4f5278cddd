/* Runs a program that cannot be trusted to end, or to keep its output short. It gets a process group of its
 * own, no terminal and no input. No descendant outlives it, even one that detaches, and even if benchrun is
 * killed. */
#pragma once

#include <glib.h>

#define BR_TICK_MS 100

typedef struct {
    const char *const *argv;  /* argv[0] is a path */
    char *const *environment; /* NULL for benchrun's own */
    const char *folder;       /* NULL for benchrun's own */
    double timeout_s;
    gboolean linger; /* its descendants, such as a server, live on until br_process_free() */
    gboolean despite_interrupt;
    int grace_ms; /* a few seconds between SIGTERM and SIGKILL, for a program that has last words; or 0 */

    /* Called about every BR_TICK_MS unless NULL. Returns NULL, or a reason (static) to end the program. */
    const char *(*tick)(gpointer data);
    gpointer tick_data;

    /* Unless NULL, it gets `tick_data` and TEXT whenever standard error has come to end with "progress:
     * TEXT". */
    void (*progress)(gpointer data, const char *text);
} BrProcessOptions;

typedef enum {
    BR_ENDING_SUCCESS,
    BR_ENDING_FAILURE, /* a non-zero exit, a signal, or ended by the tick */
    BR_ENDING_TIMEOUT,
    BR_ENDING_INTERRUPTED, /* see interrupt.h */
} BrEnding;

typedef struct {
    BrEnding ending;
    int exit_code;   /* -1 unless it exited by itself */
    char *reason;    /* unless it succeeded: "exited with status 3: " and its last message, ... */
    double seconds;  /* wall time */
    GString *output; /* bounded, see capture.h */
    GString *errors;
    gboolean output_cut;
    /* Private. */
    GPid keeper;
    int lifeline;
    int report;
} BrProcess;

/* Returns when the program has ended. Fails only if the system has no process or pipe to give: a program that
 * cannot be started exits with status 127. */
BrProcess *br_process_run(const BrProcessOptions *launch, GError **error);
void br_process_free(BrProcess *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrProcess, br_process_free)

/* Opens /dev/null on any of the three standard descriptors that is closed, lest a pipe or a journal get its
 * number. */
void br_reserve_standard_files(void);

/* Whether descendants of a program that was allowed to linger may still be running. */
gboolean br_process_lingers(const BrProcess *process);

/* The first line that a quick command prints; NULL if it fails, or `program` is not on the PATH. */
char *br_process_ask(const char *program, const char *argument);
