use std::collections::HashSet;

use portcullis_engine::chess::{Color, Ending};
use portcullis_engine::player::{Level, Style};

use crate::*;

fn level(elo: u16) -> Player {
    let mut player = player();
    player.level = Some(Level::new(elo));
    player.style = Style::Engine;
    player
}

#[test]
fn a_level_varies_from_game_to_game_but_not_with_the_threads() {
    let openings = |threads| {
        let mut player = level(1200);
        player.searcher().set_threads(threads).unwrap();
        let next_game = |_| {
            player.new_game();
            best_move(&mut player, &Game::default(), &Limits::default())
        };
        (0..20).map(next_game).collect::<Vec<_>>()
    };
    assert!(HashSet::<String>::from_iter(openings(1)).len() >= 3);
    assert_eq!(openings(1), openings(2));
}

#[test]
fn a_much_higher_level_wins_nearly_every_game() {
    let mut players = [level(1600), level(600)];
    let wins = (0..10).filter(|_| {
        players.iter_mut().for_each(Player::new_game);
        play_out(Game::default(), &mut players, &Limits::default()).ending().unwrap().winner()
            == Some(Color::White)
    });
    assert!(wins.count() >= 9);
}

#[test]
fn a_beginners_level_mates_a_bare_king() {
    for start in ["8/8/8/3k4/8/8/8/K6Q b", "8/8/8/3k4/8/8/8/K6R b"] {
        let limits = Limits::to_nodes(50_000);
        let ending = play_out(game(start, ""), &mut [player(), level(1000)], &limits).ending();
        assert_eq!(ending, Some(Ending::Checkmate { winner: Color::White }), "{start}");
    }
}

#[test]
fn analysis_and_the_top_level_are_full_strength() {
    let start = game(KIWIPETE, "");
    let limits = depth(8);
    let full = think(&mut player(), &start, &limits).lines;
    assert_eq!(think(&mut level(Level::STRONGEST), &start, &limits).lines, full);
    let mut beginner = level(600);
    think(&mut beginner, &start, &limits);
    assert_eq!(
        beginner.think(&start, &limits, Purpose::Analysis, &Control::default(), &mut |_| {}).lines,
        full
    );
}

#[test]
fn an_overlooked_defence_is_no_reason_to_announce_mate() {
    let start = game("8/1Q4R1/2p5/8/1r6/8/3K3k/8 w", "");
    let mut player = level(1200);
    for _ in 0..200 {
        player.new_game();
        assert_ne!(think(&mut player, &start, &Limits::default()).score().mate_in_moves(), Some(2));
    }
}
