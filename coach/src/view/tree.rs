//! A tree of variations.

use serde::Serialize;
use ts_rs::TS;

use super::moves::{Diagram, Step, diagram, fen_of, step};
use crate::Mark;
use crate::tree::{NodeId, Shape, Tree};

/// A [`Tree`] to draw.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TreeView {
    /// The position before the first move.
    pub fen: String,
    /// The same, to draw.
    pub start: Diagram,
    /// The root first, and each move after the one that it follows.
    pub nodes: Vec<TreeNode>,
    /// The last move of the main line. Any that follow it are variations.
    pub end: NodeId,
}

/// A move in a tree, or its start, with all that the record says there.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct TreeNode {
    /// It stays the same through all edits.
    pub id: NodeId,
    /// The moves that can follow, the main one first.
    pub children: Vec<NodeId>,
    /// The start has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    /// Its mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Badge>,
    /// Its other numeric annotation glyphs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glyphs: Option<Vec<u8>>,
    /// What is said before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preface: Option<String>,
    /// What is said after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// The milliseconds on the mover's clock after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<u64>,
    /// What a person has drawn on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shapes: Option<Vec<Shape>>,
}

/// A mark, and how it is written.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Badge {
    /// The mark.
    pub kind: Mark,
    /// Such as `??`.
    pub sign: &'static str,
}

impl From<Mark> for Badge {
    fn from(kind: Mark) -> Self {
        Self { kind, sign: kind.sign() }
    }
}

/// A tree to draw.
pub fn tree(tree: &Tree) -> TreeView {
    let mut nodes = Vec::new();
    let mut waiting = vec![NodeId::ROOT];
    while let Some(id) = waiting.pop() {
        let glyphs = tree.glyphs(id).filter(|&glyph| Mark::from_glyph(glyph).is_none());
        waiting.extend(tree.children(id));
        nodes.push(TreeNode {
            id,
            children: tree.children(id).collect(),
            step: tree.last_move(id).map(|(before, mv)| step(before, mv)),
            mark: tree.glyphs(id).find_map(Mark::from_glyph).map(Badge::from),
            glyphs: unless_empty(glyphs.collect()),
            preface: tree.preface(id),
            comment: tree.comment(id),
            clock: tree.clock(id).map(|time| time.as_millis() as u64),
            shapes: unless_empty(tree.shapes(id)),
        });
    }
    let start = tree.position(NodeId::ROOT);
    let end = tree.main_line().pop().unwrap_or(NodeId::ROOT);
    TreeView { fen: fen_of(start), start: diagram(start), nodes, end }
}

fn unless_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}
