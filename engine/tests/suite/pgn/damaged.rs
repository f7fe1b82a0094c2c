//! Damaged games are read as far as they go.

use std::io::{self, BufReader, Read};

use portcullis_engine::notation::pgn::{Entry, Reader};

/// The game on one line, whether it lost moves, and all that was said of it.
fn read(text: &str) -> (String, bool, String) {
    let mut reader = Reader::new(text.as_bytes());
    let entry = reader.next_entry().unwrap().unwrap();
    let mut told: Vec<_> = reader.warnings().iter().map(ToString::to_string).collect();
    let (record, has_lost_moves) = match entry {
        Entry::Game(record) => (record, false),
        Entry::Damaged(damaged) => {
            told.push(damaged.to_string());
            (*damaged.readable.unwrap(), true)
        }
        Entry::Text(text) => panic!("{text}"),
    };
    (record.to_string().trim().replace('\n', " "), has_lost_moves, told.join("\n"))
}

#[track_caller]
fn check(loses_moves: bool, cases: &[(&str, &str, &str)]) {
    for (text, written, told) in cases {
        let (game, has_lost_moves, message) = read(text);
        assert_eq!((game.as_str(), has_lost_moves), (*written, loses_moves), "{message}");
        assert!(message.contains(told), "{message}");
    }
}

#[test]
fn a_fault_in_the_main_line_costs_the_moves_from_there_on() {
    check(
        true,
        &[
            ("1. e4 e5\n2. Qh9 1-0", "1. e4 e5 {Not read: 2. Qh9} 1-0", "line 2: 'Qh9' is not"),
            (
                "1. e4 e4! {Oh [%clk 1:30]} 2. d4 (2. c4 *) 0-1",
                "1. e4 {Not read: e4!} {Oh [ %clk 1:30]} {2. d4 (2. c4 *)} 0-1",
                "e4 is not legal",
            ),
            ("1. e4 e5 2. Ke4 *", "1. e4 e5 {Not read: 2. Ke4} *", "Ke4 is not legal"),
            ("1. e4 e5 2. Ke4 d6 1-0", "1. e4 e5 {Not read: 2. Ke4 d6} 1-0", "Ke4 is not"),
            ("1. e4 Nf", "1. e4 {Not read: Nf} *", "'Nf' is not a move"),
            ("1. e4 {cut e5", "1. e4 {Not read: {cut e5} *", "never closed"),
            ("1. e4 (1. d4 d5", "1. e4 (1. d4 d5) *", "never closed"),
            ("1. e4 e5 2. Sf3 Sc6 3. Lc5", "1. e4 e5 2. Nf3 Nc6 {Not read: 3. Lc5} *", "German"),
        ],
    );
}

#[test]
fn other_faults_cost_no_move_that_was_played() {
    check(
        false,
        &[
            (
                "1. e4 (1. d4 d4 {no} (1... d5) 2. c4) (1. c4) e5 *",
                "1. e4 (1. d4 {Not read: d4} {no} {(1... d5) 2. c4}) (1. c4) 1... e5 *",
                "the rest of the variation",
            ),
            ("1. e4 e5 2. Ke4 Kd5 1-0", "1. e4 e5 {Not read: 2. Ke4 Kd5} 1-0", "electronic"),
            (
                "1. e4 e5 White resigns 0-1",
                "1. e4 e5 {Not read: White resigns} 0-1",
                "kept as text",
            ),
            ("1. e4 ) e5 *", "1. e4 e5 *", "closes no variation"),
            ("1. e4 $300 e5 *", "1. e4 {$300} 1... e5 *", "not a glyph"),
            ("1. e4 e5\n3. d4 d5 *", "1. e4 e5 2. d4 d5 *", "line 2: move 3 comes where move 2"),
            ("1. e4 e5 2... d4 *", "1. e4 e5 2. d4 *", "as Black's, but it is White's turn"),
        ],
    );
}

#[test]
fn a_slip_in_the_numbers_is_told_once_and_right_numbers_never() {
    for (text, warnings) in [
        ("1. e4 e5 5. d4 d5 6. c4 (6. c3 c6 7. f3) 6... c5", 1),
        ("1. e4 2. e5 d4 3. d5 c4 4. c5", 1),
        ("1 e4 e5 2 d4 (2... d5) 2 ... d6 3 c4", 0),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 b\"] 30... Kd7 31. Kd1 (31. Kf1) Kd6", 0),
    ] {
        assert_eq!(read(text).2.lines().count(), warnings, "{text}: {}", read(text).2);
    }
}

#[test]
fn a_fen_tag_is_set_aside_only_if_the_game_reaches_it() {
    let tag = "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"]";
    let (game, has_lost_moves, _) = read(&format!("[SetUp \"1\"] {tag} 1. e4 e5 2. Nf3 *"));
    assert!(game.starts_with("[CurrentPosition") && game.ends_with("1. e4 e5 2. Nf3 *"), "{game}");
    assert!(!has_lost_moves);
    assert!(super::read(format!("{tag} 1. e4 c5 *"))[0].is_err());
}

#[test]
fn an_endless_binary_file_is_refused() {
    let input = b"\x7fELF\x02\0\n".chain(io::repeat(0));
    let refusal = Reader::new(BufReader::new(input)).next_entry().unwrap_err();
    assert!(refusal.to_string().starts_with("line 1: there are zero bytes"), "{refusal}");
}
