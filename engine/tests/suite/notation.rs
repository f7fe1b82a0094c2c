use portcullis_engine::notation::coordinate;
use proptest::prelude::*;

use crate::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn whatever_is_written_reads_back(seed: u64, plies in 0..200usize) {
        let now = *random_game(seed, plies).position();
        prop_assert_eq!([position(&fen::write(&now)), position(&fen::write_shredder(&now))], [now; 2]);
        for mv in now.legal_moves() {
            prop_assert_eq!(san::read(&now, &san::write(&now, mv)), Ok(mv));
            for variant in [Variant::Standard, Variant::Chess960] {
                prop_assert_eq!(coordinate::read(&now, &coordinate::write(mv, variant)), Some(mv));
            }
        }
    }

    #[test]
    fn any_text_is_a_legal_move_or_gets_a_reason(seed: u64, texts in prop::collection::vec("[KQRBNb]?[a-h]?[1-8]?[a-h][1-8][QK]?|O-O(-O)?|\\PC{0,6}", 50)) {
        let game = random_game(seed, seed as usize % 90);
        for text in texts {
            match san::read_in_game(&game, &text) {
                Ok(mv) => prop_assert!(game.position().is_legal(mv)),
                Err(error) => prop_assert!(!error.to_string().ends_with(": ")),
            }
        }
    }
}

#[test]
fn a_fen_is_repaired_where_that_is_harmless_and_refused_where_it_is_not() {
    let read = |text| {
        fen::read(text, Variant::Standard)
            .map(|reading| (fen::write(&reading.position), reading.repairs.len()))
    };
    assert_eq!(
        read("4k3/8/8/8/8/8/8/R3K1R1 w KQk e6 -4 99999"),
        Ok(("4k3/8/8/8/8/8/8/R3K1R1 w Q - 0 65535".into(), 3))
    );
    assert_eq!(
        read("rr2k3/8/8/8/8/8/8/4K1RR b Gb - bm Ke7;"),
        Ok(("rr2k3/8/8/8/8/8/8/4K1RR b Gb - 0 1".into(), 0))
    );
    for (text, cause) in [
        ("hello", "8 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8"),
        ("4k3/8/8/8/8/8/8/4X3 w", "'X'"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move"),
        ("4k3/8/8/8/8/8/8/8 w", "White has 0 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a8"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn every_spelling_of_a_move_is_understood() {
    let busy = "r3k3/1P6/8/3pP3/8/8/8/R3K1NR w Qq d6";
    for (start, strict, spellings) in [
        (START, "Nf3", "nf3,NF3,g1-f3,Ng1-f3,g1f3,G1F3,♘f3,♞f3,Nf3!?,Ng1–f3,N f3"),
        (START, "e4", "e2-e4,e2e4,Pe4,E4,♙e4"),
        (START, "b4", "B4,b2b4,B2-B4"),
        (busy, "exd6", "exd6 e.p.,exd6ep,e5Xd6,ed6,e5:d6"),
        (busy, "O-O-O", "0-0-0,o-o-o,OOO,e1c1,e1a1,Ke1-c1"),
        (busy, "b8=Q+", "b8Q,b8=q,b7b8q,b8(Q),b8/Q ch,b8=♕"),
        (busy, "bxa8=B", "bxa8b,b7xa8=B"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "Ra8++,Ra8 mate,ra8!!"),
        ("4k3/8/8/8/8/2p5/1P1B4/4K3 w", "bxc3", "b2c3"),
        ("4k3/8/8/8/8/2p5/1P1B4/4K3 w", "Bxc3", "Bc3"),
        ("4k3/8/8/8/8/2p5/3B4/4K3 w", "Bxc3", "bxc3"),
        ("4k3/8/8/8/B7/8/1P6/4K3 b", "Kf7", "kf7"),
        ("3k4/8/8/8/B7/8/1P6/4K3 w", "Bb3", "bb3,BB3"),
        ("6k1/8/8/8/Q2Q4/8/8/Q3K3 w", "Qa4d1", "a4d1"),
    ] {
        for text in spellings.split(',').chain([strict]) {
            assert_eq!(
                san::read(&position(start), text)
                    .map(|mv| san::write(&position(start), mv))
                    .as_deref(),
                Ok(strict),
                "{text}"
            );
        }
    }
}

#[test]
fn a_refusal_names_the_rule_and_the_squares() {
    let castles = "r3k3/8/8/8/8/8/8/R3K2R w KQq -";
    for (start, moves, text, reason) in [
        (START, "d4 e5 Nf3 e4", "Nd2", "it could be Nbd2 or Nfd2"),
        ("4k3/P7/8/8/8/8/8/4K3 w", "", "a8", "a8=N or a8=B or a8=R+ or a8=Q+"),
        (
            START,
            "d4 e6 Nc3 Bb4",
            "Ne4",
            "the knight on c3 is pinned to the king on e1 by the bishop on b4",
        ),
        (START, "d4 e6 e4 Bb4", "Nf3", "the king on e1 is in check from the bishop on b4"),
        (START, "d4 e6 e4 Bb4", "Kd2", "the king would be in check on d2 from the bishop on b4"),
        (START, "", "Ra4", "the path from a1 to a4 is blocked by the pawn on a2"),
        (START, "", "Nd2", "the pawn on d2 is your own"),
        (START, "", "e5", "the pawn on e2 cannot reach e5"),
        (START, "", "e3e4", "White has no piece on e3"),
        (START, "", "O-O", "castling is blocked by the bishop on f1"),
        (START, "e4 e5", "e5", "the pawn on e4 is blocked by the pawn on e5"),
        (
            START,
            "e4 a6 e5 d5 a3 a5",
            "exd6",
            "the pawn on d5 could be taken en passant only right after",
        ),
        ("7k/3p4/8/K3P2r/8/8/8/8 b", "d5", "exd6", "pinned to the king on a5 by the rook on h5"),
        (
            castles,
            "a1a2 Ra7 Ra1 Rf7",
            "O-O",
            "the king would cross f1, which the rook on f7 attacks",
        ),
        (castles, "a1a2 Ra7 Ra1 Rg7", "e1g1", "the king would land on g1"),
        (castles, "a1a2 Ra7 Ra1 Re7", "O-O", "out of check from the rook on e7"),
        (castles, "a1a2 Ra7 Ra1 Rb7", "O-O-O", "the rook has moved from a1"),
        (castles, "Ke2 Ra7 Ke1 Rb7", "O-O", "the king has moved from e1"),
        (START, "", "hello", "'hello' is not a move"),
    ] {
        let refusal = san::read_in_game(&game(start, moves), text).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
