use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout};
use std::time::{Duration, Instant};

use crate::*;

/// What the engine says to some commands. It must end cleanly, and keep to whole lines of ASCII.
fn dialogue(commands: &str) -> String {
    let Run { succeeded, out, err, .. } = run(&[], commands);
    assert!(succeeded && err.is_empty() && out.is_ascii() && !out.contains("\n\n"), "{out}{err}");
    out
}

/// An engine that is talked to step by step.
struct Live(Child, BufReader<ChildStdout>);

impl Live {
    fn start() -> Self {
        let mut child = portcullis(&[]).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn exchange(&mut self, commands: &str, awaited: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        while !said.contains(awaited) {
            assert!(
                self.1.read_line(&mut said).unwrap() > 0,
                "it ended before '{awaited}':\n{said}"
            );
        }
        said
    }
}

#[test]
fn every_declared_option_takes_its_own_default() {
    let introduction = dialogue("uci");
    assert_in_order(
        &introduction,
        &["id name Portcullis ", "id author the Portcullis developers", "name Hash", "uciok"],
    );
    let settings = introduction.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(format!("setoption name {name} value {}\n", rest.split(' ').nth(2).unwrap_or("")))
    });
    assert_eq!(dialogue(&(settings.collect::<String>() + "isready")), "readyok\n");
}

#[test]
fn scores_are_on_lichesss_scale_unless_that_is_off_or_only_material_counts() {
    let queen_up = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let search = |option: &str| {
        let said =
            dialogue(&format!("setoption name {option}\nposition fen {queen_up}\ngo depth 2"));
        let after = |word| said.rsplit_once(word).unwrap().1;
        let score: i32 = after(" cp ").split(' ').next().unwrap().parse().unwrap();
        (score, after(" pv ").to_owned())
    };
    let (shown, raw) = (search("Clear Hash"), search("Normalize Score value false"));
    assert!((550..850).contains(&shown.0) && raw.0 > shown.0 + 150, "{shown:?} {raw:?}");
    assert_eq!(shown.1, raw.1);
    assert_eq!(search("Evaluation value Material").0, 900);
}

#[test]
fn the_move_is_held_while_pondering_and_in_an_infinite_search() {
    let mut engine = Live::start();
    for (go, release) in [
        ("go ponder depth 3", "ponderhit"),
        ("go infinite depth 3", "stop"),
        ("go ponder infinite depth 3", "stop"),
    ] {
        let said = engine.exchange(go, "info depth 3 ") + &engine.exchange("isready", "readyok");
        assert!(!said.contains("bestmove"), "{said}");
        assert_eq!(engine.exchange(release, "bestmove").matches("bestmove").count(), 1);
    }
    engine.exchange("go infinite\nisready", "readyok");
    assert_in_order(
        &engine.exchange("stop\nposition startpos moves e2e4\nd", "State"),
        &["bestmove", "Black to move"],
    );
}

#[test]
fn a_search_that_ended_while_pondering_gives_its_score_again_with_the_move() {
    let mut engine = Live::start();
    for release in ["ponderhit", "stop"] {
        engine.exchange("go ponder depth 3", "info depth 3 ");
        assert_in_order(
            &engine.exchange(release, "bestmove"),
            &["info depth 3 ", " score ", " pv ", "bestmove"],
        );
    }
}

#[test]
fn at_the_end_of_input_bounded_searches_finish_and_others_stop() {
    let said = dialogue("go depth 7\ngo nodes 1\ngo infinite\ngo ponder wtime 9\ngo");
    assert_in_order(&said, &["info depth 7 ", "bestmove"]);
    assert_eq!(said.matches("bestmove").count(), 5);
}

#[test]
fn a_closed_output_ends_it_quietly() {
    let Live(mut child, output) = Live::start();
    drop(output);
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "go infinite").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn a_refused_position_is_never_answered_for() {
    for bad in [
        "fen hello",
        "startpos moves e2e5",
        "startpos moves O-O",
        "startpos e2e4",
        "",
        "fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 a1a2",
    ] {
        let said = dialogue(&format!("position {bad}\ngo depth 2\nucinewgame\ngo depth 1"));
        assert_in_order(&said, &["info string error: ", "bestmove 0000", " pv "]);
    }
}

#[test]
fn an_overlong_position_is_a_refused_one() {
    let said = dialogue(&format!(
        "position startpos moves {}\ngo depth 1",
        "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000)
    ));
    assert_in_order(&said, &["more than 1 MiB", "bestmove 0000"]);
}

#[test]
fn an_overlong_go_still_gets_its_answer() {
    let said = dialogue(&format!("go searchmoves {}\ngo depth 1", "e2e4 ".repeat(300_000)));
    assert_in_order(&said, &["more than 1 MiB", "bestmove 0000", " pv "]);
}

/// Runs the engine under a limit such as `-v 524288`.
#[cfg(unix)]
fn run_limited(limit: &str, commands: &str) -> Run {
    let script = format!("ulimit {limit} && exec \"$0\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_portcullis")]);
    finish(piped(&mut command), commands)
}

#[test]
#[cfg(target_os = "linux")]
fn the_longest_game_fits_in_little_memory_and_a_longer_one_is_refused() {
    let search = |plies: usize| {
        let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(plies / 4);
        format!("position startpos moves {moves}\ngo depth 2\n")
    };
    let commands = format!("setoption name Threads value 8\n{}{}", search(200_000), search(17_700));
    let Run { succeeded, out, err, .. } = run_limited("-v 524288", &commands);
    assert!(succeeded && out.matches("plies").count() == 1, "{out}{err}");
    assert_in_order(&out, &["more than 17700 plies", "bestmove 0000", " pv ", "bestmove"]);
}

#[test]
#[cfg(all(unix, feature = "syzygy"))]
fn only_a_hard_limit_on_open_files_is_too_low_for_the_tables() {
    let scratch = Scratch::new();
    for name in ["KQvK", "KRvK", "KPvK"] {
        scratch.write(&format!("{name}.rtbw"), [0; 80]);
    }
    let command = format!("setoption name SyzygyPath value {}", scratch.path(""));
    assert_in_order(&run_limited("-n 12", &command).out, &["found 3 WDL", "(ulimit -n) is 12"]);
    assert_eq!(run_limited("-Sn 12", &command).out.lines().count(), 1);
}

#[test]
#[cfg(all(unix, feature = "syzygy"))]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn more_tables_open_than_the_soft_limit_on_files_allowed() {
    let data = std::env::var("PORTCULLIS_TEST_DATA").unwrap();
    let mut commands = format!("setoption name SyzygyPath value {data}/syzygy\n");
    for men in ["Qq", "Qr", "Qb", "Qn", "Rr", "Rb", "Rn", "Bb", "Bn", "Nn"] {
        let (white, black) = men.split_at(1);
        commands += &format!("position fen 7k/8/4{black}3/8/8/8/{white}7/1K6 w\ngo depth 1\n");
    }
    let said = run_limited("-Sn 12", &commands).out;
    assert!(!said.contains("cannot") && !said.contains("error"), "{said}");
    assert!(!said.contains("tbhits 0 ") && said.matches("bestmove").count() == 10, "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn what_does_not_fit_in_memory_is_refused_and_what_does_leaves_room_to_play() {
    for (option, sizes) in
        [("Hash", [4096, 490, 470, 400, 300, 200]), ("Threads", [1024, 100, 50, 40, 30, 8])]
    {
        let trials = sizes
            .map(|size| format!("setoption name {option} value {size}\ngo depth 2\ngo mate 1\n"));
        let Run { succeeded, out, err, .. } = run_limited("-v 524288", &trials.concat());
        assert!(succeeded && out.matches("bestmove").count() == 2 * sizes.len(), "{out}{err}");
        assert!(out.contains(&format!("cannot set {option} to '{}'", sizes[0])), "{out}");
        assert!(!out.contains(&format!("cannot set {option} to '{}'", sizes[5])), "{out}");
    }
}

#[test]
fn a_bad_option_is_named_and_play_goes_on() {
    let scratch = Scratch::new();
    let junk = scratch.write("jünk  file", "not what was wanted");
    for setting in [
        "Hash value 0",
        "MultiPV value two",
        "Ponder value 1",
        "Colour value red",
        &format!("EvalFile value {junk}"),
        &format!("BookFile value {junk}x"),
    ] {
        let said = dialogue(&format!(
            "setoption name MultiPV value 2\nsetoption name {setting}\ngo depth 2"
        ));
        assert_in_order(
            &said,
            &["info string error: ", setting.split(' ').next().unwrap(), "multipv 2", "bestmove"],
        );
    }
}

#[test]
fn a_good_network_file_is_used_until_another_good_one_or_none_is_named() {
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release/network.nnue");
    let scratch = Scratch::new();
    let damaged = scratch.write("damaged.nnue", &std::fs::read(network).unwrap()[..1000]);
    let mut engine = Live::start();
    let mut evaluate = |file: &str| {
        let position = "position startpos moves e2e4 d7d5 e4d5 d8d5 b1c3";
        engine.exchange(&format!("setoption name EvalFile value {file}\n{position}\neval"), "Total")
    };
    let embedded = evaluate("");
    // What the first release says, which had this network embedded.
    let released = "Material: 0\nPositional: 44\nTotal: 44\n";
    assert_eq!(evaluate(network), released);
    assert_in_order(&evaluate(&damaged), &["error: ", "damaged.nnue", "Positional: 44 "]);
    assert!(evaluate("<empty>") == embedded && embedded != released);
}

#[test]
fn networks_of_the_second_release_evaluate_as_they_did_there() {
    for (name, positional) in [("king-buckets", -5), ("motifs", 9)] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/second-release");
        let said = dialogue(&format!(
            "setoption name EvalFile value {folder}/{name}.nnue\n\
             position startpos moves e2e4 d7d5 e4d5 d8d5 e1e2\neval"
        ));
        assert!(said.contains(&format!("Positional: {positional}\n")), "{name}: {said}");
    }
}

#[test]
fn movetime_ends_a_search_and_not_before_its_time() {
    let mut engine = Live::start();
    let started = Instant::now();
    let said = engine.exchange("go movetime 300", "bestmove");
    assert!(started.elapsed() >= Duration::from_millis(250), "{said}");
    assert_in_order(&said, &["info depth 1 ", " pv ", "bestmove"]);
    assert!(!said.contains("info depth 60 "), "{said}");
}

#[test]
fn debug_mode_adds_remarks_until_it_is_turned_off() {
    let commands = "setoption name Hash value 1\nposition startpos moves e2e4\ngo depth 1\n";
    let said = dialogue(&format!("debug on\n{commands}debug off\nhelp\n{commands}"));
    let (on, off) = said.split_once("Portcullis is").unwrap();
    assert_in_order(on, &["info string debug: ", "Hash", "/4P3/", "nodes in", "bestmove"]);
    assert!(off.contains("bestmove") && !off.contains("info string"), "{off}");
}

#[test]
fn own_book_says_once_that_it_has_no_book() {
    let own_book = "setoption name OwnBook value true";
    for then in ["isready\ngo depth 1", "go depth 1\ngo depth 1"] {
        assert_eq!(dialogue(&format!("{own_book}\n{then}")).matches("no BookFile").count(), 1);
    }
    let scratch = Scratch::new();
    let book = scratch.write("book.bin", [0; 16]);
    let said = dialogue(&format!("{own_book}\nsetoption name BookFile value {book}\nisready"));
    assert_eq!(said, "readyok\n");
}

#[test]
fn castling_is_written_as_the_mode_requires() {
    let search = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo depth 2 searchmoves e1g1";
    assert_in_order(&dialogue(search), &["pv e1g1", "bestmove e1g1"]);
    assert_in_order(
        &dialogue(&format!("setoption name UCI_Chess960 value TRUE\n{search}")),
        &["pv e1h1", "bestmove e1h1"],
    );
}

#[test]
fn eval_shows_both_parts_from_whites_side() {
    let said = dialogue(
        "position fen 4k3/pp6/8/8/8/8/P7/R3K3 b\neval\n\
         setoption name Evaluation value material\neval",
    );
    let numbers: Vec<i32> =
        said.lines().map(|line| line.split_once(": ").unwrap().1.parse().unwrap()).collect();
    assert_eq!(numbers, [400, numbers[1], 400 + numbers[1], 400, 0, 400]);
    assert_ne!(numbers[1], 0);
}

#[test]
fn a_solved_position_does_not_flood_the_gui() {
    let said = dialogue(
        "setoption name UCI_ShowWDL value true\n\
         position fen 8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w\ngo depth 999",
    );
    assert!(said.lines().count() < 60, "{said}");
    assert_in_order(&said, &["depth 199 ", "score cp 0 wdl 0 1000 0"]);
}

#[test]
fn the_log_goes_only_where_it_is_sent() {
    let scratch = Scratch::new();
    let log = scratch.write("log", "earlier\n");
    assert_eq!(
        dialogue(&format!("setoption name Debug Log File value {log}\nisready")),
        "readyok\n"
    );
    assert_in_order(&scratch.read("log"), &["earlier", "> readyok"]);
    let logged = finish(portcullis(&[]).env("RUST_LOG", "debug"), "isready");
    assert!(logged.out == "readyok\n" && logged.err.contains("< isready"));
}

#[test]
fn a_log_file_in_quotation_marks_is_written_whatever_other_programs_are_logging() {
    for filter in ["", "other_program=trace"] {
        let scratch = Scratch::new();
        let commands =
            format!("setoption name Debug Log File value \"{}\"\nisready", scratch.path("é log"));
        finish(portcullis(&[]).env("RUST_LOG", filter), commands);
        assert_in_order(&scratch.read("é log"), &["> readyok"]);
    }
}

#[test]
#[cfg(feature = "tune")]
fn each_tunable_is_an_option_and_changes_the_search() {
    let introduction = dialogue("uci");
    let mut settings = String::new();
    for line in dialogue("tunables").lines() {
        let [name, "int", default, min, max, _, _] = line.split(", ").collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        assert!(
            introduction.contains(&format!(
                "name {name} type spin default {default} min {min} max {max}\n"
            ))
        );
        settings += &format!("setoption name {name} value {max}\n");
    }
    let nodes = |before: &str| {
        dialogue(&format!("{before}bench 5")).rsplit_once(" nodes").unwrap().0.to_owned()
    };
    assert!(!nodes(&settings).contains("error") && nodes(&settings) != nodes(""));
}

#[test]
fn policy_lists_every_move_at_the_present_rating() {
    let policy = |elo| dialogue(&format!("setoption name UCI_Elo value {elo}\npolicy"));
    let said = policy(900);
    let chance = |line: &str| line.split_once(' ').unwrap().1.parse::<f64>().unwrap();
    let chances: Vec<_> = said.lines().map(chance).collect();
    assert!(said.starts_with("e2e4 0.") && chances.len() == 20, "{said}");
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{said}");
    assert_ne!(said, policy(2300));
}

#[test]
fn a_limited_strength_is_human_unless_told() {
    let common_first_moves = |options: &str| {
        let games = "ucinewgame\ngo movetime 10000\n".repeat(100);
        let said =
            dialogue(&format!("setoption name UCI_LimitStrength value true\n{options}\n{games}"));
        said.matches("bestmove e2e4").count() + said.matches("bestmove d2d4").count()
    };
    assert!(common_first_moves("setoption name UCI_Elo value 600") > 55);
    assert!(
        common_first_moves("setoption name UCI_Elo value 600\nsetoption name Style value engine")
            < 55
    );
}
