//! Playing strengths from a beginner's up, and what each means in the `Engine` style.
//!
//! An `Engine` level never plays a random move. It plays the best that it can find with three
//! failings: it looks only so far, it overlooks some moves when it looks ahead, and it misjudges
//! positions. All is counted in nodes, so a level is the same on any computer.

use crate::chess::Position;
use crate::search::{Handicap, Limits};

/// A rating and the failings that were measured to give it. `docs/reference/levels.md` has the method.
struct Rung {
    elo: f64,
    nodes: f64,
    misjudgement: f64,
    oversight: f64,
}

const fn rung(elo: u16, nodes: u32, misjudgement: u16, oversight: u16) -> Rung {
    Rung {
        elo: elo as f64,
        nodes: nodes as f64,
        misjudgement: misjudgement as f64,
        oversight: oversight as f64,
    }
}

const LADDER: [Rung; 11] = [
    rung(Level::WEAKEST, 25, 88, 465),
    rung(800, 41, 76, 332),
    rung(1000, 67, 64, 224),
    rung(1200, 103, 55, 145),
    rung(1400, 155, 49, 95),
    rung(1690, 270, 40, 50),
    rung(1970, 303, 36, 41),
    rung(2300, 395, 31, 27),
    rung(2710, 610, 25, 16),
    rung(3100, 1700, 14, 5),
    rung(Level::STRONGEST, 100_000, 0, 0),
];

/// An iteration may run to this many times the level's nodes.
const OVERRUN: u64 = 8;
/// Mating a bare king is a drill that a player knows by heart from this rating up; below it, only
/// in part.
const DRILLED_ELO: u16 = 1000;
const DRILL_NODES: u64 = 20_000;
/// The rating points from one `Skill Level` to the next.
const SKILL_STEP: u16 = 120;

/// A limit on playing strength: a rating, on the scale of the player's [`Style`](super::Style).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u16);

impl Level {
    /// The lowest rating.
    pub const WEAKEST: u16 = 600;
    /// The rating that stands for full strength.
    pub const STRONGEST: u16 = 3500;
    /// The `Skill Level` that stands for full strength.
    pub const TOP_SKILL: u8 = 20;

    /// The level nearest to a rating.
    pub fn new(elo: u16) -> Self {
        Self(elo.clamp(Self::WEAKEST, Self::STRONGEST))
    }

    /// The level of a `Skill Level`, from 0 to [`Level::TOP_SKILL`], which is full strength.
    pub fn of_skill(skill: u8) -> Self {
        let elo = Self::WEAKEST + SKILL_STEP * u16::from(skill);
        Self::new(if skill < Self::TOP_SKILL { elo } else { Self::STRONGEST })
    }

    /// Its rating.
    pub fn elo(self) -> u16 {
        self.0
    }

    /// Narrows `limits` for a move in `position`, and returns the failings to search with.
    pub(super) fn restrict(self, position: &Position, limits: &mut Limits, seed: u64) -> Handicap {
        let Rung { nodes, misjudgement, oversight, .. } = self.rung();
        let mut nodes = nodes as u64;
        let mut handicap = Handicap { seed, ..Handicap::NONE };
        if position.side(!position.turn()).has_several() {
            handicap.misjudgement = misjudgement as i32;
            handicap.oversight = oversight as usize;
        } else {
            nodes = nodes.max(DRILL_NODES >> self.drill_halvings());
        }
        limits.soft_nodes = limits.soft_nodes.into_iter().chain([nodes]).min();
        limits.nodes = limits.nodes.into_iter().chain([(nodes * OVERRUN).max(DRILL_NODES)]).min();
        handicap
    }

    /// How many times its effort in mating a bare king is halved.
    pub(super) fn drill_halvings(self) -> u16 {
        DRILLED_ELO.saturating_sub(self.0) / 100
    }

    /// Between two rungs, nodes grow by a steady factor and the other failings shrink in a straight
    /// line.
    fn rung(self) -> Rung {
        let elo = f64::from(self.0);
        let above = LADDER.partition_point(|rung| rung.elo < elo).max(1);
        let low = &LADDER[above - 1];
        let high = &LADDER[above];
        let share = (elo - low.elo) / (high.elo - low.elo);
        let between = |low: f64, high: f64| low + (high - low) * share;
        Rung {
            elo,
            nodes: between(low.nodes.ln(), high.nodes.ln()).exp().round(),
            misjudgement: between(low.misjudgement, high.misjudgement).round(),
            oversight: between(low.oversight, high.oversight).round(),
        }
    }
}
