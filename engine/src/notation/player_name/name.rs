//! One name, and how it compares with another.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::affixes::{Labels, generation, with_particles_joined};

/// No name has more characters than these. The rest of a longer one is ignored.
const MAX_LENGTH: usize = 100;
/// The combining accents of the Latin, Greek and Cyrillic alphabets.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
const UMLAUT: char = '\u{308}';
/// A name with fewer letters is too short for another to be a mistyping of it.
const LEAST_MISTYPED: usize = 4;

/// A name without its letter case, accents and punctuation.
#[derive(Clone, Debug)]
pub struct PlayerName {
    /// The longest first, so that initials are matched last.
    words: Vec<Word>,
    /// The same with `O Kelly` or `de Groot` as one word. It is empty if that changes nothing.
    joined: Vec<Word>,
    labels: Labels,
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// How it is also written, if it has an umlaut or the like: `mueller` for `Müller`.
    digraphs: Option<String>,
    /// Whether it stands before the name's comma, if there is one.
    is_surname: Option<bool>,
    /// Whether it is such as `Jr.`, for which no initial stands.
    is_generation: bool,
}

impl PlayerName {
    /// A hyphen parts the words of a person's name, but not those of an account's.
    pub fn new(spelling: &str) -> Self {
        let text: String = spelling.trim().chars().take(MAX_LENGTH).nfkd().collect();
        let (text, labels) = Labels::split_off(&text);
        let text = text.to_lowercase();
        let joined = with_particles_joined(&text).map(|text| Self::words_of(&text));
        Self { words: Self::words_of(&text), joined: joined.unwrap_or_default(), labels }
    }

    fn words_of(text: &str) -> Vec<Word> {
        let is_gap = |symbol: char| symbol.is_whitespace() || ",.()\"".contains(symbol);
        let has_gaps = text.contains(is_gap);
        let parts = match text.split_once(',') {
            Some((surname, rest)) => [(surname, Some(true)), (rest, Some(false))],
            None => [(text, None), ("", None)],
        };
        let mut words = Vec::new();
        for (part, is_surname) in parts {
            let texts = part.split(|symbol| is_gap(symbol) || has_gaps && "-‐–".contains(symbol));
            words.extend(texts.map(|text| Word::new(text, is_surname)));
        }
        words.retain(|word| !word.text.is_empty());
        for word in words.iter_mut().skip(1) {
            if let Some(suffix) = generation(&word.text) {
                *word = Word { is_generation: true, ..Word::new(suffix, None) };
            }
        }
        words.sort_by_key(|word| std::cmp::Reverse(word.text.len()));
        words
    }

    /// Its words in alphabetical order, which is the same for `Doe, John` and `john doe`.
    pub fn key(&self) -> String {
        let mut words: Vec<_> = self.words.iter().map(|word| word.text.as_str()).collect();
        words.extend(self.labels.words());
        words.sort_unstable();
        words.join(" ")
    }

    /// Such as `jr`, which tells a son from his father.
    pub(super) fn generation(&self) -> Option<&str> {
        self.words.iter().find(|word| word.is_generation).map(|word| word.text.as_str())
    }

    /// Whether one person could go by both names, as by `Doe, J. A.` and `John Doe`.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let fits = |one: &Word, other: &Word| one.stands_for(other) || other.stands_for(one);
        self.labels.agree_with(&other.labels)
            && (self.is_within(other, fits) || other.is_within(self, fits))
    }

    /// Whether this is the other name, or a part of it, or that with initials.
    pub(super) fn stands_for(&self, fuller: &Self) -> bool {
        self.labels.agree_with(&fuller.labels) && self.is_within(fuller, Word::stands_for)
    }

    /// Whether each word `fits` another of the other's, and some word is there in full.
    fn is_within(&self, other: &Self, fits: impl Fn(&Word, &Word) -> bool) -> bool {
        let compare = |own: &[Word], others: &[Word]| {
            let shares = |word: &Word| !word.is_initial() && others.iter().any(|it| word.is(it));
            own.iter().any(shares).then(|| {
                let mut free: Vec<_> = others.iter().collect();
                own.iter().all(|word| {
                    let place = free.iter().position(|it| word.is(it));
                    let place = place.or_else(|| free.iter().position(|it| fits(word, it)));
                    place.map(|place| free.remove(place)).is_some()
                })
            })
        };
        compare(&self.words, &other.words)
            .unwrap_or_else(|| !self.words.is_empty() && self.key() == other.key())
            || compare(&self.joined, &other.words) == Some(true)
            || compare(&self.words, &other.joined) == Some(true)
    }

    /// Whether it looks like the other mistyped, shortened or run together: `Jon Doe`, `Johnny Doe`
    /// and `john_doe` are all near `John Doe`.
    pub(super) fn is_near(&self, other: &Self) -> bool {
        let is_alike = |one: &Word, other: &Word| {
            let (one, other) = (&one.text, &other.text);
            one.starts_with(other) || other.starts_with(one) || is_mistyping(one, other)
        };
        let is_run_together = |one: &Self, account: &Self| {
            let [account] = &account.words[..] else { return false };
            let letters = account.text.replace(|symbol: char| !symbol.is_alphabetic(), "");
            let length: usize = one.words.iter().map(|word| word.text.len()).sum();
            let has_all = one.words.iter().all(|word| letters.contains(&word.text));
            has_all && length == letters.len() || is_mistyping(&one.key(), &account.text)
        };
        self.is_within(other, is_alike)
            || other.is_within(self, is_alike)
            || is_run_together(self, other)
            || is_run_together(other, self)
    }

    /// Each word that has an umlaut: as it is written with digraphs, and with no accent.
    pub(super) fn umlauts(&self) -> impl Iterator<Item = (String, String)> {
        self.words.iter().filter_map(|word| Some((word.digraphs.clone()?, word.text.clone())))
    }

    /// `Mueller` is `Muller` only where a `Müller` shows that both stand for an umlaut.
    pub(super) fn respell(&mut self, umlauts: &HashMap<String, String>) {
        for word in self.words.iter_mut().chain(&mut self.joined) {
            if let Some(plain) = umlauts.get(&word.text) {
                word.text.clone_from(plain);
            }
        }
    }

    /// Whether [`Roster::find`](super::Roster::find) could take the one for the other, whatever
    /// else the games hold. A reader of many games need not keep those in which no name could.
    pub fn could_be(&self, other: &Self) -> bool {
        let without_e = |name: &Self| {
            let mut name = name.clone();
            for word in name.words.iter_mut().chain(&mut name.joined) {
                word.text = word.text.replace("ae", "a").replace("oe", "o").replace("ue", "u");
            }
            name
        };
        self.agrees_with(other) || without_e(self).agrees_with(&without_e(other))
    }
}

impl Word {
    fn new(decomposed: &str, is_surname: Option<bool>) -> Self {
        let (mut text, mut digraphs) = (String::new(), String::new());
        for symbol in decomposed.chars() {
            let mut buffer = [0; 4];
            // Unicode takes none of these letters apart.
            let (plain, digraph) = match symbol {
                UMLAUT if text.ends_with(['a', 'o', 'u']) => ("", "e"),
                'ø' => ("o", "oe"),
                'æ' => ("ae", "ae"),
                'ß' => ("ss", "ss"),
                'đ' | 'ð' => ("d", "d"),
                'ł' => ("l", "l"),
                'ı' => ("i", "i"),
                '\'' | '’' | '`' => continue,
                _ if ACCENTS.contains(&symbol) => continue,
                _ => {
                    let same = &*symbol.encode_utf8(&mut buffer);
                    (same, same)
                }
            };
            text += plain;
            digraphs += digraph;
        }
        Self {
            digraphs: (digraphs != text).then_some(digraphs),
            text,
            is_surname,
            is_generation: false,
        }
    }

    fn is_initial(&self) -> bool {
        self.text.chars().count() == 1 && self.text.contains(char::is_lowercase)
    }

    /// `Thomas, M.` is not `Müller, Thomas`.
    fn has_role_of(&self, other: &Self) -> bool {
        self.is_surname.zip(other.is_surname).is_none_or(|(one, other)| one == other)
    }

    fn is(&self, other: &Self) -> bool {
        let spells = |one: &Self, other: &Self| one.digraphs.as_ref() == Some(&other.text);
        self.has_role_of(other)
            && (self.text == other.text || spells(self, other) || spells(other, self))
    }

    fn stands_for(&self, other: &Self) -> bool {
        self.is(other)
            || self.has_role_of(other)
                && self.is_initial()
                && !other.is_generation
                && other.text.starts_with(&self.text)
    }
}

/// A text with its Latin letters in ASCII, as `Jorg` for `Jörg`. A name still matches when it is so
/// written. Other alphabets stay as they are.
pub fn without_accents(text: &str) -> String {
    let plain = |symbol: char| {
        let letters = Word::new(&symbol.nfkd().collect::<String>().to_lowercase(), None).text;
        match symbol {
            _ if symbol.is_ascii() || !letters.is_ascii() => symbol.to_string(),
            _ if symbol.is_uppercase() => letters.to_uppercase(),
            _ => letters,
        }
    };
    text.chars().map(plain).collect()
}

/// Accounts that differ in a digit, such as `guest17` and `guest18`, are simply different.
fn is_mistyping(one: &str, other: &str) -> bool {
    let digits = |text: &str| text.replace(|symbol: char| !symbol.is_ascii_digit(), "");
    one.len().max(other.len()) >= LEAST_MISTYPED
        && one.len().abs_diff(other.len()) <= 1
        && strsim::osa_distance(one, other) <= 1
        && digits(one) == digits(other)
}
