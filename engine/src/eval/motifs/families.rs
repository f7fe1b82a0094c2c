//! Every kind of motif, and the numbering of them. Each is about one side: "we" and "our".

/// A kind of motif, with a number for each combination of its traits.
pub struct Family<const TRAITS: usize> {
    first: usize,
    /// How many values each trait has.
    values: [usize; TRAITS],
}

impl<const TRAITS: usize> Family<TRAITS> {
    /// The number of one motif. A trait that is beyond its last value counts as that.
    #[inline(always)]
    pub fn motif(&self, traits: [usize; TRAITS]) -> usize {
        let mut number = 0;
        for (value, values) in traits.into_iter().zip(self.values) {
            number = number * values + value.min(values - 1);
        }
        self.first + number
    }
}

/// Declares the families, and numbers them one after another. The traits' names are for the reader.
macro_rules! families {
    ($($(#[$doc:meta])* $name:ident { $($trait:ident: $values:literal),* })*) => {
        /// For each family in turn, how many values each of its traits has.
        pub const FAMILIES: &[&[usize]] = &[$(&[$($values),*]),*];

        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "named as the families")]
        enum Index { $($name),* }

        $(
            $(#[$doc])*
            pub const $name: Family<{ [$($values),*].len() }> =
                Family { first: motifs_before(Index::$name as usize), values: [$($values),*] };
        )*
    };
}

/// The number of one side's motifs.
pub const COUNT: usize = motifs_before(FAMILIES.len());

/// The number of those that version 3 of the network's file has. They come first.
pub const COUNT_IN_VERSION_3: usize = motifs_before(Index::PIECE_CONTACTS as usize);

const fn motifs_before(family: usize) -> usize {
    const fn product(values: &[usize]) -> usize {
        if let [first, rest @ ..] = values { *first * product(rest) } else { 1 }
    }
    if family == 0 { 0 } else { motifs_before(family - 1) + product(FAMILIES[family - 1]) }
}

families! {
    /// Our men, counted.
    MATERIAL { pawns: 9, knights: 3, bishops: 3, rooks: 3, queens: 2 }
    /// For each of our pieces, whether it can be won.
    PIECE_SAFETY { role: 4, safe_moves: 4, attackers: 3, by_equal_or_cheaper: 3, defenders: 3 }
    /// For each of our pieces, what it attacks, and whether it is tied to a defence.
    PIECE_DUTIES { role: 4, dearer: 2, loose_piece: 2, loose_pawn: 2, tied: 2, king_ring: 4 }
    /// The checks that our king faces: none, an unsafe one or a safe one.
    CHECKS { knight: 3, bishop: 3, rook: 3, queen: 3 }
    /// How near our king is to being mated.
    MATING_NET { flights: 4, contact_check: 2, back_rank: 2, knight_check: 2, slider_check: 2 }
    /// What we could attack with one move.
    COMING_ATTACKS { fork: 3, queen_by_minor: 2, queen_by_rook: 2, piece_by_pawn: 2, queen_fork: 2 }
    /// For each man that alone screens our king or queen from a slider.
    PIN { of_queen: 2, by_queen: 2, ours: 2, role: 6, besieged: 2, by_pawn: 2, pinner_attacked: 2 }
    /// Our pawns that are attacked and that no pawn defends, and whether the bishops are of
    /// opposite colours.
    WEAK_PAWNS { loose: 3, defended: 3, outnumbered: 2, opposite_bishops: 2 }
    /// For each of our passed pawns, what lies ahead of it.
    PASSER_PATH { rank: 6, blocked: 2, stop_attacked: 2, stop_defended: 2, path_contested: 2 }
    /// For each of our passed pawns, how far the kings are from the square ahead of it.
    PASSER_KINGS { rank: 6, ours: 5, theirs: 5 }
    /// For each of our passed pawns, the rule of the square.
    PASSER_RACE { rank: 6, faces_pieces: 2, obstructed: 2, defended: 2, their_king: 8 }
    /// For each of our pieces, how freely it moves, which of their men it attacks, and which of
    /// ours it defends.
    PIECE_CONTACTS {
        role: 4, mobility: 4, pawn: 2, knight: 2, bishop: 2, major: 2,
        our_pawn: 2, our_minor: 2, our_major: 2
    }
    /// For each of our pawns, how safe it is and whether it can go on.
    PAWN_STATE { rank: 6, file: 8, attackers: 3, defence: 3, ahead: 4 }
    /// Three sets of the squares round our king: the weak, the twice attacked and those of our men.
    /// The squares are named as our perspective sees them, with the king on the left half.
    KING_RING {
        set: 3, north_east: 2, north: 2, north_west: 2, east: 2,
        west: 2, south_east: 2, south: 2, south_west: 2
    }
}
