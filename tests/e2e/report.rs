//! `portcullis report`, on games into which a habit has been planted.

mod cases;

use std::fs;

use crate::*;

/// White's fifth move hangs a knight.
pub const HUNG_KNIGHT: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 d6 5. Nh4 Qxh4 0-1";
/// White's fifth move misses a fork of king and queen.
pub const MISSED_FORK: &str =
    "[FEN \"2q3k1/5ppp/8/3N4/8/8/5PPP/3R2K1 w - - 0 5\"]\n\n5. h3 Kf8 0-1";
/// White wins a queen, and gives it back.
const SLIP: &str = "1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Nf3 d6 5. d4 Nc6 6. Qd3 Nf6 7. Qa6 bxa6 0-1";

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

/// A game in which White thinks for 20 seconds a move, and then hangs a bishop with `left` seconds
/// on the clock.
fn timed_blunder(left: usize) -> String {
    let ply = |(ply, name): (usize, &str)| {
        let time = if ply < 14 { 600 - 20 * (ply / 2) } else { left };
        format!("{name} {{[%clk 0:{:02}:{:02}]}} ", time / 60, time % 60)
    };
    let moves = "a3 a6 h3 h6 b3 b6 g3 g6 c3 c6 f3 f6 d3 d6 Bg5 fxg5".split(' ');
    format!("[TimeControl \"600+0\"]\n\n{}0-1", moves.enumerate().map(ply).collect::<String>())
}

#[test]
fn a_planted_habit_is_ranked_first() {
    let (scramble, haste) = (timed_blunder(20), timed_blunder(479));
    for (planted, habit) in [
        (HUNG_KNIGHT, "1. Hanging pieces"),
        (MISSED_FORK, "1. Missing forks"),
        (&scramble, "1. Time trouble"),
        (&haste, "1. Moving too quickly"),
        (SLIP, "1. Letting won games slip"),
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
    let is_a_check = |entry: std::io::Result<fs::DirEntry>| {
        !fs::read_to_string(entry.unwrap().path()).unwrap().contains("[%eval")
    };
    assert!(fs::read_dir(&cache).unwrap().all(is_a_check));
    assert_eq!(report(&scratch, &[&reviewed]).out, first);
    fs::remove_dir_all(&cache).unwrap();

    assert_eq!(report(&scratch, &[&plain]).out, first);
    let kept: Vec<_> = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path()).collect();
    let modified = || kept[0].metadata().unwrap().modified().unwrap();
    let (before, whole) = (modified(), fs::read(&kept[1]).unwrap());
    fs::write(&kept[1], &whole[..whole.len() / 2]).unwrap();
    assert_eq!(report(&scratch, &[&plain]).out, first);
    assert_eq!((kept.len(), modified(), fs::read(&kept[1]).unwrap()), (2, before, whole));
}

#[test]
fn the_cache_is_pruned_to_its_bound_and_of_nothing_but_its_own_files() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path(".cache/portcullis/0.1.0")).unwrap();
    let names = ["0000000a.pgn", "0000000b.pgn", "mine.pgn"];
    let paths = names.map(|name| scratch.path(&format!(".cache/portcullis/0.1.0/{name}")));
    for (seconds, path) in (0..).zip(&paths) {
        let file = fs::File::create(path).unwrap();
        file.set_len(100 << 20).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds)).unwrap();
    }
    assert!(report(&scratch, &[&scratch.write("games.pgn", games(&[HUNG_KNIGHT]))]).succeeded);
    assert_eq!(paths.map(|path| fs::exists(path).unwrap()), [false, true, true]);
}

#[test]
fn games_are_filtered_by_colour_speed_and_date() {
    let at = |control: &str| format!("[TimeControl \"{control}\"]\n\n{HUNG_KNIGHT}");
    let text = games(&[&at("180"), &at("600"), &at("600"), HUNG_KNIGHT])
        + &format!("[Black \"Ann\"]\n[Date \"2026.??.??\"]\n\n{HUNG_KNIGHT}");
    let cases: [(&[&str], &[&str]); 4] = [
        (&["--side", "black"], &["Ann: 1 game", "4 games with the other colour"]),
        (&["--speed", "rapid,daily"], &["Ann: 2 games", "1 game at another speed", "2 games of"]),
        (&["--since", "2026-03-02", "--until", "2026-03"], &["Ann: 3 games", "no exact date"]),
        (&["--until", "2025"], &["Ann: 0 games", "5 games from other dates"]),
    ];
    for (flags, pieces) in cases {
        assert_in_order(&report_on(&text, flags).out, pieces);
    }
    let refusal = report_on(&text, &["--since", "2026-04", "--until", "2026-03"]);
    assert!(!refusal.succeeded && refusal.err.contains("is after --until"), "{}", refusal.err);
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
