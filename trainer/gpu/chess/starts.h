// The positions that games start from. White is to move in each.
#pragma once
#include "geometry.h"

// A back rank is the file of each of lanes 8 to 15, as a table for `nibble`.
constexpr u32 STANDARD_BACK_RANK = 0x43705261;

// The free file that has `skip` others before it.
DEV int free_file(u32 used, int skip) {
    for (int file = 0;; file++) {
        bool is_free = !(used >> file & 1);
        if (is_free && skip-- == 0) return file;
    }
}

DEV u32 chess960_back_rank(Random& random) {
    // After the bishops, the queen and knights go anywhere; then rook, king and rook in order.
    constexpr u32 ORDER = 0x574106;
    u32 dark = 2 * random.below(4);
    u32 light = 2 * random.below(4) + 1;
    u32 used = 1 << dark | 1 << light;
    u32 files = dark << 8 | light << 12;
    for (int i = 0; i < 6; i++) {
        int file = free_file(used, i < 3 ? random.below(6 - i) : 0);
        used |= 1 << file;
        files |= file << 4 * nibble(ORDER, i);
    }
    return files;
}

DEV Man start_with(u32 back_rank) {
    int place = lane_role() == PAWN ? 8 + (lane() & 7) : nibble(back_rank, lane() & 7);
    Man man = make_man(lane_role(), lane_color(), place ^ 56 * lane_color());
    return lane_role() == ROOK ? man | MAY_CASTLE : man;
}

// Double Chess960: each side has a back rank of its own.
DEV Man chess960_start(Random& random) {
    u32 whites = chess960_back_rank(random);
    u32 blacks = chess960_back_rank(random);
    return start_with(lane_color() == WHITE ? whites : blacks);
}

// The kings and a few other men on random squares. One that draws a taken square is left out.
DEV Man scatter(Random& random, Bitboard& occupied) {
    int pawn_percent = 4 + random.below(30);
    int piece_percent = 8 + random.below(14);
    Man man = GONE;
    for (int i = 0; i < LANES; i++) {
        int owner = KING_LANE - i / 2 + 16 * (i & 1);
        bool is_king = i < 2;
        bool is_pawn = !(owner & 8);
        int place = is_pawn ? 8 + random.below(48) : random.below(64);
        if (contains(occupied, place)) continue;
        if (!is_king && random.below(100) >= (is_pawn ? pawn_percent : piece_percent)) continue;
        occupied |= bit(place);
        if (lane() == owner) man = make_man(lane_role(), lane_color(), place);
    }
    return man;
}

// A random ending, since games from the start seldom reach the odder ones.
DEV Man ending_start(const Geometry& geometry, Random& random) {
    for (;;) {
        Bitboard occupied = 0;
        Man man = scatter(random, occupied);
        if (__popc(lanes_where(role(man) == KING)) != 2) continue;
        int king = king_square(man, BLACK);
        bool checks = lane_color() == WHITE && geometry.attacks(man, king, occupied);
        if (!lanes_where(checks)) return man;
    }
}
