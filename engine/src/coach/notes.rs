//! Writes a review into a record. It replaces an earlier review's summary. Otherwise it only adds,
//! and does not say again what the record says.

use super::judgement::Judged;
use super::mark::Mark;
use super::review::Review;
use crate::chess::{Color, Move};
use crate::notation::pgn::{Item, Record};

const SIGNATURE: &str = "Portcullis review.";
const REFUTATION: &str = "Refutation:";

impl Review {
    /// Writes the review into the record of its game. A mark that the record already has stands,
    /// and the review takes note of it, so that whatever is counted or drawn agrees with the
    /// record.
    pub fn annotate(&mut self, record: &mut Record) {
        let old = without_summary(std::mem::take(&mut record.items));
        let mut plies = self.plies.iter_mut();
        for group in old.chunk_by(|_, next| !matches!(next, Item::Move(_))) {
            if let Item::Move(_) = group[0]
                && let Some(judged) = plies.next()
            {
                record.items.extend(annotated(group, judged));
            } else {
                record.items.extend_from_slice(group);
            }
        }
        let mut sentences: Vec<_> =
            Color::ALL.into_iter().filter_map(|side| self.summary(side)).collect();
        if !sentences.is_empty() {
            sentences.extend(self.opening.map(|opening| format!("Opening: {opening}.")));
            record.items.push(Item::Comment(format!("{SIGNATURE} {}", sentences.join(" "))));
        }
    }

    /// The items of a record, less the summary, remarks and lines that this review would add.
    pub fn remove_from(&self, record: &Record) -> Vec<Item> {
        let mut items = without_summary(record.items.clone());
        let mut plies = self.plies.iter();
        let mut current = None;
        items.retain_mut(|item| {
            if let Item::Move(_) = item {
                current = plies.next();
            }
            match (item, current) {
                (Item::Variation(line), Some(judged)) => variations(judged).all(|own| own != *line),
                (Item::Comment(text), Some(judged)) if judged.shown_mark().is_some() => {
                    *text = text.replace(&judged.remark(), "").replace(&judged.reasons(), "");
                    !text.is_empty()
                }
                _ => true,
            }
        });
        items
    }
}

/// Other programs join neighbouring comments, so only the summary's own sentences are cut.
fn without_summary(mut items: Vec<Item>) -> Vec<Item> {
    items.retain_mut(|item| {
        let Item::Comment(text) = item else { return true };
        let Some((head, tail)) = text.split_once(SIGNATURE) else { return true };
        let mut rest = tail.trim_start();
        for (start, end) in
            [("White: accuracy ", "."), ("Black: accuracy ", "."), ("Opening: ", ").")]
        {
            if rest.starts_with(start)
                && let Some((_, after)) = rest.split_once(end)
            {
                rest = after.trim_start();
            }
        }
        *text = format!("{head}{rest}").trim().to_owned();
        !text.is_empty()
    });
    items
}

/// `group` is a move and everything that follows it, up to the next.
fn annotated(group: &[Item], judged: &mut Judged) -> Vec<Item> {
    let mut items = group.to_vec();
    let says = |words: &str| comments(group).any(|text| text.contains(words));
    let own_mark = group.iter().find_map(|item| match item {
        Item::Glyph(glyph) => Mark::from_glyph(*glyph),
        _ => None,
    });
    judged.recorded_mark = own_mark;
    let is_reviewed = own_mark.is_some_and(|mark| says(&format!("{}.", mark.name())))
        || says("[%eval") && says(" better");
    let is_blamed = judged.is_error() || own_mark.is_some_and(|mark| mark.severity() > 0);

    let mut remarks = Vec::new();
    if !says("[%eval") {
        remarks.extend(judged.evaluation().map(|score| format!("[%eval {score}]")));
    }
    if own_mark.is_none()
        && let Some(mark) = judged.mark
    {
        items.insert(1, Item::Glyph(mark as u8));
        remarks.push(judged.remark());
    } else if is_blamed && !is_reviewed && (judged.is_error() || judged.fault.is_some()) {
        remarks.push(judged.reasons());
    }
    if !remarks.is_empty() {
        let first_variation = items.iter().position(|item| matches!(item, Item::Variation(_)));
        items.insert(first_variation.unwrap_or(items.len()), Item::Comment(remarks.join(" ")));
    }
    if own_mark.is_none() || !is_reviewed {
        items.extend(variations(judged).filter(|line| !is_shown(group, line)).map(Item::Variation));
    }
    items
}

/// The better line, and the refutation. As a variation, that has to begin with the error itself.
fn variations(judged: &Judged) -> impl Iterator<Item = Vec<Item>> {
    let items = |moves: &[Move]| moves.iter().map(|&mv| Item::Move(Some(mv))).collect::<Vec<_>>();
    let mut refutation = items(&judged.refutation);
    if !refutation.is_empty() {
        refutation.splice(..0, [Item::Move(judged.played), Item::Comment(REFUTATION.to_owned())]);
    }
    [items(&judged.better), refutation].into_iter().filter(|line| !line.is_empty())
}

/// Whether one of a move's variations begins as `line` does.
fn is_shown(group: &[Item], line: &[Item]) -> bool {
    group.iter().any(|item| match item {
        Item::Variation(shown) => first_move(shown) == first_move(line),
        _ => false,
    })
}

fn comments(items: &[Item]) -> impl Iterator<Item = &str> {
    items.iter().filter_map(|item| match item {
        Item::Comment(text) => Some(text.as_str()),
        _ => None,
    })
}

fn first_move(line: &[Item]) -> Option<&Item> {
    line.iter().find(|item| matches!(item, Item::Move(_)))
}
