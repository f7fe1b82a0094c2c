//! How a game ended.

use std::time::Duration;

use super::clocks::Clocks;
use super::speed::Speed;
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::pgn::{Item, Outcome, Record};

/// The values of PGN's `Termination` tag that rule out the clock, and Chess.com's English for them.
const OTHER_CAUSES: [&str; 7] =
    ["normal", "abandoned", "adjudication", "death", "emergency", "infraction", "resignation"];
/// Of people who lose on their turn with no more time than this, nine in ten lose on time.
const LAST_SECONDS: Duration = Duration::from_secs(10);
/// Whoever forfeits with more than this, and more than their starting time over this, has left the
/// game. Lichess calls that a time forfeit too.
const AMPLE_TIME: (Duration, u32) = (Duration::from_secs(30), 4);

/// The end of a game, as far as its record shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Termination {
    /// The recorded result, or where there is none, the one on the board.
    pub result: Outcome,
    /// Whether the last position is the game's last. It is not where the rest could not be read.
    pub is_read: bool,
    /// Whether the loser ran out of time.
    pub flag_fall: Option<FlagFall>,
}

/// How sure it is that a flag fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagFall {
    /// The record says so, and no clock says otherwise.
    Recorded,
    /// The loser was down to their last seconds. The record gives no cause, or gives it in the
    /// user's own language, as Chess.com does.
    Likely,
}

impl Termination {
    /// `game` is the record's main line.
    pub fn of(record: &Record, game: &Game) -> Self {
        let ending = game.ending().filter(|ending| !ending.needs_claim());
        let result = match (record.result, ending) {
            (Outcome::Unknown, Some(ending)) => ending.winner().map_or(Outcome::Draw, Outcome::Win),
            (result, _) => result,
        };
        let is_read = ending.is_some() || !is_cut_short(record, game);
        let mover = game.position().turn();
        let could_flag = is_read && ending.is_none() && result == Outcome::Win(!mover);
        Self { result, is_read, flag_fall: could_flag.then(|| flag_fall(record, mover)).flatten() }
    }
}

/// The reader keeps the moves that it cannot play as a comment, with their numbers.
fn is_cut_short(record: &Record, game: &Game) -> bool {
    let last_comments = Item::groups(&record.items).last().unwrap_or_default();
    let plies = record.tag("PlyCount").and_then(|count| count.trim().parse::<usize>().ok());
    last_comments.iter().any(Item::is_unread_moves)
        || plies.is_some_and(|plies| plies > game.history().len())
}

fn flag_fall(record: &Record, loser: Color) -> Option<FlagFall> {
    let cause = record.tag("Termination").unwrap_or_default().trim().to_lowercase();
    if Speed::of(record) == Some(Speed::Daily) || OTHER_CAUSES.iter().any(|it| cause.ends_with(it))
    {
        return None;
    }
    let clocks = Clocks::of(record, loser);
    let last = clocks.as_ref().and_then(Clocks::last);
    if cause == "time forfeit" || cause.ends_with(" on time") {
        let share = clocks.and_then(|clocks| clocks.base).unwrap_or_default() / AMPLE_TIME.1;
        last.is_none_or(|last| last <= share.max(AMPLE_TIME.0)).then_some(FlagFall::Recorded)
    } else {
        (last? <= LAST_SECONDS).then_some(FlagFall::Likely)
    }
}
