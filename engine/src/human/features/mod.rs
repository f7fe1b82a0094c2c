//! The model's input features, for play and for training alike.
//!
//! All are small integers, from the side of the player to move. Some are measures, such as a count
//! of attackers. Others are tokens, which pick a row of an embedding table. To change any of them
//! is to train the model again.

mod board;
mod recent;
mod scores;
mod survey;

use board::{Step, landing};
use recent::Recent;
use scores::Scores;
use survey::{Survey, count};

use crate::chess::{Color, Move, Position, Role, Square, Wing};
use crate::eval::{material, value};

/// Measures of a position.
pub const POSITION_MEASURES: usize = 24;
/// Measures of a move.
pub const MOVE_MEASURES: usize = 128;
/// Tokens in a piece-square table: one for each role on each square.
const TABLE: usize = 6 * 64;
/// How many of the latest moves have a token.
const REMEMBERED_MOVES: usize = 2;
/// A position's tokens: our men, their men, and where each of the latest moves went.
pub const POSITION_TOKENS: usize = (2 + REMEMBERED_MOVES) * TABLE;
/// A move's tokens: the man on its old square, and on its new one.
pub const MOVE_TOKENS: usize = 2 * TABLE;

/// The earlier positions of a game, as [`crate::chess::Game::history`] gives them.
pub type Past = [(Position, Option<Move>)];

/// Who is to move.
#[derive(Clone, Copy, Debug)]
pub struct Person {
    /// Their rating at Lichess.
    pub rating: u16,
    /// Whether the game is faster than rapid.
    pub is_blitz: bool,
}

/// The features of a position and of its legal moves.
pub struct Features {
    /// The position's measures.
    pub measures: [i8; POSITION_MEASURES],
    /// Its tokens, each below [`POSITION_TOKENS`].
    pub tokens: Vec<u16>,
    /// Every legal move.
    pub moves: Vec<MoveFeatures>,
}

/// The features of one move.
pub struct MoveFeatures {
    /// The move.
    pub mv: Move,
    /// Its measures.
    pub measures: [i8; MOVE_MEASURES],
    /// Its tokens, each below [`MOVE_TOKENS`].
    pub tokens: [u16; 2],
}

impl Features {
    /// Describes `position`, which `past` has led to.
    pub fn new(position: &Position, past: &Past, person: Person) -> Self {
        let us = position.turn();
        let mut legal = position.legal_moves();
        legal.sort_unstable_by_key(|mv| mv.bits());
        let survey = Survey::new(position, us);
        let recent = Recent::new(position, past);
        let scores = Scores::new(position, &legal);
        let moves = legal.iter().zip(&scores.verdicts).map(|(&mv, verdict)| {
            let step = Step::new(position, &survey, mv);
            let role = position.mover(mv).role();
            let measures = join(&[
                &step.kind(),
                &step.geometry(),
                &step.safety(),
                &step.defence(),
                &step.threats(),
                &step.activity(),
                &step.structure(),
                &recent.answer(&step),
                &recent.plan(&step),
                &recent.passed_over(&step),
                &scores.merit(&step, verdict),
                &scores::refutation(&step, verdict),
            ]);
            let tokens = [token(0, role, step.from, us), token(1, role, step.to, us)];
            MoveFeatures { mv, measures, tokens }
        });
        Self {
            measures: join(&[
                &person.measures(),
                &stage(position),
                &balance(position, past, &survey, &scores),
            ]),
            tokens: position_tokens(position, past),
            moves: moves.collect(),
        }
    }

    /// Puts another person to move.
    pub fn set_person(&mut self, person: Person) {
        let measures: [i8; 4] = join(&[&person.measures()]);
        self.measures[..measures.len()].copy_from_slice(&measures);
    }
}

impl Person {
    fn measures(self) -> [i32; 4] {
        // Beyond these ratings there are too few games to learn from.
        let rating = i32::from(self.rating.clamp(600, 2700));
        [
            (rating - 1600) / 10,
            (1300 - rating).max(0) / 10,
            (rating - 1900).max(0) / 10,
            flag(self.is_blitz),
        ]
    }
}

/// How far the game has come.
fn stage(position: &Position) -> [i32; 10] {
    let us = position.turn();
    let may_castle = |color, wing| flag(position.castling_rook(color, wing).is_some());
    let pieces = |color| count(position.side(color) & !position.role(Role::Pawn));
    [
        flag(us == Color::White),
        squash(position.move_number().into(), 20),
        squash(position.halfmove_clock().into(), 10),
        pieces(us).min(8),
        pieces(!us).min(8),
        count(position.role(Role::Pawn)).min(16),
        count(position.role(Role::Queen)).min(3),
        may_castle(us, Wing::King),
        may_castle(us, Wing::Queen),
        may_castle(!us, Wing::King) | may_castle(!us, Wing::Queen),
    ]
}

/// Who stands better, and what is pressing.
fn balance(position: &Position, past: &Past, survey: &Survey, scores: &Scores) -> [i32; 10] {
    let just_lost = past.last().and_then(|(before, mv)| before.victim((*mv)?)).map_or(0, value);
    let good_moves = scores.verdicts.iter().filter(|verdict| verdict.settled > scores.best - 60);
    [
        squash(material(position), 400),
        squash(scores.best, 300),
        squash(scores.best - scores.evaluation, 200),
        squash(good_moves.count() as i32, 4),
        squash(scores.verdicts.len() as i32, 20),
        squash(just_lost, 300),
        squash(survey.ours.worst_losses[0], 300),
        squash(survey.theirs.worst_losses[0], 300),
        flag(position.in_check()),
        flag(position.after_pass().is_some_and(|passed| passed.has_mate_in_one())),
    ]
}

fn position_tokens(position: &Position, past: &Past) -> Vec<u16> {
    let us = position.turn();
    let men = position
        .men()
        .map(|(square, man)| token(usize::from(man.color() != us), man.role(), square, us));
    let latest =
        (2..).zip(past.iter().rev().take(REMEMBERED_MOVES)).filter_map(|(table, (before, mv))| {
            let mv = (*mv)?;
            Some(token(table, before.mover(mv).role(), landing(mv, before.turn()), us))
        });
    men.chain(latest).collect()
}

fn token(table: usize, role: Role, square: Square, us: Color) -> u16 {
    (table * TABLE + role as usize * 64 + square.seen_by(us).index()) as u16
}

/// Puts groups of measures end to end, each in a byte.
fn join<const N: usize>(groups: &[&[i32]]) -> [i8; N] {
    let mut joined = [0; N];
    let mut filled = 0;
    for group in groups {
        for (slot, &measure) in joined[filled..filled + group.len()].iter_mut().zip(*group) {
            *slot = measure.clamp(-127, 127) as i8;
        }
        filled += group.len();
    }
    assert_eq!(filled, N, "the groups make up the measures exactly");
    joined
}

fn flag(is_so: bool) -> i32 {
    is_so.into()
}

/// Softsign: squeezes any number into a byte, `half` going to half of the range.
fn squash(number: i32, half: i32) -> i32 {
    127 * number / (number.abs() + half)
}
