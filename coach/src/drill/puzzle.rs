//! A puzzle, which is any game that starts from a position and has a move to find.
//!
//! ```text
//! 13... Qd8 {[%puzzle habit=MissedFork]} 14. Nc7+ {The reason.} (14. Nf4 $4 {The game's move.})
//! (14. Bb5+ $1 {As good.}) 14... Kd7
//! ```
//!
//! The command `[%puzzle]` stands before the move to find. Without it, that is the first move, or
//! the second where the record shows that the first is the opponent's. All but the progress is in
//! the movetext, since a Lichess study drops the tags that it does not know.

use super::progress::{self, Progress};
use super::{Date, tags};
use crate::Mark;
use crate::notes::{comment_pieces, comment_words, merge_lines, merge_tags};
use crate::players::is_set_puzzle;
use portcullis_engine::chess::{Color, Game, Move, Piece, Position, Role, Square};
use portcullis_engine::notation::pgn::{Item, Outcome, Record};

/// The command's name, and how its field for the habit begins.
const COMMAND: &str = "puzzle";
const HABIT_FIELD: &str = "habit=";
/// A game at odds starts with at least so many pieces.
const PIECES_AT_ODDS: usize = 24;
/// More plies than these are a game from a position, rather than a solution.
const LONGEST_SOLUTION: usize = 30;

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A puzzle that Portcullis set, or that has been practised.
    OwnPuzzle,
    /// A position and a few moves, which can be practised.
    Puzzle,
    /// A game that was played, from any start.
    Game,
    /// No move.
    Nothing,
}

impl Content {
    /// It searches nothing.
    pub fn of(record: &Record) -> Self {
        let has_clock = |text: &str| text.contains("[%clk");
        let is_practised = progress::TAGS.iter().any(|name| record.tag(name).is_some());
        if Item::moves(&record.items).next().is_none() {
            Self::Nothing
        } else if is_own(record) || is_practised && record.tag("FEN").is_some() {
            Self::OwnPuzzle
        } else if is_starting_array(&record.start)
            || Item::moves(&record.items).count() > LONGEST_SOLUTION
            || record.items.iter().filter_map(Item::comment).any(has_clock)
        {
            Self::Game
        } else {
            Self::Puzzle
        }
    }
}

/// Whether Portcullis set it. The command outlasts the tag in a Lichess study.
fn is_own(record: &Record) -> bool {
    is_set_puzzle(record) || command_in(record).is_some()
}

/// The comment that stands before the move to find.
pub fn command(habit: Option<&str>) -> Item {
    Item::Comment(format!("[%{COMMAND} {HABIT_FIELD}{}]", habit.unwrap_or_default()))
}

/// How many plies come before the command, and its argument.
fn command_in(record: &Record) -> Option<(usize, &str)> {
    record.items.iter().enumerate().find_map(|(index, item)| {
        let argument = comment_pieces(item.comment()?).find_map(|piece| piece.argument(COMMAND))?;
        Some((Item::moves(&record.items[..index]).count(), argument))
    })
}

/// Whether no piece has left home, as at the start of chess, of Chess960 or of a game at odds.
fn is_starting_array(position: &Position) -> bool {
    let is_at_home = |(square, piece): (Square, Piece)| {
        let rank = u8::from(piece.role() == Role::Pawn);
        square.rank() == if piece.color() == Color::White { rank } else { 7 - rank }
    };
    position.occupied().len() >= PIECES_AT_ODDS && position.men().all(is_at_home)
}

/// Whether a puzzle that does not say where it begins shows its first move to be the opponent's, as
/// those of Lichess, Chess.com and ChessTempo do.
fn opponent_moves_first(record: &Record, line: &[Move]) -> bool {
    let second = !record.start.turn();
    let says = |name: &str, value: &str| {
        record.tag(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
    };
    let has_last_word = line.len().is_multiple_of(2)
        && (record.result == Outcome::Win(second)
            || says("Orientation", &second.to_string())
            || record.game().position().is_checkmate());
    let is_blamed = mark_of(&record.items).is_some_and(|mark| mark.severity() > 0);
    line.len() > 1 && (has_last_word || is_blamed || says(&second.to_string(), "solver"))
}

/// A position, and the move to find in it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) record: Record,
    /// The main line, which goes on beyond the lead-in.
    moves: Vec<Move>,
    /// How many of them are played before the solver is asked.
    lead_in: usize,
    position: Position,
}

impl Puzzle {
    /// A whole game is no puzzle, even where it has a `FEN` tag, as in Chess960.
    pub(super) fn read(record: Record) -> Option<Self> {
        if is_starting_array(&record.start) && Content::of(&record) != Content::OwnPuzzle {
            return None;
        }
        let moves: Vec<_> = Item::moves(&record.items).map_while(|mv| mv).collect();
        let lead_in = match command_in(&record) {
            Some((plies, _)) => plies,
            None => usize::from(!is_own(&record) && opponent_moves_first(&record, &moves)),
        };
        Self::beginning_at(record, moves, lead_in)
    }

    fn beginning_at(record: Record, moves: Vec<Move>, lead_in: usize) -> Option<Self> {
        moves.get(lead_in)?;
        let position = moves[..lead_in].iter().fold(record.start, |before, &mv| before.after(mv));
        Some(Self { record, moves, lead_in, position })
    }

    /// The same with its first move as the opponent's, if the record leaves that open.
    pub(super) fn one_ply_later(&self) -> Option<Self> {
        let is_open = self.lead_in == 0 && !self.is_own();
        is_open.then(|| Self::beginning_at(self.record.clone(), self.moves.clone(), 1))?
    }

    /// Whether Portcullis set it, and so has searched its error.
    pub(super) fn is_own(&self) -> bool {
        is_own(&self.record)
    }

    /// The position, in which the solver is to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that lead to the position, as far as they are known.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.record.start);
        self.moves[..self.lead_in].iter().for_each(|&mv| game.play(mv));
        game
    }

    /// The answer as the file gives it, and the play that follows it.
    pub fn line(&self) -> &[Move] {
        &self.moves[self.lead_in..]
    }

    /// Where it comes from.
    pub fn title(&self) -> Option<String> {
        let title = ["ChapterName", "Event"].iter().find_map(|name| self.record.known_tag(name))?;
        Some(title.replace(char::is_control, " "))
    }

    /// The stored name of the habit that its error counted for in the report.
    pub fn habit(&self) -> Option<&str> {
        let mut fields = command_in(&self.record)?.1.split_whitespace();
        fields.find_map(|field| field.strip_prefix(HABIT_FIELD)).filter(|name| !name.is_empty())
    }

    /// Whose error it is made from.
    pub fn player(&self) -> Option<&str> {
        self.played().and(self.record.known_tag(&self.position.turn().to_string()))
    }

    /// The latest, should there be several tags.
    pub(super) fn progress(&self) -> Option<Progress> {
        let values = tags::values(&self.record, progress::TAG);
        values.filter_map(Progress::read).max_by_key(Progress::recency)
    }

    pub(super) fn deleted_on(&self) -> Option<Date> {
        let values = tags::values(&self.record, progress::DELETED_TAG);
        values.filter_map(tags::deletion).map(|(day, _)| day).max()
    }

    /// Whether it was deleted, and no copy has been practised since.
    pub(super) fn is_deleted(&self) -> bool {
        self.deleted_on().is_some_and(|day| self.progress().is_none_or(|it| it.last <= day))
    }

    /// One puzzle with the notes and variations of two, unless they reach their position by
    /// different moves. The progress is left to the caller.
    pub(super) fn merged_with(&self, other: &Self) -> Option<Self> {
        let (longer, shorter) =
            if other.lead_in > self.lead_in { (other, self) } else { (self, other) };
        let (before, shared) = longer.moves.split_at(longer.lead_in - shorter.lead_in);
        let start = before.iter().fold(longer.record.start, |position, &mv| position.after(mv));
        if start.key() != shorter.record.start.key()
            || !shared.starts_with(&shorter.moves[..shorter.lead_in])
        {
            return None;
        }
        let mut more = shorter.record.clone();
        more.tags
            .retain(|(name, _)| !progress::TAGS.iter().any(|it| it.eq_ignore_ascii_case(name)));
        more.items.splice(..0, before.iter().map(|&mv| Item::Move(Some(mv))));
        let mut record = longer.record.clone();
        merge_tags(&mut record, &more);
        tags::merge_text(&mut record, &shorter.record);
        record.items = merge_lines(std::mem::take(&mut record.items), &more.items);
        let moves = Item::moves(&record.items).map_while(|mv| mv).collect();
        Self::beginning_at(record, moves, longer.lead_in)
    }

    /// The items before one move of the line, counted from the answer, and those from it on.
    fn split_at(&self, ply: usize) -> (&[Item], &[Item]) {
        let items = &self.record.items;
        let mut places = (0..items.len()).filter(|&index| matches!(items[index], Item::Move(_)));
        items.split_at(places.nth(self.lead_in + ply).unwrap_or(items.len()))
    }

    /// The marked variations beside one move of the line, each with its first move.
    fn alternatives(&self, ply: usize) -> impl Iterator<Item = (Move, Mark, &[Item])> {
        let lines = first_group(self.split_at(ply).1).iter().filter_map(Item::variation);
        lines.filter_map(|line| Some((Item::moves(line).next()??, mark_of(line)?, line)))
    }

    /// The line of the error that was made in the game, and what is said of its first move.
    pub(super) fn error(&self) -> Option<(Vec<Move>, String)> {
        let (.., line) = self.alternatives(0).find(|(_, mark, _)| mark.severity() > 0)?;
        Some((Item::moves(line).map_while(|mv| mv).collect(), words(first_group(line))))
    }

    /// The error that was made in the game.
    pub fn played(&self) -> Option<Move> {
        self.alternatives(0).find(|(_, mark, _)| mark.severity() > 0).map(|(mv, ..)| mv)
    }

    /// The variation that gives `mv` as another answer, at one move of the line.
    pub(super) fn other_answer(&self, ply: usize, mv: Move) -> Option<Vec<Move>> {
        let is_it = |&(first, mark, _): &(Move, Mark, _)| {
            first == mv && matches!(mark, Mark::OnlyMove | Mark::Sacrifice)
        };
        let (.., line) = self.alternatives(ply).find(is_it)?;
        Some(Item::moves(line).map_while(|mv| mv).collect())
    }

    /// What is said before the answer.
    pub(super) fn preface(&self) -> String {
        words(self.split_at(0).0)
    }

    /// What is said of the first `plies` of the line, which may be the user's own.
    pub(super) fn remark(&self, plies: usize) -> String {
        words(&self.split_at(plies).0[self.split_at(0).0.len()..])
    }
}

/// A line's first move, with all that is said about it.
fn first_group(line: &[Item]) -> &[Item] {
    Item::groups(line).find(|group| matches!(group[0], Item::Move(_))).unwrap_or_default()
}

/// The mark of a line's first move.
fn mark_of(line: &[Item]) -> Option<Mark> {
    crate::notes::mark_of(first_group(line))
}

/// The comments among some items, less commands such as `[%csl Ge7]`.
fn words(items: &[Item]) -> String {
    let words = items.iter().filter_map(Item::comment).flat_map(comment_words);
    words.map(|word| word.text).collect::<Vec<_>>().join(" ").replace(char::is_control, " ")
}
