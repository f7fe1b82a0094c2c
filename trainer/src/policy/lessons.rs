//! What the policy is taught: the true gain of each quiet move, by the network and a quiescence
//! search.

use portcullis_engine::chess::{Move, Position};
use portcullis_engine::eval::{Evaluation, exchange_gains, is_judged_by_network, material, value};
use portcullis_engine::random::Random;

use crate::record::Record;

/// The least and the most that a move is said to gain.
const LEAST_GAIN: i32 = -200;
const MOST_GAIN: i32 = 150;
/// Where a side leads by more, the choice of move hardly matters.
const DECIDED: i32 = 600;
/// The plies of the quiescence search, and the captures that it tries in each position.
const PLIES: u8 = 3;
const CAPTURES: usize = 2;
/// A search meets odder positions than a game does, so up to this many random moves are played.
const RANDOM_PLIES: usize = 2;

pub struct Lesson {
    pub position: Position,
    /// Each quiet move, with its gain.
    pub gains: Box<[(Move, i16)]>,
}

/// A lesson from near each position of a game, where there is a choice to be made.
pub fn of_game(game: &Record, teacher: &Evaluation, random: &mut Random) -> Vec<Lesson> {
    let nearby = game.plies().filter_map(|(position, ..)| {
        position.after_random_moves(random.below(RANDOM_PLIES + 1), random)
    });
    nearby.filter_map(|position| lesson(position, teacher)).collect()
}

fn lesson(position: Position, teacher: &Evaluation) -> Option<Lesson> {
    let before = material(&position) + teacher.positional(&position);
    if position.in_check() || !is_judged_by_network(&position) || before.abs() > DECIDED {
        return None;
    }
    let window = (-before - MOST_GAIN, -before - LEAST_GAIN);
    let gain = |mv| -quiesce(&position.after(mv), teacher, window, PLIES) - before;
    let quiet = position.legal_moves().into_iter().filter(|&mv| position.is_quiet(mv));
    let gains: Box<[_]> = quiet.map(|mv| (mv, gain(mv) as i16)).collect();
    (gains.len() > 1).then_some(Lesson { position, gains })
}

/// A score within the window. Only at its first ply does it try the ways out of check.
fn quiesce(position: &Position, teacher: &Evaluation, window: (i32, i32), plies: u8) -> i32 {
    let (mut alpha, beta) = window;
    let must_evade = plies == PLIES && position.in_check();
    if !must_evade {
        alpha = alpha.max(material(position) + teacher.positional(position));
    }
    if alpha >= beta || plies == 0 {
        return alpha.min(beta);
    }
    let mut moves = position.legal_moves();
    moves.retain(|&mv| must_evade || !position.is_quiet(mv) && exchange_gains(position, mv, 0));
    moves.sort_by_key(|&mv| -position.victim(mv).map_or(0, value));
    for mv in moves.into_iter().take(if must_evade { usize::MAX } else { CAPTURES }) {
        alpha = alpha.max(-quiesce(&position.after(mv), teacher, (-beta, -alpha), plies - 1));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
