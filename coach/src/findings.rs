//! What is known about one position, whether from a search or from a game's record.

use crate::chances::a_ply_earlier;
use portcullis_engine::chess::{Color, Move, Position};
use portcullis_engine::eval::MAX_LINE;
use portcullis_engine::search::Score;

/// What is known about one position. Scores are for the side to move, in Lichess's centipawns.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// What the position is worth.
    pub score: Score,
    /// The best line, as far as it is known.
    pub line: Vec<Move>,
    /// The best lines that begin with other moves, if they were asked for.
    pub rivals: Vec<Findings>,
}

impl Findings {
    /// What an `[%eval]` says of `position`: White's pawns, as in `-0.35`, or White's moves to
    /// mate, as in `#-3`. A depth may follow, after a comma.
    pub fn from_evaluation(text: &str, position: &Position) -> Option<Self> {
        let text = text.split(',').next()?.trim();
        let sign = if position.turn() == Color::White { 1 } else { -1 };
        let score = match text.strip_prefix('#') {
            Some(moves) => {
                let moves = sign * i32::from(moves.parse::<i16>().ok().filter(|&n| n != 0)?);
                let plies = 2 * (moves.unsigned_abs() as usize).min((MAX_LINE - 1) / 2);
                if moves > 0 { Score::mate_at(plies - 1) } else { -Score::mate_at(plies) }
            }
            None => {
                let pawns = text.parse::<f32>().ok().filter(|pawns| pawns.is_finite())?;
                Score::from_centipawns((sign as f32 * pawns * 100.0).round() as i32)
            }
        };
        Some(Self { score, ..Self::default() })
    }

    /// What the rules say of a position that has no legal move.
    pub(super) fn of_last_position(position: &Position) -> Option<Self> {
        let score = if position.in_check() { -Score::mate_at(0) } else { Score::ZERO };
        (position.count_moves() == 0).then(|| Self { score, ..Self::default() })
    }

    pub(super) fn is_legal_in(&self, position: &Position) -> bool {
        let play = |position: Position, &mv| position.is_legal(mv).then(|| position.after(mv));
        self.line.iter().try_fold(*position, play).is_some()
            && self.rivals.iter().all(|rival| rival.is_legal_in(position))
    }

    /// What that makes known of `mv`, which led to the position.
    pub(super) fn preceded_by(&self, mv: Move) -> Self {
        let line = [&[mv], &self.line[..]].concat();
        Self { score: a_ply_earlier(self.score), line, rivals: Vec::new() }
    }

    /// The first move of the line.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }
}

/// Turns a score of the side to move into White's, or White's into that of the side to move.
pub fn for_white(score: Score, position: &Position) -> Score {
    if position.turn() == Color::White { score } else { -score }
}
