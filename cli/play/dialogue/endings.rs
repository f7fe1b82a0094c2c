//! The ways that a game ends off the board, as the FIDE Laws have them.

use std::time::Duration;

use anyhow::Result;
use portcullis_engine::chess::Ending;

use super::{Dialogue, command};
use crate::play::verdict::Verdict;

impl Dialogue {
    pub(super) fn resign(&mut self) -> Result<()> {
        self.end(Verdict::resignation(self.sheet.game().position()))
    }

    /// Ends the game if the mover's time has run out.
    pub(super) fn flag_has_fallen(&mut self) -> Result<bool> {
        let has_fallen = self.time_left() == Some(Duration::ZERO);
        if has_fallen {
            self.end(Verdict::flag_fall(self.sheet.game().position()))?;
        }
        Ok(has_fallen)
    }

    /// Lets the engine claim a draw or resign instead of moving, and says whether it did.
    pub(super) fn engine_ends_game(&mut self) -> Result<bool> {
        let side = self.turn();
        if let Some(claim) = self.claimable()
            && !self.opponent.stands_better(self.sheet.game(), side)
        {
            self.end(claim.into())?;
        } else if self.opponent.resigns(self.sheet.game()) {
            self.resign()?;
        }
        Ok(self.sheet.verdict.is_some())
    }

    /// As under the rules, a move that is named with a claim is played whether or not the claim
    /// holds.
    pub(super) fn draw(&mut self, intended: &str) -> Result<()> {
        let asker = self.turn();
        if !matches!(intended, "" | "offer" | "claim") {
            let Some(mv) = self.read_move(self.sheet.game(), intended)? else { return Ok(()) };
            self.play(mv)?;
        }
        if self.sheet.verdict.is_some() {
            return Ok(());
        } else if let Some(claim) = self.claimable() {
            return self.end(claim.into());
        }
        let refusal = if self.sheet.engine_side.is_some() {
            let objection = self.opponent.objection_to_draw(self.sheet.game(), !asker);
            objection.map(|reason| format!("Portcullis declines the draw: {reason}."))
        } else if !self.sheet.have_both_moved() {
            Some("A draw cannot be agreed until both players have moved.".to_owned())
        } else {
            let question = format!("{asker} offers a draw. {}, do you accept? (yes/no) ", !asker);
            let answer = self.ask(&question, None)?.unwrap_or_default();
            let accepts = matches!(command(&answer).0.as_str(), "y" | "yes");
            (!accepts).then(|| format!("{} declines the draw.", !asker))
        };
        match refusal {
            Some(refusal) => self.console.say(refusal),
            None => self.end(Verdict::agreement()),
        }
    }

    fn end(&mut self, verdict: Verdict) -> Result<()> {
        self.sheet.verdict = Some(verdict);
        self.save()?;
        self.announce()?;
        self.conclude()
    }

    /// Says how the game has ended, or what the side to move must know.
    pub(super) fn announce(&self) -> Result<()> {
        if let Some(verdict) = &self.sheet.verdict {
            return self.console.say(format!(
                "{}. {}",
                verdict.reason,
                self.sheet.to_record().result
            ));
        }
        if self.sheet.game().position().in_check() {
            self.console.say(format!("{} is in check.", self.turn()))?;
        }
        self.claimable().map_or(Ok(()), |claim| {
            self.console.say(format!("Type 'draw' if you want to claim this. {claim}."))
        })
    }

    fn claimable(&self) -> Option<Ending> {
        self.sheet.game().ending().filter(|ending| ending.needs_claim())
    }
}
