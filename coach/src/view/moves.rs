//! Positions, moves and lines.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use portcullis_engine::chess::{
    Bitboard, Color, Move, MoveKind, Piece, Position, Role, Square, Variant, Wing, attacks,
};
use portcullis_engine::eval::material;
use portcullis_engine::notation::{coordinate, fen, san};

/// A [`Color`], as a page names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Side {
    /// It moves first.
    White,
    /// It moves second.
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::White { Self::White } else { Self::Black }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if side == Side::White { Self::White } else { Self::Black }
    }
}

/// A position to draw.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct Diagram {
    /// A FEN's first field.
    pub board: String,
    /// Who is to move.
    pub turn: Side,
    /// The square of a king in check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// The FEN letter of each piece that the other side has no match for, from the queens down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surplus: Option<String>,
    /// White's lead in material, in pawns, unless that is level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<i32>,
}

/// A move, and the position after it.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Step {
    /// The position after it.
    #[serde(flatten)]
    pub position: Diagram,
    /// `12.` or `12...`
    pub number: String,
    /// Its name.
    pub san: String,
    /// Where the piece stood. A null move has no squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Where the piece stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Where castling leaves the rook.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rook_to: Option<String>,
    /// The FEN letter of the piece that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub victim: Option<char>,
}

/// A legal move.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Choice {
    /// The move.
    #[serde(flatten)]
    pub step: Step,
    /// Where its piece may be put down to make it.
    pub targets: Vec<String>,
}

/// Where a piece of the side that is waiting might go on its next turn.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Premoves {
    /// Where it stands.
    pub from: String,
    /// Where it might go.
    pub targets: Vec<String>,
}

/// A position to draw.
pub fn diagram(position: &Position) -> Diagram {
    let mut board = fen::write(position);
    board.truncate(board.find(' ').unwrap_or(board.len()));
    let surplus = Role::ALL.into_iter().rev().flat_map(|role| {
        let [white, black] = Color::ALL.map(|side| position.pieces(side, role).len());
        let side = if white > black { Color::White } else { Color::Black };
        std::iter::repeat_n(Piece::new(side, role).letter(), white.abs_diff(black))
    });
    let lead = material(position) / if position.turn() == Color::White { 100 } else { -100 };
    Diagram {
        board,
        turn: position.turn().into(),
        check: position.in_check().then(|| position.king(position.turn()).to_string()),
        surplus: Some(surplus.collect::<String>()).filter(|letters| !letters.is_empty()),
        lead: (lead != 0).then_some(lead),
    }
}

/// A FEN that keeps its castling rights when it is read with no word of Chess960.
pub fn fen_of(position: &Position) -> String {
    match position.variant_needed() {
        Variant::Standard => fen::write(position),
        Variant::Chess960 => fen::write_shredder(position),
    }
}

/// A move, and the position after it. `None` is a null move.
pub fn step(position: &Position, mv: Option<Move>) -> Step {
    let mover = position.turn();
    let dots = if mover == Color::White { "." } else { "..." };
    let wing = mv.filter(|mv| mv.kind() == MoveKind::Castle).map(|mv| Wing::of(mv.from(), mv.to()));
    let to = wing.map(|wing| wing.king_target(mover)).or(mv.map(Move::to));
    let victim = mv.and_then(|mv| position.victim(mv));
    Step {
        position: diagram(&after(position, mv)),
        number: format!("{}{dots}", position.move_number()),
        san: mv.map_or("--".to_owned(), |mv| san::write(position, mv)),
        from: mv.map(|mv| mv.from().to_string()),
        to: to.map(|square| square.to_string()),
        rook_to: wing.map(|wing| wing.rook_target(mover).to_string()),
        victim: victim.map(|role| Piece::new(!mover, role).letter()),
    }
}

/// Moves that follow one another.
pub fn steps(start: &Position, moves: &[Move]) -> Vec<Step> {
    let mut position = *start;
    let next = |&mv| {
        let before = position;
        position = before.after(mv);
        step(&before, Some(mv))
    };
    moves.iter().map(next).collect()
}

/// The legal moves, in the order of [`Position::legal_moves`].
pub fn choices(position: &Position) -> Vec<Choice> {
    let choice = |mv: Move| {
        let mut targets = vec![coordinate::target(mv, Variant::Standard), mv.to()];
        targets.dedup();
        let targets = targets.iter().map(ToString::to_string).collect();
        Choice { step: step(position, Some(mv)), targets }
    };
    position.legal_moves().into_iter().map(choice).collect()
}

/// For each piece of the side that is not to move, the squares that it could reach on an empty board.
pub fn premoves(position: &Position) -> Vec<Premoves> {
    let side = !position.turn();
    let premoves = |(from, piece): (Square, Piece)| {
        let mut targets = attacks::of(piece, from, Bitboard::EMPTY);
        if piece.role() == Role::Pawn {
            let pushes = if from.rank() == side.rank(1) { 2 } else { 1 };
            (1..=pushes).for_each(|ranks| targets |= from.bit().offset(ranks * side.forward()));
        } else if piece.role() == Role::King {
            for rook in position.castling_rooks() & position.side(side) {
                targets |= rook.bit() | Wing::of(from, rook).king_target(side).bit();
            }
        }
        let targets = targets.into_iter().map(|square| square.to_string()).collect();
        Premoves { from: from.to_string(), targets }
    };
    position.men().filter(|(_, piece)| piece.color() == side).map(premoves).collect()
}

/// The position after a move, or after a null move.
pub(crate) fn after(position: &Position, mv: Option<Move>) -> Position {
    mv.map(|mv| position.after(mv)).or_else(|| position.after_pass()).unwrap_or(*position)
}
