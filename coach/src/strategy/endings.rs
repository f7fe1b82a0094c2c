//! The kinds of ending, and the opposition.

use portcullis_engine::chess::{Bitboard, Color, Move, Position, Role};
use portcullis_engine::eval::fullness;

/// With no more than this share of the material, and no queens, the king is safe in the open.
const ENDING: f32 = 0.45;

pub fn is_ending(position: &Position) -> bool {
    fullness(position) <= ENDING && position.role(Role::Queen).is_empty()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingKind {
    Pawns,
    Rooks,
    Queens,
    OppositeBishops,
    Other,
}

impl EndingKind {
    /// That of a position in which neither side has more than one piece.
    pub fn of(position: &Position) -> Option<Self> {
        let pieces = position.occupied() & !position.role(Role::Pawn) & !position.role(Role::King);
        let [white, black] = Color::ALL.map(|side| pieces & position.side(side));
        let role = |own: Bitboard| Some(position.piece_on(own.first()?)?.role());
        Some(match (role(white), role(black)) {
            _ if white.has_several() || black.has_several() => return None,
            (None, None) => Self::Pawns,
            (Some(Role::Rook), Some(Role::Rook)) => Self::Rooks,
            (Some(Role::Queen), Some(Role::Queen)) => Self::Queens,
            (Some(Role::Bishop), Some(Role::Bishop)) if (pieces & Bitboard::LIGHT).len() == 1 => {
                Self::OppositeBishops
            }
            _ => Self::Other,
        })
    }
}

/// What an ending comes to for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Won,
    Drawn,
    Lost,
}

/// Whether a king's move, in a pawn ending, leaves the kings face to face with one square between.
pub fn takes_opposition(position: &Position, mv: Move) -> bool {
    let other = position.king(!position.turn());
    let gaps = [mv.to().file().abs_diff(other.file()), mv.to().rank().abs_diff(other.rank())];
    EndingKind::of(position) == Some(EndingKind::Pawns)
        && position.mover(mv).role() == Role::King
        && position.is_quiet(mv)
        && matches!(gaps, [0, 2] | [2, 0])
}
