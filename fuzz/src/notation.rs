//! Chess as text.

use portcullis_engine::chess::{Game, Variant};
use portcullis_engine::notation::pgn::{Entry, Reader, Record};
use portcullis_engine::notation::{decode, fen, san};

pub fn fen(input: &[u8]) {
    for variant in [Variant::Standard, Variant::Chess960] {
        let Ok(reading) = fen::read(&decode(input), variant).map_err(|error| error.to_string())
        else {
            continue;
        };
        let position = reading.position;
        for written in [fen::write(&position), fen::write_shredder(&position)] {
            assert_eq!(
                fen::read(&written, Variant::Chess960).unwrap().position,
                position,
                "{written}"
            );
        }
        for mv in position.legal_moves() {
            let after = position.after(mv);
            assert!(position.is_legal(mv), "{mv:?}");
            assert_eq!(after.setup().position(), Ok(after), "{mv:?}");
        }
    }
}

/// A line that is a FEN starts a game there; any other is tried as a move.
pub fn san(input: &[u8]) {
    let mut game = Game::default();
    for line in decode(input).lines() {
        if let Ok(reading) = fen::read(line, Variant::Chess960) {
            game = Game::new(reading.position);
        } else if let Ok(mv) = san::read_in_game(&game, line).map_err(|error| error.to_string()) {
            let written = san::write(game.position(), mv);
            assert_eq!(san::read(game.position(), &written).ok(), Some(mv), "{written}");
            game.play(mv);
        }
    }
}

/// Every byte must be in one entry, and every game must survive being written.
pub fn pgn(input: &[u8]) {
    // Offsets count the text as UTF-8.
    let text = str::from_utf8(input).ok();
    let mut reader = Reader::new(input);
    let mut start = 0;
    loop {
        let Ok(entry) = reader.next_entry() else {
            return assert!(input.contains(&0), "only a binary file is refused");
        };
        let Some(entry) = entry else { break };
        let end = reader.bytes_read() as usize;
        assert!(end > start);
        if let Some(text) = text {
            check_source(&entry, &text[start..end]);
        }
        match entry {
            Entry::Game(record) => check_writing(&record),
            Entry::Damaged(damaged) => damaged.readable.iter().for_each(|part| check_writing(part)),
            Entry::Text(_) => {}
        }
        start = end;
    }
    assert!(text.is_none() || start == input.len(), "the input after byte {start} was passed over");
}

fn check_source(entry: &Entry, source: &str) {
    match entry {
        Entry::Damaged(damaged) => assert_eq!(damaged.text, source),
        Entry::Text(text) => assert_eq!(text, source),
        Entry::Game(record) if source.is_ascii() => {
            // No move or sign has these letters, so none of them may vanish.
            let count = |text: &str| text.matches(['j', 'u', 'v', 'w', 'y']).count();
            let is_wrapped = source.to_ascii_lowercase().contains("pgn ");
            assert!(is_wrapped || count(&record.to_string()) >= count(source), "{source}");
        }
        Entry::Game(_) => {}
    }
}

fn check_writing(record: &Record) {
    let written = record.to_string();
    let again: Vec<_> = Reader::new(written.as_bytes()).map(Result::unwrap).collect();
    let [Ok(copy)] = &again[..] else {
        panic!("this is not one sound game:\n{written}\n{again:?}")
    };
    assert_eq!((copy.game(), copy.result), (record.game(), record.result), "{written}");
    assert_eq!(copy.to_string(), written);
}
