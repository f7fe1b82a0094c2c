//! The legal moves and the material, as lists to read.

use portcullis_engine::chess::{Color, Position, Role, Square};
use portcullis_engine::eval::value;
use portcullis_engine::notation::san;

/// The moves of the man on a square, of the men of one role, or with no `name`, of every man.
pub fn moves(position: &Position, name: &str) -> String {
    let role = Role::ALL.into_iter().find(|role| role.to_string().eq_ignore_ascii_case(name));
    if name.is_empty() || role.is_some() {
        let men = position.men().filter(|(_, man)| role.is_none_or(|role| man.role() == role));
        let lines: Vec<_> = men.filter_map(|(square, _)| moves_from(position, square)).collect();
        if lines.is_empty() {
            return format!("No {} of yours can move.", role.map_or("piece", |_| name));
        }
        return lines.join("\n");
    }
    match position.men().find(|(square, _)| square.to_string().eq_ignore_ascii_case(name)) {
        None => {
            format!("There is no piece on '{name}'. Name a piece's square, or type 'moves' alone.")
        }
        Some((square, man)) if man.color() != position.turn() => {
            format!("The {} on {square} is {}'s.", man.role(), man.color())
        }
        Some((square, man)) => moves_from(position, square)
            .unwrap_or_else(|| format!("The {} on {square} has no legal move.", man.role())),
    }
}

/// A line for each side.
pub fn material(position: &Position) -> String {
    Color::ALL.map(|side| material_sum(position, side)).join("\n")
}

/// Such as `  knight g1: Nf3 Nh3`, if the man there can move.
fn moves_from(position: &Position, square: Square) -> Option<String> {
    let own = position.legal_moves().into_iter().filter(|mv| mv.from() == square);
    let texts: Vec<_> = own.map(|mv| san::write(position, mv)).collect();
    let role = position.piece_on(square).filter(|_| !texts.is_empty())?.role();
    Some(format!("  {role:6} {square}: {}", texts.join(" ")))
}

/// Such as `  White has 13: rook (5), 2 knights (6), 2 pawns (2)`.
fn material_sum(position: &Position, side: Color) -> String {
    let mut total = 0;
    let mut terms = Vec::new();
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        let count = position.pieces(side, role).len();
        let points = count as i32 * value(role) / value(Role::Pawn);
        total += points;
        match count {
            0 => {}
            1 => terms.push(format!("{role} ({points})")),
            _ => terms.push(format!("{count} {role}s ({points})")),
        }
    }
    if terms.is_empty() {
        return format!("  {side} has only the king");
    }
    format!("  {side} has {total}: {}", terms.join(", "))
}
