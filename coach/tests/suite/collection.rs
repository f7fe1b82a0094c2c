//! Stored games: their listings, their copies, and the backup.

use portcullis_coach::collection::backup::{self, BackupSettings};
use portcullis_coach::collection::{Batch, Expected, Import, Listed, Revised, Revision};
use portcullis_coach::collection::{StoredGame, merge, read, revise};
use portcullis_coach::{ReviewPart, Reviewer, Thoroughness};

const GAMES: &str = include_str!("../../../tests/fixtures/third-release/page-games.pgn");
const PUZZLES: &str = include_str!("../../../tests/fixtures/third-release/page-puzzles.pgn");
const HERE: &str = "[Event \"Casual game\"]\n[White \"Player\"]\n[Black \"Player\"]\n";

fn import(file: impl Into<Vec<u8>>, expected: Expected) -> Batch {
    let [batch] = Vec::from_iter(Import::new(file.into(), expected)).try_into().unwrap();
    batch
}

fn moves_of(game: &Listed) -> String {
    game.pgn.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

/// What becomes of a game that is played here. Each text is only its moves.
fn played(stored: &str, base: &str, new: &str) -> String {
    let [stored, base, new] = [stored, base, new].map(|moves| format!("{HERE}\n{moves}"));
    match revise(Revision::Played, Some(&stored), &base, &new).unwrap() {
        Revised::Keep => "keep".to_owned(),
        Revised::Delete => "delete".to_owned(),
        Revised::Replace(game) => moves_of(&game),
        Revised::Copy(game) => format!("copy {}", moves_of(&game)),
    }
}

#[test]
fn the_third_releases_games_are_listed_with_no_search() {
    let games = import(GAMES, Expected::Games).games;
    let listings: Vec<_> = games.iter().map(|arrival| &arrival.game.listing).collect();
    let accuracies = listings.iter().map(|it| it.players.each_ref().map(|player| player.accuracy));
    let expected = [[None; 2], [46, 50].map(Some), [49, 37].map(Some), [71, 93].map(Some)];
    assert!(accuracies.eq(expected));
    let [none, quick, full] = [Thoroughness::None, Thoroughness::Quick, Thoroughness::Full];
    assert!(listings.iter().map(|it| it.review).eq([none, quick, quick, full]));
    assert!(listings.iter().map(|it| it.is_played_here).eq([true, false, false, true]));
    assert_eq!(listings[3].line, "9deede34", "browsers store this checksum");
}

#[test]
fn playing_on_loses_no_move_note_or_result() {
    assert_eq!(played("1. e4 *", "1. e4 *", "1. e4 e5 *"), "1. e4 e5 *");
    assert_eq!(played("1. e4 {Mine} *", "1. e4 *", "1. e4 e5 *"), "1. e4 {Mine} 1... e5 *");
    assert_eq!(played("1. e4 e5 *", "1. e4 e5 *", "1. e4 *"), "1. e4 *");
    assert_eq!(played("1. e4 *", "1. e4 *", "*"), "delete");
    assert_eq!(played("1. e4 e5 {Mine} *", "1. e4 e5 *", "1. e4 *"), "copy 1. e4 *");
    assert_eq!(played("1. e4 e5 1-0", "1. e4 e5 1-0", "1. e4 *"), "copy 1. e4 *");
    assert_eq!(played("1. e4 1-0", "1. e4 *", "1. e4 e5 *"), "copy 1. e4 e5 *");
    // Another tab has played on.
    assert_eq!(played("1. e4 e5 *", "1. e4 *", "1. e4 c5 *"), "copy 1. e4 c5 *");
    assert_eq!(played("1. e4 e5 *", "1. e4 *", "1. e4 *"), "1. e4 e5 *");
    assert_eq!(played("1. e4 e5 2. d4 *", "1. e4 e5 *", "1. e4 *"), "copy 1. e4 *");
}

#[test]
fn an_older_copy_does_not_reopen_a_question() {
    let stored = [StoredGame { id: "a".into(), pgn: format!("{HERE}\n1. e4 e5 2. d4 *") }];
    let older = format!("{HERE}[Question \"draw offered to White\"]\n\n1. e4 {{Mine}} e5 *");
    let merged = merge(&older, Some("a"), &stored).unwrap().unwrap().game;
    assert_eq!(moves_of(&merged), "1. e4 {Mine} 1... e5 2. d4 *");
    assert!(!merged.pgn.contains("Question"));
    assert!(merge(&older, Some("b"), &stored).unwrap().is_none());
}

#[test]
fn a_review_does_not_bring_back_a_game_that_has_changed() {
    let reviewed =
        |stored| revise(Revision::Reviewed, stored, "1. e4 *", "1. e4 {Good} *").unwrap();
    assert!(matches!(reviewed(None), Revised::Keep));
    assert!(matches!(reviewed(Some("1. e4 e5 *")), Revised::Keep));
    let Revised::Replace(game) = reviewed(Some("1. e4 (1. d4) *")) else { panic!() };
    assert!(game.pgn.contains("{Good}") && game.pgn.contains("(1. d4)"));
}

#[test]
fn a_backup_keeps_its_form_and_loads_however_it_was_saved_again() {
    let pgn =
        read("[White \"Jörg\"]\n[FEN \"7k/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra7 *").unwrap();
    let game = StoredGame { id: "abc1".into(), pgn: pgn.to_string() };
    let settings = BackupSettings([("sound".to_owned(), false.into())].into_iter().collect());
    let text = backup::heading(1, PUZZLES, settings).unwrap() + &backup::entry(&game) + PUZZLES;
    let heading =
        r#"%portcullis-backup {"format":1,"games":1,"puzzles":2,"settings":{"sound":false}}"#;
    assert!(text.starts_with(heading) && text.contains("\n[PortcullisId \"abc1\"]\n"));

    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others =
        [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.replace("\n\n", "\n")];
    for file in others.into_iter().chain([text.clone()]).map(String::into_bytes).chain([utf_16]) {
        let batch = import(file, Expected::Puzzles);
        let [arrival] = &batch.games[..] else { panic!("{batch:?}") };
        assert_eq!((arrival.id.as_ref(), &arrival.game.pgn), (Some(&game.id), &game.pgn));
        assert_eq!((batch.puzzles.as_str(), batch.warnings.len()), (PUZZLES, 0));
        assert_eq!(batch.settings.unwrap().0["sound"], false);
    }
    let cut = import(&text[..text.rfind("[Event").unwrap()], Expected::Games);
    assert_eq!(cut.warnings, ["the backup is incomplete: it has 2 of its 3 games and puzzles"]);
}

#[test]
fn a_position_with_moves_is_what_the_user_expected() {
    let file = format!("{GAMES}{PUZZLES}[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8# *");
    for (expected, games, puzzles) in [(Expected::Games, 5, 2), (Expected::Puzzles, 4, 3)] {
        let batch = import(file.clone(), expected);
        assert_eq!((batch.games.len(), batch.puzzles.matches("[FEN").count()), (games, puzzles));
    }
}

#[test]
fn a_review_in_parts_is_the_whole_review() {
    let (game, nodes) = (crate::random_game(7, 70), 2000);
    let mut found = Vec::new();
    for number in 0..ReviewPart::count(&game) {
        let mut part = ReviewPart::new(&game, number, nodes).unwrap();
        found.extend(std::iter::repeat_with(|| part.step()).find_map(|it| it).unwrap());
    }
    let whole = Reviewer::new(1, nodes).unwrap().review(std::slice::from_ref(&game), &|_| ());
    assert!(ReviewPart::count(&game) > 1 && ReviewPart::assemble(&game, &found[1..], 0).is_none());
    let assembled = ReviewPart::assemble(&game, &found, nodes).unwrap();
    assert_eq!(format!("{assembled:?}"), format!("{:?}", whole[0]));
}
