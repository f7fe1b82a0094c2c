//! Compares the size of a network's evaluations with the embedded network's.
//!
//! Stronger games convert more leads, so a network that learns from them gives larger scores. The
//! search's margins and the levels count in centipawns, so its material scaling must take that out.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use portcullis_engine::chess::{Position, Role};
use portcullis_engine::eval::{Evaluation, is_judged_by_network, material, value};

use crate::archive;
use crate::output::{open_player, say};

/// Where the two evaluations average more, the game is decided and no margin matters.
const DECIDED: f64 = 600.0;

/// Prints the factors that bring a network to the embedded one's scale, without pieces and with all
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat. Only their positions are used
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network to measure
    #[arg(long)]
    network: PathBuf,
}

/// One position: the share of the pieces that is left, and the size of each evaluation.
struct Sizes {
    pieces: f64,
    embedded: f64,
    other: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let evaluations = [Evaluation::default(), open_player(Some(&options.network))?];
    let games = archive::read_all(&options.files)?;
    let quiet = games.iter().flat_map(|game| game.plies()).filter(|(position, mv, _)| {
        !position.in_check() && position.is_quiet(*mv) && is_judged_by_network(position)
    });
    let sizes = quiet.map(|(position, ..)| {
        let [embedded, other] = evaluations.each_ref().map(|evaluation| {
            f64::from(material(&position) + evaluation.positional(&position)).abs()
        });
        Sizes { pieces: pieces(&position) / pieces(&Position::start()), embedded, other }
    });
    let [bare, full] = fit(sizes.filter(|sizes| sizes.embedded + sizes.other < 2.0 * DECIDED));
    ensure!(bare.is_normal() && full.is_normal(), "there are too few games to compare on");
    say(format_args!("without pieces {bare:.3}, with all pieces {full:.3}"));
    Ok(())
}

fn pieces(position: &Position) -> f64 {
    let roles = position.men().map(|(_, piece)| piece.role()).filter(|&role| role != Role::Pawn);
    roles.map(value).sum::<i32>().into()
}

/// The ends of a straight line of factors that makes the mean sizes equal, both where the positions
/// are weighed by their pieces and where by their lack of them. Least squares would also shrink a
/// network for disagreeing, which a better one must.
fn fit(positions: impl Iterator<Item = Sizes>) -> [f64; 2] {
    let mut equations = [[0.0; 3]; 2];
    for Sizes { pieces, embedded, other } in positions {
        let [bare, full] = [1.0 - pieces.min(1.0), pieces.min(1.0)];
        for (equation, weight) in equations.iter_mut().zip([bare, full]) {
            for (sum, term) in equation.iter_mut().zip([bare * other, full * other, embedded]) {
                *sum += weight * term;
            }
        }
    }
    // Cramer's rule.
    let [top, bottom] = equations;
    let determinant =
        |left: usize, right: usize| top[left] * bottom[right] - top[right] * bottom[left];
    [determinant(2, 1), determinant(0, 2)].map(|numerator| numerator / determinant(0, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_factor_at_each_end() {
        let positions = (0..100).map(|index| {
            let (pieces, other) = (f64::from(index % 11) / 10.0, f64::from(index * 37 % 300));
            Sizes { pieces, other, embedded: other * (0.9 - 0.1 * pieces) }
        });
        let [bare, full] = fit(positions);
        assert!((bare - 0.9).abs() < 1e-9 && (full - 0.8).abs() < 1e-9, "{bare}, {full}");
    }
}
