//! `genfens N seed S book FILE`: random openings, as OpenBench asks for them before it generates
//! games.

use std::io::Read;
use std::path::Path;

use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::file::open_regular;
use portcullis_engine::notation::{decode, fen};
use portcullis_engine::random::Random;
use portcullis_engine::search::{Control, Limits, Searcher, Settings};

/// Random plies from the start, or from a book position; one more half the time, so that either
/// side may be to move.
const PLIES: usize = 8;
const PLIES_FROM_BOOK: usize = 3;
/// An opening is thrown away if a short search gives either side more than this, unless many in a
/// row have been.
const LOPSIDED: i32 = 300;
const PATIENCE: usize = 100;
const NODES: u64 = 2000;

#[derive(Clone, Debug, PartialEq)]
pub struct Openings {
    count: u64,
    seed: u64,
    book: Option<String>,
}

impl Openings {
    /// Words after the book's name are ignored.
    pub fn parse(words: &[&str]) -> Result<Self, String> {
        let refusal =
            || "expected 'genfens <count> seed <number> book <None or an EPD file>'".to_owned();
        let [count, "seed", seed, "book", book, ..] = *words else { return Err(refusal()) };
        let seed = seed
            .parse()
            .or_else(|_| seed.parse().map(i64::cast_unsigned))
            .map_err(|_| refusal())?;
        Ok(Self {
            count: count.parse().map_err(|_| refusal())?,
            seed,
            book: (book != "None").then(|| book.to_owned()),
        })
    }

    /// Gives each FEN to `emit`, for as long as that returns `true`.
    pub fn generate(&self, emit: &mut dyn FnMut(String) -> bool) -> Result<(), String> {
        let starts = self.book.as_deref().map_or(Ok(vec![Position::start()]), read_book)?;
        let plies = if self.book.is_some() { PLIES_FROM_BOOK } else { PLIES };
        let (mut random, mut searcher) =
            (Random::new(self.seed), Searcher::new(1).map_err(|error| error.to_string())?);
        let mut limits = Limits::to_nodes(20 * NODES);
        limits.soft_nodes = Some(NODES);
        let mut lead = |&position: &Position| {
            let analysis = searcher.search(
                &Game::new(position),
                &Settings::default(),
                &limits,
                &Control::default(),
                &mut |_| {},
            );
            analysis.score().centipawns().abs()
        };
        for _ in 0..self.count {
            let candidates = (0..2 * PATIENCE).filter_map(|tries| {
                Some((
                    tries,
                    random
                        .choose(&starts)?
                        .after_random_moves(plies + random.below(2), &mut random)?,
                ))
            });
            let mut fair = candidates
                .filter(|(tries, position)| *tries >= PATIENCE || lead(position) <= LOPSIDED);
            if !emit(fen::write(
                &fair.next().ok_or("the book's positions leave no moves to play")?.1,
            )) {
                break;
            }
        }
        Ok(())
    }
}

fn read_book(path: &str) -> Result<Vec<Position>, String> {
    let mut bytes = Vec::new();
    let read = open_regular(Path::new(path)).and_then(|mut file| file.read_to_end(&mut bytes));
    let text =
        read.map(|_| decode(&bytes)).map_err(|error| format!("cannot read {path}: {error}"))?;
    let lines = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let position = |(number, line): (u64, &str)| {
        let reading = fen::read(line.split(';').next().unwrap_or(line), Variant::Chess960);
        reading
            .map(|reading| reading.position)
            .map_err(|error| format!("{path}, line {number}: {error}"))
    };
    lines.map(position).collect()
}
