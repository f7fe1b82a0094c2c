//! Endings that the search must judge rightly with no tables.

use portcullis_engine::chess::{Color, Piece, Setup};
use portcullis_engine::eval::{Draw, drawing_rule};

use crate::*;

fn centipawns(fen: &str, nodes: u64) -> i32 {
    think(&mut player(), &game(fen, ""), &Limits::to_nodes(nodes)).score().centipawns()
}

#[test]
fn textbook_draws_score_as_draws() {
    for (name, fen) in [
        ("the wrong bishop", "7k/8/8/7P/8/8/4B3/6K1 w"),
        ("doubled rook pawns", "1k6/8/8/P7/P7/2K5/8/8 w"),
        ("knight and rook pawn", "k7/P7/8/1N6/8/4K3/8/8 w"),
        ("rook and pawn against queen", "6k1/6p1/5r2/8/8/8/3Q4/6K1 w"),
        ("bishop's pawn against queen", "K7/8/8/8/Q7/8/5pk1/8 w"),
        ("rook against bishop", "8/8/8/4kb2/8/8/8/R3K3 w"),
        ("Philidor's position", "4k3/7R/r7/3KP3/8/8/8/8 b"),
        ("locked pawns", "8/1K1k2p1/6Pp/7P/6B1/8/8/8 b"),
        ("the opposition", "8/4k3/8/4K3/4P3/8/8/8 w"),
    ] {
        let score = centipawns(fen, 300_000);
        assert!(score.abs() <= 75, "{name} scores {score}");
    }
}

#[test]
fn their_won_neighbours_score_as_wins() {
    for (name, fen) in [
        ("the right bishop", "7k/8/8/7P/8/8/3B4/6K1 w"),
        ("queen against rook", "6k1/8/5r2/8/8/8/3Q4/6K1 w"),
        ("centre pawn against queen", "K7/8/8/8/Q7/8/4pk2/8 w"),
        ("Lucena's position", "1K1k4/1P6/8/8/8/8/r7/2R5 w"),
        ("the opposition, with a move in hand", "8/4k3/8/4K3/8/4P3/8/8 w"),
    ] {
        let score = centipawns(fen, 100_000);
        assert!(score >= 200, "{name} scores {score}");
    }
}

/// The win needs a sacrifice far ahead, so a short search's score is only the network's guess.
#[test]
fn locked_pawns_are_no_blockade_if_a_bishop_can_take_them() {
    let rule = |fen| drawing_rule(game(fen, "").position(), 300);
    assert_eq!(rule("6k1/1K4p1/6Pp/7P/6B1/8/8/8 w"), Some(Draw::Blockade));
    assert_eq!(rule("6k1/1K4p1/6Pp/7P/5B2/8/8/8 w"), None);
}

#[test]
fn two_knights_mate_a_king_that_has_a_pawn_to_move() {
    for (fen, moves) in [
        ("8/7k/5K2/1p6/1N1N4/8/8/8 w", 7..=7),
        ("8/7k/1N3K2/2p5/2N5/8/8/8 w", 1..=12),
        ("8/7k/5K2/1p3N2/1N6/8/8/8 b", -6..=-6),
    ] {
        for start in reflections(fen) {
            let analysis = think(&mut player(), &start, &Limits::to_nodes(1_500_000));
            let mate = analysis.score().mate_in_moves().unwrap_or(0);
            assert!(moves.contains(&mate), "{}: {mate}", fen::write(start.position()));
            assert!(follow(&start, &analysis).position().is_checkmate());
        }
    }
}

/// The position, its mirror image, and both of those with the colours swapped.
fn reflections(fen: &str) -> [Game; 4] {
    let original = position(fen).setup();
    [0, 7, 56, 63].map(|mirror| {
        let side = |color: Color| if mirror < 56 { color } else { !color };
        let board = std::array::from_fn(|square| {
            original.board[square ^ mirror].map(|man| Piece::new(side(man.color()), man.role()))
        });
        Game::new(Setup { board, turn: side(original.turn), ..original }.position().unwrap())
    })
}

#[test]
fn fortresses_are_seen_from_every_side() {
    for (name, fen) in [
        ("a bishop that cannot shift the king", "8/8/8/1k4p1/3b4/6p1/6P1/5K2 b"),
        ("a rook behind a wall", "6k1/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/1K3R2 w"),
        ("an army behind it", "6k1/2n5/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/1KB2R1R w"),
        ("an entombed king", "4q3/8/8/6pp/6pk/6p1/6P1/6BK b"),
    ] {
        for game in reflections(fen) {
            let score = think(&mut player(), &game, &Limits::to_nodes(50_000)).score();
            assert!(score.centipawns().abs() <= 100, "{name} scores {score:?}");
        }
    }
}

#[test]
fn no_rule_hides_a_win() {
    for (name, fen) in [
        ("a pawn that is forced to give up its file", "6k1/3B2p1/7p/7P/8/8/8/2K5 w"),
        ("the same, later", "8/6p1/5kBp/7P/8/8/3K4/8 w"),
        ("a queen, which gets through the wall", "6k1/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/1K3Q2 w"),
        ("a rook, with a gap in the wall", "6k1/8/8/1p1p1p2/pPpPpPp1/P1P1P1P1/8/1K3R2 w"),
        ("an entombed king, but no bishop to step in", "4q3/8/8/6pp/6pk/6p1/6P1/7K b"),
        ("a blocker that a free pawn guards", "8/8/7b/k2P1K2/1p6/1P6/P7/8 b"),
    ] {
        for game in reflections(fen) {
            let score = think(&mut player(), &game, &Limits::to_nodes(100_000)).score();
            assert!(score.centipawns() >= 100, "{name} scores {score:?}");
        }
    }
}

#[test]
fn a_first_return_to_the_root_is_no_draw() {
    let mut player = player();
    player.settings.lines = 6;
    let lines = think(&mut player, &game("3k4/8/4KP2/8/8/8/8/8 w", ""), &depth(14)).lines;
    assert_eq!(lines.len(), 6);
    assert!(lines.iter().all(|line| line.score.centipawns() >= 200), "{lines:?}");
}

#[test]
fn a_rook_that_cannot_be_taken_for_stalemate_checks_for_ever() {
    let start = game("k3r3/P1K3R1/8/8/8/6P1/8/8 b", "");
    let analysis = think(&mut player(), &start, &Limits::to_nodes(600_000));
    assert_eq!(san::write(start.position(), analysis.best_move().unwrap()), "Rc8+");
    // No search sees the end of the checks, so the lead only fades. It is well short of a win's 200.
    assert!(analysis.score().centipawns().abs() < 150, "{analysis:?}");
}

#[test]
fn a_lead_fades_while_nothing_happens() {
    let at = |clock: u32| {
        centipawns(&format!("3rk3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/R2RK3 w - - {clock} 90"), 2000)
    };
    assert!(at(0) > 2 * at(75), "{} and {}", at(0), at(75));
}

/// Random positions of two kings and `men`, each with whether the tables call it won by the owner of
/// those men that are White's.
#[cfg(feature = "syzygy")]
fn judged_by_the_tables(men: &[Piece]) -> impl Iterator<Item = (Position, Color, bool)> {
    let mut expert = player();
    expert.settings.tablebase.open(data("syzygy").to_str().unwrap());
    let mut random = Random::new(1);
    let attempts = std::iter::repeat_with(move || {
        let owner = Color::ALL[random.below(2)];
        let mut setup = Setup { turn: Color::ALL[random.below(2)], ..Setup::default() };
        for man in men.iter().chain(&[Piece::WhiteKing, Piece::BlackKing]) {
            let color = if man.color() == Color::White { owner } else { !owner };
            setup.board[random.below(64)] = Some(Piece::new(color, man.role()));
        }
        let start = setup.position().ok().filter(|start| start.men().count() == men.len() + 2)?;
        let score = think(&mut expert, &Game::new(start), &depth(1)).score().centipawns();
        Some((start, owner, if start.turn() == owner { score > 200 } else { score < -200 }))
    });
    attempts.flatten()
}

/// The root prunes no move, so one ply deep the score is the bitbase's verdict on the best.
#[cfg(feature = "syzygy")]
#[test]
#[ignore = "needs outside data"]
fn king_and_pawn_endings_agree_with_the_tables() {
    let mut novice = player();
    for (start, _, is_won) in judged_by_the_tables(&[Piece::WhitePawn]).take(20_000) {
        let score = think(&mut novice, &Game::new(start), &depth(1)).score().centipawns();
        assert_eq!(score.abs() > 200, is_won, "{}", fen::write(&start));
    }
}

#[cfg(feature = "syzygy")]
#[test]
#[ignore = "needs outside data"]
fn rook_against_knight_agrees_with_the_tables() {
    for (start, owner, is_won) in
        judged_by_the_tables(&[Piece::WhiteRook, Piece::BlackKnight]).take(4000)
    {
        let lead = if start.turn() == owner { 200 } else { -200 };
        let rule = drawing_rule(&start, lead);
        assert_eq!(rule.is_none(), is_won, "{}", fen::write(&start));
    }
}
