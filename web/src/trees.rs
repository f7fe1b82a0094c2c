//! The tree of variations behind each of the page's boards. These calls search nothing, so the page makes them
//! on its own thread.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use portcullis_coach::Review;
use portcullis_coach::tree::{NodeId, Shape, Tree};
use portcullis_coach::view::{self, Choice, ReviewPage, ReviewedGame, Side, TreeView};
use portcullis_engine::chess::Color;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::border::Calls;
use crate::input::{play_named, read_record};

pub fn offer(calls: &mut Calls) {
    calls.method("openTree", Trees::open);
    calls.method("editTree", Trees::edit);
    calls.method("inspect", Trees::inspect);
    calls.function("reviewedGame", reviewed_game);
    calls.declare::<ReviewPage>();
}

/// A change to a tree.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Edit {
    /// Moves in any spelling.
    Play {
        node: NodeId,
        moves: Vec<String>,
    },
    Promote {
        node: NodeId,
    },
    Delete {
        node: NodeId,
    },
    /// Undoes a deletion that was the last edit.
    Restore,
    Draw {
        node: NodeId,
        shape: Shape,
    },
    Comment {
        node: NodeId,
        text: String,
    },
    /// Takes the latest state of a game in progress.
    Follow {
        pgn: String,
    },
}

#[derive(Serialize, TS)]
struct Edited {
    tree: TreeView,
    /// Where the edit leads.
    node: NodeId,
    pgn: String,
}

/// What can be done in a position.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Inspection {
    fen: String,
    choices: Vec<Choice>,
    /// How the game has ended there, or could be claimed to.
    ending: Option<String>,
    can_promote: bool,
    can_delete: bool,
    can_restore: bool,
}

struct OpenTree {
    tree: Tree,
    /// The tree before the last edit, if that deleted this node.
    undo: Option<(Tree, NodeId)>,
}

/// By a number that each board has.
#[derive(Default)]
struct Trees(HashMap<u32, OpenTree>);

impl Trees {
    fn open(&mut self, board: u32, pgn: String, is_game: bool) -> Result<TreeView> {
        let record = read_record(&pgn)?;
        let tree = if is_game { Tree::read_game(&record) } else { Tree::read(&record) };
        let shown = view::tree(&tree);
        self.0.insert(board, OpenTree { tree, undo: None });
        Ok(shown)
    }

    fn of(&mut self, board: u32) -> Result<&mut OpenTree> {
        self.0.get_mut(&board).context("the board has no game")
    }

    /// An edit that fails changes nothing.
    fn edit(&mut self, board: u32, edit: Edit) -> Result<Edited> {
        let OpenTree { tree, undo } = self.of(board)?;
        let deleted = undo.take();
        let node = match edit {
            Edit::Play { node, moves } => {
                let mut game = tree.game(known(tree, node)?);
                let first = game.history().len();
                play_named(&mut game, &moves)?;
                game.history()[first..].iter().fold(node, |node, &(_, mv)| tree.play(node, mv))
            }
            Edit::Promote { node } => {
                tree.promote(known(tree, node)?);
                node
            }
            Edit::Delete { node } => {
                *undo = Some((tree.clone(), known(tree, node)?));
                tree.delete(node)
            }
            Edit::Restore => {
                let (before, node) = deleted.context("nothing has just been deleted")?;
                *tree = before;
                node
            }
            Edit::Draw { node, shape } => {
                tree.draw(known(tree, node)?, shape);
                node
            }
            Edit::Comment { node, text } => {
                tree.set_comment(known(tree, node)?, &text);
                node
            }
            Edit::Follow { pgn } => tree.follow(&read_record(&pgn)?),
        };
        Ok(Edited { tree: view::tree(tree), node, pgn: tree.to_record().to_string() })
    }

    /// The position after some moves from a node, which need not be in the tree.
    fn inspect(&mut self, board: u32, node: NodeId, moves: Vec<String>) -> Result<Inspection> {
        let OpenTree { tree, undo } = self.of(board)?;
        let mut game = tree.game(known(tree, node)?);
        play_named(&mut game, &moves)?;
        Ok(Inspection {
            fen: view::fen_of(game.position()),
            choices: view::choices(game.position()),
            ending: game.ending().map(|ending| ending.to_string()),
            can_promote: moves.is_empty() && tree.can_promote(node),
            can_delete: moves.is_empty() && tree.can_delete(node),
            can_restore: undo.is_some(),
        })
    }
}

fn known(tree: &Tree, node: NodeId) -> Result<NodeId> {
    ensure!(tree.has(node), "the game has no such move");
    Ok(node)
}

/// A game with the review that its PGN holds, if any. If the user had a side, only its errors are key moments.
fn reviewed_game(pgn: String, user: Option<Side>) -> Result<ReviewedGame> {
    let record = read_record(&pgn)?;
    let sides = user.map_or(Color::ALL.to_vec(), |side| vec![side.into()]);
    Ok(view::reviewed_game(&record, Review::recall(&record).as_ref(), &sides))
}
