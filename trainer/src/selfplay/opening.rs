//! Where a game of self-play starts.
//!
//! Random moves wreck the pawns and strand the kings, so that few games reach the middlegames of
//! real play. Most openings are therefore *sensible*: each move is the best of a random few.

use portcullis_engine::chess::{Game, Move, Position, Role};
use portcullis_engine::random::Random;
use portcullis_engine::search::{Analysis, Limits};

/// For variety in where the men stand, one opening in this many is of random moves, and one is from
/// a Chess960 position.
const KINDS: usize = 16;
/// A sensible opening has this many plies, or up to twice as many.
const SENSIBLE_PLIES: usize = 9;
/// The depth of the search that chooses each.
const SENSIBLE_DEPTH: u8 = 2;

/// Draws an opening, unless its moves end the game.
pub fn draw(
    random: &mut Random,
    search: impl FnMut(&Game, &Limits) -> Analysis,
) -> Option<Position> {
    match random.below(KINDS) {
        0 => Position::chess960(random.below(960), random.below(960))
            .after_random_moves(2 + random.below(4), random),
        1 => Position::start().after_random_moves(6 + random.below(4), random),
        _ => sensible(random, search),
    }
}

fn sensible(
    random: &mut Random,
    mut search: impl FnMut(&Game, &Limits) -> Analysis,
) -> Option<Position> {
    let mut game = Game::default();
    for _ in 0..SENSIBLE_PLIES + random.below(SENSIBLE_PLIES) {
        let position = game.position();
        let mut limits = Limits::to_depth(SENSIBLE_DEPTH);
        limits.root_moves = position.legal_moves();
        limits.root_moves.retain(|&mv| random.fraction() < chance_of_seeing(position, mv));
        game.play(search(&game, &limits).best_move()?);
    }
    Some(*game.position())
}

/// Pawns are favoured over pieces, since their moves make the structures differ. The king is
/// favoured so that it castles.
fn chance_of_seeing(position: &Position, mv: Move) -> f64 {
    match position.piece_on(mv.from()).map(|piece| piece.role()) {
        _ if position.in_check() => 1.0,
        _ if !position.is_quiet(mv) => 0.6,
        Some(Role::King) => 0.5,
        Some(Role::Pawn) => 0.25,
        _ => 0.15,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use portcullis_engine::notation::fen;
    use portcullis_engine::search::{Control, Searcher, Settings};

    use super::*;

    #[test]
    fn sensible_openings_all_differ_and_are_more_even_than_random_ones() {
        const COUNT: usize = 600;
        let (random, mut searcher) = (&mut Random::new(1), Searcher::new(1).unwrap());
        let mut search = |game: &Game, limits: &Limits| {
            searcher.search(game, &Settings::default(), limits, &Control::default(), &mut |_| {})
        };
        // A rare opening ends the game, and self-play then draws another.
        let draws = (0..COUNT + COUNT / 100).filter_map(|_| sensible(random, &mut search));
        let chosen: Vec<_> = draws.take(COUNT).collect();
        assert_eq!(chosen.iter().map(fen::write).collect::<HashSet<_>>().len(), COUNT);

        let wild: Vec<_> = (0..COUNT)
            .filter_map(|_| Position::start().after_random_moves(SENSIBLE_PLIES, random))
            .collect();
        let [chosen, wild] = [chosen, wild].map(|positions| {
            let scores = positions.into_iter().map(|p| search(&Game::new(p), &Limits::to_depth(4)));
            scores.filter(|analysis| analysis.score().centipawns().abs() < 50).count()
        });
        assert!(chosen > wild * 5 / 4, "{chosen} even openings against {wild}");
    }
}
