//! What the options act on.

use std::io;
use std::sync::Arc;

use portcullis_engine::chess::Variant;
use portcullis_engine::eval::{Evaluation, Network};
use portcullis_engine::player::{Level, Player, Style};

pub const DEFAULT_HASH: usize = 16;
pub const DEFAULT_ELO: u16 = 1500;

/// The player, and the options that are kept outside it.
pub struct Engine {
    pub player: Player,
    pub variant: Variant,
    pub is_analysing: bool,
    pub shows_wdl: bool,
    pub is_limited: bool,
    pub elo: u16,
    counts_material_only: bool,
    network: Option<Arc<Network>>,
}

impl Engine {
    pub fn new() -> io::Result<Self> {
        let mut player = Player::new(DEFAULT_HASH)?;
        player.style = Style::Human;
        Ok(Self {
            player,
            variant: Variant::Standard,
            is_analysing: false,
            shows_wdl: false,
            is_limited: false,
            elo: DEFAULT_ELO,
            counts_material_only: false,
            network: None,
        })
    }

    pub fn set_strength(&mut self, is_limited: bool, elo: u16) {
        (self.is_limited, self.elo) = (is_limited, elo);
        self.player.level = is_limited.then(|| Level::new(elo));
    }

    pub fn set_material_only(&mut self, counts_material_only: bool) {
        self.counts_material_only = counts_material_only;
        self.player.settings.evaluation = self.evaluation();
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
