//! `portcullis drill`, and the file of puzzles.

use std::io::{BufRead, BufReader};
use std::process::Child;

use portcullis_coach::drill::{Date, Deck, Grade, MergeCounts, Selection};

use crate::annotate_files::names;
use crate::report::{MISSED_FORK, games, report};
use crate::*;

/// A fork that is overdue, a mate in one that is new, and a puzzle that is not due for centuries.
const STORED: &str = include_str!("../fixtures/drill/puzzles.pgn");
const MISSED_MATE: &str = "[FEN \"6k1/5ppp/8/8/8/8/q4PPP/2RR2K1 w - - 0 9\"]\n\n9. h3 h6 *";

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

fn due(deck: &Deck, today: Date) -> usize {
    deck.counts(&Selection::default(), today).due
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}.pgn", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Drills a copy of a file, and returns the file as it then is too.
fn drill(file: impl AsRef<[u8]>, input: &str) -> (Run, String) {
    let scratch = Scratch::new();
    let run = run(&["drill", &scratch.write("puzzles.pgn", file)], input);
    assert!(run.succeeded, "{}", run.err);
    (run, scratch.read("puzzles.pgn"))
}

/// A drill that is waiting for its first move.
fn begin(path: &str) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut child = portcullis(&["drill", path]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("White to move")));
    (child, lines)
}

fn without_progress(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with("[Drill ")).collect()
}

#[test]
fn puzzles_are_set_once_and_more_games_keep_the_progress() {
    let scratch = Scratch::new();
    let puzzles = scratch.path("puzzles.pgn");
    let set = |movetexts: &[&str]| {
        scratch.write("games.pgn", games(movetexts));
        report(&scratch, &[&scratch.path(""), "--puzzles", &puzzles]).out
    };
    assert_in_order(&set(&[MISSED_FORK; 2]), &["Puzzles: 1 new, 1 in all"]);
    let out = run(&["drill", &puzzles], "Ne7\nNxc8\n").out;
    assert_in_order(
        &out,
        &[
            "You played h3",
            "Right.",
            "The reply is",
            "Right.",
            "fork",
            "% of people rated",
            "solved 1 of 1",
        ],
    );
    let practised = scratch.read("puzzles.pgn");
    assert_in_order(&set(&[MISSED_FORK, MISSED_MATE]), &["2 games", "1 new, 2 in all"]);
    assert!(practised.contains("tries=1") && scratch.read("puzzles.pgn").starts_with(&practised));
}

#[test]
fn a_wrong_move_is_refuted_and_any_as_good_counts() {
    let scratch = Scratch::new();
    let path = scratch.write("puzzles.pgn", STORED);
    let out = run(&["drill", &path], "Ke4\nRc1\nhint\nanswer\nRd8\nknight to e7\nNxc8\n").out;
    assert_in_order(
        &out,
        &["Due today: 2 of 3", "No: 5. Rc1??", "Refutation: 5... Qxc1#", "knight on d5"],
    );
    assert_in_order(&out, &["answer is 5. Ne7+", "My note", "Right: Rd8# is as good as Rc8#"]);
    assert_in_order(
        &out,
        &["Once more", "Right.", "solved 1 of 2", "Failed: 1.", "Nothing more is due until"],
    );
    let after = scratch.read("puzzles.pgn");
    assert_in_order(&after, &["tries=2 lapses=1", "tries=1 lapses=0"]);
    assert_eq!(without_progress(&after), without_progress(STORED));
}

#[test]
fn what_is_saved_into_the_file_during_a_drill_stays() {
    let scratch = Scratch::new();
    let (mut child, _lines) = begin(&scratch.write("puzzles.pgn", STORED));
    let edited = format!("\u{feff}{STORED}\n1. e4 e4 {{damaged}}")
        .replace('\n', "\r\n")
        .replace("My", "Ann’s");
    scratch.write("puzzles.pgn", &edited);
    child.stdin.take().unwrap().write_all(b"Ne7\nNxc8\nRc8\n").unwrap();
    assert!(child.wait().unwrap().success());
    let after = scratch.read("puzzles.pgn");
    assert_in_order(&after, &["tries=2 lapses=0", "tries=1 lapses=0\"]\r"]);
    assert_eq!(without_progress(&after), without_progress(&edited));
}

#[test]
fn a_study_may_rewrap_the_file_and_drop_its_tags() {
    let scratch = Scratch::new();
    let rewrapped = without_progress(STORED).replace("]\n", "]\t").replace("\n\n", "\t\t");
    let rewrapped = rewrapped.replace('\n', " ").replace('\t', "\n").replace(" $4", "??");
    let path = scratch.write("study.pgn", rewrapped.replace('{', "{ [%csl Ge7] "));
    let out = run(&["drill", &path], "Ne7\nNxc8\n").out;
    assert_in_order(
        &out,
        &[
            "3 of 3",
            "was 4... Qc8. White to move",
            "You played h3",
            "Right.",
            "would solve",
            "Still due today: 2",
        ],
    );
    assert!(!out.contains("%csl"), "{out}");
}

#[test]
fn intervals_grow_with_success_and_no_stored_progress_breaks_them() {
    let mut deck = Deck::read(STORED).unwrap();
    assert_eq!(["2026-03-03", "2026-03-04"].map(|today| due(&deck, date(today))), [1, 2]);
    let puzzle = deck.select(&Selection::default(), date("2026-03-04")).remove(0);
    let mut today = date("2026-03-04");
    let intervals = [Grade::Solved, Grade::Solved, Grade::Failed].map(|grade| {
        deck = Deck::read(deck.to_string()).unwrap();
        let due = deck.grade(&puzzle, grade, today).unwrap();
        (due - std::mem::replace(&mut today, due)).num_days()
    });
    assert!(3 < intervals[0] && intervals[0] < intervals[1] && intervals[2] < intervals[0]);

    let today = date("2026-03-04");
    for (field, value) in
        [("stability", "NaN"), ("stability", "-1e300"), ("last", "9999-01-01"), ("tries", "65535")]
    {
        let mut deck =
            Deck::read(STORED.replace("due=", &format!("{field}={value} due="))).unwrap();
        assert!(deck.grade(&puzzle, Grade::Solved, today).unwrap() > today);
        assert_eq!(due(&deck, today), 1 + usize::from(value == "NaN"));
    }
}

#[test]
fn a_file_of_games_is_refused() {
    let scratch = Scratch::new();
    let run = run(&["drill", &scratch.write("games.pgn", GAME)], "e4\n");
    assert!(!run.succeeded && run.err.contains("holds no puzzle"), "{}", run.err);
}

#[test]
fn only_the_tag_is_edited_whatever_the_notes_look_like() {
    let note = String::from_utf8(case("cases/drill-note")).unwrap();
    let above = note.replace("[SetUp", "{[Drill \"mine\"] [FEN \"?\"]}\n; [drill \"x\"]\n[SetUp");
    let long = note.replace("second note", &"[%a ".repeat(200_000));
    for file in [above, long, note] {
        let after = drill(&file, "Ra8\n").1;
        assert_eq!((without_progress(&after), after.matches("tries=1").count()), (file, 1));
    }
}

#[test]
fn a_tag_in_curly_quotes_is_updated_and_loses_any_twin() {
    let curly = String::from_utf8(case("cases/drill-curly")).unwrap();
    let twin =
        "[Drill \"due=2026-03-09 last=2026-03-05 stability=4 difficulty=5 tries=2 lapses=0\"]";
    let twins = curly.replace("[FEN", &format!("{twin}\n[FEN"));
    for (file, tries) in [(&curly, "tries=2"), (&twins, "tries=3")] {
        let (run, after) = drill(file, "Ra8\n");
        assert!(run.out.contains("Nothing more is due") && after.contains(tries), "{after}");
        assert_eq!(after.matches("[Drill").count(), 1);
        assert_eq!(without_progress(&after), without_progress(&curly));
    }
}

#[test]
fn one_stray_byte_does_not_spoil_the_other_lines() {
    let (run, after) = drill(case("cases/drill-mixed"), "Ra8\n");
    assert!(run.out.contains("Jörg’s note: café") && after.contains("{Jörg’s note: café}"));
    assert_in_order(&run.err, &["guessed", "puzzles.pgn.bak"]);
}

#[test]
fn the_opponent_s_first_move_is_played_and_not_taught() {
    let unlabelled = "[FEN \"2r3k1/5ppp/8/8/2N5/8/5PPP/4R1K1 b - - 0 24\"] 24... Rxc4 25. Re8# *";
    for file in [case("cases/opponent-moves-first"), unlabelled.into()] {
        let out = drill(file, "Re8\n").0.out;
        assert_in_order(&out, &["[r]", "last move was 24... Rxc4. White to move", "solved 1 of 1"]);
    }
    // Only a search can tell here, where the first move is no error since all is lost anyway.
    let lost = "[FEN \"6k1/8/8/8/8/r7/8/3QK3 b - - 0 4\"] 4... Kh8 5. Qd4+ Kg8 6. Qc4+ *";
    assert_in_order(&drill(lost, "").0.out, &["last move was 4... Kh8. White to move"]);
    // And here, where it is one.
    let fork = "[FEN \"6k1/1q3ppp/8/3N4/8/8/5PPP/3R2K1 b - - 0 4\"] 4... Qc8 5. Ne7+ Kf8 *";
    let (run, after) = drill(fork, "Ne7\nNxc8\n");
    assert_in_order(&run.out, &["last move was 4... Qc8. White to move", "solved 1 of 1"]);
    assert!(after.contains("tries=1 lapses=0"), "{after}");
}

#[test]
fn a_wrong_answer_in_the_file_is_corrected() {
    let fork = "[FEN \"2q3k1/5ppp/8/3N4/8/8/5PPP/3R2K1 w - - 0 5\"]";
    let out = drill(format!("{fork} 5. h3 (5. Rc1!) *"), "h3\nRc1\nanswer\n").0.out;
    assert_in_order(
        &out,
        &["No: 5. h3", "No: 5. Rc1", "answer is 5. Ne7+", "file's 5. h3 is wrong"],
    );
    let out = drill(format!("{fork} 5. Ne7+ Kf8 6. Rd2 *"), "Ne7\nNxc8\n").0.out;
    assert_in_order(&out, &["answer is 5. Ne7+ Kf8 6. Nxc8", "6. Rd2 is wrong", "solved 1 of 1"]);
}

#[test]
fn a_full_board_can_be_a_puzzle_and_what_is_none_is_named() {
    let file = [case("cases/full-board-puzzle"), case("cases/games-with-odds")].concat();
    let Run { out, err, .. } = drill(&file, "Qxf7\n").0;
    assert_in_order(&out, &["Due today: 1 of 1", "solved 1 of 1"]);
    assert_eq!(err.matches("this is a whole game").count(), 2, "{err}");
    let is_for_puzzles = |name| Deck::read(case(name)).unwrap().is_for_puzzles();
    let files = ["cases/full-board-puzzle", "cases/games-with-odds", "second-release/unreviewed"];
    assert_eq!(files.map(is_for_puzzles), [true, false, false]);
}

#[test]
fn a_failure_is_stored_at_once_and_only_once() {
    let scratch = Scratch::new();
    let (mut child, mut lines) = begin(&scratch.write("puzzles.pgn", STORED));
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"Rc1\n").unwrap();
    assert!(lines.any(|line| line.contains("No: 5. Rc1")));
    let failed = scratch.read("puzzles.pgn");
    assert!(failed.contains("tries=2 lapses=1"), "{failed}");
    input.write_all(b"h3\nNe7\nNxc8\nskip\nNe7\nNxc8\nquit\n").unwrap();
    assert_in_order(&lines.collect::<String>(), &["1 wrong, 1 to go", "Once more", "Skipped: 1."]);
    assert!(child.wait().unwrap().success());
    assert_eq!(scratch.read("puzzles.pgn"), failed);
}

#[test]
fn a_file_or_folder_that_is_moved_during_a_drill_loses_no_progress() {
    for moved in ["decks/puzzles.pgn", "decks"] {
        let scratch = Scratch::new();
        std::fs::create_dir(scratch.path("decks")).unwrap();
        let path = scratch.write("decks/puzzles.pgn", STORED);
        let mut child =
            portcullis(&["drill", &path]).current_dir(scratch.path("")).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("White to move")));
        std::fs::rename(scratch.path(moved), scratch.path("away")).unwrap();
        child.stdin.take().unwrap().write_all(b"Ne7\nNxc8\nRc8\n").unwrap();
        let output = child.wait_with_output().unwrap();
        let rescued = names(&scratch).into_iter().find(|name| name.starts_with("puzzles-"));
        let name = rescued.unwrap_or(moved.to_owned());
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains(&name));
        assert_in_order(&scratch.read(&name), &["tries=2 lapses=0", "tries=1 lapses=0"]);
        assert_eq!(without_progress(&scratch.read(&name)), without_progress(STORED));
    }
}

#[test]
fn a_deleted_puzzle_keeps_its_notes_and_does_not_come_back() {
    let (run, after) = drill(STORED, "delete\nskip\n");
    assert_in_order(&run.out, &["Skipped: 1. Deleted: 1.", "Still due today: 1."]);
    assert_in_order(&after, &["[DrillDeleted \"", "My note"]);
    let (mut deck, old) = (Deck::read(&after).unwrap(), Deck::read(STORED).unwrap());
    assert!(!deck.add(old.puzzles().next().unwrap().clone()));
    assert_eq!(deck.merge(&old), MergeCounts { added: 0, updated: 0, known: 3 });
    assert_eq!((deck.puzzles().count(), deck.to_string()), (2, after));
}

#[test]
fn a_solved_puzzle_can_be_played_on() {
    let out = drill(STORED, "Ne7\nNxc8\nplay\nNb6\nquit\nRc8\n").0.out;
    assert_in_order(&out, &["Black: Portcullis", "Nb6", "Puzzle 2 of 2", "solved 2 of 2"]);
}

#[test]
fn a_merge_keeps_the_later_progress_and_all_notes() {
    let (first, rest) = STORED.split_once("[Event \"Game 2").unwrap();
    // The first puzzle as it is set today, practised later, with another note.
    let newer = "[Drill \"due=2026-04-01 last=2026-03-04 stability=9 difficulty=5 tries=2 lapses=0\"]\n\
        [FEN \"6k1/1q3ppp/8/3N4/8/8/5PPP/3R2K1 b - - 0 4\"]\n\n\
        4... Qc8 {[%puzzle habit=MissedFork]} 5. Ne7+ {Theirs} (5. Nb6 {Too slow}) *\n";
    let all = format!("{newer}\n[Event \"Game 2{rest}");
    for (own, other, added) in [(first, all.as_str(), 2), (&all, first, 0)] {
        let (mut deck, other) = (Deck::read(own).unwrap(), Deck::read(other).unwrap());
        assert_eq!(deck.merge(&other), MergeCounts { added, updated: 1, known: 0 });
        let text = deck.to_string();
        for part in ["due=2026-04-01", "Theirs", "slow}", "first!", "5. h3 $4", "6. Nxc8"] {
            assert_eq!(text.matches(part).count(), 1, "{part} in {text}");
        }
        let mut deck = Deck::read(&text).unwrap();
        let forks =
            Selection { habit: Some("MissedFork".into()), player: Some("Ann".into()), ahead: true };
        assert_eq!((deck.select(&forks, date("2026-03-05")).len(), deck.puzzles().count()), (1, 3));
        assert_eq!((deck.merge(&other).updated, deck.to_string()), (0, text));
    }
}

#[test]
fn notes_come_back_from_a_study_that_dropped_the_progress() {
    let scratch = Scratch::new();
    let study = scratch.write("study.pgn", without_progress(STORED).replace("Ra8#", "Ra8# {Easy}"));
    let out = run(&["drill", &scratch.write("puzzles.pgn", STORED), "--merge", &study], "").out;
    assert_in_order(&out, &["0 new, 1 updated, 2 unchanged", "Due today: 2 of 3"]);
    assert_in_order(&scratch.read("puzzles.pgn"), &["look at   checks", "tries=9", "{Easy}"]);
}

#[test]
fn a_puzzle_knows_the_last_move_its_habit_and_its_player() {
    let scratch = Scratch::new();
    let puzzles = scratch.path("puzzles.pgn");
    let fork = "[FEN \"6k1/1q3ppp/8/3N4/8/8/5PPP/3R2K1 b - - 0 4\"]\n\n4... Qc8 5. h3 Kf8 0-1";
    let games = scratch.write("games.pgn", games(&[fork, MISSED_MATE]));
    report(&scratch, &[&games, "--player", "Ann", "--puzzles", &puzzles]);
    assert_in_order(
        &scratch.read("puzzles.pgn"),
        &["4... Qc8 {[%puzzle habit=MissedFork]} 5. Ne7+"],
    );
    let with = |options: &[&str]| run(&[&["drill", &puzzles], options].concat(), "");
    let out = with(&["--habit", "Forks", "--player", "ann"]).out;
    assert_in_order(
        &out,
        &["1 of 1", "[q]", "last move was 4... Qc8. White to move. You played h3"],
    );
    assert_in_order(&with(&["--habit", "missing"]).err, &["missing mates; missing forks"]);
    assert_in_order(&with(&["--player", "Bob"]).err, &["Bob", "Ann"]);
}

#[test]
fn no_puzzle_is_added_to_a_file_of_games_at_odds() {
    let scratch = Scratch::new();
    let odds = scratch.write("odds.pgn", case("cases/games-with-odds"));
    let games = scratch.write("games.pgn", games(&[MISSED_FORK]));
    assert_in_order(
        &run(&["report", &games, "--puzzles", &odds], "").err,
        &["not a file of puzzles"],
    );
    assert_eq!(scratch.read("odds.pgn").as_bytes(), case("cases/games-with-odds"));
}

#[test]
fn an_answer_that_gives_away_the_queen_or_allows_mate_is_corrected_in_a_decided_game() {
    for (fen, number, mv) in [
        ("6k1/5ppp/8/3n4/8/8/PPP2PPP/R2QK2R b - - 0 20", "20...", "Ne7"),
        ("4k3/pp3ppp/2p5/8/8/2N5/PPP2PPP/R2QK2R w KQ - 0 14", "14.", "Qd7+"),
    ] {
        let out =
            drill(format!("[FEN \"{fen}\"] {number} {mv} *"), &format!("{mv}\nanswer\n")).0.out;
        assert_in_order(&out, &[&format!("No: {number} {mv}"), &format!("{mv} is wrong")]);
    }
    let sacrifice = "[FEN \"r5k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - - 0 30\"] 30. Qe8+ Rxe8 31. Rxe8# *";
    let out = drill(sacrifice, "Qe8\nRxe8\n").0.out;
    assert!(out.contains("solved 1 of 1") && !out.contains("is wrong"), "{out}");
}

#[test]
fn other_text_in_the_tags_of_practice_outlasts_tries_merges_and_deletion() {
    let puzzle = |tags: &str| {
        let text = format!("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30\"]\n{tags}\n\n30. Ra8# *\n");
        Deck::read(text).unwrap()
    };
    let progress = "due=2026-03-04 last=2026-03-01 stability=3 difficulty=5 tries=1 lapses=0";
    let today = date("2026-03-04");
    for (tags, kept) in [
        (r#"[Drill "with my  \"coach\" on Tuesday"]"#.into(), r#"with my  \"coach\" on Tuesday"#),
        ("[Drill \"due=Tuesday tries=many\"]".into(), "due=Tuesday tries=many"),
        (format!("[Drill \"stars=3 {progress} hard\"]"), "stars=3 hard"),
        (format!("[Drill \"{progress}\"]\n[Drill \"a twin\"]"), "a twin"),
        ("[DrillDeleted \"not yet\"]".into(), "not yet"),
    ] {
        let theirs = puzzle(&tags);
        let mut merged = puzzle("[Drill \"mine\"]");
        assert_eq!([merged.merge(&theirs).updated, merged.merge(&theirs).updated], [1, 0]);
        assert!(merged.to_string().contains("mine"), "{merged}");
        for mut deck in [theirs, merged] {
            let tried = deck.puzzles().next().unwrap().clone();
            for _ in 0..2 {
                deck.grade(&tried, Grade::Solved, today);
                deck = Deck::read(deck.to_string()).unwrap();
            }
            assert_eq!((due(&deck, today), deck.warnings.len()), (0, 0), "{deck}");
            deck.delete(&tried, today);
            let text = deck.to_string();
            assert_eq!([kept, "stability="].map(|it| text.matches(it).count()), [1, 1], "{text}");
            assert_eq!(Deck::read(text).unwrap().puzzles().count(), 0);
        }
    }
}

#[test]
fn progress_outlasts_an_editor_that_opened_the_file_before_the_drill() {
    let puzzle = |rook: &str, mv: &str| {
        format!("[FEN \"6k1/5ppp/8/8/8/8/8/{rook}K3 w\"]\n\n1. {mv} {{Note}} *\n\n")
    };
    let before = puzzle("R3", "Ra8#") + &puzzle("1R2", "Rb8#");
    for (rest, tries) in [("\nRb8\n\n", 2), ("quit\n", 1)] {
        let scratch = Scratch::new();
        let (mut child, mut lines) = begin(&scratch.write("puzzles.pgn", &before));
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"Ra8\n").unwrap();
        assert!(lines.any(|line| line.contains("Right")));
        let edited = before.replace("Note", "Edited");
        scratch.write("puzzles.pgn", &edited);
        input.write_all(rest.as_bytes()).unwrap();
        drop(input);
        assert!(child.wait().unwrap().success());
        let after = scratch.read("puzzles.pgn");
        assert_eq!((after.matches("tries=1 ").count(), without_progress(&after)), (tries, edited));
    }
}

#[test]
fn a_sound_move_is_right_though_the_file_marks_it_as_an_error() {
    let file = "[FEN \"6k1/5ppp/8/8/8/8/5PPP/RR4K1 w\"]\n\n1. Rb8# (1. Ra8#??) *";
    let (run, after) = drill(file, "Ra8\n");
    assert_in_order(&run.out, &["Find the best move", "Right: Ra8# is as good as Rb8#"]);
    assert!(after.contains("tries=1 lapses=0"), "{after}");
}
