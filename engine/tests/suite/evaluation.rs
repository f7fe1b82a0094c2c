use portcullis_engine::chess::{Bitboard, Piece, Role, Setup};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{INPUTS, ONE_KING_BUCKET, motif};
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
    fn wins_draws_and_losses_add_up_and_follow_the_score(seed: u64, centipawns in -3000..3000) {
        let now = *random_game(seed, seed as usize % 200).position();
        let [low, high] = [centipawns, centipawns + 30].map(|score| Score::from_centipawns(score).wdl(&now));
        prop_assert!(low.iter().sum::<u16>() == 1000 && low[0] <= high[0] && low[2] >= high[2]);
    }
}

#[test]
fn each_kind_of_bad_network_file_is_named() {
    let weights = |width: usize, output| Weights {
        king_map: ONE_KING_BUCKET,
        input: vec![1; INPUTS * width],
        hidden_bias: vec![2; width],
        output: vec![output; 2 * width],
        output_bias: vec![4],
        motif_layer: None,
    };
    let good = weights(32, 3).to_bytes();
    let changed = |index: usize| [&good[..index], &[9], &good[index + 1..]].concat();
    let bucketed = |king_buckets: usize, last: u8| {
        let input = vec![1; king_buckets * INPUTS * 32];
        Weights { king_map: [last; _], input, ..weights(32, 3) }.to_bytes()
    };
    let with_motifs = |rows: usize| {
        Weights { motif_layer: Some(vec![5; rows * motif::WIDTH]), ..weights(32, 3) }.to_bytes()
    };
    for (bytes, version) in [(good.clone(), 1), (bucketed(2, 1), 2), (with_motifs(motif::ROWS), 4)]
    {
        assert!(Network::from_bytes(&bytes).is_ok());
        assert!(bytes[8] == version && Weights::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    }
    for (bytes, cause) in [
        (vec![], "not a Portcullis network"),
        (changed(8), "format version 9"),
        (weights(33, 3).to_bytes(), "width 33"),
        (good[..999].to_vec(), "bytes long"),
        (changed(999), "checksum"),
        (weights(32, 129).to_bytes(), "too large"),
        (bucketed(2, 2), "2 king buckets"),
        (bucketed(33, 0), "33 king buckets"),
        (bucketed(2, 1)[..30].to_vec(), "not a Portcullis network"),
        ([bucketed(2, 1), vec![0]].concat(), "bytes long"),
        (with_motifs(motif::ROWS - 1), "bytes long"),
    ] {
        assert!(Network::from_bytes(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_network_file_may_be_as_large_as_its_header_says_and_no_larger() {
    let weights = Weights {
        king_map: std::array::from_fn(|place| place as u8),
        input: vec![1; 32 * INPUTS * 96],
        hidden_bias: vec![2; 96],
        output: vec![3; 2 * 96],
        output_bias: vec![4],
        motif_layer: None,
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, weights.to_bytes()).unwrap();
    assert!(file.as_file().metadata().unwrap().len() > 4 << 20);
    assert_eq!(Weights::open(file.path()).unwrap().king_map, weights.king_map);
    file.as_file().set_len(1 << 28).unwrap();
    assert!(Network::open(file.path()).unwrap_err().to_string().contains("bytes long"));
}
