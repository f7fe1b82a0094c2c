use std::collections::HashSet;

use portcullis_engine::eval::Evaluation;
use portcullis_engine::search::{Bound, Clock, Report, Score};
use proptest::prelude::*;

use crate::*;

fn nodes(count: u64) -> Limits {
    Limits::to_nodes(count)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn lines_are_legal_sorted_and_distinct_and_exact_mates_are_shown(seed: u64, lines in 1..5usize, limit in 1..30_000u64) {
        let game = random_game(seed, seed as usize % 250);
        let mut player = player();
        player.settings.lines = lines;
        let mut reports = Vec::new();
        let last = player.think(&game, &nodes(limit), Purpose::Analysis, &Control::default(), &mut |report| {
            reports.extend(if let Report::Progress(analysis) = report { Some(analysis) } else { None });
        });
        prop_assert!(last.nodes <= limit);
        for analysis in reports.iter().chain([&last]) {
            let first_moves: HashSet<_> = analysis.lines.iter().filter_map(|line| line.moves.first()).collect();
            prop_assert_eq!(first_moves.len(), lines.min(game.position().count_moves()));
            prop_assert!(analysis.lines.is_sorted_by(|better, worse| better.score >= worse.score));
            let is_exact_mate = analysis.score().mate_in_moves().is_some() && analysis.lines[0].bound == Bound::Exact;
            prop_assert!(follow(&game, analysis).position().is_checkmate() || !is_exact_mate);
        }
    }
}

#[test]
fn the_same_nodes_give_the_same_search_even_after_another_game() {
    let mut player = player();
    let kiwipete = game(KIWIPETE, "");
    let first = think(&mut player, &kiwipete, &nodes(40_000));
    think(&mut player, &Game::default(), &nodes(40_000));
    player.new_game();
    assert_eq!(think(&mut player, &kiwipete, &nodes(40_000)).lines, first.lines);
}

#[test]
fn one_thread_or_three_find_a_mate_behind_a_sacrifice() {
    for threads in [1, 3] {
        let mut player = player();
        let start = game("r6k/6pp/7N/8/8/1Q6/8/6K1 w", "");
        player.searcher().set_threads(threads).unwrap();
        let analysis = think(&mut player, &start, &depth(12));
        assert_eq!(analysis.score().mate_in_moves(), Some(2));
        assert!(follow(&start, &analysis).position().is_checkmate());
    }
}

#[test]
fn counting_material_alone_gives_whole_pawns() {
    let mut player = player();
    player.settings.evaluation = Evaluation::Material;
    assert_eq!(
        think(&mut player, &game("4k3/pp6/8/3r4/8/8/PP2N1B1/4K3 w", ""), &depth(3))
            .score()
            .centipawns(),
        600
    );
}

#[test]
fn contempt_prices_a_draw_in_play_but_not_in_analysis_or_a_dead_position() {
    let repeated = game("rq4k1/8/8/8/8/8/6PP/6NK w", &"Nf3 Kf8 Ng1 Kg8 ".repeat(2));
    let mut player = player();
    player.settings.contempt = 40;
    assert_eq!(think(&mut player, &repeated, &depth(6)).score().centipawns(), -40);
    assert_eq!(
        player
            .think(&repeated, &depth(6), Purpose::Analysis, &Control::default(), &mut |_| {})
            .score(),
        Score::ZERO
    );
    assert_eq!(
        think(&mut player, &game("8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/7B w", ""), &depth(1)).score(),
        Score::ZERO
    );
}

#[test]
fn contempt_leaves_no_trace_in_a_later_analysis() {
    let start = game("8/8/4k3/4r3/8/8/2KR4/8 w - - 92 100", "");
    let mut scornful = player();
    scornful.settings.contempt = 300;
    think(&mut scornful, &start, &depth(10));
    let analyse = |mut player: Player| {
        player.think(&start, &depth(8), Purpose::Analysis, &Control::default(), &mut |_| {}).lines
    };
    assert_eq!(analyse(scornful), analyse(player()));
}

#[test]
fn with_no_time_at_all_it_still_sees_a_mate_in_one() {
    let mut limits = Limits::default();
    limits.clock = Some(Clock::default());
    assert_eq!(
        best_move(&mut player(), &game("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", ""), &limits),
        "Ra8#"
    );
}

#[test]
fn stepping_back_through_a_game_keeps_what_was_learned() {
    let mut player = player();
    let mut game = game(START, "d4 d5 c4");
    let first = think(&mut player, &game, &depth(11)).nodes;
    game.undo();
    think(&mut player, &game, &depth(6));
    game.play(san::read(game.position(), "c4").unwrap());
    assert!(think(&mut player, &game, &depth(11)).nodes < first);
}

#[test]
fn a_board_full_of_queens_is_searched_within_its_limit() {
    for text in [
        "1k6/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/6K1 w",
        "kbQQQQQQ/ppQQQQQQ/nnQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK b",
    ] {
        let analysis = think(&mut player(), &game(text, ""), &nodes(20_000));
        assert!(analysis.best_move().is_some() && analysis.nodes <= 20_000);
    }
}

#[test]
fn an_unfinished_iteration_claims_no_mate_against_its_side() {
    let start = game("rn1qkbn1/2ppp1pr/7p/pp2N3/2P1p1Q1/P1P1PPP1/3P3P/RNB1K2R b - - 0 15", "");
    for limit in (10..400).step_by(5) {
        let score = think(&mut player(), &start, &nodes(limit)).score();
        assert_eq!(score.mate_in_moves(), None, "at {limit} nodes");
    }
}

#[test]
fn a_quiet_mate_is_seen_though_a_capture_wins_a_great_deal() {
    let moves = "e4 Nc6 d4 e5 d5 Nce7 f4 d6 Nf3 Bg4 Nc3 Ng6 h3 Bxf3 Bb5+ c6 dxc6 Bxd1 cxb7+ Ke7";
    let analysis = think(&mut player(), &game(START, moves), &Limits::to_nodes(10_000));
    assert_eq!(analysis.score().mate_in_moves(), Some(2));
}
