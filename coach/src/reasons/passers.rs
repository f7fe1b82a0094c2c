//! Passed pawns: one that queens, cannot be caught, or runs.

use super::contrast::Contrast;
use super::flaw::Flaw;
use super::reason::{Merit, Reason};
use crate::chances::{WINNING, chances};
use crate::strategy::weaknesses::passed_pawns;
use crate::tactics::Playout;
use portcullis_engine::chess::{Color, Position, Role, Square, attacks};

/// A promotion further off than this many plies is an accident of the line.
const HORIZON: usize = 14;
/// The plies within which a pawn's steps are counted.
const RUN: usize = 8;

/// A pawn's way through a line.
struct March {
    /// Where it stands at first.
    from: Square,
    /// The ply of its first step.
    begins: usize,
    /// The plies after which it has got furthest, and the rank that is, from its own side.
    plies: usize,
    rank: u8,
}

impl March {
    /// That of `side`'s passed pawn that gets furthest within so many plies.
    fn longest(line: &Playout, side: Color, plies: usize) -> Option<Self> {
        let follow = |from: Square| {
            let (mut square, mut march) = (from, None::<Self>);
            for (ply, mv) in line.moves.iter().enumerate().take(plies) {
                if mv.from() == square && line.before(ply).mover(*mv).role() == Role::Pawn {
                    square = mv.to();
                    let begins = march.map_or(ply, |march| march.begins);
                    march = Some(Self {
                        from,
                        begins,
                        plies: ply + 1,
                        rank: square.seen_by(side).rank(),
                    });
                } else if mv.victim_square() == square {
                    // A pawn that queens has done its work, if that costs a piece.
                    return march.filter(|march| march.rank == 7);
                }
            }
            march.filter(|march| {
                march.rank == 7 || passed_pawns(line.before(march.plies), side).contains(square)
            })
        };
        let marches = line.before(0).pieces(side, Role::Pawn).into_iter().filter_map(follow);
        marches.max_by_key(|march| (march.rank, usize::MAX - march.plies))
    }

    fn queening(line: &Playout, side: Color) -> Option<Self> {
        Self::longest(line, side, HORIZON).filter(|march| march.rank == 7)
    }

    /// Whether it takes its first step at once, and is then out of the enemy king's reach.
    fn is_uncatchable(&self, line: &Playout) -> bool {
        self.begins < 2 && outruns_king(line.after(self.begins), line.moves[self.begins].to())
    }
}

/// The rule of the square, for a pawn whose opponent is to move and has only king and pawns.
fn outruns_king(position: &Position, pawn: Square) -> bool {
    let defender = position.turn();
    let goal = Square::new(pawn.file(), defender.rank(0));
    let path = attacks::between(pawn, goal) | goal.bit();
    !position.has_pieces(defender)
        && passed_pawns(position, !defender).contains(pawn)
        && (path & position.occupied()).is_empty()
        && position.king(defender).distance(goal) > pawn.distance(goal) + 1
}

/// A pawn queens in one line, for the side that then stands better, and not in the other.
pub fn queening(contrast: &Contrast) -> Option<Reason> {
    let Contrast { us, better, worse, swing, .. } = contrast;
    let only_in = |line, other, side| {
        March::queening(line, side).filter(|_| March::queening(other, side).is_none())
    };
    let missed = only_in(better, worse, *us).filter(|_| chances(swing.best) >= WINNING);
    let allowed = only_in(worse, better, !*us).filter(|_| chances(-swing.achieved) >= WINNING);
    if let Some(march) = missed {
        let merit = if march.is_uncatchable(better) {
            Merit::OutrunsKing
        } else {
            Merit::Queens(march.from)
        };
        return Some(Reason::missed(Flaw::MissesQueening, merit, march.plies));
    }
    let march = allowed?;
    let flaw = if march.is_uncatchable(worse) {
        Flaw::AllowsRunaway
    } else {
        Flaw::AllowsQueening(march.from)
    };
    Some(Reason::allowed(flaw, march.plies - 1))
}

/// A passed pawn sets off at once in one line, and gets further than in the other.
pub fn running(contrast: &Contrast) -> Option<Reason> {
    let Contrast { us, better, worse, .. } = contrast;
    let only_in = |line: &Playout, other, side| {
        let rival = March::longest(other, side, RUN).map_or(0, |march| march.rank);
        March::longest(line, side, RUN)
            .filter(|march| march.begins < 2 && march.rank >= 4 && march.rank > rival)
            .filter(|march| passed_pawns(line.before(march.begins), side).contains(march.from))
    };
    if let Some(march) = only_in(worse, better, !*us) {
        return Some(Reason::allowed(Flaw::AllowsPush, march.plies - 1));
    }
    let march = only_in(better, worse, *us)?;
    Some(Reason::missed(Flaw::MissesPush, Merit::PushesPasser(march.from), march.plies))
}
