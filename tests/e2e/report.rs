//! `portcullis report`, on games into which a habit has been planted.

use std::fs;

use crate::*;

/// White's fifth move hangs a knight.
pub const HUNG_KNIGHT: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 d6 5. Nh4 Qxh4 0-1";
/// White's fifth move misses a fork of king and queen.
pub const MISSED_FORK: &str =
    "[FEN \"2q3k1/5ppp/8/3N4/8/8/5PPP/3R2K1 w - - 0 5\"]\n\n5. h3 Kf8 0-1";
/// White's moves 10 to 19 are none of them routine.
const LONG_GAME: &str = "a3 a6 h3 h6 b3 b6 g3 g6 c3 c6 f3 f6 d3 d6 e3 e6 Ra2 Ra7 Rhh2 Rhh7 \
    Rab2 Rab7 Rhg2 Rhg7 Rbc2 Rbc7 Rgf2 Rgf7 a4 a5 h4 h5 Kd2 Kd7 Ke2 Ke7 Na3 Na6 Nh3 Nh6";

/// Ann's games as White, each against someone else, on successive days.
pub fn games(movetexts: &[&str]) -> String {
    let game = |(day, movetext): (u32, &&str)| {
        let gap = if movetext.starts_with('[') { "" } else { "\n" };
        format!(
            "[White \"Ann\"]\n[Black \"Foe {day}\"]\n[Date \"2026.03.{day:02}\"]\n{gap}{movetext}\n\n"
        )
    };
    (1..).zip(movetexts).map(game).collect()
}

pub fn report(scratch: &Scratch, arguments: &[&str]) -> Run {
    let mut command = portcullis(&["report", "--nodes", "6000", "--threads", "2"]);
    finish(command.args(arguments).env("XDG_CACHE_HOME", scratch.path(".cache")), "")
}

fn report_on(text: &str, arguments: &[&str]) -> Run {
    let scratch = Scratch::new();
    report(&scratch, &[&[scratch.write("games.pgn", text).as_str()], arguments].concat())
}

/// [`LONG_GAME`] with scores and clocks. White stands at `pawns` until move 16, and then at -5.
/// `seconds` gives White's clock after each move.
fn scored_game(pawns: f32, seconds: impl Fn(usize) -> usize) -> String {
    let ply = |(ply, name): (usize, &str)| {
        let number = ply / 2 + 1;
        let (score, time) = (if number < 16 { pawns } else { -5.0 }, seconds(number));
        format!("{name} {{[%eval {score}] [%clk 0:{:02}:{:02}]}} ", time / 60, time % 60)
    };
    let moves: String = LONG_GAME.split_whitespace().enumerate().map(ply).collect();
    format!("[TimeControl \"600+0\"]\n\n{moves}0-1")
}

#[test]
fn a_planted_habit_is_ranked_first() {
    let steady = |number| 600 - 20 * number;
    let scramble =
        scored_game(0.0, |number| if number < 16 { steady(number) } else { 24 - number });
    let haste = scored_game(0.0, |number| steady(number) + if number < 16 { 0 } else { 19 });
    let slip = scored_game(7.0, steady);
    for (planted, habit) in [
        (HUNG_KNIGHT, "1. Hanging pieces"),
        (MISSED_FORK, "1. Missing forks"),
        (&scramble, "1. Time trouble"),
        (&haste, "1. Moving too quickly"),
        (&slip, "1. Letting won games slip"),
    ] {
        let other = if planted == HUNG_KNIGHT { MISSED_FORK } else { HUNG_KNIGHT };
        let run = report_on(&games(&[&[planted; 8][..], &[other; 2]].concat()), &[]);
        assert!(run.succeeded, "{}", run.err);
        assert_in_order(
            &run.out,
            &["Ann: 10 games", "most games", "Plays like: ", habit, " 8 ", "2. "],
        );
        assert!(!run.out.contains("too few games"), "{}", run.out);
    }
}

#[test]
fn it_says_where_an_opening_goes_wrong_and_when_games_are_too_few() {
    let out = report_on(&games(&[HUNG_KNIGHT; 3]), &[]).out;
    assert_in_order(&out, &["lost 3", "too few games", "By phase", "By colour", "Italian Game"]);
    assert_in_order(&out, &["first go wrong", "5. Nh4??", " 3 ", "4. d3 d6, play 5. ", "no clock"]);
}

#[test]
fn a_player_is_found_by_any_part_of_the_name_or_the_others_are_listed() {
    let text =
        games(&[HUNG_KNIGHT; 2]).replacen("Ann", "Lee, Ann", 1).replace("\"Ann", "\"ann lee");
    assert!(report_on(&text, &["--player", "LEE"]).out.starts_with("Lee, Ann: 2 games"));
    assert_in_order(
        &report_on(&text, &["--player", "foe 2"]).out,
        &["Foe 2: 1 game", "Left out: 1"],
    );
    for (name, message) in [("Bob", "most games are 'Lee, Ann', "), ("Foe", "'Foe 1' and 'Foe 2'")]
    {
        let run = report_on(&text, &["--player", name]);
        assert!(!run.succeeded && run.err.contains(message), "{}", run.err);
    }
    assert!(report_on(HUNG_KNIGHT, &["--player", "black"]).out.starts_with("Black: 1 game"));
}

#[test]
fn reviews_are_reused_and_new_ones_are_kept() {
    let scratch = Scratch::new();
    let cache = scratch.path(concat!(".cache/portcullis/", env!("CARGO_PKG_VERSION")));
    let plain = scratch.write("plain.pgn", games(&[HUNG_KNIGHT, MISSED_FORK]));
    let reviewed = scratch.path("reviewed.pgn");
    assert!(run(&["annotate", &plain, "--nodes", "6000", "--output", &reviewed], "").succeeded);
    let first = report(&scratch, &[&reviewed]).out;
    assert_in_order(
        &report(&scratch, &[&scratch.path("")]).out,
        &["2 games", "2 games given twice"],
    );
    assert!(!fs::exists(&cache).unwrap());

    assert_eq!(report(&scratch, &[&plain]).out, first);
    let kept: Vec<_> = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path()).collect();
    let modified = || kept[0].metadata().unwrap().modified().unwrap();
    let (before, whole) = (modified(), fs::read(&kept[1]).unwrap());
    fs::write(&kept[1], &whole[..whole.len() / 2]).unwrap();
    assert_eq!(report(&scratch, &[&plain]).out, first);
    assert_eq!((kept.len(), modified(), fs::read(&kept[1]).unwrap()), (2, before, whole));
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_reported() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("empty")).unwrap();
    let path = scratch.write("games.pgn", games(&[HUNG_KNIGHT, "1. e5 e4 *", MISSED_FORK]));
    let run = report(&scratch, &[&scratch.path("empty"), &path]);
    assert_in_order(&run.err, &["empty holds no .pgn file", "games.pgn: line 11", "1 of 3 games"]);
    assert!(!run.succeeded && run.out.starts_with("Ann: 2 games"), "{}", run.out);
}

#[test]
fn the_page_shows_positions_keeps_names_as_text_and_never_replaces_games() {
    let scratch = Scratch::new();
    let text = games(&[HUNG_KNIGHT]).replace("Foe", "<script>");
    let (path, other) = (scratch.write("games.pgn", &text), scratch.write("other.pgn", &text));
    assert!(report(&scratch, &[&path, "--html", &scratch.path("page.html")]).succeeded);
    let page = scratch.read("page.html");
    assert_in_order(
        &page,
        &["Hanging pieces", "class=\"bar\"", "class=\"board\"", "&lt;script&gt;", "5. Nh4??"],
    );
    assert!(!page.contains("<script"));
    for flag in ["--html", "--puzzles"] {
        assert!(
            [&path, &other].iter().all(|taken| !report(&scratch, &[&path, flag, taken]).succeeded)
        );
    }
    assert_eq!([scratch.read("games.pgn"), scratch.read("other.pgn")], [text.as_str(); 2]);
}
