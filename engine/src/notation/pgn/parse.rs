//! Builds a record from a game's text: reads its tags, and finds the language of its moves.

use super::dialect::{self, Dialect, Doubt};
use super::languages::{LANGUAGES, Language};
use super::movetext::Movetext;
use super::spacing::respaced;
use super::tokens::{Token, Tokens};
use super::{Item, Outcome, Record, results, tags};
use crate::chess::Position;

/// The most captures in one game that are tried as both a pawn's and a bishop's.
const MAX_DOUBTS: usize = 5;

/// What is wrong with a game, and where in its text.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

/// The items and the result of a game.
type Reading = (Vec<Item>, Outcome);

pub fn record(text: &str) -> Result<Record, Fault> {
    let (header, tokens) = read_header(text)?;
    let english = if dialect::is_caseless(&tokens) {
        read_caseless(&header, &tokens)
    } else {
        Movetext::read(&header, tokens.clone(), &mut Dialect::default())
    };
    let (items, result) = english.or_else(|fault| read_foreign(&header, &tokens, fault))?;
    Ok(Record { items, result, ..header })
}

/// The record as far as the tags tell it, and the tokens after them.
fn read_header(text: &str) -> Result<(Record, Tokens<'_>), Fault> {
    let mut record = Record {
        tags: Vec::new(),
        start: Position::start(),
        items: Vec::new(),
        result: Outcome::Unknown,
    };
    let mut tokens = Tokens::new(text);
    let mut movetext = tokens.clone();
    while let Some(lexeme) = tokens.next() {
        match lexeme.token {
            Token::Tag(tag) => {
                let value = tag.value();
                tags::check(tag.name, &value)
                    .map_err(|cause| Fault { offset: lexeme.start, cause })?;
                record.tags.push((tag.name.to_owned(), value));
            }
            Token::Comment(text) | Token::LineComment(text) => {
                record.items.push(Item::Comment(respaced(text)));
            }
            Token::Wrapper { .. } => {}
            _ => break,
        }
        movetext = tokens.clone();
    }
    record.start = record.set_up_position().unwrap_or(record.start);
    record.result = record.tag("Result").map_or(Outcome::Unknown, results::of_tag);
    Ok((record, movetext))
}

/// Reads a game in which letter case cannot tell `bxc3` from `Bxc3`, if only one choice at each
/// such move keeps the rest of the game legal.
fn read_caseless(header: &Record, tokens: &Tokens) -> Result<Reading, Fault> {
    let fault = |doubt: &Doubt| Fault { offset: doubt.offset, cause: doubt.error.to_string() };
    let attempt = |bishops| {
        let mut dialect = Dialect::caseless(bishops);
        (Movetext::read(header, tokens.clone(), &mut dialect), dialect.doubts)
    };
    let (mut best, doubts) = attempt(0);
    let mut best_bishops = 0;
    if let Some(doubt) = doubts.get(MAX_DOUBTS) {
        return Err(fault(doubt));
    } else if doubts.is_empty() {
        return best;
    }
    for bishops in 1..1_u32 << MAX_DOUBTS {
        let (reading, doubts) = attempt(bishops);
        match (reading, &best) {
            _ if doubts.len() > MAX_DOUBTS => return Err(fault(&doubts[MAX_DOUBTS])),
            // A choice that was never reached makes no new reading.
            _ if bishops >> doubts.len() != 0 => {}
            (Ok(_), Ok(_)) => {
                let first_difference = (bishops ^ best_bishops).trailing_zeros();
                return Err(fault(&doubts[first_difference as usize]));
            }
            (Ok(reading), Err(_)) => {
                best = Ok(reading);
                best_bishops = bishops;
            }
            (Err(new), Err(old)) if new.offset > old.offset => best = Err(new),
            _ => {}
        }
    }
    best
}

/// Reads moves that are not in English, if all the languages in which they are legal agree. If
/// there is none, the fault is that of the language that got furthest.
fn read_foreign(header: &Record, tokens: &Tokens, mut fault: Fault) -> Result<Reading, Fault> {
    let words = || tokens.clone().filter(|lexeme| lexeme.token == Token::Word);
    let is_evident = |language: &&Language| words().any(|word| language.is_evident_in(word.text));
    let mut found: Option<(&Language, _)> = None;
    for language in LANGUAGES.iter().filter(is_evident) {
        match (Movetext::read(header, tokens.clone(), &mut Dialect::foreign(language)), &found) {
            (Ok(reading), None) => found = Some((language, reading)),
            (Ok(reading), Some((rival, other))) if reading != *other => {
                fault.cause = format!(
                    "the piece letters could be {} or {}, which make different games; \
                     write them as K, Q, R, B and N",
                    rival.name, language.name
                );
                return Err(fault);
            }
            (Err(Fault { offset, cause }), None) if offset > fault.offset => {
                let cause = format!("taking the piece letters as {}, {cause}", language.name);
                fault = Fault { offset, cause };
            }
            _ => {}
        }
    }
    found.map(|(_, reading)| reading).ok_or(fault)
}
