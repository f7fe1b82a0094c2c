//! The ranking of root moves, on a stand-in for the tables: king and rook against king, solved here
//! by retrograde analysis.

use std::time::Duration;

use once_cell::sync::Lazy;

use super::*;
use crate::chess::{Color, Ending, Game, Move, Piece, Role, Setup, Square, Variant};
use crate::notation::{coordinate, fen};
use crate::search::{Clock, Control, Limits, Searcher, Settings, TimeManager};

const MEN: [Piece; 3] = [Piece::WhiteKing, Piece::WhiteRook, Piece::BlackKing];
const POSITIONS: usize = 2 << (6 * MEN.len());

/// By [`index`], the plies until White mates.
static PLIES_TO_MATE: Lazy<Vec<Option<u32>>> = Lazy::new(solve);

/// `None` once the rook has gone.
fn index(position: &Position) -> Option<usize> {
    let squares = MEN.map(|man| position.pieces(man.color(), man.role()).first());
    let turn = position.turn() as usize;
    squares.into_iter().try_fold(turn, |index, square| Some(64 * index + square?.index()))
}

fn position_at(wanted: usize) -> Option<Position> {
    let mut setup = Setup { turn: Color::ALL[wanted >> (6 * MEN.len())], ..Setup::default() };
    for (place, man) in MEN.into_iter().rev().enumerate() {
        setup.board[Square::from_index(wanted >> (6 * place)).index()] = Some(man);
    }
    setup.position().ok().filter(|position| index(position) == Some(wanted))
}

/// Works outwards from the mates. White needs one move that is known to win, and Black is lost once
/// all its moves are.
fn solve() -> Vec<Option<u32>> {
    let mut parents = vec![Vec::new(); POSITIONS];
    let mut moves_needed = vec![1; POSITIONS];
    let mut solved = Vec::new();
    for (parent, position) in (0..POSITIONS).filter_map(|at| Some((at, position_at(at)?))) {
        let moves = position.legal_moves();
        for child in moves.iter().filter_map(|&mv| index(&position.after(mv))) {
            parents[child].push(parent);
        }
        if position.is_checkmate() {
            solved.push(parent);
        } else if position.turn() == Color::Black {
            moves_needed[parent] = moves.len() as i32;
        }
    }
    let mut plies_to_mate = vec![None; POSITIONS];
    for plies in 0.. {
        solved.iter().for_each(|&at| plies_to_mate[at] = Some(plies));
        solved = solved.iter().flat_map(|&at| &parents[at]).copied().collect();
        solved.retain(|&at| {
            moves_needed[at] -= 1;
            moves_needed[at] == 0
        });
        if solved.is_empty() {
            break;
        }
    }
    plies_to_mate
}

fn plies_to_mate(position: &Position) -> Option<u32> {
    PLIES_TO_MATE[index(position)?]
}

struct StandIn {
    has_distances: bool,
}

impl Tables for StandIn {
    fn max_men(&self) -> usize {
        MEN.len()
    }

    fn wdl(&self, position: &Position) -> Option<Wdl> {
        Some(match (plies_to_mate(position), position.turn()) {
            (None, _) => Wdl::Draw,
            (_, Color::White) => Wdl::Win,
            (_, Color::Black) => Wdl::Loss,
        })
    }

    fn distance_to_zeroing(&self, position: &Position) -> Option<u32> {
        self.has_distances.then(|| plies_to_mate(position).unwrap_or(0))
    }

    fn take_failures(&self) -> Vec<String> {
        Vec::new()
    }
}

fn tablebase(has_distances: bool) -> Tablebase {
    Tablebase { tables: Some(Arc::new(StandIn { has_distances })), ..Tablebase::default() }
}

fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(fen::read(start, Variant::Standard).unwrap().position);
    for text in moves.split_whitespace() {
        game.play(coordinate::read(game.position(), text).unwrap());
    }
    game
}

fn standings(tablebase: &Tablebase, game: &Game) -> Option<Vec<(Move, Standing)>> {
    let moves = game.position().legal_moves();
    let ranking = tablebase.rank(game, &moves, &|| false)?;
    Some(moves.into_iter().zip(ranking.standings).collect())
}

/// The plies to mate after each of the preferred moves.
fn preferred(game: &Game) -> Vec<Option<u32>> {
    let standings = standings(&tablebase(true), game).unwrap().into_iter();
    let preferred = standings.filter(|(_, standing)| standing.is_preferred);
    preferred.map(|(mv, _)| plies_to_mate(&game.position().after(mv))).collect()
}

/// White's king and rook are far away, and Black's king is in the centre.
const FAR: &str = "8/8/8/3k4/8/8/8/K6R";

#[test]
fn the_stand_in_has_the_known_longest_mate_of_sixteen_moves() {
    assert_eq!(PLIES_TO_MATE.iter().flatten().max(), Some(&32));
}

#[test]
fn with_time_in_hand_any_win_will_do_but_not_a_move_that_hangs_the_rook() {
    let start = game("8/8/8/3k4/8/8/8/K1R5 w", "");
    let standings = standings(&tablebase(true), &start).unwrap();
    for (mv, standing) in &standings {
        let is_rook = start.position().mover(*mv).role() == Role::Rook;
        let hangs = is_rook && mv.to().distance(start.position().king(Color::Black)) == 1;
        let expected = if hangs { Wdl::Draw } else { Wdl::Win };
        assert_eq!((standing.wdl, standing.is_preferred), (expected, !hangs), "{mv:?}");
    }
    assert_eq!(standings.iter().filter(|(_, standing)| !standing.is_preferred).count(), 3);
}

#[test]
fn late_in_the_count_or_after_a_repetition_only_the_quickest_will_do() {
    let late = game(&format!("{FAR} w - - 60 90"), "");
    let repeated = game(&format!("{FAR} w"), "h1g1 d5e5 g1h1 e5d5");
    for game in [late, repeated] {
        let quickest = plies_to_mate(game.position()).map(|plies| plies - 1);
        let preferred = preferred(&game);
        assert!(!preferred.is_empty() && preferred.iter().all(|&plies| plies == quickest));
    }
}

#[test]
fn the_fifty_move_rule_spoils_a_win_by_one_ply_unless_it_is_off() {
    let plies = plies_to_mate(game(&format!("{FAR} w"), "").position()).unwrap();
    for (final_count, fifty_move_rule, expected) in
        [(100, true, Wdl::Win), (101, true, Wdl::CursedWin), (101, false, Wdl::Win)]
    {
        let start = game(&format!("{FAR} w - - {} 90", final_count - plies), "");
        let standings = standings(&Tablebase { fifty_move_rule, ..tablebase(true) }, &start);
        let best = standings.unwrap().iter().map(|(_, standing)| standing.wdl).max();
        assert_eq!(best, Some(expected), "{final_count} {fifty_move_rule}");
    }
}

#[test]
fn a_loser_takes_a_hanging_rook_or_else_runs_for_the_fifty_move_rule() {
    assert_eq!(preferred(&game("8/8/8/3k4/2R5/8/8/K7 b", "")), [None]);
    let start = game("8/8/8/8/8/8/1k6/4K2R b - - 70 90", "");
    let longest = plies_to_mate(start.position()).map(|plies| plies - 1);
    assert_eq!(preferred(&start).into_iter().max(), Some(longest));
}

#[test]
fn without_distances_a_win_is_uncertain_and_a_loss_is_left_to_the_search() {
    let winning = standings(&tablebase(false), &game(&format!("{FAR} w"), "")).unwrap();
    assert!(winning.iter().all(|(_, standing)| standing.wdl == Wdl::Win && !standing.is_certain));
    assert!(standings(&tablebase(false), &game(&format!("{FAR} b"), "")).is_none());
}

#[test]
fn a_search_of_one_ply_mates_with_few_plies_to_spare() {
    let settings = Settings { tablebase: tablebase(true), ..Settings::default() };
    let mut searcher = Searcher::new(1).unwrap();
    let mut game = game(&format!("{FAR} w - - 66 90"), "");
    while game.ending().is_none() {
        let (limits, control) = (Limits::to_depth(1), Control::default());
        let analysis = searcher.search(&game, &settings, &limits, &control, &mut |_| {});
        game.play(analysis.best_move().unwrap());
    }
    assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::White }));
}

#[test]
fn the_end_of_the_clock_is_kept_for_opening_tables() {
    let clock = Clock { remaining: Duration::from_millis(80), ..Clock::default() };
    let limits = Limits { clock: Some(clock), ..Limits::default() };
    let [without, with] = [Tablebase::default(), tablebase(true)].map(|tablebase| {
        let settings = Settings { tablebase, ..Settings::default() };
        TimeManager::new(&Position::start(), &limits, &settings).deadline().unwrap()
    });
    assert!(with.is_zero() && !without.is_zero(), "{with:?} and {without:?}");
}
