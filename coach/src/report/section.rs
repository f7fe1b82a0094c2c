//! The parts of a report, as both the text and the page lay them out.

use super::example::Example;
use super::performance::Lapse;

/// The most positions behind one row.
const EXAMPLES: usize = 6;

/// A table that is also a bar chart.
pub struct Section {
    pub title: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<Row>,
    /// Whole sentences, which follow the rows.
    pub remarks: Vec<String>,
    /// The text is one page, so it shows only so much.
    pub rows_in_text: usize,
    pub examples_in_text: usize,
    /// The size of a full bar, if that is not the longest one's.
    pub full_bar: Option<f32>,
}

impl Section {
    pub fn new(title: impl Into<String>, columns: &'static [&'static str]) -> Self {
        Self {
            title: title.into(),
            columns,
            rows: Vec::new(),
            remarks: Vec::new(),
            rows_in_text: usize::MAX,
            examples_in_text: 0,
            full_bar: None,
        }
    }
}

pub struct Row {
    pub label: String,
    /// One for each column.
    pub cells: Vec<String>,
    pub bar: f32,
    /// Where other people's bar would end.
    pub norm: Option<f32>,
    pub note: Option<String>,
    /// The costliest first.
    pub examples: Vec<Example>,
}

impl Row {
    pub fn new<'a>(
        label: impl Into<String>,
        cells: impl Into<Vec<String>>,
        bar: f32,
        lapses: impl IntoIterator<Item = Lapse<'a>>,
    ) -> Self {
        let mut lapses: Vec<_> = lapses.into_iter().collect();
        lapses.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        // A habit is better shown by several games than by one bad game.
        let mut examples = Vec::new();
        let mut shown = Vec::new();
        for wants_new_game in [true, false] {
            for lapse in &lapses {
                let (game, ply) = (lapse.game.player_game.number, lapse.ply);
                let is_like =
                    |&(other, at): &(_, _)| other == game && (wants_new_game || at == ply);
                if examples.len() < EXAMPLES && !shown.iter().any(is_like) {
                    shown.push((game, ply));
                    examples.push(Example::of(lapse));
                }
            }
        }
        Self { label: label.into(), cells: cells.into(), bar, norm: None, note: None, examples }
    }
}

/// "1 game", "2 games".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn per_hundred(count: usize, total: usize) -> f32 {
    100.0 * count as f32 / total.max(1) as f32
}
