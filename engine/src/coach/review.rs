//! A reviewed game: its judged moves, each player's accuracy, and its key moments.

use super::analyst::Findings;
use super::chances::{chances, game_accuracy, move_accuracy, volatility};
use super::judgement::{Judged, Ply};
use super::mark::Mark;
use crate::chess::{Color, Game};
use crate::notation::opening::Opening;

/// The most key moments of one player.
const KEY_MOMENTS: usize = 4;

/// A reviewed game.
#[derive(Clone, Debug)]
pub struct Review {
    /// One for each ply.
    pub plies: Vec<Judged>,
    /// White's winning chances before the first move, in points of 100.
    pub first_chances: f32,
    /// The last named position of the game.
    pub opening: Option<Opening>,
}

impl Review {
    /// `findings` has an entry for each position of the game, the last included.
    pub(super) fn new(game: &Game, findings: &[Findings]) -> Self {
        let start = game.start();
        let score = findings[0].score;
        Self {
            plies: Ply::all(game, findings).map(|ply| ply.judge()).collect(),
            first_chances: chances(
                if start.turn() == Color::White { score } else { -score },
                start,
            ),
            opening: Opening::of(game),
        }
    }

    /// White's winning chances in each position, the first and the last included.
    pub fn course(&self) -> Vec<f32> {
        [self.first_chances].into_iter().chain(self.plies.iter().map(|ply| ply.chances)).collect()
    }

    /// One side's moves, each with its place among the plies.
    fn moves_of(&self, side: Color) -> impl Iterator<Item = (usize, &Judged)> {
        let plies = self.plies.iter().enumerate();
        plies.filter(move |(_, ply)| ply.before.turn() == side && ply.played.is_some())
    }

    /// A side's accuracy in percent, if it made any move.
    pub fn accuracy(&self, side: Color) -> Option<f32> {
        let course = self.course();
        let weigh =
            |(index, ply): (_, &Judged)| (move_accuracy(ply.loss), volatility(&course, index));
        let moves: Vec<_> = self.moves_of(side).map(weigh).collect();
        if moves.is_empty() { None } else { Some(game_accuracy(&moves)) }
    }

    /// How many of a side's moves show a mark.
    pub fn count(&self, side: Color, mark: Mark) -> usize {
        self.moves_of(side).filter(|(_, ply)| ply.shown_mark() == Some(mark)).count()
    }

    /// A sentence on how well one side played, if it made any move.
    pub fn summary(&self, side: Color) -> Option<String> {
        let count = |mark, one: &str, several: &str| match self.count(side, mark) {
            1 => format!("1 {one}"),
            number => format!("{number} {several}"),
        };
        Some(format!(
            "{side}: accuracy {:.0}%, {}, {}, {}.",
            self.accuracy(side)?,
            count(Mark::Inaccuracy, "inaccuracy", "inaccuracies"),
            count(Mark::Mistake, "mistake", "mistakes"),
            count(Mark::Blunder, "blunder", "blunders"),
        ))
    }

    /// The key moments of `sides`: the costliest few of each one's mistakes and blunders, as places
    /// among the plies, in the order of the game.
    pub fn key_moments(&self, sides: &[Color]) -> Vec<usize> {
        let is_serious = |mark: Mark| mark.severity() >= Mark::Mistake.severity();
        let mut moments = Vec::new();
        for &side in sides {
            let mut errors: Vec<_> = self.moves_of(side).collect();
            errors.retain(|(_, ply)| ply.is_error() && ply.mark.is_some_and(is_serious));
            errors.sort_by(|(_, one), (_, other)| other.loss.total_cmp(&one.loss));
            moments.extend(errors.iter().take(KEY_MOMENTS).map(|&(index, _)| index));
        }
        moments.sort_unstable();
        moments
    }
}
