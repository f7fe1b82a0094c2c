//! Turns people's games into examples for `trainer/people/train.py`. `docs/reference/human-model.md` lays out
//! the stream.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use portcullis_engine::chess::Game;
use portcullis_engine::human::features::{
    Features, MOVE_MEASURES, MOVE_TOKENS, POSITION_MEASURES, POSITION_TOKENS, Person,
};
use portcullis_engine::notation::pgn::{Reader, Record};
use portcullis_engine::random::Random;
use rayon::prelude::*;

const SIGNATURE: &[u8; 8] = b"PORTEXMP";
/// The positions of so many games are shuffled together; no more are ever held.
const SHUFFLED_GAMES: usize = 4096;
const BATCH_POSITIONS: usize = 1024;
/// Some positions come without their earlier moves, as one that is set up from a FEN does.
const ONE_WITHOUT_PAST_IN: usize = 64;
/// Where Lichess's blitz and rapid begin, in seconds for forty moves.
const BLITZ_SECONDS: u32 = 180;
const RAPID_SECONDS: u32 = 480;

/// Reads Lichess's PGN on standard input, and writes the features of its moves to standard output
#[derive(clap::Args)]
pub struct Options {
    /// Fixes the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A game between two people, White first.
struct RatedGame {
    game: Game,
    players: [Person; 2],
}

/// A position, and the index of the move that was played in it.
struct Example {
    features: Features,
    played: usize,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(!io::stdout().is_terminal(), "the output is binary: pipe it into train.py");
    match convert(io::stdin().lock(), BufWriter::new(io::stdout().lock()), options.seed) {
        // train.py stops reading when it has had enough.
        Err(error) if is_broken_pipe(&error) => Ok(()),
        result => result,
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn convert(input: impl io::BufRead, mut output: impl Write, seed: u64) -> Result<()> {
    output.write_all(SIGNATURE)?;
    write_sizes(&mut output, &[POSITION_MEASURES, POSITION_TOKENS, MOVE_MEASURES, MOVE_TOKENS])?;
    let mut random = Random::new(seed);
    let mut games = Vec::new();
    let mut used = 0;
    let mut skipped = 0;
    for entry in Reader::new(input) {
        match entry.context("cannot read the games")?.ok().as_ref().and_then(RatedGame::of) {
            Some(game) => {
                games.push(game);
                used += 1;
            }
            None => skipped += 1,
        }
        if games.len() == SHUFFLED_GAMES {
            write_shuffled(&mut output, &games, &mut random)?;
            games.clear();
        }
    }
    write_shuffled(&mut output, &games, &mut random)?;
    output.flush()?;
    eprintln!("used {used} games, and skipped {skipped}: unrated, bullet, by bots or damaged");
    ensure!(used > 0, "there was no rated game between people");
    Ok(())
}

impl RatedGame {
    fn of(record: &Record) -> Option<Self> {
        let seconds = record.tag("TimeControl").and_then(duration).unwrap_or(RAPID_SECONDS);
        let has_bot = ["WhiteTitle", "BlackTitle"].iter().any(|tag| record.tag(tag) == Some("BOT"));
        if seconds < BLITZ_SECONDS || has_bot {
            return None;
        }
        let person = |tag| {
            Some(Person {
                rating: record.tag(tag)?.parse().ok()?,
                is_blitz: seconds < RAPID_SECONDS,
            })
        };
        Some(Self { players: [person("WhiteElo")?, person("BlackElo")?], game: record.game() })
    }

    /// The example at a ply, unless there was no choice.
    fn example(&self, ply: usize) -> Option<Example> {
        let history = self.game.history();
        let (position, played) = &history[ply];
        let past = if (ply + history.len()).is_multiple_of(ONE_WITHOUT_PAST_IN) {
            &[]
        } else {
            &history[..ply]
        };
        let features = Features::new(position, past, self.players[position.turn() as usize]);
        let played = features.moves.iter().position(|legal| Some(legal.mv) == *played)?;
        (features.moves.len() > 1).then_some(Example { features, played })
    }
}

/// The seconds for forty moves at a time control such as `600+5`.
fn duration(control: &str) -> Option<u32> {
    let (base, increment) = control.split_once('+')?;
    Some(
        base.parse::<u32>().ok()?.saturating_add(increment.parse::<u32>().ok()?.saturating_mul(40)),
    )
}

fn write_shuffled(output: &mut impl Write, games: &[RatedGame], random: &mut Random) -> Result<()> {
    let mut plies: Vec<_> = games
        .iter()
        .flat_map(|rated| (0..rated.game.history().len()).map(move |ply| (rated, ply)))
        .collect();
    plies.sort_by_cached_key(|_| random.bits());
    for batch in plies.chunks(BATCH_POSITIONS) {
        let examples: Vec<_> =
            batch.par_iter().filter_map(|(rated, ply)| rated.example(*ply)).collect();
        if !examples.is_empty() {
            write_batch(output, &examples).context("cannot write the examples")?;
        }
    }
    Ok(())
}

fn write_batch(output: &mut impl Write, examples: &[Example]) -> io::Result<()> {
    let positions = || examples.iter().map(|example| &example.features);
    let moves = || positions().flat_map(|features| &features.moves);
    let tokens = || positions().flat_map(|features| &features.tokens);
    write_sizes(output, &[examples.len(), tokens().count(), moves().count()])?;
    for Example { features, played } in examples {
        write_sizes(output, &[features.tokens.len(), features.moves.len(), *played])?;
    }
    for token in tokens().chain(moves().flat_map(|mv| &mv.tokens)) {
        output.write_all(&token.to_le_bytes())?;
    }
    for features in positions() {
        output.write_all(&features.measures.map(i8::cast_unsigned))?;
    }
    moves().try_for_each(|mv| output.write_all(&mv.measures.map(i8::cast_unsigned)))
}

fn write_sizes(output: &mut impl Write, sizes: &[usize]) -> io::Result<()> {
    sizes.iter().try_for_each(|&size| output.write_all(&(size as u32).to_le_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(tags: &str) -> String {
        format!("[WhiteElo \"1500\"]\n{tags}\n\n1. e4 e5 2. Nf3 *\n\n")
    }

    #[test]
    fn only_unhurried_rated_games_between_people_become_examples() {
        let rated = "[BlackElo \"1400\"]\n";
        let useless = [
            game("[BlackElo \"?\"]"),
            game(&format!("{rated}[TimeControl \"60+1\"]")),
            game(&format!("{rated}[BlackTitle \"BOT\"]")),
        ]
        .concat();
        assert!(convert(useless.as_bytes(), Vec::new(), 1).is_err());

        let mut stream = Vec::new();
        convert((useless + &game(rated)).as_bytes(), &mut stream, 1).unwrap();
        let word = |index: usize| u32::from_le_bytes(stream[8..].as_chunks().0[index]) as usize;
        let [positions, tokens, moves] = [4, 5, 6].map(word);
        assert_eq!([positions, moves], [3, 20 + 20 + 29]);
        let batch =
            12 + positions * (12 + POSITION_MEASURES) + tokens * 2 + moves * (4 + MOVE_MEASURES);
        assert_eq!(stream.len(), 24 + batch);
    }
}
