//! The order of noisy moves, which are captures and promotions.

use super::history::{COARSE, History};
use super::queue::Queue;
use crate::chess::{AttackMaps, Move, Position, Role, Select};
use crate::eval::{exchange_gains_under, value};
use crate::search::tunables;

/// Puts an under-promotion behind every other move.
const UNDER_PROMOTION: i32 = -100_000;

/// Fills `queue` with every noisy move.
#[inline(always)]
pub(super) fn generate(
    queue: &mut Queue,
    position: &Position,
    maps: &AttackMaps,
    history: &History,
) {
    queue.open();
    position.for_each_mapped_move(maps, Select::Noisy, |mv| queue.push(mv));
    queue.close(
        #[inline(always)]
        |mv| score(position, history, mv),
    );
}

/// The most valuable victim (MVV) comes first, swayed by capture history.
#[inline(always)]
fn score(position: &Position, history: &History, mv: Move) -> i16 {
    let promotion = match mv.promotion() {
        None => 0,
        Some(Role::Queen) => tunables::victim_weight() * value(Role::Queen),
        Some(_) => UNDER_PROMOTION,
    };
    let victim = tunables::victim_weight() * position.victim(mv).map_or(0, value);
    ((victim + promotion + history.noisy_score(position, mv)) >> COARSE) as i16
}

/// Whether a capture loses no material by static exchange evaluation (SEE), or no more than its
/// history excuses.
#[inline(always)]
pub fn is_sound(position: &Position, maps: &AttackMaps, history: &History, mv: Move) -> bool {
    let excused = history.noisy_score(position, mv) / tunables::history_per_centipawn();
    exchange_gains_under(maps.threats, position, mv, -excused.max(0))
}
