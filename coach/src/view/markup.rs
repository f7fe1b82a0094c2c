//! What the pages and the graphs share, so that they all look alike.

/// SVG that defines the drawings `#piece-p` to `#piece-k`. Each fills a square of 100 units.
pub const PIECES: &str = include_str!("pieces.svg");

/// CSS that fills a shape whose `data-mark` is a [`Mark`](crate::Mark), as that is serialised.
pub const MARK_COLOURS: &str = include_str!("marks.css");

/// Text that stays text in HTML or SVG, within an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    // XML has no way to write these.
    let is_forbidden =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_double_quoted_attribute(text).replace(is_forbidden, " ")
}
