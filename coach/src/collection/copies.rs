//! What comes of two copies of a game. Nobody's moves or notes are lost: where one record cannot
//! hold both, both stay.

use portcullis_engine::notation::clock;
use portcullis_engine::notation::pgn::{Item, Outcome, Record};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::listing::{Listed, played_here};
use super::{StoredGame, Unreadable, read};
use crate::players::GameIdentity;
use crate::{Notes, merge_games};

/// A stored game with another copy merged into it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Merged {
    /// That of the stored game.
    pub id: String,
    /// Both copies in one.
    pub game: Listed,
}

/// Merges a game that has arrived into the first of `stored` that is the same game, if any is. One
/// with the same `id` is so even if either has been played further.
pub fn merge(
    pgn: &str,
    id: Option<&str>,
    stored: &[StoredGame],
) -> Result<Option<Merged>, Unreadable> {
    let arrival = read(pgn)?;
    let identity = GameIdentity::of(&arrival);
    for game in stored {
        let record = read(&game.pgn)?;
        let has_same_id = id == Some(game.id.as_str());
        if (has_same_id || identity.is_same_game(&GameIdentity::of(&record)))
            && let Some(both) = in_one(&record, &arrival)
        {
            return Ok(Some(Merged { id: game.id.clone(), game: Listed::of(&both) }));
        }
    }
    Ok(None)
}

/// Why a stored game is saved again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Revision {
    /// Moves have been made or taken back. The new text need not have the stored notes.
    Played,
    /// The user has changed its notes or variations.
    Edited,
    /// It has been reviewed.
    Reviewed,
}

/// What to do with a stored game.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "action", content = "game", rename_all = "camelCase")]
pub enum Revised {
    /// Leave it.
    Keep,
    /// Delete it, since all its moves have been taken back.
    Delete,
    /// Put this in its place.
    Replace(Listed),
    /// Leave it, and store this as another game.
    Copy(Listed),
}

/// What to do when the text `base` has become `new`. What is `stored` may have changed meanwhile, in
/// another tab or by a review, or may have been deleted.
pub fn revise(
    revision: Revision,
    stored: Option<&str>,
    base: &str,
    new: &str,
) -> Result<Revised, Unreadable> {
    let new = read(new)?;
    let Some(text) = stored else {
        let is_wanted = match revision {
            Revision::Played => plies(&new) > 0,
            Revision::Edited => true,
            Revision::Reviewed => false,
        };
        return Ok(if is_wanted { Revised::Replace(Listed::of(&new)) } else { Revised::Keep });
    };
    let stored = read(text)?;
    Ok(match revision {
        Revision::Played => play_on(&stored, read(base).ok().as_ref(), &new),
        Revision::Edited if text == base => Revised::Replace(Listed::of(&new)),
        Revision::Edited => match in_one(&new, &stored) {
            Some(both) => Revised::Replace(Listed::of(&both)),
            None => Revised::Copy(Listed::of(&new)),
        },
        Revision::Reviewed if text == base => Revised::Replace(Listed::of_own(&new)),
        Revision::Reviewed if has_same_moves(&new, &stored) => {
            Revised::Replace(Listed::of(&in_one(&stored, &new).unwrap_or(stored)))
        }
        Revision::Reviewed => Revised::Keep,
    })
}

fn play_on(stored: &Record, base: Option<&Record>, new: &Record) -> Revised {
    let copy = || if plies(new) > 0 { Revised::Copy(Listed::of(new)) } else { Revised::Keep };
    let is_undo = base.is_some_and(|base| !begins(base, new));
    if played_here(stored).is_none() {
        return if has_same_moves(stored, new) { Revised::Keep } else { copy() };
    } else if !is_undo {
        return in_one(new, stored).map_or_else(copy, |both| Revised::Replace(Listed::of(&both)));
    }
    let (kept, cut) = split_after(stored, shared_plies(stored, new));
    let is_as_left = base.is_some_and(|base| has_same_moves(base, stored));
    if !is_as_left || stored.result != Outcome::Unknown || has_notes(&cut) {
        // After a reload, the same undo may be saved twice.
        return if has_same_moves(stored, new) && stored.result == new.result {
            Revised::Keep
        } else {
            copy()
        };
    }
    match in_one(new, &kept) {
        Some(both) if plies(&both) == 0 && !has_notes(&both.items) => Revised::Delete,
        Some(both) => Revised::Replace(Listed::of(&both)),
        None => copy(),
    }
}

/// Both in one record, if one is the other or its unfinished beginning. On a tie `first` is taken
/// for the later.
fn in_one(first: &Record, second: &Record) -> Option<Record> {
    let leads_to = |one: &Record, other: &Record| {
        begins(one, other)
            && (one.result == Outcome::Unknown
                || one.result == other.result && plies(one) == plies(other))
    };
    let (later, earlier) = match (leads_to(second, first), leads_to(first, second)) {
        (true, _) => (first, second),
        (_, true) => (second, first),
        _ => return None,
    };
    let mut earlier = earlier.clone();
    // Such tags as the time spent on a turn are true only of the moment at which they were saved.
    if let Some(saved) = played_here(&earlier).map(|state| state.to_record()) {
        earlier.tags.retain(|(name, _)| saved.tag(name).is_none());
    }
    Some(merge_games(later, &earlier))
}

fn plies(record: &Record) -> usize {
    Item::moves(&record.items).count()
}

fn shared_plies(one: &Record, other: &Record) -> usize {
    let pairs = Item::moves(&one.items).zip(Item::moves(&other.items));
    pairs.take_while(|(one, other)| one == other).count()
}

/// Whether the moves of `one` are the first moves of `other`, or all of them.
fn begins(one: &Record, other: &Record) -> bool {
    one.start.key() == other.start.key() && shared_plies(one, other) == plies(one)
}

fn has_same_moves(one: &Record, other: &Record) -> bool {
    begins(one, other) && plies(one) == plies(other)
}

/// The record up to a ply, and the items after that, both without Portcullis's review.
fn split_after(record: &Record, plies: usize) -> (Record, Vec<Item>) {
    let mut kept = record.clone();
    kept.items = Notes::read(record).others;
    let moves = kept.items.iter().enumerate().filter(|(_, item)| matches!(item, Item::Move(_)));
    let end = moves.map(|(index, _)| index).nth(plies).unwrap_or(kept.items.len());
    let cut = kept.items.split_off(end);
    (kept, cut)
}

/// Whether there is more than moves and clock times.
fn has_notes(items: &[Item]) -> bool {
    let is_clock = |text: &str| {
        clock::from_comment(text).is_some_and(|time| clock::to_comment(time) == text.trim())
    };
    items.iter().any(|item| match item {
        Item::Move(_) => false,
        Item::Comment(text) => !is_clock(text),
        Item::Glyph(_) | Item::Variation(_) => true,
    })
}
