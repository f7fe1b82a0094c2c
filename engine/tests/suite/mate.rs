use portcullis_engine::search::Report;

use crate::*;

fn mate(moves: u8, mut limits: Limits) -> Limits {
    limits.mate = Some(moves);
    limits
}

fn solve(game: &Game, moves: u8) -> (Analysis, Vec<String>) {
    let limits = mate(moves, Limits::default());
    let mut notes = Vec::new();
    let analysis =
        player().think(game, &limits, Purpose::Play, &Control::default(), &mut |report| {
            notes.extend(if let Report::Note(text) = report { Some(text) } else { None });
        });
    (analysis, notes)
}

/// The plain definition, as referee.
fn mates_within(position: &Position, moves: u8) -> bool {
    let is_doomed = |after: Position| {
        let replies = after.legal_moves();
        after.is_checkmate()
            || moves > 1
                && !replies.is_empty()
                && replies.iter().all(|&reply| mates_within(&after.after(reply), moves - 1))
    };
    position.legal_moves().into_iter().any(|mv| is_doomed(position.after(mv)))
}

#[test]
fn the_prover_agrees_with_the_plain_definition() {
    let mut mates = 0;
    for seed in 0..150 {
        let mut ending = random_game(seed, 120);
        (0..3).for_each(|_| assert!(ending.undo()));
        let start = Game::new(*ending.position());
        let expected = (1..=2).find(|&moves| mates_within(start.position(), moves)).map(i32::from);
        let (analysis, notes) = solve(&start, 2);
        let found = analysis.score().mate_in_moves().filter(|&moves| notes.is_empty() && moves > 0);
        assert_eq!(found, expected, "{}", fen::write(start.position()));
        mates += usize::from(found.is_some());
    }
    assert!(mates > 10);
}

#[test]
fn a_quiet_key_that_makes_a_zugzwang_is_found_with_its_whole_line() {
    let start = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    let (analysis, _) = solve(&start, 6);
    assert_eq!(
        (
            san::write(start.position(), analysis.best_move().unwrap()),
            analysis.score().mate_in_moves()
        ),
        ("Ra6".into(), Some(2))
    );
    assert!(follow(&start, &analysis).position().is_checkmate());
}

#[test]
fn the_side_that_is_mated_is_told_so() {
    let start = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6");
    let (analysis, _) = solve(&start, 3);
    assert!(
        analysis.score().mate_in_moves() == Some(-1)
            && follow(&start, &analysis).position().is_checkmate()
    );
}

#[test]
fn it_says_when_there_is_no_mate_and_still_has_a_move() {
    for start in [START, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 99 80"] {
        let (analysis, notes) = solve(&game(start, ""), 2);
        assert!(notes == ["there is no mate in 2"] && analysis.best_move().is_some(), "{start}");
    }
}

#[test]
fn a_dead_position_or_a_depth_limit_ends_the_search() {
    assert_eq!(solve(&game("8/8/4k3/8/8/3BK3/8/8 w", ""), 30).1, ["there is no mate in 30"]);
    assert!(think(&mut player(), &Game::default(), &mate(30, depth(3))).nodes < 100_000);
}

#[test]
fn an_ordinary_analysis_finds_a_short_mate_that_pruning_hides() {
    let start = game("8/B3p3/2K1p1p1/4Pkpb/5pn1/2P2N1B/4PP2/6R1 w", "");
    for lines in [1, 3] {
        let mut player = player();
        player.settings.lines = lines;
        let analysis = think(&mut player, &start, &Limits::to_nodes(150_000));
        assert_eq!(analysis.score().mate_in_moves(), Some(3));
        assert!(follow(&start, &analysis).position().is_checkmate());
        assert_eq!(analysis.lines.len(), lines);
    }
}
