/* SHOC's MD: the Lennard-Jones force on each atom from its nearest neighbours. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/neighbours.h"

enum {
    AXES = 3,
    LANES = 4, /* of a position or a force */
    NEIGHBOURS = 128,
    CUTOFF_SQUARED = 16,
    EDGE = 20,
    PAIR_FLOPS = 8,
    CLOSE_PAIR_FLOPS = 13, /* more, within the cutoff */
    SAMPLES = 96,
};

static const guint class_atoms[] = {0, 12288, 24576, 36864, 73728};

typedef struct {
    BrAtoms atoms;
    BrNeighbourList list;
    const BrBuffer *forces;
    gpointer kernel;
    BrGrid grid;
} Md;

typedef struct {
    guint number;
    double at[AXES];
} Atom;

typedef struct {
    double squared;
    double delta[AXES];
} Pair;

static double pair_count(const Md *md)
{
    return (double)md->atoms.count * md->atoms.neighbours;
}

static double prepare(BrBench *bench, gpointer state)
{
    Md *md = state;
    const guint items = br_parameter(bench, "GROUP", 1), group_atoms = items * br_parameter(bench, "RUN", 1);
    if (md->atoms.count % group_atoms != 0)
        return 0;
    md->kernel = br_kernel(bench, "md_forces");
    md->grid = BR_GRID(md->atoms.count / group_atoms, items);
    return PAIR_FLOPS * pair_count(md) + CLOSE_PAIR_FLOPS * (double)md->list.close_pairs;
}

static void step(BrBench *bench, gpointer state)
{
    const Md *md = state;
    br_launch(bench, md->kernel, md->grid, BR_BUFFER(md->forces), BR_BUFFER(md->list.positions),
              BR_BUFFER(md->list.list), BR_UINT(md->atoms.count));
}

static void poison(BrBench *bench, gpointer state)
{
    br_poison(bench, ((Md *)state)->forces);
}

/* The atoms whose coordinates are all below `side`. */
static GArray *atoms_in_corner(const BrAtoms *atoms, double side)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Atom));
    for (Atom atom = {0}; atom.number < atoms->count; atom.number++) {
        guint axis = 0;
        while (axis < AXES && (atom.at[axis] = br_atom_coordinate(atoms, atom.number, axis)) < side)
            axis++;
        if (axis == AXES)
            g_array_append_val(found, atom);
    }
    return found;
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    const double first = ((const Pair *)a)->squared, second = ((const Pair *)b)->squared;
    return (first > second) - (first < second);
}

/* At least the atom's neighbours, nearest first. */
static GArray *nearest_pairs(const BrAtoms *atoms, const GArray *candidates, const Atom *self)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (double radius = br_neighbourhood_radius(atoms); pairs->len < atoms->neighbours;) {
        radius *= 1.15;
        g_array_set_size(pairs, 0);
        for (guint i = 0; i < candidates->len; i++) {
            const Atom *other = &g_array_index(candidates, Atom, i);
            Pair pair = {0};
            for (guint axis = 0; axis < AXES; axis++) {
                pair.delta[axis] = self->at[axis] - other->at[axis];
                pair.squared += pair.delta[axis] * pair.delta[axis];
            }
            if (other != self && pair.squared < radius * radius)
                g_array_append_val(pairs, pair);
        }
    }
    g_array_sort(pairs, compare_pairs);
    return pairs;
}

static void check_atom(BrBench *bench, const Md *md, const GArray *candidates, const Atom *self)
{
    g_autoptr(GArray) pairs = nearest_pairs(&md->atoms, candidates, self);
    double force[LANES] = {0}, magnitude = 0;
    for (guint k = 0; k < md->atoms.neighbours; k++) {
        const Pair *pair = &g_array_index(pairs, Pair, k);
        if (pair->squared >= CUTOFF_SQUARED)
            break;
        const double repulsion = 1.5 * pow(pair->squared, -7), attraction = 2 * pow(pair->squared, -4);
        for (guint axis = 0; axis < AXES; axis++)
            force[axis] += pair->delta[axis] * (repulsion - attraction);
        force[AXES] += pair->squared;
        magnitude += sqrt(pair->squared) * (repulsion + attraction);
    }
    const guint real_bytes = md->atoms.real_bytes;
    const double tolerance = 128 * br_real_epsilon(real_bytes);
    double actual[LANES];
    br_download(bench, md->forces, (guint64)self->number * LANES * real_bytes, actual,
                (guint64)LANES * real_bytes);
    for (guint lane = 0; lane < LANES && br_ok(bench); lane++)
        br_expect_near(bench, br_real_get(actual, real_bytes, lane), force[lane],
                       tolerance * (lane < AXES ? magnitude : force[AXES]),
                       lane < AXES ? "the force on atom" : "the sum over the pairs of atom", self->number);
}

/* The atoms of one corner are scattered through the arrays, and the host can find their neighbours by itself
 * without searching the whole cube. */
static void check(BrBench *bench, gpointer state)
{
    const Md *md = state;
    /* An atom in the very corner has an eighth of a sphere around it, so reaches twice as far as most. */
    const double reach = 2.5 * br_neighbourhood_radius(&md->atoms);
    br_expect_written(bench, md->forces, md->atoms.real_bytes);
    g_autoptr(GArray) candidates = atoms_in_corner(&md->atoms, 2 * reach);
    g_autoptr(GPtrArray) inner = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        Atom *atom = &g_array_index(candidates, Atom, i);
        if (fmax(atom->at[0], fmax(atom->at[1], atom->at[2])) < reach)
            g_ptr_array_add(inner, atom);
    }
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++)
        check_atom(bench, md, candidates, inner->pdata[sample * (inner->len - 1) / (SAMPLES - 1)]);
}

static BrAtoms choose_atoms(BrBench *bench, guint real_bytes)
{
    BrAtoms atoms = {class_atoms[br_size_class(bench)], NEIGHBOURS, EDGE, CUTOFF_SQUARED, real_bytes};
    if (br_scale(bench) == BR_SCALE_TINY) {
        atoms = (BrAtoms){128, 16, 12, CUTOFF_SQUARED, real_bytes}; /* some pairs lie beyond the cutoff */
    } else if (atoms.count == 0) {
        /* The cube grows or shrinks, to keep the density of class 4. */
        atoms.count = (guint)(br_problem_bytes(bench, 2, 0, 8 * BR_MIB) / (NEIGHBOURS * sizeof(guint32)));
        atoms.edge = (float)(EDGE * cbrt((double)atoms.count / class_atoms[4]));
    }
    return atoms;
}

static void report(BrBench *bench, const Md *md, BrTiming timing)
{
    const gboolean single = md->atoms.real_bytes == sizeof(float);
    const guint64 input_bytes = md->list.positions->size + md->list.list->size;
    br_detail_size(bench, input_bytes + md->forces->size);
    br_detail_count(bench, "atoms", md->atoms.count);
    br_detail_count(bench, "close_pairs", md->list.close_pairs);
    br_report_with_bus(bench, single ? "md_sp_flops" : "md_dp_flops", timing,
                       br_real_limit(md->atoms.real_bytes), input_bytes, md->forces->size);

    /* SHOC's count has every gather, though caches serve them, so the memory's limit does not hold. */
    timing.work = (double)AXES * md->atoms.real_bytes * (1 + pair_count(md) + md->atoms.count) +
                  (double)md->list.list->size;
    br_report_with_bus(bench, single ? "md_sp_bw" : "md_dp_bw", timing, BR_LIMIT_NONE, input_bytes,
                       md->forces->size);
}

static void run(BrBench *bench, gconstpointer data)
{
    const guint real_bytes = *(const guint *)data;
    br_use_real(bench, real_bytes);
    Md md = {.atoms = choose_atoms(bench, real_bytes)};
    br_define(bench, "NEIGHBOURS=%u CUTOFF_SQUARED=%d", md.atoms.neighbours, CUTOFF_SQUARED);
    md.list = br_neighbour_list(bench, &md.atoms);
    md.forces = br_buffer(bench, md.list.positions->size);
    const BrTask task = {
        .gpu_variants = "RUN=1 GROUP=64 DEPTH=4,16",
        .cpu_variants = "RUN=64 GROUP=1 DEPTH=4",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    report(bench, &md, br_measure(bench, &task, &md));
}

static const BrCase cases[] = {
    {"md_sp_flops md_sp_bw md_sp_flops_pcie md_sp_bw_pcie", run, &(guint){sizeof(float)}},
    {"md_dp_flops md_dp_bw md_dp_flops_pcie md_dp_bw_pcie", run, &(guint){sizeof(double)}},
    {0},
};

const BrWorkload br_workload_md = {.name = "md", .source = "md.cl", .cases = cases};
