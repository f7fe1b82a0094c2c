//! The report as one HTML page, with no script and no other file. Each bar of its charts opens to
//! show the positions behind it.

use super::contents::Report;
use super::diagram::{self, DEFINITIONS};
use super::example::Example;
use super::section::{Row, Section};
use crate::view::{MARK_COLOURS, PIECES, escaped};

impl Report {
    /// The whole page.
    pub fn to_html(&self) -> String {
        let (title, style) = (escaped(&self.title), include_str!("page.css"));
        let summary = paragraphs(&self.summary);
        let sections: String = self.sections.iter().enumerate().map(section).collect();
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{MARK_COLOURS}{style}</style>
</head>
<body>
{PIECES}{DEFINITIONS}
<header><h1>{title}</h1>{summary}
<p class="faint">Choose a bar to see its positions. Your move is red, and a better one green.</p>
</header>
{sections}</body>
</html>
"#
        )
    }
}

fn section((index, section): (usize, &Section)) -> String {
    let longest = section.rows.iter().map(|row| row.bar.max(row.norm.unwrap_or(0.0)));
    let full_bar = section.full_bar.unwrap_or(longest.fold(f32::EPSILON, f32::max));
    let mut html = format!("<section>\n<h2>{}</h2>\n", escaped(&section.title));
    if !section.rows.is_empty() {
        html += &format!(
            "<div class=\"row faint\"><span class=\"label\"></span>{}</div>\n",
            cells(&section.columns)
        );
    }
    for (place, one) in section.rows.iter().enumerate() {
        html += &row(one, full_bar, index == 0 && place == 0);
    }
    format!("{html}<div class=\"faint\">{}</div>\n</section>\n", paragraphs(&section.remarks))
}

fn row(row: &Row, full_bar: f32, is_open: bool) -> String {
    let percent = |size: f32| format!("{:.1}%", 100.0 * size / full_bar);
    let mut bar = format!(r#"<rect width="{}" height="100%"/>"#, percent(row.bar));
    bar.extend(row.norm.map(percent).map(|x| format!(r#"<line x1="{x}" x2="{x}" y2="100%"/>"#)));
    let examples = match row.examples.iter().map(figure).collect::<String>() {
        figures if figures.is_empty() => "<p>There is no error to show.</p>".to_owned(),
        figures => format!("<div class=\"examples\">{figures}</div>"),
    };
    format!(
        "<details{}><summary class=\"row\"><span class=\"label\">{}</span>\
         <svg class=\"bar\" aria-hidden=\"true\">{bar}</svg>{}</summary>\n{}{examples}</details>\n",
        if is_open { " open" } else { "" },
        escaped(&row.label),
        cells(&row.cells),
        paragraphs(row.note.as_slice()),
    )
}

fn figure(example: &Example) -> String {
    let mut heading = escaped(&example.numbered_heading());
    if let Some(link) = example.link.as_deref().map(escaped) {
        heading = format!(r#"<a href="{link}" target="_blank" rel="noreferrer">{heading}</a>"#);
    }
    format!(
        "<figure>{}<figcaption><p class=\"faint\">{heading}</p><p>{}</p>\
         <div class=\"faint\">{}</div></figcaption></figure>\n",
        diagram::of(example),
        escaped(&example.verdict),
        paragraphs(&example.details),
    )
}

fn cells(texts: &[impl AsRef<str>]) -> String {
    texts
        .iter()
        .map(|text| format!("<span class=\"cell\">{}</span>", escaped(text.as_ref())))
        .collect()
}

fn paragraphs(texts: &[String]) -> String {
    texts.iter().map(|text| format!("<p>{}</p>", escaped(text))).collect()
}
