//! A tree from PGN, and back.

use super::{Node, NodeId, Tree};
use crate::Notes;
use portcullis_engine::chess::Move;
use portcullis_engine::notation::clock;
use portcullis_engine::notation::pgn::{Item, Outcome, Record};

impl Tree {
    /// An analysis, in which any line can become the main one.
    pub fn read(record: &Record) -> Self {
        Self::of_items(record, &record.items)
    }

    /// A game that was played, whose moves stay as they are. The words and lines of its review are out of
    /// sight, since a page shows them as verdicts, and are saved again with the rest.
    pub fn read_game(record: &Record) -> Self {
        let mut tree = Self::of_game(record, &record.items);
        tree.hide_all_but(&Self::of_game(record, &Notes::read_main_line(record).others));
        tree
    }

    fn of_items(record: &Record, items: &[Item]) -> Self {
        let mut header = record.clone();
        header.items.clear();
        let nodes = vec![Node::new(None, None, record.start)];
        let mut tree = Self { header, nodes, end: NodeId::ROOT, is_game: false };
        tree.end = tree.add_line(NodeId::ROOT, items);
        // What is said before a game's first move is about its start.
        if let Some(&first) = tree.node(NodeId::ROOT).children.first() {
            let preface = std::mem::take(&mut tree.node_mut(first).preface);
            tree.node_mut(NodeId::ROOT).notes.extend(preface);
        }
        tree
    }

    /// In PGN, a line that goes on from a game's end is a variation that repeats the last move.
    fn of_game(record: &Record, items: &[Item]) -> Self {
        let mut tree = Self::of_items(record, items);
        let Some(parent) = tree.node(tree.end).parent else { return tree };
        tree.is_game = true;
        let sequel = tree.children(parent).skip(1).find(|&id| {
            let node = tree.node(id);
            let is_bare = node.preface.is_empty() && node.notes.is_empty();
            node.mv == tree.node(tree.end).mv && is_bare && !node.children.is_empty()
        });
        if let Some(sequel) = sequel {
            let (end, children) = (tree.end, std::mem::take(&mut tree.node_mut(sequel).children));
            children.iter().for_each(|&child| tree.node_mut(child).parent = Some(end));
            tree.node_mut(end).children = children;
            tree.delete(sequel);
        }
        tree
    }

    /// Returns its last move.
    fn add_line(&mut self, start: NodeId, items: &[Item]) -> NodeId {
        let first = items.iter().position(|item| matches!(item, Item::Move(_)));
        let (preface, moves) = items.split_at(first.unwrap_or(items.len()));
        let mut last = start;
        for group in Item::groups(moves) {
            let Item::Move(mv) = group[0] else { continue };
            let before = std::mem::replace(&mut last, NodeId(self.nodes.len()));
            self.add(before, mv);
            if before == start {
                self.node_mut(last).preface = notes_in(preface);
            }
            self.add_asides(before, last, &group[1..]);
        }
        if last == start {
            self.node_mut(start).notes.extend(notes_in(preface));
        }
        preface.iter().filter_map(Item::variation).for_each(|line| _ = self.add_line(start, line));
        last
    }

    /// Adds what follows the move from `before` to `id`. A variation with no move is only a remark.
    fn add_asides(&mut self, before: NodeId, id: NodeId, items: &[Item]) {
        self.node_mut(id).notes = notes_in(items);
        for line in items.iter().filter_map(Item::variation) {
            self.add_line(if Item::moves(line).next().is_some() { before } else { id }, line);
        }
    }

    /// Hides the lines and comments that `others` lacks.
    fn hide_all_but(&mut self, others: &Self) {
        let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((id, other)) = pairs.pop() {
            self.node_mut(id).hide_comments_but(&others.node(other).notes);
            let mut unmatched = others.node(other).children.clone();
            for (rank, child) in self.node(id).children.clone().into_iter().enumerate() {
                let is_same = |&theirs: &NodeId| match rank {
                    0 => self.node(child).mv == others.node(theirs).mv,
                    _ => self.moves_from(child).eq(others.moves_from(theirs)),
                };
                match unmatched.iter().position(is_same) {
                    Some(index) => pairs.push((child, unmatched.remove(index))),
                    None => self.node_mut(child).is_hidden = true,
                }
            }
        }
    }

    /// A node's move, and those that continue its line.
    fn moves_from(&self, id: NodeId) -> impl Iterator<Item = Option<Move>> {
        let line = std::iter::successors(Some(id), |&id| self.node(id).children.first().copied());
        line.map(|id| self.node(id).mv)
    }

    /// Takes the tags, the moves and the result of a game that is being played. Variations and notes stay,
    /// and so do moves that were taken back, if anything was tried or noted among them. Returns its last move.
    pub fn follow(&mut self, record: &Record) -> NodeId {
        let (before, latest) = (self.played(), Self::read(record));
        let mut id = NodeId::ROOT;
        for theirs in latest.main_line() {
            if let Some((_, mv)) = latest.last_move(theirs) {
                let parent = id;
                id = self.play(parent, mv);
                self.node_mut(parent).children.sort_by_key(|&child| child != id);
            }
            self.node_mut(id).follow(&latest.node(theirs).notes);
        }
        (self.header, self.end, self.is_game) = (latest.header, id, true);
        let now = self.main_line();
        for (ply, &undone) in before.iter().enumerate().rev() {
            if now.get(ply) == Some(&undone) {
                break;
            }
            let node = self.node_mut(undone);
            node.follow(&[]);
            if node.children.is_empty() && node.notes.is_empty() {
                self.delete(undone);
            }
        }
        id
    }

    /// As it is saved. The result is left open once the main line has changed.
    pub fn to_record(&self) -> Record {
        let mut record = self.header.clone();
        record.items.clone_from(&self.node(NodeId::ROOT).notes);
        if !self.ends_game(NodeId::ROOT) {
            record.items.extend(self.line(&self.node(NodeId::ROOT).children));
        }
        if record.result != Outcome::Unknown && self.main_line().last() != Some(&self.end) {
            record.result = Outcome::Unknown;
            record.set_tag("Result", &record.result.to_string());
        }
        record
    }

    /// The line that the first of some moves begins, with the others as its variations.
    fn line<'a>(&'a self, mut moves: &'a [NodeId]) -> Vec<Item> {
        let mut items = Vec::new();
        while let Some((&id, others)) = moves.split_first() {
            let node = self.node(id);
            items.extend(node.preface.iter().cloned());
            items.push(Item::Move(node.mv));
            items.extend(node.notes.iter().cloned());
            items.extend(others.iter().map(|&other| Item::Variation(self.line(&[other]))));
            moves = &node.children;
            if self.ends_game(id) && !moves.is_empty() {
                items.push(Item::Variation([vec![Item::Move(node.mv)], self.line(moves)].concat()));
                break;
            }
        }
        items
    }
}

impl Node {
    /// Replaces the notes that came from a game in progress. A move keeps a clock time that it has.
    fn follow(&mut self, notes: &[Item]) {
        let is_time = |item: &Item| item.comment().and_then(clock::from_comment).is_some();
        self.notes.retain(|item| !self.followed.contains(item));
        let has_time = self.notes.iter().any(is_time);
        let is_new = |item: &&Item| !(self.notes.contains(item) || has_time && is_time(item));
        let new: Vec<_> = notes.iter().filter(is_new).cloned().collect();
        self.notes.extend(new);
        self.followed = notes.to_vec();
    }
}

/// The glyphs among some items, and then the comments, which is the order that importers need.
fn notes_in(items: &[Item]) -> Vec<Item> {
    let glyphs = items.iter().filter(|item| matches!(item, Item::Glyph(_)));
    glyphs.chain(items.iter().filter(|item| item.comment().is_some())).cloned().collect()
}
