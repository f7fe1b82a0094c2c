//! Whether two records are of one game.

use super::date::{GameDate, TIME_TAGS, time_in};
use portcullis_engine::chess::{Color, Move, Position};
use portcullis_engine::notation::pgn::{Item, Outcome, Record};
use portcullis_engine::notation::player_name::PlayerName;

/// What tells a game from any other. Its notes, its review and the spelling of its tags do not.
#[derive(Clone, Debug)]
pub struct GameIdentity {
    start: Position,
    moves: Vec<Option<Move>>,
    result: Outcome,
    players: [Option<PlayerName>; 2],
    dates: Vec<GameDate>,
    times: [Option<u32>; TIME_TAGS.len()],
    /// Such as 3 and 1 for round `3.1`.
    round: Vec<u32>,
    /// The words of its event, in lower case.
    event: Vec<String>,
    /// The last part of its address on the web.
    web_id: Option<String>,
}

impl GameIdentity {
    /// That of a record.
    pub fn of(record: &Record) -> Self {
        let words = |tag| {
            let value = record.known_tag(tag).unwrap_or_default();
            value.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
        };
        let player = |side: Color| {
            let side = side.to_string();
            record.known_tag(&side).filter(|&name| name != side).map(PlayerName::new)
        };
        Self {
            start: record.start,
            moves: Item::moves(&record.items).collect(),
            result: record.result,
            players: Color::ALL.map(player),
            dates: GameDate::all_of(record).collect(),
            times: TIME_TAGS.map(|tag| time_in(record, tag)),
            round: words("Round").filter_map(|word| word.parse().ok()).collect(),
            event: words("Event").map(str::to_lowercase).collect(),
            web_id: web_id(record),
        }
    }

    /// A number that all whole copies of a game share, by which to find those that are worth comparing.
    /// It depends only on the start and the moves. It may change between releases, so do not store
    /// it.
    pub fn bucket(&self) -> u64 {
        let add = |sum: u64, mv: &Option<Move>| {
            sum.rotate_left(7).wrapping_mul(31) ^ u64::from(mv.map_or(0, Move::bits))
        };
        self.moves.iter().fold(self.start.key(), add)
    }

    /// The last part of its address on the web, which it has before all its moves are played.
    pub fn web_id(&self) -> Option<&str> {
        self.web_id.as_deref()
    }

    /// Whether it was saved from a site while `other` was still being played there.
    fn is_beginning_of(&self, other: &Self) -> bool {
        self.result == Outcome::Unknown
            && self.web_id.is_some()
            && self.web_id == other.web_id
            && other.moves.starts_with(&self.moves)
    }

    /// Whether they have the same moves, as far as each was played, and no tag shows them to be two
    /// games. A tag that one of them lacks shows nothing, since programs drop tags.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let is_on_same_day =
            self.dates.iter().any(|date| other.dates.iter().any(|&it| date.overlaps(it)));
        let has_event_of =
            |one: &Self, other: &Self| one.event.iter().all(|word| other.event.contains(word));
        let mut players = self.players.iter().zip(&other.players);
        self.start.key() == other.start.key()
            && (self.moves == other.moves
                || self.is_beginning_of(other)
                || other.is_beginning_of(self))
            && (self.result == other.result
                || [self.result, other.result].contains(&Outcome::Unknown))
            && players.all(|(one, other)| agree(one, other, PlayerName::could_be))
            && (is_on_same_day || self.dates.is_empty() || other.dates.is_empty())
            && self.times.iter().zip(&other.times).all(|(one, other)| agree(one, other, u32::eq))
            && self.round.iter().zip(&other.round).all(|(one, other)| one == other)
            && match (&self.web_id, &other.web_id) {
                // A site may rename its events.
                (Some(one), Some(other)) => one == other,
                _ => has_event_of(self, other) || has_event_of(other, self),
            }
    }
}

/// Whether two values are alike, or either is unknown.
fn agree<T>(one: &Option<T>, other: &Option<T>, is_alike: impl Fn(&T, &T) -> bool) -> bool {
    one.as_ref().zip(other.as_ref()).is_none_or(|(one, other)| is_alike(one, other))
}

/// A Lichess study puts its own address in place of the game's. A link to a game there may end in
/// a side, or in four characters that only its player knows.
fn web_id(record: &Record) -> Option<String> {
    const LICHESS_ID: usize = 8;
    let mut values = ["Link", "Site"].into_iter().filter_map(|name| record.tag(name));
    let address = values.find_map(|value| Some(value.trim().split_once("://")?.1))?;
    let (host, path) = address.split(['?', '#']).next()?.split_once('/')?;
    let id = path.split('/').rfind(|part| !matches!(*part, "" | "white" | "black"))?;
    let length = if host == "lichess.org" { LICHESS_ID } else { usize::MAX };
    (!path.starts_with("study/")).then(|| id.chars().take(length).collect())
}
