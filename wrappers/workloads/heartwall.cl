/* Tracks points by matching a template of SIDE by SIDE pixels at every offset within REACH of where each was.
 *
 * Pixels are taken less GREY, so that the sums of a correlation do not cancel. `moments` has the sum of each
 * template and the sum of its squares. */
#include "noise.cl"

#define GREY 128
#define OFFSETS (2 * REACH + 1)
#define MARGIN (SIDE / 2 + REACH)
#define GROUP (SLICE_ITEMS * SLICES)
#define PITCH ((SIDE + 3) / 4 * 4) /* of a template */

#define GRAIN 2.5f /* of the speckle, in pixels */
#define BORDER 32  /* of tissue beyond the first frame, in pixels */
#define CONTRAST 224
#define HISS 31 /* the noise that is new in each frame */

FUNCTION float echo(uint x, uint y)
{
    return (float)(scramble(noise_low(SEED, y) + noise_low(SEED + 1, x)) >> 8) * (1.0f / 16777216.0f);
}

/* The speckle is interpolated between random echoes on a lattice, which moves with the tissue. */
KERNEL(FILL_GROUP, 1)
make_frame(__global uchar *frame, uint number, float stretch, float shift_x, float shift_y)
{
    const uint x = get_global_id(0), y = get_global_id(1);
    const float u = ((x - shift_x) * stretch + BORDER) * (1 / GRAIN);
    const float v = ((y - shift_y) * stretch + BORDER) * (1 / GRAIN);
    const uint left = (uint)(int)u, top = (uint)(int)v;
    const float across = u - left, down = v - top;
    const float above = (1 - across) * echo(left, top) + across * echo(left + 1, top);
    const float below = (1 - across) * echo(left, top + 1) + across * echo(left + 1, top + 1);
    const float hiss = uniform(SEED + 2, (number * FRAME_HEIGHT + y) * FRAME_WIDTH + x);
    if (x < FRAME_WIDTH)
        frame[y * FRAME_WIDTH + x] = (uchar)(CONTRAST * ((1 - down) * above + down * below) + HISS * hiss);
}

/* Where a point was, kept so far inside the frame that a lost track reads nothing beyond it. */
FUNCTION uint2 place_of(__global const uint2 *tracks, uint number, uint point)
{
    const uint2 place = tracks[number * POINTS + point];
    return make_uint2(clamp(place.x, (uint)MARGIN, (uint)(FRAME_WIDTH - MARGIN - 2)),
                      clamp(place.y, (uint)MARGIN, (uint)(FRAME_HEIGHT - MARGIN - 1)));
}

FUNCTION __global const uchar *corner(__global const uchar *frame, uint2 place, uint distance)
{
    return frame + (place.y - distance) * FRAME_WIDTH + (place.x - distance);
}

/* A group blends the frame into one point's template. The first frame replaces it. */
KERNEL(GROUP, 1)
blend(__global float *restrict templates, __global float2 *restrict moments,
      __global const uchar *restrict frame, __global const uint2 *restrict tracks, uint number,
      float old_share)
{
    SHARED float2 sums[GROUP];
    const uint point = get_group_id(0);
    __global const uchar *patch = corner(frame, place_of(tracks, number, point), SIDE / 2);
    templates += point * SIDE * PITCH;
    float2 sum = ZERO(float2);
    for (uint i = get_local_id(0); i < SIDE * SIDE; i += GROUP) {
        const uint y = i / SIDE, x = i % SIDE;
        float value = patch[y * FRAME_WIDTH + x] - GREY;
        if (number > 0)
            value += old_share * (templates[y * PITCH + x] - value);
        templates[y * PITCH + x] = value;
        sum += make_float2(value, value * value);
    }
    sums[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (uint i = 1; i < GROUP; i++)
            sum += sums[i];
        moments[point] = sum;
    }
}

/* A group scores RUN columns of offsets, from the part of the search window that they cover. An item takes
 * one row of those offsets, and one in SLICES of the template's rows. */
#define RUN ((OFFSETS + 1) / PARTS)
#define WINDOW_ROWS (SIDE + OFFSETS - 1)
#define WINDOW_COLUMNS (SIDE + RUN - 1)
#define WINDOW_VECTORS ((WINDOW_COLUMNS + 3) / 4 | 1) /* odd, to keep rows in different banks */
#define WINDOW_PITCH (4 * WINDOW_VECTORS)

/* The window's memory is used again for each item's products. */
#define WINDOW_WORDS (WINDOW_ROWS * WINDOW_PITCH)
#define PRODUCT_WORDS (GROUP * (RUN + 1))
#define TILE_WORDS (WINDOW_WORDS > PRODUCT_WORDS ? WINDOW_WORDS : PRODUCT_WORDS)

FUNCTION void load_window(__local float *window, __global const uchar *pixels)
{
#if CPU
    for (uint y = get_local_id(0); y < WINDOW_ROWS; y += GROUP)
        for (uint x = 0; x < WINDOW_COLUMNS; x++)
            window[y * WINDOW_PITCH + x] = pixels[y * FRAME_WIDTH + x] - GREY;
#else
#pragma unroll
    for (uint first = 0; first < WINDOW_WORDS; first += GROUP) {
        const uint i = first + get_local_id(0), x = min(i % WINDOW_PITCH, (uint)WINDOW_COLUMNS - 1);
        if (i < WINDOW_WORDS)
            window[i] = pixels[i / WINDOW_PITCH * FRAME_WIDTH + x] - GREY;
    }
#endif
}

FUNCTION float2 with_square(float value)
{
    return make_float2(value, value * value);
}

/* The sum and the sum of squares of each SIDE neighbours in a row. They are whole numbers, and so exact. */
FUNCTION void sum_along_row(__local float2 *sums, __local const float *row)
{
    float2 sum = ZERO(float2);
#pragma unroll
    for (uint x = 0; x < SIDE - 1; x++)
        sum += with_square(row[x]);
#pragma unroll
    for (uint x = 0; x < RUN; x++) {
        sum += with_square(row[x + SIDE - 1]);
        sums[x] = sum;
        sum -= with_square(row[x]);
    }
}

/* Turns the sums of rows into the sums of squares of SIDE rows, in place. */
FUNCTION void sum_down_column(__local float2 *sums)
{
    float2 sum = ZERO(float2);
#pragma unroll
    for (uint y = 0; y < SIDE - 1; y++)
        sum += sums[y * RUN];
#pragma unroll
    for (uint y = 0; y < OFFSETS; y++) {
        const float2 whole = sum + sums[(y + SIDE - 1) * RUN];
        sum = whole - sums[y * RUN];
        sums[y * RUN] = whole;
    }
}

/* The products of one slice of the template's rows with the window under them, at RUN offsets. */
FUNCTION void multiply_slice(float *products, __local const float *window, __global const float *pattern,
                             uint slice)
{
#if CPU
    /* Three sums, so that none waits for the last addition. */
    float16 sums[3] = {0.0f, 0.0f, 0.0f};
    for (uint y = slice; y < SIDE; y += SLICES)
#pragma unroll
        for (uint x = 0; x < SIDE; x++)
            sums[x % 3] += pattern[y * PITCH + x] * vload16(0, window + y * WINDOW_PITCH + x);
    vstore16(sums[0] + sums[1] + sums[2], 0, products);
#else
#pragma unroll
    for (uint k = 0; k < RUN; k++)
        products[k] = 0;
#pragma unroll 1
    for (uint y = slice; y < SIDE; y += SLICES) {
        float4 pixels[WINDOW_VECTORS], weights[PITCH / 4];
#pragma unroll
        for (uint i = 0; i < PITCH / 4; i++)
            weights[i] = ((__global const float4 *)pattern)[y * (PITCH / 4) + i];
#pragma unroll
        for (uint i = 0; i < WINDOW_VECTORS; i++)
            pixels[i] = ((__local const float4 *)window)[y * WINDOW_VECTORS + i];
#pragma unroll
        for (uint x = 0; x < SIDE; x++)
#pragma unroll
            for (uint k = 0; k < RUN; k++)
                products[k] += LANE(float, weights, x) * LANE(float, pixels, x + k);
    }
#endif
}

FUNCTION float normalised(float product, float2 first, float2 second)
{
    const float share = 1.0f / (SIDE * SIDE);
    return (product - share * first.x * second.x) *
           rsqrt((first.y - share * first.x * first.x) * (second.y - share * second.x * second.x));
}

/* Scores the offsets from where the points were in frame `earlier`. */
KERNEL(GROUP, 1)
correlate(__global float *restrict scores, __global const uchar *restrict frame,
          __global const float *restrict templates, __global const float2 *restrict moments,
          __global const uint2 *restrict tracks, uint earlier)
{
    SHARED float tile[TILE_WORDS] ALIGNED(16);
    SHARED float2 boxes[WINDOW_ROWS * RUN];
    const uint item = get_local_id(0), point = (uint)get_group_id(0) / PARTS;
    const uint first_column = (uint)get_group_id(0) % PARTS * RUN;
    const float2 moment = moments[point];
    load_window(tile, corner(frame, place_of(tracks, earlier, point), MARGIN) + first_column);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* The last slices have the fewest rows of the template, so their items do this. */
    for (uint y = GROUP - 1 - item; y < WINDOW_ROWS; y += GROUP)
        sum_along_row(boxes + y * RUN, tile + y * WINDOW_PITCH);
    float products[RUN];
    multiply_slice(products, tile + min(item % SLICE_ITEMS, (uint)OFFSETS - 1) * WINDOW_PITCH,
                   templates + point * SIDE * PITCH, item / SLICE_ITEMS);
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < RUN; k++)
        tile[item * (RUN + 1) + k] = products[k];
    if (item < RUN)
        sum_down_column(boxes + item);
    barrier(CLK_LOCAL_MEM_FENCE);

    scores += (earlier * POINTS + point) * OFFSETS * OFFSETS;
    for (uint i = item; i < OFFSETS * RUN; i += GROUP) {
        const uint y = i / RUN, x = i % RUN;
        float product = 0;
        for (uint slice = 0; slice < SLICES; slice++)
            product += tile[(slice * SLICE_ITEMS + y) * (RUN + 1) + x];
        if (first_column + x < OFFSETS)
            scores[y * OFFSETS + first_column + x] = normalised(product, moment, boxes[i]);
    }
}

#define MOVES (2 * MOST_MOVEMENT + 1)
#define MOVE_BITS 10
#define SCORE_LEVELS 1048576.0f

/* A group moves one point by the best of the offsets that are within MOST_MOVEMENT. */
KERNEL(GROUP, 1) locate(__global uint2 *restrict tracks, __global const float *restrict scores, uint earlier)
{
    SHARED uint best;
    const uint point = get_group_id(0), inset = REACH - MOST_MOVEMENT;
    const uint2 place = place_of(tracks, earlier, point);
    scores += (earlier * POINTS + point) * OFFSETS * OFFSETS + inset * OFFSETS + inset;
    uint own = 0; /* a score above its move, so that one maximum finds both */
    for (uint move = get_local_id(0); move < MOVES * MOVES; move += GROUP) {
        const float score = fmax(scores[move / MOVES * OFFSETS + move % MOVES], 0.0f);
        own = max(own, (uint)(score * SCORE_LEVELS) << MOVE_BITS | move);
    }
    if (get_local_id(0) == 0)
        best = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_max(&best, own);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        const uint move = best % (1 << MOVE_BITS);
        tracks[(earlier + 1) * POINTS + point] =
            make_uint2(place.x + move % MOVES - MOST_MOVEMENT, place.y + move / MOVES - MOST_MOVEMENT);
    }
}

#include "heartwall-check.cl"
