//! Advice on what to play.

use serde::Serialize;
use ts_rs::TS;

use super::material::{Audit, NEAR_MATE, hastens_mate};
use super::threats::{Threat, Threats};
use crate::analyst::Analyst;
use crate::chances::{is_decided, mates};
use crate::findings::Findings;
use crate::mark::Swing;
use crate::purpose::Purpose;
use crate::tactics::{A_PIECE, Playout, Tactic, Trade, grabs};
use portcullis_engine::chess::{Game, Move, Position, Square};
use portcullis_engine::search::Score;

/// Advice, which [`Hint::explanation`] gives in three steps.
#[derive(Clone, Debug)]
pub struct Hint {
    /// The position that it is for.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The line that it begins.
    pub line: Vec<Move>,
    /// Where the pieces stand that it works against, or the king that it mates.
    pub targets: Vec<Square>,
    /// The threat that it meets, if that is its point.
    pub threat: Option<Threat>,
    pub(crate) purpose: Option<Purpose>,
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum HintStep {
    /// What to look for: "Look for a fork."
    Idea,
    /// What to move: "Move the knight on d5."
    Piece,
    /// The move and its reason: "Play Nc7+: it forks king and rook, and wins a rook."
    Answer,
}

impl Hint {
    pub(super) fn find(analyst: &mut Analyst, nodes: u64, game: &Game) -> Option<Self> {
        let position = *game.position();
        let best = analyst.study(game, nodes);
        let giveaway = Audit { analyst, nodes, game, best: &best }.giveaway(&best);
        let best = giveaway.map_or(best, |giveaway| giveaway.better);
        let mut line = Playout::new(&position, &best.line);
        let mut purpose = Purpose::of(game.history(), &line, best.score);
        if !matches!(purpose, Some(Purpose::Tactic(_) | Purpose::Recapture(_) | Purpose::Draws(..)))
            && let Some(grab) = sound_grab(analyst, nodes, game, &best)
        {
            line = grab.line.clone();
            purpose = Some(Purpose::Tactic(grab));
        }
        let threat = match purpose {
            Some(Purpose::Tactic(_) | Purpose::Recapture(_) | Purpose::Rescues(_)) => None,
            _ => Threats::find(analyst, nodes, game, best.score).found.into_iter().next(),
        };
        let (plies, targets) = match &purpose {
            Some(Purpose::Tactic(tactic)) => (tactic.plies(), tactic.targets()),
            _ => (0, Vec::new()),
        };
        let mv = *line.moves.first()?;
        Some(Self { position, mv, line: line.excerpt(plies), targets, threat, purpose })
    }
}

/// In a decided game, a way to win a piece that is no error.
fn sound_grab(analyst: &mut Analyst, nodes: u64, game: &Game, best: &Findings) -> Option<Tactic> {
    let position = game.position();
    if !is_decided(best.score) || mates(best.score) {
        return None;
    }
    let grab =
        grabs(position, &Trade::default(), A_PIECE).into_iter().find(|it| it.is_proved)?.tactic;
    // A second search of the best move could only seem to fall short of the first.
    let taken = match grab.moves()[0] {
        mv if best.line.first() == Some(&mv) => best.clone(),
        mv => analyst.study_move(game, mv, nodes / 2),
    };
    let is_sound = Swing { position, best: best.score, achieved: taken.score }.blame().is_none();
    let is_kept = Playout::new(position, &taken.line).lasting_balance() >= A_PIECE;
    let is_in_time =
        taken.score > -Score::mate_at(2 * NEAR_MATE) && !hastens_mate(taken.score, best.score);
    (is_sound && is_in_time && (is_kept || mates(-taken.score))).then_some(grab)
}
