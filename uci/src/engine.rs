//! What the options act on.

use std::io;
use std::sync::Arc;

use portcullis_engine::chess::Variant;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::player::Player;
use portcullis_engine::search::{AnalysisFile, Limits};

use crate::book::BookOptions;
use crate::strength::Strength;

pub const DEFAULT_HASH: usize = 16;

/// The player, and the options that are kept outside it.
pub struct Engine {
    pub player: Player,
    pub variant: Variant,
    pub is_analysing: bool,
    pub shows_wdl: bool,
    pub normalizes_score: bool,
    /// The player is given it only for analysis.
    pub analysis_file: Option<Arc<AnalysisFile>>,
    pub strength: Strength,
    pub book: BookOptions,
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
            normalizes_score: true,
            analysis_file: None,
            strength: Strength::default(),
            book: BookOptions::default(),
            counts_material_only: false,
            network: None,
        })
    }

    /// Gives the player the book and the level that the options come to, and returns any remarks on
    /// them. A search within `limits` may not have the time to wait for its book.
    pub fn settle(&mut self, limits: Option<&Limits>) -> Vec<String> {
        let remarks = self.book.settle(limits);
        self.player.book = self.book.book();
        self.player.uses_book = true;
        self.player.level = self.strength.level(self.book.is_imitating());
        remarks
    }

    pub fn set_material_only(&mut self, counts_material_only: bool) {
        self.counts_material_only = counts_material_only;
        self.player.settings.evaluation = self.evaluation();
    }

    /// Whether scores are shown on Lichess's scale. A count of material never is.
    pub fn shows_normalized(&self) -> bool {
        self.normalizes_score && !self.counts_material_only
    }

    /// `None` is the embedded one.
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.network = network;
        self.player.settings.evaluation = self.evaluation();
    }

    fn evaluation(&self) -> Evaluation {
        match &self.network {
            _ if self.counts_material_only => Evaluation::Material,
            Some(network) => Evaluation::Full(network.clone()),
            None => Evaluation::default(),
        }
    }
}
