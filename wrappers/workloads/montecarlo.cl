/* Log-normal paths of an asset's price. An item follows WIDTH paths, one to a lane, through STEPS steps. */
#include "mismatch.cl"

typedef VECTOR(float, WIDTH) Reals;
typedef VECTOR(uint, WIDTH) Words;

#if WIDTH == 1
#define AS_REALS as_float
#define HIGH_PRODUCT mul_hi
#else
#define AS_REALS JOIN(as_float, WIDTH)
#define HIGH_PRODUCT(a, b) JOIN(convert_uint, WIDTH)(JOIN(convert_ulong, WIDTH)(a) * (ulong)(b) >> 32)
#endif

#if HAS_QUICK_FUNCTIONS
/* The compilers wrap these instructions in a test for denormal numbers, which cannot arise here. */
#define APPROXIMATE(name, instruction)                                                                       \
    FUNCTION float name(float x)                                                                             \
    {                                                                                                        \
        asm(instruction ".approx.ftz.f32 %0, %0;" : "+f"(x));                                                \
        return x;                                                                                            \
    }
APPROXIMATE(fast_exp2, "ex2")
APPROXIMATE(fast_log2, "lg2")
APPROXIMATE(fast_sqrt, "sqrt")
APPROXIMATE(fast_sin, "sin")
APPROXIMATE(fast_cos, "cos")
#elif CPU
/* A CPU's library spends most of its time on arguments that cannot arise here. These series are good to about
 * 1e-6 where they are used. */

/* The mantissa is taken between the roots of a half and of two, where the series of atanh is short. */
FUNCTION Reals fast_log2(Reals x)
{
    const Words bits = JOIN(as_uint, WIDTH)(x);
    const VECTOR(int, WIDTH) exponent = JOIN(as_int, WIDTH)(bits - as_uint(M_SQRT1_2_F)) >> 23;
    const Reals mantissa = AS_REALS(bits - (JOIN(as_uint, WIDTH)(exponent) << 23));
    const Reals t = (mantissa - 1) / (mantissa + 1), s = t * t;
    return JOIN(convert_float, WIDTH)(exponent) +
           2 * M_LOG2E_F * t * (1 + s * (1.0f / 3 + s * (1.0f / 5 + s * (1.0f / 7))));
}

/* For |x| up to a quarter turn. */
FUNCTION Reals small_sin(Reals x)
{
    const Reals s = x * x;
    return x * (1 - s * (1.0f / 6 -
                         s * (1.0f / 120 - s * (1.0f / 5040 - s * (1.0f / 362880 - s * (1.0f / 39916800))))));
}

/* For |x| up to half a turn. */
#define fast_cos(x) small_sin(M_PI_2_F - fabs(x))
#define fast_sin(x) small_sin(copysign(M_PI_2_F - fabs(M_PI_2_F - fabs(x)), x))
#define fast_sqrt sqrt
#else
#define fast_log2 native_log2
#define fast_sqrt native_sqrt
#define fast_sin native_sin
#define fast_cos native_cos
#endif

#if !HAS_QUICK_FUNCTIONS
/* For |x| up to 0.2. native_exp2() may be biased, which a path would multiply up over all its steps. */
FUNCTION Reals fast_exp2(Reals x)
{
    const Reals y = M_LN2_F * x;
    return 1 + y * (1 + y * (1.0f / 2 + y * (1.0f / 6 + y * (1.0f / 24))));
}
#endif

#define PI 3.14159265f
#define LN_4 1.38629436f

/* Philox4x32-10, in place; montecarlo.c cites it. */
FUNCTION void philox(Words *words)
{
#pragma unroll
    for (uint round = 0; round < PHILOX_ROUNDS; round++) {
        const Words first = words[0], second = words[2];
        words[0] = HIGH_PRODUCT(second, 0xCD9E8D57u) ^ words[1] ^ (SEED + round * 0x9E3779B9u);
        words[1] = second * 0xCD9E8D57u;
        words[2] = HIGH_PRODUCT(first, 0xD2511F53u) ^ words[3] ^ (round * 0xBB67AE85u);
        words[3] = first * 0xD2511F53u;
    }
}

FUNCTION Reals one_to_two(Words word)
{
    return AS_REALS((word & 0x7FFFFFu) | 0x3F800000u);
}

/* Takes `count` steps, at most DRAWS, with normal numbers by Box and Muller's method. */
FUNCTION Reals advance(Reals price, Words path, uint counter, uint count, float drift, float deviation)
{
    Words words[DRAWS] = {path, (Words)(counter), ZERO(Words), ZERO(Words)};
    philox(words);
#pragma unroll
    for (uint i = 0; i < count; i += 2) {
        /* An approximate logarithm can have the wrong sign next to 1. */
        const Reals radius =
            fast_sqrt(LN_4 * deviation * deviation * fabs(fast_log2(2.0f - one_to_two(words[i]))));
        const Reals angle = 2 * PI * one_to_two(words[i + 1]) - 3 * PI;
        price *= fast_exp2(drift + radius * fast_cos(angle));
        if (i + 1 < count)
            price *= fast_exp2(drift + radius * fast_sin(angle));
    }
    return price;
}

/* `drift` and `deviation` are those of the price's binary logarithm in one step. */
KERNEL(GROUP, 1)
simulate_paths(__global Reals *restrict ends, __global float *restrict sums, float spot, float strike,
               float drift, float deviation)
{
    SHARED float payoffs[GROUP];
    Words path;
    for (uint lane = 0; lane < WIDTH; lane++)
        LANE(uint, path, lane) = (uint)get_global_id(0) * WIDTH + lane;
    Reals price = (Reals)(spot);
    UNROLL_BY(CPU ? 1 : 2)
    for (uint counter = 0; counter < STEPS / DRAWS; counter++)
        price = advance(price, path, counter, DRAWS, drift, deviation);
    price = advance(price, path, STEPS / DRAWS, STEPS % DRAWS, drift, deviation);
    ends[get_global_id(0)] = price;

    float payoff = 0;
    for (uint lane = 0; lane < WIDTH; lane++)
        payoff += fmax(strike - LANE(float, price, lane), 0.0f);
    payoffs[get_local_id(0)] = payoff;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        float sum = 0;
        for (uint i = 0; i < GROUP; i++)
            sum += payoffs[i];
        sums[get_group_id(0)] = sum;
    }
}

/* Follows each path again as a sum of normal numbers, with the library's functions. A pair of them adds up to
 * one sine, as cos a + sin a = sqrt(2) sin(a + pi / 4). The items come in reverse, so that a fault that
 * follows an item's number meets other paths here. `median` is where a path ends whose normal numbers are all
 * zero. */
KERNEL(GROUP, 1)
check_paths(__global Tally *tally, __global const float *ends, float median, float deviation, float tolerance)
{
    const uint first = (uint)(get_global_size(0) - 1 - get_global_id(0)) * WIDTH;
    Words paths;
    for (uint lane = 0; lane < WIDTH; lane++)
        LANE(uint, paths, lane) = first + lane;
    Reals normals = ZERO(Reals);
    for (uint done = 0; done < STEPS; done += DRAWS) {
        Words draws[DRAWS] = {paths, (Words)(done / DRAWS), ZERO(Words), ZERO(Words)};
        philox(draws);
#pragma unroll
        for (uint pair = 0; pair < DRAWS; pair += 2) {
            const Reals length = sqrt(-2 * log(2.0f - one_to_two(draws[pair])));
            const Reals angle = 2 * PI * (one_to_two(draws[pair + 1]) - 1.5f);
            if (done + pair + 1 < STEPS)
                normals += length * 1.41421356f * sin(angle + PI / 4);
            else if (done + pair < STEPS)
                normals += length * cos(angle);
        }
    }
    Reals expected = median * exp(deviation * normals);

    Mismatches found = {0};
    for (uint lane = 0; lane < WIDTH; lane++)
        expect_near_float(&found, first + lane, ends[first + lane], LANE(float, expected, lane),
                          tolerance * LANE(float, expected, lane));
    add_to_tally(tally, &found);
}
