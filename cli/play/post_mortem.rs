//! What follows a game: the choices, and its review as a page.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::Result;
use portcullis_coach::play::{Refusal, Request};
use portcullis_engine::file::write_atomically;

use super::dialogue::Dialogue;
use super::save::free_name;
use super::saving::typed_path;
use crate::annotate::page_of;

impl Dialogue {
    /// Says what can be done now. A pipe gets the key moments only on request.
    pub fn conclude(&mut self) -> Result<()> {
        if !self.console.is_terminal() && !self.coached.preferences().warns_of_blunders {
            return self.console.say("Type 'undo' to take back a move, or 'quit'.");
        }
        let mut choices = Vec::new();
        if !self.coached.state().game().history().is_empty() {
            self.console.say("")?;
            self.request(Request::Moments)?;
            if !self.coached.review()?.key_moments(&self.coached.state().people()).is_empty() {
                choices.push(("retry", "try the key moments again, one by one".to_owned()));
            }
            choices.push(("review", "write a page about the game, to open in a browser".into()));
        }
        if self.autosave.path().is_none() {
            choices.push(("save FILE", "keep the game".into()));
        }
        choices.push(("new", self.invitation()));
        self.console.say("\nNow you can type 'undo', 'quit', or:")?;
        choices
            .iter()
            .try_for_each(|(word, effect)| self.console.say(format!("  {word:10} {effect}")))
    }

    /// Accounts for the wait, if the game is about to be reviewed.
    pub fn warn_of_review(&self) -> Result<()> {
        if self.coached.state().result.is_none() || self.coached.is_reviewed() {
            return Ok(());
        }
        self.console.say("Looking through the game...")
    }

    /// Writes the review as a page. No existing file is replaced.
    pub fn write_page(&mut self, name: &str) -> Result<()> {
        if self.coached.state().result.is_none() {
            return self.refuse(&Refusal::NotOver);
        }
        let path = match self.autosave.path() {
            _ if !name.is_empty() => typed_path(name),
            Some(path) => free_name(&path.with_extension("html")),
            None => free_name(Path::new("review.html")),
        };
        if path.exists() {
            return self
                .console
                .say(format!("{} already exists; choose another name.", path.display()));
        }
        self.warn_of_review()?;
        let mut review = self.coached.review()?;
        let mut record = self.coached.state().to_record();
        review.annotate(&mut record);
        self.console.say(match write_atomically(&path, page_of(&record, &review).as_bytes()) {
            Ok(()) => format!("Open {} in a browser.", std::path::absolute(&path)?.display()),
            Err(error) => format!("Cannot write {}: {error}.", path.display()),
        })
    }

    fn invitation(&self) -> String {
        let elo = self.coached.suggested_level().elo();
        let last = self.coached.state().level.elo();
        match elo.cmp(&last) {
            _ if self.coached.state().engine_side.is_none() => "play again".into(),
            Ordering::Greater => format!("move up to level {elo}, or name another: 'new {last}'"),
            Ordering::Less => format!("try level {elo}, or name another: 'new {last}'"),
            Ordering::Equal => format!("play level {elo} again, or name another after 'new'"),
        }
    }
}
