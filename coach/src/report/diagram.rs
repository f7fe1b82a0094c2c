//! An example's position in SVG, in which a square is ten units wide.

use super::example::Example;
use portcullis_engine::chess::{Color, Move, Square, Variant};
use portcullis_engine::notation::coordinate;

/// What every diagram of a page shares.
pub const DEFINITIONS: &str = r##"<svg width="0" height="0" aria-hidden="true"><defs>
<pattern id="squares" width="20" height="20" patternUnits="userSpaceOnUse">
<path d="M0 0h20v20H0z" fill="#ebe3cf"/><path d="M10 0h10v10H0v10h10z" fill="#8fa3ad"/></pattern>
</defs></svg>"##;

/// The board from the player's side, with an arrow for the error and one for the better move.
pub fn of(example: &Example) -> String {
    let side = Color::from(example.side);
    let centre = |square: Square| {
        let (x, y) = (10.0 * f32::from(square.file()) + 5.0, 10.0 * f32::from(square.rank()) + 5.0);
        if side == Color::White { (x, 80.0 - y) } else { (80.0 - x, y) }
    };
    let arrow = |mv: Move, mark: &str| {
        let ((x, y), to) = (centre(mv.from()), centre(coordinate::target(mv, Variant::Standard)));
        let (across, down) = (to.0 - x, to.1 - y);
        let (neck, degrees) = (across.hypot(down) - 4.5, down.atan2(across).to_degrees());
        format!(
            r#"<path class="arrow" data-mark="{mark}" d="M2.5-.8H{neck:.1}v-1.6l3.7 2.4-3.7 2.4V.8H2.5z" transform="translate({x} {y}) rotate({degrees:.0})"/>"#
        )
    };
    let mut drawing = String::new();
    for (square, piece) in example.position.men() {
        let ((x, y), side, letter) = (centre(square), piece.color(), piece.role().letter());
        drawing += &format!(
            r##"<use class="{side}" href="#piece-{}" transform="translate({} {}) scale(.1)"/>"##,
            letter.to_ascii_lowercase(),
            x - 5.0,
            y - 5.0,
        );
    }
    let (files, ranks) =
        if side == Color::White { ("abcdefgh", "87654321") } else { ("hgfedcba", "12345678") };
    drawing += &format!(
        r#"<g class="edge"><text x="8 18 28 38 48 58 68 78" y="79.3">{files}</text><text x="0.3 0.3 0.3 0.3 0.3 0.3 0.3 0.3" y="3 13 23 33 43 53 63 73">{ranks}</text></g>"#
    );
    drawing.extend(example.played.as_ref().map(|it| arrow(it.mv, "blunder")));
    drawing.extend(example.better.as_ref().map(|it| arrow(it.mv, "onlyMove")));
    format!(
        r#"<svg class="board" viewBox="0 0 80 80" role="img"><title>{}</title><path d="M0 0h80v80H0z" fill="url(#squares)"/>{drawing}</svg>"#,
        example.fen
    )
}
