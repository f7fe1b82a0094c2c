//! Makes puzzles of a player's errors.

use std::collections::{HashMap, HashSet};

use super::examiner::LEAST_CHANCES;
use super::puzzle::{self, Puzzle};
use crate::players::PUZZLE_SETTER;
use crate::report::{Habit, Performance, PlayerGame, Report, Subject};
use crate::{Coach, FaultKind, Judged, Mark};
use portcullis_engine::chess::{Game, Move, Position};
use portcullis_engine::human;
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::san;

/// The best puzzles are those that people who are this much stronger would solve.
const STRONGER_BY: u16 = 200;
/// The rating of a player who has made too few moves to tell.
const USUAL_RATING: u16 = 1500;
/// So many of the latest errors are looked at, and so many of those are searched, which is as many
/// as a Lichess study has chapters.
const LATEST_ERRORS: usize = 200;
const CANDIDATES: usize = 64;
/// An answer is clear if no more moves than these will do.
const MAX_SOLUTIONS: usize = 3;

/// An error that may make a puzzle.
pub struct Candidate<'a> {
    player_game: &'a PlayerGame,
    position: Position,
    /// The opponent's move that led to it, and the position before that.
    last_move: Option<(Position, Move)>,
    played: Move,
    habit: Option<Habit>,
    /// Whether puzzles of just that habit are wanted.
    is_asked_for: bool,
    /// Of the stronger people, and how likely they are to play each move.
    rating: u16,
    prediction: Vec<(Move, f32)>,
}

/// The errors to try, of a report on `subject`: all of them, or `only` those of one habit. Those
/// whose answer most people find come first.
pub fn candidates<'a>(
    subject: &'a Subject,
    report: &Report,
    only: Option<Habit>,
) -> Vec<Candidate<'a>> {
    let rating = report.rating.map_or(USUAL_RATING, |plays_like| plays_like.rating);
    let rating = rating.next_multiple_of(50) + STRONGER_BY;
    let counted: HashMap<_, _> = report.games.iter().map(|it| (it.game, &it.errors)).collect();
    let mut found = Vec::new();
    for player_game in subject.games.iter().rev() {
        let Some(errors) = counted.get(&player_game.index) else { continue };
        let Some(performance) = Performance::of(player_game) else { continue };
        // A chance that was missed again and again makes one puzzle.
        let mut answers = HashSet::new();
        found.extend(performance.errors().filter_map(|lapse| {
            let habit = errors.iter().find(|error| error.ply == lapse.ply)?.habit;
            if only.is_some() && habit != only {
                return None;
            }
            let best = *lapse.noted()?.better.first()?;
            lapse
                .turn()
                .filter(|turn| turn.chances >= LEAST_CHANCES && answers.insert(best.bits()))?;
            let (game, played) = lapse.replay();
            let (position, prediction) = (*game.position(), human::predict(&game, rating));
            let last_move = game.history().last().and_then(|&(before, mv)| Some((before, mv?)));
            let candidate = Candidate {
                player_game,
                position,
                last_move,
                played: played?,
                habit,
                is_asked_for: only.is_some(),
                rating,
                prediction,
            };
            Some((candidate.share(&[best]), candidate))
        }));
        if found.len() >= LATEST_ERRORS {
            break;
        }
    }
    found.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    found.into_iter().take(CANDIDATES).map(|(_, candidate)| candidate).collect()
}

impl Candidate<'_> {
    /// Where the puzzle would begin.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the report puts the error down to.
    pub fn habit(&self) -> Option<Habit> {
        self.habit
    }

    /// The puzzle, if a search bears out the error, can say why it is one, and finds a clear answer.
    /// In a habit that was asked for, a tactic that was allowed needs none: the task is to avoid it.
    pub fn verify(&self, coach: &mut Coach) -> Option<Puzzle> {
        let mut game = Game::new(self.last_move.map_or(self.position, |(before, _)| before));
        self.last_move.iter().for_each(|&(_, mv)| game.play(mv));
        let judged = coach.judge(&game, self.played);
        let mark = judged.mark.filter(|mark| mark.severity() >= Mark::Mistake.severity())?;
        let is_danger_to_see = self.is_asked_for && judged.kind.is_some_and(FaultKind::is_loss);
        if judged.solutions.len() > MAX_SOLUTIONS && !is_danger_to_see {
            return None;
        }
        let source = &self.player_game.sheet.record;
        let mut record = Record::of(&game, source.variant());
        for name in ["Site", "Date", "White", "Black"] {
            source.known_tag(name).into_iter().for_each(|value| record.set_tag(name, value));
        }
        let title = format!("{}, move {}", self.player_game.heading(), self.position.move_number());
        record.set_tag("Event", &title);
        record.set_tag("Annotator", PUZZLE_SETTER);
        record.set_tag("Orientation", &self.position.turn().to_string().to_lowercase());
        record.items.push(puzzle::command(self.habit.map(Habit::key)));
        record.items.extend(self.movetext(&judged, mark)?);
        Puzzle::read(record)
    }

    fn movetext(&self, judged: &Judged, mark: Mark) -> Option<Vec<Item>> {
        let moves = |line: &[Move]| line.iter().map(|&mv| Item::Move(Some(mv))).collect::<Vec<_>>();
        let marked = |mv, mark: Mark, comment: String| {
            vec![Item::Move(Some(mv)), Item::Glyph(mark as u8), Item::Comment(comment)]
        };
        let (&best, sequel) = judged.better.split_first()?;
        let percent = (100.0 * self.share(&judged.solutions)).clamp(1.0, 99.0);
        let fault = judged.kind.and(judged.fault.as_ref())?;
        // Where many moves will do, not all of them are known.
        let ease = (judged.solutions.len() <= MAX_SOLUTIONS).then(|| {
            format!("About {percent:.0}% of people rated {} would solve this.", self.rating)
        });
        let comment = Vec::from_iter(judged.praise_of_better().into_iter().chain(ease)).join(" ");
        let name = san::write(&self.position, self.played);
        let error = marked(self.played, mark, format!("The game went {name}. {fault}"));
        let mut items = vec![Item::Move(Some(best))];
        items.extend((!comment.is_empty()).then_some(Item::Comment(comment)));
        items.push(Item::Variation([error, moves(&judged.refutation)].concat()));
        let others = judged.solutions.iter().filter(|&&mv| mv != best);
        items.extend(
            others.map(|&mv| Item::Variation(marked(mv, Mark::OnlyMove, "As good.".into()))),
        );
        Some([items, moves(sequel)].concat())
    }

    /// The share of the stronger people who would play one of these moves.
    fn share(&self, moves: &[Move]) -> f32 {
        self.prediction.iter().filter(|(mv, _)| moves.contains(mv)).map(|(_, share)| share).sum()
    }
}
