//! Proves that material is won against every defence.
//!
//! A line shows one defence, and the search chose it for its score: it may give up a pawn that
//! could have been kept, or throw a queen away to put off a mate. So before a gain is claimed, a
//! small search that counts only material tries all the defender's moves against the attacker's
//! forcing ones. What it cannot prove within its nodes is not claimed.

use std::cmp::Reverse;

use super::playout::{is_en_prise, reach, worth};
use portcullis_engine::chess::{Bitboard, Move, Position, Role};
use portcullis_engine::eval::{exchange_gains, material, value};

/// The positions that one proof may visit, and the plies of its longest line.
const NODES: u32 = 6_000;
const MAX_PLIES: usize = 20;
/// So many checks of the defender's are answered without using up the attacker's moves.
const SPITE_CHECKS: u8 = 2;
/// The most moves in a [`winning_line`].
const LINE_MOVES: usize = 3;
/// A gain that only a mate reaches.
pub const MATE: i32 = 100_000;
pub const PAWN: i32 = value(Role::Pawn);

/// What is left to a branch of the proof.
#[derive(Clone, Copy)]
struct Allowance {
    ply: usize,
    /// The attacker's moves, besides captures that reach the goal at once.
    moves: usize,
    checks: u8,
}

struct Proof<'a> {
    /// The balance of material that the attacker must reach, unless it mates.
    goal: i32,
    /// Moves that are tried though they force nothing.
    plan: &'a [Move],
    nodes: u32,
    /// For each ply, the move that last worked there.
    killers: [Option<Move>; MAX_PLIES],
}

/// Whether the first move of `plan` mates or gains so many centipawns by force, in about as many
/// moves as that has. Only the first need be legal.
pub fn wins(position: &Position, plan: &[Move], gain: i32) -> bool {
    let mut proof = Proof::new(position, gain, plan);
    let after = position.after(plan[0]);
    let mut depths =
        (0..=plan.len() / 2 + 2).map(|moves| Allowance { ply: 1, moves, checks: SPITE_CHECKS });
    depths.any(|left| proof.defend(&after, left))
}

/// The quickest way to mate or gain so many centipawns by force, within so many `moves`.
pub fn winning_move(position: &Position, gain: i32, moves: usize) -> Option<Move> {
    quickest(position, gain, moves, &[]).map(|(_, mv)| mv)
}

/// As [`winning_move`], with the moves that it takes.
fn quickest(position: &Position, gain: i32, moves: usize, plan: &[Move]) -> Option<(usize, Move)> {
    let mut proof = Proof::new(position, gain, plan);
    let wins =
        |&moves: &usize| proof.attack(position, Allowance { ply: 0, moves, checks: SPITE_CHECKS });
    let moves = (0..=moves).find(wins)?;
    Some((moves, proof.killers[0]?))
}

/// A short line that mates or gains so many centipawns by force, against the longest resistance.
/// It may begin with a quiet attack.
pub fn winning_line(position: &Position, gain: i32) -> Option<Vec<Move>> {
    let mut attacks = position.legal_moves();
    attacks
        .retain(|&mv| attacks_a_dearer_man(position, mv) && !is_idle_underpromotion(position, mv));
    let (mut moves, mut mv) = quickest(position, gain, LINE_MOVES, &attacks)?;
    let (mut position, goal) = (*position, material(position) + gain);
    let mut line = vec![mv];
    while moves > 0 {
        position = position.after(mv);
        let resist = |defence: Move| {
            let next = position.after(defence);
            let (left, mv) = quickest(&next, goal - material(&next), moves - 1, &[])?;
            Some(((left, -prize(&next, mv)), defence, mv))
        };
        let defences = position.legal_moves().into_iter().filter_map(resist);
        let Some(((left, _), defence, next)) = defences.max_by_key(|&(rank, ..)| rank) else {
            break;
        };
        line.extend([defence, next]);
        (position, moves, mv) = (position.after(defence), left, next);
    }
    Some(line)
}

impl<'a> Proof<'a> {
    fn new(start: &Position, gain: i32, plan: &'a [Move]) -> Self {
        Self { goal: material(start) + gain, plan, nodes: NODES, killers: [None; MAX_PLIES] }
    }

    /// Whether the attacker, who is to move, can reach the goal.
    fn attack(&mut self, position: &Position, left: Allowance) -> bool {
        let lack = self.goal - material(position);
        let is_harried = position.in_check() && left.checks > 0;
        if lack <= 0 && !is_harried {
            return !position.is_checkmate();
        }
        if self.nodes == 0 || left.ply + 1 >= MAX_PLIES {
            return false;
        }
        self.nodes -= 1;
        let next = Allowance {
            ply: left.ply + 1,
            moves: left.moves.saturating_sub(usize::from(!is_harried)),
            checks: left.checks - u8::from(is_harried),
        };
        let mut moves = position.legal_moves();
        let may_flee = left.moves > 1 && left.ply > 0;
        let loose = if may_flee { loose_pieces(position) } else { Bitboard::EMPTY };
        moves.retain(|&mv| match left.moves {
            _ if is_idle_underpromotion(position, mv) && !self.plan.contains(&mv) => false,
            _ if position.in_check() || prize(position, mv) >= lack => true,
            0 => false,
            1 => position.after(mv).in_check(),
            _ => {
                let is_flight = loose.contains(mv.from()) && exchange_gains(position, mv, 0);
                is_flight || self.plan.contains(&mv) || is_forcing(position, mv)
            }
        });
        self.order(position, &mut moves, left.ply);
        let winner = moves.into_iter().find(|&mv| self.defend(&position.after(mv), next));
        self.killers[left.ply] = winner.or(self.killers[left.ply]);
        winner.is_some()
    }

    /// Whether the attacker can reach the goal, whatever the defender now plays.
    fn defend(&mut self, position: &Position, left: Allowance) -> bool {
        let is_reached = -material(position) >= self.goal;
        if !is_reached && !position.in_check() && left.moves == 0 {
            return false;
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return position.in_check();
        }
        if is_reached {
            moves.retain(|&mv| {
                !position.is_quiet(mv) || left.checks > 0 && position.after(mv).in_check()
            });
        }
        self.order(position, &mut moves, left.ply);
        let next = Allowance { ply: left.ply + 1, ..left };
        let defence = moves.into_iter().find(|&mv| !self.attack(&position.after(mv), next));
        self.killers[left.ply] = defence.or(self.killers[left.ply]);
        defence.is_none()
    }

    fn order(&self, position: &Position, moves: &mut [Move], ply: usize) {
        moves.sort_by_cached_key(|&mv| {
            let is_planned = self.plan.get(ply) == Some(&mv);
            let haul = prize(position, mv);
            let is_sound = haul > 0 && exchange_gains(position, mv, 0);
            Reverse((self.killers[ply] == Some(mv), is_planned, is_sound, haul))
        });
    }
}

/// The centipawns that a move takes or promotes to.
pub fn prize(position: &Position, mv: Move) -> i32 {
    let growth = mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn));
    position.victim(mv).map_or(0, value) + growth
}

/// Whether it makes less than a queen, other than a knight with check. It may reach a goal too, but
/// nobody would play it.
pub fn is_idle_underpromotion(position: &Position, mv: Move) -> bool {
    match mv.promotion() {
        None | Some(Role::Queen) => false,
        Some(role) => role != Role::Knight || !position.after(mv).in_check(),
    }
}

fn attacks_a_dearer_man(position: &Position, mv: Move) -> bool {
    let after = position.after(mv);
    let mut targets = (reach(&after, mv.to()) & after.side(after.turn())).into_iter();
    targets.any(|man| worth(&after, man) > worth(&after, mv.to()))
}

/// The mover's pieces that would be lost if they stayed.
fn loose_pieces(position: &Position) -> Bitboard {
    let Some(idle) = position.after_pass() else { return Bitboard::EMPTY };
    let pieces = position.side(position.turn()) & !position.role(Role::Pawn) & position.threats();
    pieces.into_iter().filter(|&piece| is_en_prise(&idle, piece)).collect()
}

/// A capture, a promotion, a check, or a pawn's step to the seventh rank.
fn is_forcing(position: &Position, mv: Move) -> bool {
    let is_pawn = position.mover(mv).role() == Role::Pawn;
    !position.is_quiet(mv)
        || is_pawn && mv.to().seen_by(position.turn()).rank() == 6
        || position.after(mv).in_check()
}
