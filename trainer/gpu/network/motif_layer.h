// The motif layer's forward pass. Each lane holds two of its 64 units.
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

struct MotifLayer {
    const __half2* rows;
    float evaluation;  // Without the layer, in centipawns.
    float lead;
    float centipawns;  // For an output of 1.
    int output_row;
    float active[2];  // The lane's own.

    DEV MotifLayer(const Network& network, const MotifList& list, int length, float evaluation,
                   int men)
        : rows(reinterpret_cast<const __half2*>(network.weights + MOTIF_ROW * LANES * CHUNKS) +
               lane()),
          evaluation(evaluation),
          lead(fmaxf(-MAX_LEAD, fminf(MAX_LEAD, evaluation / LEAD_CENTIPAWNS))),
          centipawns(MOTIF_CENTIPAWNS * fmaxf(0, fminf(1, (DECIDED - fabsf(evaluation)) / FADING))),
          output_row(FIRST_MOTIF_OUTPUT + (men - 1) / 4) {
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
    }

    DEV float weight(int row, int unit) const { return half_of(rows[row * LANES], unit); }

    // This lane's share of the output.
    DEV float output() const {
        return active[0] * active[0] * weight(output_row, 0) +
               active[1] * active[1] * weight(output_row, 1);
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
