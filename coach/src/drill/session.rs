//! A run of puzzles: their order, the count, and what has yet to be stored.

use std::collections::VecDeque;
use std::io;

use super::examiner::Examiner;
use super::exercise::Exercise;
use super::messages::{Attempt, DrillTally, Question, Solution};
use super::{Date, Deck, Grade, Puzzle};
use crate::Explanation;
use crate::play::read_move;
use portcullis_engine::chess::{Color, Game};
use portcullis_engine::notation::san;

/// Asks puzzles one after another. A puzzle that was failed comes once more at the end.
///
/// It holds no deck, since another program may change that meanwhile. Whenever it
/// [has news](Session::has_news), read the deck afresh and let it [store](Session::store) them. It
/// searches on the caller's thread, as a [`Coach`](crate::Coach) does.
pub struct Session {
    examiner: Examiner,
    /// Each with its number, which one that comes once more lacks.
    waiting: VecDeque<(Option<usize>, Puzzle)>,
    current: Option<Current>,
    news: Vec<(Puzzle, Change)>,
    tally: DrillTally,
}

struct Current {
    /// As the deck has it.
    puzzle: Puzzle,
    exercise: Exercise,
    /// Whether it has come once more.
    is_repeat: bool,
    /// Whether it is among those that are done.
    is_counted: bool,
}

enum Change {
    Graded(Grade),
    Deleted,
}

impl Session {
    /// It spends about `nodes` on each position that it searches.
    pub fn new(puzzles: Vec<Puzzle>, nodes: u64) -> io::Result<Self> {
        Ok(Self {
            examiner: Examiner::new(nodes)?,
            tally: DrillTally { total: puzzles.len(), ..DrillTally::default() },
            waiting: (1..).map(Some).zip(puzzles).collect(),
            current: None,
            news: Vec::new(),
        })
    }

    /// Begins the next puzzle, if there is one. A puzzle that is left unsolved is skipped.
    pub fn next_puzzle(&mut self) -> io::Result<Option<Question>> {
        match self.current.take() {
            Some(Current { is_counted: false, .. }) => {
                self.tally.skipped += 1;
                self.tally.done += 1;
            }
            Some(Current { puzzle, exercise, is_repeat: false, .. })
                if exercise.is_over() && exercise.grade() == Grade::Failed =>
            {
                self.waiting.push_back((None, puzzle));
            }
            _ => {}
        }
        let Some((number, puzzle)) = self.waiting.pop_front() else { return Ok(None) };
        let exercise = Exercise::begin(puzzle.clone(), &mut self.examiner);
        let (question, is_repeat) = (exercise.question(number), number.is_none());
        self.current = Some(Current { puzzle, exercise, is_repeat, is_counted: is_repeat });
        Ok(Some(question))
    }

    /// Tries a move in any spelling, if a puzzle is open. One that cannot be played costs nothing.
    pub fn attempt(&mut self, text: &str) -> Option<Result<Attempt, san::Error>> {
        self.with_open_puzzle(|exercise, examiner| {
            read_move(exercise.game(), text).map(|mv| exercise.attempt(examiner, mv))
        })
    }

    /// Says which piece to move, if a puzzle is open.
    pub fn hint(&mut self) -> Option<Explanation> {
        self.with_open_puzzle(|exercise, _| exercise.hint())
    }

    /// Fails the open puzzle, if there is one, and tells its answer.
    pub fn give_up(&mut self) -> Option<Solution> {
        self.with_open_puzzle(Exercise::give_up)
    }

    /// A try is graded once: as soon as it fails, so that leaving does not undo that, or else when
    /// it is over.
    fn with_open_puzzle<T>(
        &mut self,
        act: impl FnOnce(&mut Exercise, &mut Examiner) -> T,
    ) -> Option<T> {
        let current = self.current.as_mut().filter(|current| !current.exercise.is_over())?;
        let outcome = act(&mut current.exercise, &mut self.examiner);
        let grade = current.exercise.grade();
        if !current.is_counted && (grade == Grade::Failed || current.exercise.is_over()) {
            current.is_counted = true;
            self.news.push((current.puzzle.clone(), Change::Graded(grade)));
            self.tally.done += 1;
            match grade {
                Grade::Solved => self.tally.solved += 1,
                Grade::Helped => self.tally.helped += 1,
                Grade::Failed => self.tally.failed += 1,
            }
        }
        Some(outcome)
    }

    /// [Deletes](Deck::delete) the current puzzle, whether it is open or over.
    pub fn delete(&mut self) {
        let Some(Current { puzzle, is_counted, .. }) = self.current.take() else { return };
        self.news.push((puzzle, Change::Deleted));
        self.tally.deleted += 1;
        self.tally.done += usize::from(!is_counted);
    }

    /// Whether there is anything to [store](Session::store).
    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    /// Puts what has happened since the last call into a deck. Returns the day on which the puzzle
    /// that was graded is due again, if there was one and the deck still has it.
    pub fn store(&mut self, deck: &mut Deck, today: Date) -> Option<Date> {
        let mut due = None;
        for (puzzle, change) in self.news.drain(..) {
            match change {
                Change::Graded(grade) => due = deck.grade(&puzzle, grade, today),
                Change::Deleted => deck.delete(&puzzle, today),
            }
        }
        due
    }

    /// How it has gone so far.
    pub fn tally(&self) -> DrillTally {
        self.tally
    }

    /// The current puzzle, as it stands on the board.
    pub fn game(&self) -> Option<&Game> {
        Some(self.current.as_ref()?.exercise.game())
    }

    /// For a puzzle that is over, the game to play on from and the solver's side, who is to move.
    /// There is none if the game has ended.
    pub fn play_on(&self) -> Option<(Game, Color)> {
        self.current.as_ref()?.exercise.play_on()
    }
}
