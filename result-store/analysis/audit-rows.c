#include "result-store/analysis/audit-rows.h"

#include <math.h>
#include <string.h>

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

/* Each is over ten times what the fastest device of 2026 does, so that new hardware is not accused. */
#define CEILING_ARITHMETIC 2e15 /* operations/s; an MI300X does 0.16e15 in FP32 */
#define CEILING_PACKED 1e16     /* on 16 bits and fewer */
#define CEILING_TENSOR 1e18
#define CEILING_BUS 2e13    /* bytes/s; no copy from the host outruns the memory that it goes to */
#define CEILING_MEMORY 2e14 /* a B200 has 0.08e14 */
#define CEILING_CACHE 1e16

static const char *const streaming[] = {
    "memory-read", "memory-write", "memory-copy", "memory-scale",
    "memory-add",  "memory-triad", "memory-dot",  NULL,
};
static const char *const wide_peaks[] = {"fp64", "fp32", "int64", "int32", "int24", NULL};
static const char *const packed_peaks[] = {"fp16", "int16", "int8-dot", NULL};

/* Rows such as clpeak's enqueueMapBuffer have no quantity, because they may move nothing. */
static gboolean is_named_as_transfer(const BrRow *row)
{
    g_autofree char *description = g_ascii_strdown(row->description, -1);
    return strstr(description, "enqueue") || strstr(description, "pci");
}

static void classify_bytes(BrAuditRow *audited, const BrQuantity *quantity)
{
    const gboolean transfer =
        quantity ? quantity->category == BR_CATEGORY_TRANSFER : is_named_as_transfer(audited->row);
    const gboolean memory = quantity && g_strcmp0(quantity->limit, "memory") == 0;
    audited->ceiling = transfer ? CEILING_BUS : memory ? CEILING_MEMORY : CEILING_CACHE;
    if (!quantity || quantity->category == BR_CATEGORY_COMPUTE)
        return;
    audited->limit = quantity->limit;
    audited->family = transfer || memory ? BR_FAMILY_BYTES : BR_FAMILY_NONE;
    audited->peak = g_strv_contains(streaming, quantity->name) ? "memory" : transfer ? quantity->name : NULL;
}

static void classify_operations(BrAuditRow *row, const BrQuantity *quantity)
{
    row->ceiling = CEILING_TENSOR;
    if (!quantity || quantity->category != BR_CATEGORY_COMPUTE)
        return;
    row->limit = quantity->limit;
    if (g_str_has_prefix(quantity->name, "tensor-"))
        return;
    row->packed = g_strv_contains(packed_peaks, quantity->name);
    row->ceiling =
        row->packed || g_str_has_prefix(quantity->name, "gemm-") ? CEILING_PACKED : CEILING_ARITHMETIC;
    row->family = BR_FAMILY_ARITHMETIC;
    row->peak = row->packed || g_strv_contains(wide_peaks, quantity->name) ? quantity->name : NULL;
}

static BrGap gap_of(const BrRow *row, const BrQuantity *quantity, BrUnit unit)
{
    if (row->proportion == BR_PROPORTION_LIB)
        return BR_GAP_UNBOUNDED;
    if (quantity)
        return quantity->limit ? BR_GAP_UNKNOWN_UNIT : BR_GAP_UNBOUNDED;
    if (row->quantity)
        return g_str_has_suffix(row->quantity, BR_QUANTITY_BUS_SUFFIX) ? BR_GAP_UNBOUNDED
                                                                       : BR_GAP_UNKNOWN_QUANTITY;
    return unit.dimension == BR_DIMENSION_SECONDS ? BR_GAP_UNBOUNDED : BR_GAP_NO_QUANTITY;
}

BrAuditRow br_audit_row(const BrRow *row)
{
    const BrUnit unit = br_unit_parse(br_row_true_unit(row));
    const BrQuantity *quantity = br_quantity_find(row->quantity);
    BrAuditRow audited = {.row = row, .scale = unit.scale, .ceiling = INFINITY};
    if (unit.dimension == BR_DIMENSION_BYTES_PER_SECOND)
        classify_bytes(&audited, quantity);
    else if (unit.dimension == BR_DIMENSION_OPERATIONS_PER_SECOND)
        classify_operations(&audited, quantity);
    if (row->proportion == BR_PROPORTION_LIB)
        audited.limit = NULL;
    audited.gap = audited.limit ? BR_GAP_NONE : gap_of(row, quantity, unit);
    audited.rate = row->proportion == BR_PROPORTION_HIB ||
                   (row->proportion == BR_PROPORTION_UNKNOWN && isfinite(audited.ceiling));
    return audited;
}
