//! The static evaluation as the search uses it: fetched from the transposition table if it is
//! there, then scaled and corrected.

use fearless_simd::Simd;

use super::correction::Averages;
use super::worker::Worker;
use crate::chess::{Color, Position, Role};
use crate::eval::{Evaluation, endings, material, value};
use crate::search::table::{self, Stored};
use crate::search::{Score, tunables};

/// Scales are in this fraction.
const WHOLE: i32 = 1024;
/// The worth of both sides' knights, bishops, rooks and queens at the start.
const ALL_PIECES: i32 = 8 * value(Role::Knight) + 4 * value(Role::Rook) + 2 * value(Role::Queen);

impl<S: Simd> Worker<'_, S> {
    /// Evaluates the node at `ply` and notes that in its frame. A position in check has no
    /// evaluation.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        position: &Position,
        ply: usize,
        stored: Option<Stored>,
        averages: &Averages,
    ) {
        if position.in_check() {
            self.frame(ply).evaluation = None;
            self.frame(ply).correction = None;
            return;
        }
        let raw_evaluation = match stored {
            Some(stored) => stored.raw_evaluation,
            None => self.simd.vectorize(
                #[inline(always)]
                || self.raw_evaluation(position, ply),
            ),
        };
        let (scale, correction) = match self.settings.evaluation {
            // A book draw shares its averages with the wins that a slip allows, so it ignores them.
            Evaluation::Full(_) if endings::is_book_draw(position, raw_evaluation.into()) => {
                (scale(position), None)
            }
            Evaluation::Full(_) => (scale(position), Some(averages.correction())),
            Evaluation::Material => (WHOLE, None),
        };
        let total = i32::from(raw_evaluation) * scale / WHOLE + correction.unwrap_or(0);
        let frame = self.frame(ply);
        frame.raw_evaluation = raw_evaluation;
        frame.correction = correction;
        frame.evaluation = Some(Score::from_centipawns(total));
    }

    /// The centipawns that the move before `ply` added to its maker's evaluation, unless either
    /// side was in check.
    #[inline(always)]
    pub fn gain_of_last_move(&self, ply: usize) -> Option<i32> {
        Some(-self.ancestor(ply, 0).evaluation? - self.ancestor(ply, 1).evaluation?)
    }

    /// Works out an evaluation that the transposition table lacks, and stores it there.
    #[inline(always)]
    fn raw_evaluation(&mut self, position: &Position, ply: usize) -> i16 {
        let (accumulators, maps) = (&mut self.data.accumulators, &self.data.attack_maps[ply]);
        let positional =
            self.settings.evaluation.positional_from(self.simd, accumulators, position, maps);
        let mut total = material(position) + positional;
        if let Evaluation::Full(_) = self.settings.evaluation {
            total = endings::adjust(position, total);
        }
        let error = self.settings.handicap.as_ref().map_or(0, |handicap| handicap.error(position));
        let raw_evaluation = Score::from_centipawns(total + error).centipawns() as i16;
        self.table.store(table::key(position), ply, Stored { raw_evaluation, entry: None });
        raw_evaluation
    }
}

/// The scale of the evaluation, by the pieces left and by the halfmove clock.
#[inline(always)]
fn scale(position: &Position) -> i32 {
    material_scale(position) * damping(position) / WHOLE
}

/// Material scaling. A lead shrinks as pieces come off, so that the side ahead keeps them on.
#[inline(always)]
fn material_scale(position: &Position) -> i32 {
    let mut pieces = 0;
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        pieces += value(role) * position.role(role).len() as i32;
    }
    let gain = tunables::scale_with_all_pieces() - tunables::scale_without_pieces();
    tunables::scale_without_pieces() + gain * pieces.min(ALL_PIECES) / ALL_PIECES
}

/// A search's score in centipawns, without its material scaling. A network that learned the scaled
/// score would be scaled again, and further in each generation.
pub fn unscaled(score: Score, position: &Position) -> i32 {
    if score.is_decisive() {
        return score.centipawns();
    }
    Score::from_centipawns(score.centipawns() * WHOLE / material_scale(position)).centipawns()
}

/// Fifty-move damping. A lead fades while nothing is captured and no pawn moves: slowly at first,
/// and once that looks like shuffling, to almost nothing by the fiftieth move.
#[inline(always)]
fn damping(position: &Position) -> i32 {
    let plies = i32::from(position.halfmove_clock().min(100));
    // Driving a bare king to its corner takes many such plies, and is no shuffling.
    let has_bare_king = Color::ALL.into_iter().any(|color| !position.side(color).has_several());
    let shuffled = if has_bare_king { 0 } else { (plies - tunables::shuffle_plies()).max(0) };
    let faded = tunables::fade_per_ply() * plies + tunables::shuffle_fade_per_ply() * shuffled;
    (WHOLE - faded).max(0)
}
