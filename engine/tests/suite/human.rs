use std::collections::HashSet;
use std::time::Duration;

use portcullis_engine::chess::{Color, Ending};
use portcullis_engine::eval::Evaluation;
use portcullis_engine::human::features::{Features, Person};
use portcullis_engine::human::predict;
use portcullis_engine::player::{Level, Style};
use portcullis_engine::search::Clock;
use proptest::prelude::*;

use crate::*;

const CROWDED: &str = "QQQQQQbk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w";
const QUEEN_DOWN: &str = "r1bqkb1r/pppp1ppp/2n2n2/4p3/4P3/2N2N2/PPPP1PPP/R1B1KB1R w KQkq - 0 9";

fn person(rating: u16) -> Player {
    let mut player = player();
    player.level = Some(Level::new(rating));
    player
}

fn chance(game: &Game, rating: u16, text: &str) -> f32 {
    let wanted = san::read(game.position(), text).unwrap();
    predict(game, rating).into_iter().find(|&(mv, _)| mv == wanted).unwrap().1
}

/// The weights were learned from these very numbers, so no change to the evaluation or the search
/// may alter them.
#[test]
fn the_features_are_those_that_the_model_was_trained_on() {
    let (mut measures, mut tokens) = (0u64, 0u64);
    for plies in 0..120 {
        let mut game = Game::new(position(KIWIPETE));
        let mut random = Random::new(plies);
        for _ in 0..plies {
            let mut moves = game.position().legal_moves();
            moves.sort_by_key(|mv| mv.bits());
            random.choose(&moves).into_iter().for_each(|&mv| game.play(mv));
        }
        let person = Person { rating: 1500, is_blitz: false };
        let features = Features::new(game.position(), game.history(), person);
        for &measure in features.moves.iter().flat_map(|mv| &mv.measures).chain(&features.measures)
        {
            measures = Random::new(measures ^ measure as u64).bits();
        }
        for &token in features.moves.iter().flat_map(|mv| &mv.tokens).chain(&features.tokens) {
            tokens = Random::new(tokens ^ u64::from(token)).bits();
        }
    }
    assert_eq!((measures, tokens), (2_873_361_883_798_220_720, 3_148_392_815_628_302_710));
}

#[test]
fn the_model_knows_what_people_do() {
    let start = Game::default();
    assert!(chance(&start, 1500, "e4") + chance(&start, 1500, "d4") > 0.75);
    assert!(chance(&start, 800, "Na3") < 0.005);
    assert!(chance(&game(START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"), 1500, "dxc6") > 0.5);
    assert!(chance(&game("8/4P1k1/8/8/8/8/5K2/8 w", ""), 1000, "e8=Q") > 0.8);
    let open_game = game(START, "e4 e5");
    assert!(chance(&open_game, 800, "Qh5") > 2.0 * chance(&open_game, 2200, "Qh5"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_prediction_shares_one_among_the_legal_moves(seed: u64, plies in 0..200usize, rating: u16) {
        let game = random_game(seed, plies);
        let prediction = predict(&game, rating);
        let moves: HashSet<_> = prediction.iter().map(|(mv, _)| mv.bits()).collect();
        prop_assert_eq!(moves, game.position().legal_moves().iter().map(|mv| mv.bits()).collect());
        prop_assert!(prediction.is_sorted_by(|first, second| first.1 >= second.1));
        let total: f32 = prediction.iter().map(|(_, chance)| chance).sum();
        prop_assert!(prediction.is_empty() || (total - 1.0).abs() < 1e-4);
    }

    #[test]
    fn a_level_gives_distinct_lines_among_the_allowed_moves(
        seed: u64, plies in 0..200usize, rating in 600..2600u16, lines in 1..5usize, allowed in 1..9usize,
    ) {
        let game = random_game(seed, plies);
        let mut limits = Limits::default();
        limits.root_moves = game.position().legal_moves().into_iter().take(allowed).collect();
        let alone = think(&mut person(rating), &game, &limits);
        let mut player = person(rating);
        player.settings.lines = lines;
        let analysis = think(&mut player, &game, &limits);
        prop_assert_eq!(analysis.best_move(), alone.best_move());
        let firsts: HashSet<_> = analysis.lines.iter().filter_map(|line| Some(line.moves.first()?.bits())).collect();
        prop_assert_eq!(firsts.len(), lines.min(limits.root_moves.len()));
        prop_assert!(firsts.is_subset(&limits.root_moves.iter().map(|mv| mv.bits()).collect()));
    }
}

#[test]
fn a_level_moves_in_any_position_however_little_it_is_given() {
    let mut no_time = Limits::default();
    no_time.clock = Some(Clock::default());
    for limits in [Limits::to_nodes(0), depth(1), no_time] {
        for (start, rating) in [(CROWDED, 600), (CROWDED, 3499), (KIWIPETE, 1500), (KIWIPETE, 3499)]
        {
            let mut player = person(rating);
            player.settings.evaluation = Evaluation::Material;
            let game = game(start, "");
            assert!(
                game.position().is_legal(think(&mut player, &game, &limits).best_move().unwrap())
            );
        }
    }
}

#[test]
fn a_level_varies_from_game_to_game_but_not_with_the_threads() {
    let replies = |threads| {
        let mut player = person(2400);
        player.searcher().set_threads(threads).unwrap();
        Vec::from_iter(
            (0..20).map(|_| best_move(&mut player, &game(START, "e4"), &Limits::default())),
        )
    };
    assert!(HashSet::<String>::from_iter(replies(1)).len() >= 3);
    assert_eq!(replies(1), replies(2));
}

#[test]
fn a_much_higher_level_wins_nearly_every_game() {
    let mut players = [person(2000), person(800)];
    let mut winner =
        || play_out(Game::default(), &mut players, &Limits::default()).ending()?.winner();
    assert!((0..40).filter(|_| winner() == Some(Color::White)).count() >= 36);
}

#[test]
fn a_beginners_level_mates_a_bare_king() {
    let mut players = [player(), person(1000)];
    for start in ["8/8/8/3k4/8/8/8/K6Q b", "8/8/8/3k4/8/8/8/K6R b"].repeat(3) {
        let ending = play_out(game(start, ""), &mut players, &Limits::to_nodes(20_000)).ending();
        assert_eq!(ending, Some(Ending::Checkmate { winner: Color::White }), "{start}");
    }
}

#[test]
fn analysis_and_the_top_level_are_full_strength() {
    let start = game(KIWIPETE, "");
    let full = think(&mut player(), &start, &depth(6)).lines;
    assert_eq!(think(&mut person(Level::STRONGEST), &start, &depth(6)).lines, full);
    let control = Control::default();
    assert_eq!(
        person(800).think(&start, &depth(6), Purpose::Analysis, &control, &mut |_| {}).lines,
        full
    );
}

#[test]
fn only_a_human_level_past_the_beginners_resigns_and_only_when_lost() {
    let resignations = |mut player: Player, start| {
        let game = game(start, "");
        (0..200).filter(|_| player.resigns(&game)).count()
    };
    let club = resignations(person(1400), QUEEN_DOWN);
    assert!(club > 0 && resignations(person(2600), QUEEN_DOWN) > club);
    assert_eq!(resignations(person(1000), QUEEN_DOWN), 0);
    assert_eq!(resignations(person(2600), KIWIPETE), 0);
    let mut engine = person(2600);
    engine.style = Style::Engine;
    assert_eq!(resignations(engine, QUEEN_DOWN), 0);
}

#[test]
fn stop_ends_the_wait_of_a_human_pace() {
    let mut player = person(1500);
    player.human_pace = true;
    let mut limits = Limits::default();
    limits.clock = Some(Clock { remaining: Duration::from_secs(100_000_000), ..Clock::default() });
    let control = Control::default();
    std::thread::scope(|scope| {
        let thinking = scope.spawn(|| {
            player
                .think(&Game::default(), &limits, Purpose::Play, &control, &mut |_| {})
                .best_move()
        });
        std::thread::sleep(Duration::from_millis(200));
        let was_waiting = !thinking.is_finished();
        control.stop();
        assert!(was_waiting && thinking.join().unwrap().is_some());
    });
}

#[test]
fn a_style_is_read_as_it_is_written_in_any_case() {
    for style in [Style::Human, Style::Engine] {
        assert_eq!(style.to_string().to_uppercase().parse(), Ok(style));
    }
    assert!("robot".parse::<Style>().is_err());
}
