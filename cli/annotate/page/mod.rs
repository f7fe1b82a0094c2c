//! The review as one HTML page, which needs no network and no server.
//!
//! `data` turns games into JSON, and the scripts beside it present that.

mod data;

use portcullis_engine::coach::Review;
use portcullis_engine::notation::pgn::Record;

/// A game takes some 50 KB, and a browser reads them all at once.
const MAX_GAMES: usize = 200;

const SCRIPT: &str = concat!(
    include_str!("elements.js"),
    include_str!("board.js"),
    include_str!("moves.js"),
    include_str!("chart.js"),
    include_str!("exercise.js"),
    include_str!("page.js"),
);

#[derive(Default)]
pub struct Page {
    /// Each as JSON.
    games: Vec<String>,
    omitted: usize,
}

impl Page {
    pub fn add(&mut self, record: &Record, review: &Review) {
        if self.games.len() < MAX_GAMES {
            self.games.push(data::game(record, review).to_string());
        } else {
            self.omitted += 1;
        }
    }

    pub fn to_html(&self) -> String {
        let marks = data::marks();
        let games = self.games.join(",\n");
        let data = format!(r#"{{"marks":{marks},"omitted":{},"games":[{games}]}}"#, self.omitted);
        // The data goes in last, so that no text of a game is taken for a placeholder. Without a
        // `<`, none can end the script either.
        include_str!("page.html")
            .replace("{style}", include_str!("page.css"))
            .replace("{men}", include_str!("men.svg"))
            .replace("{script}", SCRIPT)
            .replacen("{data}", &data.replace('<', "\\u003c"), 1)
    }
}

/// The page of one game, whose record may or may not have been annotated with its review.
pub fn page_of(record: &Record, review: &Review) -> String {
    let mut page = Page::default();
    page.add(record, review);
    page.to_html()
}
