//! The UCI options: each one's name, type, default and effect, in one table.

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use portcullis_engine::chess::Variant;
use portcullis_engine::eval::Network;
use portcullis_engine::platform::MAX_THREADS;
use portcullis_engine::player::{Level, Style};
use portcullis_engine::search::{AnalysisFile, Searcher};
use vampirc_uci::UciOptionConfig;

use crate::engine::{DEFAULT_HASH, Engine};
use crate::input::unquoted;
use crate::logging;
use crate::output::Output;
use crate::strength::DEFAULT_ELO;

/// The `Book Depth` that sets no limit.
const WHOLE_BOOK: i64 = 255;

/// An option's new value was taken, or why not.
type Applied = Result<(), Box<dyn std::error::Error>>;

enum Kind {
    Check(bool, fn(&mut Engine, bool)),
    Spin(i64, RangeInclusive<i64>, fn(&mut Engine, i64)),
    /// A spin that takes something from the system, which may refuse.
    Resource(i64, RangeInclusive<i64>, fn(&mut Searcher, usize) -> io::Result<()>),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&mut Engine, &str)),
    Button(fn(&mut Engine)),
    /// Empty by default.
    Text(fn(&mut Engine, &str, &Output) -> Applied),
}

use Kind::{Button, Check, Combo, Resource, Spin, Text};

const OPTIONS: &[(&str, Kind)] = &[
    ("Hash", Resource(DEFAULT_HASH as i64, 1..=1 << 20, Searcher::set_hash)),
    ("Clear Hash", Button(|engine| engine.player.searcher().clear())),
    ("Threads", Resource(1, 1..=MAX_THREADS as i64, Searcher::set_threads)),
    ("MultiPV", Spin(1, 1..=500, |engine, lines| engine.player.settings.lines = lines as usize)),
    // It only tells the GUI that `go ponder` is understood.
    ("Ponder", Check(false, |_, _| {})),
    ("Move Overhead", Spin(10, 0..=10_000, set_overhead)),
    (
        "UCI_Chess960",
        Check(false, |engine, on| {
            engine.variant = if on { Variant::Chess960 } else { Variant::Standard }
        }),
    ),
    ("UCI_AnalyseMode", Check(false, |engine, on| engine.is_analysing = on)),
    ("UCI_ShowWDL", Check(false, |engine, on| engine.shows_wdl = on)),
    ("Normalize Score", Check(true, |engine, on| engine.normalizes_score = on)),
    ("Analysis File", Text(set_analysis_file)),
    (
        "Evaluation",
        Combo(&["Full", "Material"], |engine, choice| {
            engine.set_material_only(choice == "Material")
        }),
    ),
    ("EvalFile", Text(set_network)),
    ("Contempt", Spin(0, -300..=300, |engine, cp| engine.player.settings.contempt = cp as i32)),
    ("UCI_LimitStrength", Check(false, |engine, on| engine.strength.is_limited = on)),
    (
        "UCI_Elo",
        Spin(DEFAULT_ELO as i64, Level::WEAKEST as i64..=Level::STRONGEST as i64, |engine, elo| {
            engine.strength.elo = elo as u16
        }),
    ),
    (
        "Skill Level",
        Spin(Level::TOP_SKILL as i64, 0..=Level::TOP_SKILL as i64, |engine, skill| {
            engine.strength.skill = skill as u8
        }),
    ),
    ("UCI_Opponent", Text(set_opponent)),
    ("Match Opponent", Check(false, |engine, on| engine.strength.matches_opponent = on)),
    (
        "Style",
        Combo(&["Human", "Engine"], |engine, choice| {
            engine.player.style = if choice == "Human" { Style::Human } else { Style::Engine }
        }),
    ),
    ("Human Pace", Check(false, |engine, on| engine.player.human_pace = on)),
    ("OwnBook", Check(false, |engine, on| engine.book.set_on(on))),
    ("BookFile", Text(|engine, path, _| Ok(engine.book.set_file(path)?))),
    ("Book Player", Text(|engine, name, _| Ok(engine.book.set_player(name)?))),
    ("Book Depth", Spin(WHOLE_BOOK, 1..=WHOLE_BOOK, set_book_depth)),
    ("Best Book Move", Check(false, |engine, on| engine.player.book_usage.takes_best = on)),
    #[cfg(feature = "syzygy")]
    ("SyzygyPath", Text(set_tablebase)),
    #[cfg(feature = "syzygy")]
    (
        "SyzygyProbeDepth",
        Spin(1, 1..=100, |engine, depth| {
            engine.player.settings.tablebase.probe_depth = depth as u8
        }),
    ),
    #[cfg(feature = "syzygy")]
    (
        "SyzygyProbeLimit",
        Spin(7, 0..=7, |engine, men| engine.player.settings.tablebase.probe_limit = men as usize),
    ),
    #[cfg(feature = "syzygy")]
    (
        "Syzygy50MoveRule",
        Check(true, |engine, on| engine.player.settings.tablebase.fifty_move_rule = on),
    ),
    ("Debug Log File", Text(|_, path, _| Ok(logging::log_to(path)?))),
];

fn set_overhead(engine: &mut Engine, milliseconds: i64) {
    engine.player.settings.move_overhead = Duration::from_millis(milliseconds as u64);
}

fn set_book_depth(engine: &mut Engine, moves: i64) {
    engine.player.book_usage.depth = (moves < WHOLE_BOOK).then_some(moves as u16);
}

fn set_opponent(engine: &mut Engine, description: &str, _: &Output) -> Applied {
    engine.strength.set_opponent(description);
    Ok(())
}

#[cfg(feature = "syzygy")]
fn set_tablebase(engine: &mut Engine, folders: &str, output: &Output) -> Applied {
    engine.player.settings.tablebase.open(folders).iter().for_each(|note| output.remark(note));
    Ok(())
}

/// If the file is no good, analysis goes on without one.
fn set_analysis_file(engine: &mut Engine, path: &str, _: &Output) -> Applied {
    engine.set_analysis_file(None);
    if !path.is_empty() {
        engine.set_analysis_file(Some(AnalysisFile::open(Path::new(path))?));
    }
    Ok(())
}

/// If the file is no good, the old network stays.
fn set_network(engine: &mut Engine, path: &str, _: &Output) -> Applied {
    if path.is_empty() {
        engine.set_network(None);
        return Ok(());
    }
    let network = Network::open(Path::new(path))
        .map_err(|error| format!("{error}; the network stays as it was"))?;
    engine.set_network(Some(Arc::new(network)));
    Ok(())
}

/// Every option, as the reply to `uci` declares it.
pub fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    let options = OPTIONS.iter().map(|(name, kind)| declaration((*name).to_owned(), kind));
    #[cfg(feature = "tune")]
    let options = options.chain(
        portcullis_engine::search::tunables::TUNABLES
            .iter()
            .map(|tunable| spin(tunable.name.into(), tunable.default, &tunable.range)),
    );
    options
}

fn declaration(name: String, kind: &Kind) -> UciOptionConfig {
    match kind {
        Check(default, _) => UciOptionConfig::Check { name, default: Some(*default) },
        Spin(default, range, _) | Resource(default, range, _) => spin(name, *default, range),
        Combo(choices, _) => {
            let var: Vec<_> = choices.iter().map(|&choice| choice.to_owned()).collect();
            UciOptionConfig::Combo { name, default: var.first().cloned(), var }
        }
        Button(_) => UciOptionConfig::Button { name },
        Text(_) => UciOptionConfig::String { name, default: Some("<empty>".into()) },
    }
}

fn spin<N: Copy + Into<i64>>(
    name: String,
    default: N,
    range: &RangeInclusive<N>,
) -> UciOptionConfig {
    let [default, min, max] =
        [default, *range.start(), *range.end()].map(|number| Some(number.into()));
    UciOptionConfig::Spin { name, default, min, max }
}

/// Names, booleans and choices are compared without case. A bad value changes nothing.
pub fn set(engine: &mut Engine, name: &str, value: &str, output: &Output) -> Result<(), String> {
    let refusal = |cause| format!("cannot set {name} to '{value}': {cause}{}", tried(name, value));
    #[cfg(feature = "tune")]
    if let Some(tunable) = crate::tuning::find(name) {
        return number_in(value, &tunable.range).map(|number| tunable.set(number)).map_err(refusal);
    }
    match OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, kind)) => apply(engine, kind, value, output).map_err(refusal),
        None => Err(format!("there is no option named '{name}'")),
    }
}

/// Where a relative path led. A GUI starts the engine in a folder that the user seldom knows.
fn tried(name: &str, value: &str) -> String {
    let path = std::path::Path::new(unquoted(value));
    let is_file_option = name.to_ascii_lowercase().ends_with("file");
    match std::path::absolute(path) {
        Ok(full) if is_file_option && path.is_relative() => {
            format!("; the full path is {}", full.display())
        }
        _ => String::new(),
    }
}

fn apply(engine: &mut Engine, kind: &Kind, value: &str, output: &Output) -> Applied {
    match kind {
        Check(_, set) => set(engine, one_of(value, &["true", "false"])? == "true"),
        Spin(_, range, set) => set(engine, number_in(value, range)?),
        Resource(_, range, set) => {
            set(engine.player.searcher(), number_in(value, range)? as usize)?
        }
        Combo(choices, set) => set(engine, one_of(value, choices)?),
        Button(press) => press(engine),
        Text(set) => set(engine, unquoted(value), output)?,
    }
    Ok(())
}

fn one_of<'a>(value: &str, choices: &[&'a str]) -> Result<&'a str, String> {
    let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
    found.copied().ok_or_else(|| format!("it must be {}", choices.join(" or ")))
}

fn number_in<N>(value: &str, range: &RangeInclusive<N>) -> Result<N, Box<dyn std::error::Error>>
where
    N: std::str::FromStr + std::fmt::Display + PartialOrd,
{
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => {
            Err(format!("it must be a whole number from {} to {}", range.start(), range.end())
                .into())
        }
    }
}
