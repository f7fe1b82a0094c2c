//! Writes a record as PGN. Whatever text a tag or comment holds, it cannot break out of it.

use std::fmt;

use super::{Item, Outcome, Record, single_spaced};
use crate::chess::{Color, Position};
use crate::notation::san;

const LINE_LENGTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.tags {
            let name = name.replace(
                |symbol: char| !symbol.is_ascii_alphanumeric() && !"+#=:-".contains(symbol),
                "_",
            );
            let value =
                value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut words = Vec::new();
        push_line(&mut words, self.start, &self.items);
        words.push(self.result.to_string());
        write!(f, "{}{}\n\n", if self.tags.is_empty() { "" } else { "\n" }, wrap(&words))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}

fn push_line(words: &mut Vec<String>, start: Position, items: &[Item]) {
    let (mut position, mut previous, mut needs_number) = (start, start, true);
    for item in items {
        match item {
            Item::Move(mv) => {
                let text = mv.map_or("--".to_owned(), |mv| san::write(&position, mv));
                words.push(match position.turn() {
                    Color::White => format!("{}. {text}", position.move_number()),
                    Color::Black if needs_number => format!("{}... {text}", position.move_number()),
                    Color::Black => text,
                });
                let next = mv.map_or_else(
                    || position.after_pass().unwrap_or(position),
                    |mv| position.after(mv),
                );
                (previous, position, needs_number) = (position, next, false);
            }
            Item::Glyph(glyph) => words.push(format!("${glyph}")),
            Item::Comment(text) => {
                let text = single_spaced(&text.replace('}', ")").replace(char::is_control, " "));
                enclose(words, '{', '}', |words| {
                    words.extend(comment_words(&text).map(str::to_owned))
                });
                needs_number = true;
            }
            Item::Variation(items) => {
                enclose(words, '(', ')', |words| push_line(words, previous, items));
                needs_number = true;
            }
        }
    }
}

/// A command such as `[%clk 0:05:00]` is one word, since other programs would miss it if it were
/// wrapped.
fn comment_words(text: &str) -> impl Iterator<Item = &str> {
    let mut in_command = false;
    let is_break = move |symbol| {
        in_command = symbol == '[' || in_command && symbol != ']';
        symbol == ' ' && !in_command
    };
    text.split(is_break).filter(|word| !word.is_empty())
}

fn enclose(
    words: &mut Vec<String>,
    open: char,
    close: char,
    push_inside: impl FnOnce(&mut Vec<String>),
) {
    let first = words.len();
    push_inside(words);
    if words.len() == first {
        words.push(String::new());
    }
    let last = words.len() - 1;
    words[first].insert(0, open);
    words[last].push(close);
}

fn wrap(words: &[String]) -> String {
    let (mut text, mut length) = (String::new(), 0);
    for word in words {
        // At the start of a line, these could be taken for an escape or for a tag.
        let may_begin_line = !word.starts_with(['%', '[']) || word.starts_with("[%");
        if length > 0 && length + 1 + word.len() > LINE_LENGTH && may_begin_line {
            text.push('\n');
            length = 0;
        } else if length > 0 {
            text.push(' ');
            length += 1;
        }
        text.push_str(word);
        length += word.len();
    }
    text
}
