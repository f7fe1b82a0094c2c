//! What the clock has to do with a player's errors.

use std::time::Duration;

use super::SIGNIFICANT;
use super::performance::{Lapse, Performance, Turn};
use super::scoresheet::Scoresheet;
use super::section::{Row, Section, counted, per_hundred};
use portcullis_engine::chess::Position;
use portcullis_engine::notation::clock::TimeControl;

/// Time trouble is having less than the starting time over this, or than [`LEAST_TIME`].
const TROUBLE_DIVISOR: u32 = 10;
const LEAST_TIME: Duration = Duration::from_secs(10);
/// The moves over which a game's time is reckoned to be spread, as in Lichess's classes of speed.
const USUAL_MOVES: u32 = 40;
/// A move is hasty if it takes less than its even share of the time over this.
const HASTE_DIVISOR: u32 = 3;
/// People's hasty moves are mostly easy ones, and are errors only this often beside their others.
/// `scripts/report_fit.py haste` measures it.
const USUAL_RISK_OF_HASTE: f32 = 0.56;
/// Games that are reckoned to last less than this are faster than rapid.
const RAPID: Duration = Duration::from_secs(480);
/// With lower winning chances there is too little left to lose for a move to be a mistake.
const HOPELESS: f32 = 10.0;
/// No fewer errors than these show anything.
const LEAST_ERRORS: usize = 3;

/// How the clock bore on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Considered,
    Hasty,
    TimeTrouble,
}

/// A game's clocks.
pub struct Timing<'a> {
    clocks: &'a [Option<Duration>],
    control: Option<TimeControl>,
    base: Duration,
}

impl<'a> Timing<'a> {
    pub fn of(sheet: &'a Scoresheet) -> Option<Self> {
        let first = *sheet.clocks.iter().flatten().next()?;
        let control = sheet.time_control();
        let base = control.as_ref().map_or(first, TimeControl::base);
        Some(Self { clocks: &sheet.clocks, control, base })
    }

    /// The time that was left when a move was made, and the time that it took.
    pub fn left_and_spent(
        &self,
        ply: usize,
        before: &Position,
    ) -> Option<(Duration, Option<Duration>)> {
        let bonus = self.control.as_ref().map(|control| control.bonus(before.move_number()));
        let left = (*self.clocks.get(ply)?)?.saturating_sub(bonus.unwrap_or_default());
        let earlier = ply.checked_sub(2).and_then(|earlier| self.clocks[earlier]);
        Some((left, earlier.map(|earlier| earlier.saturating_sub(left))))
    }

    pub fn pace(&self, ply: usize, before: &Position) -> Option<Pace> {
        let (left, spent) = self.left_and_spent(ply, before)?;
        let length = self.control.as_ref().map_or(self.base, expected_length);
        Some(if left < LEAST_TIME.max(self.base / TROUBLE_DIVISOR) {
            Pace::TimeTrouble
        } else if spent? < length / USUAL_MOVES / HASTE_DIVISOR {
            Pace::Hasty
        } else {
            Pace::Considered
        })
    }
}

fn expected_length(control: &TimeControl) -> Duration {
    control.base() + control.increment(1) * USUAL_MOVES
}

pub fn is_blitz(sheet: &Scoresheet) -> bool {
    sheet.time_control().is_some_and(|control| expected_length(&control) < RAPID)
}

/// The moves and the errors at some paces. Moves that could hardly go wrong are not counted, since
/// they are also the quick ones.
fn tally(games: &[Performance], is_wanted: impl Fn(Pace) -> bool) -> (usize, usize) {
    let counts = |turn: &&Turn| {
        turn.pace.is_some_and(&is_wanted) && !turn.is_routine && turn.chances >= HOPELESS
    };
    let turns = games.iter().flat_map(|game| &game.turns).filter(counts);
    turns.fold((0, 0), |(moves, errors), turn| (moves + 1, errors + usize::from(turn.is_serious())))
}

/// Whether more of the errors fall at this pace than its share of the moves accounts for.
pub fn causes_errors(games: &[Performance], pace: Pace) -> bool {
    let (moves, errors) = tally(games, |other| other == pace);
    let (other_moves, other_errors) = tally(games, |other| other != pace);
    let exposure = moves as f32 * if pace == Pace::Hasty { USUAL_RISK_OF_HASTE } else { 1.0 };
    let share = exposure / (exposure + other_moves as f32);
    let expected = share * (errors + other_errors) as f32;
    errors >= LEAST_ERRORS
        && errors as f32 - expected > SIGNIFICANT * (expected * (1.0 - share)).sqrt()
}

pub fn section(games: &[Performance]) -> Section {
    let mut section = Section::new("The clock", &["Decisions", "Errors", "In 100"]);
    let paces = [
        (Pace::Considered, "After some thought"),
        (Pace::Hasty, "Played quickly"),
        (Pace::TimeTrouble, "In time trouble"),
    ];
    for (pace, label) in paces {
        let (moves, errors) = tally(games, |other| other == pace);
        let is_at_pace = |lapse: &Lapse| lapse.turn().is_some_and(|turn| turn.pace == Some(pace));
        let lapses = games.iter().flat_map(Performance::errors).filter(is_at_pace);
        let rate = per_hundred(errors, moves);
        let cells = [moves.to_string(), errors.to_string(), format!("{rate:.0}")];
        section.rows.extend((moves > 0).then(|| Row::new(label, cells, rate, lapses)));
    }
    let causes = [Pace::Hasty, Pace::TimeTrouble].map(|pace| causes_errors(games, pace));
    section.remarks.push(String::from(match causes {
        _ if section.rows.is_empty() => "The games have no clock times.",
        [true, true] => "You err in time trouble, and on quick moves more than most people.",
        [true, false] => {
            "You err on quick moves clearly more than most people, whose quick moves are easy ones."
        }
        [false, true] => "You err clearly more often in time trouble.",
        [false, false] => "Neither quick moves nor time trouble clearly bring you more errors.",
    }));
    if !section.rows.is_empty() {
        section.remarks.push(
            "Book moves, recaptures, checks met and moves in lost games are not counted."
                .to_owned(),
        );
    }
    let flags: Vec<_> = games.iter().filter_map(Performance::flag).collect();
    if !flags.is_empty() {
        let better = flags.iter().filter(|flag| flag.loss > 50.0).count();
        let count = counted(flags.len(), "game");
        section.remarks.push(format!("You lost {count} on time, {better} while standing better."));
    }
    section
}
