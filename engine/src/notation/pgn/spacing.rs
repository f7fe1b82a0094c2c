//! White space: what counts as blank, where lines end, and the spacing of comments.

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// White space, the invisible marks that editors and web pages leave, and DOS's end of file.
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A line ends with a line feed and any carriage returns before it, or with a lone carriage return.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').flat_map(|line| {
        line.strip_suffix('\n').map_or(line, |line| line.trim_end_matches('\r')).split('\r')
    })
}

pub fn count_line_ends(text: &str) -> usize {
    (lines(text).count() + usize::from(text.ends_with('\n'))).saturating_sub(1)
}

/// The length of the first line, without its end.
pub fn line_length(text: &str) -> usize {
    text.find(LINE_ENDS).unwrap_or(text.len())
}

/// Whether a word of a comment can begin a line without being taken for an escape or a tag.
pub fn may_begin_line(word: &str) -> bool {
    let word = word.trim_start_matches(is_blank);
    !word.is_empty() && !word.starts_with(['%', '[']) || word.starts_with("[%")
}

/// The one form in which comments are both read and written, so that saving a game again changes
/// nothing: single spaces, and `"\n\n"` between paragraphs. Other line breaks are only wrapping.
pub fn respaced(comment: &str) -> String {
    let mut text = String::with_capacity(comment.len());
    let mut is_new_paragraph = false;
    for line in lines(comment) {
        if line.chars().all(is_blank) {
            is_new_paragraph = true;
            continue;
        }
        for word in line.split_ascii_whitespace() {
            let is_break = std::mem::take(&mut is_new_paragraph) && may_begin_line(word);
            if !text.is_empty() {
                text.push_str(if is_break { "\n\n" } else { " " });
            }
            text.push_str(word);
        }
    }
    text.trim_matches(is_blank).to_owned()
}
