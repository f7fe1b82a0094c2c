//! Builds a record from a game's tokens, playing every move of every variation.

use super::tokens::{self, Token, Tokens};
use super::{Item, MAX_NESTING, Outcome, Record, single_spaced};
use crate::chess::{Position, Variant};
use crate::notation::{fen, san};

/// A line that is being read.
struct Branch {
    items: Vec<Item>,
    position: Position,
    /// Before the last move: where a variation would begin.
    previous: Option<Position>,
}

impl Branch {
    fn new(position: Position) -> Self {
        Self { items: Vec::new(), position, previous: None }
    }

    fn advance(&mut self, item: Item, position: Position) {
        self.previous = Some(std::mem::replace(&mut self.position, position));
        self.items.push(item);
    }
}

/// An error comes with the number of lines before the fault.
pub fn record(text: &str) -> Result<Record, (u64, String)> {
    let mut tokens = Tokens::new(text);
    read(&mut tokens).map_err(|cause| (tokens.lines_before(), cause))
}

fn read(tokens: &mut Tokens) -> Result<Record, String> {
    let mut record = Record {
        tags: Vec::new(),
        start: Position::start(),
        items: Vec::new(),
        result: Outcome::Unknown,
    };
    let mut token = tokens.next()?;
    loop {
        match token {
            Some(Token::Tag(name, value)) => add_tag(&mut record, name, value)?,
            Some(Token::Comment(text)) => record.items.push(comment(text)),
            _ => break,
        }
        token = tokens.next()?;
    }
    record.start = start(&record).unwrap_or(record.start);
    record.result = record.tag("Result").and_then(tokens::result).unwrap_or(Outcome::Unknown);

    let mut line = Branch { items: std::mem::take(&mut record.items), ..Branch::new(record.start) };
    let mut outer_lines = Vec::new();
    while let Some(current) = token {
        match current {
            Token::Word(text) => {
                let mv = san::read(&line.position, text).map_err(|error| error.to_string())?;
                line.advance(Item::Move(Some(mv)), line.position.after(mv));
            }
            Token::NullMove => line.advance(
                Item::Move(None),
                line.position.after_pass().ok_or("a null move is played in check")?,
            ),
            Token::Comment(text) => line.items.push(comment(text)),
            Token::Glyph(glyph) => line.items.push(Item::Glyph(glyph)),
            Token::Open if outer_lines.len() == MAX_NESTING => {
                return Err(format!("variations are nested more than {MAX_NESTING} deep"));
            }
            Token::Open => {
                let start = line
                    .previous
                    .ok_or("a variation comes before any move that it could replace")?;
                outer_lines.push(std::mem::replace(&mut line, Branch::new(start)));
            }
            Token::Close => {
                let variation = std::mem::replace(
                    &mut line,
                    outer_lines.pop().ok_or("a ')' closes no variation")?,
                );
                line.items.push(Item::Variation(variation.items));
            }
            Token::Result(result) if outer_lines.is_empty() => record.result = result,
            Token::Result(result) => line.items.push(comment(&result.to_string())),
            Token::Tag(..) => return Err("a tag comes among the moves".into()),
        }
        token = tokens.next()?;
    }
    if !outer_lines.is_empty() {
        return Err("a variation is opened with '(' and never closed".into());
    }
    Ok(Record { items: line.items, ..record })
}

/// Line breaks in a comment are only the wrapping of the file.
fn comment(text: &str) -> Item {
    Item::Comment(single_spaced(text))
}

/// A fault in a tag is found here, while its line is still known.
fn add_tag(record: &mut Record, name: &str, value: String) -> Result<(), String> {
    // No control character is ever written, so none may affect what the tag means.
    let value = value.replace(char::is_control, " ");
    if record.tags.first().is_some_and(|(first, _)| first == name) {
        // `boundary` ends a game here, unless stray text hid the tag from it. Written out, this
        // would be two games.
        return Err(format!("the tag {name} comes twice, as if two games had run together"));
    } else if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
        fen::read(&value, Variant::Standard).map_err(|error| error.to_string())?;
    } else if name.eq_ignore_ascii_case("Variant") && !has_our_rules(&value) {
        return Err(format!("the variant '{value}' is neither standard chess nor Chess960"));
    }
    record.tags.push((name.to_owned(), value));
    Ok(())
}

/// Chess960 games do not always say that they are, but they show it by starting with every man on
/// the board.
fn start(record: &Record) -> Option<Position> {
    let read = |variant| Some(fen::read(record.tag("FEN")?, variant).ok()?.position);
    let is_declared = record.tag("Variant").is_some_and(|name| is_chess960(&plain(name)));
    read(Variant::Chess960)
        .filter(|start| is_declared || start.occupied().len() == 32)
        .or_else(|| read(Variant::Standard))
}

fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
}

fn is_chess960(plain_name: &str) -> bool {
    ["960", "fischer", "freestyle", "frc", "wildfr"].iter().any(|part| plain_name.contains(part))
}

fn has_our_rules(variant: &str) -> bool {
    let name = plain(variant);
    is_chess960(&name)
        || ["", "standard", "normal", "chess", "classical", "fromposition", "oddschess"]
            .contains(&name.as_str())
}
