//! The weaknesses that a beginner's book teaches, as the squares on which a side has them.

use super::endings::is_ending;
use crate::FaultKind;
use crate::tactics::reach;
use portcullis_engine::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// Something lasting that is bad for a side.
pub struct Weakness {
    pub kind: FaultKind,
    /// Where a side has it.
    pub squares: fn(&Position, Color) -> Bitboard,
    /// A clause, with `SIDE`, `OTHER`, `SQUARE`, `FILE` and `ROLE` to be filled in.
    clause: &'static str,
    /// What follows "It misses a chance to".
    pub aim: &'static str,
}

impl Weakness {
    /// "Black has doubled pawns on the f-file".
    pub fn describe(&self, position: &Position, side: Color, square: Square) -> String {
        let role = position.piece_on(square).map_or(Role::Pawn, |piece| piece.role());
        self.clause
            .replace("SIDE", &side.to_string())
            .replace("OTHER", &(!side).to_string())
            .replace("SQUARE", &square.to_string())
            .replace("FILE", &format!("{}-file", square.file_letter()))
            .replace("ROLE", &role.to_string())
    }
}

/// Those that can decide a game, gravest first.
pub const GRAVE: [Weakness; 6] = [
    Weakness {
        kind: FaultKind::KingSafety,
        squares: stranded_king,
        clause: "SIDE's king can no longer castle",
        aim: "keep the king from castling",
    },
    Weakness {
        kind: FaultKind::KingSafety,
        squares: bare_files,
        clause: "SIDE's king has no pawn to shelter it on the FILE",
        aim: "open up the king",
    },
    Weakness {
        kind: FaultKind::PassedPawn,
        squares: |position, side| passed_pawns(position, !side) & half(side),
        clause: "OTHER has a passed pawn on SQUARE",
        aim: "make a passed pawn",
    },
    Weakness {
        kind: FaultKind::Activity,
        squares: |position, side| position.pieces(!side, Role::Rook) & Bitboard::rank(side.rank(1)),
        clause: "OTHER has a rook on the seventh rank",
        aim: "bring a rook to the seventh rank",
    },
    Weakness {
        kind: FaultKind::PawnStructure,
        squares: |position, side| doubled_pawns(position, side) & isolated_pawns(position, side),
        clause: "SIDE has doubled and isolated pawns on the FILE",
        aim: "break up the pawns",
    },
    Weakness {
        kind: FaultKind::Activity,
        squares: outposts,
        clause: "OTHER has a knight on SQUARE that no pawn can drive away",
        aim: "plant a knight on an outpost",
    },
];

/// Those that tell only in the long run.
pub const SLIGHT: [Weakness; 7] = [
    Weakness {
        kind: FaultKind::Trade,
        squares: unmatched_bishops,
        clause: "OTHER has the pair of bishops",
        aim: "win the pair of bishops",
    },
    Weakness {
        kind: FaultKind::PawnStructure,
        squares: doubled_pawns,
        clause: "SIDE has doubled pawns on the FILE",
        aim: "double the pawns",
    },
    Weakness {
        kind: FaultKind::PawnStructure,
        squares: isolated_pawns,
        clause: "SIDE has an isolated pawn on SQUARE",
        aim: "isolate a pawn",
    },
    Weakness {
        kind: FaultKind::PassedPawn,
        squares: |position, side| passed_pawns(position, !side),
        clause: "OTHER has a passed pawn on SQUARE",
        aim: "make a passed pawn",
    },
    Weakness {
        kind: FaultKind::Activity,
        squares: shut_in_pieces,
        clause: "SIDE's ROLE on SQUARE is shut in",
        aim: "shut a piece in",
    },
    Weakness {
        kind: FaultKind::Activity,
        squares: lost_files,
        clause: "OTHER holds the open FILE",
        aim: "take the open file",
    },
    Weakness {
        kind: FaultKind::PawnStructure,
        squares: wedges,
        clause: "OTHER's pawn on SQUARE cramps SIDE",
        aim: "gain space in the centre",
    },
];

fn those(men: Bitboard, test: impl Fn(Square) -> bool) -> Bitboard {
    men.into_iter().filter(|&man| test(man)).collect()
}

/// A side's own four ranks.
fn half(side: Color) -> Bitboard {
    Bitboard::rank(side.rank(3)).fill_forward(!side)
}

/// The squares that a side's pawns attack, or could if they advanced.
fn pawn_span(position: &Position, side: Color) -> Bitboard {
    attacks::pawns(side, position.pieces(side, Role::Pawn)).fill_forward(side)
}

pub fn passed_pawns(position: &Position, side: Color) -> Bitboard {
    let blocked = position.role(Role::Pawn).offset(-side.forward()).fill_forward(!side);
    position.pieces(side, Role::Pawn) & !blocked & !pawn_span(position, !side)
}

/// The pawns with another of their own behind them.
fn doubled_pawns(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Role::Pawn);
    pawns & pawns.offset(side.forward()).fill_forward(side)
}

/// A passed pawn is a strength, even alone.
fn isolated_pawns(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Role::Pawn);
    pawns & !pawn_span(position, side).fill_forward(!side) & !passed_pawns(position, side)
}

/// The king's own square and its neighbours on the rank, if it has gone to a wing.
fn wing(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let is_at_home = king.seen_by(side).rank() <= 1 && !matches!(king.file(), 3 | 4);
    let squares = (attacks::king(king) | king.bit()) & Bitboard::rank(king.rank());
    if is_at_home { squares } else { Bitboard::EMPTY }
}

/// The pawns on the two ranks in front of the king, on its file and the next ones.
pub fn shelter(position: &Position, side: Color) -> Bitboard {
    let around = attacks::king(position.king(side));
    (around | around.offset(side.forward())) & position.pieces(side, Role::Pawn)
}

/// The files at a castled king on which its side has no pawn, with the enemy queen on the board.
fn bare_files(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Role::Pawn);
    let has_enemy = position.pieces(!side, Role::Queen).any();
    those(wing(position, side), |square| {
        has_enemy && (pawns & Bitboard::file(square.file())).is_empty()
    })
}

/// A king in the middle that cannot castle, with the enemy queen on the board.
fn stranded_king(position: &Position, side: Color) -> Bitboard {
    let is_stranded = (position.castling_rooks() & position.side(side)).is_empty()
        && position.pieces(!side, Role::Queen).any();
    those(position.king(side).bit(), |king| is_stranded && (3..=5).contains(&king.file()))
}

/// Enemy knights in a side's half, which a pawn guards and none can attack.
fn outposts(position: &Position, side: Color) -> Bitboard {
    let guarded = attacks::pawns(!side, position.pieces(!side, Role::Pawn));
    let knights = position.pieces(!side, Role::Knight) & half(side) & guarded;
    those(knights & !pawn_span(position, side), |knight| (1..=6).contains(&knight.file()))
}

/// The enemy king, if its side alone has both bishops.
fn unmatched_bishops(position: &Position, side: Color) -> Bitboard {
    let has_pair = |side| position.pieces(side, Role::Bishop).has_several();
    those(position.king(!side).bit(), |_| has_pair(!side) && !has_pair(side))
}

/// The squares to which the piece on `square` can go without being taken by a pawn.
pub fn scope(position: &Position, square: Square) -> Bitboard {
    position.piece_on(square).map_or(Bitboard::EMPTY, |piece| {
        let enemy = !piece.color();
        let guarded = attacks::pawns(enemy, position.pieces(enemy, Role::Pawn));
        reach(position, square) & !position.side(piece.color()) & !guarded
    })
}

/// Bishops and knights that have no way forward, even if their own pieces made room.
fn shut_in_pieces(position: &Position, side: Color) -> Bitboard {
    let pawns = position.role(Role::Pawn);
    let barred = position.pieces(side, Role::Pawn)
        | attacks::pawns(!side, position.pieces(!side, Role::Pawn));
    let minor_pieces = position.pieces(side, Role::Bishop) | position.pieces(side, Role::Knight);
    those(minor_pieces, |square| {
        let ahead = Bitboard::rank(square.rank()).fill_forward(side);
        let ways = position.piece_on(square).map(|piece| attacks::of(piece, square, pawns));
        half(side).contains(square) && ways.is_some_and(|ways| (ways & ahead & !barred).is_empty())
    })
}

/// Enemy rooks on files with no pawn, where no rook or queen opposes them.
fn lost_files(position: &Position, side: Color) -> Bitboard {
    let rivals = position.role(Role::Pawn) | position.straight_sliders() & position.side(side);
    let has_rook = position.pieces(side, Role::Rook).any();
    those(position.pieces(!side, Role::Rook), |rook| {
        has_rook && (Bitboard::file(rook.file()) & rivals).is_empty() && !is_ending(position)
    })
}

/// Enemy pawns that have crossed the middle on the d-file or the e-file.
fn wedges(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(!side, Role::Pawn) & half(side);
    those(pawns, |pawn| matches!(pawn.file(), 3 | 4) && !is_ending(position))
}
