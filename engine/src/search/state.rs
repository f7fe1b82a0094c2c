//! What outlives one thread's search: the part that all threads share, and the part that each keeps
//! for next time.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;

use super::driver::time::TimeManager;
use super::kept::Recall;
use super::ordering::history::History;
use super::table::TranspositionTable;
use super::tree::correction::Corrections;
use super::{Control, Limits, MAX_PLY, Score, Settings};
use crate::chess::{AttackMaps, Game, Move};
use crate::eval::Accumulators;
use crate::memory::Paged;
use crate::platform::Instant;
use crate::tablebase::Ranking;

pub type Variation = ArrayVec<Move, MAX_PLY>;

/// What all the threads of one search see.
pub struct Shared<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub table: &'a TranspositionTable,
    pub corrections: &'a Corrections,
    pub root_moves: Vec<Move>,
    /// What the tablebases say of each of those.
    pub ranking: Option<Ranking>,
    /// The most men with which the search probes them.
    pub tablebase_men: usize,
    /// What the analysis file holds.
    pub recall: Option<&'a Recall>,
    /// The most men that a position may have for the tablebases or that file to know it.
    pub most_men_known: usize,
    pub time: TimeManager,
    pub started: Instant,
    /// The score of the last search for this side.
    pub previous_score: Option<Score>,
    /// Set when the main thread is done, to end the helpers.
    pub finished: AtomicBool,
    /// Brought up to date at each thread's polls.
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// What a thread keeps from one search to the next: what it has learned, and room to work in.
pub struct ThreadData {
    pub history: Paged<History>,
    pub accumulators: Accumulators,
    /// For each ply, those of the last position there that needed them.
    pub attack_maps: Vec<AttackMaps>,
    /// For each ply, the best line found from there.
    pub variations: Vec<Variation>,
}

impl ThreadData {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            history: Paged::new()?,
            accumulators: Accumulators::default(),
            attack_maps: vec![AttackMaps::BLANK; MAX_PLY + 1],
            variations: vec![Variation::new(); MAX_PLY + 1],
        })
    }
}
