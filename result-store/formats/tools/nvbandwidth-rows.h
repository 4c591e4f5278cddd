/* What nvbandwidth's text and JSON share. A run prints a matrix for each test, with a column for each GPU, so
 * the matrices are kept until the run ends, and each GPU then becomes an identity. */
#pragma once

#include "result-store/formats/tools/runs.h"

#define BR_NVBANDWIDTH_MAX_NAME 200

extern const BrTool br_tool_nvbandwidth;

typedef struct {
    BrIdentity *about;     /* what its GPUs share */
    gboolean small_buffer; /* the tool noted that the buffer is too small for the full rate */
    char *failed_test;     /* the one that ended the run, and why; or NULL */
    char *failure;
    /* Private. */
    json_t *gpus; /* by the number of their column */
    GPtrArray *matrices;
} BrNvbandwidthRun;

BrNvbandwidthRun *br_nvbandwidth_run_new(void);

/* Hands the run to `runs` and frees it. A run of which nothing is known is dropped. */
void br_nvbandwidth_run_finish(BrNvbandwidthRun *run, BrRuns *runs);

gboolean br_nvbandwidth_run_has_results(const BrNvbandwidthRun *run);

/* `text` is the name, perhaps with the PCI address after it. `host` may be empty. */
void br_nvbandwidth_add_gpu(BrNvbandwidthRun *run, const char *column, const char *host, const char *index,
                            const char *text);

/* `cells` are `lines` times `columns` figures as printed, line by line. */
typedef struct {
    const char *test;
    const char *unit;
    char *const *cells;
    guint lines;
    guint columns;
} BrNvbandwidthCells;

void br_nvbandwidth_add_matrix(BrNvbandwidthRun *run, BrRuns *runs, const BrNvbandwidthCells *printed);
