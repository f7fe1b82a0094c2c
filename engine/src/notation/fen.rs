//! Forsyth-Edwards Notation, with the X-FEN and Shredder-FEN ways of writing Chess960 castling.
//!
//! ```
//! use portcullis_engine::chess::Variant;
//! use portcullis_engine::notation::fen;
//!
//! let reading = fen::read("4k3/8/8/8/8/8/8/4K2R w KQ -", Variant::Standard)?;
//! assert_eq!(fen::write(&reading.position), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
//! assert_eq!(reading.repairs.len(), 1); // There is no rook on a1.
//! # Ok::<(), fen::Error>(())
//! ```

use crate::chess::{
    Bitboard, Color, Piece, Position, Role, Setup, Square, Unplayable, Variant, Wing,
};

/// A position, and what had to be put right to get it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The position.
    pub position: Position,
    /// A sentence for each right that was claimed but dropped.
    pub repairs: Vec<String>,
}

/// Why a text is not the FEN of a playable position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board does not have eight ranks.
    #[error("a FEN has 8 ranks separated by '/', and this has {0}")]
    RankCount(usize),
    /// A rank, counted from 1, does not have eight squares.
    #[error("rank {0} of the FEN does not have 8 squares")]
    RankLength(u8),
    /// A character in the board is neither a man nor a count.
    #[error("{0:?} in the FEN is neither a piece nor a number from 1 to 8")]
    Symbol(char),
    /// The side to move is missing or misspelt.
    #[error("the FEN must give the side to move, as 'w' or 'b'")]
    Turn,
    /// A character in the castling field is not a right.
    #[error("{0:?} in the FEN is not a castling right")]
    Castling(char),
    /// The en-passant field is neither a square nor `-`.
    #[error("the FEN's en-passant field must be a square or '-'")]
    EnPassant,
    /// The text is well formed, but the position cannot be played.
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}

/// Reads a FEN. Fields after the side to move may be missing, and anything after the sixth is
/// ignored.
///
/// File letters always name a castling rook. `K` and `Q` name the outermost rook in Chess960, but
/// in the standard game only a corner rook beside a king on the e-file.
pub fn read(text: &str, variant: Variant) -> Result<Reading, Error> {
    let mut fields = text.split_whitespace();
    let mut setup = Setup { board: read_board(fields.next().unwrap_or(""))?, ..Setup::default() };
    setup.turn = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        _ => return Err(Error::Turn),
    };
    let bare = setup.position()?;
    let mut repairs = Vec::new();
    for letter in fields.next().unwrap_or("").chars().filter(|&letter| letter != '-') {
        match claimed_rook(&bare, letter, variant, setup.castling_rooks)? {
            Some(rook) => setup.castling_rooks |= rook.bit(),
            None => repairs
                .push(format!("dropped castling right '{letter}': king or rook is not in place")),
        }
    }
    repairs.sort();
    repairs.dedup();
    if let Some(field) = fields.next().filter(|&field| field != "-") {
        let target = Square::from_name(&field.to_ascii_lowercase()).ok_or(Error::EnPassant)?;
        setup.en_passant = Some(target);
        if !bare.pawn_can_have_passed(target) {
            repairs.push(format!(
                "dropped en-passant square {target}: no pawn can have just passed it"
            ));
        }
    }
    let mut counters = fields.map_while(read_counter);
    setup.halfmove_clock = counters.next().unwrap_or(0);
    setup.move_number = counters.next().unwrap_or(1);
    Ok(Reading { position: setup.position()?, repairs })
}

fn read_board(field: &str) -> Result<[Option<Piece>; 64], Error> {
    let ranks: Vec<_> = field.split('/').collect();
    if ranks.len() != 8 {
        return Err(Error::RankCount(ranks.len()));
    }
    let mut board = [None; 64];
    for (rank, text) in (0..8).rev().zip(ranks) {
        let mut file = 0;
        for symbol in text.chars() {
            if file >= 8 {
                return Err(Error::RankLength(rank + 1));
            } else if let '1'..='8' = symbol {
                file += symbol as u8 - b'0';
            } else {
                let role = Role::from_letter(symbol).ok_or(Error::Symbol(symbol))?;
                board[Square::new(file, rank).index()] = Some(Piece::new(color_of(symbol), role));
                file += 1;
            }
        }
        if file != 8 {
            return Err(Error::RankLength(rank + 1));
        }
    }
    Ok(board)
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// The rook that a castling letter names, if it is in place and no other has been `granted` its
/// wing.
fn claimed_rook(
    position: &Position,
    letter: char,
    variant: Variant,
    granted: Bitboard,
) -> Result<Option<Square>, Error> {
    let color = color_of(letter);
    let king = position.king(color);
    let rook = match letter.to_ascii_lowercase() {
        side @ ('k' | 'q') => {
            outermost_rook(position, color, if side == 'k' { Wing::King } else { Wing::Queen })
                .filter(|&rook| variant == Variant::Chess960 || Wing::is_standard(king, rook))
        }
        file @ 'a'..='h' => Some(Square::new(file as u8 - b'a', color.rank(0))),
        _ => return Err(Error::Castling(letter)),
    };
    Ok(rook.filter(|&rook| {
        let rivals = granted & Wing::of(king, rook).squares(color, king) & !rook.bit();
        king.rank() == color.rank(0)
            && position.pieces(color, Role::Rook).contains(rook)
            && rivals.is_empty()
    }))
}

fn outermost_rook(position: &Position, color: Color, wing: Wing) -> Option<Square> {
    let rooks = position.pieces(color, Role::Rook) & wing.squares(color, position.king(color));
    if wing == Wing::King { rooks.into_iter().last() } else { rooks.first() }
}

/// A whole number of any size, brought into range.
fn read_counter(field: &str) -> Option<u16> {
    let digits = field.strip_prefix('-').unwrap_or(field);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| if field.starts_with('-') { 0 } else { digits.parse().unwrap_or(u16::MAX) })
}

/// Writes X-FEN, which for a standard position is plain FEN. An en-passant square appears only if
/// the capture is legal.
pub fn write(position: &Position) -> String {
    write_with(position, |color, wing, rook| match wing {
        _ if outermost_rook(position, color, wing) != Some(rook) => rook.file_letter(),
        Wing::King => 'k',
        Wing::Queen => 'q',
    })
}

/// Writes Shredder-FEN, which names every castling rook by its file.
pub fn write_shredder(position: &Position) -> String {
    write_with(position, |_, _, rook| rook.file_letter())
}

fn write_with(
    position: &Position,
    castling_letter: impl Fn(Color, Wing, Square) -> char,
) -> String {
    let mut castling = String::new();
    for color in Color::ALL {
        for wing in [Wing::King, Wing::Queen] {
            let letter =
                position.castling_rook(color, wing).map(|rook| castling_letter(color, wing, rook));
            castling.extend(if color == Color::White {
                letter.map(|letter| letter.to_ascii_uppercase())
            } else {
                letter
            });
        }
    }
    format!(
        "{} {} {} {} {} {}",
        (0..8).rev().map(|rank| write_rank(position, rank)).collect::<Vec<_>>().join("/"),
        if position.turn() == Color::White { 'w' } else { 'b' },
        if castling.is_empty() { "-" } else { &castling },
        position.en_passant().map_or("-".to_owned(), |square| square.to_string()),
        position.halfmove_clock(),
        position.move_number()
    )
}

fn write_rank(position: &Position, rank: u8) -> String {
    let squares: Vec<_> =
        Bitboard::rank(rank).into_iter().map(|square| position.piece_on(square)).collect();
    let runs = squares.chunk_by(|left, right| left.is_none() && right.is_none());
    runs.map(|run| run[0].map_or((b'0' + run.len() as u8) as char, Piece::letter)).collect()
}
