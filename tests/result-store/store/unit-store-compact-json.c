/* The store's quick JSON reader must agree with jansson on everything that it accepts. */
#include "tests/support/unit.h"

#include <string.h>

#include "result-store/store/compact-json.h"

static json_t *random_scalar(GRand *random)
{
    static const char *const texts[] = {"",        "plain", "other", "a \"quoted\" \\", "line\nbreak",
                                        "\u00b5s", "}"};
    const double fraction = g_rand_double_range(random, -1, 1);
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        return json_string(texts[g_rand_int_range(random, 0, G_N_ELEMENTS(texts))]);
    case 1:
        return json_integer((json_int_t)(fraction * pow(10, g_rand_int_range(random, 0, 18))));
    case 2:
        return json_real(fraction * pow(10, g_rand_int_range(random, -25, 25)));
    case 3:
        return json_real(round(fraction * 1e7) / pow(10, g_rand_int_range(random, 0, 9)));
    case 4:
        return json_boolean(fraction > 0);
    default:
        return json_null();
    }
}

/* Few names, so that one document often has a part of the last one's shape. */
static json_t *random_container(GRand *random, gboolean object, guint depth)
{
    json_t *container = object ? json_object() : json_array();
    for (char name[] = "a"; *name < 'f'; ++*name) {
        if (g_rand_int_range(random, 0, 4) == 0)
            continue;
        json_t *member = depth > 0 && g_rand_boolean(random)
                             ? random_container(random, g_rand_boolean(random), depth - 1)
                             : random_scalar(random);
        if (object)
            json_object_set_new(container, name, member);
        else
            json_array_append_new(container, member);
    }
    return container;
}

static GString *text_of(const json_t *json)
{
    GString *text = g_string_new(NULL);
    br_json_append(text, json, FALSE);
    return text;
}

static GString *random_document(GRand *random)
{
    g_autoptr(json_t) json = random_container(random, TRUE, 2);
    return text_of(json);
}

UNIT_TEST(it_reads_what_the_store_writes_and_spares_what_others_hold)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(json_t) json = NULL;
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = random_document(random);
        g_autoptr(json_t) held = json_incref(round % 9 ? json_object_get(json, "b") : json);
        g_autoptr(json_t) copy = json_deep_copy(held);
        json = br_compact_json_read(text->str, text->len, json);
        assert_non_null(json);
        g_autoptr(GString) again = text_of(json);
        assert_string_equal(again->str, text->str);
        assert_true(!held || json_equal(held, copy));
    }
}

UNIT_TEST(it_accepts_no_damage_that_jansson_refuses)
{
    static const char bytes[] = "{}[]\",:\\-+.eE0019abtfn \n\xff";
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(json_t) json = NULL;
    guint accepted = 0;
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) text = random_document(random);
        for (int edit = 0; edit < 40; edit++) {
            /* A block of exactly this size lets the sanitizer see a read past the end. */
            const gsize size =
                edit % 8 ? text->len - 1 : (gsize)g_rand_int_range(random, 1, (gint32)text->len);
            g_autofree char *damaged = g_memdup2(text->str, size);
            damaged[g_rand_int_range(random, 0, (gint32)size)] =
                bytes[g_rand_int_range(random, 0, sizeof bytes)];
            json = br_compact_json_read(damaged, size, json);
            g_autoptr(json_t) expected =
                json ? json_loadb(damaged, size, JSON_REJECT_DUPLICATES, NULL) : NULL;
            assert_true(!json || json_equal(json, expected));
            accepted += json != NULL;
        }
    }
    assert_true(accepted > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_what_the_store_writes_and_spares_what_others_hold),
        cmocka_unit_test(it_accepts_no_damage_that_jansson_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
