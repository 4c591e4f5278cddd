/* LOAD(pointer) and STORE(pointer, value) for data that is used once. With STREAM, they tell the caches so,
 * where the device has a way to: with HAS_STREAMING_HINTS, for 16-byte values, STREAM is 1 for loads, 2 for
 * stores and 3 for both. */

#if HAS_STREAMING_HINTS && STREAM

FUNCTION uint4 load_once(__global const void *address)
{
    uint4 v;
    asm volatile("ld.global.nc.L1::no_allocate.L2::256B.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                 : "l"(address));
    return v;
}

FUNCTION void store_once(__global void *address, uint4 v)
{
    asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(address), "r"(v.x), "r"(v.y), "r"(v.z),
                 "r"(v.w)
                 : "memory");
}

#define LOAD(pointer) (STREAM & 1 ? load_once(pointer) : *(pointer))
#define STORE(pointer, value) (STREAM & 2 ? store_once(pointer, value) : (void)(*(pointer) = (value)))

#elif STREAM && defined(__clang__) && !PTX

/* On a CPU this saves reading each line before it is overwritten. */
#define LOAD(pointer) (*(pointer))
#define STORE(pointer, value) __builtin_nontemporal_store(value, pointer)

#else

#define LOAD(pointer) (*(pointer))
#define STORE(pointer, value) (*(pointer) = (value))

#endif
