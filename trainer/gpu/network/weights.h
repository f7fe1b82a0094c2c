// A network in floating point on the host: made at random, grown from a file, or rounded to one.
#pragma once
#include <random>

#include "file.h"

// The king buckets that a network is given, a rank at a time from the edge to the centre.
constexpr int USUAL_KING_BUCKETS = 8;
// clang-format off
constexpr KingMap USUAL_KING_MAP = {
    0, 0, 1, 2,  3, 3, 4, 4,  5, 5, 6, 6,  5, 5, 6, 6,
    7, 7, 7, 7,  7, 7, 7, 7,  7, 7, 7, 7,  7, 7, 7, 7,
};
// clang-format on

struct Shape {
    int output_buckets = MAX_OUTPUT_BUCKETS;
    int king_buckets = USUAL_KING_BUCKETS;
    KingMap king_map = USUAL_KING_MAP;

    size_t weight_count() const { return size_t(INPUT_ROW + king_buckets * INPUTS) * WIDTH; }

    // The usual buckets where they only divide the parent's further, and otherwise the parent's
    // own. Either way, the parent's judgement can be kept exactly.
    static Shape to_hold(const NetworkFile& parent) {
        Shape shape;
        if (MAX_OUTPUT_BUCKETS % parent.output_buckets != 0) {
            shape.output_buckets = parent.output_buckets;
        }
        for (int place = 0; place < KING_PLACES; place++) {
            int fellow = shape.first_place(shape.king_map[place]);
            if (parent.king_map[place] != parent.king_map[fellow]) {
                return {shape.output_buckets, int(parent.king_buckets), parent.king_map};
            }
        }
        return shape;
    }

    // The first of the king's places that is in a bucket, or place 0 if none is.
    int first_place(int bucket) const {
        auto found = std::find(king_map.begin(), king_map.end(), bucket);
        return found == king_map.end() ? 0 : found - king_map.begin();
    }
};

struct Weights {
    Shape shape;
    std::vector<float> numbers;  // In the rows of shape.h.

    static Weights random(u64 seed) { return random(Shape(), seed, 1 / std::sqrt(float(WIDTH))); }

    // Judges every position as `parent` does. New units start at random, with no output weight.
    static Weights grown_from(const NetworkFile& parent) {
        Weights weights = random(Shape::to_hold(parent), 1, 0);
        const Shape& shape = weights.shape;
        auto copy = [&](int row, int rows, const int16_t* source, float one) {
            for (u32 i = 0; i < rows * parent.width; i++) {
                weights.at(row + i / parent.width, i % parent.width) = source[i] / one;
            }
        };
        copy(BIAS_ROW, 1, parent.hidden_bias.data(), HIDDEN_ONE);
        for (int bucket = 0; bucket < shape.king_buckets; bucket++) {
            int old = parent.king_map[shape.first_place(bucket)];
            const int16_t* source = &parent.input[old * INPUTS * parent.width];
            copy(INPUT_ROW + bucket * INPUTS, INPUTS, source, HIDDEN_ONE);
        }
        for (int bucket = 0; bucket < shape.output_buckets; bucket++) {
            int old = bucket * parent.output_buckets / shape.output_buckets;
            copy(OUTPUT_ROW + 2 * bucket, 2, &parent.output[2 * old * parent.width], OUTPUT_ONE);
            float bias = parent.output_bias[old] / float(OUTPUT_BIAS_ONE);
            weights.at(OUTPUT_BIAS_ROW + bucket, 0) = bias;
        }
        if (!parent.motif_layer.empty()) weights.take_motif_layer(parent.motif_layer);
        return weights;
    }

    // Multiplies the motif layer's correction, as far as the file's bytes allow.
    void emphasise(float factor) {
        for (int i = FIRST_MOTIF_OUTPUT * MOTIF_WIDTH; i < MOTIF_WEIGHTS; i++) {
            float& weight = at(MOTIF_ROW, i);
            weight = std::clamp(weight * factor, -MAX_MOTIF_WEIGHT, MAX_MOTIF_WEIGHT);
        }
    }

    // Quantisation: the weights rounded to the engine's integers.
    NetworkFile quantised() const {
        auto round = [&](size_t row, size_t rows, float one) {
            std::vector<int16_t> integers(rows * WIDTH);
            for (size_t i = 0; i < integers.size(); i++) {
                integers[i] = lrintf(numbers[row * WIDTH + i] * one);
            }
            return integers;
        };
        NetworkFile file;
        file.width = WIDTH;
        file.output_buckets = shape.output_buckets;
        file.king_buckets = shape.king_buckets;
        file.king_map = shape.king_map;
        file.input = round(INPUT_ROW, shape.king_buckets * INPUTS, HIDDEN_ONE);
        file.hidden_bias = round(BIAS_ROW, 1, HIDDEN_ONE);
        file.output = round(OUTPUT_ROW, 2 * shape.output_buckets, OUTPUT_ONE);
        for (int bucket = 0; bucket < shape.output_buckets; bucket++) {
            float bias = numbers[(OUTPUT_BIAS_ROW + bucket) * WIDTH];
            file.output_bias.push_back(lrintf(bias * OUTPUT_BIAS_ONE));
        }
        std::vector<int16_t> motif_layer = round(MOTIF_ROW, MOTIF_ROWS, HIDDEN_ONE);
        file.motif_layer.assign(motif_layer.begin(), motif_layer.begin() + MOTIF_WEIGHTS);
        return file;
    }

private:
    // It starts every unit where the activation has a slope.
    static constexpr float FIRST_BIAS = 0.15f;
    static constexpr float FIRST_INPUT_SIZE = 0.05f;
    static constexpr float FIRST_MOTIF_SIZE = 0.02f;
    static constexpr float FIRST_DEEP_SIZE = 0.06f;
    static constexpr float FIRST_DEEP_BIAS = 0.05f;

    float& at(size_t row, size_t column) { return numbers[row * WIDTH + column]; }

    // A layer of version 3 has no deep units, so it keeps the random ones.
    void take_motif_layer(const std::vector<int8_t>& layer) {
        constexpr int FIRST = FIRST_DEEP * MOTIF_WIDTH;
        constexpr int END = FIRST_MOTIF_OUTPUT * MOTIF_WIDTH;
        bool is_deep = std::count(&layer[FIRST], &layer[END], 0) < END - FIRST;
        for (int i = 0; i < MOTIF_WEIGHTS; i++) {
            if (is_deep || i < FIRST || i >= END) at(MOTIF_ROW, i) = layer[i] / float(HIDDEN_ONE);
        }
    }

    // Small weights, the same in every bucket.
    static Weights random(const Shape& shape, u64 seed, float output_size) {
        std::mt19937_64 generator(seed);
        std::uniform_real_distribution<float> unit(-1, 1);
        Weights weights = {shape, std::vector<float>(shape.weight_count())};
        auto scatter = [&](int row, int rows, int buckets, float size) {
            float* first = &weights.at(row, 0);
            std::generate_n(first, rows * WIDTH, [&] { return size * unit(generator); });
            for (int bucket = 1; bucket < buckets; bucket++) {
                std::copy_n(first, rows * WIDTH, &weights.at(row + bucket * rows, 0));
            }
        };
        std::fill_n(&weights.at(BIAS_ROW, 0), WIDTH, FIRST_BIAS);
        scatter(OUTPUT_ROW, 2, shape.output_buckets, output_size);
        scatter(INPUT_ROW, INPUTS, shape.king_buckets, FIRST_INPUT_SIZE);
        std::generate_n(&weights.at(MOTIF_ROW, 0), MOTIF_BIAS * MOTIF_WIDTH,
                        [&] { return FIRST_MOTIF_SIZE * unit(generator); });
        std::generate_n(&weights.at(MOTIF_ROW, FIRST_DEEP * MOTIF_WIDTH), DEEP_UNITS * MOTIF_WIDTH,
                        [&] { return FIRST_DEEP_SIZE * unit(generator); });
        std::fill_n(&weights.at(MOTIF_ROW, DEEP_BIAS * MOTIF_WIDTH), DEEP_UNITS, FIRST_DEEP_BIAS);
        return weights;
    }
};
