/* What kernels may ask of the device and its compiler. Each HAS_ macro is 0 or 1.
 *
 * The host defines NVIDIA: the compute capability times ten through either API, else 0. A variant that needs
 * something says "#error unsupported here: REASON" without it, which is no failure. */

/* The level of inline PTX that may be used, or 0. An NVRTC that is older than the GPU compiles for less. */
#ifdef __CUDACC__
#define PTX (__CUDA_ARCH__ / 10)
#else
#define PTX NVIDIA
#endif

#ifdef __has_builtin
#define HAS_BUILTIN(name) __has_builtin(name)
#else
#define HAS_BUILTIN(name) 0
#endif

#if defined(cl_khr_fp64) || PTX
#define HAS_DOUBLES 1
#else
#define HAS_DOUBLES 0
#endif

#define HAS_FIXED_ADDRESSES (PTX || CPU) /* a buffer stays in its place from launch to launch */
#define HAS_CACHE_CHOICE (PTX > 0)       /* a load can name the caches that may serve it */
#define HAS_UNIT_NUMBER (PTX > 0)        /* and a clock of real time */
#define HAS_QUICK_FUNCTIONS (PTX > 0)    /* for floats, which the compiler would not choose itself */
#define HAS_WARP_SYNC (PTX >= 50)        /* and shuffles */
#define HAS_PACKED_HALVES (PTX >= 53)    /* without the type half */
#define HAS_UNCACHED_LOADS (PTX >= 70)   /* that pass by the nearest cache */
#define HAS_IDLE_MULTIPLIER (PTX >= 70)  /* beside the unit that adds integers */
#define HAS_STREAMING_HINTS (PTX >= 80)

/* The items that run in step and can exchange registers; 0 to rely on none. A variant may choose it. */
#ifndef SUBGROUP
#define SUBGROUP (HAS_WARP_SYNC ? 32 : 0)
#endif

/* Intel's compiler picks a width for each kernel unless it is told one. */
#if SUBGROUP && defined(cl_intel_required_subgroup_size)
#define SUBGROUP_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(SUBGROUP)))
#else
#define SUBGROUP_ATTRIBUTE
#endif
