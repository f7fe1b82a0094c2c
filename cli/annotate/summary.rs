//! The short summary that ends a review at a terminal.

use std::fmt;

use portcullis_coach::view::heading;
use portcullis_coach::{Judged, Mark, RecordReview, line_text, score_text};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Record;

const MAX_GAMES: usize = 5;

#[derive(Default)]
pub struct Summary {
    games: Vec<String>,
    omitted: usize,
}

impl Summary {
    /// A game with a mistake or blunder in a variation is always shown: finding those is the point
    /// of checking a repertoire.
    pub fn add(&mut self, record: &Record, review: &RecordReview) {
        let is_serious =
            |error: &&Judged| matches!(error.mark, Some(Mark::Mistake | Mark::Blunder));
        let in_variations: Vec<_> = review.errors_in_variations().filter(is_serious).collect();
        if self.games.len() >= MAX_GAMES && in_variations.is_empty() {
            self.omitted += 1;
            return;
        }
        let game = &review.main_line;
        let tell = |error: &Judged| format!("  {:<14} {}", error.label(), error.reasons());
        let mut lines = vec![heading(record)];
        lines.extend(game.opening.map(|opening| opening.to_string()));
        lines.extend(Color::ALL.into_iter().filter_map(|side| game.summary(side)));
        lines.extend(game.key_moments(&Color::ALL).into_iter().map(|ply| tell(&game.plies[ply])));
        lines.extend(review.summary_of_variations());
        lines.extend(in_variations.into_iter().map(tell));
        lines.extend(review.position.iter().filter_map(|found| {
            let score = score_text(found.score, record.start.turn())?;
            Some(format!("  {score:<14} {}", line_text(&record.start, &found.line)))
        }));
        self.games.push(lines.join("\n"));
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.games.join("\n\n"))?;
        if self.omitted > 0 {
            write!(f, "\n\nThe output has these games and {} more.", self.omitted)?;
        }
        Ok(())
    }
}
