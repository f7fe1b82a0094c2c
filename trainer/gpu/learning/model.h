// A network in the card's memory, with its gradient and its optimiser's state.
#pragma once
#include "../network/weights.h"
#include "optimiser.h"

// The motif layer is small and nearly learned, so it takes shorter steps.
constexpr float MOTIF_RATE_SHARE = 0.4f;

class Model {
public:
    explicit Model(const Weights& source)
        : shape(source.shape),
          king_map(std::vector<u8>(shape.king_map.begin(), shape.king_map.end())),
          halves(to_halves(source.numbers)),
          slopes(shape.weight_count()) {
        auto add = [&](size_t row, size_t rows, int buckets, float limit, float one) {
            layers.emplace_back(Layer{row * WIDTH, rows * WIDTH, buckets, limit, one}, source);
        };
        add(BIAS_ROW, 1, 1, 3, HIDDEN_ONE);
        add(OUTPUT_ROW, 2, shape.output_buckets, 0.99f, OUTPUT_ONE);
        add(OUTPUT_BIAS_ROW, 1, shape.output_buckets, 8, OUTPUT_BIAS_ONE);
        add(MOTIF_ROW, MOTIF_ROWS, 1, MAX_MOTIF_WEIGHT, HIDDEN_ONE);
        layers.back().layer.rate_share = MOTIF_RATE_SHARE;
        add(INPUT_ROW, INPUTS, shape.king_buckets, 3, HIDDEN_ONE);
    }

    NetworkAddress address() const {
        return {reinterpret_cast<const Pack*>(halves.data()), king_map.data(),
                shape.output_buckets};
    }

    float* gradient() const { return slopes.data(); }

    Weights weights() const {
        Weights copy = {shape, {}};
        for (__half half : halves.read()) copy.numbers.push_back(__half2float(half));
        return copy;
    }

    // Takes one step down the gradient, and leaves it zero.
    void step(const StepSettings& settings) {
        for (const TrainedLayer& trained : layers) {
            StepJob job = {trained.layer, trained.state(), settings, halves.data(), slopes.data()};
            launch(take_step, trained.layer.size / (STEP_WARPS * LANES), STEP_WARPS, 0, job);
        }
    }

private:
    struct TrainedLayer {
        Layer layer;
        DeviceArray<float> parts;
        DeviceArray<float> momenta;
        DeviceArray<float> squared_sizes;

        TrainedLayer(const Layer& layer, const Weights& source)
            : layer(layer),
              parts(factorised(layer, &source.numbers[layer.first])),
              momenta(layer.size * (layer.buckets + 1)),
              squared_sizes(layer.size * (layer.buckets + 1)) {}

        AdamState state() const { return {parts.data(), momenta.data(), squared_sizes.data()}; }
    };

    // The shared part starts as the mean over the buckets.
    static std::vector<float> factorised(const Layer& layer, const float* weights) {
        size_t count = layer.size * layer.buckets;
        std::vector<float> parts(layer.size + count);
        for (size_t i = 0; i < count; i++) parts[i % layer.size] += weights[i] / layer.buckets;
        for (size_t i = 0; i < count; i++)
            parts[layer.size + i] = weights[i] - parts[i % layer.size];
        return parts;
    }

    static std::vector<__half> to_halves(const std::vector<float>& numbers) {
        std::vector<__half> converted;
        for (float number : numbers) converted.push_back(__float2half(number));
        return converted;
    }

    Shape shape;
    DeviceArray<u8> king_map;
    DeviceArray<__half> halves;
    DeviceArray<float> slopes;
    std::vector<TrainedLayer> layers;
};
