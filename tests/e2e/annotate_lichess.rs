//! A review imports into a Lichess study as the game that was played.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use portcullis_engine::chess::{Game, Position, Variant};
use portcullis_engine::notation::pgn::{Item, Record};
use portcullis_engine::random::Random;

use crate::*;

/// A move in a study. The first of its continuations is the main line.
#[derive(Default)]
struct Node {
    name: String,
    comments: String,
    next: Vec<Node>,
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// A model of the import: the moves of the main line, and the comments on them. The parser takes a
/// move, its glyphs, its comments and its variations, and stops at anything else. The study merges
/// equal moves from one position.
pub fn import(pgn: &str) -> (Vec<String>, String) {
    let movetext = pgn.rsplit("\"]\n\n").next().unwrap();
    let spaced = ["{", "}", "(", ")"]
        .iter()
        .fold(movetext.to_owned(), |text, sign| text.replace(sign, &format!(" {sign} ")));
    let words = &mut spaced.split_whitespace().peekable();
    let mut root = Node { comments: comments(words), ..Node::default() };
    add_line(&mut root, words);
    let main_line = std::iter::successors(Some(&root), |node| node.next.first());
    let (moves, comments): (Vec<_>, String) =
        main_line.map(|node| (node.name.clone(), node.comments.as_str())).unzip();
    (moves[1..].to_vec(), comments)
}

fn comments(words: &mut Words) -> String {
    let mut text = String::new();
    while words.next_if_eq(&"{").is_some() {
        text.extend(words.by_ref().take_while(|&word| word != "}").flat_map(|word| [word, " "]));
    }
    text
}

fn add_line(parent: &mut Node, words: &mut Words) {
    words.next_if(|word| word.ends_with('.'));
    let Some(name) = words.next_if(|word| word.starts_with(char::is_alphabetic)) else { return };
    let index = parent.next.iter().position(|node| node.name == name).unwrap_or_else(|| {
        parent.next.push(Node { name: name.to_owned(), ..Node::default() });
        parent.next.len() - 1
    });
    while words.next_if(|word| word.starts_with('$')).is_some() {}
    parent.next[index].comments += &comments(words);
    let mut variations = Node::default();
    while words.next_if_eq(&"(").is_some() {
        comments(words);
        add_line(&mut variations, words);
        if words.next_if_eq(&")").is_none() {
            words.for_each(drop);
        }
    }
    add_line(&mut parent.next[index], words);
    merge(parent, variations);
}

fn merge(into: &mut Node, from: Node) {
    for node in from.next {
        match into.next.iter_mut().find(|known| known.name == node.name) {
            Some(known) => merge(known, node),
            None => into.next.push(node),
        }
    }
}

#[test]
fn the_model_merges_and_stops_as_lichess_does() {
    assert_eq!(import("1. e4 (1. e4 e5) *").0, ["e4", "e5"]);
    assert_eq!(
        import("1. e4 (1. d4) {Lost} (1. c4) 1... e5 *"),
        (vec!["e4".into()], String::new())
    );
}

/// Random moves with glyphs, comments and variations in any order. It often takes the first legal
/// move, so that variations repeat the game.
fn line(random: &mut Random, mut position: Position, plies: usize, depth: u32) -> Vec<Item> {
    let mut items = Vec::from_iter((random.below(9) == 0).then_some(Item::Glyph(142)));
    for _ in 0..plies {
        let legal = position.legal_moves();
        let choices = if random.below(3) == 0 { &legal[..] } else { &legal[..legal.len().min(1)] };
        let Some(&mv) = random.choose(choices) else { break };
        items.push(Item::Move(Some(mv)));
        for _ in 0..random.below(4) {
            items.push(match random.below(4) {
                0 => Item::Glyph(random.below(20) as u8),
                1 | 2 if depth > 0 => {
                    let plies = random.below(5);
                    Item::Variation(line(random, position, plies, depth - 1))
                }
                _ => Item::Comment(format!("note{}", random.below(1 << 30))),
            });
        }
        position = position.after(mv);
    }
    items
}

#[test]
fn no_review_changes_the_moves_that_are_imported() {
    let random = &mut Random::new(1);
    let mut records = vec![Record::of(&Game::default(), Variant::Standard); 150];
    for record in &mut records {
        let plies = 1 + random.below(14);
        record.items = line(random, record.start, plies, 2);
    }
    let mut file: String = records.iter().map(ToString::to_string).collect();
    // A person's own variation may repeat the game and go on, and then Lichess adds it to the game.
    records.iter_mut().for_each(Record::make_portable);
    for options in [&["200"][..], &["20", "--variations"], &["20"]] {
        file = run(&[&["annotate", "-", "--nodes"], options].concat(), &file).out;
        let games: Vec<_> = file.split("[Event").skip(1).collect();
        assert_eq!(games.len(), records.len());
        assert!(file.contains("The refutation.") && file.contains("Refutation:"));
        for (game, record) in games.iter().zip(&records) {
            let (moves, comments) = import(game);
            assert_eq!(moves, import(&record.to_string()).0, "{game}");
            assert_eq!(comments.matches("Portcullis review.").count(), 1, "{game}");
            let mut notes = record.items.iter().filter_map(Item::comment);
            assert!(notes.all(|note| comments.contains(note)), "{game}");
            assert_eq!(game.matches("note").count(), record.to_string().matches("note").count());
        }
    }
}
