//! The `go` command. The parser keeps only one kind of time control a line, so it is given one
//! clause at a time.

use std::time::Duration;

use portcullis_engine::chess::{Color, Position};
use portcullis_engine::notation::coordinate;
use portcullis_engine::search::{Clock, Limits};
use vampirc_uci::{UciMessage, UciMove, UciSearchControl, UciTimeControl};

use crate::parser::{parse_clean, parse_move};

/// The parser reads twelve digits.
const LARGEST: u64 = 999_999_999_999;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    /// Why there is to be no search.
    pub refusal: Option<String>,
    /// All but the clock and the root moves, which depend on the position.
    limits: Limits,
    /// White's, then Black's.
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_to_go: Option<u8>,
    search_moves: Vec<UciMove>,
}

impl Go {
    /// Skips whatever it cannot read, since every `go` must get its `bestmove`.
    pub fn parse(words: &[&str]) -> Self {
        let mut go = Self::default();
        let mut words = words.iter().map(|word| word.to_ascii_lowercase()).peekable();
        while let Some(keyword) = words.next() {
            let range = match keyword.as_str() {
                "depth" | "mate" => 1..=255,
                "movestogo" => 0..=255,
                "wtime" | "btime" | "winc" | "binc" | "movetime" | "nodes" => 0..=LARGEST,
                "ponder" | "infinite" => {
                    go.merge(&keyword);
                    continue;
                }
                "searchmoves" => {
                    let moves =
                        std::iter::from_fn(|| words.next_if(|word| parse_move(word).is_ok()));
                    go.search_moves.extend(moves.filter_map(|word| parse_move(&word).ok()?));
                    continue;
                }
                _ => continue,
            };
            if let Some(number) = words.peek().and_then(|word| word.parse::<f64>().ok()) {
                go.merge(&format!(
                    "{keyword} {}",
                    (number as u64).clamp(*range.start(), *range.end())
                ));
            }
        }
        go
    }

    pub fn refused(cause: String) -> Self {
        Self { refusal: Some(cause), ..Self::default() }
    }

    fn merge(&mut self, clause: &str) {
        let Some(UciMessage::Go { time_control, search_control }) =
            parse_clean(&format!("go {clause}"))
        else {
            return;
        };
        let standard = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
        match time_control {
            Some(UciTimeControl::Ponder) => self.ponder = true,
            Some(UciTimeControl::Infinite) => self.infinite = true,
            Some(UciTimeControl::MoveTime(time)) => self.limits.move_time = standard(Some(time)),
            Some(UciTimeControl::TimeLeft {
                white_time,
                black_time,
                white_increment,
                black_increment,
                moves_to_go,
            }) => {
                let places = self.times.iter_mut().chain(&mut self.increments);
                for (place, time) in
                    places.zip([white_time, black_time, white_increment, black_increment])
                {
                    *place = standard(time).or(*place);
                }
                self.moves_to_go = moves_to_go.filter(|&moves| moves > 0).or(self.moves_to_go);
            }
            None => {}
        }
        if let Some(UciSearchControl { depth, nodes, mate, .. }) = search_control {
            let limits = &mut self.limits;
            limits.depth = depth.or(limits.depth);
            limits.nodes = nodes.or(limits.nodes);
            limits.mate = mate.or(limits.mate);
        }
    }

    /// Whether it will end by itself, once any pondering is over.
    pub fn is_bounded(&self) -> bool {
        !self.infinite && (self.limits != Limits::default() || self.times != [None, None])
    }

    pub fn limits(&self, position: &Position) -> Limits {
        let mut limits = self.limits.clone();
        limits.clock = self.clock(position.turn());
        limits.root_moves = self
            .search_moves
            .iter()
            .filter_map(|mv| coordinate::read(position, &mv.to_string()))
            .collect();
        limits
    }

    fn clock(&self, us: Color) -> Option<Clock> {
        let remaining = match self.times[us as usize] {
            _ if self.infinite => return None,
            Some(time) => time,
            // With no other limit, the opponent's clock stands in: thinking for ever would surely
            // be wrong.
            None if self.limits == Limits::default() => self.times[!us as usize]?,
            None => return None,
        };
        let increment = self.increments[us as usize].unwrap_or_default();
        Some(Clock { remaining, increment, moves_to_go: self.moves_to_go })
    }

    /// The `searchmoves` that are not legal in `position`.
    pub fn illegal_moves(&self, position: &Position) -> Vec<String> {
        let texts = self.search_moves.iter().map(UciMove::to_string);
        texts.filter(|text| coordinate::read(position, text).is_none()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> (Go, Limits) {
        let go = Go::parse(&line.split(' ').collect::<Vec<_>>());
        (go.clone(), go.limits(&Position::start()))
    }

    #[test]
    fn every_limit_survives_beside_the_others() {
        let (go, limits) = read(
            "wtime 900 btime 7 searchmoves e2e4 0000 D2D4 winc 5 what \
             movetime 80.7 nodes 1e6 movestogo 300 depth 1000 ponder",
        );
        let clock = Clock {
            remaining: Duration::from_millis(900),
            increment: Duration::from_millis(5),
            moves_to_go: Some(255),
        };
        assert!(go.ponder && go.is_bounded());
        assert_eq!(
            (limits.clock, limits.move_time),
            (Some(clock), Some(Duration::from_millis(80)))
        );
        assert_eq!(
            (limits.depth, limits.nodes, limits.root_moves.len()),
            (Some(255), Some(1_000_000), 2)
        );
    }

    #[test]
    fn odd_numbers_are_brought_into_range() {
        let (_, limits) = read("wtime -30 movestogo 0 depth -1 mate nodes 99999999999999999999999");
        let mut expected = Limits::to_depth(1);
        expected.clock = Some(Clock::default());
        expected.nodes = Some(LARGEST);
        assert_eq!(limits, expected);
    }

    #[test]
    fn the_other_clock_stands_in_only_when_there_is_no_other_limit() {
        assert!(read("btime 100").1.clock.is_some() && read("btime 100 depth 9").1.clock.is_none());
        assert!(!read("searchmoves infinite").0.is_bounded() && !read("winc 5").0.is_bounded());
    }
}
