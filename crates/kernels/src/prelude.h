#ifdef __OPENCL_VERSION__
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef ulong u64;
typedef long i64;
#define KERNEL __kernel
#define FUNCTION static
#define GLOBAL __global
#define RESTRICT restrict
#define THREAD get_global_id(0)
#define multiply_high_signed(x, y) mul_hi((i64)(x), (i64)(y))
#define multiply_high_unsigned mul_hi
#else
typedef unsigned long long u64;
typedef long long i64;
#define KERNEL extern "C" __global__
#define FUNCTION static __device__ inline
#define GLOBAL
#define RESTRICT __restrict__
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define multiply_high_signed __mul64hi
#define multiply_high_unsigned __umul64hi
#define atomic_min atomicMin
#define popcount __popcll
#define clz __clzll
#define as_float __uint_as_float
#define as_uint __float_as_uint
#define as_double __longlong_as_double
#define as_ulong __double_as_longlong
#endif
#define WORD(bits) ((u64)bits)
#define TO_WORD(x) (x != x ? 0 : x >= 9223372036854775808.0f ? (WORD(1) << 63) - 1 : \
                    x <= -9223372036854775808.0f ? WORD(1) << 63 : (u64)(i64)x)
FUNCTION u64 trailing_zeros(u64 x) { return popcount((x & (0 - x)) - 1); }
FUNCTION u64 byte_swap(u64 x) {
  x = (x & WORD(0x00ff00ff00ff00ff)) << 8 | (x >> 8 & WORD(0x00ff00ff00ff00ff));
  x = (x & WORD(0x0000ffff0000ffff)) << 16 | (x >> 16 & WORD(0x0000ffff0000ffff));
  return x << 32 | x >> 32;
}
