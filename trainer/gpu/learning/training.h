// The host's side of training: the batches, the learning rate and the held-out positions.
#pragma once
#include <numeric>

#include "model.h"
#include "store.h"

// The newest position in this many is held out, up to a limit.
constexpr u64 HELD_OUT_EVERY = 50;
constexpr u64 MAX_HELD_OUT = 1 << 20;
// The rate rises over the first steps, and falls along a cosine to this share of its peak.
constexpr double WARM_UP_STEPS = 200;
constexpr double FINAL_RATE = 0.005;
// From this share of the run on, the weights are rounded as in the file.
constexpr double ROUNDING_FROM = 0.95;

struct TrainingOptions {
    double passes = 1;
    double share = 1;  // Of the positions, the newest.
    float rate = 0;
    float far_share = 0;
    int batch = 16384;
    float shared_decay = 0.05f;
    float own_decay = 5;
};

class Training {
public:
    Training(Model& model, const SampleStore& store, const TrainingOptions& options)
        : model(model), samples(store.ring()), options(options) {
        u64 stored = store.held();
        held_out =
            std::min(stored / HELD_OUT_EVERY, MAX_HELD_OUT) / GRADIENT_WARPS * GRADIENT_WARPS;
        end = store.kept - held_out;
        window = std::min<u64>(end * options.share, stored - held_out);
        if (held_out == 0 || window < u64(options.batch)) {
            fail("there are too few positions to train on");
        }
    }

    u64 positions() const { return window; }
    double held_out_loss() { return mean_loss({end, held_out, 1}, held_out); }

    // On positions from all over the window.
    double training_loss() {
        u64 count = std::min(window, MAX_HELD_OUT) / GRADIENT_WARPS * GRADIENT_WARPS;
        return mean_loss({end - window, window, window / count}, count);
    }

    void run(std::mt19937_64& random) {
        u64 steps = std::ceil(options.passes * window / options.batch);
        Shuffle shuffle = {end - window, window, 1};
        u64 cursor = window;
        for (u64 step = 0; step < steps; step++) {
            if (cursor + options.batch > window) {
                cursor = 0;
                shuffle.stride = draw_stride(random);
            }
            launch_batch(shuffle, cursor, options.batch, model.gradient());
            model.step(settings_at(step, steps));
            cursor += options.batch;
        }
    }

private:
    u64 draw_stride(std::mt19937_64& random) const {
        for (;;) {
            u64 stride = window / 4 + random() % (window / 2);
            if (std::gcd(stride, window) == 1) return stride;
        }
    }

    StepSettings settings_at(u64 step, u64 steps) const {
        double progress = double(step) / steps;
        double warm_up = std::min(1.0, (step + 1) / WARM_UP_STEPS);
        double cosine = FINAL_RATE + (1 - FINAL_RATE) * (1 + cos(M_PI * progress)) / 2;
        float rate = options.rate * warm_up * cosine;
        return {rate, options.shared_decay, options.own_decay, 1.f / options.batch,
                progress > ROUNDING_FROM};
    }

    void launch_batch(Shuffle shuffle, u64 cursor, int count, float* gradient) {
        GradientJob job = {geometry.data(), model.address(),   samples,  shuffle,
                           cursor,          options.far_share, gradient, losses.data()};
        launch(add_gradient, count / GRADIENT_WARPS, GRADIENT_WARPS, GRADIENT_BLOCK_BYTES, job);
    }

    double mean_loss(Shuffle shuffle, u64 count) {
        losses.clear();
        launch_batch(shuffle, 0, count, nullptr);
        std::vector<double> slots = losses.read();
        return std::accumulate(slots.begin(), slots.end(), 0.0) / count;
    }

    Model& model;
    DeviceArray<Geometry> geometry = geometry_on_card();
    SampleRing samples;
    TrainingOptions options;
    u64 held_out;
    u64 end;     // The number of the first held-out position.
    u64 window;  // How many before it are trained on.
    DeviceArray<double> losses{LOSS_SLOTS};
};
