//! Draws within the search: repetitions, the fifty-move rule, dead positions, and contempt.

use fearless_simd::Simd;

use super::worker::Worker;
use crate::chess::{Move, MoveKind, Position, attacks};
use crate::search::{MAX_PLY, Score};

impl<S: Simd> Worker<'_, S> {
    /// The score of a node below the root that a draw settles: the line ends there, or the mover
    /// can repeat and that reaches `beta`. A line that has run out of room ends too.
    #[inline(always)]
    pub fn settled_by_a_draw(&self, position: &Position, ply: usize, beta: Score) -> Option<Score> {
        let ends = position.halfmove_clock() >= 100 && !ends_in_mate(position)
            || self.is_repetition(position, ply)
            || position.is_dead()
            || ply >= MAX_PLY;
        let draw = self.draw_score(ply);
        (ends || self.can_repeat(position, ply) && draw >= beta).then_some(draw)
    }

    /// A draw is worth less than nothing to an engine with contempt for its opponent.
    #[inline(always)]
    pub fn draw_score(&self, ply: usize) -> Score {
        let contempt = self.settings.contempt;
        Score::from_centipawns(if ply.is_multiple_of(2) { -contempt } else { contempt })
    }

    /// One repeat of a position below the root is a draw, since it can be repeated again. A
    /// position of the game needs two, and the root is one of those: its other moves are still
    /// open.
    #[inline(always)]
    fn is_repetition(&self, position: &Position, ply: usize) -> bool {
        let mut seen_in_game = false;
        let mut back = 4;
        while back <= self.ancestor(ply, 0).reversible_plies {
            if self.key_before(ply, back) == position.key() {
                if back < ply || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
            back += 2;
        }
        false
    }

    /// Upcoming repetition: whether one move would bring back a position from below the root. Such
    /// a position differs from this one on just two squares, which name the move.
    #[inline(always)]
    fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        let occupied = position.occupied();
        let mut back = 3;
        while back <= self.ancestor(ply, 0).reversible_plies && back < ply {
            let changed = occupied ^ self.ancestor(ply, back).occupied;
            if changed.len() == 2
                && let Some(from) = (changed & position.side(position.turn())).first()
                && let Some(to) = (changed & !occupied).first()
                && let mv = Move::new(from, to, MoveKind::Normal)
                && position.likely_key_after(mv) == self.key_before(ply, back)
                && attacks::of(position.mover(mv), from, occupied).contains(to)
            {
                return true;
            }
            back += 2;
        }
        false
    }
}

/// Mate stands, though it comes on the fiftieth move.
#[cold]
#[inline(never)]
fn ends_in_mate(position: &Position) -> bool {
    position.is_checkmate()
}
