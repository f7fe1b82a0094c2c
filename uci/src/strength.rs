//! The options that choose a level, and which of them wins.

use portcullis_engine::player::Level;

pub const DEFAULT_ELO: u16 = 1500;

pub struct Strength {
    /// `UCI_LimitStrength`.
    pub is_limited: bool,
    /// `UCI_Elo`.
    pub elo: u16,
    /// `Skill Level`.
    pub skill: u8,
    /// `Match Opponent`.
    pub matches_opponent: bool,
    /// The rating in `UCI_Opponent`, if it has one.
    opponent: Option<u16>,
}

impl Default for Strength {
    fn default() -> Self {
        Self {
            is_limited: false,
            elo: DEFAULT_ELO,
            skill: Level::TOP_SKILL,
            matches_opponent: false,
            opponent: None,
        }
    }
}

impl Strength {
    /// Reads a title, a rating, `human` or `computer`, and a name: `none 1612 human Ann`. An unknown
    /// rating is `none` or 0.
    pub fn set_opponent(&mut self, description: &str) {
        let rating = description.split_whitespace().nth(1).and_then(|word| word.parse().ok());
        self.opponent = rating.filter(|&rating| rating > 0);
    }

    /// The rating that a level plays at, and that `policy` shows.
    pub fn rating(&self) -> u16 {
        match self.opponent {
            Some(rating) if self.matches_opponent => Level::new(rating).elo(),
            _ if !self.is_limited && self.skill < Level::TOP_SKILL => {
                Level::of_skill(self.skill).elo()
            }
            _ => self.elo,
        }
    }

    /// `None` for full strength. Where the book imitates a person, a level takes over from it.
    pub fn level(&self, is_imitating: bool) -> Option<Level> {
        let is_limited = self.is_limited || self.skill < Level::TOP_SKILL || is_imitating;
        is_limited.then(|| Level::new(self.rating()))
    }
}
