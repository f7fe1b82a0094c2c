//! The tags that practice writes. Whatever else a person or another program has put in one stays
//! there, after Portcullis's own part.

use super::Date;
use super::progress::{DELETED_TAG, FIELDS, Progress, TAGS};
use portcullis_engine::notation::pgn::Record;

/// The values of a tag, which a record may have more than once.
pub fn values<'a>(record: &'a Record, name: &'a str) -> impl Iterator<Item = &'a str> {
    let namesakes = record.tags.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(name));
    namesakes.map(|(_, value)| value.as_str())
}

/// The day with which a tag of deletion begins, and the text after it.
pub fn deletion(value: &str) -> Option<(Date, &str)> {
    let (day, rest) = value.trim().split_once(char::is_whitespace).unwrap_or((value.trim(), ""));
    Some((day.parse().ok()?, rest))
}

/// What to write in place of a record's tag, or its twins: `own`, and then the rest of their text.
pub fn rewritten(record: &Record, name: &str, own: &str) -> String {
    joined(own, &foreign_text(&[record], name))
}

/// Adds to `record` the text in `other`'s tags that is not Portcullis's, unless it has that already.
pub fn merge_text(record: &mut Record, other: &Record) {
    for name in TAGS {
        let known = foreign_text(&[record], name);
        let all = foreign_text(&[record, other], name);
        if let Some(news) = all.strip_prefix(&known).filter(|news| !news.is_empty()) {
            let value = joined(record.tag(name).unwrap_or_default(), news);
            record.set_tag(name, &value);
        }
    }
}

/// The text in a tag of some records that is not Portcullis's, each piece once.
fn foreign_text(records: &[&Record], name: &str) -> String {
    let pieces = records.iter().flat_map(|record| values(record, name));
    pieces.map(|value| without_own_part(name, value)).fold(String::new(), |text, piece| {
        let is_known = format!(" {text} ").contains(&format!(" {} ", piece.trim()));
        if is_known { text } else { joined(&text, &piece) }
    })
}

/// A value that cannot be read has no part of Portcullis's.
fn without_own_part(name: &str, value: &str) -> String {
    if name == DELETED_TAG {
        return deletion(value).map_or(value, |(_, rest)| rest).to_owned();
    }
    // Only the first field of each name is read.
    let mut unseen = if Progress::read(value).is_some() { FIELDS.to_vec() } else { Vec::new() };
    let is_foreign = |word: &&str| {
        let field = word.split_once('=').map(|(field, _)| field);
        let place = unseen.iter().position(|&own| Some(own) == field);
        place.map(|place| unseen.swap_remove(place)).is_none()
    };
    value.split_inclusive(char::is_whitespace).filter(is_foreign).collect()
}

fn joined(first: &str, second: &str) -> String {
    format!("{} {}", first.trim(), second.trim()).trim().to_owned()
}
