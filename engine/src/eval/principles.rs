//! A compact positional term: hold the centre, develop, keep the king safe; and in the ending, push passed pawns.

use super::value;
use crate::chess::{Bitboard, Color, Piece, Position, Role, Square, attacks};

/// Centipawns in the middlegame and in the ending.
type Tapered = [i32; 2];

const TEMPO: i32 = 15;
const PRESENCE: [Tapered; 6] = [[-15, 10], [20, 10], [30, 20], [-30, 40], [60, 90], [0, 0]];
const PER_STEP_TO_CENTRE: [Tapered; 6] = [[4, -2], [9, 8], [3, 4], [2, 0], [0, 6], [-14, 12]];
const PER_SAFE_SQUARE: [Tapered; 6] = [[0, 0], [6, 5], [6, 5], [3, 5], [2, 4], [0, 0]];
const USUAL_SAFE_SQUARES: [i32; 6] = [0, 4, 6, 6, 12, 0];
const UNDEVELOPED: Tapered = [-12, -5];
const BISHOP_PAIR: Tapered = [25, 55];
const ROOK_ON_OPEN_FILE: Tapered = [14, 5];
const PASSED_PER_RANK_SQUARED: Tapered = [1, 3];
const PASSED_KING_RACE: Tapered = [0, 3];
const ISOLATED: Tapered = [-8, -12];
const DOUBLED: Tapered = [-8, -18];
const CONNECTED_PER_RANK: Tapered = [3, 3];
const KING_SHELTER: Tapered = [16, 0];
const KING_PRESSURE_SQUARED: Tapered = [2, 0];
const ATTACKED_BY_PAWN: Tapered = [-45, -35];

/// The term for the side to move.
#[inline(always)]
pub fn term(position: &Position) -> i32 {
    let (ours, theirs) = (side_term(position, position.turn()), side_term(position, !position.turn()));
    let pieces: i32 = Role::PROMOTIONS.into_iter().map(|role| value(role) * position.role(role).len() as i32).sum();
    let (phase, opening) = (pieces.min(6200), 6200);
    TEMPO + ((ours[0] - theirs[0]) * phase + (ours[1] - theirs[1]) * (opening - phase)) / opening
}

#[inline(always)]
fn side_term(position: &Position, us: Color) -> Tapered {
    let mut total = [0, 0];
    let mut add = |weight: Tapered, count: i32| total = [total[0] + weight[0] * count, total[1] + weight[1] * count];
    let (pawns, their_pawns) = (position.pieces(us, Role::Pawn), position.pieces(!us, Role::Pawn));
    let (king, their_king, guarded) = (position.king(us), position.king(!us), attacks::pawns(!us, their_pawns));
    let mut pressure = 0;
    for role in Role::ALL {
        for square in position.pieces(us, role) {
            add(PRESENCE[role as usize], 1);
            add(PER_STEP_TO_CENTRE[role as usize], centrality(square) - 3);
            let file = Bitboard::file(square.file());
            if role == Role::Pawn {
                let rank = i32::from(square.seen_by(us).rank());
                let beside = attacks::pawns(us, file & !Bitboard::BACK_RANKS);
                let ahead = attacks::ray_through(square, square.offset(us.forward()));
                let path = ahead | attacks::pawns(us, (ahead | square.bit()) & !Bitboard::BACK_RANKS);
                if (path & their_pawns).is_empty() {
                    let next = square.offset(us.forward());
                    let race = 2 * i32::from(their_king.distance(next)) - i32::from(king.distance(next)) - 3;
                    add(PASSED_PER_RANK_SQUARED, rank * rank);
                    add(PASSED_KING_RACE, race * (rank - 2).max(0));
                }
                let friends = attacks::pawn(!us, square) | attacks::pawn(!us, square.offset(us.forward()));
                add(CONNECTED_PER_RANK, rank * i32::from((friends & pawns).any()));
                add(ISOLATED, i32::from(((beside | beside.offset(-us.forward())) & pawns).is_empty()));
                add(DOUBLED, i32::from((ahead & pawns).any()));
            } else if role != Role::King {
                let reach = attacks::of(Piece::new(us, role), square, position.occupied());
                let safe = (reach & !guarded & !pawns).len() as i32;
                add(PER_SAFE_SQUARE[role as usize], safe - USUAL_SAFE_SQUARES[role as usize]);
                add(UNDEVELOPED, i32::from(role <= Role::Bishop && square.rank() == us.rank(0)));
                add(ATTACKED_BY_PAWN, i32::from(guarded.contains(square)));
                if role == Role::Rook && (file & pawns).is_empty() {
                    add(ROOK_ON_OPEN_FILE, 1 + i32::from((file & their_pawns).is_empty()));
                }
                let hits = (reach & attacks::king(their_king)).len() as i32;
                pressure += hits + i32::from(hits > 0);
            }
        }
    }
    let shelter = attacks::king(king) | (attacks::king(king) & !Bitboard::rank(us.rank(7))).offset(us.forward());
    add(KING_SHELTER, (shelter & pawns).len().min(3) as i32);
    add(KING_PRESSURE_SQUARED, (pressure * pressure).min(200));
    add(BISHOP_PAIR, i32::from(position.pieces(us, Role::Bishop).has_several()));
    total
}

#[inline(always)]
fn centrality(square: Square) -> i32 {
    i32::from(square.file().min(7 - square.file()) + square.rank().min(7 - square.rank()))
}
