//! What `play` saves, and what it resumes.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Child;

use crate::*;

fn resume(path: &str, input: &str) -> Run {
    let result = run(&["play", "--resume", path], input);
    assert!(result.succeeded, "{path}: {}", result.err);
    result
}

/// A copy of a file that the first release wrote, and its text.
fn released(scratch: &Scratch, name: &str) -> (String, String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release");
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    (scratch.write(name, &text), text)
}

#[test]
fn every_game_that_the_release_saved_opens_whole_and_in_place() {
    let scratch = Scratch::new();
    for (name, shown) in [
        (
            "unfinished.pgn",
            [
                "Portcullis 1200   5:08",
                "[BlackStyle \"Engine\"]",
                "3... Nf6 {[%clk 0:05:08.998]} *",
            ],
        ),
        (
            "unfinished-960.pgn",
            ["Portcullis 1000", "[Variant \"Chess960\"]", "1. a3 b6 2. h3 h5 *"],
        ),
        ("mated.pgn", ["checkmate. 0-1", "[Termination \"normal\"]", "1. f3 e5 2. g4 Qh4#"]),
        ("annotated.pgn", ["checkmate. 0-1", "[Result \"0-1\"]", "1. f3 e5 2. g4 Qh4#"]),
        (
            "resigned.pgn",
            ["Black resigns. 1-0", "[WhiteElo \"800\"]", "1. a4 e6 2. e4 {White wins"],
        ),
        (
            "lost-on-time.pgn",
            ["[TimeControl \"1+0\"]", "[ExactTimeControl \"0.6+0\"]", "\"time forfeit\""],
        ),
    ] {
        let (path, text) = released(&scratch, name);
        assert_in_order(&resume(&path, "pgn").out, &[&shown[..], &["is saved in"]].concat());
        assert_eq!(scratch.read(name), text);
    }
}

#[test]
fn games_of_the_second_release_keep_their_style_and_go_on() {
    let scratch = Scratch::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/second-release");
    for (name, input, saved) in [
        ("human.pgn", "d4", ["[BlackStyle \"Human\"]", "0:05:05.978", "3. d4"]),
        ("engine.pgn", "d5", ["[WhiteElo \"1500\"]", "[WhiteStyle \"Engine\"]", "2. e3 d5 3. "]),
    ] {
        resume(&scratch.write(name, std::fs::read(folder.join(name)).unwrap()), input);
        assert_in_order(&scratch.read(name), &saved);
    }
}

#[test]
fn a_game_that_the_release_saved_goes_on_in_its_own_file() {
    let scratch = Scratch::new();
    for (name, input, saved) in [
        ("unfinished.pgn", "a3", &["[BlackStyle \"Engine\"]", "0:05:08.998", "4. a3"][..]),
        ("unfinished-960.pgn", "g3", &["2. h3 h5 3. g3 "]),
    ] {
        resume(&released(&scratch, name).0, input);
        assert_in_order(&scratch.read(name), saved);
    }
}

#[test]
fn undo_after_the_end_leaves_the_finished_game_and_goes_on_in_a_copy() {
    let scratch = Scratch::new();
    for (name, input, saved) in [
        ("annotated.pgn", "undo\nd5", &["1. f3 e5 2. g4 d5 *"][..]),
        ("mated.pgn", "undo\nd5", &["1. f3 e5 2. g4 d5 *"]),
        ("resigned.pgn", "undo\nd5", &["1. a4 e6 2. e4 d5 3. "]),
        ("lost-on-time.pgn", "undo", &["[Result \"*\"]", "0.6+0"]),
    ] {
        let (path, text) = released(&scratch, name);
        let copy = name.replace(".pgn", "-2.pgn");
        assert_in_order(&resume(&path, input).out, &["Its copy goes in", &copy]);
        assert_eq!(scratch.read(name), text);
        assert_in_order(&scratch.read(&copy), saved);
    }
}

#[test]
fn a_game_that_is_left_at_the_coachs_question_resumes_there() {
    let scratch = Scratch::new();
    let path = scratch.path("game.pgn");
    run(&["play", "--side", "both", "--coach", "--save", &path], "e4\ne5\nNf3\nQh4");
    let said = resume(&path, "yes\nNc6").out;
    assert_in_order(&said, &["Careful: 2... Qh4??", "Take it back?", "Taken back"]);
    assert_in_order(&scratch.read("game.pgn"), &["2. Nf3 Nc6 *"]);
}

#[test]
#[cfg(unix)]
fn the_time_spent_on_a_turn_is_saved_at_a_signal() {
    let scratch = Scratch::new();
    let path = scratch.path("game.pgn");
    let mut child = portcullis(&["play", "--clock", "60", "--save", &path]).spawn().unwrap();
    let _still_open = child.stdin.take();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("you   1:00:00")));
    let kill = format!("sleep 2; kill -TERM {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait().unwrap();
    assert_in_order(&resume(&path, "").out, &["you   59:"]);
}

#[test]
fn a_new_game_is_human_unless_told_and_its_save_says_which() {
    for (flags, style) in [(&[][..], "Human"), (&["--style", "engine"], "Engine")] {
        let scratch = Scratch::new();
        let path = scratch.path("game.pgn");
        run(&[&["play", "--save", &path], flags].concat(), "a3");
        resume(&path, "h3");
        assert_in_order(
            &scratch.read("game.pgn"),
            &[&format!("[BlackStyle \"{style}\"]"), "2. h3"],
        );
    }
}

#[test]
fn a_time_control_is_kept_or_its_loss_is_told() {
    let resume_with = |control: &str| {
        let scratch = Scratch::new();
        let old = scratch.write("old.pgn", format!("[TimeControl \"{control}\"]\n1. e4 e5 *"));
        run(&["play", "--resume", &old, "--save", &scratch.path("new.pgn")], "pgn")
    };
    assert_in_order(&resume_with("40/7200:3600").out, &["you   2:00:00", "\"40/7200:3600\""]);
    assert!(resume_with("*180").err.contains("without clocks"));
}

#[test]
fn text_above_a_saved_game_is_not_overwritten() {
    let scratch = Scratch::new();
    let text = format!("My first game\n\n{}", released(&scratch, "unfinished.pgn").1);
    assert!(!run(&["play", "--resume", &scratch.write("titled.pgn", &text)], "a3").succeeded);
    assert_eq!(scratch.read("titled.pgn"), text);
}

#[test]
fn a_game_that_was_read_with_a_warning_is_not_overwritten() {
    let scratch = Scratch::new();
    let text = released(&scratch, "unfinished-960.pgn").1.replace("2. h3", "5. h3");
    let result = run(&["play", "--resume", &scratch.write("gap.pgn", &text)], "g3");
    assert_in_order(&result.err, &["line ", "holds more than"]);
    assert_eq!(scratch.read("gap.pgn"), text);
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_followed() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("real.pgn", scratch.path("link.pgn")).unwrap();
    run(&["play", "--side", "both", "--save", &scratch.path("link.pgn")], "e4");
    assert_in_order(&scratch.read("real.pgn"), &["1. e4 *"]);
}

#[test]
fn clocks_are_read_as_lichess_writes_them() {
    let scratch = Scratch::new();
    let old = scratch.write("old.pgn", "[TimeControl \"0+1\"]\n1. e4 {[%clk 1:30]} e5 *");
    let result = run(&["play", "--resume", &old, "--save", &scratch.path("new.pgn")], "");
    assert_eq!(result.err, "");
    assert_in_order(&scratch.read("new.pgn"), &["\"0+1\"", "1. e4 {[%clk 1:30:00.000]}"]);
}

/// A game in the scratch folder that has had one move and is not saved, and the rest of its output.
fn unsaved_game(scratch: &Scratch) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut command = portcullis(&["play", "--side", "both"]);
    let mut child = command.current_dir(scratch.path("")).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "e4\nfen").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(" b KQkq ")));
    (child, lines)
}

#[test]
#[cfg(unix)]
fn a_signal_prints_an_unsaved_game_and_keeps_it_in_a_new_file() {
    let scratch = Scratch::new();
    for (signal, name) in
        [("INT", "unsaved-game.pgn"), ("TERM", "unsaved-game-2.pgn"), ("HUP", "unsaved-game-3.pgn")]
    {
        let (mut child, mut lines) = unsaved_game(&scratch);
        let _still_open = child.stdin.take();
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(lines.any(|line| line == "1. e4 *"));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_in_order(&String::from_utf8_lossy(&output.stderr), &["is kept in", name]);
        assert_in_order(&scratch.read(name), &["1. e4 *"]);
    }
}

#[test]
fn a_game_that_can_no_longer_be_printed_is_kept_in_a_file() {
    let scratch = Scratch::new();
    let (mut child, lines) = unsaved_game(&scratch);
    drop(lines);
    child.wait().unwrap();
    assert_in_order(&scratch.read("unsaved-game.pgn"), &["1. e4 *"]);
}
