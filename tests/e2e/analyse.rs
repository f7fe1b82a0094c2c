//! `portcullis analyse`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::*;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
const BLACK_IS_UP: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq - 0 1";

fn analyse(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&[&["analyse", "--nodes", "2000"], arguments].concat(), input)
}

fn rows(input: impl AsRef<[u8]>) -> Vec<Value> {
    let Run { succeeded, out, err, .. } = analyse(&["-", "--format", "json"], input);
    assert!(succeeded, "{err}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn fens_on_the_command_line_get_their_lines_and_whites_score() {
    let mated = "R5k1/5ppp/8/8/8/8/8/4K3 b";
    let Run { succeeded, out, .. } = analyse(&[BACK_RANK, BLACK_IS_UP, mated, "--lines", "2"], "");
    assert!(succeeded);
    let pieces = [
        BACK_RANK,
        "#1  depth",
        "1. Ra8#",
        "  +",
        BLACK_IS_UP,
        "  -",
        "1... ",
        "  -",
        "White wins",
    ];
    assert_in_order(&out, &pieces);
}

#[test]
fn json_has_both_notations_and_the_score_of_uci() {
    let [mate, ahead] = &rows(format!("{BACK_RANK} id \"one\";\n\n{BLACK_IS_UP}"))[..] else {
        panic!()
    };
    assert_eq!(
        (&mate["id"], &mate["best"]),
        (&json!("one"), &json!({"uci": "a1a8", "san": "Ra8#"}))
    );
    assert_eq!((&mate["lines"][0]["mate"], &ahead["line"]), (&json!(1), &json!(3)));
    let said =
        run(&[], format!("setoption name Hash value 1\nposition fen {BLACK_IS_UP}\ngo nodes 2000"))
            .out;
    assert!(
        said.rsplit_once(" cp ").unwrap().1.starts_with(&format!("{} ", ahead["lines"][0]["cp"]))
    );
}

#[test]
fn a_suite_is_scored_and_a_bad_line_costs_only_itself() {
    let operations = [
        "bm Ra8#;",
        "bm Ra7 Ra6;",
        "bm Qh5;",
        "am Ra8;",
        "am Ra7",
        "dm 1;",
        "bm #2;",
        "0 1 moves a1a2",
        "id \"open;",
    ];
    let suite = operations.map(|operation| format!("{BACK_RANK} {operation}\n")).concat();
    let Run { succeeded, out, err, .. } = analyse(&["-"], format!("{suite}hello\n{BLACK_IS_UP}"));
    let verdicts =
        ["Solved: play Ra8#", "Missed: play Ra7 or Ra6", "Missed: avoid Ra8#", "Solved: avoid"];
    assert_in_order(
        &out,
        &[&verdicts[..], &["mate in 1", "mate in 2", "line 11", "Solved 4 of 6"]].concat(),
    );
    assert_in_order(
        &err,
        &["line 3: in bm, Qh5 is not legal", "line 8: 'moves'", "line 9: a quot", "line 10: "],
    );
    assert!(!succeeded);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_rows() {
    let clean = format!("{BACK_RANK} id \"Réti; à lui\"; bm Ra8#;\n{BLACK_IS_UP}\n");
    let utf_16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = clean.chars().map(|symbol| symbol as u8).collect();
    let texts = [
        format!("\u{feff}{}", clean.replace('\n', " \r\n")),
        clean.replace('\n', "\r") + "# The end\r\u{1a}",
        clean.replace("\"R", "“R").replace("i\"", "i”"),
        clean.replace("\"; bm Ra8#;", "\"\tBM a1a8"),
        clean.replace("- - id", "- - 0 1; id"),
    ];
    let expected = rows(&clean);
    assert_eq!((&expected[0]["id"], &expected[0]["solved"]), (&json!("Réti; à lui"), &json!(true)));
    for saved in texts.map(String::into_bytes).into_iter().chain([utf_16, latin_1]) {
        assert_eq!(rows(&saved), expected, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn every_position_of_a_game_comes_in_order_whatever_the_threads() {
    let scratch = Scratch::new();
    scratch.write("game.pgn", format!("{GAME} 1-0"));
    let [one, five] = ["1", "5"].map(|threads| {
        analyse(&[&scratch.path(""), "--format", "json", "--threads", threads], "").out
    });
    assert_eq!(one, five);
    let rows: Vec<Value> = one.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let played: Vec<_> = rows.iter().filter_map(|row| row["played"]["san"].as_str()).collect();
    assert_eq!(played.join(" "), GAME);
    assert_eq!(rows[played.len()]["lines"][0]["mate"], 0);
}

#[test]
fn text_in_csv_cannot_become_a_formula() {
    let ids = ["=1+1", " @SUM(A1)", "-2;+3", "plain, \\\"quoted\\\""];
    let out = analyse(
        &["-", "--format", "csv"],
        ids.map(|id| format!("{BACK_RANK} id \"{id}\";\n")).concat(),
    )
    .out;
    let mut reader = csv::Reader::from_reader(out.as_bytes());
    assert_eq!(&reader.headers().unwrap()[4], "id");
    let cells: Vec<_> = reader.records().map(|row| row.unwrap()[4].to_owned()).collect();
    assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'-2;'+3", "plain, \"quoted\""]);
}

#[test]
fn epd_keeps_a_suites_operations_and_replaces_old_analysis() {
    let out = analyse(
        &["-", "--format", "epd"],
        format!("{BACK_RANK} 3 9 bm Ra7; ce 1; pv Ra7; c0 \"a; b\";"),
    )
    .out;
    assert!(
        out.starts_with(&format!("{BACK_RANK} fmvn 9; hmvc 3; bm Ra7; c0 \"a; b\"; acd ")),
        "{out}"
    );
    assert!(out.ends_with("; ce 32766; pm Ra8#; pv Ra8#;\n"), "{out}");
}

#[test]
fn a_result_is_printed_before_the_input_ends() {
    let mut child =
        portcullis(&["analyse", "-", "--depth", "2", "--format", "epd"]).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_mut().unwrap(), "{BACK_RANK}").unwrap();
        assert!(output.next().unwrap().unwrap().ends_with("pv Ra8#;"));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_analysis_file_is_used_and_cannot_be_the_input() {
    let scratch = Scratch::new();
    let file = scratch.write("kept.epd", format!("{BLACK_IS_UP} acd 40; ce 700; pv a5;"));
    let Run { out, err, .. } = analyse(&[BLACK_IS_UP, "--analysis-file", &file], "");
    assert!(out.contains("-7.00  depth 40  1... a5") && err.is_empty(), "{out}{err}");
    assert!(analyse(&[&file, "--analysis-file", &file], "").err.contains("cannot be both"));
}

#[test]
fn input_with_no_position_is_named() {
    let scratch = Scratch::new();
    for (path, cause) in [
        (scratch.path(""), "holds no .epd"),
        (scratch.path("missing.epd"), "cannot read"),
        (scratch.write("empty", "\n"), "holds no position"),
        (scratch.write("binary", [1, 0, 2]), "zero bytes"),
        ("8/8/8/8/8/8/8 w".to_owned(), "8 ranks"),
        ("8/8/8/8/8/8/8/8".to_owned(), "quotation marks"),
    ] {
        let Run { succeeded, out, err, .. } = analyse(&[&path], "");
        assert!(!succeeded && out.is_empty() && err.contains(cause), "{err}");
    }
}

#[test]
fn a_draw_that_needs_a_claim_is_not_called_a_draw() {
    let fifty = analyse(&[&format!("{BACK_RANK} 100 90")], "").out;
    assert_in_order(&fifty, &["may be claimed by the fifty-move rule", "#1"]);
    let thrice = analyse(&["-"], "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *").out;
    assert_in_order(&thrice, &["may be claimed by threefold repetition"]);
    assert!(!(fifty + &thrice).contains("Draw by"));
}
