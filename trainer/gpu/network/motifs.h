// The motifs of a position, numbered as in engine/src/eval/motifs, which defines them.
//
// Each half of the warp works out its own side's, so "we" and "our" mean the lane's color. The
// order of a list is not the engine's, which a sum does not mind.
#pragma once
#include "../chess/attack_maps.h"
#include "motif_families.h"

constexpr int NO_MOTIF = -1;
// Any more are left out. It takes a board full of passed pawns, or of queens, to have so many.
constexpr int MAX_MOTIFS = 128;
// A list is padded to a multiple of this, so that its rows can be fetched together.
constexpr int MOTIF_STEP = 8;

// A position's motifs, in shared memory.
struct alignas(16) MotifList {
    u32 rows[MAX_MOTIFS + MOTIF_STEP];
};

class Survey : AttackMaps {
public:
    DEV Survey(const Geometry& geometry, Man man, int turn, Bitboard occupied)
        : AttackMaps(geometry, man, occupied), turn(turn) {}

    // Returns the length of the list, without its padding.
    DEV int write(MotifList& list) const {
        __syncwarp();  // No lane may still be reading the last list.
        int motifs[4] = {NO_MOTIF, NO_MOTIF, NO_MOTIF, NO_MOTIF};
        if (is_piece()) note_piece(motifs);
        if (role(man) == PAWN) {
            note_passer(motifs);
            motifs[3] = pawn_state();
        }
        if (role(man) == KING) note_ring(motifs);
        // A piece has no fourth motif, so the lanes of five of them carry those of the whole side.
        int shared = of_side(lane() - first_lane(us, KNIGHT));
        if (shared != NO_MOTIF) motifs[3] = shared;

        int length = 0;
#pragma unroll
        for (int motif : motifs) append(list, length, motif, us);
        // A pin is a motif of the side that suffers it: first their king, and then each queen.
        Bitboard target = bit(theirs.king);
        Bitboard queens = roles[QUEEN] & theirs.men;
        do {
            append(list, length, pin(target), us ^ 1);
            target = queens & -queens;
            queens ^= target;
        } while (lanes_where(any(target)));
        if (lane() < MOTIF_STEP) list.rows[length + lane()] = BLANK_MOTIF;
        __syncwarp();
        return length;
    }

private:
    // Every lane adds its own motif, if it has one.
    DEV void append(MotifList& list, int& length, int motif, int side) const {
        Lanes writers = lanes_where(motif != NO_MOTIF);
        int slot = length + __popc(writers & ((1u << lane()) - 1));
        if (motif != NO_MOTIF && slot < MAX_MOTIFS) {
            list.rows[slot] = motif + (side == turn ? 0 : SIDE_MOTIFS);
        }
        length = min(length + __popc(writers), MAX_MOTIFS);
    }

    DEV bool is_piece() const { return role(man) > PAWN && role(man) < KING; }
    DEV int is_in(Bitboard squares) const { return contains(squares, square(man)); }

    DEV Bitboard pieces() const {
        return roles[KNIGHT] | roles[BISHOP] | roles[ROOK] | roles[QUEEN];
    }

    DEV void note_piece(int* motifs) const {
        int kind = role(man);
        Bitboard by_minors = theirs.by[KNIGHT] | theirs.by[BISHOP];
        Bitboard cheaper = theirs.by[PAWN] | (kind >= ROOK ? by_minors : 0) |
                           (kind == QUEEN ? theirs.by[ROOK] : 0);
        Bitboard equal = kind == QUEEN  ? theirs.by[QUEEN]
                         : kind == ROOK ? theirs.by[ROOK]
                                        : by_minors;
        Bitboard dearer = (kind < QUEEN ? roles[QUEEN] : 0) | (kind < ROOK ? roles[ROOK] : 0);
        Bitboard open = ~ours.men & (~theirs.all | ours.twice);
        Bitboard loose = reach & theirs.men & ~theirs.all;
        int safe_moves = count(reach & open & ~cheaper);
        motifs[0] = PieceSafety::motif(
            kind - 1, safe_moves, is_in(theirs.all) + is_in(theirs.twice),
            is_in(cheaper | equal) + is_in(cheaper), is_in(ours.all) + is_in(ours.twice));
        motifs[1] = PieceDuties::motif(
            kind - 1, any(reach & theirs.men & (dearer | bit(theirs.king))), any(loose & pieces()),
            any(loose & roles[PAWN]), any(reach & pieces() & ours.men & theirs.all & ~ours.twice),
            count(reach & theirs.by[KING]));
        Bitboard attacked = reach & theirs.men;
        Bitboard defended = reach & ours.men;
        Bitboard majors = roles[ROOK] | roles[QUEEN];
        motifs[2] = PieceContacts::motif(
            kind - 1, max(safe_moves - 2, 0) / 2, any(attacked & roles[PAWN] & ~theirs.by[PAWN]),
            any(attacked & roles[KNIGHT]), any(attacked & roles[BISHOP]), any(attacked & majors),
            any(defended & roles[PAWN]), any(defended & pieces() & ~majors),
            any(defended & majors));
    }

    DEV int pawn_state() const {
        int place = square(man) ^ 56 * us ^ (ours.king & 4 ? 7 : 0);
        Bitboard stop = forward(bit(square(man)), us);
        int ahead =
            2 * any(stop & occupied) + any(stop & (roles[PAWN] | (ours.by[PAWN] & ~occupied)));
        return PawnState::motif((place >> 3) - 1, place & 7,
                                is_in(theirs.all) + is_in(theirs.twice),
                                is_in(ours.all) + is_in(ours.by[PAWN]), ahead);
    }

    DEV void note_ring(int* motifs) const {
        motifs[0] = KingRing::motif(0, ring_pattern(theirs.all & ~ours.twice));
        motifs[1] = KingRing::motif(1, ring_pattern(theirs.twice));
        motifs[2] = KingRing::motif(2, ring_pattern(ours.men));
    }

    // A bit for each of the squares round our king, as our perspective sees them.
    DEV int ring_pattern(Bitboard squares) const {
        Bitboard ring = squares & ours.by[KING];
        // This puts the king on b2. Each octal digit of `near` is then a row of three squares.
        u32 moved = ours.king >= 9 ? ring >> (ours.king - 9) : ring << (9 - ours.king);
        u32 near = (moved & 07) | (moved >> 5 & 070) | (moved >> 10 & 0700);
        if (us == BLACK) near = (near & 07) << 6 | (near & 070) | near >> 6;
        if (ours.king & 4) near = (near & 0111) << 2 | (near & 0222) | (near >> 2 & 0111);
        return (near & 15) | near >> 5 << 4;
    }

    DEV void note_passer(int* motifs) const {
        int pawn = square(man);
        int goal = (pawn & 7) + (us == WHITE ? 56 : 0);
        Bitboard path = geometry.between[pawn][goal] | bit(goal);
        if ((path & roles[PAWN]) | ((path | bit(pawn)) & theirs.by[PAWN])) return;
        int rank = ((pawn ^ 56 * us) >> 3) - 1;
        int stop = pawn + (us == WHITE ? 8 : -8);
        motifs[0] =
            PasserPath::motif(rank, contains(occupied, stop), contains(theirs.all, stop),
                              contains(ours.all, stop), any(path & (theirs.all | theirs.men)));
        motifs[1] =
            PasserKings::motif(rank, distance(ours.king, stop), distance(theirs.king, stop));
        motifs[2] = PasserRace::motif(rank, any(pieces() & theirs.men), any(path & occupied),
                                      is_in(ours.all), distance(theirs.king, goal));
    }

    // The pin by this lane's man against `target`, which is one square or none.
    DEV int pin(Bitboard target) const {
        bool slides = role(man) >= BISHOP && role(man) <= QUEEN;
        if (!slides || !(geometry.reach[man & INPUT_BITS] & target)) return NO_MOTIF;
        Bitboard screen = geometry.between[__popcll(target - 1)][square(man)] & occupied;
        if (count(screen) != 1) return NO_MOTIF;
        int kind = KING;
#pragma unroll
        for (int other = PAWN; other < KING; other++) kind = screen & roles[other] ? other : kind;
        return Pin::motif(any(target & roles[QUEEN]), role(man) == QUEEN, any(screen & theirs.men),
                          kind, any(screen & ours.twice), any(screen & ours.by[PAWN]),
                          is_in(theirs.all));
    }

    // One of the five motifs that are about a whole side. Every lane must ask.
    DEV int of_side(int which) const {
        Bitboard to_king = board_from_lane(lines, 16 * us + KING_LANE) & ~theirs.men;
        Bitboard knight = from_empty_board(KNIGHT, ours.king) & ~theirs.men & theirs.by[KNIGHT];
        Bitboard bishop = to_king & from_empty_board(BISHOP, ours.king) & theirs.by[BISHOP];
        Bitboard rook = to_king & from_empty_board(ROOK, ours.king) & theirs.by[ROOK];
        Bitboard queen = to_king & theirs.by[QUEEN];
        Bitboard safe = ~ours.all | (ours.by[KING] & ~ours.twice & theirs.twice);
        auto kind = [&](Bitboard checks) { return any(checks) + any(checks & safe); };
        int checks = Checks::motif(kind(knight), kind(bishop), kind(rook), kind(queen));

        Bitboard flights = ours.by[KING] & ~ours.men & ~theirs.all;
        Bitboard rank = 0xFFull << (ours.king & 56);
        int net = MatingNet::motif(count(flights), any(queen & ours.by[KING] & safe),
                                   any((rook | queen) & rank & safe) & !any(flights & ~rank),
                                   any(knight & safe), any((bishop | rook | queen) & safe));
        int attacks = coming_attacks(queen);
        int pawns = weak_pawns();
        auto number = [&](Role kind) { return count(roles[kind] & ours.men); };
        int material = Material::motif(number(PAWN), number(KNIGHT), number(BISHOP), number(ROOK),
                                       number(QUEEN));
        return which == 0   ? checks
               : which == 1 ? net
               : which == 2 ? attacks
               : which == 3 ? pawns
               : which == 4 ? material
                            : NO_MOTIF;
    }

    DEV int weak_pawns() const {
        Bitboard weak = roles[PAWN] & ours.men & theirs.all & ~ours.by[PAWN];
        Bitboard bishops = roles[BISHOP];
        bool are_opposite = (count(bishops) == 2) & (count(bishops & LIGHT_SQUARES) == 1) &
                            (count(bishops & ours.men) == 1);
        return WeakPawns::motif(count(weak & ~ours.all), count(weak & ours.all),
                                any(weak & theirs.twice & ours.all & ~ours.twice), are_opposite);
    }

    // Each man looks for the attacks that are coming against itself, and tells the other side.
    DEV int coming_attacks(Bitboard queen_checks) const {
        Bitboard backed = reach & ~theirs.men & theirs.twice & ~ours.twice;
        Bitboard by_minor =
            (from_empty_board(KNIGHT, square(man)) & theirs.by[KNIGHT] & ~theirs.men & ~ours.all) |
            (backed & from_empty_board(BISHOP, square(man)) & theirs.by[BISHOP]);
        Bitboard by_rook = backed & from_empty_board(ROOK, square(man)) & theirs.by[ROOK];
        bool is_forked = is_piece() & !is_in(ours.all) & any(queen_checks & ~ours.all & lines);
        auto befalls_them = [&](bool holds) {
            return (lanes_where(holds) & lanes_of(us ^ 1)) != 0;
        };
        bool queen_by_minor = befalls_them(role(man) == QUEEN && by_minor);
        bool queen_by_rook = befalls_them(role(man) == QUEEN && by_rook);
        bool queen_fork = befalls_them(is_forked);

        Bitboard step = forward(roles[PAWN] & ours.men, us) & ~occupied;
        Bitboard leap = forward(step & 0xFFull << (us == WHITE ? 16 : 40), us) & ~occupied;
        Bitboard pushes = (step | leap) & ~theirs.by[PAWN] & (ours.all | ~theirs.all) & ~END_RANKS;
        Bitboard forks = forking_squares() & ours.by[KNIGHT] & ~ours.men;
        return ComingAttacks::motif(
            any(forks) + any(forks & ~theirs.all), queen_by_minor, queen_by_rook,
            any(pawn_attacks(pushes, us) & pieces() & theirs.men), queen_fork);
    }

    // The squares from which a knight would attack two men that it could win.
    DEV Bitboard forking_squares() const {
        Bitboard winnable = roles[QUEEN] | roles[ROOK] | (roles[BISHOP] & ~theirs.all);
        Bitboard targets = (winnable & theirs.men) | bit(theirs.king);
        constexpr Bitboard FILES_AB = 3 * FILE_A;
        Bitboard near[2] = {(targets & ~FILE_A) >> 1, targets << 1 & ~FILE_A};
        Bitboard far[2] = {(targets & ~FILES_AB) >> 2, targets << 2 & ~FILES_AB};
        Bitboard once = 0;
        Bitboard twice = 0;
        auto add = [&](Bitboard squares) {
            twice |= once & squares;
            once |= squares;
        };
#pragma unroll
        for (int side = 0; side < 2; side++) {
            add(near[side] << 16);
            add(near[side] >> 16);
            add(far[side] << 8);
            add(far[side] >> 8);
        }
        return twice;
    }

    int turn;
};
