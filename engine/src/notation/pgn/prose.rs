//! Tells a line of movetext from a line of prose, where no tags say which to expect.

use super::lexer::Tokens;
use super::token::{Gap, Lexeme, Token};
use super::{languages, results};

/// A line is judged by so many tokens at its start.
const SAMPLE: usize = 24;

/// What a line consists of, outside its comments.
#[derive(Default)]
pub struct Census {
    moves: usize,
    other_words: usize,
    begins_with_number: bool,
    /// Whether a move number follows its predecessor, as in `1. P-K4 P-K4 2.`.
    counts_up: bool,
    has_result: bool,
}

impl Census {
    /// Of the line that begins with `first` and goes on in `rest`.
    pub fn of_line<'a>(first: Lexeme<'a>, rest: &Tokens<'a>) -> Self {
        let is_in_line = |lexeme: &Lexeme| {
            lexeme.gap == Gap::Space
                && !matches!(lexeme.token, Token::Tag(_) | Token::Wrapper { .. })
        };
        let mut census = Self::default();
        let mut last_number = None;
        for lexeme in [first].into_iter().chain(rest.clone().take_while(is_in_line)).take(SAMPLE) {
            match lexeme.token {
                Token::Number(number) if number.side.is_some() => {
                    census.begins_with_number |= lexeme.start == first.start;
                    census.counts_up |= last_number == Some(number.value.wrapping_sub(1));
                    last_number = Some(number.value);
                }
                Token::Result(_) => {
                    census.has_result = true;
                    break;
                }
                Token::NullMove if last_number.is_some() => census.moves += 1,
                _ if results::forfeit(lexeme.text).is_some() => census.has_result = true,
                Token::Word if languages::is_spelt_as_move(lexeme.text) => census.moves += 1,
                Token::Word | Token::Aside => census.other_words += 1,
                _ => {}
            }
        }
        census
    }

    /// Whether it could begin a game that has no tags. A doubtful line is better reported as a
    /// damaged game than passed over as text.
    pub fn is_movetext(&self) -> bool {
        let benefit_of_doubt = usize::from(self.begins_with_number || self.has_result);
        self.moves > 0 && self.moves + benefit_of_doubt > self.other_words
            || self.begins_with_number && self.counts_up && self.other_words > 0
    }

    /// Whether it could not be a part of a game.
    pub fn is_prose(&self) -> bool {
        self.other_words > 0 && !self.is_movetext() && !self.begins_with_number && !self.has_result
    }
}
