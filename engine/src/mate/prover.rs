//! Depth-first proof-number search (df-pn), for a mate within a number of moves.
//!
//! It prunes nothing, so it misses no quiet key or zugzwang, and what it refutes is not there. Its
//! speed comes from order alone: it always works where the least is left to prove, which is where
//! the defender has the fewest replies.

use fearless_simd::Simd;

use super::estimate::{ENDLESS, Estimate};
use super::table::ProofTable;
use super::two_knights;
use crate::chess::{Color, Game, MAX_MOVES, Move, Position, Select, attacks};

/// Nodes between looks at the clock.
const POLL_INTERVAL: u64 = 2048;

/// First guesses at the work to prove a mate: for each of the defender's replies, for each square
/// that its king can run to, and for a position with the attacker to move. They decide only the
/// order of the work.
const REPLY_COST: u32 = 2;
const FLIGHT_COST: u32 = 4;
const ATTACK_COST: u32 = 4;

/// The time or the nodes have run out. What was learned stays in the table.
pub struct Interrupted;

pub struct Prover<'a, S> {
    simd: S,
    pub attacker: Color,
    /// Whether it tries only those moves of the attacker's that fit [`two_knights`]. What it proves
    /// is still a mate, but it may then miss one.
    pub keeps_to_two_knights_plan: bool,
    pub nodes: u64,
    /// The node count at which to give up for now.
    pub node_limit: u64,
    pub is_out_of_time: &'a dyn Fn() -> bool,
    next_poll: u64,
    table: ProofTable,
    /// The positions that the game has had twice, where a third time would draw.
    drawn_keys: Vec<u64>,
    /// The moves of every node on the current line, each node's after its parent's.
    children: Vec<(Move, Estimate)>,
    /// For each number of moves to go, the last defence that held.
    defences: [Option<Move>; 256],
}

impl<'a, S: Simd> Prover<'a, S> {
    pub fn new(
        simd: S,
        game: &Game,
        megabytes: usize,
        is_out_of_time: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            simd,
            attacker: game.position().turn(),
            keeps_to_two_knights_plan: false,
            nodes: 0,
            node_limit: 0,
            is_out_of_time,
            next_poll: 0,
            table: ProofTable::new(megabytes),
            drawn_keys: game.repeated_keys(),
            children: Vec::with_capacity(4 * MAX_MOVES),
            defences: [None; _],
        }
    }

    /// Settles whether the attacker can mate with `moves` more moves, when the side to move must
    /// play one of `choices`. The result comes with the move that decides it, or if all fail, with
    /// the one that holds out longest.
    pub fn settle(
        &mut self,
        position: &Position,
        choices: &[Move],
        moves: u8,
    ) -> Result<(Move, Estimate), Interrupted> {
        self.children.clear();
        for &mv in choices {
            let estimate = self.first_estimate(position, mv, moves);
            self.children.push((mv, estimate));
        }
        self.work_on_children(position, moves, 0, (ENDLESS, ENDLESS))?;
        let is_attacker = position.turn() == self.attacker;
        let rank = |&(_, child): &(Move, Estimate)| {
            (child.for_mover(is_attacker).0, if is_attacker { child.length } else { !child.length })
        };
        self.children.iter().copied().min_by_key(rank).ok_or(Interrupted)
    }

    /// Works on a node until one of its numbers, as the mover sees them, reaches its limit.
    fn visit(
        &mut self,
        position: &Position,
        moves: u8,
        limits: (u32, u32),
    ) -> Result<Estimate, Interrupted> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.nodes += 1;
                self.poll()?;
                let first = self.children.len();
                let nodes_before = self.nodes;
                let estimate = if self.last_defence_holds(position, moves) {
                    Estimate::REFUTED
                } else {
                    self.expand(position, moves);
                    self.work_on_children(position, moves, first, limits)?
                };
                self.children.truncate(first);
                self.table.put(
                    self.key(position, moves),
                    moves,
                    estimate,
                    self.nodes - nodes_before,
                );
                Ok(estimate)
            },
        )
    }

    /// Against a last move, most positions are saved by the reply that saved the one before.
    #[inline(always)]
    fn last_defence_holds(&self, position: &Position, moves: u8) -> bool {
        let defence = self.defences[1]
            .filter(|&mv| moves == 1 && position.turn() != self.attacker && position.is_legal(mv));
        defence.is_some_and(|mv| !position.after(mv).has_mate_in_one())
    }

    /// Lists the moves, up to the first that gives the mover its way.
    #[inline(always)]
    fn expand(&mut self, position: &Position, moves: u8) {
        let first = self.children.len();
        let is_attacker = position.turn() == self.attacker;
        position.for_each_move(Select::All, |mv| self.children.push((mv, Estimate::REFUTED)));
        for index in first..self.children.len() {
            let mv = self.children[index].0;
            self.children[index].1 = self.first_estimate(position, mv, moves);
            if self.children[index].1.for_mover(is_attacker).0 == 0 {
                return self.children.truncate(index + 1);
            }
        }
    }

    /// The mover needs one child to go its way, and its opponent needs them all. So work on the
    /// mover's easiest, until it is clearly harder than the next.
    #[inline(always)]
    fn work_on_children(
        &mut self,
        position: &Position,
        moves: u8,
        first: usize,
        limits: (u32, u32),
    ) -> Result<Estimate, Interrupted> {
        let is_attacker = position.turn() == self.attacker;
        loop {
            let mut easiest = first;
            let mut least = ENDLESS;
            let mut runner_up = ENDLESS;
            let mut total = 0;
            let mut longest = 0;
            for (index, (_, child)) in self.children.iter().enumerate().skip(first) {
                let (ours, theirs) = child.for_mover(is_attacker);
                runner_up = runner_up.min(ours.max(least));
                (easiest, least) = if ours < least { (index, ours) } else { (easiest, least) };
                total = (total + theirs).min(ENDLESS - 1);
                longest = longest.max(child.length);
            }
            match (least, total) {
                (0, _) if is_attacker => {
                    return Ok(Estimate::proven(self.children[easiest].1.length + 1));
                }
                (0, _) => {
                    self.defences[usize::from(moves)] = Some(self.children[easiest].0);
                    return Ok(Estimate::REFUTED);
                }
                (_, 0) => {
                    return Ok(if is_attacker {
                        Estimate::REFUTED
                    } else {
                        Estimate::proven(longest)
                    });
                }
                _ if least >= limits.0 || total >= limits.1 => {
                    return Ok(if is_attacker {
                        Estimate::open(least, total)
                    } else {
                        Estimate::open(total, least)
                    });
                }
                _ => {}
            }
            let (mv, child) = self.children[easiest];
            let room = limits.1 - total + child.for_mover(is_attacker).1;
            let child_limits = (room, limits.0.min(runner_up + runner_up / 2 + 1));
            self.children[easiest].1 =
                self.visit(&position.after(mv), moves - u8::from(is_attacker), child_limits)?;
        }
    }

    /// What is known of the position after `mv`, or else a guess.
    #[inline(always)]
    fn first_estimate(&mut self, position: &Position, mv: Move, moves: u8) -> Estimate {
        self.nodes += 1;
        let after = position.after(mv);
        let is_attacker = position.turn() == self.attacker;
        let left = moves - u8::from(is_attacker);
        let replies = if is_attacker || after.in_check() { after.count_moves() as u32 } else { 1 };
        if replies == 0 {
            return if is_attacker && after.in_check() {
                Estimate::proven(0)
            } else {
                Estimate::REFUTED
            };
        } else if left == 0
            || after.halfmove_clock() >= 100
            || after.is_dead()
            || self.drawn_keys.contains(&after.key())
            || self.keeps_to_two_knights_plan
                && is_attacker
                && !two_knights::is_on_course(&after, left)
        {
            return Estimate::REFUTED;
        } else if left == 1 && !is_attacker {
            return if after.has_mate_in_one() { Estimate::proven(1) } else { Estimate::REFUTED };
        }
        match self.table.get(self.key(&after, left), left) {
            Some(known) => known,
            None if is_attacker => {
                let cage = self.keeps_to_two_knights_plan.then(|| two_knights::cage(&after));
                let room = flight_squares(&after) + cage.unwrap_or(0);
                Estimate::open(REPLY_COST * replies + FLIGHT_COST * room, 1)
            }
            None => {
                let is_promising = after.in_check()
                    || position.victim(mv).is_some()
                    || Some(mv) == self.defences[usize::from(moves)];
                Estimate::open(ATTACK_COST, if is_promising { 1 } else { 2 })
            }
        }
    }

    /// Where the fifty-move rule could interfere, the count is part of the position.
    #[inline(always)]
    fn key(&self, position: &Position, moves: u8) -> u64 {
        let count = u64::from(position.halfmove_clock());
        let salt = self.attacker as u64
            + if count + 2 * u64::from(moves) >= 100 { 2 + 2 * count } else { 0 };
        position.key() ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Interrupted> {
        if self.nodes >= self.next_poll.min(self.node_limit) {
            if self.nodes >= self.node_limit || (self.is_out_of_time)() {
                return Err(Interrupted);
            }
            self.next_poll = self.nodes + POLL_INTERVAL;
        }
        Ok(())
    }
}

/// The number of squares that the mover's king can step to.
#[inline(always)]
fn flight_squares(position: &Position) -> u32 {
    let us = position.turn();
    (attacks::king(position.king(us)) & !position.side(us) & !position.threats()).len() as u32
}
