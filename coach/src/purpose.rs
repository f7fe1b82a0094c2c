//! What a good move is for: a tactic, or else some plain fact about it.

use super::principles::{self, Virtue};
use super::reasons::{Draw, takes_opposition};
use super::tactics::{ForcingThreat, Playout, Tactic, Trade, is_en_prise};
use portcullis_engine::chess::{Move, Position, Role};
use portcullis_engine::eval::{material, value};
use portcullis_engine::search::Score;

pub enum Purpose<'a> {
    Tactic(Tactic<'a>),
    Recapture(Role),
    EscapesCheck,
    Rescues(Role),
    Principle(Virtue),
    /// With the words for it.
    Trades(String),
    Draws(Draw, usize),
    TakesOpposition,
    Threatens(ForcingThreat),
    Attacks(Role),
}

impl<'a> Purpose<'a> {
    /// The purpose of a line's first move. `history` leads up to it, and `score` is the mover's.
    pub fn of(
        history: &[(Position, Option<Move>)],
        line: &'a Playout,
        score: Score,
    ) -> Option<Self> {
        let position = line.before(0);
        let mv = *line.moves.first()?;
        let last_capture = match history.last() {
            Some((earlier, Some(last))) if last.to() == mv.to() => earlier.victim(*last),
            _ => None,
        };
        let tactic = Tactic::find(line, score, Trade::default());
        let gain = tactic.as_ref().map_or(Some(0), Tactic::gain);
        if let (Some(lost), Some(taken), Some(gain)) = (last_capture, position.victim(mv), gain)
            && gain <= value(lost)
        {
            return Some(Self::Recapture(taken));
        }
        let is_saved = score == Score::ZERO && material(position) < 0;
        match Draw::in_line(history, line, 0) {
            Some((draw, plies)) if is_saved => Some(Self::Draws(draw, plies)),
            _ => tactic.map(Self::Tactic).or_else(|| Self::plain(line, mv)),
        }
    }

    fn plain(line: &Playout, mv: Move) -> Option<Self> {
        let position = line.before(0);
        let after = line.after(0);
        let role = position.mover(mv).role();
        let was_attacked = position.after_pass().is_some_and(|idle| is_en_prise(&idle, mv.from()));
        if position.in_check() {
            Some(Self::EscapesCheck)
        } else if position.victim(mv).is_some() {
            line.opening_trade().map(Self::Trades)
        } else if was_attacked && !is_en_prise(after, mv.to()) {
            Some(Self::Rescues(role))
        } else if takes_opposition(position, mv) {
            Some(Self::TakesOpposition)
        } else if let Some(threat) = ForcingThreat::made_by(line) {
            Some(Self::Threatens(threat))
        } else if let Some(virtue) = principles::virtue(position, mv) {
            Some(Self::Principle(virtue))
        } else {
            let idle = after.after_pass()?;
            let targets = line.targets(0).into_iter().filter(|&square| is_en_prise(&idle, square));
            targets.filter_map(|square| line.role_after(0, square)).max().map(Self::Attacks)
        }
    }

    /// A first hint, which gives away neither the man nor the move.
    pub fn idea(&self) -> String {
        let idea = match self {
            Self::Tactic(tactic) => return tactic.idea(),
            Self::Recapture(_) => "Something of yours was just taken. Can you take back?",
            Self::EscapesCheck => "You are in check: take the attacker, block it, or move away.",
            Self::Rescues(_) => "One of your pieces is attacked.",
            Self::Principle(Virtue::Castles) => "Think of your king's safety.",
            Self::Principle(Virtue::Develops(_)) => "Think of development: bring out a new piece.",
            Self::Principle(Virtue::TakesCentre) => "Think of the centre.",
            Self::Trades(..) => "Look for a trade.",
            Self::Draws(..) => "Look for a way to force a draw.",
            Self::TakesOpposition => "Think of the opposition: set the kings face to face.",
            Self::Threatens(_) | Self::Attacks(_) => "Look for a way to make a threat.",
        };
        idea.to_owned()
    }

    /// A clause that can follow the move's name and a colon: "it develops the knight".
    pub fn reason(&self) -> String {
        match self {
            Self::Tactic(tactic) => tactic.as_reason(),
            Self::Recapture(role) => format!("it takes back, capturing the {role}"),
            Self::EscapesCheck => "it gets out of check".to_owned(),
            Self::Rescues(role) => format!("it moves the attacked {role} to safety"),
            Self::Principle(Virtue::Castles) => "it shelters the king and frees a rook".to_owned(),
            Self::Principle(Virtue::Develops(role)) => format!("it develops the {role}"),
            Self::Principle(Virtue::TakesCentre) => "it puts a pawn in the centre".to_owned(),
            Self::Trades(trade) => format!("it {trade}"),
            Self::Draws(draw, _) => format!("it holds a draw by {draw}"),
            Self::TakesOpposition => "it takes the opposition".to_owned(),
            Self::Threatens(threat) => format!("it {threat}"),
            Self::Attacks(role) => format!("it attacks a {role}"),
        }
    }

    /// The reason as a sentence of its own.
    pub fn sentence(&self) -> String {
        let mut text = self.reason() + ".";
        text[..1].make_ascii_uppercase();
        text
    }

    /// How many plies of the line it rests on.
    pub fn plies(&self) -> usize {
        match self {
            Self::Tactic(tactic) => tactic.plies(),
            Self::Draws(_, plies) => *plies,
            _ => 1,
        }
    }
}
