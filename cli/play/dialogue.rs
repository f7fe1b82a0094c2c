//! Puts typed lines to the coached game, and prints what comes of them.
//!
//! `post_mortem` has what follows a game, and `saving` keeps it safe.

use std::thread;

use anyhow::Result;
use portcullis_coach::Hint;
use portcullis_coach::play::{
    Awaiting, CoachedGame, Event, GameState, HintStep, Preferences, Refusal, Request, split_command,
};
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::{fen, san};

use super::console::Console;
use super::profile::Profile;
use super::save::SaveFile;
use super::saving::Autosave;
use super::{board, lists, post_mortem};

const HELP: &str = "\
Type a move, such as e4, Nf3, exd5, O-O or e8=Q. You can also name both squares, g1f3,
or use words: knight to f3, castle long.
K is the king, Q the queen, R a rook, B a bishop and N a knight; a pawn has no letter.
Help with the game
  hint     suggest an idea; again, the piece to move; again, the move
  why      explain each side's last move; 'why Nc3' judges that move without playing it
  threats  show what your opponent is about to win
  eval     say who stands better, and count the material
  moves    list the legal moves; 'moves g1' lists those of one piece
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

const RETRY_HELP: &str = "Find a better move, or type 'hint', 'answer' or 'skip'.";

pub struct Dialogue {
    coached: CoachedGame,
    autosave: Autosave,
    console: Console,
    profile: Profile,
    is_flipped: bool,
}

impl Dialogue {
    /// Plays until the person leaves.
    pub fn hold(
        state: GameState,
        file: Option<SaveFile>,
        mut preferences: Preferences,
        profile: Profile,
        console: Console,
    ) -> Result<()> {
        preferences.is_paced &= console.is_terminal();
        let autosave = Autosave::new(file)?;
        let (coached, events) = CoachedGame::begin(state, preferences)?;
        let mut dialogue = Self { coached, autosave, console, profile, is_flipped: false };
        dialogue.run(events).inspect_err(|_| dialogue.autosave.rescue())
    }

    fn run(&mut self, first_events: Vec<Event>) -> Result<()> {
        self.console.say("Type a move such as e4 or Nf3, or 'help'.")?;
        if self.coached.preferences().warns_of_blunders {
            self.console.say(
                "The coach will stop you after a blunder. Ask it for a 'hint', 'why' or 'threats'.",
            )?;
        }
        self.autosave.mention_rescued_game(&self.console)?;
        // The end of a game that was over when it was opened is no news for the rating.
        let profile = std::mem::take(&mut self.profile);
        self.present(first_events)?;
        self.profile = profile;
        loop {
            if self.coached.awaiting() == Awaiting::Engine {
                thread::sleep(self.coached.due_in().unwrap_or_default());
                self.proceed()?;
                continue;
            }
            let line = self.console.ask(&self.prompt(), self.coached.time_left())?;
            self.proceed()?;
            match line {
                Some(line) if !is_farewell(&line) => self.obey(&line)?,
                _ => return self.autosave.leave(&self.console),
            }
        }
    }

    fn prompt(&self) -> String {
        let label = move_label(self.coached.shown().game());
        match self.coached.awaiting() {
            Awaiting::TakeBack => "Take it back? (yes/no/why) ".into(),
            Awaiting::DrawAnswer => "(yes/no) ".into(),
            Awaiting::Attempt => format!("retry {label} "),
            Awaiting::Nothing => "> ".into(),
            Awaiting::Move | Awaiting::Engine => format!("{label} "),
        }
    }

    /// Deals with the commands that concern only the screen and files.
    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = split_command(line);
        let awaiting = self.coached.awaiting();
        let game = self.coached.shown().game();
        match (word.as_str(), rest) {
            _ if awaiting == Awaiting::TakeBack && self.declines_stop(line) => {
                self.console.put_back(line.to_owned());
                self.request(Request::No)
            }
            ("" | "help" | "?", "") if awaiting == Awaiting::Attempt => {
                self.console.say(RETRY_HELP)
            }
            ("", _) => Ok(()),
            ("help" | "?", "") => self.console.say(HELP),
            ("board", "") => self.show(),
            ("flip", "") => {
                self.is_flipped = !self.is_flipped;
                self.show()
            }
            ("pgn", "") => {
                self.console.say(self.coached.state().to_record().to_string().trim_end())
            }
            ("fen", "") => self.console.say(fen::write(game.position())),
            ("help" | "?" | "board" | "flip" | "pgn" | "fen" | "quit" | "exit", _) => {
                self.console.say(Refusal::takes_nothing(&word))
            }
            ("moves", _) => self.console.say(lists::moves(game.position(), rest)),
            ("save", _) => self.console.say(self.autosave.save_as(rest)),
            ("review", _) if self.coached.state().result.is_none() => {
                self.refuse(&Refusal::NotOver)
            }
            ("review", _) => {
                let path = self.autosave.path();
                post_mortem::write_page(&mut self.coached, rest, path.as_deref(), &self.console)
            }
            _ => match line.parse() {
                Ok(request) => self.request(request),
                Err(refusal) => self.refuse(&refusal),
            },
        }
    }

    /// A script cannot know that the coach will ask, so in a pipe any other line means no.
    fn declines_stop(&self, line: &str) -> bool {
        use Request::{No, Undo, Why, Yes};
        !self.console.is_terminal() && !matches!(line.parse(), Ok(Yes | Undo | No | Why(None)))
    }

    fn request(&mut self, request: Request) -> Result<()> {
        if matches!(request, Request::Moments | Request::Retry(_)) {
            post_mortem::warn_of_review(&self.coached, &self.console)?;
        }
        let events = self.coached.request(request);
        self.present(events)
    }

    fn proceed(&mut self) -> Result<()> {
        let events = self.coached.proceed();
        self.present(events)
    }

    fn present(&mut self, events: Vec<Event>) -> Result<()> {
        match events.first() {
            Some(Event::NewGame) => self.autosave.begin_next_file("The new game", &self.console)?,
            Some(Event::Copied) => self.autosave.begin_next_file("Its copy", &self.console)?,
            _ => {}
        }
        self.autosave.save(&self.coached, &self.console)?;
        events.iter().try_for_each(|event| self.tell(event))
    }

    fn tell(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::NewGame => Ok(()),
            // An engine that replies at once has no board drawn for its turn.
            Event::Turn if self.is_reply_instant() => Ok(()),
            Event::Turn => self.draw_board(),
            Event::Claimable(ending) => {
                self.console.say(format!("Type 'draw' if you want to claim this. {ending}."))
            }
            Event::Ended { .. } => {
                self.console.say(event)?;
                self.rate()?;
                let is_saved = self.autosave.path().is_some();
                post_mortem::conclude(&mut self.coached, is_saved, &self.console)
            }
            Event::Blunder(_) => self.draw_board().and_then(|()| self.console.say(event)),
            Event::Hint { hint, step } => self.console.say(self.hint_text(event, hint, *step)),
            Event::Standing(_) => {
                let sums = lists::material(self.coached.shown().game().position());
                self.console.say(format!("{event}\n{sums}"))
            }
            Event::Moment { .. } => {
                self.draw_board()?;
                self.console.say(format!("{event}\n{RETRY_HELP}"))
            }
            Event::MomentLeft { was_last } => self.console.say(match was_last {
                true => "That was the last moment. Type 'new' to play again.",
                false => "Type 'retry' for the next moment.",
            }),
            Event::Refused { refusal } => self.refuse(refusal),
            _ => self.console.say(event),
        }
    }

    fn rate(&mut self) -> Result<()> {
        match (self.profile.count(&mut self.coached), self.profile.rating.estimate()) {
            (Ok(true), Some(rating)) => self.console.say(format!("Your rating is now {rating}.")),
            (Err(error), _) => self.console.say(format!("Your rating is not updated: {error:#}.")),
            _ => Ok(()),
        }
    }

    fn refuse(&self, refusal: &Refusal) -> Result<()> {
        self.console.say(match refusal {
            Refusal::Move(error @ san::Error::Unreadable(_)) => {
                format!("{error} or a command. Type 'help' for both.")
            }
            Refusal::GameOver => {
                format!("{refusal} Type 'new', 'review', 'undo', 'help' or 'quit'.")
            }
            Refusal::NotOver => format!("{refusal} To end it now, type 'resign'."),
            Refusal::Unanswered => "Type 'yes' to choose another move, or 'no' to play on.".into(),
            _ => refusal.to_string(),
        })
    }

    /// A script cannot ask again, so in a pipe one hint during the game gives the move.
    fn hint_text(&self, event: &Event, hint: &Hint, step: HintStep) -> String {
        let position = self.coached.shown().game().position();
        let from = hint.mv.from();
        match (step, position.piece_on(from)) {
            (_, Some(piece))
                if !self.console.is_terminal() && self.coached.awaiting() == Awaiting::Move =>
            {
                format!(
                    "Try {}, with the {} on {from}.",
                    san::write(position, hint.mv),
                    piece.role()
                )
            }
            (HintStep::Idea, _) => format!("{event} ('hint' again names the piece.)"),
            (HintStep::Piece, _) => format!("{event} ('hint' again gives the move.)"),
            (HintStep::Answer, _) => event.to_string(),
        }
    }

    fn is_reply_instant(&self) -> bool {
        self.coached.awaiting() == Awaiting::Engine && !self.coached.preferences().is_paced
    }

    fn show(&self) -> Result<()> {
        self.draw_board()?;
        self.coached.notices().iter().try_for_each(|notice| self.console.say(notice))
    }

    fn draw_board(&self) -> Result<()> {
        let state = self.coached.shown();
        let near_side = state.engine_side.map_or(Color::White, |engine| !engine);
        let bottom = if self.is_flipped { !near_side } else { near_side };
        self.console.say(board::draw(state, bottom, self.console.has_color))
    }
}

fn is_farewell(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

/// The number of the next move: `12.` or `12...`.
fn move_label(game: &Game) -> String {
    let dots = if game.position().turn() == Color::White { "." } else { "..." };
    format!("{}{dots}", game.position().move_number())
}
