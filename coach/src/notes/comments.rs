//! Finds words and commands in a move's comments, and cuts them out. Other programs join and rewrap
//! comments and move their commands, so neither spacing nor the bounds of a comment count.

use std::ops::Range;

use portcullis_engine::notation::pgn::Item;

/// No command that is looked for is longer than this many bytes.
const MAX_COMMAND: usize = 200;

/// A word, or a command such as `[%clk 0:05:00]`.
#[derive(Clone)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
}

impl<'a> Piece<'a> {
    pub fn is_command(&self) -> bool {
        self.text.starts_with("[%") && self.text.ends_with(']')
    }

    /// What follows the name, if it is the command of that name.
    pub fn argument(&self, name: &str) -> Option<&'a str> {
        let inside = self.text.strip_prefix("[%")?.strip_suffix(']')?;
        Some(inside.strip_prefix(name)?.strip_prefix(char::is_whitespace)?.trim())
    }
}

pub fn pieces(comment: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = comment;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let start = comment.len() - rest.len();
        let close = || rest.bytes().take(MAX_COMMAND).position(|byte| byte == b']');
        let ends_word = |&(index, symbol): &(usize, char)| {
            symbol.is_whitespace() || rest[index..].starts_with("[%")
        };
        let length = match rest.starts_with("[%").then(close).flatten() {
            Some(index) => index + 1,
            None => rest.char_indices().skip(1).find(ends_word).map_or(rest.len(), |(end, _)| end),
        };
        let (text, after) = rest.split_at(length);
        rest = after;
        (length > 0).then_some(Piece { text, place: start..start + length })
    })
}

pub fn words(comment: &str) -> Vec<Piece<'_>> {
    pieces(comment).filter(|piece| !piece.is_command()).collect()
}

/// The pieces of all the comments among some items.
pub fn all_pieces(group: &[Item]) -> impl Iterator<Item = Piece<'_>> {
    group.iter().filter_map(Item::comment).flat_map(pieces)
}

pub fn places(pieces: &[Piece]) -> Vec<Range<usize>> {
    pieces.iter().map(|piece| piece.place.clone()).collect()
}

/// Cuts from the first comment in which `find` finds something. That gives the places to cut, in
/// order, and what to return. A comment of which nothing is left is removed.
pub fn take<T>(
    group: &mut Vec<Item>,
    mut find: impl FnMut(&str) -> Option<(Vec<Range<usize>>, T)>,
) -> Option<T> {
    let (index, (places, found)) =
        group.iter().enumerate().find_map(|(index, item)| Some((index, find(item.comment()?)?)))?;
    let text = group[index].comment()?;
    let mut left = String::new();
    let mut start = 0;
    for place in places {
        left.push_str(&text[start..place.start]);
        start = text.len() - text[place.end..].trim_start_matches(' ').len();
        if !left.ends_with(char::is_whitespace) {
            left.push(' ');
        }
    }
    left.push_str(&text[start..]);
    match left.trim() {
        "" => drop(group.remove(index)),
        left => group[index] = Item::Comment(left.to_owned()),
    }
    Some(found)
}

/// Cuts the first command of this name whose argument `read` accepts.
pub fn take_command<T>(
    group: &mut Vec<Item>,
    name: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    take(group, |comment| {
        pieces(comment).find_map(|piece| {
            let found = read(piece.argument(name)?)?;
            Some((vec![piece.place], found))
        })
    })
}

/// Whether a word is a move in SAN, a square or a number.
pub fn is_move(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', ':']);
    matches!(word.trim_end_matches(['+', '#']), "O-O" | "O-O-O")
        || word.contains(char::is_numeric)
            && word
                .chars()
                .all(|symbol| symbol.is_numeric() || "KQRBNabcdefghx=+#".contains(symbol))
}
