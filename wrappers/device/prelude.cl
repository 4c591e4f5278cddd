/* Kernels are written in OpenCL C, and this prelude lets NVRTC compile them as CUDA too.
 *
 * The host defines CPU (1 on a CPU), and capabilities.cl says what else the device can do. Beyond plain
 * OpenCL C, a kernel writes:
 *
 *   KERNEL(x, y) name(...)        for a kernel that is launched in groups of x by y items
 *   KERNEL_RESIDENT(x, y, n)      the same, asking CUDA to leave registers for n groups on a multiprocessor
 *   FUNCTION                      before any other function
 *   SHARED                        to declare an array in local memory; pointers to it keep __local
 *   TABLE                         to declare constant data at file scope
 *   make_float4(...)              in place of a vector literal; the only swizzles are .x, .y, .z and .w
 *   VECTOR(type, width)           for a vector of 1, 2 or 4 lanes, or of 8 or 16 in variants for CPUs
 *   ZERO(type)                    for a number or vector of zeros
 *   LANE(type, vector, lane)      for one lane of a private vector
 *   UNROLL_BY(count)              where the count of a "#pragma unroll" is a macro
 *   IMAGE and read_texel()        for an image argument and an unfiltered read
 */
#include "capabilities.cl"

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define VECTOR(type, width) JOIN(VECTOR_, width)(type)
#define VECTOR_1(type) type
#define VECTOR_2(type) JOIN(type, 2)
#define VECTOR_4(type) JOIN(type, 4)
#define VECTOR_8(type) JOIN(type, 8)
#define VECTOR_16(type) JOIN(type, 16)
#define LANE(type, vector, lane) (((type *)&(vector))[lane])
#define PRAGMA(text) _Pragma(#text)
#define UNROLL_BY(count) PRAGMA(unroll(count))
#define ALIGNED(bytes) __attribute__((aligned(bytes)))

#ifdef __CUDACC__

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#define KERNEL(x, y) extern "C" __global__ void __launch_bounds__((x) * (y))
#define KERNEL_RESIDENT(x, y, groups) extern "C" __global__ void __launch_bounds__((x) * (y), groups)
#define FUNCTION static __device__ __forceinline__
#define SHARED __shared__
#define TABLE static __device__ __constant__ const
#define ZERO(type) (type{})
#define IMAGE cudaTextureObject_t
#define __global
#define __local
#define restrict __restrict__

#define DIMENSION(vector, d) ((d) == 0 ? vector.x : vector.y)
#define get_local_id(d) DIMENSION(threadIdx, d)
#define get_local_size(d) DIMENSION(blockDim, d)
#define get_group_id(d) ((size_t)DIMENSION(blockIdx, d))
#define get_num_groups(d) ((size_t)DIMENSION(gridDim, d))
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_global_size(d) (get_num_groups(d) * get_local_size(d))
#define barrier(fence) __syncthreads()

#define atomic_add atomicAdd
#define atomic_min atomicMin
#define atomic_max atomicMax
#define atomic_or atomicOr
#define atomic_xchg atomicExch
#define atomic_cmpxchg atomicCAS
#define atomic_inc(pointer) atomicAdd(pointer, 1)

#define as_float(bits) __uint_as_float(bits)
#define as_uint(number) __float_as_uint(number)
#define as_double(bits) __longlong_as_double(bits)
#define as_ulong(number) ((ulong)__double_as_longlong(number))
#define popcount __popc
#define clz __clz
#define mul_hi __umulhi
#define rotate(word, bits) __funnelshift_l(word, word, bits)
#define clamp(x, low, high) min(max(x, low), high)
/* These GPUs have no 24-bit multiplier; NVIDIA's OpenCL uses the 32-bit one too. */
#define mad24(a, b, c) ((a) * (b) + (c))
#define native_exp __expf
#define native_log __logf
#define native_sin __sinf
#define native_cos __cosf
#define native_rsqrt rsqrtf
#define native_divide __fdividef
#define native_recip(x) __fdividef(1.0f, x)

#define read_texel(image, x, y) tex2D<float4>(image, (float)(x), (float)(y))

/* CUDA's vectors have no arithmetic. */
// clang-format off
#define OPERATOR(T, op) \
    FUNCTION T##2 operator op(T##2 a, T##2 b) { return {(T)(a.x op b.x), (T)(a.y op b.y)}; } \
    FUNCTION T##4 operator op(T##4 a, T##4 b) { return {(T)(a.x op b.x), (T)(a.y op b.y), (T)(a.z op b.z), (T)(a.w op b.w)}; } \
    FUNCTION T##2 operator op(T##2 a, T b) { return a op T##2{b, b}; } \
    FUNCTION T##4 operator op(T##4 a, T b) { return a op T##4{b, b, b, b}; } \
    FUNCTION T##2 operator op(T a, T##2 b) { return T##2{a, a} op b; } \
    FUNCTION T##4 operator op(T a, T##4 b) { return T##4{a, a, a, a} op b; } \
    template <class B> FUNCTION void operator op##=(T##2 &a, B b) { a = a op b; } \
    template <class B> FUNCTION void operator op##=(T##4 &a, B b) { a = a op b; }
#define ARITHMETIC(T) OPERATOR(T, +) OPERATOR(T, -) OPERATOR(T, *)
ARITHMETIC(float) ARITHMETIC(double) ARITHMETIC(ushort) ARITHMETIC(uint) ARITHMETIC(ulong)
OPERATOR(uint, ^) OPERATOR(uint, &) OPERATOR(uint, >>)
// clang-format on

#else

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define KERNEL(x, y) __kernel __attribute__((reqd_work_group_size(x, y, 1))) SUBGROUP_ATTRIBUTE void
#define KERNEL_RESIDENT(x, y, groups) KERNEL(x, y)
#if __OPENCL_C_VERSION__ >= 120
#define FUNCTION static inline __attribute__((always_inline))
#else
#define FUNCTION __attribute__((always_inline)) /* OpenCL C 1.1, as in Mesa's Clover, has no "static" */
#endif
#define SHARED __local
#define TABLE __constant
#define ZERO(type) ((type)(0))
#define IMAGE __read_only image2d_t

#define make_float2(x, y) ((float2)(x, y))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))
#define make_double2(x, y) ((double2)(x, y))
#define make_double4(x, y, z, w) ((double4)(x, y, z, w))
#define make_uint2(x, y) ((uint2)(x, y))
#define make_uint4(x, y, z, w) ((uint4)(x, y, z, w))

#define read_texel(image, x, y) read_imagef(image, (int2)(x, y))

#endif
