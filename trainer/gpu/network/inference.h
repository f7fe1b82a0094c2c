// The NNUE's forward pass, in half precision.
#pragma once
#include "../chess/board.h"
#include "shape.h"

// An evaluation is summed over the lanes as integers, with this many bits after the point.
constexpr int FRACTION_BITS = 8;

DEV float half_of(__half2 pair, int which) {
    return which ? __high2float(pair) : __low2float(pair);
}

// A lane's eight numbers of one chunk, which one instruction loads.
struct alignas(16) Pack {
    u32 pairs[4];

    DEV __half2 get(int i) const { return reinterpret_cast<const __half2&>(pairs[i]); }
    DEV void set(int i, __half2 pair) { pairs[i] = reinterpret_cast<const u32&>(pair); }
    // Clamped to 0..1.
    DEV __half2 clamped(int i) const { return __hadd2_sat(get(i), Pack{}.get(0)); }

    DEV void add(Pack other) {
#pragma unroll
        for (int i = 0; i < 4; i++) set(i, __hadd2(get(i), other.get(i)));
    }

    DEV void subtract(Pack other) {
#pragma unroll
        for (int i = 0; i < 4; i++) set(i, __hsub2(get(i), other.get(i)));
    }
};

// One side's view of the board: its own end at the bottom, and its king on the left half.
struct Perspective {
    // The first row of its king bucket, times 128, plus the bits that turn a man into its input.
    u32 bits;

    DEV u32 row(Man man) const { return (bits >> 7) + (man ^ (bits & 127)); }
};

// Where a network is in the card's memory.
struct NetworkAddress {
    const Pack* weights;
    const u8* king_map;
    int output_buckets;
};

// A network as a warp holds it. The king has as many places as there are lanes, so each lane keeps
// the bucket of one.
struct Network {
    const Pack* weights;
    u32 king_bucket;
    int output_buckets;

    static DEV Network at(const NetworkAddress& address) {
        return {address.weights, address.king_map[lane()], address.output_buckets};
    }

    DEV Pack pack(u32 row, int chunk) const {
        return weights[row * (LANES * CHUNKS) + LANES * chunk + lane()];
    }

    DEV Perspective perspective(int color, int king) const {
        u32 flips = (color * (64 + 56)) ^ (king & 4 ? 7 : 0);
        int seen = square(king ^ flips);
        u32 bucket = from_lane(king_bucket, 4 * (seen >> 3) + (seen & 3));
        return {(INPUT_ROW + bucket * INPUTS) << 7 | flips};
    }

    DEV int output_bucket(int men) const { return (men - 1) * output_buckets >> 5; }

    DEV float output_bias(int bucket) const {
        const Pack* row = weights + (OUTPUT_BIAS_ROW + bucket) * (LANES * CHUNKS);
        return __half2float(*reinterpret_cast<const __half*>(row));
    }
};

// The men that are on the board, moved to the first lanes. Each lane finds its own by bisection.
DEV Man packed_men(Man man, Lanes present) {
    int source = 0;
#pragma unroll
    for (int step = LANES / 2; step > 0; step /= 2) {
        if (__popc(present << (LANES - source - step)) <= lane()) source += step;
    }
    return from_lane(man, source) & INPUT_BITS;
}

// This lane's share of one perspective's hidden layer, before the activation.
struct Accumulator {
    Pack packs[CHUNKS];

    // `packed` comes from `packed_men`.
    DEV void refresh(const Network& network, Perspective perspective, Man packed, int men) {
        u32 own_row = perspective.row(packed);
#pragma unroll
        for (int chunk = 0; chunk < CHUNKS; chunk++) packs[chunk] = network.pack(BIAS_ROW, chunk);
#pragma unroll 4
        for (int i = 0; i < men; i++) {
            u32 row = from_lane(own_row, i);
#pragma unroll
            for (int chunk = 0; chunk < CHUNKS; chunk++) packs[chunk].add(network.pack(row, chunk));
        }
    }

    // The incremental update, for any move but castling.
    DEV void update(const Network& network, Perspective perspective, const Change& change) {
#pragma unroll
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            Pack step = network.pack(perspective.row(change.arrived), chunk);
            Pack taken = {};
            if (change.taken != GONE) taken = network.pack(perspective.row(change.taken), chunk);
            step.subtract(network.pack(perspective.row(change.left), chunk));
            step.subtract(taken);
            packs[chunk].add(step);
        }
    }

    // The SCReLU activation (clamp to 0..1, then square), weighed by a row of output weights.
    DEV float weigh(const Network& network, u32 row) const {
        __half2 total = Pack{}.get(0);
#pragma unroll
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            Pack output = network.pack(row, chunk);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                __half2 active = packs[chunk].clamped(i);
                total = __hfma2(__hmul2(active, active), output.get(i), total);
            }
        }
        return __low2float(total) + __high2float(total);
    }
};

// The row of output weights for one side's accumulator. The mover's comes first.
DEV int output_row(int bucket, int side, int turn) {
    return OUTPUT_ROW + 2 * bucket + (side ^ turn);
}

// Material plus the network, in centipawns << FRACTION_BITS for the side to move.
DEV int evaluate(const Network& network, const Accumulator* sides, Man man, int turn, int men) {
    int bucket = network.output_bucket(men);
    float bias = network.output_bias(bucket);
    float share = sides[WHITE].weigh(network, output_row(bucket, WHITE, turn)) +
                  sides[BLACK].weigh(network, output_row(bucket, BLACK, turn)) + bias / LANES;
    int positional = lrintf(share * (CENTIPAWNS << FRACTION_BITS));
    return all_add(positional + signed_value(man, turn) * (1 << FRACTION_BITS));
}
