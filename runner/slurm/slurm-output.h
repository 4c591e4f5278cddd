/* Reading what sinfo and squeue print in the formats below. Lines of any other form are passed over. */
#pragma once

#include <glib.h>

#define BR_SINFO_FORMAT "%N|%P|%T|%G|%E"
#define BR_SQUEUE_FORMAT "%i|%T|%n|%r|%j"

typedef struct {
    char *name;
    char *partition; /* of those asked for that hold it: the default, else the first */
    gboolean in_default;
    guint gpus;  /* as configured in its generic resources */
    char *fault; /* why no job can start on it: "drained: bad fan", ...; or NULL */
} BrSlurmNode;

/* BrSlurmNode by name. */
GHashTable *br_slurm_read_nodes(const char *text);

typedef enum {
    BR_JOB_PENDING,
    BR_JOB_RUNNING,
    BR_JOB_ENDING, /* its processes are being stopped */
    BR_JOB_ENDED,
} BrJobPhase;

typedef struct {
    char *id;
    char *name;
    char *node; /* that it asked for */
    char *state;
    char *reason;
    BrJobPhase phase;
} BrSlurmJob;

/* Of BrSlurmJob. */
GPtrArray *br_slurm_read_jobs(const char *text);

/* How an ended job ended, as "ran out of time", ...; NULL if it completed. */
const char *br_slurm_job_mishap(const BrSlurmJob *job);

/* Whether a pending job waits for something that will not come by itself. */
gboolean br_slurm_job_is_stuck(const BrSlurmJob *job);
