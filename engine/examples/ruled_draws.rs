//! Prints random positions of five to eight men that a rule of `eval::endings` calls drawn, for
//! `scripts/endings.py rules` to check. Its arguments are how many for each rule, and a seed.

use portcullis_engine::chess::{Color, Piece, Position, Role, Setup};
use portcullis_engine::eval::{Draw, Evaluation, drawing_rule, material};
use portcullis_engine::notation::fen;
use portcullis_engine::random::Random;

/// For each rule, the men that it needs: White's in capitals. `=` is a pair of rammed pawns.
const RECIPES: [(Draw, &[&str]); 5] = [
    (Draw::LoneMinor, &["B", "N"]),
    (Draw::RookPawn, &["P", "BP", "BP"]),
    (Draw::QueenHeldOff, &["Qrp"]),
    (Draw::Blockade, &["=", "B=", "B=="]),
    (Draw::Stalemate, &["Qr", "Rr", "Qq"]),
];
/// The men that may be added.
const EXTRAS: &[u8] = b"PPPNBRQpppnbrq";

fn main() -> Result<(), std::num::ParseIntError> {
    let argument = |place| std::env::args().nth(place).unwrap_or_default().parse::<usize>();
    let (count, mut random) = (argument(1)?, Random::new(argument(2)? as u64));
    let evaluation = Evaluation::default();
    for (rule, recipes) in RECIPES {
        let fires = |position: &Position| {
            let fires_at = |lead| drawing_rule(position, lead) == Some(rule);
            (fires_at(1) || fires_at(-1))
                && fires_at(material(position) + evaluation.positional(position))
        };
        let attempts = std::iter::repeat_with(|| scatter(recipes, &mut random)).flatten();
        let is_live = |position: &Position| position.count_moves() > 0 && !position.is_dead();
        for position in attempts.filter(fires).filter(is_live).take(count) {
            println!("{rule:?} {}", fen::write(&position));
        }
    }
    Ok(())
}

/// Places the kings, a recipe's men and some more at random. `None` if that is unplayable, or needs
/// a promotion.
fn scatter(recipes: &[&str], random: &mut Random) -> Option<Position> {
    let mut setup = Setup { turn: Color::ALL[random.below(2)], ..Setup::default() };
    let needed = b"Kk".iter().chain(random.choose(recipes)?.as_bytes()).copied();
    let extras: Vec<_> = (0..random.below(5)).map(|_| EXTRAS[random.below(EXTRAS.len())]).collect();
    for letter in needed.chain(extras) {
        let square = random.below(64);
        if letter == b'=' {
            setup.board[square] = Some(Piece::WhitePawn);
            *setup.board.get_mut(square + 8)? = Some(Piece::BlackPawn);
        } else {
            let mut men = Color::ALL
                .into_iter()
                .flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
            setup.board[square] = men.find(|man| man.letter() == char::from(letter));
        }
    }
    let position = setup.position().ok()?;
    let is_natural = |color| {
        let bishops = position.pieces(color, Role::Bishop);
        let light = bishops.into_iter().filter(|square| square.is_light()).count();
        light.max(bishops.len() - light).max(position.pieces(color, Role::Queen).len()) <= 1
    };
    ((5..=8).contains(&position.occupied().len()) && Color::ALL.into_iter().all(is_natural))
        .then_some(position)
}
