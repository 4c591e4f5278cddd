/* SHOC's MD: the Lennard-Jones force on each atom from its nearest neighbours. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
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
    SAMPLES = 16,
    /* In epsilons of the terms' magnitudes. At the very worst a term is off by 40 (its distance and quotient
     * are raised to the seventh power) and the sum by 64 more, in the kernel and again in its check. */
    ROUNDINGS = 256,
};

/* Two squared distances that differ by a smaller share may be ranked either way in single precision. */
static const double tie = 8 * FLT_EPSILON;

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
    const Atom *other;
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
    const Md *md = state;
    br_output(bench, md->forces, br_real_element(md->atoms.real_bytes));
}

/* Among millions of atoms, a pair may be so near that its force overflows a float. */
static double least_squared(const BrAtoms *atoms)
{
    return atoms->real_bytes == sizeof(float) ? 4e-6 : 1e-40;
}

/* The atoms that lie within `reach` of the centre along every axis, starting with the centre. */
static GArray *atoms_around(const BrAtoms *atoms, guint centre, double reach)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Atom));
    Atom middle = {.number = centre};
    for (guint axis = 0; axis < AXES; axis++)
        middle.at[axis] = br_atom_coordinate(atoms, centre, axis);
    g_array_append_val(found, middle);
    for (Atom atom = {0}; atom.number < atoms->count; atom.number++) {
        guint axis = 0;
        for (; axis < AXES; axis++) {
            atom.at[axis] = br_atom_coordinate(atoms, atom.number, axis);
            if (fabs(atom.at[axis] - middle.at[axis]) >= reach)
                break;
        }
        if (axis == AXES && atom.number != centre)
            g_array_append_val(found, atom);
    }
    return found;
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    const double first = ((const Pair *)a)->squared, second = ((const Pair *)b)->squared;
    return (first > second) - (first < second);
}

/* The atom's neighbours and at least one more, nearest first. */
static GArray *nearest_pairs(const BrAtoms *atoms, const GArray *candidates, const Atom *self)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (double radius = br_neighbourhood_radius(atoms); pairs->len <= atoms->neighbours;) {
        radius *= 1.15;
        g_array_set_size(pairs, 0);
        for (guint i = 0; i < candidates->len; i++) {
            const Atom *other = &g_array_index(candidates, Atom, i);
            Pair pair = {.other = other};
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

/* Whether rounding leaves no doubt which pairs count, and their forces are finite. */
static gboolean is_clear_cut(const BrAtoms *atoms, const Pair *pairs)
{
    for (guint k = 0; k < atoms->neighbours; k++)
        if (fabs(pairs[k].squared - CUTOFF_SQUARED) <= tie * CUTOFF_SQUARED)
            return FALSE;
    return pairs[0].squared >= least_squared(atoms) &&
           pairs[atoms->neighbours].squared > pairs[atoms->neighbours - 1].squared * (1 + tie);
}

static void check_atom(BrBench *bench, const Md *md, const GArray *candidates, const Atom *self)
{
    g_autoptr(GArray) nearest = nearest_pairs(&md->atoms, candidates, self);
    const Pair *pairs = &g_array_index(nearest, Pair, 0);
    if (!is_clear_cut(&md->atoms, pairs))
        return;
    double force[LANES] = {0}, magnitude = 0;
    for (guint k = 0; k < md->atoms.neighbours && pairs[k].squared < CUTOFF_SQUARED; k++) {
        const Pair *pair = &pairs[k];
        const double repulsion = 1.5 * pow(pair->squared, -7), attraction = 2 * pow(pair->squared, -4);
        for (guint axis = 0; axis < AXES; axis++)
            force[axis] += pair->delta[axis] * (repulsion - attraction);
        force[AXES] += pair->squared;
        magnitude += sqrt(pair->squared) * (repulsion + attraction);
    }
    const guint real_bytes = md->atoms.real_bytes;
    const double tolerance = ROUNDINGS / 2.0 * br_real_epsilon(real_bytes);
    double actual[LANES];
    br_download(bench, md->forces, (guint64)self->number * LANES * real_bytes, actual,
                (guint64)LANES * real_bytes);
    for (guint lane = 0; lane < LANES && br_ok(bench); lane++)
        br_expect_near(bench, br_real_get(actual, real_bytes, lane), force[lane],
                       tolerance * (lane < AXES ? magnitude : force[AXES]),
                       lane < AXES ? "the force on atom" : "the sum over the pairs of atom", self->number);
}

/* The atoms around a random one are scattered through the arrays, and the host can find their neighbours by
 * itself without searching the whole cube for each. That also checks the list. */
static void check_samples(BrBench *bench, const Md *md)
{
    /* An atom in the very corner has an eighth of a sphere around it, so reaches twice as far as most. */
    const double reach = 2.5 * br_neighbourhood_radius(&md->atoms);
    const guint first_random = 2, centre = (guint)br_sample_index(bench, first_random, md->atoms.count);
    g_autoptr(GArray) candidates = atoms_around(&md->atoms, centre, 2 * reach);
    g_autoptr(GArray) around = nearest_pairs(&md->atoms, candidates, &g_array_index(candidates, Atom, 0));
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++)
        check_atom(bench, md, candidates, g_array_index(around, Pair, sample).other);
}

static void check(BrBench *bench, gpointer state)
{
    const Md *md = state;
    const guint bytes = md->atoms.real_bytes, items = br_parameter(bench, "GROUP", 1);
    const double epsilon = br_real_epsilon(bytes);
    if (br_expect_no_mismatch(bench, "a part of the force on atom", br_kernel(bench, "check_forces"),
                              BR_GRID(md->atoms.count / items, items), BR_BUFFER(md->forces),
                              BR_BUFFER(md->list.positions), BR_BUFFER(md->list.list),
                              br_real_argument(bytes, ROUNDINGS * epsilon),
                              br_real_argument(bytes, 8 * epsilon * CUTOFF_SQUARED),
                              br_real_argument(bytes, least_squared(&md->atoms))))
        check_samples(bench, md);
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
    br_detail_traffic(bench, timing.work, (double)(input_bytes + md->forces->size));
    br_report_with_bus(bench, single ? "md_sp_flops" : "md_dp_flops", timing,
                       br_real_limit(md->atoms.real_bytes), input_bytes, md->forces->size);

    /* SHOC's count has every gather, though caches serve them. */
    timing.work = (double)AXES * md->atoms.real_bytes * (1 + pair_count(md) + md->atoms.count) +
                  (double)md->list.list->size;
    br_detail_traffic(bench, timing.work, (double)(input_bytes + md->forces->size));
    br_report_with_bus(bench, single ? "md_sp_bw" : "md_dp_bw", timing, BR_LIMIT_MEMORY, input_bytes,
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
        .gpu_variants = "RUN=1 GROUP=64 DEPTH=4,16 | RUN=1 GROUP=64 DEPTH=4 SUBGROUP=16",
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
