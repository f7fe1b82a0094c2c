//! Fits the search's policy to the gains that the embedded network gives to quiet moves.

mod learner;
mod lessons;
mod model;
mod schedule;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use learner::PolicyLearner;
use lessons::Lesson;
use model::Model;
use portcullis_engine::eval::Evaluation;
use portcullis_engine::random::Random;
use portcullis_engine::search::policy::WEIGHTS;
use rayon::prelude::*;
use schedule::Schedule;

use crate::archive;
use crate::labels::is_held_out;
use crate::optimiser::check_schedule;
use crate::output::{check_writable, say, write_atomically};
use crate::record::Record;

/// Fits the policy, by which the search orders and prunes quiet moves, to the embedded network.
#[derive(clap::Args)]
pub struct Options {
    /// Files of games, in viriformat. Only their positions are used
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The policy file to write
    #[arg(long)]
    output: PathBuf,
    /// Passes over the data
    #[arg(long, default_value_t = 3)]
    epochs: usize,
    /// Positions for each step
    #[arg(long, default_value_t = 1024)]
    batch: usize,
    /// The learning rate at its highest, in centipawns
    #[arg(long, default_value_t = 0.08)]
    rate: f32,
    /// Weight decay; more suits less data
    #[arg(long, default_value_t = 0.004)]
    decay: f32,
    /// Seed for the random moves and the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Options {
    fn schedule(&self) -> Schedule {
        Schedule { epochs: self.epochs, batch: self.batch, rate: self.rate, decay: self.decay }
    }

    fn check(&self) -> Result<()> {
        check_schedule(self.epochs, self.batch, self.rate, self.decay)?;
        let is_other = self.output.metadata().is_ok_and(|file| file.len() != WEIGHTS as u64);
        ensure!(!is_other, "{} exists and is not a policy", self.output.display());
        check_writable(&self.output)
    }
}

pub fn run(options: &Options) -> Result<()> {
    options.check()?;
    let mut random = Random::new(options.seed);
    let games = archive::read_all(&options.files)?.into_iter().map(|game| (game, random.bits()));
    let (held_out, training): (Vec<_>, _) = games.partition(|(game, _)| is_held_out(game));
    let (held_out, mut training) = (lessons_of(&held_out), lessons_of(&training));
    ensure!(!training.is_empty() && !held_out.is_empty(), "there are too few games to train on");
    say(format_args!("without a policy: held out {:.6}", Model::zeroed().mean_loss(&held_out)));
    if options.output.exists() {
        let loss = Model::from_bytes(&std::fs::read(&options.output)?).mean_loss(&held_out);
        say(format_args!("the policy that is to be replaced: held out {loss:.6}"));
    }

    let mut learner = PolicyLearner::new();
    options.schedule().teach(&mut learner, &mut training, &held_out, &mut random);
    let bytes = learner.model.to_bytes();
    write_atomically(&options.output, &bytes)?;
    let loss = Model::from_bytes(&bytes).mean_loss(&held_out);
    say(format_args!("wrote {}; once rounded, held out {loss:.6}", options.output.display()));
    Ok(())
}

/// Each game comes with the seed of its random moves.
fn lessons_of(games: &[(Record, u64)]) -> Vec<Lesson> {
    let teacher = &Evaluation::default();
    let lessons = games
        .par_iter()
        .flat_map_iter(|(game, seed)| lessons::of_game(game, teacher, &mut Random::new(*seed)));
    lessons.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::selfplay::GAMES;

    #[test]
    fn a_policy_learns_to_choose_as_the_network_does_in_games_that_it_has_not_seen() {
        let games: Vec<_> = GAMES.iter().take(60).cloned().zip(0..).collect();
        let (held_out, mut training) = (lessons_of(&games[..15]), lessons_of(&games[15..]));
        let mut learner = PolicyLearner::new();
        let schedule = Schedule { epochs: 1, batch: 128, rate: 0.2, decay: 0.0 };
        schedule.teach(&mut learner, &mut training, &held_out, &mut Random::new(1));
        let bytes = learner.model.to_bytes();
        assert_eq!(bytes.len(), WEIGHTS);
        let [before, after] =
            [Model::zeroed(), Model::from_bytes(&bytes)].map(|model| model.mean_loss(&held_out));
        assert!(after < 0.95 * before, "from {before} to {after}");
    }
}
