//! The accumulators: the hidden layer's sums, kept up to date along a line of play.
//!
//! A move switches only a few inputs, so each position's sums come from its parent's. That work is
//! lazy: it is put off until a position is evaluated, since many never are. A king move that
//! changes its side's perspective breaks the chain for that side alone, whose sums are then
//! refreshed.

use fearless_simd::Simd;

use super::kernel::{self, Block};
use super::layers::{EMBEDDED_BLOCKS, Network};
use super::refresh_cache::RefreshCache;
use super::shape::Perspective;
use crate::chess::{Color, Move, MoveKind, Piece, Position, Role, Square, Wing};

/// The longest line that can be followed, the starting position included.
pub const MAX_LINE: usize = 200;

type Man = (Piece, Square);

/// What a move does to the inputs.
#[derive(Clone, Copy)]
enum Change {
    Quiet { left: Man, arrived: Man },
    Capture { left: Man, arrived: Man, victim: Man },
    Castle { left: [Man; 2], arrived: [Man; 2] },
}

impl Change {
    #[inline(always)]
    fn of(before: &Position, mv: Move, after: &Position) -> Self {
        let mover = before.mover(mv);
        let left = (mover, mv.from());
        if mv.kind() == MoveKind::Castle {
            let us = before.turn();
            let rook = Piece::new(us, Role::Rook);
            let wing = Wing::of(mv.from(), mv.to());
            let arrived = [(mover, wing.king_target(us)), (rook, wing.rook_target(us))];
            return Self::Castle { left: [left, (rook, mv.to())], arrived };
        }
        let arrived = (after.piece_on(mv.to()).unwrap_or(mover), mv.to());
        match before.piece_on(mv.victim_square()) {
            Some(piece) => Self::Capture { left, arrived, victim: (piece, mv.victim_square()) },
            None => Self::Quiet { left, arrived },
        }
    }
}

/// One position of the line. Pairs are White's and then Black's.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The move that led here.
    change: Option<Change>,
    perspectives: [Perspective; 2],
    is_computed: [bool; 2],
}

/// A stack with a pair of accumulators for each position of the line.
pub struct Accumulators {
    /// For each step, White's sums and then Black's.
    sums: Vec<Block>,
    steps: [Step; MAX_LINE],
    top: usize,
    cache: RefreshCache,
}

impl Default for Accumulators {
    fn default() -> Self {
        let steps = [Step::default(); MAX_LINE];
        Self { sums: Vec::new(), steps, top: 0, cache: RefreshCache::default() }
    }
}

impl Accumulators {
    /// Begins a line at `position`.
    pub fn start<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) {
        self.sums.resize(MAX_LINE * 2 * network.blocks(), Block::default());
        self.cache.reset(network);
        self.top = 0;
        for color in Color::ALL {
            self.steps[0].perspectives[color as usize] = network.perspective(position, color);
            self.refresh(simd, network, color as usize, position);
        }
    }

    /// Follows `mv` from `before` to `after`.
    #[inline(always)]
    pub fn push(&mut self, network: &Network, before: &Position, mv: Move, after: &Position) {
        let mut perspectives = self.steps[self.top].perspectives;
        if before.mover(mv).role() == Role::King {
            perspectives[before.turn() as usize] = network.perspective(after, before.turn());
        }
        let change = Some(Change::of(before, mv, after));
        self.top += 1;
        self.steps[self.top] = Step { change, perspectives, is_computed: [false; 2] };
    }

    /// Goes back one move.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The network's verdict on `position`, the end of the line, in centipawns for the side to
    /// move. [`Network::with_motifs`] completes it.
    #[inline(always)]
    pub fn output<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) -> i32 {
        // With the width as a constant, the loops unroll and most bounds checks go.
        match network.blocks() {
            EMBEDDED_BLOCKS => self.output_at(simd, network, EMBEDDED_BLOCKS, position),
            _ => self.output_at_any_width(simd, network, position),
        }
    }

    #[inline(never)]
    fn output_at_any_width<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
    ) -> i32 {
        simd.vectorize(
            #[inline(always)]
            || self.output_at(simd, network, network.blocks(), position),
        )
    }

    #[inline(always)]
    fn output_at<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        blocks: usize,
        position: &Position,
    ) -> i32 {
        for side in 0..2 {
            match self.last_computed(side) {
                Some(computed) => {
                    for step in computed + 1..self.top + 1 {
                        self.update(simd, network, blocks, step, side);
                    }
                }
                None => self.refresh(simd, network, side, position),
            }
        }
        let (white, black) = self.sums[2 * self.top * blocks..][..2 * blocks].split_at(blocks);
        network.output_from(simd, [white, black], blocks, position)
    }

    /// The nearest step whose sums are ready, unless the side's perspective has changed since.
    #[inline(always)]
    fn last_computed(&self, side: usize) -> Option<usize> {
        let perspective = self.steps[self.top].perspectives[side];
        let mut step = self.top;
        while !self.steps[step].is_computed[side] {
            step -= 1;
            if self.steps[step].perspectives[side] != perspective {
                return None;
            }
        }
        Some(step)
    }

    /// Works out one side's sums from those of the step before.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        blocks: usize,
        step: usize,
        side: usize,
    ) {
        self.steps[step].is_computed[side] = true;
        let perspective = self.steps[step].perspectives[side];
        let span = &mut self.sums[(2 * (step - 1) + side) * blocks..][..3 * blocks];
        let (before, sums) = span.split_at_mut(2 * blocks);
        let row = |(piece, square)| network.row(perspective.input(piece, square), blocks);
        match self.steps[step].change {
            Some(Change::Quiet { left, arrived }) => {
                kernel::update(simd, sums, before, [row(arrived)], [row(left)]);
            }
            Some(Change::Capture { left, arrived, victim }) => {
                kernel::update(simd, sums, before, [row(arrived)], [row(left), row(victim)]);
            }
            Some(Change::Castle { left, arrived }) => {
                kernel::update(simd, sums, before, arrived.map(row), left.map(row));
            }
            None => unreachable!("only the first step has no move, and it is computed at once"),
        }
    }

    /// Works out one side's sums at the end of the line, without those before.
    #[inline(never)]
    fn refresh<S: Simd>(&mut self, simd: S, network: &Network, side: usize, position: &Position) {
        let step = &mut self.steps[self.top];
        step.is_computed[side] = true;
        let blocks = network.blocks();
        let sums = &mut self.sums[(2 * self.top + side) * blocks..][..blocks];
        let cache = &mut self.cache;
        simd.vectorize(
            #[inline(always)]
            || {
                sums.copy_from_slice(cache.refresh(
                    simd,
                    network,
                    step.perspectives[side],
                    position,
                ))
            },
        );
    }
}
