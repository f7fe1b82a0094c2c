//! Tag pairs: how they are spelt, and what the `Variant` and `FEN` tags mean.

use super::spacing::{is_blank, line_length};
use crate::chess::Variant;
use crate::notation::fen;

/// The Seven Tag Roster, and the tags that set up the board.
const WELL_KNOWN: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    pub name: &'a str,
    escaped_value: &'a str,
    is_quoted: bool,
}

impl<'a> Tag<'a> {
    /// The `[Name "value"]` that `text` begins with, and its length. Quotation marks may be
    /// missing or curly, and those inside the value need not be escaped.
    pub fn read(text: &'a str) -> Option<(Self, usize)> {
        let (name, rest) = split_name(text)?;
        let quoted = rest.trim_start_matches(is_blank).strip_prefix('"');
        let (escaped_value, after) = quoted.map_or_else(|| split_unquoted(rest), split_quoted)?;
        Some((Self { name, escaped_value, is_quoted: quoted.is_some() }, text.len() - after.len()))
    }

    /// The name, if `text` begins as a tag does, whether or not it ends as one.
    pub fn attempted_name(text: &str) -> Option<&str> {
        let (name, rest) = split_name(text)?;
        (is_well_known(name) || rest.trim_start_matches(is_blank).starts_with('"')).then_some(name)
    }

    /// Whether a line begins with a tag that games begin with.
    pub fn heads_game(line: &str) -> bool {
        let text = line.trim_start_matches(|symbol| is_blank(symbol) && !"\r\n".contains(symbol));
        Tag::read(text).is_some_and(|(tag, _)| tag.is_quoted && is_well_known(tag.name))
    }

    /// Whether it could not as well be a remark in brackets, as `[see below]` could.
    pub fn is_unmistakable(&self) -> bool {
        self.is_quoted || is_well_known(self.name)
    }

    /// No control character is ever written, so none may affect what the tag means.
    pub fn value(&self) -> String {
        let mut symbols = self.escaped_value.chars().peekable();
        let unescape = || {
            let symbol = symbols.next()?;
            let escaped = symbols.next_if(|next| symbol == '\\' && matches!(next, '\\' | '"'));
            Some(if symbol.is_control() { ' ' } else { escaped.unwrap_or(symbol) })
        };
        std::iter::from_fn(unescape).collect()
    }
}

fn is_well_known(name: &str) -> bool {
    WELL_KNOWN.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_name_symbol(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "_+#=:-".contains(symbol)
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(is_blank);
    let length = inside.len() - inside.trim_start_matches(is_name_symbol).len();
    (length > 0).then(|| inside.split_at(length))
}

/// Splits what follows the opening quotation mark into the value and what follows the tag.
fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let mut escaped_end = None;
    for (index, byte) in text.bytes().enumerate().take_while(|(_, byte)| !b"\r\n".contains(byte)) {
        if byte == b'"'
            && let Some(after) = text[index + 1..].trim_start_matches(is_blank).strip_prefix(']')
        {
            if !is_escaped {
                return Some((&text[..index], after));
            }
            escaped_end = Some((&text[..index], after));
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    // A path that ends in a backslash which nobody escaped.
    escaped_end
}

fn split_unquoted(text: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 8] = ['\'', '‘', '’', '“', '”', '„', '«', '»'];
    let (inside, rest) = text.split_at(text.find(['[', ']', '"', '\r', '\n'])?);
    let value = inside.strip_prefix(is_blank)?.trim_matches(is_blank);
    let unquoted = value.strip_prefix(QUOTES).and_then(|value| value.strip_suffix(QUOTES));
    Some((unquoted.unwrap_or(value), rest.strip_prefix(']')?))
}

/// The length of the `[pgn]` or `[/pgn]` that forums put around a game, if `text` begins with one.
pub fn wrapper_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("[/").or(text.strip_prefix('['))?;
    let (name, rest) = inside.split_at_checked(3)?;
    if !name.eq_ignore_ascii_case("pgn") || !rest.starts_with([']', ' ']) {
        return None;
    }
    let end = rest.find(['[', ']', '"']).filter(|&end| rest[end..].starts_with(']'))?;
    (line_length(&rest[..end]) == end).then(|| text.len() - rest.len() + end + 1)
}

/// Refuses a position that cannot be played, and a variant with other rules.
pub fn check(name: &str, value: &str) -> Result<(), String> {
    if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
        fen::read(value, Variant::Standard).map_err(|error| error.to_string())?;
    } else if name.eq_ignore_ascii_case("Variant") && named_variant(value).is_none() {
        return Err(format!("the variant '{value}' is neither standard chess nor Chess960"));
    }
    Ok(())
}

/// The one place that knows what a `Variant` tag can call each variant.
pub fn named_variant(value: &str) -> Option<Variant> {
    const CHESS960: [&str; 5] = ["960", "fischer", "freestyle", "frc", "wildfr"];
    const STANDARD: [&str; 7] =
        ["", "standard", "normal", "chess", "classical", "fromposition", "oddschess"];
    let name = value.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "").to_lowercase();
    if CHESS960.iter().any(|part| name.contains(part)) {
        Some(Variant::Chess960)
    } else {
        STANDARD.contains(&name.as_str()).then_some(Variant::Standard)
    }
}
