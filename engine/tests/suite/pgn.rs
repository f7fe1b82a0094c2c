use portcullis_engine::notation::pgn::{Damaged, Item, Reader, Record};
use proptest::prelude::*;

use crate::*;

mod damaged;

const RICH: &str = "[Event \"A \\\"B\\\" \\\\ C\"]\n[White \"René\"]\n\n\
    {Before} 1. e4 $1 {One [%clk 0:05:00]} 1... e5 (1... c5 2. Nf3 (2. -- d5) $14)\n2. Nf3 1-0\n\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, Damaged>> {
    Reader::new(bytes.as_ref()).map(Result::unwrap).collect()
}

#[test]
fn tags_comments_glyphs_and_variations_are_written_back_as_they_were() {
    let record = read(RICH).remove(0).unwrap();
    assert_eq!((record.tag("Event"), record.to_string().as_str()), (Some("A \"B\" \\ C"), RICH));
}

#[test]
fn encodings_line_ends_and_blank_lines_change_nothing() {
    let twice = RICH.repeat(2);
    for variant in [
        format!("\u{feff}{RICH}\u{feff}{RICH}\u{1a}").into_bytes(),
        twice.chars().map(|symbol| symbol as u8).collect(),
        twice.replace('\n', "\r\n").into_bytes(),
        twice.replace('\n', "\r").into_bytes(),
        twice.replace('\n', " ").into_bytes(),
        twice.replace('\n', "\n\n \n").into_bytes(),
        twice.replace(". ", ".").replace(" $1 ", "! ").replace("$14", "+=").into_bytes(),
    ] {
        assert_eq!(read(&variant), read(&twice), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn signs_attached_to_moves_are_kept_as_glyphs() {
    let text = read("[FEN \"4k3/P7/8/8/8/8/8/4K3 w\"] 1. a8(Q)+!+- Kd7= 2. Qb7+± Kd6?! \\$18 *")
        .remove(0)
        .unwrap()
        .to_string();
    assert!(text.contains("1. a8=Q+ $1 $18 Kd7 $10 2. Qb7+ $16 Kd6 $6 $18 *"), "{text}");
}

#[test]
fn games_are_told_apart_without_results_moves_or_event_tags() {
    for (text, plies) in [
        ("1. e4 {x}\n1. ... e5\n1. d4\n1.c4 c5", &[2, 1, 2][..]),
        ("[White \"A\"]\n[Black \"B\"]\n[White \"C\"]\n1. e4 *", &[0, 1]),
        ("1. e4 {unclosed\n[White \"B\"]\n1. d4 {fine} d5 *", &[2]),
    ] {
        assert_eq!(
            read(text)
                .iter()
                .flatten()
                .map(|record| record.game().history().len())
                .collect::<Vec<_>>(),
            plies,
            "{text}"
        );
    }
}

#[test]
fn a_careless_castling_field_does_not_make_a_game_chess960() {
    let can_castle = |tags: &str| {
        read(format!("{tags} [FEN \"4k3/8/8/8/8/8/8/R5K1 w KQkq\"] O-O-O *"))[0].is_ok()
    };
    assert!(!can_castle("") && can_castle("[Variant \"fischerandom\"]"));
}

#[test]
fn a_damaged_game_is_reported_and_its_neighbours_are_read() {
    for (moves, cause) in [
        ("1. e4 e4 *", "e4 is not legal"),
        ("1. e4 {never closed *", "never closed"),
        ("1. e4 (1. d4 *", "never closed"),
        (&format!("{}*", "[Tag \"\"] ".repeat(1000)), "more than 1000 tags"),
        ("[FEN \"8/8\"] *", "8 ranks"),
        ("[Variant \"Atomic\"] *", "Atomic"),
        ("[White \"cut", "a tag must look like"),
        (&"1. e4 (".repeat(300), "nested more than 200"),
    ] {
        let bad = format!("[Event \"Bad\"]\n{moves}\n");
        let [Ok(_), Err(damaged), Ok(_)] = &read(format!("{RICH}{bad}{RICH}"))[..] else {
            panic!("{moves}")
        };
        assert!(damaged.cause.contains(cause) && (8..=9).contains(&damaged.line), "{damaged}");
        assert_eq!(damaged.text, bad);
    }
}

#[test]
fn an_overlong_game_is_passed_on_in_parts() {
    let long = format!("1. e4 {{{}}} *\n", "x".repeat((8 << 20) + 99));
    let mut entries: Vec<_> =
        Reader::new(std::io::BufReader::new(format!("{long}{RICH}").as_bytes()))
            .map(Result::unwrap)
            .collect();
    assert!(entries.pop().unwrap().is_ok());
    let parts: Vec<_> = entries.into_iter().map(Result::unwrap_err).collect();
    assert_eq!(parts.iter().filter(|part| !part.is_continuation).count(), 1);
    assert!(parts.len() > 1 && parts.into_iter().map(|part| part.text).collect::<String>() == long);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_text_breaks_out_of_a_tag_or_comment(seed: u64, text in "([\\]\\[{}\"\\\\;% \n\r]|Event|1-0|xxxxxxxxx|\\PC){0,60}") {
        let game = random_game(seed, 30);
        let mut record = Record::of(&game, Variant::Chess960);
        record.set_tag("White", &text);
        record.items.insert(1, Item::Comment(text.clone()));
        let [Ok(again)] = &read(record.to_string())[..] else { panic!("{record}") };
        prop_assert_eq!(again.game(), game);
        prop_assert_eq!(again.tag("White").unwrap(), text.replace(char::is_control, " "));
    }

    #[test]
    fn a_mangled_file_yields_only_games_that_survive_being_written(edits in prop::collection::vec((0..2 * RICH.len(), any::<u8>()), 1..4)) {
        let mut bytes = RICH.repeat(2).into_bytes();
        edits.into_iter().for_each(|(index, byte)| bytes[index] = byte);
        for record in Reader::new(&bytes[..]).flatten().flatten() {
            prop_assert_eq!(read(record.to_string()).remove(0).unwrap().game(), record.game());
        }
    }

    #[test]
    fn saving_again_changes_nothing_whatever_a_comment_holds(text in "([\\[\\]%{};x \0\t\n\r\u{85}\u{a0}]|\\PC){0,120}") {
        let mut record = Record::of(&game(START, "e4"), Variant::Standard);
        record.items.push(Item::Comment(text));
        let written = record.to_string();
        let copies: Vec<_> = Reader::new(written.as_bytes()).map(|entry| entry.unwrap().unwrap().to_string()).collect();
        prop_assert_eq!(copies, [written]);
    }
}

#[test]
fn a_control_character_anywhere_in_a_fen_tag_means_the_same_after_saving() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w Q - 7 20";
    for (index, control) in
        (0..=fen.len()).flat_map(|index| ['\0', '\t', '\x7f', '\u{85}'].map(|c| (index, c)))
    {
        for record in read(format!("[FEN \"{}{control}{}\"]\n*", &fen[..index], &fen[index..]))
            .into_iter()
            .flatten()
        {
            assert_eq!(
                read(record.to_string()).remove(0).unwrap().start,
                record.start,
                "{control:?} at {index}"
            );
        }
    }
}

#[test]
fn however_a_repeated_tag_is_disguised_one_game_is_never_saved_as_two() {
    for between in ["", "1", "%{\n", " % {\n", "\u{a0}", "{}", "e.p. "] {
        for tag in ["[Name \"b\"]", "[Name \"b\"\n]", "[\nName \"b\"]", "[Name\n\"b\"]"] {
            let entries = read(format!("[Name \"a\"]{between}{tag}\n*"));
            assert!(!entries.is_empty());
            for record in entries.into_iter().flatten() {
                assert_eq!(read(record.to_string()).len(), 1, "{between:?} {tag:?}");
            }
        }
    }
}
