//! Proof and disproof numbers.

/// Work that can never be done.
pub const ENDLESS: u32 = 1 << 30;

/// The work that is thought to be left to prove a mate, and to refute it. Zero means done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub to_prove: u32,
    pub to_refute: u32,
    /// Once proven, the attacker's moves that the proof needs.
    pub length: u8,
}

impl Estimate {
    pub const REFUTED: Self = Self::open(ENDLESS, 0);

    pub const fn open(to_prove: u32, to_refute: u32) -> Self {
        Self { to_prove, to_refute, length: 0 }
    }

    pub const fn proven(length: u8) -> Self {
        Self { to_prove: 0, to_refute: ENDLESS, length }
    }

    pub fn mate_in(self) -> Option<u8> {
        (self.to_prove == 0).then_some(self.length)
    }

    pub fn is_refuted(self) -> bool {
        self.to_refute == 0
    }

    /// The work for the side to move to get its way, and for the other side to get its own.
    #[inline(always)]
    pub fn for_mover(self, is_attacker: bool) -> (u32, u32) {
        if is_attacker { (self.to_prove, self.to_refute) } else { (self.to_refute, self.to_prove) }
    }
}
