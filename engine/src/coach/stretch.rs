//! The searches of a review, for a stretch of a game's positions.
//!
//! Each round works backwards with one hash table, so that a search knows what the game went on
//! to reveal. Every position gets a short search. A long one then goes only to the moves whose
//! marks are in doubt. Stretches do not depend on each other, so one game keeps several
//! threads busy, and the result does not depend on their number.

use std::ops::Range;

use super::analyst::Analyst;
use super::findings::Findings;
use super::ply::Ply;
use crate::chess::Game;

/// The most positions in a stretch.
const LENGTH: usize = 32;
/// The rounds of searching: the certainty below which a move is looked at, and the multiple of the
/// nominal nodes that the positions on either side of it get. More and smaller rounds find fewer
/// errors, since each is another chance to pass over one that a longer search would see.
const ROUNDS: [(f32, f64); 2] = [(f32::INFINITY, 0.14), (3.5, 1.2)];
/// The multiple of the nominal nodes that goes to the rivals of a best move.
const RIVAL_EFFORT: f64 = 0.08;
/// No position from further back than this many plies can matter: the game would have been drawn in
/// between.
const RELEVANT_PLIES: usize = 150;

/// Divides a game's positions, the last included, into stretches of about equal length.
pub fn stretches(game: &Game) -> Vec<Range<usize>> {
    let positions = game.history().len() + 1;
    let count = positions.div_ceil(LENGTH);
    (0..count).map(|index| index * positions / count..(index + 1) * positions / count).collect()
}

/// A stretch that is being searched.
pub struct Stretch {
    /// The game as far as the last position that is searched.
    game: Game,
    /// For the game's last positions: the stretch's own, and the neighbour on either side, which
    /// shows whether the move in between is in doubt.
    findings: Vec<Findings>,
    /// The places of its own positions among those.
    own: Range<usize>,
    nodes: u64,
    /// How many rounds have begun. One for the rivals follows [`ROUNDS`].
    rounds: usize,
    /// The places that this round has yet to search, each with the rivals that it wants.
    waiting: Vec<(usize, usize)>,
}

impl Stretch {
    pub fn new(whole: &Game, positions: Range<usize>, nodes: u64) -> Self {
        let first = positions.start.saturating_sub(1);
        let last = positions.end.min(whole.history().len());
        Self {
            game: excerpt(whole, first.saturating_sub(RELEVANT_PLIES)..last),
            findings: vec![Findings::default(); last - first + 1],
            own: positions.start - first..positions.end - first,
            nodes,
            rounds: 0,
            waiting: Vec::new(),
        }
    }

    /// Makes the next search, and returns `false` if there is none. Nothing else may use `analyst`
    /// between the first step and the last.
    pub fn step(&mut self, analyst: &mut Analyst) -> bool {
        while self.waiting.is_empty() && self.rounds <= ROUNDS.len() {
            // What a shorter search left in the table would hold the longer one to its moves.
            if self.rounds < ROUNDS.len() {
                analyst.clear();
            }
            self.waiting = self.next_round();
            self.rounds += 1;
        }
        let Some((place, rivals)) = self.waiting.pop() else { return false };
        let game = excerpt(&self.game, 0..self.first_ply() + place);
        let effort = ROUNDS.get(self.rounds - 1).map_or(RIVAL_EFFORT, |&(_, effort)| effort);
        let nodes = (self.nodes as f64 * effort) as u64;
        match rivals {
            0 => self.findings[place] = analyst.study(&game, nodes),
            _ => analyst.find_rivals(&game, &mut self.findings[place], rivals, nodes),
        }
        true
    }

    /// Roughly how many of its positions are done.
    pub fn progress(&self) -> f64 {
        let left = self.waiting.last().map_or(0, |&(place, _)| place + 1);
        let rounds = self.rounds as f64 - left as f64 / self.findings.len() as f64;
        self.own.len() as f64 * rounds / (ROUNDS.len() + 1) as f64
    }

    /// What was found of its own positions.
    pub fn findings(&self) -> &[Findings] {
        &self.findings[self.own.clone()]
    }

    fn next_round(&self) -> Vec<(usize, usize)> {
        let Some(&(least, _)) = ROUNDS.get(self.rounds) else {
            let wanted = |place| Some((place, self.ply(place)?.rivals_wanted()));
            return self.own.clone().filter_map(wanted).filter(|&(_, count)| count > 0).collect();
        };
        let is_doubtful = |place| self.ply(place).is_some_and(|ply| ply.certainty() < least);
        let is_wanted = |&place: &usize| {
            self.rounds == 0
                || self.own.contains(&place)
                    && (is_doubtful(place) || place.checked_sub(1).is_some_and(is_doubtful))
        };
        (0..self.findings.len()).filter(is_wanted).map(|place| (place, 0)).collect()
    }

    /// The move that is played from a place.
    fn ply(&self, place: usize) -> Option<Ply<'_>> {
        let after = self.findings.get(place + 1)?;
        Some(Ply::of(&self.game, self.first_ply() + place, &self.findings[place], after))
    }

    fn first_ply(&self) -> usize {
        self.game.history().len() + 1 - self.findings.len()
    }
}

/// Some of a game's plies, as a game of their own.
pub fn excerpt(whole: &Game, plies: Range<usize>) -> Game {
    let start = whole.history().get(plies.start).map_or(whole.position(), |(position, _)| position);
    let mut game = Game::new(*start);
    for &(_, played) in &whole.history()[plies] {
        match played {
            Some(mv) => game.play(mv),
            None if game.pass() => {}
            None => break,
        }
    }
    game
}
