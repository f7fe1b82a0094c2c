//! One thread of the search: its state, and the steps that every kind of node takes.

use std::hint::cold_path;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::frame::Frame;
use crate::chess::{AttackMaps, Move, Position};
use crate::eval::Evaluation;
use crate::search::driver::root::Root;
use crate::search::ordering::Sources;
use crate::search::ordering::context::{Context, PieceTo};
use crate::search::state::{Shared, ThreadData};
use crate::search::table::TranspositionTable;
use crate::search::{MAX_PLY, Report, Settings};

/// Nodes between looks at the clock.
const POLL_INTERVAL: u64 = 512;
/// The same for a helper. The clock is behind a lock, so it looks seldom; but it must look, or it
/// could keep the main thread from a busy processor.
const HELPER_CLOCK_INTERVAL: u64 = 8 * POLL_INTERVAL;
/// Frames before the root, so that any node can look this far back.
const LOOK_BACK: usize = 4;

/// The search has been told to end. Scores that were being worked out are void, and nothing is
/// learned from them.
pub struct Stopped;

pub struct Worker<'a, S> {
    pub simd: S,
    pub shared: &'a Shared<'a>,
    pub table: &'a TranspositionTable,
    pub settings: &'a Settings,
    pub data: &'a mut ThreadData,
    /// Only the main thread has one.
    pub listener: Option<&'a mut dyn FnMut(Report)>,
    pub root: Root,
    pub nodes: u64,
    pub deepest_ply: usize,
    frames: [Frame; LOOK_BACK + MAX_PLY + 2],
    /// The keys of the game's recent positions, then of the root at `root_index`, then of the
    /// current line.
    keys: Vec<u64>,
    root_index: usize,
    nodes_published: u64,
    next_poll: u64,
}

impl<'a, S: Simd> Worker<'a, S> {
    pub fn new(
        simd: S,
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
        listener: Option<&'a mut dyn FnMut(Report)>,
    ) -> Self {
        let position = shared.game.position();
        let mut keys: Vec<_> = shared.game.recent_keys().collect();
        let root_index = keys.len() - 1;
        keys.resize(root_index + MAX_PLY + 1, position.key());
        let mut frames = [Frame::BLANK; _];
        frames[LOOK_BACK].reversible_plies = root_index;
        if let Evaluation::Full(network) = &shared.settings.evaluation {
            data.accumulators.start(simd, network, position);
        }
        Self {
            simd,
            shared,
            table: shared.table,
            settings: shared.settings,
            data,
            listener,
            root: Root::new(shared),
            nodes: 0,
            deepest_ply: 0,
            frames,
            keys,
            root_index,
            nodes_published: 0,
            // Even with no time at all, the few nodes before the first poll keep the move from
            // being a blind one.
            next_poll: shared.limits.nodes.unwrap_or(u64::MAX).min(POLL_INTERVAL),
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[LOOK_BACK + ply]
    }

    /// The frame so many `plies` above `ply`.
    #[inline(always)]
    pub fn ancestor(&self, ply: usize, plies: usize) -> &Frame {
        &self.frames[LOOK_BACK + ply - plies]
    }

    /// The key of the position so many `plies` above `ply`, which may be in the game before the
    /// root.
    #[inline(always)]
    pub fn key_before(&self, ply: usize, plies: usize) -> u64 {
        self.keys[self.root_index + ply - plies]
    }

    /// The moves that led here: one, two and four plies ago.
    #[inline(always)]
    pub fn earlier_moves(&self, ply: usize) -> [PieceTo; 3] {
        [
            self.ancestor(ply, 1).piece_to,
            self.ancestor(ply, 2).piece_to,
            self.ancestor(ply, 4).piece_to,
        ]
    }

    /// Makes the attack maps of the node at `ply`. Nearly every node needs them, so each makes them
    /// first, while its entry of the transposition table is on its way from memory.
    #[inline(always)]
    pub fn map_attacks(&mut self, position: &Position, ply: usize) {
        fill(self.simd, &mut self.data.attack_maps[ply], position);
    }

    /// What [`Worker::sources`] needs to know of the node at `ply`.
    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        Context { threats: self.data.attack_maps[ply].threats, earlier: self.earlier_moves(ply) }
    }

    #[inline(always)]
    pub fn sources<'s>(
        &'s self,
        position: &'s Position,
        ply: usize,
        context: &'s Context,
    ) -> Sources<'s> {
        Sources {
            position,
            maps: &self.data.attack_maps[ply],
            history: &self.data.history,
            context,
        }
    }

    /// Follows `mv` from `position` at `ply` to `child`, which counts as a node. [`Worker::ascend`]
    /// must follow.
    #[inline(always)]
    pub fn descend(
        &mut self,
        position: &Position,
        mv: Move,
        child: &Position,
        ply: usize,
    ) -> Result<(), Stopped> {
        self.count_node()?;
        self.extend_line(position, mv, child, ply);
        Ok(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn extend_line(&mut self, position: &Position, mv: Move, child: &Position, ply: usize) {
        if let Evaluation::Full(network) = &self.settings.evaluation {
            self.data.accumulators.push(network, position, mv, child);
        }
        let frame = self.frame(ply);
        frame.piece_to = PieceTo::of(position, mv);
        frame.quiet_index = None;
        frame.occupied = position.occupied();
        let reversible_plies =
            if child.halfmove_clock() == 0 { 0 } else { frame.reversible_plies + 1 };
        self.frame(ply + 1).reversible_plies = reversible_plies;
        self.keys[self.root_index + ply + 1] = child.key();
    }

    #[inline(always)]
    pub fn ascend(&mut self) {
        if let Evaluation::Full(_) = self.settings.evaluation {
            self.data.accumulators.pop();
        }
    }

    /// Passes at `ply`. No man moves, so there is nothing to undo.
    #[inline(always)]
    pub fn descend_by_pass(&mut self, child: &Position, ply: usize) -> Result<(), Stopped> {
        self.table.prefetch(child.key());
        self.frame(ply).piece_to = PieceTo::NONE;
        self.frame(ply).quiet_index = None;
        self.frame(ply + 1).reversible_plies = 0;
        self.keys[self.root_index + ply + 1] = child.key();
        self.count_node()
    }

    /// Makes the best line at `ply` begin with `mv` and go on as the line below it does.
    pub fn extend_variation(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.data.variations[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    /// Whether a handicapped player fails to think of `mv`. At the root it sees every move.
    #[inline(always)]
    pub fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        let Some(handicap) = &self.settings.handicap else { return false };
        cold_path();
        ply > 0
            && handicap.overlooks(
                position,
                mv,
                ply,
                self.ancestor(ply, 1).piece_to.ended_on(mv.to()),
            )
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_published, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// Brings the next look at the clock nearer, after a step that was slow.
    pub fn poll_soon(&mut self) {
        self.next_poll = self.next_poll.saturating_sub(POLL_INTERVAL / 16);
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let Shared { limits, control, time, finished, .. } = self.shared;
        let nodes = self.publish_nodes();
        self.report_if_long_silent(nodes);
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(nodes);
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let reads_clock =
            self.listener.is_some() || self.nodes % HELPER_CLOCK_INTERVAL < POLL_INTERVAL;
        let out_of_time = if reads_clock { time.is_spent(control) } else { control.is_stopped() };
        if nodes_left == 0 || out_of_time || finished.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

/// Out of line, so that every kind of node shares one copy.
#[inline(never)]
fn fill<S: Simd>(simd: S, maps: &mut AttackMaps, position: &Position) {
    simd.vectorize(
        #[inline(always)]
        || maps.fill(position),
    );
}
