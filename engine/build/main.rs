//! Makes the attack tables at compile time, and chooses the network to embed.

mod magics;
#[path = "../src/random.rs"]
#[expect(dead_code, reason = "shared with the engine, which uses the rest")]
mod random;
mod rays;

use std::fmt::Debug;
use std::path::PathBuf;
use std::{env, fs, io};

use rays::{BISHOP, ROOK, Step, walk};

const KNIGHT: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const PAWN: [[Step; 2]; 2] = [[(-1, 1), (1, 1)], [(-1, -1), (1, -1)]];
const FULL: u64 = u64::MAX;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("tables.rs"), slider_tables() + &geometry_tables())?;

    let network = env::var_os("EVALFILE").filter(|path| !path.is_empty()).unwrap_or("portcullis.nnue".into());
    println!("cargo::rerun-if-changed={}", network.display());
    let unreadable = |error| io::Error::other(format!("cannot embed {}: {error}", network.display()));
    fs::write(out.join("embedded.nnue"), fs::read(&network).map_err(unreadable)?)
}

fn slider_tables() -> String {
    let mut random = random::Random::new(1);
    let mut table = Vec::new();
    let rooks = per_square(|square| magics::find(square, &ROOK, &mut table, &mut random));
    let bishops = per_square(|square| magics::find(square, &BISHOP, &mut table, &mut random));
    // With a power of two, a mask stands in for the bounds check.
    table.resize(table.len().next_power_of_two(), 0);
    declare("ROOK_MAGICS", "[Magic; 64]", rooks)
        + &declare("BISHOP_MAGICS", "[Magic; 64]", bishops)
        + &declare("SLIDER_ATTACKS", &format!("[u64; {}]", table.len()), table)
}

fn geometry_tables() -> String {
    let leaps = |steps: &[Step]| per_square(|square| walk(square, steps, FULL));
    let rays = |steps: &[Step]| per_square(|square| walk(square, steps, 0));
    [
        declare("KNIGHT_ATTACKS", "[u64; 64]", leaps(&KNIGHT)),
        declare("KING_ATTACKS", "[u64; 64]", leaps(&[ROOK, BISHOP].concat())),
        declare("PAWN_ATTACKS", "[[u64; 64]; 2]", PAWN.map(|steps| leaps(&steps))),
        declare("ROOK_RAYS", "[u64; 64]", rays(&ROOK)),
        declare("BISHOP_RAYS", "[u64; 64]", rays(&BISHOP)),
        declare("DIAGONALS", "[[u64; 64]; 2]", [rays(&BISHOP[..2]), rays(&BISHOP[2..])]),
        declare("BETWEEN", "[[u64; 64]; 64]", per_square(|from| per_square(|to| ray(from, to, 1 << to) & !(1 << to)))),
        declare("RAY_THROUGH", "[[u64; 64]; 64]", per_square(|from| per_square(|to| ray(from, to, 0)))),
    ]
    .concat()
}

/// The walk from `from` that meets `to`; empty if they share no line.
fn ray(from: usize, to: usize, occupied: u64) -> u64 {
    let mut walks = ROOK.into_iter().chain(BISHOP).map(|step| walk(from, &[step], occupied));
    walks.find(|squares| squares & (1 << to) != 0).unwrap_or(0)
}

fn per_square<T>(value: impl FnMut(usize) -> T) -> Vec<T> {
    (0..64).map(value).collect()
}

fn declare(name: &str, kind: &str, value: impl Debug) -> String {
    format!("static {name}: {kind} = {value:?};\n")
}
