//! A tactic in words: as a fault, a missed chance, a reason, a threat or a hint.

use crate::tactics::{Aim, Claim, Payoff, Tactic, Theme, Trade};
use crate::words::number;
use portcullis_engine::notation::san;

impl Tactic {
    /// As the opponent's error: "This leaves the queen to be taken by Bxf3."
    pub(super) fn as_fault(&self) -> String {
        let first = self.line.name(0);
        let Payoff::Material(trade) = &self.payoff else {
            return format!("It allows {}{}.", self.mate(": "), self.means());
        };
        let Some(role) = self.simple_victim() else {
            return self.story(trade, &format!("Now {first}"), "After") + ".";
        };
        let square = self.line.moves[0].victim_square();
        let state = if self.has_theme() { "hanging,".to_owned() } else { format!("on {square}") };
        let mut text = format!("This leaves the {role} {state} to be taken by {first}.");
        if !trade.is_only(role) && self.claim == Claim::Whole {
            text += &format!(" {} {}.", self.line.attacker(), trade.gain("wins"));
        }
        text
    }

    /// As a chance that was missed, without giving the move away.
    pub(super) fn as_omission(&self) -> &'static str {
        match self.gain() {
            None => "It misses a mate.",
            Some(_) if self.is_proved() => "It misses a chance to win material.",
            Some(_) => "It misses a tactic.",
        }
    }

    /// As a clause about its first move: "it forks king and rook, and wins a rook".
    pub(super) fn as_reason(&self) -> String {
        match &self.payoff {
            Payoff::Mate(1) if self.is_back_rank_mate() => "it gives a back-rank mate".to_owned(),
            Payoff::Mate(1) => "it gives mate".to_owned(),
            Payoff::Mate(_) => format!("it forces {}{}", self.mate(", with "), self.means()),
            Payoff::Material(trade) => self.story(trade, "it", "after"),
        }
    }

    /// As what would follow a null move. `threatens` is that word.
    pub(super) fn as_threat(&self, threatens: &str) -> String {
        let (side, start) = (self.line.attacker(), self.line.before(0));
        let Payoff::Material(trade) = &self.payoff else {
            return format!("{side} {threatens} {}.", self.mate(": "));
        };
        let attack = self.standing_attack().and_then(|mv| {
            let (role, victim) = (start.mover(mv).role(), start.victim(mv)?);
            Some(format!("A {role} attacks the {victim} on {}. ", mv.to()))
        });
        let story = self.story(trade, "it", "after");
        format!("{}{side} {threatens} {}: {story}.", attack.unwrap_or_default(), self.line.name(0))
    }

    /// As a hint, which gives away neither the piece nor the move.
    pub(super) fn idea(&self) -> String {
        let (position, first) = (self.line.before(0), self.line.moves[0]);
        let idea = match (&self.payoff, self.themes.first()) {
            (Payoff::Mate(moves), _) => return format!("Look for a mate in {}.", number(*moves)),
            (_, Some((0, theme))) => theme.idea(),
            (Payoff::Material(trade), _) if trade.promotes() => "Look for a way to promote a pawn.",
            _ if position.victim(first).is_some() => "Look for a capture that wins material.",
            _ if self.line.after(0).in_check() => "Look for a check that wins material.",
            _ => "Look for a quiet move that wins material.",
        };
        idea.to_owned()
    }

    /// "a back-rank mate in two", and then after `link` the moves of a short one.
    fn mate(&self, link: &str) -> String {
        let Payoff::Mate(moves) = self.payoff else { return String::new() };
        let kind = if self.is_back_rank_mate() { "a back-rank " } else { "" };
        let mut text = format!("{kind}mate in {}", number(moves));
        if self.is_short_mate() {
            text += &format!("{link}{}", self.line.names(0..self.plies()));
        }
        text
    }

    /// A full stop and a further sentence on the themes of a mate, if it has any. The moves of a
    /// long one have not been given.
    fn means(&self) -> String {
        let attacks = || self.attacks(&self.line.name(0));
        match self.themes.first() {
            None => String::new(),
            Some(&(ply @ 1.., _)) if !self.is_short_mate() => {
                format!(". After {}, {}", self.line.names(0..ply), attacks())
            }
            Some(_) => format!(". {}", attacks()),
        }
    }

    /// "After Rxe8+ Qxe8, Nc7+ forks king and queen, and wins a queen for a rook". `first` stands
    /// for the first move, and `after` is that word as it is to be written.
    fn story(&self, trade: &Trade, first: &str, after: &str) -> String {
        let wins = if self.only_wins_back { "wins back" } else { "wins" };
        let is_whole = self.claim == Claim::Whole;
        let result = if is_whole { trade.gain(wins) } else { format!("{wins} material") };
        let lead_in = self.lead_in();
        let text = match self.themes[..] {
            [(_, Theme::Hanging(it))] if trade.is_only(it.role) && !self.only_wins_back => {
                self.attacks(first)
            }
            [_, ..] if !self.is_proved() => self.attacks(first),
            [_, ..] => format!("{}, and {result}", self.attacks(first)),
            [] if lead_in > 0 => format!("{} {result}", self.line.attacker()),
            [] if is_whole => format!("{first} {result}"),
            [] => format!("{first} {}{result}", self.first_deed()),
        };
        if lead_in == 0 { text } else { format!("{after} {}, {text}", self.line.names(0..lead_in)) }
    }

    /// "threatens mate by Qg2#, and ", or nothing.
    fn first_deed(&self) -> String {
        let mv = self.line.moves[0];
        match (&self.threat, self.line.before(0).victim(mv)) {
            (Some(threat), _) if threat.aim != Aim::Material => format!("{threat}, and "),
            (Some(it), None) => format!("threatens {}, and ", san::write(&it.position, it.mv)),
            (_, Some(role)) if self.is_plain() => {
                format!("takes the {role} on {}, and ", mv.victim_square())
            }
            _ => String::new(),
        }
    }

    /// "Bb5 pins the knight to the king; after Kf8, Nc7+ forks king and rook".
    fn attacks(&self, first: &str) -> String {
        let mut text = String::new();
        let mut last = None;
        for &(ply, theme) in &self.themes {
            text += &match last.replace(ply) {
                None if ply == 0 => format!("{first} {theme}"),
                None => format!("{} {theme}", self.line.name(ply)),
                Some(last) if last == ply => format!(" and {theme}"),
                Some(last) => {
                    let between = self.line.names(last + 1..ply);
                    format!("; after {between}, {} {theme}", self.line.name(ply))
                }
            };
        }
        text
    }
}
