//! The tree of variations: its edits, and that PGN goes through it whole.

use portcullis_coach::tree::{Brush, NodeId, Shape, Tree};
use portcullis_coach::{Review, Reviewer};
use portcullis_engine::notation::pgn::{Reader, Record};
use portcullis_engine::notation::san;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NOTED: &str = "{A lesson.} 1. e4 $1 {Best by test [%clk 0:05:00]} 1... e5 ({Sharper is} 1... c5 $14 \
    2. Nf3 (2. c3) 2... d6) (1... e6) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn record(pgn: &str) -> Record {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().unwrap()
}

/// Its moves and its result, on one line.
fn text(tree: &Tree) -> String {
    let pgn = tree.to_record().to_string();
    pgn.lines()
        .filter(|line| !line.starts_with('[') || line.starts_with("[%"))
        .collect::<Vec<_>>()
        .join(" ")
        .trim()
        .into()
}

/// Plays moves from the start.
fn play(tree: &mut Tree, moves: &str) -> NodeId {
    moves.split(' ').fold(NodeId::ROOT, |id, name| {
        tree.play(id, Some(san::read(tree.position(id), name).unwrap()))
    })
}

#[test]
fn a_record_goes_through_whole() {
    assert_eq!(text(&Tree::read(&record(NOTED))), NOTED);
    assert_eq!(text(&Tree::read_game(&record(NOTED))), NOTED);
}

#[test]
fn a_tried_move_is_a_variation_that_can_be_promoted_or_deleted() {
    let mut tree = Tree::read(&record("1. e4 e5 2. Nf3 1-0"));
    let tried = play(&mut tree, "e4 c5 c3");
    assert_eq!(text(&tree), "1. e4 e5 (1... c5 2. c3) 2. Nf3 1-0");
    tree.promote(tried);
    assert_eq!(text(&tree), "1. e4 c5 (1... e5 2. Nf3) 2. c3 *");
    assert!(!tree.can_promote(tried));
    let sicilian = tree.delete(tried);
    tree.delete(sicilian);
    assert_eq!(text(&tree), "1. e4 e5 2. Nf3 1-0");
}

#[test]
fn no_edit_changes_the_moves_of_a_game() {
    let mut tree = Tree::read_game(&record("1. e4 e5 (1... c5) 0-1"));
    let (played, french) = (play(&mut tree, "e4 e5"), play(&mut tree, "e4 e6"));
    assert_eq!(tree.delete(played), played);
    tree.promote(french);
    assert!(!tree.can_promote(french));
    play(&mut tree, "e4 e5 f4");
    assert_eq!(text(&tree), "1. e4 e5 (1... e6) (1... c5) (1... e5 2. f4) 0-1");

    let mut again = Tree::read_game(&tree.to_record());
    play(&mut again, "e4 e5 f4 d5");
    assert_eq!(text(&again), "1. e4 e5 (1... e6) (1... c5) (1... e5 2. f4 d5) 0-1");
}

#[test]
fn a_note_or_a_shape_leaves_the_rest_of_a_comment() {
    let mut tree = Tree::read(&record("1. e4 {Good [%clk 0:05:00] [%cal Gd2d4,Rf1c4]} *"));
    let id = play(&mut tree, "e4");
    let shape = |kind, from: &str, to: &str| Shape { kind, from: from.into(), to: to.into() };
    tree.draw(id, shape(Brush::Green, "d2", "d4"));
    tree.draw(id, shape(Brush::Blue, "f7", "f7"));
    assert_eq!(tree.comment(id).as_deref(), Some("Good"));
    tree.set_comment(id, "Better} 1. d4");
    assert_eq!(text(&tree), "1. e4 {[%clk 0:05:00]} {[%csl Bf7][%cal Rf1c4]} {Better) 1. d4} *");
    assert_eq!(tree.shapes(id), [shape(Brush::Blue, "f7", "f7"), shape(Brush::Red, "f1", "c4")]);
}

#[test]
fn a_review_is_out_of_sight_and_outlasts_any_edit() {
    let mut reviewed = record(NOTED);
    let review = Reviewer::new(1, 5_000).unwrap().review(&[reviewed.game()], &|_| {}).remove(0);
    review.clone().annotate(&mut reviewed);
    let mut tree = Tree::read_game(&reviewed);
    let (before, blunder) =
        (play(&mut tree, "e4 e5 Bc4 Nc6 Qh5"), play(&mut tree, "e4 e5 Bc4 Nc6 Qh5 Nf6"));
    assert_eq!((tree.children(before).count(), tree.comment(blunder)), (1, None));
    assert_eq!(tree.to_record(), reviewed);

    tree.play(before, Some(review.plies[5].better[0]));
    tree.set_comment(blunder, "Oops");
    let saved = record(&tree.to_record().to_string());
    assert_eq!(Review::recall(&saved).unwrap().plies[5].better, review.plies[5].better);
    let mut again = Tree::read_game(&saved);
    let (before, blunder) =
        (play(&mut again, "e4 e5 Bc4 Nc6 Qh5"), play(&mut again, "e4 e5 Bc4 Nc6 Qh5 Nf6"));
    assert_eq!(
        (again.children(before).count(), again.comment(blunder).as_deref()),
        (2, Some("Oops"))
    );
}

#[test]
fn it_follows_a_game_in_progress() {
    let mut tree = Tree::read_game(&record("[Event \"?\"]\n\n*"));
    tree.follow(&record("1. e4 {[%clk 0:05:00]} e5 2. Ke2 *"));
    play(&mut tree, "e4 c5");
    tree.follow(&record("1. e4 {[%clk 0:05:00]} e5 {Resigns} 0-1"));
    assert_eq!(text(&tree), "1. e4 {[%clk 0:05:00]} 1... e5 {Resigns} (1... c5) 0-1");
    play(&mut tree, "e4 e5 f4");
    tree.follow(&record("1. e4 {[%clk 0:05:00]} c5 *"));
    assert_eq!(text(&tree), "1. e4 {[%clk 0:05:00]} 1... c5 (1... e5 2. f4) *");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(37), ..ProptestConfig::default() })]

    #[test]
    fn after_any_edits_a_game_is_the_same_and_reads_back_as_it_was_saved(
        edits in prop::collection::vec((0..8, 0..1000_usize, 0..1000_usize), 0..40),
    ) {
        let game = record(NOTED);
        let mut tree = Tree::read_game(&game);
        for (kind, node, choice) in edits {
            let mut nodes = vec![NodeId::ROOT];
            let mut seen = 0;
            while let Some(&id) = nodes.get(seen) {
                nodes.extend(tree.children(id));
                seen += 1;
            }
            let id = nodes[node % nodes.len()];
            let moves = tree.position(id).legal_moves();
            match kind {
                0 => tree.promote(id),
                1 => _ = tree.delete(id),
                2 => tree.set_comment(id, "A note"),
                _ if moves.is_empty() => {}
                _ => _ = tree.play(id, Some(moves[choice % moves.len()])),
            }
        }
        let saved = record(&tree.to_record().to_string());
        prop_assert_eq!(saved.game().history().to_vec(), game.game().history().to_vec());
        prop_assert_eq!(Tree::read_game(&saved).to_record(), saved);
    }
}
