//! Holds a game's scores against a short search.
//!
//! Scores may be in other units than they seem, or from the other side's point of view, or of a move
//! that has since been corrected. But a short search is often wrong itself, so a position in which
//! it disagrees is searched again, and for longer, before the scores are blamed.

use std::io;

use super::scoresheet::Annotations;
use crate::analyst::Analyst;
use crate::findings::for_white;
use crate::mark::ERRORS;
use crate::{NotedScore, Notes, chances};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::search::Score;

/// The nodes for every position, and then for those that are still in dispute.
const SEARCHES: [u64; 3] = [300, 8_000, 150_000];
/// A score is in dispute if its winning chances differ from the search's by this many points of 100.
/// A knight in a level game is worth about 30.
const DISPUTE: f32 = 22.0;
/// No program overlooks a mate in one, so there the scores may differ by only this many.
const DISPUTE_OF_MATE: f32 = 5.0;
/// Scores are misread if another reading leaves no more than this share of their squared
/// differences from the search's.
const BETTER_FIT: f32 = 0.5;
/// A mate counts as so many centipawns.
const MATE: i32 = 3000;

/// Whether a short search bears out whatever scores a record has, and any review in it is still of
/// its moves. It searches on the caller's thread, which needs
/// [`STACK_BYTES`](portcullis_engine::search::STACK_BYTES) of stack.
pub fn review_holds(record: &Record) -> io::Result<bool> {
    Ok(!Notes::read(record).is_stale && scores_hold(&record.game(), &Annotations::read(record))?)
}

/// Two opinions of one position, both for White.
struct Opinions {
    mover: Color,
    /// In centipawns.
    noted: i32,
    /// In winning chances.
    searched: f32,
}

pub fn scores_hold(game: &Game, annotations: &Annotations) -> io::Result<bool> {
    let mut analyst = Analyst::new(SEARCHES[1])?;
    let mut noted = Vec::from_iter(annotations.scores());
    let mut opinions = Vec::new();
    // Backwards, so that a search knows what the game went on to reveal.
    let mut game = game.clone();
    while let Some(score) = noted.pop() {
        while game.history().len() > noted.len() && game.undo() {}
        // Programs differ on a draw that could be claimed.
        let Some(score) = score.filter(|_| game.ending().is_none()) else { continue };
        let noted = match score {
            NotedScore::Centipawns(centipawns) => centipawns.clamp(-MATE, MATE),
            NotedScore::Mate(moves) => MATE * moves.signum(),
        };
        let mut searches = (SEARCHES.iter())
            .map(|&nodes| for_white(analyst.study(&game, nodes).score, game.position()));
        let Some(searched) = searches.find(|&searched| agree(noted, searched)) else {
            log::debug!("no search bears out the score after {} plies", game.history().len());
            return Ok(false);
        };
        opinions.push(Opinions {
            mover: game.position().turn(),
            noted,
            searched: chances(searched),
        });
    }
    Ok(!is_misread(&opinions))
}

fn gap(noted: i32, searched: f32) -> f32 {
    (chances(Score::from_centipawns(noted)) - searched).abs()
}

fn agree(noted: i32, searched: Score) -> bool {
    let is_mate_in_one = searched.mate_in_moves().is_some_and(|moves| moves.abs() == 1);
    gap(noted, chances(searched)) < if is_mate_in_one { DISPUTE_OF_MATE } else { DISPUTE }
}

/// Whether the scores fit clearly better when they are read in another way: for another side, in
/// other units, or as those of the position before or after. In a level game such a slip puts no
/// score in dispute, and yet it makes errors of sound moves.
fn is_misread(opinions: &[Opinions]) -> bool {
    let misfit = |reading: Reading| -> f32 {
        opinions.windows(3).map(|near| gap(reading(near), near[1].searched).powi(2)).sum()
    };
    let as_written = misfit(|near| near[1].noted);
    // Differences that add up to less than an inaccuracy mark no move, and some other reading often
    // fits them by chance.
    let [.., (inaccuracy, _)] = ERRORS;
    as_written >= inaccuracy.powi(2)
        && OTHER_READINGS.into_iter().any(|reading| misfit(reading) < BETTER_FIT * as_written)
}

/// White's centipawns in the middle one of three positions.
type Reading = fn(&[Opinions]) -> i32;

const OTHER_READINGS: [Reading; 7] = [
    |near| -near[1].noted,
    |near| if near[1].mover == Color::White { -near[1].noted } else { near[1].noted },
    |near| if near[1].mover == Color::Black { -near[1].noted } else { near[1].noted },
    |near| near[1].noted / 2,
    |near| near[1].noted * 2,
    |near| near[0].noted,
    |near| near[2].noted,
];
