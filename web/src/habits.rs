//! The report across games, and the puzzles that are set from it.

use anyhow::{Error, Result};
use portcullis_coach::Coach;
use portcullis_coach::collection::ReportRequest;
use portcullis_coach::drill::{Deck, candidates};
use portcullis_coach::play::COACH_NODES;
use portcullis_coach::report::{Habit, Report};
use serde::Serialize;
use ts_rs::TS;

use crate::border::{Calls, Channel};

/// How much of a call's searching is done, from 0 to 1.
const SHARE: Channel<f64> = Channel::new("reportShare");
/// A puzzle that has been set, as PGN.
const PUZZLE: Channel<String> = Channel::new("puzzle");

pub fn offer(calls: &mut Calls) {
    calls.function("report", report);
    calls.function("setPuzzles", set_puzzles);
    calls.channel(&SHARE);
    calls.channel(&PUZZLE);
}

#[derive(Serialize, TS)]
struct PageReport {
    report: Report,
    /// The places of the games whose reviews need not be checked again.
    checked: Vec<usize>,
}

fn report(request: ReportRequest) -> Result<PageReport> {
    let (subject, checked) = request.subject(|it| SHARE.emit(&it)).map_err(Error::from_boxed)?;
    Ok(PageReport { report: Report::new(&subject), checked })
}

/// Tries the player's errors that are not in `deck`: all, or those of one habit.
fn set_puzzles(request: ReportRequest, habit: Option<Habit>, deck: String) -> Result<()> {
    let (subject, _) = request.subject(|_| ()).map_err(Error::from_boxed)?;
    let (report, deck) = (Report::new(&subject), Deck::read(deck)?);
    let mut candidates = candidates(&subject, &report, habit);
    candidates.retain(|candidate| !deck.has(candidate.position()));
    let mut coach = Coach::new(COACH_NODES)?;
    for (done, candidate) in (1..).zip(&candidates) {
        if let Some(puzzle) = candidate.verify(&mut coach) {
            let mut found = Deck::default();
            found.add(puzzle);
            PUZZLE.emit(&found.to_string());
        }
        SHARE.emit(&(f64::from(done) / candidates.len() as f64));
    }
    Ok(())
}
