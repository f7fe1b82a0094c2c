//! Changes a tag in a game's text, and leaves every other byte as its author wrote it.

use super::lexer::Tokens;
use super::spacing::LINE_ENDS;
use super::token::Token;
use super::write::tag_pair;

/// The text of one game, as [`Reader::last_text`](super::Reader::last_text) gives it, with exactly
/// one tag of this name. It takes the place of the first that there was, or else follows the last
/// tag. Tags are found as the reader finds them, so text in a comment is never taken for one.
///
/// ```
/// use portcullis_engine::notation::pgn::with_tag;
///
/// let text = "[round ‘1’]\n[White \"Ann\"]\n\n1.e4   {See [Round \"3\"]} *";
/// let changed = "[Round \"2\"]\n[White \"Ann\"]\n\n1.e4   {See [Round \"3\"]} *";
/// assert_eq!(with_tag(text, "Round", "2"), changed);
/// ```
pub fn with_tag(text: &str, name: &str, value: &str) -> String {
    let mut namesakes = Vec::new();
    let mut end_of_tags = None;
    for lexeme in Tokens::new(text) {
        let place = lexeme.start..lexeme.start + lexeme.text.len();
        match lexeme.token {
            Token::Tag(tag) => {
                end_of_tags = Some(place.end);
                namesakes.extend(tag.name.eq_ignore_ascii_case(name).then_some(place));
            }
            Token::Comment(_) | Token::LineComment(_) | Token::Wrapper { .. } => {}
            _ => break,
        }
    }
    let (mut text, pair, line_end) = (text.to_owned(), tag_pair(name, value), line_end_of(text));
    match (namesakes.split_first(), end_of_tags) {
        (Some((first, twins)), _) => {
            for twin in twins.iter().rev() {
                // A tag that had a line to itself takes that line with it.
                let has_line = text[..twin.start].ends_with(line_end)
                    && text[twin.end..].starts_with(line_end);
                let end = twin.end + if has_line { line_end.len() } else { 0 };
                text.replace_range(twin.start..end, "");
            }
            text.replace_range(first.clone(), &pair);
        }
        (None, Some(end)) => text.insert_str(end, &format!("{line_end}{pair}")),
        (None, None) => text.insert_str(0, &format!("{pair}{line_end}{line_end}")),
    }
    text
}

/// The kind of line end that a text uses.
fn line_end_of(text: &str) -> &'static str {
    match text.find(LINE_ENDS).map(|index| &text[index..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
