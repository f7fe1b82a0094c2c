//! Cuts a line's sealed remarks, with their marks and variations.
//!
//! Where someone has corrected a move after the review, the review's variations mean other moves
//! or none, so their checksums fail. They are then known by their form.

use super::comments::is_move;
use super::lichess;
use super::noted::{self, NotedMove, moves_of, take_line};
use super::seal::{RemarkSeal, line_checksum};
use super::stored_names::{REFUTATION_IN_LINE, REFUTATION_IN_REMARK};
use portcullis_engine::chess::{Move, Position};
use portcullis_engine::notation::pgn::Item;
use portcullis_engine::notation::san;

/// What was found of a line's remarks.
pub struct Remarks {
    pub are_any: bool,
    /// Whether they were written for other moves.
    pub are_stale: bool,
    /// Whether checksums vouch for all that was cut.
    pub are_certain: bool,
}

/// A variation that a seal names, and that is not there unchanged.
enum MissingLine {
    /// Beside the move of this ply, with this first move in SAN.
    Better(usize, String),
    /// Beside the move of this ply.
    Refutation(usize),
}

#[derive(Default)]
struct Cutter {
    missing: Vec<MissingLine>,
    /// Whether some seal or remark names a move that makes no sense in the game as it is.
    has_misfit: bool,
}

/// `is_stale` is what the seal of the whole game says, if there is one that can say.
pub fn take_remarks(
    positions: &[Position],
    groups: &mut [Vec<Item>],
    plies: &mut [NotedMove],
    is_stale: Option<bool>,
) -> Remarks {
    let mut cutter = Cutter::default();
    let mut are_any = false;
    for (ply, (noted, before)) in plies.iter_mut().zip(positions).enumerate() {
        are_any |= cutter.take_remark(groups, ply, before, noted).is_some();
    }
    let are_stale = is_stale.unwrap_or(cutter.has_misfit);
    let mut are_certain = true;
    for missing in cutter.missing.iter().filter(|_| are_stale) {
        let taken = match *missing {
            MissingLine::Better(ply, ref name) => take_line(&mut groups[ply], |line| {
                is_bare(line) && begins_with(line, &positions[ply], name)
            }),
            MissingLine::Refutation(ply) => take_line(&mut groups[ply], is_refutation),
        };
        are_certain &= taken.is_none();
    }
    Remarks { are_any, are_stale, are_certain }
}

impl Cutter {
    /// Cuts what the seal of one ply vouches for, if it has one.
    fn take_remark(
        &mut self,
        groups: &mut [Vec<Item>],
        ply: usize,
        before: &Position,
        noted: &mut NotedMove,
    ) -> Option<()> {
        let (group, later) = groups[ply..].split_first_mut()?;
        let seal = RemarkSeal::take_from(group)?;
        let played = noted::played_in(group);
        let remark = seal.remark.take_from(group).unwrap_or_default();
        noted.kind = seal.kind;
        noted.is_own_mark = seal.mark.is_some_and(|mark| noted::take_mark(group, mark));

        if let Some(name) = seal.better_move {
            let first = san::read(before, &name).ok().filter(|&mv| Some(mv) != played);
            self.has_misfit |= first.is_none();
            let own = seal.better_line.and_then(|sum| take_sealed_line(group, sum));
            // A person's line may begin with the better move, and go on with any others.
            let is_lichess_s = lichess::best_move_in(group) == Some(&name);
            if own.is_none() && seal.better_line.is_some() {
                self.missing.push(MissingLine::Better(ply, name));
            }
            let mut lines = group.iter().filter_map(Item::variation).map(moves_of);
            let theirs = first
                .filter(|_| is_lichess_s)
                .and_then(|first| lines.find(|line| line.first() == Some(&first)));
            noted.better = own.or(theirs).unwrap_or(Vec::from_iter(first));
        }

        let (reasons, line) = remark.rsplit_once(REFUTATION_IN_REMARK).unwrap_or((&remark, ""));
        noted.refutation = played.map_or(Vec::new(), |mv| self.play(line, before.after(mv)));
        if let Some((sum, reply)) = seal.refutation.zip(later.first_mut()) {
            match take_sealed_line(reply, sum) {
                Some(line) => noted.refutation = line,
                None => {
                    let is_unplayable =
                        |line: &[Item]| is_refutation(line) && moves_of(line).is_empty();
                    self.has_misfit |= reply.iter().filter_map(Item::variation).any(is_unplayable);
                    self.missing.push(MissingLine::Refutation(ply + 1));
                }
            }
        }

        // With a mark comes a first sentence that says what the mark is.
        let after_verdict = reasons.split_once('.').map_or("", |(_, rest)| rest);
        noted.reasons = if seal.mark.is_some() { after_verdict } else { reasons }.trim().to_owned();
        Some(())
    }

    /// The moves of a numbered line in SAN, as far as they can be played.
    fn play(&mut self, line: &str, mut position: Position) -> Vec<Move> {
        let names: Vec<_> = line.split_whitespace().filter(|word| !word.ends_with('.')).collect();
        let play = |name: &&str| {
            san::read(&position, name).inspect(|&mv| position = position.after(mv)).ok()
        };
        let moves: Vec<_> = names.iter().map_while(play).collect();
        self.has_misfit |= moves.len() < names.len();
        moves
    }
}

fn take_sealed_line(group: &mut Vec<Item>, sum: u32) -> Option<Vec<Move>> {
    take_line(group, |line| line_checksum(line) == Some(sum))
}

/// Whether a line has nothing but what a review writes: moves, playable or not, and its label.
fn is_bare(line: &[Item]) -> bool {
    line.iter().all(|item| match item {
        Item::Move(mv) => mv.is_some(),
        Item::Comment(text) => {
            text == REFUTATION_IN_LINE
                || item.unread_text().unwrap_or(text).split_whitespace().all(is_move)
        }
        Item::Glyph(_) | Item::Variation(_) => false,
    })
}

fn is_refutation(line: &[Item]) -> bool {
    is_bare(line) && line.get(1).and_then(Item::comment) == Some(REFUTATION_IN_LINE)
}

/// Whether a line's first move has this name in SAN, playable or not.
fn begins_with(line: &[Item], before: &Position, name: &str) -> bool {
    match line.first() {
        Some(&Item::Move(mv)) => mv.is_some() && san::read(before, name).ok() == mv,
        first => {
            let text = first.and_then(Item::unread_text).unwrap_or_default();
            text.split_whitespace().find(|word| !word.ends_with('.')) == Some(name)
        }
    }
}
