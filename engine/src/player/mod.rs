//! Turns a game and some settings into a move.

use std::io;

use crate::chess::Game;
use crate::search::{Analysis, Control, Limits, Report, Searcher, Settings};

/// What a move is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To be played against an opponent.
    Play,
    /// To learn the truth about a position: contempt is left out.
    Analysis,
}

/// The whole engine.
pub struct Player {
    /// How it searches.
    pub settings: Settings,
    searcher: Searcher,
}

impl Player {
    /// A player at full strength, with a hash table of so many megabytes.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        Ok(Self { settings: Settings::default(), searcher: Searcher::new(megabytes)? })
    }

    /// Its hash table and threads.
    pub fn searcher(&mut self) -> &mut Searcher {
        &mut self.searcher
    }

    /// Forgets the last game.
    pub fn new_game(&mut self) {
        self.searcher.clear();
    }

    /// Chooses a move, as [`Searcher::search`] does.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        purpose: Purpose,
        control: &Control,
        listener: &mut dyn FnMut(Report),
    ) -> Analysis {
        let mut settings = self.settings.clone();
        if purpose == Purpose::Analysis || game.position().is_dead() {
            settings.contempt = 0;
        }
        self.searcher.search(game, &settings, limits, control, listener)
    }
}
