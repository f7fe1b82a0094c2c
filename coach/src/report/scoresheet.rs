//! As much of a recorded game as a report on one of its sides needs.

use crate::Review;
use crate::notes::{Edition, NotedMove, NotedScore, Notes, review_from};
use crate::players::{Clocks, GameDate, Speed, Termination};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::pgn::{Item, Record};

/// A game's tags and moves, and what they say of its playing.
pub struct Scoresheet {
    /// Its items are only the moves.
    pub(crate) record: Record,
    /// The player's own.
    pub(super) clocks: Option<Clocks>,
    pub(super) speed: Option<Speed>,
    pub(super) termination: Termination,
}

impl Scoresheet {
    pub(super) fn read(record: &Record, side: Color) -> Self {
        let game = record.game();
        let mut moves = Record::of(&game, record.variant());
        moves.tags.clone_from(&record.tags);
        moves.result = record.result;
        Self {
            record: moves,
            clocks: Clocks::of(record, side),
            speed: Speed::of(record),
            termination: Termination::of(record, &game),
        }
    }

    pub(super) fn date(&self) -> Option<GameDate> {
        GameDate::of(&self.record)
    }

    /// The game's address on the web.
    pub(super) fn link(&self) -> Option<&str> {
        let mut values = ["Link", "Site"].iter().filter_map(|name| self.record.tag(name));
        values.find(|value| value.starts_with("https://"))
    }

    pub(super) fn has_moved(&self, side: Color) -> bool {
        let first = usize::from(self.record.start.turn() != side);
        Item::moves(&self.record.items).skip(first).step_by(2).flatten().next().is_some()
    }
}

/// The scores and reasons that a game came with, or that a search has found.
#[derive(Default)]
pub struct Annotations {
    first_score: Option<NotedScore>,
    plies: Vec<AnnotatedPly>,
    /// Whether Portcullis has given the reasons for the errors.
    pub has_reasons: bool,
}

struct AnnotatedPly {
    score: Option<NotedScore>,
    /// A review's score may fall after the very move that it holds to be best.
    is_excused: bool,
    /// Whether it was that very move.
    is_lossless: bool,
    /// Few moves have one, and thousands of games may be in memory.
    remark: Option<Box<NotedMove>>,
}

impl Annotations {
    /// There are none if a review's moves have been changed since. Nor are there if it is unsealed,
    /// and so does not say which scale its scores are on.
    pub fn read(record: &Record) -> Self {
        let Notes { edition, first_score, plies, is_stale, .. } = Notes::read(record);
        let has_reasons = matches!(edition, Some(Edition::Sealed { .. }));
        if is_stale || !has_reasons && plies.iter().any(|noted| noted.is_own_score) {
            return Self::default();
        }
        let annotated = |noted: NotedMove| AnnotatedPly {
            score: noted.score,
            is_excused: noted.is_own_score && noted.mark.is_none_or(|mark| mark.severity() == 0),
            is_lossless: noted.is_lossless,
            remark: (!noted.reasons.is_empty() || !noted.better.is_empty() || noted.kind.is_some())
                .then(|| Box::new(noted)),
        };
        let mut plies: Vec<_> = plies.into_iter().map(annotated).collect();
        plies.shrink_to_fit();
        Self { first_score, plies, has_reasons }
    }

    /// White's score in each position, the first included.
    pub fn scores(&self) -> impl Iterator<Item = Option<NotedScore>> {
        [self.first_score].into_iter().chain(self.plies.iter().map(|ply| ply.score))
    }

    /// The marks that follow from the scores, if no move lacks one.
    pub fn review(&self, game: &Game) -> Option<Review> {
        let mut review = review_from(game, self.first_score, self.scores().skip(1))?;
        for (judged, _) in review.plies.iter_mut().zip(&self.plies).filter(|(_, it)| it.is_lossless)
        {
            judged.loss = 0.0;
        }
        Some(review)
    }

    /// Whether Portcullis found no fault with a ply, whatever its score shows.
    pub fn excuses(&self, ply: usize) -> bool {
        self.plies[ply].is_excused
    }

    /// What Portcullis said of a ply.
    pub fn remark(&self, ply: usize) -> Option<&NotedMove> {
        self.plies.get(ply)?.remark.as_deref()
    }
}
