//! The questions and answers of a drill.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use portcullis_coach::drill::{Attempt, Date, DrillTally, Question, Session, Solution};
use portcullis_coach::play::{GameState, Start};

use super::file::PractisedFile;
use super::today;
use crate::play::{Console, draw_board, play_from};

pub const HELP: &str = "Type a move, or: hint, answer, skip, delete, board, quit.";
const RIGHT: Style = AnsiColor::Green.on_default().bold();
const WRONG: Style = AnsiColor::Red.on_default().bold();

pub struct Dialogue<'a> {
    pub session: Session,
    pub file: &'a mut PractisedFile,
    pub console: &'a mut Console,
    /// The level to play on against.
    pub elo: Option<u16>,
}

/// What follows a puzzle.
#[derive(PartialEq)]
enum Next {
    Puzzle,
    Quit,
}

impl Dialogue<'_> {
    pub fn hold(mut self) -> Result<()> {
        while let Some(question) = self.session.next_puzzle()? {
            if self.ask(&question)? == Next::Quit {
                break;
            }
        }
        self.console.say(format_args!("\n{}", self.session.tally()))
    }

    fn ask(&mut self, question: &Question) -> Result<Next> {
        let total = self.session.tally().total;
        let place =
            question.number.map_or("Once more".into(), |it| format!("Puzzle {it} of {total}"));
        let title = question.title.as_ref().map_or(String::new(), |title| format!(": {title}"));
        self.console.say(format_args!("\n{place}{title}\n{}\n{question}", self.board(question)))?;
        let mut due = None;
        loop {
            let Some(line) = self.console.ask("> ", None)? else { return Ok(Next::Quit) };
            let (reply, solution) = match line.trim().to_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(Next::Quit),
                "skip" | "next" => return Ok(Next::Puzzle),
                "delete" => return self.delete(),
                "" | "help" | "?" => (Some(HELP.to_owned()), None),
                "board" => (Some(self.board(question)), None),
                "hint" => (self.session.hint().map(|hint| hint.text), None),
                "answer" | "solution" => (None, self.session.give_up()),
                _ => self.attempt(question, &line),
            };
            // Before anything is shown, so that no failure can be seen and then escaped.
            due = self.store()?.or(due);
            reply.into_iter().try_for_each(|reply| self.console.say(reply))?;
            if let Some(solution) = solution {
                return self.conclude(&solution, due);
            }
        }
    }

    /// What to say of a move, and the solution if it ends the puzzle.
    fn attempt(&mut self, question: &Question, text: &str) -> (Option<String>, Option<Solution>) {
        let reply = match self.session.attempt(text) {
            None => return (None, None),
            Some(Err(error)) => format!("{error}. {HELP}"),
            Some(Ok(Attempt::Wrong { headline, objection, .. })) => {
                format!(
                    "{}\nTry again.",
                    format!("{WRONG}{headline}{WRONG:#} {objection}").trim_end()
                )
            }
            Some(Ok(Attempt::GoesOn { headline, reply, .. })) => format!(
                "{RIGHT}{headline}{RIGHT:#}\n{}\nThe reply is {} {}. Find the next move.",
                self.board(question),
                reply.number,
                reply.san
            ),
            Some(Ok(Attempt::Solved { headline, solution, .. })) => {
                return (Some(format!("{RIGHT}{headline}{RIGHT:#}")), Some(solution));
            }
        };
        (Some(reply), None)
    }

    /// Tells the solution, and waits until it has been read. A script need not wait: whatever else
    /// it sends is for the next puzzle.
    fn conclude(&mut self, solution: &Solution, due: Option<Date>) -> Result<Next> {
        self.console.say(solution)?;
        if let Some(due) = due {
            let DrillTally { total, done, solved, helped, failed, .. } = self.session.tally();
            let (right, left) = (solved + helped, total - done);
            self.console.say(format_args!(
                "It is due again on {due}. So far: {right} right, {failed} wrong, {left} to go."
            ))?;
        }
        let sequel = self.session.play_on();
        let choices = if sequel.is_some() { "play (on from here), delete" } else { "delete" };
        let prompt = format!("Press Enter to go on, or type: {choices}, quit. > ");
        loop {
            let Some(line) = self.console.ask(&prompt, None)? else { return Ok(Next::Quit) };
            match (line.trim().to_lowercase().as_str(), &sequel) {
                ("quit" | "exit" | "q", _) => return Ok(Next::Quit),
                ("" | "next", _) => return Ok(Next::Puzzle),
                ("delete", _) => return self.delete(),
                ("play" | "play on", None) => self.console.say("This game is over.")?,
                ("play" | "play on", Some((game, side))) => {
                    self.console.say("Type quit to go back to the puzzles.")?;
                    return play_from(game.clone(), *side, self.elo).map(|()| Next::Puzzle);
                }
                _ if self.console.is_terminal() => {}
                _ => {
                    self.console.put_back(line);
                    return Ok(Next::Puzzle);
                }
            }
        }
    }

    fn delete(&mut self) -> Result<Next> {
        self.session.delete();
        self.file.change(|deck| self.session.store(deck, today()))?;
        self.console
            .say("Deleted. To bring it back, remove its DrillDeleted tag from the file.")?;
        Ok(Next::Puzzle)
    }

    /// Returns when the puzzle is due again, if it has just been graded.
    fn store(&mut self) -> Result<Option<Date>> {
        if !self.session.has_news() {
            return Ok(None);
        }
        let due = self.file.change(|deck| self.session.store(deck, today()))?;
        if due.is_none() {
            crate::warn("this puzzle is no longer in the file, so the try is not recorded");
        }
        Ok(due)
    }

    fn board(&self, question: &Question) -> String {
        let game = self.session.game().cloned().unwrap_or_default();
        let mut state = GameState::new(Start::After(game), None);
        state.engine_side = None;
        draw_board(&state, question.side.into(), self.console.has_color)
    }
}
