// Where each side's men stand, and what they attack.
//
// Each half of the warp sees the board as its own side does, so "ours" means the lane's color, and
// every value here is the lane's own.
#pragma once
#include "geometry.h"

DEV int any(Bitboard squares) { return squares != 0; }
DEV int count(Bitboard squares) { return __popcll(squares); }

DEV Bitboard board_from_lane(Bitboard squares, int source) {
    return from_lane(u32(squares), source) | u64(from_lane(u32(squares >> 32), source)) << 32;
}

DEV Bitboard forward(Bitboard squares, int color) {
    return color == WHITE ? squares << 8 : squares >> 8;
}

DEV Bitboard pawn_attacks(Bitboard pawns, int color) {
    return forward((pawns & ~FILE_A) >> 1 | (pawns << 1 & ~FILE_A), color);
}

DEV int distance(int from, int to) {
    return max(abs((from & 7) - (to & 7)), abs((from >> 3) - (to >> 3)));
}

// One side's men, and the squares that they attack or defend.
struct Army {
    Bitboard men;
    Bitboard by[KING + 1];
    Bitboard all;
    Bitboard twice;
    int king;
};

struct AttackMaps {
    const Geometry& geometry;
    Man man;
    Bitboard occupied;
    int us = lane_color();
    // What a queen would attack from the man's square, and what the man does.
    Bitboard lines = geometry.lines_from(square(man), occupied);
    Bitboard reach = geometry.reach[man & INPUT_BITS] & (role(man) == KNIGHT ? ~0ull : lines);
    Bitboard roles[KING];  // The squares of both sides' men.
    Army ours;
    Army theirs;

    DEV AttackMaps(const Geometry& geometry, Man man, Bitboard occupied)
        : geometry(geometry), man(man), occupied(occupied) {
        find_men();
        find_attacks();
    }

    DEV Bitboard from_empty_board(Role kind, int from) const {
        return geometry.reach[make_man(kind, WHITE, from)];
    }

private:
    DEV void find_men() {
#pragma unroll
        for (int kind = PAWN; kind < KING; kind++) {
            roles[kind] = all_or64(role(man) == kind ? bit(square(man)) : 0);
        }
        Bitboard white = all_or64(us == WHITE ? place_of(man) : 0);
        ours.men = us == WHITE ? white : occupied ^ white;
        theirs.men = occupied ^ ours.men;
        ours.king = king_square(man, us);
        theirs.king = king_square(man, us ^ 1);
    }

    DEV void find_attacks() {
        // Knights, bishops and rooks each have a pair of lanes.
        Bitboard partners = board_from_lane(reach, lane() ^ 1);
        Bitboard pair = reach | partners;
        ours.all = pair;
        ours.twice = reach & partners;
        // Each round merges neighbouring groups of lanes, until a group is a whole side.
#pragma unroll
        for (int step = 2; step < LANES / 2; step *= 2) {
            Bitboard others = board_from_lane(ours.all, lane() ^ step);
            ours.twice |= board_from_lane(ours.twice, lane() ^ step) | (ours.all & others);
            ours.all |= others;
        }
        theirs.all = board_from_lane(ours.all, lane() ^ 16);
        theirs.twice = board_from_lane(ours.twice, lane() ^ 16);
#pragma unroll
        for (int kind = KNIGHT; kind <= ROOK; kind++) {
            ours.by[kind] = board_from_lane(pair, first_lane(us, kind));
            theirs.by[kind] = board_from_lane(pair, first_lane(us ^ 1, kind));
        }
        // A queen may be in any pawn's lane.
        Bitboard by_queen = role(man) == QUEEN ? reach : 0;
        Bitboard white = all_or64(us == WHITE ? by_queen : 0);
        Bitboard black = all_or64(us == WHITE ? 0 : by_queen);
        ours.by[QUEEN] = us == WHITE ? white : black;
        theirs.by[QUEEN] = us == WHITE ? black : white;
        ours.by[PAWN] = pawn_attacks(roles[PAWN] & ours.men, us);
        theirs.by[PAWN] = pawn_attacks(roles[PAWN] & theirs.men, us ^ 1);
        ours.by[KING] = from_empty_board(KING, ours.king);
        theirs.by[KING] = from_empty_board(KING, theirs.king);
    }
};
