//! Judges each move by what it did to the mover's chances.
//!
//! Centipawns alone would mislead: a pawn thrown away matters in a level game, and not at all when
//! a queen ahead.

use crate::chess::{Color, Game, Move, Position, Role};
use crate::eval::{exchange_gains, value};
use crate::search::{Analysis, Score};

/// The centipawns that multiply the odds by e. People turn an advantage into a win less surely than
/// engines do.
const SCORE_SCALE: f32 = 320.0;
/// The share of a point that each kind of error gives away.
const ERRORS: [(f32, Mark); 3] =
    [(0.2, Mark::Blunder), (0.12, Mark::Mistake), (0.06, Mark::Inaccuracy)];
/// A move is the only one if the next best would have given away this much.
const ONLY_MOVE_GAP: f32 = 0.2;
/// Below this a game is as good as lost, and above one less this it is as good as won.
const DECIDED: f32 = 0.05;
/// A fine move must leave its player at least this well off.
const SOUND: f32 = 0.42;
/// A move that gives away this much or more has an accuracy of zero.
const WORTHLESS: f32 = 0.3;

/// The numbers are PGN's glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    OnlyMove = 1,
    Mistake = 2,
    Sacrifice = 3,
    Blunder = 4,
    Inaccuracy = 6,
}

impl Mark {
    pub fn sign(self) -> &'static str {
        ["", "!", "?", "!!", "??", "", "?!"][self as usize]
    }

    pub fn name(self) -> &'static str {
        [
            "",
            "The only good move",
            "A mistake",
            "A sound sacrifice",
            "A blunder",
            "",
            "An inaccuracy",
        ][self as usize]
    }
}

/// A reviewed game.
pub struct Review {
    pub plies: Vec<Judged>,
}

/// One ply of a game.
pub struct Judged {
    pub before: Position,
    /// `None` for a null move, which is not judged.
    pub played: Option<Move>,
    /// For White, after the move.
    pub score: Score,
    /// The share of a point that the move gave away.
    pub loss: f32,
    pub mark: Option<Mark>,
    /// What should have been played in place of an error.
    pub better: Vec<Move>,
}

/// The share of a point that a side with this score can expect.
pub fn chances(score: Score) -> f32 {
    1.0 / (1.0 + (-score.centipawns() as f32 / SCORE_SCALE).exp())
}

/// `analyses` has one for each position of the game, the last included.
pub fn judge(game: &Game, analyses: &[Analysis]) -> Vec<Judged> {
    let judge_ply = |(&(before, played), pair): (&(Position, Option<Move>), &[Analysis])| {
        let (best, achieved) = (pair[0].score(), -pair[1].score());
        let score = if before.turn() == Color::White { achieved } else { -achieved };
        let mut judged =
            Judged { before, played, score, loss: 0.0, mark: None, better: Vec::new() };
        match played {
            Some(mv) if played == pair[0].best_move() => {
                judged.mark = praise(&before, mv, &pair[0], achieved)
            }
            Some(_) => {
                judged.loss = (chances(best) - chances(achieved)).max(0.0);
                judged.mark = blame(best, achieved, judged.loss);
                judged.better.extend(
                    pair[0]
                        .lines
                        .iter()
                        .take(1)
                        .filter(|_| judged.mark.is_some())
                        .flat_map(|line| &line.moves),
                );
            }
            None => {}
        }
        judged
    };
    game.history().iter().zip(analyses.windows(2)).map(judge_ply).collect()
}

/// Walking into mate is a mistake even from a poor position, and missing a mate is worth a remark
/// even in a won one.
fn blame(best: Score, achieved: Score, loss: f32) -> Option<Mark> {
    let mates = |score: Score| score > Score::ZERO && score.mate_in_moves().is_some();
    let by_loss = ERRORS.into_iter().find(|&(least, _)| loss >= least).map(|(_, mark)| mark);
    if by_loss != Some(Mark::Blunder) && mates(-achieved) && chances(best) > DECIDED {
        Some(Mark::Mistake)
    } else {
        let is_quick_mate = best.mate_in_moves().is_some_and(|moves| (1..=3).contains(&moves));
        by_loss.or((is_quick_mate && !mates(achieved)).then_some(Mark::Inaccuracy))
    }
}

/// No praise is due for a capture that simply wins material, for getting out of check, or when any
/// move would do.
fn praise(position: &Position, mv: Move, analysis: &Analysis, achieved: Score) -> Option<Mark> {
    let (best, second) =
        (chances(analysis.score()).min(chances(achieved)), chances(analysis.lines.get(1)?.score));
    if best < SOUND || second > 1.0 - DECIDED || position.in_check() {
        None
    } else if !exchange_gains(position, mv, -value(Role::Pawn)) && best > second {
        Some(Mark::Sacrifice)
    } else {
        let is_obvious = position.victim(mv).is_some() && exchange_gains(position, mv, 0)
            || position.after(mv).is_checkmate();
        (best - second >= ONLY_MOVE_GAP && !is_obvious).then_some(Mark::OnlyMove)
    }
}

/// A sentence on how well one side played, if it made any move.
pub fn summary(game: &[Judged], side: Color) -> Option<String> {
    let own: Vec<_> =
        game.iter().filter(|ply| ply.before.turn() == side && ply.played.is_some()).collect();
    let accuracy = own.iter().map(|ply| 100.0 * (1.0 - ply.loss / WORTHLESS).max(0.0)).sum::<f32>()
        / own.len() as f32;
    let count = |mark, one: &str, several: &str| match own
        .iter()
        .filter(|ply| ply.mark == Some(mark))
        .count()
    {
        1 => format!("1 {one}"),
        number => format!("{number} {several}"),
    };
    let errors = [
        count(Mark::Inaccuracy, "inaccuracy", "inaccuracies"),
        count(Mark::Mistake, "mistake", "mistakes"),
        count(Mark::Blunder, "blunder", "blunders"),
    ];
    (!own.is_empty()).then(|| format!("{side}: accuracy {accuracy:.0}%, {}.", errors.join(", ")))
}
