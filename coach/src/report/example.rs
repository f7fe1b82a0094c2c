//! A position in which the player went wrong.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::habit::Habit;
use super::pace::Pace;
use super::performance::{Lapse, Turn};
use crate::players::MoveTime;
use crate::view::{Side, fen_of};
use crate::{Mark, NotedMove, line_text, move_text};
use portcullis_engine::chess::{Move, Position, Variant};
use portcullis_engine::notation::{coordinate, san};

/// A shorter time is given to a tenth of a second, if the record has that.
const EXACT_BELOW: Duration = Duration::from_secs(10);

/// A position in which the player went wrong, and where to find it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Example {
    /// Its game's place among all that were given, from 0.
    pub game: usize,
    /// The number of plies before it.
    pub ply: usize,
    /// What it is put down to, if anything.
    pub habit: Option<Habit>,
    /// The position.
    #[serde(skip)]
    pub position: Position,
    /// The same as text.
    pub fen: String,
    /// The player's side.
    pub side: Side,
    /// There is none where the flag fell.
    pub played: Option<ExampleMove>,
    /// What should have been played, if that is known.
    pub better: Option<ExampleMove>,
    /// Which game it is from, in words.
    pub heading: String,
    /// That game's address on the web.
    pub link: Option<String>,
    /// The move, and what is wrong with it.
    pub verdict: String,
    /// Whole sentences on its lines, its cost and its time.
    pub details: Vec<String>,
}

/// A move in an example's position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ExampleMove {
    /// The move.
    #[serde(skip)]
    pub mv: Move,
    /// Where its arrow begins.
    pub from: String,
    /// Where its arrow ends.
    pub to: String,
    /// Its name.
    pub san: String,
}

impl Example {
    /// "Game 12, White against Morphy, 1858.11.02", for a reader who has the games in files.
    pub(super) fn numbered_heading(&self) -> String {
        format!("Game {}, {}", self.game + 1, self.heading)
    }

    pub(super) fn of(lapse: &Lapse) -> Self {
        let player_game = lapse.game.player_game;
        let (game, played) = lapse.replay();
        let position = *game.position();
        let shown = |mv: Move| ExampleMove {
            mv,
            from: mv.from().to_string(),
            to: coordinate::target(mv, Variant::Standard).to_string(),
            san: san::write(&position, mv),
        };
        let (verdict, details) = match played.zip(lapse.turn()) {
            Some((mv, turn)) => account(lapse, turn, &position, mv),
            None => (flag_verdict(lapse), vec![]),
        };
        Self {
            game: player_game.index,
            ply: lapse.ply,
            habit: lapse.habit(),
            position,
            fen: fen_of(&position),
            side: player_game.side.into(),
            played: played.map(shown),
            better: lapse.noted().and_then(|noted| noted.better.first().copied()).map(shown),
            heading: player_game.heading(),
            link: player_game.sheet.link().map(str::to_owned),
            verdict,
            details,
        }
    }
}

/// What is only inferred from the clock is not stated as a fact.
fn flag_verdict(lapse: &Lapse) -> String {
    let chances = format!("with winning chances of {:.0}%", lapse.loss);
    match lapse.game.left_at_likely_flag() {
        Some(left) => {
            format!("Lost on time, it seems: you had {} s left, {chances}.", left.as_secs())
        }
        None => format!("Lost on time, {chances}."),
    }
}

/// The verdict on a move, and the details.
fn account(lapse: &Lapse, turn: &Turn, position: &Position, mv: Move) -> (String, Vec<String>) {
    let unexplained = NotedMove::default();
    let noted = lapse.noted().unwrap_or(&unexplained);
    let label = move_text(position, Some(mv)) + turn.mark.map_or("", Mark::sign);
    let mut verdict = format!("{label} {}", noted.reasons).trim_end().to_owned();
    let mut details = Vec::new();
    let lines = [
        ("Refutation", position.after(mv), &noted.refutation),
        ("Better", *position, &noted.better),
    ];
    for (name, start, line) in lines.into_iter().filter(|(_, _, line)| !line.is_empty()) {
        details.push(format!("{name}: {}", line_text(&start, line)));
    }
    let (before, after) = (turn.chances, turn.chances - turn.loss);
    details.push(format!("Your chances went from {before:.0}% to {after:.0}%."));
    let clocks = lapse.game.player_game.sheet.clocks.as_ref();
    if let Some(time) = clocks.and_then(|clocks| time_text(clocks.at(lapse.ply))) {
        match turn.pace {
            Some(Pace::Hasty | Pace::TimeTrouble) => verdict += &format!(" {time}"),
            _ => details.push(time),
        }
    }
    (verdict, details)
}

fn time_text(time: MoveTime) -> Option<String> {
    let spent = time.spent.map(|spent| match spent.subsec_millis() / 100 {
        tenths @ 1.. if spent < EXACT_BELOW => format!("{}.{tenths} s", spent.as_secs()),
        _ => format!("{} s", spent.as_secs()),
    });
    let left = time.left.map(|left| format!("{}:{:02}", left.as_secs() / 60, left.as_secs() % 60));
    Some(match (spent, left) {
        (Some(spent), Some(left)) => format!("You took {spent}, with {left} left."),
        (Some(spent), None) => format!("You took {spent}."),
        (None, left) => format!("You had {} left.", left?),
    })
}
