//! Each kind of reason, from lines that are given, so that no search can change them.

use super::*;

/// The judgement of the first move of `worse`. The scores are the mover's pawns after each line.
pub(super) fn contrast(
    start: &str,
    (best, better): (f32, &str),
    (achieved, worse): (f32, &str),
) -> Judged {
    let score = |pawns: f32| Score::from_centipawns((100.0 * pawns) as i32);
    contrast_by_scores(start, (score(best), better), (score(achieved), worse))
}

fn contrast_by_scores(
    start: &str,
    (best, better): (Score, &str),
    (achieved, worse): (Score, &str),
) -> Judged {
    let moves =
        |line| game(start, line).history().iter().filter_map(|&(_, mv)| mv).collect::<Vec<_>>();
    let found =
        |score, line: &[Move]| Some(Findings { score, line: line.to_vec(), rivals: Vec::new() });
    let played = game(start, worse.split(' ').next().unwrap());
    let known = vec![found(best, &moves(better)), found(-achieved, &moves(worse)[1..])];
    Review::from_known(&played, known).unwrap().plies.remove(0)
}

#[track_caller]
fn assert_reason(judged: Judged, kind: FaultKind, words: &str) {
    assert!(judged.kind == Some(kind) && judged.reasons().contains(words), "{}", judged.why());
}

#[test]
fn a_pawn_that_cannot_be_caught() {
    let judged = contrast(
        "7k/8/8/p7/4K3/8/7P/8 w",
        (0.0, "Kd4 a4 Kc3 a3 h4"),
        (-6.0, "Kf5 a4 h4 a3 h5 a2 h6 a1=Q Ke6 Qf1"),
    );
    assert_reason(judged, FaultKind::PassedPawn, "After a4, the pawn cannot be caught.");
}

#[test]
fn the_opposition() {
    let judged = contrast(
        "8/8/4k3/8/8/3K4/4P3/8 w",
        (6.0, "Ke4 Kd6 Kf5 Ke7 Ke5"),
        (0.0, "e4 Ke5 Ke3 Ke6 Kd4 Kd6"),
    );
    assert_reason(judged, FaultKind::Ending, "Ke4 was better: it takes the opposition");
}

#[test]
fn a_trade_into_a_lost_ending() {
    let start = "8/5pp1/3rk3/8/8/8/5P2/3R2K1 w";
    let judged = contrast(start, (-0.4, "Ra1 g5 Kg2 Kf5"), (-5.0, "Rxd6+ Kxd6 Kg2 Ke5 Kf3 f5"));
    assert_reason(judged, FaultKind::Ending, "It trades into a lost pawn ending.");
}

#[test]
fn a_perpetual_check_that_is_missed() {
    let start = "6k1/6p1/8/7Q/8/1r6/q4PPP/6K1 w";
    let judged = contrast(start, (0.0, "Qe8+ Kh7 Qh5+ Kg8"), (-5.0, "h3 Qa1+ Kh2 Qf6"));
    assert_reason(judged, FaultKind::Draw, "It misses a draw by perpetual check.");
}

#[test]
fn the_fiftieth_move() {
    let start = "8/8/4k3/8/8/8/P7/R3K3 w - - 99 120";
    let judged = contrast(start, (8.0, "a4 Kd6 a5"), (0.0, "Kd2"));
    assert_reason(judged, FaultKind::Draw, "It makes a draw by the fifty-move rule.");
}

#[test]
fn a_threat_that_is_ignored() {
    assert_says(
        START,
        "e4 e5 Nf3 Nc6 Bb5 a6 O-O",
        "It does not meet Black's threat. This leaves the bishop",
    );
}

#[test]
fn a_defender_that_leaves() {
    let start = "3r2k1/5ppp/8/8/3N4/8/5PPP/3R2K1 w";
    let judged = contrast(start, (3.0, "Kf1 Kf8 Ke2"), (0.0, "Rc1 Rxd4 Kf1 Kf8"));
    assert_reason(judged, FaultKind::HungPiece, "The rook was needed to guard d4.");
}

#[test]
fn a_defender_that_is_removed() {
    let start = "6k1/p4pp1/5n1p/3b4/7B/7P/5PP1/3R2K1 b";
    let judged =
        contrast(start, (1.0, "Be6 Bxf6 gxf6 Rd8+ Kg7"), (-4.0, "a6 Bxf6 gxf6 Rxd5 Kg7 Ra5"));
    assert_reason(judged, FaultKind::IgnoredThreat, "Bxf6 removes the knight that guards d5");
}

#[test]
fn a_pawn_structure_that_is_weakened() {
    let start = "r4rk1/pp3ppp/2n5/1B6/8/8/PP3PPP/R4RK1 b";
    let judged =
        contrast(start, (0.0, "Rac8 Bxc6 Rxc6 Rac1 Rfc8"), (-0.8, "h6 Bxc6 bxc6 Rac1 Rac8"));
    assert_reason(judged, FaultKind::PawnStructure, "After Bxc6 bxc6, Black has an isolated pawn");
}

#[test]
fn a_piece_that_is_shut_in() {
    let start = "2b2rk1/1p2pppp/8/3p4/3P4/8/5PPP/2B2RK1 b - - 0 20";
    let judged = contrast(start, (0.0, "Bf5 Bf4 e6 h3 h6"), (-0.8, "e6 Bf4 h6 h3 Kh7"));
    assert_eq!(judged.kind, Some(FaultKind::Activity), "{}", judged.why());
}

#[test]
fn an_open_file_that_is_lost() {
    let start = "r4rk1/pp2qppp/4p3/3p4/3P4/4P3/PP2QPPP/R4RK1 b - - 0 20";
    let judged = contrast(start, (0.0, "Rfc8 Rfc1 h6 h3"), (-0.8, "h6 Rfc1 a6 h3 Kh7"));
    assert_reason(judged, FaultKind::Activity, "After Rfc1, White holds the open c-file.");
}

#[test]
fn a_principle_of_the_opening() {
    let start = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";
    let judged = contrast(start, (0.8, "Bc4 Nc6 d3 Nf6"), (0.0, "h4 Nc6 Bc4 Nf6"));
    assert_reason(
        judged,
        FaultKind::Opening,
        "It moves a pawn on the flank, and neglects development.",
    );
}

#[test]
fn why_an_offered_piece_cannot_be_taken() {
    let start = "1b2r3/p7/1p3p2/1P1k2p1/P2P4/3KB1PP/8/2R5 w";
    let judged = contrast(start, (1.0, "Bf2 f5 Rc6"), (-5.0, "g4 Rxe3+ Kc2 Rxh3 Ra1 Rg3 a5"));
    assert!(judged.reasons().contains("If Kxe3, Bf4+ skewers king and rook."), "{}", judged.why());
}

#[test]
fn an_attack_on_the_king() {
    let start = "r1bq1rk1/pp1n1ppp/4pn2/3p4/3P4/2NB1N2/PP3PPP/R2QR1K1 b - - 0 14";
    let worse = "Nb8 Ne5 Nfd7 Qh5 g6 Qh6 Nxe5 Rxe5";
    let judged = contrast(start, (0.0, "b6 Rc1 Bb7 h3 Rc8"), (-2.0, worse));
    assert_reason(judged, FaultKind::KingSafety, "It allows an attack on the king");
}

#[test]
fn a_trapped_piece_that_sells_itself_for_a_distant_pawn_is_no_attack() {
    let start = "6k1/p4pp1/p6p/1p6/2p5/1B3N2/P1P2PPP/R2Q1RK1 w - - 0 30";
    let better = "Bxc4 bxc4 Qe2 a5 h3 a4 a3 a6";
    let why = contrast(start, (9.0, better), (4.0, "h3 cxb3 axb3 a5 Qe2 b4 g3 a6")).why();
    assert!(why.contains("Bxc4") && !why.contains("king"), "{why}");
}

#[test]
fn a_threat_of_mate_and_not_the_queen_that_is_given_to_stop_it() {
    let start = "2r2rk1/3b1p1p/p3pQ2/q5N1/1n2P3/3P2P1/5PBP/1R1R2K1 b";
    let worse = "Rc2 Qh6 Qxg5 Qxg5+ Kh8 Rxb4 Rfc8";
    let judged = contrast(start, (-3.7, "Rc5 h4 Ba4 Rdc1"), (-8.0, worse));
    assert_reason(judged, FaultKind::KingSafety, "It allows Qh6, which threatens mate by Qxh7#.");
}

#[test]
fn what_the_better_move_wins_is_told_beside_a_draw() {
    let judged = contrast(
        "8/2q1P1k1/8/8/8/8/P7/7K w - - 0 60",
        (5.5, "e8=N+ Kf7 Nxc7 Kf6 Kg2 Ke5"),
        (0.0, "e8=Q Qc1+ Kg2 Qd2+ Kh3 Qd3+ Kh2 Qd2+ Kh3"),
    );
    assert_reason(judged, FaultKind::Draw, "e8=N+ was better: it forks king and queen");
}

#[test]
fn what_the_better_move_wins_is_told_beside_a_threat() {
    let judged = contrast(
        "r2q2k1/ppp1r1pp/2n2p2/3p1QN1/1b3P2/1P3NP1/PBP4P/2KR4 b",
        (4.3, "fxg5 Nxg5 g6 Qg4 Qd7 Qf3 Re1 Rxe1 Bxe1 Qe3 Ba5"),
        (-3.8, "g6 Qxf6 d4 Nxd4 Qf8 Nxc6 Qxf6 Bxf6 Ba3+ Kb1 Re2 Ne5 h6"),
    );
    assert_reason(judged, FaultKind::KingSafety, "Qh8#. fxg5 was better: it wins a knight");
}

#[test]
fn a_fork_whose_second_target_is_a_pawn_that_is_saved() {
    let judged = contrast(
        "r1bqkbnr/pppp1ppp/8/4p3/2BnP3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
        (1.3, "Nxd4 exd4 O-O c6 Re1 Bd6"),
        (-0.2, "Nxe5 Qg5 Bxf7+ Kd8 O-O Qxe5 d3 Qe7 Bc4 d6 c3 Nc6"),
    );
    assert_reason(judged, FaultKind::AllowedFork, "Qg5 forks knight and pawn");
}

#[test]
fn a_piece_that_is_simply_taken_comes_before_a_later_fork() {
    let judged = contrast(
        "2r3k1/6R1/p4qpp/P2N1p2/1p5P/1P4P1/2pQ1P1K/8 b",
        (5.5, "Qxg7 Qc1 Kh7 Nf4 Qd4 Kg2 Qc3"),
        (-9.0, "Kf8 Nxf6 Kxg7 Qd7+ Kxf6 Qxc8 Ke5 Qxc2 g5 Qe2+ Kd4"),
    );
    assert_reason(judged, FaultKind::HungPiece, "leaves the queen on f6 to be taken by Nxf6.");
}

#[test]
fn a_sacrifice_that_does_not_work() {
    let judged = contrast(
        "3r1rk1/pp3ppp/8/2bB4/8/2N4P/PP3qP1/R1BQ3K b",
        (1.4, "Rfe8 Bg5 Rd7 Qd2 Re5 Rc1 h6 Qxf2 Bxf2 Bd2 Rdxd5 Nxd5"),
        (-1.9, "Rxd5 Nxd5 Re8 Bf4 Qxb2 Rc1 Qf2 Bh2 h6 Bg1 Qxg1+ Qxg1 Bxg1"),
    );
    assert_reason(judged, FaultKind::LostMaterial, "It gives up a rook for a bishop");
}

#[test]
fn a_sacrifice_on_the_kings_shelter() {
    let judged = contrast(
        "rnbq1rk1/p3nppp/1pp1p3/3pP3/3P4/P1PB1N2/2P2PPP/R1BQ1RK1 b",
        (-0.8, "h6 Nh4 Ba6 Qh5 Bxd3 cxd3 Kh7 f4 g6"),
        (-5.2, "Bb7 Bxh7+ Kh8 Ng5 g6 Bxg6 fxg6 Qg4 Kg8 Qxe6+ Kg7 Qh3 Rh8"),
    );
    assert_reason(judged, FaultKind::KingSafety, "It allows the sacrifice Bxh7+");
}

#[test]
fn a_threat_to_a_piece_that_cannot_be_met() {
    let judged = contrast(
        "q5k1/p1p1rp1p/6p1/5b2/2P1pP2/1P1nP1P1/P2N3P/R2Q1RK1 b",
        (-0.3, "h5 Qc2 Qc6 Qc3 Rd7 Qa5 Bh3 Rfd1"),
        (-3.2, "Rd7 g4 Qd8 gxf5 Nb2 Qg4 Rxd2 fxg6 hxg6 f5 Qd6 Qf4 Nd3"),
    );
    assert_reason(judged, FaultKind::Initiative, "g4, which threatens to take the bishop");
}

#[test]
fn a_slight_weakness_does_not_explain_a_great_loss() {
    let start = "r4rk1/pp2qppp/4p3/3p4/3P4/4P3/PP2QPPP/R4RK1 b - - 0 20";
    let judged = contrast(start, (0.0, "Rfc8 Rfc1 h6 h3"), (-2.0, "h6 Rfc1 a6 h3 Kh7"));
    assert_eq!(judged.kind, None);
    assert_eq!(fault(&judged), "The game was about level, but after Rfc1 White is clearly better.");
}

#[test]
fn a_move_that_is_prevented_is_said_to_be_the_opponents() {
    let start = "r5k1/2rb1ppp/1p2p2q/p1bpP3/5P2/1NPB2P1/PP1Q3P/1K1R3R w";
    let judged = contrast(start, (1.2, "h4 f6 Rhe1 Be7"), (-0.2, "g4 Qh4 f5 a4 Nxc5 bxc5"));
    assert_eq!(judged.reasons(), "It lets Black play Qh4. h4 was better: it prevents that.");
}

#[test]
fn a_capture_that_should_have_come_first() {
    let judged = contrast(
        "r6r/pp1nkpp1/3pbn1p/1B2p1B1/4P3/5N2/PPP2PPP/2KR3R w",
        (0.2, "Bxd7 Bxd7 Bxf6+ gxf6 Nh4 Rac8"),
        (-0.5, "Bxf6+ Nxf6 Nd2 Rac8 f3 a6 Bd3"),
    );
    let words = "It comes a move too soon. Bxd7 was better: it takes the knight first.";
    assert_reason(judged, FaultKind::Initiative, words);
}

#[test]
fn only_a_check_is_called_one_when_it_should_have_come_first() {
    let reasons = |start, better| contrast(start, (0.2, better), (-0.5, "h3 f6 Kh2")).reasons();
    let check = reasons("6k1/1r3pp1/7p/8/8/8/5PPP/R5K1 w", "Ra8+ Kh7 h3 g6");
    assert!(check.contains("it puts in a check first"), "{check}");
    let promotion = reasons("r7/1P3ppp/7k/8/8/8/5PPP/2R3K1 w", "b8=Q Rxb8 h3 g6");
    assert!(!promotion.contains("check"), "{promotion}");
}

#[test]
fn a_king_that_is_hunted_with_no_queen_on_the_board() {
    let start = "r2r4/8/p1p1ppk1/PbPp2p1/3P2P1/4PN2/3K1P1R/7R b";
    let worse = "Kg7 Rh7+ Kg8 Rh8+ Kg7 R1h7+ Kg6";
    let judged = contrast(start, (-0.4, "Rg8 Ne1 Kf7 Nd3 Rab8"), (-4.4, worse));
    assert_reason(judged, FaultKind::KingSafety, "hunted by checks, from Rh7+ on.");
}

#[test]
fn a_pawn_that_is_left_to_be_taken_though_the_material_evens_out() {
    let judged = contrast(
        "rnbqkbnr/ppp2ppp/3p4/4p3/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq - 0 3",
        (-0.3, "exd4 Nxd4 Nf6 Nc3 Be7 Bc4"),
        (-0.9, "Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6"),
    );
    assert_reason(judged, FaultKind::HungPawn, "It lets White take the pawn on e5, with dxe5.");
}

#[test]
fn a_piece_that_is_not_taken_is_the_point_and_not_the_pawn_at_the_end() {
    let judged = contrast(
        "r2q1rk1/1bp1Bppp/p3p3/2Pp4/P2Pn3/2N1PN2/5PPP/R2Q1K1R b",
        (0.4, "Qxe7 Qc2 a5 g3 f6 Kg2 Nxc3 Qxc3"),
        (-2.5, "Nxc3 Bxd8 Nxd1 Bxc7 Rfc8 Rxd1 Rxc7"),
    );
    assert!(!judged.reasons().contains("wins back"), "{}", judged.why());
    assert_reason(judged, FaultKind::MissedCapture, "Qxe7 was better: it takes the hanging");
}

#[test]
fn a_threat_to_take_the_queen_is_not_told_as_a_pin() {
    let judged = contrast(
        "r1bqr1k1/1p3ppn/p1P4p/3pb3/3N4/3BB2P/P1RQ1PP1/2R3K1 b",
        (-0.5, "Nf8 c7 Qe7 Qa5 Ne6 Qxd5 Nxc7"),
        (-2.1, "b5 c7 Qd7 Nf3 Bd6 Bxh6 gxh6 Qxh6"),
    );
    assert_eq!(fault(&judged), "It lets White's passed pawn run, with c7.");
}

#[test]
fn a_theme_within_a_long_mate_comes_with_the_moves_before_it() {
    let start = "r6r/pQp1k1pp/3p4/3P4/4P3/B2K1Rq1/P5P1/8 b";
    let mate = "Qxg2 Qxc7+ Ke8 Qc6+ Kd8 Qxa8+ Ke7 Qb7+ Kd8 Qb8+ Ke7 Qxd6+ Ke8 Qe7#";
    let in_seven = Findings::from_evaluation("#7", Game::default().position()).unwrap().score;
    let scores = [Score::from_centipawns(-520), -in_seven];
    let judged = contrast_by_scores(start, (scores[0], "Qxf3+ gxf3 Rac8"), (scores[1], mate));
    let words = "It allows mate in seven. After Qxc7+ Ke8, Qc6+ forks king and rook.";
    assert_reason(judged, FaultKind::AllowedMate, words);
}

#[test]
fn a_check_gets_no_credit_for_a_queen_that_hung_before_it() {
    let start = "r1b2rk1/3q1ppp/2p5/p3P3/Pp3N1b/1B4nP/1PPBQ1P1/R4RK1 w";
    let better = "Qe3 Nxf1 Rxf1 Qa7 Qxa7 Rxa7";
    let judged = contrast(start, (-1.8, better), (-6.9, "Qh5 Qd4+ Kh2 Nxh5 Nd3 Bg3+ Kh1"));
    assert_reason(judged, FaultKind::LostMaterial, "After Qd4+ Kh2 Nxh5, Black wins a queen.");
}

#[test]
fn a_piece_that_is_given_away_is_told_though_the_better_line_gives_up_another() {
    let judged = contrast(
        "r3k3/p2p4/1p3Q2/5nP1/1b6/8/PPq1B1P1/R1B1K2R w KQq",
        (5.0, "Kf2 Qc5+ Kf3 Qd5+ Kg4 Qxg2+ Kxf5 Qxh1"),
        (-4.8, "Bd2 Qxd2+ Kf1 Qf4+ Bf3 Ng3+ Kf2 Ne4+ Kf1 Nxf6"),
    );
    assert_reason(
        judged,
        FaultKind::HungPiece,
        "This leaves the bishop on d2 to be taken by Qxd2+.",
    );
}

#[test]
fn an_error_with_no_reason_says_what_changes() {
    let start = "r4rk1/pp2qppp/4p3/3p4/3P4/4P3/PP2QPPP/R4RK1 b - - 0 20";
    let judged = contrast(start, (-5.0, "a6 a3 h6 h3"), (-9.0, "h6 a3 a6 h3"));
    assert_eq!(fault(&judged), "Black's winning chances were 14%, but after a3 they are 4%.");
    let judged = contrast(start, (2.0, "a6 a3 h6 h3"), (0.0, "h6 a3 a6 h3"));
    assert_eq!(fault(&judged), "Black was clearly better, but after a3 the game is about level.");
}

#[test]
fn only_a_king_that_could_castle_loses_that_right() {
    for (start, loses_it) in [
        ("3qk2r/pp4pp/8/8/8/8/PPQ3PP/5RK1 b k - 0 21", true),
        ("3qr1k1/pp4pp/8/8/8/8/PPQ3PP/5RK1 b - - 0 21", false),
    ] {
        let worse = "Rf8 Rxf8+ Kxf8 h3 h6 a3 a6";
        let why = contrast(start, (0.0, "h6 h3 a6 a3"), (-0.8, worse)).why();
        assert_eq!(why.contains("can no longer castle"), loses_it, "{why}");
    }
}

#[track_caller]
fn assert_never_says(judged: Judged, words: &str) {
    assert!(judged.fault.is_some() && !judged.why().contains(words), "{}", judged.why());
}

#[test]
fn a_calm_move_wins_material_only_if_that_is_proved() {
    let judged = contrast(
        "r5k1/pp1b1ppp/n1p3q1/3p1nB1/3P3P/1BP2P2/PP3Q2/4RKR1 b",
        (-0.5, "c5 Bf4 Qb6 Bc2 cxd4 Bxf5 Bxf5 Qxd4 Qxd4 cxd4"),
        (-2.2, "Qh5 Bc2 Nc7 Re5 h6 Bxf5 Bxf5 Rxf5 f6 Bxf6 Rf8"),
    );
    assert_never_says(judged, "wins material");
}

#[test]
fn a_pin_that_the_king_has_left_is_not_exploited() {
    let judged = contrast(
        "r2qk2r/1b1n1pb1/p3P1pp/2pp1n2/8/1PN2NP1/P1QB1PBP/R3R1K1 b kq",
        (-2.5, "Nb6 exf7+ Kxf7 Ne5+ Bxe5 Rxe5"),
        (-4.1, "fxe6 Rxe6+ Kf7 Rxg6 Kxg6 Nh4+ Kf7 Qxf5+ Nf6"),
    );
    assert_never_says(judged, "exploits the pin");
}

#[test]
fn a_skewer_that_only_trades_is_not_named() {
    let judged = contrast(
        "8/5R2/1p6/1k4r1/5R2/5K2/8/6r1 w",
        (-0.5, "Ke2 R5g2+ Rf2 Ka4 Kd2 Kb3"),
        (-1.8, "Rb7 Rf1+ Ke4 Rxf4+ Kxf4 Rg6 Ke3"),
    );
    assert_never_says(judged, "skewers");
}

#[test]
fn a_pawn_is_not_named_by_a_square_that_it_has_yet_to_reach() {
    let start = "rn1q1rk1/pp4pp/2p2bp1/3p4/3P2P1/2N5/PPP1QP1P/2KR1B1R b - - 1 12";
    let judged =
        contrast(start, (1.0, "Bh4 Bg2 a6 g5 Bxg5+ Kb1 Nd7 a3"), (0.0, "Nd7 h4 a6 Kb1 b5"));
    assert!(judged.is_error() && !judged.reasons().contains("on g5"), "{}", judged.why());
}
