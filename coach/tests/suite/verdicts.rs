mod decided;
mod drawings;
mod reasons;
mod truth;

use portcullis_coach::play::COACH_NODES;
use portcullis_coach::{
    Coach, FaultKind, Findings, HintStep, Judged, Mark, Review, Reviewer, Reviewing,
};
use portcullis_engine::chess::{Color, Move};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::search::Score;

use crate::*;

const NODES: u64 = 20_000;

fn coach() -> Coach {
    Coach::new(NODES).unwrap()
}

/// With the nodes that it has in `play`.
fn careful_coach() -> Coach {
    Coach::new(COACH_NODES).unwrap()
}

fn fault(judged: &Judged) -> String {
    judged.fault.as_ref().unwrap().to_string()
}

fn judge(start: &str, moves: &str) -> Judged {
    coach().judge_last(&game(start, moves)).unwrap()
}

fn review(start: &str, moves: &str) -> Review {
    Reviewer::new(1, NODES).unwrap().review(&[game(start, moves)], &|_| {}).remove(0)
}

#[track_caller]
fn assert_says(start: &str, moves: &str, words: &str) {
    let why = judge(start, moves).why();
    assert!(why.contains(words), "no '{words}' in: {why}");
}

#[test]
fn a_hanging_piece_is_named_with_its_capture() {
    assert_says(START, "e4 d6 Qg4", "This leaves the queen hanging, to be taken by Bxg4.");
}

#[test]
fn a_fork_is_named_with_what_it_wins() {
    let words = "Nc7+ forks king and rook, and wins a rook";
    assert_says("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 b", "h6", words);
}

#[test]
fn a_pin_is_named() {
    let words = "Bb5 pins the queen to the king, and wins a queen for a bishop";
    assert_says("3qk2r/5ppp/8/8/P7/8/5PPP/2R2BK1 b", "Qd7", words);
}

#[test]
fn a_skewer_is_named() {
    assert_says("q7/4k3/8/8/8/8/5PP1/6KR b", "Ke8", "Rh8+ skewers king and queen");
}

#[test]
fn a_discovered_attack_is_named() {
    let moves = "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6 Bd3 cxd4 cxd4 Nxd4 Nxd4 Qxd4";
    assert_says(START, moves, "Bb5+ opens a discovered attack by the queen on the queen");
}

#[test]
fn a_trapped_piece_is_named() {
    assert_says("2k1n3/ppp2ppp/8/8/8/4B3/PPP2PPP/5K2 w", "Bxa7", "b6 traps the bishop on a7");
}

#[test]
fn mates_are_named_whether_allowed_or_missed() {
    let start = "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 b";
    assert_says(start, "Rd2", "It allows a back-rank mate in two: Ra8+ Rd8 Rxd8#.");
    assert_says(start, "Rd2 h3", "It misses a mate. Ra8+ was better: it forces a back-rank mate");
}

#[test]
fn a_missed_fork_is_named() {
    let words = "Nc7+ was better: it forks king and rook";
    assert_says("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w", "h3", words);
}

#[test]
fn a_loss_that_cannot_be_helped_is_told_without_blame() {
    let judged = judge("R5k1/3r1ppp/8/8/8/8/5PPP/6K1 b", "Rd8");
    assert_eq!(judged.mark, None);
    assert!(judged.remark().starts_with("It allows a back-rank mate in one"), "{}", judged.why());
    assert!(judged.remark().ends_with("No other move was much better."), "{}", judged.why());
}

#[test]
fn a_review_proves_a_mate_that_is_too_long_for_its_search() {
    let reviewer = Reviewer::new(1, Reviewer::DEFAULT_NODES).unwrap();
    for (start, mv, kind) in [
        ("4r3/R5p1/1kp4p/1p6/8/1PP2PP1/2q3KP/R7 w", "Kh3", FaultKind::AllowedMate),
        ("4k3/1R2Pr2/5K1p/6p1/6P1/1P6/7P/8 w", "Kg6", FaultKind::MissedMate),
    ] {
        let judged = reviewer.review(&[game(start, mv)], &|_| {}).remove(0).plies.remove(0);
        assert_eq!((judged.mark, judged.kind), (Some(Mark::Blunder), Some(kind)), "{judged:?}");
    }
}

#[test]
fn stalemate_is_named() {
    assert_says("7k/8/8/8/8/8/8/K4Q2 w", "Qf7", "It gives stalemate");
}

#[test]
fn a_king_that_walks_is_told_what_it_gives_up() {
    assert_says(START, "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Kf8", "Black's king can no longer castle");
}

#[test]
fn a_hint_comes_in_three_steps() {
    let hint = coach().hint(&game("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w", "")).unwrap();
    assert!(hint.text(HintStep::Idea).starts_with("Look for a fork"), "{hint:?}");
    assert_eq!(hint.text(HintStep::Piece), "Move the knight on d5.");
    assert_eq!(hint.text(HintStep::Answer), "Play Nc7+: it forks king and rook, and wins a rook.");
}

#[test]
fn a_threat_is_seen_only_where_there_is_one() {
    let threat = coach().threats(&game(START, "e4 e5 Bc4 Nc6 Qh5")).found.remove(0);
    assert_eq!(threat.to_string(), "White threatens mate in one: Qxf7#.");
    assert_eq!(format!("{:?} {}", threat.mv, threat.targets[0]), "h5f7 e8");
    assert!(coach().threats(&game(START, "e4 e5")).found.is_empty());
}

#[test]
fn a_sacrifice_in_a_game_that_is_won_anyway_gets_no_mark() {
    let start = "4k3/1p2bpp1/pq2p3/1n1p2Pr/3PnN2/1Pr2NB1/P3Q3/R4KR1 b - - 1 24";
    assert_eq!(review(start, "Rxf3+ Ke1").plies[0].mark, None);
}

#[test]
fn a_key_moment_has_its_solution() {
    let review = review(START, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    assert_eq!(review.key_moments(&[Color::Black]), [5]);
    let blunder = &review.plies[5];
    assert_eq!(blunder.mark, Some(Mark::Blunder));
    assert!(blunder.solutions.contains(&san::read(&blunder.before, "g6").unwrap()));
    assert!(review.accuracy(Color::Black).unwrap() < 50.0);
}

#[test]
fn an_opening_is_named_in_any_order_of_moves() {
    let name = |moves| Opening::of(&game(START, moves)).map(|opening| opening.to_string());
    assert_eq!(name("Nf3 Nc6 e4 e5 Bb5 Nf6").unwrap(), "Ruy Lopez: Berlin Defense (C65)");
    assert_eq!(name("e4 e5 Nf3 Nc6 Bb5 Nf6 h4"), name("e4 e5 Nf3 Nc6 Bb5 Nf6"));
    assert_eq!(name(""), None);
}

#[test]
fn whatever_is_said_of_random_games_rests_on_legal_lines() {
    let games: Vec<_> = (0..6).map(|seed| random_game(seed, 150)).collect();
    let reviews = Reviewer::new(1, 300).unwrap().review(&games, &|_| {});
    let errors: Vec<_> = reviews.iter().flat_map(|review| &review.plies).collect();
    let errors: Vec<_> = errors.into_iter().filter(|ply| ply.is_error()).collect();
    assert!(errors.len() > 50);
    for error in errors {
        let punished = [&[error.played.unwrap()], &error.refutation[..]].concat();
        for line in [&error.better, &punished] {
            let mut position = error.before;
            for mv in line {
                assert!(position.legal_moves().contains(mv), "{}", error.why());
                position = position.after(*mv);
            }
        }
        assert!(!error.solutions.contains(&punished[0]));
        assert!(error.fault.is_some(), "{}", error.why());
    }
}

#[test]
fn a_move_is_judged_the_same_whether_or_not_it_is_played() {
    let before = game(START, "e4 d6");
    let judged = coach().judge(&before, san::read(before.position(), "Qg4").unwrap());
    assert_eq!(judged.kind, Some(FaultKind::HungPiece));
    assert_eq!(judged.why(), judge(START, "e4 d6 Qg4").why());
}

#[test]
fn a_review_in_steps_is_the_same_as_one_on_several_threads() {
    let game = random_game(3, 90);
    let mut reviewing = Reviewing::new(&game, 1000).unwrap();
    let mut shares = Vec::new();
    let stepped = loop {
        shares.push(reviewing.progress());
        if let Some(review) = reviewing.step() {
            break review;
        }
    };
    assert!(shares.is_sorted() && shares.len() > 90 && reviewing.progress() == 1.0);
    let threaded = Reviewer::new(3, 1000).unwrap().review(&[game], &|_| {}).remove(0);
    assert_eq!(format!("{stepped:?}"), format!("{threaded:?}"));
}

#[test]
fn known_scores_give_the_marks_and_a_search_adds_the_reasons() {
    let game = game(START, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    let known = |texts: [&str; 7]| {
        let plies = game.history().iter().zip(texts);
        let known = plies.map(|((position, _), text)| Findings::from_evaluation(text, position));
        Review::from_known(&game, known.chain([None]).collect())
    };
    assert!(known(["", "0.2", "0.2", "", "0.1", "-0.3", "#1"]).is_none());
    let mut review = known(["", "0.2", "0.2", "0.0,20", "0.1", "-0.3", "#1"]).unwrap();
    let marks: Vec<_> = review.plies.iter().map(|ply| ply.mark).collect();
    assert_eq!(marks, [None, None, None, None, None, Some(Mark::Blunder), None]);
    assert_eq!(review.plies[4].evaluation().unwrap(), "-0.30");
    assert_eq!(review.plies[5].evaluation().unwrap(), "#1");
    coach().explain(&game, &mut review, 5);
    assert_eq!(review.plies[5].kind, Some(FaultKind::AllowedMate));
    assert!(!review.plies[5].better.is_empty());
}

#[test]
fn the_kinds_of_fault_keep_the_names_that_reviewed_games_store() {
    let stored = "AllowedMate MissedMate HungPiece HungPawn IgnoredThreat AllowedFork AllowedPin \
        AllowedDiscovery TrappedPiece LostMaterial MissedCapture MissedFork MissedPin \
        MissedDiscovery MissedMaterial Draw PassedPawn Ending KingSafety MissedAttack Initiative \
        Trade PawnStructure Activity Opening";
    assert_eq!(FaultKind::ALL.map(|kind| format!("{kind:?}")).join(" "), stored);
}
