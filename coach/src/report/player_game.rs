//! One side of one game, and the searches that it still needs.

use std::io;

use super::performance::Performance;
use super::scoresheet::Scoresheet;
use crate::{Coach, Findings, Review, Reviewing};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::file::checksum;
use portcullis_engine::notation::fen;
use portcullis_engine::notation::pgn::Record;

/// To see why a move is an error takes this many times fewer nodes than to be sure that it is one.
const EASE_OF_EXPLAINING: u64 = 6;

/// A game, and the side that the player had.
pub struct PlayerGame {
    pub(crate) sheet: Scoresheet,
    pub(crate) side: Color,
    /// Its place among all the games that were given, from 1.
    pub(super) number: usize,
}

impl PlayerGame {
    /// Whether it lacks scores, or the reasons for its errors.
    pub fn needs_analysis(&self) -> bool {
        !self.sheet.has_reasons || !self.has_scores()
    }

    /// Searches on the caller's thread, which needs [`STACK_BYTES`](portcullis_engine::search::STACK_BYTES) of
    /// stack. Where the game has scores, only the player's errors are searched. It returns the
    /// bare moves with what was found, which [`PlayerGame::recall`] takes.
    pub fn analyse(&mut self, nodes: u64) -> io::Result<Record> {
        let game = self.sheet.record.game();
        let mut review = match (self.known_review(&game), Performance::of(self)) {
            (Some(mut review), Some(performance)) => {
                let mut coach = Coach::new(nodes.div_ceil(EASE_OF_EXPLAINING))?;
                for lapse in performance.errors().chain(performance.early_inaccuracy()) {
                    coach.explain(&game, &mut review, lapse.ply);
                }
                review
            }
            _ => {
                let mut reviewing = Reviewing::new(&game, nodes)?;
                loop {
                    if let Some(review) = reviewing.step() {
                        break review;
                    }
                }
            }
        };
        let mut record = Record::of(&game, self.sheet.record.variant());
        review.annotate(&mut record);
        self.sheet.take_notes(&record);
        Ok(record)
    }

    /// A checksum of all that [`PlayerGame::analyse`] depends on, under which to keep its result.
    pub fn analysis_key(&self, nodes: u64) -> u32 {
        let mut parts = vec![nodes.to_string(), fen::write(&self.sheet.record.start)];
        parts.extend(self.sheet.moves().flatten().map(|mv| mv.bits().to_string()));
        if self.has_scores() {
            let scores = self.sheet.notes.iter().filter_map(|noted| noted.score);
            parts.extend(scores.map(|score| score.to_string()).chain([self.side.to_string()]));
        }
        checksum(parts)
    }

    /// Takes an earlier result of [`PlayerGame::analyse`], if it is whole and of this game.
    pub fn recall(&mut self, analysed: &Record) -> bool {
        let found = Self { sheet: Scoresheet::read(analysed), ..*self };
        let (theirs, ours) = (&found.sheet.record, &self.sheet.record);
        let fits =
            theirs.start == ours.start && theirs.items == ours.items && !found.needs_analysis();
        if fits {
            self.sheet.take_notes(analysed);
        }
        fits
    }

    fn has_scores(&self) -> bool {
        self.known_review(&self.sheet.record.game()).is_some()
    }

    /// The marks that follow from the noted scores.
    pub(super) fn known_review(&self, game: &Game) -> Option<Review> {
        let positions =
            game.history().iter().map(|(position, _)| position).chain([game.position()]);
        let scores = self.sheet.notes.iter().map(|noted| noted.score);
        let known = positions
            .zip([self.sheet.first_score].into_iter().chain(scores))
            .map(|(position, score)| Findings::from_evaluation(&score?.to_string(), position));
        Review::from_known(game, known.collect())
    }

    /// "Game 12, White against Morphy, 1858.11.02".
    pub(crate) fn heading(&self) -> String {
        let mut heading = format!("Game {}, {}", self.number, self.side);
        let opponent = self.sheet.player(!self.side);
        if opponent != (!self.side).to_string() {
            heading += &format!(" against {opponent}");
        }
        heading.extend(self.sheet.date().map(|date| format!(", {date}")));
        heading
    }
}
