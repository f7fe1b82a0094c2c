//! The rules that a move can break, and the words for each.

use std::fmt;

use crate::chess::{Color, Role, Square, Wing};

/// A piece where it stands. Displaying it gives "the rook on d5".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placed {
    pub role: Role,
    pub square: Square,
}

/// What a move says of where its piece stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Square(Square),
    Rank(u8),
    File(u8),
    Anywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    NoSuchPiece(Color, Option<Role>, Origin),
    AlreadyThere(Placed),
    CannotReach(Placed, Square),
    PawnIsBlocked { pawn: Square, blocker: Placed },
    NothingToCapture { pawn: Square, to: Square },
    NoEnPassant(Square),
    PathIsBlocked { from: Square, to: Square, blocker: Placed },
    OwnPiece(Placed),
    IntoCheck { to: Square, attacker: Placed },
    StaysInCheck { king: Square, attacker: Placed },
    Pinned { piece: Placed, king: Square, attacker: Placed },
    NoPromotion,
    CastlingIsBlocked(Placed),
    CastlingOutOfCheck { king: Square, attacker: Placed },
    CastlingThroughCheck { square: Square, attacker: Placed },
    CastlingIntoCheck { square: Square, attacker: Placed },
    CastlingIsMisspelled(Wing),
    KingHasMoved(Square),
    RookHasMoved(Square),
    RookWasCaptured(Square),
    NoCastlingRight(Color),
}

/// Why a move is not legal. Displaying it gives a clause: "the knight on c3 is pinned to the king
/// on e1 by the bishop on b4".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation(pub(super) Rule);

impl Violation {
    /// The attack that forbids the move, if one does: from the enemy piece to the king's square.
    pub fn attack(self) -> Option<(Square, Square)> {
        match self.0 {
            Rule::IntoCheck { to: square, attacker }
            | Rule::StaysInCheck { king: square, attacker }
            | Rule::Pinned { king: square, attacker, .. }
            | Rule::CastlingOutOfCheck { king: square, attacker }
            | Rule::CastlingThroughCheck { square, attacker }
            | Rule::CastlingIntoCheck { square, attacker } => Some((attacker.square, square)),
            _ => None,
        }
    }

    /// The square that is at fault, apart from any attack: that of a pinned piece or a blocker, say.
    pub fn square(self) -> Option<Square> {
        match self.0 {
            Rule::AlreadyThere(piece)
            | Rule::CannotReach(piece, _)
            | Rule::PawnIsBlocked { blocker: piece, .. }
            | Rule::PathIsBlocked { blocker: piece, .. }
            | Rule::OwnPiece(piece)
            | Rule::Pinned { piece, .. }
            | Rule::CastlingIsBlocked(piece) => Some(piece.square),
            Rule::NoSuchPiece(_, _, Origin::Square(square))
            | Rule::NothingToCapture { to: square, .. }
            | Rule::NoEnPassant(square)
            | Rule::KingHasMoved(square)
            | Rule::RookHasMoved(square)
            | Rule::RookWasCaptured(square) => Some(square),
            _ => None,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Rule::*;
        match self.0 {
            NoSuchPiece(side, Some(role), origin) => write!(f, "{side} has no {role}{origin}"),
            NoSuchPiece(side, None, origin) => write!(f, "{side} has no piece{origin}"),
            AlreadyThere(Placed { role, square }) => write!(f, "the {role} is already on {square}"),
            CannotReach(piece, to) => {
                write!(f, "{piece} cannot reach {to}: {}", how_it_moves(piece.role))
            }
            PawnIsBlocked { pawn, blocker } => write!(
                f,
                "the pawn on {pawn} is blocked by {blocker}: pawns capture only diagonally"
            ),
            NothingToCapture { pawn, to } => {
                write!(f, "the pawn on {pawn} moves diagonally only to capture, and {to} is empty")
            }
            NoEnPassant(pawn) => write!(
                f,
                "the pawn on {pawn} could be taken en passant only right after a move of two \
                 squares, and that chance has lapsed or never came"
            ),
            PathIsBlocked { from, to, blocker } => {
                write!(f, "the path from {from} to {to} is blocked by {blocker}")
            }
            OwnPiece(piece) => write!(f, "{piece} is your own"),
            IntoCheck { to, attacker } => {
                write!(f, "the king would be in check on {to} from {attacker}")
            }
            StaysInCheck { king, attacker } => write!(
                f,
                "the king on {king} is in check from {attacker}, and this move does not end it"
            ),
            Pinned { piece, king, attacker } => {
                write!(f, "{piece} is pinned to the king on {king} by {attacker}")
            }
            NoPromotion => f.write_str(
                "only a pawn that reaches the last rank promotes, to a queen, rook, bishop or knight",
            ),
            CastlingIsBlocked(blocker) => write!(f, "castling is blocked by {blocker}"),
            CastlingOutOfCheck { attacker, .. } => {
                write!(f, "the king cannot castle out of check from {attacker}")
            }
            CastlingThroughCheck { square, attacker } => {
                write!(f, "the king would cross {square}, which {attacker} attacks")
            }
            CastlingIntoCheck { square, attacker } => {
                write!(f, "the king would land on {square}, which {attacker} attacks")
            }
            CastlingIsMisspelled(Wing::King) => f.write_str("to castle, write O-O"),
            CastlingIsMisspelled(Wing::Queen) => f.write_str("to castle, write O-O-O"),
            KingHasMoved(king) => {
                write!(f, "the king has moved from {king}, so it may no longer castle")
            }
            RookHasMoved(rook) => {
                write!(f, "the rook has moved from {rook}, so the king may no longer castle with it")
            }
            RookWasCaptured(rook) => write!(
                f,
                "the rook on {rook} was captured, so the king may no longer castle on that side"
            ),
            NoCastlingRight(side) => {
                write!(f, "{side} may not castle on that side: the king or the rook has moved")
            }
        }
    }
}

impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on {}", self.role, self.square)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Square(square) => write!(f, " on {square}"),
            Self::Rank(rank) => write!(f, " on rank {}", rank + 1),
            Self::File(file) => write!(f, " on the {}-file", Square::new(file, 0).file_letter()),
            Self::Anywhere => Ok(()),
        }
    }
}

fn how_it_moves(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "a pawn moves one square forward, or two from its starting square, and captures one diagonally forward"
        }
        Role::Knight => "a knight moves two squares in a straight line and then one to the side",
        Role::Bishop => "a bishop moves along diagonals",
        Role::Rook => "a rook moves along ranks and files",
        Role::Queen => "a queen moves along ranks, files and diagonals",
        Role::King => "a king moves one square in any direction",
    }
}
