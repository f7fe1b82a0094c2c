//! PGN as people save it, rather than as the standard has it.

use portcullis_engine::chess::MAX_GAME_PLIES;
use portcullis_engine::notation::pgn::{Entry, Reader};
use portcullis_engine::notation::{Encoding, decode};
use proptest::prelude::*;

use crate::*;

/// Each entry, with the bytes that it came from if they are UTF-8. Binary input has none.
fn entries(input: &[u8]) -> Vec<(Entry, &[u8])> {
    let mut reader = Reader::new(input);
    let mut entries = Vec::new();
    let mut start = 0;
    while let Ok(Some(entry)) = reader.next_entry() {
        let end = reader.bytes_read() as usize;
        entries.push((entry, input.get(start..end).unwrap_or_default()));
        start = end;
    }
    entries
}

/// Each entry on one line: a game as it is written, `text: ...` or `error: ...`.
fn outline(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |(entry, _)| match entry {
        Entry::Game(record) => record.to_string(),
        Entry::Text(text) => format!("text: {text}"),
        Entry::Damaged(damaged) => format!("error: {damaged}"),
    };
    let flatten = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    entries(input.as_ref()).into_iter().map(describe).map(flatten).collect()
}

#[track_caller]
fn check(cases: &[(&str, &[&str])]) {
    for (input, expected) in cases {
        assert_eq!(outline(input), *expected, "{input:?}");
    }
}

fn encode(text: &str, label: &str) -> Vec<u8> {
    Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into_owned()
}

#[test]
fn no_blank_line_of_any_kind_ends_the_file() {
    for blank in ["\u{a0}", "\u{3000}", "\u{200b}", "\u{feff}", "\x0b", "\x0c", "\x1a", "\u{85}"] {
        let input = format!("1. e4 1-0\n\n{blank}\n\n[White \"B\"]\n1.{blank}d4 0-1\n{blank}");
        check(&[(&input, &["1. e4 1-0", "[White \"B\"] 1. d4 0-1"])]);
    }
}

#[test]
fn text_between_games_is_kept_and_is_no_game() {
    check(&[
        ("My games, 2020\n\n[White \"A\"] *", &["text: My games, 2020", "[White \"A\"] *"]),
        ("1. 2020 2. 2021", &["text: 1. 2020 2. 2021"]),
        ("2020\n\n1. e4 *", &["text: 2020", "1. e4 *"]),
        ("12.03.2020\n=======\n1. e4 *", &["text: 12.03.2020 =======", "1. e4 *"]),
        ("The 1.e4 repertoire\n1. e4 *", &["text: The 1.e4 repertoire", "1. e4 *"]),
        ("1. Ash - Birch 1-0\n1. e4 *", &["text: 1. Ash - Birch 1-0", "1. e4 *"]),
        ("1. e4\n\nRound 2\n(Sunday)\n\n1. d4", &["1. e4 *", "text: Round 2 (Sunday)", "1. d4 *"]),
        ("1. e4 1-0 1-0\n-----\n1. d4", &["1. e4 1-0", "text: 1-0 -----", "1. d4 *"]),
        ("[see below]\n[White \"A\"] *", &["text: [see below]", "[White \"A\"] *"]),
        ("[pgn] 1. e4 d5 [/pgn]", &["1. e4 d5 *"]),
        ("Look: [PGN]1. e4[/PGN] Good?", &["text: Look:", "1. e4 *", "text: Good?"]),
    ]);
}

#[test]
fn a_note_stays_with_its_own_game() {
    check(&[
        ("1. e4 1-0\n\n{Mine}\n\n[White \"B\"] *", &["1. e4 {Mine} 1-0", "[White \"B\"] *"]),
        ("1. e4 1-0 ; Mine\n\n{The end}\n", &["1. e4 {Mine} {The end} 1-0"]),
        ("1. e4 1-0\n\n{Yours} 1. d4 *", &["1. e4 1-0", "{Yours} 1. d4 *"]),
        ("1. e4\n; Yours\n[White \"B\"] *", &["1. e4 *", "text: ; Yours", "[White \"B\"] *"]),
        ("1. e4\n; Mine\ne5 (3) 0.5 *", &["1. e4 {Mine} 1... e5 ({3}) {0.5} *"]),
    ]);
}

#[test]
fn games_are_neither_joined_nor_split() {
    check(&[
        ("1 e4 e5 2 Nf3\n\n1 d4 d5", &["1. e4 e5 2. Nf3 *", "1. d4 d5 *"]),
        ("e4 e5\n1. d4", &["1. e4 e5 *", "1. d4 *"]),
        ("1 e4 {x}\n1 ... e5", &["1. e4 {x} 1... e5 *"]),
        (
            "1. e4 e5 1/2 - 1/2\n1. d4 1 – 0\n1. c4 ½:½",
            &["1. e4 e5 1/2-1/2", "1. d4 1-0", "1. c4 1/2-1/2"],
        ),
        (
            "[White \"A\"]\n\n[Site \"?\"]\n[White \"B\"] *",
            &["[White \"A\"] *", "[Site \"?\"] [White \"B\"] *"],
        ),
        (
            "1. e4 e5 * 2. Nf3 Nc6",
            &[
                "1. e4 e5 *",
                "error: line 1: the game begins at move 2, with no FEN tag to say from where",
            ],
        ),
        ("1. P-K4 P-K4 2. N-KB3", &["error: line 1: 'P-K4' is not a move"]),
        ("1. e4\n\nand then\n\n1... e5", &["error: line 3: 'and' is not a move"]),
    ]);
}

#[test]
fn a_forfeit_is_a_result_and_no_move_or_glyph() {
    for (sign, result) in
        [("0-0", "*"), ("+--", "1-0"), ("+/-", "1-0"), ("--+", "0-1"), ("-:+", "0-1")]
    {
        let tag = format!("[Result \"{sign}\"]");
        check(&[(
            &format!("{tag}\n\n{sign}\n\n1. d4 *"),
            &[&format!("{tag} {result}"), "1. d4 *"],
        )]);
    }
    let ready = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7";
    check(&[
        (&format!("[Result \"0-0\"] {ready} 0-0"), &[&format!("[Result \"0-0\"] {ready} *")]),
        (
            &format!("[Result \"0-0\"] {ready} 4. 0-0 0-0 0-0"),
            &[&format!("[Result \"0-0\"] {ready} 4. O-O O-O *")],
        ),
        (&format!("{ready} 0-0 +/-"), &[&format!("{ready} 4. O-O $16 *")]),
    ]);
}

#[test]
fn loose_tags_signs_and_comments_are_read() {
    let fen = "8/5k2/8/3P4/8/8/4K3/8 w - - 0 1";
    check(&[
        (
            &format!("[FEN {fen}]\n[White “Ash”]\n1. Ke3"),
            &[&format!("[FEN \"{fen}\"] [White \"Ash\"] 1. Ke3 *")],
        ),
        (
            "1. e4!?→ e5⇆ 2. ⌓Nf3 d6?!±→ 3. <> Nf6↑",
            &["1. e4 $5 $40 e5 $133 $142 2. Nf3 d6 $6 $16 $40 3. -- Nf6 $37 *"],
        ),
        ("1. e4 {a {b} c {d} } e5 {e}", &["1. e4 {a (b) c (d)} 1... e5 {e} *"]),
        ("1. e4 {a { b} e5 {c} ; :}", &["1. e4 {a { b} 1... e5 {c} {:)} *"]),
    ]);
}

#[test]
fn paragraph_breaks_in_comments_are_kept() {
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let input = "1. e4 {One\ntwo.\n \n\nThree.} *".replace('\n', line_end);
        let record = Reader::new(input.as_bytes()).next().unwrap().unwrap().unwrap();
        assert_eq!(record.to_string(), "1. e4 {One two.\n\nThree.} *\n\n");
    }
}

#[test]
fn a_variation_goes_on_from_the_last_move_if_its_number_says_so() {
    check(&[
        ("1. e4 (1... e5 2. Nf3)", &["1. e4 (1. e4 e5 2. Nf3) *"]),
        ("1. e4 e5 ({Then} 2. d4) (1... c5)", &["1. e4 e5 (1... e5 {Then} 2. d4) (1... c5) *"]),
        ("1. e4 (1... d4)", &["1. e4 (1. d4) *"]),
        (
            "[FEN \"4k3/8/8/8/R7/7r/8/4K3 w\"] 30. Kd1 (30... Rh4)",
            &["[FEN \"4k3/8/8/8/R7/7r/8/4K3 w\"] 1. Kd1 (1. Kd1 Rh4) *"],
        ),
    ]);
}

#[test]
fn other_languages_are_read_where_the_game_has_one_meaning() {
    let english: &[&str] = &["1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 4. Ke2 *"];
    check(&[
        ("1. e4 e5 2. Sf3 Sc6 3. Lc4 De7 4. Ke2", english),
        ("1. e4 e5 2. Cf3 Cc6 3. Fc4 De7 4. Re2", english),
        ("1. e4 e5 2. Pf3 Pc6 3. Lc4 De7 4. Ke2", english),
        ("1. е4 е5 2. Кf3 Кс6 3. Сс4 Фе7 4. Кре2", english),
    ]);
    for (input, cause) in [
        ("1. e4 e5 2. Se2", "could be German or Czech"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lc5", "as German, Bc5 is not legal"),
        ("1. e4 e5 2. Re2", "Re2 is not legal"),
    ] {
        assert!(outline(input)[0].contains(cause), "{:?}", outline(input));
    }
}

#[test]
fn in_one_letter_case_the_rest_of_the_game_tells_a_pawn_from_a_bishop() {
    let opening = "1. d4 e6 2. Nc3 Bb4 3. Bd2 Bxc3";
    for change_case in [str::to_lowercase, str::to_uppercase] {
        for ending in ["4. Bxc3 a6 5. b3 *", "4. bxc3 a6 5. c4 *"] {
            let game = format!("{opening} {ending}");
            check(&[(&change_case(&game), &[&game])]);
        }
        let unsettled = outline(change_case(&format!("{opening} 4. Bxc3 a6")));
        assert!(unsettled[0].ends_with("could be bxc3 or Bxc3"), "{unsettled:?}");
    }
}

#[test]
fn a_legacy_encoding_is_guessed_aloud_or_named() {
    for (label, white, note) in [
        ("windows-1251", "Берёза", "Хороший ход"),
        ("KOI8-U", "Берёза", "Хороший ход"),
        ("windows-1250", "Dvořák, Jiří", "Bílý má lepší věž"),
        ("Shift_JIS", "山田", "この表の手は良い手です"),
        ("windows-1252", "Sämisch", "Weiß steht besser"),
    ] {
        let text = format!("[White \"{white}\"]\n\n1. e4 {{{note}}} *\n\n");
        let bytes = encode(&text, label);
        for named in [None, Encoding::for_label(label.as_bytes())] {
            let mut reader = Reader::with_encoding(&bytes[..], named);
            assert_eq!(reader.next().unwrap().unwrap().unwrap().to_string(), text);
            let is_told = reader.encoding_warning().map(|warning| warning.ends_with(label));
            assert_eq!(is_told, named.is_none().then_some(true), "{label}");
        }
    }
}

#[test]
fn a_named_encoding_gives_way_to_a_byte_order_mark_and_to_utf_8() {
    let text = "[White \"Берёза\"]\n\n1. e4 *\n\n";
    let marked = format!("\u{feff}{text}");
    let wide =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 4] = [
        wide(&marked, u16::to_be_bytes),
        wide(&marked, u16::to_le_bytes),
        marked.clone().into(),
        text.into(),
    ];
    let labels = ["utf-16", "utf-16be", "utf-8", "windows-1251", "iso-2022-jp"];
    let unmarked = (wide(text, u16::to_be_bytes), "utf-16be");
    let cases = files.iter().flat_map(|file| labels.map(|label| (file.clone(), label)));
    for (file, label) in cases.chain([unmarked]) {
        let mut reader = Reader::with_encoding(&file[..], Encoding::for_label(label.as_bytes()));
        assert_eq!(reader.next().unwrap().unwrap().unwrap().to_string(), text, "{label}");
    }
}

#[test]
fn utf_16_is_read_and_utf_8_stays_itself_among_other_encodings() {
    let text = "\u{feff}[White \"Берёза\"]\r\n1. e4 *\r\n";
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(outline(&bytes), outline(text));
        assert_eq!(decode(&bytes), text[3..]);
        let refusal = Reader::new(&bytes[2..]).next_entry().unwrap_err();
        assert!(refusal.to_string().contains("UTF-16"));
    }
    let pasted = [text.as_bytes(), b"[White \"Ren\xe9\"] *"].concat();
    assert_eq!(outline(pasted), ["[White \"Берёза\"] 1. e4 *", "[White \"René\"] *"]);
}

#[test]
fn a_game_longer_than_the_rules_allow_is_refused() {
    let longest = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_GAME_PLIES / 4);
    assert!(outline(&longest)[0].starts_with("1. Nf3"));
    assert!(outline(longest + "e4")[0].contains("more than 17700 plies"));
}

#[test]
fn letter_case_in_a_tag_name_makes_no_second_tag_and_any_name_for_chess960_is_known() {
    let input = "[result \"*\"] [variant \"Fischer Random\"] *";
    let mut record = Reader::new(input.as_bytes()).next().unwrap().unwrap().unwrap();
    record.finish(None);
    assert_eq!((record.tags.len(), record.tag("Result")), (2, Some("1/2-1/2")));
    assert_eq!(record.variant(), Variant::Chess960);
}

#[test]
fn a_long_file_reads_as_its_parts_do_wherever_the_blocks_end() {
    let part =
        "Round\r\n\r\n[White \"René\"]\r\n1. e4 {a\r\n{b} } 1-0 [White \"é\"] 1. e5 *\r\n\r\n";
    let input = part.repeat(3000);
    let found = entries(input.as_bytes());
    assert_eq!(found.len(), 9000);
    assert!(found.iter().zip(&found[3..]).all(|(one, next)| one.1 == next.1));
    assert!(matches!(&found[8999].0, Entry::Damaged(damaged) if damaged.line == 6 * 3000 - 1));
}

/// Pieces of files, to be strung together at random. Only comments, tags and prose have a `y`.
const PIECES: &[&str] = &[
    "[White \"y\"]",
    "[Event y]",
    "[Site \"y",
    "[pgn]",
    "[/pgn]",
    "1. e4",
    "1 d4",
    "e5",
    "2. Nf3",
    "1...",
    "Sf6",
    "{y}",
    "{y",
    "}",
    "; y",
    "% y",
    "(",
    ")",
    "$1",
    "!?",
    "±",
    "1-0",
    "1/2 - 1/2",
    "0-0",
    "+/-",
    "*",
    "--",
    "2020",
    "my games",
    "é",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\u{a0}",
    "\u{feff}",
    "\x1a",
    "\0",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_byte_is_in_a_game_in_text_or_in_an_error(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..16)) {
        let input = pieces.join(" ");
        let found = entries(input.as_bytes());
        let taken: Vec<_> = found.iter().flat_map(|(_, bytes)| bytes.to_vec()).collect();
        let is_binary = input.contains('\0') && Reader::new(input.as_bytes()).any(|game| game.is_err());
        prop_assert!(taken == input.as_bytes() || is_binary);
        for (entry, bytes) in found {
            let source = str::from_utf8(bytes).unwrap();
            match entry {
                Entry::Game(record) => {
                    let written = record.to_string();
                    prop_assert_eq!(written.matches('y').count(), source.matches('y').count());
                    let copies = entries(written.as_bytes());
                    prop_assert!(matches!(&copies[..], [(Entry::Game(copy), _)] if copy.game() == record.game()));
                }
                Entry::Text(text) => prop_assert!(text == source),
                Entry::Damaged(damaged) => {
                    prop_assert_eq!(damaged.text, source);
                    let kept = damaged.readable.map_or(source.to_owned(), |record| record.to_string());
                    prop_assert_eq!(kept.matches('y').count(), source.matches('y').count());
                }
            }
        }
    }
}
