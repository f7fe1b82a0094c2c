// Move ordering: the hash move, good captures by MVV-LVA, the killer, quiet moves by their history,
// and bad captures. Each lane ranks and holds two moves, and the greatest of all is tried next.
#pragma once
#include "../chess/movegen.h"
#include "tunables.h"

// rank * RANK_UNIT | flags | move. With no rank, it is not to be tried.
using RankedMove = u32;
constexpr u32 CONTESTED = 1 << 11;  // The opponent attacks its target.
constexpr u32 CHECKS = 1 << 12;
constexpr u32 NOISY = 1 << 13;  // A capture or a promotion.
constexpr u32 RANK_UNIT = 1 << 14;
// With no rank: a quiet move that has been searched.
constexpr u32 SEARCHED = CONTESTED;

// The ranks. A noisy move's has its gain in pawns, times 8, in the low byte.
constexpr u32 BAD_CAPTURE = 4 << 8;
constexpr u32 QUIET = 60000;
constexpr u32 KILLER = 150000;
constexpr u32 GOOD_CAPTURE = 782 << 8;
constexpr u32 HASH_MOVE = 977 << 8;

DEV u32 rank_of(RankedMove move) { return move / RANK_UNIT; }
// The centipawns that a move wins at once.
DEV int gain_of(RankedMove move) { return move & NOISY ? 100 * (rank_of(move) >> 3 & 31) : 0; }

// A warp's shared memory for ordering.
struct OrderingMemory {
    short history[GONE];  // By the man as it arrives.
    u16 list[MAX_MOVES];
    u8 pawns_on[64];  // The value of the man on each occupied square.
};

// Ranks the moves of one position.
struct Ranker {
    const MoveGenerator& board;
    const OrderingMemory& memory;
    bool quiet_too;
    Move hash_move;
    Move killer;
    Bitboard pawn_threats = 0;
    Bitboard minor_threats = 0;
    int their_king = 0;

    DEV void survey() {
        if (!quiet_too) return;
        pawn_threats = board.threats_up_to(PAWN);
        minor_threats = board.threats_up_to(BISHOP);
        their_king = king_square(board.man, board.turn ^ 1);
    }

    // `move` is the lane's own.
    DEV RankedMove rank(Move move) const {
        Man mover = from_lane(board.man, mover_lane(move));
        int to = target(move);
        u32 flags = contains(board.threats, to) ? CONTESTED : 0;
        u32 rank = 0;
        if (quiet_too) {
            Man arrived = moved_to(mover, to);
            if (board.geometry.attacks(arrived, their_king, board.occupied)) flags |= CHECKS;
            rank = move == killer ? KILLER : quiet_rank(mover, arrived, flags);
        }
        int gain = gain_in_pawns(mover, to);
        if (gain > 0) {
            flags |= NOISY;
            rank = GOOD_CAPTURE + 8 * gain + KING - role(mover);
        }
        if (move == hash_move) rank = HASH_MOVE + 8 * gain;
        return rank * RANK_UNIT | flags | move;
    }

    DEV int gain_in_pawns(Man mover, int to) const {
        int victim = contains(board.enemies, to) ? memory.pawns_on[to] : 0;
        if (role(mover) != PAWN) return victim;
        return victim + 8 * contains(END_RANKS, to) + contains(board.en_passant, to);
    }

    DEV u32 quiet_rank(Man mover, Man arrived, u32 flags) const {
        Bitboard danger = role(mover) <= BISHOP ? pawn_threats : minor_threats;
        if (role(mover) == PAWN || role(mover) == KING) danger = 0;
        int escapes = contains(danger, square(mover)) - contains(danger, square(arrived));
        int rank = QUIET + memory.history[arrived] + ESCAPE_BONUS * escapes;
        if (flags & CONTESTED) return rank - CONTESTED_PENALTY;
        return flags & CHECKS ? rank + SAFE_CHECK_BONUS : rank;
    }
};

// The move picker of one node.
struct Picker {
    RankedMove held[2];  // The lane's own.

    DEV void fill(const MoveGenerator& board, OrderingMemory& memory, Lanes checkers,
                  bool quiet_too, Move hash_move, Move killer) {
        int count = board.generate(memory.list, checkers, quiet_too);
        held[0] = held[1] = 0;
        if (count == 0) return;
        Man man = board.man;
        if (is_there(man)) memory.pawns_on[square(man)] = value_in_pawns(role(man));
        __syncwarp();

        Ranker ranker = {board, memory, quiet_too, hash_move, killer};
        ranker.survey();
#pragma unroll
        for (int i = 0; i < 2; i++) {
            if (count <= LANES * i) break;
            // A lane with no move must still take part, so it ranks a dummy.
            bool exists = LANES * i + lane() < count;
            RankedMove move =
                ranker.rank(exists ? memory.list[LANES * i + lane()] : KING_LANE << 6);
            held[i] = exists ? move : 0;
        }
    }

    DEV RankedMove best() const { return all_max(max(held[0], held[1])); }

    DEV void replace(RankedMove move, RankedMove with) {
#pragma unroll
        for (int i = 0; i < 2; i++) held[i] = held[i] == move ? with : held[i];
    }

    // Drops the quiet moves that have not been searched.
    DEV void drop_quiet() {
#pragma unroll
        for (int i = 0; i < 2; i++)
            held[i] = (held[i] & NOISY) || held[i] < RANK_UNIT ? held[i] : 0;
    }

    // The history heuristic: rewards the quiet move that cut off, and penalises those before it.
    DEV void update_history(OrderingMemory& memory, Man man, Move cutoff, int bonus) const {
#pragma unroll
        for (int i = 0; i < 2; i++) {
            Move move = held[i] & MOVE_BITS;
            Man mover = from_lane(man, mover_lane(move));
            if (held[i] == (move | SEARCHED)) {
                short& score = memory.history[moved_to(mover, target(move))];
                score += (move == cutoff ? bonus : -bonus) - score * bonus / HISTORY_LIMIT;
            }
        }
    }
};
