//! The rest of a line that cannot be played: it is kept as text.

use super::languages;
use super::lexer::Tokens;
use super::record::Item;
use super::results::Outcome;
use super::spacing::respaced;
use super::token::{Lexeme, Token};

const LABEL: &str = "Not read:";
/// A shorter word may be a move that was cut off or mistyped.
const SHORTEST_PROSE: usize = 4;

impl Item {
    /// If it is the comment that begins the part of a line which could not be played, that text.
    pub fn unread_text(&self) -> Option<&str> {
        Some(self.comment()?.strip_prefix(LABEL)?.trim_start())
    }
}

pub struct Unread<'a> {
    /// The text. The comments within it stay comments of their own.
    pub comments: Vec<Item>,
    /// The result that ends the game, which is no part of the text.
    pub result: Option<Outcome>,
    /// What stands in the place of moves, outside any variations.
    words: Vec<&'a str>,
    is_numbered: bool,
}

impl<'a> Unread<'a> {
    /// Takes `first`, with the move number at the offset `number`, and all up to the end of the
    /// line. A variation's `)` is left in `rest`.
    pub fn take(
        number: Option<usize>,
        first: Lexeme<'a>,
        rest: &mut Tokens<'a>,
        is_main_line: bool,
    ) -> Self {
        let text = rest.text();
        let number = number.and_then(|offset| Tokens::new(&text[offset..]).next());
        let mut run = format!("{LABEL} {} ", number.map_or("", |number| number.text));
        let is_numbered = number.is_some();
        let mut unread =
            Self { comments: Vec::new(), result: None, words: Vec::new(), is_numbered };
        let mut nesting = 0_usize;
        let mut lexeme = first;
        let mut end = first.start;
        loop {
            run.push_str(&text[end..lexeme.start]);
            end = rest.offset();
            match lexeme.token {
                Token::Comment(comment) | Token::LineComment(comment) => {
                    unread.comments.extend(inert(&std::mem::take(&mut run)));
                    unread.comments.extend(inert(comment));
                }
                Token::Result(result) if is_main_line && nesting == 0 => {
                    unread.result = Some(result);
                }
                Token::Wrapper { .. } => {}
                token => {
                    run.push_str(lexeme.text);
                    match token {
                        Token::Open => nesting += 1,
                        Token::Close => nesting = nesting.saturating_sub(1),
                        _ if nesting == 0 => unread.note(lexeme),
                        _ => {}
                    }
                }
            }
            let mut ahead = rest.clone();
            let goes_on = |next: &Lexeme| is_main_line || nesting > 0 || next.token != Token::Close;
            let Some(next) = ahead.next().filter(goes_on) else { break };
            (lexeme, *rest) = (next, ahead);
        }
        unread.comments.extend(inert(&run));
        unread
    }

    fn note(&mut self, lexeme: Lexeme<'a>) {
        match lexeme.token {
            Token::Number(number) => self.is_numbered |= number.side.is_some(),
            Token::Word | Token::NullMove | Token::UnclosedComment => self.words.push(lexeme.text),
            Token::Tag(_) | Token::BrokenTag(_) => self.words.push(lexeme.text),
            _ => {}
        }
    }

    /// Whether it is only the kings being put in the centre, which tells an electronic board that
    /// the game is over.
    pub fn signals_result(&self, result: Outcome) -> bool {
        let is_king_to_centre = |word: &&str| {
            word.starts_with('K') && ["d4", "d5", "e4", "e5"].iter().any(|to| word.ends_with(to))
        };
        result != Outcome::Unknown
            && matches!(self.words.len(), 1 | 2)
            && self.words.iter().all(is_king_to_centre)
    }

    /// Whether it is words such as "Black resigns", with nothing that could be a move.
    pub fn is_prose(&self) -> bool {
        let is_word = |word: &&str| {
            word.chars().all(|symbol| symbol.is_alphabetic() || ".,:!'’".contains(symbol))
                && !languages::is_spelt_as_move(word)
        };
        !self.is_numbered
            && self.words.iter().all(is_word)
            && self.words.iter().any(|word| word.chars().count() >= SHORTEST_PROSE)
    }
}

impl Item {
    /// Whether it is the comment in which a reader, now or earlier, kept moves that it could not
    /// play.
    pub fn is_unread_moves(&self) -> bool {
        let Some((_, text)) = self.comment().and_then(|text| text.split_once(LABEL)) else {
            return false;
        };
        let mut tokens = Tokens::new(text);
        tokens.next().is_some_and(|first| !Unread::take(None, first, &mut tokens, true).is_prose())
    }
}

/// Text as a comment, if there is any. Its commands, such as `[%clk]`, are about other moves than
/// the one that it will follow, so they are spelt as no program takes them.
pub fn inert(text: &str) -> Option<Item> {
    let text = respaced(&text.replace("[%", "[ %"));
    (!text.is_empty()).then_some(Item::Comment(text))
}
