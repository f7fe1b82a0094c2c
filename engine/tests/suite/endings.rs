//! Endings that the search must judge rightly with no tables.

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
        ("locked pawns, with a bishop that can take them", "6k1/1K4p1/6Pp/7P/5B2/8/8/8 w"),
        ("the opposition, with a move in hand", "8/4k3/8/4K3/8/4P3/8/8 w"),
    ] {
        let score = centipawns(fen, 100_000);
        assert!(score >= 200, "{name} scores {score}");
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
    let analysis = think(&mut player(), &start, &Limits::to_nodes(300_000));
    assert_eq!(san::write(start.position(), analysis.best_move().unwrap()), "Rc8+");
    assert!(analysis.score().centipawns().abs() <= 75, "{analysis:?}");
}

#[test]
fn a_lead_fades_while_nothing_happens() {
    let at = |clock: u32| {
        centipawns(&format!("3rk3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/R2RK3 w - - {clock} 90"), 2000)
    };
    assert!(at(0) > 2 * at(75), "{} and {}", at(0), at(75));
}

/// The root prunes no move, so one ply deep the score is the bitbase's verdict on the best.
#[cfg(feature = "syzygy")]
#[test]
#[ignore = "needs outside data"]
fn king_and_pawn_endings_agree_with_the_tables() {
    use portcullis_engine::chess::{Color, Piece, Role, Setup};

    let mut expert = player();
    expert.settings.tablebase.open(data("syzygy").to_str().unwrap());
    let mut novice = player();
    let mut random = Random::new(1);
    let mut compared = 0;
    while compared < 20_000 {
        let mut board = [None; 64];
        let owner = Color::ALL[random.below(2)];
        for (color, role) in [(owner, Role::Pawn), (owner, Role::King), (!owner, Role::King)] {
            board[random.below(64)] = Some(Piece::new(color, role));
        }
        let setup = Setup {
            board,
            turn: Color::ALL[random.below(2)],
            ..position("k7/8/8/8/8/8/8/K7 w").setup()
        };
        let Ok(start) = setup.position() else { continue };
        let mut is_won = [&mut expert, &mut novice].into_iter().map(|player| {
            think(player, &Game::new(start), &depth(1)).score().centipawns().abs() > 200
        });
        assert_eq!(is_won.next(), is_won.next(), "{}", fen::write(&start));
        compared += 1;
    }
}
