//! `portcullis drill`: practises the puzzles of a file, and keeps the progress in it.

mod file;

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub use file::DeckFile;
use portcullis_coach::Coach;
use portcullis_coach::drill::{Date, Exercise, Grade, Puzzle};
use portcullis_coach::play::{COACH_NODES, GameState, Start, read_move};
use portcullis_engine::chess::Game;
use portcullis_engine::file::check_writable;

use crate::play::{Console, draw_board};

const HELP: &str = "Type a move, or: hint, answer, skip, board, quit.";

/// Practises the puzzles that `report --puzzles` writes, each when it is due
#[derive(clap::Args)]
pub struct Drill {
    /// The PGN file of puzzles, in which the progress is kept
    file: PathBuf,
}

struct Session<'a> {
    file: DeckFile<'a>,
    console: Console,
    coach: Coach,
    today: Date,
}

/// How a puzzle was left.
enum Exit {
    Finished,
    Skipped,
    Quit,
}

impl Drill {
    pub fn run(&self) -> Result<()> {
        let (file, path) = (DeckFile(&self.file), self.file.display());
        let deck = file.read()?;
        for warning in &deck.warnings {
            crate::warn(format_args!("{path}: {}", warning.replace(char::is_control, "?")));
        }
        let total = deck.puzzles().count();
        ensure!(
            total > 0,
            "{path} holds no puzzle; 'portcullis report GAMES --puzzles FILE' writes some"
        );
        check_writable(&self.file)
            .with_context(|| format!("cannot keep the progress in {path}"))?;
        let today = chrono::Local::now().date_naive();
        let coach = Coach::new(COACH_NODES)?;
        let mut session = Session { file, console: Console::new(), coach, today };
        let due = deck.due(today);
        if !due.is_empty() {
            session.console.say(format_args!("Due today: {} of {total}. {HELP}", due.len()))?;
            session.practise(due)?;
        }
        let deck = session.file.read()?;
        session.console.say(match (deck.due(today).len(), deck.next_due()) {
            (0, Some(date)) => format!("Nothing more is due until {date}."),
            (left, _) => format!("Still due today: {left}."),
        })
    }
}

impl Session<'_> {
    /// A puzzle that was failed comes once more at the end, which does not count.
    fn practise(&mut self, due: Vec<Puzzle>) -> Result<()> {
        let count = due.len();
        let mut queue: VecDeque<_> = (1..).map(Some).zip(due).collect();
        let (mut tried, mut solved) = (0, 0);
        while let Some((number, puzzle)) = queue.pop_front() {
            let place =
                number.map_or("Once more".into(), |number| format!("Puzzle {number} of {count}"));
            let title = puzzle.title().map_or(String::new(), |title| format!(": {title}"));
            self.console.say(format_args!("\n{place}{title}"))?;
            let mut exercise = Exercise::new(puzzle.clone());
            let exit = self.ask(&puzzle, &mut exercise)?;
            let grade = exercise.grade();
            if number.is_some() && (matches!(exit, Exit::Finished) || grade == Grade::Failed) {
                let due = self.file.change(|deck| deck.grade(&puzzle, grade, self.today))?;
                if let Some(due) = due {
                    self.console.say(format_args!("It is due again on {due}."))?;
                }
                tried += 1;
                solved += usize::from(grade == Grade::Solved);
            }
            match exit {
                Exit::Finished if number.is_some() && grade == Grade::Failed => {
                    queue.push_back((None, puzzle));
                }
                Exit::Quit => break,
                _ => {}
            }
        }
        self.console.say(format_args!("\nYou solved {solved} of {tried} at the first try."))
    }

    fn ask(&mut self, puzzle: &Puzzle, exercise: &mut Exercise) -> Result<Exit> {
        let game = Game::new(*puzzle.position());
        let mut state = GameState::new(Start::After(game.clone()), None);
        state.engine_side = None;
        let board = draw_board(&state, game.position().turn(), self.console.has_color);
        self.console.say(format_args!("{board}\n{}", exercise.question()))?;
        loop {
            let Some(line) = self.console.ask("> ", None)? else { return Ok(Exit::Quit) };
            let (reply, is_finished) = match line.trim().to_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(Exit::Quit),
                "skip" | "next" => return Ok(Exit::Skipped),
                "" | "help" | "?" => (HELP.to_owned(), false),
                "board" => (board.clone(), false),
                "hint" => (exercise.hint(), false),
                "answer" | "solution" => (exercise.answer(), true),
                _ => match read_move(&game, &line) {
                    Ok(mv) => {
                        let attempt = exercise.attempt(&mut self.coach, mv);
                        (attempt.text, attempt.solves)
                    }
                    Err(error) => (format!("{error}. {HELP}"), false),
                },
            };
            self.console.say(reply)?;
            if is_finished {
                return Ok(Exit::Finished);
            }
        }
    }
}
