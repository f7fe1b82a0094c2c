use std::io::{BufRead, BufReader};

use crate::*;

fn lines(words: &str) -> String {
    words.replace(' ', "\n").replace('_', " ") + "\n"
}

fn both(more: &[&str], words: &str) -> String {
    run(&[&["play", "--side", "both"], more].concat(), lines(words)).out
}

#[test]
fn a_game_in_any_spelling_is_saved_as_a_win_by_mate() {
    let long = "e2-e4 Nb8-c6 d2-d4 e7-e5 d4-d5 Nc6-e7 f2-f4 d7-d6 Ng1-f3 Bc8-g4 Nb1-c3 Ne7-g6 h2-h3 Bg4Xf3 Bf1-b5_ch c7-c6 \
        d5Xc6 Bf3Xd1?? c6Xb7_ch Ke8-e7 Nc3-d5_ch Ke7-e6 f4-f5++";
    let squares = long.replace(['N', 'B', 'K'], "");
    let figurines = GAME.replace('N', "♘").replace('B', "♗").replace('K', "♚");
    for spelling in
        [GAME, &GAME.to_lowercase(), &figurines, long, &squares, &squares.replace(['-', 'X'], "")]
    {
        let scratch = Scratch::new();
        assert!(
            both(&["--save", &scratch.path("game.pgn")], spelling)
                .contains("White wins by checkmate. 1-0"),
            "{spelling}"
        );
        assert_in_order(
            &scratch.read("game.pgn"),
            &["[Result \"1-0\"]", "Nce7", "12. f5#", "checkmate} 1-0"],
        );
    }
}

#[test]
fn the_plain_board_shows_the_last_move_check_and_material_from_either_side() {
    let said = both(&[], "e4 d5 exd5 a5 Bb5+ flip");
    assert!(said.is_ascii() && !said.contains('\u{1b}'));
    assert_in_order(
        &said,
        &["8  r  n  b  q !k! b", "5  p [B]", "material 39 (+1)", "Black is in check", "h  g  f"],
    );
}

#[test]
fn the_engine_replies_and_undo_takes_back_both_moves() {
    let said = run(&["play", "--side", "black"], lines("undo hint moves a6 undo fen resign")).out;
    assert_in_order(
        &said,
        &[
            "Portcullis plays 1. ",
            "no move of yours",
            "Try ",
            "knight b8",
            "plays 2. ",
            " b KQkq - ",
            "Black resigns",
        ],
    );
}

#[test]
fn undoing_a_resignation_keeps_the_moves() {
    assert_in_order(&both(&[], "resign undo 1_e4 1...e5 resign undo Nf3"), &["1. e4 e5 2. Nf3 *"]);
}

#[test]
fn draws_are_claimed_agreed_or_declined() {
    assert_in_order(
        &both(&[], "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 draw_Ng8"),
        &["threefold repetition", "1/2-1/2"],
    );
    assert_in_order(
        &both(&[], "e4 draw e5 draw no draw yes"),
        &["until both players have moved", "Black declines", "Draw by agreement"],
    );
    assert!(run(&["play"], "draw").out.contains("the opening is not over"));
    let offer =
        |side| run(&["play", "--fen", &format!("q3k3/7p/8/8/8/8/7P/4K3 {side}")], "draw").out;
    assert!(offer("w").contains("it stands better") && offer("b").contains("Draw by agreement"));
}

#[test]
fn a_fallen_flag_loses_unless_the_other_side_cannot_mate() {
    for (side, verdict) in [("b", "White wins on time"), ("w", "but Black cannot mate")] {
        let scratch = Scratch::new();
        let last_move = if side == "b" {
            "1. Ra2 {[%clk 0:01:00]} Kd8 {[%clk 0:00:00]} 2. Ra1"
        } else {
            "1. Ra2 {[%clk 0:00:00]} Kd8"
        };
        let old = scratch.write(
            "old.pgn",
            format!("[TimeControl \"60\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"]\n{last_move} *"),
        );
        assert!(
            run(&["play", "--resume", &old, "--save", &scratch.path("new.pgn")], "moves")
                .out
                .contains(verdict)
        );
    }
}

#[test]
fn resigning_to_a_side_that_cannot_mate_is_a_draw() {
    let resign = |fen| both(&["--fen", fen], "resign");
    assert!(
        resign("4k3/8/8/8/8/8/8/Q3K3 w").contains("White resigns, but Black cannot mate. 1/2-1/2")
    );
    assert!(resign("4k3/8/8/8/8/8/8/Q3K3 b").contains("Black resigns. 1-0"));
}

#[test]
fn a_flag_that_falls_before_a_forced_capture_is_a_draw_and_quit_still_quits() {
    let scratch = Scratch::new();
    let moves = "1... Kh8 {[%clk 0:00:00]} 2. Qg7+ *";
    let old = scratch.write(
        "old.pgn",
        format!("[TimeControl \"60\"]\n[FEN \"6k1/Q7/8/8/8/8/8/K7 b\"]\n{moves}"),
    );
    let said =
        run(&["play", "--resume", &old, "--save", &scratch.path("new.pgn")], "quit\nfen").out;
    assert!(said.contains("but White cannot mate") && !said.contains("> fen"), "{said}");
    assert_in_order(&scratch.read("new.pgn"), &["[Termination \"time forfeit\"]", "1/2-1/2"]);
}

#[test]
fn a_killed_game_resumes_with_its_side_level_and_clocks() {
    let scratch = Scratch::new();
    let path = scratch.path("game.pgn");
    let mut child = portcullis(&[
        "play",
        "--side",
        "black",
        "--elo",
        "700",
        "--clock",
        "5+30",
        "--chess960",
        "--save",
        &path,
    ])
    .spawn()
    .unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "a6\nfen").unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let fen =
        output.find(|line| line.as_ref().unwrap().matches('/').count() == 7).unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();

    let saved = scratch.read("game.pgn");
    assert_in_order(
        &run(&["play", "--resume", &path], "fen").out,
        &["White: Portcullis 700   5:", "Black: you   5:", &fen],
    );
    assert_eq!(scratch.read("game.pgn"), saved);
}

#[test]
fn no_file_but_its_own_is_overwritten() {
    let scratch = Scratch::new();
    for contents in ["shopping list", "[White \"Someone\"]\n\n1. e4 {My notes} *\n"] {
        let path = scratch.write("mine", contents);
        for flag in ["--save", "--resume"] {
            assert!(!run(&["play", flag, &path], "e5").succeeded);
            assert_eq!(scratch.read("mine"), contents);
        }
    }
}

#[test]
fn a_named_opening_is_set_up_for_each_game() {
    let said = both(&["--opening", "italian game"], "Bc5 resign new Nf6");
    assert_in_order(&said, &["2. Nf3 Nc6 3. Bc4 Bc5", "2. Nf3 Nc6 3. Bc4 Nf6 *"]);
    assert!(run(&["play", "--opening", "nadjorf"], "").err.contains("Najdorf Variation"));
}

#[test]
fn the_weakest_level_sees_a_win_that_looks_like_a_book_draw() {
    let arguments = ["play", "--elo", "600", "--fen", "6k1/3B2p1/7p/7P/8/8/8/2K5 b"];
    assert!(run(&arguments, "draw").out.contains("it stands better"));
}
