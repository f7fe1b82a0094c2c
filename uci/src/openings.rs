//! `genfens N seed S book FILE`: random openings, as OpenBench asks for them before it generates
//! games.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::file::open_regular;
use portcullis_engine::notation::{decode, fen, pgn};
use portcullis_engine::random::Random;
use portcullis_engine::search::{Control, Limits, Searcher, Settings};

use crate::input::unquoted;

/// Random plies from the start, or from a book position; one more half the time, so that either
/// side may be to move.
const PLIES: usize = 8;
const PLIES_FROM_BOOK: usize = 3;
/// An opening is thrown away if a short search gives either side more than this, unless many in a
/// row have been.
const LOPSIDED: i32 = 300;
const PATIENCE: usize = 100;
const NODES: u64 = 2000;
/// The most lines or games that are kept of a book. OpenBench starts an engine on every core at once, and
/// its books have millions.
const SAMPLE_LINES: usize = 20_000;
/// Longer than any path, and than any line of an EPD file.
const MAX_TEXT_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Openings {
    count: u64,
    seed: u64,
    /// The book's path, and any words after it.
    book: Option<String>,
}

impl Openings {
    /// `book` is the whole of the line after the word `book`.
    pub fn parse(words: &[&str], book: &str) -> Result<Self, String> {
        let refusal = || {
            "expected 'genfens <count> seed <number> book <None, or an EPD or PGN file>'".to_owned()
        };
        let [count, "seed", seed, "book", first, ..] = *words else { return Err(refusal()) };
        let seed = seed.parse().or_else(|_| seed.parse().map(i64::cast_unsigned));
        let (Ok(count), Ok(seed)) = (count.parse(), seed) else { return Err(refusal()) };
        Ok(Self { count, seed, book: (first != "None").then(|| book.to_owned()) })
    }

    /// Gives each FEN to `emit`, unless `control` stops it.
    pub fn generate(&self, control: &Control, emit: &mut dyn FnMut(String)) -> Result<(), String> {
        let mut random = Random::new(self.seed);
        let starts = match &self.book {
            Some(text) => read_book(book_path(text), &mut random)?,
            None => vec![Position::start()],
        };
        let mut maker = OpeningMaker {
            starts,
            plies: if self.book.is_some() { PLIES_FROM_BOOK } else { PLIES },
            random,
            searcher: Searcher::new(1).map_err(|error| error.to_string())?,
        };
        for _ in (0..self.count).take_while(|_| !control.is_stopped()) {
            let opening =
                maker.fair_opening().ok_or("the book's positions leave no moves to play")?;
            emit(fen::write(&opening));
        }
        Ok(())
    }
}

struct OpeningMaker {
    starts: Vec<Position>,
    plies: usize,
    random: Random,
    searcher: Searcher,
}

impl OpeningMaker {
    fn fair_opening(&mut self) -> Option<Position> {
        for tries in 0..2 * PATIENCE {
            let start = self.random.choose(&self.starts)?;
            let plies = self.plies + self.random.below(2);
            if let Some(position) = start.after_random_moves(plies, &mut self.random)
                && (tries >= PATIENCE || self.lead(position) <= LOPSIDED)
            {
                return Some(position);
            }
        }
        None
    }

    /// The centipawns by which a short search puts either side ahead.
    fn lead(&mut self, position: Position) -> i32 {
        let mut limits = Limits::to_nodes(20 * NODES);
        limits.soft_nodes = Some(NODES);
        let game = Game::new(position);
        let settings = Settings::default();
        let analysis =
            self.searcher.search(&game, &settings, &limits, &Control::default(), &mut |_| {});
        analysis.score().centipawns().abs()
    }
}

/// A path may have spaces, and other words may follow it. So it is the longest run of words that
/// names a file, or else the whole text.
fn book_path(text: &str) -> &str {
    let ends = text.match_indices(char::is_whitespace).map(|(end, _)| end).chain([text.len()]);
    let candidates = ends.filter(|&end| end <= MAX_TEXT_BYTES).map(|end| unquoted(&text[..end]));
    candidates.rev().find(|path| Path::new(path).is_file()).unwrap_or(unquoted(text))
}

fn read_book(path: &str, random: &mut Random) -> Result<Vec<Position>, String> {
    let unreadable = |error| format!("cannot read {path}: {error}");
    let input = BufReader::new(open_regular(Path::new(path)).map_err(unreadable)?);
    if Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
        let mut ends = Reservoir::new(random);
        for game in pgn::Reader::new(input) {
            let game = game.map_err(unreadable)?.map_err(|damage| format!("{path}: {damage}"))?;
            ends.offer(|| *game.game().position());
        }
        return Ok(ends.kept);
    }
    let lines = sample_lines(input, random).map_err(unreadable)?;
    let mut positions = Vec::new();
    for (number, bytes) in lines {
        let line = decode(&bytes);
        let text = line.split(';').next().unwrap_or_default().trim();
        if !text.is_empty() {
            let reading = fen::read(text, Variant::Chess960)
                .map_err(|error| format!("{path}, line {number}: {error}"))?;
            positions.push(reading.position);
        }
    }
    Ok(positions)
}

/// Up to [`SAMPLE_LINES`] lines with their numbers.
fn sample_lines(mut input: impl BufRead, random: &mut Random) -> io::Result<Vec<(usize, Vec<u8>)>> {
    let mut sample = Reservoir::new(random);
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        match input.by_ref().take(MAX_TEXT_BYTES as u64).read_until(b'\n', &mut line)? {
            0 => break,
            MAX_TEXT_BYTES => return Err(io::Error::other(format!("line {number} is too long"))),
            _ => sample.offer(|| (number, line.clone())),
        }
    }
    Ok(sample.kept)
}

/// Reservoir sampling: keeps up to [`SAMPLE_LINES`] items, each as likely as another.
struct Reservoir<'a, T> {
    kept: Vec<T>,
    offered: usize,
    random: &'a mut Random,
}

impl<'a, T> Reservoir<'a, T> {
    fn new(random: &'a mut Random) -> Self {
        Self { kept: Vec::new(), offered: 0, random }
    }

    fn offer(&mut self, item: impl FnOnce() -> T) {
        self.offered += 1;
        if self.offered <= SAMPLE_LINES {
            self.kept.push(item());
        } else if let Some(place) = self.kept.get_mut(self.random.below(self.offered)) {
            *place = item();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_book_of_games_gives_the_position_at_the_end_of_each() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/release/mated.pgn");
        let ends = read_book(path, &mut Random::new(1)).unwrap();
        assert!(ends.len() == 1 && ends[0].is_checkmate());
    }

    #[test]
    fn a_large_book_is_sampled_evenly_in_bounded_memory() {
        let book: String = (1..=10 * SAMPLE_LINES).map(|number| format!("{number}\n")).collect();
        let sample = sample_lines(book.as_bytes(), &mut Random::new(1)).unwrap();
        assert_eq!(sample.len(), SAMPLE_LINES);
        let mut by_tenth = [0; 10];
        for (number, line) in sample {
            assert_eq!(line, format!("{number}\n").as_bytes());
            by_tenth[(number - 1) / SAMPLE_LINES] += 1;
        }
        let expected = SAMPLE_LINES / 10;
        assert!(by_tenth.iter().all(|count| expected.abs_diff(*count) < 200), "{by_tenth:?}");
    }
}
