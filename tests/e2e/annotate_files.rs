//! What `annotate` does to the user's files.

use std::fs::{self, File};

use crate::*;

pub fn annotate(input: &str, output: &str, more: &[&str]) -> Run {
    run(&[&["annotate", input, "--nodes", "50", "--output", output], more].concat(), "")
}

pub fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn in_place_every_game_and_all_the_text_between_them_stays() {
    let scratch = Scratch::new();
    let text = "Club games, 2020\r\n\r\n1. e4 e5 1-0\n\n\u{a0}\n\n; Round two\n[White \"B\"]\n1. d4 0-1\n{Mine}\n\n1. c4 *\nThe end";
    let path = scratch.write("games.pgn", text);
    let result = annotate(&path, &path, &[]);
    assert!(result.succeeded && result.err.contains("'Club games, 2020'"), "{}", result.err);
    let reviewed = scratch.read("games.pgn");
    assert_in_order(
        &reviewed,
        &[
            "Club games, 2020",
            "1. e4",
            "1-0",
            "; Round two",
            "[White",
            "{Mine}",
            "0-1",
            "1. c4",
            "*",
            "The end",
        ],
    );
    assert!(annotate(&path, &path, &[]).succeeded);
    assert_eq!(scratch.read("games.pgn"), reviewed);
    assert_eq!(names(&scratch), ["games.pgn"]);
}

#[test]
fn an_output_that_held_anything_else_is_kept_as_a_backup() {
    let scratch = Scratch::new();
    let input = scratch.write("a.pgn", "1. e4 *");
    for (old, backup) in [("1. e4 *\n1. d4 *", "b.pgn.bak"), ("A letter", "b.pgn.2.bak")] {
        let result = annotate(&input, &scratch.write("b.pgn", old), &[]);
        assert!(result.succeeded && result.err.contains(backup), "{}", result.err);
        assert_eq!(scratch.read(backup), old);
        assert!(scratch.read("b.pgn").starts_with("1. e4 {"));
    }
    assert_eq!(annotate(&input, &scratch.path("b.pgn"), &[]).err, "");
    assert_eq!(names(&scratch).len(), 4);
}

#[test]
fn a_file_is_not_fed_its_own_review() {
    let scratch = Scratch::new();
    let path = scratch.write("games.pgn", "1. e4 *\n");
    let appending = File::options().append(true).open(&path).unwrap();
    let result = finish(portcullis(&["annotate", &path, "--nodes", "50"]).stdout(appending), "");
    assert!(!result.succeeded && result.err.contains("being read"), "{}", result.err);
    assert_eq!(scratch.read("games.pgn"), "1. e4 *\n");
}

#[test]
fn an_interrupted_review_leaves_no_draft() {
    let scratch = Scratch::new();
    let mut child =
        portcullis(&["annotate", "-", "--output", &scratch.path("out.pgn")]).spawn().unwrap();
    // More than a pipe holds, so that the review has begun when this returns.
    child.stdin.as_mut().unwrap().write_all(&[b'\n'; 1 << 20]).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(names(&scratch), [""; 0]);
}

#[test]
fn the_encoding_is_guessed_aloud_or_named() {
    let game = b"[White \"\xc1\xe5\xf0\xb8\xe7\xe0\"]\n1. e4 {\xd5\xee\xf0\xee\xf8\xe8\xe9 \xf5\xee\xe4} *";
    let review = |more: &[&str]| run(&[&["annotate", "-", "--nodes", "50"], more].concat(), game);
    let guessed = review(&[]);
    assert!(guessed.out.contains("Берёза") && guessed.err.contains("windows-1251"));
    assert!(review(&["--encoding", "latin1"]).out.contains("Áåð¸çà"));
    assert!(review(&["--encoding", "klingon"]).err.contains("name an encoding"));
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_permissions_are_ordinary_or_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let mode = |name| fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777;
    let input = scratch.write("a.pgn", "1. e4 *");
    symlink("real.pgn", scratch.path("link.pgn")).unwrap();
    assert!(annotate(&input, &scratch.path("link.pgn"), &[]).succeeded);
    assert_eq!(mode("real.pgn"), mode("a.pgn"));
    fs::set_permissions(scratch.path("real.pgn"), fs::Permissions::from_mode(0o640)).unwrap();
    assert!(annotate(&input, &scratch.path("link.pgn"), &[]).succeeded);
    assert_eq!(mode("real.pgn"), 0o640);
    assert!(fs::symlink_metadata(scratch.path("link.pgn")).unwrap().is_symlink());
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_read_once() {
    use std::os::unix::fs::symlink;
    let (games, elsewhere) = (Scratch::new(), Scratch::new());
    elsewhere.write("a.pgn", "1. e4 *");
    for (target, name) in [(elsewhere.path(""), "one"), (elsewhere.path(""), "two")] {
        symlink(target, games.path(name)).unwrap();
    }
    symlink(games.path(""), elsewhere.path("back")).unwrap();
    symlink("nowhere", games.path(".#a.pgn")).unwrap();
    let Run { succeeded, out, err, .. } = run(&["annotate", &games.path(""), "--nodes", "50"], "");
    assert_eq!((succeeded, out.matches("1. e4").count(), err.as_str()), (true, 1, ""));
}

#[test]
fn notes_that_were_added_to_an_earlier_output_are_kept_in_a_backup() {
    let scratch = Scratch::new();
    let (input, output) = (scratch.write("a.pgn", "1. e4 e5 2. Nf3 *"), scratch.path("b.pgn"));
    let edits = [
        ("e5", "e5 {Solid}"),
        ("e5", "e5 (1... c5)"),
        ("e5", "e5 $14"),
        ("]}", "] Mine}"),
        ("[%eval ", "[%eval 1"),
        ("White: accuracy", "White: my accuracy"),
        ("*", "1-0"),
        ("1. e4", "[Round \"3\"] 1. e4"),
    ];
    for (old, new) in edits {
        assert_eq!(annotate(&input, &output, &[]).err, "");
        let edited = scratch.read("b.pgn").replace('\n', " ").replacen(old, new, 1);
        scratch.write("b.pgn", &edited);
        assert!(annotate(&input, &output, &[]).err.contains("b.pgn.bak"), "{edited}");
        assert_eq!(scratch.read("b.pgn.bak"), edited);
        fs::remove_file(scratch.path("b.pgn.bak")).unwrap();
    }
}

#[test]
fn in_place_whatever_is_respelt_is_kept_in_a_backup() {
    for text in [
        "1. e4 {a {b} c} *",
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 *",
        "[pgn x=1]1. e4[/pgn]",
        "1. e4 e5 7. d4 *",
    ] {
        let scratch = Scratch::new();
        let path = scratch.write("a.pgn", text);
        assert!(annotate(&path, &path, &[]).err.contains("a.pgn.bak"), "{text}");
        assert_eq!(scratch.read("a.pgn.bak"), text);
    }
}

#[test]
fn a_file_that_is_saved_during_the_review_is_left_alone() {
    let scratch = Scratch::new();
    let path = scratch.write("games.pgn", "1. e4 *");
    let arguments = ["annotate", &path, "-", "--nodes", "50", "--output", &path];
    let mut child = portcullis(&arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // More than a pipe holds, so that the file has been read when this returns.
    stdin.write_all(&[&b"1. d4 *"[..], &[b'\n'; 1 << 20]].concat()).unwrap();
    scratch.write("games.pgn", "1. e4 {Just thought of this} *");
    drop(stdin);
    let result = child.wait_with_output().unwrap();
    assert!(!result.status.success());
    assert!(String::from_utf8_lossy(&result.stderr).contains("games.pgn.new"));
    assert_eq!(scratch.read("games.pgn"), "1. e4 {Just thought of this} *");
    assert!(scratch.read("games.pgn.new").starts_with("1. e4 {[%eval"));
}

#[test]
fn files_and_folders_are_read_in_order_and_once_and_a_bad_one_costs_only_itself() {
    let scratch = Scratch::new();
    for folder in ["club/2024", "empty"] {
        fs::create_dir_all(scratch.path(folder)).unwrap();
    }
    let first = scratch.write("club/b.PGN", "1. e4 *");
    for (name, text) in [
        ("2024/a.pgn", "1. d4 *"),
        ("c.pgn", "1. c4 *"),
        (".d.pgn", "1. f4 *"),
        ("e.txt", "1. g4 *"),
    ] {
        scratch.write(&format!("club/{name}"), text);
    }
    let (club, output) = (scratch.path("club"), scratch.path("club/all.pgn"));
    let check = || {
        let all = scratch.read("club/all.pgn");
        assert_in_order(&all, &["1. e4 {", "1. d4 {", "1. c4 {"]);
        assert_eq!(all.matches('*').count(), 3, "{all}");
    };
    assert!(annotate(&first, &output, &[&club]).succeeded);
    check();
    let binary = scratch.write("binary.pgn", b"PK\x03\x04\0\0");
    let result = annotate(
        &first,
        &output,
        &[&scratch.path("empty"), &scratch.path("gone.pgn"), &binary, &club],
    );
    assert!(!result.succeeded);
    assert_in_order(
        &result.err,
        &["empty holds no .pgn file", "cannot read", "gone.pgn", "binary.pgn", "zero bytes"],
    );
    check();
}
