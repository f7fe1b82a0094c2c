//! What the options act on.

use std::io;
use std::sync::Arc;

use portcullis_engine::chess::Variant;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::player::{Player, Purpose};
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
    pub strength: Strength,
    pub book: BookOptions,
    analysis_file: Option<Arc<AnalysisFile>>,
    /// Whether there has been no search without a clock since that file was named.
    is_analysis_file_new: bool,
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
            strength: Strength::default(),
            book: BookOptions::default(),
            analysis_file: None,
            is_analysis_file_new: false,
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

    pub fn set_analysis_file(&mut self, file: Option<AnalysisFile>) {
        self.is_analysis_file_new = file.is_some();
        self.analysis_file = file.map(Arc::new);
    }

    /// Gives the player the analysis file, unless the search is in a game. A clock means a game,
    /// even if the GUI has left `UCI_AnalyseMode` on. Returns a remark for a user who may have
    /// meant to analyse.
    pub fn offer_analysis_file(
        &mut self,
        purpose: Purpose,
        limits: &Limits,
    ) -> Option<&'static str> {
        let is_analysis = purpose == Purpose::Analysis && limits.clock.is_none();
        self.player.settings.analysis_file = self.analysis_file.clone().filter(|_| is_analysis);
        let is_first = limits.clock.is_none() && std::mem::take(&mut self.is_analysis_file_new);
        (is_first && !is_analysis)
            .then_some("Analysis File is used only under go infinite or UCI_AnalyseMode")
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
