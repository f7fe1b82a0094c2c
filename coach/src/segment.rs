//! The searches of a review, for a segment of a game's positions.
//!
//! Each round works backwards with one hash table, so that a search knows what the game went on
//! to reveal. Every position gets a short search. A long one then goes only to the moves whose
//! marks are in doubt, and the mate prover to those that may miss or allow a long mate. Segments do
//! not depend on each other, so one game keeps several threads busy, and the result does not depend
//! on their number.

use std::ops::Range;

use super::analyst::{Analyst, prove_mate};
use super::chances::mates;
use super::findings::Findings;
use super::ply::Ply;
use portcullis_engine::chess::Game;
use portcullis_engine::search::Score;

/// The most positions in a segment.
const LENGTH: usize = 32;
/// The rounds, each with the multiple of the nominal nodes that one of its searches gets, and its
/// rough percentage of the time. The prover's nodes are several times cheaper than the search's.
/// More and smaller rounds find fewer errors, since each is another chance to pass over one that a
/// longer search would see.
const ROUNDS: [(Round, f64, f64); 7] = [
    (Round::Short, 0.14, 15.0),
    (Round::Long, LONG, 60.0),
    (Round::Attacks, 10.0, 8.0),
    (Round::Defences, 20.0, 5.0),
    (Round::Escapes, LONG, 0.0),
    (Round::Rivals, 0.08, 2.0),
    (Round::Solutions, LONG, 10.0),
];
/// The multiple of the nominal nodes on which the verdict on an error rests.
const LONG: f64 = 1.2;
/// A move is in doubt with less [certainty](Ply::certainty) than this.
const SURE: f32 = 3.5;
/// No position from further back than this many plies can matter: the game would have been drawn in
/// between.
pub const RELEVANT_PLIES: usize = 150;

/// Divides a game's positions, the last included, into segments of about equal length.
pub fn segments(game: &Game) -> Vec<Range<usize>> {
    let positions = game.history().len() + 1;
    let count = positions.div_ceil(LENGTH);
    (0..count).map(|index| index * positions / count..(index + 1) * positions / count).collect()
}

#[derive(Clone, Copy)]
enum Round {
    /// A search of every position.
    Short,
    /// Another, on either side of each move that is in doubt.
    Long,
    /// The prover, where a mate for the side to move would show a blunder.
    Attacks,
    /// The prover, where the other side has a mate one ply earlier or later. A move misses or allows
    /// a mate only if that fails.
    Defences,
    /// A long search for a new best move, where the prover has refuted the one that was played.
    Escapes,
    /// A search of the moves other than the best.
    Rivals,
    /// A long search after each of those that seems to be a solution.
    Solutions,
}

/// A segment that is being searched.
pub struct Segment {
    /// The game as far as the last position that is searched.
    game: Game,
    /// For the game's last positions: the segment's own, and the neighbour on either side, which
    /// shows whether the move in between is in doubt.
    findings: Vec<Findings>,
    /// The places of its own positions among those.
    own: Range<usize>,
    nodes: u64,
    /// How many rounds have begun.
    rounds: usize,
    /// The places that this round has yet to search.
    waiting: Vec<usize>,
}

impl Segment {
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
        while self.waiting.is_empty()
            && let Some(&(round, ..)) = ROUNDS.get(self.rounds)
        {
            // What a shorter search left in the table would hold the longer one to its moves.
            if matches!(round, Round::Short | Round::Long) {
                analyst.clear();
            }
            self.waiting = (0..self.findings.len()).filter(|&at| self.wants(round, at)).collect();
            self.rounds += 1;
        }
        let Some(place) = self.waiting.pop() else { return false };
        let game = excerpt(&self.game, 0..self.first_ply() + place);
        let (round, effort, _) = ROUNDS[self.rounds - 1];
        let nodes = (self.nodes as f64 * effort) as u64;
        match round {
            Round::Short | Round::Long => self.findings[place] = analyst.study(&game, nodes),
            Round::Attacks | Round::Defences => {
                if let Some(mate) = prove_mate(&game, &self.findings[place], nodes) {
                    self.findings[place] = mate;
                }
            }
            Round::Escapes => {
                if let Some(escape) = analyst.best_rival(&game, &self.findings[place], nodes) {
                    self.findings[place] = escape;
                }
            }
            Round::Rivals => {
                let count = self.rivals_wanted(place);
                analyst.find_rivals(&game, &mut self.findings[place], count, nodes);
            }
            Round::Solutions => {
                let rivals = self.ply(place).map(|ply| checked_rivals(analyst, &game, &ply, nodes));
                self.findings[place].rivals = rivals.unwrap_or_default();
            }
        }
        true
    }

    /// Roughly how many of its positions are done.
    pub fn progress(&self) -> f64 {
        let left = self.waiting.last().map_or(0, |place| place + 1);
        let left = left as f64 / self.findings.len() as f64;
        let mut begun = ROUNDS[..self.rounds].iter().map(|&(.., share)| share);
        let percent = begun.clone().sum::<f64>() - left * begun.next_back().unwrap_or(0.0);
        self.own.len() as f64 * percent / 100.0
    }

    /// What was found of its own positions.
    pub fn findings(&self) -> &[Findings] {
        &self.findings[self.own.clone()]
    }

    /// Whether a round has anything to find at a place.
    fn wants(&self, round: Round, place: usize) -> bool {
        let score = self.findings[place].score;
        let is_own = self.own.contains(&place);
        let is_doubtful = |place| self.ply(place).is_some_and(|ply| ply.certainty() < SURE);
        let has_mate =
            |place| self.findings.get(place).is_some_and(|it: &Findings| mates(it.score));
        let before = place.checked_sub(1);
        match round {
            Round::Short => true,
            Round::Long => is_own && (is_doubtful(place) || before.is_some_and(is_doubtful)),
            Round::Attacks => {
                let last = before.and_then(|before| self.ply(before));
                self.ply(place).is_some_and(|ply| ply.may_miss_a_long_mate())
                    || last.is_some_and(|ply| ply.may_allow_a_long_mate())
            }
            Round::Defences => {
                let is_lost = score < Score::ZERO && !mates(-score);
                is_own && is_lost && (has_mate(place + 1) || before.is_some_and(has_mate))
            }
            Round::Escapes => is_own && self.ply(place).is_some_and(|ply| ply.is_refuted_best()),
            Round::Rivals => is_own && self.rivals_wanted(place) > 0,
            Round::Solutions => self
                .ply(place)
                .is_some_and(|ply| ply.before.rivals.iter().any(|rival| ply.seems_to_solve(rival))),
        }
    }

    fn rivals_wanted(&self, place: usize) -> usize {
        self.ply(place).map_or(0, |ply| ply.rivals_wanted())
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

/// The rivals of the best move in `game`, where each that seems to solve `ply` has been searched
/// again with `nodes` of its own.
pub fn checked_rivals(analyst: &mut Analyst, game: &Game, ply: &Ply, nodes: u64) -> Vec<Findings> {
    let check = |rival: &Findings| match rival.best_move() {
        Some(mv) if ply.seems_to_solve(rival) => analyst.study_move(game, mv, nodes),
        _ => rival.clone(),
    };
    ply.before.rivals.iter().map(check).collect()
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

#[cfg(test)]
mod tests {
    use portcullis_engine::chess::Variant;
    use portcullis_engine::notation::{fen, san};

    use super::*;
    use crate::mark::Mark;

    #[test]
    fn a_move_that_the_searches_took_for_the_best_is_a_blunder_once_the_prover_refutes_it() {
        const NODES: u64 = 2000;
        let back_rank = "3r2k1/5ppp/8/8/3N4/8/5PPP/4R1K1 b";
        let mut game = Game::new(fen::read(back_rank, Variant::Standard).unwrap().position);
        let grab = san::read(game.position(), "Rxd4").unwrap();
        game.play(grab);

        // Both searches have missed Re8#, and give White only a large lead.
        let mut segment = Segment::new(&game, 0..2, NODES);
        let lead = Findings { score: Score::from_centipawns(650), ..Findings::default() };
        segment.findings = vec![lead.preceded_by(grab), lead];
        segment.rounds = ROUNDS.iter().position(|it| matches!(it.0, Round::Attacks)).unwrap();
        let mut analyst = Analyst::new(NODES).unwrap();
        while segment.step(&mut analyst) {}

        let judged = segment.ply(0).unwrap().judge();
        assert_eq!(judged.mark, Some(Mark::Blunder));
        assert!(judged.better.first().is_some_and(|&escape| escape != grab));
    }
}
