//! What the options act on.

use std::io;
use std::sync::Arc;

use portcullis_engine::book::Book;
use portcullis_engine::chess::Variant;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::player::{Level, Player};

pub const DEFAULT_HASH: usize = 16;
pub const DEFAULT_ELO: u16 = 1500;

/// The player, and the options that are kept outside it.
pub struct Engine {
    pub player: Player,
    pub variant: Variant,
    pub is_analysing: bool,
    pub shows_wdl: bool,
    pub normalizes_score: bool,
    pub is_limited: bool,
    pub elo: u16,
    counts_material_only: bool,
    network: Option<Arc<Network>>,
    /// Whether `OwnBook` or `BookFile` has changed since they were last checked together.
    has_book_changed: bool,
}

impl Engine {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            player: Player::new(DEFAULT_HASH)?,
            variant: Variant::Standard,
            is_analysing: false,
            shows_wdl: false,
            normalizes_score: true,
            is_limited: false,
            elo: DEFAULT_ELO,
            counts_material_only: false,
            network: None,
            has_book_changed: false,
        })
    }

    pub fn set_strength(&mut self, is_limited: bool, elo: u16) {
        self.is_limited = is_limited;
        self.elo = elo;
        self.player.level = is_limited.then(|| Level::new(elo));
    }

    pub fn set_uses_book(&mut self, uses_book: bool) {
        self.player.uses_book = uses_book;
        self.has_book_changed = true;
    }

    pub fn set_book(&mut self, book: Option<Book>) {
        self.player.book = book;
        self.has_book_changed = true;
    }

    /// Says once that `OwnBook` has no book. A GUI may set the two options in either order, so this
    /// is asked only at `isready` and `go`.
    pub fn take_warning(&mut self) -> Option<&'static str> {
        let lacks_book = self.player.uses_book && self.player.book.is_none();
        (std::mem::take(&mut self.has_book_changed) && lacks_book)
            .then_some("OwnBook is on, but no BookFile is loaded, so no book is used")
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
