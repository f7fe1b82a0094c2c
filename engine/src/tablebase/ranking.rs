//! Sorts the moves at the root by what the tables say. The search then chooses among the best, as
//! it would anywhere, which keeps the play natural: the shortest way to a capture is often to throw
//! away a queen.

use super::resistance::chance_of_error;
use super::{Tablebase, Wdl};
use crate::chess::{Game, Move, Position};

/// The search may choose any winning move that reaches a zeroing move with the count still within
/// this.
const LEISURE: u32 = 60;
/// A loser who can drive the count this high plays for the fifty-move rule and nothing else.
const FIFTY_IN_SIGHT: u32 = 80;
/// Each ply that a loss lasts is one more occasion to go wrong, worth this chance.
const CHANCE_PER_PLY: f32 = 0.005;
/// Moves that set at least this share of the best move's problems count as equal.
const NEARLY_AS_TESTING: f32 = 0.9;

/// How good a root move is. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    pub wdl: Wdl,
    /// Whether it is among the best ways to reach that result.
    pub is_preferred: bool,
    /// Without DTZ tables, it cannot be told whether a win comes in time unless the move itself
    /// zeroes the count.
    pub is_certain: bool,
}

pub struct Ranking {
    /// One for each move.
    pub standings: Vec<Standing>,
    /// Whether the best moves are sure to make progress, so that the search need not probe.
    pub has_distances: bool,
}

/// What the tables say of one move.
struct Probe {
    wdl: Wdl,
    /// The fifty-move count when the next zeroing move has been played, if the DTZ table is there.
    final_count: Option<u32>,
    /// How often the position after it has occurred before.
    repeats: usize,
    after: Position,
}

impl Tablebase {
    /// `None` unless the tables know the result of every move. Resistance is skipped once
    /// `is_hurried`.
    pub(crate) fn rank(
        &self,
        game: &Game,
        moves: &[Move],
        is_hurried: &dyn Fn() -> bool,
    ) -> Option<Ranking> {
        self.tables_for(game.position())?;
        let probes =
            moves.iter().map(|&mv| self.probe_move(game, mv)).collect::<Option<Vec<_>>>()?;
        let best = probes.iter().map(|probe| probe.wdl).max()?;
        let contenders = || probes.iter().filter(|probe| probe.wdl == best);
        let has_distances = contenders().all(|probe| probe.final_count.is_some());
        if best < Wdl::Draw && !has_distances && self.fifty_move_rule {
            // The count may yet save it, which only the search can see.
            return None;
        }
        let longest = contenders().filter_map(|probe| probe.final_count).max();
        // The count up to which a winning move is as good as the quickest. After any repetition
        // only the quickest will do: the distance then falls with every move, so no position can
        // come a third time.
        let may_dawdle = game.repeated_keys().is_empty();
        let leisure = |probe: &Probe, count| {
            if count > 0 && may_dawdle { LEISURE + probe.repeats as u32 } else { 0 }
        };

        let merit = |probe: &Probe| match probe.final_count.filter(|_| has_distances) {
            _ if probe.wdl != best => f32::MIN,
            Some(count) if best > Wdl::Draw => -(count.max(leisure(probe, count)) as f32),
            None if best > Wdl::Draw => -(probe.repeats as f32),
            Some(count) if best < Wdl::Draw && longest >= Some(FIFTY_IN_SIGHT) => {
                -1.0 / (1 + count) as f32
            }
            _ if is_hurried() => 0.0,
            _ => self.resistance(probe),
        };
        let merits: Vec<_> = probes.iter().map(merit).collect();
        let most = merits.iter().copied().fold(f32::MIN, f32::max);
        let standing = |(probe, merit): (&Probe, f32)| Standing {
            wdl: probe.wdl,
            is_preferred: merit >= most.min(most * NEARLY_AS_TESTING),
            is_certain: probe.final_count.is_some()
                || !self.fifty_move_rule
                || probe.after.halfmove_clock() == 0,
        };
        Some(Ranking {
            standings: probes.iter().zip(merits).map(standing).collect(),
            has_distances,
        })
    }

    fn probe_move(&self, game: &Game, mv: Move) -> Option<Probe> {
        let after = game.position().after(mv);
        let repeats = game.occurrences(&after);
        let count = u32::from(game.position().halfmove_clock()) + 1;
        let probe = |wdl, final_count| Some(Probe { wdl, final_count, repeats, after });
        if after.is_checkmate() {
            return probe(Wdl::Win, Some(0));
        } else if repeats >= 2
            || after.is_dead()
            || self.fifty_move_rule && after.halfmove_clock() >= 100
        {
            return probe(Wdl::Draw, Some(count));
        }
        let wdl = -self.wdl(&after)?;
        if wdl == Wdl::Draw || after.halfmove_clock() == 0 {
            return probe(wdl, Some(count));
        }
        let final_count = self.distance_to_zeroing(&after).map(|plies| count + plies);
        // The count of a mate in one is never rounded.
        let is_too_slow = self.fifty_move_rule
            && final_count > Some(100)
            && !(count < 100 && after.has_mate_in_one());
        match wdl {
            Wdl::Win if is_too_slow => probe(Wdl::CursedWin, final_count),
            Wdl::Loss if is_too_slow => probe(Wdl::BlessedLoss, final_count),
            _ => probe(wdl, final_count),
        }
    }

    /// The opponent's chance of going wrong after a move that does not win. One that it has passed
    /// before is easier.
    fn resistance(&self, probe: &Probe) -> f32 {
        if probe.repeats >= 2 {
            return 0.0;
        }
        let delay = if probe.wdl < Wdl::Draw {
            self.distance_to_zeroing(&probe.after).unwrap_or(0)
        } else {
            0
        };
        (chance_of_error(self, &probe.after) + CHANCE_PER_PLY * delay as f32)
            / (1 + 2 * probe.repeats) as f32
    }
}
