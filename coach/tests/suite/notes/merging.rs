//! Two copies of a game become one.

use portcullis_coach::merge_games;

use super::*;

fn merged(first: &str, second: &str) -> String {
    let merged = merge_games(&record(first), &record(second));
    for again in [first, second] {
        assert_eq!(flat(&merge_games(&merged, &record(again))), flat(&merged));
    }
    flat(&merged)
}

#[test]
fn every_note_is_kept_once() {
    for (first, second, both) in [
        ("1. e4 {A} *", "{Z} 1. e4! {B} *", "{Z} 1. e4 $1 {A} {B} *"),
        ("1. e4 {Fine. Bold.} *", "1. e4 {Fine.} {Bold.} *", "1. e4 {Fine. Bold.} *"),
        ("1. e4 {Fine} *", "1. e4 {Fine by me} *", "1. e4 {Fine by me} *"),
        ("1. e4 {[%clk 0:01:00]} *", "1. e4 {[%clk 0:01:00] A} *", "1. e4 {[%clk 0:01:00]} {A} *"),
        ("1. e4 {[%csl Ge4]} *", "1. e4 {[%csl Rd4]} *", "1. e4 {[%csl Ge4]} {[%csl Rd4]} *"),
        ("1. e4 (1. d4 d5) *", "1. e4 (1. d4 {A} f5) *", "1. e4 (1. d4 {A} 1... d5 (1... f5)) *"),
        ("1. e4 e5 *", "1. e4 c5 {A} 2. c3 *", "1. e4 e5 (1... c5 {A} 2. c3) *"),
        (
            "[White \"?\"] 1. e4 *",
            "[White \"Ann\"] 1. e4 e5 1-0",
            "[White \"Ann\"] [Result \"1-0\"] 1. e4 e5 1-0",
        ),
    ] {
        assert_eq!(merged(first, second), both);
    }
}

#[test]
fn the_deeper_review_stays_with_the_notes_of_both() {
    let with = |old: &str, new: &str| MISSED_MATE.replace(old, new);
    let quick = reviewed(&with("Nf6", "Nf6?! {Oops} (3... g6 {Right})"), 50);
    let deep = reviewed(&with("e5", "e5 {Solid}"), 5000);
    for both in [merged(&quick, &deep), merged(&deep, &quick)] {
        assert_eq!(Review::recall(&record(&both)).unwrap().nodes, 5000);
        let notes = with("Nf6", "Nf6?! {Oops} (3... g6 {Right})").replace("e5", "e5 {Solid}");
        assert_eq!(bare(&both), bare(&notes));
        assert_eq!(both.matches("Portcullis review.").count(), 1);
    }
    assert_eq!(merged(MISSED_MATE, &deep), deep);
}

#[test]
fn a_persons_line_is_never_taken_for_the_better_one() {
    let own =
        MISSED_MATE.replace("d3", "d3 (4. Qxf7#)").replace("Nf6", "Nf6 (3... g6 4. Qxh7 Rxh7)");
    let both = merged(&reviewed(MISSED_MATE, 5000), &own);
    let review = Review::recall(&record(&both)).unwrap();
    let error = &review.plies[5];
    assert_eq!(portcullis_coach::line_text(&error.before, &error.better), "3... g6");
}
