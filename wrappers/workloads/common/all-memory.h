/* Takes nearly all of a device's free memory, or a bounded share of memory that the host uses too. */
#pragma once

#include "wrappers/measure/bench.h"

#define BR_MOST_CHUNKS 256

/* Buffers whose sizes are powers of two, the largest first. None is above a quarter of the whole. */
typedef struct {
    guint count;
    const BrBuffer *chunks[BR_MOST_CHUNKS];
    guint64 bases[BR_MOST_CHUNKS]; /* the sum of the sizes before each */
    guint64 bytes;
    guint64 free_bytes; /* before; all of the memory unless `free_is_known` */
    gboolean free_is_known;
} BrAllMemory;

/* Takes at most `cap_bytes`. Every buffer has been written to, so that it really has its memory. */
void br_take_all_memory(BrBench *bench, guint64 cap_bytes, BrAllMemory *memory);
