#include "wrappers/workloads/common/memory-errors.h"

#define HEX "0x%" G_GINT64_MODIFIER "x"

void br_memory_errors_add(BrMemoryErrors *errors, const BrDamage *damage, guint64 base)
{
    if (damage->first > damage->last)
        return;
    const guint64 first = base + sizeof(guint32) * damage->first;
    errors->first = errors->damaged ? MIN(errors->first, first) : first;
    errors->last = MAX(errors->last, base + sizeof(guint32) * damage->last);
    errors->damaged = TRUE;
    errors->read_as_one |= damage->read_as_one;
    errors->read_as_zero |= damage->read_as_zero;
    errors->lines |= (guint64)damage->lines_high << 32 | damage->lines_low;
}

static void detail_hex(BrBench *bench, const char *name, guint64 number)
{
    g_autofree char *text = g_strdup_printf(HEX, number);
    br_detail_text(bench, name, text);
}

static char *describe_aliasing(BrBench *bench, guint64 lines)
{
    br_detail_text(bench, "cause", "address-line");
    detail_hex(bench, "address_lines", lines);
    if (__builtin_popcountll(lines) > 1)
        return g_strdup_printf("addresses that differ in the lines " HEX " share their cells", lines);
    br_detail_count(bench, "line", (guint64)__builtin_ctzll(lines));
    return g_strdup_printf("address line %d is aliased: addresses that differ in it share their cells",
                           __builtin_ctzll(lines));
}

/* Each pattern is also written inverted, so a bit that is stuck fails in all of them, and always the same
 * way. */
static char *describe_cause(BrBench *bench, const BrMemoryErrors *errors)
{
    if (errors->lines)
        return describe_aliasing(bench, errors->lines);
    const guint32 bits = errors->read_as_one | errors->read_as_zero;
    const gboolean one_bit = __builtin_popcount(bits) == 1;
    const gboolean stuck = one_bit && errors->in_every_pattern && errors->read_as_one != errors->read_as_zero;
    br_detail_text(bench, "cause", stuck ? "stuck-bit" : "flipped-bits");
    if (!one_bit)
        return g_strdup_printf("bits 0x%08x flipped", bits);
    const int bit = __builtin_ctz(bits);
    br_detail_count(bench, "bit", (guint64)bit);
    return stuck ? g_strdup_printf("bit %d is stuck at %d", bit, errors->read_as_one != 0)
                 : g_strdup_printf("bit %d flipped", bit);
}

void br_memory_errors_report(BrBench *bench, const BrMemoryErrors *errors)
{
    g_autofree char *cause = describe_cause(bench, errors);
    br_detail_count(bench, "errors", errors->reads.count);
    br_detail_count(bench, "wrong_words", errors->most_in_a_pass);
    detail_hex(bench, "first_address", errors->first);
    detail_hex(bench, "last_address", errors->last);
    detail_hex(bench, "bits_read_as_one", errors->read_as_one);
    detail_hex(bench, "bits_read_as_zero", errors->read_as_zero);
    g_autofree char *place = errors->first == errors->last
                                 ? g_strdup_printf("of the word at " HEX, errors->first)
                                 : g_strdup_printf("from " HEX " to " HEX " in bits 0x%08x", errors->first,
                                                   errors->last, errors->read_as_one | errors->read_as_zero);
    br_expect(bench, FALSE, "%s; %" G_GUINT64_FORMAT " wrong read%s %s, such as 0x%08x for 0x%08x", cause,
              errors->reads.count, errors->reads.count == 1 ? "" : "s", place, (guint32)errors->reads.seen,
              (guint32)errors->reads.expected);
}
