//! The coach during a game: hints, explanations, and a word after a blunder.

use anyhow::Result;
use portcullis_engine::chess::{Color, Game, Position, Role, Square};
use portcullis_engine::coach::{Coach, Hint, Judged, Mark};
use portcullis_engine::eval::value;
use portcullis_engine::notation::opening::Opening;
use portcullis_engine::notation::san;

use super::{Dialogue, command};
use crate::play::typed;

/// The steps of one position's hint, and how many have been given.
#[derive(Default)]
pub struct Hints {
    hint: Option<Hint>,
    given: usize,
}

impl Hints {
    /// The idea, then the man, then the move with its reason.
    pub fn next(&mut self, coach: &mut Coach, game: &Game) -> String {
        self.hint = self.hint.take().or_else(|| coach.hint(game));
        let Some(hint) = &self.hint else { return "There is no move to make.".into() };
        self.given += 1;
        match self.given {
            1 => format!("{} ('hint' again names the man.)", hint.idea),
            2 => format!("{} ('hint' again gives the move.)", hint.man),
            _ => hint.answer.clone(),
        }
    }
}

impl Dialogue {
    /// A script cannot ask again, so in a pipe one hint gives the move.
    pub(super) fn hint(&mut self) -> Result<()> {
        self.had_help = true;
        let game = self.sheet.game();
        if self.console.is_terminal() {
            return self.console.say(self.hints.next(&mut self.coach, game));
        }
        let Some(Hint { mv, .. }) = self.coach.hint(game) else { return Ok(()) };
        let position = game.position();
        let man = position.piece_on(mv.from()).map_or(String::new(), |man| man.role().to_string());
        self.console.say(format!(
            "Try {}, with the {man} on {}.",
            san::write(position, mv),
            mv.from()
        ))
    }

    /// Explains the last move of the side that is named, or of each.
    pub(super) fn explain(&mut self, whose: &str) -> Result<()> {
        let person = self.sheet.engine_side.map_or(self.turn(), |engine| !engine);
        let side = match whose.to_lowercase().as_str() {
            "white" => Some(Color::White),
            "black" => Some(Color::Black),
            "me" | "mine" => Some(person),
            "you" | "yours" => Some(!person),
            _ => None,
        };
        let mut earlier = self.sheet.game().clone();
        earlier.undo();
        let games = [&earlier, self.sheet.game()].into_iter();
        let wanted = games.filter(|game| side != Some(game.position().turn()));
        let answers: Vec<_> =
            wanted.filter_map(|game| Some(self.coach.judge_last(game)?.why())).collect();
        if answers.is_empty() {
            return self.console.say("There is no move to explain yet.");
        }
        self.console.say(answers.join("\n"))
    }

    pub(super) fn show_threat(&mut self) -> Result<()> {
        let side = self.turn();
        let text = if self.sheet.game().position().in_check() {
            format!("{side} is in check: move the king, take the attacker, or put a man between.")
        } else {
            let threat = self.coach.threat(self.sheet.game());
            threat.unwrap_or_else(|| format!("{} threatens nothing at once.", !side))
        };
        self.console.say(text)
    }

    pub(super) fn evaluate(&mut self) -> Result<()> {
        let position = self.sheet.game().position();
        self.console.say(self.coach.standing(self.sheet.game()))?;
        Color::ALL.into_iter().try_for_each(|side| self.console.say(material_sum(position, side)))
    }

    /// Lists the moves of the man on a square, of the men of one role, or of every man.
    pub(super) fn list_moves(&self, game: &Game, square_name: &str) -> Result<()> {
        let position = game.position();
        let role = typed::role(square_name);
        if square_name.is_empty() || role.is_some() {
            let men = position.men().filter(|(_, man)| role.is_none_or(|role| man.role() == role));
            let lines: Vec<_> =
                men.filter_map(|(square, _)| moves_from(position, square)).collect();
            if lines.is_empty() {
                return self.console.say(format!("No {square_name} of yours can move."));
            }
            return self.console.say(lines.join("\n"));
        }
        let named =
            position.men().find(|(square, _)| square.to_string().eq_ignore_ascii_case(square_name));
        self.console.say(match named {
            None => format!(
                "There is no man on '{square_name}'. Name a man's square, or type 'moves' alone."
            ),
            Some((square, man)) if man.color() != position.turn() => {
                format!("The {} on {square} is {}'s.", man.role(), man.color())
            }
            Some((square, man)) => moves_from(position, square)
                .unwrap_or_else(|| format!("The {} on {square} has no legal move.", man.role())),
        })
    }

    pub(super) fn switch_coach(&mut self, setting: &str) -> Result<()> {
        let warns = &mut self.preferences.warns_of_blunders;
        *warns = match setting {
            "on" => true,
            "off" => false,
            _ => !*warns,
        };
        let not = if *warns { "" } else { " not" };
        self.console.say(format!("The coach will{not} stop you after a blunder."))
    }

    /// Names the opening when the game reaches a new name.
    pub(super) fn name_opening(&mut self) -> Result<()> {
        let now = Opening::of(self.sheet.game());
        let before = std::mem::replace(&mut self.opening, now);
        match now {
            Some(opening) if before.is_none_or(|before| before.name != opening.name) => {
                self.console.say(format!("Opening: {opening}"))
            }
            _ => Ok(()),
        }
    }

    /// If the last move is a blunder, says what it loses, and asks whether to take it back. No
    /// clock runs meanwhile.
    pub(super) fn regrets_blunder(&mut self) -> Result<bool> {
        self.save()?;
        let judged = self.coach.judge_last(self.sheet.game());
        let Some(blunder) = judged.filter(|judged| judged.mark == Some(Mark::Blunder)) else {
            return Ok(false);
        };
        self.draw_board(&self.sheet)?;
        self.console.say(format!(
            "Careful: {} is a blunder. {}",
            blunder.label(),
            fault(&blunder)
        ))?;
        while let Some(answer) = self.ask("Take it back? (yes/no/why) ", None)? {
            match command(&answer).0.as_str() {
                "y" | "yes" | "undo" | "takeback" => return Ok(true),
                "n" | "no" => break,
                "why" => self.console.say(blunder.why())?,
                _ if self.console.is_terminal() => {
                    self.console.say("Type 'yes' to choose another move, or 'no' to play on.")?;
                }
                _ => {
                    self.console.put_back(answer);
                    break;
                }
            }
        }
        Ok(false)
    }
}

/// What is wrong with an error, in words that do not give the better move away.
pub fn fault(error: &Judged) -> &str {
    error.fault.as_deref().unwrap_or("There was a much stronger move.")
}

/// Such as `  knight g1: Nf3 Nh3`, if the man there can move.
fn moves_from(position: &Position, square: Square) -> Option<String> {
    let own = position.legal_moves().into_iter().filter(|mv| mv.from() == square);
    let texts: Vec<_> = own.map(|mv| san::write(position, mv)).collect();
    let role = position.piece_on(square).filter(|_| !texts.is_empty())?.role();
    Some(format!("  {role:6} {square}: {}", texts.join(" ")))
}

/// Such as `  White has 13: rook (5), 2 knights (6), 2 pawns (2)`.
fn material_sum(position: &Position, side: Color) -> String {
    let mut total = 0;
    let mut terms = Vec::new();
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        let count = position.pieces(side, role).len();
        let points = count as i32 * value(role) / value(Role::Pawn);
        total += points;
        match count {
            0 => {}
            1 => terms.push(format!("{role} ({points})")),
            _ => terms.push(format!("{count} {role}s ({points})")),
        }
    }
    if terms.is_empty() {
        return format!("  {side} has only the king");
    }
    format!("  {side} has {total}: {}", terms.join(", "))
}
