#include "result-store/model/quantity.h"

/* Analogues of other programs' workloads have no quantity, so that they never pair with the originals. */
static const BrQuantity quantities[] = {
    {"fp64", "FP64 rate", BR_CATEGORY_COMPUTE, "fp64"},
    {"fp32", "FP32 rate", BR_CATEGORY_COMPUTE, "fp32"},
    {"fp16", "FP16 rate", BR_CATEGORY_COMPUTE, "fp16"},
    {"int64", "INT64 rate", BR_CATEGORY_COMPUTE, NULL},
    {"int32", "INT32 rate", BR_CATEGORY_COMPUTE, "int32"},
    {"int24", "INT24 rate", BR_CATEGORY_COMPUTE, "int32"},
    {"int16", "INT16 rate", BR_CATEGORY_COMPUTE, NULL},
    {"int8-dot", "INT8 dot product rate", BR_CATEGORY_COMPUTE, "int8-dot"},
    {"tensor-fp64", "Tensor FP64 instruction rate", BR_CATEGORY_COMPUTE, "tensor-fp64"},
    {"tensor-fp64-gemm", "Tensor FP64 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-fp64"},
    {"tensor-tf32", "Tensor TF32 instruction rate", BR_CATEGORY_COMPUTE, "tensor-tf32"},
    {"tensor-tf32-gemm", "Tensor TF32 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-tf32"},
    {"tensor-fp16", "Tensor FP16 instruction rate", BR_CATEGORY_COMPUTE, "tensor-fp16"},
    {"tensor-fp16-gemm", "Tensor FP16 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-fp16"},
    {"tensor-bf16", "Tensor BF16 instruction rate", BR_CATEGORY_COMPUTE, "tensor-bf16"},
    {"tensor-bf16-gemm", "Tensor BF16 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-bf16"},
    {"tensor-fp8", "Tensor FP8 instruction rate", BR_CATEGORY_COMPUTE, "tensor-fp8"},
    {"tensor-fp8-gemm", "Tensor FP8 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-fp8"},
    {"tensor-int8", "Tensor INT8 instruction rate", BR_CATEGORY_COMPUTE, "tensor-int8"},
    {"tensor-int8-gemm", "Tensor INT8 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-int8"},
    {"gemm-fp16", "FP16 GEMM rate", BR_CATEGORY_COMPUTE, NULL},
    {"gemm-fp32", "FP32 GEMM rate", BR_CATEGORY_COMPUTE, "fp32"},
    {"gemm-fp64", "FP64 GEMM rate", BR_CATEGORY_COMPUTE, "tensor-fp64"},
    {"gemm-transposed-fp32", "FP32 GEMM rate, B transposed", BR_CATEGORY_COMPUTE, "fp32"},
    {"gemm-transposed-fp64", "FP64 GEMM rate, B transposed", BR_CATEGORY_COMPUTE, "tensor-fp64"},
    {"fft-fp32", "FP32 FFT rate", BR_CATEGORY_COMPUTE, "fp32"},
    {"fft-fp64", "FP64 FFT rate", BR_CATEGORY_COMPUTE, "fp64"},
    {"ifft-fp32", "FP32 inverse FFT rate", BR_CATEGORY_COMPUTE, "fp32"},
    {"ifft-fp64", "FP64 inverse FFT rate", BR_CATEGORY_COMPUTE, "fp64"},
    {"md-fp32", "FP32 molecular dynamics rate", BR_CATEGORY_COMPUTE, "fp32"},
    {"md-fp64", "FP64 molecular dynamics rate", BR_CATEGORY_COMPUTE, "fp64"},
    {"stencil-fp32", "FP32 stencil rate", BR_CATEGORY_COMPUTE, "fp32"},
    {"stencil-fp64", "FP64 stencil rate", BR_CATEGORY_COMPUTE, "fp64"},
    {"md5", "MD5 hash rate", BR_CATEGORY_COMPUTE, NULL},
    {"memory-read", "Memory read bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-write", "Memory write bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-copy", "Memory copy bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-scale", "Memory scale bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-add", "Memory add bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-triad", "Memory triad bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-dot", "Memory dot bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-read-strided", "Strided memory read bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-write-strided", "Strided memory write bandwidth", BR_CATEGORY_MEMORY, "memory"},
    {"memory-read-blocked", "Memory read bandwidth, 16 floats per item", BR_CATEGORY_MEMORY, "memory"},
    {"memory-write-blocked", "Memory write bandwidth, 16 floats per item", BR_CATEGORY_MEMORY, "memory"},
    {"local-read", "Local memory read bandwidth", BR_CATEGORY_MEMORY, "local"},
    {"local-write", "Local memory write bandwidth", BR_CATEGORY_MEMORY, "local"},
    {"local-exchange", "Local memory store and load bandwidth", BR_CATEGORY_MEMORY, "local"},
    {"image-read", "Image read bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"texture-cache", "Texture cache read bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"reduction-fp32", "FP32 reduction bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"reduction-fp64", "FP64 reduction bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"scan-fp32", "FP32 scan bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"scan-fp64", "FP64 scan bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"md-bandwidth-fp32", "FP32 molecular dynamics bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"md-bandwidth-fp64", "FP64 molecular dynamics bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-scalar-fp32", "FP32 SpMV rate, CSR scalar", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-scalar-fp64", "FP64 SpMV rate, CSR scalar", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-scalar-padded-fp32", "FP32 SpMV rate, padded CSR scalar", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-scalar-padded-fp64", "FP64 SpMV rate, padded CSR scalar", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-vector-fp32", "FP32 SpMV rate, CSR vector", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-vector-fp64", "FP64 SpMV rate, CSR vector", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-vector-padded-fp32", "FP32 SpMV rate, padded CSR vector", BR_CATEGORY_MEMORY, NULL},
    {"spmv-csr-vector-padded-fp64", "FP64 SpMV rate, padded CSR vector", BR_CATEGORY_MEMORY, NULL},
    {"spmv-ellpackr-fp32", "FP32 SpMV rate, ELLPACK-R", BR_CATEGORY_MEMORY, NULL},
    {"spmv-ellpackr-fp64", "FP64 SpMV rate, ELLPACK-R", BR_CATEGORY_MEMORY, NULL},
    {"sort", "Sort bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"bfs", "Breadth-first search bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"bfs-edges", "Breadth-first search edge rate", BR_CATEGORY_LATENCY, NULL},
    {"financebench-black-scholes", "Black-Scholes time, 5 million options", BR_CATEGORY_OTHER, NULL},
    {"arrayfire-cg-dense", "Conjugate gradient time, dense", BR_CATEGORY_OTHER, NULL},
    {"arrayfire-cg-sparse", "Conjugate gradient time, sparse", BR_CATEGORY_OTHER, NULL},
    {"financebench-monte-carlo", "Monte Carlo time", BR_CATEGORY_OTHER, NULL},
    {"blender-render", "Blender render time", BR_CATEGORY_OTHER, NULL},
    {"darktable-export", "darktable export time", BR_CATEGORY_OTHER, NULL},
    {"rodinia-heartwall", "Heart wall tracking time", BR_CATEGORY_OTHER, NULL},
    {"rodinia-lavamd", "LavaMD time", BR_CATEGORY_OTHER, NULL},
    {"rodinia-leukocyte", "Leukocyte tracking time", BR_CATEGORY_OTHER, NULL},
    {"rodinia-myocyte", "Myocyte time", BR_CATEGORY_OTHER, NULL},
    {"rodinia-particle-filter", "Particle filter time", BR_CATEGORY_OTHER, NULL},
    {"upload-pinned", "Pinned upload", BR_CATEGORY_TRANSFER, "bus"},
    {"download-pinned", "Pinned download", BR_CATEGORY_TRANSFER, "bus"},
    {"upload-pageable", "Pageable upload", BR_CATEGORY_TRANSFER, "bus"},
    {"download-pageable", "Pageable download", BR_CATEGORY_TRANSFER, "bus"},
    {"bidirectional-pageable", "Pageable upload and download", BR_CATEGORY_TRANSFER, "bus"},
    {"bus-triad", "Triad streamed over the bus", BR_CATEGORY_TRANSFER, NULL},
    {"latency-by-size", "Latency by working set", BR_CATEGORY_LATENCY, NULL},
    {"read-by-size", "Read bandwidth by working set", BR_CATEGORY_MEMORY, NULL},
    {"level-l1-size", "L1 size", BR_CATEGORY_MEMORY, NULL},
    {"level-l1-latency", "L1 latency", BR_CATEGORY_LATENCY, NULL},
    {"level-l1-bandwidth", "L1 bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"level-l2-size", "L2 size", BR_CATEGORY_MEMORY, NULL},
    {"level-l2-latency", "L2 latency", BR_CATEGORY_LATENCY, NULL},
    {"level-l2-bandwidth", "L2 bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"level-l2-far-size", "Far L2 size", BR_CATEGORY_MEMORY, NULL},
    {"level-l2-far-latency", "Far L2 latency", BR_CATEGORY_LATENCY, NULL},
    {"level-l2-far-bandwidth", "Far L2 bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"level-l3-size", "L3 size", BR_CATEGORY_MEMORY, NULL},
    {"level-l3-latency", "L3 latency", BR_CATEGORY_LATENCY, NULL},
    {"level-l3-bandwidth", "L3 bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"level-l4-size", "L4 size", BR_CATEGORY_MEMORY, NULL},
    {"level-l4-latency", "L4 latency", BR_CATEGORY_LATENCY, NULL},
    {"level-l4-bandwidth", "L4 bandwidth", BR_CATEGORY_MEMORY, NULL},
    {"level-memory-latency", "Memory latency", BR_CATEGORY_LATENCY, NULL},
    {"level-memory-bandwidth", "Memory bandwidth on its plateau", BR_CATEGORY_MEMORY, NULL},
    {"upload-by-size", "Pinned upload by size", BR_CATEGORY_TRANSFER, NULL},
    {"download-by-size", "Pinned download by size", BR_CATEGORY_TRANSFER, NULL},
    {"duplex-pinned", "Pinned upload and download at once", BR_CATEGORY_TRANSFER, NULL},
    {"atomic-add", "Atomic adds, a word for each item", BR_CATEGORY_MEMORY, NULL},
    {"atomic-add-contended", "Atomic adds, one contended word", BR_CATEGORY_MEMORY, NULL},
    {"atomic-add-local", "Atomic adds in local memory", BR_CATEGORY_MEMORY, NULL},
    {"launch-latency", "Launch latency", BR_CATEGORY_LATENCY, NULL},
    {"roundtrip-latency", "Round-trip latency", BR_CATEGORY_LATENCY, NULL},
    {"queue-delay", "Queue delay", BR_CATEGORY_LATENCY, NULL},
    {"compile-time", "Kernel compile time", BR_CATEGORY_LATENCY, NULL},
};

const BrQuantity *br_quantity_find(const char *name)
{
    for (gsize i = 0; name && i < G_N_ELEMENTS(quantities); i++)
        if (g_str_equal(name, quantities[i].name))
            return &quantities[i];
    return NULL;
}

GPtrArray *br_quantity_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(quantities); i++)
        g_ptr_array_add(names, (gpointer)quantities[i].name);
    return names;
}

BrCategory br_quantity_category(const char *name)
{
    if (name && g_str_has_suffix(name, BR_QUANTITY_BUS_SUFFIX))
        return BR_CATEGORY_TRANSFER;
    const BrQuantity *quantity = br_quantity_find(name);
    return quantity ? quantity->category : BR_CATEGORY_OTHER;
}

const char *br_category_name(BrCategory category)
{
    static const char *const names[BR_CATEGORY_COUNT] = {"compute", "memory", "transfer", "latency", "other"};
    return names[category];
}
