// The few GPU operations that the rest is written in, and what is built directly on them.
//
// A warp is 32 threads, its lanes, that run in step. Unless a value is said to be a lane's own, it
// is the same in all of them, and so all take the same branches.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = unsigned long long;

// A set of lanes, with a bit for each.
using Lanes = u32;
constexpr int LANES = 32;

[[noreturn]] inline void fail(const std::string& cause) { throw std::runtime_error(cause); }

#ifdef __CUDACC__
#include "gpu.h"
#else
#include "emulator.h"
#endif

DEV u64 all_or64(u64 value) { return all_or(u32(value)) | u64(all_or(u32(value >> 32))) << 32; }
DEV int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }
DEV int warp_number() { return thread_number() >> 5; }

// A hash of 32 bits.
DEV u32 scramble(u32 x) {
    x *= 0x9E3779B1u;
    x = (x ^ x >> 15) * 0x85EBCA6Bu;
    return x ^ x >> 13;
}

// A linear congruential generator.
struct Random {
    u64 state;

    DEV int below(u32 limit) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        return u64(scramble(u32(state >> 32))) * limit >> 32;
    }
};

// An array in the card's memory, which starts as zeros.
template <class T>
class DeviceArray {
public:
    explicit DeviceArray(size_t count)
        : count(count), items(static_cast<T*>(allocate(count * sizeof(T)))) {
        clear();
    }
    explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
        write(values);
    }
    DeviceArray(DeviceArray&& other) noexcept : count(other.count), items(other.items) {
        other.items = nullptr;
    }
    ~DeviceArray() { release(items); }

    T* data() const { return items; }
    void clear() { zero(items, count * sizeof(T)); }

    void write(const std::vector<T>& values, size_t first = 0) {
        transfer(items + first, values.data(), values.size() * sizeof(T));
    }

    // Waits for every kernel that has been launched.
    std::vector<T> read() const { return read(0, count); }
    std::vector<T> read(size_t first, size_t length) const {
        std::vector<T> values(length);
        transfer(values.data(), items + first, length * sizeof(T));
        return values;
    }

private:
    size_t count;
    T* items;
};
