//! The engine ends when its GUI does, and not before.
//!
//! Each command here would run for days, so the generous deadline tests no speed.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::*;

const ENDLESS: [&str; 4] =
    ["go mate 30", "bench 60", "go perft 14", "genfens 1000000000 seed 1 book None"];
const DEADLINE: Duration = Duration::from_secs(20);
/// Long enough to tell a person's next line from a script's.
const PAUSE: Duration = Duration::from_millis(300);

/// An engine that is killed if the test fails.
struct Engine(Child);

impl Engine {
    /// One that has started to read its input.
    fn ready() -> Self {
        let mut engine = Self(portcullis(&[]).spawn().unwrap());
        engine.send("isready");
        assert_eq!(engine.read_line(), "readyok\n");
        engine
    }

    fn send(&mut self, lines: &str) {
        self.0.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    fn read_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line
    }

    #[track_caller]
    fn assert_ends(&mut self, case: &str) {
        let started = Instant::now();
        while self.0.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < DEADLINE, "it runs on: {case}");
            sleep(Duration::from_millis(10));
        }
        assert!(self.0.wait().unwrap().success(), "{case}");
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_typed_quit_ends_any_command_and_those_behind_it() {
    for command in ENDLESS {
        let mut engine = Engine::ready();
        engine.send(&format!("{command}\ngo perft 14"));
        sleep(PAUSE);
        engine.send("stop\nquit");
        engine.assert_ends(command);
    }
}

#[test]
fn a_quit_that_was_already_waiting_lets_perft_bench_and_genfens_finish() {
    let script = "go perft 5\nbench 4\ngenfens 3 seed 1 book None\nquit\nd\n";
    let Run { succeeded, out, .. } = run(&[], script);
    assert_in_order(&out, &["searched: 4865609", " nps", "genfens", "genfens", "genfens"]);
    assert!(succeeded && !out.contains("Fen:"), "{out}");
}

#[test]
fn a_script_that_ends_in_quit_waits_for_a_slow_reader() {
    let mut engine = Engine::ready();
    engine.send(&("go perft 1\n".repeat(1000) + "quit"));
    sleep(4 * PAUSE);
    let said = std::io::read_to_string(engine.0.stdout.take().unwrap()).unwrap();
    assert_eq!(said.matches("Nodes searched: 20").count(), 1000);
}

#[test]
fn quit_is_obeyed_with_the_output_full_and_unread() {
    let mut engine = Engine::ready();
    engine.send(&"uci\n".repeat(1000));
    sleep(PAUSE);
    engine.send("go infinite\nisready\nisready\nquit");
    engine.assert_ends("a full output");
}

#[test]
#[cfg(unix)]
fn closed_pipes_end_any_command() {
    for command in ENDLESS {
        let mut engine = Engine::ready();
        engine.send(command);
        sleep(PAUSE);
        drop(engine.0.stdin.take());
        drop(engine.0.stdout.take());
        engine.assert_ends(command);
    }
    for arguments in [["bench", "60"], ["perft", "14"]] {
        let mut engine = Engine(portcullis(&arguments).spawn().unwrap());
        sleep(PAUSE);
        drop(engine.0.stdout.take());
        engine.assert_ends(arguments[0]);
    }
}

#[test]
#[cfg(unix)]
fn streams_that_do_not_block_lose_nothing() {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let input = OwnedFd::from(theirs.try_clone().unwrap());
    let child = portcullis(&[]).stdin(input).stdout(OwnedFd::from(theirs)).spawn().unwrap();
    let mut engine = Engine(child);
    sleep(PAUSE);
    ours.write_all(("uci\n".repeat(500) + "go depth 3\n").as_bytes()).unwrap();
    sleep(PAUSE);
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    let said = std::io::read_to_string(ours).unwrap();
    assert_eq!(said.matches("\nuciok\n").count(), 500);
    assert!(said.lines().last().unwrap().starts_with("bestmove "));
    engine.assert_ends("the end of input");
}
