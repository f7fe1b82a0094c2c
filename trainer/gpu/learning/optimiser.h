// The AdamW step, with a factoriser: a weight that has a copy in each bucket is the sum of a part
// that all the copies share and a part of its own, so a rare bucket learns from the common ones.
#pragma once
#include "gradient.h"

constexpr int STEP_WARPS = 8;
constexpr float MOMENTUM_MEMORY = 0.9f;
constexpr float SIZE_MEMORY = 0.999f;

// Rows of the network that come once for each bucket.
struct Layer {
    size_t first;  // The index of its first weight.
    size_t size;   // The weights in one bucket.
    int buckets;
    float limit;  // The greatest weight, for the engine's integers not to overflow.
    float one;    // The integer that stands for 1 in the file.
    float rate_share = 1;
};

// Each of these has `size` numbers for the shared part, and then as many for each bucket.
struct AdamState {
    float* parts;
    float* momenta;
    float* squared_sizes;
};

struct StepSettings {
    float rate;
    float shared_decay;
    float own_decay;
    float gradient_scale;
    bool rounds;  // Quantisation-aware training: compute with the weights as the file will have
                  // them.
};

struct StepJob {
    Layer layer;
    AdamState state;
    StepSettings settings;
    __half* weights;
    float* gradient;

    DEV float limited(float weight) const {
        return fmaxf(-layer.limit, fminf(layer.limit, weight));
    }

    // Steps one part, and returns it.
    DEV float step(size_t at, float total_slope, float decay) const {
        float slope = total_slope * settings.gradient_scale;
        float momentum = MOMENTUM_MEMORY * state.momenta[at] + (1 - MOMENTUM_MEMORY) * slope;
        float square = SIZE_MEMORY * state.squared_sizes[at] + (1 - SIZE_MEMORY) * slope * slope;
        state.momenta[at] = momentum;
        state.squared_sizes[at] = square;
        float rate = settings.rate * layer.rate_share;
        float decayed = state.parts[at] * (1 - rate * decay);
        float part = limited(decayed - rate * momentum / (sqrtf(square) + 1e-8f));
        state.parts[at] = part;
        return part;
    }
};

// A thread steps one weight in every bucket, and leaves its gradient zero.
KERNEL(STEP_WARPS) take_step(StepJob job) {
    const Layer& layer = job.layer;
    size_t index = thread_number();
    float total = 0;
    for (int bucket = 0; bucket < layer.buckets; bucket++) {
        total += job.gradient[gradient_index(layer.first + bucket * layer.size + index)];
    }
    float shared = job.step(index, total, job.settings.shared_decay);
    for (int bucket = 0; bucket < layer.buckets; bucket++) {
        size_t at = layer.first + bucket * layer.size + index;
        float& slope = job.gradient[gradient_index(at)];
        float own = job.step((bucket + 1) * layer.size + index, slope, job.settings.own_decay);
        float weight = job.limited(shared + own);
        if (job.settings.rounds) weight = rintf(weight * layer.one) / layer.one;
        job.weights[at] = __float2half(weight);
        slope = 0;
    }
}
