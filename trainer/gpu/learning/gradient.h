// The loss and its gradient, a position to a warp. The loss is the squared gap between the
// predicted share of the points and the target.
#pragma once
#include "../network/inference.h"
#include "samples.h"

constexpr int GRADIENT_WARPS = 4;
// The loss is added up in this many places, so that the warps seldom wait for one another.
constexpr int LOSS_SLOTS = 256;

// A shuffle that needs no memory: with a stride coprime to `count`, it visits each position once.
struct Shuffle {
    u64 first;
    u64 count;
    u64 stride;

    DEV u64 at(u64 index) const { return first + index * stride % count; }
};

struct GradientJob {
    NetworkAddress network;
    SampleRing samples;
    Shuffle shuffle;
    u64 cursor;       // The index in the shuffle of the first warp's position.
    float far_share;  // The weight of the far target.
    float* gradient;  // Null to measure the loss alone.
    double* losses;
};

// Where a weight's gradient is. A lane's eight units lie there in two runs of four, so that each of
// a warp's additions touches whole sectors of memory.
DEV size_t gradient_index(size_t weight) {
    return (weight & ~252ull) | (weight & 4) << 5 | (weight & 248) >> 1;
}

// Adds this lane's eight amounts to one chunk of a row. Most are zero, and are not sent.
DEV void add_to_chunk(float* chunk, const float* amounts) {
#pragma unroll
    for (int run = 0; run < 2; run++) {
        const float* four = amounts + 4 * run;
        if (four[0] != 0 || four[1] != 0 || four[2] != 0 || four[3] != 0) {
            add_four(chunk + CHUNK_WIDTH / 2 * run + 4 * lane(), four);
        }
    }
}

DEV float half_of(__half2 pair, int which) {
    return which ? __high2float(pair) : __low2float(pair);
}

// Backpropagation through one perspective. `slope` is the derivative of the loss by the output, and
// each of the first `men` lanes has the row of one input.
DEV void backpropagate(const Network& network, const Accumulator& accumulator, int output_row,
                       u32 input_row, int men, float slope, float* gradient) {
#pragma unroll
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        Pack weights = network.pack(output_row, chunk);
        float by_weight[8];
        float by_sum[8];
#pragma unroll
        for (int i = 0; i < 8; i++) {
            float active = half_of(accumulator.packs[chunk].clamped(i / 2), i & 1);
            by_weight[i] = slope * active * active;
            by_sum[i] = active < 1 ? 2 * slope * active * half_of(weights.get(i / 2), i & 1) : 0;
        }
        float* column = gradient + CHUNK_WIDTH * chunk;
        add_to_chunk(column + output_row * WIDTH, by_weight);
        add_to_chunk(column + BIAS_ROW * WIDTH, by_sum);
        for (int i = 0; i < men; i++)
            add_to_chunk(column + from_lane(input_row, i) * WIDTH, by_sum);
    }
}

KERNEL(GRADIENT_WARPS) add_gradient(GradientJob job) {
    Network network = Network::at(job.network);
    Sample sample = job.samples.read(job.shuffle.at(job.cursor + warp_number()));
    Lanes present = lanes_where(is_there(sample.man));
    Man packed = packed_men(sample.man, present);
    int men = __popc(present);
    Perspective perspectives[2];
    Accumulator accumulators[2];
#pragma unroll
    for (int side = WHITE; side <= BLACK; side++) {
        perspectives[side] = network.perspective(side, king_square(sample.man, side));
        accumulators[side].refresh(network, perspectives[side], packed, men);
    }
    float evaluation = evaluate(network, accumulators, sample.man, sample.turn, men);
    float predicted = expected_points(evaluation / (1 << FRACTION_BITS));
    float error = predicted - sample.near - job.far_share * (sample.far - sample.near);
    if (lane() == 0) atomicAdd(job.losses + warp_number() % LOSS_SLOTS, double(error * error));
    if (!job.gradient) return;

    float slope = 2 * error * predicted * (1 - predicted) * CENTIPAWNS / SCORE_SCALE;
    int bucket = network.output_bucket(men);
    if (lane() == 0) atomicAdd(job.gradient + (OUTPUT_BIAS_ROW + bucket) * WIDTH, slope);
#pragma unroll
    for (int side = WHITE; side <= BLACK; side++) {
        backpropagate(network, accumulators[side], output_row(bucket, side, sample.turn),
                      perspectives[side].row(packed), men, slope, job.gradient);
    }
}
