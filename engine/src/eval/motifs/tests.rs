use super::families::*;
use crate::Random;
use crate::chess::{Position, Variant};
use crate::notation::fen;

const KNIGHT: usize = 0;
const ROOK: usize = 2;

/// How often the side to move has a motif.
fn count(position: &str, wanted: usize) -> usize {
    let mut count = 0;
    let position = fen::read(position, Variant::Standard).unwrap().position;
    super::for_each(&position, |motif| count += usize::from(motif == wanted));
    count
}

#[test]
fn the_families_are_numbered_without_gaps() {
    assert_eq!(MATERIAL.motif([0; _]), 0);
    assert_eq!(MATERIAL.motif([99; _]) + 1, PIECE_SAFETY.motif([0; _]));
    assert_eq!(PASSER_RACE.motif([99; _]) + 1, COUNT_IN_VERSION_3);
    assert_eq!(KING_RING.motif([99; _]) + 1, COUNT);
}

#[test]
fn each_family_names_its_textbook_case() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    let back_rank = "4r1k1/8/8/8/8/8/5PPP/6K1 w";
    let runner = "8/8/8/P7/5k2/8/8/7K w";
    for (case, position, motif, times) in [
        ("all the men", start, MATERIAL.motif([8, 2, 2, 2, 1]), 1),
        ("two rooks shut in", start, PIECE_SAFETY.motif([ROOK, 0, 0, 0, 0]), 2),
        ("a cornered knight", "N7/1k6/8/8/8/8/8/7K w", PIECE_SAFETY.motif([KNIGHT, 0, 1, 0, 0]), 1),
        (
            "a threat to a loose rook",
            "7k/8/2r5/8/3N4/8/8/7K w",
            PIECE_DUTIES.motif([KNIGHT, 1, 1, 0, 0, 0]),
            1,
        ),
        ("a safe check by a rook", back_rank, CHECKS.motif([0, 0, 2, 0]), 1),
        ("a back-rank mate", back_rank, MATING_NET.motif([2, 0, 1, 0, 1]), 1),
        ("a royal fork", "r3k3/8/8/3N4/8/8/8/7K w", COMING_ATTACKS.motif([2, 0, 0, 0, 0]), 1),
        ("a pinned knight", "4r2k/8/8/3p4/4N3/8/8/4K3 w", PIN.motif([0, 0, 1, 1, 1, 1, 0]), 1),
        ("a loose pawn", "r6k/8/8/8/P7/8/8/7K w", WEAK_PAWNS.motif([1, 0, 0, 0]), 1),
        ("a free path", runner, PASSER_PATH.motif([3, 0, 0, 0, 0]), 1),
        ("both kings far off", runner, PASSER_KINGS.motif([3, 7, 5]), 1),
        ("a king outside the square", runner, PASSER_RACE.motif([3, 0, 0, 0, 5]), 1),
        ("a pawn that is not passed", "8/1p6/8/P7/5k2/8/8/7K w", PASSER_KINGS.motif([3, 7, 5]), 0),
        ("two knights at home", start, PIECE_CONTACTS.motif([KNIGHT, 0, 0, 0, 0, 0, 1, 0, 0]), 2),
        (
            "a free knight that attacks a rook",
            "7k/8/2r5/8/3N4/8/8/7K w",
            PIECE_CONTACTS.motif([KNIGHT, 2, 0, 0, 0, 1, 0, 0, 0]),
            1,
        ),
        ("a rammed pawn", "k7/8/8/2p5/2P5/1P6/8/K7 w", PAWN_STATE.motif([2, 2, 0, 2, 3]), 1),
        ("a pawn of a phalanx", "7k/8/8/2pp4/8/8/8/K1R5 b", PAWN_STATE.motif([2, 5, 1, 0, 1]), 1),
        ("a whole shelter", back_rank, KING_RING.motif([2, 1, 1, 1, 0, 0, 0, 0, 0]), 1),
        (
            "a weak square towards the corner",
            "6k1/8/8/8/8/8/1B6/K7 b",
            KING_RING.motif([0, 0, 1, 0, 0, 1, 0, 0, 0]),
            1,
        ),
    ] {
        assert_eq!(count(position, motif), times, "{case}");
    }
}

/// Stored networks would be misread if these changed.
#[test]
fn the_motifs_are_those_of_each_version_of_the_network_file() {
    let digest = |count: usize| {
        let mut random = Random::new(1);
        let mut digest = 0u64;
        for plies in 0..900 {
            if let Some(position) = Position::start().after_random_moves(plies % 150, &mut random) {
                digest = Random::new(digest).bits();
                super::for_each(&position, |motif| {
                    if motif % COUNT < count {
                        let number = motif / COUNT * count + motif % COUNT;
                        digest = digest.wrapping_add(Random::new(number as u64).bits());
                    }
                });
            }
        }
        digest
    };
    assert_eq!(digest(COUNT_IN_VERSION_3), 10_503_239_454_861_457_292);
    assert_eq!(digest(COUNT), 1_039_630_215_686_345_658);
}
