// The network's shape, and how its weights lie in memory. docs/reference/network.md explains the
// network.
#pragma once
#include "../warp/warp.h"

// Hidden units in each perspective. They live in registers, so their number is fixed by the build.
#ifndef WIDTH
#define WIDTH 512
#endif

// A lane holds eight units of each chunk.
constexpr int CHUNK_WIDTH = 8 * LANES;
constexpr int CHUNKS = WIDTH / CHUNK_WIDTH;
static_assert(WIDTH % CHUNK_WIDTH == 0 && WIDTH > 0 && WIDTH <= 2048,
              "WIDTH must be a multiple of 256, up to 2048");

constexpr int INPUTS = 768;
constexpr int MAX_OUTPUT_BUCKETS = 8;
// The squares of the half of the board on which a perspective's king stands.
constexpr int KING_PLACES = 32;

// The integers that stand for 1 in the file.
constexpr int HIDDEN_ONE = 255;
constexpr int OUTPUT_ONE = 128;
constexpr int OUTPUT_BIAS_ONE = HIDDEN_ONE * OUTPUT_ONE;
// Centipawns for an output of 1.
constexpr int CENTIPAWNS = 400;

// The motif layer's own rows: the mover's motifs, the opponent's, the bias, the lead, the deep
// units' weights and their biases, and the output weights of the hidden units and of the deep ones.
// The file ends there; in memory a blank row follows, to pad the lists of motifs.
constexpr int MOTIF_WIDTH = 2 * LANES;
constexpr int DEEP_UNITS = LANES;
constexpr int SIDE_MOTIFS = 6961;
constexpr int SIDE_MOTIFS_IN_VERSION_3 = 2417;
constexpr int MOTIF_BIAS = 2 * SIDE_MOTIFS;
constexpr int MOTIF_LEAD = MOTIF_BIAS + 1;
constexpr int FIRST_DEEP = MOTIF_LEAD + 1;
constexpr int DEEP_BIAS = FIRST_DEEP + DEEP_UNITS;
constexpr int FIRST_MOTIF_OUTPUT = DEEP_BIAS + 1;
constexpr int FIRST_DEEP_OUTPUT = FIRST_MOTIF_OUTPUT + MAX_OUTPUT_BUCKETS;
constexpr int BLANK_MOTIF = FIRST_DEEP_OUTPUT + MAX_OUTPUT_BUCKETS;
constexpr int MOTIF_WEIGHTS = BLANK_MOTIF * MOTIF_WIDTH;
// The file has a signed byte for each.
constexpr float MAX_MOTIF_WEIGHT = 127.f / HIDDEN_ONE;

// The weights are rows of WIDTH: the hidden biases; two of output weights for each output bucket;
// one for each output bucket that begins with its bias; enough to hold the motif layer; and INPUTS
// for each king bucket.
constexpr int BIAS_ROW = 0;
constexpr int OUTPUT_ROW = 1;
constexpr int OUTPUT_BIAS_ROW = OUTPUT_ROW + 2 * MAX_OUTPUT_BUCKETS;
constexpr int MOTIF_ROW = OUTPUT_BIAS_ROW + MAX_OUTPUT_BUCKETS;
constexpr int MOTIF_ROWS = (MOTIF_WEIGHTS + MOTIF_WIDTH + WIDTH - 1) / WIDTH;
constexpr int INPUT_ROW = MOTIF_ROW + MOTIF_ROWS;
