//! Commands for a person at the keyboard: `d`, `eval`, `policy` and `help`.

use portcullis_engine::chess::{Color, Game, Piece, Square, Variant};
use portcullis_engine::eval::{Evaluation, material};
use portcullis_engine::human;
use portcullis_engine::notation::{coordinate, fen};

pub const HELP: &str = "\
Portcullis is a chess engine. A chess program such as Cute Chess drives it with these commands:
  uci, isready, ucinewgame, setoption name <name> value <value>, stop, ponderhit, quit
  position startpos|fen <FEN> [moves e2e4 ...]
  go [depth N] [nodes N] [movetime MS] [wtime MS btime MS] [mate N]
     [infinite] [ponder] [searchmoves ...]
And for people:
  d              show the board and the state of the game
  eval           show the evaluation, from White's side
  policy         show how likely a person of the level's rating is to play each move
  go perft N     count the lines of play of N plies
  bench [DEPTH]  measure the speed
To play in the terminal, quit and run 'portcullis play'. 'portcullis --help' lists the rest.";

pub fn display(game: &Game, variant: Variant) -> Vec<String> {
    let position = game.position();
    let symbol = |file, rank| position.piece_on(Square::new(file, rank)).map_or('.', Piece::letter);
    let row = |rank| {
        (0..8).fold(format!("{} ", rank + 1), |row, file| format!("{row} {}", symbol(file, rank)))
    };
    let mut lines: Vec<_> = (0..8).rev().map(row).collect();
    lines.push("   a b c d e f g h".into());
    let write = if variant == Variant::Chess960 { fen::write_shredder } else { fen::write };
    lines.push(format!("Fen: {}", write(position)));
    lines.push(match game.ending() {
        Some(ending) if ending.needs_claim() => {
            format!("State: {} to move, and may claim: {ending}", position.turn())
        }
        Some(ending) => format!("State: {ending}"),
        None => format!(
            "State: {} to move{}",
            position.turn(),
            if position.in_check() { ", in check" } else { "" }
        ),
    });
    lines
}

pub fn evaluate(game: &Game, evaluation: &Evaluation) -> [String; 3] {
    let position = game.position();
    let sign = if position.turn() == Color::White { 1 } else { -1 };
    let material = sign * material(position);
    let positional = sign * evaluation.positional(position);
    [
        format!("Material: {material}"),
        format!("Positional: {positional}"),
        format!("Total: {}", material + positional),
    ]
}

pub fn prediction(game: &Game, rating: u16, variant: Variant) -> Vec<String> {
    let line = |(mv, probability)| format!("{} {probability:.6}", coordinate::write(mv, variant));
    human::predict(game, rating).into_iter().map(line).collect()
}
