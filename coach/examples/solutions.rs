//! Reviews the games on standard input at so many nodes, and prints each key moment as a FEN with
//! the moves that solve it. `scripts/solutions.py` has another engine test those.

use std::error::Error;
use std::io::stdin;

use portcullis_coach::Reviewer;
use portcullis_engine::chess::Color;
use portcullis_engine::notation::{fen, pgn, san};

fn main() -> Result<(), Box<dyn Error>> {
    let nodes = std::env::args().nth(1).ok_or("give the number of nodes")?.parse()?;
    let reviewer = Reviewer::new(0, nodes)?;
    for entry in pgn::Reader::new(stdin().lock()) {
        let Ok(record) = entry? else { continue };
        let review = reviewer.review(&[record.game()], &|_| {}).remove(0);
        for ply in review.key_moments(&Color::ALL) {
            let error = &review.plies[ply];
            let names = error.solutions.iter().map(|&mv| san::write(&error.before, mv));
            println!("{};{}", fen::write(&error.before), names.collect::<Vec<_>>().join(" "));
        }
    }
    Ok(())
}
