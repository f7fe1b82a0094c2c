//! The course of a game: whose turn it is, what they say, and what follows.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portcullis_engine::chess::{Color, Ending, Move};
use portcullis_engine::notation::{fen, san};

use super::board;
use super::console::Console;
use super::opponent::Opponent;
use super::save::SaveFile;
use super::sheet::{Sheet, Verdict};

const HELP: &str = "\
Type a move, such as e4, Nf3, exd5, O-O or e8=Q. You can also name both squares: g1f3.
K is the king, Q the queen, R a rook, B a bishop and N a knight; a pawn has no letter.
  hint     suggest a move
  moves    list the legal moves
  undo     take back your last move
  flip     turn the board round
  board    show the board again
  pgn      show the game so far
  fen      show the position as FEN
  draw     offer a draw, or claim one; 'draw Nf3' claims one that this move brings about
  resign   give up the game
  quit     leave";

pub struct Dialogue {
    sheet: Sheet,
    file: Option<SaveFile>,
    console: Console,
    opponent: Opponent,
    is_flipped: bool,
    turn_began: Instant,
}

impl Dialogue {
    pub fn new(sheet: Sheet, file: Option<SaveFile>) -> Result<Self> {
        let opponent = Opponent::new(sheet.level)?;
        Ok(Self {
            sheet,
            file,
            console: Console::new(),
            opponent,
            is_flipped: false,
            turn_began: Instant::now(),
        })
    }

    pub fn run(mut self) -> Result<()> {
        self.console.say("Type a move such as e4 or Nf3, or 'help'.")?;
        self.show()?;
        loop {
            if self.is_engines_turn() {
                self.engine_turn()?;
                continue;
            }
            let prompt = if self.sheet.verdict.is_some() {
                "> ".into()
            } else {
                format!("{} ", self.move_label())
            };
            let Some(line) = self.console.ask(&prompt, self.time_left())? else { break };
            if !self.flag_has_fallen()? && !self.obey(line.trim())? {
                break;
            }
        }
        self.leave()
    }

    /// Returns whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(false),
            "help" | "?" => self.console.say(HELP)?,
            "board" => self.show()?,
            "flip" => {
                self.is_flipped = !self.is_flipped;
                self.show()?;
            }
            "pgn" => self.console.say(self.sheet.to_record().to_string().trim_end())?,
            "fen" => self.console.say(fen::write(self.sheet.game().position()))?,
            "undo" => self.undo()?,
            _ if self.sheet.verdict.is_some() => {
                self.console.say("The game is over. Type 'undo', 'pgn' or 'quit'.")?
            }
            "hint" => self.hint()?,
            "moves" => self.list_moves()?,
            "draw" => self.draw(rest.trim())?,
            "resign" => self.end(
                Some(!self.turn()),
                format!("{} wins: {} resigns", !self.turn(), self.turn()),
            )?,
            _ => self.read_move(line)?.map_or(Ok(()), |mv| self.play(mv))?,
        }
        Ok(true)
    }

    /// Explains any text that is not a legal move. A move number before it is ignored.
    fn read_move(&self, text: &str) -> Result<Option<Move>> {
        let after_digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let unnumbered = if after_digits.starts_with(['.', ' ']) {
            after_digits.trim_start_matches(['.', ' '])
        } else {
            text
        };
        match san::read_in_game(self.sheet.game(), unnumbered) {
            Ok(mv) => return Ok(Some(mv)),
            Err(error @ san::Error::Unreadable(_)) => {
                self.console.say(format!("{error} or a command. Type 'help' for both."))?
            }
            Err(error) => self.console.say(format!("{error}."))?,
        }
        Ok(None)
    }

    fn engine_turn(&mut self) -> Result<()> {
        let (game, side) = (self.sheet.game(), self.turn());
        if let Some(claim) = self.claimable().filter(|_| !self.opponent.stands_better(game, side)) {
            return self.end(None, claim.to_string());
        }
        let mv = self
            .opponent
            .choose_move(&self.sheet)
            .context("the engine has no move in a game that is not over")?;
        if !self.flag_has_fallen()? {
            let text = san::write(self.sheet.game().position(), mv);
            self.console.say(format!("Portcullis plays {} {text}", self.move_label()))?;
            self.play(mv)?;
        }
        Ok(())
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.sheet.play(mv, self.turn_began.elapsed());
        self.begin_turn()
    }

    fn undo(&mut self) -> Result<()> {
        // A resignation or an agreement is itself the last thing that happened.
        let is_over_on_the_board =
            self.sheet.game().ending().is_some_and(|ending| !ending.needs_claim());
        if !is_over_on_the_board
            && self.sheet.engine_side != Some(self.turn())
            && self.sheet.verdict.take().is_some()
        {
            return self.begin_turn();
        }
        let history = self.sheet.game().history();
        let Some(last_own) =
            history.iter().rposition(|(before, _)| Some(before.turn()) != self.sheet.engine_side)
        else {
            return self.console.say("There is no move of yours to take back.");
        };
        (last_own..history.len()).for_each(|_| self.sheet.undo());
        self.begin_turn()
    }

    fn hint(&mut self) -> Result<()> {
        let position = self.sheet.game().position();
        let Some(mv) = self.opponent.advice(self.sheet.game()).best_move() else { return Ok(()) };
        let man = position.piece_on(mv.from()).map_or(String::new(), |man| man.role().to_string());
        self.console.say(format!(
            "Try {}, with the {man} on {}.",
            san::write(position, mv),
            mv.from()
        ))
    }

    fn list_moves(&self) -> Result<()> {
        let position = self.sheet.game().position();
        for (square, man) in position.men() {
            let own = position.legal_moves().into_iter().filter(|mv| mv.from() == square);
            let texts: Vec<_> = own.map(|mv| san::write(position, mv)).collect();
            if !texts.is_empty() {
                self.console.say(format!("  {:6} {square}: {}", man.role(), texts.join(" ")))?;
            }
        }
        Ok(())
    }

    /// As under the rules, a move that is named with a claim is played whether or not the claim
    /// holds.
    fn draw(&mut self, intended: &str) -> Result<()> {
        let asker = self.turn();
        if !matches!(intended, "" | "offer" | "claim") {
            let Some(mv) = self.read_move(intended)? else { return Ok(()) };
            self.play(mv)?;
        }
        if self.sheet.verdict.is_some() {
            return Ok(());
        } else if let Some(claim) = self.claimable() {
            return self.end(None, claim.to_string());
        }
        let refusal = if self.sheet.engine_side.is_some() {
            self.opponent
                .objection_to_draw(self.sheet.game(), !asker)
                .map(|reason| format!("Portcullis declines the draw: {reason}."))
        } else {
            let answer = self.console.ask(
                &format!("{asker} offers a draw. {}, do you accept? (yes/no) ", !asker),
                None,
            )?;
            let accepts = answer
                .is_some_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"));
            (!accepts).then(|| format!("{} declines the draw.", !asker))
        };
        match refusal {
            Some(refusal) => self.console.say(refusal),
            None => self.end(None, "Draw by agreement".into()),
        }
    }

    /// Ends the game if the mover's time has run out.
    fn flag_has_fallen(&mut self) -> Result<bool> {
        let (loser, has_fallen) = (self.turn(), self.time_left() == Some(Duration::ZERO));
        if has_fallen && self.sheet.game().position().could_mate(!loser) {
            self.end(
                Some(!loser),
                format!("{} wins on time: {loser}'s clock has run out", !loser),
            )?;
        } else if has_fallen {
            self.end(
                None,
                format!("Draw: {loser}'s clock has run out, but {} cannot mate", !loser),
            )?;
        }
        Ok(has_fallen)
    }

    fn end(&mut self, winner: Option<Color>, reason: String) -> Result<()> {
        self.sheet.verdict = Some(Verdict { winner, reason });
        self.save()?;
        self.announce()
    }

    fn begin_turn(&mut self) -> Result<()> {
        self.save()?;
        self.show()?;
        self.turn_began = Instant::now();
        Ok(())
    }

    /// A failure must not end the game: the next move tries again.
    fn save(&mut self) -> Result<()> {
        match self.file.as_mut().map(|file| file.write(&self.sheet)) {
            Some(Err(error)) => self.console.say(format!("Not saved: {error:#}.")),
            _ => Ok(()),
        }
    }

    /// Whatever is not in a file is left on the screen.
    fn leave(&mut self) -> Result<()> {
        let saved =
            self.file.as_mut().map(|file| file.write(&self.sheet).map(|()| file.path.display()));
        if let Some(Ok(path)) = saved {
            return self.console.say(format!("The game is saved in {path}."));
        }
        if !self.sheet.game().history().is_empty() {
            self.console.say(format!("\n{}", self.sheet.to_record().to_string().trim_end()))?;
        }
        saved.transpose().map(drop)
    }

    /// The engine replies at once, so the board is not drawn for its turn.
    fn show(&self) -> Result<()> {
        if self.is_engines_turn() {
            return Ok(());
        }
        let near_side = self.sheet.engine_side.map_or(Color::White, |engine| !engine);
        self.console.say(board::draw(
            &self.sheet,
            if self.is_flipped { !near_side } else { near_side },
            self.console.has_color,
        ))?;
        self.announce()
    }

    fn announce(&self) -> Result<()> {
        if let Some(verdict) = &self.sheet.verdict {
            let result = self.sheet.to_record().result;
            return self.console.say(format!(
                "{}. {result}\nType 'undo' to take back a move, or 'quit'.",
                verdict.reason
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

    /// On the mover's clock, if it is running.
    fn time_left(&self) -> Option<Duration> {
        let at_start =
            self.sheet.time_left(self.turn()).filter(|_| self.sheet.verdict.is_none())?;
        Some(at_start.saturating_sub(self.turn_began.elapsed()))
    }

    fn turn(&self) -> Color {
        self.sheet.game().position().turn()
    }

    fn is_engines_turn(&self) -> bool {
        self.sheet.verdict.is_none() && self.sheet.engine_side == Some(self.turn())
    }

    fn move_label(&self) -> String {
        format!(
            "{}{}",
            self.sheet.game().position().move_number(),
            if self.turn() == Color::White { "." } else { "..." }
        )
    }
}
