//! The coach's English. All that comes before it is data, and nothing reads these words back.
//!
//! `flaws` and `merits` have a sentence for each thing that can be wrong or right with a move, and
//! `tactics` and `themes` the longer ones on mates and material. `verdicts` and `questions` put them
//! together. Every run of moves in a sentence can be played as it is written.

mod flaws;
mod lines;
mod merits;
mod questions;
mod tactics;
mod themes;
mod verdicts;
