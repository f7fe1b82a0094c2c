//! Prints each result in the format that was asked for.

use std::fmt::Write as _;
use std::io::{self, Write};

use anyhow::Result;
use portcullis_coach::{line_text, move_text, score_text};
use portcullis_engine::chess::{Color, Ending, Move, Position};
use portcullis_engine::notation::epd::Problem;
use portcullis_engine::notation::{fen, san};
use portcullis_engine::search::{Bound, Line};

use super::analysts::Analysed;
use super::row::Row;

const CSV_HEADER: &str =
    "file,line,game,ply,id,fen,depth,nodes,played,solved,rank,cp,mate,bound,uci,san";
/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Epd,
}

pub struct Output {
    format: Format,
    has_begun: bool,
}

impl Output {
    pub fn new(format: Format) -> Self {
        Self { format, has_begun: false }
    }

    /// Each result is written whole, and at once.
    pub fn print(&mut self, analysed: &Analysed) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let text = match self.format {
            Format::Text if is_first => text(analysed)?,
            Format::Text => format!("\n{}", text(analysed)?),
            Format::Json => serde_json::to_string(&Row::new(analysed))? + "\n",
            Format::Csv if is_first => format!("{CSV_HEADER}\n{}", csv(&Row::new(analysed))?),
            Format::Csv => csv(&Row::new(analysed))?,
            Format::Epd => {
                let mut record = analysed.task.record.clone();
                analysed.analysis.describe_in(&mut record);
                format!("{record}\n")
            }
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    /// Only text has a place for this.
    pub fn sum_up(&self, solved: u64, problems: u64) -> io::Result<()> {
        let share = 100.0 * solved as f64 / problems as f64;
        let sentence = format!("Solved {solved} of {problems} ({share:.1}%)");
        if self.format == Format::Text {
            return writeln!(io::stdout(), "\n{sentence}");
        }
        crate::warn(sentence);
        Ok(())
    }
}

fn text(analysed: &Analysed) -> Result<String> {
    let Analysed { task, analysis, .. } = analysed;
    let root = task.game.position();
    let played = task.played.map(|mv| format!("before {}", move_text(root, Some(mv))));
    let parts = [Some(task.origin.to_string()), task.record.text("id"), played];
    let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    let mut text = String::new();
    if !parts.is_empty() {
        writeln!(text, "{}", parts.join(": ").replace(char::is_control, "?"))?;
    }
    writeln!(text, "{}", fen::write(root))?;
    match task.game.ending() {
        Some(Ending::FiftyMoves) => {
            writeln!(text, "  A draw may be claimed by the fifty-move rule")?
        }
        Some(Ending::ThreefoldRepetition) => {
            writeln!(text, "  A draw may be claimed by threefold repetition")?;
        }
        Some(ending) => writeln!(text, "  {ending}")?,
        None => {}
    }
    for line in analysis.lines.iter().filter(|line| !line.moves.is_empty()) {
        let (score, moves) = (score_for_white(root, line), line_text(root, &line.moves));
        writeln!(text, "{score:>8}  depth {:<2}  {moves}", analysis.depth)?;
    }
    if let Some((problem, is_solved)) = task.problem.as_ref().zip(analysed.is_solved()) {
        let verdict = if is_solved { "Solved" } else { "Missed" };
        writeln!(text, "  {verdict}: {}", answer(root, problem))?;
    }
    Ok(text)
}

fn score_for_white(root: &Position, line: &Line) -> String {
    let score = score_text(line.score.normalized(root), root.turn()).unwrap_or_default();
    let plus = if score.starts_with(['-', '#']) || score == "0.00" { "" } else { "+" };
    let bound = match line.bound {
        Bound::Exact => "",
        bound if (bound == Bound::Lower) == (root.turn() == Color::White) => ">=",
        _ => "<=",
    };
    format!("{bound}{plus}{score}")
}

fn answer(root: &Position, problem: &Problem) -> String {
    let advice = |verb, moves: &[Move]| {
        let names: Vec<_> = moves.iter().map(|&mv| san::write(root, mv)).collect();
        (!names.is_empty()).then(|| format!("{verb} {}", names.join(" or ")))
    };
    let mate = problem.mate.map(|moves| format!("find mate in {}", moves.unsigned_abs()));
    let parts = [advice("play", &problem.best), advice("avoid", &problem.avoid), mate];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}

/// A row for each line of play.
fn csv(row: &Row) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let (origin, played) = (row.origin, row.played.as_ref().map(|mv| &mv.san));
    let [file, id] = [&origin.file, &row.id].map(|cell| cell.as_deref().map(inert));
    for (rank, line) in (1..).zip(&row.lines) {
        let place = (&file, origin.line, origin.game, origin.ply, &id);
        let search = (&row.fen, row.depth, row.nodes, played, row.solved);
        let (uci, san) = (line.uci.join(" "), line.san.join(" "));
        writer.serialize((place, search, (rank, line.cp, line.mate, line.bound, uci, san)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A user's text, as a spreadsheet will not run it. Where the decimal mark is a comma, spreadsheets
/// begin a new cell at a semicolon, so what follows one is guarded too.
fn inert(text: &str) -> String {
    let guard = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(FORMULA_SIGNS);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    text.replace(char::is_control, " ").split_inclusive(';').map(guard).collect()
}
