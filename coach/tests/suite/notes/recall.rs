//! A review is read back from its PGN, and has one set of marks.

use portcullis_coach::{Judged, Mark, Thoroughness};

use super::*;

/// It blames 2. Nf3, which a review would not, and passes over the loss of the queen.
const BY_LICHESS: &str = "1. e4 {[%eval 0.18]} 1... e5 {[%eval 0.2]} 2. Nf3?? {Blunder. d4 was \
    best.} {[%eval -3.0]} (2. d4 exd4) 2... Nc6 {[%eval -3.0]} 3. Bc4 {[%eval -3.0]} 3... Qh4 \
    {[%eval -3.0]} 4. Nxh4 {[%eval -3.0]} *";

#[test]
fn a_recalled_review_is_the_one_that_was_written() {
    for seed in 0..4 {
        let mut annotated = Record::of(&random_game(seed, 70), Variant::Chess960);
        let written = review(&mut annotated, 300);
        let mut stored = record(&annotated.to_string());
        let mut recalled = Review::recall(&stored).unwrap();
        let shown = |judged: &Judged| {
            let remark = judged.mark.map(|_| judged.remark());
            (judged.label(), judged.evaluation(), remark, judged.better.clone())
        };
        assert!(recalled.plies.iter().map(shown).eq(written.plies.iter().map(shown)));
        assert_eq!(recalled.key_moments(&Color::ALL), written.key_moments(&Color::ALL));
        recalled.annotate(&mut stored);
        assert_eq!(flat(&stored), flat(&annotated));
    }
}

#[test]
fn a_review_says_how_thorough_it_is() {
    let of = |text: &str| Thoroughness::of(&record(text));
    let [quick, full] =
        [Reviewer::QUICK_NODES, Reviewer::DEFAULT_NODES].map(|nodes| reviewed("1. e4 *", nodes));
    let found = [MISSED_MATE, BY_LICHESS, &quick, &full, &full.replace(" *", " e5 *")].map(of);
    use Thoroughness::*;
    assert_eq!(found, [None, Lichess, Quick, Full, None]);
    assert_eq!(found.map(Thoroughness::can_be_deepened), [true, true, true, false, true]);
}

#[test]
fn a_game_that_lichess_has_marked_shows_only_its_errors() {
    let mut annotated = record(BY_LICHESS);
    let written = review(&mut annotated, 3000);
    for review in [written, Review::recall(&annotated).unwrap()] {
        let errors: Vec<_> = review.plies.iter().filter(|judged| judged.is_error()).collect();
        assert_eq!(Vec::from_iter(errors.iter().map(|error| error.label())), ["2. Nf3??"]);
        assert_eq!((errors[0].better.len(), errors[0].solutions.len()), (2, 1));
        assert!(review.plies.iter().all(|judged| judged.mark == judged.shown_mark()));
        assert_eq!(review.plies[5].evaluation().unwrap(), "-3.00");
        assert_eq!(
            (review.key_moments(&Color::ALL), review.count(Color::Black, Mark::Blunder)),
            (vec![2], 0)
        );
    }
    assert_eq!(bare(&flat(&annotated)), flat(&record(BY_LICHESS)));
    assert_in(&reviewed(&BY_LICHESS.replace("was best", "I like"), 3000), "Qh4 $4");
}

#[test]
fn the_wordless_marks_of_lichess_s_database_are_its_only_errors_too() {
    let wordless = BY_LICHESS.replace("{Blunder. d4 was best.} ", "").replace("(2. d4 exd4) ", "");
    assert!(!reviewed(&wordless, 3000).contains("Qh4 $4"));
    assert_in(&reviewed(&wordless.replace("??", ""), 3000), "Qh4 $4");
}
