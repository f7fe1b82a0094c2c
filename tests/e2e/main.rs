//! Tests that drive the built binary, as a GUI or a person would.

mod analyse;
mod analysis_file;
mod annotate;
mod annotate_cases;
mod annotate_files;
mod annotate_lichess;
mod annotate_safety;
mod commands;
mod drill;
mod play;
mod play_coach;
mod play_saves;
mod report;
mod shutdown;
mod sparring;
mod uci;

use std::io::Write;
use std::process::{Command, Stdio};

/// A game that ends in mate after Black takes a queen that it should have left.
const GAME: &str =
    "e4 Nc6 d4 e5 d5 Nce7 f4 d6 Nf3 Bg4 Nc3 Ng6 h3 Bxf3 Bb5+ c6 dxc6 Bxd1 cxb7+ Ke7 Nd5+ Ke6 f5#";

struct Run {
    succeeded: bool,
    bytes: Vec<u8>,
    out: String,
    err: String,
}

fn portcullis(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_portcullis"));
    piped(command.args(arguments));
    command
}

fn piped(command: &mut Command) -> &mut Command {
    command.env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
    // Whoever runs the tests may have a rating of their own.
    command.env("PORTCULLIS_DATA_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let input = input.as_ref().to_vec();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(!err.contains("panicked"), "{err}");
    Run { succeeded: output.status.success(), bytes: output.stdout, out, err }
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(&mut portcullis(arguments), input)
}

/// The pieces must all be in the text, in this order.
#[track_caller]
fn assert_in_order(text: &str, pieces: &[&str]) {
    let flat = text.replace('\n', " ");
    pieces.iter().fold(flat.as_str(), |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("no '{piece}' in:\n{text}")).1
    });
}

/// A folder that is removed afterwards.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}
