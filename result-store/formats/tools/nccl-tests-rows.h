/* The rows of one run of nccl-tests. They are kept until it ends, since early versions do not name their
 * collective and only the figures can tell. */
#pragma once

#include "result-store/formats/tools/runs.h"

#define BR_NCCL_TIME_UNIT "us"
#define BR_NCCL_RATE_UNIT "GB/s"

extern const BrTool br_tool_nccl;

typedef struct {
    BrIdentity *about;
    gboolean started; /* so it is reported if it gives no result */
    char *collective; /* "all_reduce"; NULL when the log does not name it */
    char *failure;    /* why none of its figures count, or NULL */
    /* Settings that change what is timed. */
    guint aggregated; /* operations in one launch */
    gboolean graph, cpu_time;
    /* Private. */
    guint ranks, groups;
    json_t *hosts;         /* as keys, in order */
    gboolean bus_is_ahead; /* of the algorithm's rate */
    GPtrArray *messages;
    GHashTable *by_name;
} BrNcclRun;

/* Half a line of the table. The texts are empty where it has no such column. */
typedef struct {
    guint64 bytes;
    const char *type, *operation, *root;
    gboolean in_place;
    BrValue *time, *algorithm_rate, *bus_rate;
    gboolean verified;
} BrNcclTiming;

BrNcclRun *br_nccl_run_new(void);

/* Hands the run to `runs` and frees it. */
void br_nccl_run_finish(BrNcclRun *run, BrRuns *runs);

gboolean br_nccl_run_has_results(const BrNcclRun *run);
void br_nccl_add_rank(BrNcclRun *run, guint rank, guint group, const char *host, const char *gpu);

/* Takes its values. A message that comes again, as under --run_cycles, is one more trial. */
void br_nccl_add_timing(BrNcclRun *run, const BrNcclTiming *timing);
