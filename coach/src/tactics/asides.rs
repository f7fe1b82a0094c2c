//! Themes that make a line work, though they lie outside what it is proved to win.

use super::attacking_move::AttackingMove;
use super::forcing_threat::ForcingThreat;
use super::playout::{Playout, cheapest_capture, exchange};
use super::proof::{self, PAWN, prize};
use super::theme::Theme;
use super::trade::Trade;
use portcullis_engine::chess::Role;
use portcullis_engine::eval::{exchange_gains, value};

/// A theme must come by this ply, and pay within so many.
const LAST_PLY: usize = 6;
const PLIES: usize = 12;

/// One theme, and the line in which it comes.
#[derive(Clone, Debug)]
pub struct Aside {
    pub theme: Theme,
    pub route: Route,
    pub line: Playout,
    /// Where in that line it comes.
    pub ply: usize,
}

/// How an aside's line relates to the one that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// They are the same.
    OnTheWay,
    /// The defender takes the piece that the first move offers.
    IfTaken,
    /// The defender passes after the first move, and it begins there.
    Threatened,
}

impl Aside {
    /// The first theme of a winning line that is not yet `told`. Only checks, captures and a
    /// first threat may lead up to it.
    pub fn on_the_way(line: &Playout, told: &[Theme]) -> Option<Self> {
        let (ply, theme) = first_theme(line, told)?;
        Some(Self { theme, route: Route::OnTheWay, line: line.clone(), ply })
    }

    /// Why the man that begins a line cannot be taken. The best defence often declines it, and then
    /// the line does not show the point.
    pub fn if_taken(line: &Playout, told: &[Theme]) -> Option<Self> {
        let (&first, &reply) = (line.moves.first()?, line.moves.get(1)?);
        let (start, offered) = (line.before(0), line.after(0));
        if exchange(offered, first.to()) == 0 {
            return None;
        }
        let capture = cheapest_capture(offered, first.to()).filter(|&mv| mv != reply)?;
        let deficit = prize(offered, capture) - prize(start, first);
        let sequel = proof::winning_line(&offered.after(capture), deficit + PAWN)?;
        let line = Playout::new(start, &[&[first, capture], &sequel[..]].concat());
        let (ply, theme) = first_theme(&line, told)?;
        Some(Self { theme, route: Route::IfTaken, line, ply })
    }

    /// The theme of what a line's first move threatens, if that is new and wins more than a pawn.
    pub fn in_the_threat(line: &Playout, told: &[Theme]) -> Option<Self> {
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
        Some(Self { theme, route: Route::Threatened, line: threat, ply: 0 })
    }

    /// How many plies it rests on, of the line that it is about.
    pub fn plies(&self) -> usize {
        if self.route == Route::OnTheWay { self.ply + 1 } else { 1 }
    }
}

fn first_theme(line: &Playout, told: &[Theme]) -> Option<(usize, Theme)> {
    let plies = line.moves.len().min(PLIES);
    let gain = (!line.end().is_checkmate()).then(|| Trade::default().greatest_gain(line).max(PAWN));
    let is_reached = |&ply: &usize| {
        ply == 0 || line.is_forcing(ply - 2) || ply == 2 && ForcingThreat::made_by(line).is_some()
    };
    let is_new =
        |theme: &Theme| theme.stands_alone() && told.iter().all(|it| it.family() != theme.family());
    (0..plies.min(LAST_PLY + 1)).step_by(2).take_while(is_reached).find_map(|ply| {
        AttackingMove { line, ply, plies, gain }.themes().find(is_new).map(|theme| (ply, theme))
    })
}
