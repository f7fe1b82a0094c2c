//! The drill. A deck is always passed as its PGN, since another tab may have changed it.

use anyhow::{Context, Result};
use chrono::Local;
use portcullis_coach::Explanation;
use portcullis_coach::drill::{Attempt, Date, Deck, DeckCounts, DrillTally, MergeCounts};
use portcullis_coach::drill::{Question, Selection, Session, Solution};
use portcullis_coach::play::COACH_NODES;
use serde::Serialize;
use ts_rs::TS;

use crate::border::Calls;

pub fn offer(calls: &mut Calls) {
    calls.function("addPuzzles", add_puzzles);
    calls.function("countPuzzles", count_puzzles);
    calls.method("beginDrill", Drill::begin);
    calls.method("nextPuzzle", Drill::next_puzzle);
    calls.method("attempt", Drill::attempt);
    calls.method("drillHint", Drill::hint);
    calls.method("giveUp", Drill::give_up);
    calls.method("deletePuzzle", Drill::delete);
    calls.method("drillStatus", Drill::status);
    calls.method("storeDrill", Drill::store);
}

fn today() -> Date {
    Local::now().date_naive()
}

#[derive(Serialize, TS)]
struct MergedDeck {
    pgn: String,
    counts: MergeCounts,
    warnings: Vec<String>,
}

fn add_puzzles(deck: String, more: String) -> Result<MergedDeck> {
    let (mut deck, more) = (Deck::read(deck)?, Deck::read(more)?);
    let counts = deck.merge(&more);
    Ok(MergedDeck { pgn: deck.to_string(), counts, warnings: more.warnings })
}

fn count_puzzles(deck: String, selection: Selection) -> Result<DeckCounts> {
    Ok(Deck::read(deck)?.counts(&selection, today()))
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct DrillStatus {
    tally: DrillTally,
    /// Whether there is anything to store.
    has_news: bool,
}

#[derive(Serialize, TS)]
struct GradedDeck {
    pgn: String,
    /// When the puzzle that was graded is due again.
    due: Option<String>,
}

/// The session that is under way.
#[derive(Default)]
struct Drill(Option<Session>);

impl Drill {
    fn begin(&mut self, deck: String, selection: Selection) -> Result<()> {
        self.0 = Some(Session::new(Deck::read(deck)?.select(&selection, today()), COACH_NODES)?);
        Ok(())
    }

    fn session(&mut self) -> Result<&mut Session> {
        self.0.as_mut().context("no drill has begun")
    }

    fn next_puzzle(&mut self) -> Result<Option<Question>> {
        Ok(self.session()?.next_puzzle()?)
    }

    fn attempt(&mut self, text: String) -> Result<Option<Attempt>> {
        Ok(self.session()?.attempt(&text).transpose()?)
    }

    fn hint(&mut self) -> Result<Option<Explanation>> {
        Ok(self.session()?.hint())
    }

    fn give_up(&mut self) -> Result<Option<Solution>> {
        Ok(self.session()?.give_up())
    }

    fn delete(&mut self) -> Result<()> {
        self.session().map(Session::delete)
    }

    fn status(&mut self) -> Result<DrillStatus> {
        let session = self.session()?;
        Ok(DrillStatus { tally: session.tally(), has_news: session.has_news() })
    }

    fn store(&mut self, deck: String) -> Result<GradedDeck> {
        let mut deck = Deck::read(deck)?;
        let due = self.session()?.store(&mut deck, today());
        Ok(GradedDeck { pgn: deck.to_string(), due: due.map(|date| date.to_string()) })
    }
}
