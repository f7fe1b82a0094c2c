//! A hash that is the same on every machine and in every release, since checkpoints record it.

use portcullis_engine::random::Random;

/// Adds `bytes` to a hash.
pub fn fingerprint(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| Random::new(hash ^ u64::from(byte)).bits())
}
