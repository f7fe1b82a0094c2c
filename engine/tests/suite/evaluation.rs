use portcullis_engine::chess::{Bitboard, Piece, Role, Setup};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::INPUTS;
use portcullis_engine::eval::{Evaluation, Network, material, value};
use portcullis_engine::search::Score;
use proptest::prelude::*;

use crate::*;

#[test]
fn the_piece_values_are_the_beginners() {
    assert_eq!(Role::ALL.map(value), [100, 300, 300, 500, 900, 0]);
    assert_eq!(material(&position("rb2k3/8/8/8/8/8/P7/Q3K3 b")), -200);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn swapping_the_colours_or_the_wings_changes_nothing(seed: u64, plies in 0..300usize) {
        let setup = Setup { castling_rooks: Bitboard::EMPTY, en_passant: None, ..random_game(seed, plies).position().setup() };
        let board = std::array::from_fn(|index| setup.board[index ^ 56].map(|man| Piece::new(!man.color(), man.role())));
        let swapped = Setup { board, turn: !setup.turn, ..setup.clone() };
        let mirrored = Setup { board: std::array::from_fn(|index| setup.board[index ^ 7]), ..setup.clone() };
        let terms = [setup, swapped, mirrored].map(|setup| Evaluation::default().positional(&setup.position().unwrap()));
        prop_assert_eq!(terms, [terms[0]; 3]);
    }

    #[test]
    fn chances_add_up_and_grow_with_the_score(seed: u64, centipawns in -3000..3000) {
        let now = *random_game(seed, seed as usize % 200).position();
        let [low, high] = [centipawns, centipawns + 30].map(|score| Score::from_centipawns(score).chances(&now));
        prop_assert!(low.iter().sum::<u16>() == 1000 && low[0] <= high[0] && low[2] >= high[2]);
    }
}

#[test]
fn each_kind_of_bad_network_file_is_named() {
    let weights = |width: usize, output| Weights {
        input: vec![1; INPUTS * width],
        hidden_bias: vec![2; width],
        output: vec![output; 2 * width],
        output_bias: vec![4],
    };
    let good = weights(32, 3).to_bytes();
    let changed = |index: usize| [&good[..index], &[9], &good[index + 1..]].concat();
    assert!(Network::from_bytes(&good).is_ok());
    for (bytes, cause) in [
        (vec![], "not a Portcullis network"),
        (changed(8), "format version 9"),
        (weights(33, 3).to_bytes(), "width 33"),
        (good[..999].to_vec(), "bytes long"),
        (changed(999), "checksum"),
        (weights(32, 129).to_bytes(), "too large"),
    ] {
        assert!(Network::from_bytes(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
