//! A review in PGN: it is read back, and replaced by the next, while other people's notes stay.

mod merging;
mod recall;
mod stored;
mod variations;

use portcullis_coach::{Edition, Notes, Review, Reviewer, keeps_notes_of};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::{Reader, Record};

use crate::*;

const MISSED_MATE: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 Nxh5 *";

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()
}

fn review(record: &mut Record, nodes: u64) -> Review {
    let mut review = Reviewer::new(1, nodes).unwrap().review(&[record.game()], &|_| {}).remove(0);
    review.annotate(record);
    review
}

fn flat(record: &Record) -> String {
    record.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn reviewed(text: &str, nodes: u64) -> String {
    let mut record = record(text);
    review(&mut record, nodes);
    flat(&record)
}

/// A game without Portcullis's notes.
fn bare(text: &str) -> String {
    let mut record = record(text);
    record.items = Notes::read(&record).others;
    flat(&record)
}

fn fixture_path(name: &str) -> String {
    format!("{}/../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn fixture(name: &str) -> Vec<String> {
    let text = std::fs::read(fixture_path(name));
    Reader::new(&text.unwrap()[..]).map(|game| flat(&game.unwrap().unwrap())).collect()
}

#[test]
fn a_review_is_read_back_and_leaves_no_trace_when_it_is_removed() {
    for seed in 0..4 {
        let plain = Record::of(&random_game(seed, 70), Variant::Chess960);
        let mut annotated = plain.clone();
        let review = review(&mut annotated, 300);
        let notes = Notes::read(&record(&flat(&annotated).replace("} {", " ")));
        assert_eq!((notes.edition, notes.is_certain), (Some(Edition::Sealed { nodes: 300 }), true));
        assert_eq!(notes.others, plain.items);
        assert!(review.plies.iter().any(|judged| judged.is_error()));
        for (noted, judged) in notes.plies.iter().zip(&review.plies) {
            assert!(!judged.is_error() || noted.kind == judged.kind);
            let score = noted.score.map(|score| score.to_string());
            assert_eq!((score, noted.mark), (judged.evaluation(), judged.mark));
            assert_eq!((&noted.better, &noted.refutation), (&judged.better, &judged.refutation));
        }
    }
}

#[test]
fn a_second_review_is_the_same_as_a_first() {
    let noted = "{Mine} 1. e4 $1 {[%eval 0.2]} e5 (1... c5) {Solid} 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 *";
    for text in [MISSED_MATE, noted] {
        assert_eq!(reviewed(&reviewed(text, 1), 5000), reviewed(text, 5000));
        assert_eq!(reviewed(&reviewed(text, 5000), 1), reviewed(text, 1));
    }
    assert_in(&reviewed(noted, 5000), "1. e4 $1 {[%eval 0.2]} 1... e5 {Solid}");
}

#[track_caller]
fn assert_in(text: &str, part: &str) {
    assert!(text.contains(part), "no '{part}' in {text}");
}

#[test]
fn whatever_a_person_has_changed_is_theirs() {
    let first = reviewed(MISSED_MATE, 5000);
    for (old, new, kept) in [
        ("A blunder.", "A howler.", "A howler."),
        ("{[%eval #1] ", "{Oh dear. [%eval #1] ", "Nf6 {Oh dear.} 4. d3"),
        (" [%pc ", " I saw it.[%pc ", "Nf6 {I saw it.} 4. d3"),
        ("Nf6 $4", "Nf6 $2", "Nf6 $2 4. d3"),
        ("[%eval #1]", "[%eval 9.5]", "Nf6 {[%eval 9.5]} 4. d3"),
        ("(4. Qxf7#", "(4. Qxf7# $1", "(4. Qxf7# $1"),
        ("White: accuracy", "White: poor accuracy", "White: poor accuracy"),
    ] {
        assert_in(&first, old);
        let edited = first.replacen(old, new, 1);
        assert_in(&bare(&edited), kept);
        assert_in(&bare(&reviewed(&edited, 1)), kept);
        assert!(!keeps_notes_of(&record(&first), &record(&edited)), "{edited}");
    }
}

#[test]
fn a_game_that_has_gone_on_gets_one_summary() {
    let longer = reviewed("1. e4 e5 *", 50).replace(" *", " 2. Nf3 *");
    assert_eq!(reviewed(&longer, 50), reviewed("1. e4 e5 2. Nf3 *", 50));
}

#[test]
fn a_review_whose_summary_was_deleted_is_still_replaced() {
    let first = reviewed(MISSED_MATE, 5000);
    let (moves, summary) = first.split_once("{Portcullis review.").unwrap();
    let edited = format!("{moves}{}", summary.split_once('}').unwrap().1);
    assert_eq!(reviewed(&edited, 1), reviewed(MISSED_MATE, 1));
}

#[test]
fn the_scores_and_lines_that_a_release_found_in_the_file_stay() {
    let theirs = "1. e4 {[%eval 0.10]} 1... e5 {[%eval 0.20]} 2. Qh5 {[%eval -0.30]} 2... Nc6 \
        {[%eval -0.30]} 3. Bc4 {[%eval -0.30]} 3... Nf6 !{[%eval #1]} @(3... g6 4. Qf3) &1-0";
    let both = theirs.replace('!', "$4 ").replace('@', "{A blunder. g6 was better.} ");
    let both = both.replace('&', "(3... Nf6 {Refutation:} 4. Qxf7#) ");
    assert_eq!(bare(&both), theirs.replace(['!', '@', '&'], ""));
}

#[test]
fn the_reviews_of_both_releases_are_recognised() {
    let old = [fixture("release/annotated.pgn"), fixture("second-release/reviewed.pgn")].concat();
    let plain = [fixture("release/mated.pgn"), fixture("second-release/unreviewed.pgn")].concat();
    for (old, plain) in old.iter().zip(&plain) {
        let notes = Notes::read(&record(old));
        assert_eq!((notes.edition, notes.is_certain), (Some(Edition::Unsealed), false));
        assert_eq!(bare(old), *plain);
        assert_eq!(bare(&old.replace("} {", " ")), *plain);
    }
    let blunder = &Notes::read(&record(&old[1])).plies[5];
    assert_eq!((blunder.better.len(), blunder.refutation.len()), (6, 1));
    let edited =
        old[1].replace("Qxf7#. g6 was better.", "Qxf7#. I was tired. g6 was better. Or Qe7.");
    let edited = edited.replace("6. Nbc3)", "6. Nbc3 {Fine})");
    assert_in(
        &bare(&edited),
        "Nf6 {I was tired. Or Qe7.} (3... g6 4. Qf3 Nf6 5. Ne2 Bg7 6. Nbc3 {Fine})",
    );
}

#[test]
fn lichess_s_analysis_stays_beside_a_release_s_review() {
    let theirs = "1. e4 {[%eval 0.18]} 1... e5 {[%eval 0.2]} 2. Qh5 {[%eval -0.25]} 2... Nc6 \
        {[%eval -0.31]} 3. Bc4 {[%eval -0.33]} 3... Nf6 $4 {Checkmate is now unavoidable. g6 was \
        best.} {[%eval #1]} @(3... g6 4. Qf3 Nf6 5. Ne2) &1-0";
    let both = theirs.replace('@', "{It allows mate in one: Qxf7#. g6 was better.} ").replace(
        '&',
        "(3... Nf6 {Refutation:} 4. Qxf7#) {Portcullis review. White: accuracy 91%, 0 \
         inaccuracies, 0 mistakes, 0 blunders.} ",
    );
    assert_eq!(bare(&both), theirs.replace(['@', '&'], ""));
}
