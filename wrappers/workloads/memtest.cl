/* Writes patterns to memory and reads them back. A launch covers one buffer, whose first byte has the address
 * `base` among all that are tested. An item writes WRITES vectors of 16 bytes, or reads READS. */
#include "defect.cl"
#include "mismatch.cl"
#include "noise.cl"
#include "streaming.cl"
#include "unrolled.cl"

/* As in memtest.c. */
#define OWN_ADDRESS 0
#define ONE_WORD 1
#define RANDOM_WORDS 2

/* What is known of the wrong words of one buffer. As in common/memory-errors.h. */
typedef struct {
    uint first, last; /* indices of words */
    uint read_as_one, read_as_zero;
    uint lines_low, lines_high; /* the bits in which addresses that share their cells differ */
} Damage;

/* With this beside it, an address that was written elsewhere cannot be mistaken for one that has lost a bit.
 */
FUNCTION uint signature(uint low, uint high)
{
    return scramble(low + scramble(high + 1u));
}

FUNCTION uint4 pattern_at(uint kind, uint key, uint flip, ulong address)
{
    uint4 words = make_uint4(key, key, key, key);
    if (kind == OWN_ADDRESS) {
        const uint low = (uint)address, high = (uint)(address >> 32);
        words = make_uint4(low, high, signature(low, high), ~signature(low, high));
    } else if (kind == RANDOM_WORDS) {
        words = make_uint4(0, 1, 2, 3) + (((uint)address / 4 & 0xFFFFu) + (key << 16));
        SCRAMBLE(words);
        words += noise_high(key, address / 4);
    }
    return words ^ flip;
}

/* Neighbouring items take neighbouring vectors on a GPU. On a CPU each has a run of its own. */
FUNCTION uint vector_index(uint group, uint count, uint k)
{
    const uint item = get_local_id(0);
    return group * (GROUP * count) + (CPU ? item * count + k : k * GROUP + item);
}

FUNCTION void store(__global uint4 *cells, ulong base, uint index, uint4 words)
{
    cells[defective_index(index)] = defective_store(base + 16 * (ulong)index, words);
}

KERNEL(GROUP, 1) write_pattern(__global uint4 *cells, ulong base, uint kind, uint key, uint flip)
{
    FOR_EACH_INDEX (k, WRITES) {
        const uint index = vector_index(get_group_id(0), WRITES, k);
        store(cells, base, index, pattern_at(kind, key, flip, base + 16 * (ulong)index));
    }
}

FUNCTION void inspect_word(Mismatches *found, Damage *own, ulong base, uint index, uint seen, uint expected)
{
    if (seen == expected)
        return;
    note_mismatch(found, MISMATCH_WORD, base / 4 + index, seen, expected);
    own->first = min(own->first, index);
    own->last = max(own->last, index);
    own->read_as_one |= seen & ~expected;
    own->read_as_zero |= ~seen & expected;
}

FUNCTION void inspect(Mismatches *found, Damage *own, ulong base, uint index, uint4 seen, uint kind, uint key,
                      uint flip)
{
    const ulong address = base + 16 * (ulong)index;
    const uint4 expected = pattern_at(kind, key, flip, address), plain = seen ^ flip;
    inspect_word(found, own, base, 4 * index, seen.x, expected.x);
    inspect_word(found, own, base, 4 * index + 1, seen.y, expected.y);
    inspect_word(found, own, base, 4 * index + 2, seen.z, expected.z);
    inspect_word(found, own, base, 4 * index + 3, seen.w, expected.w);
    if (kind == OWN_ADDRESS && plain.z == signature(plain.x, plain.y) && plain.w == ~plain.z) {
        own->lines_low |= plain.x ^ (uint)address;
        own->lines_high |= plain.y ^ (uint)(address >> 32);
    }
}

FUNCTION void add_damage(__global Damage *all, const Damage *own)
{
    atomic_min(&all->first, own->first);
    atomic_max(&all->last, own->last);
    atomic_or(&all->read_as_one, own->read_as_one);
    atomic_or(&all->read_as_zero, own->read_as_zero);
    atomic_or(&all->lines_low, own->lines_low);
    atomic_or(&all->lines_high, own->lines_high);
}

FUNCTION uint differences(const uint4 *seen, uint group, ulong base, uint kind, uint key, uint flip)
{
    uint bits = 0;
    FOR_EACH_INDEX (k, READS) {
        const uint4 d =
            seen[k] ^ pattern_at(kind, key, flip, base + 16 * (ulong)vector_index(group, READS, k));
        bits |= d.x | d.y | d.z | d.w;
    }
    return bits;
}

/* It judges what was read the one time: an error in transit would be gone at a second look. */
FUNCTION void compare(__global Tally *tally, __global Damage *damage, uint4 *seen, uint group, ulong base,
                      uint kind, uint key, uint flip)
{
    Mismatches found = {0};
    if (kind == OWN_ADDRESS ? differences(seen, group, base, OWN_ADDRESS, key, flip)
        : kind == ONE_WORD  ? differences(seen, group, base, ONE_WORD, key, flip)
                            : differences(seen, group, base, RANDOM_WORDS, key, flip)) {
        Damage own = {~0u, 0, 0, 0, 0, 0};
        /* The vectors move up in turn, since an index that is not constant would take them out of registers.
         */
#pragma unroll 1
        for (uint k = 0; k < READS; k++) {
            inspect(&found, &own, base, vector_index(group, READS, k), seen[0], kind, key, flip);
            FOR_EACH_INDEX (i, READS - 1)
                seen[i] = seen[i + 1];
        }
        add_damage(damage, &own);
    }
    add_to_tally(tally, &found);
}

FUNCTION uint group_in_turn(uint descending)
{
    return descending ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
}

KERNEL_RESIDENT(GROUP, 1, 1024 / GROUP)
read_pattern(__global Tally *tally, __global Damage *damage, uint buffer, __global const uint4 *cells,
             ulong base, uint kind, uint key, uint flip, uint descending)
{
    const uint group = group_in_turn(descending);
    uint4 seen[READS];
    FOR_EACH_INDEX (k, READS)
        seen[k] = LOAD(cells + defective_index(vector_index(group, READS, k)));
    compare(tally, damage + buffer, seen, group, base, kind, key, flip);
}

/* A step of moving inversions: each cell is read, and at once gets the opposite of what it should have held.
 */
KERNEL(GROUP, 1)
invert_pattern(__global Tally *tally, __global Damage *damage, uint buffer, __global uint4 *cells, ulong base,
               uint kind, uint key, uint flip, uint descending)
{
    const uint group = group_in_turn(descending);
    uint4 seen[READS];
    FOR_EACH_INDEX (k, READS)
        seen[k] = cells[defective_index(vector_index(group, READS, k))];
    FOR_EACH_INDEX (k, READS) {
        const uint index = vector_index(group, READS, k);
        store(cells, base, index, pattern_at(kind, key, ~flip, base + 16 * (ulong)index));
    }
    compare(tally, damage + buffer, seen, group, base, kind, key, flip);
}
