//! Files are edited, saved in other encodings and reviewed again, in any order. No text is lost.

use std::fs;

use portcullis_engine::notation::Encoding;
use portcullis_engine::random::Random;

use crate::annotate_files::names;
use crate::*;

const FILES: [&str; 2] = ["a.pgn", "b.pgn"];
const RELEASE: &str = include_str!("../fixtures/second-release/reviewed.pgn");
/// Where a person may put text, and how: `@` is the text.
const EDITS: [(&str, &str); 14] = [
    ("} ", "} {@} "),
    ("}", " @}"),
    ("{", "{@ "),
    ("] ", "] @ "),
    (" [%pc", " @ [%pc"),
    (" was ", " was @ "),
    ("accuracy ", "accuracy @ "),
    (")", " {@})"),
    (" e4 ", " e4 (1. d4 {@}) "),
    (" e4 ", " e4 {a {@} b} "),
    (" e5 ", " e5 Qh9 {@} "),
    (" e5 ", " e5 ; @\n"),
    ("[White ", "[Note \"@\"]\n[White "),
    ("[Event ", "@\n\n[Event "),
];
const ENCODINGS: [&str; 4] = ["windows-1250", "iso-8859-2", "utf-16be", "utf-8"];

fn encode(text: &str, label: &str) -> Vec<u8> {
    match label {
        "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into_owned(),
    }
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// A person's files, and the words that they have typed into them.
struct UserFiles {
    scratch: Scratch,
    random: Random,
    typed: Vec<String>,
}

impl UserFiles {
    /// Changes a file's text, and saves it in some encoding. The editor here opens only UTF-8.
    fn edit(&mut self, name: &str) {
        let Ok(mut text) = fs::read_to_string(self.scratch.path(name)) else { return };
        match self.random.below(6) {
            0 => text = text.replace("} {", " ").replace("}\n{", "\n"),
            1 => text = text.replace(". ", ".\r\n"),
            _ => {}
        }
        for _ in 0..3 {
            let (old, new) = EDITS[self.random.below(EDITS.len())];
            let places: Vec<_> = text.match_indices(old).map(|(index, _)| index).collect();
            let Some(&index) = self.random.choose(&places) else { continue };
            self.typed.push(format!("Dvořák{}ž", self.typed.len()));
            text.replace_range(
                index..index + old.len(),
                &new.replace('@', self.typed.last().unwrap()),
            );
        }
        let label = ENCODINGS[self.random.below(8).min(3)];
        let mark = if label == "utf-16be" { "\u{feff}" } else { "" };
        let encoding = Encoding::for_label(label.as_bytes()).unwrap();
        let fits = !encoding.encode(&text).2;
        self.scratch
            .write(name, if fits { encode(&format!("{mark}{text}"), label) } else { text.into() });
    }

    fn review(&mut self, input: &str, output: &str) {
        let [input, output] = [input, output].map(|name| self.scratch.path(name));
        let nodes = ["1", "60"][self.random.below(2)];
        let mut arguments =
            vec!["annotate", &input, "--output", &output, "--nodes", nodes, "--threads", "1"];
        if self.random.below(4) == 0 {
            arguments.extend(["--encoding", ENCODINGS[self.random.below(4)]]);
        }
        let before = names(&self.scratch);
        let told = run(&arguments, "").err;
        let mut new = names(&self.scratch).into_iter().filter(|name| !before.contains(name));
        assert!(new.all(|name| FILES.contains(&name.as_str()) || told.contains(&name)), "{told}");
    }

    /// The words that are in no file, in any encoding that they were saved in.
    fn lost(&self) -> Vec<&String> {
        let read = |name: &String| fs::read(self.scratch.path(name)).unwrap();
        let all: Vec<_> = names(&self.scratch).iter().flat_map(read).collect();
        let is_kept =
            |word: &str| ENCODINGS.iter().rev().any(|label| contains(&all, &encode(word, label)));
        self.typed.iter().filter(|word| !is_kept(word)).collect()
    }
}

#[test]
fn every_word_that_was_typed_stays_in_the_output_or_a_backup() {
    let mut words = 0;
    for seed in 0..16 {
        let mut user =
            UserFiles { scratch: Scratch::new(), random: Random::new(seed), typed: Vec::new() };
        let plain = format!("[Event \"E\"]\n[White \"A\"]\n\n{GAME} 1-0\n");
        user.scratch.write(FILES[0], if seed % 4 == 0 { RELEASE } else { &plain });
        for step in 0..12 {
            let [one, other] = [(); 2].map(|()| FILES[user.random.below(2)]);
            if user.random.below(2) == 0 {
                user.edit(one);
            } else {
                user.review(one, other);
            }
            assert_eq!(user.lost(), [""; 0], "seed {seed}, step {step}");
        }
        words += user.typed.len();
    }
    assert!(words > 100, "{words}");
}
