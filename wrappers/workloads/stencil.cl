/* Jacobi sweeps of a nine-point stencil over side x side points of REAL.
 *
 * Each row starts with MARGIN zeros, which keep vectors aligned and are the halo of this row on its left and
 * of the one before on its right. There is a row of zeros above the points, and two below. */
#include "mismatch.cl"

typedef VECTOR(REAL, WIDTH) Vector;

/* The sum of each lane's left and right neighbours. */
FUNCTION Vector beside(__global const REAL *restrict at, Vector centre)
{
#if WIDTH > 4
    return JOIN(vload, WIDTH)(0, at - 1) + JOIN(vload, WIDTH)(0, at + 1);
#else
    Vector sum;
#pragma unroll
    for (int lane = 0; lane < WIDTH; lane++)
        LANE(REAL, sum, lane) = (lane == 0 ? at[-1] : LANE(REAL, centre, lane - 1)) +
                                (lane == WIDTH - 1 ? at[WIDTH] : LANE(REAL, centre, lane + 1));
    return sum;
#endif
}

/* An item walks down ROWS rows, one vector wide, and loads each row once. */
KERNEL(GROUP_X, GROUP_Y)
stencil_sweep(__global REAL *restrict out, __global const REAL *restrict in, uint pitch, REAL centre_weight,
              REAL edge_weight, REAL corner_weight)
{
    const ulong above = get_global_id(1) * (ulong)ROWS * pitch + MARGIN + get_global_id(0) * WIDTH;
    Vector centres[ROWS + 2], sides[ROWS + 2];
#pragma unroll
    for (uint row = 0; row < ROWS + 2; row++) {
        __global const REAL *at = in + above + row * pitch;
        centres[row] = *(__global const Vector *)at;
        sides[row] = beside(at, centres[row]);
    }
#pragma unroll
    for (uint row = 1; row <= ROWS; row++) {
        const Vector edges = sides[row] + centres[row - 1] + centres[row + 1];
        const Vector corners = sides[row - 1] + sides[row + 1];
        *(__global Vector *)(out + above + row * pitch) =
            centres[row] * centre_weight + edges * edge_weight + corners * corner_weight;
    }
}

/* In the kernels below a group takes a row, and the mode is the product of a wave `across` and one `down`. */

FUNCTION bool is_halo(ulong row, uint column, uint pitch)
{
    return row == 0 || row > pitch - MARGIN || column < MARGIN;
}

/* The points of `next` become NaN, which spreads from any that a sweep leaves out. */
KERNEL(GROUP_X, 1)
stencil_start(__global REAL *restrict grid, __global REAL *restrict next, __global const REAL *across,
              __global const REAL *down, uint pitch)
{
    const ulong row = get_group_id(0);
    for (uint column = get_local_id(0); column < pitch; column += GROUP_X) {
        grid[row * pitch + column] = across[column] * down[row];
        next[row * pitch + column] = is_halo(row, column, pitch) ? 0 : as_float(0x7FC00000u);
    }
}

KERNEL(GROUP_X, 1)
check_mode(__global Tally *tally, __global const REAL *grid, __global const REAL *across,
           __global const REAL *down, uint pitch, REAL growth, REAL relative, REAL absolute)
{
    const ulong row = get_group_id(0);
    Mismatches found = {0};
    for (uint column = get_local_id(0); column < pitch; column += GROUP_X) {
        const REAL expected = across[column] * down[row] * growth;
        const REAL tolerance = is_halo(row, column, pitch) ? 0 : relative * fabs(expected) + absolute;
        EXPECT_NEAR(REAL)(&found, row * pitch + column, grid[row * pitch + column], expected, tolerance);
    }
    add_to_tally(tally, &found);
}

/* One sweep, by the definition. */
KERNEL(GROUP_X, 1)
check_sweep(__global Tally *tally, __global const REAL *out, __global const REAL *in, uint pitch,
            REAL centre_weight, REAL edge_weight, REAL corner_weight, REAL tolerance)
{
    const ulong row = get_group_id(0);
    Mismatches found = {0};
    for (uint column = MARGIN + get_local_id(0); column < pitch && !is_halo(row, column, pitch);
         column += GROUP_X) {
        const ulong at = row * pitch + column, up = at - pitch, below = at + pitch;
        const REAL expected = centre_weight * in[at] +
                              edge_weight * (in[up] + in[below] + in[at - 1] + in[at + 1]) +
                              corner_weight * (in[up - 1] + in[up + 1] + in[below - 1] + in[below + 1]);
        EXPECT_NEAR(REAL)(&found, at, out[at], expected, tolerance);
    }
    add_to_tally(tally, &found);
}
