//! Takes in the PGN of self-play that was run elsewhere, such as on OpenBench.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::{self, Item, Outcome, Reader};
use portcullis_engine::search::MATE;

use crate::archive::Appender;
use crate::record::{NO_SCORE, Record};

/// Adds the games of PGN files, whose moves have comments such as {+0.31/9}, to a file of games
#[derive(clap::Args)]
pub struct Options {
    /// PGN files of Portcullis playing itself
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The file of games to add to
    #[arg(long)]
    output: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let open = |path: &PathBuf| {
        File::open(path).with_context(|| format!("cannot open {}", path.display()))
    };
    // A file that cannot be read must stop the run before it adds anything, or running it again
    // would add games twice.
    for path in &options.files {
        Reader::new(BufReader::new(open(path)?))
            .next()
            .transpose()
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    let (mut output, mut added, mut skipped) = (Appender::open(&options.output)?, 0, 0);
    for path in &options.files {
        for (number, entry) in (1..).zip(Reader::new(BufReader::new(open(path)?))) {
            match entry
                .with_context(|| format!("cannot read {}", path.display()))?
                .map_err(Into::into)
                .and_then(|game| convert(&game))
            {
                Ok(record) => {
                    output.append(&record)?;
                    added += 1;
                }
                Err(cause) => {
                    eprintln!("skipped game {number} of {}: {cause}", path.display());
                    skipped += 1;
                }
            }
        }
    }
    println!("added {added} games and skipped {skipped}");
    ensure!(added > 0, "there was no game to add");
    Ok(())
}

fn convert(game: &pgn::Record) -> Result<Record> {
    let winner = match game.result {
        Outcome::Win(winner) => Some(winner),
        Outcome::Draw => None,
        Outcome::Unknown => bail!("it has no result"),
    };
    ensure!(game.start.occupied().len() <= 32, "it has more than 32 men");
    let (mut moves, mut mover) = (Vec::new(), !game.start.turn());
    for item in &game.items {
        match (item, moves.last_mut()) {
            (Item::Move(mv), _) => {
                moves.push((mv.context("it has a null move")?, NO_SCORE));
                mover = !mover;
            }
            (Item::Comment(text), Some((_, score))) => {
                *score = read_score(text)
                    .map_or(*score, |own| if mover == Color::White { own } else { -own });
            }
            _ => {}
        }
    }
    ensure!(moves.iter().any(|&(_, score)| score != NO_SCORE), "no move has a score");
    ensure!(moves.len() <= crate::record::MAX_PLIES, "it is too long");
    Ok(Record { start: game.start, moves, winner })
}

/// Centipawns for the mover, from `+0.31/9` or `-M4/12` and whatever follows.
fn read_score(comment: &str) -> Option<i16> {
    let (text, _) = comment.split_once('/')?;
    let (sign, size) =
        text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |size| (-1, size));
    let centipawns = match size.strip_prefix('M') {
        Some(distance) => MATE - i32::from(distance.parse::<u8>().ok()?),
        None => (size.parse::<f64>().ok().filter(|pawns| *pawns >= 0.0)? * 100.0)
            .round()
            .min(MATE.into()) as i32,
    };
    i16::try_from(sign * centipawns).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_turned_to_whites_side_and_unscored_moves_are_kept() {
        let text = "[FEN \"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1\"]\n\n\
            e5 {book} a3 {-0.31/9} a6 {+0.57/9 0.004s, n=5120, sd=14} h3 {unknown} Qh4+ {+M4/12} g3 {-M2/3} 0-1";
        let record =
            convert(&Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()).unwrap();
        let scores: Vec<_> = record.moves.iter().map(|&(_, score)| score).collect();
        assert_eq!(scores, [NO_SCORE, -31, -57, NO_SCORE, -31_996, -31_998]);
        assert_eq!(record.winner, Some(Color::Black));
    }
}
