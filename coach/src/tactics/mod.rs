//! Tactics: what a line wins, and by which themes.
//!
//! A [`Playout`] is a line on the board, and a [`Tactic`] is one that mates or wins material. `trade`
//! counts the material and `proof` checks it against every defence. `patterns`, `x_rays` and
//! `defenders` recognise each [`Theme`].

mod asides;
mod attacking_move;
mod defenders;
mod forcing_threat;
mod grabs;
mod patterns;
mod playout;
mod proof;
mod tactic;
mod theme;
mod trade;
mod x_rays;

pub use asides::{Aside, Route};
pub use forcing_threat::{Aim, ForcingThreat};
pub use grabs::{A_PIECE, Grab, grabs};
pub use playout::{EvenTrade, Playout, exchange, is_en_prise, reach};
pub use proof::prize;
pub use tactic::{Claim, Payoff, Tactic};
pub use theme::{Target, Theme};
pub use trade::Trade;
