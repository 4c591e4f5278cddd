/* NVIDIA's matrix instructions, for a team of ITEMS items that multiplies ROWS rows by COLUMNS columns.
 *
 * The source that includes this defines those three, the type (FP16, INT8, ...), TILES, WORDS in a tile's row
 * or column, SUMS of one item, and WARPGROUP for Hopper's wgmma. Fragment layouts are those of NVIDIA's PTX
 * manual. */
#include "unrolled.cl"

#ifdef __CUDACC__
#if WARPGROUP && !defined(__CUDA_ARCH_FEAT_SM90_ALL)
#error unsupported here: wgmma needs the NVRTC of CUDA 12.0 or later
#elif defined(FP8) && !WARPGROUP && (100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__ < 1204 || PTX < 89)
#error unsupported here: FP8 needs the NVRTC of CUDA 12.4 or later
#endif
#endif

// clang-format off
#if defined(FP64)
typedef double word;
typedef double sum;
#define IN "d"
#define INOUT "+d"
#define BITS(x) ((uint)as_ulong(x) + (uint)(as_ulong(x) >> 32))
#define MMA "k8.row.col.f64.f64.f64.f64"
#define SMALL_MMA "k4.row.col.f64.f64.f64.f64"
#elif defined(INT8)
typedef uint word;
typedef uint sum;
#define IN "r"
#define INOUT "+r"
#define BITS(x) (x)
#define MMA "k32.row.col.s32.s8.s8.s32"
#define SMALL_MMA "k16.row.col.s32.s8.s8.s32"
#define WGMMA "k32.s32.s8.s8"
#define WGMMA_OPTIONS ""
#else
typedef uint word;
typedef float sum;
#define IN "r"
#define INOUT "+f"
#define BITS(x) as_uint(x)
#endif

/* wgmma's options: neither operand is negated, and a 16-bit B is not transposed. */
#if defined(TF32)
#define MMA "k8.row.col.f32.tf32.tf32.f32"
#define WGMMA "k8.f32.tf32.tf32"
#define WGMMA_OPTIONS ", 1, 1"
#elif defined(FP16)
#define MMA "k16.row.col.f32.f16.f16.f32"
#define WGMMA "k16.f32.f16.f16"
#define WGMMA_OPTIONS ", 1, 1, 0"
#elif defined(BF16)
#define MMA "k16.row.col.f32.bf16.bf16.f32"
#define WGMMA "k16.f32.bf16.bf16"
#define WGMMA_OPTIONS ", 1, 1, 0"
#elif defined(FP8)
#define MMA "k32.row.col.f32.e4m3.e4m3.f32"
#define WGMMA "k32.f32.e4m3.e4m3"
#define WGMMA_OPTIONS ", 1, 1"
#endif

#define FOUR(d, i) INOUT(d[i]), INOUT(d[i + 1]), INOUT(d[i + 2]), INOUT(d[i + 3])
#define SIXTEEN(d, i) FOUR(d, i), FOUR(d, i + 4), FOUR(d, i + 8), FOUR(d, i + 12)
// clang-format on

#if WARPGROUP

/* B lies in local memory as blocks of 8 columns by 4 words. A descriptor gives a tile's address and the steps
 * between its blocks, all in units of 16 bytes. */
#define BLOCK_WORDS 32
#define DESCRIPTOR_STEPS ((ulong)(BLOCK_WORDS / 4) << 16 | (ulong)(2 * BLOCK_WORDS / 4) << 32)

typedef ulong Columns;

FUNCTION void load_columns(Columns *tiles, __global const word *b)
{
    SHARED ALIGNED(128) word blocks[TILES * COLUMNS * WORDS];
    for (uint i = get_local_id(0); i < TILES * COLUMNS * WORDS; i += ITEMS) {
        const uint column = i / WORDS, place = i % WORDS;
        blocks[(column / 8 * 2 + place / 4) * BLOCK_WORDS + column % 8 * 4 + place % 4] = b[i];
    }
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_INDEX (tile, TILES)
        tiles[tile] =
            DESCRIPTOR_STEPS | (__cvta_generic_to_shared(blocks + tile * COLUMNS * WORDS) / 16 & 0x3FFF);
}

FUNCTION void multiply(sum *d, const word *a, const Columns *b, bool first)
{
    asm volatile("{ .reg .pred adds; setp.eq.u32 adds, %69, 0;"
                 "wgmma.mma_async.sync.aligned.m64n128" WGMMA
                 " {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15,"
                 " %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31,"
                 " %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
                 " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63},"
                 " {%64, %65, %66, %67}, %68, adds" WGMMA_OPTIONS "; }"
                 : SIXTEEN(d, 0), SIXTEEN(d, 16), SIXTEEN(d, 32), SIXTEEN(d, 48)
                 : IN(a[0]), IN(a[1]), IN(a[2]), IN(a[3]), "l"(*b), "r"((uint)first));
}

FUNCTION void begin_chain(sum *d, uint zero)
{
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

/* The sums are operands, so that the compiler reads none of them before the wait. */
FUNCTION void end_chain(sum *d)
{
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
                 : SIXTEEN(d, 0), SIXTEEN(d, 16), SIXTEEN(d, 32), SIXTEEN(d, 48)::"memory");
}

#else

typedef struct {
    word blocks[COLUMNS / 8][2];
} Columns;

FUNCTION void load_columns(Columns *tiles, __global const word *b)
{
    const uint lane = get_local_id(0) % 32;
    FOR_EACH_INDEX (tile, TILES)
        FOR_EACH_INDEX (i, COLUMNS / 4)
            tiles[tile].blocks[i / 2][i % 2] =
                b[(tile * COLUMNS + i / 2 * 8 + lane / 4) * WORDS + i % 2 * 4 + lane % 4];
}

/* 16 rows by 8 columns. The first GPUs to have a type take that in smaller pieces. */
FUNCTION void multiply_block(sum *d, const word *a, const word *b)
{
#if defined(FP64) && PTX < 90 || defined(INT8) && PTX < 80
    FOR_EACH_INDEX (i, 4)
        asm volatile("mma.sync.aligned.m8n8" SMALL_MMA " {%0, %1}, {%2}, {%3}, {%0, %1};"
                     : INOUT(d[i % 2 * 2]), INOUT(d[i % 2 * 2 + 1])
                     : IN(a[i]), IN(b[i / 2]));
#elif defined(FP16) && PTX < 80
    FOR_EACH_INDEX (i, 2)
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
                     " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : FOUR(d, 0)
                     : IN(a[2 * i]), IN(a[2 * i + 1]), IN(b[i]));
#else
    asm volatile("mma.sync.aligned.m16n8" MMA
                 " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : FOUR(d, 0)
                 : IN(a[0]), IN(a[1]), IN(a[2]), IN(a[3]), IN(b[0]), IN(b[1]));
#endif
}

FUNCTION void multiply(sum *d, const word *a, const Columns *b, bool first)
{
    FOR_EACH_INDEX (block, COLUMNS / 8)
        multiply_block(d + 4 * block, a, b->blocks[block]);
}

/* The compiler cannot know that `zero` is, so it cannot keep one round's sums for the next. */
FUNCTION void begin_chain(sum *d, uint zero)
{
    FOR_EACH_INDEX (i, SUMS)
        d[i] = zero;
}

FUNCTION void end_chain(sum *d)
{
}

#endif
