//! The coach in `play`.

use crate::*;

fn both(more: &[&str], commands: &[&str]) -> String {
    run(&[&["play", "--side", "both"], more].concat(), commands.join("\n")).out
}

#[test]
fn questions_about_the_position_are_answered() {
    let said = both(
        &[],
        &[
            "e4",
            "e5",
            "Bc4",
            "Nc6",
            "Qh5",
            "threats",
            "moves g8",
            "moves a8",
            "moves e1",
            "Nf6",
            "why black",
            "eval",
            "hint",
        ],
    );
    assert_in_order(
        &said,
        &[
            "Opening: Bishop's Opening",
            "White threatens mate in one: Qxf7#",
            "knight g8: Nf6 Nh6 Nge7",
            "rook   a8: Rb8",
            "The king on e1 is White's",
            "3... Nf6??",
            "White can force mate in 1",
            "White has 39: queen (9), 2 rooks (10), 2 bishops (6), 2 knights (6), 8 pawns (8)",
            "Try Qxf7#, with the queen on h5.",
        ],
    );
}

#[test]
fn the_coach_stops_after_a_blunder_and_only_then() {
    let said = both(&["--coach"], &["e4", "e5", "Nf3", "Qh4", "yes", "Qg5", "no", "Nxg5"]);
    assert_in_order(
        &said,
        &[
            "2... Qh4?? is a blunder",
            "queen",
            "Take it back?",
            "2... Qg5??",
            "2. Nf3 Qg5 3. Nxg5 *",
        ],
    );
    assert_eq!(said.matches("Take it back?").count(), 2);
    assert_in_order(&both(&["--coach"], &["e4", "e5", "Nf3", "Qh4", "Nxh4"]), &["3. Nxh4 *"]);
}

#[test]
fn a_key_moment_can_be_tried_again_without_changing_the_game() {
    let game = ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7"];
    let said = both(
        &[],
        &[&game[..], &["moments", "retry", "Nf6", "a6", "hint", "hint", "hint", "g6"]].concat(),
    );
    assert_in_order(
        &said,
        &[
            "(1) 3... Nf6??",
            "move of the game",
            "Not a6.",
            "names the piece",
            "Move the ",
            "Play ",
            "Yes, g6 is good",
            "Nf6 4. Qxf7#",
        ],
    );
}

#[test]
fn a_finished_game_is_reviewed_saved_and_followed_by_another() {
    let scratch = Scratch::new();
    scratch.write("game.html", "Mine");
    let input = format!("e4\nresign\nsave {}\nreview\nnew\nd4", scratch.path("game.pgn"));
    assert_in_order(
        &run(&["play", "--coach"], input).out,
        &["accuracy", "try level 900", "Portcullis 900"],
    );
    assert_in_order(&scratch.read("game.pgn"), &["1. e4", "White resigns} 0-1"]);
    assert_in_order(&scratch.read("game-2.pgn"), &["[BlackElo \"900\"]", "1. d4"]);
    assert!(scratch.read("game-2.html").contains("</html>") && scratch.read("game.html") == "Mine");
}

#[test]
fn a_new_game_leaves_an_unsaved_one_on_the_screen() {
    assert_in_order(&both(&[], &["e4", "resign", "new", "d4"]), &["1. e4 {White wins", "1. d4 *"]);
}

#[test]
fn a_beginner_can_move_and_ask_in_words() {
    let said = both(
        &[],
        &[
            "e2 to e4",
            "pawn to d5",
            "Bishop b5",
            "moves knight",
            "knight to c6",
            "bishop takes c6",
            "takeback",
            "knight f3",
            "a6",
            "castle",
        ],
    );
    assert_in_order(&said, &["knight b8: Nc6 Nd7", "1. e4 d5 2. Bb5+ Nc6 3. Nf3 a6 4. O-O *"]);
}

#[test]
fn a_command_for_after_the_game_leaves_a_key_moment() {
    assert_in_order(
        &both(&[], &["f3", "e5", "g4", "Qh4", "retry", "new", "d4"]),
        &["Moment 1", "1. d4 *"],
    );
}

#[test]
fn a_named_move_is_judged_and_not_played() {
    for word in ["why", "hint", "eval"] {
        let question = format!("{word} Nf6");
        assert_in_order(
            &both(&[], &["e4", "e5", "Bc4", "Nc6", "Qh5", &question, "why Qh5", "why Ke6"]),
            &["3... Nf6??", "mate", "Qxf7#", "3. Qh5", "Ke6 is not legal", "3. Qh5 *"],
        );
    }
}

#[test]
fn no_command_ignores_an_argument() {
    let lines = ["e4", "undo 2", "resign now", "flip it", "quit soon", "threats b", "coach maybe"];
    let said = both(&[], &lines);
    assert_eq!(said.matches("takes nothing after it").count(), 5, "{said}");
    assert_in_order(&said, &["'coach on' or 'coach off'", "1. e4 *"]);
}

#[test]
fn the_coach_counts_material_in_a_decided_game() {
    let start = "4k3/pp3ppp/2p5/8/8/2N5/PPP2PPP/R2QK2R w KQ - 0 14";
    let said = both(&["--coach", "--fen", start], &["Qd7+", "why", "yes", "O-O"]);
    assert_in_order(&said, &["Careful: 14. Qd7+", "Kxd7", "Take it back?", "Better:", "14. O-O *"]);
    assert_eq!(said.matches("Careful").count(), 1);
}

#[test]
fn the_coach_stops_a_mate_in_a_lost_game_and_calls_it_one() {
    let start = "6k1/5ppp/8/3n4/8/8/PPP2PPP/R2QK2R b - - 0 20";
    let said = both(&["--coach", "--fen", start], &["Ne7", "yes", "Nc3", "yes", "h6"]);
    assert_eq!(
        [said.matches("Careful").count(), said.matches("walks into mate").count()],
        [2, 2],
        "{said}"
    );
}
