//! What follows a game: the choices, and its review as a page.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::Result;
use portcullis_coach::play::{CoachedGame, Request};
use portcullis_engine::file::write_atomically;

use super::console::Console;
use super::save::free_name;
use super::saving::typed_path;
use crate::annotate::page_of;

/// Says what can be done now. A pipe gets the key moments only on request.
pub fn conclude(coached: &mut CoachedGame, is_saved: bool, console: &Console) -> Result<()> {
    if !console.is_terminal() && !coached.preferences().warns_of_blunders {
        return console.say("Type 'undo' to take back a move, or 'quit'.");
    }
    let mut choices = Vec::new();
    if !coached.state().game().history().is_empty() {
        console.say("")?;
        warn_of_review(coached, console)?;
        coached.request(Request::Moments).iter().try_for_each(|event| console.say(event))?;
        if !coached.review()?.key_moments(&coached.state().people()).is_empty() {
            choices.push(("retry", "try the key moments again, one by one".to_owned()));
        }
        choices.push(("review", "write a page about the game, to open in a browser".into()));
    }
    if !is_saved {
        choices.push(("save FILE", "keep the game".into()));
    }
    choices.push(("new", invitation(coached)));
    console.say("\nNow you can type 'undo', 'quit', or:")?;
    choices.iter().try_for_each(|(word, effect)| console.say(format!("  {word:10} {effect}")))
}

/// Accounts for the wait, if the game is about to be reviewed.
pub fn warn_of_review(coached: &CoachedGame, console: &Console) -> Result<()> {
    if coached.state().result.is_none() || coached.is_reviewed() {
        return Ok(());
    }
    console.say("Looking through the game...")
}

/// Writes the review as a page: under `name`, or else beside the saved game. No existing file is
/// replaced.
pub fn write_page(
    coached: &mut CoachedGame,
    name: &str,
    saved_in: Option<&Path>,
    console: &Console,
) -> Result<()> {
    let path = match saved_in {
        _ if !name.is_empty() => typed_path(name),
        Some(path) => free_name(&path.with_extension("html")),
        None => free_name(Path::new("review.html")),
    };
    if path.exists() {
        return console.say(format!("{} already exists; choose another name.", path.display()));
    }
    warn_of_review(coached, console)?;
    let mut review = coached.review()?;
    let mut record = coached.state().to_record();
    review.annotate(&mut record);
    console.say(match write_atomically(&path, page_of(&record, &review).as_bytes()) {
        Ok(()) => format!("Open {} in a browser.", std::path::absolute(&path)?.display()),
        Err(error) => format!("Cannot write {}: {error}.", path.display()),
    })
}

fn invitation(coached: &CoachedGame) -> String {
    let elo = coached.suggested_level().elo();
    let last = coached.state().level.elo();
    match elo.cmp(&last) {
        _ if coached.state().engine_side.is_none() => "play again".into(),
        Ordering::Greater => format!("move up to level {elo}, or name another: 'new {last}'"),
        Ordering::Less => format!("try level {elo}, or name another: 'new {last}'"),
        Ordering::Equal => format!("play level {elo} again, or name another after 'new'"),
    }
}
