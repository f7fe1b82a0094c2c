//! Piece letters in other languages than English.

use crate::notation::spelling::Spelling;

const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];

pub struct Language {
    pub name: &'static str,
    /// For the king, queen, rook, bishop and knight.
    letters: [&'static str; 5],
}

/// The Scandinavian languages have the German letters, and Italian the Spanish ones.
pub static LANGUAGES: [Language; 11] = [
    Language { name: "German", letters: ["K", "D", "T", "L", "S"] },
    Language { name: "Dutch", letters: ["K", "D", "T", "L", "P"] },
    Language { name: "French", letters: ["R", "D", "T", "F", "C"] },
    Language { name: "Spanish", letters: ["R", "D", "T", "A", "C"] },
    Language { name: "Portuguese", letters: ["R", "D", "T", "B", "C"] },
    Language { name: "Romanian", letters: ["R", "D", "T", "N", "C"] },
    Language { name: "Polish", letters: ["K", "H", "W", "G", "S"] },
    Language { name: "Czech", letters: ["K", "D", "V", "S", "J"] },
    Language { name: "Hungarian", letters: ["K", "V", "B", "F", "H"] },
    Language { name: "Finnish", letters: ["K", "D", "T", "L", "R"] },
    Language { name: "Russian", letters: ["Кр", "Ф", "Л", "С", "К"] },
];

impl Language {
    /// A move with English letters, or `None` if it has a capital that this language lacks.
    pub fn translate(&self, word: &str) -> Option<String> {
        let mut english = String::new();
        let mut rest = word;
        while let Some(symbol) = rest.chars().next() {
            if let Some(role) = self.letters.iter().position(|letter| rest.starts_with(letter)) {
                english.push_str(ENGLISH[role]);
                rest = &rest[self.letters[role].len()..];
            } else if symbol.is_uppercase() && !matches!(symbol, 'O' | 'X') {
                return None;
            } else {
                english.push(latin_twin(symbol));
                rest = &rest[symbol.len_utf8()..];
            }
        }
        Some(english)
    }

    /// Whether the word is a move with a letter that this language has and English does not.
    pub fn is_evident_in(&self, word: &str) -> bool {
        let is_foreign = |letter: &&str| !ENGLISH.contains(letter) && word.contains(letter);
        self.letters.iter().any(is_foreign)
            && self.translate(word).is_some_and(|word| is_move(&word))
    }
}

/// Whether a word could be a move in some position and language.
pub fn is_spelt_as_move(word: &str) -> bool {
    is_move(word) || LANGUAGES.iter().any(|language| language.is_evident_in(word))
}

fn is_move(word: &str) -> bool {
    !Spelling::readings(word).is_empty()
}

/// Russian texts type the files and the sign of capture with Cyrillic letters that look the same.
fn latin_twin(symbol: char) -> char {
    match symbol {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'х' => 'x',
        _ => symbol,
    }
}
