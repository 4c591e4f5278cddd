/* The device's side of measure/mismatch.h. A check kernel has this form:
 *
 *   KERNEL(64, 1) check_copy(__global Tally *tally, __global const uint *out, __global const uint *in)
 *   {
 *       Mismatches found = {0};
 *       for (each index i of this item)
 *           expect_word(&found, i, out[i], in[i]);
 *       add_to_tally(tally, &found);
 *   }
 *
 * Every item ends with add_to_tally(), also one that had nothing to compare. It holds no barrier.
 */
#ifndef MISMATCH_CL
#define MISMATCH_CL

/* BrMismatchKind plus one, so that zero is free for a tally that describes no mismatch yet. */
#define MISMATCH_WORD 1u
#define MISMATCH_FLOAT 2u
#define MISMATCH_DOUBLE 3u
#define MISMATCH_UNWRITTEN 4u

/* As in mismatch.c. */
typedef struct {
    uint count_low, groups, count_high, kind;
    ulong index, seen, expected;
} Tally;

/* One item's count, and the last mismatch that it saw. */
typedef struct {
    uint count, kind;
    ulong index, seen, expected;
} Mismatches;

FUNCTION void note_mismatch(Mismatches *found, uint kind, ulong index, ulong seen, ulong expected)
{
    found->count++;
    found->kind = kind;
    found->index = index;
    found->seen = seen;
    found->expected = expected;
}

FUNCTION void expect_word(Mismatches *found, ulong index, uint seen, uint expected)
{
    if (seen != expected)
        note_mismatch(found, MISMATCH_WORD, index, seen, expected);
}

/* |seen - expected| <= tolerance, and all three are finite. Where the type is a macro, write
 * EXPECT_NEAR(REAL)(&found, ...). Finiteness is read from the bits, since a driver can be told to compile as
 * if there were no NaN. */
#define EXPECT_NEAR(type) JOIN(expect_near_, type)

FUNCTION uint is_finite_float(float x)
{
    return (as_uint(x) >> 23 & 0xFFu) != 0xFFu;
}

FUNCTION void expect_near_float(Mismatches *found, ulong index, float seen, float expected, float tolerance)
{
    const uint finite = is_finite_float(seen) & is_finite_float(expected) & is_finite_float(tolerance);
    if (!finite || fabs(seen - expected) > tolerance)
        note_mismatch(found, MISMATCH_FLOAT, index, as_uint(seen), as_uint(expected));
}

#if HAS_DOUBLES
FUNCTION uint is_finite_double(double x)
{
    return (as_ulong(x) >> 52 & 0x7FFu) != 0x7FFu;
}

FUNCTION void expect_near_double(Mismatches *found, ulong index, double seen, double expected,
                                 double tolerance)
{
    const uint finite = is_finite_double(seen) & is_finite_double(expected) & is_finite_double(tolerance);
    if (!finite || fabs(seen - expected) > tolerance)
        note_mismatch(found, MISMATCH_DOUBLE, index, as_ulong(seen), as_ulong(expected));
}
#endif

FUNCTION void add_to_tally(__global Tally *tally, const Mismatches *found)
{
    if (found->count > 0) {
        const uint before = atomic_add(&tally->count_low, found->count);
        if (before + found->count < before)
            atomic_add(&tally->count_high, 1u);
        if (before == 0 && atomic_cmpxchg(&tally->kind, 0u, found->kind) == 0) {
            tally->index = found->index;
            tally->seen = found->seen;
            tally->expected = found->expected;
        }
    }
    if (get_local_id(0) == 0 && get_local_id(1) == 0)
        atomic_add(&tally->groups, 1u);
}

#endif
