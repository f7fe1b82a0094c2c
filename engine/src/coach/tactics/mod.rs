//! Tactics: what a line wins, by which themes, and how to say so.

mod blow;
mod patterns;
mod playout;
mod theme;
mod trade;
mod x_rays;

use blow::Blow;
use patterns::is_back_rank_mate;
use playout::is_defended;
pub use playout::{Playout, is_en_prise};
use theme::Theme;
pub use trade::Trade;

use super::fault::{Fault, FaultKind};
use super::mark::mates;
use super::words::number;
use crate::chess::{Move, Role, Square};
use crate::eval::{exchange_gains, value};
use crate::search::Score;

/// The most themes that are named for one line.
const MAX_THEMES: usize = 3;
/// The longest mate, in moves, that is spelled out.
const SPELLED_OUT: usize = 5;
/// Beyond this many plies, the gain of a mere pawn is too much a matter of chance.
const PAWN_HORIZON: usize = 6;

enum Payoff {
    /// In so many moves.
    Mate(usize),
    Material(Trade),
}

/// A line that mates or wins material.
pub struct Tactic<'a> {
    line: &'a Playout,
    payoff: Payoff,
    /// Each with its ply, in order.
    themes: Vec<(usize, Theme)>,
}

impl<'a> Tactic<'a> {
    /// The tactic of the side that begins `line`, whose score it is. `account` has what that side
    /// has just given up.
    pub fn find(line: &'a Playout, score: Score, account: Trade) -> Option<Self> {
        line.moves.first()?;
        let mate = match score.mate_in_moves() {
            None => return Self::material(line, &account),
            // Material is no gain to a side that is being mated.
            Some(_) if !mates(score) => return None,
            Some(_) if line.end().is_checkmate() => line.moves.len().div_ceil(2),
            Some(moves) => moves as usize,
        };
        Some(Self::new(line, Payoff::Mate(mate), &account))
    }

    /// Of the sure gains along a line, it prefers one of more than a pawn, then one with a theme,
    /// and then the first.
    fn material(line: &'a Playout, account: &Trade) -> Option<Self> {
        let gains = account.clone().gains(line).into_iter();
        let tactics = gains.map(|trade| Self::new(line, Payoff::Material(trade), account));
        let rank = |tactic: &Self| (tactic.is_mere_pawn(), !tactic.has_theme());
        tactics.filter(Self::is_sure).min_by_key(rank)
    }

    fn new(line: &'a Playout, payoff: Payoff, account: &Trade) -> Self {
        let mut tactic = Self { line, payoff, themes: Vec::new() };
        tactic.themes.extend(tactic.hanging_piece(account).map(|theme| (0, theme)));
        if tactic.gain().is_some() || tactic.is_short_mate() {
            tactic.find_themes();
        }
        tactic
    }

    pub fn has_theme(&self) -> bool {
        !self.themes.is_empty()
    }

    fn is_mere_pawn(&self) -> bool {
        self.gain() == Some(value(Role::Pawn))
    }

    /// With no theme, the attacker may make only one move that is no check, capture or promotion.
    /// After more than that, the defender had choices that the line does not show.
    fn is_sure(&self) -> bool {
        let is_calm = |&ply: &usize| {
            self.line.before(ply).is_quiet(self.line.moves[ply]) && !self.line.after(ply).in_check()
        };
        let is_forcing = (0..self.plies()).step_by(2).filter(is_calm).count() <= 1;
        let is_far_pawn = self.is_mere_pawn() && self.plies() > PAWN_HORIZON;
        let has_early_theme = self.themes.first().is_some_and(|&(ply, _)| ply < PAWN_HORIZON);
        has_early_theme || (self.has_theme() || is_forcing) && !is_far_pawn
    }

    fn hanging_piece(&self, account: &Trade) -> Option<Theme> {
        let given = account.dearest_loss();
        let position = self.line.before(0);
        let mv = self.line.moves[0];
        let role = position.victim(mv)?;
        let is_kept =
            self.gain().is_none_or(|gain| gain >= value(role) - given - value(Role::Pawn));
        let is_trade = account.is_answered_by(mv) && value(role) <= given;
        let hangs = role != Role::Pawn && !is_trade && !is_defended(position, mv.to(), mv.from());
        (hangs && is_kept).then_some(Theme::Hanging(role, mv.to()))
    }

    fn find_themes(&mut self) {
        let plies = self.plies();
        for ply in (0..plies).step_by(2) {
            for theme in (Blow { line: self.line, ply, plies, gain: self.gain() }).themes() {
                let is_new = self.themes.iter().all(|&(_, known)| !known.is_akin_to(theme));
                if is_new && self.themes.len() < MAX_THEMES {
                    self.themes.push((ply, theme));
                }
            }
        }
    }

    /// The centipawns that it wins; `None` if it mates.
    pub fn gain(&self) -> Option<i32> {
        match &self.payoff {
            Payoff::Mate(_) => None,
            Payoff::Material(trade) => Some(trade.balance()),
        }
    }

    /// How many plies of the line it takes.
    pub fn plies(&self) -> usize {
        match &self.payoff {
            Payoff::Mate(_) => self.line.moves.len(),
            Payoff::Material(trade) => trade.plies,
        }
    }

    /// The moves that it takes.
    pub fn moves(&self) -> &[Move] {
        &self.line.moves[..self.plies()]
    }

    /// Where the men stand, before the line, that it takes or mates.
    pub fn victims(&self) -> Vec<Square> {
        let start = self.line.before(0);
        let defender = !self.line.attacker();
        if self.gain().is_none() {
            return vec![start.king(defender)];
        }
        let first = self.line.moves[0];
        let falls = |&man: &Square| {
            man == first.victim_square()
                || self.line.capture_of(man, 0).is_some_and(|ply| ply < self.plies())
        };
        start.side(defender).into_iter().filter(falls).collect()
    }

    fn is_short_mate(&self) -> bool {
        matches!(self.payoff, Payoff::Mate(..=SPELLED_OUT)) && self.line.end().is_checkmate()
    }

    /// As the opponent's error: "This leaves the queen to be taken by Bxf3."
    pub fn as_fault(&self) -> Fault {
        let first = self.line.name(0);
        let mv = self.line.moves[0];
        let Payoff::Material(trade) = &self.payoff else {
            return FaultKind::AllowedMate.told(format!(
                "It allows {}.{}",
                self.mate(": "),
                self.means()
            ));
        };
        let is_plain =
            exchange_gains(self.line.before(0), mv, trade.balance().min(value(Role::Knight)));
        let (role, state) = match (&self.themes[..], self.line.before(0).victim(mv)) {
            ([(_, Theme::Hanging(role, _))], _) => (*role, " hanging,".to_owned()),
            ([], Some(Role::Pawn)) if is_plain => {
                (Role::Pawn, format!(" on {}", mv.victim_square()))
            }
            ([], Some(role)) if is_plain => (role, String::new()),
            _ => {
                let kind = self
                    .themes
                    .first()
                    .map_or(FaultKind::LostMaterial, |(_, theme)| theme.kinds().0);
                return kind
                    .told(format!("{}.", self.story(trade, &format!("Now {first}"), "After")));
            }
        };
        let mut text = format!("This leaves the {role}{state} to be taken by {first}.");
        if !trade.is_only(role) {
            text += &format!(" {} {trade}.", self.line.attacker());
        }
        if role == Role::Pawn { FaultKind::HungPawn } else { FaultKind::HungPiece }.told(text)
    }

    /// As a chance that was missed, without giving the move away.
    pub fn as_omission(&self) -> Fault {
        match self.payoff {
            Payoff::Mate(_) => FaultKind::MissedMate.told("It misses a mate."),
            Payoff::Material(_) => self
                .themes
                .first()
                .map_or(FaultKind::MissedMaterial, |(_, theme)| theme.kinds().1)
                .told("It misses a chance to win material."),
        }
    }

    /// As a clause about its first move: "it forks king and rook, and wins a rook".
    pub fn as_reason(&self) -> String {
        match &self.payoff {
            Payoff::Mate(1) if !is_back_rank_mate(self.line.end()) => "it gives mate".to_owned(),
            Payoff::Mate(1) => "it gives a back-rank mate".to_owned(),
            Payoff::Mate(_) => {
                let text = format!("it forces {}.{}", self.mate(", with "), self.means());
                text.trim_end_matches('.').to_owned()
            }
            Payoff::Material(trade) => self.story(trade, "it", "after"),
        }
    }

    /// As what would follow a null move.
    pub fn as_threat(&self) -> String {
        let side = self.line.attacker();
        match &self.payoff {
            Payoff::Mate(_) => format!("{side} threatens {}.", self.mate(": ")),
            Payoff::Material(trade) => {
                format!(
                    "{side} threatens {}: {}.",
                    self.line.name(0),
                    self.story(trade, "it", "after")
                )
            }
        }
    }

    /// As a hint, which gives away neither the man nor the move.
    pub fn idea(&self) -> String {
        match (&self.payoff, self.themes.first()) {
            (Payoff::Mate(moves), _) => format!("Look for a mate in {}.", number(*moves)),
            (_, Some((0, theme))) => theme.idea().to_owned(),
            (Payoff::Material(trade), _) if trade.promotes() => {
                "Look for a way to promote a pawn.".to_owned()
            }
            _ => "Look for a way to win material: try each check and capture.".to_owned(),
        }
    }

    /// "a back-rank mate in two", and then after `link` the moves of a short one.
    fn mate(&self, link: &str) -> String {
        let Payoff::Mate(moves) = self.payoff else { return String::new() };
        let end = self.line.end();
        let kind = if end.is_checkmate() && is_back_rank_mate(end) { "a back-rank " } else { "" };
        let mut text = format!("{kind}mate in {}", number(moves));
        if self.is_short_mate() {
            text += &format!("{link}{}", self.line.names(self.plies()));
        }
        text
    }

    /// A further sentence on the themes of a mate, if it has any.
    fn means(&self) -> String {
        if self.themes.is_empty() {
            return String::new();
        }
        format!(" {}.", self.blows(&self.line.name(0)))
    }

    /// "After Rxe8+ Qxe8, Nc7+ forks king and queen, and wins a queen for a rook". `first` stands
    /// for the first move, and `after` is that word as it is to be written.
    fn story(&self, trade: &Trade, first: &str, after: &str) -> String {
        let is_gain = |&ply: &usize| !self.line.before(ply).is_quiet(self.line.moves[ply]);
        let (ply, text) = match self.themes[..] {
            [(_, Theme::Hanging(role, _))] if trade.is_only(role) => (0, self.blows(first)),
            [(ply, _), ..] => (ply, format!("{}, and {trade}", self.blows(first))),
            [] => match (0..trade.plies).step_by(2).rfind(is_gain) {
                Some(0) | None => (0, format!("{first} {trade}")),
                Some(ply) => (ply + 1, format!("{} {trade}", self.line.attacker())),
            },
        };
        match ply {
            0 => text,
            _ if self.themes.is_empty() => {
                format!("{after} {}, {text}", self.line.names(trade.plies))
            }
            _ => format!("{after} {}, {text}", self.line.names(ply)),
        }
    }

    /// "Bb5 pins the knight to the king, then Nc7+ forks king and rook".
    fn blows(&self, first: &str) -> String {
        let describe = |themes: &[(usize, Theme)]| {
            let ply = themes[0].0;
            let name = if ply == 0 { first.to_owned() } else { self.line.name(ply) };
            let deeds: Vec<_> = themes.iter().map(|(_, theme)| theme.to_string()).collect();
            format!("{name} {}", deeds.join(" and "))
        };
        let by_move = self.themes.chunk_by(|(one, _), (other, _)| one == other);
        by_move.map(describe).collect::<Vec<_>>().join(", then ")
    }
}
