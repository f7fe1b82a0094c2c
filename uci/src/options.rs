//! The UCI options: each one's name, type, default and effect, in one table.

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use portcullis_engine::chess::Variant;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::player::Player;
use vampirc_uci::UciOptionConfig;

use crate::logging;
use crate::output::Output;

pub const DEFAULT_HASH: usize = 16;

/// The player, and the options that are kept outside it.
pub struct Engine {
    pub player: Player,
    pub variant: Variant,
    pub is_analysing: bool,
    pub shows_wdl: bool,
    counts_material_only: bool,
    network: Option<Arc<Network>>,
}

impl Engine {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            player: Player::new(DEFAULT_HASH)?,
            variant: Variant::Standard,
            is_analysing: false,
            shows_wdl: false,
            counts_material_only: false,
            network: None,
        })
    }

    pub fn evaluation(&self) -> Evaluation {
        match &self.network {
            _ if self.counts_material_only => Evaluation::Material,
            Some(network) => Evaluation::Full(network.clone()),
            None => Evaluation::default(),
        }
    }
}

type Outcome = Result<(), Box<dyn std::error::Error>>;

enum Kind {
    /// Off by default.
    Check(fn(&mut Engine, bool)),
    Spin(i64, RangeInclusive<i64>, fn(&mut Engine, i64) -> Outcome),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&mut Engine, &str)),
    Button(fn(&mut Engine)),
    /// Empty by default.
    Text(fn(&mut Engine, &str, &Output) -> Outcome),
}

use Kind::{Button, Check, Combo, Spin, Text};

const OPTIONS: &[(&str, Kind)] = &[
    (
        "Hash",
        Spin(DEFAULT_HASH as i64, 1..=1 << 20, |engine, size| Ok(engine.player.searcher().set_hash(size as usize)?)),
    ),
    ("Clear Hash", Button(|engine| engine.player.searcher().clear())),
    ("Threads", Spin(1, 1..=1024, |engine, count| Ok(engine.player.searcher().set_threads(count as usize)?))),
    ("MultiPV", Spin(1, 1..=500, set_lines)),
    // It only tells the GUI that `go ponder` is understood.
    ("Ponder", Check(|_, _| {})),
    ("Move Overhead", Spin(10, 0..=10_000, set_overhead)),
    ("UCI_Chess960", Check(|engine, on| engine.variant = if on { Variant::Chess960 } else { Variant::Standard })),
    ("UCI_AnalyseMode", Check(|engine, on| engine.is_analysing = on)),
    ("UCI_ShowWDL", Check(|engine, on| engine.shows_wdl = on)),
    ("Evaluation", Combo(&["Full", "Material"], set_evaluation)),
    ("EvalFile", Text(set_network)),
    ("Contempt", Spin(0, -300..=300, set_contempt)),
    ("Debug Log File", Text(|_, path, _| Ok(logging::log_to(path)?))),
];

fn set_lines(engine: &mut Engine, lines: i64) -> Outcome {
    engine.player.settings.lines = lines as usize;
    Ok(())
}

fn set_overhead(engine: &mut Engine, milliseconds: i64) -> Outcome {
    engine.player.settings.move_overhead = Duration::from_millis(milliseconds as u64);
    Ok(())
}

fn set_contempt(engine: &mut Engine, centipawns: i64) -> Outcome {
    engine.player.settings.contempt = centipawns as i32;
    Ok(())
}

fn set_evaluation(engine: &mut Engine, choice: &str) {
    engine.counts_material_only = choice == "Material";
    engine.player.settings.evaluation = engine.evaluation();
}

/// If the file is no good, play goes on with the embedded network.
fn set_network(engine: &mut Engine, path: &str, _: &Output) -> Outcome {
    let loaded = (!path.is_empty()).then(|| Network::open(Path::new(path)).map(Arc::new)).transpose();
    engine.network = loaded.as_ref().ok().cloned().flatten();
    engine.player.settings.evaluation = engine.evaluation();
    loaded.map(drop).map_err(|error| format!("{error}; using the embedded network").into())
}

pub fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    let declarations = OPTIONS.iter().map(|(name, kind)| {
        let name = (*name).to_owned();
        match kind {
            Check(_) => UciOptionConfig::Check { name, default: Some(false) },
            Spin(default, range, _) => spin(name, *default, range),
            Combo(choices, _) => {
                let var: Vec<_> = choices.iter().map(|&choice| choice.to_owned()).collect();
                UciOptionConfig::Combo { name, default: var.first().cloned(), var }
            }
            Button(_) => UciOptionConfig::Button { name },
            Text(_) => UciOptionConfig::String { name, default: Some("<empty>".into()) },
        }
    });
    #[cfg(feature = "tune")]
    let declarations = declarations.chain(TUNABLES.iter().map(|it| spin(it.name.into(), it.default, &it.range)));
    declarations
}

fn spin<N: Copy + Into<i64>>(name: String, default: N, range: &RangeInclusive<N>) -> UciOptionConfig {
    let [default, min, max] = [default, *range.start(), *range.end()].map(|number| Some(number.into()));
    UciOptionConfig::Spin { name, default, min, max }
}

/// Names, booleans and choices are compared without case. A bad value changes nothing.
pub fn set(engine: &mut Engine, name: &str, value: &str, output: &Output) -> Result<(), String> {
    let refusal = |cause| format!("cannot set {name} to '{value}': {cause}");
    #[cfg(feature = "tune")]
    if let Some(tunable) = TUNABLES.iter().find(|tunable| tunable.name == name) {
        return number_in(value, &tunable.range).map(|number| tunable.set(number)).map_err(refusal);
    }
    let found = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    apply(engine, &found.ok_or_else(|| format!("there is no option named '{name}'"))?.1, value, output).map_err(refusal)
}

fn apply(engine: &mut Engine, kind: &Kind, value: &str, output: &Output) -> Outcome {
    match kind {
        Check(set) => set(engine, one_of(value, &["true", "false"])? == "true"),
        Spin(_, range, set) => set(engine, number_in(value, range)?)?,
        Combo(choices, set) => set(engine, one_of(value, choices)?),
        Button(press) => press(engine),
        Text(set) => set(engine, value, output)?,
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
    let number = value.parse().ok().filter(|number| range.contains(number));
    Ok(number.ok_or_else(|| format!("it must be a whole number from {} to {}", range.start(), range.end()))?)
}

#[cfg(feature = "tune")]
use portcullis_engine::search::TUNABLES;

/// As OpenBench reads them: `name, int, default, min, max, c_end, r_end`.
#[cfg(feature = "tune")]
pub fn describe_tunables() -> impl Iterator<Item = String> {
    TUNABLES.iter().map(|tunable| {
        let (min, max) = (tunable.range.start(), tunable.range.end());
        format!(
            "{}, int, {}, {min}, {max}, {}, 0.002",
            tunable.name,
            tunable.default,
            (f64::from(max - min) / 20.0).max(0.5)
        )
    })
}
