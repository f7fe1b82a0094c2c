//! One way to take the letters of a game's moves, of the several that may have to be tried.

use super::languages::Language;
use super::lexer::Tokens;
use super::token::{Lexeme, Token};
use crate::chess::{Move, Position};
use crate::notation::san;

#[derive(Default)]
pub struct Dialect {
    /// `None` for English.
    language: Option<&'static Language>,
    /// Only for a game that is all in one letter case: a bit for each doubt in turn, which is set
    /// to take the bishop's move.
    bishops: Option<u32>,
    /// From this offset on, a doubt is an error.
    unsettled: Option<usize>,
    /// The offsets of the doubts so far: moves such as `bxc3`, which a pawn and a bishop could both
    /// make.
    pub doubts: Vec<usize>,
}

impl Dialect {
    pub fn foreign(language: &'static Language) -> Self {
        Self { language: Some(language), ..Self::default() }
    }

    pub fn caseless(bishops: u32, unsettled: Option<usize>) -> Self {
        Self { bishops: Some(bishops), unsettled, ..Self::default() }
    }

    pub fn read(&self, position: &Position, word: &str) -> Result<Move, san::Error> {
        let Some(language) = self.language else { return san::read(position, word) };
        let english =
            language.translate(word).ok_or_else(|| san::Error::Unreadable(word.into()))?;
        san::read(position, &english)
    }

    /// Reads the next move of the game, and settles any doubt about it.
    pub fn choose(&mut self, position: &Position, word: Lexeme) -> Result<Move, san::Error> {
        if let Some(bishops) = &mut self.bishops
            && let Some(rest) = word.text.to_lowercase().strip_prefix("bx")
            && let Ok(pawn) = san::read(position, &format!("bx{rest}"))
            && let Ok(bishop) = san::read(position, &format!("Bx{rest}"))
            && pawn != bishop
        {
            if self.unsettled.is_some_and(|offset| word.start >= offset) {
                let names = [pawn, bishop].map(|mv| san::write(position, mv)).to_vec();
                return Err(san::Error::Ambiguous(word.text.into(), names));
            }
            self.doubts.push(word.start);
            let mv = if *bishops & 1 == 1 { bishop } else { pawn };
            *bishops >>= 1;
            return Ok(mv);
        }
        self.read(position, word.text)
    }
}

/// Whether the moves are all in capitals or all in small letters, the pieces' included.
pub fn is_caseless(tokens: &Tokens) -> bool {
    let words =
        || tokens.clone().filter(|lexeme| lexeme.token == Token::Word).map(|word| word.text);
    let is_mixed =
        |word: &str| word.contains(char::is_uppercase) && word.contains(char::is_lowercase);
    let shows_it = |word: &str| word.starts_with(['k', 'q', 'r', 'n']) || word.starts_with("BX");
    !words().any(is_mixed) && words().any(shows_it)
}
