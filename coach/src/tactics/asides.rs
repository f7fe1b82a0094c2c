//! Themes that make a line work, though they lie outside what it is proved to win.

use super::attacking_move::AttackingMove;
use super::playout::{Playout, exchange, worth};
use super::proof::{self, prize};
use super::theme::Theme;
use super::{ForcingThreat, PAWN, Trade};
use crate::FaultKind;
use portcullis_engine::chess::Role;
use portcullis_engine::eval::{exchange_gains, value};

/// A theme must come by this ply, and pay within so many.
const LAST_PLY: usize = 6;
const PLIES: usize = 12;

/// A sentence on one theme.
pub struct Aside {
    pub text: String,
    /// The fault of allowing it.
    pub kind: FaultKind,
    pub plies: usize,
}

impl Aside {
    /// The first theme of a winning line that `told` does not name. Only checks, captures and a
    /// first threat may lead up to it.
    pub fn on_the_way(line: &Playout, told: &str) -> Option<Self> {
        let (ply, theme) = first_theme(line, told)?;
        let lead =
            if ply == 0 { "Now ".to_owned() } else { format!("After {}, ", line.names(ply)) };
        let text = format!("{lead}{} {theme}.", line.name(ply));
        // The moves that lead up to it need not be given twice.
        let text = if told.is_empty() || !told.contains(&line.name(ply)) {
            text
        } else {
            format!("{} also {theme}.", line.name(ply))
        };
        Some(Self { text, kind: theme.kinds().0, plies: ply + 1 })
    }

    /// Why the man that begins a line cannot be taken. The best defence often declines it, and then
    /// the line does not show the point.
    pub fn if_taken(line: &Playout, told: &str) -> Option<Self> {
        let (&first, &reply) = (line.moves.first()?, line.moves.get(1)?);
        let (start, offered) = (line.before(0), line.after(0));
        if exchange(offered, first.to()) == 0 {
            return None;
        }
        let captures = offered.legal_moves().into_iter().filter(|mv| mv.to() == first.to());
        let capture =
            captures.min_by_key(|mv| worth(offered, mv.from())).filter(|&mv| mv != reply)?;
        let deficit = prize(offered, capture) - prize(start, first);
        let sequel = proof::winning_line(&offered.after(capture), deficit + PAWN)?;
        let line = Playout::new(start, &[&[first, capture], &sequel[..]].concat());
        let (ply, theme) = first_theme(&line, told)?;
        let text = if ply == 0 {
            format!("{} {theme}: if {}, then {}.", line.name(0), line.name(1), line.name(2))
        } else {
            let names: Vec<_> = (1..ply).map(|ply| line.name(ply)).collect();
            format!("If {}, {} {theme}.", names.join(" "), line.name(ply))
        };
        Some(Self { text, kind: theme.kinds().0, plies: 1 })
    }

    /// The theme of what a line's first move threatens, if that is new and wins more than a pawn.
    pub fn in_the_threat(line: &Playout, told: &str) -> Option<Self> {
        let first = line.moves.first()?;
        let idle =
            line.after(0).after_pass().filter(|_| line.capture_of(first.to(), 0) != Some(1))?;
        let threat = Playout::new(&idle, &proof::winning_line(&idle, 2 * PAWN)?);
        let start = line.before(0);
        let is_old =
            || start.is_legal(threat.moves[0]) && proof::wins(start, &threat.moves, 2 * PAWN);
        let (_, theme) = first_theme(&threat, told).filter(|&(ply, _)| ply == 0 && !is_old())?;
        // A plain capture or a promotion needs no theme, but for a pin that holds its victim.
        let is_plain = exchange_gains(&idle, threat.moves[0], value(Role::Rook));
        if is_plain && !matches!(theme, Theme::UsesPin(..)) {
            return None;
        }
        let name = threat.name(0);
        let text = if told.contains(&name) {
            format!("{name} {theme}.")
        } else {
            format!("The idea of {} is {name}, which {theme}.", line.name(0))
        };
        Some(Self { text, kind: theme.kinds().0, plies: 1 })
    }
}

fn first_theme(line: &Playout, told: &str) -> Option<(usize, Theme)> {
    let plies = line.moves.len().min(PLIES);
    let gain = (!line.end().is_checkmate()).then(|| Trade::default().greatest_gain(line).max(PAWN));
    let is_reached = |&ply: &usize| {
        ply == 0 || line.is_forcing(ply - 2) || ply == 2 && ForcingThreat::made_by(line).is_some()
    };
    let is_new = |theme: &Theme| theme.keyword().is_some_and(|word| !told.contains(word));
    (0..plies.min(LAST_PLY + 1)).step_by(2).take_while(is_reached).find_map(|ply| {
        AttackingMove { line, ply, plies, gain }.themes().find(is_new).map(|theme| (ply, theme))
    })
}
