//! Draws the course of games as SVG: the higher the white area reaches, the better White's chances.

use portcullis_engine::chess::Color;
use portcullis_engine::coach::{Judged, Mark, chances, summary};
use portcullis_engine::notation::pgn::Record;
use portcullis_engine::notation::san;

const MAX_GAMES: usize = 20;
const WIDTH: f32 = 900.0;
const PANEL_HEIGHT: f32 = 330.0;
/// The edges of the plot within a panel.
const LEFT: f32 = 70.0;
const RIGHT: f32 = WIDTH - 40.0;
const TOP: f32 = 50.0;
const BOTTOM: f32 = 270.0;
const LABEL_WIDTH: f32 = 75.0;

#[derive(Default)]
pub struct Graph {
    panels: Vec<String>,
}

impl Graph {
    pub fn add(&mut self, record: &Record, game: &[Judged]) {
        if self.panels.len() < MAX_GAMES {
            let offset = self.panels.len() as f32 * PANEL_HEIGHT;
            self.panels.push(format!(
                "<g transform=\"translate(0 {offset})\">\n{}</g>\n",
                panel(record, game)
            ));
        }
    }

    pub fn to_svg(&self) -> String {
        let height = self.panels.len() as f32 * PANEL_HEIGHT;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" \
             font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.panels.concat()
        )
    }
}

fn panel(record: &Record, game: &[Judged]) -> String {
    let x = |plies: usize| LEFT + (RIGHT - LEFT) * plies as f32 / game.len().max(1) as f32;
    let points: Vec<_> = (1..)
        .zip(game)
        .map(|(plies, ply)| (x(plies), BOTTOM - (BOTTOM - TOP) * chances(ply.score)))
        .collect();
    let middle = TOP.midpoint(BOTTOM);
    let outline: String = points.iter().map(|(x, y)| format!("L{x:.1} {y:.1}")).collect();
    let start = points.first().map_or(middle, |&(_, y)| y);
    let [white, black] = ["White", "Black"]
        .map(|side| record.tag(side).unwrap_or(side).chars().take(40).collect::<String>());

    let mut svg =
        text(LEFT, 30.0, "font-size=\"17\"", &format!("{white} – {black}, {}", record.result));
    svg += &format!(
        "<path d=\"M{LEFT} {TOP}H{RIGHT}V{BOTTOM}H{LEFT}Z\" fill=\"#4a4a4a\" stroke=\"#4a4a4a\"/>\n\
         <path d=\"M{LEFT} {BOTTOM}V{start:.1}{outline}H{RIGHT}V{BOTTOM}Z\" fill=\"#f0f0f0\"/>\n\
         <path d=\"M{LEFT} {middle}H{RIGHT}\" stroke=\"#999\" stroke-dasharray=\"4 4\"/>\n"
    );
    for (y, label) in [(TOP + 10.0, "White wins"), (middle + 4.0, "level"), (BOTTOM, "Black wins")]
    {
        svg += &text(LEFT - 5.0, y, "text-anchor=\"end\" font-size=\"11\"", label);
    }
    let step = 5 * (1 + game.len() as u32 / 160);
    for (ply, &(x, _)) in game.iter().zip(&points) {
        if ply.before.turn() == Color::White && u32::from(ply.before.move_number()) % step == 0 {
            svg += &text(
                x,
                BOTTOM + 16.0,
                "text-anchor=\"middle\"",
                &ply.before.move_number().to_string(),
            );
        }
    }
    for (side, x) in Color::ALL.into_iter().zip([LEFT, WIDTH / 2.0 + 20.0]) {
        svg += &text(x, BOTTOM + 40.0, "", &summary(game, side).unwrap_or_default());
    }
    svg + &marks(game, &points)
}

/// A dot for each marked move, named where there is room and otherwise under the pointer.
fn marks(game: &[Judged], points: &[(f32, f32)]) -> String {
    let (mut svg, mut free_from) = (String::new(), 0.0);
    for (ply, &(x, y)) in game.iter().zip(points) {
        let Some((mark, mv)) = ply.mark.zip(ply.played) else { continue };
        let dots = if ply.before.turn() == Color::White { "." } else { "..." };
        let name = format!(
            "{}{dots}{}{}",
            ply.before.move_number(),
            san::write(&ply.before, mv),
            mark.sign()
        );
        let color = match mark {
            Mark::Blunder => "#e03131",
            Mark::Mistake => "#f08c00",
            Mark::Inaccuracy => "#e8c800",
            Mark::OnlyMove | Mark::Sacrifice => "#2f9e44",
        };
        svg += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\" fill=\"{color}\" stroke=\"white\"><title>{name}</title></circle>\n"
        );
        if x >= free_from && mark != Mark::Inaccuracy {
            let style = "text-anchor=\"middle\" stroke=\"white\" stroke-width=\"4\" stroke-linejoin=\"round\" paint-order=\"stroke\"";
            svg +=
                &text(x, if y < TOP.midpoint(BOTTOM) { y + 22.0 } else { y - 12.0 }, style, &name);
            free_from = x + LABEL_WIDTH;
        }
    }
    svg
}

/// Whatever `content` holds, it stays text.
fn text(x: f32, y: f32, style: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let content = content.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{content}</text>\n")
}
