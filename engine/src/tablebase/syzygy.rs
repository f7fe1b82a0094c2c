//! The adapter to shakmaty-syzygy, and the only module that knows of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use shakmaty::{Board, ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{MaybeRounded, Metric, SyzygyError, Wdl as Probed};

use super::{Tables, Wdl};
use crate::chess::{Color, Position, Role};

/// Open files that the rest of the process may need.
const SPARE_FILES: u64 = 16;

pub struct Files {
    tables: shakmaty_syzygy::Tablebase<Chess>,
    /// For each file that has failed a probe, the cause, until that has been reported.
    failures: Mutex<BTreeMap<String, Option<String>>>,
}

impl Files {
    /// Files are added one by one, so that a bad one does not hide those after it.
    pub fn open(folders: &str, notes: &mut Vec<String>) -> Self {
        let mut tables = shakmaty_syzygy::Tablebase::new();
        let mut names = BTreeSet::new();
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let files = table_files(&folder).unwrap_or_else(|error| {
                notes.push(format!("cannot read {}: {error}", folder.display()));
                Vec::new()
            });
            for file in files {
                match tables.add_file(&file) {
                    Ok(()) => names.extend(file.file_name().map(PathBuf::from)),
                    Err(error) => {
                        notes.push(format!("cannot use the table {}: {error}", file.display()))
                    }
                }
            }
        }
        let [wdl, dtz] = ["rtbw", "rtbz"]
            .map(|kind| names.iter().filter(|name| has_extension(name, kind)).count());
        notes.push(format!(
            "found {wdl} WDL and {dtz} DTZ tables, with up to {} pieces",
            tables.max_pieces()
        ));
        if let Err(error) = allow_open_files(names.len()) {
            notes.push(format!("some tables may fail to open: {error}"));
        }
        Self { tables, failures: Mutex::default() }
    }

    /// A table that is simply absent is nothing to complain of.
    fn note(&self, error: &SyzygyError) {
        if let SyzygyError::ProbeFailed { metric, material, error } = error {
            let file =
                format!("{material}.{}", if *metric == Metric::Wdl { "rtbw" } else { "rtbz" });
            self.failures
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(file)
                .or_insert_with(|| Some(error.to_string()));
        }
    }
}

impl Tables for Files {
    fn max_men(&self) -> usize {
        self.tables.max_pieces()
    }

    fn take_failures(&self) -> Vec<String> {
        let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        failures
            .iter_mut()
            .filter_map(|(file, cause)| {
                Some(format!("cannot use the table {file}: {}", cause.take()?))
            })
            .collect()
    }

    fn wdl(&self, position: &Position) -> Option<Wdl> {
        let probe = self.tables.probe_wdl_after_zeroing(&convert(position)?);
        Some(match probe.inspect_err(|error| self.note(error)).ok()? {
            Probed::Loss => Wdl::Loss,
            Probed::BlessedLoss => Wdl::BlessedLoss,
            Probed::Draw => Wdl::Draw,
            Probed::CursedWin => Wdl::CursedWin,
            Probed::Win => Wdl::Win,
        })
    }

    fn distance_to_zeroing(&self, position: &Position) -> Option<u32> {
        let probe = self.tables.probe_dtz(&convert(position)?);
        Some(match probe.inspect_err(|error| self.note(error)).ok()? {
            MaybeRounded::Precise(plies) => plies.0.unsigned_abs(),
            MaybeRounded::Rounded(plies) => plies.0.unsigned_abs() + 1,
        })
    }
}

/// Each table stays open once it has been probed, and six men have 1,020. So this raises the soft
/// limit on open files as far as the system allows.
fn allow_open_files(tables: usize) -> io::Result<()> {
    let limit = rlimit::increase_nofile_limit(u64::MAX)?;
    if tables > 0 && limit < tables as u64 + SPARE_FILES {
        return Err(io::Error::other(format!("the limit on open files (ulimit -n) is {limit}")));
    }
    Ok(())
}

fn table_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| has_extension(file, "rtbw") || has_extension(file, "rtbz"));
    files.sort();
    Ok(files)
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found == extension)
}

fn convert(position: &Position) -> Option<Chess> {
    let [pawn, knight, bishop, rook, queen, king] =
        Role::ALL.map(|role| position.role(role).0.into());
    let [white, black] = Color::ALL.map(|color| position.side(color).0.into());
    let setup = Setup {
        board: Board::try_from_bitboards(
            ByRole { pawn, knight, bishop, rook, queen, king },
            ByColor { white, black },
        )
        .ok()?,
        turn: shakmaty::Color::from_white(position.turn() == Color::White),
        ep_square: position.en_passant().map(|square| shakmaty::Square::new(square.index() as u32)),
        ..Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Standard)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}
