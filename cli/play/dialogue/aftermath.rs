//! What follows a game: its review, and the next game.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::Result;
use portcullis_engine::player::Level;

use super::Dialogue;
use super::saving::typed_path;
use crate::annotate::page_of;
use crate::play::opponent::Opponent;
use crate::play::save::free_name;
use crate::replacement::write_atomically;

/// The rating points between one suggested level and the next.
const LEVEL_STEP: u16 = 100;

impl Dialogue {
    /// If the game is over, says what can be done now. A pipe gets the key moments only on request.
    pub(super) fn conclude(&mut self) -> Result<()> {
        if self.sheet.verdict.is_none() || self.is_leaving {
            return Ok(());
        } else if !self.console.is_terminal() && !self.preferences.warns_of_blunders {
            return self.console.say("Type 'undo' to take back a move, or 'quit'.");
        }
        let mut choices = Vec::new();
        if !self.sheet.game().history().is_empty() {
            self.console.say("")?;
            self.list_moments()?;
            if !self.review()?.key_moments(&self.sheet.people()).is_empty() {
                choices.push(("retry", "try the key moments again, one by one".to_owned()));
            }
            choices.push(("review", "write a page about the game, to open in a browser".into()));
        }
        if self.file.is_none() {
            choices.push(("save FILE", "keep the game".into()));
        }
        choices.push(("new", self.invitation()));
        self.console.say("\nNow you can type 'undo', 'quit', or:")?;
        choices
            .iter()
            .try_for_each(|(word, effect)| self.console.say(format!("  {word:10} {effect}")))
    }

    /// Writes the review as a page. No existing file is replaced.
    pub(super) fn write_page(&mut self, name: &str) -> Result<()> {
        let path = match &self.file {
            _ if !name.is_empty() => typed_path(name),
            Some(file) => free_name(&file.path.with_extension("html")),
            None => free_name(Path::new("review.html")),
        };
        if path.exists() {
            return self
                .console
                .say(format!("{} already exists; choose another name.", path.display()));
        }
        let mut review = self.review()?;
        let mut record = self.sheet.to_record();
        review.annotate(&mut record);
        self.console.say(match write_atomically(&path, page_of(&record, &review).as_bytes()) {
            Ok(()) => format!("Open {} in a browser.", std::path::absolute(&path)?.display()),
            Err(error) => format!("Cannot write {}: {error}.", path.display()),
        })
    }

    /// Begins a game like the last, at the level that is named or else the suggested one. If the
    /// last was being saved, so is this, beside it.
    pub(super) fn new_game(&mut self, elo: &str) -> Result<()> {
        let level = match elo.parse() {
            Ok(elo @ Level::WEAKEST..=Level::STRONGEST) => Level::new(elo),
            _ if elo.is_empty() => self.suggested_level(),
            _ => {
                let range = format!("from {} to {}", Level::WEAKEST, Level::STRONGEST);
                return self.console.say(format!("Type 'new' alone, or with a level {range}."));
            }
        };
        self.save()?;
        self.farewell.say(&self.console)?;
        self.sheet = self.sheet.rematch(level);
        self.opponent = Opponent::new(&self.sheet, self.preferences.is_paced)?;
        self.had_help = false;
        if let Some(last) = self.file.take() {
            let file = self.file.insert(last.successor());
            self.console.say(format!("The new game goes in {}.", file.path.display()))?;
        }
        self.begin_turn()
    }

    /// A step up after a win without help, and a step down after a loss.
    fn suggested_level(&self) -> Level {
        let elo = self.sheet.level.elo();
        let winner = self.sheet.verdict.as_ref().and_then(|verdict| verdict.winner);
        Level::new(match winner.zip(self.sheet.engine_side) {
            Some((winner, engine)) if winner == engine => elo - LEVEL_STEP,
            Some(_) if !self.had_help => elo + LEVEL_STEP,
            _ => elo,
        })
    }

    fn invitation(&self) -> String {
        let elo = self.suggested_level().elo();
        match elo.cmp(&self.sheet.level.elo()) {
            _ if self.sheet.engine_side.is_none() => "play again".into(),
            Ordering::Greater => {
                format!("move up to level {elo}, or name another: 'new {}'", self.sheet.level.elo())
            }
            Ordering::Less => {
                format!("try level {elo}, or name another: 'new {}'", self.sheet.level.elo())
            }
            Ordering::Equal => format!("play level {elo} again, or name another after 'new'"),
        }
    }
}
