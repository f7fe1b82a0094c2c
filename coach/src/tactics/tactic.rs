//! A line that mates or wins material, and how much of that may be claimed.

use super::attacking_move::AttackingMove;
use super::forcing_threat::ForcingThreat;
use super::patterns::{SPELLED_OUT, is_back_rank_mate};
use super::playout::{Playout, cheapest_capture, exchange, is_defended, is_en_prise, worth};
use super::proof::{self, PAWN};
use super::theme::{Target, Theme};
use super::trade::Trade;
use crate::chances::mates;
use crate::fault::FaultKind;
use portcullis_engine::chess::{Bitboard, Move, Position, Role, Square};
use portcullis_engine::eval::{exchange_gains, material, value};
use portcullis_engine::search::Score;

/// The most themes that are named for one line.
const MAX_THEMES: usize = 3;
/// Beyond this many plies, the gain of a mere pawn is too much a matter of chance.
const PAWN_HORIZON: usize = 6;
/// A gain that is not proved must last for this many plies of the line.
const BEARING: usize = 8;
/// With this lead in material for either side, the loser's best defence need not take what hangs.
const ROUT: i32 = value(Role::Rook);
/// A piece that is offered then must be won back within this many moves.
const REGAINING_MOVES: usize = 3;

#[derive(Clone, Debug)]
pub enum Payoff {
    /// In so many moves.
    Mate(usize),
    Material(Trade),
}

/// How much of a line's payoff holds against every defence, and so may be claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// All of it. For a piece or more, the defender may get a pawn.
    Whole,
    /// A pawn at least: that much is proved, or the line keeps more to its end.
    Part,
    /// Nothing is proved, and only the themes are named.
    Themes,
}

/// A line that mates or wins material.
#[derive(Clone, Debug)]
pub struct Tactic {
    pub line: Playout,
    pub payoff: Payoff,
    pub claim: Claim,
    /// Whether the move before the line took as much as it wins.
    pub only_wins_back: bool,
    /// Each with its ply, in order.
    pub themes: Vec<(usize, Theme)>,
    /// What its first move threatens, where neither a theme nor an amount can be named.
    pub threat: Option<ForcingThreat>,
}

impl Tactic {
    /// The tactic of the side that begins `line`, whose score it is. `account` has what that side
    /// has just given up.
    pub fn find(line: &Playout, score: Score, account: Trade) -> Option<Self> {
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

    /// The tactic that punishes `played`, with material counted from before that move. One that
    /// only wins back what the move took counts too, unless it merely completes a trade.
    /// `score` is the punisher's.
    pub fn punishing(
        position: &Position,
        played: Move,
        refutation: &Playout,
        score: Score,
    ) -> Option<Self> {
        let tactic = Self::find(refutation, score, Trade::conceding(position, played));
        let is_retaken = refutation.moves.first()?.to() == played.to();
        if tactic.is_some() || is_retaken || position.is_quiet(played) {
            return tactic;
        }
        let tactic = Self::find(refutation, score, Trade::default())?;
        let is_trade = tactic.victims().contains(&played.to()) && !tactic.has_pattern();
        (!is_trade).then_some(Self { only_wins_back: true, ..tactic })
    }

    /// Of the gains along a line that can be claimed, it prefers one of more than a pawn, then one
    /// with a theme, and then the first. Once a piece is won, what follows is beside the point.
    fn material(line: &Playout, account: &Trade) -> Option<Self> {
        let gains = account.clone().gains(line).into_iter();
        let mut tactics: Vec<_> =
            gains.map(|trade| Self::new(line, Payoff::Material(trade), account)).collect();
        let piece = tactics.iter().map(Self::worth).find(|&gain| gain >= value(Role::Knight));
        tactics.sort_by_key(|tactic| {
            let is_mopping_up = piece.is_some_and(|gain| tactic.worth() > gain);
            let is_striking = tactic.themes.iter().any(|(_, theme)| !theme.is_on_a_defender());
            (tactic.worth() == PAWN, is_mopping_up, !is_striking, !tactic.has_theme())
        });
        let claimed = |tactic: Self| Some(Self { claim: tactic.prove(account)?, ..tactic });
        tactics.into_iter().find_map(claimed).map(Self::with_threat)
    }

    /// All of a line that gains material. How much of that is claimed depends on the proof.
    pub fn whole_line(line: &Playout, account: &Trade) -> Self {
        let tactic = Self::new(line, Payoff::Material(account.clone().through(line)), account);
        let is_whole = tactic.holds(least_of(tactic.worth()), account);
        Self { claim: if is_whole { Claim::Whole } else { Claim::Part }, ..tactic }.with_threat()
    }

    /// Whether it gains so many centipawns against every defence.
    fn holds(&self, gain: i32, account: &Trade) -> bool {
        proof::wins(self.line.before(0), self.moves(), gain - account.balance())
    }

    /// Whether it gains `least` centipawns, and by more than pawns.
    pub fn wins_a_piece(&self, least: i32) -> bool {
        let Payoff::Material(trade) = &self.payoff else { return false };
        let has_piece = trade.promotes() || trade.won.iter().any(|&role| role != Role::Pawn);
        self.is_proved() && has_piece && trade.balance() >= least
    }

    fn with_threat(self) -> Self {
        let is_bare = self.claim == Claim::Part && !self.has_theme();
        Self { threat: is_bare.then(|| ForcingThreat::made_by(&self.line)).flatten(), ..self }
    }

    fn new(line: &Playout, payoff: Payoff, account: &Trade) -> Self {
        let mut tactic = Self {
            line: line.clone(),
            payoff,
            claim: Claim::Whole,
            only_wins_back: false,
            themes: Vec::new(),
            threat: None,
        };
        tactic.themes.extend(tactic.hanging_piece(account).map(|theme| (0, theme)));
        tactic.find_themes();
        tactic
    }

    fn prove(&self, account: &Trade) -> Option<Claim> {
        let holds = |gain| self.holds(gain, account);
        let gain = self.worth();
        // After a calm move, the defender had choices that the line does not show.
        let is_forced_to =
            |&(ply, _): &(usize, Theme)| (0..ply).step_by(2).all(|ply| self.line.is_forcing(ply));
        let has_early_theme = self.themes.first().is_some_and(|&(ply, _)| ply < PAWN_HORIZON);
        if gain == PAWN && self.plies() > PAWN_HORIZON && !has_early_theme {
            None
        } else if holds(least_of(gain)) {
            Some(Claim::Whole)
        } else if self.rests_on_a_spared_piece(account) {
            None
        } else if gain > PAWN && self.wins_something(account) {
            Some(Claim::Part)
        } else {
            let is_apt = self.themes.first().is_some_and(is_forced_to) && self.has_pattern();
            let is_apt = is_apt && (gain > PAWN || self.plies() <= PAWN_HORIZON);
            is_apt.then_some(Claim::Themes)
        }
    }

    /// Whether it gains only because the defender, in a rout, does not take a piece that has just
    /// moved to where it is simply lost.
    fn rests_on_a_spared_piece(&self, account: &Trade) -> bool {
        let line = &self.line;
        let is_spared = |ply: usize| {
            let (position, square) = (line.after(ply), line.moves[ply].to());
            let gained = account.balance() + line.balance(ply + 1);
            let is_taken = line.capture_of(square, ply) == Some(ply + 1);
            if is_taken || exchange(position, square) < gained.max(PAWN + 1) {
                return false;
            }
            cheapest_capture(position, square).is_some_and(|capture| {
                let lack = PAWN - gained + worth(position, square);
                proof::winning_move(&position.after(capture), lack, REGAINING_MOVES).is_none()
            })
        };
        material(line.before(0)).abs() >= ROUT && (0..self.plies()).step_by(2).any(is_spared)
    }

    /// Whether a gain that is not proved in full is sure to come to a pawn. The line alone shows that
    /// only if a check, a capture or a theme narrows the defence: after a calm move, a short search
    /// often overlooks the best.
    fn wins_something(&self, account: &Trade) -> bool {
        let is_borne_out = self.is_borne_out(account);
        is_borne_out && (self.has_theme() || self.line.is_forcing(0))
            || (is_borne_out || self.has_theme() || self.is_plain()) && self.holds(PAWN, account)
    }

    /// Whether the search's own best defence stays more than a pawn down for the rest of the line,
    /// without giving anything away to put off worse.
    fn is_borne_out(&self, account: &Trade) -> bool {
        let line = &self.line;
        let is_thrown = |ply: usize| {
            !line.before(ply).in_check()
                && !exchange_gains(line.before(ply), line.moves[ply], -PAWN)
                && line.capture_of(line.moves[ply].to(), ply) == Some(ply + 1)
        };
        let mut rests = (self.plies()..line.moves.len())
            .take(BEARING)
            .filter(|&plies| line.is_quiet_after(plies));
        line.moves.len() >= self.plies() + 2
            && !(1..self.plies()).step_by(2).any(is_thrown)
            && rests.all(|plies| account.balance() + line.balance(plies) > PAWN)
    }

    pub fn has_theme(&self) -> bool {
        !self.themes.is_empty()
    }

    /// Whether it has a theme that is more than the capture of a hanging piece.
    pub fn has_pattern(&self) -> bool {
        self.themes.iter().any(|(_, theme)| theme.is_pattern())
    }

    /// Whether it is sure to mate or to win something.
    pub fn is_proved(&self) -> bool {
        self.claim != Claim::Themes
    }

    /// Whether all that can be said of it is that it wins material.
    pub fn is_vague(&self) -> bool {
        self.claim == Claim::Part && !self.has_theme() && !self.is_plain()
    }

    /// Whether it only wins back, and by no pattern.
    pub fn merely_wins_back(&self) -> bool {
        self.only_wins_back && !self.has_pattern()
    }

    /// Whether its first move is a capture that does the work alone.
    pub fn is_plain(&self) -> bool {
        let (position, mv) = (self.line.before(0), self.line.moves[0]);
        let Payoff::Material(trade) = &self.payoff else { return false };
        position.victim(mv).is_some_and(|role| trade.wins(role))
            && exchange_gains(position, mv, self.worth().min(value(Role::Knight)))
    }

    /// Whether each of the attacker's moves is a check or a capture.
    fn is_forced(&self) -> bool {
        (0..self.plies()).step_by(2).all(|ply| self.line.is_forcing(ply))
    }

    /// Whether it would have worked as well had the side to move in `earlier` passed.
    pub fn stood_in(&self, earlier: &Position) -> bool {
        let first = self.line.moves[0];
        earlier.after_pass().is_some_and(|idle| {
            idle.is_legal(first)
                && idle.victim(first) == self.line.before(0).victim(first)
                && proof::wins(&idle, self.moves(), least_of(self.worth()))
        })
    }

    fn hanging_piece(&self, account: &Trade) -> Option<Theme> {
        let given = account.dearest_loss();
        let position = self.line.before(0);
        let mv = self.line.moves[0];
        let role = position.victim(mv)?;
        let is_kept = self.worth() >= value(role) - given - PAWN;
        let is_trade = account.is_answered_by(mv) && value(role) <= given;
        let hangs = role != Role::Pawn && !is_trade && !is_defended(position, mv.to(), mv.from());
        (hangs && is_kept).then_some(Theme::Hanging(Target { role, square: mv.to() }))
    }

    fn find_themes(&mut self) {
        let plies = self.plies();
        // Far down a long mate, a theme is an accident.
        let is_long_mate = self.gain().is_none() && !self.is_short_mate();
        for ply in (0..plies).step_by(2).take(if is_long_mate { 2 } else { plies }) {
            for theme in
                (AttackingMove { line: &self.line, ply, plies, gain: self.gain() }).themes()
            {
                let is_new = self.themes.iter().all(|&(_, known)| known.family() != theme.family());
                if is_new && self.themes.len() < MAX_THEMES {
                    self.themes.push((ply, theme));
                }
            }
            // A mate is the point, and one move's themes are enough beside it.
            if self.gain().is_none() && self.has_theme() {
                break;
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

    /// Its gain, with a mate above all.
    pub fn worth(&self) -> i32 {
        self.gain().unwrap_or(proof::MATE)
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

    /// Where the pieces stand, before the line, that it takes or mates.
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

    /// Those, and the pieces against which its first move works.
    pub fn targets(&self) -> Vec<Square> {
        let at_once = self.themes.iter().filter(|&&(ply, _)| ply == 0);
        let aimed_at = at_once.flat_map(|(_, theme)| theme.squares());
        let squares: Bitboard = aimed_at.chain(self.victims()).collect();
        squares.into_iter().collect()
    }

    /// Whether it is a mate whose moves are all given.
    pub fn is_short_mate(&self) -> bool {
        matches!(self.payoff, Payoff::Mate(..=SPELLED_OUT)) && self.line.end().is_checkmate()
    }

    pub fn is_back_rank_mate(&self) -> bool {
        self.line.end().is_checkmate() && is_back_rank_mate(self.line.end())
    }

    /// The piece that its first move takes, if there is no more to it than that.
    pub fn simple_victim(&self) -> Option<Role> {
        let is_simple = match self.themes[..] {
            _ if self.gain().is_none() || self.only_wins_back => false,
            [] => self.is_plain(),
            [(_, only)] => !only.is_pattern(),
            _ => false,
        };
        self.line.before(0).victim(self.line.moves[0]).filter(|_| is_simple)
    }

    /// The capture of a piece that is won in the end, if a cheaper one attacks it already.
    pub fn standing_attack(&self) -> Option<Move> {
        let start = self.line.before(0);
        self.moves().iter().copied().step_by(2).skip(1).find(|&mv| {
            start.is_legal(mv)
                && start.victim(mv).is_some()
                && worth(start, mv.from()) < worth(start, mv.to())
                && is_en_prise(start, mv.to())
        })
    }

    /// The plies that lead up to its point: to its first theme, or else to a gain that comes late.
    pub fn lead_in(&self) -> usize {
        let is_gain = |ply: usize| !self.line.before(ply).is_quiet(self.line.moves[ply]);
        let comes_late = (2..self.plies()).step_by(2).any(is_gain);
        let is_sure = self.claim == Claim::Whole || self.is_vague() && self.is_forced();
        match self.themes.first() {
            Some(&(ply, _)) => ply,
            None if self.gain().is_some() && comes_late && is_sure => self.plies(),
            None => 0,
        }
    }

    /// How many of its plies it takes to tell it.
    pub fn told_plies(&self) -> usize {
        match self.themes.last() {
            _ if self.is_short_mate() => self.plies(),
            Some(&(ply, _)) => ply + 1,
            None => self.lead_in().max(usize::from(self.gain().is_some())),
        }
    }

    /// The fault of allowing it.
    pub fn kind_if_allowed(&self) -> FaultKind {
        match (self.simple_victim(), self.themes.first()) {
            _ if self.gain().is_none() => FaultKind::AllowedMate,
            (Some(Role::Pawn), _) => FaultKind::HungPawn,
            (Some(_), _) => FaultKind::HungPiece,
            (None, Some((_, theme))) => theme.kinds().0,
            (None, None) => FaultKind::LostMaterial,
        }
    }

    /// The fault of missing it.
    pub fn kind_if_missed(&self) -> FaultKind {
        match self.themes.first() {
            _ if self.gain().is_none() => FaultKind::MissedMate,
            Some((_, theme)) => theme.kinds().1,
            None if self.is_plain() => FaultKind::MissedCapture,
            None => FaultKind::MissedMaterial,
        }
    }
}

/// What must be proved of a gain, for all of it to be claimed.
fn least_of(gain: i32) -> i32 {
    if gain >= value(Role::Knight) { gain - PAWN } else { gain }
}
