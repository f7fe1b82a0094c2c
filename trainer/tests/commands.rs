//! Tests that drive the built trainer, as a script would.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

fn start(folder: &Path, arguments: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_portcullis-trainer"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// What it printed. It must succeed.
#[track_caller]
fn finish(child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn neighbouring_seeds_share_no_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut openings = Vec::new();
    for seed in 0..3 {
        let flags = "--positions 1500 --nodes 50 --threads 3";
        finish(start(folder.path(), &format!("selfplay {seed}.vf --seed {seed} {flags}")));
        let bytes = fs::read(folder.path().join(format!("{seed}.vf"))).unwrap();
        let mut input = bytes.as_slice();
        while let Ok(game) = viriformat::dataformat::Game::deserialise_from(&mut input, Vec::new())
        {
            openings.push(game.initial_position().to_string());
        }
    }
    let played = openings.len();
    openings.sort();
    openings.dedup();
    assert!(played > 10 && openings.len() == played, "{} of {played}", openings.len());
}

#[test]
fn the_time_limit_ends_a_game_that_would_take_days() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "selfplay games.vf --seconds 1 --nodes 100000000000 --threads 1";
    assert!(finish(start(folder.path(), arguments)).starts_with("0 positions"));
    assert!(fs::read(folder.path().join("games.vf")).unwrap().is_empty());
}

#[test]
fn every_game_of_a_pipe_is_imported() {
    let games = "[Event \"?\"]\n\n1. e4 {+0.31/9} e5 {-0.20/9} 1/2-1/2\n\n".repeat(500);
    for name in if cfg!(unix) { &["-", "/dev/stdin"][..] } else { &["-"] } {
        let folder = tempfile::tempdir().unwrap();
        let mut child = start(folder.path(), &format!("import {name} --output games.vf"));
        child.stdin.take().unwrap().write_all(games.as_bytes()).unwrap();
        assert_eq!(finish(child), "added 500 games and skipped 0\n");
        assert!(finish(start(folder.path(), "chances games.vf")).starts_with("from 1000 "));
    }
}

#[test]
fn an_import_names_a_damaged_game_and_a_guessed_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let games = b"[Event \"Caf\xe9\"]\n\n1. e4 {+0.31/9} e5 {-0.20/9} 1/2-1/2\n\n\
        [Event \"?\"]\n\n1. e4 {+0.31/9} e5 {-0.20/9} 2. Ke3 {+0.10/9} 1-0\n";
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    let import = start(folder.path(), "import games.pgn --output games.vf");
    let output = import.wait_with_output().unwrap();
    assert_eq!(output.stdout, b"added 1 games and skipped 1\n");
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("skipped game 2") && warnings.contains("UTF-8"), "{warnings}");
}

#[test]
#[cfg(unix)]
fn the_improve_script_carries_on_after_a_kill_and_finishes_its_round() {
    let folder = tempfile::tempdir().unwrap();
    let improve = || {
        Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/improve"))
            .args("run --hours 1 --rounds 1 --positions 60000 --nodes 50".split(' '))
            .args("--games 2 --match-nodes 50".split(' '))
            .env("TRAINER", env!("CARGO_BIN_EXE_portcullis-trainer"))
            .current_dir(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let read = |name: &str| fs::read(folder.path().join("run").join(name)).unwrap_or_default();
    // With these games for a start, some are sure to be held out.
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/release/games.vf");
    fs::create_dir_all(folder.path().join("run/games")).unwrap();
    let given = fs::read(games).unwrap();
    fs::write(folder.path().join("run/games/round-001.vf"), &given).unwrap();

    let mut killed = improve();
    while read("games/round-001.vf").len() <= given.len() {
        assert!(killed.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    let played = read("games/round-001.vf");
    assert!(read("rounds.tsv").is_empty());
    // A kill between two epochs leaves such a file too.
    let unfinished = Path::new(games).with_file_name("interrupted.nnue.checkpoint");
    fs::copy(unfinished, folder.path().join("run/round-001.nnue.checkpoint")).unwrap();

    assert!(finish(improve()).contains("round 1: the new network won"));
    assert!(read("games/round-001.vf").starts_with(&played));
    assert!(read("round-001.nnue").len() == read("round-000.nnue").len());
    assert!(
        read("round-001.nnue") != read("round-000.nnue") && read("loss.svg").starts_with(b"<svg")
    );
    let log = read("rounds.tsv");
    assert!(!finish(improve()).contains("round 1:") && read("rounds.tsv") == log);
    let losses =
        finish(start(folder.path(), "loss run/games/round-001.vf --network run/round-000.nnue"));
    assert!(losses.contains("+0.00%"), "{losses}");
}

#[test]
fn a_closed_output_does_not_end_the_training() {
    let folder = tempfile::tempdir().unwrap();
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/release/games.vf");
    fs::copy(games, folder.path().join("games.vf")).unwrap();
    let mut child = start(folder.path(), "train games.vf --output net --width 32 --threads 1");
    drop(child.stdout.take());
    finish(child);
    assert!(folder.path().join("net").exists());
}
