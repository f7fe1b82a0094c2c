//! Standard Algebraic Notation, and the other ways that people write moves.
//!
//! ```
//! use portcullis_engine::chess::Game;
//! use portcullis_engine::notation::san;
//!
//! let game = Game::default();
//! for text in ["Nf3", "nf3", "Ng1-f3", "g1f3", "♘f3!?"] {
//!     assert_eq!(san::write(game.position(), san::read(game.position(), text)?), "Nf3");
//! }
//! let refusal = san::read_in_game(&game, "Bc4").unwrap_err();
//! assert_eq!(refusal.to_string(), "Bc4 is not legal: the path from f1 to c4 is blocked by the pawn on e2");
//! # Ok::<(), san::Error>(())
//! ```

use super::illegal;
pub use super::illegal::Violation;
use super::spelling::{Spelling, Step};
use crate::chess::{Game, Move, MoveKind, Position, Role, Wing};

/// No spelling of a move is longer than this many bytes.
const MAX_LENGTH: usize = 40;

/// Why a text does not name one legal move. Each holds the text first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is not a move in any known spelling.
    #[error("'{0}' is not a move")]
    Unreadable(String),
    /// It breaks the rule that is given.
    #[error("{0} is not legal: {1}")]
    Illegal(String, Violation),
    /// It could be any of these.
    #[error("{} is ambiguous: it could be {}", .0, .1.join(" or "))]
    Ambiguous(String, Vec<String>),
}

/// Writes a legal move in strict SAN.
pub fn write(position: &Position, mv: Move) -> String {
    let from = mv.from();
    let to = mv.to();
    let role = position.mover(mv).role();
    let capture = if position.victim(mv).is_some() { "x" } else { "" };
    let mut text = match role {
        _ if mv.kind() == MoveKind::Castle => {
            if Wing::of(from, to) == Wing::King { "O-O" } else { "O-O-O" }.to_owned()
        }
        Role::Pawn if capture.is_empty() => to.to_string(),
        Role::Pawn => format!("{}x{to}", from.file_letter()),
        _ => format!("{}{}{capture}{to}", role.letter(), origin_hint(position, mv)),
    };
    text.extend(mv.promotion().into_iter().flat_map(|role| ['=', role.letter()]));
    let after = position.after(mv);
    text.extend(after.in_check().then(|| if after.is_checkmate() { '#' } else { '+' }));
    text
}

/// As little of the origin as tells this man from others like it that could go to the same square.
fn origin_hint(position: &Position, mv: Move) -> String {
    let from = mv.from();
    let mut rivals = position.legal_moves();
    rivals.retain(|&other| {
        other.to() == mv.to() && other.from() != from && position.mover(other) == position.mover(mv)
    });
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|other| other.from().file() != from.file()) {
        from.file_letter().to_string()
    } else if rivals.iter().all(|other| other.from().rank() != from.rank()) {
        (from.rank() + 1).to_string()
    } else {
        from.to_string()
    }
}

/// Reads a move: `Nf3`, `Ng1-f3`, `g1f3`, `exd6 e.p.`, `e8Q ch`, `0-0`, `♘f3!?` and the like. Lower
/// case is read where it has one meaning, but `bxc3` is always the pawn's capture if there is one,
/// as it is in strict SAN.
pub fn read(position: &Position, text: &str) -> Result<Move, Error> {
    resolve(position, None, text)
}

/// Like [`read`], but the game's history lets it say more about why castling or en passant is not
/// allowed.
pub fn read_in_game(game: &Game, text: &str) -> Result<Move, Error> {
    resolve(game.position(), Some(game), text)
}

fn resolve(position: &Position, game: Option<&Game>, text: &str) -> Result<Move, Error> {
    if let Some(mv) = Step::strict(text).and_then(|step| step.only_move(position)) {
        return Ok(mv);
    }
    let text = text.trim();
    let quoted = || text.chars().take(MAX_LENGTH).collect::<String>();
    let readings = if text.len() <= MAX_LENGTH { Spelling::readings(text) } else { Vec::new() };
    let legal = position.legal_moves();
    let fitting = |spelling: &Spelling| {
        legal.iter().copied().filter(|&mv| spelling.fits(position, mv)).collect::<Vec<_>>()
    };
    let mut by_reading = readings.iter().map(fitting).filter(|moves| !moves.is_empty());
    // A small b is first of all a file. In capitals, neither reading has the better claim.
    let mut moves: Vec<_> = if text.starts_with('b') {
        by_reading.next().unwrap_or_default()
    } else {
        by_reading.flatten().collect()
    };
    moves.dedup();
    match moves[..] {
        [mv] => Ok(mv),
        [] => Err(match illegal::explain(position, game, &readings) {
            Some(violation) => Error::Illegal(quoted(), violation),
            None => Error::Unreadable(quoted()),
        }),
        _ => Err(Error::Ambiguous(quoted(), moves.iter().map(|&mv| write(position, mv)).collect())),
    }
}
