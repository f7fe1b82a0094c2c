//! Says what is wrong with an error, and what is right with the better move. It claims only what
//! their lines show.

use super::fault::{Fault, FaultKind};
use super::mark::Swing;
use super::principles;
use super::purpose::Purpose;
use super::tactics::{Playout, Tactic, Trade};
use crate::chess::{Move, Position};
use crate::eval::value;

pub struct Explanation {
    pub fault: Option<Fault>,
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
        _ if refutation.ends_in_stalemate() => Some(FaultKind::Draw.told(stalemate(refutation))),
        (Some(tactic), _) => Some(tactic.as_fault()),
        (None, Some(Purpose::Tactic(tactic))) => Some(tactic.as_omission()),
        (None, Some(_)) => Some(FaultKind::MissedCapture.told("It does not take back.")),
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

/// What `played` loses, whether or not that could have been helped.
pub fn of_loss(swing: Swing, played: Move, refutation: &Playout) -> Option<Fault> {
    let account = Trade::conceding(swing.position, played);
    reply_tactic(swing, played, refutation, account).map(|tactic| tactic.as_fault())
}

/// The opponent's tactic. If it has a theme, it counts even where it only wins back what `played`
/// took, unless that is by a plain recapture.
fn reply_tactic<'a>(
    swing: Swing,
    played: Move,
    refutation: &'a Playout,
    account: Trade,
) -> Option<Tactic<'a>> {
    let tactic = Tactic::find(refutation, -swing.achieved, account);
    if tactic.is_some() || refutation.moves.first()?.to() == played.to() {
        return tactic;
    }
    Tactic::find(refutation, -swing.achieved, Trade::default()).filter(Tactic::has_theme)
}

/// What the opponent can now do. A plain loss that the better move suffers too is not the fault.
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
    let tactic = reply_tactic(swing, played, refutation, opening)?;

    let defence = Playout::new(&position.after(best), &better.moves[1..]);
    let opening = if is_bargain { Trade::conceding(position, best) } else { Trade::default() };
    let is_lost_anyway = tactic.gain().is_some_and(|gain| opening.greatest_gain(&defence) >= gain);
    if is_lost_anyway && !tactic.has_theme() { None } else { Some(tactic) }
}

/// Whether the move that was played wins less than the better move's tactic does.
fn is_missed(tactic: &Tactic, swing: Swing, played: Move, refutation: &Playout) -> bool {
    let Some(gain) = tactic.gain() else { return true };
    let line = Playout::new(swing.position, &[&[played], &refutation.moves[..]].concat());
    Trade::default().greatest_gain(&line) < gain
}

fn stalemate(refutation: &Playout) -> &'static str {
    if refutation.moves.is_empty() {
        "It gives stalemate, which is a draw."
    } else {
        "It allows a draw by stalemate."
    }
}
