/* Checks every score and move of heartwall.cl, which includes this. A group takes one search, which is one
 * point in one frame, and an item one column of its offsets. */
#include "mismatch.cl"

/* Of a score. Sums of SIDE^2 products in floats are off by a few 1e-7 of it, and by a few 1e-8 besides. */
#define RELATIVE_TOLERANCE 1e-5f
#define ABSOLUTE_TOLERANCE 1e-6f

FUNCTION int pixel_near(__global const uchar *video, uint number, uint2 place, int x, int y)
{
    return video[(number * FRAME_HEIGHT + place.y + y) * FRAME_WIDTH + place.x + x] - GREY;
}

/* A pixel of the search's template, from all the frames that went into it. */
FUNCTION float template_pixel(__global const uchar *video, __global const uint2 *tracks, uint blend_period,
                              float old_share, int x, int y)
{
    const uint point = get_group_id(0) % POINTS, earlier = get_group_id(0) / POINTS;
    float blended = 0;
    for (uint number = 0; number <= earlier; number += blend_period) {
        const float kept = number > 0 ? old_share : 0.0f;
        const int pixel =
            pixel_near(video, number, tracks[number * POINTS + point], x - SIDE / 2, y - SIDE / 2);
        blended = kept * blended + (1 - kept) * pixel;
    }
    return blended;
}

/* A score gives back its product of template and patch. The products of a column add up to a single product,
 * of the window with the sum of the template's shifted copies, which takes a twentieth of the work. */
KERNEL(SLICE_ITEMS, 1)
check_scores(__global Tally *tally, __global const float *scores, __global const uchar *video,
             __global const uint2 *tracks, uint blend_period, float old_share)
{
    SHARED float above[SIDE + 1][SIDE]; /* sums down the template's columns */
    SHARED float column_squares[SIDE];
    const uint search = get_group_id(0), column = get_local_id(0);
    for (uint x = column; x < SIDE; x += SLICE_ITEMS) {
        above[0][x] = column_squares[x] = 0;
        for (uint y = 0; y < SIDE; y++) {
            const float pixel = template_pixel(video, tracks, blend_period, old_share, x, y);
            above[y + 1][x] = above[y][x] + pixel;
            column_squares[x] += pixel * pixel;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    Mismatches found = {0};
    if (column < OFFSETS) {
        const uint2 place = tracks[search];
        int sums[WINDOW_ROWS + 1], squares[WINDOW_ROWS + 1]; /* of the window's rows above each */
        float expected = 0;
        sums[0] = squares[0] = 0;
        for (int y = 0; y < WINDOW_ROWS; y++) {
            int sum = 0, square = 0;
            float product = 0;
            for (int x = 0; x < SIDE; x++) {
                const int pixel =
                    pixel_near(video, search / POINTS + 1, place, (int)column + x - MARGIN, y - MARGIN);
                product += pixel * (above[min(y + 1, SIDE)][x] - above[max(y + 1 - OFFSETS, 0)][x]);
                sum += pixel;
                square += pixel * pixel;
            }
            expected += product;
            sums[y + 1] = sums[y] + sum;
            squares[y + 1] = squares[y] + square;
        }

        float mean = 0, variance = 0; /* the template's */
        for (uint x = 0; x < SIDE; x++) {
            mean += above[SIDE][x] / (SIDE * SIDE);
            variance += column_squares[x] / (SIDE * SIDE);
        }
        variance -= mean * mean;
        float products = 0, tolerance = 0;
        for (uint row = 0; row < OFFSETS; row++) {
            const long sum = sums[row + SIDE] - sums[row], square = squares[row + SIDE] - squares[row];
            const float scale = sqrt(variance * (float)(SIDE * SIDE * square - sum * sum));
            const float score = scores[(search * OFFSETS + row) * OFFSETS + column];
            products += score * scale + mean * (float)sum;
            tolerance += (RELATIVE_TOLERANCE * fabs(score) + ABSOLUTE_TOLERANCE) * scale;
        }
        expect_near_float(&found, search * OFFSETS + column, products, expected, tolerance);
    }
    add_to_tally(tally, &found);
}

/* No offset within MOST_MOVEMENT scores more than the one that was taken, as finely as locate() tells them.
 */
KERNEL(SLICE_ITEMS, 1)
check_moves(__global Tally *tally, __global const float *scores, __global const uint2 *tracks)
{
    const uint search = get_group_id(0), inset = REACH - MOST_MOVEMENT;
    const uint2 from = tracks[search], to = tracks[search + POINTS];
    const uint x = to.x - from.x + MOST_MOVEMENT, y = to.y - from.y + MOST_MOVEMENT;
    __global const float *moves = scores + (search * OFFSETS + inset) * OFFSETS + inset;
    const float taken = x < MOVES && y < MOVES ? moves[y * OFFSETS + x] : -1.0f;
    float best = taken;
    for (uint row = 0; row < MOVES && get_local_id(0) < MOVES; row++)
        best = fmax(best, moves[row * OFFSETS + get_local_id(0)]);
    Mismatches found = {0};
    expect_near_float(&found, search, taken, best, 1 / SCORE_LEVELS);
    add_to_tally(tally, &found);
}
