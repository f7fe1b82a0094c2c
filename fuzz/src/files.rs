//! The binary formats.

use once_cell::sync::Lazy;
use portcullis_engine::book::Book;
use portcullis_engine::chess::{Game, Position};
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{INPUTS, ONE_KING_BUCKET, WIDTH_STEP, motif};
use portcullis_engine::eval::{Evaluation, Network};
use tempfile::NamedTempFile;

use crate::record::Record;

/// Follows the book from the start, for as long as it has moves.
pub fn book(input: &[u8]) {
    static FILE: Lazy<NamedTempFile> = Lazy::new(|| NamedTempFile::new().unwrap());
    std::fs::write(FILE.path(), input).unwrap();
    let Ok(book) = Book::open(FILE.path()) else { return };
    let mut game = Game::default();
    while let Some(&(mv, _)) =
        book.moves(&game).unwrap().last().filter(|_| game.history().len() < 40)
    {
        game.play(mv);
    }
}

/// Chance would never pass the checksum, so the input also serves as the weights of a file that
/// does.
pub fn network(input: &[u8]) {
    let mut numbers = input.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).cycle();
    let mut take = |count| -> Vec<_> { (0..count).map(|_| numbers.next().unwrap_or(0)).collect() };
    let buckets = input.len() % 10;
    let weights = Weights {
        king_map: ONE_KING_BUCKET,
        output_bias: take(buckets).into_iter().map(|bias| i32::from(bias) << 16).collect(),
        output: take(2 * buckets * WIDTH_STEP).into_iter().map(|weight| weight / 254).collect(),
        hidden_bias: take(WIDTH_STEP),
        input: take(INPUTS * WIDTH_STEP),
        motif_layer: input.len().is_multiple_of(3).then(|| {
            take(motif::ROWS * motif::WIDTH).into_iter().map(|weight| weight as i8).collect()
        }),
    };
    for file in [input, &weights.to_bytes()] {
        if let Ok(network) = Network::from_bytes(file).map_err(|error| error.to_string()) {
            let weights = Weights::from_bytes(file).unwrap();
            assert_eq!(Weights::from_bytes(&weights.to_bytes()).unwrap(), weights);
            Evaluation::Full(network.into()).positional(&Position::start());
        }
    }
}

/// Self-play data.
pub fn games(mut input: &[u8]) {
    while let Ok(Some(record)) = Record::read(&mut input) {
        let written = record.to_bytes();
        assert_eq!(written.len() as u64, record.size());
        assert!(record.plies().all(|(position, mv, _)| position.legal_moves().contains(&mv)));
        assert_eq!(Record::read(&mut &written[..]).unwrap(), Some(record));
    }
}
