//! How a player did in one game, move by move.

use std::time::Duration;

use super::habit::Habit;
use super::pace::Pace;
use super::player_game::PlayerGame;
use crate::players::FlagFall;
use crate::{FaultKind, Judged, Mark, NotedMove, Review};
use portcullis_engine::chess::{Color, Game, Move, Position, Role};
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::pgn::Outcome;

/// The opening lasts at most this many moves.
pub const OPENING_MOVES: u16 = 12;
/// With no more pieces than these, kings and pawns aside, the opening is over; and the middlegame.
const PHASE_PIECES: [usize; 2] = [10, 6];
/// From these winning chances on, a game is won.
const WON: f32 = 85.0;
/// With lower winning chances there is too little left to lose for a move to be a mistake.
pub const HOPELESS: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "Opening",
            Self::Middlegame => "Middlegame",
            Self::Endgame => "Endgame",
        }
    }

    fn of(position: &Position) -> Self {
        let is_piece = |role| !matches!(role, Role::Pawn | Role::King);
        match position.men().filter(|(_, man)| is_piece(man.role())).count() {
            pieces if pieces <= PHASE_PIECES[1] => Self::Endgame,
            pieces if pieces <= PHASE_PIECES[0] => Self::Middlegame,
            _ if position.move_number() > OPENING_MOVES => Self::Middlegame,
            _ => Self::Opening,
        }
    }
}

/// One of the player's moves.
pub struct Turn {
    pub ply: usize,
    pub phase: Phase,
    /// The player's winning chances before it.
    pub chances: f32,
    /// Whether the game was won before it, and not only by a chance that had just arisen.
    pub is_won: bool,
    /// The points of 100 that it gave away.
    pub loss: f32,
    /// Its mark, if it is an error.
    pub mark: Option<Mark>,
    /// Whether it hardly took a decision: a named opening, a recapture, or an escape from check.
    pub is_routine: bool,
    /// `None` if the game has no clocks.
    pub pace: Option<Pace>,
    /// What it is put down to, if it is an error. At first that is the kind of its fault.
    pub habit: Option<Habit>,
}

impl Turn {
    /// Whether it is a mistake or a blunder. Inaccuracies are too many and too vague to learn from.
    pub fn is_serious(&self) -> bool {
        self.mark.is_some_and(|mark| mark.severity() >= Mark::Mistake.severity())
    }
}

/// Something that cost winning chances: an error, or the fall of the flag after the last ply.
#[derive(Clone, Copy)]
pub struct Lapse<'a> {
    pub game: &'a Performance<'a>,
    pub ply: usize,
    /// In points of 100.
    pub loss: f32,
}

impl<'a> Lapse<'a> {
    pub fn turn(&self) -> Option<&'a Turn> {
        let turns = &self.game.turns;
        turns.binary_search_by_key(&self.ply, |turn| turn.ply).ok().map(|place| &turns[place])
    }

    pub fn noted(&self) -> Option<&'a NotedMove> {
        self.game.player_game.annotations.remark(self.ply)
    }

    pub fn kind(&self) -> Option<FaultKind> {
        self.noted()?.kind
    }

    pub fn habit(&self) -> Option<Habit> {
        self.turn().map_or(Some(Habit::TimeTrouble), |turn| turn.habit)
    }

    /// The game up to it, and the move that was then played.
    pub fn replay(&self) -> (Game, Option<Move>) {
        let mut game = self.game.player_game.sheet.record.game();
        let played = game.history().get(self.ply).and_then(|&(_, mv)| mv);
        while game.history().len() > self.ply && game.undo() {}
        (game, played)
    }
}

/// One side of one game, measured.
pub struct Performance<'a> {
    pub player_game: &'a PlayerGame,
    pub turns: Vec<Turn>,
    pub accuracy: f32,
    /// For each phase in which the player moved.
    pub phase_accuracy: [Option<f32>; 3],
    /// `None` if the end was not read.
    pub last_phase: Option<Phase>,
    /// The player's winning chances when it ended.
    pub last_chances: f32,
    /// 1, a half or 0, if it was finished.
    pub points: Option<f32>,
    pub opening: Option<Opening>,
}

impl<'a> Performance<'a> {
    /// There is none without scores.
    pub fn of(player_game: &'a PlayerGame) -> Option<Self> {
        let (sheet, side) = (&player_game.sheet, player_game.side);
        let game = sheet.record.game();
        let annotations = &player_game.annotations;
        let review = annotations.review(&game)?;
        let course = review.course();
        let own = |chances: f32| if side == Color::White { chances } else { 100.0 - chances };
        let is_named = |(before, _): &(Position, _)| Opening::at(before).is_some();
        let named_plies = game.history().iter().rposition(is_named).unwrap_or(0);
        let turn = |(ply, judged): (usize, &Judged)| {
            let mv = judged.played.filter(|_| judged.before.turn() == side)?;
            Some(Turn {
                ply,
                phase: Phase::of(&judged.before),
                chances: own(course[ply]),
                is_won: ply > 0 && own(course[ply - 1]).min(own(course[ply])) >= WON,
                loss: judged.loss,
                mark: judged.mark.filter(|_| judged.is_error() && !annotations.excuses(ply)),
                is_routine: ply < named_plies
                    || judged.before.in_check()
                    || takes_back(&game, ply, mv),
                pace: sheet.clocks.as_ref().and_then(|clocks| Pace::of(clocks, ply)),
                habit: annotations.remark(ply).and_then(|noted| noted.kind).map(Habit::Fault),
            })
        };
        Some(Self {
            player_game,
            turns: review.plies.iter().enumerate().filter_map(turn).collect(),
            accuracy: review.accuracy(side)?,
            phase_accuracy: Phase::ALL.map(|phase| part(&review, phase)?.accuracy(side)),
            last_phase: sheet.termination.is_read.then(|| Phase::of(game.position())),
            last_chances: own(*course.last()?),
            points: match sheet.termination.result {
                Outcome::Win(winner) => Some(f32::from(winner == side)),
                Outcome::Draw => Some(0.5),
                Outcome::Unknown => None,
            },
            opening: review.opening,
        })
    }

    fn lapse(&'a self, turn: &Turn) -> Lapse<'a> {
        Lapse { game: self, ply: turn.ply, loss: turn.loss }
    }

    /// The mistakes and blunders.
    pub fn errors(&'a self) -> impl Iterator<Item = Lapse<'a>> + Clone {
        self.turns.iter().filter(|turn| turn.is_serious()).map(|turn| self.lapse(turn))
    }

    /// Those, and the fall of the flag.
    pub fn lapses(&'a self) -> impl Iterator<Item = Lapse<'a>> {
        self.errors().chain(self.flag())
    }

    /// The first error of any size, if that came in the opening.
    pub fn first_error(&'a self) -> Option<Lapse<'a>> {
        let first = self.turns.iter().find(|turn| turn.mark.is_some())?;
        (first.phase == Phase::Opening).then(|| self.lapse(first))
    }

    /// That error, if it is not among [`Performance::errors`].
    pub fn early_inaccuracy(&'a self) -> Option<Lapse<'a>> {
        self.first_error().filter(|lapse| lapse.turn().is_some_and(|turn| !turn.is_serious()))
    }

    /// The fall of the player's flag, which cost whatever chances were left.
    pub fn flag(&'a self) -> Option<Lapse<'a>> {
        let sheet = &self.player_game.sheet;
        let lapse = Lapse { game: self, ply: sheet.record.items.len(), loss: self.last_chances };
        // A player whose position is hopeless may as well have resigned.
        let is_sure =
            sheet.termination.flag_fall? == FlagFall::Recorded || self.last_chances >= HOPELESS;
        (self.points == Some(0.0) && is_sure).then_some(lapse)
    }

    /// The time that was left, where nothing but that shows that a flag fell.
    pub fn left_at_likely_flag(&self) -> Option<Duration> {
        match self.player_game.sheet.termination.flag_fall? {
            FlagFall::Likely(left) => Some(left),
            FlagFall::Recorded => None,
        }
    }

    /// Whether the player had a won position at some turn.
    pub fn was_won(&self) -> bool {
        self.turns.iter().any(|turn| turn.is_won)
    }

    /// In a game that was won and ended otherwise, the last error in a won position.
    pub fn slip(&'a self) -> Option<Lapse<'a>> {
        let slip = self.turns.iter().rfind(|turn| turn.is_won && turn.is_serious())?;
        (self.points? < 1.0 && self.last_phase.is_some()).then(|| self.lapse(slip))
    }
}

fn takes_back(game: &Game, ply: usize, mv: Move) -> bool {
    matches!(game.history()[..ply].last(), Some((before, Some(last)))
        if last.to() == mv.to() && before.victim(*last).is_some())
}

/// The review of the plies from a phase's first to its last.
fn part(review: &Review, phase: Phase) -> Option<Review> {
    let is_within = |judged: &Judged| Phase::of(&judged.before) == phase;
    let first = review.plies.iter().position(is_within)?;
    let last = review.plies.iter().rposition(is_within)?;
    Some(Review {
        plies: review.plies[first..=last].to_vec(),
        first_chances: review.course()[first],
        ..*review
    })
}
