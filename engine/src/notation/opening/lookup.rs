//! Finds the opening that a person means: by a name or a part of one, an ECO code, or moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::second_names::SECOND_NAMES;
use super::{Opening, listed_move, rows};
use crate::chess::{Game, Position};
use crate::notation::pgn::Reader;
use crate::notation::player_name::PlayerName;
use crate::notation::san;

/// Words that people leave out of a name, or add to it.
const GENERIC: [&str; 8] =
    ["the", "defense", "variation", "opening", "game", "system", "attack", "gambit"];
/// Other spellings of words, and the list's.
const SPELLINGS: [(&str, &str); 6] = [
    ("defence", "defense"),
    ("centre", "center"),
    ("petroff", "petrov"),
    ("petroffs", "petrov"),
    ("gruenfeld", "grunfeld"),
    ("saemisch", "samisch"),
];
/// The most characters of a name that are looked at.
const MAX_LENGTH: usize = 200;

/// Why a text gives no opening.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownOpening {
    /// It holds the name that is most like the text.
    #[error("no opening has that name or ECO code; the nearest is '{0}'")]
    Name(&'static str),
    /// It holds what is wrong with the moves.
    #[error("the opening's moves cannot be played: {0}")]
    Moves(String),
}

impl Opening {
    /// The game that `Najdorf`, `Sicilian Defence`, `B90` or `1. e4 e5 2. f4` stands for. A name or a
    /// code that fits several lines gives the main one, by the shortest way.
    pub fn game_named(text: &str) -> Result<Game, UnknownOpening> {
        let text = text.trim();
        let first_word = text.split_whitespace().next().unwrap_or_default();
        if text.starts_with("1.") || san::read(&Position::start(), first_word).is_ok() {
            return read_moves(text);
        }
        let text = &text[..text.floor_char_boundary(MAX_LENGTH)];
        let wanted = letters(text);
        shortest(|opening| opening.eco.eq_ignore_ascii_case(text))
            .or_else(|| shortest(|opening| letters(opening.name) == wanted))
            .or_else(|| {
                let wanted = words(text);
                let family = by_second_name(&wanted).or_else(|| main_family(&wanted))?;
                shortest(|opening| opening.name == family)
                    .or_else(|| shortest(|opening| opening.name.starts_with(family)))
            })
            .ok_or_else(|| UnknownOpening::Name(nearest(text)))
    }
}

fn read_moves(text: &str) -> Result<Game, UnknownOpening> {
    let pgn = format!("[Event \"?\"]\n\n{text}");
    let mut reader = Reader::new(pgn.as_bytes());
    let cause = match (reader.next(), reader.warnings()) {
        (Some(Ok(Ok(record))), []) => return Ok(record.game()),
        (Some(Ok(Err(damaged))), _) => damaged.cause,
        (_, [warning, ..]) => warning.cause.split(';').next().unwrap_or_default().to_owned(),
        _ => "they are not PGN".to_owned(),
    };
    Err(UnknownOpening::Moves(cause))
}

/// The shortest game that reaches one of these openings.
fn shortest(is_wanted: impl Fn(&Opening) -> bool) -> Option<Game> {
    let wanted = rows().filter(|(opening, _)| is_wanted(opening));
    let (_, moves) = wanted.min_by_key(|(_, moves)| moves.clone().count())?;
    let mut game = Game::default();
    moves.for_each(|text| game.play(listed_move(game.position(), text)));
    Some(game)
}

/// The family that a second name stands for, alone as in `Spanish Game`, or with a variation as in
/// `Open Spanish`.
fn by_second_name(wanted: &[String]) -> Option<&'static str> {
    let names = SECOND_NAMES
        .iter()
        .flat_map(|&(names, listed)| names.split('|').map(move |name| (words(name), listed)));
    let found = names.filter(|(name, _)| name.iter().all(|word| wanted.contains(word)));
    let (name, listed) = found.max_by_key(|(name, _)| name.len())?;
    let rest: Vec<_> = wanted.iter().filter(|word| !name.contains(word)).cloned().collect();
    if rest.iter().all(|word| GENERIC.contains(&word.as_str())) {
        return Some(listed);
    }
    // In `Spanish Four Knights` the rest is the family, and the name is that of its variation.
    let own = main_family(&rest).filter(|family| !family.contains([':', ',']));
    own.and_then(|own| main_family(wanted).filter(|family| family.starts_with(own)))
        .or_else(|| main_family(&[words(listed), rest].concat()))
}

/// A family is the start of a name, up to a colon or comma. Of those that have all the words, the
/// main one ends with no word of its own beside them, and has most lines.
fn main_family(wanted: &[String]) -> Option<&'static str> {
    let is_generic = |word: &String| GENERIC.contains(&word.as_str());
    let telling: Vec<_> = wanted.iter().filter(|word| !is_generic(word)).collect();
    if telling.is_empty() {
        return None;
    }
    let mut lines = BTreeMap::new();
    for (opening, _) in rows() {
        let has_all = |family: &&str| {
            let own = words(family);
            telling.iter().all(|word| own.contains(word))
        };
        if has_all(&opening.name) {
            let family = families(opening.name).find(has_all);
            *lines.entry(family.unwrap_or(opening.name)).or_insert(0) += 1;
        }
    }
    let rank = |&(family, lines): &(&str, usize)| {
        let own = words(family);
        let missing = wanted.iter().filter(|word| !own.contains(word) && *word != "the").count();
        let is_plain =
            words(last_part(family)).iter().all(|it| is_generic(it) || wanted.contains(it));
        (!is_plain, missing, Reverse(lines), family.len())
    };
    lines.into_iter().min_by_key(rank).map(|(family, _)| family)
}

fn families(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices([':', ',']).map(|(end, _)| &name[..end]).chain([name])
}

fn last_part(name: &str) -> &str {
    name.rsplit([':', ',']).next().unwrap_or(name)
}

/// The name that is most like a mistyped one, as a whole or in its last part.
fn nearest(text: &str) -> &'static str {
    let wanted = letters(text);
    let likeness = |name: &str| {
        let like = |part| strsim::jaro_winkler(&wanted, &letters(part));
        let first_word = last_part(name).split_whitespace().next().unwrap_or(name);
        like(name).max(like(last_part(name))).max(like(first_word))
    };
    let likest = Opening::names().into_iter().map(|name| (likeness(name), name));
    let likest = likest
        .max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.len().cmp(&one.1.len())))
        .map_or("", |(_, name)| name);
    main_family(&words(last_part(likest))).unwrap_or(likest)
}

/// Its words without case, accents or a final `s`, in the list's spelling.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in name.split(|symbol: char| symbol.is_whitespace() || ":,-–".contains(symbol)) {
        let word = letters(word);
        let spelling = SPELLINGS.iter().find(|(other, _)| *other == word);
        let spelt = spelling.map_or(word.as_str(), |(_, listed)| listed);
        if !spelt.is_empty() {
            words.push(spelt.strip_suffix('s').unwrap_or(spelt).to_owned());
        }
    }
    words
}

/// Its letters and digits, without case or accents.
fn letters(name: &str) -> String {
    let letters = name.replace(|symbol: char| symbol.is_ascii() && !symbol.is_alphanumeric(), "");
    if letters.is_ascii() { letters.to_lowercase() } else { PlayerName::new(&letters).key() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(text: &str) -> String {
        let game = Opening::game_named(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let names = game.history().iter().map(|(before, mv)| san::write(before, mv.unwrap()));
        names.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_name_a_code_or_moves_give_the_main_line() {
        for (texts, line) in [
            ("Najdorf|b90|sicilian najdorf", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"),
            ("Sicilian Defence|the Sicilian|1.e4 c5|e4 c5", "e4 c5"),
            ("Caro Kann|caro-kann defense|Caro", "e4 c6"),
            ("Ruy López|Ruy Lo\u{301}pez|Spanish Game", "e4 e5 Nf3 Nc6 Bb5"),
            ("1. e4 e5 2. f4|kings gambit|King’s Gambit", "e4 e5 f4"),
            ("Berlin", "e4 e5 Nf3 Nc6 Bb5 Nf6"),
            ("Dragon", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6"),
            ("Slav", "d4 d5 c4 c6"),
            ("Gruenfeld|Grunfeld|Grünfeld", "d4 Nf6 c4 g6 Nc3 d5"),
            ("King's Indian|KID", "d4 Nf6 c4 g6 Nc3"),
            ("Petroff", "e4 e5 Nf3 Nf6"),
            ("Scotch", "e4 e5 Nf3 Nc6 d4"),
        ] {
            texts.split('|').for_each(|text| assert_eq!(moves(text), line, "{text}"));
        }
    }

    #[test]
    fn a_second_name_gives_its_family_and_no_lesser_line_of_that_name() {
        for (texts, listed) in [
            ("Spanish|Spanish Game|the Spanish Opening", "Ruy Lopez"),
            ("Spanish Exchange", "Ruy Lopez: Exchange Variation"),
            ("Open Spanish", "Ruy Lopez: Open"),
            ("Spanish Four Knights", "Four Knights Game: Spanish Variation"),
            ("Russian Game|Petroff's Defence", "Petrov's Defense"),
            ("Grunfeld Russian", "Grünfeld Defense: Russian Variation"),
            ("Centre Counter|Center-Counter Defense", "Scandinavian Defense"),
            ("Larsen's Opening", "Nimzo-Larsen Attack"),
            ("QGD Exchange", "Queen's Gambit Declined: Exchange Variation"),
            ("KID Saemisch", "King's Indian Defense: Sämisch Variation"),
            ("Giuoco Piano", "Italian Game: Giuoco Piano"),
        ] {
            texts.split('|').for_each(|text| assert_eq!(moves(text), moves(listed), "{text}"));
        }
        for (names, listed) in SECOND_NAMES {
            assert!(Opening::names().iter().any(|name| name.starts_with(listed)), "{listed}");
            names.split('|').for_each(|name| assert_eq!(moves(name), moves(listed), "{name}"));
        }
    }

    #[test]
    fn what_is_no_opening_gets_the_nearest_name_or_the_broken_rule() {
        let error = |text| Opening::game_named(text).unwrap_err().to_string();
        assert!(error("Nadjorf").ends_with("'Sicilian Defense: Najdorf Variation'"));
        assert!(error("Sicillian").ends_with("'Sicilian Defense'"));
        assert!(error("1. e4 e5 2. Ke3").contains("Ke3 is not legal"));
        for text in ["", "Defense", "F00", "e4 e5 oops"] {
            assert!(Opening::game_named(text).is_err(), "{text}");
        }
    }
}
