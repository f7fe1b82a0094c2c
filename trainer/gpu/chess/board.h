// The board, for a warp: each lane holds one man, so a whole position is one register.
//
//     lane   0-7     8, 9      10, 11    12, 13   14      15      16-31
//            pawns   knights   bishops   rooks    queen   king    the same for Black
//
// A parameter called `man` is the lane's own, and so stands for the position. Pawns promote only to
// queens, and stay in their lanes.
#pragma once
#include "../warp/warp.h"

enum Color { WHITE, BLACK };
enum Role { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

using Bitboard = u64;
constexpr Bitboard FILE_A = 0x0101010101010101;
constexpr Bitboard END_RANKS = 0xFF000000000000FF;
constexpr Bitboard LIGHT_SQUARES = 0x55AA55AA55AA55AA;

// (2 * role + color) * 64 + square, as the network numbers its inputs, plus two flags.
using Man = u32;
constexpr Man GONE = 768;
constexpr Man INPUT_BITS = 1023;
constexpr Man MAY_CASTLE = 1024;     // On a rook.
constexpr Man JUST_ADVANCED = 2048;  // On a pawn that may be taken en passant.

// The mover's lane * 64 + its target. Castling is the king taking its own rook.
using Move = u32;
constexpr Move MOVE_BITS = 2047;
constexpr Move NO_MOVE = 0;  // No pawn of White's ever moves to a1.

constexpr int KING_LANE = 15;

DEV Man make_man(int role, int color, int square) { return 128 * role + 64 * color + square; }
DEV int square(Man man) { return man & 63; }
DEV int role(Man man) { return man >> 7 & 7; }
DEV bool is_there(Man man) { return (man & INPUT_BITS) < GONE; }
DEV Man moved_to(Man man, int square) { return (man & INPUT_BITS & ~63u) | square; }

DEV int mover_lane(Move move) { return move >> 6; }
DEV int mover_color(Move move) { return move >> 10; }
DEV int target(Move move) { return move & 63; }

// A small table in one register: entry `index`, counted in hexadecimal digits from the right.
DEV int nibble(u32 table, int index) { return table >> 4 * index & 15; }

// The piece values. A king, and a man that is gone, have none.
DEV int value_in_pawns(int role) { return nibble(0x95331, role); }
DEV int value(int role) { return 100 * value_in_pawns(role); }

DEV int lane_color() { return lane() >> 4; }
// The role with which this lane's man starts.
DEV int lane_role() { return lane() & 8 ? nibble(0x54332211, lane() & 7) : PAWN; }
// The first of the two lanes of a side's knights, bishops or rooks.
DEV int first_lane(int color, int role) { return 16 * color + 8 + 2 * (role - KNIGHT); }
DEV Lanes lanes_of(int color) { return 0xFFFFu << 16 * color; }

DEV Bitboard bit(int square) { return 1ull << square; }
DEV bool contains(Bitboard squares, int square) { return squares >> square & 1; }
DEV Bitboard place_of(Man man) { return Bitboard(is_there(man)) << square(man); }
DEV Bitboard occupancy(Man man) { return all_or64(place_of(man)); }
DEV int king_square(Man man, int color) { return square(from_lane(man, 16 * color + KING_LANE)); }
DEV u32 hash_key(Man man, int turn) { return all_add(scramble(man + 1)) + turn * 0x6A09E667u; }

// This lane's share of the material balance, for the side to move.
DEV int signed_value(Man man, int turn) {
    return (lane_color() == turn ? 100 : -100) * value_in_pawns(role(man));
}

// What a move does to the network's inputs.
struct Change {
    Man left;
    Man arrived;
    Man taken;  // In castling, the rook.
    bool castles;

    DEV bool captures() const { return taken != GONE && !castles; }
    DEV bool is_quiet() const { return !captures() && role(left) == role(arrived); }
    DEV int clock_after(int clock) const {
        return role(left) == PAWN || captures() ? 0 : clock + 1;
    }
};

// Make move: returns this lane's man afterwards.
DEV Man after_move(Man man, Move move, Change& change) {
    int to = target(move);
    Man mover = from_lane(man, mover_lane(move)) & INPUT_BITS;
    bool is_pawn = role(mover) == PAWN;
    bool is_passed_by = is_pawn && (man & JUST_ADVANCED) && square(man) == (to ^ 8);
    bool is_hit = is_there(man) & (is_passed_by | (square(man) == to));
    change = {mover, moved_to(mover, to), all_min(is_hit ? man & INPUT_BITS : GONE), false};

    Man bystander = is_hit ? GONE : man & ~JUST_ADVANCED;
    Man flags = 0;
    if (is_pawn) {
        if (to < 8 || to >= 56) change.arrived += 128 * (QUEEN - PAWN);
        if ((square(mover) ^ to) == 16) flags = JUST_ADVANCED;
    } else if (role(mover) == KING) {
        if (change.taken == make_man(ROOK, mover_color(move), to)) {
            bool is_short = to > square(mover);
            change.castles = true;
            change.arrived = (mover & ~7u) | (is_short ? 6 : 2);
            if (is_hit) bystander = (change.taken & ~7u) | (is_short ? 5 : 3);
        }
        if (lane_color() == mover_color(move)) bystander &= ~MAY_CASTLE;
    }
    return lane() == mover_lane(move) ? change.arrived | flags : bystander;
}

// What the rules for a bare king say, as in the engine. Where they are silent, the network judges.
enum BareKing { BLACK_MATES = -1, NOBODY_MATES, WHITE_MATES, NOT_DECIDED };

DEV BareKing judge_bare_king(Man man, Lanes present) {
    bool white_is_bare = __popc(present & lanes_of(WHITE)) == 1;
    if (!white_is_bare && __popc(present & lanes_of(BLACK)) > 1) return NOT_DECIDED;
    Lanes bishops = lanes_where(role(man) == BISHOP);
    Lanes light = lanes_where(contains(LIGHT_SQUARES, square(man)));
    bool bishops_mate = (bishops & light) && (bishops & ~light);
    Lanes knights = lanes_where(role(man) == KNIGHT);
    Lanes majors = lanes_where(role(man) == ROOK || role(man) == QUEEN);
    if (majors || bishops_mate || (bishops && knights)) {
        return white_is_bare ? BLACK_MATES : WHITE_MATES;
    }
    return lanes_where(role(man) == PAWN) ? NOT_DECIDED : NOBODY_MATES;
}
