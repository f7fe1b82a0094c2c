//! How the clock bore on a move.

use std::time::Duration;

use crate::players::Clocks;

/// Time trouble is having less than the starting time over this, or than [`LEAST_TIME`].
const TROUBLE_DIVISOR: u32 = 10;
const LEAST_TIME: Duration = Duration::from_secs(10);
/// A move is hasty if it takes less than its even share of the time over this.
const HASTE_DIVISOR: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Considered,
    Hasty,
    TimeTrouble,
}

impl Pace {
    pub fn of(clocks: &Clocks, ply: usize) -> Option<Self> {
        let time = clocks.at(ply);
        Some(if time.left? < LEAST_TIME.max(clocks.base? / TROUBLE_DIVISOR) {
            Self::TimeTrouble
        } else if time.spent? < clocks.even_share()? / HASTE_DIVISOR {
            Self::Hasty
        } else {
            Self::Considered
        })
    }
}
