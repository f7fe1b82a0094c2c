//! Moves as UCI writes them: `e2e4`, `e7e8q`, and for castling `e1g1` or, in Chess960, king takes
//! rook.

use crate::chess::{Color, Move, MoveKind, Position, Square, Variant, Wing};

/// The second square of a move as it is written. Castling that the standard game lacks is always
/// king takes rook.
pub fn target(mv: Move, variant: Variant) -> Square {
    let (from, to) = (mv.from(), mv.to());
    if mv.kind() == MoveKind::Castle && variant == Variant::Standard && Wing::is_standard(from, to)
    {
        Wing::of(from, to).king_target(if from.rank() == 0 { Color::White } else { Color::Black })
    } else {
        to
    }
}

/// Writes a move.
pub fn write(mv: Move, variant: Variant) -> String {
    let mut text = format!("{}{}", mv.from(), target(mv, variant));
    text.extend(mv.promotion().map(|role| role.letter().to_ascii_lowercase()));
    text
}

/// The legal move that `text` names, in either case. Both ways of writing castling are understood.
pub fn read(position: &Position, text: &str) -> Option<Move> {
    let text = text.to_ascii_lowercase();
    let (from, to) = (Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?);
    let fits =
        |&mv: &Move| mv.from() == from && (mv.to() == to || target(mv, Variant::Standard) == to);
    let letter = |mv: &Move| mv.promotion().map(|role| role.letter().to_ascii_lowercase());
    position.legal_moves().into_iter().filter(fits).find(|mv| text[4..].chars().eq(letter(mv)))
}
