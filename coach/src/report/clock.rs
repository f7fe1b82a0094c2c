//! What the clock has to do with a player's errors.

use super::pace::Pace;
use super::performance::{HOPELESS, Lapse, Performance, Turn};
use super::section::{Row, Section, Topic, per_hundred};
use super::significance::{RISK_OF_A_PACE, p_of_hits};
use super::wording::counted;
use crate::players::Speed;

/// People's hasty moves are mostly easy ones, and are errors only this often beside their others.
/// `scripts/report_fit.py haste` measures it.
const USUAL_RISK_OF_HASTE: f64 = 0.56;
/// No fewer errors than these show anything.
const LEAST_ERRORS: usize = 3;

/// The moves and the errors at some paces. Moves that could hardly go wrong are not counted, since
/// they are also the quick ones.
fn tally(games: &[Performance], is_wanted: impl Fn(Pace) -> bool) -> (usize, usize) {
    let counts = |turn: &&Turn| {
        turn.pace.is_some_and(&is_wanted) && !turn.is_routine && turn.chances >= HOPELESS
    };
    let turns = games.iter().flat_map(|game| &game.turns).filter(counts);
    turns.fold((0, 0), |(moves, errors), turn| (moves + 1, errors + usize::from(turn.is_serious())))
}

/// Whether more of the errors fall at this pace than its share of the moves accounts for.
pub fn causes_errors(games: &[Performance], pace: Pace) -> bool {
    let (moves, errors) = tally(games, |other| other == pace);
    let (other_moves, other_errors) = tally(games, |other| other != pace);
    let exposure = moves as f64 * if pace == Pace::Hasty { USUAL_RISK_OF_HASTE } else { 1.0 };
    let share = exposure / (exposure + other_moves as f64);
    errors >= LEAST_ERRORS && p_of_hits(errors, errors + other_errors, share) <= RISK_OF_A_PACE
}

pub fn section(games: &[Performance]) -> Section {
    let mut section = Section::new(Topic::Clock, "The clock", &["Decisions", "Errors", "In 100"]);
    let paces = [
        (Pace::Considered, "After some thought"),
        (Pace::Hasty, "Played quickly"),
        (Pace::TimeTrouble, "In time trouble"),
    ];
    for (pace, label) in paces {
        let (moves, errors) = tally(games, |other| other == pace);
        let is_at_pace = |lapse: &Lapse| lapse.turn().is_some_and(|turn| turn.pace == Some(pace));
        let lapses = games.iter().flat_map(Performance::errors).filter(is_at_pace);
        let rate = per_hundred(errors, moves);
        let cells = [moves.to_string(), errors.to_string(), format!("{rate:.0}")];
        section.rows.extend((moves > 0).then(|| Row::new(label, cells, rate, lapses)));
    }
    let causes = [Pace::Hasty, Pace::TimeTrouble].map(|pace| causes_errors(games, pace));
    section.remarks.push(String::from(match causes {
        _ if section.rows.is_empty() => why_no_rows(games),
        [true, true] => "You err in time trouble, and on quick moves more than most people.",
        [true, false] => {
            "You err on quick moves clearly more than most people, whose quick moves are easy ones."
        }
        [false, true] => "You err clearly more often in time trouble.",
        [false, false] => "Neither quick moves nor time trouble clearly bring you more errors.",
    }));
    if !section.rows.is_empty() {
        section.remarks.push(
            "Book moves, recaptures, checks met and moves in lost positions are not counted."
                .to_owned(),
        );
    }
    let flags = games.iter().filter_map(Performance::flag);
    let (likely, recorded): (Vec<_>, Vec<_>) =
        flags.partition(|flag| flag.game.left_at_likely_flag().is_some());
    let kinds = [("You lost", recorded), ("By the clocks alone, you seem to have lost", likely)];
    for (lost, flags) in kinds.into_iter().filter(|(_, flags)| !flags.is_empty()) {
        let better = flags.iter().filter(|flag| flag.loss > 50.0).count();
        let count = counted(flags.len(), "game");
        section.remarks.push(format!("{lost} {count} on time, {better} while standing better."));
    }
    section
}

fn why_no_rows(games: &[Performance]) -> &'static str {
    let sheets = games.iter().map(|game| &game.player_game.sheet);
    if sheets.clone().any(|sheet| sheet.clocks.is_some()) {
        "The clocks show the pace of no move that took a decision."
    } else if sheets.clone().any(|sheet| sheet.speed == Some(Speed::Daily)) {
        "The clocks of daily games are left out, and there are no others."
    } else {
        "The games have no clock times."
    }
}
