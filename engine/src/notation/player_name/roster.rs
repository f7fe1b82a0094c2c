//! The names in some games, and which of them are one player's.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::name::PlayerName;
use crate::chess::Color;

/// The most names that a message lists.
const LISTED: usize = 5;

/// The names in some games. It keeps nothing else of them.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// For each spelling, its place in the order of first appearance.
    places: HashMap<String, usize>,
    /// How many games each pair of those places has played.
    pairings: HashMap<[usize; 2], usize>,
}

/// A name, and the number of games under it. Displaying it gives `'Doe, J.' (3 games)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// As it is first spelt.
    pub name: String,
    /// How many games have it.
    pub games: usize,
}

/// The player whom a user means.
#[derive(Clone, Debug)]
pub struct Player {
    /// The commonest of the names that are theirs.
    pub name: String,
    /// The other names that are taken for theirs, where more than case, accents and order differ.
    pub other_names: Vec<Entrant>,
    /// A few names that are not counted, though they may be theirs. The commonest is first.
    pub near_names: Vec<Entrant>,
    spellings: HashSet<String>,
}

/// Why a name is no one player's. Each holds that name, and a list of others.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownPlayer {
    /// No name is like it. The others are the commonest.
    #[error("no player is called '{0}'; the players with most games are {1}")]
    Absent(String, String),
    /// The others are like it.
    #[error("no player is called '{0}'; the nearest names are {1}")]
    Misspelt(String, String),
    /// It could stand for any of the others.
    #[error("several players are called '{0}', such as {1}; give the whole name")]
    Ambiguous(String, String),
}

/// The spellings that differ only in case, accents, punctuation and order.
struct Group<'a> {
    name: PlayerName,
    key: String,
    spellings: Vec<&'a str>,
    games: usize,
    /// The groups that it has played, as places among all of them.
    opponents: Vec<usize>,
}

impl Roster {
    /// Counts a game between White and Black.
    pub fn add_game(&mut self, names: [&str; 2]) {
        let places = names.map(|name| {
            let next = self.places.len();
            *self.places.entry(name.to_owned()).or_insert(next)
        });
        *self.pairings.entry(places).or_default() += 1;
    }

    /// Every name, the commonest first. Equals are in the order of their first games.
    pub fn entrants(&self) -> Vec<Entrant> {
        commonest(self.groups(&mut []).iter(), usize::MAX)
    }

    /// The one player who goes by all these names. A part of a name will do, if only one player has
    /// it. It fails if any of them is nobody's.
    pub fn find(&self, names: &[impl AsRef<str>]) -> Result<Player, UnknownPlayer> {
        let mut wanted: Vec<_> = names.iter().map(|name| PlayerName::new(name.as_ref())).collect();
        let groups = self.groups(&mut wanted);
        let mut own = HashSet::new();
        for (name, wanted) in names.iter().zip(&wanted) {
            own.extend(resolve(&groups, name.as_ref(), wanted)?);
        }
        let (theirs, others): (Vec<_>, Vec<_>) =
            groups.iter().enumerate().partition(|(place, _)| own.contains(place));
        let is_near = |group: &&Group| {
            let is_like = |name| group.name.agrees_with(name) || group.name.is_near(name);
            group.opponents.iter().any(|opponent| !own.contains(opponent))
                && theirs.iter().map(|(_, own)| &own.name).chain(&wanted).any(is_like)
        };
        let near_names = commonest(others.iter().map(|&(_, group)| group).filter(is_near), LISTED);
        let theirs = theirs.iter().map(|&(_, group)| group);
        let spellings = theirs.clone().flat_map(|group| &group.spellings);
        let mut names = commonest(theirs, usize::MAX).into_iter();
        Ok(Player {
            name: names.next().map(|first| first.name).unwrap_or_default(),
            other_names: names.collect(),
            near_names,
            spellings: spellings.map(|&spelling| spelling.to_owned()).collect(),
        })
    }

    /// In the order of their first games. It spells umlauts in one way, in `wanted` too.
    fn groups(&self, wanted: &mut [PlayerName]) -> Vec<Group<'_>> {
        let mut spellings: Vec<_> = self.places.keys().map(String::as_str).collect();
        spellings.sort_by_cached_key(|&spelling| self.places[spelling]);
        let mut names: Vec<_> = spellings.iter().map(|text| PlayerName::new(text)).collect();
        let umlauts = names.iter().chain(&*wanted).flat_map(PlayerName::umlauts).collect();
        names.iter_mut().chain(wanted).for_each(|name| name.respell(&umlauts));

        let mut groups = Vec::new();
        let mut by_key = HashMap::new();
        let mut group_of = Vec::new();
        for (name, spelling) in names.into_iter().zip(spellings) {
            let key = name.key();
            let place = *by_key.entry(key.clone()).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Group { name, key, spellings: vec![], games: 0, opponents: vec![] });
            }
            groups[place].spellings.push(spelling);
            group_of.push(place);
        }
        for (places, games) in &self.pairings {
            let [white, black] = places.map(|place| group_of[place]);
            for (one, other) in [(white, black), (black, white)] {
                groups[one].games += games;
                groups[one].opponents.push(other);
            }
        }
        groups
    }
}

/// The places of the groups that one name stands for.
fn resolve(groups: &[Group], text: &str, wanted: &PlayerName) -> Result<Vec<usize>, UnknownPlayer> {
    let like: Vec<_> =
        (0..groups.len()).filter(|&place| groups[place].name.agrees_with(wanted)).collect();
    let key = wanted.key();
    // Whether `short` could stand for someone who is not `other`.
    let has_rival = |short: &PlayerName, other: &PlayerName| {
        groups.iter().any(|rival| short.stands_for(&rival.name) && !rival.name.agrees_with(other))
    };
    let is_sure = |&place: &usize| {
        let group = &groups[place];
        // Nobody plays against themselves.
        let has_met_namesake = group.opponents.iter().any(|opponent| like.contains(opponent));
        let generation = group.name.generation();
        let is_relative = generation != wanted.generation()
            && like.iter().any(|&other| groups[other].name.generation() != generation);
        group.key == key
            || !has_met_namesake
                && !is_relative
                && !has_rival(wanted, &group.name)
                && !has_rival(&group.name, wanted)
    };
    let sure: Vec<_> = like.iter().copied().filter(is_sure).collect();
    let list = |groups: Vec<&Group>| {
        let names = commonest(groups.into_iter(), LISTED);
        let mut names: Vec<_> = names.iter().map(|it| format!("'{}'", it.name)).collect();
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    };
    // A part that several players have is not settled by a shorter name that fits them all.
    let is_settled = sure.iter().any(|&place| groups[place].key == key)
        || !sure.is_empty()
            && like.iter().all(|at| sure.contains(at) || !wanted.stands_for(&groups[*at].name));
    if is_settled {
        return Ok(sure);
    }
    let like: Vec<_> = like.iter().map(|&place| &groups[place]).collect();
    let near: Vec<_> = groups.iter().filter(|group| group.name.is_near(wanted)).collect();
    Err(match (like.len(), near.len()) {
        (0, 0) => UnknownPlayer::Absent(text.to_owned(), list(groups.iter().collect())),
        (0 | 1, _) => UnknownPlayer::Misspelt(text.to_owned(), list(near)),
        _ => UnknownPlayer::Ambiguous(text.to_owned(), list(like)),
    })
}

fn commonest<'a>(groups: impl Iterator<Item = &'a Group<'a>>, most: usize) -> Vec<Entrant> {
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_key(|group| Reverse(group.games));
    let entrant = |group: &Group| Entrant { name: group.spellings[0].into(), games: group.games };
    groups.into_iter().take(most).map(entrant).collect()
}

impl Player {
    /// The player's side in one of the roster's games, given the names of White and Black.
    pub fn side_in(&self, names: [&str; 2]) -> Option<Color> {
        let mut sides = Color::ALL.into_iter().zip(names);
        sides.find(|(_, name)| self.spellings.contains(*name)).map(|(side, _)| side)
    }
}

impl std::fmt::Display for Entrant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "'{}' ({} game{})", self.name, self.games, if self.games == 1 { "" } else { "s" })
    }
}
