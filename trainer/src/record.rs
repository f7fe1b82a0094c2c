//! One self-play game in viriformat: a packed starting position, a move and a score for each ply,
//! and four zeros.

use std::io::{self, Read};

use portcullis_engine::chess::{Bitboard, Color, Move, Piece, Position, Role, Setup, Square};

const BOARD_BYTES: usize = 32;
const UNMOVED_ROOK: u8 = 6;
const NO_SQUARE: u8 = 64;
/// A move in viriformat is the engine's with these bits inverted.
const PROMOTION_BITS: u16 = 3 << 12;
/// Longer than any game under the seventy-five-move rule.
pub const MAX_PLIES: usize = 20_000;
/// The score of a move that was not searched.
pub const NO_SCORE: i16 = i16::MAX;

/// A game with a score for each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// It has at most 32 men.
    pub start: Position,
    /// Each move with the search's score, in centipawns for White.
    pub moves: Vec<(Move, i16)>,
    pub winner: Option<Color>,
}

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        let setup = self.start.setup();
        let mut men = 0u128;
        for (index, (square, piece)) in self.start.men().enumerate() {
            let role = if setup.castling_rooks.contains(square) {
                UNMOVED_ROOK
            } else {
                piece.role() as u8
            };
            men |= u128::from(role | (piece.color() as u8) << 3) << (4 * index);
        }
        let en_passant = setup.en_passant.map_or(NO_SQUARE, |square| square.index() as u8);
        let mut bytes = Vec::with_capacity(BOARD_BYTES + 4 * self.moves.len() + 4);
        bytes.extend(self.start.occupied().0.to_le_bytes());
        bytes.extend(men.to_le_bytes());
        bytes.extend([(setup.turn as u8) << 7 | en_passant, setup.halfmove_clock.min(255) as u8]);
        bytes.extend(setup.move_number.to_le_bytes());
        let result = match self.winner {
            Some(Color::Black) => 0,
            None => 1,
            Some(Color::White) => 2,
        };
        bytes.extend([0, 0, result, 0]);
        for (mv, score) in &self.moves {
            bytes.extend((mv.bits() ^ PROMOTION_BITS).to_le_bytes());
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend([0; 4]);
        bytes
    }

    /// The number of bytes that it takes in a file.
    pub fn size(&self) -> u64 {
        (BOARD_BYTES + 4 * self.moves.len() + 4) as u64
    }

    /// Reads the next game and checks every move. At the end of the input, even within a game,
    /// there is none.
    pub fn read(input: &mut impl Read) -> io::Result<Option<Self>> {
        match Self::read_whole(input) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            result => result.map(Some),
        }
    }

    fn read_whole(input: &mut impl Read) -> io::Result<Self> {
        let occupied = u64::from_le_bytes(take(input)?);
        let men = u128::from_le_bytes(take(input)?);
        let [state, clock, number_low, number_high, _, _, result, _] = take(input)?;
        let mut setup = unpack_men(Bitboard(occupied), men)?;
        setup.turn = Color::ALL[usize::from(state >> 7)];
        setup.en_passant = (state & 127 < NO_SQUARE).then(|| Square::from_index(state.into()));
        setup.halfmove_clock = clock.into();
        setup.move_number = u16::from_le_bytes([number_low, number_high]);
        let start = setup.position().map_err(damaged)?;
        let results = [Some(Color::Black), None, Some(Color::White)];
        let winner = *results
            .get(usize::from(result))
            .ok_or_else(|| damaged("the result is not 0, 1 or 2"))?;

        let mut position = start;
        let mut moves = Vec::new();
        loop {
            let bits = u16::from_le_bytes(take(input)?);
            let score = i16::from_le_bytes(take(input)?);
            match Move::from_bits(bits ^ PROMOTION_BITS) {
                _ if (bits, score) == (0, 0) => return Ok(Self { start, moves, winner }),
                Some(mv) if position.is_legal(mv) && moves.len() < MAX_PLIES => {
                    position = position.after(mv);
                    moves.push((mv, score));
                }
                _ => return Err(damaged(format!("ply {} is not a legal move", moves.len() + 1))),
            }
        }
    }

    /// Each position, with the move played from it and its score for White.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move, i16)> {
        self.moves.iter().scan(self.start, |position, &(mv, score)| {
            Some((std::mem::replace(position, position.after(mv)), mv, score))
        })
    }
}

fn unpack_men(occupied: Bitboard, men: u128) -> io::Result<Setup> {
    if occupied.len() > 32 {
        return Err(damaged("there are more than 32 men"));
    }
    let mut setup = Setup::default();
    for (index, square) in occupied.into_iter().enumerate() {
        let code = (men >> (4 * index)) as usize & 15;
        let may_castle = code & 7 == usize::from(UNMOVED_ROOK);
        let role = if may_castle {
            &Role::Rook
        } else {
            Role::ALL.get(code & 7).ok_or_else(|| damaged("a man is of no known kind"))?
        };
        setup.board[square.index()] = Some(Piece::new(Color::ALL[code >> 3], *role));
        setup.castling_rooks.0 |= u64::from(may_castle) << square.index();
    }
    Ok(setup)
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn damaged(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
