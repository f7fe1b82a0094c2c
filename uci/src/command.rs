//! From a line of text to a command.

use vampirc_uci::UciMessage;

use crate::go::Go;
use crate::openings::Openings;
use crate::parser::parse_clean;
use crate::position::PositionCommand;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Uci,
    Debug(bool),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position(Result<PositionCommand, String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    Job(Job),
    Display,
    Evaluate,
    Prediction,
    Help,
    /// Prints the tunables in the form that OpenBench reads.
    #[cfg(feature = "tune")]
    Tunables,
    /// A command that cannot be carried out, and why.
    Invalid(String),
}

/// A command other than `go` that may run for a long time. Only `quit` interrupts it.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Perft(u8),
    Bench(Option<u8>),
    Openings(Openings),
}

/// The command that begins at the first word that is one, if any is.
pub fn parse(line: &str) -> Option<Command> {
    let words: Vec<_> = line.split_whitespace().collect();
    if let Some(command) = own_command(line, &words) {
        return Some(command);
    }
    (0..words.len()).find_map(|start| standard_command(line, &words[start..]))
}

/// The refusal of a line that is too long. A position must still displace the last, and a `go` get
/// its `bestmove`.
pub fn overlong(beginning: &str) -> Command {
    let cause = "refused a line of more than 1 MiB".to_owned();
    match parse(beginning) {
        Some(Command::Position(_)) => Command::Position(Err(cause)),
        Some(Command::Go(_)) => Command::Go(Go::refused(cause)),
        _ => Command::Invalid(cause),
    }
}

/// Ours are ordinary words, which a GUI's chatter may contain, so they count only at the start of a
/// line.
fn own_command(line: &str, words: &[&str]) -> Option<Command> {
    let with_depth = |index: usize, job: fn(u8) -> Job| match words.get(index).map(|w| w.parse()) {
        Some(Ok(depth)) => Command::Job(job(depth)),
        _ => Command::Invalid("the depth must be a number from 0 to 255".into()),
    };
    Some(match words.first()?.to_ascii_lowercase().as_str() {
        "go" if words.get(1).is_some_and(|word| word.eq_ignore_ascii_case("perft")) => {
            with_depth(2, Job::Perft)
        }
        "perft" => with_depth(1, Job::Perft),
        "bench" if words.len() == 1 => Command::Job(Job::Bench(None)),
        "bench" => with_depth(1, |depth| Job::Bench(Some(depth))),
        "genfens" => {
            let book = words.get(5).map_or("", |word| rest_of(line, word));
            match Openings::parse(&words[1..], book) {
                Ok(openings) => Command::Job(Job::Openings(openings)),
                Err(cause) => Command::Invalid(cause),
            }
        }
        "d" => Command::Display,
        "eval" => Command::Evaluate,
        "policy" => Command::Prediction,
        "help" => Command::Help,
        #[cfg(feature = "tune")]
        "tunables" => Command::Tunables,
        _ => return None,
    })
}

fn standard_command(line: &str, words: &[&str]) -> Option<Command> {
    let keyword = words[0].to_ascii_lowercase();
    let arguments = &words[1..];
    let message = match keyword.as_str() {
        "go" => return Some(Command::Go(Go::parse(arguments))),
        "position" => return Some(Command::Position(PositionCommand::parse(arguments))),
        "setoption" => return Some(set_option(line, arguments)),
        "debug" => parse_clean(&format!("debug {}", arguments.first()?))?,
        "uci" | "isready" | "ucinewgame" | "stop" | "ponderhit" | "quit" => parse_clean(&keyword)?,
        _ => return None,
    };
    Some(match message {
        UciMessage::Uci => Command::Uci,
        UciMessage::Debug(on) => Command::Debug(on),
        UciMessage::IsReady => Command::IsReady,
        UciMessage::UciNewGame => Command::NewGame,
        UciMessage::Stop => Command::Stop,
        UciMessage::PonderHit => Command::PonderHit,
        UciMessage::Quit => Command::Quit,
        _ => return None,
    })
}

/// `line` from `word` on, with its inner blanks as they are. `word` is a slice of `line`.
fn rest_of<'a>(line: &'a str, word: &str) -> &'a str {
    line[word.as_ptr().addr() - line.as_ptr().addr()..].trim_end()
}

fn set_option(line: &str, arguments: &[&str]) -> Command {
    let split = arguments
        .iter()
        .position(|word| word.eq_ignore_ascii_case("value"))
        .unwrap_or(arguments.len());
    let mut rebuilt = format!("setoption {}", arguments[..split].join(" "));
    if let Some(first) = arguments.get(split + 1) {
        rebuilt += " value ";
        rebuilt += rest_of(line, first);
    }
    match parse_clean(&rebuilt) {
        Some(UciMessage::SetOption { name, value }) => Command::SetOption {
            name,
            value: value.filter(|value| value != "<empty>").unwrap_or_default(),
        },
        _ => {
            Command::Invalid(format!("expected 'setoption name <name> value <value>' in '{line}'"))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_command_is_found_behind_unknown_words_and_in_any_case() {
        assert_eq!(parse("joho debug on"), Some(Command::Debug(true)));
        assert_eq!(parse("\tIsReady  now"), Some(Command::IsReady));
        assert_eq!([parse("xboard"), parse(""), parse("Unknown option d")], [None, None, None]);
    }

    #[test]
    fn an_option_value_keeps_its_inner_blanks_and_may_be_empty() {
        for (line, value) in [
            (
                "setoption  name Debug  Log File value C:\\My  Logs\\é value.txt ",
                "C:\\My  Logs\\é value.txt",
            ),
            ("setoption name Debug Log File value", ""),
            ("setoption name Debug Log File value <empty>", ""),
            ("SETOPTION NAME Debug Log File", ""),
        ] {
            assert_eq!(
                parse(line),
                Some(Command::SetOption { name: "Debug Log File".into(), value: value.into() })
            );
        }
    }

    const WORD: &str = "go|position|setoption|debug|name|value|fen|startpos|moves|searchmoves|\
        ponder|infinite|perft|[wb](time|inc)|depth|mate|nodes|movetime|movestogo|\
        [-+]?[0-9]{1,22}(\\.[0-9])?|[a-hA-H][1-8][a-h][1-8][qK]?|\\PC{0,3}|x\\rgo depth 999";

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_go_is_a_search_and_no_line_panics(words in prop::collection::vec(WORD, 0..9)) {
            parse(&words.join(" "));
            let command = parse(&format!("go infinite {}", words.join(" ")));
            let is_search = matches!(command, Some(Command::Go(Go { infinite: true, .. })));
            prop_assert!(is_search, "{command:?}");
        }
    }
}
