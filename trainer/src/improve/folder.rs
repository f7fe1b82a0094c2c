//! The files of `improve`. The log of rounds is the one record of which network is best.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use portcullis_engine::eval::network::Weights;

use crate::curve;
use crate::duel::Tally;
use crate::output::write_atomically;

const LOG: &str = "rounds.tsv";
const HEADINGS: &str = "positions\tnew on first games\tbest on first games\t\
    new on newest games\tbest on newest games\twins\tdraws\tlosses\n";

/// A finished round. Each pair of held-out losses is the new network's, and the best earlier one's.
pub struct Round {
    pub positions: u64,
    /// On the first round's games, which never change.
    pub first_games: [f32; 2],
    /// On this round's games.
    pub newest_games: [f32; 2],
    pub tally: Tally,
}

impl Round {
    /// The loss chooses, and the match confirms.
    pub fn is_adopted(&self) -> bool {
        self.newest_games[0] < self.newest_games[1] && self.tally.wins >= self.tally.losses
    }

    fn line(&self) -> String {
        let losses = [self.first_games, self.newest_games].concat();
        let losses: String = losses.iter().map(|loss| format!("\t{loss}")).collect();
        let Tally { wins, draws, losses: lost } = self.tally;
        format!("{}{losses}\t{wins}\t{draws}\t{lost}\n", self.positions)
    }

    fn parse(line: &str) -> Option<Self> {
        let [positions, a, b, c, d, wins, draws, losses] = Vec::from_iter(line.split('\t'))[..]
        else {
            return None;
        };
        Some(Self {
            positions: positions.parse().ok()?,
            first_games: [a.parse().ok()?, b.parse().ok()?],
            newest_games: [c.parse().ok()?, d.parse().ok()?],
            tally: Tally {
                wins: wins.parse().ok()?,
                draws: draws.parse().ok()?,
                losses: losses.parse().ok()?,
            },
        })
    }
}

pub struct Folder {
    path: PathBuf,
    pub rounds: Vec<Round>,
    /// Held for as long as the run lasts.
    _lock: File,
}

impl Folder {
    /// Opens or makes one. Its first network is the embedded one, unless it has been given another.
    pub fn open(path: &Path) -> Result<Self> {
        let unusable = || format!("cannot work in {}", path.display());
        fs::create_dir_all(path.join("games")).with_context(unusable)?;
        let lock = File::create(path.join("lock")).with_context(unusable)?;
        ensure!(lock.try_lock().is_ok(), "another run is working in {}", path.display());
        let mut folder = Self { path: path.into(), rounds: Vec::new(), _lock: lock };
        if !folder.network(0).exists() {
            write_atomically(&folder.network(0), &Weights::embedded().to_bytes())?;
        }
        let log = path.join(LOG);
        if log.exists() {
            let text = fs::read_to_string(&log).with_context(unusable)?;
            let rounds = text.lines().skip(1).map(Round::parse).collect::<Option<_>>();
            folder.rounds = rounds.with_context(|| format!("{} is damaged", log.display()))?;
        }
        Ok(folder)
    }

    pub fn games(&self, round: usize) -> PathBuf {
        self.path.join(format!("games/round-{round:03}.vf"))
    }

    /// Those of every round, and any that the user has added.
    pub fn all_games(&self) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(self.path.join("games"))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "vf"));
        files.sort();
        Ok(files)
    }

    /// The network that a round made. Round 0 is the start.
    pub fn network(&self, round: usize) -> PathBuf {
        self.path.join(format!("round-{round:03}.nnue"))
    }

    pub fn last_adopted(&self) -> Option<usize> {
        self.rounds.iter().rposition(Round::is_adopted).map(|index| index + 1)
    }

    pub fn best(&self) -> PathBuf {
        self.network(self.last_adopted().unwrap_or(0))
    }

    /// Adds a round to the log, and to the plot.
    pub fn record(&mut self, round: Round) -> Result<()> {
        self.rounds.push(round);
        let losses: Vec<_> = self.rounds.iter().map(|round| round.first_games).collect();
        let plot = curve::draw("round", ["new network", "best before"], &losses);
        write_atomically(&self.path.join("loss.svg"), plot.as_bytes())?;
        let lines: String = self.rounds.iter().map(Round::line).collect();
        write_atomically(&self.path.join(LOG), (HEADINGS.to_owned() + &lines).as_bytes())
    }
}
