//! What a written move says, before the board is consulted.

use super::coordinate;
use crate::chess::{Move, MoveKind, Position, Role, Square, Variant, Wing};

/// Marks that may follow a move and say nothing about which move it is. Longer ones come first.
const SUFFIXES: [&str; 14] =
    ["mate", "e.p.", "e.p", "ep", "dbl", "dis", "ch", "+", "#", "!", "?", "†", "‡", "."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Castle(Wing),
    Step(Step),
}

/// A move to a square. What is `None` was not said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub role: Option<Role>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Spelling {
    /// Every way to take `text`. There are two when it begins with a `b` that could be a file or a
    /// bishop.
    pub fn readings(text: &str) -> Vec<Self> {
        let mut core: String = text.chars().filter_map(plain_letter).collect();
        while let Some(suffix) = SUFFIXES.iter().find(|suffix| ends_in_any_case(&core, suffix)) {
            core.truncate(core.len() - suffix.len());
        }
        match core.to_ascii_lowercase().replace('0', "o").as_str() {
            "oo" => return vec![Self::Castle(Wing::King)],
            "ooo" => return vec![Self::Castle(Wing::Queen)],
            _ => {}
        }
        let mut letters = core.chars();
        let named = letters
            .next()
            .and_then(Role::from_letter)
            .and_then(|role| Step::read(Some(role), letters.as_str()));
        // A capital B is a bishop, unless the whole move is in capitals.
        let may_be_file =
            !core.starts_with('B') || named.is_none() || !core.contains(char::is_lowercase);
        Step::read(None, &core)
            .filter(|_| may_be_file)
            .into_iter()
            .chain(named)
            .map(Self::Step)
            .collect()
    }

    /// Whether it describes a legal move. A promotion that is not named fits every choice.
    pub fn fits(self, position: &Position, mv: Move) -> bool {
        match self {
            Self::Castle(wing) => {
                mv.kind() == MoveKind::Castle && Wing::of(mv.from(), mv.to()) == wing
            }
            Self::Step(step) => {
                let arrives =
                    mv.to() == step.to || coordinate::target(mv, Variant::Standard) == step.to;
                let may_castle =
                    step.role.is_none() || step.origin().is_some() || mv.kind() != MoveKind::Castle;
                arrives
                    && may_castle
                    && step.could_start(mv.from(), position.mover(mv).role())
                    && step.promotion.is_none_or(|role| mv.promotion() == Some(role))
            }
        }
    }
}

impl Step {
    /// An ordinary move in strict SAN, such as `e4`, `Nbd7` or `Qxf7#`. Most moves in a file are, and
    /// this reads them without allocating.
    pub fn strict(text: &str) -> Option<Self> {
        let (role, rest) = match text.as_bytes() {
            [letter @ (b'K' | b'Q' | b'R' | b'B' | b'N'), rest @ ..] => {
                (Role::from_letter((*letter).into()), rest)
            }
            rest => (None, rest),
        };
        let ([rest @ .., b'+' | b'#'] | rest) = rest;
        let [origin @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = rest else { return None };
        let (from_file, from_rank) = match (role, origin) {
            (None, []) | (Some(_), [] | [b'x']) => (None, None),
            (None, [from @ b'a'..=b'h', b'x']) if from != file => (Some(from - b'a'), None),
            (Some(_), [from @ b'a'..=b'h'] | [from @ b'a'..=b'h', b'x']) => {
                (Some(from - b'a'), None)
            }
            (Some(_), [from @ b'1'..=b'8'] | [from @ b'1'..=b'8', b'x']) => {
                (None, Some(from - b'1'))
            }
            _ => return None,
        };
        let to = Square::new(file - b'a', rank - b'1');
        Some(Self { role, from_file, from_rank, to, promotion: None })
    }

    /// The plain move or capture that a [strict](Self::strict) step describes, if there is just one.
    pub fn only_move(self, position: &Position) -> Option<Move> {
        let role = self.role.unwrap_or(Role::Pawn);
        let origins = position.pieces(position.turn(), role).into_iter();
        let mut moves = origins
            .filter(|&from| self.could_start(from, role))
            .map(|from| Move::new(from, self.to, MoveKind::Normal))
            .filter(|&mv| position.is_legal(mv));
        moves.next().filter(|_| moves.next().is_none())
    }

    /// `text` is what follows any piece letter: an optional origin, the target, and an optional
    /// promotion.
    fn read(role: Option<Role>, text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let (squares, promotion) = match text.as_bytes() {
            [squares @ .., letter] if letter.is_ascii_alphabetic() => {
                (squares, Some(Role::from_letter((*letter).into())?))
            }
            squares => (squares, None),
        };
        let (from_file, from_rank, target) = match squares {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8', target @ ..] if target.len() == 2 => {
                (Some(file), Some(rank), target)
            }
            [file @ b'a'..=b'h', target @ ..] if target.len() == 2 => (Some(file), None, target),
            [rank @ b'1'..=b'8', target @ ..] => (None, Some(rank), target),
            target => (None, None, target),
        };
        let to = Square::from_name(str::from_utf8(target).ok()?)?;
        // A pawn's own file is never given alone: `bb3` is a bishop's move.
        if role.is_none() && from_rank.is_none() && from_file == target.first() {
            return None;
        }
        let from_file = from_file.map(|file| file - b'a');
        let from_rank = from_rank.map(|rank| rank - b'1');
        Some(Self { role, from_file, from_rank, to, promotion })
    }

    pub fn origin(self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    /// Whether this man could be meant. With no letter it is a pawn, going straight ahead if no
    /// file is given; but a whole square of origin names whatever stands there.
    pub fn could_start(self, from: Square, role: Role) -> bool {
        let is_meant = match self.role {
            Some(named) => role == named,
            None => {
                self.origin().is_some()
                    || role == Role::Pawn
                        && (self.from_file.is_some() || from.file() == self.to.file())
            }
        };
        is_meant
            && self.from_file.is_none_or(|file| file == from.file())
            && self.from_rank.is_none_or(|rank| rank == from.rank())
    }
}

fn ends_in_any_case(text: &str, suffix: &str) -> bool {
    let start = text.len().saturating_sub(suffix.len());
    text.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes())
}

/// Turns a figurine into its letter, and drops the signs between the parts of a move.
fn plain_letter(symbol: char) -> Option<char> {
    match symbol {
        '♔'..='♟' => Some(b"KQRBNP"[(symbol as usize - '♔' as usize) % 6].into()),
        '-'
        | '‐'..='―'
        | '−'
        | 'x'
        | 'X'
        | '×'
        | ':'
        | '='
        | '/'
        | '('
        | ')'
        | '\u{fe0e}'
        | '\u{fe0f}' => None,
        _ => Some(symbol).filter(|symbol| !symbol.is_whitespace()),
    }
}
