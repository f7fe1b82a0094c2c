//! Merges two copies of a game, so that neither's notes are lost or doubled.

use std::collections::HashSet;

use super::comments::{self, Piece, all_pieces};
use super::noted::{join, split};
use super::reading::Notes;
use crate::Review;
use portcullis_engine::notation::pgn::{Item, Outcome, Record};

/// A move has only one of each of these commands.
const SINGLE_COMMANDS: [&str; 4] = ["clk", "emt", "eval", "timestamp"];

/// One game with the tags, notes and variations of both copies, and the deeper of their reviews.
/// Where they are as deep, and where tags differ, the first copy prevails. One may have more moves
/// than the other, but they must start from the same position: otherwise it gives the first.
pub fn merge_games(first: &Record, second: &Record) -> Record {
    if first.start.key() != second.start.key() {
        return first.clone();
    }
    let mut copies =
        [first, second].map(|record| (record, Review::recall(record), Notes::read(record)));
    let [one, other] = copies
        .each_ref()
        .map(|(_, review, notes)| (review.as_ref().map(|it| it.nodes), notes.edition.is_some()));
    if other > one {
        copies.swap(0, 1);
    }
    let [(deeper, review, notes), (_, _, more_notes)] = copies;

    let mut merged = first.clone();
    merge_tags(&mut merged, second);
    merged.items = merge_lines(notes.others.clone(), &more_notes.others);
    if merged.items == notes.others {
        merged.items.clone_from(&deeper.items);
    } else if let Some(mut review) = review {
        review.annotate(&mut merged);
    }
    merged
}

/// Adds the tags and the result that `record` lacks, or leaves unknown.
pub fn merge_tags(record: &mut Record, other: &Record) {
    for (name, value) in &other.tags {
        let is_news = record.known_tag(name).is_none() && other.known_tag(name).is_some();
        if record.tag(name).is_none() || is_news {
            record.set_tag(name, value);
        }
    }
    if record.result == Outcome::Unknown && other.result != Outcome::Unknown {
        record.result = other.result;
        record.set_tag("Result", &other.result.to_string());
    }
}

/// Adds to `line` whatever `more` has besides. Both start from the same position. From where their
/// moves part, `more` becomes a variation.
pub fn merge_lines(line: Vec<Item>, more: &[Item]) -> Vec<Item> {
    let ((mut preface, mut groups), (more_preface, more_groups)) = (split(line), split(more));
    merge_group(&mut preface, &more_preface);
    for (ply, more) in more_groups.iter().enumerate() {
        match groups.get_mut(ply) {
            None => groups.push(more.clone()),
            Some(group) if group[0] == more[0] => merge_group(group, more),
            Some(group) => {
                merge_variation(group, &more_groups[ply..].concat());
                break;
            }
        }
    }
    join(preface, groups)
}

fn merge_group(group: &mut Vec<Item>, more: &[Item]) {
    for item in more {
        match item {
            _ if group.contains(item) => {}
            Item::Move(_) => {}
            Item::Glyph(_) => group.insert(group.len().min(1), item.clone()),
            Item::Comment(text) => merge_comment(group, text),
            Item::Variation(line) => merge_variation(group, line),
        }
    }
}

/// It joins the variation with which it shares most moves, if it shares any.
fn merge_variation(group: &mut Vec<Item>, more: &[Item]) {
    let shared = |line: &[Item]| {
        Item::moves(line).zip(Item::moves(more)).take_while(|(one, other)| one == other).count()
    };
    let lines = group.iter_mut().filter_map(|item| match item {
        Item::Variation(line) if shared(line) > 0 => Some(line),
        _ => None,
    });
    match lines.max_by_key(|line| shared(line)) {
        Some(line) => *line = merge_lines(std::mem::take(line), more),
        None => group.push(Item::Variation(more.to_vec())),
    }
}

/// Adds the words of a comment unless the group has them in a row, and the commands that it lacks.
/// A comment that someone has added to replaces its shorter self.
fn merge_comment(group: &mut Vec<Item>, comment: &str) {
    let words = spaced_words(comments::pieces(comment));
    let has_words = spaced_words(all_pieces(group)).contains(&words);
    let commands: HashSet<_> = all_pieces(group).filter(Piece::is_command).map(identity).collect();
    let is_known = |piece: &Piece| {
        if piece.is_command() { commands.contains(identity(piece.clone())) } else { has_words }
    };
    let known: Vec<_> = comments::pieces(comment).filter(is_known).collect();
    let mut news = vec![Item::Comment(comment.to_owned())];
    comments::take(&mut news, |_| Some((comments::places(&known), ())));
    if !has_words {
        let is_outgrown = |text: &str| {
            !text.contains("[%") && words.starts_with(&spaced_words(comments::pieces(text)))
        };
        group.retain(|item| !item.comment().is_some_and(is_outgrown));
    }
    let first_variation = group.iter().position(|item| item.variation().is_some());
    let place = first_variation.unwrap_or(group.len());
    group.splice(place..place, news);
}

/// The words among some pieces, with a space on either side of each.
fn spaced_words<'a>(pieces: impl Iterator<Item = Piece<'a>>) -> String {
    let words = pieces.filter(|piece| !piece.is_command());
    words.fold(" ".to_owned(), |text, word| text + word.text + " ")
}

/// What is the same in two commands of which a move needs only one.
fn identity(command: Piece<'_>) -> &str {
    let name = SINGLE_COMMANDS.into_iter().find(|name| command.argument(name).is_some());
    name.unwrap_or(command.text)
}
