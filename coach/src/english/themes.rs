//! What follows the name of a move: its theme, its threat, or the material that it wins or trades.

use std::fmt::{Display, Formatter, Result};

use crate::tactics::{Aim, EvenTrade, ForcingThreat, Target, Theme, Trade};
use crate::words::{list, number};
use portcullis_engine::chess::Role;
use portcullis_engine::notation::san;

/// "forks king and rook".
impl Display for Theme {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        use Theme::*;
        match *self {
            Hanging(Target { role, square }) => write!(f, "takes the hanging {role} on {square}"),
            Fork(one, other) => write!(f, "forks {}", pair(one.role, other.role)),
            Pin(front, behind) => write!(f, "pins the {} to the {}", front.role, behind.role),
            UsesPin(Target { role, square }) => {
                write!(f, "exploits the pin on the {square} {role}")
            }
            Skewer(front, behind) => write!(f, "skewers {}", pair(front.role, behind.role)),
            DiscoveredAttack(Target { role, .. }, target) => match target.role {
                Role::King => write!(f, "gives a discovered check from the {role}"),
                target => write!(f, "opens a discovered attack by the {role} on the {target}"),
            },
            DoubleCheck => f.write_str("gives a discovered double check"),
            RemovesDefender(it, square) => {
                write!(f, "removes the {} that guards {square}", it.role)
            }
            DrivesOff(it, square) => write!(f, "drives off the {} that guards {square}", it.role),
            Overload(it, square) => write!(f, "overloads the {} that guards {square}", it.role),
            Trap(Target { role, square }) => write!(f, "traps the {role} on {square}"),
        }
    }
}

fn pair(one: Role, other: Role) -> String {
    if one == other { format!("two {one}s") } else { format!("{one} and {other}") }
}

impl Theme {
    /// A hint that names the theme alone.
    pub(super) fn idea(self) -> &'static str {
        match self {
            Self::Hanging(..) => "Look for a piece that is not defended.",
            Self::Fork(..) => "Look for a fork: one move that attacks two pieces.",
            Self::Pin(..) => "Look for a pin.",
            Self::UsesPin(..) => "Look for a way to use a pin.",
            Self::Skewer(..) => "Look for a skewer: two pieces on one line.",
            Self::DiscoveredAttack(..) => "Look for a discovered attack.",
            Self::DoubleCheck => "Look for a double check.",
            Self::RemovesDefender(..) | Self::DrivesOff(..) | Self::Overload(..) => {
                "Look for a defender that can be removed, or that has too much to do."
            }
            Self::Trap(..) => "Look for a piece that is short of squares.",
        }
    }
}

/// "threatens mate by Qg2#".
impl Display for ForcingThreat {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let name = san::write(&self.position, self.mv);
        match self.aim {
            Aim::Mate => write!(f, "threatens mate by {name}"),
            Aim::Piece(role) => write!(f, "threatens to take the {role} by {name}"),
            Aim::Promotion => write!(f, "threatens to promote by {name}"),
            Aim::Material => write!(f, "threatens to win material by {name}"),
        }
    }
}

/// "trades a bishop for a knight".
impl Display for EvenTrade {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self { given, taken } if given == taken => write!(f, "trades {given}s"),
            Self { given, taken } => write!(f, "trades a {given} for a {taken}"),
        }
    }
}

impl Trade {
    /// "wins a rook and a pawn for a knight", or "makes a queen". `wins` is that word.
    pub(super) fn gain(&self, wins: &str) -> String {
        let gains = [(wins, &self.won), ("makes", &self.promoted)];
        let gains = gains.iter().filter(|(_, roles)| !roles.is_empty());
        let gains: Vec<_> =
            gains.map(|(verb, roles)| format!("{verb} {}", pieces(roles))).collect();
        match self.lost[..] {
            [] => list(&gains),
            _ => format!("{} for {}", list(&gains), pieces(&self.lost)),
        }
    }
}

/// "a rook and two pawns".
fn pieces(roles: &[Role]) -> String {
    let phrase = |role| match roles.iter().filter(|&&other| other == role).count() {
        0 => None,
        1 => Some(format!("a {role}")),
        count => Some(format!("{} {role}s", number(count))),
    };
    list(&Role::ALL.into_iter().rev().filter_map(phrase).collect::<Vec<_>>())
}
