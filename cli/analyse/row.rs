//! A result as data, which is what JSON and CSV print.

use portcullis_engine::chess::{Move, Position};
use portcullis_engine::notation::{coordinate, fen, san};
use portcullis_engine::search::{Bound, Line};
use serde::Serialize;

use super::analysts::Analysed;
use super::positions::Origin;

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(flatten)]
    pub origin: &'a Origin,
    pub id: Option<String>,
    pub fen: String,
    pub depth: u8,
    pub nodes: u64,
    pub best: Option<Named>,
    pub played: Option<Named>,
    pub solved: Option<bool>,
    pub lines: Vec<Scored>,
}

/// A move in both notations.
#[derive(Serialize)]
pub struct Named {
    pub uci: String,
    pub san: String,
}

/// A line. Its score is for the side to move, and is either `cp` or `mate`.
#[derive(Serialize)]
pub struct Scored {
    pub cp: Option<i32>,
    pub mate: Option<i32>,
    /// `None` if the score is exact.
    pub bound: Option<&'static str>,
    pub uci: Vec<String>,
    pub san: Vec<String>,
}

impl<'a> Row<'a> {
    pub fn new(analysed: &'a Analysed) -> Self {
        let Analysed { task, analysis, .. } = analysed;
        let root = task.game.position();
        let named = |mv| Named {
            uci: coordinate::write(mv, root.variant_needed()),
            san: san::write(root, mv),
        };
        Self {
            origin: &task.origin,
            id: task.record.text("id"),
            fen: fen::write(root),
            depth: analysis.depth,
            nodes: analysis.nodes,
            best: analysis.best_move().map(named),
            played: task.played.map(named),
            solved: analysed.is_solved(),
            lines: analysis.lines.iter().map(|line| Scored::new(root, line)).collect(),
        }
    }
}

impl Scored {
    fn new(root: &Position, line: &Line) -> Self {
        let mate = line.score.mate_in_moves();
        let mut position = *root;
        let play = |&mv: &Move| {
            let name = san::write(&position, mv);
            position = position.after(mv);
            name
        };
        Self {
            cp: mate.is_none().then(|| line.score.normalized(root).centipawns()),
            mate,
            bound: match line.bound {
                Bound::Exact => None,
                Bound::Lower => Some("lower"),
                Bound::Upper => Some("upper"),
            },
            uci: line
                .moves
                .iter()
                .map(|&mv| coordinate::write(mv, root.variant_needed()))
                .collect(),
            san: line.moves.iter().map(play).collect(),
        }
    }
}
