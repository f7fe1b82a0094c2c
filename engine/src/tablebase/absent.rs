//! Stands in for the Syzygy adapter in a build without it. There are no tables, so nothing here can
//! be called.

use super::Wdl;
use crate::chess::Position;

pub enum Tables {}

impl Tables {
    pub fn max_men(&self) -> usize {
        match *self {}
    }

    pub fn take_failures(&self) -> Vec<String> {
        match *self {}
    }

    pub fn wdl(&self, _: &Position) -> Option<Wdl> {
        match *self {}
    }

    pub fn distance_to_zeroing(&self, _: &Position) -> Option<u32> {
        match *self {}
    }
}
