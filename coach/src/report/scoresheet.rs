//! As much of a recorded game as a report needs.

use std::time::Duration;

use crate::drill::is_set_puzzle;
use crate::notes::{Edition, NotedMove, NotedScore, Notes};
use portcullis_engine::chess::{Color, Move};
use portcullis_engine::notation::clock::{self, TimeControl};
use portcullis_engine::notation::pgn::{Item, Record};

const MAX_NAME_LENGTH: usize = 60;
/// The tags that tell one game from another with the same moves.
const IDENTITY: [&str; 9] =
    ["White", "Black", "Event", "Site", "Link", "Date", "Round", "UTCTime", "EndTime"];

/// A game's tags, moves and clocks, and whatever analysis it came with.
pub struct Scoresheet {
    /// Its items are only the moves.
    pub(crate) record: Record,
    /// For each ply, what the mover's clock showed after it.
    pub(super) clocks: Vec<Option<Duration>>,
    /// For each ply; or none, if their scores cannot be trusted.
    pub(super) notes: Vec<NotedMove>,
    pub(super) first_score: Option<NotedScore>,
    /// Whether Portcullis has given the reasons for the errors.
    pub(super) has_reasons: bool,
}

impl Scoresheet {
    /// It searches nothing.
    pub fn read(record: &Record) -> Self {
        let clock =
            |group: &[Item]| group.iter().filter_map(Item::comment).find_map(clock::from_comment);
        let groups = Item::groups(&record.items).filter(|group| matches!(group[0], Item::Move(_)));
        let items = record.game().history().iter().map(|&(_, mv)| Item::Move(mv)).collect();
        let mut sheet = Self {
            record: Record { tags: record.tags.clone(), items, ..*record },
            clocks: groups.map(clock).collect(),
            notes: Vec::new(),
            first_score: None,
            has_reasons: false,
        };
        sheet.take_notes(record);
        sheet
    }

    /// An unsealed review does not say which scale its scores are on.
    pub(super) fn take_notes(&mut self, record: &Record) {
        let Notes { edition, first_score, mut plies, .. } = Notes::read(record);
        plies.truncate(self.record.items.len());
        self.has_reasons = matches!(edition, Some(Edition::Sealed { .. }));
        if !self.has_reasons && plies.iter().any(|noted| noted.is_own_score) {
            plies.clear();
        }
        (self.notes, self.first_score) = (plies, first_score);
    }

    /// Whether it has moves that people played.
    pub(super) fn is_game(&self) -> bool {
        self.moves().flatten().next().is_some() && !is_set_puzzle(&self.record)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Option<Move>> {
        Item::moves(&self.record.items)
    }

    /// A player's name, or else the side's.
    pub(crate) fn player(&self, side: Color) -> String {
        let side = side.to_string();
        let name = self.record.known_tag(&side).unwrap_or(&side).trim();
        name.chars().take(MAX_NAME_LENGTH).collect::<String>().replace(char::is_control, " ")
    }

    /// As `2026.03.01`, or as much of that as is known.
    pub(super) fn date(&self) -> Option<String> {
        let date = ["UTCDate", "Date"].iter().find_map(|name| self.record.known_tag(name))?;
        let parts = date.split(['.', '-', '/']).map_while(|part| part.trim().parse::<u16>().ok());
        let parts: Vec<_> = parts.take(3).map(|number| format!("{number:02}")).collect();
        parts.first().is_some_and(|year| year.len() == 4).then(|| parts.join("."))
    }

    /// What sorts games by when they were played.
    pub(super) fn time(&self) -> (Option<String>, Option<String>) {
        let time = ["UTCTime", "Time"].iter().find_map(|name| self.record.known_tag(name));
        (self.date(), time.map(str::to_owned))
    }

    pub(super) fn time_control(&self) -> Option<TimeControl> {
        TimeControl::from_tag(self.record.tag("TimeControl")?)
    }

    /// The game's address on the web.
    pub(super) fn link(&self) -> Option<&str> {
        let mut values = ["Link", "Site"].iter().filter_map(|name| self.record.tag(name));
        values.find(|value| value.starts_with("https://"))
    }

    /// Whether a flag fell, in the words of the standard or of Chess.com.
    pub(super) fn ended_on_time(&self) -> bool {
        let termination = self.record.tag("Termination").unwrap_or_default().to_lowercase();
        termination == "time forfeit" || termination.ends_with("won on time")
    }

    /// What is the same in two copies of one game.
    pub(super) fn identity(&self) -> (Vec<Option<String>>, u64, Vec<Option<u16>>) {
        let tags = IDENTITY.map(|name| self.record.known_tag(name).map(str::to_owned));
        (tags.into(), self.record.start.key(), self.moves().map(|mv| mv.map(Move::bits)).collect())
    }
}
