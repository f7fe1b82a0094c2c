//! Says what is wrong with an error, and what is right with the better move. It claims only what
//! their lines show.

use super::mark::Swing;
use super::principles;
use super::purpose::Purpose;
use super::tactics::{Playout, Tactic, Trade};
use crate::chess::{Move, Position};
use crate::eval::value;

pub struct Explanation {
    /// Whole sentences, which do not name the better move.
    pub fault: Option<String>,
    /// A clause about the better move: "it forks king and rook, and wins a rook".
    pub merit: Option<String>,
    /// How many plies of each line the words rest on.
    pub better_plies: usize,
    pub refutation_plies: usize,
}

/// Explains `played`. `better` begins in its place, and `refutation` after it.
pub fn of_error(
    history: &[(Position, Option<Move>)],
    swing: Swing,
    played: Move,
    better: &Playout,
    refutation: &Playout,
) -> Explanation {
    let allowed = allowed_tactic(swing, played, better, refutation);
    let missed = match Purpose::of(history, better, swing.best) {
        // Against a mate, whatever else the better move does is beside the point.
        _ if swing.allows_mate() && !swing.misses_mate() => None,
        Some(Purpose::Tactic(tactic)) if is_missed(&tactic, swing, played, refutation) => {
            Some(Purpose::Tactic(tactic))
        }
        Some(Purpose::Recapture(role)) if played.to() != better.moves[0].to() => {
            Some(Purpose::Recapture(role))
        }
        _ => None,
    };
    let fault = match (&allowed, &missed) {
        _ if refutation.ends_in_stalemate() => Some(stalemate(refutation).to_owned()),
        (Some(tactic), _) => Some(tactic.as_fault()),
        (None, Some(Purpose::Tactic(tactic))) => Some(tactic.as_omission().to_owned()),
        (None, Some(_)) => Some("It does not take back.".to_owned()),
        (None, None) => principles::broken(swing.position, played, better.moves[0]),
    };
    Explanation {
        fault,
        merit: missed.as_ref().map(Purpose::reason),
        better_plies: missed.as_ref().map_or(0, Purpose::plies),
        refutation_plies: match allowed {
            _ if refutation.ends_in_stalemate() => refutation.moves.len(),
            Some(tactic) => tactic.plies(),
            None => 0,
        },
    }
}

/// What the opponent can now do, and could not have done after the better move.
fn allowed_tactic<'a>(
    swing: Swing,
    played: Move,
    better: &Playout,
    refutation: &'a Playout,
) -> Option<Tactic<'a>> {
    let position = swing.position;
    let best = better.moves[0];
    let prize = |mv| position.victim(mv).map_or(0, value);
    // What the error took is part of the bargain, unless the better move would have had it too.
    let is_taken_back = refutation.moves.first().is_some_and(|reply| reply.to() == played.to());
    let is_bargain = is_taken_back || prize(best) < prize(played);
    let opening = if is_bargain { Trade::conceding(position, played) } else { Trade::default() };
    let tactic = Tactic::find(refutation, -swing.achieved, opening)?;

    let defence = Playout::new(&position.after(best), &better.moves[1..]);
    let opening = if is_bargain { Trade::conceding(position, best) } else { Trade::default() };
    let is_lost_anyway = match (tactic.gain(), opening.settle(&defence)) {
        (Some(gain), Some(unavoidable)) => unavoidable.balance() >= gain,
        _ => false,
    };
    if is_lost_anyway { None } else { Some(tactic) }
}

/// Whether the move that was played wins less than the better move's tactic does.
fn is_missed(tactic: &Tactic, swing: Swing, played: Move, refutation: &Playout) -> bool {
    let Some(gain) = tactic.gain() else { return true };
    let line = Playout::new(swing.position, &[&[played], &refutation.moves[..]].concat());
    Trade::default().settle(&line).is_none_or(|trade| trade.balance() < gain)
}

fn stalemate(refutation: &Playout) -> &'static str {
    if refutation.moves.is_empty() {
        "It gives stalemate, which is a draw."
    } else {
        "It allows a draw by stalemate."
    }
}
