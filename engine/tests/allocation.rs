//! The search allocates when it starts and when it reports, and never node by node.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

use portcullis_engine::chess::Game;
use portcullis_engine::search::{Clock, Control, Limits, Searcher, Settings};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The allocations of a search to each number of nodes, after one to warm up.
fn allocations(clock: Option<Clock>, [short, long]: [u64; 2]) -> [u64; 2] {
    let mut searcher = Searcher::new(1).unwrap();
    let game = Game::default();
    let mut settings = Settings::default();
    settings.reports_progress = false;
    let [_warm_up, short, long] = [short, short, long].map(|nodes| {
        let mut limits = Limits::to_nodes(nodes);
        limits.clock = clock;
        let before = ALLOCATIONS.get();
        searcher.search(&game, &settings, &limits, &Control::default(), &mut |_| {});
        ALLOCATIONS.get() - before
    });
    [short, long]
}

#[test]
fn a_long_search_allocates_no_more_than_a_short_one() {
    let clock = Clock { remaining: Duration::from_secs(86_400), ..Clock::default() };
    let [short, long] = allocations(Some(clock), [1000, 300_000]);
    assert!(long <= short + 4, "{long} allocations against {short}");
}

#[test]
fn nor_does_a_long_analysis_once_the_mate_prover_has_begun() {
    let [short, long] = allocations(None, [100_000, 600_000]);
    assert!(long <= short + 4, "{long} allocations against {short}");
}
