//! One training position, and the scale on which it is judged.

use portcullis_engine::chess::{Color, Piece, Position, Square};
use portcullis_engine::eval::network::shape::{KingMap, Perspective};
use portcullis_engine::eval::{material, motifs};

/// The centipawns that multiply the odds of scoring by e. Holding it fixed holds the scale of the
/// evaluation.
pub const SCORE_SCALE: f32 = 200.0;

/// The sigmoid: the share of the points that a side with this evaluation is expected to take.
#[inline(always)]
pub fn expected_points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCORE_SCALE).exp())
}

/// The loss, which is the squared gap between the predicted share of the points and the target; and
/// its derivative by the centipawns.
#[inline(always)]
pub fn loss_and_slope(centipawns: f32, target: f32) -> (f32, f32) {
    let predicted = expected_points(centipawns);
    let error = predicted - target;
    (error * error, 2.0 * error * predicted * (1.0 - predicted) / SCORE_SCALE)
}

/// A position as the network sees it, from the mover's side.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The squares of the inputs that are on in the mover's perspective.
    squares: u64,
    /// For each of those in turn, four bits for the kind of man.
    kinds: [u64; 2],
    /// Exclusive-or with this turns an input of the mover's perspective into the opponent's.
    other_perspective: u8,
    /// Where the mover's king and the opponent's stand, each as its own perspective sees it.
    kings: [u8; 2],
    /// In centipawns. It is not learned.
    pub material: i16,
    /// None, unless the network has a motif layer.
    pub motifs: Box<[u16]>,
    /// The share of the points that the network should predict.
    pub target: f32,
    /// What the evaluation is multiplied by before it predicts that.
    boldness: f32,
}

impl Sample {
    /// `position` has at most 32 men, and `target` is White's.
    pub fn new(position: &Position, target: f32) -> Self {
        let us = position.turn();
        let [ours, theirs] = [us, !us].map(|color| Perspective::new(position, color));
        let inputs = || position.men().map(|(square, piece)| ours.input(piece, square));
        let squares = inputs().fold(0u64, |squares, input| squares | 1 << (input % 64));
        let place = |input: usize| (squares & ((1 << (input % 64)) - 1)).count_ones();
        let kinds =
            inputs().fold(0u128, |kinds, input| kinds | (input as u128 / 64) << (4 * place(input)));
        let any_input = |side: Perspective| side.input(Piece::WhitePawn, Square::new(0, 0));
        Self {
            squares,
            kinds: [kinds as u64, (kinds >> 64) as u64],
            other_perspective: (any_input(ours) ^ any_input(theirs)) as u8,
            kings: [(ours, us), (theirs, !us)]
                .map(|(side, color)| side.place(position.king(color)) as u8),
            material: material(position) as i16,
            motifs: Box::default(),
            target: if us == Color::White { target } else { 1.0 - target },
            boldness: 1.0,
        }
    }

    /// Its loss with that evaluation, and the derivative by the evaluation.
    #[inline(always)]
    pub fn loss_and_slope(&self, centipawns: f32) -> (f32, f32) {
        let (loss, slope) = loss_and_slope(self.boldness * centipawns, self.target);
        (loss, self.boldness * slope)
    }

    /// Makes its target what that evaluation predicts.
    pub fn aim_at(&mut self, centipawns: f32) {
        self.target = expected_points(self.boldness * centipawns);
    }

    pub fn with_boldness(self, boldness: f32) -> Self {
        Self { boldness, ..self }
    }

    pub fn with_motifs(self, position: &Position) -> Self {
        let mut found = Vec::with_capacity(128);
        motifs::for_each(position, |motif| found.push(motif as u16));
        Self { motifs: found[..].into(), ..self }
    }

    /// The king bucket of the mover's perspective, and of the opponent's.
    #[inline(always)]
    pub fn king_buckets(&self, map: &KingMap) -> [usize; 2] {
        self.kings.map(|square| map[usize::from(square / 8 * 4 + square % 4)].into())
    }

    #[inline(always)]
    pub fn men(&self) -> usize {
        self.squares.count_ones() as usize
    }

    /// For each man, its input in the mover's perspective and in the opponent's.
    #[inline(always)]
    pub fn inputs(&self) -> impl Iterator<Item = [usize; 2]> {
        let mut squares = self.squares;
        let mut kinds = u128::from(self.kinds[1]) << 64 | u128::from(self.kinds[0]);
        (0..self.men()).map(move |_| {
            let input = (kinds as usize & 15) * 64 + squares.trailing_zeros() as usize;
            squares &= squares - 1;
            kinds >>= 4;
            [input, input ^ usize::from(self.other_perspective)]
        })
    }
}
