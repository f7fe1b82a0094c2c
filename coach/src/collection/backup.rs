//! One file with a user's games, puzzles and settings. It is PGN, so other programs open it too.
//!
//! Users keep these files, so their form never changes. The first line is an escape line, which PGN
//! readers pass over. The games follow, each with its id in a tag, and then the puzzles.
//!
//! ```text
//! %portcullis-backup {"format":1,"games":836,"puzzles":64,"settings":{"sound":false}}
//!
//! [Event "Casual game"]
//! [PortcullisId "mjv0x1c4k2p9"]
//! ```

use portcullis_engine::notation::pgn::{Reader, Record};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{StoredGame, read};

const SIGN: &str = "%portcullis-backup ";
const FORMAT: u32 = 1;
const ID_TAG: &str = "PortcullisId";
const MAX_ID_LENGTH: usize = 32;

/// The user's choices by name. The page gives them their meaning.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[ts(type = "Record<string, unknown>")]
pub struct BackupSettings(pub serde_json::Map<String, serde_json::Value>);

/// What a backup's first line says.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Heading {
    format: u32,
    /// With these counts, a file that was cut short can be told from a whole one.
    pub games: usize,
    pub puzzles: usize,
    pub settings: BackupSettings,
}

impl Heading {
    /// That of a text which begins a backup. The error is a clause.
    pub fn read(text: &str) -> Option<Result<Self, &'static str>> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let json = text.strip_prefix(SIGN)?.lines().next()?;
        Some(match serde_json::from_str::<Self>(json) {
            Ok(heading) if heading.format <= FORMAT => Ok(heading),
            Ok(_) => Err("a later version made this backup, so its settings are not restored"),
            Err(_) => Err("the backup's first line is damaged, so its settings are not restored"),
        })
    }
}

/// The beginning of a backup that has so many games, and ends with the text `deck`.
pub fn heading(games: usize, deck: &str, settings: BackupSettings) -> serde_json::Result<String> {
    let puzzles = Reader::new(deck.as_bytes()).flatten().count();
    let json = serde_json::to_string(&Heading { format: FORMAT, games, puzzles, settings })?;
    Ok(format!("{SIGN}{json}\n\n"))
}

/// A game as a backup holds it. Even one that cannot be read is saved.
pub fn entry(game: &StoredGame) -> String {
    let Ok(mut record) = read(&game.pgn) else { return game.pgn.clone() };
    record.set_tag(ID_TAG, &game.id);
    record.to_string()
}

/// Takes the id from a game of a backup.
pub(super) fn take_id(record: &mut Record) -> Option<String> {
    let place = record.tags.iter().position(|(name, _)| name.eq_ignore_ascii_case(ID_TAG))?;
    let (_, id) = record.tags.remove(place);
    let is_id = (1..=MAX_ID_LENGTH).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_id.then_some(id)
}
