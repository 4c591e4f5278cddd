/* A random cycle of nodes, and the chase along it. Each node begins with a link to the next.
 *
 * A link is an address where a buffer is known to stay in its place, since adding an offset takes a GPU a
 * fifth as long as a load from L1. Elsewhere it is an offset. */

/* As in chase.c. A turn is shorter than the shortest cycle, so no part of it can be left out unseen. */
#define NODE_BYTES 128
#define HOPS_PER_TURN 31
#define LAYING_GROUP 256
#define TOUCHING_GROUP (CHASERS == 1 ? 1 : LAYING_GROUP)

#if HAS_FIXED_ADDRESSES
typedef size_t Link;
#define LINK_TO(buffer, offset) ((Link)(buffer) + (offset))
#define NODE(buffer, link) ((__global const Link *)(link))
#else
typedef uint Link;
#define LINK_TO(buffer, offset) (offset)
#define NODE(buffer, link) ((__global const Link *)((buffer) + (link)))
#endif

/* The node at a position of the cycle. The rounds shuffle the numbers of `bits` bits, and are repeated until
 * they give one that is a node. */
FUNCTION uint node_at(uint position, uint nodes, uint bits, uint seed)
{
    uint node = position;
    do {
#pragma unroll
        for (uint round = 0; round < 3; round++) {
            node = (node * 0x9E3779B1u + (seed >> 4 * round)) & ((1u << bits) - 1);
            node ^= node >> (bits + 1) / 2;
        }
    } while (node >= nodes);
    return node;
}

FUNCTION Link follow(__global const uchar *buffer, Link link)
{
#if HAS_CACHE_CHOICE
    asm volatile("ld.global.ca.u64 %0, [%0];" : "+l"(link));
    return link;
#else
    return *NODE(buffer, link);
#endif
}

KERNEL(LAYING_GROUP, 1) lay_cycle(__global uchar *buffer, uint nodes, uint bits, uint seed)
{
    const uint position = (uint)get_global_id(0);
    if (position >= nodes)
        return;
    const uint next = node_at(position + 1 < nodes ? position + 1 : 0, nodes, bits, seed);
    *(__global Link *)(buffer + node_at(position, nodes, bits, seed) * NODE_BYTES) =
        LINK_TO(buffer, next * NODE_BYTES);
}

/* One group reads the nodes in the cycle's order, many at a time. */
KERNEL(TOUCHING_GROUP, 1)
touch_cycle(__global uint *sums, __global const uchar *buffer, uint nodes, uint bits, uint seed, uint laps)
{
    uint sum = 0;
    for (uint lap = 0; lap < laps; lap++)
        for (uint position = (uint)get_local_id(0); position < nodes; position += TOUCHING_GROUP)
            sum += (uint)follow(buffer, LINK_TO(buffer, node_at(position, nodes, bits, seed) * NODE_BYTES));
    sums[get_local_id(0)] = sum;
}

/* On a GPU two items chase side by side, `apart` being 0. A compiler that could tell that all have one
 * address might use the scalar cache, which is not the one that kernels' data goes through. */
KERNEL(CHASERS, 1)
chase(__global uint *trails, __global const uchar *buffer, uint start, uint turns, uint apart)
{
    const uint item = (uint)get_local_id(0);
    Link link = LINK_TO(buffer, start + item * apart);
    uint trail = 0;
#pragma unroll 1
    for (uint turn = 0; turn < turns; turn++) {
        /* First, so that it is computed while a load is under way. */
        trail = trail * 3 + (uint)(link - LINK_TO(buffer, 0)) / NODE_BYTES + 1;
#pragma unroll
        for (uint hop = 0; hop < HOPS_PER_TURN; hop++)
            link = follow(buffer, link);
    }
    trails[2 * item] = (uint)(link - LINK_TO(buffer, 0));
    trails[2 * item + 1] = trail;
}
