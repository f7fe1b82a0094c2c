//! A position in which the player went wrong.

use super::clock::{Pace, Timing};
use super::performance::Lapse;
use crate::{Mark, line_text, move_text};
use portcullis_engine::chess::{Color, Move, Position};

pub struct Example {
    /// Which game it is from.
    pub heading: String,
    pub link: Option<String>,
    pub position: Position,
    pub side: Color,
    /// `None` where the flag fell.
    pub played: Option<Move>,
    pub better: Option<Move>,
    /// The move, and what is wrong with it.
    pub verdict: String,
    /// Whole sentences on its lines, its cost and its time.
    pub details: Vec<String>,
}

impl Example {
    pub fn of(lapse: &Lapse) -> Self {
        let player_game = lapse.game.player_game;
        let (game, played) = lapse.replay();
        let position = *game.position();
        let mut example = Self {
            heading: player_game.heading(),
            link: player_game.sheet.link().map(str::to_owned),
            position,
            side: player_game.side,
            played,
            better: None,
            verdict: format!("Lost on time, with winning chances of {:.0}%.", lapse.loss),
            details: Vec::new(),
        };
        let (Some(mv), Some(turn), Some(noted)) = (played, lapse.turn(), lapse.noted()) else {
            return example;
        };
        let label = move_text(&position, played) + turn.mark.map_or("", Mark::sign);
        example.verdict = format!("{label} {}", noted.reasons).trim_end().to_owned();
        example.better = noted.better.first().copied();
        let lines = [
            ("Refutation", position.after(mv), &noted.refutation),
            ("Better", position, &noted.better),
        ];
        for (name, start, line) in lines.into_iter().filter(|(_, _, line)| !line.is_empty()) {
            example.details.push(format!("{name}: {}", line_text(&start, line)));
        }
        let (before, after) = (turn.chances, turn.chances - turn.loss);
        example.details.push(format!("Your chances went from {before:.0}% to {after:.0}%."));
        if let Some(timing) = Timing::of(&player_game.sheet)
            && let Some((left, Some(spent))) = timing.left_and_spent(lapse.ply, &position)
        {
            let (spent, minutes, seconds) =
                (spent.as_secs(), left.as_secs() / 60, left.as_secs() % 60);
            let time = format!("You took {spent} s, with {minutes}:{seconds:02} left.");
            match turn.pace {
                Some(Pace::Hasty | Pace::TimeTrouble) => example.verdict += &format!(" {time}"),
                _ => example.details.push(time),
            }
        }
        example
    }
}
