#include "wrappers/workloads/common/neighbours.h"

#include <math.h>

#include "wrappers/measure/data.h"

enum {
    SEED = 66, /* and the next three */
    GROUP = 64,
    CELLS_PER_RADIUS = 2,
};

float br_atom_coordinate(const BrAtoms *atoms, guint atom, guint axis)
{
    return br_uniform(SEED + 3, br_noise(SEED + axis, atom) >> 8) * atoms->edge;
}

double br_neighbourhood_radius(const BrAtoms *atoms)
{
    return atoms->edge * cbrt((double)atoms->neighbours / atoms->count / (4 * G_PI / 3));
}

/* Turns the cells' counts into their starts. The later kernels trust these to stay within the arrays. */
static void accumulate(BrBench *bench, const BrBuffer *cells, guint atoms)
{
    guint32 *words = br_fetch(bench, cells);
    guint64 start = 0;
    for (guint64 i = 0; br_ok(bench) && i < cells->size / sizeof *words; i++) {
        const guint32 count = words[i];
        words[i] = (guint32)start;
        start += count;
    }
    br_expect(bench, start == atoms, "the cells hold %" G_GUINT64_FORMAT " of %u atoms", start, atoms);
    br_upload(bench, cells, 0, words, cells->size);
}

static guint64 sum_of_words(BrBench *bench, const BrBuffer *buffer)
{
    const guint32 *words = br_fetch(bench, buffer);
    guint64 sum = 0;
    for (guint64 i = 0; br_ok(bench) && i < buffer->size / sizeof *words; i++)
        sum += words[i];
    return sum;
}

BrNeighbourList br_neighbour_list(BrBench *bench, const BrAtoms *atoms)
{
    const guint64 count = atoms->count;
    const double radius = br_neighbourhood_radius(atoms);
    const guint side = (guint)ceil(atoms->edge / radius * CELLS_PER_RADIUS);
    BrNeighbourList made = {
        .positions = br_buffer(bench, count * 4 * atoms->real_bytes),
        .list = br_buffer(bench, count * atoms->neighbours * sizeof(guint32)),
    };
    const BrBuffer *cells = br_buffer(bench, ((guint64)side * side * side + 1) * sizeof(guint32));
    const BrBuffer *ranks = br_buffer(bench, count * sizeof(guint32));
    const BrBuffer *sorted = br_buffer(bench, count * 4 * sizeof(float));
    const BrBuffer *close = br_buffer(bench, count / GROUP * sizeof(guint32));
    br_fill_word(bench, cells, 0);
    br_fill_word(bench, close, 0);

    const char *source = "neighbours.cl";
    g_autofree char *defines =
        g_strdup_printf("REAL=%s GROUP=%d SEED=%d NEIGHBOURS=%u", br_real_name(atoms->real_bytes), GROUP,
                        SEED, atoms->neighbours);
    const BrGrid grid = BR_GRID(count / GROUP, GROUP);
    br_launch(bench, br_kernel_from(bench, source, defines, "place_atoms"), grid, BR_BUFFER(made.positions),
              BR_BUFFER(ranks), BR_BUFFER(cells), BR_FLOAT(atoms->edge), BR_UINT(side));
    accumulate(bench, cells, atoms->count);
    br_launch(bench, br_kernel_from(bench, source, defines, "sort_atoms"), grid, BR_BUFFER(sorted),
              BR_BUFFER(ranks), BR_BUFFER(cells), BR_FLOAT(atoms->edge), BR_UINT(side));
    br_launch(bench, br_kernel_from(bench, source, defines, "find_neighbours"), grid, BR_BUFFER(made.list),
              BR_BUFFER(close), BR_BUFFER(sorted), BR_BUFFER(cells), BR_FLOAT(atoms->edge), BR_UINT(side),
              BR_FLOAT(radius * radius), BR_FLOAT(atoms->cutoff_squared));
    made.close_pairs = sum_of_words(bench, close);
    return made;
}
