//! One result, in the standard opcodes of EPD.
//!
//! `ce` is on the shown scale. So other programs can compare it with their own, and it keeps its
//! meaning when the network changes.

use crate::chess::{Move, Position};
use crate::notation::epd::Record;
use crate::search::{Analysis, MAX_PLY, Score};

/// EPD scores a mate as this, less its plies.
const MATE: i32 = 32_767;
/// Above this a score of EPD is a mate.
const LEAST_MATE: i32 = 32_000;

/// A result that was read from the file.
pub struct Kept {
    pub depth: u8,
    /// On the search's scale.
    pub score: Score,
    /// There is at least one.
    pub moves: Vec<Move>,
    /// Its place in the file. A later result has a greater one.
    pub order: usize,
}

impl Kept {
    /// The result in a record, if it has a whole one.
    pub fn read(record: &Record, order: usize) -> Option<Self> {
        let score = read_score(record.number("ce").ok()??)?.denormalized(&record.position);
        let moves = record.line("pv").ok().filter(|moves| !moves.is_empty())?;
        Some(Self { depth: depth_of(record)?, score, moves, order })
    }
}

pub fn depth_of(record: &Record) -> Option<u8> {
    Some(record.number::<u32>("acd").ok()??.min(MAX_PLY as u32) as u8)
}

impl Analysis {
    /// Puts the best line into the record of its root, in place of any earlier analysis. `pv` comes
    /// last, so that a line that was cut short is seen not to be whole.
    pub fn describe_in(&self, record: &mut Record) {
        let moves = self.lines.first().map_or(&[][..], |line| &line.moves);
        record.set("acd", self.depth);
        record.set("acn", self.nodes);
        record.set("acs", self.elapsed.as_secs());
        record.set("ce", write_score(self.score().normalized(&record.position)));
        record.remove("pm");
        record.remove("pv");
        if !moves.is_empty() {
            // A test suite keeps its own answers.
            let opcode = if record.problem() == Ok(None) { "bm" } else { "pm" };
            record.set_line(opcode, &moves[..1]);
            record.set_line("pv", moves);
        }
    }

    /// The record of this analysis of `root`.
    pub(super) fn to_record(&self, root: &Position) -> Record {
        let mut record = Record::new(*root);
        self.describe_in(&mut record);
        record
    }
}

fn write_score(score: Score) -> i32 {
    let centipawns = score.centipawns();
    score.mate_in_plies().map_or(centipawns, |plies| centipawns.signum() * (MATE - plies as i32))
}

fn read_score(written: i16) -> Option<Score> {
    let size = i32::from(written).abs();
    let score = if size > LEAST_MATE {
        usize::try_from(MATE - size).ok().filter(|&plies| plies <= MAX_PLY).map(Score::mate_at)
    } else {
        Some(Score::ZERO + size).filter(|&score| score <= Score::tablebase_win_at(0))
    };
    score.map(|score| if written < 0 { -score } else { score })
}
