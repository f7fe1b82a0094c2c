//! The weaknesses that a beginner's book teaches, as the squares on which a side has them.

use super::endings::is_ending;
use crate::fault::FaultKind;
use crate::tactics::reach;
use portcullis_engine::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// Something lasting that is bad for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    StrandedKing,
    BareFile,
    /// An enemy passed pawn in the side's own half.
    AdvancedPasser,
    RookOnTheSeventh,
    DoubledAndIsolated,
    Outpost,
    BishopPair,
    DoubledPawns,
    IsolatedPawn,
    Passer,
    ShutInPiece,
    LostFile,
    Wedge,
}

impl Weakness {
    /// Those that can decide a game, gravest first.
    pub const GRAVE: [Self; 6] = [
        Self::StrandedKing,
        Self::BareFile,
        Self::AdvancedPasser,
        Self::RookOnTheSeventh,
        Self::DoubledAndIsolated,
        Self::Outpost,
    ];
    /// Those that tell only in the long run.
    pub const SLIGHT: [Self; 7] = [
        Self::BishopPair,
        Self::DoubledPawns,
        Self::IsolatedPawn,
        Self::Passer,
        Self::ShutInPiece,
        Self::LostFile,
        Self::Wedge,
    ];

    /// Where a side has it.
    pub fn squares(self, position: &Position, side: Color) -> Bitboard {
        match self {
            Self::StrandedKing => stranded_king(position, side),
            Self::BareFile => bare_files(position, side),
            Self::AdvancedPasser => passed_pawns(position, !side) & half(side),
            Self::RookOnTheSeventh => {
                position.pieces(!side, Role::Rook) & Bitboard::rank(side.rank(1))
            }
            Self::DoubledAndIsolated => {
                doubled_pawns(position, side) & isolated_pawns(position, side)
            }
            Self::Outpost => outposts(position, side),
            Self::BishopPair => unmatched_bishops(position, side),
            Self::DoubledPawns => doubled_pawns(position, side),
            Self::IsolatedPawn => isolated_pawns(position, side),
            Self::Passer => passed_pawns(position, !side),
            Self::ShutInPiece => shut_in_pieces(position, side),
            Self::LostFile => lost_files(position, side),
            Self::Wedge => wedges(position, side),
        }
    }

    /// The fault of allowing it, or of missing a chance to cause it.
    pub fn kind(self) -> FaultKind {
        use Weakness::*;
        match self {
            StrandedKing | BareFile => FaultKind::KingSafety,
            AdvancedPasser | Passer => FaultKind::PassedPawn,
            RookOnTheSeventh | Outpost | ShutInPiece | LostFile => FaultKind::Activity,
            DoubledAndIsolated | DoubledPawns | IsolatedPawn | Wedge => FaultKind::PawnStructure,
            BishopPair => FaultKind::Trade,
        }
    }
}

/// A weakness that comes about in a line.
#[derive(Clone, Copy, Debug)]
pub struct Weakening {
    pub weakness: Weakness,
    /// The side that has it.
    pub side: Color,
    pub square: Square,
    /// What stands there, if anything.
    pub role: Option<Role>,
    /// The plies after which it is there.
    pub plies: usize,
}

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

/// The enemy bishops, if that side alone has both.
fn unmatched_bishops(position: &Position, side: Color) -> Bitboard {
    let has_pair = |side| position.pieces(side, Role::Bishop).has_several();
    those(position.pieces(!side, Role::Bishop), |_| has_pair(!side) && !has_pair(side))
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
