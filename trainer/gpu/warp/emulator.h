// The operations of warp.h on an x86-64 processor under Linux, for tests.
//
// A warp is 32 fibres. Each runs until it reaches an operation that involves the others, and then
// gives way to the next. Warps run one after another, so no race between them can show here.
#pragma once
#include <chrono>
#include <functional>

#define DEV inline
#define KERNEL(warps) void

constexpr int MAX_GAME_WARPS = 1;

using std::max;
using std::min;

inline struct {
    int x;
} threadIdx, blockIdx, blockDim;

inline int lane() { return threadIdx.x & 31; }

// Saves the callee-saved registers and the stack pointer to `from`, and carries on from `to`. The
// library's swapcontext would make a system call each time.
extern "C" void switch_fibre(void** from, void* to);
asm(".text\n.globl switch_fibre\nswitch_fibre:\n"
    "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15\n"
    "mov %rsp, (%rdi); mov %rsi, %rsp\n"
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret\n");

namespace emulator {

constexpr int LAST_LANE = LANES - 1;
constexpr int SAVED_REGISTERS = 6;
// Not a power of two, at which all the stacks would compete for the same lines of the cache.
constexpr size_t STACK_WORDS = (1 << 15) + 88;

alignas(64) inline void* stacks[LANES][STACK_WORDS];
alignas(64) inline char shared_memory[1 << 17];
inline void* fibres[LANES];
inline void* host;
inline std::function<void()> kernel_call;
// The first lane offers its next value before the last has read this round's, so there are two.
inline u32 offered[2][LANES];
inline u32 rounds[LANES];

// An exception cannot leave a fibre.
[[noreturn]] inline void crash(const char* cause) {
    fprintf(stderr, "emulator: %s\n", cause);
    abort();
}

inline void give_way() {
    int own = lane();
    int next = (own + 1) % LANES;
    threadIdx.x += next - own;
    switch_fibre(&fibres[own], fibres[next]);
}

// Every lane's value, once all have offered one.
inline const u32* gather(u32 value) {
    int own = lane();
    u32* values = offered[rounds[own]++ & 1];
    values[own] = value;
    give_way();
    if (own == 0 && rounds[LAST_LANE] != rounds[0]) crash("the lanes took different paths");
    return values;
}

template <class Join>
u32 reduce(u32 value, Join join) {
    static u32 total;
    const u32* values = gather(value);
    if (lane() == 0) {
        total = values[0];
        for (int i = 1; i < LANES; i++) total = join(total, values[i]);
    }
    return total;
}

inline void run_lane() {
    kernel_call();
    if (lane() == LAST_LANE) switch_fibre(&fibres[LAST_LANE], host);
    give_way();
    crash("a lane outlived its warp");
}

inline void run_warp(int warp) {
    for (int i = 0; i < LANES; i++) {
        // Laid out as switch_fibre leaves a stack, and aligned as a call does.
        void** return_address = &stacks[i][STACK_WORDS - 2];
        *return_address = reinterpret_cast<void*>(run_lane);
        fibres[i] = return_address - SAVED_REGISTERS;
    }
    threadIdx.x = LANES * warp;
    switch_fibre(&host, fibres[0]);
}

}  // namespace emulator

inline u32 from_lane(u32 value, int source) { return emulator::gather(value)[source & 31]; }
inline u32 all_or(u32 value) { return emulator::reduce(value, std::bit_or<u32>()); }
inline u32 all_add(u32 value) { return emulator::reduce(value, std::plus<u32>()); }
inline u32 all_max(u32 value) {
    return emulator::reduce(value, [](u32 a, u32 b) { return max(a, b); });
}
inline u32 all_min(u32 value) {
    return emulator::reduce(value, [](u32 a, u32 b) { return min(a, b); });
}
inline Lanes lanes_where(bool holds) { return all_or(u32(holds) << lane()); }
inline void* block_memory() { return emulator::shared_memory; }
inline u64 nanoseconds() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

inline void add_four(float* to, const float* amounts) {
    for (int i = 0; i < 4; i++) to[i] += amounts[i];
}

inline void add_two(float* to, const float* amounts) {
    for (int i = 0; i < 2; i++) to[i] += amounts[i];
}

inline int multiprocessors() { return 2; }
inline size_t block_bytes() { return sizeof emulator::shared_memory; }
inline size_t free_bytes() { return 16 << 20; }
inline void* allocate(size_t bytes) { return operator new(bytes); }
inline void release(void* at) { operator delete(at); }
inline void zero(void* at, size_t bytes) { memset(at, 0, bytes); }
inline void transfer(void* to, const void* from, size_t bytes) { memcpy(to, from, bytes); }

template <class Job>
void launch(void (*kernel)(Job), int blocks, int warps, size_t, const Job& job) {
    emulator::kernel_call = [&] { kernel(job); };
    blockDim.x = LANES * warps;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) {
        for (int warp = 0; warp < warps; warp++) emulator::run_warp(warp);
    }
}

// The rest stands in for CUDA's intrinsics, under their own names.

inline void __syncwarp() { emulator::gather(0); }
inline void __syncthreads() { __syncwarp(); }
inline int __popc(u32 x) { return __builtin_popcount(x); }
inline int __popcll(u64 x) { return __builtin_popcountll(x); }
inline int __ffs(u32 x) { return __builtin_ffs(x); }
inline u32 __float_as_uint(float x) { return __builtin_bit_cast(u32, x); }
inline float __uint_as_float(u32 x) { return __builtin_bit_cast(float, x); }
inline int __clz(u32 x) { return x ? __builtin_clz(x) : 32; }

inline u64 __brevll(u64 x) {
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    x = (x >> 4 & 0x0F0F0F0F0F0F0F0F) | (x & 0x0F0F0F0F0F0F0F0F) << 4;
    return __builtin_bswap64(x);
}

template <class T>
T atomicAdd(T* to, T amount) {
    T before = *to;
    *to += amount;
    return before;
}

using __half = _Float16;
struct __half2 {
    __half x, y;
};

inline __half __float2half(float x) { return x; }
inline float __half2float(__half x) { return x; }
inline __half2 __floats2half2_rn(float x, float y) { return {__half(x), __half(y)}; }
inline float __low2float(__half2 a) { return a.x; }
inline float __high2float(__half2 a) { return a.y; }
inline __half2 __hadd2(__half2 a, __half2 b) { return {__half(a.x + b.x), __half(a.y + b.y)}; }
inline __half2 __hsub2(__half2 a, __half2 b) { return {__half(a.x - b.x), __half(a.y - b.y)}; }
inline __half2 __hmul2(__half2 a, __half2 b) { return {__half(a.x * b.x), __half(a.y * b.y)}; }

inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
    return {__half(a.x * b.x + c.x), __half(a.y * b.y + c.y)};
}

inline __half2 __hadd2_sat(__half2 a, __half2 b) {
    return {__half(std::clamp<float>(a.x + b.x, 0, 1)), __half(std::clamp<float>(a.y + b.y, 0, 1))};
}
