//! What can be won by force, judged by material alone.
//!
//! Where a game is decided, the search's line is no guide to what hangs. The loser's best defence
//! puts off mate, and may well leave a rook untaken.

use super::playout::{Playout, cheapest_capture, exchange, worth};
use super::proof::{self, PAWN, is_idle_underpromotion, prize};
use super::tactic::Tactic;
use super::trade::Trade;
use portcullis_engine::chess::{Move, Position};

/// The least gain that counts as a piece: the exchange, or a minor piece for a pawn.
pub const A_PIECE: i32 = 2 * PAWN;

/// A way to go for material.
pub struct Grab {
    pub tactic: Tactic,
    /// Whether it gains against every defence. If not, it is a capture that gains on its own square.
    pub is_proved: bool,
}

/// The ways in which the side to move gains `least` centipawns, the proved and then the greatest
/// first. They are a capture of each piece that can be won at once, and if none of those is proved,
/// one short combination. `account` has what that side has just given up.
pub fn grabs(position: &Position, account: &Trade, least: i32) -> Vec<Grab> {
    let gain = least - account.balance();
    let captures = winning_captures(position, gain).into_iter();
    let mut lines: Vec<_> =
        captures.map(|mv| (vec![mv], proof::wins(position, &[mv], gain))).collect();
    if lines.iter().all(|&(_, is_proved)| !is_proved) {
        lines.extend(proof::winning_line(position, gain).map(|line| (line, true)));
    }
    lines.sort_by_key(|(line, is_proved)| (line[0].to(), !is_proved));
    lines.dedup_by_key(|(line, _)| line[0].to());
    let grab = |(moves, is_proved)| {
        let tactic = Tactic::whole_line(&with_recaptures(position, moves), account);
        tactic.wins_a_piece(least).then_some(Grab { tactic, is_proved })
    };
    let mut grabs: Vec<_> = lines.into_iter().filter_map(grab).collect();
    grabs.sort_by_key(|grab| (!grab.is_proved, -grab.tactic.worth()));
    grabs
}

/// The captures of pieces, and the promotions, that gain so many centipawns if only the exchange on
/// their own square is counted. The greatest come first, and of those the one by the cheapest piece.
fn winning_captures(position: &Position, least: i32) -> Vec<Move> {
    let gain = |mv: Move| prize(position, mv) - exchange(&position.after(mv), mv.to());
    let mut captures = position.legal_moves().to_vec();
    captures.retain(|&mv| prize(position, mv) > PAWN && gain(mv) >= least);
    captures.retain(|&mv| !is_idle_underpromotion(position, mv));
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

#[cfg(test)]
mod tests {
    use portcullis_engine::chess::Variant;
    use portcullis_engine::notation::{fen, san};

    use super::*;

    #[test]
    fn no_grab_is_an_idle_underpromotion() {
        let tangle = "5k2/1bP1r2r/p5p1/2Q1p3/3PNp2/8/PP3P1N/4R1K1 w - - 2 40";
        let position = fen::read(tangle, Variant::Standard).unwrap().position;
        let found = grabs(&position, &Trade::default(), A_PIECE);
        let first = found.iter().map(|grab| san::write(&position, grab.tactic.moves()[0]));
        assert_eq!(Vec::from_iter(first.filter(|name| name.contains('='))), ["c8=Q+"]);
    }
}
