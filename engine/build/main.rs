//! Makes the attack tables and the bitbases at compile time, and chooses the network to embed.

mod kpk;
mod krkn;
mod magics;
#[path = "../src/random.rs"]
#[expect(dead_code, reason = "shared with the engine, which uses the rest")]
mod random;
mod rays;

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
    let tables = tables();
    fs::write(out.join("tables.rs"), format!("{tables:?}"))?;
    fs::write(out.join("kpk.rs"), format!("{:?}", kpk::solve(&tables.king, &tables.pawn[0])))?;
    let krkn = krkn::solve(&tables).into_iter().flatten().flat_map(u64::to_le_bytes);
    fs::write(out.join("krkn.bin"), krkn.collect::<Vec<_>>())?;

    let network =
        env::var_os("EVALFILE").filter(|path| !path.is_empty()).unwrap_or("portcullis.nnue".into());
    println!("cargo::rerun-if-changed={}", network.display());
    let unreadable =
        |error| io::Error::other(format!("cannot embed {}: {error}", network.display()));
    fs::write(out.join("embedded.nnue"), fs::read(&network).map_err(unreadable)?)
}

/// Its `Debug` form is the source of the engine's struct of the same name, which explains the
/// fields.
#[derive(Debug)]
#[expect(dead_code, reason = "the fields are written out through `Debug`")]
struct Tables {
    rook_magics: Vec<magics::Magic>,
    bishop_magics: Vec<magics::Magic>,
    knight: Vec<u64>,
    king: Vec<u64>,
    pawn: [Vec<u64>; 2],
    rook_rays: Vec<u64>,
    bishop_rays: Vec<u64>,
    eastward_diagonal: [Vec<u64>; 2],
    between: Vec<Vec<u64>>,
    ray_through: Vec<Vec<u64>>,
    sliders: Vec<u64>,
}

fn tables() -> Tables {
    let mut random = random::Random::new(1);
    let mut sliders = Vec::new();
    let rook_magics = per_square(|square| magics::find(square, &ROOK, &mut sliders, &mut random));
    let bishop_magics =
        per_square(|square| magics::find(square, &BISHOP, &mut sliders, &mut random));
    sliders.resize(sliders.len().next_power_of_two(), 0);
    let leaps = |steps: &[Step]| per_square(|square| walk(square, steps, FULL));
    let rays = |steps: &[Step]| per_square(|square| walk(square, steps, 0));
    Tables {
        rook_magics,
        bishop_magics,
        knight: leaps(&KNIGHT),
        king: leaps(&[ROOK, BISHOP].concat()),
        pawn: PAWN.map(|steps| leaps(&steps)),
        rook_rays: rays(&ROOK),
        bishop_rays: rays(&BISHOP),
        eastward_diagonal: [rays(&BISHOP[..2]), rays(&BISHOP[2..])],
        between: per_square(|from| per_square(|to| ray(from, to, 1 << to) & !(1 << to))),
        ray_through: per_square(|from| per_square(|to| ray(from, to, 0))),
        sliders,
    }
}

/// The walk from `from` that meets `to`; empty if they share no line.
fn ray(from: usize, to: usize, occupied: u64) -> u64 {
    let mut walks = ROOK.into_iter().chain(BISHOP).map(|step| walk(from, &[step], occupied));
    walks.find(|squares| squares & (1 << to) != 0).unwrap_or(0)
}

fn per_square<T>(value: impl FnMut(usize) -> T) -> Vec<T> {
    (0..64).map(value).collect()
}
