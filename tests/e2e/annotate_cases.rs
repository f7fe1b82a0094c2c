//! Small files that are easily reviewed wrongly.

use portcullis_engine::notation::pgn::Reader;

use crate::annotate_files::annotate;
use crate::annotate_lichess::import;
use crate::*;

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/cases/{name}.pgn", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn review(name: &str) -> Run {
    let result = run(&["annotate", "-", "--nodes", "5000"], case(name));
    assert!(result.succeeded, "{}", result.err);
    result
}

fn plies(pgn: &str) -> usize {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().unwrap().game().history().len()
}

#[test]
fn a_file_whose_encoding_was_guessed_keeps_its_bytes_and_is_told_how_to_get_its_names() {
    for name in ["dos-850", "windows-1250"] {
        let scratch = Scratch::new();
        let path = scratch.write("a.pgn", case(name));
        let Run { succeeded, err, .. } = annotate(&path, &path, &[]);
        assert!(succeeded);
        assert_in_order(&err, &["guessed", "a.pgn.bak with --encoding", "iconv -f cp850"]);
        assert_eq!(std::fs::read(scratch.path("a.pgn.bak")).unwrap(), case(name));
        if name == "windows-1250" {
            annotate(&scratch.path("a.pgn.bak"), &path, &["--encoding", name]);
            assert_in_order(&scratch.read("a.pgn"), &["Dvořák, Jiří"]);
        }
    }
}

#[test]
fn move_numbers_that_skip_or_name_the_wrong_side_are_told() {
    assert_in_order(&review("missing-moves").err, &["line 3: move 5", "line 7: move 3"]);
}

#[test]
fn an_electronic_board_s_signal_costs_nothing() {
    let Run { out, err, .. } = review("board-result-signal");
    assert_eq!((plies(&out), out.matches("[%eval").count()), (18, 18));
    assert_in_order(&out, &["10. Ke5}", "Portcullis review.", "} 0-1"]);
    assert_in_order(&err, &["line 9: Ke5 is not legal"]);
}

#[test]
fn a_fen_tag_with_the_last_position_is_no_start() {
    let Run { out, err, .. } = review("final-position-fen");
    assert_eq!(plies(&out), 11);
    assert_in_order(&out, &["r1bqkb1r/pp1npppp", "1. e4 {[%eval"]);
    assert_in_order(&err, &["line 8: the FEN tag"]);
}

#[test]
fn a_game_that_was_resigned_before_mate_imports_without_it() {
    let (moves, comments) = import(&review("resigned-before-mate").out);
    assert_eq!(moves.len(), 6);
    assert_in_order(&comments, &["Refutation: 4. Qxf7#", "Portcullis review."]);
}

#[test]
fn a_note_after_a_variation_is_imported() {
    let (moves, comments) = import(&review("comment-after-variation").out);
    assert_eq!(moves.len(), 7);
    assert_in_order(&comments, &["My note", "Portcullis review."]);
}

#[test]
fn a_game_that_lost_moves_is_reviewed_as_far_as_it_goes_and_fails_the_run() {
    let result = run(&["annotate", "-", "--nodes", "50"], "1. e4 e5\n2. Nf6 Nc6 1-0");
    assert!(!result.succeeded);
    assert_in_order(&result.err, &["line 2: Nf6 is not legal", "1 of 1 games"]);
    assert_in_order(&result.out, &["1. e4 {[%eval", "2. Nf6 Nc6}", "Portcullis review.", "1-0"]);
}

#[test]
fn words_that_are_typed_inside_a_review_s_commands_survive_the_next_review() {
    let review = |pgn: &str| run(&["annotate", "-", "--nodes", "200"], pgn).out;
    let reviewed = review("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    for (command, typed) in
        [("[%eval", ",35 unsure"), ("[%pc ", " unsure"), ("[%portcullis", " unsure")]
    {
        let start = reviewed.replace('\n', " ").find(command).unwrap();
        let (head, tail) = reviewed.split_at(start + reviewed[start..].find(']').unwrap());
        let again = review(&format!("{head}{typed}{tail}"));
        assert!(again.contains("unsure"), "{command}: {again}");
    }
}

#[test]
fn a_variation_that_goes_on_from_the_last_move_stays_a_variation() {
    let scratch = Scratch::new();
    let path = scratch.write("a.pgn", "1. e4 e5 2. Qh5 Nc6 (2... Nc6 3. Bc4 {Next} (3. Qf3)) 1-0");
    let told = annotate(&path, &path, &[]).err;
    assert_eq!(
        told.trim(),
        "portcullis: 2 variations were not checked; give --variations to check every line"
    );
    assert_in_order(&scratch.read("a.pgn"), &["} (2... Nc6 3. Bc4 {Next} (3. Qf3))", "1-0"]);
    assert_eq!(annotate(&path, &path, &["--variations"]).err, "");
    assert_in_order(
        &scratch.read("a.pgn"),
        &["2 checked", "(2... Nc6", "[%eval", "Next", "(3. Qf3"],
    );
}

#[test]
fn a_new_review_of_a_corrected_game_drops_the_stale_lines() {
    let out = review("corrected").out;
    assert!(!out.contains("bxa6") && !out.contains("Bd3") && !out.contains("$4"), "{out}");
}
