//! The review as one HTML page, which needs no network and no server.
//!
//! `page.html` is made from `web/review` by `scripts/web review-page`, and committed so that cargo
//! needs no Node.

use portcullis_coach::Review;
use portcullis_coach::view::ReviewPage;
use portcullis_engine::notation::pgn::Record;

/// A game takes some 50 KB, and a browser reads them all at once.
const MAX_GAMES: usize = 200;

#[derive(Default)]
pub struct Page(ReviewPage);

impl Page {
    pub fn add(&mut self, record: &Record, review: &Review) {
        if self.0.games.len() < MAX_GAMES {
            self.0.add(record, review);
        } else {
            self.0.omitted += 1;
        }
    }

    pub fn to_html(&self) -> String {
        let data = serde_json::to_string(&self.0).expect("a view is plain data");
        // Without a `<`, no text of a game can end its element.
        include_str!("page.html").replacen("{data}", &data.replace('<', "\\u003c"), 1)
    }
}

/// The page of one game, whose record may or may not have been annotated with its review.
pub fn page_of(record: &Record, review: &Review) -> String {
    let mut page = Page::default();
    page.add(record, review);
    page.to_html()
}
