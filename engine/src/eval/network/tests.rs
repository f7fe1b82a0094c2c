//! The vector code against a plain definition of the network.

use fearless_simd::{Simd, dispatch};

use super::layers::EMBEDDED_BLOCKS;
use super::shape::{
    CENTIPAWNS, HIDDEN_ONE, INPUTS, MAX_BUCKETS, OUTPUT_ONE, Perspective, bucket, motif,
};
use super::{Accumulators, MAX_LINE, Network, Weights, kernel};
use crate::chess::{AttackMaps, MoveKind, Position};
use crate::eval::{material, motifs};
use crate::{Random, cpu};

/// The network's definition, one number at a time and from nothing.
fn plain_output(weights: &Weights, position: &Position) -> i32 {
    let width = weights.hidden_bias.len();
    let bucket = bucket(position.occupied().len(), weights.output_bias.len());
    let mut total = 0;
    for (half, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let king = position.king(color).seen_by(color);
        let place = 4 * king.rank() + king.file().min(7 - king.file());
        let first_row = INPUTS * usize::from(weights.king_map[usize::from(place)]);
        for unit in 0..width {
            let mut sum = weights.hidden_bias[unit];
            for (square, piece) in position.men() {
                let row = first_row + Perspective::new(position, color).input(piece, square);
                sum += weights.input[row * width + unit];
            }
            let active = i32::from(sum).clamp(0, HIDDEN_ONE);
            let weight = weights.output[(2 * bucket + half) * width + unit];
            total += active * active * i32::from(weight);
        }
    }
    let verdict =
        (total / HIDDEN_ONE + weights.output_bias[bucket]) * CENTIPAWNS / (HIDDEN_ONE * OUTPUT_ONE);
    let Some(rows) = &weights.motif_layer else { return verdict };
    let evaluation = material(position) + verdict;
    let output = plain_motif_output(rows, position, evaluation);
    verdict + output * motif::share(evaluation) / motif::WHOLE
}

fn plain_motif_output(rows: &[i8], position: &Position, evaluation: i32) -> i32 {
    let weight = |row: usize, unit: usize| i32::from(rows[row * motif::WIDTH + unit]);
    let hidden = Vec::from_iter((0..motif::WIDTH).map(|unit| {
        let mut sum = weight(motif::BIAS_ROW, unit);
        sum +=
            (weight(motif::LEAD_ROW, unit) * motif::lead(evaluation)).div_euclid(motif::LEAD_ONE);
        motifs::for_each(position, |row| sum += weight(row, unit));
        sum.clamp(-HIDDEN_ONE, HIDDEN_ONE)
    }));
    let deep = Vec::from_iter((0..motif::DEEP_UNITS).map(|unit| {
        let part =
            |from: usize| hidden[from].pow(2) / 2 * weight(motif::FIRST_DEEP_ROW + unit, from);
        let sum: i32 = (0..motif::WIDTH).map(part).sum();
        let bias = weight(motif::DEEP_BIAS_ROW, unit) * motif::DEEP_BIAS_STEP;
        (bias + (sum >> motif::DEEP_SHIFT)).clamp(0, HIDDEN_ONE)
    }));
    let bucket = bucket(position.occupied().len(), MAX_BUCKETS);
    let mut total = 0;
    for (row, units) in [(motif::FIRST_OUTPUT_ROW, hidden), (motif::FIRST_DEEP_OUTPUT_ROW, deep)] {
        for (unit, active) in units.into_iter().enumerate() {
            total += active * active * weight(row + bucket, unit);
        }
    }
    total / HIDDEN_ONE * motif::CENTIPAWNS / (HIDDEN_ONE * motif::OUTPUT_ONE)
}

fn random_weights(blocks: usize, king_buckets: usize, random: &mut Random) -> Weights {
    let width = blocks * kernel::LANES;
    let king_map = std::array::from_fn(|_| random.below(king_buckets) as u8);
    let mut numbers =
        |count| -> Vec<_> { (0..count).map(|_| random.below(257) as i16 - 128).collect() };
    // With large weights, nearly every unit of the motif layer is at its clamp.
    let narrowed = |weight: i16| (if blocks == 3 { weight / 4 } else { weight }) as i8;
    Weights {
        king_map,
        input: numbers(king_buckets * INPUTS * width),
        hidden_bias: numbers(width),
        output: numbers(6 * width),
        output_bias: vec![-900, 0, 7000],
        motif_layer: (king_buckets != 3)
            .then(|| numbers(motif::ROWS * motif::WIDTH).into_iter().map(narrowed).collect()),
    }
}

#[test]
fn every_instruction_set_equals_the_plain_definition_along_any_line() {
    let mut random = Random::new(1);
    for (blocks, king_buckets) in [(EMBEDDED_BLOCKS, 1), (EMBEDDED_BLOCKS, 3), (3, 32)] {
        let weights = random_weights(blocks, king_buckets, &mut random);
        let network = Network::from_bytes(&weights.to_bytes()).unwrap();
        for (_, level) in cpu::available() {
            for _ in 0..12 {
                dispatch!(level, simd => follow_a_line(simd, &weights, &network, &mut random));
            }
        }
    }
}

/// Castles whenever it can, since random play seldom would.
fn follow_a_line<S: Simd>(simd: S, weights: &Weights, network: &Network, random: &mut Random) {
    let mut line = vec![Position::chess960(random.below(960), 518)];
    let mut sums = Accumulators::default();
    sums.start(simd, network, &line[0]);
    while let [.., now] = line[..]
        && line.len() < MAX_LINE
    {
        let moves = now.legal_moves();
        let castling = moves.iter().find(|mv| mv.kind() == MoveKind::Castle);
        let Some(&mv) = castling.or(random.choose(&moves)) else { break };
        let next = now.after(mv);
        line.push(next);
        sums.push(network, &now, mv, &next);
        if random.below(3) == 0 {
            let expected = plain_output(weights, &next);
            assert_eq!(
                [
                    network.with_motifs(
                        simd,
                        sums.output(simd, network, &next),
                        &next,
                        &AttackMaps::of(&next)
                    ),
                    network.output(&next)
                ],
                [expected; 2]
            );
        }
        if random.below(4) == 0 {
            line.pop();
            sums.pop();
        }
    }
}
