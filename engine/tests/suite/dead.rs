use std::collections::HashSet;

use portcullis_engine::chess::{Color, Piece, Role, Setup, Square};

use crate::*;

/// A wall of pawns with flaws in it as often as not, the kings on their own sides, and perhaps a
/// bishop anywhere.
fn walled_position(random: &mut Random) -> Option<Position> {
    let mut setup = Setup { turn: Color::ALL[random.below(2)], ..Setup::default() };
    let mut put = |file: usize, rank: usize, color, role| {
        setup.board[Square::new(file as u8, rank as u8).index()] = Some(Piece::new(color, role));
    };
    let (mut file, mut rank) = (random.below(2), 2 + random.below(3));
    while file < 8 {
        put(file, rank, Color::White, Role::Pawn);
        put(file, rank + 1, Color::Black, Role::Pawn);
        let step = [1, 1, 2, 2, 2, 2, 3][random.below(7)];
        (file, rank) = (
            file + step,
            if step == 1 || random.below(8) == 0 {
                (rank + 2 * random.below(2) - 1).clamp(1, 5)
            } else {
                rank
            },
        );
    }
    for _ in 0..random.below(2) {
        put(
            random.below(8),
            1 + random.below(6),
            Color::ALL[random.below(2)],
            [Role::Bishop, Role::Bishop, Role::Pawn][random.below(3)],
        );
    }
    put(random.below(8), random.below(4), Color::White, Role::King);
    put(random.below(8), 4 + random.below(4), Color::Black, Role::King);
    setup.position().ok()
}

/// Visits every position that can be reached. `None` if there are too many to tell.
fn can_end_in_mate(start: Position) -> Option<bool> {
    let mut seen = HashSet::new();
    let mut waiting = vec![start];
    while let Some(position) = waiting.pop() {
        if position.is_checkmate() {
            return Some(true);
        } else if seen.len() > 200_000 {
            return None;
        }
        for next in position.legal_moves().into_iter().map(|mv| position.after(mv)) {
            let men = Color::ALL.map(|color| Role::ALL.map(|role| next.pieces(color, role)));
            if seen.insert((men, next.turn(), next.setup().en_passant)) {
                waiting.push(next);
            }
        }
    }
    Some(false)
}

#[test]
fn no_position_that_is_called_dead_can_reach_a_mate() {
    let mut random = Random::new(1);
    let dead: Vec<_> =
        (0..3000).filter_map(|_| walled_position(&mut random)).filter(Position::is_dead).collect();
    let with_bishops = dead
        .iter()
        .filter(|position| position.men().any(|(_, man)| man.role() == Role::Bishop))
        .count();
    println!("{} dead positions, {with_bishops} with a bishop", dead.len());
    assert!(dead.len() > 100 && with_bishops > 10);
    for position in dead {
        assert_eq!(can_end_in_mate(position), Some(false), "{}", fen::write(&position));
    }
}

#[test]
fn walls_with_a_way_through_are_alive() {
    for (text, is_dead) in [
        ("8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w", true),
        ("8/2b5/k7/p1p1p1p1/P1P1P1P1/8/K7/1B6 w", true),
        ("8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/2B5 w", false),
        ("8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/2N5 w", false),
        ("8/8/k7/p1p1p3/P1P1P3/8/K7/8 w", false),
        ("8/8/k7/p1p1p1p1/P1P1P1P1/8/K6P/8 w", false),
        ("4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K3 w - b6", false),
        ("4kb2/8/8/8/8/8/8/B1B1K3 w", true),
        ("2b1k3/8/8/8/8/8/8/2B1K3 w", false),
        ("4k3/8/8/8/8/8/8/1N2K1N1 w", false),
    ] {
        assert_eq!(position(text).is_dead(), is_dead, "{text}");
    }
}

#[test]
fn a_lone_minor_piece_can_mate_only_with_the_right_help() {
    let against = |defender: char, attacker: char| {
        position(&format!("{defender}3k3/8/8/8/8/8/8/1{attacker}2K3 b"))
    };
    assert!(position("4k3/p7/8/8/8/8/8/1B2K3 w").could_mate(Color::White));
    assert_eq!(
        ['q', 'r', 'n'].map(|man| against(man, 'N').could_mate(Color::White)),
        [false, true, true]
    );
    assert_eq!(
        ['q', 'r', 'n'].map(|man| against(man, 'B').could_mate(Color::White)),
        [false, false, true]
    );
    assert!(!against('q', '1').could_mate(Color::White));
}

#[test]
fn forced_moves_can_leave_no_mate() {
    let only_capture = position("7k/6Q1/8/8/8/8/8/K7 b");
    assert!(!only_capture.could_mate(Color::White) && !only_capture.could_mate(Color::Black));
    assert!(position("7k/8/6Q1/8/8/8/8/K7 w").could_mate(Color::White));
    assert!(position("7k/7Q/6K1/8/8/8/8/8 b").could_mate(Color::White));
}
