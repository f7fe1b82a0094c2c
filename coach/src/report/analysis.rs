//! The searches that a game still needs, and their results in a form that can be kept.

use std::io;

use super::audit::scores_hold;
use super::performance::Performance;
use super::player_game::PlayerGame;
use super::scoresheet::Annotations;
use crate::{Coach, Review, Reviewing};
use portcullis_engine::chess::Game;
use portcullis_engine::file::checksum;
use portcullis_engine::notation::fen;
use portcullis_engine::notation::pgn::{Item, Record};

/// To see why a move is an error takes this many times fewer nodes than to be sure that it is one.
const EASE_OF_EXPLAINING: u64 = 6;
/// The norms are of reviews with this many nodes. A shorter search finds fewer reasons, and would
/// flatter the player with fewer faults of each kind.
const LEAST_NODES_TO_EXPLAIN: u64 = 6000;
/// The tag of a result which says only that the game's own review holds.
const CHECKED: &str = "Checked";

impl PlayerGame {
    /// Searches on the caller's thread, which needs
    /// [`STACK_BYTES`](portcullis_engine::search::STACK_BYTES) of stack. Where the game has scores
    /// that a short search bears out, only those of the player's errors that have no reasons are
    /// searched further. It returns the bare moves with what was found, which
    /// [`PlayerGame::recall`] takes.
    pub fn analyse(&mut self, nodes: u64) -> io::Result<Record> {
        let game = self.sheet.record.game();
        let mut record = Record::of(&game, self.sheet.record.variant());
        let mut review = match self.annotations.review(&game) {
            Some(review) if scores_hold(&game, &self.annotations)? => {
                if self.annotations.has_reasons {
                    record.set_tag(CHECKED, "1");
                    self.is_analysed = true;
                    return Ok(record);
                }
                self.explain_errors(&game, review, nodes)?
            }
            _ => full_review(&game, nodes)?,
        };
        review.annotate(&mut record);
        (self.annotations, self.is_analysed) = (Annotations::read(&record), true);
        Ok(record)
    }

    fn explain_errors(&self, game: &Game, mut review: Review, nodes: u64) -> io::Result<Review> {
        let mut coach = Coach::new(LEAST_NODES_TO_EXPLAIN.max(nodes / EASE_OF_EXPLAINING))?;
        if let Some(performance) = Performance::of(self) {
            for lapse in performance.errors().chain(performance.early_inaccuracy()) {
                coach.explain(game, &mut review, lapse.ply);
            }
        }
        Ok(review)
    }

    /// A checksum of all that [`PlayerGame::analyse`] depends on, under which to keep its result.
    pub fn analysis_key(&self, nodes: u64) -> u32 {
        let record = &self.sheet.record;
        let mut parts = vec![nodes.to_string(), fen::write(&record.start)];
        parts.extend(Item::moves(&record.items).flatten().map(|mv| mv.bits().to_string()));
        let scores: Vec<_> = self.annotations.scores().flatten().map(|it| it.to_string()).collect();
        if !scores.is_empty() && !self.annotations.has_reasons {
            parts.push(self.side.to_string());
        }
        checksum(parts.iter().chain(&scores))
    }

    /// Takes an earlier result of [`PlayerGame::analyse`], if it is whole and of this game.
    pub fn recall(&mut self, analysed: &Record) -> bool {
        let own = &self.sheet.record;
        if analysed.start != own.start || !Item::moves(&analysed.items).eq(Item::moves(&own.items))
        {
            return false;
        }
        if analysed.tag(CHECKED).is_some() {
            self.trust();
        } else {
            let given = std::mem::replace(&mut self.annotations, Annotations::read(analysed));
            self.trust();
            if !self.is_analysed {
                self.annotations = given;
            }
        }
        self.is_analysed
    }
}

fn full_review(game: &Game, nodes: u64) -> io::Result<Review> {
    let mut reviewing = Reviewing::new(game, nodes)?;
    loop {
        if let Some(review) = reviewing.step() {
            return Ok(review);
        }
    }
}
