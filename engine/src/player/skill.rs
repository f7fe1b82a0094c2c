//! What each `Human` level is made of. `docs/reference/levels.md` says how the ladder is fitted.

use super::Level;
use crate::chess::{Game, Role};
use crate::eval::{material, value};

/// How a `Human` level weighs its instinct, which is the model's prediction, against calculation.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The softmax temperature. Below 1, the likelier moves are played more often still.
    pub temperature: f32,
    /// What a whole point thrown away takes off a move's logit. At 0 the search has no say.
    pub care: f32,
    /// The length of the search, as a soft limit.
    pub nodes: u64,
    /// How many of the moves that it would like to play are checked, before it settles for the
    /// search's own choice.
    pub candidates: usize,
}

const fn rung(rating: u16, temperature: f32, care: f32, nodes: u64) -> (u16, Skill) {
    (rating, Skill { temperature, care, nodes, candidates: 5 })
}

const LADDER: [(u16, Skill); 13] = [
    rung(Level::WEAKEST, 1.08, 0.0, 300),
    rung(1000, 1.01, 0.0, 300),
    rung(1200, 0.98, 0.0, 300),
    rung(1400, 0.93, 0.6, 300),
    rung(1600, 0.89, 1.4, 350),
    rung(1800, 0.82, 3.0, 420),
    rung(2000, 0.76, 4.8, 450),
    rung(2200, 0.7, 7.5, 520),
    rung(2400, 0.67, 12.5, 650),
    rung(2600, 0.67, 22.0, 1000),
    rung(2800, 0.67, 37.0, 1650),
    rung(3100, 0.67, 200.0, 20_000),
    rung(Level::STRONGEST, 0.67, 2000.0, 2_000_000),
];

/// The temperature starts at 1, so that openings are as varied as people's, and reaches the level's
/// own after this many moves.
const OPENING_MOVES: f32 = 6.0;
/// Enough to mate a bare king, and to avoid stalemating it.
const DRILL_NODES: u64 = 6000;
const DRILL_CARE: f32 = 40.0;
/// Plies without a capture or pawn move, after which a player who is a piece up gets down to work.
const PATIENCE: u16 = 16;

impl Skill {
    /// A level's skill at this point of a game.
    pub fn new(level: Level, game: &Game) -> Self {
        let position = game.position();
        let mut skill = Self::at(level.elo());
        let progress =
            (f32::from(position.move_number().saturating_sub(1)) / OPENING_MOVES).min(1.0);
        skill.temperature = 1.0 + (skill.temperature - 1.0) * progress;

        // The model has no plan, so by itself it would let many won games drift into draws.
        let is_king_bare = !position.side(!position.turn()).has_several();
        let is_drifting = position.halfmove_clock() >= PATIENCE || game.occurrences(position) > 1;
        if material(position) >= value(Role::Knight) && (is_king_bare || is_drifting) {
            let halvings = level.drill_halvings();
            skill.nodes = skill.nodes.max(DRILL_NODES >> halvings);
            skill.care = skill.care.max(DRILL_CARE / f32::from(1u16 << halvings));
            if is_drifting {
                skill.candidates = 0;
            }
        }
        skill
    }

    /// Between two rungs the temperature follows a straight line, and the rest grow by a steady
    /// factor.
    fn at(rating: u16) -> Self {
        let above = LADDER.partition_point(|&(rung, _)| rung < rating).max(1);
        let (low_rating, low) = LADDER[above - 1];
        let (high_rating, high) = LADDER[above];
        let share = f32::from(rating - low_rating) / f32::from(high_rating - low_rating);
        let linear = |low: f32, high: f32| low + (high - low) * share;
        let geometric = |low: f32, high: f32| linear(low.ln_1p(), high.ln_1p()).exp_m1();
        Self {
            temperature: linear(low.temperature, high.temperature),
            care: geometric(low.care, high.care),
            nodes: geometric(low.nodes as f32, high.nodes as f32).round() as u64,
            ..low
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skill_rises_without_a_step() {
        for rating in Level::WEAKEST..Level::STRONGEST {
            let [low, high] = [rating, rating + 1].map(Skill::at);
            assert!((0.0..0.01).contains(&(low.temperature - high.temperature)), "{rating}");
            assert!((low.care..low.care * 1.02 + 0.02).contains(&high.care), "{rating}");
            assert!((low.nodes..=low.nodes + low.nodes / 50).contains(&high.nodes), "{rating}");
        }
    }
}
