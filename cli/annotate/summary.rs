//! The short summary that ends a review at a terminal.

use std::fmt;

use portcullis_coach::Review;
use portcullis_coach::view::heading;
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Record;

const MAX_GAMES: usize = 5;

#[derive(Default)]
pub struct Summary {
    games: Vec<String>,
    omitted: usize,
}

impl Summary {
    pub fn add(&mut self, record: &Record, review: &Review) {
        if self.games.len() == MAX_GAMES {
            self.omitted += 1;
            return;
        }
        let mut lines = vec![heading(record)];
        lines.extend(review.opening.map(|opening| opening.to_string()));
        lines.extend(Color::ALL.into_iter().filter_map(|side| review.summary(side)));
        for index in review.key_moments(&Color::ALL) {
            let error = &review.plies[index];
            lines.push(format!("  {:<14} {}", error.label(), error.reasons()));
        }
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
