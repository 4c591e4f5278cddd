/* Lennard-Jones forces from a neighbour list. An item takes RUN atoms, and gathers DEPTH positions at a time.
 *
 * The nearest neighbours drown the others' forces in rounding, so a force's fourth lane adds up the squared
 * distances of the pairs that went into it: that lets the check see every pair. */
#include "mismatch.cl"
#include "unrolled.cl"

typedef VECTOR(REAL, 4) Real4;

FUNCTION Real4 add_pair(Real4 force, Real4 self, Real4 other)
{
    const REAL dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
    const REAL squared = dx * dx + dy * dy + dz * dz;
    const REAL inverse = 1 / squared, sixth = inverse * inverse * inverse;
    const bool close = squared < CUTOFF_SQUARED;
    const REAL strength = close ? inverse * sixth * ((REAL)1.5f * sixth - 2) : 0;
    force.x += dx * strength;
    force.y += dy * strength;
    force.z += dz * strength;
    force.w += close ? squared : 0;
    return force;
}

KERNEL(GROUP, 1)
md_forces(__global Real4 *restrict forces, __global const Real4 *restrict positions,
          __global const uint *restrict list, uint atoms)
{
    const ulong first = get_global_id(0) * RUN;
    Real4 self[RUN], force[RUN];
    for (uint a = 0; a < RUN; a++) {
        self[a] = positions[first + a];
        force[a] = ZERO(Real4);
    }
    list += first;
#pragma unroll 1
    for (uint k = 0; k < NEIGHBOURS; k += DEPTH, list += (ulong)DEPTH * atoms) {
        for (uint a = 0; a < RUN; a++) {
            Real4 other[DEPTH];
            FOR_EACH_INDEX (d, DEPTH)
                other[d] = positions[list[(ulong)d * atoms + a]];
            FOR_EACH_INDEX (d, DEPTH)
                force[a] = add_pair(force[a], self[a], other[d]);
        }
    }
    for (uint a = 0; a < RUN; a++)
        forces[first + a] = force[a];
}

/* An item adds up one atom's pairs again, one by one and in another form. As in md.c, `tolerance` is a share
 * of the terms' magnitudes, a pair within `margin` of the cutoff may count or not, and the force of a pair
 * nearer than `least_squared` may overflow. */
KERNEL(GROUP, 1)
check_forces(__global Tally *tally, __global const Real4 *forces, __global const Real4 *positions,
             __global const uint *list, REAL tolerance, REAL margin, REAL least_squared)
{
    const ulong atom = get_global_id(0);
    const Real4 self = positions[atom];
    REAL expected[4] = {0}, allowed[4] = {0}, nearest = CUTOFF_SQUARED;
    for (uint pair = 0; pair < NEIGHBOURS; pair++) {
        const Real4 apart = self - positions[list[pair * get_global_size(0) + atom]];
        const REAL r2 = apart.z * apart.z + apart.y * apart.y + apart.x * apart.x;
        if (r2 > CUTOFF_SQUARED + margin)
            continue;
        const REAL r6 = r2 * r2 * r2, attraction = 2 / (r6 * r2), repulsion = (REAL)0.75f * attraction / r6;
        const REAL share = r2 > CUTOFF_SQUARED - margin ? 1 + tolerance : tolerance;
        const REAL deltas[3] = {apart.x, apart.y, apart.z};
        FOR_EACH_INDEX (axis, 3) {
            expected[axis] += deltas[axis] * (repulsion - attraction);
            allowed[axis] += share * fabs(deltas[axis]) * (repulsion + attraction);
        }
        expected[3] += r2;
        allowed[3] += share * r2;
        nearest = fmin(nearest, r2);
    }
    Real4 seen = forces[atom];
    Mismatches found = {0};
    FOR_EACH_INDEX (lane, 4)
        if (lane == 3 || nearest >= least_squared)
            EXPECT_NEAR(REAL)(&found, atom, LANE(REAL, seen, lane), expected[lane], allowed[lane]);
    add_to_tally(tally, &found);
}
