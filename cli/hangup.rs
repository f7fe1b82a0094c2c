//! Noticing that nobody reads the output any more, without writing to it.
//!
//! A deep perft or a mate search prints nothing for hours, and would outlive the program that
//! started it.

use std::io::PipeReader;

/// Waits until standard output is closed (`true`), or the other end of `work` is (`false`).
#[cfg(unix)]
pub fn wait(work: &PipeReader) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let output = std::io::stdout();
    let mut watched = [PollFd::new(&output, PollFlags::HUP), PollFd::new(work, PollFlags::IN)];
    let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
    let is_closed = watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP);
    polled.is_ok() && is_closed && watched[1].revents().is_empty()
}

/// Other systems tell of a closed output only at the next write.
#[cfg(not(unix))]
pub fn wait(_: &PipeReader) -> bool {
    false
}
