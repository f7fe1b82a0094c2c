//! What a list shows of a game.

use chrono::NaiveDate;
use portcullis_engine::chess::{Color, Variant};
use portcullis_engine::file::checksum;
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::pgn::{Item, Outcome, Record};
use portcullis_engine::notation::{coordinate, fen};
use serde::Serialize;
use ts_rs::TS;

use crate::play::GameState;
use crate::players::{GameDate, Speed, player_names, time_of_day};
use crate::view::{self, Side};
use crate::{Notes, Review, Thoroughness};

/// A game that is ready to be stored.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Listed {
    /// Its text.
    pub pgn: String,
    /// What a list shows of it.
    pub listing: Listing,
}

/// What is needed to show, sort, find and choose a game without reading it.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// A checksum of the start and the moves, by which copies are found. Browsers store it, so it
    /// never changes.
    pub line: String,
    /// The players and the result, or a study's title.
    pub heading: String,
    /// White and Black.
    pub players: [ListedPlayer; 2],
    /// As PGN writes it.
    #[ts(type = r#""1-0" | "0-1" | "1/2-1/2" | "*""#)]
    pub result: String,
    /// The side that won.
    pub winner: Option<Side>,
    /// As much as is known of `2026-03-01`.
    pub date: Option<String>,
    /// When it began, in milliseconds since 1970, if the tags give both the day and the time.
    pub time: Option<i64>,
    /// How fast it was played.
    pub speed: Option<Speed>,
    /// The name of its opening, or of its variant.
    pub opening: Option<String>,
    /// Its event or study.
    pub event: Option<String>,
    /// The length of its main line.
    pub plies: usize,
    /// The review that it holds.
    pub review: Thoroughness,
    /// Whether its scores are known to be right, so that a report need not check them.
    pub is_checked: bool,
    /// Whether it was played in Portcullis.
    pub is_played_here: bool,
    /// The user's side, if it was played against Portcullis.
    pub played_as: Option<Side>,
}

/// One side of a game in a list.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedPlayer {
    /// The player's name, or else the side's.
    pub name: String,
    /// The player's rating, or the engine's level.
    pub rating: Option<u16>,
    /// In percent, once the game is reviewed.
    pub accuracy: Option<u8>,
}

impl Listed {
    /// It searches nothing.
    pub fn of(record: &Record) -> Self {
        Self { pgn: record.to_string(), listing: Listing::of(record) }
    }

    /// For a game whose review was made here. Only the scores of other programs are still in doubt.
    pub fn of_own(record: &Record) -> Self {
        let mut listed = Self::of(record);
        let plies = Notes::read(record).plies;
        listed.listing.is_checked = plies.iter().all(|ply| ply.is_own_score || ply.score.is_none());
        listed
    }
}

impl Listing {
    fn of(record: &Record) -> Self {
        let (game, review, names) = (record.game(), Review::recall(record), player_names(record));
        let date = GameDate::of(record);
        let player = |side: Color| ListedPlayer {
            name: names[side as usize].clone(),
            rating: record.known_tag(&format!("{side}Elo")).and_then(|elo| elo.trim().parse().ok()),
            accuracy: review.as_ref().and_then(|it| it.accuracy(side)).map(|it| it.round() as u8),
        };
        let played = played_here(record);
        Self {
            line: line_checksum(record),
            heading: view::heading(record),
            players: Color::ALL.map(player),
            result: record.result.to_string(),
            winner: if let Outcome::Win(side) = record.result { Some(side.into()) } else { None },
            date: date.map(|date| date.to_string().replace('.', "-")),
            time: date.filter(|date| date.is_whole()).zip(time_of_day(record)).and_then(timestamp),
            speed: Speed::of(record),
            opening: match record.variant() {
                Variant::Chess960 => Some("Chess960".to_owned()),
                Variant::Standard => Opening::of(&game).map(|opening| opening.name.to_owned()),
            },
            event: record.known_tag("Event").map(str::to_owned),
            plies: game.history().len(),
            review: Thoroughness::of(record),
            is_checked: false,
            is_played_here: played.is_some(),
            played_as: played.and_then(|state| state.engine_side).map(|engine| (!engine).into()),
        }
    }
}

/// The game, if it was saved under the event and the names that Portcullis gives its own.
pub(super) fn played_here(record: &Record) -> Option<GameState> {
    let state = GameState::from_record(record);
    let saved = state.to_record();
    let is_own = ["Event", "White", "Black"].iter().all(|name| saved.tag(name) == record.tag(name));
    is_own.then_some(state)
}

fn line_checksum(record: &Record) -> String {
    let start = fen::write(&record.start);
    let board_and_turn = start.split(' ').take(2).map(str::to_owned);
    let moves = Item::moves(&record.items).flatten();
    let names = moves.map(|mv| coordinate::write(mv, Variant::Chess960).to_string());
    format!("{:x}", checksum(board_and_turn.chain(names)))
}

fn timestamp((date, seconds): (GameDate, u32)) -> Option<i64> {
    let [(year, month, day), _] = date.span();
    let day = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into())?;
    Some(day.and_hms_opt(0, 0, 0)?.and_utc().timestamp_millis() + 1000 * i64::from(seconds))
}
