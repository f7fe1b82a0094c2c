//! Puts a tactic into words: as a fault, a missed chance, a reason, a threat or a hint.

use super::patterns::is_back_rank_mate;
use super::playout::{is_en_prise, worth};
use super::theme::Theme;
use super::{Aim, Claim, ForcingThreat, Payoff, Tactic, Trade};
use crate::fault::{Fault, FaultKind};
use crate::words::number;
use portcullis_engine::chess::Role;

impl Tactic<'_> {
    /// As the opponent's error: "This leaves the queen to be taken by Bxf3."
    pub fn as_fault(&self) -> Fault {
        let first = self.line.name(0);
        let mv = self.line.moves[0];
        let Payoff::Material(trade) = &self.payoff else {
            let text = format!("It allows {}.{}", self.mate(": "), self.means());
            return FaultKind::AllowedMate.told(text);
        };
        let (role, state) = match (&self.themes[..], self.line.before(0).victim(mv)) {
            ([(_, Theme::Hanging(role, _))], _) if !self.only_wins_back => {
                (*role, " hanging,".to_owned())
            }
            ([], Some(role)) if self.is_plain() && !self.only_wins_back => {
                (role, format!(" on {}", mv.victim_square()))
            }
            (themes, _) => {
                let kind = themes.first().map_or(FaultKind::LostMaterial, |(_, it)| it.kinds().0);
                return kind.told(self.story(trade, &format!("Now {first}"), "After") + ".");
            }
        };
        let mut text = format!("This leaves the {role}{state} to be taken by {first}.");
        if !trade.is_only(role) && self.claim == Claim::Whole {
            text += &format!(" {} {trade}.", self.line.attacker());
        }
        if role == Role::Pawn { FaultKind::HungPawn } else { FaultKind::HungPiece }.told(text)
    }

    /// As a chance that was missed, without giving the move away.
    pub fn as_omission(&self) -> Fault {
        let kind = match self.themes.first() {
            _ if self.gain().is_none() => return FaultKind::MissedMate.told("It misses a mate."),
            Some((_, theme)) => theme.kinds().1,
            None if self.is_plain() => FaultKind::MissedCapture,
            None => FaultKind::MissedMaterial,
        };
        kind.told(if self.is_proved() {
            "It misses a chance to win material."
        } else {
            "It misses a tactic."
        })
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
        let Payoff::Material(trade) = &self.payoff else {
            return format!("{side} threatens {}.", self.mate(": "));
        };
        let story = self.story(trade, "it", "after");
        format!("{}{side} threatens {}: {story}.", self.standing_attack(), self.line.name(0))
    }

    /// A sentence on the piece that is won in the end, if a cheaper man attacks it already.
    fn standing_attack(&self) -> String {
        let start = self.line.before(0);
        let attack = self.moves().iter().step_by(2).skip(1).find_map(|&mv| {
            let victim = start.victim(mv).filter(|_| start.is_legal(mv))?;
            let is_clear = worth(start, mv.from()) < worth(start, mv.to());
            (is_clear && is_en_prise(start, mv.to())).then(|| {
                format!("A {} attacks the {victim} on {}. ", start.mover(mv).role(), mv.to())
            })
        });
        attack.unwrap_or_default()
    }

    /// As a hint, which gives away neither the man nor the move.
    pub fn idea(&self) -> String {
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
        let end = self.line.end();
        let kind = if end.is_checkmate() && is_back_rank_mate(end) { "a back-rank " } else { "" };
        let mut text = format!("{kind}mate in {}", number(moves));
        if self.is_short_mate() {
            text += &format!("{link}{}", self.line.names(self.plies()));
        }
        text
    }

    /// A further sentence on the themes of a mate, if it has any. The moves of a long one have not
    /// been given.
    fn means(&self) -> String {
        let attacks = || self.attacks(&self.line.name(0));
        match self.themes.first() {
            None => String::new(),
            Some(&(ply @ 1.., _)) if !self.is_short_mate() => {
                format!(" After {}, {}.", self.line.names(ply), attacks())
            }
            Some(_) => format!(" {}.", attacks()),
        }
    }

    /// "After Rxe8+ Qxe8, Nc7+ forks king and queen, and wins a queen for a rook". `first` stands
    /// for the first move, and `after` is that word as it is to be written.
    fn story(&self, trade: &Trade, first: &str, after: &str) -> String {
        let mut result =
            if self.claim == Claim::Whole { trade.to_string() } else { "wins material".to_owned() };
        if self.only_wins_back {
            result = result.replacen("wins", "wins back", 1);
        }
        let is_gain = |&ply: &usize| !self.line.before(ply).is_quiet(self.line.moves[ply]);
        let (plies, text) = match self.themes[..] {
            [(_, Theme::Hanging(role, _))] if trade.is_only(role) && !self.only_wins_back => {
                (0, self.attacks(first))
            }
            [(ply, _), ..] if !self.is_proved() => (ply, self.attacks(first)),
            [(ply, _), ..] => (ply, format!("{}, and {result}", self.attacks(first))),
            [] => match (0..trade.plies).step_by(2).rfind(is_gain) {
                Some(1..) if self.claim == Claim::Whole || self.is_vague() && self.is_forced() => {
                    (trade.plies, format!("{} {result}", self.line.attacker()))
                }
                _ if self.claim == Claim::Whole => (0, format!("{first} {result}")),
                _ => (0, format!("{first} {}{result}", self.first_deed())),
            },
        };
        if plies == 0 { text } else { format!("{after} {}, {text}", self.line.names(plies)) }
    }

    /// "threatens mate by Qg2#, and ", or nothing.
    fn first_deed(&self) -> String {
        let mv = self.line.moves[0];
        match (ForcingThreat::made_by(self.line), self.line.before(0).victim(mv)) {
            (Some(threat), _) if threat.aim != Aim::Material => format!("{threat}, and "),
            (Some(threat), None) => format!("threatens {}, and ", threat.name),
            (_, Some(role)) if self.is_plain() => {
                format!("takes the {role} on {}, and ", mv.victim_square())
            }
            _ => String::new(),
        }
    }

    /// "Bb5 pins the knight to the king, then Nc7+ forks king and rook".
    fn attacks(&self, first: &str) -> String {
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
