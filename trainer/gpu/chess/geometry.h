// Attack tables, small enough for shared memory.
#pragma once
#include "board.h"

struct alignas(16) Geometry {
    Bitboard lines[64][4];      // The rank, file and diagonals through a square, without it.
    Bitboard reach[GONE + 64];  // What a man attacks on an empty board.
    Bitboard between[64][64];   // The squares strictly between two that share a line.

    DEV bool attacks(Man man, int target, Bitboard occupied) const {
        bool is_blocked = between[target][square(man)] & occupied;
        return contains(reach[man & INPUT_BITS], target) & !is_blocked;
    }

    // Hyperbola quintessence: a queen's attacks by subtraction, in both directions of each line.
    DEV Bitboard lines_from(int from, Bitboard occupied) const {
        Bitboard self = bit(from);
        Bitboard reversed = __brevll(self);
        Bitboard seen = 0;
#pragma unroll
        for (int line = 0; line < 4; line++) {
            Bitboard mask = lines[from][line];
            Bitboard blockers = occupied & mask;
            seen |= ((blockers - self) ^ __brevll(__brevll(blockers) - reversed)) & mask;
        }
        return seen;
    }

    DEV Bitboard attacked_by(Man man, Bitboard occupied) const {
        Bitboard seen = lines_from(square(man), occupied);
        return reach[man & INPUT_BITS] & (role(man) == KNIGHT ? ~0ull : seen);
    }

    // Fills in tables that are all zeros, on the host.
    void fill() {
        for (int from = 0; from < 64; from++) fill_square(from);
    }

private:
    // The square so many files and ranks away, if that is on the board.
    static Bitboard offset(int from, int files, int ranks) {
        unsigned file = from % 8 + files;
        unsigned rank = from / 8 + ranks;
        return file < 8 && rank < 8 ? 1ull << (8 * rank + file) : 0;
    }

    // Fills in `between` along one ray, and returns the ray.
    Bitboard fill_ray(int from, int files, int ranks) {
        Bitboard passed = 0;
        for (int steps = 1; Bitboard to = offset(from, steps * files, steps * ranks); steps++) {
            between[from][__builtin_ctzll(to)] = passed;
            passed |= to;
        }
        return passed;
    }

    void fill_square(int from) {
        const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
        Bitboard by_role[6] = {};
        for (int line = 0; line < 4; line++) {
            bool is_diagonal = line >= 2;
            for (int sign : {1, -1}) {
                int files = sign * directions[line][0];
                int ranks = sign * directions[line][1];
                lines[from][line] |= fill_ray(from, files, ranks);
                by_role[KING] |= offset(from, files, ranks);
                if (!is_diagonal) continue;
                by_role[KNIGHT] |= offset(from, 2 * files, ranks) | offset(from, files, 2 * ranks);
            }
            by_role[is_diagonal ? BISHOP : ROOK] |= lines[from][line];
        }
        by_role[QUEEN] = by_role[ROOK] | by_role[BISHOP];
        for (int color : {WHITE, BLACK}) {
            int forward = color == WHITE ? 1 : -1;
            by_role[PAWN] = offset(from, 1, forward) | offset(from, -1, forward);
            for (int role = PAWN; role <= KING; role++) {
                reach[128 * role + 64 * color + from] = by_role[role];
            }
        }
    }
};

inline DeviceArray<Geometry> geometry_on_card() {
    std::vector<Geometry> filled(1);
    filled[0].fill();
    return DeviceArray<Geometry>(filled);
}
