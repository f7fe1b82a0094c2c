//! The player of a report on stored games.

use std::error::Error;

use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Record;
use serde::Deserialize;
use ts_rs::TS;

use super::read;
use crate::report::{Filter, Subject, review_holds};
use crate::view::Side;
use crate::{Review, Reviewer};

/// The one name of the user, who may have another on each site.
const USER: &str = "You";

/// What a report is to be about.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ReportRequest {
    /// The report refers to them by their places.
    pub games: Vec<ReportedGame>,
    /// With none, it is about the user, or else about the player who is in most games.
    pub name: Option<String>,
    /// Which of the player's games count.
    pub filter: Filter,
}

/// A stored game, for a report.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReportedGame {
    /// Its text.
    pub pgn: String,
    /// As its listing says.
    pub is_checked: bool,
    /// The user's side, if the report is about the user.
    pub side: Option<Side>,
}

impl ReportRequest {
    /// The player and their games, and the places of those whose reviews a search has now borne
    /// out. A review that it does not bear out is made again. `progress` is told the share of those
    /// searches that is done. Games with no review are left waiting.
    pub fn subject(
        &self,
        progress: impl Fn(f64),
    ) -> Result<(Subject, Vec<usize>), Box<dyn Error + Send + Sync>> {
        let records = self.games.iter().map(ReportedGame::record).collect::<Result<Vec<_>, _>>()?;
        let user = self.games.iter().any(|game| game.side.is_some()).then(|| USER.to_owned());
        let names = Vec::from_iter(self.name.clone().or(user));
        let mut subject = Subject::choose(&records, &names, &self.filter)?;
        let mut doubtful = Vec::new();
        for game in &mut subject.games {
            if self.games[game.index].is_checked {
                game.trust();
            } else if Review::recall(&records[game.index]).is_some() {
                doubtful.push(game);
            }
        }
        let (mut checked, count) = (Vec::new(), doubtful.len());
        for (done, game) in doubtful.into_iter().enumerate() {
            progress(done as f64 / count as f64);
            if review_holds(&records[game.index])? {
                game.trust();
            }
            if game.needs_analysis() {
                game.analyse(Reviewer::QUICK_NODES)?;
            } else {
                checked.push(game.index);
            }
        }
        Ok((subject, checked))
    }
}

impl ReportedGame {
    fn record(&self) -> Result<Record, super::Unreadable> {
        let mut record = read(&self.pgn)?;
        if let Some(side) = self.side {
            record.set_tag(&Color::from(side).to_string(), USER);
        }
        Ok(record)
    }
}
