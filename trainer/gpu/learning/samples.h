// Training positions and their labels, as the card holds them.
#pragma once
#include "../chess/board.h"

// The centipawns that multiply the odds of scoring by e, as in the processor's trainer.
constexpr float SCORE_SCALE = 200;

// The sigmoid: the share of the points that a side with this evaluation is expected to take.
DEV float expected_points(float centipawns) { return 1 / (1 + expf(-centipawns / SCORE_SCALE)); }

// A position, and two targets for the side to move. Training chooses its own blend of them.
struct Sample {
    Man man;
    int turn;
    float near;  // Mostly the scores of the next few plies.
    float far;   // Mostly later scores, and the result.
};

// A lane's man in one byte. Its lane tells its color, and its role unless it has promoted.
constexpr u8 PACKED_PRESENT = 128;
constexpr u8 PACKED_PROMOTED = 64;

DEV u8 pack_man(Man man) {
    if (!is_there(man)) return 0;
    return PACKED_PRESENT | (role(man) == lane_role() ? 0 : PACKED_PROMOTED) | square(man);
}

DEV Man unpack_man(u8 byte) {
    if (!(byte & PACKED_PRESENT)) return GONE;
    return make_man(byte & PACKED_PROMOTED ? QUEEN : lane_role(), lane_color(), square(byte));
}

// A ring buffer: each position is numbered as it comes, and overwrites the oldest.
struct SampleRing {
    u8* men;
    u32* labels;  // The far target in 16 bits, the near one in 15, and the turn.
    u64 capacity;

    DEV void write(u64 number, u8 packed_man, int turn, float near, float far) const {
        u64 slot = number % capacity;
        men[LANES * slot + lane()] = packed_man;
        labels[slot] = u32(far * 65535) << 16 | u32(near * 32767) << 1 | turn;
    }

    DEV Sample read(u64 number) const {
        u64 slot = number % capacity;
        Man man = unpack_man(men[LANES * slot + lane()]);
        u32 label = labels[slot];
        return {man, int(label & 1), (label >> 1 & 32767) / 32767.f, (label >> 16) / 65535.f};
    }
};
