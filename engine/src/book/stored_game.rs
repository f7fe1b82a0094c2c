//! As much of a game as a book needs, in four bytes a move.

use crate::chess::{Game, Move, Position};
use crate::notation::pgn::{Item, Record};

/// How a move is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Sound,
    /// `?!`
    Dubious,
    /// `?` or `??`
    Bad,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    /// `None` is a null move.
    Move(Option<Move>, Verdict),
    /// A variation begins, in place of the last move.
    Open,
    Close,
}

#[derive(Debug)]
pub struct StoredGame {
    /// White's name and Black's.
    names: [Box<str>; 2],
    time_control: Option<Box<str>>,
    /// `None` for the standard one.
    start: Option<Box<Position>>,
    steps: Box<[Step]>,
}

/// A move, as [`StoredGame::replay`] comes to it.
pub struct Visit<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub verdict: Verdict,
    pub is_main_line: bool,
}

impl StoredGame {
    pub fn of(record: &Record) -> Self {
        let mut steps = Vec::with_capacity(record.items.len());
        flatten(&record.items, &mut steps);
        Self {
            names: ["White", "Black"]
                .map(|side| record.known_tag(side).unwrap_or(side).trim().into()),
            time_control: record.known_tag("TimeControl").map(Box::from),
            start: (record.start != Position::start()).then(|| record.start.into()),
            steps: steps.into(),
        }
    }

    pub fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(|name| &**name)
    }

    /// It has no more moves than this, in all its lines.
    pub fn size(&self) -> usize {
        self.steps.len()
    }

    fn start(&self) -> Position {
        self.start.as_deref().copied().unwrap_or_else(Position::start)
    }

    /// Goes through every move of every line.
    pub fn replay(&self, mut visit: impl FnMut(Visit)) {
        let mut position = self.start();
        let mut before = position;
        let mut outer_lines = Vec::new();
        for &step in &self.steps {
            match step {
                Step::Move(Some(mv), verdict) => {
                    visit(Visit {
                        before: &position,
                        mv,
                        verdict,
                        is_main_line: outer_lines.is_empty(),
                    });
                    (before, position) = (position, position.after(mv));
                }
                Step::Move(None, _) => {
                    (before, position) = (position, position.after_pass().unwrap_or(position));
                }
                Step::Open => {
                    outer_lines.push((before, position));
                    position = before;
                }
                Step::Close => (before, position) = outer_lines.pop().unwrap_or((before, position)),
            }
        }
    }

    /// Its main line up to any null move, and its time control.
    pub fn to_record(&self) -> Record {
        let mut game = Game::new(self.start());
        self.replay(|visit| {
            if visit.is_main_line && visit.before == game.position() {
                game.play(visit.mv);
            }
        });
        let mut record = Record::of(&game, game.start().variant_needed());
        self.time_control.iter().for_each(|control| record.set_tag("TimeControl", control));
        record
    }
}

fn flatten(line: &[Item], steps: &mut Vec<Step>) {
    for group in Item::groups(line) {
        let [Item::Move(mv), notes @ ..] = group else { continue };
        let verdict = |item: &Item| match item {
            Item::Glyph(2 | 4) => Verdict::Bad,
            Item::Glyph(6) => Verdict::Dubious,
            _ => Verdict::Sound,
        };
        steps.push(Step::Move(*mv, notes.iter().map(verdict).max().unwrap_or(Verdict::Sound)));
        for variation in notes.iter().filter_map(Item::variation) {
            steps.push(Step::Open);
            flatten(variation, steps);
            steps.push(Step::Close);
        }
    }
}
