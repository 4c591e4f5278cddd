/* Prices European options with a dividend yield. An item takes WIDTH records, one to a lane. */
#include "mismatch.cl"
#include "noise.cl"

enum {
    KIND,
    SPOT,
    STRIKE,
    YIELD,
    RATE,
    YEARS,
    VOLATILITY,
    FIELDS
};

typedef VECTOR(float, WIDTH) Reals;

KERNEL(FILL_GROUP, 1)
make_options(__global float *restrict records, __global const float2 *restrict ranges, uint count, uint seed)
{
    if (get_global_id(0) >= count)
        return;
    const size_t first = get_global_id(0) * RECORD_WORDS;
    for (uint i = 0; i < RECORD_WORDS; i++)
        records[first + i] = fma(uniform(seed, first + i), ranges[i].y, ranges[i].x);
}

/* The normal distribution, to 7.5e-8: Abramowitz and Stegun, 26.2.17. */
FUNCTION Reals normal_below(Reals x)
{
    const Reals t = 1.0f / (1.0f + 0.2316419f * fabs(x));
    const Reals series =
        t *
        (0.319381530f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
    const Reals tail = 0.3989422804f * exp(-0.5f * x * x) * series;
    return x > 0.0f ? 1.0f - tail : tail;
}

FUNCTION Reals price(const Reals *option)
{
    const Reals sign = option[KIND] > 0.0f ? (Reals)(1.0f) : (Reals)(-1.0f);
    const Reals asset = option[SPOT] * exp(-option[YIELD] * option[YEARS]);
    const Reals cash = option[STRIKE] * exp(-option[RATE] * option[YEARS]);
    const Reals deviation = option[VOLATILITY] * sqrt(option[YEARS]);
    const Reals d1 = log(asset / cash) / deviation + 0.5f * deviation;
    return sign * (asset * normal_below(sign * d1) - cash * normal_below(sign * (d1 - deviation)));
}

KERNEL(GROUP, 1)
price_options(__global Reals *restrict prices, __global const float4 *restrict records, uint count)
{
#if WIDTH == 1
    /* The group reads its records in whole lines. Their odd length keeps the items in different banks. */
    SHARED float4 staged[GROUP * RECORD_WORDS / 4];
    const uint first = (uint)get_group_id(0) * (GROUP * RECORD_WORDS / 4);
#pragma unroll
    for (uint pass = 0; pass < (RECORD_WORDS + 3) / 4; pass++) {
        const uint i = pass * GROUP + get_local_id(0);
        if (i < GROUP * RECORD_WORDS / 4)
            staged[i] = records[min(first + i, count / 4 * RECORD_WORDS - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    __local const float *words = (__local const float *)staged + get_local_id(0) * RECORD_WORDS;
#else
    __global const float *words = (__global const float *)records + get_global_id(0) * (WIDTH * RECORD_WORDS);
#endif
    if (get_global_id(0) * WIDTH >= count)
        return;
    Reals option[FIELDS];
#pragma unroll
    for (uint field = 0; field < FIELDS; field++)
#pragma unroll
        for (uint lane = 0; lane < WIDTH; lane++)
            LANE(float, option[field], lane) = words[lane * RECORD_WORDS + field];
    prices[get_global_id(0)] = price(option);
}

/* The check has the same approximation, written apart, so that only rounding comes between the two prices. */
TABLE float tail_terms[5] = {1.330274429f, -1.821255978f, 1.781477937f, -0.356563782f, 0.319381530f};

/* `amount` times the chance that a normal number is above x. */
FUNCTION Reals weigh_by_chance(Reals amount, Reals x)
{
    Reals beyond = ZERO(Reals);
#pragma unroll
    for (uint i = 0; i < 5; i++)
        beyond = (beyond + tail_terms[i]) / (1.0f + 0.2316419f * fabs(x));
    beyond *= 0.3989422804f * exp(-x * x / 2);
    return amount * (x < 0.0f ? 1.0f - beyond : beyond);
}

/* A price is the difference of two legs. With OpenCL's loosest exp() and division, a leg is off by 24
 * epsilons of itself, and by 1.5 x^2 more through the exponent. Twice that is under 1% of the least price,
 * which is 1e-12. */
KERNEL(GROUP, 1)
check_prices(__global Tally *tally, __global const float *prices, __global const float2 *ranges, uint count,
             uint seed)
{
    const float epsilon = 1.1920929e-7f;
    const uint first = (uint)get_global_id(0) * WIDTH;
    Reals terms[FIELDS];
#pragma unroll
    for (uint field = 0; field < FIELDS; field++)
        for (uint lane = 0; lane < WIDTH; lane++)
            LANE(float, terms[field], lane) =
                fma(uniform(seed, (first + lane) * RECORD_WORDS + field), ranges[field].y, ranges[field].x);
    const Reals side = terms[KIND] > 0.0f ? (Reals)(-1.0f) : (Reals)(1.0f), years = terms[YEARS];
    const Reals spread = terms[VOLATILITY] * sqrt(years);
    const Reals x = (log(terms[SPOT] / terms[STRIKE]) + (terms[RATE] - terms[YIELD]) * years) / spread;
    const Reals asset_leg =
        weigh_by_chance(terms[SPOT] * exp(-terms[YIELD] * years), side * (x + spread / 2));
    const Reals cash_leg =
        weigh_by_chance(terms[STRIKE] * exp(-terms[RATE] * years), side * (x - spread / 2));
    Reals expected = side * (cash_leg - asset_leg);
    Reals tolerance = epsilon * (48 + 3 * x * x) * (asset_leg + cash_leg);

    Mismatches found = {0};
    for (uint lane = 0; lane < WIDTH && first + lane < count; lane++)
        expect_near_float(&found, first + lane, prices[first + lane], LANE(float, expected, lane),
                          LANE(float, tolerance, lane));
    add_to_tally(tally, &found);
}
