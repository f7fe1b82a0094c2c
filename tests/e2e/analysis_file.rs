//! `Analysis File`. Each dialogue is a new process, so all that it knows comes from the file.

use crate::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
/// An ending in which depth 18 comes quickly.
const ENDING: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 b - -";
/// White can take a rook with 1. Nxd5, and then 1... Kd7 leads to the second position.
const BEFORE_CAPTURE: &str = "4k3/8/8/3r4/8/2N5/P7/4K3 w - -";
const AFTER_CAPTURE: &str = "8/3k4/8/3N4/8/8/P7/4K3 w - -";

fn analyse(file: &str, fen: &str, commands: &str) -> String {
    let options = format!(
        "setoption name UCI_AnalyseMode value true\nsetoption name Analysis File value {file}"
    );
    let Run { succeeded, out, err, .. } =
        run(&[], format!("{options}\nposition fen {fen}\n{commands}"));
    assert!(succeeded && err.is_empty(), "{out}{err}");
    out
}

fn best_move(said: &str) -> &str {
    &said.rsplit_once("bestmove ").unwrap().1[..4]
}

fn last_line(said: &str) -> &str {
    said.lines().rfind(|line| line.contains(" pv ")).unwrap()
}

#[test]
fn deep_results_are_added_after_the_users_lines_and_come_back() {
    let scratch = Scratch::new();
    let own = format!("# Mine\r\n{START} bm e4; id \"no line end\";");
    let file = scratch.write("kept.epd", &own);
    let first = analyse(&file, ENDING, "go depth 19");
    let kept = scratch.read("kept.epd");
    let added: Vec<_> = kept.strip_prefix(&(own + "\n")).unwrap().lines().collect();
    assert_eq!(added.len(), 2, "{kept}");
    assert_in_order(added[0], &[ENDING, " acd 18; acn ", " ce ", " bm ", " pv "]);
    assert_in_order(added[1], &[ENDING, " acd 19; "]);

    let again = analyse(&file, ENDING, "go nodes 50");
    let result = |line: &str| {
        let score = line.split_once(" score ").unwrap().1.split_once(" nodes").unwrap().0;
        format!("{} {score} {}", &line[..14], line.split_once(" pv ").unwrap().1)
    };
    for line in again.lines().filter(|line| line.contains(" pv ")) {
        assert_eq!(result(line), result(last_line(&first)));
    }
    assert_eq!(scratch.read("kept.epd"), kept);
    assert!(last_line(&analyse(&file, ENDING, "go depth 20")).starts_with("info depth 20 "));
    assert_eq!(scratch.read("kept.epd").lines().count(), 5);
}

#[test]
fn a_game_neither_uses_the_file_nor_adds_to_it() {
    let scratch = Scratch::new();
    let stored = format!("{START} acd 40; ce 500; pv a4 a5;\n");
    let file = scratch.write("kept.epd", &stored);
    assert_eq!(best_move(&analyse(&file, START, "go depth 3")), "a2a4");
    let play = "setoption name UCI_AnalyseMode value false";
    for commands in [&format!("go nodes 99\n{play}\ngo depth 3"), "go wtime 9000 depth 3"] {
        assert!(last_line(&analyse(&file, START, commands)).starts_with("info depth 3 "));
    }
    let said = analyse(&file, ENDING, &format!("{play}\ngo depth 18\ngo depth 1"));
    assert_eq!(said.matches("used only under").count(), 1, "{said}");
    analyse(&file, ENDING, "setoption name Evaluation value Material\ngo depth 18");
    assert_eq!(scratch.read("kept.epd"), stored);
}

#[test]
fn a_refutation_further_on_changes_the_move_even_of_a_stored_result() {
    let scratch = Scratch::new();
    let choice = |lines: &[&str]| {
        let file = scratch.write("kept.epd", lines.join("\n"));
        best_move(&analyse(&file, BEFORE_CAPTURE, "go depth 8")).to_owned()
    };
    let on_line = &format!("{BEFORE_CAPTURE} acd 20; ce 500; pv Nxd5 Kd7 a4;");
    let off_line = &format!("{BEFORE_CAPTURE} acd 30; ce 500; pv Nxd5 Kf7 a4;");
    let between = "4k3/8/8/3N4/8/8/P7/4K3 b - - acd 25; ce -500; pv Kf7 a4;";
    let refutation = &format!("{AFTER_CAPTURE} acd 22; ce -600; pv a4;");
    for lines in [&[][..], &[on_line.as_str()], &[off_line, between]] {
        assert_eq!(choice(lines), "c3d5");
        assert_ne!(choice(&[lines, &[refutation]].concat()), "c3d5", "{lines:?}");
    }
    assert_ne!(choice(&[refutation, on_line]), "c3d5");
    // A shallow look at a later position does not undo a much deeper one.
    assert_eq!(choice(&[&on_line.replace("acd 20", "acd 40"), refutation]), "c3d5");
}

#[test]
fn a_line_goes_on_with_the_stored_moves_and_a_mate_keeps_its_distance() {
    let scratch = Scratch::new();
    let file =
        scratch.write("kept.epd", "7k/8/6K1/8/8/8/8/1R6 b - - acd 18; ce -32765; pv Kg8 Rb8#;");
    let said = analyse(&file, "7k/8/5K2/8/8/8/8/1R6 w", "go depth 2");
    assert_in_order(last_line(&said), &["score mate 2 nodes", "pv f6g6 h8g8 b1b8"]);
}

#[test]
fn a_line_that_was_cut_short_or_is_for_another_position_is_not_used() {
    let scratch = Scratch::new();
    for unusable in [
        format!("{START} acd 40; ce 500; pv a4 a5"),
        format!("{START} acd 40; ce 500; pv a4 a4;"),
        format!("{START} hmvc 90; acd 40; ce 500; pv a4;"),
        format!("{} acd 40; ce 500; pv a4;", START.replace("KQkq", "Qkq")),
    ] {
        let file = scratch.write("kept.epd", &unusable);
        assert!(!analyse(&file, START, "go depth 2").contains("depth 40"), "{unusable}");
    }
}

#[test]
fn several_lines_are_led_by_the_stored_one_and_searchmoves_can_rule_it_out() {
    let scratch = Scratch::new();
    let file = scratch.write("kept.epd", format!("{START} acd 40; ce 5; pv a4 a5;"));
    let said = analyse(&file, START, "setoption name MultiPV value 2\ngo depth 3");
    let pieces = ["depth 40 ", "depth 3 ", "multipv 1 ", "pv a2a4 a7a5", "depth 3 ", "multipv 2 "];
    assert_in_order(&said, &pieces);
    assert_eq!(best_move(&analyse(&file, START, "go depth 3 searchmoves h2h3")), "h2h3");
    analyse(&file, ENDING, "go depth 19 searchmoves a7b7");
    let kept = scratch.read("kept.epd");
    assert!(!kept.contains(ENDING) && kept.contains("8/1k6/3p4/"), "{kept}");
}

#[test]
fn two_engines_on_one_file_lose_nothing() {
    let scratch = Scratch::new();
    let file = &scratch.path("kept.epd");
    let endings = [ENDING.to_owned(), ENDING.replace("8/k7/", "k7/8/")];
    std::thread::scope(|scope| {
        for fen in &endings {
            scope.spawn(move || analyse(file, fen, "go depth 19"));
        }
    });
    for fen in &endings {
        assert!(last_line(&analyse(file, fen, "go nodes 1")).starts_with("info depth 19 "));
    }
}

#[test]
fn a_file_of_another_kind_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    for (contents, cause) in [("[Event \"?\"]\n\n1. e4 *\n", "PGN"), ("r\0n\0", "UTF-16")] {
        let file = scratch.write("other", contents);
        assert_in_order(&analyse(&file, ENDING, "go depth 18"), &["error", cause, "bestmove"]);
        assert_eq!(scratch.read("other"), contents);
    }
}
