//! The answers to a player's questions: for a hint, for the threats, and for who stands better.

use std::fmt::{Display, Formatter, Result};

use crate::live::{Bait, Check, Danger, Hint, HintStep, Threat, Threats};
use crate::purpose::Purpose;
use crate::standing::{Lead, Standing};
use crate::strategy::principles::Virtue;
use crate::words::{choice, line_text, sentence};
use portcullis_engine::chess::{MoveKind, Position, Role};
use portcullis_engine::notation::san;

impl Hint {
    /// One step of it, in a whole sentence or two.
    pub fn text(&self, step: HintStep) -> String {
        let (position, name) = (&self.position, san::write(&self.position, self.mv));
        match (step, &self.threat, &self.purpose) {
            (HintStep::Idea, Some(_), _) => {
                "Your opponent has a threat. Find it, and meet it.".into()
            }
            (HintStep::Idea, None, Some(purpose)) => idea(purpose, position),
            (HintStep::Idea, None, None) => {
                "No quick win is in sight. Look for a move that improves your position.".into()
            }
            (HintStep::Piece, ..) if self.mv.kind() == MoveKind::Castle => {
                "Move the king, and a rook with it.".into()
            }
            (HintStep::Piece, ..) => {
                format!("Move the {} on {}.", position.mover(self.mv).role(), self.mv.from())
            }
            (HintStep::Answer, Some(threat), _) => {
                format!("Play {name}: it is the best answer to the threat. {threat}")
            }
            (HintStep::Answer, None, Some(purpose)) => format!("Play {name}: {purpose}."),
            (HintStep::Answer, None, None) => {
                format!("Play {name}. The game may go {}.", line_text(position, &self.line))
            }
        }
    }
}

/// A first hint, which gives away neither the piece nor the move.
fn idea(purpose: &Purpose, position: &Position) -> String {
    let idea = match purpose {
        Purpose::Tactic(tactic) => return tactic.idea(),
        Purpose::EscapesCheck => {
            return Check::of(position).map_or(String::new(), |it| format!("You are {it}."));
        }
        Purpose::Recapture(_) => "Something of yours was just taken. Can you take back?",
        Purpose::Rescues(_) => "One of your pieces is attacked.",
        Purpose::Principle(Virtue::Castles) => "Think of your king's safety.",
        Purpose::Principle(Virtue::Develops(_)) => "Think of development: bring out a new piece.",
        Purpose::Principle(Virtue::TakesCentre) => "Think of the centre.",
        Purpose::Trades(..) => "Look for a trade.",
        Purpose::Draws(..) => "Look for a way to force a draw.",
        Purpose::TakesOpposition => "Think of the opposition: set the kings face to face.",
        Purpose::Threatens(_) | Purpose::Attacks(_) => "Look for a way to make a threat.",
    };
    idea.to_owned()
}

/// "in check: move the king or take the attacker".
impl Display for Check {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let ways = [
            (self.can_flee, "move the king"),
            (self.can_capture, "take the attacker"),
            (self.can_block, "put a piece between"),
        ];
        let ways: Vec<_> = ways.into_iter().filter_map(|(can, way)| can.then_some(way)).collect();
        match ways[..] {
            [] => f.write_str("checkmated"),
            _ if self.checkers.has_several() => write!(f, "in double check: {}", choice(&ways)),
            _ => write!(f, "in check: {}", choice(&ways)),
        }
    }
}

impl Threat {
    fn text(&self, threatens: &str) -> String {
        match &self.danger {
            Danger::Tactic(tactic) => tactic.as_threat(threatens),
            Danger::Capture(line) => {
                let victim = line.before(0).victim(self.mv);
                let deed = victim.map_or(String::new(), |role| format!(", taking the {role}"));
                format!("{} {threatens} {}{deed}.", line.attacker(), line.name(0))
            }
            Danger::Pressure(line, sequel) => {
                let sequel = sequel
                    .as_ref()
                    .map_or("would be very strong".into(), |it| format!("in turn {it}"));
                format!("{} {threatens} {}, which {sequel}.", line.attacker(), line.name(0))
            }
        }
    }
}

impl Display for Threat {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.text("threatens"))
    }
}

impl Display for Threats {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let side = self.position.turn();
        if let Some(check) = Check::of(&self.position) {
            return write!(f, "{side} is {check}.");
        }
        let verb = |index| if index == 0 { "threatens" } else { "also threatens" };
        let threats = self.found.iter().enumerate().map(|(index, threat)| threat.text(verb(index)));
        let mut sentences: Vec<_> = threats.collect();
        sentences.extend(self.bait.iter().map(bait));
        if sentences.is_empty() {
            return write!(f, "{} threatens nothing at once.", !side);
        }
        f.write_str(&sentences.join(" "))
    }
}

/// "Black could take the knight by Rxd4, but that would be met by Re8#."
fn bait(Bait { line, mates }: &Bait) -> String {
    let (side, capture, reply) = (line.attacker(), line.name(0), line.name(1));
    let victim = line.before(0).victim(line.moves[0]).unwrap_or(Role::Pawn);
    let end = if *mates && !line.after(1).is_checkmate() { ", which forces mate" } else { "" };
    format!("{side} could take the {victim} by {capture}, but that would be met by {reply}{end}.")
}

impl Standing {
    /// "White is slightly better", or for the past, "was".
    pub(super) fn clause(self, is_past: bool) -> String {
        let (is, can) = if is_past { ("was", "could") } else { ("is", "can") };
        match self {
            Self::Level => format!("the game {is} about level"),
            Self::Ahead(side, Lead::Slight) => format!("{side} {is} slightly better"),
            Self::Ahead(side, Lead::Clear) => format!("{side} {is} clearly better"),
            Self::Ahead(side, Lead::Winning) => format!("{side} {is} winning"),
            Self::Mates(side, 0) => format!("{side} has given mate"),
            Self::Mates(side, moves) => format!("{side} {can} force mate in {moves}"),
        }
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&sentence(self.clause(false)))
    }
}
