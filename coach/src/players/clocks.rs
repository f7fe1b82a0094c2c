//! The time that each move took, and the time that was left.
//!
//! | Command | Written by | Holds |
//! |---|---|---|
//! | `[%clk 0:02:58]` | Most sites and programs | The mover's clock after the move, its increment included |
//! | `[%emt 0:00:04]` | ChessBase, electronic boards | The time that the move took |
//! | `[%timestamp 40]` | Chess.com | The same, in tenths of a second |
//!
//! The clocks of a daily game say nothing of how long a player thought, so it has none here.

use std::time::Duration;

use super::speed::{Control, Speed, USUAL_MOVES};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::clock::{self, TimeControl};
use portcullis_engine::notation::pgn::{Item, Record};

/// Clocks are rounded, and sites give time back for lag, so a clock may seem to gain this much.
const ROUNDING: Duration = Duration::from_secs(1);
/// No increment is as large as this. A clock that gains it at one move in so many is no countdown.
const LEAP: (Duration, usize) = (Duration::from_secs(200), 5);
/// A running clock shows another time within so many moves.
const STOPPED_MOVES: usize = 10;
/// A player's recent pace is that of this many moves.
const RECENT_MOVES: usize = 5;

/// One player's clock through a game.
#[derive(Clone, Debug)]
pub struct Clocks {
    /// What it showed at the start, if that is known.
    pub base: Option<Duration>,
    /// What each move added to it.
    pub increment: Duration,
    /// For each of the player's moves.
    moves: Vec<MoveTime>,
}

/// What is known of the time of one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveTime {
    /// What it took.
    pub spent: Option<Duration>,
    /// What the clock showed as it was made, before any increment.
    pub left: Option<Duration>,
    /// What the clock showed after that.
    pub clock: Option<Duration>,
}

impl Clocks {
    /// There are none if the record gives no time for any move of that side.
    pub fn of(record: &Record, side: Color) -> Option<Self> {
        if Speed::of(record) == Some(Speed::Daily) {
            return None;
        }
        let control = Control::of(record);
        let mut moves = as_written(record, side, control.as_ref().map_or(1, |it| it.clock_divisor));
        let leaps = gains(&moves).filter(|&gain| gain > LEAP.0).count();
        if moves.iter().all(|time| *time == MoveTime::default())
            || is_stopped(&moves)
            || leaps > 1 && leaps * LEAP.1 > moves.len()
        {
            return None;
        }

        let periods = control.map(|control| control.periods);
        let is_berserk = periods.as_ref().is_some_and(|it| is_berserk(record, side, it, &moves));
        let first_clock = moves.iter().find_map(|time| time.clock);
        let base = match &periods {
            Some(periods) if is_berserk => first_clock.or(Some(periods.base() / 2)),
            // A player may have been given odds.
            Some(periods) => match moves[0].clock {
                Some(first) if first > 2 * periods.base() + periods.bonus(1) => Some(first),
                _ => Some(periods.base()),
            },
            None => first_clock,
        };
        let periods = periods.filter(|_| !is_berserk);
        // With no tag, a clock that gains shows an increment of unknown size.
        let knows_bonus = periods.is_some() || gains(&moves).all(|gain| gain <= ROUNDING);
        let is_second = side == Color::White && record.start.turn() == Color::Black;
        let numbers = (0..).map(|index| {
            record.start.move_number().saturating_add(index).saturating_add(is_second.into())
        });

        // Sites differ in whether the clock runs for the first move.
        let mut earlier = base.filter(|_| moves[0].clock.is_none());
        for (time, number) in moves.iter_mut().zip(numbers) {
            let bonus = periods.as_ref().map_or(Duration::ZERO, |periods| periods.bonus(number));
            time.complete(earlier.filter(|_| knows_bonus), bonus);
            earlier = time.clock;
        }
        let increment = periods.map_or(Duration::ZERO, |periods| periods.increment(1));
        Some(Self { base, increment, moves })
    }

    /// The time of the player's move at a ply of the game, counted from 0.
    pub fn at(&self, ply: usize) -> MoveTime {
        self.moves.get(ply / 2).copied().unwrap_or_default()
    }

    /// What the clock showed after the player's last move.
    pub fn last(&self) -> Option<Duration> {
        self.moves.last()?.clock
    }

    /// The mean time of the player's last few moves.
    pub fn recent_pace(&self) -> Option<Duration> {
        let recent = self.moves.iter().rev().take(RECENT_MOVES).filter_map(|time| time.spent);
        recent.clone().sum::<Duration>().checked_div(recent.count() as u32)
    }

    /// A move's even share of the player's time.
    pub fn even_share(&self) -> Option<Duration> {
        Some(self.base? / USUAL_MOVES + self.increment)
    }
}

impl MoveTime {
    /// Works out what is not written, from the clock before the move and what the move adds to it.
    fn complete(&mut self, earlier: Option<Duration>, bonus: Duration) {
        let counted_down = || earlier?.checked_sub(self.spent?);
        self.left = self.clock.map(|clock| clock.saturating_sub(bonus)).or_else(counted_down);
        self.clock = self.clock.or(self.left.map(|left| left + bonus));
        // A clock that gains more than its bonus has been given time, which hides what was spent.
        let readings = earlier.zip(self.left).filter(|&(earlier, left)| left <= earlier + ROUNDING);
        self.spent = self.spent.or(readings.map(|(earlier, left)| earlier.saturating_sub(left)));
    }
}

fn as_written(record: &Record, side: Color, clock_divisor: u32) -> Vec<MoveTime> {
    let read = |group: &[Item]| {
        let comments = || group.iter().filter_map(Item::comment);
        MoveTime {
            spent: comments().find_map(clock::elapsed_in_comment),
            left: None,
            clock: comments().find_map(clock::from_comment).map(|clock| clock / clock_divisor),
        }
    };
    let groups = Item::groups(&record.items).filter(|group| matches!(group[0], Item::Move(_)));
    groups.skip(usize::from(record.start.turn() != side)).step_by(2).map(read).collect()
}

/// A board whose clock is not connected writes one time after every move.
fn is_stopped(moves: &[MoveTime]) -> bool {
    let first = moves[0];
    let is_constant = first.clock.is_some() && moves.iter().all(|&time| time == first);
    is_constant && (first.clock == Some(Duration::ZERO) || moves.len() >= STOPPED_MOVES)
}

/// What the clock gained from each move to the next, or zero where it fell.
fn gains(moves: &[MoveTime]) -> impl Iterator<Item = Duration> {
    moves.windows(2).filter_map(|pair| Some(pair[1].clock?.saturating_sub(pair[0].clock?)))
}

/// In a Lichess arena a player may give up half of their time and all of their increment. Not every
/// file has the tag for that.
fn is_berserk(record: &Record, side: Color, periods: &TimeControl, moves: &[MoveTime]) -> bool {
    let is_halved = |first: Duration| first.abs_diff(periods.base() / 2) <= ROUNDING;
    record.tag(&format!("{side}Berserk")).is_some_and(|tag| tag.eq_ignore_ascii_case("true"))
        || moves[0].clock.is_some_and(is_halved)
}
