//! Whose report it is, and which games are theirs.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::player_game::PlayerGame;
use super::scoresheet::Scoresheet;
use super::section::counted;
use crate::words::list;
use portcullis_engine::chess::Color;

/// So many names are offered in place of one that is unknown.
const SUGGESTIONS: usize = 5;

/// A player, and their games.
pub struct Subject {
    /// As the games spell it.
    pub name: String,
    /// The oldest first.
    pub games: Vec<PlayerGame>,
    /// Sentences on how they were chosen.
    pub(super) remarks: Vec<String>,
}

/// Why there is nobody to report on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSuchPlayer {
    /// There are only tags, or puzzles.
    #[error("there is no game with moves to report on")]
    NoGames,
    /// The name, and those of the most frequent players.
    #[error("no player is called '{0}'; the players with most games are {1}")]
    Unknown(String, String),
    /// The name, and those that it is a part of.
    #[error("several players are called '{0}', such as {1}; give the whole name")]
    Ambiguous(String, String),
}

struct Entrant {
    name: String,
    games: usize,
}

impl Subject {
    /// Without a name, it is the player who is in most games. Letter case does not matter in a name,
    /// and a part of it will do. A side with no name is called White or Black.
    pub fn choose(sheets: Vec<Scoresheet>, name: Option<&str>) -> Result<Self, NoSuchPlayer> {
        let mut games: Vec<_> = (1..).zip(sheets).filter(|(_, sheet)| sheet.is_game()).collect();
        let repeats = drop_repeats(&mut games);
        let entrants = entrants(&games);
        let first = entrants.first().ok_or(NoSuchPlayer::NoGames)?;
        let chosen = name.map_or(Ok(first), |name| find(&entrants, name))?;

        let mut remarks = Vec::new();
        if name.is_none() {
            remarks.push(match entrants.get(1).filter(|second| second.games == first.games) {
                Some(second) => format!(
                    "No player was named, so this is about {}; {} is in as many games.",
                    first.name, second.name
                ),
                None => format!(
                    "No player was named, so this is about {}, who is in most games.",
                    first.name
                ),
            });
        }
        let total = games.len();
        let wanted = words(&chosen.name);
        let player_game = |(number, sheet): (usize, Scoresheet)| {
            let side = Color::ALL.into_iter().find(|&side| words(&sheet.player(side)) == wanted)?;
            sheet.has_moved(side).then_some(PlayerGame { sheet, side, number })
        };
        let mut games: Vec<_> = games.into_iter().filter_map(player_game).collect();
        games.sort_by_cached_key(|player_game| player_game.sheet.time());
        let omissions = [(total - games.len(), "with no move of theirs"), (repeats, "given twice")];
        for (count, why) in omissions.into_iter().filter(|&(count, _)| count > 0) {
            remarks.push(format!("Left out: {} {why}.", counted(count, "game")));
        }
        Ok(Self { name: chosen.name.clone(), games, remarks })
    }
}

impl Scoresheet {
    fn has_moved(&self, side: Color) -> bool {
        let first = usize::from(self.record.start.turn() != side);
        self.moves().skip(first).step_by(2).flatten().next().is_some()
    }
}

/// A folder may hold a game beside its review. The copy with most analysis stays.
fn drop_repeats(games: &mut Vec<(usize, Scoresheet)>) -> usize {
    let count = games.len();
    let analysis = |sheet: &Scoresheet| {
        (sheet.has_reasons, sheet.notes.iter().filter(|noted| noted.score.is_some()).count())
    };
    games.sort_by_cached_key(|(_, sheet)| Reverse(analysis(sheet)));
    let mut seen = std::collections::HashSet::new();
    games.retain(|(_, sheet)| seen.insert(sheet.identity()));
    games.sort_by_key(|&(number, _)| number);
    count - games.len()
}

/// The most frequent first. Among equals, a person goes before the engine or a nameless side.
fn entrants(games: &[(usize, Scoresheet)]) -> Vec<Entrant> {
    let mut entrants = Vec::new();
    let mut places = HashMap::new();
    for name in games.iter().flat_map(|(_, sheet)| Color::ALL.map(|side| sheet.player(side))) {
        let place = *places.entry(words(&name)).or_insert_with(|| {
            entrants.push(Entrant { name, games: 0 });
            entrants.len() - 1
        });
        entrants[place].games += 1;
    }
    let is_nobody =
        |name: &str| matches!(name, "White" | "Black") || name.starts_with("Portcullis");
    entrants.sort_by_key(|entrant| (Reverse(entrant.games), is_nobody(&entrant.name)));
    entrants
}

fn find<'a>(entrants: &'a [Entrant], name: &str) -> Result<&'a Entrant, NoSuchPlayer> {
    let wanted = words(name);
    if let Some(entrant) = entrants.iter().find(|entrant| words(&entrant.name) == wanted) {
        return Ok(entrant);
    }
    let has_all = |entrant: &&Entrant| {
        !wanted.is_empty() && wanted.iter().all(|word| words(&entrant.name).contains(word))
    };
    let names = |entrants: Vec<&Entrant>| {
        let quoted = entrants.iter().take(SUGGESTIONS).map(|entrant| format!("'{}'", entrant.name));
        list(&quoted.collect::<Vec<_>>())
    };
    match entrants.iter().filter(has_all).collect::<Vec<_>>() {
        like if like.len() == 1 => Ok(like[0]),
        like if like.is_empty() => {
            Err(NoSuchPlayer::Unknown(name.to_owned(), names(entrants.iter().collect())))
        }
        like => Err(NoSuchPlayer::Ambiguous(name.to_owned(), names(like))),
    }
}

/// A name, such that "Morphy, Paul" and "paul morphy" are equal.
fn words(name: &str) -> Vec<String> {
    let words = name.split([' ', ',']).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.map(str::to_lowercase).collect();
    words.sort();
    words
}
