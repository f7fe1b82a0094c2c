//! What the side that has just moved would win if it could move again.

use super::material::{MAX_GRABS, MOST_RISE, is_borne_out, is_unpaid};
use crate::analyst::Analyst;
use crate::chances::{a_ply_earlier, chances, is_decided, mates};
use crate::tactics::{A_PIECE, Claim, ForcingThreat, Playout, Tactic, Trade, grabs};
use portcullis_engine::chess::{Bitboard, Game, Move, Position, Square};
use portcullis_engine::search::Score;

/// A threat must be worth this many centipawns more than the position is.
const LEAST_THREAT: i32 = 130;
/// One that is not sure to win anything must be worth this many points of 100. In a decided game,
/// it is enough that its line wins a piece.
const GRAVE_THREAT: f32 = 25.0;

/// The answer to "what is threatened?". Displaying it gives whole sentences.
#[derive(Clone, Debug)]
pub struct Threats {
    /// The position that was asked about.
    pub position: Position,
    /// The threats, gravest first. There are none if the side to move is in check.
    pub found: Vec<Threat>,
    pub(crate) bait: Option<Bait>,
}

/// A piece that only seems to hang.
#[derive(Clone, Debug)]
pub struct Bait {
    /// Its capture, and how that is punished.
    pub line: Playout,
    /// Whether the taker is then mated by force.
    pub mates: bool,
}

/// One threat. Displaying it gives whole sentences: "Black threatens mate in one: Qh4#."
#[derive(Clone, Debug)]
pub struct Threat {
    /// The move that is threatened.
    pub mv: Move,
    /// Where the pieces stand that it works against, or the king that it would mate.
    pub targets: Vec<Square>,
    pub(crate) danger: Danger,
}

#[derive(Clone, Debug)]
pub enum Danger {
    Tactic(Tactic),
    /// A line that begins by taking a piece or promoting, and pays, though no gain is proved.
    Capture(Playout),
    /// A line that is very strong though it wins nothing by force, and what it threatens in turn.
    Pressure(Playout, Option<ForcingThreat>),
}

impl Threat {
    fn of(tactic: Tactic) -> Self {
        Self { mv: tactic.moves()[0], targets: tactic.targets(), danger: Danger::Tactic(tactic) }
    }

    /// The line that it begins, after a null move.
    pub fn line(&self) -> Vec<Move> {
        match &self.danger {
            Danger::Tactic(tactic) => tactic.moves().to_vec(),
            Danger::Capture(line) | Danger::Pressure(line, _) => line.excerpt(0),
        }
    }

    /// Becomes `tactic`, if that wins more by the same move.
    fn raise_to(&mut self, tactic: &Tactic) {
        if let Danger::Tactic(known) = &self.danger
            && self.mv == tactic.moves()[0]
            && known.worth() < tactic.worth()
        {
            *self = Self::of(tactic.clone());
        }
    }

    /// Whether it is told with a move to this square.
    fn names(&self, square: Square) -> bool {
        let Danger::Tactic(tactic) = &self.danger else { return self.mv.to() == square };
        let told = tactic.moves()[..tactic.told_plies()].iter().step_by(2);
        told.chain(&tactic.standing_attack()).any(|mv| mv.to() == square)
    }
}

impl Threats {
    /// A null move shows them. `score` is what the side to move has if it does not pass.
    pub(super) fn find(analyst: &mut Analyst, nodes: u64, game: &Game, score: Score) -> Self {
        let mut threats = Self { position: *game.position(), found: Vec::new(), bait: None };
        let mut idle = game.clone();
        if game.ending().is_some_and(|ending| !ending.needs_claim()) || !idle.pass() {
            return threats;
        }
        threats.found.extend(strongest(analyst, nodes, &idle, score));
        let (position, account) = (idle.position(), Trade::default());
        for grab in grabs(position, &account, A_PIECE).into_iter().take(MAX_GRABS) {
            let mv = grab.tactic.moves()[0];
            // The line of a side that is lost may give back what it could have kept.
            if grab.is_proved && is_decided(score) && grab.tactic.claim == Claim::Whole {
                threats.found.iter_mut().for_each(|known| known.raise_to(&grab.tactic));
            }
            // A combination is worth telling only if nothing else is.
            let is_plain = grab.tactic.is_plain() || mv.promotion().is_some();
            if threats.found.iter().any(|known| !is_plain || known.names(mv.to())) {
                continue;
            }
            let taken = analyst.study_move(&idle, mv, nodes / 2);
            let (line, otherwise) = (Playout::new(position, &taken.line), a_ply_earlier(score));
            let pays = is_borne_out(&line, &account, taken.score, otherwise);
            // A side that is lost need not cash in a fork, so its line may show no gain.
            let is_declined = grab.tactic.has_pattern()
                && !mates(-taken.score)
                && otherwise - taken.score < MOST_RISE;
            if grab.is_proved && (pays || is_declined) {
                threats.found.push(Threat::of(grab.tactic));
            } else if pays || is_unpaid(game.position(), &grab, &line, taken.score, otherwise) {
                let targets = vec![mv.victim_square()];
                threats.found.push(Threat { mv, targets, danger: Danger::Capture(line) });
            } else if grab.tactic.is_plain() && line.moves.len() > 1 {
                threats.bait.get_or_insert(Bait { line, mates: mates(-taken.score) });
            }
        }
        threats
    }
}

/// The threat in the best line of the side to move in `idle`, whose opponent has passed.
fn strongest(analyst: &mut Analyst, nodes: u64, idle: &Game, score: Score) -> Option<Threat> {
    let findings = analyst.study(idle, nodes);
    let line = Playout::new(idle.position(), &findings.line);
    let mv = findings.best_move()?;
    let swing = findings.score - -score;
    let wins_a_piece = swing >= LEAST_THREAT && line.lasting_balance() >= A_PIECE;
    let is_grave = chances(findings.score) - chances(-score) >= GRAVE_THREAT
        || is_decided(score) && !mates(score) && wins_a_piece;
    // What is lost in any case is still a threat, if it can be taken at once.
    let is_real = |tactic: &Tactic| match tactic.gain() {
        Some(_) if !tactic.is_proved() => is_grave,
        Some(_) => swing >= LEAST_THREAT || !idle.position().is_quiet(mv),
        None => true,
    };
    let tactic = Tactic::find(&line, findings.score, Trade::default()).filter(is_real);
    tactic.map(Threat::of).or_else(|| {
        let sequel = is_grave.then(|| ForcingThreat::made_by(&line))?;
        Some(Threat { mv, targets: Vec::new(), danger: Danger::Pressure(line, sequel) })
    })
}

/// A check, and the legal ways out of it.
pub struct Check {
    pub checkers: Bitboard,
    pub can_flee: bool,
    pub can_capture: bool,
    pub can_block: bool,
}

impl Check {
    /// That on the side to move, if there is one.
    pub fn of(position: &Position) -> Option<Self> {
        let king = position.king(position.turn());
        let checkers = position.attackers(!position.turn(), king, position.occupied());
        let mut check = Self { checkers, can_flee: false, can_capture: false, can_block: false };
        for mv in position.legal_moves() {
            let takes = checkers.contains(mv.victim_square()) && !checkers.has_several();
            check.can_capture |= takes;
            check.can_flee |= !takes && mv.from() == king;
            check.can_block |= !takes && mv.from() != king;
        }
        checkers.any().then_some(check)
    }
}
