use std::process::Command;

use portcullis_engine::book::{Book, Collection};
use portcullis_engine::notation::coordinate;

use crate::*;

/// The key of the starting position, as the format's description gives it.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

fn open(bytes: &[u8]) -> std::io::Result<(Book, tempfile::TempDir)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("book.bin"), bytes)?;
    Ok((Book::open(&folder.path().join("book.bin"))?, folder))
}

fn entry(key: u64, from: u16, to: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
        .concat()
}

#[test]
fn book_moves_follow_their_weights_and_are_never_illegal_or_used_in_analysis() {
    let [a3, h4, weightless_f3, illegal] = [(8, 16, 3), (15, 31, 1), (13, 21, 0), (12, 36, 500)];
    let (book, _folder) = open(
        &[a3, h4, weightless_f3, illegal]
            .map(|(from, to, weight)| entry(START_KEY, from, to, weight))
            .concat(),
    )
    .unwrap();
    let mut player = player();
    let start = Game::default();
    player.book = Some(book);
    player.uses_book = true;
    let played: Vec<_> = (0..400).map(|_| best_move(&mut player, &start, &depth(1))).collect();
    let [a3, h4] = ["a3", "h4"].map(|wanted| played.iter().filter(|mv| *mv == wanted).count());
    assert!(a3 + h4 == 400 && (270..330).contains(&a3), "{a3} and {h4}");
    assert_eq!(
        player.think(&start, &depth(7), Purpose::Analysis, &Control::default(), &mut |_| {}).depth,
        7
    );
}

#[test]
fn what_is_not_a_book_is_refused() {
    for bytes in [vec![], vec![0; 17], [entry(2, 8, 16, 1), entry(1, 8, 16, 1)].concat()] {
        assert!(open(&bytes).unwrap_err().to_string().contains("not a Polyglot book"));
    }
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA and python-chess"]
fn real_books_read_as_python_chess_reads_them() {
    for path in ["books/performance.bin", "books/gm2001.bin"].map(data) {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/book_moves.py");
        let listing = String::from_utf8(
            Command::new("python3").arg(script).arg(&path).arg("1000").output().unwrap().stdout,
        )
        .unwrap();
        assert_eq!(listing.lines().count(), 1000);
        let book = Book::open(&path).unwrap();
        for (moves, expected) in listing.lines().map(|line| line.split_once('|').unwrap()) {
            let found = book.moves(&game(START, moves)).unwrap().into_iter();
            let found: String = found
                .map(|(mv, weight)| {
                    format!(" {}:{weight}", coordinate::write(mv, Variant::Standard))
                })
                .collect();
            assert_eq!(found, expected, "after {moves}");
        }
    }
}

#[test]
fn the_key_counts_an_en_passant_file_even_if_the_capturer_is_pinned() {
    let [a4, a5] = [24, 32];
    let (book, _folder) = open(&entry(0xc90c_f3fb_73c1_07b2, a4, a5, 1)).unwrap();
    let count = |start, moves| book.moves(&game(start, moves)).unwrap().len();
    assert_eq!(count("8/8/8/8/k2Pp2R/8/8/4K3 b - d3", ""), 1);
    assert_eq!(count("8/8/8/8/k3p2R/8/3P4/4K3 w", "d4"), 1);
    assert_eq!(count("8/8/8/8/k2Pp2R/8/8/4K3 b - -", ""), 0);
}

#[test]
fn a_book_is_followed_through_en_passant_lost_rights_and_castling() {
    // The keys are python-chess's.
    let mut pages = [
        (START_KEY, "", "e4"),
        (0x823c_9b50_fd11_4196, "e4", "d5"),
        (0x0756_b944_61c5_0fb0, "e4 d5", "e5"),
        (0x662f_afb9_65db_29d4, "e4 d5 e5", "f5"),
        (0x22a4_8b5a_8e47_ff78, "e4 d5 e5 f5", "exf6"),
        (0x652a_607c_a3f2_42c1, "e4 d5 e5 f5 Ke2", "Kf7"),
        (0x00fd_d303_c946_bdd9, "e4 d5 e5 f5 Ke2 Kf7", "Ke1"),
        (0x3c81_23ea_7b06_7637, "a4 b5 h4 b4 c4", "bxc3"),
        (0x5c3f_9b82_9b27_9560, "a4 b5 h4 b4 c4 bxc3 Ra3", "c2"),
        (0x4660_bb6a_4999_a52e, "e4 e5 Nf3 Nf6 Bc4 Bc5", "O-O"),
    ];
    pages.sort_unstable();
    let entries = pages.map(|(key, moves, reply)| {
        let mv = san::read(game(START, moves).position(), reply).unwrap();
        entry(key, mv.from().index() as u16, mv.to().index() as u16, 1)
    });
    let mut player = player();
    let (book, _folder) = open(&entries.concat()).unwrap();
    assert!(book.moves(&game(START, "d4")).unwrap().is_empty());
    (player.book, player.uses_book) = (Some(book), true);
    for (_, moves, reply) in pages {
        assert_eq!(best_move(&mut player, &game(START, moves), &depth(1)), reply, "after {moves}");
    }
}

fn collection(pgn: &str) -> (Collection, Vec<String>) {
    let (mut collection, mut warnings) = (Collection::default(), Vec::new());
    collection.read(pgn.as_bytes(), &mut |warning| warnings.push(warning)).unwrap();
    (collection, warnings)
}

/// The book's moves after some moves, such as `e4:2 d4:1`.
fn listed(book: &Book, moves: &str) -> String {
    let game = game(START, moves);
    let name = |(mv, weight)| format!("{}:{weight}", san::write(game.position(), mv));
    book.moves(&game).unwrap().into_iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_pgn_book_counts_nested_variations_and_finds_transpositions() {
    let pgn = "1. d4 (1. c4 e6 (1... e5 2. g3 (2. Nc3 -- 3. e4)) 2. d4 d5 3. Nc3) d5 2. c4 e6 3. Nc3 *\n\n\
        1. d4 e6 2. c4 d5 3. Nf3 *\n\n\
        [FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"]\n1... c6 *";
    let book = collection(pgn).0.book(None);
    assert_eq!(listed(&book, ""), "d4:2 c4:1");
    assert_eq!(listed(&book, "c4 d5 d4 e6"), "Nc3:2 Nf3:1");
    assert_eq!(listed(&book, "c4 e6"), "d4:1");
    assert_eq!(listed(&book, "e4"), "c6:1");
}

#[test]
fn an_error_is_not_played_but_is_punished_and_one_mark_does_not_overrule_a_database() {
    let study =
        "1. e4 e5 2. Nf3 Nc6 (2... f6? 3. Nxe5) (2... Qf6 $6) *\n\n1. e4 e5 2. Nf3 f6 *\n\n";
    let book = collection(study).0.book(None);
    assert_eq!(listed(&book, "e4 e5 Nf3"), "Nc6:1");
    assert_eq!(listed(&book, "e4 e5 Nf3 f6"), "Nxe5:1");
    let database = "1. e4 1-0\n\n".repeat(20) + "1. e4?? 0-1";
    assert_eq!(listed(&collection(&database).0.book(None), ""), "e4:20");
}

#[test]
fn a_players_book_has_only_what_they_played() {
    let pgn = "[White \"Ann\"] [Black \"Bob\"] 1. f4?! (1. d4) e5 2. g4?? *\n\n\
        [White \"Bob\"] [Black \"Ann\"] 1. e4 c5 *";
    let (collection, _) = collection(pgn);
    let book = collection.book(Some(&collection.find("ann").unwrap()));
    assert_eq!(
        ["", "f4", "f4 e5", "e4"].map(|moves| listed(&book, moves)),
        ["f4:1", "", "", "c5:1"]
    );
}

#[test]
fn damaged_games_are_skipped_with_a_few_warnings() {
    let (collection, warnings) = collection(&("1. d4 d5 2. Ke3 e6 1-0\n\n".repeat(30) + "1. e4 *"));
    assert_eq!(listed(&collection.book(None), ""), "e4:1");
    assert!(warnings[1].starts_with("line 3: ") && warnings[10].contains("30"), "{warnings:?}");
    assert_eq!(warnings.len(), 11);
    assert!(Collection::default().read(&b"shopping list"[..], &mut |_| {}).is_err());
}

#[test]
fn a_surname_means_its_usual_bearer_and_two_spellings_can_be_joined() {
    let games = |name: &str, count| format!("[White \"{name}\"] 1. e4 1-0\n\n").repeat(count);
    let names = [("Doe, Paul ", 20), ("Doe, Ernest", 2), ("Roe, Garri", 3), ("Roe, Gary", 2)];
    let (collection, _) = collection(&names.map(|(name, count)| games(name, count)).concat());
    let count = |name| Some(collection.count(Some(&collection.find(name).ok()?)));
    assert_eq!(["doe", "Roe", "Garri Roe; Gary Roe"].map(count), [Some(20), None, Some(5)]);
    assert_eq!(collection.find("doe").unwrap().name, "Doe, Paul");
}
