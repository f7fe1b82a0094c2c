// Pseudo-legal move generation: each lane finds the targets of its own man. A move may leave the
// king in check, which the search notices when it plays it.
#pragma once
#include "geometry.h"

// A position's further moves are dropped.
constexpr int MAX_MOVES = 2 * LANES;

struct MoveGenerator {
    const Geometry& geometry;
    Man man;
    int turn;
    Bitboard occupied;
    bool is_ours;      // The lane's own.
    Bitboard attacks;  // The lane's own.
    Bitboard enemies;
    Bitboard threats;     // What the opponent attacks.
    Bitboard en_passant;  // The square that a pawn has just passed over.

    DEV MoveGenerator(const Geometry& geometry, Man man, int turn, Bitboard occupied)
        : geometry(geometry), man(man), turn(turn), occupied(occupied) {
        is_ours = lane_color() == turn;
        attacks = geometry.attacked_by(man, occupied);
        enemies = all_or64(is_ours ? 0 : place_of(man));
        threats = threats_up_to(KING);
        // With no such pawn this finds a1, which no pawn passes over.
        en_passant = bit(all_or(man & JUST_ADVANCED ? square(man) ^ 8 : 0)) & ~1ull;
    }

    // What the opponent attacks with men of this role or a lesser one.
    DEV Bitboard threats_up_to(Role greatest) const {
        return all_or64(!is_ours && (greatest == KING || role(man) <= greatest) ? attacks : 0);
    }

    // Writes the moves to `list`, and returns how many there are. Without `quiet_too`, they are
    // only captures and promotions.
    DEV int generate(u16* list, Lanes checkers, bool quiet_too) const {
        Bitboard targets = plain_targets(quiet_too);
        if (checkers) {
            targets &= evasions(checkers);
        } else if (quiet_too && lanes_where(is_ours && (man & MAY_CASTLE))) {
            Bitboard rooks = castling_rooks();
            if (role(man) == KING) targets |= rooks;
        }
        return write_list(list, targets);
    }

private:
    DEV Bitboard pushes() const {
        Bitboard self = place_of(man);
        Bitboard single = (turn == WHITE ? self << 8 : self >> 8) & ~occupied;
        Bitboard further =
            turn == WHITE ? (single & 0xFFull << 16) << 8 : (single & 0xFFull << 40) >> 8;
        return single | (further & ~occupied);
    }

    DEV Bitboard plain_targets(bool quiet_too) const {
        bool is_pawn = role(man) == PAWN;
        Bitboard targets = is_pawn ? (attacks & (enemies | en_passant)) | pushes()
                                   : attacks & (enemies | ~occupied);
        if (!quiet_too) targets &= is_pawn ? enemies | en_passant | END_RANKS : enemies;
        return role(man) == KING ? targets & ~threats : targets;
    }

    // The squares on which this lane's man might answer the check.
    DEV Bitboard evasions(Lanes checkers) const {
        int checker = square(from_lane(man, 31 - __clz(checkers)));
        int king = king_square(man, turn);
        bool is_double = checkers & (checkers - 1);
        Bitboard answers = is_double ? 0 : geometry.between[king][checker] | bit(checker);
        if (role(man) == KING) return ~0ull;
        return role(man) == PAWN ? answers | en_passant : answers;
    }

    // Each rook's lane decides whether the king may castle with it.
    DEV Bitboard castling_rooks() const {
        int king = king_square(man, turn);
        bool is_short = square(man) > king;
        int king_to = (king & 56) + (is_short ? 6 : 2);
        int rook_to = (king & 56) + (is_short ? 5 : 3);
        Bitboard king_path = geometry.between[king][king_to] | bit(king_to);
        Bitboard rook_path = geometry.between[square(man)][rook_to] | bit(rook_to);
        Bitboard others = occupied & ~place_of(man) & ~bit(king);
        bool is_free = !(king_path & threats) && !((king_path | rook_path) & others);
        return all_or64(is_ours && (man & MAY_CASTLE) && is_free ? place_of(man) : 0);
    }

    // In each round, every lane that has a target left writes one. The opponent's lanes have no
    // moves, so they take over the upper half of the board.
    DEV int write_list(u16* list, Bitboard targets) const {
        u32 upper_half = from_lane(u32(targets >> 32), lane() ^ 16);
        u32 left = is_ours ? u32(targets) : upper_half;
        Move stem = is_ours ? lane() << 6 : (lane() ^ 16) << 6 | 32;
        Lanes earlier = (1u << lane()) - 1;
        int count = 0;
        while (Lanes busy = lanes_where(left)) {
            int slot = count + __popc(busy & earlier);
            int to = 31 - __clz(left | 1);
            if (left && slot < MAX_MOVES) list[slot] = stem | to;
            left &= ~(1u << to);
            count += __popc(busy);
        }
        return count;
    }
};
