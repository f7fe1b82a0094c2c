//! The commands by which a review knows its own notes. Users' files hold them, so their form and
//! their checksums never change.
//!
//! | Command | Follows | Holds |
//! |---|---|---|
//! | `[%pc MARK,WORDS,SUM,MOVE,SUM,SUM,KIND]` | A remark | The glyph that was added; the remark's length and checksum; the better move, and the checksum of its line if that was added; the checksum of the refutation beside the reply; the kind of fault. Any may be empty |
//! | `[%portcullis NODES,WORDS,SUM,SUM,SCORE]` | The summary | The nodes for a position; the summary's length and checksum; the checksum of all the scores that were added; the score before the first move, which may be empty |
//! | `[%pcs DIGITS]`, as often as needed | That | A check digit for each ply's score, or `-` where none was added |
//! | `[%pcb DIGITS]`, as often as needed | That | A bit for each ply, set if its move gave nothing away. Each hexadecimal digit has four, the earliest in its lowest bit |
//! | `[%pcg SUM]` | That | The checksum of the start and the moves that were reviewed |
//! | `[%pcv SUM]` | A score in a variation | The checksum of that score |
//!
//! The reviews of version 0.2.0 have only the first three.

use std::fmt;

use super::comments::{self, take, take_command};
use super::score::{self, EVAL, NotedScore};
use crate::fault::FaultKind;
use crate::mark::Mark;
use portcullis_engine::chess::{MAX_GAME_PLIES, Move, Position};
use portcullis_engine::file::checksum;
use portcullis_engine::notation::fen;
use portcullis_engine::notation::pgn::Item;

const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const NO_SCORE: u8 = b'-';
/// So many fit on a line.
const DIGITS_IN_A_COMMAND: usize = 64;
const PLIES_IN_A_DIGIT: usize = 4;
/// No remark or summary is longer than this.
const MAX_WORDS: usize = 500;

/// The checksum of a line of moves and comments. One that holds anything else has none.
pub fn line_checksum(line: &[Item]) -> Option<u32> {
    let spell = |item: &Item| match item {
        Item::Move(Some(mv)) => Some(spell_move(*mv)),
        Item::Comment(text) => Some(text.split_whitespace().collect()),
        _ => None,
    };
    line.iter().map(spell).collect::<Option<Vec<_>>>().map(checksum)
}

/// The checksum of a game's first board, and of its moves.
pub fn game_checksum(start: &Position, moves: impl Iterator<Item = Option<Move>>) -> u32 {
    let board = fen::write(start).split(' ').next().map(str::to_owned);
    checksum(board.into_iter().chain(moves.map(|mv| mv.map_or("--".to_owned(), spell_move))))
}

fn spell_move(mv: Move) -> String {
    let promotion = String::from_iter(mv.promotion().map(|role| role.letter()));
    format!("{}{}{promotion}", mv.from(), mv.to())
}

/// The seal of a score in a variation. Each has its own, since people move variations about.
pub fn score_seal(score: &str) -> String {
    format!("[%pcv {:x}]", checksum([score]))
}

/// Cuts a [`score_seal`] from a move's comments, and its score if that is unchanged.
pub fn take_sealed_score(group: &mut Vec<Item>) {
    if let Some(sum) = take_command(group, "pcv", hexadecimal) {
        take_command(group, EVAL, |score| (checksum([score]) == sum).then_some(()));
    }
}

/// What identifies some words in a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Passage {
    words: usize,
    checksum: u32,
}

impl Passage {
    pub fn of(text: &str) -> Self {
        let words = text.split_whitespace();
        Self { words: words.clone().count(), checksum: checksum(words) }
    }

    fn read(words: &str, checksum: &str) -> Option<Self> {
        let words = words.parse().ok().filter(|&words| words <= MAX_WORDS)?;
        Some(Self { words, checksum: hexadecimal(checksum)? })
    }

    /// Cuts it from a move's comments and returns it, if it is there unchanged.
    pub fn take_from(self, group: &mut Vec<Item>) -> Option<String> {
        take(group, |comment| {
            let words = comments::words(comment);
            let mut runs = words.windows(self.words.max(1));
            let run =
                runs.find(|run| checksum(run.iter().map(|word| word.text)) == self.checksum)?;
            let text = run.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
            Some((comments::places(run), text))
        })
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{:x}", self.words, self.checksum)
    }
}

/// What a review added to one move, but for its score.
#[derive(Default, PartialEq, Eq)]
pub struct RemarkSeal {
    pub mark: Option<Mark>,
    pub remark: Passage,
    /// In SAN.
    pub better_move: Option<String>,
    pub better_line: Option<u32>,
    pub refutation: Option<u32>,
    pub kind: Option<FaultKind>,
}

impl RemarkSeal {
    /// Whether a move has one in the same comment as a score, as it has where the review gave both.
    pub fn follows_score(group: &[Item]) -> bool {
        let is_sealed = |item: &Item| item.comment().is_some_and(|text| text.contains("[%pc "));
        group.iter().any(|item| is_sealed(item) && score::is_in(std::slice::from_ref(item)))
    }

    pub fn take_from(group: &mut Vec<Item>) -> Option<Self> {
        take_command(group, "pc", |argument| {
            let [mark, words, sum, better_move, better_line, refutation, kind] = fields(argument)?;
            Some(Self {
                mark: optional(mark, |glyph| Mark::from_glyph(glyph.parse().ok()?))?,
                remark: Passage::read(words, sum)?,
                better_move: optional(better_move, |name| Some(name.to_owned()))?,
                better_line: optional(better_line, hexadecimal)?,
                refutation: optional(refutation, hexadecimal)?,
                kind: optional(kind, FaultKind::from_stored_name)?,
            })
        })
    }
}

impl fmt::Display for RemarkSeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = self.mark.map_or(String::new(), |mark| (mark as u8).to_string());
        let better_move = self.better_move.as_deref().unwrap_or_default();
        let [better_line, refutation] = [self.better_line, self.refutation]
            .map(|sum| sum.map_or(String::new(), |sum| format!("{sum:x}")));
        let kind = self.kind.map_or("", FaultKind::stored_name);
        write!(f, "[%pc {mark},{},{better_move},{better_line},{refutation},{kind}]", self.remark)
    }
}

/// What a review added to the whole game. The scores are sealed here, and not one by one, to keep
/// the moves easy to read in a program that shows commands.
pub struct ReviewSeal {
    pub nodes: u64,
    pub summary: Passage,
    pub first_score: Option<NotedScore>,
    /// The [`game_checksum`] of what was reviewed.
    pub game: Option<u32>,
    /// For each ply, whether its move gave nothing away. It may end early.
    pub lossless: Vec<bool>,
    scores: u32,
    digits: Vec<u8>,
}

impl ReviewSeal {
    /// `scores` has those that were added, with an entry for each ply.
    pub fn new(
        nodes: u64,
        summary: &str,
        first_score: Option<NotedScore>,
        scores: &[Option<NotedScore>],
    ) -> Self {
        let digit =
            |(ply, score): (_, &Option<_>)| score.map_or(NO_SCORE, |score| digit(ply, score));
        let mut digits: Vec<_> = scores.iter().enumerate().map(digit).collect();
        while digits.pop_if(|digit| *digit == NO_SCORE).is_some() {}
        Self {
            nodes,
            summary: Passage::of(summary),
            first_score,
            game: None,
            lossless: Vec::new(),
            scores: scores_checksum(scores),
            digits,
        }
    }

    pub fn take_from(group: &mut Vec<Item>) -> Option<Self> {
        let mut seal = take_command(group, "portcullis", |argument| {
            let [nodes, words, sum, scores, first_score] = fields(argument)?;
            let first_score = optional(first_score, NotedScore::read)?;
            let (nodes, scores) = (nodes.parse().ok()?, hexadecimal(scores)?);
            Some(Self {
                nodes,
                summary: Passage::read(words, sum)?,
                first_score,
                game: None,
                lossless: Vec::new(),
                scores,
                digits: Vec::new(),
            })
        })?;
        seal.digits = take_digits(group, "pcs", |byte| byte == NO_SCORE || DIGITS.contains(&byte));
        for digit in take_digits(group, "pcb", |byte| byte.is_ascii_hexdigit()) {
            let bits = char::from(digit).to_digit(16).unwrap_or(0);
            seal.lossless.extend((0..PLIES_IN_A_DIGIT).map(|bit| bits >> bit & 1 == 1));
        }
        seal.game = take_command(group, "pcg", hexadecimal);
        Some(seal)
    }

    /// Cuts the review's scores from the moves. Returns them, and whether they are surely its own: a
    /// changed score may keep its digit by chance. If most have changed, the others are that chance.
    pub fn take_scores(&self, groups: &mut [Vec<Item>]) -> (Vec<Option<NotedScore>>, bool) {
        let fits = |ply, score| self.digits.get(ply) == Some(&digit(ply, score));
        let own = |(ply, group): (_, &Vec<_>)| score::all_in(group).find(|&score| fits(ply, score));
        let scores: Vec<_> = groups.iter().enumerate().map(own).collect();
        let is_rescored =
            |&(group, &digit): &(&Vec<_>, _)| digit != NO_SCORE && score::is_in(group);
        let scored = groups.iter().zip(&self.digits).filter(is_rescored).count();
        if 2 * scores.iter().flatten().count() < scored {
            return (Vec::new(), true);
        }
        for (group, &own) in groups.iter_mut().zip(&scores) {
            take_command(group, EVAL, |argument| {
                // A review writes no depth, so whatever follows a comma is someone else's.
                NotedScore::read(argument)
                    .filter(|&score| Some(score) == own && !argument.contains(','))
            });
        }
        let is_certain = scores_checksum(&scores) == self.scores;
        (scores, is_certain)
    }
}

impl fmt::Display for ReviewSeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first_score = self.first_score.map_or(String::new(), |score| score.to_string());
        write!(f, "[%portcullis {},{},{:x},{first_score}]", self.nodes, self.summary, self.scores)?;
        write_digits(f, "pcs", &self.digits)?;
        let digit = |plies: &[bool]| {
            DIGITS[plies.iter().rfold(0, |bits, &is_set| 2 * bits + usize::from(is_set))]
        };
        write_digits(f, "pcb", &Vec::from_iter(self.lossless.chunks(PLIES_IN_A_DIGIT).map(digit)))?;
        self.game.iter().try_for_each(|sum| write!(f, " [%pcg {sum:x}]"))
    }
}

fn write_digits(f: &mut fmt::Formatter<'_>, name: &str, digits: &[u8]) -> fmt::Result {
    let mut commands = digits.chunks(DIGITS_IN_A_COMMAND);
    commands.try_for_each(|digits| write!(f, " [%{name} {}]", digits.escape_ascii()))
}

/// Cuts the commands of this name, and joins their digits.
fn take_digits(group: &mut Vec<Item>, name: &str, is_digit: impl Fn(u8) -> bool) -> Vec<u8> {
    let read = |digits: &str| digits.bytes().all(&is_digit).then(|| digits.to_owned());
    let commands = std::iter::from_fn(|| take_command(group, name, read));
    let most = MAX_GAME_PLIES.div_ceil(DIGITS_IN_A_COMMAND);
    commands.take(most).flat_map(String::into_bytes).collect()
}

fn spell(ply: usize, score: NotedScore) -> String {
    format!("{ply}:{score}")
}

fn digit(ply: usize, score: NotedScore) -> u8 {
    DIGITS[checksum([spell(ply, score)]) as usize % DIGITS.len()]
}

fn scores_checksum(scores: &[Option<NotedScore>]) -> u32 {
    checksum(scores.iter().enumerate().filter_map(|(ply, &score)| Some(spell(ply, score?))))
}

/// Each is one word. A command with more has been written in, and is no longer the review's.
fn fields<const N: usize>(argument: &str) -> Option<[&str; N]> {
    let fields: [&str; N] =
        argument.split(',').map(str::trim).collect::<Vec<_>>().try_into().ok()?;
    fields.iter().all(|field| !field.contains(char::is_whitespace)).then_some(fields)
}

/// A field that may be empty, but not wrong.
fn optional<T>(field: &str, read: impl Fn(&str) -> Option<T>) -> Option<Option<T>> {
    if field.is_empty() { Some(None) } else { read(field).map(Some) }
}

fn hexadecimal(field: &str) -> Option<u32> {
    u32::from_str_radix(field, 16).ok()
}
