//! Perft beside the `chess` and cozy-chess crates: one thread, the last ply counted in bulk, no
//! hash table.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use portcullis_engine::chess::{Variant, perft};
use portcullis_engine::notation::fen;

const POSITIONS: [(&str, &str, u8); 3] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4),
];

fn chess_perft(board: &chess::Board, depth: u8) -> u64 {
    let moves = chess::MoveGen::new_legal(board);
    if depth == 1 {
        moves.len() as u64
    } else {
        moves.map(|mv| chess_perft(&board.make_move_new(mv), depth - 1)).sum()
    }
}

fn cozy_perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
        return leaves;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            leaves += cozy_perft(&child, depth - 1);
        }
        false
    });
    leaves
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (name, text, depth) in POSITIONS {
        let ours = fen::read(text, Variant::Standard).unwrap().position;
        let chess = text.parse().unwrap();
        let cozy = text.parse().unwrap();
        let leaves = perft(&ours, depth);
        assert_eq!([chess_perft(&chess, depth), cozy_perft(&cozy, depth)], [leaves; 2]);

        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(leaves));
        group.bench_function("portcullis", |bencher| {
            bencher.iter(|| perft(black_box(&ours), depth))
        });
        group.bench_function("chess", |bencher| {
            bencher.iter(|| chess_perft(black_box(&chess), depth))
        });
        group.bench_function("cozy-chess", |bencher| {
            bencher.iter(|| cozy_perft(black_box(&cozy), depth))
        });
    }
    criterion.final_summary();
}
