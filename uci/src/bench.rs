//! A fixed set of searches. Its node count changes only when the search or evaluation does, and its
//! speed is the engine's.

use std::io;
use std::time::Duration;

use portcullis_engine::chess::{Game, Variant};
use portcullis_engine::cpu::instruction_set;
use portcullis_engine::notation::fen;
use portcullis_engine::search::{Control, Limits, Searcher, Settings};

use crate::engine::DEFAULT_HASH;

/// The start, and positions from every stage of Portcullis's games against itself.
const POSITIONS: &str = include_str!("bench.fen");
const DEPTH: u8 = 14;

/// Prints a line for each position, and last `<nodes> nodes <nps> nps`. No option affects it. If
/// `control` stops it, there is no total.
pub fn bench(
    depth: Option<u8>,
    control: &Control,
    print: &mut dyn FnMut(String),
) -> io::Result<()> {
    let limits = Limits::to_depth(depth.unwrap_or(DEPTH));
    let mut searcher = Searcher::new(DEFAULT_HASH)?;
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    print(format!("Instructions: {}", instruction_set()));
    for text in POSITIONS.lines() {
        let reading = fen::read(text, Variant::Standard).map_err(io::Error::other)?;
        let game = Game::new(reading.position);
        searcher.clear();
        let analysis = searcher.search(&game, &Settings::default(), &limits, control, &mut |_| {});
        if control.is_stopped() {
            return Ok(());
        }
        print(format!("{:9}  {text}", analysis.nodes));
        nodes += analysis.nodes;
        time += analysis.elapsed;
    }
    print(format!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64().max(1e-6)));
    Ok(())
}
