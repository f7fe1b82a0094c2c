//! Chess as text.

use portcullis_engine::chess::{Game, Variant};
use portcullis_engine::notation::pgn::Reader;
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

pub fn pgn(input: &[u8]) {
    for record in Reader::new(input).flatten().flatten() {
        let written = record.to_string();
        let again: Vec<_> = Reader::new(written.as_bytes()).map(Result::unwrap).collect();
        let [Ok(copy)] = &again[..] else {
            panic!("this is not one sound game:\n{written}\n{again:?}")
        };
        assert_eq!((copy.game(), copy.result), (record.game(), record.result), "{written}");
        assert_eq!(copy.to_string(), written);
    }
}
