//! Turns the tokens of movetext into items, playing every move of every variation.
//!
//! A line is read as far as it goes. From a token that makes no sense there, the rest of that line
//! is kept as text.

use super::dialect::Dialect;
use super::lexer::Tokens;
use super::record::{Item, Record};
use super::results::{self, Outcome};
use super::signs;
use super::spacing::respaced;
use super::token::{Lexeme, MoveNumber, Token};
use super::unread::Unread;
use crate::chess::{Color, MAX_GAME_PLIES, Move, Position};
use crate::notation::san;

/// The most variations within one another.
const MAX_NESTING: usize = 200;
/// The most warnings about one game.
const MAX_WARNINGS: usize = 20;

/// What is wrong with a game, and where in its text.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

/// What could be made of a game's movetext.
pub struct Reading {
    pub items: Vec<Item>,
    pub result: Outcome,
    /// How many moves were read, in all lines.
    pub moves: usize,
    /// Whether no move had to be left as text.
    pub is_whole: bool,
    /// Faults that cost the main line nothing.
    pub warnings: Vec<Fault>,
    /// The fault that cost it moves which may have been played.
    pub loss: Option<Fault>,
}

/// A line that is being read.
struct Branch {
    items: Vec<Item>,
    position: Position,
    /// The last move, and the position before it, where a variation would begin.
    last: Option<(Option<Move>, Position)>,
    plies: usize,
    /// By how much the written move numbers run ahead of the position's.
    number_shift: i64,
    /// Whether the last move number named the wrong side.
    is_out_of_turn: bool,
}

impl Branch {
    fn new(position: Position, number_shift: i64) -> Self {
        Self {
            items: Vec::new(),
            position,
            last: None,
            plies: 0,
            number_shift,
            is_out_of_turn: false,
        }
    }

    /// Whether a move number is that of this line's next move, and not of its last.
    fn goes_on_with(&self, number: MoveNumber) -> bool {
        i64::from(number.value) == i64::from(self.position.move_number()) + self.number_shift
            && number.side.unwrap_or(Color::White) == self.position.turn()
    }
}

pub struct Movetext<'a> {
    header: &'a Record,
    dialect: &'a mut Dialect,
    line: Branch,
    outer_lines: Vec<Branch>,
    /// The number of the move to come, and its offset.
    number: Option<(MoveNumber, usize)>,
    /// All but its items, which are in the lines.
    reading: Reading,
}

impl<'a> Movetext<'a> {
    /// Reads the game that begins with `header`. It fails only on one that is beyond the limits.
    pub fn read(
        header: &'a Record,
        mut tokens: Tokens,
        dialect: &'a mut Dialect,
    ) -> Result<Reading, Fault> {
        let mut movetext = Self {
            header,
            dialect,
            line: Branch { items: header.items.clone(), ..Branch::new(header.start, 0) },
            outer_lines: Vec::new(),
            number: None,
            reading: Reading {
                items: Vec::new(),
                result: header.result,
                moves: 0,
                is_whole: true,
                warnings: Vec::new(),
                loss: None,
            },
        };
        let mut offset = 0;
        while let Some(lexeme) = tokens.next() {
            offset = lexeme.start;
            if let Err(cause) = movetext.follow(lexeme, &tokens) {
                movetext.leave_as_text(lexeme, &mut tokens, cause);
            }
            movetext.check_limits().map_err(|cause| Fault { offset, cause })?;
        }
        while movetext.close_variation() {
            let cause = "a variation is opened with '(' and never closed".into();
            movetext.reading.loss.get_or_insert(Fault { offset, cause });
        }
        Ok(Reading { items: movetext.line.items, ..movetext.reading })
    }

    fn check_limits(&self) -> Result<(), String> {
        if self.line.plies > MAX_GAME_PLIES {
            Err(format!("the game has more than {MAX_GAME_PLIES} plies, which no legal game has"))
        } else if self.outer_lines.len() > MAX_NESTING {
            Err(format!("variations are nested more than {MAX_NESTING} deep"))
        } else {
            Ok(())
        }
    }

    fn warn(&mut self, offset: usize, cause: String) {
        if self.reading.warnings.len() < MAX_WARNINGS {
            self.reading.warnings.push(Fault { offset, cause });
        }
    }

    /// Keeps the rest of the line as comments, from the token that could not be followed.
    fn leave_as_text<'t>(&mut self, first: Lexeme<'t>, rest: &mut Tokens<'t>, cause: String) {
        let is_main_line = self.outer_lines.is_empty();
        let number = self.number.take().map(|(_, offset)| offset);
        let unread = Unread::take(number, first, rest, is_main_line);
        self.reading.is_whole = false;
        self.reading.result = unread.result.unwrap_or(self.reading.result);
        let offset = first.start;
        if !is_main_line {
            self.warn(offset, format!("{cause}; the rest of the variation is kept as text"));
        } else if self.line.plies > 0 && unread.signals_result(self.reading.result) {
            let sign = "that is how an electronic board signals the result, so it is kept as text";
            self.warn(offset, format!("{cause}; {sign}"));
        } else if self.line.plies > 0 && unread.is_prose() {
            self.warn(offset, format!("{cause}; it is kept as text"));
        } else {
            self.reading.loss = Some(Fault { offset, cause });
        }
        self.line.items.extend(unread.comments);
    }

    fn follow(&mut self, lexeme: Lexeme, rest: &Tokens) -> Result<(), String> {
        let token = self.forfeit(lexeme.text, rest).map_or(lexeme.token, Token::Result);
        match token {
            Token::Word => return self.play(Some(lexeme)),
            Token::NullMove => return self.play(None),
            Token::Number(number) if self.is_move_number(number, rest) => {
                self.number = Some((number, lexeme.start))
            }
            Token::Number(_) | Token::Aside => self.remark(lexeme.text),
            Token::Comment(text) | Token::LineComment(text) => self.remark(text),
            Token::Glyph(Some(glyph)) => self.line.items.push(Item::Glyph(glyph)),
            Token::Sign(signs::NOVELTY) if self.number.is_some() => {
                return Err(format!("'{}' is not a move", lexeme.text));
            }
            Token::Sign(sign) => {
                let glyph = signs::glyph(sign, !self.line.position.turn(), &self.line.items);
                self.line.items.push(Item::Glyph(glyph));
            }
            Token::Open => return self.open_variation(),
            Token::Close if self.close_variation() => {}
            Token::Close => self.warn(lexeme.start, "a ')' closes no variation".into()),
            Token::Result(result) if self.outer_lines.is_empty() => self.reading.result = result,
            Token::Result(result) => self.remark(&result.to_string()),
            Token::Filler | Token::Wrapper { .. } => {}
            Token::Glyph(None) => {
                self.warn(
                    lexeme.start,
                    format!("'{}' is not a glyph from $0 to $255", lexeme.text),
                );
                self.remark(lexeme.text);
            }
            Token::Tag(_) => return Err("a tag comes among the moves".into()),
            Token::BrokenTag(_) => return Err("a tag must look like [Name \"value\"]".into()),
            Token::UnclosedComment => {
                return Err("a comment is opened with '{' and never closed".into());
            }
        }
        Ok(())
    }

    /// `0-0` or `+/-` is a result if it ends the game, and either the `Result` tag says the same or
    /// it can mean nothing else.
    fn forfeit(&self, word: &str, rest: &Tokens) -> Option<Outcome> {
        let outcome = results::forfeit(word)?;
        let is_in_tag =
            self.header.tag("Result").and_then(|tag| results::forfeit(tag.trim())) == Some(outcome);
        let is_castling = word.starts_with('0');
        let is_result = if is_castling {
            let is_illegal = || san::read(&self.line.position, word).is_err();
            self.number.is_none() && (is_in_tag || self.line.plies == 0 && is_illegal())
        } else {
            is_in_tag || self.line.plies == 0 || signs::read(word).is_none()
        };
        let is_trailer = |lexeme: Lexeme| {
            matches!(
                lexeme.token,
                Token::Comment(_) | Token::LineComment(_) | Token::Wrapper { .. }
            ) || lexeme.token == Token::Result(outcome) && self.line.plies == 0
        };
        (is_result && self.outer_lines.is_empty() && rest.clone().all(is_trailer))
            .then_some(outcome)
    }

    /// A number with no dot might be anything, such as the minutes that a move took.
    fn is_move_number(&self, number: MoveNumber, rest: &Tokens) -> bool {
        number.side.is_some()
            || self.line.goes_on_with(number)
            || rest
                .clone()
                .next()
                .is_some_and(|next| matches!(next.token, Token::Word | Token::NullMove))
    }

    fn remark(&mut self, text: &str) {
        self.line.items.push(Item::Comment(respaced(text)));
    }

    /// Plays a move as it is written, or a null move.
    fn play(&mut self, word: Option<Lexeme>) -> Result<(), String> {
        if let Some((number, offset)) = self.number {
            self.check_first_number(number)?;
            self.continue_outer_line(number, word.map(|word| word.text));
            self.follow_number(number, offset);
        }
        let position = &self.line.position;
        let mv = word
            .map(|word| self.dialect.choose(position, word))
            .transpose()
            .map_err(|error| error.to_string())?;
        let after = match mv {
            Some(mv) => position.after(mv),
            None => position.after_pass().ok_or("a null move is played in check")?,
        };
        self.line.last = Some((mv, std::mem::replace(&mut self.line.position, after)));
        self.line.items.push(Item::Move(mv));
        self.line.plies += 1;
        self.reading.moves += 1;
        self.number = None;
        Ok(())
    }

    /// Warns of a number that skips or names the wrong side, since moves may be missing there. The
    /// numbers after it are measured from it. A position that is set up may begin with any.
    fn follow_number(&mut self, number: MoveNumber, offset: usize) {
        let turn = self.line.position.turn();
        let shift = i64::from(number.value) - i64::from(self.line.position.move_number());
        let skip = shift - std::mem::replace(&mut self.line.number_shift, shift);
        let is_out_of_turn = number.side.is_some_and(|side| side != turn);
        let value = number.value;
        if std::mem::replace(&mut self.line.is_out_of_turn, is_out_of_turn) {
            // The fault has been told.
        } else if is_out_of_turn {
            let cause = format!("move {value} is numbered as {}'s, but it is {turn}'s turn", !turn);
            self.warn(offset, cause);
        } else if skip != 0 && self.reading.moves > 0 {
            let due = i64::from(value) - skip;
            self.warn(offset, format!("move {value} comes where move {due} is due"));
        }
    }

    /// Whether a move as it is written, or a null move, can be played.
    fn is_playable(&self, position: &Position, word: Option<&str>) -> bool {
        word.map_or(!position.in_check(), |word| self.dialect.read(position, word).is_ok())
    }

    /// The tail of a game may happen to be legal from the starting position.
    fn check_first_number(&self, number: MoveNumber) -> Result<(), String> {
        let is_first = self.line.plies == 0 && self.outer_lines.is_empty();
        if is_first && number.value > 1 && number.side.is_some() && self.header.tag("FEN").is_none()
        {
            return Err(format!(
                "the game begins at move {}, with no FEN tag to say from where",
                number.value
            ));
        }
        Ok(())
    }

    /// A variation replaces the move before it, unless its first number shows that it goes on from
    /// that move. Then the move is repeated at its head, which makes it an ordinary variation.
    fn continue_outer_line(&mut self, number: MoveNumber, word: Option<&str>) {
        if let Some(outer) = self.outer_lines.last()
            && let Some((mv, _)) = outer.last
            && self.line.plies == 0
            && outer.goes_on_with(number)
            && (self.is_playable(&outer.position, word)
                || !self.is_playable(&self.line.position, word))
        {
            self.line.items.insert(0, Item::Move(mv));
            self.line.position = outer.position;
            self.line.plies = 1;
        }
    }

    fn open_variation(&mut self) -> Result<(), String> {
        let (_, start) =
            self.line.last.ok_or("a variation comes before any move that it could replace")?;
        let variation = Branch::new(start, self.line.number_shift);
        self.outer_lines.push(std::mem::replace(&mut self.line, variation));
        self.number = None;
        Ok(())
    }

    /// Whether there was one to close.
    fn close_variation(&mut self) -> bool {
        let Some(outer) = self.outer_lines.pop() else { return false };
        let mut items = std::mem::replace(&mut self.line, outer).items;
        items.shrink_to_fit();
        self.line.items.push(Item::Variation(items));
        self.number = None;
        true
    }
}
