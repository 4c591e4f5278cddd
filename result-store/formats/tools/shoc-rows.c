#include "result-store/formats/tools/shoc-rows.h"

#include <math.h>
#include <string.h>

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

#define DRIVER_BUS_SUFFIX "_pcie"
#define PROGRAM_BUS_SUFFIX "_PCIe"
#define PARITY_SUFFIX "_Parity"

const BrTool br_tool_shoc = {"shoc", "SHOC"};

enum {
    SIZED = 1 << 0,      /* the size class changes the problem */
    BY_API = 1 << 1,     /* the CUDA and OpenCL programs count different bytes */
    BUS_BY_API = 1 << 2, /* they time different transfers in the row's bus form */
};

typedef struct {
    const char *driver_name;
    const char *program_name; /* a glob */
    const char *unit;
    const char *quantity;
    unsigned traits;
} ShocRow;

static const ShocRow rows[] = {
    {"bspeed_download", "DownloadSpeed", "GB/s", "upload-pinned", 0},
    {"bspeed_readback", "ReadbackSpeed", "GB/s", "download-pinned", 0},
    {"maxspflops", "*Add*-SP", "GFLOPS", "fp32", 0},
    {"maxdpflops", "*Add*-DP", "GFLOPS", "fp64", 0},
    {"maxspflops", "Mul*-SP", "GFLOPS", "fp32", 0},
    {"maxdpflops", "Mul*-DP", "GFLOPS", "fp64", 0},
    {"gmem_readbw", "readGlobalMemoryCoalesced", "GB/s", "memory-read", 0},
    {"gmem_readbw_strided", "readGlobalMemoryUnit", "GB/s", "memory-read-strided", 0},
    {"lmem_readbw", "readLocalMemory", "GB/s", "local-read", 0},
    {"gmem_writebw", "writeGlobalMemoryCoalesced", "GB/s", "memory-write", 0},
    {"gmem_writebw_strided", "writeGlobalMemoryUnit", "GB/s", "memory-write-strided", 0},
    {"lmem_writebw", "writeLocalMemory", "GB/s", "local-write", 0},
    {"tex_readbw", "TextureRepeatedRandomAccess", "GB/s", "texture-cache", 0},
    {"ocl_kernel", "BuildProgram", "sec", "compile-time", 0},
    {"ocl_queue", "SSDelay", "ms", "queue-delay", 0},
    {"bfs", "BFS", "GB/s", "bfs", SIZED | BY_API},
    {"bfs_teps", "BFS_teps", "Edges/s", "bfs-edges", SIZED},
    {"fft_sp", "SP-FFT", "GFLOPS", "fft-fp32", SIZED | BUS_BY_API},
    {"ifft_sp", "SP-FFT-INV", "GFLOPS", "ifft-fp32", SIZED | BUS_BY_API},
    {"fft_dp", "DP-FFT", "GFLOPS", "fft-fp64", SIZED | BUS_BY_API},
    {"ifft_dp", "DP-FFT-INV", "GFLOPS", "ifft-fp64", SIZED | BUS_BY_API},
    {"sgemm_n", "SGEMM-N", "GFLOPS", "gemm-fp32", SIZED | BUS_BY_API},
    {"sgemm_t", "SGEMM-T", "GFLOPS", "gemm-transposed-fp32", SIZED | BUS_BY_API},
    {"dgemm_n", "DGEMM-N", "GFLOPS", "gemm-fp64", SIZED | BUS_BY_API},
    {"dgemm_t", "DGEMM-T", "GFLOPS", "gemm-transposed-fp64", SIZED | BUS_BY_API},
    {"md_sp_flops", "MD-LJ", "GFLOPS", "md-fp32", SIZED},
    {"md_sp_bw", "MD-LJ-Bandwidth", "GB/s", "md-bandwidth-fp32", SIZED},
    {"md_dp_flops", "MD-LJ-DP", "GFLOPS", "md-fp64", SIZED},
    {"md_dp_bw", "MD-LJ-DP-Bandwidth", "GB/s", "md-bandwidth-fp64", SIZED},
    {"md5hash", "MD5Hash", "GHash/s", "md5", SIZED},
    {"nn_learning", "Learning-Rate", "training_sets/s", NULL, 0},
    {"reduction", "Reduction", "GB/s", "reduction-fp32", SIZED},
    {"reduction_dp", "Reduction-DP", "GB/s", "reduction-fp64", SIZED},
    {"scan", "Scan", "GB/s", "scan-fp32", SIZED},
    {"scan_dp", "Scan-DP", "GB/s", "scan-fp64", SIZED},
    {"sort", "Sort-Rate", "GB/s", "sort", SIZED | BY_API},
    {"spmv_csr_scalar_sp", "CSR-Scalar-SP", "GFLOPS", "spmv-csr-scalar-fp32", SIZED},
    {"spmv_csr_scalar_pad_sp", "Padded_CSR-Scalar-SP", "GFLOPS", "spmv-csr-scalar-padded-fp32", SIZED},
    {"spmv_csr_vector_sp", "CSR-Vector-SP", "GFLOPS", "spmv-csr-vector-fp32", SIZED},
    {"spmv_csr_vector_pad_sp", "Padded_CSR-Vector-SP", "GFLOPS", "spmv-csr-vector-padded-fp32", SIZED},
    {"spmv_ellpackr_sp", "ELLPACKR-SP", "GFLOPS", "spmv-ellpackr-fp32", SIZED},
    {"spmv_csr_scalar_dp", "CSR-Scalar-DP", "GFLOPS", "spmv-csr-scalar-fp64", SIZED},
    {"spmv_csr_scalar_pad_dp", "Padded_CSR-Scalar-DP", "GFLOPS", "spmv-csr-scalar-padded-fp64", SIZED},
    {"spmv_csr_vector_dp", "CSR-Vector-DP", "GFLOPS", "spmv-csr-vector-fp64", SIZED},
    {"spmv_csr_vector_pad_dp", "Padded_CSR-Vector-DP", "GFLOPS", "spmv-csr-vector-padded-fp64", SIZED},
    {"spmv_ellpackr_dp", "ELLPACKR-DP", "GFLOPS", "spmv-ellpackr-fp64", SIZED},
    {"stencil", "SP_Sten2D", "GFLOPS", "stencil-fp32", SIZED},
    {"stencil_dp", "DP_Sten2D", "GFLOPS", "stencil-fp64", SIZED},
    {"triad_bw", "TriadBdwth", "GB/s", "bus-triad", 0},
    {"s3d", "S3D-SP", "GFLOPS", NULL, SIZED},
    {"s3d_dp", "S3D-DP", "GFLOPS", NULL, SIZED},
};

/* The row for `name` or, with `*bus` set, for the name before its bus suffix. */
static const ShocRow *find(const char *name, gboolean of_driver, gboolean *bus)
{
    const char *suffix = of_driver ? DRIVER_BUS_SUFFIX : PROGRAM_BUS_SUFFIX;
    *bus = g_str_has_suffix(name, suffix);
    g_autofree char *plain = g_strndup(name, strlen(name) - (*bus ? strlen(suffix) : 0));
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        if (of_driver ? g_ascii_strcasecmp(rows[i].driver_name, plain) == 0
                      : g_pattern_match_simple(rows[i].program_name, plain))
            return &rows[i];
    return NULL;
}

gboolean br_shoc_is_driver_name(const char *name)
{
    gboolean bus;
    return find(name, TRUE, &bus) != NULL;
}

const char *br_shoc_api_of(const char *name)
{
    if (g_ascii_strncasecmp(name, "ocl_", strlen("ocl_")) == 0)
        return "opencl";
    return g_ascii_strncasecmp(name, "nn_", strlen("nn_")) == 0 ? "cuda" : NULL;
}

BrValue *br_shoc_driver_value(BrRuns *runs, const char *text)
{
    if (g_str_equal(text, "NoResult"))
        return br_value_new_missing(BR_STATUS_UNSUPPORTED, text);
    if (g_str_equal(text, "BenchmarkError"))
        return br_value_new_missing(BR_STATUS_FAILED, text);
    return br_runs_figure(runs, text);
}

/* SHOC spells one unit in several ways, and gives the wrong one for rows that did not run. */
static void put(BrRuns *runs, const ShocRow *known, gboolean bus, BrToolRow row, BrValue *value)
{
    g_autofree char *quantity = NULL;
    g_autoptr(json_t) options = row.options ? json_incref(row.options) : json_object();
    const double factor = known ? br_unit_factor(row.unit, known->unit) : NAN;
    if (known && (!isnan(factor) || !*row.unit || value->status != BR_STATUS_OK)) {
        br_value_scale(value, isnan(factor) ? 1 : factor);
        row.unit = known->unit;
        if (known->quantity && !json_object_get(options, "devices"))
            quantity = g_strconcat(known->quantity, bus ? BR_QUANTITY_BUS_SUFFIX : "", NULL);
    }
    if (known && (known->traits & (bus ? BY_API | BUS_BY_API : BY_API)))
        br_json_set_text(options, "counting", runs->about->device->api);
    row.options = options;
    row.quantity = quantity;
    row.proportion = br_unit_proportion(row.unit);
    br_runs_put(runs, &row, value);
}

static void set_above_one(json_t *options, const char *name, guint number)
{
    if (number > 1)
        json_object_set_new(options, name, json_sprintf("%u", number));
}

void br_shoc_put_driver_row(BrRuns *runs, const BrShocSetup *setup, const char *name, const char *unit,
                            BrValue *value)
{
    gboolean bus;
    const ShocRow *known = find(name, TRUE, &bus);
    g_autoptr(json_t) options = json_object();
    if (!known || (known->traits & SIZED))
        set_above_one(options, "size", setup->size_class);
    set_above_one(options, "devices", setup->devices);
    put(runs, known, bus,
        (BrToolRow){
            .key = name, .description = name, .unit = unit, .options = options, .same_run = setup->one_line},
        value);
}

void br_shoc_put_program_row(BrRuns *runs, const char *name, const char *attributes, const char *unit,
                             BrValue *value)
{
    gboolean bus;
    const ShocRow *known = find(name, FALSE, &bus);
    g_autofree char *description = g_strdup_printf("%s (%s)", name, attributes);
    if (g_str_has_suffix(name, PARITY_SUFFIX)) /* transfer time over kernel time, whatever the column says */
        unit = "N";
    put(runs, known, bus,
        (BrToolRow){.key = name, .description = description, .unit = unit, .same_run = TRUE}, value);
}
