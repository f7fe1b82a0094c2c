// The operations of warp.h in CUDA. The reductions need compute capability 8.0.
#pragma once
#include <cuda_fp16.h>

#define DEV __device__ __forceinline__
#define KERNEL(warps) __global__ void __launch_bounds__(LANES*(warps), 1)

// The most games on each multiprocessor. More would leave each too few registers.
#ifndef GAME_WARPS
#define GAME_WARPS 20
#endif
constexpr int MAX_GAME_WARPS = GAME_WARPS;
constexpr Lanes ALL_LANES = ~0u;

DEV int lane() { return threadIdx.x & 31; }
DEV Lanes lanes_where(bool holds) { return __ballot_sync(ALL_LANES, holds); }
DEV u32 from_lane(u32 value, int source) { return __shfl_sync(ALL_LANES, value, source); }
DEV u32 all_or(u32 value) { return __reduce_or_sync(ALL_LANES, value); }
DEV u32 all_add(u32 value) { return __reduce_add_sync(ALL_LANES, value); }
DEV u32 all_max(u32 value) { return __reduce_max_sync(ALL_LANES, value); }
DEV u32 all_min(u32 value) { return __reduce_min_sync(ALL_LANES, value); }

// The shared memory of this block of warps.
DEV void* block_memory() {
    extern __shared__ uint4 memory[];
    return memory;
}

DEV u64 nanoseconds() {
    u64 now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

// Adds to four neighbours, each atomically.
DEV void add_four(float* to, const float* amounts) {
#if __CUDA_ARCH__ >= 900
    float4 four = make_float4(amounts[0], amounts[1], amounts[2], amounts[3]);
    atomicAdd(reinterpret_cast<float4*>(to), four);
#else
#pragma unroll
    for (int i = 0; i < 4; i++) atomicAdd(to + i, amounts[i]);
#endif
}

DEV void add_two(float* to, const float* amounts) {
#if __CUDA_ARCH__ >= 900
    atomicAdd(reinterpret_cast<float2*>(to), make_float2(amounts[0], amounts[1]));
#else
    atomicAdd(to, amounts[0]);
    atomicAdd(to + 1, amounts[1]);
#endif
}

inline void check(cudaError_t status) {
    if (status != cudaSuccess) fail(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline int device_attribute(cudaDeviceAttr name) {
    int value;
    check(cudaDeviceGetAttribute(&value, name, 0));
    return value;
}

inline int multiprocessors() { return device_attribute(cudaDevAttrMultiProcessorCount); }
inline size_t block_bytes() { return device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin); }

inline size_t free_bytes() {
    size_t unused, total;
    check(cudaMemGetInfo(&unused, &total));
    return unused;
}

inline void* allocate(size_t bytes) {
    void* at;
    check(cudaMalloc(&at, bytes));
    return at;
}

inline void release(void* at) { cudaFree(at); }
inline void zero(void* at, size_t bytes) { check(cudaMemset(at, 0, bytes)); }

inline void transfer(void* to, const void* from, size_t bytes) {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

// Starts `blocks` of `warps`, each block with `bytes` of shared memory.
template <class Job>
void launch(void (*kernel)(Job), int blocks, int warps, size_t bytes, const Job& job) {
    if (bytes > 48 * 1024) {
        check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    }
    kernel<<<blocks, LANES * warps, bytes>>>(job);
    check(cudaGetLastError());
}
