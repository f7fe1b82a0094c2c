//! Draws the course of games as SVG: the higher the white area reaches, the better White's chances.

use std::cmp::Reverse;

use portcullis_coach::view::{MARK_COLOURS, escaped, heading, meaning};
use portcullis_coach::{Mark, Review};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::Record;

const MAX_GAMES: usize = 20;
const WIDTH: f32 = 900.0;
const PANEL_HEIGHT: f32 = 330.0;
const LEGEND_HEIGHT: f32 = 30.0;
/// The edges of the plot within a panel.
const LEFT: f32 = 70.0;
const RIGHT: f32 = WIDTH - 40.0;
const TOP: f32 = 50.0;
const BOTTOM: f32 = 270.0;
/// The room that a letter of a label takes.
const LETTER_WIDTH: f32 = 7.5;
const LETTER_HEIGHT: f32 = 15.0;
const DOT_RADIUS: f32 = 5.0;
/// A white outline keeps a label readable on either area.
const LABEL_STYLE: &str = "text-anchor=\"middle\" stroke=\"white\" stroke-width=\"4\" \
                           stroke-linejoin=\"round\" paint-order=\"stroke\"";

#[derive(Default)]
pub struct Graph {
    panels: Vec<String>,
}

impl Graph {
    pub fn add(&mut self, record: &Record, review: &Review) {
        if self.panels.len() < MAX_GAMES {
            let offset = LEGEND_HEIGHT + self.panels.len() as f32 * PANEL_HEIGHT;
            let panel = panel(record, review);
            self.panels.push(format!("<g transform=\"translate(0 {offset})\">\n{panel}</g>\n"));
        }
    }

    pub fn to_svg(&self) -> String {
        let height = LEGEND_HEIGHT + self.panels.len() as f32 * PANEL_HEIGHT;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"sans-serif\" font-size=\"12\">\n\
             <style>\n{MARK_COLOURS}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}{}</svg>\n",
            legend(),
            self.panels.concat()
        )
    }
}

#[derive(Clone, Copy)]
struct Point {
    x: f32,
    y: f32,
}

/// The space that a label or a dot takes up.
struct Area {
    centre: Point,
    width: f32,
    height: f32,
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        (self.centre.x - other.centre.x).abs() < self.width.midpoint(other.width)
            && (self.centre.y - other.centre.y).abs() < self.height.midpoint(other.height)
    }
}

fn legend() -> String {
    let mut svg = String::new();
    let step = (RIGHT - LEFT) / Mark::ALL.len() as f32;
    for (index, mark) in Mark::ALL.into_iter().rev().enumerate() {
        let point = Point { x: LEFT + DOT_RADIUS + index as f32 * step, y: LEGEND_HEIGHT - 10.0 };
        let name = format!("{} {}", mark.sign(), meaning(mark));
        svg += &dot(point, mark, &name);
        svg += &text(point.x + 2.0 * DOT_RADIUS, point.y + 4.0, "", &name);
    }
    svg
}

fn panel(record: &Record, review: &Review) -> String {
    let step = (RIGHT - LEFT) / review.plies.len().max(1) as f32;
    let place = |(plies, chances): (usize, f32)| Point {
        x: LEFT + step * plies as f32,
        y: BOTTOM - (BOTTOM - TOP) * chances / 100.0,
    };
    let points: Vec<_> = review.course().into_iter().enumerate().map(place).collect();

    let mut svg = text(LEFT, 30.0, "font-size=\"17\"", &heading(record));
    svg += &plot(&points);
    svg += &move_numbers(review, &points[1..]);
    for (side, x) in Color::ALL.into_iter().zip([LEFT, WIDTH / 2.0 + 20.0]) {
        svg += &text(x, BOTTOM + 40.0, "", &review.summary(side).unwrap_or_default());
    }
    svg + &marks(review, &points[1..])
}

fn plot(points: &[Point]) -> String {
    let middle = TOP.midpoint(BOTTOM);
    let outline: String = points.iter().map(|Point { x, y }| format!("L{x:.1} {y:.1}")).collect();
    let mut svg = format!(
        "<path d=\"M{LEFT} {TOP}H{RIGHT}V{BOTTOM}H{LEFT}Z\" fill=\"#4a4a4a\" stroke=\"#4a4a4a\"/>\n\
         <path d=\"M{LEFT} {BOTTOM}{outline}H{RIGHT}V{BOTTOM}Z\" fill=\"#f0f0f0\"/>\n\
         <path d=\"M{LEFT} {middle}H{RIGHT}\" stroke=\"#999\" stroke-dasharray=\"4 4\"/>\n"
    );
    for (y, label) in [(TOP + 10.0, "White wins"), (middle + 4.0, "level"), (BOTTOM, "Black wins")]
    {
        svg += &text(LEFT - 5.0, y, "text-anchor=\"end\" font-size=\"11\"", label);
    }
    svg
}

/// `points` has the place of each ply.
fn move_numbers(review: &Review, points: &[Point]) -> String {
    let step = 5 * (1 + review.plies.len() / 160);
    let mut svg = String::new();
    for (ply, point) in review.plies.iter().zip(points) {
        let number = ply.before.move_number();
        if ply.before.turn() == Color::White && usize::from(number) % step == 0 {
            svg += &text(point.x, BOTTOM + 16.0, "text-anchor=\"middle\"", &number.to_string());
        }
    }
    svg
}

/// A dot for each marked move. The worst are labelled first, and the rest where room is left. Every
/// dot names its move under the pointer.
fn marks(review: &Review, points: &[Point]) -> String {
    let plies = review.plies.iter().zip(points);
    let mut marked: Vec<_> = plies.filter_map(|(ply, &at)| Some((ply, ply.mark?, at))).collect();
    marked.sort_by_key(|(ply, mark, _)| Reverse((mark.severity(), (ply.loss * 100.0) as u32)));

    let size = 2.0 * DOT_RADIUS;
    let mut taken = Vec::new();
    let mut dots = String::new();
    let mut labels = String::new();
    for (ply, mark, point) in marked {
        let name = ply.label();
        dots.insert_str(0, &dot(point, mark, &name));
        taken.push(Area { centre: point, width: size, height: size });
        if let Some(area) = room_for_label(&name, point, &taken) {
            labels += &text(area.centre.x, area.centre.y + 4.0, LABEL_STYLE, &name);
            taken.push(area);
        }
    }
    labels + &dots
}

/// Free space inside the plot, just above or below a dot.
fn room_for_label(name: &str, dot: Point, taken: &[Area]) -> Option<Area> {
    let area = |offset: f32| Area {
        centre: Point { x: dot.x, y: dot.y + offset },
        width: name.len() as f32 * LETTER_WIDTH,
        height: LETTER_HEIGHT,
    };
    let is_free = |area: &Area| {
        (TOP..BOTTOM).contains(&area.centre.y) && !taken.iter().any(|other| other.overlaps(area))
    };
    [-LETTER_HEIGHT, LETTER_HEIGHT].into_iter().map(area).find(is_free)
}

fn dot(Point { x, y }: Point, mark: Mark, title: &str) -> String {
    format!(
        "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{DOT_RADIUS}\" data-mark={} stroke=\"white\">\
         <title>{title}</title></circle>\n",
        serde_json::to_string(&mark).unwrap_or_default()
    )
}

/// Whatever `content` holds, it stays text.
fn text(x: f32, y: f32, style: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escaped(content))
}
