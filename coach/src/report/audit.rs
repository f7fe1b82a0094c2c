//! Holds a game's scores against a short search.
//!
//! Scores may be in other units than they seem, or from the other side's point of view, or of a move
//! that has since been corrected. But a short search is often wrong itself, so a position in which
//! it disagrees is searched again, and for longer, before the scores are blamed.

use std::io;

use super::scoresheet::Annotations;
use crate::analyst::Analyst;
use crate::{NotedScore, Notes, chances};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::search::Score;

/// The nodes for every position, and then for those that are still in dispute.
const SEARCHES: [u64; 3] = [300, 8_000, 150_000];
/// A score is in dispute if its winning chances differ from the search's by this many points of 100.
/// A knight in a level game is worth about 30.
const DISPUTE: f32 = 22.0;
/// Scores are from another point of view if turning them round leaves no more than this share of
/// their differences from the search's.
const BETTER_FIT: f32 = 0.7;

/// Whether a short search bears out whatever scores a record has, and any review in it is still of
/// its moves. It searches on the caller's thread, which needs
/// [`STACK_BYTES`](portcullis_engine::search::STACK_BYTES) of stack.
pub fn review_holds(record: &Record) -> io::Result<bool> {
    Ok(!Notes::read(record).is_stale && scores_hold(&record.game(), &Annotations::read(record))?)
}

/// The winning chances of the side to move in one position.
struct Opinions {
    mover: Color,
    noted: f32,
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
        let mover = game.position().turn();
        let noted = chances_of(mover, score);
        let mut searches = SEARCHES.iter().map(|&nodes| chances(analyst.study(&game, nodes).score));
        let Some(searched) = searches.find(|searched| (searched - noted).abs() < DISPUTE) else {
            log::debug!("no search bears out the score after {} plies", game.history().len());
            return Ok(false);
        };
        opinions.push(Opinions { mover, noted, searched });
    }
    Ok(!is_turned_round(&opinions))
}

fn chances_of(side: Color, score: NotedScore) -> f32 {
    let whites = match score {
        NotedScore::Centipawns(centipawns) => chances(Score::from_centipawns(centipawns)),
        NotedScore::Mate(moves) => 50.0 + 50.0 * moves.signum() as f32,
    };
    if side == Color::White { whites } else { 100.0 - whites }
}

/// In a level game a wrong sign puts no score in dispute, and yet it makes errors of sound moves.
fn is_turned_round(opinions: &[Opinions]) -> bool {
    let misfit = |turned: &[Color]| -> f32 {
        let gap = |it: &Opinions| {
            (it.searched - if turned.contains(&it.mover) { 100.0 - it.noted } else { it.noted })
                .abs()
        };
        opinions.iter().map(gap).sum()
    };
    let views: [&[Color]; 3] = [&[Color::White], &[Color::Black], &Color::ALL];
    views.into_iter().any(|turned| misfit(turned) < BETTER_FIT * misfit(&[]))
}
