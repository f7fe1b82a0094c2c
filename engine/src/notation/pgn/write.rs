//! Writes a record as PGN. Whatever text a tag or comment holds, it cannot break out of it.

use std::fmt;

use super::record::{Item, Record};
use super::spacing::{LINE_ENDS, may_begin_line, respaced};
use super::tags::is_name_symbol;
use crate::chess::{Color, Move, Position};
use crate::notation::san;

const LINE_LENGTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.tags {
            writeln!(f, "{}", tag_pair(name, value))?;
        }
        let mut page = Page::default();
        page.push_line(self.start, &self.items);
        page.push(&self.result.to_string());
        page.place_word();
        write!(f, "{}{}\n\n", if self.tags.is_empty() { "" } else { "\n" }, page.text)
    }
}

/// A tag pair, as in `[White "Morphy"]`.
pub fn tag_pair(name: &str, value: &str) -> String {
    let name = name.replace(|symbol| !is_name_symbol(symbol), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]")
}

/// Movetext that is being wrapped into lines.
#[derive(Default)]
struct Page {
    text: String,
    line_length: usize,
    /// The last word, which a closing bracket may yet join.
    word: String,
    /// Whether `word` is only opening brackets, which the next word joins.
    is_open: bool,
}

impl Page {
    fn push_line(&mut self, start: Position, items: &[Item]) {
        let mut position = start;
        let mut previous = start;
        let mut needs_number = true;
        for item in items {
            match item {
                Item::Move(mv) => {
                    self.push_move(&position, *mv, std::mem::take(&mut needs_number));
                    previous = position;
                    position = match *mv {
                        Some(mv) => position.after(mv),
                        None => position.after_pass().unwrap_or(position),
                    };
                }
                Item::Glyph(glyph) => self.push(&format!("${glyph}")),
                Item::Comment(text) => {
                    self.enclose('{', '}', |page| page.push_comment(text));
                    needs_number = true;
                }
                Item::Variation(items) => {
                    self.enclose('(', ')', |page| page.push_line(previous, items));
                    needs_number = true;
                }
            }
        }
    }

    fn push_move(&mut self, position: &Position, mv: Option<Move>, needs_number: bool) {
        let text = mv.map_or("--".to_owned(), |mv| san::write(position, mv));
        self.push(&match position.turn() {
            Color::White => format!("{}. {text}", position.move_number()),
            Color::Black if needs_number => format!("{}... {text}", position.move_number()),
            Color::Black => text,
        });
    }

    fn push_comment(&mut self, text: &str) {
        let mut text =
            text.replace(|symbol: char| symbol.is_control() && !LINE_ENDS.contains(&symbol), " ");
        if text.contains('}') {
            text = text.replace('{', "(").replace('}', ")");
        }
        for (index, paragraph) in respaced(&text).split("\n\n").enumerate() {
            if index > 0 {
                self.place_word();
                self.text.push_str("\n\n");
                self.line_length = 0;
            }
            comment_words(paragraph).for_each(|word| self.push(word));
        }
    }

    fn enclose(&mut self, open: char, close: char, push_inside: impl FnOnce(&mut Self)) {
        self.push(open.encode_utf8(&mut [0; 4]));
        self.is_open = true;
        push_inside(self);
        self.is_open = false;
        self.word.push(close);
    }

    fn push(&mut self, word: &str) {
        if !std::mem::take(&mut self.is_open) {
            self.place_word();
        }
        self.word.push_str(word);
    }

    fn place_word(&mut self) {
        if self.line_length > 0 && !self.word.is_empty() {
            let is_full = self.line_length + 1 + self.word.len() > LINE_LENGTH;
            if is_full && may_begin_line(&self.word) {
                self.text.push('\n');
                self.line_length = 0;
            } else {
                self.text.push(' ');
                self.line_length += 1;
            }
        }
        self.text.push_str(&self.word);
        self.line_length += self.word.len();
        self.word.clear();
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
