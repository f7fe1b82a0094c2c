//! What is written around a name: titles, federations, `Jr.` and the particles of surnames.

const TITLES: [&str; 14] =
    ["GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "WNM", "Dr", "Dr.", "Prof", "Prof."];
/// The beginnings of surnames that some write apart and others do not.
const PARTICLES: [&str; 18] = [
    "o", "d", "l", "mc", "mac", "de", "del", "den", "der", "di", "da", "du", "van", "von", "la",
    "le", "al", "el",
];

/// The words beside a name that are no part of it, in lower case.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    titles: Vec<String>,
    federation: Option<String>,
}

impl Labels {
    /// The name in `GM Doe, John (USA)`, and its labels. Letter case tells `IM` from the surname Im,
    /// and its place tells the title in `GM Doe` from the initials in `Doe, GM`.
    pub fn split_off(text: &str) -> (String, Self) {
        let words: Vec<_> = text.split_whitespace().collect();
        let (mut name, mut labels) = (Vec::new(), Self::default());
        for (place, &word) in words.iter().enumerate() {
            let enclosed = word.strip_prefix(['(', '[']).and_then(|it| it.strip_suffix([')', ']']));
            let bare = enclosed.unwrap_or(word);
            let leads = name.is_empty() && place + 1 < words.len();
            let is_code = bare.len() == 3 && bare.bytes().all(|byte| byte.is_ascii_uppercase());
            if TITLES.contains(&bare) && (leads || name.len() >= 2) {
                labels.titles.push(bare.trim_end_matches('.').to_lowercase());
            } else if enclosed.is_some() && is_code && !name.is_empty() {
                labels.federation = Some(bare.to_lowercase());
            } else {
                name.push(word);
            }
        }
        (name.join(" "), labels)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.titles.iter().chain(&self.federation).map(String::as_str)
    }

    /// A player's title changes, but two federations may be there to tell namesakes apart.
    pub fn agree_with(&self, other: &Self) -> bool {
        let both = self.federation.as_ref().zip(other.federation.as_ref());
        both.is_none_or(|(one, other)| one == other)
    }
}

/// The usual spelling of a word that tells a son from his father, if this is one.
pub fn generation(word: &str) -> Option<&'static str> {
    match word {
        "jr" | "jnr" | "junior" => Some("jr"),
        "sr" | "snr" | "senior" => Some("sr"),
        _ => ["ii", "iii", "iv"].into_iter().find(|&numeral| numeral == word),
    }
}

/// `okelly, a.` for `o kelly, a.`, and nothing for a name with no particle.
pub fn with_particles_joined(text: &str) -> Option<String> {
    const GAPS: [char; 2] = [' ', '-'];
    let pieces = text.split_inclusive(GAPS).map(|piece| {
        piece.strip_suffix(GAPS).filter(|word| PARTICLES.contains(word)).unwrap_or(piece)
    });
    Some(pieces.collect::<String>()).filter(|joined| joined != text)
}
