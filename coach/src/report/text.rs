//! The report as a page of text.

use std::fmt;

use super::contents::Report;
use super::section::Section;

const WIDTH: usize = 79;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        self.summary.iter().try_for_each(|sentence| paragraph(f, sentence, "", ""))?;
        self.sections.iter().try_for_each(|section| write!(f, "\n{section}"))
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = &self.rows[..self.rows.len().min(self.rows_in_text)];
        let length = |text: &str| text.chars().count();
        let label_width =
            rows.iter().map(|row| 2 + length(&row.label)).fold(length(&self.title), usize::max);
        let line = |label: &str, cells: Vec<&str>| {
            let mut line = format!("{label:label_width$}");
            for (index, cell) in cells.into_iter().enumerate().filter(|_| !rows.is_empty()) {
                let lengths = rows.iter().map(|row| length(&row.cells[index]));
                let width = lengths.fold(length(self.columns[index]), usize::max);
                line += &format!("  {cell:>width$}");
            }
            line.trim_end().to_owned()
        };
        writeln!(f, "{}", line(&self.title, self.columns.clone()))?;
        for row in rows {
            let cells = row.cells.iter().map(String::as_str).collect();
            writeln!(f, "{}", line(&format!("  {}", row.label), cells))?;
            row.note.iter().try_for_each(|note| paragraph(f, note, "     ", "     "))?;
            for example in row.examples.iter().take(self.examples_in_text) {
                let text = format!("{}: {}", example.numbered_heading(), example.verdict);
                paragraph(f, &text, "     - ", "       ")?;
            }
        }
        self.remarks.iter().try_for_each(|remark| paragraph(f, remark, "  ", "  "))
    }
}

/// Wraps text, and keeps a move with its number.
fn paragraph(f: &mut fmt::Formatter<'_>, text: &str, first: &str, later: &str) -> fmt::Result {
    let text = text.replace(char::is_control, " ");
    let words: Vec<_> = text.split_whitespace().collect();
    let is_move_number =
        |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u16>().is_ok();
    let mut line = first.to_owned();
    for (index, words) in words.chunk_by(|word, _| is_move_number(word)).enumerate() {
        let words = words.join(" ");
        if index > 0 && line.chars().count() + words.chars().count() >= WIDTH {
            writeln!(f, "{}", std::mem::replace(&mut line, later.to_owned()))?;
        } else if index > 0 {
            line.push(' ');
        }
        line += &words;
    }
    writeln!(f, "{line}")
}
