/* The time to price five million European options by the closed form, as in FinanceBench. */
#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/european.h"

enum {
    SEED = 801,
    SAMPLES = 16,
    SAMPLE_OPTIONS = 64,
    FILL_GROUP = 64,
};

/* A record has FinanceBench's 36 bytes, of which the last two words take no part in the price. */
enum {
    KIND, /* a call above zero, else a put */
    SPOT,
    STRIKE,
    YIELD,
    RATE,
    YEARS,
    VOLATILITY,
    RECORD_WORDS = 9
};

/* The lowest value of each field, and the width of its range. */
static const float ranges[RECORD_WORDS][2] = {
    [KIND] = {-1, 2},       [SPOT] = {80, 40},      [STRIKE] = {90, 20},          [YIELD] = {0, 0.1F},
    [RATE] = {0.01F, 0.1F}, [YEARS] = {0.1F, 0.9F}, [VOLATILITY] = {0.15F, 0.2F},
};

/* A few roundings of a float the size of the spot. */
static const double tolerance = 2e-4;

typedef struct {
    guint count;
    BrBuffer *ranges;
    BrBuffer *records;
    BrBuffer *prices;
    gpointer kernel;
    BrGrid grid;
} Book;

static double field(guint64 option, guint which)
{
    return (double)br_uniform(SEED, option * RECORD_WORDS + which) * ranges[which][1] + ranges[which][0];
}

static double prepare(BrBench *bench, gpointer state)
{
    Book *book = state;
    const guint items = br_parameter(bench, "GROUP", 1), width = br_parameter(bench, "WIDTH", 1);
    book->kernel = br_kernel(bench, "price_options");
    book->grid = BR_GRID(br_divide_up(book->count, (guint64)items * width), items);
    br_launch(bench, br_kernel(bench, "make_options"),
              BR_GRID(br_divide_up(book->count, FILL_GROUP), FILL_GROUP), BR_BUFFER(book->records),
              BR_BUFFER(book->ranges), BR_UINT(book->count), BR_UINT(SEED));
    return 1;
}

static void step(BrBench *bench, gpointer state)
{
    const Book *book = state;
    br_launch(bench, book->kernel, book->grid, BR_BUFFER(book->prices), BR_BUFFER(book->records),
              BR_UINT(book->count));
}

static void poison(BrBench *bench, gpointer state)
{
    br_output(bench, ((Book *)state)->prices, BR_ELEMENT_FLOAT);
}

static double exact_price(guint64 i)
{
    return br_european_price(&(BrEuropean){field(i, KIND) > 0, field(i, SPOT), field(i, STRIKE),
                                           field(i, YIELD), field(i, RATE), field(i, YEARS),
                                           field(i, VOLATILITY)});
}

/* The device prices every option again, and the host confirms samples with the exact normal distribution. */
static void check(BrBench *bench, gpointer state)
{
    const Book *book = state;
    br_expect_no_mismatch(bench, "the price of option", br_kernel(bench, "check_prices"), book->grid,
                          BR_BUFFER(book->prices), BR_BUFFER(book->ranges), BR_UINT(book->count),
                          BR_UINT(SEED));
    float prices[SAMPLE_OPTIONS] = {0};
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint64 first = br_sample_index(bench, sample, book->count - SAMPLE_OPTIONS + 1);
        br_download(bench, book->prices, first * sizeof *prices, prices, sizeof prices);
        for (guint i = 0; i < SAMPLE_OPTIONS; i++)
            br_expect_near(bench, prices[i], exact_price(first + i), tolerance, "the price of option",
                           first + i);
    }
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    /* Multiples of the widest vector. */
    Book book = {.count = (guint)br_by_scale(bench, 592, 500000, 5000000)};
    book.ranges = br_buffer_from(bench, ranges, sizeof ranges);
    book.records = br_buffer(bench, (guint64)book.count * RECORD_WORDS * sizeof(float));
    book.prices = br_buffer(bench, book.count * sizeof(float));
    br_define(bench, "RECORD_WORDS=%d FILL_GROUP=%d", RECORD_WORDS, FILL_GROUP);
    const BrTask task = {
        .gpu_variants = "WIDTH=1 GROUP=256,128",
        .cpu_variants = "WIDTH=16 GROUP=16",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &book);
    br_detail_count(bench, "options", book.count);
    br_report(bench, br_key(bench), timing.seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"black_scholes", run, NULL}, {0}};

const BrWorkload br_workload_blackscholes = {
    .name = "blackscholes", .source = "blackscholes.cl", .cases = cases};
