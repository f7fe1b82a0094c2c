//! The variations of a repertoire are checked, and a bare position is analysed.

use super::*;

const REPERTOIRE: &str = "1. e4 (1. f3 e5 2. g4 (2. e4 {Safe}) Qh4#) 1... e5 2. Qh5 \
    (2. Nf3 Qh4 (2... Nc6) 3. Nxh4) 2... Nc6 *";

fn checked(text: &str, threads: usize, nodes: u64, checks_variations: bool) -> String {
    let mut record = record(text);
    let reviewer = Reviewer::new(threads, nodes).unwrap();
    reviewer.review_records(&[&record], checks_variations, &|_| {})[0]
        .clone()
        .annotate(&mut record);
    flat(&record)
}

#[test]
fn errors_are_marked_at_any_depth_and_the_next_review_replaces_them() {
    let first = checked(REPERTOIRE, 1, 3000, true);
    for part in
        ["2. g4 $4 {[%eval #-1]", "2... Qh4 $4", "(2... Nc6 {[%eval", "Variations: 4 checked"]
    {
        assert_in(&first, part);
    }
    assert_eq!(bare(&first), bare(REPERTOIRE));
    assert!(keeps_notes_of(&record(REPERTOIRE), &record(&first)));
    assert_eq!(checked(&first, 2, 3000, true), first);
    assert_eq!(checked(&first, 1, 100, false), reviewed(REPERTOIRE, 100));
    let edited = first.replacen("[%eval #-1]", "[%eval -9.9] Ouch.", 1);
    assert_in(&bare(&edited), "2. g4 {[%eval -9.9] Ouch.}");
}

#[test]
fn a_position_gets_its_score_and_line_once() {
    let position = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30\"] {Mine} *";
    let first = checked(position, 1, 3000, false);
    assert_in(
        &first,
        "{Mine} {[%eval #1] Portcullis review. Score for White: #1. Best line: 30. Ra8#",
    );
    assert_eq!(checked(&first, 1, 3000, false), first);
    assert_eq!(bare(&first), position);
    assert_eq!(checked("[White \"Absent\"] 0-1", 1, 3000, false), "[White \"Absent\"] 0-1");
}

#[test]
fn an_opening_s_name_excuses_no_error_in_a_repertoire() {
    // A blunder is marked whatever its name, so this gambit is one that loses clearly less.
    let latvian = "1. e4 e5 2. Nf3 f5 *";
    for text in [latvian, "1. e4 e5 2. Nf3 Nc6 (2... f5) *"] {
        assert_in(&checked(text, 1, 60_000, true), "f5 $");
    }
    assert!(!checked(latvian, 1, 60_000, false).contains("f5 $"));
}
