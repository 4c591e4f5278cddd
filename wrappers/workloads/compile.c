/* The time to build a small program from source. */
#include "wrappers/measure/data.h"

enum {
    SEED = 51,
    GROUP = 32,
    WORDS = 4 * GROUP
};

typedef struct {
    guint32 nonce;
    BrBuffer *in;
    BrBuffer *out;
    gboolean checked; /* the last repeat has begun */
} Compile;

static double prepare(G_GNUC_UNUSED BrBench *bench, G_GNUC_UNUSED gpointer state)
{
    return 1;
}

static void step(BrBench *bench, gpointer state)
{
    Compile *compile = state;
    compile->nonce = g_random_int();
    const double start_s = br_now_s();
    gpointer kernel = br_kernel_uncached(bench, "add_vectors", compile->nonce);
    br_add_seconds(bench, br_now_s() - start_s);
    if (compile->checked)
        br_launch(bench, kernel, BR_GRID(WORDS / GROUP, GROUP), BR_BUFFER(compile->out),
                  BR_BUFFER(compile->in));
}

static void poison(BrBench *bench, gpointer state)
{
    Compile *compile = state;
    br_output(bench, compile->out, BR_ELEMENT_WORD);
    compile->checked = TRUE;
}

/* Only a kernel that was really built from the last source knows its nonce. */
static void check(BrBench *bench, gpointer state)
{
    const Compile *compile = state;
    const guint32 *out = br_fetch(bench, compile->out);
    for (guint i = 0; br_ok(bench) && i < WORDS; i++)
        br_expect(bench, out[i] == br_noise(SEED, i) + br_noise(SEED, i ^ 1) + compile->nonce,
                  "the built kernel gave another sum at %u", i);
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    Compile compile = {.in = br_buffer(bench, WORDS * sizeof(guint32)),
                       .out = br_buffer(bench, WORDS * sizeof(guint32))};
    br_fill_noise(bench, compile.in, SEED, BR_NOISE_BITS);
    br_define(bench, "GROUP=%d", GROUP);
    const BrTask task = {
        .clock = BR_CLOCK_OWN, .prepare = prepare, .step = step, .poison = poison, .check = check};
    br_report(bench, br_key(bench), br_measure(bench, &task, &compile).seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"compile_time", run, NULL}, {0}};

const BrWorkload br_workload_compile = {.name = "compile", .source = "compile.cl", .cases = cases};
