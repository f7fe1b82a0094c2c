// The kinds of motif and their numbering. engine/src/eval/motifs/families.rs names the traits.
#pragma once
#include "shape.h"

// A kind of motif, with a number for each combination of its traits.
template <int FIRST, int... VALUES>
struct Family {
    static constexpr int END = FIRST + (VALUES * ...);

    // A trait that is beyond its last value counts as that.
    template <class... Traits>
    static DEV int motif(Traits... traits) {
        int number = 0;
        ((number = number * VALUES + min(int(traits), VALUES - 1)), ...);
        return FIRST + number;
    }
};

using Material = Family<0, 9, 3, 3, 3, 2>;
using PieceSafety = Family<Material::END, 4, 4, 3, 3, 3>;
using PieceDuties = Family<PieceSafety::END, 4, 2, 2, 2, 2, 4>;
using Checks = Family<PieceDuties::END, 3, 3, 3, 3>;
using MatingNet = Family<Checks::END, 4, 2, 2, 2, 2>;
using ComingAttacks = Family<MatingNet::END, 3, 2, 2, 2, 2>;
using Pin = Family<ComingAttacks::END, 2, 2, 2, 6, 2, 2, 2>;
using WeakPawns = Family<Pin::END, 3, 3, 2, 2>;
using PasserPath = Family<WeakPawns::END, 6, 2, 2, 2, 2>;
using PasserKings = Family<PasserPath::END, 6, 5, 5>;
using PasserRace = Family<PasserKings::END, 6, 2, 2, 2, 8>;
using PieceContacts = Family<PasserRace::END, 4, 4, 2, 2, 2, 2, 2, 2, 2>;
using PawnState = Family<PieceContacts::END, 6, 8, 3, 3, 4>;
// The second trait stands for the engine's eight, a bit for each.
using KingRing = Family<PawnState::END, 3, 256>;
static_assert(PasserRace::END == SIDE_MOTIFS_IN_VERSION_3 && KingRing::END == SIDE_MOTIFS);
