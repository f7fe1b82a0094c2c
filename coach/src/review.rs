//! A reviewed game: its judged moves, each player's accuracy, and its key moments.

use super::chances::{capped, chances, game_accuracy, move_accuracy, volatility};
use super::findings::{Findings, for_white};
use super::judgement::Judged;
use super::mark::Mark;
use super::ply::{NamedLines, Ply};
use super::reviewer::Reviewer;
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::opening::Opening;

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
    /// The nominal nodes of the average position, or zero if the scores were known.
    pub nodes: u64,
}

impl Review {
    /// `findings` has an entry for each position of the game, the last included.
    pub(super) fn new(game: &Game, findings: &[Findings], nodes: u64) -> Self {
        Self::with(game, findings, nodes, NamedLines::Excused)
    }

    pub(super) fn with(
        game: &Game,
        findings: &[Findings],
        nodes: u64,
        named_lines: NamedLines,
    ) -> Self {
        Self {
            plies: Ply::all(game, findings).map(|ply| ply.judge_with(named_lines)).collect(),
            first_chances: chances(for_white(findings[0].score, game.start())),
            opening: Opening::of(game),
            nodes,
        }
    }

    /// A review from what is known already, with no search. `known` has an entry for each position
    /// of the game, the last included. An error's reasons come from the lines on either side of it;
    /// where those are missing, [`Coach::explain`](super::Coach::explain) can find them.
    ///
    /// Records have no score before the first move or after a mate. If any other is missing, or a
    /// line is not legal, there is no review.
    pub fn from_known(game: &Game, mut known: Vec<Option<Findings>>) -> Option<Self> {
        if known.len() != game.history().len() + 1 {
            return None;
        }
        let last = known.last_mut()?;
        *last = Findings::of_last_position(game.position()).or(last.take());
        if known[0].is_none() {
            known[0] =
                Some(Findings { score: -known.get(1)?.as_ref()?.score, ..Findings::default() });
        }
        let findings: Vec<_> = known.into_iter().collect::<Option<_>>()?;
        let positions =
            game.history().iter().map(|(position, _)| position).chain([game.position()]);
        let is_legal =
            positions.zip(&findings).all(|(position, found)| found.is_legal_in(position));
        is_legal.then(|| Self::new(game, &findings, 0))
    }

    /// Whether it took fewer nodes than the default, so that another review can deepen it.
    pub fn is_quick(&self) -> bool {
        (1..Reviewer::DEFAULT_NODES).contains(&self.nodes)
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
        let course: Vec<_> = self.course().into_iter().map(capped).collect();
        let weigh = |(index, ply): (usize, &Judged)| {
            let loss = ply.loss.min((course[index] - course[index + 1]).abs());
            (move_accuracy(loss), volatility(&course, index))
        };
        let moves: Vec<_> = self.moves_of(side).map(weigh).collect();
        if moves.is_empty() { None } else { Some(game_accuracy(&moves)) }
    }

    /// How many of a side's moves show a mark.
    pub fn count(&self, side: Color, mark: Mark) -> usize {
        self.moves_of(side).filter(|(_, ply)| ply.shown_mark() == Some(mark)).count()
    }

    /// A sentence on how well one side played, if it made any move.
    pub fn summary(&self, side: Color) -> Option<String> {
        let (accuracy, errors) =
            (self.accuracy(side)?, error_counts(|mark| self.count(side, mark)));
        Some(format!("{side}: accuracy {accuracy:.0}%, {errors}."))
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

/// The review of a record: of its main line, and of whatever else in it was searched.
#[derive(Clone, Debug)]
pub struct RecordReview {
    /// The game as it was played.
    pub main_line: Review,
    /// The judged moves of each variation, if those were asked for. A variation comes after the
    /// ones within it.
    pub variations: Vec<Vec<Judged>>,
    /// How many variations were not checked. A review's own lines do not count.
    pub unchecked_variations: usize,
    /// For a record that is only a position, its score and best line.
    pub position: Option<Findings>,
}

impl RecordReview {
    /// The moves in variations that the review found to be errors.
    pub fn errors_in_variations(&self) -> impl Iterator<Item = &Judged> {
        self.variations.iter().flatten().filter(|judged| judged.is_error())
    }

    /// A sentence on the variations, if any was checked.
    pub fn summary_of_variations(&self) -> Option<String> {
        let count = |mark| self.errors_in_variations().filter(|it| it.mark == Some(mark)).count();
        let (checked, errors) = (self.variations.len(), error_counts(count));
        (checked > 0).then(|| format!("Variations: {checked} checked, {errors}."))
    }
}

/// "1 inaccuracy, 0 mistakes, 2 blunders".
fn error_counts(count: impl Fn(Mark) -> usize) -> String {
    let counted = |mark, one: &str, several: &str| match count(mark) {
        1 => format!("1 {one}"),
        number => format!("{number} {several}"),
    };
    let inaccuracies = counted(Mark::Inaccuracy, "inaccuracy", "inaccuracies");
    let mistakes = counted(Mark::Mistake, "mistake", "mistakes");
    format!("{inaccuracies}, {mistakes}, {}", counted(Mark::Blunder, "blunder", "blunders"))
}
