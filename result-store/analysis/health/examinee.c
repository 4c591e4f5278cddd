#include "result-store/analysis/health/examinee.h"

#include <math.h>
#include <string.h>

#include "result-store/model/unit.h"

static void add_record(BrCardRecord *all, const BrCardRecord *next)
{
    for (BrCardFigure i = 0; i < BR_CARD_FIGURES; i++) {
        all->before[i] = isnan(all->before[i]) ? next->before[i] : all->before[i];
        all->after[i] = isnan(next->after[i]) ? all->after[i] : next->after[i];
    }
    for (BrLinkFigure i = 0; i < BR_LINK_FIGURES; i++)
        all->link[i] = (i == BR_LINK_WIDTH ? fmin : fmax)(all->link[i], next->link[i]);
    for (guint i = 0; i < next->xid_count; i++)
        br_card_record_add_xid(all, next->xids[i]);
}

BrExaminee br_examinee(const BrResult *result, BrDeviceHealth *device, const BrDeviceLimits *limits)
{
    const BrIdentity *identity = device->identity;
    BrExaminee examinee = {.result = result,
                           .identity = identity,
                           .checks = device->checks,
                           .known = identity->device->name ? br_device_limits_find(limits, identity)
                                                           : (BrKnownDevice){0},
                           .is_cpu = g_strcmp0(identity->device->type, "cpu") == 0,
                           .record = br_card_record_blank(),
                           .expected = g_hash_table_new(g_str_hash, g_str_equal)};
    const json_t *trials = br_examinee_trials(&examinee);
    for (gsize i = 0; i < json_array_size(trials); i++) {
        const BrCardRecord record =
            br_card_record_from_json(json_object_get(json_array_get(trials, i), BR_DETAIL_CARD));
        add_record(&examinee.record, &record);
    }
    return examinee;
}

void br_examinee_clear(BrExaminee *examinee)
{
    g_hash_table_unref(examinee->expected);
}

const json_t *br_examinee_trials(const BrExaminee *examinee)
{
    return json_object_get(examinee->identity->details, "trials");
}

const char *br_examinee_sharing(const BrExaminee *examinee, const char *test)
{
    const json_t *trials = br_examinee_trials(examinee);
    for (gsize i = 0; i < json_array_size(trials); i++) {
        const json_t *trial = json_array_get(trials, i);
        const char *sign = br_json_get_text(trial, "shared_with");
        if (sign && (!test || g_strcmp0(br_json_get_text(trial, "test"), test) == 0))
            return sign;
    }
    return NULL;
}

const BrValue *br_examinee_value(const BrExaminee *examinee, const char *test, const char *key)
{
    for (guint i = examinee->result->rows->len; i-- > 0;) {
        const BrRow *row = examinee->result->rows->pdata[i];
        const BrValue *value = br_row_value(row, examinee->identity);
        if (value && g_str_equal(row->test, test) && g_strcmp0(row->key, key) == 0)
            return value;
    }
    return NULL;
}

gboolean br_value_shows_device(const BrRow *row, const BrValue *value)
{
    return value && value->status == BR_STATUS_OK && value->kind != BR_VALUE_PASS_FAIL &&
           !json_object_get(row->options, BR_OPTION_QUICK) && !br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) &&
           !br_value_has_flag(value, BR_FLAG_SHARED_DEVICE);
}

/* cl-mem's kernels leave most of a large GPU idle, and SHOC's memory tests stay in its cache, as ours do at
 * SHOC's sizes. The Phoronix Test Suite's STREAM runs on the CPU, whichever card it names. */
static gboolean fills_device(const BrIdentity *identity, const BrRow *row, const BrValue *value)
{
    if (row->analogue || value->cached || !br_value_is_number(value))
        return FALSE;
    if (!g_str_has_prefix(row->quantity, "memory-"))
        return TRUE;
    if (row->revision > 0)
        return !json_object_get(row->options, "size");
    const char *title = br_row_title(row);
    return !strcasestr(title, "cl-mem") && !strcasestr(title, "shoc") &&
           !(g_ascii_strcasecmp(title, "stream") == 0 && json_object_get(identity->hardware, "Graphics"));
}

BrPeak br_peak_of(const BrResult *result, const BrIdentity *identity, const char *quantity)
{
    BrPeak best = {0};
    for (guint i = 0; i < result->rows->len; i++) {
        const BrRow *row = result->rows->pdata[i];
        const BrValue *value = g_strcmp0(row->quantity, quantity) == 0 ? br_row_value(row, identity) : NULL;
        if (!br_value_shows_device(row, value) || !fills_device(identity, row, value))
            continue;
        const BrUnit unit = br_unit_parse(br_row_true_unit(row));
        const gboolean is_rate =
            unit.dimension != BR_DIMENSION_UNKNOWN && unit.dimension != BR_DIMENSION_SECONDS;
        if (is_rate && (!best.row || value->value * unit.scale > best.base))
            best = (BrPeak){row, value, value->value * unit.scale};
    }
    return best;
}

BrWord br_health_word(double number, const char *unit)
{
    return br_word("%s%s%s", br_word_number(number, 4).text, *unit && *unit != '%' ? " " : "", unit);
}
