//! Files as sites, programs and people really write them.

use super::*;

fn fixture(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/fixtures/report/{name}.pgn", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The report's text on one line, and then its page, which has every detail.
fn told(text: &str, player: &str) -> String {
    let scratch = Scratch::new();
    let (games, page) = (scratch.write("games.pgn", text), scratch.path("page.html"));
    let run = report(&scratch, &[&games, "--player", player, "--html", &page]);
    run.out.split_whitespace().collect::<Vec<_>>().join(" ") + &scratch.read("page.html")
}

#[track_caller]
fn assert_tells(text: &str, player: &str, said: &[&str], unsaid: &[&str]) {
    let told = told(text, player);
    let text = told.split("<!doctype").next().unwrap();
    assert_in_order(&told, said);
    unsaid.iter().for_each(|words| assert!(!told.contains(words), "'{words}' in:\n{text}"));
}

fn accuracy(text: &str, player: &str) -> u8 {
    let told = told(text, player);
    told.split_once("Accuracy ").unwrap().1.split_once('%').unwrap().0.parse().unwrap()
}

#[test]
fn scores_in_centipawns_are_not_taken_for_pawns_with_or_without_a_depth() {
    let text = fixture("eval-in-centipawns");
    assert!(accuracy(&text, "Roe") >= 97);
    assert!(accuracy(&text.replace(",20]", "]"), "Roe") >= 90);
}

#[test]
fn scores_that_a_search_does_not_bear_out_are_searched_afresh() {
    let scored = |moves: &str, score: &dyn Fn(usize) -> f32| {
        let ply = |(ply, name)| format!("{name} {{[%eval {:.2}]}} ", score(ply));
        moves.split(' ').enumerate().map(ply).collect::<String>()
    };
    let hung_knight = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nh4 Qxh4";
    assert_tells(&scored(hung_knight, &|_| 0.2), "White", &["1. Hanging pieces"], &[]);
    let invented = scored("e4 e5 Nf3 Nc6 Bc4 Bc5", &|ply| if ply < 4 { 0.2 } else { -5.0 });
    assert_tells(&invented, "White", &["You made no mistake"], &[]);
    // These are for the side to move, and White is a pawn up throughout.
    let start = "[FEN \"rnbqkbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]\n\n";
    let turned = scored("e4 e5 Nf3 Nc6 Nc3 Nf6", &|ply| if ply % 2 == 0 { -0.8 } else { 0.8 });
    assert_tells(&(start.to_owned() + &turned), "White", &["You made no mistake"], &[]);
}

#[test]
fn a_review_of_a_move_that_has_been_corrected_is_not_believed() {
    assert_tells(
        include_str!("../../fixtures/cases/corrected.pgn"),
        "Roe",
        &["You made no mistake"],
        &["Bb5??", "hanging"],
    );
}

#[test]
fn a_daily_game_has_no_time_trouble() {
    for (name, player) in [("daily-game", "Ann"), ("daily-game-long-clock", "johndoe")] {
        let unsaid = ["You took", "In time trouble", "Played quickly"];
        assert_tells(
            &fixture(name),
            player,
            &["??", "clocks of daily games are left out"],
            &unsaid,
        );
    }
}

#[test]
fn a_berserk_player_has_no_increment_with_or_without_the_tag() {
    let text = fixture("berserk");
    for text in [text.replace("[WhiteBerserk \"true\"]\n", ""), text] {
        assert_tells(&text, "Ann", &["7. Ng5?", "You took 1 s, with 2:09 left."], &[]);
    }
}

#[test]
fn a_timestamp_is_a_moves_time_in_tenths() {
    assert_tells(&fixture("timestamps"), "Ann", &["7. Ng5?", "You took 0.4 s"], &["no clock"]);
}

#[test]
fn a_loss_is_on_time_if_the_clocks_say_so() {
    let flag = ["Time trouble", "Lost on time", "lost 1 game on time"];
    assert_tells(&fixture("translated-termination"), "Ann", &flag, &[]);
    assert_tells(&fixture("left-the-game"), "Ann", &["lost 1."], &flag);
}

#[test]
fn a_loss_on_time_is_a_plain_fact_only_if_the_record_says_so() {
    let text = fixture("translated-termination");
    let inferred = ["seem to have lost 1 game on time", "Lost on time, it seems: you had 4 s left"];
    let stated = ["You lost 1 game on time", "Lost on time, with"];
    for cause in ["Bob a gagné par abandon", "?"] {
        assert_tells(&text.replace("Bob a gagné au temps", cause), "Ann", &inferred, &stated);
    }
    assert_tells(&text.replace("a gagné au temps", "won on time"), "Ann", &stated, &inferred);
}

#[test]
fn a_mate_or_stalemate_overrules_the_recorded_result() {
    let mate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 0-1";
    let stalemate = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n\n1. Qf7 1-0";
    for (text, score) in [(mate, "Won 1, drew 0, lost 0"), (stalemate, "Won 0, drew 1, lost 0")] {
        let told = told(text, "White");
        assert!(told.contains(score) && told.contains("so the board decides"), "{told}");
    }
}

#[test]
fn an_end_that_was_not_read_gets_no_verdict() {
    assert_tells(&fixture("damaged-flag"), "Roe", &["lost 1."], &["on time", "won position"]);
}

#[test]
fn a_mate_is_a_win_though_the_record_has_no_result() {
    assert_tells(&fixture("mate-no-result"), "Roe", &["Won 1, drew 0, lost 0"], &[]);
}

#[test]
fn a_player_is_known_under_their_usual_spellings() {
    assert_tells(&fixture("names"), "John Doe", &["7 games", "'Doe, J.' (2 games)"], &["Left out"]);
    assert_tells(&fixture("accents"), "Müller", &["4 games"], &["Left out"]);
    assert_tells(&fixture("first-name"), "Ann", &["Ann Roe: 5 games", "'Ann' (1 game)"], &[]);
}

#[test]
fn names_that_could_be_anothers_are_listed_and_can_be_given_too() {
    let text = fixture("first-name").replacen("Ann Roe", "Ann Lee", 1);
    let near = ["Ann: 1 game", "4 games under other names", "'Ann Roe' (3 games) and 'Ann Lee'"];
    assert_tells(&text, "Ann", &near, &[]);
    let both = report_on(&text, &["--player", "Ann", "--player", "Roe"]).out;
    assert!(both.starts_with("Ann Roe: 4 games"), "{both}");
}

#[test]
fn copies_of_a_game_count_once() {
    assert_tells(&fixture("twice"), "Doe", &[": 1 game", "4 games given twice"], &[]);
    assert_tells(&fixture("twice-site"), "johndoe", &[": 1 game", "1 game given twice"], &[]);
}

#[test]
fn each_game_that_is_left_out_has_its_true_reason() {
    let others = "[White \"Bob\"]\n\n1. d4 *\n\n[Black \"Ann\"]\n\n1. d4 *\n\n";
    let text = games(&["1. e5 *", "*", HUNG_KNIGHT]) + others;
    let reasons = "Left out: 1 game that could not be read, 1 game under other names, \
                   1 game with no move of theirs and 1 game with no moves.";
    assert_tells(&text, "Ann", &[reasons, "Game 3, White against Foe 3"], &[]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_read_once() {
    let scratch = Scratch::new();
    ["games", "elsewhere"].iter().for_each(|name| fs::create_dir(scratch.path(name)).unwrap());
    scratch.write("elsewhere/games.pgn", games(&[HUNG_KNIGHT]));
    for link in ["games/one", "games/other"] {
        std::os::unix::fs::symlink(scratch.path("elsewhere"), scratch.path(link)).unwrap();
    }
    let out = report(&scratch, &[&scratch.path("games")]).out;
    assert!(out.starts_with("Ann: 1 game") && !out.contains("twice"), "{out}");
}
