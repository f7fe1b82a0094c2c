//! Books of PGN, levels that fit the opponent, and the running rating, in UCI and in `play`.

use crate::*;

const REPERTOIRE: &str = "1. e4 (1. f3?? e5) e5 (1... c5 2. c3) 2. f4 *\n";

/// Ann opens 1. b3, and answers 1. e4 with 1... a6. The last game is damaged.
const GAMES: &str = "\
[White \"Doe, Ann\"]\n[Black \"Roe\"]\n1. b3 (1. g4) e5 2. Bb2 Nc6 3. e3 d5 4. Bb5 Bd6 5. f4 f6 6. Nf3 Bg4 1-0\n
[White \"Roe\"]\n[Black \"ann doe\"]\n1. e4 a6 2. d4 b5 3. Nf3 Bb7 4. Bd3 e6 5. O-O c5 6. c3 Nf6 0-1\n
[White \"Poe\"]\n[Black \"Roe\"]\n1. e4 h5 1-0\n
[White \"Doe, Ann\"]\n[Black \"Roe\"]\n1. h4 e5 2. Ke3 d5 3. a4 1-0\n";

/// What the engine says with these options, each as `name value`.
fn uci(options: &[&str], commands: &str) -> String {
    let options: String =
        options.iter().map(|option| format!("setoption name {option}\n")).collect();
    run(&[], format!("{options}{commands}\n")).out
}

fn book_options(scratch: &Scratch, pgn: &str) -> [String; 2] {
    ["OwnBook value true".into(), format!("BookFile value {}", scratch.write("book.pgn", pgn))]
}

#[test]
fn uci_plays_and_labels_the_moves_of_a_repertoire_up_to_its_depth() {
    let scratch = Scratch::new();
    let [own, file] = book_options(&scratch, REPERTOIRE);
    let commands = "go depth 1\nposition startpos moves e2e4 c7c5\ngo depth 1";
    let labels = ["book move e4 (100%)", "bestmove e2e4", "book move c3", "bestmove c2c3"];
    assert_in_order(&uci(&[&own, &file], commands), &labels);
    assert_eq!(uci(&[&own, &file, "Book Depth value 1"], commands).matches("book move").count(), 1);
    let off = uci(&[&file], commands);
    assert!(off.contains("until OwnBook is on") && !off.contains("book move"), "{off}");
}

#[test]
fn best_book_move_is_always_the_commonest() {
    let scratch = Scratch::new();
    let [own, file] = book_options(&scratch, GAMES);
    let said = uci(&[&own, &file, "Best Book Move value true"], &"go depth 1\n".repeat(20));
    assert_eq!(said.matches("bestmove e2e4").count(), 20);
}

#[test]
fn book_player_opens_with_either_colour_in_whatever_order_the_options_come() {
    let scratch = Scratch::new();
    let [own, file] = book_options(&scratch, GAMES);
    let commands = "isready\ngo depth 1\nposition startpos moves e2e4\ngo depth 1";
    let player = "Book Player value Ann Doe";
    for options in [[&own, &file, player], [player, &file, &own]] {
        assert_in_order(
            &uci(&options, commands),
            &["Ke3 is not legal", "2 games of Doe, Ann", "readyok", "b3 (100%)", "a6 (100%)"],
        );
    }
    let said = uci(&[&own, &file, "Book Player value Anne Doe"], commands);
    assert_in_order(&said, &["nearest names are 'Doe, Ann'", "readyok", "book move"]);
}

#[test]
fn a_move_on_the_clock_does_not_wait_for_the_book() {
    let scratch = Scratch::new();
    let [own, file] = book_options(&scratch, &format!("{REPERTOIRE}\n").repeat(100_000));
    let said = uci(&[&own, &file], "go wtime 0 btime 0");
    assert_in_order(&said, &["still being read", "bestmove "]);
}

#[test]
fn the_level_follows_the_opponent_or_the_skill_level() {
    let policy = |options: &[&str]| uci(options, "policy");
    let at = |elo: u16| policy(&[&format!("UCI_Elo value {elo}")]);
    let matching = ["UCI_LimitStrength value true", "Match Opponent value true"];
    let against = |opponents: &[&str]| policy(&[&matching, opponents].concat());
    let ann = "UCI_Opponent value none 900 human Ann 2000";
    assert_eq!(against(&[ann]), at(900));
    assert_ne!(at(900), at(1500));
    for unknown in ["none none computer Bot 2", "GM 0 human Ann", "<empty>"] {
        assert_eq!(against(&[ann, &format!("UCI_Opponent value {unknown}")]), at(1500));
    }
    assert_eq!(policy(&[matching[0], ann]), at(1500));
    assert_eq!(policy(&["Skill Level value 5"]), at(1200));
    assert_eq!(policy(&["Skill Level value 5", matching[0]]), at(1500));
    let goes_deep = |skill| uci(&[skill], "go depth 12").contains("info depth 12 ");
    assert!(goes_deep("Skill Level value 20") && !goes_deep("Skill Level value 0"));
}

#[test]
fn play_says_when_the_book_is_left_and_what_it_had() {
    let scratch = Scratch::new();
    scratch.write("white.PGN", REPERTOIRE);
    let said =
        run(&["play", "--side", "black", "--book", &scratch.path("")], "d5\nundo\ne5\nexf4").out;
    assert_in_order(
        &said,
        &["plays 1. e4", "left the book, which had ", "plays 2. f4", "no move here"],
    );
    assert!(said.contains("c5 and e5") || said.contains("e5 and c5"), "{said}");
}

#[test]
fn play_imitates_a_person_at_their_rating_and_resumes_with_their_games() {
    let scratch = Scratch::new();
    let (book, save) = (scratch.write("games.txt", GAMES), scratch.path("game.pgn"));
    let first = run(&["play", "--book", &book, "--as", "doe", "--save", &save], "e4");
    assert_in_order(&first.err, &["line 15", "left out of the book"]);
    let rating = &first.out.split_once("a rating of about ").unwrap().1.split('.').next().unwrap();
    assert_in_order(&first.out, &[&format!("Portcullis {rating} as Doe, Ann"), "plays 1... a6"]);
    let said = run(&["play", "--resume", &save], "d4\nh3").out;
    assert_in_order(&said, &["plays 2... b5", "Doe, Ann has met Nf3"]);
    let unknown = run(&["play", "--book", &book, "--as", "Anne Doe", "--elo", "700"], "e4");
    assert!(unknown.err.contains("'Doe, Ann'") && unknown.out.contains("Portcullis plays"));
}

#[test]
fn a_clock_may_have_periods() {
    let said = run(&["play", "--clock", "40/90+30"], "pgn").out;
    assert_in_order(&said, &["you   1:30:00", "[TimeControl \"40/5400+30\"]"]);
}

/// Plays at a terminal, which `script` provides.
#[cfg(target_os = "linux")]
fn at_terminal(scratch: &Scratch, flags: &str, input: &str) -> String {
    let play = format!("'{}' play --no-pace {flags}", env!("CARGO_BIN_EXE_portcullis"));
    let mut command = Command::new("script");
    piped(command.args(["-qec", &play, "/dev/null"])).env("TERM", "dumb");
    finish(command.env("PORTCULLIS_DATA_DIR", scratch.path("")), input).out
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_and_the_rating_of_unaided_games_are_remembered_but_not_from_a_pipe() {
    let scratch = Scratch::new();
    let lost = at_terminal(&scratch, "--name Ann", "e4\nresign\nundo\nresign\nquit\n");
    assert_eq!(lost.matches("Your rating is now 830 ± 480, from 1 game.").count(), 1, "{lost}");
    let remembered = scratch.read("players.json");

    let mut in_pipe = portcullis(&["play", "--name", "Bob"]);
    finish(in_pipe.env("PORTCULLIS_DATA_DIR", scratch.path("")), "e4\nresign");
    at_terminal(&scratch, "", "hint\ne4\nresign\nquit\n");
    assert_eq!(scratch.read("players.json"), remembered);

    assert_in_order(&at_terminal(&scratch, "", "quit\n"), &["Ann, your rating", "Portcullis 830"]);
    assert_in_order(&at_terminal(&scratch, "--name Bob", "quit\n"), &["Portcullis 1000", "Bob"]);
    assert_in_order(&at_terminal(&scratch, "--name ann", "quit\n"), &["Portcullis 830"]);
}

#[test]
fn a_stored_file_of_ratings_gives_the_name_and_the_level() {
    let scratch = Scratch::new();
    let game = r#"{"date": "2027.01.01", "level": 1000, "result": "loss", "predictability": 0.5,
        "evidence": {"moves": 1, "logLikelihoods": [-1, -1, -1, -1, -1, -1, -1, -1]}}"#;
    let file =
        format!(r#"{{"format": 1, "name": "Ann", "ratings": {{"Ann": {{"games": [{game}]}}}}}}"#);
    scratch.write("players.json", file);
    let said = finish(portcullis(&["play"]).env("PORTCULLIS_DATA_DIR", scratch.path("")), "").out;
    assert_in_order(&said, &["Black: Portcullis 830", "White: Ann"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_damaged_file_of_ratings_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("players.json", "{ \"format\": 1,");
    let said = at_terminal(&scratch, "--name Ann", "e4\nresign\nquit\n");
    assert_in_order(&said, &["cannot read", "players.json", "White resigns"]);
    assert_eq!(scratch.read("players.json"), "{ \"format\": 1,");
}

#[test]
fn a_name_that_uci_prints_can_be_typed_back() {
    for (name, mistyped) in [("Müller, Jörg", "Muler, Jorg"), ("Иванов, Иван", "Иваноф, Иван")]
    {
        let scratch = Scratch::new();
        let [own, file] = book_options(&scratch, &format!("[White \"{name}\"]\n\n1. b3 e5 *\n"));
        let ask = |name: &str| uci(&[&own, &file, &format!("Book Player value {name}")], "isready");
        let said = ask(mistyped);
        let near = said.split_once("nearest names are '").unwrap().1.split('\'').next().unwrap();
        assert!(said.is_ascii() && !near.contains('?'), "{said}");
        assert_in_order(&ask(near), &[&format!("the book has 1 game of {near}")]);
    }
}

#[test]
fn a_relative_path_that_is_not_found_is_given_in_full() {
    for (option, file) in [("BookFile", "no.pgn"), ("BookFile", "no.bin"), ("EvalFile", "no.nnue")]
    {
        let said = uci(&[&format!("{option} value {file}")], "isready");
        let tried = said.split_once("the full path is ").unwrap().1.lines().next().unwrap();
        let tried = std::path::Path::new(tried);
        assert!(tried.is_absolute() && tried.ends_with(file), "{said}");
    }
}
