// Static exchange evaluation (SEE).
#pragma once
#include "geometry.h"

// Whether the exchange that `move` begins, by winning `gain`, ends at least `threshold` ahead.
//
// Men are numbered in order of value, so the least attacker is the minimum over the lanes.
DEV bool exchange_gains(const Geometry& geometry, Man man, Bitboard occupied, Move move, int gain,
                        int threshold) {
    constexpr Man NOBODY = ~0u;
    constexpr int KING_VALUE = 9000;
    Man taker = from_lane(man, mover_lane(move)) & INPUT_BITS;
    if (gain < threshold) return false;
    int balance = value(role(taker)) - (gain - threshold);
    if (balance <= 0) return true;

    bool is_in_reach = contains(geometry.reach[man & INPUT_BITS], target(move));
    Man attacker = is_in_reach ? man & INPUT_BITS : NOBODY;
    Bitboard path = geometry.between[target(move)][square(man)];
    int side = mover_color(move);
    for (int succeeds = 1;;) {
        occupied ^= bit(square(taker));
        side ^= 1;
        if (attacker == taker) attacker = NOBODY;
        taker = all_min(lane_color() == side && !(path & occupied) ? attacker : NOBODY);
        if (taker == NOBODY) return succeeds;
        succeeds ^= 1;
        balance = (role(taker) == KING ? KING_VALUE : value(role(taker))) - balance;
        if (balance < succeeds) return succeeds;
    }
}
