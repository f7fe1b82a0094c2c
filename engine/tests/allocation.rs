//! The search allocates when it starts and when it reports, and never node by node.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use portcullis_engine::chess::Game;
use portcullis_engine::search::{Control, Limits, Searcher, Settings};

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

#[test]
fn a_long_search_allocates_no_more_than_a_short_one() {
    let (mut searcher, game, mut settings) =
        (Searcher::new(1).unwrap(), Game::default(), Settings::default());
    settings.reports_progress = false;
    let [_warm_up, short, long] = [1000, 1000, 300_000].map(|nodes| {
        let (limits, before) = (Limits::to_nodes(nodes), ALLOCATIONS.get());
        searcher.search(&game, &settings, &limits, &Control::default(), &mut |_| {});
        ALLOCATIONS.get() - before
    });
    assert!(long <= short + 4, "{long} allocations against {short}");
}
