#include "result-store/formats/phoronix/profiles.h"

#include <string.h>

#include "result-store/model/unit.h"

#define CLPEAK "clpeak"
#define CL_MEM "cl-mem"
#define PHYSX "ProjectPhysX OpenCL-Benchmark"
#define SHOC "SHOC Scalable HeterOgeneous Computing"

static const char *const titles[] = {
    CLPEAK,      CL_MEM,         PHYSX,      SHOC,      "ArrayFire", "Blender",
    "Darktable", "FinanceBench", "FluidX3D", "LuxMark", "Rodinia",
};

static const struct {
    const char *title;
    const char *choice; /* the end of the description, after "Option: " */
    const char *quantity;
} rows[] = {
    {CLPEAK, "Global Memory Bandwidth", "memory-read"},
    {CLPEAK, "Single-Precision Compute", "fp32"},
    {CLPEAK, "Single-Precision Float", "fp32"},
    {CLPEAK, "Double-Precision Compute", "fp64"},
    {CLPEAK, "Double-Precision Double", "fp64"},
    {CLPEAK, "Integer Compute", "int32"},
    {CLPEAK, "Integer Compute INT", "int32"},
    {CLPEAK, "Integer 24-bit Compute", "int24"},
    {CLPEAK, "Transfer Bandwidth enqueueWriteBuffer", "upload-pageable"},
    {CLPEAK, "Transfer Bandwidth enqueueReadBuffer", "download-pageable"},
    {CLPEAK, "Kernel Latency", "launch-latency"},
    {CL_MEM, "Read", "memory-read"},
    {CL_MEM, "Write", "memory-write"},
    {CL_MEM, "Copy", "memory-copy"},
    {PHYSX, "FP64 Compute", "fp64"},
    {PHYSX, "FP32 Compute", "fp32"},
    {PHYSX, "FP16 Compute", "fp16"},
    {PHYSX, "INT64 Compute", "int64"},
    {PHYSX, "INT32 Compute", "int32"},
    {PHYSX, "INT16 Compute", "int16"},
    {PHYSX, "INT8 Compute", "int8-dot"},
    {PHYSX, "Memory Bandwidth Coalesced Read", "memory-read"},
    {PHYSX, "Memory Bandwidth Coalesced Write", "memory-write"},
    {SHOC, "Bus Speed Download", "upload-pinned"}, /* SHOC downloads to the device */
    {SHOC, "Bus Speed Readback", "download-pinned"},
    {SHOC, "Max SP Flops", "fp32"},
    {SHOC, "Texture Read Bandwidth", "texture-cache"},
    {SHOC, "FFT SP", "fft-fp32"},
    {SHOC, "GEMM SGEMM_N", "gemm-fp32"},
    {SHOC, "MD5 Hash", "md5"},
    {SHOC, "Reduction", "reduction-fp32"},
    {SHOC, "Triad", "bus-triad"},
};

/* Before 1.8, OpenCL-Benchmark's INT8 row timed plain multiply-adds. CSV does not give the version. */
static gboolean may_predate_dot_products(const BrRow *row)
{
    static const char *const versions[] = {"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6", "1.7", NULL};
    return !row->app_version || g_strv_contains(versions, row->app_version);
}

void br_phoronix_identify(BrRow *row)
{
    const char *title = br_row_title(row);
    const char *choice = g_strrstr(row->description, ": ");
    for (gsize i = 0; choice && i < G_N_ELEMENTS(rows); i++) {
        if (!g_str_equal(title, rows[i].title) || !g_str_equal(choice + strlen(": "), rows[i].choice))
            continue;
        if (row->quantity || br_unit_parse(row->unit).dimension == BR_DIMENSION_UNKNOWN ||
            (g_str_equal(rows[i].quantity, "int8-dot") && may_predate_dot_products(row)))
            return;
        row->quantity = g_strdup(rows[i].quantity);
        if (!row->true_unit && g_str_equal(title, CL_MEM) && g_str_equal(row->unit, "GB/s"))
            row->true_unit = g_strdup("GiB/s");
    }
}

gsize br_phoronix_title_length(const char *text)
{
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
        const gsize length = strlen(titles[i]);
        if (strncmp(text, titles[i], length) == 0 && (text[length] == ' ' || !text[length]))
            return length;
    }
    return 0;
}

const char *br_phoronix_cut_profile_version(char *identifier)
{
    char *dash = strrchr(identifier, '-');
    if (!dash || !strchr(dash, '.') || dash[1 + strspn(dash + 1, "0123456789.")])
        return NULL;
    *dash = '\0';
    return dash + 1;
}

BrProportion br_phoronix_proportion(const char *scale)
{
    static const char *const rates[] = {"/s",          "/sec",     "/second", " per second",
                                        " per minute", " per day", "fps",     "mips"};
    const BrDimension dimension = br_unit_parse(scale).dimension;
    if (dimension != BR_DIMENSION_UNKNOWN)
        return dimension == BR_DIMENSION_SECONDS ? BR_PROPORTION_LIB : BR_PROPORTION_HIB;
    g_autofree char *lower = g_ascii_strdown(scale, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(rates); i++)
        if (g_str_has_suffix(lower, rates[i]))
            return BR_PROPORTION_HIB;
    return BR_PROPORTION_UNKNOWN;
}
