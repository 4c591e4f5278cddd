/* SHOC's BFS: a level-synchronous search from the root of a complete binary tree. */
#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/bus.h"

enum {
    WORD = sizeof(guint32),
    VERTEX_BYTES = 4 * WORD, /* its level, its start and the two ends of an edge */
    MOST_VERTICES = 1 << 30, /* for the edges' indices to fit a word */
    MOST_LEVELS = 64,        /* from a leaf, up the tree and down again */
    TINY_VERTICES = 3200,    /* whose widest level takes several rounds */
    SAMPLES = 16,
};

typedef struct {
    guint vertices;
    guint root; /* 0 in the searches that are timed */
    const BrBuffer *starts, *neighbours, *levels;
    const BrBuffer *sizes;     /* of each level's frontier */
    const BrBuffer *queues[2]; /* the frontier and the next, in turn */
    guint32 *next_size;        /* pinned */
    guint depth;               /* the levels that the latest search went through */
    gpointer start, expand;
    BrGrid every_vertex, filling;
} GraphSearch;

static void reset(BrBench *bench, gpointer state)
{
    const GraphSearch *search = state;
    br_launch(bench, search->start, search->every_vertex, BR_BUFFER(search->levels), BR_BUFFER(search->sizes),
              BR_BUFFER(search->queues[0]), BR_UINT(search->vertices), BR_UINT(MOST_LEVELS),
              BR_UINT(search->root));
}

static void expand(BrBench *bench, const GraphSearch *search, guint level)
{
    br_launch(bench, search->expand, search->filling, BR_BUFFER(search->levels), BR_BUFFER(search->sizes),
              BR_BUFFER(search->queues[(level + 1) % 2]), BR_BUFFER(search->queues[level % 2]),
              BR_BUFFER(search->starts), BR_BUFFER(search->neighbours), BR_UINT(level));
}

/* The whole search, in which the host asks after each level whether there is another. */
static void search_and_ask(BrBench *bench, gpointer state)
{
    GraphSearch *search = state;
    search->depth = 0;
    do {
        expand(bench, search, search->depth++);
        br_download(bench, search->sizes, (guint64)search->depth * WORD, search->next_size, WORD);
    } while (br_ok(bench) && *search->next_size > 0 && search->depth < MOST_LEVELS);
}

/* The same launches without the questions, for the kernels' own time. */
static void search_again(BrBench *bench, gpointer state)
{
    const GraphSearch *search = state;
    for (guint level = 0; level < search->depth; level++)
        expand(bench, search, level);
}

static double prepare(BrBench *bench, gpointer state)
{
    GraphSearch *search = state;
    const guint items = br_parameter(bench, "GROUP", 1);
    const guint64 groups =
        br_divide_up(search->vertices + 1ULL, (guint64)items * br_parameter(bench, "RUN", 1));
    search->every_vertex = BR_GRID(groups, items);
    search->filling = BR_GRID(MIN(groups, br_filling_groups(bench, items)), items);
    search->start = br_kernel(bench, "bfs_start");
    search->expand = br_kernel(bench, "bfs_expand");
    br_launch(bench, br_kernel(bench, "bfs_make_tree"), search->every_vertex, BR_BUFFER(search->starts),
              BR_BUFFER(search->neighbours), BR_UINT(search->vertices));
    reset(bench, search);
    search_and_ask(bench, search);
    return search->vertices - 1;
}

/* `reset` leaves the levels wrong. The queues must hold vertices even when they are spoilt. */
static void poison(BrBench *bench, gpointer state)
{
    const GraphSearch *search = state;
    br_output_part(bench, search->levels, 0, search->levels->size, BR_ELEMENT_WORD);
    br_output_part(bench, search->sizes, 0, search->sizes->size, BR_ELEMENT_WORD);
    for (guint i = 0; i < G_N_ELEMENTS(search->queues); i++)
        br_fill_word(bench, search->queues[i], 0);
}

static void check_levels(BrBench *bench, const GraphSearch *search, const char *what)
{
    br_expect_no_mismatch(bench, what, br_kernel(bench, "check_levels"), search->every_vertex,
                          BR_BUFFER(search->levels), BR_UINT(search->vertices), BR_UINT(search->root));
}

/* A leaf finds no new vertex, so the levels cannot show whether it was queued. The frontiers of the last two
 * levels, which hold all leaves, are still in the queues. This spoils the levels. */
static void check_frontiers(BrBench *bench, const GraphSearch *search)
{
    const guint depth = g_bit_storage(search->vertices);
    const guint32 *sizes = br_fetch(bench, search->sizes);
    br_expect(bench, search->depth == depth, "the search went through %u of %u levels", search->depth, depth);
    for (guint level = 0; level <= MOST_LEVELS && br_ok(bench); level++) {
        const guint widest = level < depth ? 1U << level : 0;
        br_expect_near(bench, sizes[level], MIN(widest, search->vertices + 1 - widest), 0,
                       "the size of frontier", level);
    }
    for (guint level = depth - 2; level < depth && br_ok(bench); level++)
        br_expect_no_mismatch(bench, "the level of queued vertex", br_kernel(bench, "check_frontier"),
                              search->every_vertex, BR_BUFFER(search->levels),
                              BR_BUFFER(search->queues[level % 2]), BR_UINT(sizes[level]),
                              BR_UINT(search->vertices), BR_UINT(level));
}

/* From the top, an edge to a parent finds nothing new either. From a leaf, the search depends on those. */
static void check_from_leaf(BrBench *bench, GraphSearch search)
{
    const guint first_random = 2;
    search.root = search.vertices - 1 - (guint)br_sample_index(bench, first_random, search.vertices / 2);
    reset(bench, &search);
    search_and_ask(bench, &search);
    check_levels(bench, &search, "in a search from a leaf, the level of vertex");
}

static void check(BrBench *bench, gpointer state)
{
    const GraphSearch *search = state;
    check_levels(bench, search, "the level of vertex");
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint64 vertex = br_sample_index(bench, sample, search->vertices);
        guint32 level = 0;
        br_download(bench, search->levels, vertex * WORD, &level, WORD);
        br_expect_near(bench, level, g_bit_storage(vertex + 1) - 1, 0, "the level of vertex", vertex);
    }
    check_frontiers(bench, search);
    check_from_leaf(bench, *search);
}

static guint choose_vertices(BrBench *bench)
{
    static const guint classes[] = {0, 1000, 10000, 100000, 1000000};
    if (br_scale(bench) == BR_SCALE_TINY)
        return TINY_VERTICES;
    if (br_size_class(bench) > 0)
        return classes[br_size_class(bench)];
    return (guint)MIN(br_problem_bytes(bench, 2, 0, 16 * BR_MIB) / VERTEX_BYTES, MOST_VERTICES);
}

static BrTiming measure(BrBench *bench, GraphSearch *search, BrClock clock)
{
    const BrTask task = {
        .name = clock == BR_CLOCK_HOST ? "asking" : "repeating",
        .gpu_variants = "GROUP=256 RUN=1",
        .cpu_variants = "GROUP=1 RUN=256",
        .warps = 16 | 32 | 64,
        .clock = clock,
        .prepare = prepare,
        .reset = reset,
        .step = clock == BR_CLOCK_HOST ? search_and_ask : search_again,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, search);
    br_detail_count(bench, "levels", search->depth);
    return timing;
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const guint64 vertices = choose_vertices(bench), edges = vertices - 1;
    GraphSearch search = {
        .vertices = (guint)vertices,
        .starts = br_buffer(bench, (vertices + 1) * WORD),
        .neighbours = br_buffer(bench, 2 * edges * WORD),
        .levels = br_buffer(bench, vertices * WORD),
        .sizes = br_buffer(bench, (MOST_LEVELS + 1ULL) * WORD),
        .queues = {br_buffer(bench, vertices * WORD), br_buffer(bench, vertices * WORD)},
        .next_size = br_pinned(bench, WORD),
    };
    const guint64 input_bytes = search.starts->size + search.neighbours->size + search.levels->size;
    br_detail_size(bench, input_bytes);
    br_detail_count(bench, "vertices", vertices);

    if (br_wants(bench, "bfs") || br_wants(bench, "bfs_pcie")) {
        /* SHOC's count is nominal, and more than the search must move. */
        BrTiming timing = measure(bench, &search, BR_CLOCK_DEVICE);
        timing.work = (double)(WORD * (4 * vertices + 1 + 2 * edges));
        br_detail_traffic(bench, timing.work, (double)input_bytes);
        br_report_with_bus(bench, "bfs", timing, BR_LIMIT_MEMORY, input_bytes, search.levels->size);
    }
    if (br_wants(bench, "bfs_teps")) {
        const BrTiming timing = measure(bench, &search, BR_CLOCK_HOST);
        br_detail_traffic(bench, timing.work, (double)input_bytes);
        br_report(bench, "bfs_teps", br_rate(timing), BR_LIMIT_MEMORY);
    }
}

static const BrCase cases[] = {{"bfs bfs_pcie bfs_teps", run, NULL}, {0}};

const BrWorkload br_workload_bfs = {.name = "bfs", .source = "bfs.cl", .cases = cases};
