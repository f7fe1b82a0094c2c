//! Opening books in the Polyglot format: 16-byte entries of position, move and weight, sorted by
//! position.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::key::key;
use crate::chess::{Move, Position};
use crate::file::open_regular;

const ENTRY_BYTES: u64 = 16;
/// So many entries, spread over the file, are checked to be in order when it is opened.
const ORDER_SAMPLES: u64 = 64;
/// No more entries than this are read for one position, whatever the file holds.
const MAX_ENTRIES: usize = 1024;

/// An open book. It stays on disk, so its size does not matter.
#[derive(Debug)]
pub struct Polyglot {
    file: File,
    entries: u64,
}

struct Entry {
    key: u64,
    /// From the low end: target square in 6 bits, origin in 6, promotion in 3. Castling is king
    /// takes rook.
    mv: u16,
    weight: u16,
}

impl Polyglot {
    /// Opens a book, and checks that it looks like one.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = open_regular(path)?;
        let length = file.metadata()?.len();
        let book = Self { file, entries: length / ENTRY_BYTES };
        let refusal = |cause| {
            Err(io::Error::new(
                io::ErrorKind::InvalidData,
                format!("it is not a Polyglot book: {cause}"),
            ))
        };
        if length == 0 || length % ENTRY_BYTES != 0 {
            return refusal("it is empty or cut short");
        }
        let samples = (0..ORDER_SAMPLES)
            .map(|sample| Ok(book.entry(sample * book.entries / ORDER_SAMPLES)?.key));
        if samples.collect::<io::Result<Vec<_>>>()?.is_sorted() {
            Ok(book)
        } else {
            refusal("its entries are not in order")
        }
    }

    /// The legal moves that the book has for a position, with their weights, in the book's
    /// order.
    pub fn moves(&self, position: &Position) -> io::Result<Vec<(Move, u32)>> {
        let key = key(position);
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.entry(middle)?.key < key { (middle + 1, high) } else { (low, middle) };
        }
        let legal = position.legal_moves();
        let mut moves = Vec::new();
        for index in (low..self.entries).take(MAX_ENTRIES) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(
                legal
                    .iter()
                    .find(|&&mv| encode(mv) == entry.mv)
                    .map(|&mv| (mv, entry.weight.into())),
            );
        }
        Ok(moves)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let (mut file, mut bytes) = (&self.file, [0; ENTRY_BYTES as usize]);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

fn encode(mv: Move) -> u16 {
    mv.to().index() as u16
        | (mv.from().index() as u16) << 6
        | mv.promotion().map_or(0, |role| role as u16) << 12
}
