//! How a game ended.

use std::time::Duration;

use super::clocks::Clocks;
use super::speed::Speed;
use portcullis_engine::chess::{Color, Ending, Game};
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
    /// A mate or a stalemate decides it. Any other ending on the board does so only where no result
    /// is recorded, since sites and arbiters may let play go on.
    pub result: Outcome,
    /// Whether the record gives another result.
    pub is_misrecorded: bool,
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
    /// The loser had only this time left: their last seconds, or less than their recent moves took.
    /// The record gives no cause, or gives it in the user's own language, as Chess.com does.
    Likely(Duration),
}

impl Termination {
    /// `game` is the record's main line.
    pub fn of(record: &Record, game: &Game) -> Self {
        let ending = game.ending().filter(|ending| !ending.needs_claim());
        let is_recorded = record.result != Outcome::Unknown;
        let result = match ending {
            Some(Ending::Checkmate { winner }) => Outcome::Win(winner),
            Some(ending) if ending == Ending::Stalemate || !is_recorded => Outcome::Draw,
            _ => record.result,
        };
        let is_read = ending.is_some() || !is_cut_short(record, game);
        let mover = game.position().turn();
        let could_flag = is_read && ending.is_none() && result == Outcome::Win(!mover);
        Self {
            result,
            is_misrecorded: is_recorded && result != record.result,
            is_read,
            flag_fall: could_flag.then(|| flag_fall(record, mover)).flatten(),
        }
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
    let pace = clocks.as_ref().and_then(Clocks::recent_pace).unwrap_or_default();
    if cause == "time forfeit" || cause.ends_with(" on time") {
        let share = clocks.and_then(|clocks| clocks.base).unwrap_or_default() / AMPLE_TIME.1;
        last.is_none_or(|last| last <= share.max(AMPLE_TIME.0).max(pace))
            .then_some(FlagFall::Recorded)
    } else {
        last.filter(|&last| last <= pace.max(LAST_SECONDS)).map(FlagFall::Likely)
    }
}
