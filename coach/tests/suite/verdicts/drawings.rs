//! What a page is given to draw.

use portcullis_coach::{Explanation, LineKind, Tone};
use serde_json::json;

use super::*;

/// Such as "bad b4e1, note c3".
fn drawn(explanation: &Explanation) -> String {
    let drawings = explanation.drawings.iter().map(|drawing| {
        let from = drawing.from.map_or(String::new(), |from| from.to_string());
        format!("{:?} {from}{}", drawing.kind, drawing.to).to_lowercase()
    });
    drawings.collect::<Vec<_>>().join(", ")
}

fn refusal(start: &str, moves: &str, text: &str) -> Explanation {
    let game = game(start, moves);
    Explanation::of_refusal(game.position(), &san::read_in_game(&game, text).unwrap_err())
}

#[test]
fn an_illegal_move_is_shown_with_what_forbids_it() {
    assert_eq!(drawn(&refusal(START, "d4 e6 Nc3 Bb4", "Ne4")), "bad b4e1, note c3");
    assert_eq!(drawn(&refusal(START, "d4 e6 c4 Bb4+", "Nf3")), "bad b4e1");
    assert_eq!(drawn(&refusal(START, "", "Bc4")), "note e2");
    assert_eq!(drawn(&refusal("4kr2/8/8/8/8/8/8/4K2R w K", "", "O-O")), "bad f8f1");
}

#[test]
fn a_piece_that_is_moved_to_its_own_square_is_already_there() {
    let start = "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 8 11";
    for (text, role) in
        [("Bd3", "bishop"), ("Nf3", "knight"), ("Rf1", "rook"), ("Kg1", "king"), ("d4", "pawn")]
    {
        let square = &text[text.len() - 2..];
        let expected = format!("{text} is not legal: the {role} is already on {square}.");
        assert_eq!(refusal(start, "", text).text, expected);
    }
}

#[test]
fn a_verdict_has_its_mark_its_kind_its_squares_and_its_lines() {
    let judged = judge("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 b", "h6");
    let objection = judged.objection();
    assert_eq!(
        (objection.mark, objection.kind),
        (Some(Mark::Blunder), Some(FaultKind::AllowedFork))
    );
    assert_eq!(drawn(&objection), "note h7h6, bad d5c7, bad a8, bad e8");
    assert_eq!(objection.lines.len(), 1);
    let whole = judged.explanation();
    assert_eq!(
        whole.lines.iter().map(|line| line.kind).collect::<Vec<_>>(),
        [LineKind::Refutation, LineKind::Better]
    );
    assert_eq!(whole.lines[0].sequel().1, judged.refutation);
    assert!(whole.drawings.iter().any(|drawing| drawing.kind == Tone::Good));
    assert!(!whole.text.contains("Refutation") && judged.why().contains("\nRefutation: 2. Nc7+"));
}

#[test]
fn a_threat_is_sent_as_a_line_that_begins_with_a_null_move() {
    let explanation = coach().threats(&game(START, "e4 e5 Bc4 Nc6 Qh5")).explanation();
    let sent = serde_json::to_value(explanation).unwrap();
    let drawings =
        json!([{ "kind": "bad", "to": "e8" }, { "kind": "bad", "from": "h5", "to": "f7" }]);
    assert_eq!(sent["drawings"], drawings);
    let line = &sent["lines"][0];
    assert_eq!([&line["moves"][0]["san"], &line["moves"][1]["san"]], ["--", "Qxf7#"]);
    assert_eq!((&line["kind"], &line["given"]), (&json!("threat"), &json!(1)));
}

#[test]
fn a_hint_draws_no_more_than_it_says() {
    let hint = coach().hint(&game("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w", "")).unwrap();
    let steps = [HintStep::Idea, HintStep::Piece, HintStep::Answer];
    assert_eq!(
        steps.map(|step| drawn(&hint.explanation(step))),
        ["", "good d5", "note a8, note e8, good d5c7"]
    );
}

#[test]
fn each_piece_that_gives_check_is_shown() {
    let check = Explanation::of_check(&position("4r1k1/8/8/8/8/3n4/8/4K3 w"), "");
    assert_eq!(drawn(&check), "bad d3e1, bad e8e1");
}
