//! Reviews whole games: on all threads, or a search at a time on the caller's.

use std::io;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::analyst::Analyst;
use super::findings::Findings;
use super::judgement::Judged;
use super::notes::{play, visit_variations, without_review};
use super::ply::{NamedLines, Ply};
use super::review::{RecordReview, Review};
use super::segment::{RELEVANT_PLIES, Segment, excerpt, segments};
use portcullis_engine::chess::{Game, Move, Position};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::search::STACK_BYTES;

/// Reviews games on threads of its own.
///
/// ```
/// use portcullis_coach::{FaultKind, Mark, Review, Reviewer};
/// use portcullis_engine::chess::Color;
/// use portcullis_engine::notation::pgn::Reader;
///
/// let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
/// let mut record = Reader::new(pgn.as_bytes()).next().unwrap()??;
/// let reviewer = Reviewer::new(1, Reviewer::QUICK_NODES)?;
/// let mut review = reviewer.review(&[record.game()], &|_| {}).remove(0);
///
/// let blunder = &review.plies[review.key_moments(&[Color::Black])[0]];
/// assert_eq!(blunder.label(), "3... Nf6??");
/// assert_eq!((blunder.mark, blunder.kind), (Some(Mark::Blunder), Some(FaultKind::AllowedMate)));
/// assert!(review.accuracy(Color::White) > review.accuracy(Color::Black));
///
/// // The review goes into the PGN, and comes back from it with no search.
/// review.annotate(&mut record);
/// assert!(record.to_string().contains("Nf6 $4"));
/// let recalled = Review::recall(&record).unwrap();
/// assert_eq!(recalled.summary(Color::Black), review.summary(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reviewer {
    pool: ThreadPool,
    analysts: Vec<Mutex<Analyst>>,
    nodes: u64,
}

impl Reviewer {
    /// The nodes for the average position, with which the marks were measured.
    pub const DEFAULT_NODES: u64 = 180_000;
    /// The nodes for a quick review.
    pub const QUICK_NODES: u64 = Self::DEFAULT_NODES / 8;

    /// It spends about `nodes` on the average position. Zero threads means one for each core.
    pub fn new(threads: usize, nodes: u64) -> io::Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = builder.build().map_err(io::Error::other)?;
        let analysts = (0..pool.current_num_threads()).map(|_| Analyst::new(nodes).map(Mutex::new));
        Ok(Self { analysts: analysts.collect::<io::Result<_>>()?, pool, nodes })
    }

    /// How many threads it has.
    pub fn threads(&self) -> usize {
        self.analysts.len()
    }

    /// A review of each game. `progress` is told the share that is done.
    pub fn review(&self, games: &[Game], progress: &(dyn Fn(f64) + Sync)) -> Vec<Review> {
        let progress = Progress::new(games.iter().map(positions).sum(), progress);
        let review = |game| self.review_game(game, NamedLines::Excused, &progress);
        self.pool.install(|| games.par_iter().with_max_len(1).map(review).collect())
    }

    /// A review of each record: of its game, or of its position if it is only a `FEN` tag, and with
    /// `checks_variations` of every variation that people have written into it. That checks a
    /// repertoire, so an opening's name then excuses no error, in the main line either.
    pub fn review_records(
        &self,
        records: &[&Record],
        checks_variations: bool,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Vec<RecordReview> {
        let games: Vec<_> = records.iter().map(|record| record.game()).collect();
        let variations: Vec<_> = records.iter().map(|record| Variation::all_in(record)).collect();
        let checked = variations.iter().flatten().filter(|_| checks_variations);
        let total = games.iter().map(positions).chain(checked.map(Variation::positions)).sum();
        let progress = Progress::new(total, progress);
        let named_lines = if checks_variations { NamedLines::Checked } else { NamedLines::Excused };
        let review = |index: usize| {
            let (game, variations) = (&games[index], &variations[index]);
            let checked = if checks_variations { &variations[..] } else { &[] };
            let is_position =
                game.history().is_empty() && records[index].known_tag("FEN").is_some();
            let check = |variation| self.check(variation, &progress);
            RecordReview {
                main_line: self.review_game(game, named_lines, &progress),
                variations: checked.par_iter().with_max_len(1).map(check).collect(),
                unchecked_variations: variations.len() - checked.len(),
                position: is_position.then(|| self.study(game)),
            }
        };
        self.pool.install(|| (0..games.len()).into_par_iter().with_max_len(1).map(review).collect())
    }

    fn review_game(&self, game: &Game, named_lines: NamedLines, progress: &Progress) -> Review {
        Review::with(game, &self.search_from(game, 0, progress), self.nodes, named_lines)
    }

    fn check(&self, variation: &Variation, progress: &Progress) -> Vec<Judged> {
        let game = variation.game();
        let findings = self.search_from(&game, variation.first_ply, progress);
        let judge = |(ply, pair): (_, &[_])| {
            Ply::of(&game, ply, &pair[0], &pair[1]).judge_with(NamedLines::Checked)
        };
        (variation.first_ply..).zip(findings.windows(2)).map(judge).collect()
    }

    /// What is found of a game's positions, from the one before `first_ply` to the last.
    fn search_from(&self, game: &Game, first_ply: usize, progress: &Progress) -> Vec<Findings> {
        let ranges = segments(&excerpt(game, first_ply..game.history().len()));
        let search = |range: Range<usize>| {
            self.search(game, first_ply + range.start..first_ply + range.end, progress)
        };
        ranges.into_par_iter().with_max_len(1).flat_map_iter(search).collect()
    }

    fn search(&self, game: &Game, range: Range<usize>, progress: &Progress) -> Vec<Findings> {
        let mut analyst = self.analyst();
        let mut segment = Segment::new(game, range, self.nodes);
        let mut told = 0.0;
        loop {
            let goes_on = segment.step(&mut analyst);
            progress.advance(segment.progress() - told);
            told = segment.progress();
            if !goes_on {
                return segment.findings().to_vec();
            }
        }
    }

    /// The score and best line of a game's last position.
    fn study(&self, game: &Game) -> Findings {
        let mut analyst = self.analyst();
        analyst.clear();
        analyst.study(game, self.nodes)
    }

    /// The one that belongs to this thread.
    fn analyst(&self) -> MutexGuard<'_, Analyst> {
        let analyst = &self.analysts[self.pool.current_thread_index().unwrap_or(0)];
        analyst.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Counts the positions that are done, on any thread, and tells a listener their share.
struct Progress<'a> {
    done: Mutex<f64>,
    total: f64,
    listener: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Progress<'a> {
    fn new(total: f64, listener: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { done: Mutex::new(0.0), total, listener }
    }

    fn advance(&self, positions: f64) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += positions;
        (self.listener)(f64::min(*done / self.total, 1.0));
    }
}

/// A variation with the moves that lead to it. A repertoire has thousands, so each becomes a
/// [`Game`] only while it is searched.
struct Variation {
    start: Position,
    moves: Vec<Option<Move>>,
    /// Where its own moves begin among those.
    first_ply: usize,
}

impl Variation {
    fn all_in(record: &Record) -> Vec<Self> {
        let mut variations = Vec::new();
        visit_variations(&mut without_review(record), |game, first_ply, _| {
            let skipped = first_ply.saturating_sub(RELEVANT_PLIES);
            let plies = &game.history()[skipped..];
            variations.push(Self {
                start: plies.first().map_or(*game.position(), |&(before, _)| before),
                moves: plies.iter().map(|&(_, mv)| mv).collect(),
                first_ply: first_ply - skipped,
            });
        });
        variations
    }

    fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().for_each(|&mv| play(&mut game, mv));
        game
    }

    fn positions(&self) -> f64 {
        (self.moves.len() - self.first_ply + 1) as f64
    }
}

/// The review of one game, made in small steps on the caller's thread, which needs
/// [`STACK_BYTES`] of stack. It comes to the same as a [`Reviewer`]'s. Drop it to cancel.
///
/// ```
/// # use portcullis_coach::Reviewing;
/// # use portcullis_engine::chess::Game;
/// let mut reviewing = Reviewing::new(&Game::default(), 1000)?;
/// let review = loop {
///     match reviewing.step() {
///         Some(review) => break review,
///         None => assert!(reviewing.progress() <= 1.0),
///     }
/// };
/// assert!(review.plies.is_empty());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reviewing {
    game: Game,
    analyst: Analyst,
    nodes: u64,
    /// The segments that are not done, the next one last.
    waiting: Vec<Segment>,
    findings: Vec<Findings>,
}

impl Reviewing {
    /// It will spend about `nodes` on the average position.
    pub fn new(game: &Game, nodes: u64) -> io::Result<Self> {
        let ranges = segments(game).into_iter().rev();
        Ok(Self {
            game: game.clone(),
            analyst: Analyst::new(nodes)?,
            nodes,
            waiting: ranges.map(|range| Segment::new(game, range, nodes)).collect(),
            findings: Vec::new(),
        })
    }

    /// Searches one position, or returns the review once there is none left.
    pub fn step(&mut self) -> Option<Review> {
        while let Some(segment) = self.waiting.last_mut() {
            if segment.step(&mut self.analyst) {
                return None;
            }
            self.findings.extend_from_slice(segment.findings());
            self.waiting.pop();
        }
        Some(Review::new(&self.game, &self.findings, self.nodes))
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let begun = self.waiting.last().map_or(0.0, Segment::progress);
        (self.findings.len() as f64 + begun) / positions(&self.game)
    }
}

fn positions(game: &Game) -> f64 {
    game.history().len() as f64 + 1.0
}
