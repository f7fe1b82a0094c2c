//! One name, and how it compares with another.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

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
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// How it is also written, if it has an umlaut or the like: `mueller` for `Müller`.
    digraphs: Option<String>,
    /// Whether it stands before the name's comma, if there is one.
    is_surname: Option<bool>,
}

impl PlayerName {
    /// A hyphen parts the words of a person's name, but not those of an account's.
    pub fn new(spelling: &str) -> Self {
        let text: String = spelling.trim().chars().take(MAX_LENGTH).nfkd().collect();
        let text = text.to_lowercase();
        let is_gap = |symbol: char| symbol.is_whitespace() || ",.()\"".contains(symbol);
        let has_gaps = text.contains(is_gap);
        let parts = match text.split_once(',') {
            Some((surname, rest)) => [(surname, Some(true)), (rest, Some(false))],
            None => [(text.as_str(), None), ("", None)],
        };
        let mut words = Vec::new();
        for (part, is_surname) in parts {
            let texts = part.split(|symbol| is_gap(symbol) || has_gaps && "-‐–".contains(symbol));
            words.extend(texts.map(|text| Word::new(text, is_surname)));
        }
        words.retain(|word| !word.text.is_empty());
        words.sort_by_key(|word| std::cmp::Reverse(word.text.len()));
        Self { words }
    }

    /// Its words in alphabetical order, which is the same for `Doe, John` and `john doe`.
    pub fn key(&self) -> String {
        let mut words: Vec<_> = self.words.iter().map(|word| word.text.as_str()).collect();
        words.sort_unstable();
        words.join(" ")
    }

    /// Whether one person could go by both names, as by `Doe, J. A.` and `John Doe`.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let fits = |one: &Word, other: &Word| one.stands_for(other) || other.stands_for(one);
        self.is_within(other, fits) || other.is_within(self, fits)
    }

    /// Whether this is the other name, or a part of it, or that with initials.
    pub(super) fn stands_for(&self, fuller: &Self) -> bool {
        self.is_within(fuller, Word::stands_for)
    }

    /// Whether each word `fits` another of the other's, and some word is there in full.
    fn is_within(&self, other: &Self, fits: impl Fn(&Word, &Word) -> bool) -> bool {
        let shares = |word: &Word| !word.is_initial() && other.words.iter().any(|it| word.is(it));
        if !self.words.iter().any(shares) {
            return !self.words.is_empty() && self.key() == other.key();
        }
        let mut free: Vec<_> = other.words.iter().collect();
        self.words.iter().all(|word| {
            let place = free.iter().position(|it| word.is(it));
            let place = place.or_else(|| free.iter().position(|it| fits(word, it)));
            place.map(|place| free.remove(place)).is_some()
        })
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
        for word in &mut self.words {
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
            for word in &mut name.words {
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
        Self { digraphs: (digraphs != text).then_some(digraphs), text, is_surname }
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
            || self.has_role_of(other) && self.is_initial() && other.text.starts_with(&self.text)
    }
}

/// Accounts that differ in a digit, such as `guest17` and `guest18`, are simply different.
fn is_mistyping(one: &str, other: &str) -> bool {
    let digits = |text: &str| text.replace(|symbol: char| !symbol.is_ascii_digit(), "");
    one.len().max(other.len()) >= LEAST_MISTYPED
        && one.len().abs_diff(other.len()) <= 1
        && strsim::osa_distance(one, other) <= 1
        && digits(one) == digits(other)
}
