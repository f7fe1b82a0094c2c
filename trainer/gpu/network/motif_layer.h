// The motif layer's forward pass. Each lane holds two of its 64 hidden units, and one deep unit.
#pragma once
#include "inference.h"
#include "motifs.h"

// The centipawns for a lead of 1, and the greatest lead.
constexpr float LEAD_CENTIPAWNS = 256;
constexpr float MAX_LEAD = 255.f / 64;
// The correction fades over so many centipawns, and is nothing from DECIDED on.
constexpr float FADING = 512;
constexpr float DECIDED = 1300;
// Every row is held in 255ths, but the file's output weights are 256ths.
constexpr float MOTIF_CENTIPAWNS = CENTIPAWNS * 255.f / 256;
// Likewise, what the deep units' weights and biases are multiplied by.
constexpr float DEEP_SCALE = 255.f * 255 / 8192;
constexpr float DEEP_BIAS_SCALE = 4;

struct MotifLayer {
    const __half2* rows;
    float evaluation;  // Without the layer, in centipawns.
    float lead;
    float centipawns;  // For an output of 1.
    int bucket;
    // The lane's own, clamped but not yet squared.
    float active[2];
    float deep;

    DEV MotifLayer(const Network& network, const MotifList& list, int length, float evaluation,
                   int men)
        : rows(reinterpret_cast<const __half2*>(network.weights + MOTIF_ROW * LANES * CHUNKS) +
               lane()),
          evaluation(evaluation),
          lead(fmaxf(-MAX_LEAD, fminf(MAX_LEAD, evaluation / LEAD_CENTIPAWNS))),
          centipawns(MOTIF_CENTIPAWNS * fmaxf(0, fminf(1, (DECIDED - fabsf(evaluation)) / FADING))),
          bucket((men - 1) / 4) {
        __half2 sums = rows[MOTIF_BIAS * LANES];
#pragma unroll 1
        for (int first = 0; first < length; first += MOTIF_STEP) {
#pragma unroll
            for (int i = 0; i < MOTIF_STEP; i++)
                sums = __hadd2(sums, rows[list.rows[first + i] * LANES]);
        }
#pragma unroll
        for (int unit = 0; unit < 2; unit++) {
            float sum = half_of(sums, unit) + lead * weight(MOTIF_LEAD, unit);
            active[unit] = fmaxf(-1, fminf(1, sum));
        }
        deep = fmaxf(0, fminf(1, deep_sum()));
    }

    DEV float weight(int row, int unit) const { return half_of(rows[row * LANES], unit); }

    // In a row that has a number for each deep unit, this lane's.
    DEV float deep_number(int row) const {
        return half_of((rows - lane())[row * LANES + lane() / 2], lane() & 1);
    }

    // Each lane reads the row of its own deep unit, and is told every lane's squares in turn.
    DEV float deep_sum() const {
        const Pack* weights =
            reinterpret_cast<const Pack*>(rows - lane() + (FIRST_DEEP + lane()) * LANES);
        Pack squares;
        squares.set(0, __floats2half2_rn(active[0] * active[0], active[1] * active[1]));
        float sum = 0;
#pragma unroll 1
        for (int first = 0; first < LANES; first += 4) {
            Pack four = weights[first / 4];
            Pack told;
            __half2 part = Pack{}.get(0);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                told.pairs[i] = from_lane(squares.pairs[0], first + i);
                part = __hfma2(told.get(i), four.get(i), part);
            }
            sum += __low2float(part) + __high2float(part);
        }
        return DEEP_SCALE * sum + DEEP_BIAS_SCALE * deep_number(DEEP_BIAS);
    }

    // This lane's share of the output.
    DEV float output() const {
        return active[0] * active[0] * weight(FIRST_MOTIF_OUTPUT + bucket, 0) +
               active[1] * active[1] * weight(FIRST_MOTIF_OUTPUT + bucket, 1) +
               deep * deep * deep_number(FIRST_DEEP_OUTPUT + bucket);
    }

    // In centipawns << FRACTION_BITS.
    DEV int correction() const {
        return all_add(int(lrintf(output() * centipawns * (1 << FRACTION_BITS))));
    }

    // The derivatives of `lead` and of `centipawns` by `evaluation`.
    DEV float lead_slope() const { return fabsf(lead) < MAX_LEAD ? 1 / LEAD_CENTIPAWNS : 0; }
    DEV float fade_slope() const {
        bool is_fading = fabsf(evaluation) > DECIDED - FADING && fabsf(evaluation) < DECIDED;
        return is_fading ? copysignf(MOTIF_CENTIPAWNS / FADING, -evaluation) : 0;
    }
};
