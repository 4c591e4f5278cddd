/* What the memory test has found wrong, and what that says of the cause. */
#pragma once

#include "wrappers/measure/mismatch.h"

/* What the kernels of memtest.cl note of the wrong words of one buffer. */
typedef struct {
    guint32 first, last; /* indices of words; `first` is above `last` while none is wrong */
    guint32 read_as_one, read_as_zero;
    guint32 lines_low, lines_high;
} BrDamage;

#define BR_NO_DAMAGE ((BrDamage){.first = G_MAXUINT32})

/* Addresses count the bytes of all buffers that are tested. */
typedef struct {
    BrMismatches reads; /* every read of a wrong word counts */
    guint64 most_in_a_pass;
    gboolean in_every_pattern;

    guint64 first, last; /* of the first and the last wrong word, once `damaged` */
    gboolean damaged;
    guint32 read_as_one, read_as_zero;
    guint64 lines; /* the bits in which addresses that share their cells differ */
} BrMemoryErrors;

/* Adds the damage of the buffer that starts at `base`. */
void br_memory_errors_add(BrMemoryErrors *errors, const BrDamage *damage, guint64 base);

/* Ends the case with a wrong answer that describes the errors, in its reason and its details. */
void br_memory_errors_report(BrBench *bench, const BrMemoryErrors *errors);
