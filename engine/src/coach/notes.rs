//! Writes the judgements into a record. It only ever adds, and does not say again what an annotator
//! has said.

use super::judgement::{Judged, Review, summary};
use crate::chess::Color;
use crate::notation::pgn::{Item, Record};
use crate::notation::san;

/// The most plies of a better line, unless it ends in mate soon after.
const LINE_LENGTH: usize = 8;
const SIGNATURE: &str = "Portcullis review.";

impl Review {
    /// Writes the review into the record of its game.
    pub fn annotate(&mut self, record: &mut Record) {
        add(record, &self.plies);
    }
}

fn add(record: &mut Record, game: &[Judged]) {
    let old = std::mem::take(&mut record.items);
    let is_summed_up = comments(&old).any(|text| text.starts_with(SIGNATURE));
    let mut plies = game.iter();
    for group in old.chunk_by(|_, next| !matches!(next, Item::Move(_))) {
        let judged = if let Item::Move(_) = group[0] { plies.next() } else { None };
        record
            .items
            .extend(judged.map_or_else(|| group.to_vec(), |judged| annotated(group, judged)));
    }
    let summaries: Vec<_> = Color::ALL.into_iter().filter_map(|side| summary(game, side)).collect();
    if !summaries.is_empty() && !is_summed_up {
        record.items.push(Item::Comment(format!("{SIGNATURE} {}", summaries.join(" "))));
    }
}

/// `group` is a move and everything that follows it, up to the next.
fn annotated(group: &[Item], judged: &Judged) -> Vec<Item> {
    let mut items = group.to_vec();
    let is_marked = group.iter().any(|item| matches!(item, Item::Glyph(1..=6)));
    let mark = judged.mark.filter(|_| !is_marked);
    let mut remarks = Vec::from_iter(
        evaluation(judged).filter(|_| !comments(group).any(|text| text.contains("[%eval"))),
    );
    remarks.extend(mark.map(|mark| format!("{}.", mark.name())));

    let is_shown = |first: &Item| {
        group
            .iter()
            .any(|item| matches!(item, Item::Variation(line) if first_move(line) == Some(first)))
    };
    if let Some(&first) =
        judged.better.first().filter(|&&first| !is_shown(&Item::Move(Some(first))))
    {
        remarks.push(format!("{} was better.", san::write(&judged.before, first)));
        let length =
            if judged.better.len() <= LINE_LENGTH + 2 { judged.better.len() } else { LINE_LENGTH };
        items.push(Item::Variation(
            judged.better[..length].iter().map(|&mv| Item::Move(Some(mv))).collect(),
        ));
    }
    if !remarks.is_empty() {
        let before_variations =
            items.iter().position(|item| matches!(item, Item::Variation(_))).unwrap_or(items.len());
        items.insert(before_variations, Item::Comment(remarks.join(" ")));
    }
    items.splice(1..1, mark.map(|mark| Item::Glyph(mark as u8)));
    items
}

/// In pawns for White, or moves to mate. A mate on the board needs none.
fn evaluation(judged: &Judged) -> Option<String> {
    let is_white_mating = judged.score.centipawns() > 0;
    let for_next_mover =
        if judged.before.turn() == Color::White { -judged.score } else { judged.score };
    match for_next_mover.mate_in_moves().map(i32::abs) {
        Some(0) => None,
        Some(moves) => Some(format!("[%eval #{}]", if is_white_mating { moves } else { -moves })),
        None => Some(format!("[%eval {:.2}]", f64::from(judged.score.centipawns()) / 100.0)),
    }
}

fn comments(items: &[Item]) -> impl Iterator<Item = &str> {
    items
        .iter()
        .filter_map(|item| if let Item::Comment(text) = item { Some(text.as_str()) } else { None })
}

fn first_move(line: &[Item]) -> Option<&Item> {
    line.iter().find(|item| matches!(item, Item::Move(_)))
}
