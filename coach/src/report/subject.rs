//! Whose report it is, and which games are theirs.
//!
//! Whether `Doe, J.` is John Doe depends on who else has played, so the games are gone through
//! twice. A [`Census`] keeps only their names. A [`Gathering`] then keeps only the player's games.

use std::collections::{BTreeMap, HashMap};

use super::filter::Filter;
use super::player_game::PlayerGame;
use super::wording::counted;
use crate::players::{GameIdentity, is_set_puzzle, player_names, time_of_day};
use crate::words::list;
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::notation::player_name::{
    Entrant, Player, PlayerName, Roster, UnknownPlayer,
};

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
    /// A name is no one player's.
    #[error(transparent)]
    Unknown(#[from] UnknownPlayer),
}

impl Subject {
    /// Chooses among games that are all in memory. The names are as for [`Census::new`].
    pub fn choose(
        records: &[Record],
        names: &[String],
        filter: &Filter,
    ) -> Result<Self, NoSuchPlayer> {
        let mut census = Census::new(names);
        let likely: Vec<_> =
            records.iter().enumerate().filter(|(_, record)| census.count(record)).collect();
        let mut gathering = census.choose()?;
        likely.into_iter().for_each(|(index, record)| gathering.add(index, record));
        Ok(gathering.finish(filter))
    }
}

/// How many games are left out, for each reason. That is in words which follow "3 games".
type Omissions = BTreeMap<&'static str, usize>;

/// The first pass over some games, which finds out who has played them.
pub struct Census {
    names: Vec<String>,
    wanted: Vec<PlayerName>,
    roster: Roster,
    games: usize,
    omissions: Omissions,
}

impl Census {
    /// All the names are one player's, and a part of a name will do. With none, it is the player
    /// who is in most games. A side with no name is called White or Black.
    pub fn new(names: &[String]) -> Self {
        Self {
            names: names.to_vec(),
            wanted: names.iter().map(|name| PlayerName::new(name)).collect(),
            roster: Roster::default(),
            games: 0,
            omissions: Omissions::new(),
        }
    }

    /// Counts a game, and returns whether it may be the player's. If so, the [`Gathering`] needs it.
    pub fn count(&mut self, record: &Record) -> bool {
        let has_moves = Item::moves(&record.items).flatten().next().is_some();
        if !has_moves || is_set_puzzle(record) {
            let why = if has_moves { "set as a puzzle" } else { "with no moves" };
            *self.omissions.entry(why).or_default() += 1;
            return false;
        }
        let names = player_names(record);
        self.roster.add_game([&names[0], &names[1]]);
        self.games += 1;
        let is_likely = |name: PlayerName| self.wanted.iter().any(|wanted| name.could_be(wanted));
        self.wanted.is_empty() || names.iter().map(|name| PlayerName::new(name)).any(is_likely)
    }

    /// Counts a game that could not be read at all.
    pub fn count_unreadable(&mut self) {
        *self.omissions.entry("that could not be read").or_default() += 1;
    }

    /// Settles who the player is.
    pub fn choose(mut self) -> Result<Gathering, NoSuchPlayer> {
        if self.games == 0 {
            return Err(NoSuchPlayer::NoGames);
        }
        let mut remarks = Vec::new();
        if self.names.is_empty() {
            let (name, remark) = commonest(self.roster.entrants());
            self.names.push(name);
            remarks.push(remark);
        }
        Ok(Gathering {
            player: self.roster.find(&self.names)?,
            games: Vec::new(),
            identities: Vec::new(),
            places: HashMap::new(),
            others_games: self.games,
            omissions: self.omissions,
            remarks,
        })
    }
}

/// The player who is in most games, and a sentence that says so. Among equals, a person goes before
/// the engine or a nameless side.
fn commonest(mut entrants: Vec<Entrant>) -> (String, String) {
    let most = entrants[0].games;
    entrants.retain(|entrant| entrant.games == most);
    entrants.sort_by_key(|Entrant { name, .. }| {
        matches!(name.as_str(), "White" | "Black") || name.starts_with("Portcullis")
    });
    let name = entrants.remove(0).name;
    let why = match entrants.first() {
        Some(second) => format!("; {} is in as many games", second.name),
        None => ", who is in most games".to_owned(),
    };
    let remark = format!("No player was named, so this is about {name}{why}.");
    (name, remark)
}

/// What copies of a game may have in common.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Moves(u64),
    WebId(String),
}

/// The second pass, which keeps one copy of each of the player's games.
pub struct Gathering {
    player: Player,
    games: Vec<PlayerGame>,
    /// That of each game.
    identities: Vec<GameIdentity>,
    places: HashMap<Key, Vec<usize>>,
    /// Those of the census that have not been added.
    others_games: usize,
    omissions: Omissions,
    remarks: Vec<String>,
}

impl Gathering {
    /// Whether a game with these [names](player_names) is the player's.
    pub fn wants(&self, [white, black]: &[String; 2]) -> bool {
        self.player.side_in([white, black]).is_some()
    }

    /// Takes a game of the census, if it is the player's. A report refers to it by its `index` among
    /// all the games, counted from 0.
    pub fn add(&mut self, index: usize, record: &Record) {
        let [white, black] = &player_names(record);
        let Some(side) = self.player.side_in([white, black]) else { return };
        self.others_games = self.others_games.saturating_sub(1);
        let (game, identity) = (PlayerGame::read(record, side, index), GameIdentity::of(record));
        let on_the_web = identity.web_id().map(|id| Key::WebId(id.to_owned()));
        let keys = [Some(Key::Moves(identity.bucket())), on_the_web];
        let known = keys.iter().flatten().filter_map(|key| self.places.get(key)).flatten();
        let copy = known.copied().find(|&place| self.identities[place].is_same_game(&identity));
        if let Some(place) = copy {
            self.games[place].merge(game);
            *self.omissions.entry("given twice").or_default() += 1;
        } else {
            for key in keys.into_iter().flatten() {
                self.places.entry(key).or_default().push(self.games.len());
            }
            self.identities.push(identity);
            self.games.push(game);
        }
    }

    /// The games that pass the filter, and the reason why each of the others is left out.
    pub fn finish(self, filter: &Filter) -> Subject {
        let Self { player, mut games, others_games, mut omissions, mut remarks, .. } = self;
        omissions.insert("under other names", others_games);
        games.retain(|game| {
            let is_idle = !game.sheet.has_moved(game.side);
            let why = (is_idle.then_some("with no move of theirs"))
                .or(game.is_practice().then_some("against Portcullis from a set-up position"))
                .or(filter.objection(game));
            why.inspect(|why| *omissions.entry(why).or_default() += 1).is_none()
        });
        games.sort_by_cached_key(|game| (game.sheet.date(), time_of_day(&game.sheet.record)));

        let names = |names: &[Entrant]| list(&Vec::from_iter(names.iter().map(Entrant::to_string)));
        if !player.other_names.is_empty() {
            remarks.push(format!("Also counted: {}.", names(&player.other_names)));
        }
        omissions.retain(|_, count| *count > 0);
        let omitted = omissions.iter().map(|(why, &count)| counted(count, "game") + " " + why);
        if !omissions.is_empty() {
            remarks.push(format!("Left out: {}.", list(&omitted.collect::<Vec<_>>())));
        }
        let misrecorded = games.iter().filter(|game| game.sheet.termination.is_misrecorded).count();
        if misrecorded > 0 {
            remarks.push(format!(
                "In {} a mate or stalemate contradicts the recorded result, so the board decides.",
                counted(misrecorded, "game")
            ));
        }
        if !player.near_names.is_empty() {
            remarks.push(format!(
                "Near names that were not counted: {}. If one is yours, give that name too.",
                names(&player.near_names)
            ));
        }
        Subject { name: player.name, games, remarks }
    }
}
