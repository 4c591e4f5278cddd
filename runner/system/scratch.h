/* A temporary folder that is removed even if benchrun is killed. */
#pragma once

#include <glib.h>

typedef struct {
    char *path; /* absolute */
    /* Private. */
    GPid sweeper;
    int lifeline;
} BrScratch;

BrScratch *br_scratch_new(GError **error);

/* Removes the folder. */
void br_scratch_free(BrScratch *scratch);
