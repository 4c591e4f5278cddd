/* Images: the rate of streaming a large one, and of hopping about one that fits the texture cache. */
#include "wrappers/measure/data.h"

enum {
    SEED = 81,
    CHANNELS = 4,
    TEXEL_BYTES = CHANNELS * sizeof(float)
};

typedef struct {
    guint width, height;
    BrBuffer *image;
    guint hops;
    gpointer kernel;
    BrGrid grid;
    BrBuffer *sums;
} Image;

static void make_image(BrBench *bench, Image *image, guint width, guint height)
{
    const BrBuffer *texels = br_buffer(bench, (guint64)width * height * TEXEL_BYTES);
    br_fill_noise(bench, texels, SEED, BR_NOISE_FLOATS);
    image->width = width;
    image->height = height;
    image->image = br_image(bench, texels, width, height);
}

static void set_launch(BrBench *bench, Image *image, guint64 groups)
{
    image->kernel = br_kernel(bench, br_key(bench));
    image->grid = BR_GRID(groups, br_parameter(bench, "GROUP", 1));
    image->sums = br_buffer(bench, groups * sizeof(guint32));
}

static void step(BrBench *bench, gpointer state)
{
    const Image *image = state;
    br_launch(bench, image->kernel, image->grid, BR_BUFFER(image->sums), BR_BUFFER(image->image),
              BR_UINT(image->width));
}

static void poison(BrBench *bench, gpointer state)
{
    br_output(bench, ((Image *)state)->sums, BR_ELEMENT_WORD);
}

static double prepare_streaming(BrBench *bench, gpointer state)
{
    Image *image = state;
    const guint tile = br_parameter(bench, "TILE", 1);
    const guint group_texels = br_parameter(bench, "GROUP", 1) * br_parameter(bench, "COUNT", 1);
    if (tile > image->width || group_texels / tile > image->height)
        return 0;
    set_launch(bench, image, (guint64)image->width * image->height / group_texels);
    return (double)image->image->size;
}

static void check_streaming(BrBench *bench, gpointer state)
{
    const Image *image = state;
    br_expect_sum(bench, image->sums,
                  br_noise_sum(image->image->size / sizeof(guint32), SEED, BR_NOISE_FLOATS));
}

static gboolean require_images(BrBench *bench)
{
    return br_require(bench, br_info(bench)->max_image_side > 0, "the device has no images");
}

static void run_streaming(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    if (!require_images(bench))
        return;
    const guint64 texels = br_streaming_bytes(bench, 2, BR_GIB) / TEXEL_BYTES;
    const guint longest = 1U << (g_bit_storage(br_info(bench)->max_image_side) - 1);
    const guint width = MIN(1U << g_bit_storage(texels) / 2, longest);
    Image image = {0};
    make_image(bench, &image, width, (guint)MIN(texels / width, longest));
    const BrTask task = {
        .gpu_variants = "GROUP=256 COUNT=8 TILE=16,64",
        .cpu_variants = "GROUP=64 COUNT=4 TILE=64",
        .prepare = prepare_streaming,
        .step = step,
        .poison = poison,
        .check = check_streaming,
    };
    const BrTiming timing = br_measure(bench, &task, &image);
    br_detail_size(bench, image.image->size);
    br_report(bench, br_key(bench), br_rate(timing), BR_LIMIT_MEMORY);
}

static double prepare_hopping(BrBench *bench, gpointer state)
{
    Image *image = state;
    const guint side = br_parameter(bench, "side", 1), items = br_parameter(bench, "GROUP", 1);
    image->hops = br_parameter(bench, "COUNT", 1);
    make_image(bench, image, side, side);
    set_launch(bench, image, br_filling_groups(bench, items) * br_by_scale(bench, 1, 1, 8));
    return (double)image->grid.groups[0] * items * image->hops * TEXEL_BYTES;
}

/* The items' starts repeat with the texels, so the host follows one round of them. */
static void check_hopping(BrBench *bench, gpointer state)
{
    const Image *image = state;
    const guint side = image->width, items = image->grid.items[0], period = MAX(side * side / items, 1);
    g_autofree guint32 *words = g_new(guint32, side * side * CHANNELS);
    g_autofree guint32 *expected = g_new0(guint32, period);
    br_noise_words(words, side * side * CHANNELS, SEED, BR_NOISE_FLOATS);
    for (guint id = 0; id < period * items; id++) {
        guint32 sum = 0;
        for (guint hop = 0, x = id % side, y = id / side % side; hop < image->hops; hop++) {
            const guint32 *texel = &words[(y * side + x) * CHANNELS];
            sum = (sum ^ texel[0]) + texel[1] + texel[2] + texel[3];
            x = (x * 9 + 7) & (side - 1);
            y = (y * 5 + 3) & (side - 1);
        }
        expected[id / items] += sum;
    }
    br_expect_repeating(bench, image->sums, expected, period);
}

static void run_hopping(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    require_images(bench);
    Image image = {0};
    const BrTask task = {
        .gpu_variants = "GROUP=256 COUNT=128 TILE=1 side=32,64",
        .cpu_variants = "GROUP=64 COUNT=128 TILE=1 side=32",
        .prepare = prepare_hopping,
        .step = step,
        .poison = poison,
        .check = check_hopping,
    };
    br_report(bench, br_key(bench), br_rate(br_measure(bench, &task, &image)), BR_LIMIT_NONE);
}

static const BrCase cases[] = {
    {"image_read", run_streaming, NULL}, {"texture_cache", run_hopping, NULL}, {0}};

const BrWorkload br_workload_image = {.name = "image", .source = "image.cl", .cases = cases};
