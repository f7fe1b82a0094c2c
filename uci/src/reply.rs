//! From the search's typed reports to `info` and `bestmove` lines.

use std::time::Duration;

use portcullis_engine::chess::{Move, Position, Square, Variant};
use portcullis_engine::notation::coordinate;
use portcullis_engine::search::{Analysis, Bound, Line, Report, Score};
use vampirc_uci::{UciInfoAttribute as Attribute, UciMessage, UciMove, UciSquare};

use crate::engine::Engine;
use crate::output::Output;

/// Iterations deeper than this that come quicker than `MIN_INTERVAL` are those of a solved
/// position, and are not shown.
const FLOOD_DEPTH: u8 = 24;
const MIN_INTERVAL: Duration = Duration::from_millis(50);

/// Prints the reports of one search.
pub struct Reporter<'a> {
    output: &'a Output,
    position: Position,
    variant: Variant,
    shows_wdl: bool,
    shows_normalized: bool,
    /// When the next iteration of a solved position may be shown.
    next_due: Duration,
}

impl<'a> Reporter<'a> {
    pub fn new(output: &'a Output, position: Position, engine: &Engine) -> Self {
        Self {
            output,
            position,
            variant: engine.variant,
            shows_wdl: engine.shows_wdl,
            shows_normalized: engine.shows_normalized(),
            next_due: Duration::ZERO,
        }
    }

    pub fn report(&mut self, report: &Report) {
        match report {
            Report::Progress(now) if now.depth > FLOOD_DEPTH && now.elapsed < self.next_due => {}
            Report::Progress(now) => self.lines(now),
            Report::Considering { depth, mv, number, .. } => {
                self.output.send(UciMessage::Info(vec![
                    Attribute::Depth(*depth),
                    Attribute::CurrMove(uci_move(*mv, self.variant)),
                    any("currmovenumber", number),
                ]))
            }
            Report::Searching { depth, nodes, elapsed, hash_fullness, .. } => {
                self.output.send(UciMessage::Info(vec![
                    Attribute::Depth(*depth),
                    Attribute::Nodes(*nodes),
                    speed(*nodes, *elapsed),
                    Attribute::HashFull(*hash_fullness),
                    time(*elapsed),
                ]))
            }
            Report::Note(text) => self.output.remark(text),
            _ => {}
        }
    }

    pub fn lines(&mut self, analysis: &Analysis) {
        self.next_due = analysis.elapsed + MIN_INTERVAL;
        for (number, line) in (1..).zip(&analysis.lines) {
            self.output.send(self.info(analysis, number, line));
        }
    }

    fn info(&self, analysis: &Analysis, number: u16, line: &Line) -> UciMessage {
        let shown =
            if self.shows_normalized { line.score.normalized(&self.position) } else { line.score };
        let mut attributes = vec![
            Attribute::Depth(analysis.depth),
            Attribute::SelDepth(analysis.selective_depth),
            Attribute::MultiPv(number),
            score(shown, line.bound),
        ];
        if self.shows_wdl {
            let [win, draw, loss] = line.wdl(&self.position);
            attributes.push(any("wdl", format!("{win} {draw} {loss}")));
        }
        attributes.extend([
            Attribute::Nodes(analysis.nodes),
            speed(analysis.nodes, analysis.elapsed),
            Attribute::HashFull(analysis.hash_fullness),
            Attribute::TbHits(analysis.tablebase_hits),
            time(analysis.elapsed),
        ]);
        if !line.moves.is_empty() {
            attributes.push(Attribute::Pv(
                line.moves.iter().map(|&mv| uci_move(mv, self.variant)).collect(),
            ));
        }
        UciMessage::Info(attributes)
    }
}

fn score(shown: Score, bound: Bound) -> Attribute {
    let mate = shown.mate_in_moves().map(|moves| moves.clamp(-127, 127) as i8);
    // Any `Some` prints the bound, even `Some(false)`.
    let flag = |flagged| (bound == flagged).then_some(true);
    let cp = mate.is_none().then_some(shown.centipawns());
    Attribute::Score { cp, mate, lower_bound: flag(Bound::Lower), upper_bound: flag(Bound::Upper) }
}

fn speed(nodes: u64, elapsed: Duration) -> Attribute {
    Attribute::Nps((u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64)
}

fn time(elapsed: Duration) -> Attribute {
    Attribute::Time(vampirc_uci::Duration::from_std(elapsed).unwrap_or_default())
}

/// For attributes that the serializer lacks or misspells.
fn any(name: &str, value: impl ToString) -> Attribute {
    Attribute::Any(name.into(), value.to_string())
}

fn uci_move(mv: Move, variant: Variant) -> UciMove {
    let square =
        |square: Square| UciSquare::from((b'a' + square.file()) as char, square.rank() + 1);
    let promotion = mv.promotion().and_then(|role| role.letter().to_string().parse().ok());
    UciMove { from: square(mv.from()), to: square(coordinate::target(mv, variant)), promotion }
}

pub fn best_move(analysis: &Analysis, variant: Variant) -> String {
    let mut moves =
        analysis.lines.iter().take(1).flat_map(|line| &line.moves).map(|&mv| uci_move(mv, variant));
    match moves.next() {
        Some(best_move) => UciMessage::BestMove { best_move, ponder: moves.next() }.to_string(),
        // The serializer has no null move.
        None => "bestmove 0000".into(),
    }
}
