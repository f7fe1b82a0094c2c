//! A game: a starting position, the moves since, and how it ends.

use std::fmt;

use super::{Color, Move, Position};

/// The most plies that a reader accepts in one game. The seventy-five-move rule ends every game
/// sooner.
pub const MAX_GAME_PLIES: usize = 17_700;

/// A rule that ends a game on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The king is attacked and cannot be saved.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no legal move and is not in check.
    Stalemate,
    /// Neither side has the men to mate with.
    InsufficientMaterial,
    /// Locked pawns keep either side from ever mating.
    DeadPosition,
    /// The position has occurred three times. A player may claim a draw.
    ThreefoldRepetition,
    /// Fifty moves each without a capture or pawn move. A player may claim a draw.
    FiftyMoves,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// Seventy-five moves each without a capture or pawn move.
    SeventyFiveMoves,
}

impl Ending {
    /// Who has won; nobody in a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// Whether the game goes on unless a player claims the draw.
    pub fn needs_claim(self) -> bool {
        matches!(self, Self::ThreefoldRepetition | Self::FiftyMoves)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate { winner } => return write!(f, "{winner} wins by checkmate"),
            Self::Stalemate => {
                "Draw by stalemate: the side to move has no legal move and is not in check"
            }
            Self::InsufficientMaterial => "Draw by insufficient material: neither side can mate",
            Self::DeadPosition => {
                "Draw by dead position: no series of legal moves can lead to mate"
            }
            Self::ThreefoldRepetition => {
                "Draw by threefold repetition: the same position has occurred three times"
            }
            Self::FiftyMoves => {
                "Draw by the fifty-move rule: no capture or pawn move in fifty moves"
            }
            Self::FivefoldRepetition => {
                "Draw by fivefold repetition: the same position has occurred five times"
            }
            Self::SeventyFiveMoves => {
                "Draw by the seventy-five-move rule: no capture or pawn move in that many moves"
            }
        })
    }
}

/// A position with its history. It accepts moves even after an [`Ending`], as GUIs expect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    current: Position,
    /// Each earlier position, and the move played from it; `None` is a pass.
    past: Vec<(Position, Option<Move>)>,
}

impl Default for Game {
    /// A game at the standard starting position.
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl Game {
    /// A game that begins at `start`.
    pub fn new(start: Position) -> Self {
        Self { current: start, past: Vec::new() }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.current
    }

    /// The position at which it began.
    pub fn start(&self) -> &Position {
        self.past.first().map_or(&self.current, |(position, _)| position)
    }

    /// Each earlier position, oldest first, with the move played from it; `None` is a pass.
    pub fn history(&self) -> &[(Position, Option<Move>)] {
        &self.past
    }

    /// Plays a move.
    ///
    /// # Panics
    /// If the move is not legal here. Moves from [`Position::legal_moves`] and from the notation
    /// readers are.
    pub fn play(&mut self, mv: Move) {
        assert!(self.current.is_legal(mv), "{mv:?} is a move of another position");
        self.past.push((self.current, Some(mv)));
        self.current = self.current.after(mv);
    }

    /// Passes, as an analyst's null move does. In check it returns `false` and does nothing.
    #[must_use]
    pub fn pass(&mut self) -> bool {
        let Some(next) = self.current.after_pass() else { return false };
        self.past.push((self.current, None));
        self.current = next;
        true
    }

    /// Takes back the last move or pass. At the start it returns `false`.
    pub fn undo(&mut self) -> bool {
        self.past.pop().map(|(position, _)| self.current = position).is_some()
    }

    /// The rule by which the game is over, or else one by which a draw can be claimed.
    pub fn ending(&self) -> Option<Ending> {
        let position = &self.current;
        let occurrences = self.occurrences(position);
        let clock = position.halfmove_clock();
        Some(match position.count_moves() {
            0 if position.in_check() => Ending::Checkmate { winner: !position.turn() },
            0 => Ending::Stalemate,
            _ if position.has_insufficient_material() => Ending::InsufficientMaterial,
            _ if position.is_dead() => Ending::DeadPosition,
            _ if occurrences >= 5 => Ending::FivefoldRepetition,
            _ if clock >= 150 => Ending::SeventyFiveMoves,
            _ if occurrences >= 3 => Ending::ThreefoldRepetition,
            _ if clock >= 100 => Ending::FiftyMoves,
            _ => return None,
        })
    }

    /// How often a position has occurred, counting only the part of the game that could still
    /// recur.
    pub(crate) fn occurrences(&self, position: &Position) -> usize {
        self.recent_keys().filter(|&key| key == position.key()).count()
    }

    /// The keys of the positions that have occurred twice already, and could occur a third time.
    pub(crate) fn repeated_keys(&self) -> Vec<u64> {
        let mut keys: Vec<_> = self.recent_keys().collect();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect()
    }

    /// The keys of the positions that could still recur: those since a capture, pawn move or pass,
    /// up to the current.
    pub(crate) fn recent_keys(&self) -> impl Iterator<Item = u64> {
        let recent = self.past.iter().rev().take(self.current.halfmove_clock().into());
        let count = recent.take_while(|(_, mv)| mv.is_some()).count();
        self.past[self.past.len() - count..]
            .iter()
            .map(|(position, _)| position.key())
            .chain([self.current.key()])
    }
}
