//! Whether one record can take the place of another with nobody's notes lost.

use super::noted::split;
use super::reading::Notes;
use portcullis_engine::notation::pgn::{Item, Outcome, Record};

/// Whether `new` provably has all of `old`: its tags, moves and result, and every glyph, comment and
/// variation at its move. Only what a review wrote, and nobody has changed since, may be missing.
pub fn keeps_notes_of(new: &Record, old: &Record) -> bool {
    let is_same_game = new.start == old.start
        && Item::moves(&new.items).eq(Item::moves(&old.items))
        && (new.result == old.result || old.result == Outcome::Unknown);
    is_same_game && is_within(&old.tags, &new.tags, PartialEq::eq) && {
        let old = Notes::read(old);
        old.is_certain && keeps_line(&Notes::read(new).others, &old.others)
    }
}

fn keeps_line(new: &[Item], old: &[Item]) -> bool {
    let [(new_preface, new), (old_preface, old)] = [new, old].map(split);
    keeps_group(&new_preface, &old_preface)
        && new.len() >= old.len()
        && new.iter().zip(&old).all(|(new, old)| new[0] == old[0] && keeps_group(new, old))
}

fn keeps_group(new: &[Item], old: &[Item]) -> bool {
    let is_glyph = |item: &&Item| matches!(item, Item::Glyph(_));
    let [new_words, old_words] = [new, old]
        .map(|group| group.iter().filter_map(Item::comment).flat_map(str::split_whitespace));
    let [new_lines, old_lines] = [new, old].map(|group| group.iter().filter_map(Item::variation));
    is_within(old.iter().filter(is_glyph), new.iter().filter(is_glyph), PartialEq::eq)
        && is_within(old_words, new_words, PartialEq::eq)
        && is_within(old_lines, new_lines, |old, new| keeps_line(new, old))
}

/// Whether each of `old` has its match among `new`, in the same order.
fn is_within<'a, T: ?Sized + 'a>(
    old: impl IntoIterator<Item = &'a T>,
    new: impl IntoIterator<Item = &'a T>,
    matches: impl Fn(&T, &T) -> bool,
) -> bool {
    let mut new = new.into_iter();
    old.into_iter().all(|old| new.any(|new| matches(old, new)))
}
