//! Builds a record from a game's text: reads its tags, and finds the language of its moves.

use super::dialect::{self, Dialect};
use super::languages::{LANGUAGES, Language};
use super::lexer::Tokens;
use super::movetext::{Fault, Movetext, Reading};
use super::record::{Item, Record};
use super::results::{self, Outcome};
use super::spacing::respaced;
use super::tags;
use super::token::Token;
use crate::chess::Position;
use crate::notation::fen;

/// The most captures in one game that are tried as both a pawn's and a bishop's.
const MAX_DOUBTS: usize = 5;
/// The most tags of one game.
const MAX_TAGS: usize = 1000;
/// Chess.com's tag for the position that a game has reached.
const REACHED: &str = "CurrentPosition";

/// A game, as far as it goes.
pub struct Parsed {
    pub record: Record,
    /// Faults that cost the main line nothing.
    pub warnings: Vec<Fault>,
    /// The fault that cost it moves which may have been played.
    pub loss: Option<Fault>,
}

struct Header<'a> {
    /// The record as far as the tags tell it.
    record: Record,
    fen_offset: Option<usize>,
    movetext: Tokens<'a>,
}

/// Fails if the game is beyond the limits, or has a fault before its first move.
pub fn game(text: &str) -> Result<Parsed, Fault> {
    let header = read_header(text)?;
    let reading = read_moves(&header.record, &header.movetext)?;
    let other = if reading.is_whole { None } else { read_from_usual_start(&header, &reading) };
    let (record, Reading { items, result, warnings, loss, .. }) =
        other.unwrap_or((header.record, reading));
    match loss {
        Some(fault) if Item::moves(&items).next().is_none() => Err(fault),
        loss => Ok(Parsed { record: Record { items, result, ..record }, warnings, loss }),
    }
}

fn read_header(text: &str) -> Result<Header<'_>, Fault> {
    let mut record = Record {
        tags: Vec::new(),
        start: Position::start(),
        items: Vec::new(),
        result: Outcome::Unknown,
    };
    let mut fen_offset = None;
    let mut tokens = Tokens::new(text);
    let mut movetext = tokens.clone();
    while let Some(lexeme) = tokens.next() {
        let fault = |cause| Fault { offset: lexeme.start, cause };
        match lexeme.token {
            Token::Tag(_) if record.tags.len() == MAX_TAGS => {
                return Err(fault(format!("the game has more than {MAX_TAGS} tags")));
            }
            Token::Tag(tag) => {
                let value = tag.value();
                tags::check(tag.name, &value).map_err(fault)?;
                fen_offset = fen_offset.or(is_fen(tag.name).then_some(lexeme.start));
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
    Ok(Header { record, fen_offset, movetext })
}

fn is_fen(name: &str) -> bool {
    name.eq_ignore_ascii_case("FEN")
}

/// Some programs put the position that a game has reached in its `FEN` tag. That is so if the moves
/// go further from the usual start than from there, and lead to it.
fn read_from_usual_start(header: &Header, failed: &Reading) -> Option<(Record, Reading)> {
    let offset = header.fen_offset?;
    let mut record = Record { start: Position::start(), ..header.record.clone() };
    for (name, _) in record.tags.iter_mut().filter(|(name, _)| is_fen(name)) {
        REACHED.clone_into(name);
    }
    record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("SetUp"));
    let mut reading = read_moves(&record, &header.movetext).ok()?;
    let game = Record { items: reading.items.clone(), ..record.clone() }.game();
    let men = |position| fen::write(position).split(' ').next().map(str::to_owned);
    let positions = game.history().iter().map(|(position, _)| position).chain([game.position()]);
    let is_reached = positions.skip(1).any(|position| men(position) == men(&header.record.start));
    let cause = format!(
        "the FEN tag holds a position that the game reaches, so it is read from the usual start, \
         and the tag is renamed {REACHED}"
    );
    reading.warnings.insert(0, Fault { offset, cause });
    (is_reached && reading.moves > failed.moves).then_some((record, reading))
}

fn read_moves(header: &Record, tokens: &Tokens) -> Result<Reading, Fault> {
    let english = if dialect::is_caseless(tokens) {
        read_caseless(header, tokens)?
    } else {
        Movetext::read(header, tokens.clone(), &mut Dialect::default())?
    };
    if english.is_whole { Ok(english) } else { read_foreign(header, tokens, english) }
}

/// Reads a game in which letter case cannot tell `bxc3` from `Bxc3`, as far as one choice at each
/// such move keeps more of the game legal than the other.
fn read_caseless(header: &Record, tokens: &Tokens) -> Result<Reading, Fault> {
    let attempt = |bishops, unsettled| {
        let mut dialect = Dialect::caseless(bishops, unsettled);
        Movetext::read(header, tokens.clone(), &mut dialect).map(|read| (read, dialect.doubts))
    };
    let (mut best, doubts) = attempt(0, None)?;
    if doubts.is_empty() {
        return Ok(best);
    }
    let mut best_bishops = 0;
    let mut unsettled = doubts.get(MAX_DOUBTS).copied();
    for bishops in 1..1_u32 << MAX_DOUBTS {
        let (reading, doubts) = attempt(bishops, None)?;
        if bishops >> doubts.len().min(MAX_DOUBTS) != 0 {
            // A choice that was never reached makes no new reading.
        } else if reading.moves > best.moves {
            (best, best_bishops, unsettled) = (reading, bishops, doubts.get(MAX_DOUBTS).copied());
        } else if reading.moves == best.moves {
            let first_difference = doubts.get((bishops ^ best_bishops).trailing_zeros() as usize);
            unsettled = unsettled.into_iter().chain(first_difference.copied()).min();
        }
    }
    if unsettled.is_none() { Ok(best) } else { Ok(attempt(best_bishops, unsettled)?.0) }
}

/// Reads the moves in the language that gets furthest, if all that get so far agree.
fn read_foreign(header: &Record, tokens: &Tokens, english: Reading) -> Result<Reading, Fault> {
    let words = || tokens.clone().filter(|lexeme| lexeme.token == Token::Word);
    let is_evident = |language: &&Language| words().any(|word| language.is_evident_in(word.text));
    let mut best: Option<(&Language, Reading)> = None;
    let mut rival = None;
    for language in LANGUAGES.iter().filter(is_evident) {
        let reading = Movetext::read(header, tokens.clone(), &mut Dialect::foreign(language))?;
        let leader = best.as_ref().map_or(&english, |(_, leader)| leader);
        if reading.moves > leader.moves {
            (best, rival) = (Some((language, reading)), None);
        } else if best.is_some() && reading.moves == leader.moves && reading.items != leader.items {
            rival.get_or_insert(language);
        }
    }
    let Some((language, mut reading)) = best else { return Ok(english) };
    if let Some(rival) = rival {
        let first_foreign = words().find(|word| rival.is_evident_in(word.text));
        let cause = format!(
            "the piece letters could be {} or {}, which make different games; \
             write them as K, Q, R, B and N",
            language.name, rival.name
        );
        return Err(Fault { offset: first_foreign.map_or(0, |word| word.start), cause });
    }
    if let Some(Fault { cause, .. }) = &mut reading.loss {
        *cause = format!("taking the piece letters as {}, {cause}", language.name);
    }
    Ok(reading)
}
