use crate::*;

fn annotate(more: &[&str], pgn: impl AsRef<[u8]>) -> Run {
    run(&[&["annotate", "-", "--nodes", "20000"], more].concat(), pgn)
}

#[test]
fn the_losing_capture_is_marked_with_a_better_line() {
    let reviewed = annotate(&["--threads", "1"], format!("{GAME} 1-0")).out;
    assert!(
        ["Bxd1 $2", "Bxd1 $4"].iter().any(|marked| reviewed.replace('\n', " ").contains(marked)),
        "{reviewed}"
    );
    assert_in_order(
        &reviewed,
        &["1. e4 {[%eval ", "Bxd1", "[%eval #", "better", "} (9... ", "White: accuracy", "1-0"],
    );
    assert_eq!(annotate(&["--threads", "3"], format!("{GAME} 1-0")).out, reviewed);
    assert_eq!(annotate(&[], &reviewed).out, reviewed);
}

#[test]
fn a_sound_sacrifice_is_praised() {
    assert_in_order(
        &annotate(&[], "[FEN \"r6k/pp4pp/7N/3Q4/8/8/1q6/6K1 w\"] Qg8+ Rxg8 Nf7#").out,
        &["Qg8+ $3"],
    );
}

#[test]
fn a_game_with_no_legal_move_is_passed_through_as_it_is() {
    let damaged = "[White \"René\"]\r\n\r\n1. e5  e4 *\r\n";
    let result = annotate(&[], format!("1. d4 *\n{damaged}[White \"Next\"]\n1. c4 *"));
    assert!(!result.succeeded && result.err.contains("line 4: e5 is not legal"), "{}", result.err);
    assert!(result.bytes.windows(damaged.len()).any(|window| window == damaged.as_bytes()));
    assert_in_order(&result.out, &["1. d4 {", "e5  e4", "1. c4 {"]);
}

#[test]
fn a_file_can_be_annotated_in_place_but_not_replaced_by_its_graph() {
    let scratch = Scratch::new();
    let (games, graph) =
        (scratch.write("games.pgn", "[White \"<script>&\"]\n1. e4 *"), scratch.path("graph.svg"));
    assert!(!run(&["annotate", &games, "--graph", &games], "").succeeded);
    assert!(!run(&["annotate", "--graph", &games, "-"], "1. d4 *").succeeded);
    assert!(
        run(&["annotate", &games, "--nodes", "99", "--output", &games, "--graph", &graph], "")
            .succeeded
    );
    assert_in_order(&scratch.read("games.pgn"), &["<script>&", "1. e4 {[%eval"]);
    assert_in_order(&scratch.read("graph.svg"), &["<svg", "&lt;script&gt;&amp;", "</svg>"]);
}

#[test]
fn success_means_that_every_file_asked_for_was_written() {
    let scratch = Scratch::new();
    let games = scratch.write("games.pgn", "1. e5 *\n1. e4 *");
    let closed = || std::io::pipe().unwrap().1;
    let (output, graph) = (scratch.path("out.pgn"), scratch.path("graph.svg"));
    let mut command = portcullis(&["annotate", &games, "--nodes", "99", "--output", &output]);
    assert!(!finish(command.stderr(closed()), "").succeeded);
    assert_in_order(&scratch.read("out.pgn"), &["1. e5 *", "1. e4 {"]);
    let mut command = portcullis(&["annotate", "-", "--nodes", "99", "--graph", &graph]);
    let Run { succeeded, err, .. } = finish(command.stdout(closed()), "1. e4 *");
    assert!(!succeeded && err.contains("no graph"), "{err}");
}

#[test]
#[cfg(unix)]
fn standard_output_by_another_name_is_added_to_and_not_replaced() {
    let scratch = Scratch::new();
    let all =
        std::fs::File::options().append(true).open(scratch.write("all.pgn", "1. d4 *\n")).unwrap();
    let mut command = portcullis(&["annotate", "-", "--nodes", "99", "--output", "/dev/stdout"]);
    assert!(finish(command.stdout(all), "1. e4 *").succeeded);
    assert_in_order(&scratch.read("all.pgn"), &["1. d4 *", "1. e4 {"]);
}

#[test]
fn the_summary_counts_the_marks_shown_and_replaces_an_earlier_one() {
    let old =
        "{Mine. Portcullis review. White: accuracy 1%, 9 inaccuracies, 9 mistakes, 9 blunders.}";
    let reviewed = annotate(&[], format!("1. e4?? e5?! {old} *")).out.replace('\n', " ");
    let white = "%, 0 inaccuracies, 0 mistakes, 1 blunder. Black";
    let black = "%, 1 inaccuracy, 0 mistakes, 0 blunders. Opening: King's Pawn Game (C20).";
    assert_in_order(&reviewed, &["e4 $4", "{Mine.}", "Portcullis review.", white, black]);
    assert_eq!(reviewed.matches("accuracy ").count(), 2, "{reviewed}");
}

#[test]
fn the_page_overwrites_neither_games_nor_the_graph() {
    let scratch = Scratch::new();
    let games = scratch.write("games.pgn", "1. e4 *");
    let page = scratch.write("page.html", "old");
    let refused = annotate(&["--html", &games], "1. d4 *");
    assert!(!refused.succeeded && refused.err.contains("ends in .html"), "{}", refused.err);
    assert_eq!(scratch.read("games.pgn"), "1. e4 *");
    let both = scratch.path("both");
    assert!(!annotate(&["--html", &both, "--graph", &both], "1. d4 *").succeeded);
    assert!(annotate(&["--html", &page], "1. d4 *").succeeded);
    assert_in_order(&scratch.read("page.html"), &["<!doctype html>", "Queen's Pawn Game"]);
    assert_eq!(scratch.read("page.html.bak"), "old");
    assert_eq!(annotate(&["--html", &page], "1. c4 *").err, "");
    let edited = scratch.read("page.html").replacen("<!doctype html>", "<!doctype html>Mine", 1);
    scratch.write("page.html", &edited);
    assert!(annotate(&["--html", &page], "1. c4 *").err.contains("page.html.2.bak"));
    assert_eq!(scratch.read("page.html.2.bak"), edited);
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_terminal_is_told_the_key_moments() {
    let scratch = Scratch::new();
    let games = scratch.write("games.pgn", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7# 1-0");
    let arguments = ["annotate", &games, "--nodes", "5000", "--output", &scratch.path("out.pgn")];
    assert_eq!(run(&arguments, "").out, "");
    let line = format!("'{}' '{}'", env!("CARGO_BIN_EXE_portcullis"), arguments.join("' '"));
    let shown = finish(piped(Command::new("script").args(["-qec", &line, "/dev/null"])), "").out;
    assert_in_order(&shown, &["Black: accuracy", "3... Nf6??", "It allows mate in one: Qxf7#."]);
}
