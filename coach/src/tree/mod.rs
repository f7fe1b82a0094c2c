//! A game with its variations, as a tree that can be edited and saved as PGN.
//!
//! ```
//! use portcullis_coach::tree::{NodeId, Tree};
//! use portcullis_engine::notation::{pgn::Reader, san};
//!
//! let record = Reader::new("1. e4 {Best by test} e5 *".as_bytes()).next().unwrap()?.unwrap();
//! let mut tree = Tree::read(&record);
//! let queens_pawn = san::read(tree.position(NodeId::ROOT), "d4").unwrap();
//! let tried = tree.play(NodeId::ROOT, Some(queens_pawn));
//! tree.promote(tried);
//! assert!(tree.to_record().to_string().contains("1. d4 (1. e4 {Best by test} 1... e5) *"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! This module has the edits, `record` the way from and to PGN, and `comments` what is said of a move.

mod comments;
mod record;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use comments::{Brush, Shape};

use crate::view::after;
use portcullis_engine::chess::{Game, Move, Position};
use portcullis_engine::notation::pgn::{Item, Record};

/// Names a position in a [`Tree`], whatever edits follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct NodeId(usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug)]
struct Node {
    parent: Option<NodeId>,
    /// `None` for a null move, and at the root.
    mv: Option<Move>,
    position: Position,
    /// The first continues the line, and the others are variations.
    children: Vec<NodeId>,
    /// The comments before it, at the start of a variation.
    preface: Vec<Item>,
    /// The glyphs and comments after it.
    notes: Vec<Item>,
    /// Those of `notes` that a review wrote, each with what anyone else has added to it.
    of_review: Vec<(Item, Option<Item>)>,
    /// Those of `notes` that the last [`Tree::follow`] brought.
    followed: Vec<Item>,
    /// Whether it begins a review's line.
    is_hidden: bool,
}

impl Node {
    fn new(parent: Option<NodeId>, mv: Option<Move>, position: Position) -> Self {
        let (preface, notes, followed) = Default::default();
        let (children, of_review) = Default::default();
        Self {
            parent,
            mv,
            position,
            children,
            preface,
            notes,
            of_review,
            followed,
            is_hidden: false,
        }
    }
}

/// Moves from a position, with all their variations, glyphs and comments.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The tags and the result.
    header: Record,
    /// Deleted nodes stay here, with no way to them.
    nodes: Vec<Node>,
    /// The position that the result is about.
    end: NodeId,
    /// Whether the moves up to `end` were played, so that no edit may change them.
    is_game: bool,
}

impl Tree {
    /// Whether `id` is one of its nodes. Every other method panics if it is not.
    pub fn has(&self, id: NodeId) -> bool {
        id.0 < self.nodes.len()
    }

    /// The position after a node's move.
    pub fn position(&self, id: NodeId) -> &Position {
        &self.node(id).position
    }

    /// The position that a node's move was made in, and that move. `None` is a null move.
    pub fn last_move(&self, id: NodeId) -> Option<(&Position, Option<Move>)> {
        self.node(id).parent.map(|parent| (self.position(parent), self.node(id).mv))
    }

    /// The moves that can follow a node, the main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.node(id).children.iter().copied().filter(|&child| !self.node(child).is_hidden)
    }

    /// The root, and each move of the main line.
    pub fn main_line(&self) -> Vec<NodeId> {
        let next = |&id: &NodeId| self.children(id).next().filter(|_| !self.ends_game(id));
        std::iter::successors(Some(NodeId::ROOT), next).collect()
    }

    /// The moves that lead to a node.
    pub fn game(&self, id: NodeId) -> Game {
        let mut game = Game::new(self.header.start);
        for node in self.ancestry(id).collect::<Vec<_>>().into_iter().rev().skip(1) {
            match self.node(node).mv {
                Some(mv) => game.play(mv),
                None => drop(game.pass()),
            }
        }
        game
    }

    /// Makes a legal move. One that is new there continues the line if that has ended, and is otherwise a
    /// variation.
    pub fn play(&mut self, from: NodeId, mv: Option<Move>) -> NodeId {
        let known = self.children(from).find(|&child| self.node(child).mv == mv);
        known.unwrap_or_else(|| self.add(from, mv))
    }

    /// Whether [`Tree::promote`] would change anything.
    pub fn can_promote(&self, id: NodeId) -> bool {
        self.promotion(id).is_some()
    }

    /// Puts the variation that a node is in before the line that it branches from. The moves of a game
    /// stay first.
    pub fn promote(&mut self, id: NodeId) {
        if let Some((parent, branch, rank)) = self.promotion(id) {
            let children = &mut self.node_mut(parent).children;
            children.retain(|&child| child != branch);
            children.insert(rank, branch);
        }
    }

    /// The node to move among its parent's children, and its new place there.
    fn promotion(&self, id: NodeId) -> Option<(NodeId, NodeId, usize)> {
        let played = self.played();
        self.ancestry(id).filter(|branch| !played.contains(branch)).find_map(|branch| {
            let parent = self.node(branch).parent?;
            let rank = usize::from(played.contains(&parent) && parent != self.end);
            (self.children(parent).nth(rank) != Some(branch)).then_some((parent, branch, rank))
        })
    }

    /// Any move can be deleted but those of a game.
    pub fn can_delete(&self, id: NodeId) -> bool {
        id != NodeId::ROOT && !self.played().contains(&id)
    }

    /// Deletes a move and all that follows it, if it can. Returns the nearest node that is left.
    pub fn delete(&mut self, id: NodeId) -> NodeId {
        let Some(parent) = self.node(id).parent.filter(|_| self.can_delete(id)) else { return id };
        self.node_mut(parent).children.retain(|&child| child != id);
        parent
    }

    /// The root and the moves that no edit may change.
    fn played(&self) -> Vec<NodeId> {
        if self.is_game { self.main_line() } else { Vec::new() }
    }

    fn ends_game(&self, id: NodeId) -> bool {
        self.is_game && id == self.end
    }

    /// From a node back to the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.node(id).parent)
    }

    fn add(&mut self, parent: NodeId, mv: Option<Move>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node::new(Some(parent), mv, after(self.position(parent), mv)));
        self.node_mut(parent).children.push(id);
        id
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
