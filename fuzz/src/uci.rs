//! The UCI front end. Starting an engine is slow, so one serves all the inputs.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::Mutex;
use std::thread;

use once_cell::sync::Lazy;
use portcullis_engine::search::STACK_BYTES;

/// Words that would end the engine, keep it busy for as long as they like, or let it at memory and
/// files.
const AVOIDED: [&str; 8] = ["quit", "perft", "bench", "genfens", "hash", "threads", "file", "path"];
/// A search, with whatever position and options the input left; then a refusal that marks the end
/// of the replies.
const EPILOGUE: &[u8] = b"\ngo nodes 1\nstop\nposition startpos\nsetoption name quit\n";

static ENGINE: Lazy<Mutex<(PipeWriter, BufReader<PipeReader>)>> = Lazy::new(|| {
    let (input, commands) = io::pipe().unwrap();
    let (replies, output) = io::pipe().unwrap();
    let engine = || portcullis_uci::run(BufReader::new(input), output);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(engine).unwrap();
    Mutex::new((commands, BufReader::new(replies)))
});

pub fn commands(input: &[u8]) {
    let text = String::from_utf8_lossy(input).to_lowercase();
    if AVOIDED.iter().any(|word| text.contains(word)) {
        return;
    }
    let (commands, replies) = &mut *ENGINE.lock().unwrap();
    // An input is shorter than a pipe's buffer, so this never waits for the replies to be read.
    commands.write_all(&[input, EPILOGUE].concat()).unwrap();
    let mut has_moved = false;
    for line in replies.lines().map(Result::unwrap) {
        assert!(
            !line.is_empty() && line.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()),
            "{line:?}"
        );
        has_moved |= line.starts_with("bestmove ");
        if line.ends_with("no option named 'quit'") {
            return assert!(has_moved, "a search got no bestmove");
        }
    }
    panic!("the engine ended");
}
