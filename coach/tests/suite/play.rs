//! A coached game, as a client drives it.

use std::time::Duration;

use portcullis_coach::play::{
    Awaiting, CoachedGame, Event, GameState, Preferences, Rating, Request, Setup, SideChoice,
};
use portcullis_engine::chess::{Color, Ending, Game, Variant};
use portcullis_engine::notation::pgn::{Reader, Record};
use portcullis_engine::player::{Level, Player, Purpose, Style};
use portcullis_engine::search::{Control, Limits};
use serde_json::json;

const COACHED: Preferences = Preferences { warns_of_blunders: true, is_paced: false };

fn begin(setup: &Setup, preferences: Preferences) -> CoachedGame {
    CoachedGame::begin(setup.game().unwrap().0, preferences).unwrap().0
}

fn two_people(opening: &str) -> Setup {
    Setup { side: Some(SideChoice::Both), opening: opening.into(), ..Setup::default() }
}

/// The events of a typed line, and of all that follows by itself.
fn say(game: &mut CoachedGame, line: &str) -> Vec<Event> {
    let mut events = game.request(line.parse().unwrap());
    while game.awaiting() == Awaiting::Engine {
        events.extend(game.proceed());
    }
    events
}

fn reloaded(state: &GameState) -> CoachedGame {
    let pgn = state.to_record().to_string();
    let record = Reader::new(pgn.as_bytes()).next().unwrap().unwrap().unwrap();
    let state = GameState::from_record(&record);
    assert!(state.keeps_all_of(&record), "{pgn}");
    CoachedGame::begin(state, Preferences::default()).unwrap().0
}

#[test]
fn a_reloaded_turn_goes_on_with_the_time_that_it_had_left() {
    let setup = Setup { clock: "60".into(), ..two_people("") };
    let mut state = begin(&setup, Preferences::default()).saved();
    state.spend(Duration::from_millis(1_200_345));
    let mut game = reloaded(&reloaded(&state).saved());
    assert!((2300..2400).contains(&game.time_left().unwrap().as_secs()));
    say(&mut game, "e4");
    assert!((2300..2400).contains(&game.state().time_left(Color::White).unwrap().as_secs()));
    assert_eq!(game.state().time_left(Color::Black).unwrap().as_secs(), 3600);
}

#[test]
fn a_paused_game_has_nothing_due_until_the_next_request() {
    let mut game = begin(&Setup { clock: "60".into(), ..two_people("") }, Preferences::default());
    game.pause();
    assert_eq!((game.due_in(), game.elapsed()), (None, Duration::ZERO));
    say(&mut game, "e4");
    assert!(game.status().seats[1].is_running);
}

#[test]
fn the_coachs_question_outlasts_a_reload_and_any_help() {
    let mut game = begin(&Setup { clock: "5".into(), ..two_people("Italian Game") }, COACHED);
    game.request("Qh4".parse().unwrap());
    assert_eq!(reloaded(&game.saved()).awaiting(), Awaiting::TakeBack);
    game.proceed();
    let mut game = reloaded(&game.saved());
    let [Event::Hint { hint, .. }] = &say(&mut game, "hint")[..] else { panic!("no hint") };
    assert!(game.state().game().history()[5].0.is_legal(hint.mv));
    for line in ["threats", "why", "why Nf6", "eval", "Nxh4"] {
        say(&mut game, line);
        assert_eq!((game.awaiting(), game.time_left()), (Awaiting::TakeBack, None), "{line}");
    }
    say(&mut game, "yes");
    assert_eq!(game.state().game().history().len(), 5);
    assert!(reloaded(&game.saved()).state().is_aided);
}

#[test]
fn an_offer_of_a_draw_outlasts_a_reload() {
    let mut game = begin(&two_people("Italian Game"), Preferences::default());
    say(&mut game, "draw");
    let mut game = reloaded(&game.saved());
    say(&mut game, "yes");
    assert_eq!(game.state().result.as_ref().map(|result| result.winner), Some(None));
}

#[test]
fn a_person_resigns_in_the_engines_turn_and_undo_goes_on_in_a_copy() {
    for preferences in [Preferences::default(), COACHED] {
        let mut game = begin(&Setup::default(), preferences);
        game.request("e4".parse().unwrap());
        assert_eq!(game.awaiting(), Awaiting::Engine);
        game.request(Request::Resign);
        assert_eq!(game.state().result.as_ref().unwrap().winner, Some(Color::Black));
        assert!(matches!(game.request(Request::Undo)[0], Event::Copied));
        assert_eq!((game.state().game().history().len(), game.awaiting()), (1, Awaiting::Engine));
    }
}

#[test]
fn undo_stops_at_the_set_opening_even_after_a_reload() {
    let mut game = begin(&two_people("Italian Game"), Preferences::default());
    say(&mut game, "Bc5");
    let mut game = reloaded(&game.saved());
    say(&mut game, "undo");
    assert!(matches!(say(&mut game, "undo")[..], [Event::Refused { .. }]));
    assert_eq!(game.state().game().history().len(), 5);
}

#[test]
fn a_page_sends_requests_and_gets_events_as_data() {
    let mut game = begin(&two_people(""), Preferences::default());
    let mut send = |request| json!(game.request(serde_json::from_value(request).unwrap()));
    assert_eq!(
        send(json!({ "kind": "move", "value": "e4" })),
        json!([{ "kind": "opening" }, { "kind": "turn" }])
    );
    assert_eq!(
        send(json!({ "kind": "move", "value": "e4" })),
        json!([{ "kind": "refused", "refusal": "move" }])
    );
    assert_eq!(send(json!({ "kind": "resign" }))[0]["result"]["winner"], "White");
}

#[test]
fn a_stored_rating_opens_and_gives_the_same_estimate() {
    let stored = r#"{"games": [{"date": "2027.01.01", "level": 1200, "result": "win",
        "evidence": {"moves": 40, "logLikelihoods": [-68, -64.5, -62, -61, -62, -64.5, -68, -73]}}]}"#;
    let rating: Rating = serde_json::from_str(stored).unwrap();
    assert_eq!(rating.estimate().unwrap().to_string(), "1530 ± 460, from 1 game");
}

/// A person's rating after 15 games, each at the level that it then gives, with a level of the `truth`
/// standing in for the person.
fn rating_after_games(truth: u16, seed: u64) -> u16 {
    let mut rating = Rating::default();
    let mut player = Player::new(1).unwrap();
    player.seed(seed);
    for number in 0..15 {
        let person = Color::ALL[number % 2];
        let mut game = Game::default();
        let level = rating.level();
        player.new_game();
        let mut winner = None;
        while game.ending().is_none() {
            let mover = game.position().turn();
            player.level = Some(if mover == person { Level::new(truth) } else { level });
            if player.resigns(&game) {
                winner = Some(!mover);
                break;
            }
            let control = Control::default();
            let found =
                player.think(&game, &Limits::default(), Purpose::Play, &control, &mut |_| {});
            game.play(found.best_move().unwrap());
        }
        let mut record = Record::of(&game, Variant::Standard);
        record.finish(winner.or(game.ending().and_then(Ending::winner)));
        let mut state = GameState::from_record(&record);
        (state.engine_side, state.level, state.style) = (Some(!person), level, Style::Human);
        state.is_aided = false;
        assert!(rating.update(&state));
    }
    println!("RAW {truth} {}", json!(rating));
    rating.estimate().unwrap().rating
}

#[test]
#[ignore = "plays 1,200 games"]
fn the_running_rating_is_within_120_after_15_games_nine_times_in_ten() {
    let mut near = 0;
    for truth in (800..=2200).step_by(200) {
        let ratings = (0..10).map(|trial| rating_after_games(truth, u64::from(truth) + trial));
        let ratings: Vec<_> = ratings.collect();
        near += ratings.iter().filter(|rating| rating.abs_diff(truth) <= 120).count();
        println!("{truth}: {ratings:?}");
    }
    assert!(near >= 72, "only {near} of 80");
}
