//! What can be won by force, judged by material alone.
//!
//! Where a game is decided, the search's line is no guide to what hangs. The loser's best defence
//! puts off mate, and may well leave a rook untaken.

use super::playout::{Playout, cheapest_capture, exchange, worth};
use super::proof::{self, PAWN, prize};
use super::tactic::Tactic;
use super::trade::Trade;
use portcullis_engine::chess::{Move, Position};

/// The least gain that counts as a piece: the exchange, or a minor piece for a pawn.
pub const A_PIECE: i32 = 2 * PAWN;

/// The ways in which the side to move gains `least` centipawns, greatest first. They are a capture
/// of each piece that can be won at once, or if there is none, one short combination. `account`
/// has what that side has just given up.
pub fn grabs(position: &Position, account: &Trade, least: i32) -> Vec<Tactic> {
    let gain = least - account.balance();
    let mut captures = winning_captures(position, gain);
    captures.retain(|&mv| proof::wins(position, &[mv], gain));
    captures.sort_by_key(|mv| mv.to());
    captures.dedup_by_key(|mv| mv.to());
    let mut lines: Vec<_> = captures.into_iter().map(|mv| vec![mv]).collect();
    if lines.is_empty() {
        lines.extend(proof::winning_line(position, gain));
    }
    let lines = lines.into_iter().map(|moves| with_recaptures(position, moves));
    let mut tactics: Vec<_> = lines.map(|line| Tactic::proved(&line, account)).collect();
    tactics.retain(|tactic| tactic.wins_a_piece(least));
    tactics.sort_by_key(|tactic| -tactic.worth());
    tactics
}

/// The captures of pieces, and the promotions, that gain so many centipawns if only the exchange on
/// their own square is counted. The greatest come first, and of those the one by the cheapest piece.
pub fn winning_captures(position: &Position, least: i32) -> Vec<Move> {
    let gain = |mv: Move| prize(position, mv) - exchange(&position.after(mv), mv.to());
    let mut captures = position.legal_moves().to_vec();
    captures.retain(|&mv| prize(position, mv) > PAWN && gain(mv) >= least);
    captures.sort_by_cached_key(|&mv| (-gain(mv), worth(position, mv.from())));
    captures
}

/// A line, carried on for as long as it pays to take the piece that moved last.
fn with_recaptures(start: &Position, mut moves: Vec<Move>) -> Playout {
    let mut position = *Playout::new(start, &moves).end();
    while let Some(square) = moves.last().map(|mv| mv.to())
        && exchange(&position, square) > 0
        && let Some(capture) = cheapest_capture(&position, square)
    {
        moves.push(capture);
        position = position.after(capture);
    }
    Playout::new(start, &moves)
}
