//! Draws the board, with the players, clocks and material beside it.

use std::time::Duration;

use anstyle::{Ansi256Color, Style};
use portcullis_coach::play::GameState;
use portcullis_engine::chess::{Color, Game, Piece, Role, Square, Variant};
use portcullis_engine::eval::{material, value};
use portcullis_engine::notation::coordinate;

/// Backgrounds, for a dark square and a light one.
const PLAIN: [u8; 2] = [94, 137];
const LAST_MOVE: [u8; 2] = [64, 106];
const CHECK: [u8; 2] = [167, 167];
/// Foregrounds, for White and for Black.
const MEN: [u8; 2] = [231, 16];

/// The board with `bottom` nearest the reader.
pub fn draw(state: &GameState, bottom: Color, in_color: bool) -> String {
    let left_to_right = |index: u8| if bottom == Color::White { index } else { 7 - index };
    let mut text = String::from("\n");
    for row in 0..8 {
        let rank = left_to_right(7 - row);
        let squares: String = (0..8)
            .map(|column| square(state.game(), Square::new(left_to_right(column), rank), in_color))
            .collect();
        let beside = match row {
            0 => player(state, !bottom),
            1 => material_count(state.game(), !bottom),
            6 => material_count(state.game(), bottom),
            7 => player(state, bottom),
            _ => String::new(),
        };
        text += format!(" {} {squares}   {beside}", rank + 1).trim_end();
        text.push('\n');
    }
    let files: String =
        (0..8).map(|column| format!("  {}", char::from(b'a' + left_to_right(column)))).collect();
    format!("{text}  {files}\n")
}

/// Without colour, White's men are capitals, brackets show the last move, and `!` a king in check.
fn square(game: &Game, square: Square, in_color: bool) -> String {
    let position = game.position();
    let man = position.piece_on(square);
    let (backgrounds, [open, close]) =
        if position.in_check() && square == position.king(position.turn()) {
            (CHECK, ['!', '!'])
        } else if last_move(game).is_some_and(|squares| squares.contains(&square)) {
            (LAST_MOVE, ['[', ']'])
        } else {
            (PLAIN, [' ', ' '])
        };
    if !in_color {
        return format!(
            "{open}{}{close}",
            man.map_or(if square.is_light() { '.' } else { ':' }, Piece::letter)
        );
    }
    let background = Ansi256Color(backgrounds[usize::from(square.is_light())]);
    let foreground = man.map(|man| Ansi256Color(MEN[man.color() as usize]).into());
    let style = Style::new().bg_color(Some(background.into())).fg_color(foreground);
    // The pawn is also an emoji, so it is followed by a request for plain text.
    let figure = man.map_or(" ", |man| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][man.role() as usize]);
    format!("{style} {figure} {style:#}")
}

fn last_move(game: &Game) -> Option<[Square; 2]> {
    let mv = game.history().last()?.1?;
    Some([mv.from(), coordinate::target(mv, Variant::Standard)])
}

fn player(state: &GameState, color: Color) -> String {
    let name = match state.engine_side {
        None => color.to_string(),
        Some(engine) if engine == color => {
            let role = state.imitated().map(|name| format!(" as {name}"));
            format!("{color}: Portcullis {}{}", state.level.elo(), role.unwrap_or_default())
        }
        Some(_) => format!("{color}: {}", state.name.as_deref().unwrap_or("you")),
    };
    let name = name.replace(char::is_control, " ");
    state.time_left(color).map_or(name.clone(), |time| format!("{name}   {}", clock_face(time)))
}

fn material_count(game: &Game, color: Color) -> String {
    let position = game.position();
    let own = position
        .men()
        .filter(|(_, man)| man.color() == color)
        .map(|(_, man)| value(man.role()))
        .sum::<i32>();
    let lead = if color == position.turn() { material(position) } else { -material(position) };
    let [own, lead] = [own, lead].map(|centipawns| centipawns / value(Role::Pawn));
    if lead > 0 { format!("material {own} (+{lead})") } else { format!("material {own}") }
}

/// As a clock's face shows it, with tenths when time is short.
fn clock_face(time: Duration) -> String {
    match time.as_secs() {
        whole @ ..20 => format!("0:{whole:02}.{}", time.subsec_millis() / 100),
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}
