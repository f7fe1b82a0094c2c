//! Whether a run may carry on from a checkpoint, or replace it.

use anyhow::{Context, Result, bail, ensure};

use super::options::Options;
use crate::checkpoint::{Checkpoint, Plan, Progress};
use crate::output::{say, warn};

/// The checkpoint to resume, if that was asked for. A fresh run may not replace an unfinished one.
pub fn find_checkpoint(options: &Options) -> Result<Option<Checkpoint>> {
    let path = options.checkpoint();
    if options.only_motifs || !options.resume && !path.exists() {
        return Ok(None);
    }
    let checkpoint = Checkpoint::load(&path)?;
    if options.resume {
        return Ok(Some(checkpoint));
    }
    ensure!(
        checkpoint.is_finished(&options.output),
        "{} is from an unfinished run; add --resume, or remove it",
        path.display()
    );
    Ok(None)
}

/// The progress of an `earlier` run, if it is the same as the `fresh` one with this `plan`. If
/// no motif layer was learning in it, that begins now.
pub fn take_over(
    fresh: Progress,
    plan: &Plan,
    earlier: Checkpoint,
    options: &Options,
    positions: usize,
) -> Result<Progress> {
    ensure_same_run(&fresh, plan, &earlier, options, positions)
        .with_context(|| format!("cannot resume from {}", options.checkpoint().display()))?;
    let done = earlier.progress.losses.len();
    say(format_args!("resuming after epoch {done} of {}", options.epochs));
    Ok(Progress { motifs: earlier.progress.motifs.or(fresh.motifs), ..earlier.progress })
}

fn ensure_same_run(
    fresh: &Progress,
    plan: &Plan,
    Checkpoint { plan: old_plan, progress: earlier }: &Checkpoint,
    options: &Options,
    positions: usize,
) -> Result<()> {
    let [shape, old_shape] = [fresh, earlier].map(|run| {
        let model = &run.optimiser.model;
        let kings = model.king_buckets().len();
        format!("--width {} --buckets {} --king-buckets {kings}", model.width, model.buckets)
    });
    ensure!(shape == old_shape, "it has {old_shape}, and this run has {shape}");
    let done = earlier.losses.len();
    ensure!(done <= options.epochs, "it has done {done} epochs, which is more than --epochs");
    if let Some(old_plan) = old_plan {
        return ensure_same_plan(plan, old_plan, done);
    }
    // Without a plan, only the number of steps tells of the games and the options.
    let steps = (done * positions.div_ceil(options.batch)) as u64;
    if steps == earlier.optimiser.steps {
        warn("this checkpoint does not record its games and options, so they are not checked");
    } else if done < options.epochs {
        warn("this checkpoint seems to come from other games or another --batch");
    } else {
        bail!("it has finished, with other games or another --batch");
    }
    Ok(())
}

/// Only the number of epochs may change, and then only if that leaves some to train.
fn ensure_same_plan(plan: &Plan, old_plan: &Plan, done: usize) -> Result<()> {
    for (setting, old) in plan.settings.lines().zip(old_plan.settings.lines()) {
        ensure!(setting == old, "it has {old}, and this run has {setting}");
    }
    if plan.epochs != old_plan.epochs {
        ensure!(done < plan.epochs, "it has --epochs {}", old_plan.epochs);
        warn(format_args!("--epochs was {}, so the learning rate will jump", old_plan.epochs));
    }
    Ok(())
}
