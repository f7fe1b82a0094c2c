use std::collections::BTreeSet;

use portcullis_engine::chess::{Color, Ending, Move, perft};
use portcullis_engine::notation::coordinate;
use proptest::prelude::*;

use crate::*;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn moves_and_positions_agree_with_cozy_chess(seed: u64) {
        let game = random_game(seed, 200);
        let mut referee = cozy_chess::Board::from_fen(&fen::write_shredder(game.start()), true).unwrap();
        for &(position, played) in game.history() {
            let mut theirs = BTreeSet::new();
            referee.generate_moves(|moves| {
                theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let ours: BTreeSet<_> = position.legal_moves().into_iter().map(|mv| coordinate::write(mv, Variant::Chess960)).collect();
            prop_assert_eq!(position.count_moves(), theirs.len());
            prop_assert_eq!(ours, theirs);
            prop_assert_eq!(position.in_check(), !referee.checkers().is_empty());
            let [ours, theirs] = [fen::write_shredder(&position), format!("{referee:#}")];
            prop_assert!(ours.split(' ').take(3).eq(theirs.split(' ').take(3)), "{ours} is not {theirs}");
            referee.play(coordinate::write(played.unwrap(), Variant::Chess960).parse().unwrap());
        }
    }

    #[test]
    fn a_position_reached_by_moves_equals_one_built_afresh_keys_and_all(seed: u64) {
        for (position, _) in random_game(seed, 200).history() {
            prop_assert_eq!(&position.setup().position().unwrap(), position);
        }
    }

    #[test]
    fn of_all_sixteen_bit_patterns_only_the_generated_moves_are_legal(seed: u64, plies in 0..120usize) {
        let position = *random_game(seed, plies).position();
        let accepted: Vec<_> = (1..=u16::MAX).filter(|&bits| position.is_legal(Move::from_bits(bits).unwrap())).collect();
        let generated: BTreeSet<_> = position.legal_moves().into_iter().map(Move::bits).collect();
        prop_assert_eq!(accepted, Vec::from_iter(generated));
    }
}

#[test]
fn perft_matches_the_published_counts() {
    assert_eq!([0, 1, 5].map(|depth| perft(&Position::start(), depth)), [1, 20, 4_865_609]);
    assert_eq!(perft(&position(KIWIPETE), 4), 4_085_603);
    assert_eq!(perft(&position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"), 6), 11_030_083);
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn perft_matches_every_count_of_the_suites_up_to_twenty_million() {
    let mut checked = 0;
    for file in ["perft.epd", "perft960.epd"] {
        for line in std::fs::read_to_string(data(file)).unwrap().lines() {
            let (start, counts) = line.split_once(" ;D").unwrap();
            for (depth, count) in
                counts.split(";D").map(|entry| entry.trim().split_once(' ').unwrap())
            {
                let count: u64 = count.parse().unwrap();
                if count <= 20_000_000 {
                    assert_eq!(
                        perft(&position(start), depth.parse().unwrap()),
                        count,
                        "{start} at depth {depth}"
                    );
                    checked += 1;
                }
            }
        }
    }
    println!("{checked} counts agree");
    assert!(checked > 5000);
}

#[test]
fn the_960_starts_are_distinct_and_numbered_as_usual() {
    let back_rank = |number| fen::write(&Position::chess960(number, number))[..8].to_owned();
    assert_eq!((0..960).map(back_rank).collect::<BTreeSet<_>>().len(), 960);
    assert_eq!([0, 518, 959].map(back_rank), ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
}

#[test]
fn a_castling_rook_that_shields_the_kings_target_is_pinned() {
    assert!(san::read(&position("4k3/8/8/8/8/8/8/qR2K3 w B -"), "O-O-O").is_err());
    assert!(san::read(&position("4k3/8/8/8/8/8/8/nR2K3 w B -"), "O-O-O").is_ok());
}

#[test]
fn each_rule_ends_the_game_in_its_turn() {
    let shuffle = |times| "Nf3 Nf6 Ng1 Ng8 ".repeat(times);
    for (game, ending) in [
        (game(START, "f3 e5 g4 Qh4"), Some(Ending::Checkmate { winner: Color::Black })),
        (game("7k/8/6K1/8/8/8/5Q2/8 w", "Qf7"), Some(Ending::Stalemate)),
        (game("7k/8/8/8/8/8/1r6/K1N5 w", "Kxb2"), Some(Ending::InsufficientMaterial)),
        (game("8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w", ""), Some(Ending::DeadPosition)),
        (game(START, &shuffle(1)), None),
        (game(START, &shuffle(2)), Some(Ending::ThreefoldRepetition)),
        (game(START, &shuffle(4)), Some(Ending::FivefoldRepetition)),
        (game("7k/8/8/8/8/8/8/KR6 w - - 98 90", "Rb2"), None),
        (game("7k/8/8/8/8/8/8/KR6 w - - 99 90", "Rb2"), Some(Ending::FiftyMoves)),
        (game("7k/8/8/8/8/8/8/KR6 w - - 149 90", "Rb2"), Some(Ending::SeventyFiveMoves)),
        (
            game("7k/8/6K1/8/8/8/8/1R6 w - - 149 90", "Rb8"),
            Some(Ending::Checkmate { winner: Color::White }),
        ),
    ] {
        assert_eq!(game.ending(), ending, "{}", fen::write(game.position()));
    }
}

#[test]
fn an_en_passant_right_makes_a_different_position_only_if_it_can_be_used() {
    let moves = "e4 Kh7 Kg1 Kh8 Kh1 Kh7 Kg1 Kh8 Kh1";
    assert_eq!(game("7k/8/8/8/3p4/8/4P3/7K w", moves).ending(), None);
    assert_eq!(
        game("7k/8/8/8/3p4/8/1B2P3/7K w", moves).ending(),
        Some(Ending::ThreefoldRepetition)
    );
}
