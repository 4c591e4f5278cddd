/* Breadth-first search of any graph in compressed sparse rows, one launch for each level. The frontier is a
 * queue, so a level costs no more than its own vertices and edges. */
#include "mismatch.cl"
#include "warp.cl"

#define UNVISITED 0xFFFFFFFFu
#define CLAIMED_BY 0x80000000u /* in place of a level, plus the vertex that got there first */

/* A group takes GROUP * RUN vertices of the frontier at a time. It claims their neighbours, reserves room for
 * all of them at once, and then queues them in order, which keeps the next level's reads together. */
KERNEL(GROUP, 1)
bfs_expand(__global uint *levels, __global uint *sizes, __global uint *restrict next,
           __global const uint *restrict frontier, __global const uint *restrict starts,
           __global const uint *restrict neighbours, uint level)
{
#if GROUP > 1
    SHARED ulong scratch[WARP_SCRATCH(GROUP)];
    SHARED uint sums[GROUP / WARP];
    SHARED uint reserved;
#endif
    const uint size = sizes[level];
    for (uint base = get_group_id(0) * (GROUP * RUN); base < size; base += get_global_size(0) * RUN) {
        const uint first = base + get_local_id(0) * RUN, end = min(first + RUN, size);
        uint claimed = 0;
        for (uint i = first; i < end; i++) {
            const uint vertex = frontier[i];
            for (uint edge = starts[vertex], last = starts[vertex + 1]; edge < last; edge++) {
                __global uint *other = levels + neighbours[edge];
                claimed +=
                    *other == UNVISITED && atomic_cmpxchg(other, UNVISITED, CLAIMED_BY + vertex) == UNVISITED;
            }
        }
#if GROUP > 1
        uint total;
        uint place = group_scan(uint, scratch, sums, claimed, &total);
        if (get_local_id(0) == 0 && total > 0)
            reserved = atomic_add(&sizes[level + 1], total);
        barrier(CLK_LOCAL_MEM_FENCE);
        place += claimed > 0 ? reserved : 0;
#else
        uint place = atomic_add(&sizes[level + 1], claimed);
#endif
        for (uint i = first; i < end && claimed > 0; i++) {
            const uint vertex = frontier[i];
            for (uint edge = starts[vertex], last = starts[vertex + 1]; edge < last; edge++) {
                const uint other = neighbours[edge];
                if (levels[other] == CLAIMED_BY + vertex) {
                    levels[other] = level + 1;
                    next[place++] = other;
                }
            }
        }
    }
}

/* The rest is untimed. An item takes RUN vertices. */
FUNCTION uint first_vertex(void)
{
    return get_global_id(0) * RUN;
}

/* The complete binary tree: a vertex's list has its parent, then its children. */
KERNEL(GROUP, 1) bfs_make_tree(__global uint *starts, __global uint *neighbours, uint vertices)
{
    for (uint vertex = first_vertex(); vertex < min(first_vertex() + RUN, vertices + 1); vertex++) {
        uint edge = vertex == 0 ? 0 : vertex - 1 + min(2 * vertex, vertices - 1);
        starts[vertex] = edge;
        if (vertex > 0 && vertex < vertices)
            neighbours[edge++] = (vertex - 1) / 2;
        for (uint child = 2 * vertex + 1; child < min(2 * vertex + 3, vertices); child++)
            neighbours[edge++] = child;
    }
}

KERNEL(GROUP, 1)
bfs_start(__global uint *levels, __global uint *sizes, __global uint *frontier, uint vertices,
          uint most_levels, uint root)
{
    for (uint vertex = first_vertex(); vertex < min(first_vertex() + RUN, vertices); vertex++) {
        levels[vertex] = vertex == root ? 0 : UNVISITED;
        if (vertex <= most_levels)
            sizes[vertex] = vertex == 0;
        if (vertex == 0)
            frontier[0] = root;
    }
}

/* Counted from 1, a vertex's bits are the path to it from the top of the tree. */
FUNCTION uint edges_between(uint one, uint other)
{
    const uint upper = min(one, other) + 1, lower = max(one, other) + 1, rise = clz(upper) - clz(lower);
    return rise + 2 * (32 - clz(upper ^ lower >> rise));
}

KERNEL(GROUP, 1) check_levels(__global Tally *tally, __global const uint *levels, uint vertices, uint root)
{
    Mismatches found = {0};
    for (uint vertex = first_vertex(); vertex < min(first_vertex() + RUN, vertices); vertex++)
        expect_word(&found, vertex, levels[vertex], edges_between(root, vertex));
    add_to_tally(tally, &found);
}

/* Each entry takes its vertex's level away, so a vertex that was queued twice shows. */
KERNEL(GROUP, 1)
check_frontier(__global Tally *tally, __global uint *levels, __global const uint *frontier, uint size,
               uint vertices, uint level)
{
    Mismatches found = {0};
    for (uint i = first_vertex(); i < min(first_vertex() + RUN, size); i++)
        expect_word(&found, frontier[i],
                    frontier[i] < vertices ? atomic_xchg(levels + frontier[i], UNVISITED) : UNVISITED, level);
    add_to_tally(tally, &found);
}
