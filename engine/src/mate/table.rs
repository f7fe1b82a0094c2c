//! What the prover remembers about positions.

use super::estimate::Estimate;

const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    /// The work left, as last estimated with `moves` to go.
    to_prove: u32,
    to_refute: u32,
    moves: u8,
    /// `NEVER` less the fewest moves in which mate is proven, so that zero means none.
    proven: u8,
    /// There is no mate in fewer moves than this.
    least_moves: u8,
    /// The logarithm of the nodes spent on it, which is what would be lost with it.
    worth: u8,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct ProofTable(Vec<Bucket>);

impl ProofTable {
    pub fn new(megabytes: usize) -> Self {
        Self(vec![Bucket::default(); (megabytes.next_power_of_two() << 20) / size_of::<Bucket>()])
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    /// A mate in fewer moves is a mate in `moves`, and no mate in more is none in `moves`.
    #[inline(always)]
    pub fn get(&self, key: u64, moves: u8) -> Option<Estimate> {
        let slot = self.0[self.index(key)].0.iter().find(|slot| slot.check == check(key))?;
        if slot.proven > 0 && NEVER - slot.proven <= moves {
            Some(Estimate::proven(NEVER - slot.proven))
        } else if moves < slot.least_moves {
            Some(Estimate::REFUTED)
        } else {
            (slot.moves == moves && slot.to_prove > 0)
                .then(|| Estimate::open(slot.to_prove, slot.to_refute))
        }
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, moves: u8, estimate: Estimate, nodes: u64) {
        let index = self.index(key);
        let slots = &mut self.0[index].0;
        let Some(slot) = slots.iter_mut().min_by_key(|slot| (slot.check != check(key), slot.worth))
        else {
            return;
        };
        if slot.check != check(key) {
            *slot = Slot { check: check(key), ..Slot::default() };
        }
        slot.worth = slot.worth.max((nodes + 2).ilog2() as u8);
        if let Some(length) = estimate.mate_in() {
            slot.proven = slot.proven.max(NEVER - length);
        } else if estimate.is_refuted() {
            slot.least_moves = slot.least_moves.max(moves + 1);
        } else {
            slot.moves = moves;
            slot.to_prove = estimate.to_prove;
            slot.to_refute = estimate.to_refute;
        }
    }
}

/// Never zero, which marks an empty slot.
#[inline(always)]
fn check(key: u64) -> u32 {
    ((key >> 32) as u32).max(1)
}
