//! Positions in which a line's accidents invite a false or misleading sentence.

use super::reasons::contrast;
use super::*;

fn why(start: &str, moves: &str) -> String {
    careful_coach().judge_last(&game(start, moves)).unwrap().remark()
}

fn threat(start: &str) -> Option<String> {
    careful_coach().threats(&game(start, "")).found.first().map(ToString::to_string)
}

#[test]
fn a_repetition_is_told_as_allowed_and_then_as_made() {
    let moves = "d4 e6 Bg5 Nf6 e4 Be7 Qh5 Nxh5 Be3 Nf6 Nc3 Nh5 Nb1 Nf6 Nc3 Nh5 Nb1 Nf6";
    let plies = review(START, moves).plies;
    assert_eq!(fault(&plies[15]), "It allows a draw by repetition: Nb1.");
    assert_eq!(fault(&plies[17]), "It makes a draw by repetition.");
}

#[test]
fn an_offer_to_trade_is_no_sacrifice() {
    let start = "r2q2k1/2p3b1/1pPp2QB/pPn5/2P5/5P2/P4P1P/5RK1 b - - 0 25";
    let judged = &review(start, "Qf6 Qxf6 Bxf6").plies[0];
    assert_eq!(judged.mark, None, "{}", judged.why());
}

#[test]
fn a_trade_of_pawns_is_not_the_point_where_a_pawn_would_have_queened() {
    let said = why("8/8/2p2k2/1p3P1p/P4K1P/8/8/8 w - - 0 41", "axb5");
    assert!(said.contains("a5 was better") && said.contains("queens"), "{said}");
    assert!(!said.contains("to be taken"), "{said}");
}

#[test]
fn a_piece_that_has_just_taken_one_is_traded_and_not_lost() {
    let start = "r1q2rk1/pp1n1ppp/1np1p3/4P3/4P3/1Q1BB3/PP3PPP/1R3RK1 w - - 5 15";
    let worse = "Bxb6 axb6 f4 Nc5 Qc3 Nxd3 Qxd3 Rd8";
    let said = contrast(start, (1.6, "f4 Qc7 Be2 Rfd8 Rbd1"), (-0.6, worse)).remark();
    assert!(said.contains("trades a bishop for a knight") && !said.contains("taken"), "{said}");
}

#[test]
fn a_threat_is_told_and_not_the_losers_delaying_move() {
    let start = "5r1k/1Q5p/1pp2r2/6p1/4qpP1/P1R4P/1P6/5RK1 w - - 2 37";
    let worse = "Rd1 f3 Qxh7+ Kxh7 Rd7+ Kg8";
    let said = contrast(start, (-1.0, "Qxb6 h5 Qb4 Qe2 Rf2"), (-7.2, worse)).remark();
    assert!(said.contains("f3") && said.contains("threatens") && !said.contains("Qxh7+"), "{said}");
}

#[test]
fn a_piece_that_is_hung_in_a_won_game_is_named() {
    let game = game("3rr1k1/p2N3p/6p1/1p6/2pPP1P1/8/q2NQ1P1/1RR3K1 w - - 1 28", "Rf1");
    let said = careful_coach().judge_last(&game).unwrap().why();
    assert!(said.contains("leaves the knight hanging") && !said.contains("sound"), "{said}");
}

#[test]
fn a_piece_that_is_hung_in_a_lost_game_is_named() {
    let said = why("4r1k1/p2r3p/6p1/1Q4P1/3PP3/2p5/q2N2P1/1R3RK1 b - - 0 30", "c2");
    assert!(said.contains("leaves the rook") && !said.contains("No other move"), "{said}");
}

#[test]
fn what_only_a_poor_answer_loses_is_no_threat() {
    assert_eq!(threat("rn2r1k1/p6p/5qp1/1pp5/4P1P1/3P1N2/PP2QKP1/RNR5 w - - 0 22"), None);
}

#[test]
fn a_threat_names_the_piece_that_is_attacked() {
    let said = threat("rn2r1k1/p6p/2pq1pp1/1p4B1/4P1b1/3P1N1P/PP2QKP1/RNR5 w - - 0 19").unwrap();
    assert!(said.contains("A pawn attacks the bishop on g5") && !said.contains("knight"), "{said}");
}

#[test]
fn a_pawn_threatens_to_become_a_queen() {
    let said = threat("4r1k1/p2r3p/6p1/1Q4P1/3PP3/8/q1pN2P1/1R3RK1 w - - 0 31").unwrap();
    assert!(said.contains("cxb1=Q"), "{said}");
}

#[test]
fn a_hint_speaks_of_checks_and_captures_only_if_the_answer_is_one() {
    let game = game(START, "e4 e6 Qh5 Nf6 Qf3 c6");
    let hint = careful_coach().hint(&game).unwrap();
    assert!(game.position().is_quiet(hint.mv), "{hint:?}");
    let idea = hint.text(HintStep::Idea);
    assert!(!idea.contains("check") && !idea.contains("capture"), "{idea}");
}

#[test]
fn a_named_opening_gets_no_mark_short_of_a_blunder() {
    let game = game(START, "e4 e5 f4");
    let mark = |last: &str| {
        let positions =
            game.history().iter().map(|(position, _)| position).chain([game.position()]);
        let known = positions.zip(["0.2", "0.2", "0.2", last]);
        let known = known.map(|(position, text)| Findings::from_evaluation(text, position));
        Review::from_known(&game, known.collect()).unwrap().plies[2].mark
    };
    assert_eq!([mark("-0.6"), mark("-1.2"), mark("-3")], [None, None, Some(Mark::Blunder)]);
    let judged = careful_coach().judge_last(&game).unwrap();
    assert!(judged.mark.is_none() && judged.fault.is_none(), "{}", judged.why());
}

fn reviewed(start: &str, mv: &str, nodes: u64) -> Judged {
    Reviewer::new(1, nodes).unwrap().review(&[game(start, mv)], &|_| {}).remove(0).plies.remove(0)
}

#[test]
fn a_rook_that_nothing_attacks_is_not_trapped_where_the_king_is_the_point() {
    let start = "r2q1k1r/ppbn4/2p2p2/5Qp1/3P4/1B4P1/PP4PP/4RRK1 b - - 0 19";
    let worse = "Nb6 Qg6 Qxd4+ Kh1 Nd5 Bxd5 Rxh2+ Kxh2 Bxg3+ Kxg3 Qh4+ Kf3 cxd5";
    let judged = contrast(start, (0.0, "Kg7 Re6 Rh6 h4 Nf8"), (-5.7, worse));
    assert_eq!(judged.kind, Some(FaultKind::KingSafety), "{}", judged.why());
    assert!(!judged.remark().contains("traps"), "{}", judged.why());
}

#[test]
fn the_reply_between_two_themes_is_given() {
    let start = "1b2rk2/5p2/1p3qpp/3p1N2/3P2Q1/Pp6/1P3PPP/2R3K1 w - - 0 32";
    let said = fault(&reviewed(start, "Nxh6", 100_000));
    assert!(said.contains("Qf4 traps the knight on h6; after Qxf4, Bxf4 forks"), "{said}");
}

#[test]
fn a_move_that_allows_the_same_mate_is_no_solution_however_short_the_review() {
    let start = "r5k1/pppbq1pp/1bn1p3/4P1N1/1P1p1P2/P2Qn1PB/2P1N2P/R3K2R b KQ - 7 17";
    let error = reviewed(start, "Nxe5", 2_000);
    assert!(!error.solutions.is_empty(), "{}", error.why());
    for &mv in &error.solutions {
        let judged = coach().judge(&game(start, ""), mv);
        assert_ne!(judged.kind, Some(FaultKind::AllowedMate), "{}", judged.why());
    }
    assert!(!careful_coach().judge_live(&game(start, "h6")).unwrap().is_acceptable());
}

#[test]
fn a_trapped_piece_that_is_sold_for_a_pawn_wins_nothing() {
    let start = "6k1/p4pp1/p6p/1p6/2p5/1B3N2/P1P2PPP/R2Q1RK1 w - - 0 20";
    let why = |mv| careful_coach().judge_live(&game(start, mv)).unwrap().why();
    let hint = careful_coach().hint(&game(start, "")).unwrap().text(HintStep::Answer);
    for said in [why("h3"), why("Bxc4"), hint] {
        let claims = ["win material", "wins material", "pins", "misses a strong threat"];
        assert!(claims.iter().all(|claim| !said.contains(claim)), "{said}");
    }
}

#[test]
fn an_offer_to_trade_queens_is_no_pin() {
    let start = "rn3k1r/pp2bp1p/5np1/1QpqN3/8/1P6/PB1N1PPP/R3K2R w KQ - 0 15";
    let why = careful_coach().judge_last(&game(start, "Nef3")).unwrap().why();
    assert!(why.contains("was better") && !why.contains("pins the queen"), "{why}");
}

#[test]
fn a_move_that_gives_stalemate_is_told_as_that() {
    assert_says("8/8/8/8/2q5/1Q6/2K5/k7 w - - 0 7", "Qxc4", "stalemate");
}
