// The loss and its gradient, a position to a warp. The loss is the squared gap between the
// predicted share of the points and the target.
#pragma once
#include "../network/motif_layer.h"
#include "samples.h"

constexpr int GRADIENT_WARPS = 4;
// The loss is added up in this many places, so that the warps seldom wait for one another.
constexpr int LOSS_SLOTS = 256;
// The gradient has so much of the loss without the motif layer too, which keeps the rest of the
// network fit for lazy evaluation. The loss that is reported has none.
constexpr float PLAIN_WEIGHT = 0.05f;

// A shuffle that needs no memory: with a stride coprime to `count`, it visits each position once.
struct Shuffle {
    u64 first;
    u64 count;
    u64 stride;

    DEV u64 at(u64 index) const { return first + index * stride % count; }
};

struct GradientJob {
    const Geometry* geometry;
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

// The gradient of one of the motif layer's weights.
DEV float* motif_slope(float* gradient, u32 row, int column) {
    return gradient + gradient_index(MOTIF_ROW * WIDTH + row * MOTIF_WIDTH + column);
}

// Adds `factor` times this lane's two amounts to a row of the motif layer.
DEV void add_to_motif_row(float* gradient, u32 row, float factor, const float* amounts) {
    float scaled[2] = {factor * amounts[0], factor * amounts[1]};
    add_two(motif_slope(gradient, row, 2 * lane()), scaled);
}

// Backpropagation from the motif layer's output to the squares of its hidden units. `slope` is the
// derivative of the loss by that output, and `by_square` gets those of the output by this lane's
// two.
DEV void pass_back(const MotifLayer& layer, float slope, float* gradient, float* by_square) {
    int output_row = FIRST_MOTIF_OUTPUT + layer.bucket;
    int deep_output_row = FIRST_DEEP_OUTPUT + layer.bucket;
    float squares[2] = {layer.active[0] * layer.active[0], layer.active[1] * layer.active[1]};
    add_to_motif_row(gradient, output_row, slope, squares);
    for (int unit = 0; unit < 2; unit++) by_square[unit] = layer.weight(output_row, unit);

    float by_deep_sum = layer.deep < 1 ? 2 * layer.deep * layer.deep_number(deep_output_row) : 0;
    atomicAdd(motif_slope(gradient, deep_output_row, lane()), slope * layer.deep * layer.deep);
    atomicAdd(motif_slope(gradient, DEEP_BIAS, lane()), slope * DEEP_BIAS_SCALE * by_deep_sum);
    for (Lanes live = lanes_where(by_deep_sum != 0); live; live &= live - 1) {
        int deep = __ffs(live) - 1;
        float pull = DEEP_SCALE * __uint_as_float(from_lane(__float_as_uint(by_deep_sum), deep));
        add_to_motif_row(gradient, FIRST_DEEP + deep, slope * pull, squares);
#pragma unroll
        for (int unit = 0; unit < 2; unit++)
            by_square[unit] += pull * layer.weight(FIRST_DEEP + deep, unit);
    }
}

// Backpropagation through the motif layer. `slope` is the derivative of the loss by a centipawn.
// Returns the derivative of the correction by the evaluation without it.
DEV float backpropagate(const MotifLayer& layer, const MotifList& list, int length, float slope,
                        float* gradient) {
    float by_square[2];
    pass_back(layer, slope * layer.centipawns, gradient, by_square);
    // The derivatives of the correction by the units' sums.
    float by_sum[2];
    float by_evaluation = layer.output() * layer.fade_slope();
#pragma unroll
    for (int unit = 0; unit < 2; unit++) {
        float active = layer.active[unit];
        by_sum[unit] = fabsf(active) < 1 ? 2 * active * by_square[unit] * layer.centipawns : 0;
        by_evaluation += by_sum[unit] * layer.weight(MOTIF_LEAD, unit) * layer.lead_slope();
    }
    add_to_motif_row(gradient, MOTIF_LEAD, slope * layer.lead, by_sum);
    add_to_motif_row(gradient, MOTIF_BIAS, slope, by_sum);
    for (int i = 0; i < length; i++) add_to_motif_row(gradient, list.rows[i], slope, by_sum);
    // The lanes can add only integers.
    constexpr float ONE = 1 << 16;
    return int(all_add(int(lrintf(by_evaluation * ONE)))) / ONE;
}

// The derivative of the loss by a centipawn.
DEV float slope_at(float predicted, float target) {
    return 2 * (predicted - target) * predicted * (1 - predicted) / SCORE_SCALE;
}

// A block's shared memory holds a MotifList for each warp.
constexpr size_t GRADIENT_BLOCK_BYTES = GRADIENT_WARPS * sizeof(MotifList);

KERNEL(GRADIENT_WARPS) add_gradient(GradientJob job) {
    Network network = Network::at(job.network);
    Sample sample = job.samples.read(job.shuffle.at(job.cursor + warp_number()));
    Lanes present = lanes_where(is_there(sample.man));
    Man packed = packed_men(sample.man, present);
    int men = __popc(present);
    MotifList& list = static_cast<MotifList*>(block_memory())[threadIdx.x / LANES];
    int length = Survey(*job.geometry, sample.man, sample.turn, occupancy(sample.man)).write(list);
    Perspective perspectives[2];
    Accumulator accumulators[2];
#pragma unroll
    for (int side = WHITE; side <= BLACK; side++) {
        perspectives[side] = network.perspective(side, king_square(sample.man, side));
        accumulators[side].refresh(network, perspectives[side], packed, men);
    }
    constexpr float FRACTION = 1.f / (1 << FRACTION_BITS);
    float plain = FRACTION * evaluate(network, accumulators, sample.man, sample.turn, men);
    MotifLayer layer(network, list, length, plain, men);
    float predicted = expected_points(plain + FRACTION * layer.correction());
    float target = sample.near + job.far_share * (sample.far - sample.near);
    float error = predicted - target;
    if (lane() == 0) atomicAdd(job.losses + warp_number() % LOSS_SLOTS, double(error * error));
    if (!job.gradient) return;

    float slope = slope_at(predicted, target);
    slope *= 1 + backpropagate(layer, list, length, slope, job.gradient);
    slope = CENTIPAWNS * (slope + PLAIN_WEIGHT * slope_at(expected_points(plain), target));
    int bucket = network.output_bucket(men);
    if (lane() == 0) atomicAdd(job.gradient + (OUTPUT_BIAS_ROW + bucket) * WIDTH, slope);
#pragma unroll
    for (int side = WHITE; side <= BLACK; side++) {
        backpropagate(network, accumulators[side], output_row(bucket, side, sample.turn),
                      perspectives[side].row(packed), men, slope, job.gradient);
    }
}
