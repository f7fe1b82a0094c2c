//! `portcullis drill`, and the file of puzzles.

use std::io::{BufRead, BufReader};

use portcullis_coach::drill::{Date, Deck, Grade};

use crate::report::{MISSED_FORK, games, report};
use crate::*;

/// A fork that is overdue, a mate in one that is new, and a puzzle that is not due for centuries.
const STORED: &str = include_str!("../fixtures/drill/puzzles.pgn");
const MISSED_MATE: &str = "[FEN \"6k1/5ppp/8/8/8/8/q4PPP/2RR2K1 w - - 0 9\"]\n\n9. h3 h6 *";

fn date(text: &str) -> Date {
    text.parse().unwrap()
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
    let out = run(&["drill", &puzzles], "Ne7\n").out;
    assert_in_order(
        &out,
        &["You played h3", "Right.", "forks", "% of people rated", "solved 1 of 1"],
    );
    let practised = scratch.read("puzzles.pgn");
    assert_in_order(&set(&[MISSED_FORK, MISSED_MATE]), &["2 games", "1 new, 2 in all"]);
    assert!(practised.contains("tries=1") && scratch.read("puzzles.pgn").starts_with(&practised));
}

#[test]
fn a_wrong_move_is_refuted_and_any_as_good_counts() {
    let scratch = Scratch::new();
    let path = scratch.write("puzzles.pgn", STORED);
    let out = run(&["drill", &path], "Ke4\nRc1\nhint\nanswer\nRd8\nknight to e7\n").out;
    assert_in_order(
        &out,
        &["Due today: 2 of 3", "No: 5. Rc1??", "Refutation: 5... Qxc1#", "knight on d5"],
    );
    assert_in_order(&out, &["answer is 5. Ne7+", "My note", "Right: Rd8# is as good as 9. Rc8"]);
    assert_in_order(&out, &["Once more", "Right.", "solved 1 of 2", "Nothing more is due until"]);
    let after = scratch.read("puzzles.pgn");
    assert_in_order(&after, &["tries=2 lapses=1", "tries=1 lapses=0"]);
    assert_eq!(without_progress(&after), without_progress(STORED));
}

#[test]
fn what_is_saved_into_the_file_during_a_drill_stays() {
    let scratch = Scratch::new();
    let mut child = portcullis(&["drill", &scratch.write("puzzles.pgn", STORED)]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("White to move")));
    let edited = format!("\u{feff}{STORED}\n1. e4 e4 {{damaged}}")
        .replace('\n', "\r\n")
        .replace("My", "Ann’s");
    scratch.write("puzzles.pgn", &edited);
    child.stdin.take().unwrap().write_all(b"Ne7\nRc8\n").unwrap();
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
    let out = run(&["drill", &path], "Ne7\n").out;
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
    assert_eq!(["2026-03-03", "2026-03-04"].map(|today| deck.due(date(today)).len()), [1, 2]);
    let puzzle = deck.due(date("2026-03-04")).remove(0);
    let mut today = date("2026-03-04");
    let intervals = [Grade::Solved, Grade::Solved, Grade::Failed].map(|grade| {
        deck = Deck::read(&deck.to_string()).unwrap();
        let due = deck.grade(&puzzle, grade, today).unwrap();
        (due - std::mem::replace(&mut today, due)).num_days()
    });
    assert!(3 < intervals[0] && intervals[0] < intervals[1] && intervals[2] < intervals[0]);

    let today = date("2026-03-04");
    for (field, value) in
        [("stability", "NaN"), ("stability", "-1e300"), ("last", "9999-01-01"), ("tries", "65535")]
    {
        let mut deck =
            Deck::read(&STORED.replace("due=", &format!("{field}={value} due="))).unwrap();
        assert!(deck.grade(&puzzle, Grade::Solved, today).unwrap() > today);
        assert_eq!(deck.due(today).len(), 1 + usize::from(value == "NaN"));
    }
}

#[test]
fn a_file_of_games_is_refused() {
    let scratch = Scratch::new();
    let run = run(&["drill", &scratch.write("games.pgn", GAME)], "e4\n");
    assert!(!run.succeeded && run.err.contains("holds no puzzle"), "{}", run.err);
}
