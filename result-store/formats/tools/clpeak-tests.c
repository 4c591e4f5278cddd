#include "result-store/formats/tools/clpeak-tests.h"

#include <string.h>

/* In place of a quantity: each row has that of the number format that its name starts with. */
#define BY_FORMAT "tensor-*"

const BrClpeakTest br_clpeak_tests[] = {
    {"global_memory_bandwidth", "Global memory bandwidth", "memory-read", "float"},
    {"global_memory_bandwidth", "DRAM bandwidth", NULL, NULL},
    {"local_memory_bandwidth", "Local memory bandwidth", "local-exchange", "float"},
    {"image_memory_bandwidth", "Image memory bandwidth", "image-read", "float4"},
    {"transfer_bandwidth", "Transfer bandwidth", NULL, "enqueuewritebuffer"},
    {"kernel_launch_latency", "Kernel launch latency", NULL, "dispatch"},
    {"single_precision_compute", "Single-precision compute", "fp32", "float"},
    {"half_precision_compute", "Half-precision compute", "fp16", "half"},
    {"half_precision_compute", "half-precision compute", NULL, NULL},
    {"double_precision_compute", "Double-precision compute", "fp64", "double"},
    {"mixed_precision_compute", "Mixed-precision compute fp16xfp16+fp32", NULL, "mp"},
    {"bfloat16_compute", "BF16 compute bf16xbf16+fp32", NULL, "bf16"},
    {"integer_compute", "Integer compute", "int32", "int"},
    {"integer_compute_fast", "Integer compute Fast 24bit", "int24", "int"},
    {"integer_compute_char", "Integer char (8bit) compute", NULL, "char"},
    {"integer_compute_short", "Integer short (16bit) compute", "int16", "short"},
    {"integer_compute_int8_dp", "INT8 dot-product compute", "int8-dot", "int8_dp"},
    {"int8_dot_product_compute", "INT8 dot-product compute", "int8-dot", "int8_dp"},

    {"wmma_fp64", "WMMA fp64xfp64+fp64", "tensor-fp64", "wmma_fp64"},
    {"wmma_tf32", "TF32 mma.sync m16n8k8+fp32", "tensor-tf32", "wmma_tf32"},
    {"wmma_fp16", "WMMA fp16xfp16+fp32", "tensor-fp16", "wmma_fp16"},
    {"wmma_fp16_f16", "FP16 mma.sync m16n8k16+fp16", "tensor-fp16", "fp16_f16acc"},
    {"wmma_bf16", "WMMA bf16xbf16+fp32", "tensor-bf16", "wmma_bf16"},
    {"wmma_fp8_e4m3", "FP8(E4M3) mma.sync m16n8k32+fp32", "tensor-fp8", "fp8_e4m3"},
    {"wmma_fp8_e4m3", "WMMA fp8(E4M3)xfp8(E4M3)+fp32", NULL, NULL},
    {"wmma_fp8_e5m2", "FP8(E5M2) mma.sync m16n8k32+fp32", "tensor-fp8", "fp8_e5m2"},
    {"wmma_fp8_e5m2", "WMMA fp8(E5M2)xfp8(E5M2)+fp32", NULL, NULL},
    {"wmma_fp4_e2m1", "FP4(E2M1) mma.sync m16n8k32+fp32", NULL, "fp4_e2m1"},
    {"wmma_mxf4_e2m1", "MXFP4(E2M1) mma.sync m16n8k64+fp32", NULL, "mxf4_e2m1"},
    {"wmma_nvf4_e2m1", "NVFP4(E2M1) mma.sync m16n8k64+fp32", NULL, "nvf4_e2m1"},
    {"wmma_mxf4_sparse", "MXFP4 mma.sp 2:4 sparsity m16n8k128+fp32", NULL, "mxf4_sparse"},
    {"wmma_nvf4_sparse", "NVFP4 mma.sp 2:4 sparsity m16n8k128+fp32", NULL, "nvf4_sparse"},
    {"wmma_int8", "WMMA int8xint8+int32", "tensor-int8", "wmma_int8"},
    {"wmma_int8_k32", "INT8 mma.sync m16n8k32+int32", "tensor-int8", "int8_k32"},
    {"wmma_int8_sparse", "INT8 mma.sp 2:4 sparsity m16n8k32+int32", NULL, "int8_sparse"},
    {"wmma_int4", "INT4 mma.sync m8n8k32+int32", NULL, "int4"},
    {"mfma_fp16", "MFMA fp16xfp16+fp32", "tensor-fp16", "mfma_fp16"},
    {"mfma_bf16", "MFMA bf16xbf16+fp32", "tensor-bf16", "mfma_bf16"},
    {"mfma_fp8", "MFMA fp8xfp8+fp32", "tensor-fp8", "mfma_fp8"},
    {"mfma_int8", "MFMA int8xint8+int32", "tensor-int8", "mfma_int8"},
    {"mfma_mxfp4", "MFMA mxfp4(e2m1)+fp32", NULL, "mfma_mxfp4"},
    {"smfmac_fp16", "Sparse MFMA fp16 2:4", NULL, "smfmac_fp16"},
    {"smfmac_bf16", "Sparse MFMA bf16 2:4", NULL, "smfmac_bf16"},
    {"smfmac_fp8", "Sparse MFMA fp8 2:4", NULL, "smfmac_fp8"},
    {"smfmac_int8", "Sparse MFMA int8 2:4", NULL, "smfmac_int8"},
    {"coopmat_fp32", "Cooperative-matrix fp32xfp32+fp32", NULL, "coopmat_fp32"},
    {"coopmat_fp16", "Cooperative-matrix fp16xfp16+fp32", "tensor-fp16", "coopmat_fp16"},
    {"coopmat_bf16", "Cooperative-matrix bf16xbf16+fp32", "tensor-bf16", "coopmat_bf16"},
    {"coopmat_fp8_e4m3", "Cooperative-matrix fp8(E4M3)xfp8(E4M3)+fp32", "tensor-fp8", "coopmat_fp8_e4m3"},
    {"coopmat_fp8_e5m2", "Cooperative-matrix fp8(E5M2)xfp8(E5M2)+fp32", "tensor-fp8", "coopmat_fp8_e5m2"},
    {"coopmat_int8", "Cooperative-matrix int8xint8+int32", "tensor-int8", "coopmat_int8"},
    {"simdgroup_matrix_fp16", "simdgroup_matrix fp16xfp16+fp32", "tensor-fp16", "simdgroup_fp16"},
    {"simdgroup_matrix_bf16", "simdgroup_matrix bf16xbf16+fp32", "tensor-bf16", "simdgroup_bf16"},

    {"wmma", "Tensor cores (WMMA / mma.sync)", BY_FORMAT, NULL},
    {"coopmat", "Cooperative matrix", BY_FORMAT, NULL},
    {"simdgroup_matrix", "simdgroup_matrix", BY_FORMAT, NULL},

    {"cublas-fp", "cuBLASLt GEMM peak", NULL, NULL},
    {"cublas-int", "cuBLASLt GEMM peak", NULL, NULL},
    {"rocblas-fp", "rocBLAS GEMM peak", NULL, NULL},
    {"rocblas-int", "rocBLAS GEMM peak", NULL, NULL},
    {"hipblaslt-fp8", "hipBLASLt FP8 GEMM peak", NULL, NULL},
    {"onemkl-fp", "oneMKL GEMM peak", NULL, NULL},
    {"onemkl-int", "oneMKL GEMM peak", NULL, NULL},
    {"mps-gemm-fp", "MPS GEMM peak", NULL, NULL},
    {"mps-gemm-int", "MPS GEMM peak", NULL, NULL},
    {"mps-attention", "MPS attention SDPA (H16 S4096 D128)", NULL, NULL},
    {"texture_sample_rate", "Texture sample rate (bilinear)", NULL, NULL},

    {"accelerate_gemm", "Accelerate GEMM (AMX/SME)", NULL, NULL},
    {"bnns_matmul", "BNNS matmul (AMX/SME)", NULL, NULL},
    {"bfloat16_fma_compute", "BF16 FMA compute bf16xbf16+bf16", NULL, NULL},
    {"fp8_dot_product_compute", "FP8 dot-product compute fp8xfp8+fp32", NULL, NULL},
    {"int16_dot_product_compute", "INT16 dot-product compute", NULL, NULL},
    {"cpu_matrix", "CPU matrix engine", NULL, NULL},
    {"single_precision_divide", "Single-precision divide", NULL, NULL},
    {"single_precision_sqrt", "Single-precision sqrt", NULL, NULL},
    {"double_precision_divide", "Double-precision divide", NULL, NULL},
    {"double_precision_sqrt", "Double-precision sqrt", NULL, NULL},
    {"integer_divide_compute", "Integer divide compute u64", NULL, NULL},
    {"smt_scaling", "SMT scaling (fp32 FMA)", NULL, NULL},
    {"aes_encrypt", "AES-128 encrypt", NULL, NULL},
    {"sha256_hash", "SHA-256 hash", NULL, NULL},
    {"sha512_hash", "SHA-512 hash", NULL, NULL},
    {"crc32c", "CRC32-C checksum", NULL, NULL},
    {"string_scan", "String scan", NULL, NULL},
    {"utf8_validate", "UTF-8 validate", NULL, NULL},
    {"cache_bandwidth", "Cache bandwidth (read)", NULL, NULL},
    {"l1_write_bandwidth", "L1 bandwidth (write / copy)", NULL, NULL},
    {"memory_latency", "Memory latency (pointer-chase)", NULL, NULL},
    {"atomics", "Atomic fetch-add latency", NULL, NULL},
    {"branch_mispredict", "Branch mispredict penalty", NULL, NULL},
    {"store_forward", "Store-to-load forwarding", NULL, NULL},
    {0},
};

/* Globs. Map and unmap have no quantity, since they may move nothing; nor has one thread of a processor. */
static const struct {
    const char *title;
    const char *row;
    const char *quantity;
} by_row[] = {
    {"*", "* ST", NULL},
    {"Global memory bandwidth", "copy", "memory-copy"},
    {"Global memory bandwidth", "triad", "memory-triad"},
    {"Transfer bandwidth", "enqueuewritebuffer*", "upload-pageable"},
    {"Transfer bandwidth", "enqueuereadbuffer*", "download-pageable"},
    {"Transfer bandwidth", "h2d_pinned", "upload-pinned"},
    {"Transfer bandwidth", "d2h_pinned", "download-pinned"},
    {"Kernel launch latency", "dispatch", "launch-latency"},
    {"Kernel launch latency", "roundtrip", "roundtrip-latency"},
    {"* GEMM peak", "fp64", "tensor-fp64-gemm"},
    {"* GEMM peak", "fp32", "gemm-fp32"},
    {"* GEMM peak", "tf32", "tensor-tf32-gemm"},
    {"* GEMM peak", "fp16", "tensor-fp16-gemm"},
    {"* GEMM peak", "bf16", "tensor-bf16-gemm"},
    {"* GEMM peak", "fp8_*", "tensor-fp8-gemm"},
    {"* GEMM peak", "int8", "tensor-int8-gemm"},
};

/* A sparse form counts work that it skips, so it has none. */
static const char *quantity_by_format(const char *row)
{
    static const char *const quantities[] = {"tensor-fp64", "tensor-tf32", "tensor-fp16",
                                             "tensor-bf16", "tensor-fp8",  "tensor-int8"};
    for (gsize i = 0; i < G_N_ELEMENTS(quantities) && !strstr(row, "2:4"); i++)
        if (g_str_has_prefix(row, quantities[i] + strlen("tensor-")))
            return quantities[i];
    return NULL;
}

const char *br_clpeak_quantity(const BrClpeakTest *test, const char *row)
{
    for (gsize i = 0; i < G_N_ELEMENTS(by_row); i++)
        if (g_pattern_match_simple(by_row[i].row, row) &&
            g_pattern_match_simple(by_row[i].title, test->title))
            return by_row[i].quantity;
    return g_strcmp0(test->quantity, BY_FORMAT) == 0 ? quantity_by_format(row) : test->quantity;
}

const char *br_clpeak_unit(const BrClpeakTest *test)
{
    /* Patterns for the tags; the first that matches holds. */
    static const char *const units[][2] = {
        {"_bandwidth$|^(aes|sha|crc|string|utf8)", "GBPS"},
        {"^(wmma|s?mfma|coopmat|simdgroup|mps|onemkl)|blas", "TFLOPS"},
        {"^int", "GIOPS"},
        {"^kernel_launch", "us"},
        {"^(memory_latency|atomics|branch|store)", "ns"},
        {"^texture", "GTexels/s"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_regex_match_simple(units[i][0], test->tag, 0, 0))
            return units[i][1];
    return "GFLOPS";
}
