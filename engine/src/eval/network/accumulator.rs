//! The hidden layer's sums, kept up to date along a line of play.
//!
//! A move switches only two or three inputs, so each position's sums come from its parent's. That
//! work is put off until a position is evaluated, since many never are.

use fearless_simd::Simd;

use super::kernel::{self, Block};
use super::shape::{self, CENTIPAWNS, HIDDEN_ONE, OUTPUT_ONE, Perspective};
use super::{EMBEDDED_BLOCKS, Network};
use crate::chess::{Color, Move, MoveKind, Piece, Position, Role, Square};

/// The longest line that can be followed, the starting position included.
pub const MAX_LINE: usize = 200;

/// What a move does to the inputs.
#[derive(Clone, Copy)]
struct Change {
    left: (Piece, Square),
    arrived: (Piece, Square),
    captured: Option<(Piece, Square)>,
}

/// A stack with an entry for each position of the line.
pub struct Accumulators {
    /// For each entry, the sums of White's view and then those of Black's.
    sums: Vec<Block>,
    /// For each entry, the move that has yet to be applied to its parent's sums.
    pending: [Option<Change>; MAX_LINE],
    top: usize,
}

impl Default for Accumulators {
    fn default() -> Self {
        Self { sums: Vec::new(), pending: [None; MAX_LINE], top: 0 }
    }
}

impl Accumulators {
    /// Begins a line at `position`.
    pub fn start<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) {
        self.sums.resize(MAX_LINE * 2 * network.blocks(), Block::default());
        self.top = 0;
        self.refresh(simd, network, position);
    }

    /// Follows `mv` from `before` to `after`.
    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        before: &Position,
        mv: Move,
        after: &Position,
    ) {
        self.top += 1;
        let mover = before.mover(mv);
        let flips_view =
            mover.role() == Role::King && (mv.from().file() >= 4) != (mv.to().file() >= 4);
        if flips_view || mv.kind() == MoveKind::Castle {
            return self.refresh(simd, network, after);
        }
        let victim = mv.victim_square();
        self.pending[self.top] = Some(Change {
            left: (mover, mv.from()),
            arrived: (after.piece_on(mv.to()).unwrap_or(mover), mv.to()),
            captured: before.piece_on(victim).map(|piece| (piece, victim)),
        });
    }

    /// Goes back one move.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The network's verdict on `position`, the end of the line, in centipawns for the side to
    /// move.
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
        let mut current = self.top;
        while self.pending[current].is_some() {
            current -= 1;
        }
        for entry in current + 1..self.top + 1 {
            self.apply_pending(simd, network, blocks, entry, position);
        }
        let us = position.turn();
        let (white, black) = self.sums[2 * self.top * blocks..][..2 * blocks].split_at(blocks);
        let views = if us == Color::White { [white, black] } else { [black, white] };
        let bucket = shape::bucket(position.occupied().len(), network.output_bias.len());
        let (ours, theirs) = network.output[2 * bucket * blocks..][..2 * blocks].split_at(blocks);
        let weighed = kernel::weigh(simd, views, [ours, theirs]);
        let output = i64::from(weighed / HIDDEN_ONE) + i64::from(network.output_bias[bucket]);
        (output * i64::from(CENTIPAWNS) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }

    /// The views are those of `position`: a move that changes one is never left pending.
    #[inline(always)]
    fn apply_pending<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        blocks: usize,
        entry: usize,
        position: &Position,
    ) {
        let Some(change) = self.pending[entry].take() else { return };
        let (parent, child) =
            self.sums[2 * (entry - 1) * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        for color in Color::ALL {
            let (view, offset) = (Perspective::new(position, color), color as usize * blocks);
            let (before, sums) = (&parent[offset..][..blocks], &mut child[offset..][..blocks]);
            let row = |(piece, square)| network.row(view.input(piece, square), blocks);
            let (arrived, left) = (row(change.arrived), row(change.left));
            match change.captured {
                None => kernel::update(simd, sums, before, arrived, [left]),
                Some(victim) => kernel::update(simd, sums, before, arrived, [left, row(victim)]),
            }
        }
    }

    /// Works out the top entry from nothing.
    fn refresh<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) {
        self.pending[self.top] = None;
        simd.vectorize(
            #[inline(always)]
            || {
                for color in Color::ALL {
                    let (view, blocks) = (Perspective::new(position, color), network.blocks());
                    let sums = &mut self.sums[(2 * self.top + color as usize) * blocks..][..blocks];
                    sums.copy_from_slice(&network.hidden_bias);
                    for (square, piece) in position.men() {
                        kernel::add(simd, sums, network.row(view.input(piece, square), blocks));
                    }
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::super::Weights;
    use super::super::shape::INPUTS;
    use super::*;
    use crate::{Random, cpu};

    /// The network's definition, one number at a time and from nothing.
    fn plain_output(weights: &Weights, position: &Position) -> i32 {
        let (width, us) = (weights.hidden_bias.len(), position.turn());
        let bucket = shape::bucket(position.occupied().len(), weights.output_bias.len());
        let mut total = 0;
        for (half, view) in
            [us, !us].map(|color| Perspective::new(position, color)).into_iter().enumerate()
        {
            for unit in 0..width {
                let inputs = position
                    .men()
                    .map(|(square, piece)| weights.input[view.input(piece, square) * width + unit]);
                let active =
                    i32::from(weights.hidden_bias[unit] + inputs.sum::<i16>()).clamp(0, HIDDEN_ONE);
                total +=
                    active * active * i32::from(weights.output[(2 * bucket + half) * width + unit]);
            }
        }
        (total / HIDDEN_ONE + weights.output_bias[bucket]) * CENTIPAWNS / (HIDDEN_ONE * OUTPUT_ONE)
    }

    #[test]
    fn every_instruction_set_equals_the_plain_definition_along_any_line() {
        for blocks in [EMBEDDED_BLOCKS, EMBEDDED_BLOCKS + 1] {
            follow_random_lines(blocks * kernel::LANES);
        }
    }

    fn follow_random_lines(width: usize) {
        let mut random = Random::new(1);
        let mut numbers = |count| (0..count).map(|_| random.below(257) as i16 - 128).collect();
        let weights = Weights {
            input: numbers(INPUTS * width),
            hidden_bias: numbers(width),
            output: numbers(6 * width),
            output_bias: vec![-900, 0, 7000],
        };
        let network = Network::from_bytes(&weights.to_bytes()).unwrap();
        for (name, level) in cpu::available() {
            for _ in 0..20 {
                let (mut line, mut sums) =
                    (vec![Position::chess960(random.below(960), 518)], Accumulators::default());
                dispatch!(level, simd => sums.start(simd, &network, &line[0]));
                while let [.., now] = line[..]
                    && let Some(&mv) =
                        random.choose(&now.legal_moves()).filter(|_| line.len() < MAX_LINE)
                {
                    line.push(now.after(mv));
                    dispatch!(level, simd => sums.push(simd, &network, &now, mv, &now.after(mv)));
                    if random.below(3) == 0 {
                        let output =
                            dispatch!(level, simd => sums.output(simd, &network, &now.after(mv)));
                        assert_eq!(output, plain_output(&weights, &now.after(mv)), "{name}");
                    }
                    if random.below(4) == 0 {
                        line.pop();
                        sums.pop();
                    }
                }
            }
        }
    }
}
