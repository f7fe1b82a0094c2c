//! Fuzz targets for everything that Portcullis reads. `FUZZ_TARGET` names the one to run.
//!
//! No input may panic or hang, and whatever is accepted must be written back to the same thing.

#![no_main]

mod files;
mod notation;
#[path = "../../trainer/src/record.rs"]
#[expect(dead_code, reason = "shared with the trainer, which uses the rest")]
mod record;
mod uci;

use once_cell::sync::Lazy;

static TARGET: Lazy<fn(&[u8])> = Lazy::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
    Ok("uci") => uci::commands,
    Ok("fen") => notation::fen,
    Ok("san") => notation::san,
    Ok("pgn") => notation::pgn,
    Ok("book") => files::book,
    Ok("network") => files::network,
    Ok("games") => files::games,
    _ => panic!("FUZZ_TARGET must be uci, fen, san, pgn, book, network or games"),
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
