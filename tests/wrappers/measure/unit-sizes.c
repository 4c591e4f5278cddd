#include "tests/support/unit.h"
#include "wrappers/measure/state.h"

typedef struct {
    guint64 problem_mib, streaming_mib;
    gboolean cached;
} ChosenSizes;

static ChosenSizes sizes_on(guint64 cache_mib, guint64 max_buffer_bytes)
{
    const BrDeviceInfo info = {.type = BR_DEVICE_GPU,
                               .memory_bytes = 16 * BR_GIB,
                               .max_buffer_bytes = max_buffer_bytes,
                               .cache_bytes = cache_mib * BR_MIB};
    BrBench bench = {.device = &(BrOpenDevice){.info = &info},
                     .request = &(BrRequest){.scale = BR_SCALE_FULL}};
    const guint64 streaming = br_streaming_bytes(&bench, 1, 0);
    return (ChosenSizes){br_problem_bytes(&bench, 2, 0, 0) / BR_MIB, streaming / BR_MIB,
                         !br_is_beyond_cache(&bench, streaming)};
}

/* An H100 has 50 MiB. */
UNIT_TEST(every_gpu_solves_the_same_problem)
{
    static const guint64 caches_mib[] = {0, 6, 50, 96, 256};
    for (gsize i = 0; i < G_N_ELEMENTS(caches_mib); i++) {
        const ChosenSizes sizes = sizes_on(caches_mib[i], 4 * BR_GIB);
        assert_int_equal(sizes.problem_mib, 512);
        assert_true(sizes.streaming_mib >= 8 * caches_mib[i] && !sizes.cached);
    }
}

UNIT_TEST(a_largest_buffer_just_under_2_gib_is_beyond_an_unknown_cache)
{
    assert_false(sizes_on(0, 2 * BR_GIB - 1).cached);
    assert_true(sizes_on(0, 512 * BR_MIB).cached);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gpu_solves_the_same_problem),
        cmocka_unit_test(a_largest_buffer_just_under_2_gib_is_beyond_an_unknown_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
