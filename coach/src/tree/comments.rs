//! What is said of a move: glyphs, words, its clock time, and the arrows and rings of `[%cal]` and `[%csl]`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Node, NodeId, Tree};
use portcullis_engine::notation::clock;
use portcullis_engine::notation::pgn::Item;

const ARROWS: &str = "cal";
const RINGS: &str = "csl";

/// The colours that ChessBase and Lichess draw in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Brush {
    /// `G`
    Green,
    /// `R`
    Red,
    /// `B`
    Blue,
    /// `Y`
    Yellow,
}

const BRUSHES: [(char, Brush); 4] =
    [('G', Brush::Green), ('R', Brush::Red), ('B', Brush::Blue), ('Y', Brush::Yellow)];

/// An arrow that a person has drawn, or a ring if its two squares are the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Shape {
    /// Its colour.
    pub kind: Brush,
    /// The name of the square where it begins.
    pub from: String,
    /// And where it ends.
    pub to: String,
}

impl Shape {
    /// Such as `Ge2e4` or `Rd5`.
    fn read(text: &str) -> Option<Self> {
        let (letter, kind) = BRUSHES.into_iter().find(|&(letter, _)| text.starts_with(letter))?;
        let (from, to) = text.strip_prefix(letter)?.split_at_checked(2)?;
        let to = if to.is_empty() { from } else { to };
        let is_square = |name: &str| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
        (is_square(from) && is_square(to)).then(|| Self { kind, from: from.into(), to: to.into() })
    }

    fn is_ring(&self) -> bool {
        self.from == self.to
    }

    fn write(&self) -> String {
        let letter = BRUSHES[self.kind as usize].0;
        format!("{letter}{}{}", self.from, if self.is_ring() { "" } else { &self.to })
    }
}

impl Tree {
    /// A move's numeric annotation glyphs.
    pub fn glyphs(&self, id: NodeId) -> impl Iterator<Item = u8> {
        let items = self.node(id).preface.iter().chain(&self.node(id).notes);
        items.filter_map(|item| if let Item::Glyph(glyph) = item { Some(*glyph) } else { None })
    }

    /// What is said before the first move of a variation.
    pub fn preface(&self, id: NodeId) -> Option<String> {
        words(self.node(id).preface.iter())
    }

    /// What people have said after a move, or at the start.
    pub fn comment(&self, id: NodeId) -> Option<String> {
        let node = self.node(id);
        words(node.notes.iter().filter_map(|item| {
            let of_review = node.of_review.iter().find(|(written, _)| written == item);
            of_review.map_or(Some(item), |(_, added)| added.as_ref())
        }))
    }

    /// Replaces that. Commands for programs, and what a review has written, stay.
    pub fn set_comment(&mut self, id: NodeId, text: &str) {
        self.node_mut(id)
            .rewrite(|comment| parts(comment).filter(|part| is_command(part)).collect());
        self.node_mut(id).add_comment(text);
    }

    /// What the mover's clock showed after a move.
    pub fn clock(&self, id: NodeId) -> Option<Duration> {
        self.node(id).notes.iter().filter_map(Item::comment).find_map(clock::from_comment)
    }

    /// What is drawn on the board.
    pub fn shapes(&self, id: NodeId) -> Vec<Shape> {
        let comments = self.node(id).notes.iter().filter_map(Item::comment);
        let names =
            comments.flat_map(parts).filter_map(shape_list).flat_map(|list| list.split(','));
        names.filter_map(|name| Shape::read(name.trim())).collect()
    }

    /// Draws a shape in place of any other between its squares, or rubs it out if it is there.
    pub fn draw(&mut self, id: NodeId, shape: Shape) {
        let mut shapes = self.shapes(id);
        let is_new = !shapes.contains(&shape);
        shapes.retain(|other| (&other.from, &other.to) != (&shape.from, &shape.to));
        shapes.extend(is_new.then_some(shape));
        let command = |(name, is_ring)| {
            let shapes = shapes.iter().filter(|shape| shape.is_ring() == is_ring);
            let list: Vec<_> = shapes.map(Shape::write).collect();
            if list.is_empty() { String::new() } else { format!("[%{name} {}]", list.join(",")) }
        };
        let node = self.node_mut(id);
        node.rewrite(|comment| parts(comment).filter(|part| shape_list(part).is_none()).collect());
        node.add_comment(&[(RINGS, true), (ARROWS, false)].map(command).concat());
    }
}

impl Node {
    /// Takes the comments that `others` lacks for a review's. Another program may have joined one of those to
    /// a person's, of which `others` then has the person's part.
    pub(super) fn hide_comments_but(&mut self, others: &[Item]) {
        let missing = |from: &[Item], all: &[Item]| -> Vec<Item> {
            all.iter()
                .filter(|item| item.comment().is_some() && !from.contains(item))
                .cloned()
                .collect()
        };
        let mut added = missing(&self.notes, others).into_iter();
        let written = missing(others, &self.notes).into_iter();
        self.of_review = written.map(|item| (item, added.next())).collect();
    }

    /// Changes each comment that no review has a part in, and drops those of which nothing is left.
    fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        for item in &mut self.notes {
            if !self.of_review.iter().any(|(written, _)| written == item)
                && let Item::Comment(text) = item
            {
                *text = change(text).trim().to_owned();
            }
        }
        self.notes.retain(|item| item.comment() != Some(""));
    }

    /// It goes before any comment of a review's.
    fn add_comment(&mut self, text: &str) {
        let is_reviews = |item: &Item| self.of_review.iter().any(|(written, _)| written == item);
        let place = self.notes.iter().position(is_reviews).unwrap_or(self.notes.len());
        if !text.trim().is_empty() {
            self.notes.insert(place, Item::Comment(text.trim().to_owned()));
        }
    }
}

/// A comment, cut before and after each command such as `[%clk 0:05:00]`.
fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match rest.find("[%") {
            Some(0) => rest.find(']').map(|index| index + 1),
            next => next,
        };
        let part;
        (part, rest) = rest.split_at(length.unwrap_or(rest.len()));
        (!part.is_empty()).then_some(part)
    })
}

fn is_command(part: &str) -> bool {
    part.starts_with("[%") && part.ends_with(']')
}

fn shape_list(part: &str) -> Option<&str> {
    let command = part.strip_prefix("[%")?.strip_suffix(']')?;
    command.strip_prefix(ARROWS).or(command.strip_prefix(RINGS))
}

/// The comments among some items without their commands, each on a line of its own.
fn words<'a>(items: impl Iterator<Item = &'a Item>) -> Option<String> {
    let plain = |comment| parts(comment).filter(|part| !is_command(part)).collect::<String>();
    let comments: Vec<_> = items.filter_map(Item::comment).map(plain).collect();
    let said: Vec<_> =
        comments.iter().map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    (!said.is_empty()).then(|| said.join("\n"))
}
