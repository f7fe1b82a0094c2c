//! A review in parts, for workers that share no memory, as a browser's do.

use std::io;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::analyst::Analyst;
use crate::findings::Findings;
use crate::review::Review;
use crate::segment::{Segment, segments};
use portcullis_engine::chess::{Game, Move};
use portcullis_engine::search::Score;

/// One part of a game's review, made in small steps on the caller's thread, which needs
/// [`STACK_BYTES`](portcullis_engine::search::STACK_BYTES) of stack. The parts together come to the
/// same as a [`Reviewer`](crate::Reviewer)'s review.
pub struct ReviewPart {
    segment: Segment,
    analyst: Analyst,
    positions: usize,
}

/// What a part has found of one position, in a form that can be sent.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
pub struct SentFindings {
    score: i32,
    line: Vec<u16>,
    rivals: Vec<SentFindings>,
}

impl ReviewPart {
    /// How many parts a game has.
    pub fn count(game: &Game) -> usize {
        segments(game).len()
    }

    /// The part of a number, from 0. It will spend about `nodes` on the average position.
    pub fn new(game: &Game, number: usize, nodes: u64) -> io::Result<Self> {
        let range = segments(game).into_iter().nth(number).ok_or(io::ErrorKind::InvalidInput)?;
        let (positions, analyst) = (range.len(), Analyst::new(nodes)?);
        Ok(Self { segment: Segment::new(game, range, nodes), analyst, positions })
    }

    /// Searches one position, or returns what was found once there is none left.
    pub fn step(&mut self) -> Option<Vec<SentFindings>> {
        let is_done = !self.segment.step(&mut self.analyst);
        is_done.then(|| self.segment.findings().iter().map(SentFindings::of).collect())
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.segment.progress() / self.positions as f64
    }

    /// The review, from what all the parts have found, in their order. There is none if that is not
    /// about this game.
    pub fn assemble(game: &Game, found: &[SentFindings], nodes: u64) -> Option<Review> {
        let findings: Vec<_> = found.iter().map(SentFindings::findings).collect();
        let positions = game.history().iter().map(|(before, _)| before).chain([game.position()]);
        let fits = findings.len() == game.history().len() + 1
            && positions.zip(&findings).all(|(position, found)| found.is_legal_in(position));
        fits.then(|| Review::new(game, &findings, nodes))
    }
}

impl SentFindings {
    fn of(Findings { score, line, rivals }: &Findings) -> Self {
        Self {
            score: score.centipawns(),
            line: line.iter().map(|mv| mv.bits()).collect(),
            rivals: rivals.iter().map(Self::of).collect(),
        }
    }

    fn findings(&self) -> Findings {
        Findings {
            score: Score::ZERO + self.score,
            line: self.line.iter().map_while(|&bits| Move::from_bits(bits)).collect(),
            rivals: self.rivals.iter().map(Self::findings).collect(),
        }
    }
}
