/* Tries every key of LENGTH bytes (4 to 7), each below VALUES, against an MD5 digest (RFC 1321).
 *
 * A key's index has its bytes as digits, the first lowest. A stem is all of a key but its first byte. Each of
 * an item's WIDTH lanes takes one stem and runs through the first byte. */
#include "group-sum.cl"
#include "mismatch.cl"

typedef VECTOR(uint, WIDTH) Words;

/* floor(2^32 |sin(step + 1)|) */
TABLE uint sines[64] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391,
};

TABLE uint rotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
TABLE uint initial[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};

#if WIDTH == 1
#define ANY(condition) (condition)
#else
#define ANY(condition) any(condition)
#endif

/* NVIDIA's integer unit has enough to do with the logic and the rotations. A multiply-add by a `one` that the
 * compiler cannot see through moves an addition to the multiplier, which would stand idle. */
FUNCTION Words add_by_multiplier(Words a, Words b, uint one)
{
#if HAS_IDLE_MULTIPLIER && WIDTH == 1
    asm("mad.lo.u32 %0, %0, %1, %2;" : "+r"(a) : "r"(one), "r"(b));
    return a;
#else
    return a + b;
#endif
}

FUNCTION Words mix_words(uint round, Words b, Words c, Words d)
{
    return round == 0   ? d ^ (b & (c ^ d))
           : round == 1 ? c ^ (d & (b ^ c))
           : round == 2 ? b ^ c ^ d
                        : c ^ (b | ~d);
}

/* The word of the padded block that a step takes in. Only the first two depend on the key. */
FUNCTION Words block_word(uint step, Words first, Words second)
{
    const uint round = step / 16;
    const uint word = (round == 0   ? step
                       : round == 1 ? 5 * step + 1
                       : round == 2 ? 3 * step + 5
                                    : 7 * step) %
                      16;
    return word == 0 ? first : word == 1 ? second : (Words)(word == 14 ? 8u * LENGTH : 0u);
}

FUNCTION void md5(Words digest[4], Words first, Words second, uint one)
{
    Words a = initial[0], b = initial[1], c = initial[2], d = initial[3];
#pragma unroll
    for (uint step = 0; step < 64; step++) {
        const Words mixed = mix_words(step / 16, b, c, d);
        const Words early = a + (block_word(step, first, second) + sines[step]);
        const Words sum = add_by_multiplier(early, mixed, one);
        a = d;
        d = c;
        c = b;
        b += rotate(sum, (Words)rotations[step / 16][step % 4]);
    }
    digest[0] = a + initial[0];
    digest[1] = b + initial[1];
    digest[2] = c + initial[2];
    digest[3] = d + initial[3];
}

/* With a first byte of zero, and the padding's first bit. */
FUNCTION ulong stem_bytes(uint stem)
{
    ulong bytes = (ulong)0x80 << (8 * LENGTH);
    for (uint i = 1; i < LENGTH; i++, stem /= VALUES)
        bytes |= (ulong)(stem % VALUES) << (8 * i);
    return bytes;
}

/* `found` is md5hash.c's Match. To show that no key was passed over, each group also stores how many it
 * tried, and the sum of their digests' second words, which are the last to be computed. */
KERNEL(GROUP, 1)
md5hash_search(__global uint *restrict found, __global uint *restrict tried, __global uint *restrict sums,
               uint stems, uint sought_0, uint sought_1, uint sought_2, uint sought_3, uint one)
{
    SHARED uint scratch[2][GROUP_SUM_WORDS];
    const uint first_stem = (uint)get_global_id(0) * WIDTH;
    Words first, second, sum = 0;
    for (uint lane = 0; lane < WIDTH; lane++) {
        const ulong bytes = stem_bytes(first_stem + lane);
        LANE(uint, first, lane) = (uint)bytes;
        LANE(uint, second, lane) = (uint)(bytes >> 32);
    }
    const uint lanes = first_stem < stems ? min(stems - first_stem, (uint)WIDTH) : 0;
    uint rounds = 0;
#pragma unroll 1
    for (uint byte = 0; byte < VALUES; byte++) {
        Words digest[4];
        md5(digest, first + byte, second, one);
        sum += digest[1];
        rounds++;
        if (!ANY(digest[1] == sought_1))
            continue;
        for (uint lane = 0; lane < WIDTH; lane++)
            if (lane < lanes && LANE(uint, digest[0], lane) == sought_0 &&
                LANE(uint, digest[1], lane) == sought_1 && LANE(uint, digest[2], lane) == sought_2 &&
                LANE(uint, digest[3], lane) == sought_3) {
                found[0] = first_stem + lane;
                found[1] = byte;
            }
    }
    uint total = 0;
    for (uint lane = 0; lane < WIDTH; lane++)
        total += lane < lanes ? LANE(uint, sum, lane) : 0;
    store_group_sum(sums, scratch[0], total);
    store_group_sum(tried, scratch[1], rounds * lanes);
}

/* The second word of a digest, written apart from md5(): the block is laid out, and the state turns in place.
 */
FUNCTION Words second_digest_word(Words low, Words high, uint one)
{
    Words block[16], state[4];
#pragma unroll
    for (uint i = 0; i < 16; i++)
        block[i] = i == 0 ? low : i == 1 ? high : (Words)(i == 14 ? LENGTH * 8u : 0u);
#pragma unroll
    for (uint i = 0; i < 4; i++)
        state[i] = initial[i];
#pragma unroll
    for (uint i = 0; i < 64; i++) {
        const Words x = state[(65 - i) % 4], y = state[(66 - i) % 4], z = state[(67 - i) % 4];
        const Words logic = i < 16   ? (x & y) | (~x & z)
                            : i < 32 ? (x & z) | (y & ~z)
                            : i < 48 ? x ^ y ^ z
                                     : y ^ (x | ~z);
        const Words word = block[(i < 16 ? i : i < 32 ? 5 * i + 1 : i < 48 ? 3 * i + 5 : 7 * i) % 16];
        const Words total = add_by_multiplier(state[(64 - i) % 4] + (word + sines[i]), logic, one);
        state[(64 - i) % 4] = x + rotate(total, (Words)rotations[i / 16][i % 4]);
    }
    return state[1] + initial[1];
}

/* The groups come in reverse, so that a fault that follows a group's number meets other keys here. */
KERNEL(GROUP, 1) md5hash_check(__global Tally *tally, __global const uint *sums, uint stems, uint one)
{
    SHARED uint totals[GROUP];
    const uint group = get_num_groups(0) - 1 - get_group_id(0), item = get_local_id(0);
    const uint stem = (group * GROUP + item) * WIDTH;
    Words low, high, words = 0;
    for (uint lane = 0; lane < WIDTH; lane++) {
        LANE(uint, low, lane) = (uint)stem_bytes(stem + lane);
        LANE(uint, high, lane) = (uint)(stem_bytes(stem + lane) >> 32);
    }
#pragma unroll 1
    for (uint value = 0; value < VALUES; value++)
        words += second_digest_word(low + value, high, one);
    totals[item] = 0;
    for (uint lane = 0; lane < WIDTH && stem + lane < stems; lane++)
        totals[item] += LANE(uint, words, lane);
    barrier(CLK_LOCAL_MEM_FENCE);

    Mismatches found = {0};
    if (item == 0) {
        uint expected = 0;
        for (uint i = 0; i < GROUP; i++)
            expected += totals[i];
        expect_word(&found, group, sums[group], expected);
    }
    add_to_tally(tally, &found);
}
