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
        &["1. e4 {[%eval ", "Bxd1", "[%eval #", "better.} (9... ", "White: accuracy", "1-0"],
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
fn a_damaged_game_is_passed_through_byte_for_byte() {
    let damaged = b"[White \"Ren\xe9\"]\r\n\r\n1. e4  e4 *\r\n";
    let result = annotate(&[], [b"1. d4 *\n", &damaged[..], b"[White \"Next\"]\n1. c4 *"].concat());
    assert!(!result.succeeded && result.err.contains("line 4: e4 is not legal"), "{}", result.err);
    assert!(result.bytes.windows(damaged.len()).any(|window| window == damaged));
    assert_in_order(&result.out, &["1. d4 {", "e4  e4", "1. c4 {"]);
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
