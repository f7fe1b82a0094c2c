//! The coach at the board, which counts material where winning chances no longer do.

use super::*;

const QUEEN_AND_ROOK: &str = "8/8/4k3/3R4/8/8/8/Q3K3 w - - 0 20";
const ROOKS_IN_A_TANGLE: &str = "2b2k2/2P1r2r/p5p1/2Q1p3/3PNp2/8/PP3P1N/4R1K1 b - - 1 39";

fn live(start: &str, moves: &str) -> Judged {
    careful_coach().judge_live(&game(start, moves)).unwrap()
}

fn threats(start: &str) -> String {
    careful_coach().threats(&game(start, "")).to_string()
}

fn hint(start: &str, step: HintStep) -> String {
    careful_coach().hint(&game(start, "")).unwrap().text(step)
}

#[test]
fn a_piece_that_hangs_is_a_threat_however_far_ahead_its_side_is() {
    let said = threats("r7/p4p2/b2kpNr1/2p2p2/3p3p/8/PPPQ1PPP/R3R1K1 w - - 3 25");
    assert!(said.contains("threatens Rxf6"), "{said}");
    assert_eq!(threats(QUEEN_AND_ROOK), "Black threatens Kxd5: it takes the hanging rook on d5.");
}

#[test]
fn each_piece_that_hangs_is_named() {
    let said = threats("6k1/5pp1/7p/2p1p3/1R3N2/8/5PPP/5QK1 w - - 0 30");
    assert!(said.contains("cxb4") && said.contains("exf4"), "{said}");
}

#[test]
fn a_fork_or_a_quiet_attack_is_a_threat_in_a_decided_game() {
    let said = threats("4k3/8/8/8/1n6/8/P4PPP/R3K1NQ w - - 0 20");
    assert!(said.contains("threatens Nc2+: it forks king and rook"), "{said}");
    let said = threats(ROOKS_IN_A_TANGLE);
    assert!(said.contains("White threatens Nf6") && !said.contains("wins a pawn"), "{said}");
}

#[test]
fn a_threat_wins_all_that_it_can_though_the_losers_line_gives_some_back() {
    let said = threats("2krr3/pp6/2p2R2/3p3n/6p1/3P1NP1/PPP2PB1/R1BQ2K1 w - - 0 21");
    assert!(said.contains("Nxf6: it takes the hanging rook on f6."), "{said}");
}

#[test]
fn a_piece_that_is_doomed_anyway_stops_no_move() {
    let start = "r1b2q1r/pppp1k1p/6p1/5p2/1P5b/N1P4N/P4PPP/n1B2RK1 b - - 1 14";
    assert!(!live(start, "b6").stops_the_game());
    // Checks that only delay a capture do not make the loss a distant one.
    assert!(
        live("r1b1kbnr/1pp4p/p3q3/8/1nP5/P7/3K1PPP/R2Q1B1R b kq - 0 15", "Rb8").stops_the_game()
    );
}

#[test]
fn a_piece_that_only_seems_to_hang_is_no_threat() {
    let said = threats("3r2k1/5ppp/8/8/3N4/8/5PPP/4R1K1 w - - 0 30");
    assert_eq!(said, "Black could take the knight by Rxd4, but that would be met by Re8#.");
    let said = threats("r2Bk3/p1p5/3p2pQ/2p5/8/1PN5/P1P3PP/5RK1 w - - 1 27");
    assert!(
        said.contains("take the bishop by Rxd8") && said.ends_with("which forces mate."),
        "{said}"
    );
}

#[test]
fn a_rook_that_is_given_away_is_told_though_its_side_still_mates() {
    let judged = live(QUEEN_AND_ROOK, "Ke2");
    let why = judged.why();
    assert!(why.contains("rook hanging, to be taken by Kxd5. White is still winning"), "{why}");
    assert!(judged.stops_the_game() && judged.mark.is_none() && !why.contains("sound"), "{why}");
}

#[test]
fn a_queen_that_is_given_away_stops_the_game_but_keeps_the_reviews_mark() {
    let start = "4k3/pp3ppp/2p5/8/8/2N5/PPP2PPP/R2QK2R w KQ - 0 14";
    let judged = live(start, "Qd7+");
    assert!(judged.stops_the_game() && fault(&judged).contains("Kxd7"), "{}", judged.why());
    assert_eq!(judged.mark, careful_coach().judge_last(&game(start, "Qd7+")).unwrap().mark);
    assert!(!live(start, "O-O").stops_the_game());
}

#[test]
fn material_that_was_coming_anyway_does_not_pay_for_a_piece() {
    let rook_hangs = "1r3rk1/6p1/p2B1p1p/qp2p3/4P2P/1pP2RN1/P1B1Q1P1/3RK3 w - - 0 25";
    let pawn_queens = "5k2/p7/1p1b2p1/3Kn1P1/8/2p5/P7/8 b - - 1 46";
    for (start, mv, capture) in [(rook_hangs, "Rc1", "bxc2"), (pawn_queens, "Bc5", "Kxe5")] {
        let judged = live(start, mv);
        assert!(judged.stops_the_game() && fault(&judged).contains(capture), "{}", judged.why());
    }
}

#[test]
fn a_piece_that_is_guarded_by_a_discovered_check_is_not_given_away() {
    let judged = live("3q2k1/5pp1/7p/8/8/3B1N2/5PPP/RR1Q2K1 w - - 0 30", "Nd4");
    assert!(!judged.stops_the_game(), "{}", judged.why());
}

#[test]
fn a_sacrifice_that_mates_as_soon_is_not_stopped() {
    assert!(live("r5k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - - 0 30", "Qe8+").is_acceptable());
}

#[test]
fn a_piece_that_cannot_be_saved_is_not_given_away() {
    let forked = "6k1/5ppp/8/8/8/8/2n2PPP/R3K2Q w - - 0 30";
    assert!(!live(forked, "Kd2").stops_the_game());
}

#[test]
fn the_side_that_is_lost_is_told_of_a_piece_that_it_can_take() {
    let said = hint("8/8/4k3/3R4/8/8/4K3/Q7 b - - 0 20", HintStep::Answer);
    assert_eq!(said, "Play Kxd5: it takes the hanging rook on d5.");
}

#[test]
fn only_the_legal_ways_out_of_check_are_advised() {
    for (start, ways) in [
        ("4k3/8/8/8/8/3n4/PP6/R3K3 w - - 0 20", "in check: move the king."),
        ("4r1k1/8/8/8/8/3n4/PP6/R3KB2 w - - 0 20", "in double check: move the king."),
        ("4r1k1/8/8/8/8/8/PP6/R3KB2 w - - 0 20", "in check: move the king or put a piece between."),
    ] {
        assert_eq!(threats(start), format!("White is {ways}"));
        assert_eq!(hint(start, HintStep::Idea), format!("You are {ways}"));
    }
    let said = threats("R3r1k1/8/8/8/8/8/3P1P2/3RKR2 w - - 0 20");
    assert_eq!(said, "White is in check: take the attacker.");
}

/// White threatens both Qd8# and the knight.
const KNIGHT_OR_MATE: &str = "6k1/5ppp/8/3n4/8/8/PPP2PPP/R2QK2R b - - 0 20";

#[test]
fn no_move_is_advised_that_saves_a_piece_and_is_mated() {
    for (start, mv) in [
        ("2Q5/1B2r1pp/3k1p2/B1b1p3/8/4P1PP/5PK1/8 b - - 0 40", "Rxb7"),
        ("7r/1R6/pp1kp3/3p2P1/3N4/2q5/P5P1/6K1 w - - 0 35", "Ne2"),
        ("6k1/5pp1/7p/pq2p3/8/1P3BP1/3n1PKP/8 w - - 0 41", "Ba8"),
        (KNIGHT_OR_MATE, "h6"),
    ] {
        let before = game(start, "");
        let hinted = careful_coach().hint(&before).unwrap().mv;
        for advised in live(start, mv).better.into_iter().take(1).chain([hinted]) {
            let after = before.position().after(advised);
            let mate = after.legal_moves().into_iter().find(|&mv| after.after(mv).is_checkmate());
            assert_eq!(mate, None, "after {advised:?} in {start}");
        }
    }
    let judged = live(KNIGHT_OR_MATE, "h6");
    assert!(!judged.stops_the_game() && !judged.why().contains("Ne7"), "{}", judged.why());
}

#[test]
fn a_near_mate_that_could_be_avoided_is_stopped_as_a_mate() {
    // The bare king is mated whatever it does, but far later after Kc7.
    for (start, mv) in [
        (KNIGHT_OR_MATE, "Ne7"),
        (KNIGHT_OR_MATE, "Nc3"),
        ("3k4/8/4K3/8/8/8/8/7R b - - 0 60", "Ke8"),
    ] {
        let judged = live(start, mv);
        assert!(judged.stops_the_game() && !judged.gives_material_away(), "{}", judged.why());
        assert!(fault(&judged).contains("mate in one"), "{}", judged.why());
    }
    assert!(!live("R5k1/3r1ppp/8/8/8/8/5PPP/6K1 b - - 0 30", "Rd8").stops_the_game());
}
