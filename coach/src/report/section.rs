//! The parts of a report, as both the text and the page lay them out.

use serde::Serialize;
use ts_rs::TS;

use super::example::Example;
use super::habit::Habit;
use super::performance::Lapse;

/// The most positions behind one row.
const EXAMPLES: usize = 6;

/// What a section is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    /// The habits that cost most.
    Habits,
    /// The kinds of error, beside those of people of the same rating.
    Norms,
    /// The opening, the middlegame and the endgame.
    Phases,
    /// White and Black.
    Colours,
    /// The commonest openings.
    Openings,
    /// The first errors in those.
    OpeningErrors,
    /// Quick moves and time trouble.
    Clock,
    /// Earlier and later games.
    Time,
}

/// A table that is also a bar chart.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Section {
    /// What it is about.
    pub topic: Topic,
    /// The same in words.
    pub title: String,
    /// The headings of the cells.
    pub columns: Vec<&'static str>,
    /// There may be none.
    pub rows: Vec<Row>,
    /// Whole sentences, which follow the rows.
    pub remarks: Vec<String>,
    /// The size of a full bar, if that is not the longest one's.
    pub full_bar: Option<f32>,
    /// The text is one page, so it shows only so much.
    #[serde(skip)]
    pub(super) rows_in_text: usize,
    #[serde(skip)]
    pub(super) examples_in_text: usize,
}

impl Section {
    pub(super) fn new(topic: Topic, title: impl Into<String>, columns: &[&'static str]) -> Self {
        Self {
            topic,
            title: title.into(),
            columns: columns.to_vec(),
            rows: Vec::new(),
            remarks: Vec::new(),
            rows_in_text: usize::MAX,
            examples_in_text: 0,
            full_bar: None,
        }
    }
}

/// A row of a section, with the positions behind it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Row {
    /// What it counts.
    pub label: String,
    /// One for each column.
    pub cells: Vec<String>,
    /// The length of its bar.
    pub bar: f32,
    /// Where other people's bar would end.
    pub norm: Option<f32>,
    /// A sentence of advice.
    pub note: Option<String>,
    /// The habit that it is about, if it is about one.
    pub habit: Option<Habit>,
    /// The costliest first.
    pub examples: Vec<Example>,
}

impl Row {
    pub(super) fn new<'a>(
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
                let (game, ply) = (lapse.game.player_game.index, lapse.ply);
                let is_like =
                    |&(other, at): &(_, _)| other == game && (wants_new_game || at == ply);
                if examples.len() < EXAMPLES && !shown.iter().any(is_like) {
                    shown.push((game, ply));
                    examples.push(Example::of(lapse));
                }
            }
        }
        let (label, cells) = (label.into(), cells.into());
        Self { label, cells, bar, norm: None, note: None, habit: None, examples }
    }
}

pub fn per_hundred(count: usize, total: usize) -> f32 {
    100.0 * count as f32 / total.max(1) as f32
}
