//! Divides text into games and what lies between them, without playing any move.
//!
//! A game begins with a tag or a line of movetext. It ends with its result and the comments after
//! that, or else where the next game's tags or first move begin. A blank line alone ends nothing,
//! since real files have them anywhere or nowhere.

use super::lexer::Tokens;
use super::prose::Census;
use super::spacing::{LINE_ENDS, is_blank};
use super::tags::Tag;
use super::token::{Gap, Lexeme, MoveNumber, Token};
use super::{languages, results};
use crate::chess::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Game,
    Text,
    /// A part of a game that is too long to hold, and its last part.
    OverlongPart,
    OverlongEnd,
}

/// The first part of a text, with the blank lines after it.
pub struct Section {
    pub kind: Kind,
    pub length: usize,
    /// How much of the text was looked at to decide.
    pub scanned: usize,
}

pub fn first_section(text: &str) -> Section {
    let mut tokens = Tokens::new(text);
    let (kind, end) = match game_start(&mut tokens) {
        Some(start) if text[..start].chars().all(is_blank) => {
            tokens = Tokens::new(text);
            (Kind::Game, game_end(&mut tokens))
        }
        start => (Kind::Text, start),
    };
    let length = end.map_or(text.len(), |end| past_blank_lines(text, end));
    Section { kind, length, scanned: tokens.offset().max(length) }
}

/// What is left of a game whose tokens can no longer be followed: all up to a line that plainly
/// begins another.
pub fn rest_of_overlong(text: &str) -> Section {
    let begins_game = |&start: &usize| {
        let is_after_blank_line =
            text[..start].ends_with("\n\n") || text[..start].ends_with("\n\r\n");
        Tag::heads_game(&text[start..]) || is_after_blank_line && text[start..].starts_with("1.")
    };
    let line_starts = text.match_indices(LINE_ENDS).map(|(index, _)| index + 1);
    let length = [0].into_iter().chain(line_starts).find(begins_game).unwrap_or(text.len());
    Section { kind: Kind::OverlongEnd, length, scanned: length }
}

/// Moves a cut to the next token, or to the start of its line if it is the first there.
fn past_blank_lines(text: &str, cut: usize) -> usize {
    let next = text.len() - text[cut..].trim_start_matches(is_blank).len();
    let last = text[..next].trim_end_matches(is_blank).len();
    match text[last..next].rfind(LINE_ENDS) {
        Some(line_end) if next < text.len() => last + line_end + 1,
        _ => next,
    }
}

fn can_begin_header(token: Token) -> bool {
    matches!(token, Token::BrokenTag(_))
        || matches!(token, Token::Tag(tag) if tag.is_unmistakable())
}

/// Where the first game begins. Comments before its moves are its own; those above its tags are
/// not.
fn game_start(tokens: &mut Tokens) -> Option<usize> {
    let mut wrapper = None;
    let mut preface = None;
    let mut is_line_fresh = true;
    loop {
        let lexeme = tokens.next()?;
        is_line_fresh |= lexeme.gap > Gap::Space;
        match lexeme.token {
            token if can_begin_header(token) => return wrapper.or(Some(lexeme.start)),
            Token::UnclosedComment => return Some(lexeme.start),
            Token::Wrapper { is_closing } => {
                wrapper = (!is_closing).then_some(lexeme.start);
                preface = wrapper;
                is_line_fresh = true;
            }
            Token::Comment(_) | Token::Glyph(_) if is_line_fresh => {
                wrapper = wrapper.filter(|_| matches!(lexeme.token, Token::Comment(_)));
                preface.get_or_insert(lexeme.start);
            }
            _ if is_line_fresh && Census::of_line(lexeme, tokens).is_movetext() => {
                return preface.or(Some(lexeme.start));
            }
            _ => {
                wrapper = None;
                preface = None;
                is_line_fresh = false;
            }
        }
    }
}

/// Where the game that the tokens begin with ends, unless that is with them.
fn game_end(tokens: &mut Tokens) -> Option<usize> {
    let mut progress = Progress::default();
    while let Some(lexeme) = tokens.next() {
        if let Some(end) = progress.follow(lexeme, tokens) {
            return Some(end);
        }
    }
    progress.interlude
}

/// How far a game has got.
#[derive(Default)]
struct Progress<'a> {
    first_tag: Option<&'a str>,
    has_white_tag: bool,
    /// The last tag that came after a blank line.
    tag_after_gap: Option<usize>,
    has_movetext: bool,
    main_line_plies: usize,
    has_move_one: bool,
    has_result: bool,
    /// Whether the last token may be the result of a forfeit, such as `0-0`.
    may_be_forfeited: bool,
    nesting: usize,
    /// The start of lines of prose or `;` comments, which lie between games unless this one goes
    /// on.
    interlude: Option<usize>,
    is_in_prose: bool,
    /// The start of comments that would be the next game's if its moves came straight after.
    preface: Option<usize>,
}

impl<'a> Progress<'a> {
    /// Takes in a token. If that shows the game to be over, it returns where.
    fn follow(&mut self, lexeme: Lexeme<'a>, rest: &Tokens<'a>) -> Option<usize> {
        let begins_line = lexeme.gap > Gap::Space;
        self.is_in_prose &= !begins_line;
        if lexeme.gap == Gap::BlankLine {
            self.preface = None;
        }
        let before = self.interlude.unwrap_or(lexeme.start);
        match lexeme.token {
            token if self.has_movetext && can_begin_header(token) => return Some(before),
            Token::Tag(Tag { name, .. }) | Token::BrokenTag(name) if !self.has_movetext => {
                return self.follow_tag(name, lexeme);
            }
            Token::Wrapper { is_closing: true } => return self.interlude.or(Some(rest.offset())),
            Token::Wrapper { .. } => return self.has_movetext.then_some(before),
            _ if self.is_in_prose => {}
            Token::LineComment(_) if begins_line && self.has_result => return Some(before),
            Token::LineComment(_) if begins_line && self.has_begun() => {
                self.interlude = Some(before)
            }
            Token::Comment(_) if begins_line => self.preface = self.preface.or(Some(lexeme.start)),
            Token::Comment(_) | Token::LineComment(_) => {}
            _ if self.has_result => {
                let prefaces_game = |_: &usize| Census::of_line(lexeme, rest).is_movetext();
                return self.preface.filter(prefaces_game).or(Some(before));
            }
            Token::Number(number) if self.restarts(number, begins_line, rest) => {
                return self.interlude.or(self.preface).or(Some(before));
            }
            _ if self.begins_prose(lexeme, rest) => {
                self.interlude = Some(before);
                self.is_in_prose = true;
            }
            _ => self.follow_movetext(lexeme),
        }
        None
    }

    /// A game of tags alone ends where its first tag comes again, or at the blank line before a
    /// second `White`.
    fn follow_tag(&mut self, name: &'a str, lexeme: Lexeme) -> Option<usize> {
        let before = self.interlude.take().unwrap_or(lexeme.start);
        let is_white = name.eq_ignore_ascii_case("White");
        if lexeme.gap == Gap::BlankLine && self.has_white_tag {
            self.tag_after_gap = Some(before);
        }
        if is_white && self.tag_after_gap.is_some() {
            return self.tag_after_gap;
        } else if self.first_tag.is_some_and(|first| first.eq_ignore_ascii_case(name)) {
            return Some(before);
        }
        self.first_tag.get_or_insert(name);
        self.has_white_tag |= is_white;
        None
    }

    fn follow_movetext(&mut self, lexeme: Lexeme) {
        self.interlude = None;
        self.preface = None;
        self.may_be_forfeited = self.first_tag.is_some() && results::forfeit(lexeme.text).is_some();
        let is_main_line = self.nesting == 0;
        match lexeme.token {
            Token::Open => self.nesting += 1,
            Token::Close => self.nesting = self.nesting.saturating_sub(1),
            Token::Result(_) => self.has_result = is_main_line,
            Token::Number(number) => self.has_move_one |= is_main_line && is_move_one(number),
            // A stray word among the tags must not cut the game in two.
            Token::Word if !self.has_movetext && is_stray(lexeme.text) => return,
            Token::Word | Token::NullMove => self.main_line_plies += usize::from(is_main_line),
            _ => {}
        }
        self.has_movetext = true;
    }

    fn has_begun(&self) -> bool {
        self.has_movetext || self.first_tag.is_some()
    }

    /// Whether this is White's first move of another game.
    fn restarts(&self, number: MoveNumber, begins_line: bool, rest: &Tokens) -> bool {
        is_move_one(number)
            && (begins_line || number.side.is_some())
            && self.nesting == 0
            && (self.main_line_plies > usize::from(!self.has_move_one)
                || self.may_be_forfeited && begins_line)
            && rest.clone().next().is_some_and(|next| next.token == Token::Word)
    }

    fn begins_prose(&self, lexeme: Lexeme<'a>, rest: &Tokens<'a>) -> bool {
        let gap_needed = if self.interlude.is_some() { Gap::NewLine } else { Gap::BlankLine };
        lexeme.gap >= gap_needed
            && self.nesting == 0
            && self.has_begun()
            && !matches!(lexeme.token, Token::Number(MoveNumber { side: Some(_), .. }))
            && Census::of_line(lexeme, rest).is_prose()
    }
}

fn is_move_one(number: MoveNumber) -> bool {
    number.value == 1 && number.side != Some(Color::Black)
}

fn is_stray(word: &str) -> bool {
    !languages::is_spelt_as_move(word) && results::forfeit(word).is_none()
}
