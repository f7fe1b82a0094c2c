//! The course of a game: whose turn it is, what they say, and what follows.
//!
//! This module reads commands and plays moves. `endings` has the ways to end a game, `coaching` the
//! help during it, `key_moments` and `aftermath` what follows it, and `saving` keeps it safe.

mod aftermath;
mod coaching;
mod endings;
mod key_moments;
mod saving;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portcullis_engine::chess::{Color, Game, Move};
use portcullis_engine::coach::{Coach, Review};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::{fen, san};

use super::console::Console;
use super::opponent::Opponent;
use super::save::SaveFile;
use super::sheet::Sheet;
use super::{board, typed};
use coaching::Hints;
use saving::Farewell;

/// What the coach spends on a position.
const COACH_NODES: u64 = 150_000;

const HELP: &str = "\
Type a move, such as e4, Nf3, exd5, O-O or e8=Q. You can also name both squares, g1f3,
or use words: knight to f3, castle long.
K is the king, Q the queen, R a rook, B a bishop and N a knight; a pawn has no letter.
Help with the game
  hint     suggest an idea; again, the man to move; again, the move
  why      explain each side's last move
  threats  show what your opponent is about to win
  eval     say who stands better, and count the material
  moves    list the legal moves; 'moves g1' lists those of one man
  coach    turn warnings after a blunder on or off
  undo     take back your last move
The board
  board    show it again
  flip     turn it round
  pgn      show the game so far
  fen      show the position as FEN
Ending the game
  draw     offer a draw, or claim one; 'draw Nf3' claims one that this move brings about
  resign   give up
  save     'save game.pgn' keeps the game in a file from now on
  quit     leave
After it
  moments  list the key moments; 'retry 1' plays the first one again
  review   write a page about the game, to open in a browser
  new      play again; 'new 1200' chooses the level";

/// How the person wants to play, apart from what a saved game records.
#[derive(Clone, Copy)]
pub struct Preferences {
    pub warns_of_blunders: bool,
    /// Whether the engine takes a person's time, at a terminal.
    pub is_paced: bool,
}

pub struct Dialogue {
    sheet: Sheet,
    file: Option<SaveFile>,
    farewell: Farewell,
    console: Console,
    opponent: Opponent,
    coach: Coach,
    preferences: Preferences,
    is_flipped: bool,
    is_leaving: bool,
    turn_began: Instant,
    /// The hints of this turn.
    hints: Hints,
    /// Whether a hint was given or a move taken back in this game.
    had_help: bool,
    /// The opening that was last named.
    opening: Option<Opening>,
    /// Of the game as it stands, once that is needed.
    review: Option<Review>,
    /// The key moment that `retry` alone goes to.
    next_moment: usize,
}

impl Dialogue {
    pub fn new(sheet: Sheet, file: Option<SaveFile>, mut preferences: Preferences) -> Result<Self> {
        let console = Console::new();
        preferences.is_paced &= console.is_terminal();
        Ok(Self {
            opponent: Opponent::new(&sheet, preferences.is_paced)?,
            coach: Coach::new(COACH_NODES)?,
            farewell: Farewell::on_interrupt()?,
            sheet,
            file,
            console,
            preferences,
            is_flipped: false,
            is_leaving: false,
            turn_began: Instant::now(),
            hints: Hints::default(),
            had_help: false,
            opening: None,
            review: None,
            next_moment: 0,
        })
    }

    pub fn run(mut self) -> Result<()> {
        self.console.say("Type a move such as e4 or Nf3, or 'help'.")?;
        if self.preferences.warns_of_blunders {
            self.console.say(
                "The coach will stop you after a blunder. Ask it for a 'hint', 'why' or 'threats'.",
            )?;
        }
        self.begin_turn()?;
        while !self.is_leaving {
            if self.is_engines_turn() {
                self.engine_turn()?;
                continue;
            }
            let prompt = match self.sheet.verdict {
                Some(_) => "> ".to_owned(),
                None => format!("{} ", move_label(self.sheet.game())),
            };
            let line = self.ask(&prompt, self.time_left())?;
            self.flag_has_fallen()?;
            self.obey(&line.unwrap_or_default())?;
        }
        self.leave()
    }

    /// The next line, or `None` if the person wants to leave.
    fn ask(&mut self, prompt: &str, time_left: Option<Duration>) -> Result<Option<String>> {
        let line = self.console.ask(prompt, time_left)?;
        self.is_leaving =
            line.as_deref().is_none_or(|line| matches!(command(line).0.as_str(), "quit" | "exit"));
        Ok(line.filter(|_| !self.is_leaving))
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = command(line);
        let is_over = self.sheet.verdict.is_some();
        match word.as_str() {
            "" => Ok(()),
            "help" | "?" => self.console.say(HELP),
            "board" => self.show(),
            "flip" => {
                self.is_flipped = !self.is_flipped;
                self.show()
            }
            "pgn" => self.console.say(self.sheet.to_record().to_string().trim_end()),
            "fen" => self.console.say(fen::write(self.sheet.game().position())),
            "undo" | "takeback" => self.undo(),
            "save" => self.save_as(rest),
            "why" => self.explain(rest),
            "eval" => self.evaluate(),
            "coach" => self.switch_coach(rest),
            "moments" if is_over => self.list_moments(),
            "retry" if is_over => self.retry(rest),
            "review" if is_over => self.write_page(rest),
            "new" if is_over => self.new_game(rest),
            _ if is_over => self
                .console
                .say("The game is over. Type 'new', 'review', 'undo', 'help' or 'quit'."),
            "moments" | "retry" | "review" | "new" => self.console.say(format!(
                "'{word}' is for when the game is over. To end it now, type 'resign'."
            )),
            "hint" => self.hint(),
            "threats" | "threat" => self.show_threat(),
            "moves" => self.list_moves(self.sheet.game(), rest),
            "draw" => self.draw(rest),
            "resign" => self.resign(),
            _ => {
                self.read_move(self.sheet.game(), line)?.map_or(Ok(()), |mv| self.persons_move(mv))
            }
        }
    }

    /// Explains any text that is not a legal move.
    fn read_move(&self, game: &Game, text: &str) -> Result<Option<Move>> {
        match san::read_in_game(game, &typed::notation(text)) {
            Ok(mv) => return Ok(Some(mv)),
            Err(error @ san::Error::Unreadable(_)) => {
                self.console.say(format!("{error} or a command. Type 'help' for both."))?
            }
            Err(error) => self.console.say(format!("{error}."))?,
        }
        Ok(None)
    }

    fn persons_move(&mut self, mv: Move) -> Result<()> {
        self.sheet.play(mv, self.turn_began.elapsed());
        if self.preferences.warns_of_blunders && self.regrets_blunder()? {
            self.had_help = true;
            self.sheet.undo();
            self.console.say("Taken back. Choose another move, or type 'hint'.")?;
        }
        if self.is_leaving { Ok(()) } else { self.begin_turn() }
    }

    fn engine_turn(&mut self) -> Result<()> {
        if self.engine_ends_game()? {
            return Ok(());
        }
        let mv = self
            .opponent
            .choose_move(&self.sheet)
            .context("the engine has no move in a game that is not over")?;
        if !self.flag_has_fallen()? {
            let text = san::write(self.sheet.game().position(), mv);
            self.console
                .say(format!("Portcullis plays {} {text}", move_label(self.sheet.game())))?;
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
        self.sheet.go_back_to(last_own);
        self.had_help = true;
        self.begin_turn()
    }

    /// Follows any change of the position.
    fn begin_turn(&mut self) -> Result<()> {
        self.hints = Hints::default();
        self.review = None;
        self.save()?;
        self.name_opening()?;
        self.show()?;
        self.conclude()?;
        self.turn_began = Instant::now();
        Ok(())
    }

    /// An engine that replies at once has no board drawn for its turn.
    fn show(&self) -> Result<()> {
        if !self.is_engines_turn() {
            self.draw_board(&self.sheet)?;
            self.announce()
        } else if self.preferences.is_paced {
            self.draw_board(&self.sheet)
        } else {
            Ok(())
        }
    }

    fn draw_board(&self, sheet: &Sheet) -> Result<()> {
        let near_side = sheet.engine_side.map_or(Color::White, |engine| !engine);
        let bottom = if self.is_flipped { !near_side } else { near_side };
        self.console.say(board::draw(sheet, bottom, self.console.has_color))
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
}

/// The first word of a line in lower case, and the rest.
fn command(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

/// The number of the next move: `12.` or `12...`.
fn move_label(game: &Game) -> String {
    let dots = if game.position().turn() == Color::White { "." } else { "..." };
    format!("{}{dots}", game.position().move_number())
}
