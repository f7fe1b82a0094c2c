//! A coached game, as a client drives it.

use std::time::Duration;

use portcullis_coach::play::{
    Awaiting, CoachedGame, Event, GameState, Preferences, Rating, Request, Setup, SideChoice,
};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Reader;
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
    let stored = r#"{"games": [{"date": "2027.01.01", "level": 1200, "result": "win", "predictability": 0,
        "evidence": {"moves": 40, "logLikelihoods": [-68, -64.5, -62, -61, -62, -64.5, -68, -73]}}]}"#;
    let rating: Rating = serde_json::from_str(stored).unwrap();
    assert_eq!(rating.estimate().unwrap().to_string(), "1530 ± 460, from 1 game");
}

#[test]
fn only_an_unaided_game_from_the_start_against_a_level_is_rated() {
    let next_level = |setup: &Setup, lines: &[&str]| {
        let mut game = begin(setup, Preferences::default());
        lines.iter().chain(&["resign"]).for_each(|line| drop(say(&mut game, line)));
        game.count_in(&mut Rating::default()).then(|| game.suggested_level().elo())
    };
    let usual = Setup::default();
    let odds = Setup { fen: "4k3/7p/8/8/8/8/4P3/Q3K3 w".into(), ..Setup::default() };
    assert_eq!(next_level(&usual, &["e4"]), Some(830));
    assert_eq!(next_level(&usual, &[]), None);
    assert_eq!(next_level(&usual, &["e4", "threats"]), None);
    assert_eq!(next_level(&usual, &["e4", "undo", "d4"]), None);
    assert_eq!(next_level(&two_people(""), &["e4", "e5"]), None);
    assert_eq!(next_level(&odds, &["e4"]), None);
}

#[test]
fn a_stalemate_is_no_result_while_it_can_be_taken_back() {
    let setup = Setup { fen: "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1".into(), ..Setup::default() };
    let mut game = begin(&setup, COACHED);
    say(&mut game, "Qg6");
    assert_eq!((game.awaiting(), game.status().result.is_some()), (Awaiting::TakeBack, false));
    assert_eq!(game.saved().to_record().result.to_string(), "*");
    let mut game = reloaded(&game.saved());
    say(&mut game, "no");
    assert_eq!(game.saved().to_record().result.to_string(), "1/2-1/2");
}
