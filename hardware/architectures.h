/* The one table of GPU architectures, for all vendors. */
#pragma once

#include <glib.h>

/* Their ids on the PCI bus. */
typedef enum {
    BR_PCI_AMD = 0x1002,
    BR_PCI_NVIDIA = 0x10de,
    BR_PCI_INTEL = 0x8086,
} BrMaker;

/* What a kernel may use. The table has the hardware's; a device has those that its driver offers. */
typedef enum {
    BR_CAN_PTX = 1 << 0,           /* NVIDIA's inline assembly, with its shuffles */
    BR_CAN_AMDGCN = 1 << 1,        /* clang's __builtin_amdgcn functions */
    BR_CAN_SUBGROUPS = 1 << 2,     /* sub_group_reduce, scan, broadcast and barrier */
    BR_CAN_SHUFFLE_KHR = 1 << 3,   /* cl_khr_subgroup_shuffle */
    BR_CAN_SHUFFLE_INTEL = 1 << 4, /* cl_intel_subgroups */
    BR_CAN_SET_SUBGROUP = 1 << 5,  /* intel_reqd_sub_group_size */
    BR_CAN_DUAL_ISSUE = 1 << 6,    /* two FP32 operations in one instruction: v_dual_fmaak_f32 */
    BR_CAN_PACKED_FP32 = 1 << 7,   /* v_pk_fma_f32 */
    BR_CAN_DOT_PTX = 1 << 8,       /* dp4a */
    BR_CAN_DOT_SDOT4 = 1 << 9,     /* __builtin_amdgcn_sdot4 */
    BR_CAN_DOT_SUDOT4 = 1 << 10,   /* __builtin_amdgcn_sudot4, which replaces it from RDNA 3 on */
    BR_CAN_DOT_KHR = 1 << 11,      /* cl_khr_integer_dot_product */
} BrCapabilities;

/* Operations for each unit and clock. A multiply-add counts 2, and a four-byte dot product 8. 0 is unknown.
 */
typedef struct {
    double fp64, fp32, fp16, int32, int8_dot;
    double tensor_fp64, tensor_tf32, tensor_fp16, tensor_bf16, tensor_fp8, tensor_int8; /* dense */
    double local_bytes;
} BrClockRates;

/* A unit is NVIDIA's multiprocessor, AMD's compute unit, or Intel's vector engine. */
typedef struct {
    const char *name;
    BrMaker maker;
    guint subgroup_items;
    BrClockRates rates;
    BrCapabilities capabilities;
    gboolean for_servers; /* its chips never run above the clock that they report */
    gboolean pairs_units; /* AMD's OpenCL driver counts two units as one */
} BrChipFamily;

typedef struct {
    const char *name;    /* as compilers call it: "sm_90", "gfx1100", "dg2" */
    const char *aliases; /* what drivers call it, in lower case and apart by spaces */
    const BrChipFamily *family;
    double cache_mib;    /* the last level of its largest chip; 0 when unknown */
    guint memory_factor; /* transfers for each of the memory's clocks as amdgpu counts them; 0 when unknown */
} BrArchitecture;

/* By the first word of `text` that is an architecture's name or alias, in any case: "gfx90a:xnack-" or
 * "AMD Radeon RX 5500 XT (navi14, LLVM 15.0.7)". Each of these returns NULL when the table has none. */
const BrArchitecture *br_architecture_named(const char *text);

/* By the compute capability times ten. */
const BrArchitecture *br_architecture_of_nvidia(guint capability);

/* By CL_DEVICE_IP_VERSION_INTEL. */
const BrArchitecture *br_architecture_of_intel(guint32 ip_version);
