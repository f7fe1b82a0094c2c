//! Builds a record from a game's text: reads its tags, and finds the language of its moves.

use super::languages::{LANGUAGES, Language};
use super::movetext::Movetext;
use super::spacing::respaced;
use super::tokens::{Token, Tokens};
use super::{Item, Outcome, Record, results, tags};
use crate::chess::Position;

/// What is wrong with a game, and where in its text.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

pub fn record(text: &str) -> Result<Record, Fault> {
    let (header, tokens) = read_header(text)?;
    Movetext::read(&header, tokens.clone(), None)
        .map(|(items, result)| Record { items, result, ..header.clone() })
        .or_else(|fault| read_foreign(header, &tokens, fault))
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

/// Reads moves that are not in English, if all the languages in which they are legal agree. If
/// there is none, the fault is that of the language that got furthest.
fn read_foreign(header: Record, tokens: &Tokens, mut fault: Fault) -> Result<Record, Fault> {
    let words = || tokens.clone().filter(|lexeme| lexeme.token == Token::Word);
    let is_evident = |language: &&Language| words().any(|word| language.is_evident_in(word.text));
    let mut found: Option<(&Language, _)> = None;
    for language in LANGUAGES.iter().filter(is_evident) {
        match (Movetext::read(&header, tokens.clone(), Some(language)), &found) {
            (Ok(reading), None) => found = Some((language, reading)),
            (Ok(reading), Some((rival, other))) if reading != *other => {
                fault.cause = format!(
                    "the piece letters could be {} or {}, which make different games; write them as K, Q, R, B and N",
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
    found.map(|(_, (items, result))| Record { items, result, ..header }).ok_or(fault)
}
