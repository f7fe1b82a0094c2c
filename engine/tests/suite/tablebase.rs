use std::fs;
use std::path::Path;

use portcullis_engine::chess::{Color, Ending};
use portcullis_engine::search::{Report, Score};

use crate::*;

const BISHOP_AND_KNIGHT: &str = "8/8/8/3k4/8/8/8/KBN5 w - -";

fn with_tables(folders: &[&Path]) -> (Player, Vec<String>) {
    let mut player = player();
    let notes =
        player.settings.tablebase.open(std::env::join_paths(folders).unwrap().to_str().unwrap());
    (player, notes)
}

fn expert() -> Player {
    with_tables(&[&data("syzygy"), &data("syzygy/wdl5")]).0
}

#[test]
fn missing_folders_and_junk_tables_are_named_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [7; 81]).unwrap();
    let (mut player, notes) = with_tables(&[&folder.path().join("absent"), folder.path()]);
    assert!(
        notes[0].contains("absent")
            && notes[1].contains("KRvK.rtbw")
            && notes[2].starts_with("found 1 WDL and 0 DTZ")
    );
    let start = game("7k/8/6K1/8/8/8/8/1Q6 w", "");
    let mut reports = Vec::new();
    for _ in 0..2 {
        let analysis =
            player.think(&start, &depth(4), Purpose::Play, &Control::default(), &mut |report| {
                reports.push(report)
            });
        assert_eq!(analysis.score().mate_in_moves(), Some(1));
    }
    assert_eq!(
        reports
            .iter()
            .filter(|report| matches!(report, Report::Note(text) if text.contains("KQvK.rtbw")))
            .count(),
        1
    );
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn the_hardest_wins_are_converted_with_almost_no_search() {
    for start in [BISHOP_AND_KNIGHT, "8/8/8/3kr3/8/8/8/K1Q5 w", "8/8/8/3k4/8/8/8/K6R w - - 66 90"] {
        let ending = play_out(game(start, ""), &mut [expert(), expert()], &depth(1)).ending();
        assert_eq!(ending, Some(Ending::Checkmate { winner: Color::White }), "{start}");
    }
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn a_win_that_the_fifty_move_rule_spoils_is_zero_unless_the_rule_is_off() {
    for start in [&format!("{BISHOP_AND_KNIGHT} 80 90"), "8/8/8/8/8/8/1n5B/2K1N2k w - - 0 1"] {
        let mut player = expert();
        assert_eq!(think(&mut player, &game(start, ""), &depth(4)).score(), Score::ZERO, "{start}");
        player.settings.tablebase.fifty_move_rule = false;
        assert!(
            think(&mut player, &game(start, ""), &depth(4)).score().centipawns() > 19_000,
            "{start}"
        );
    }
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn the_search_probes_its_way_into_a_won_ending() {
    let analysis = think(&mut expert(), &game("8/8/8/3k4/8/p7/1r6/KBN5 w", ""), &depth(8));
    assert!(analysis.tablebase_hits > 0);
    assert!(
        think(&mut expert(), &game("8/8/8/3k4/8/8/1r6/KBN5 w", ""), &depth(6)).score().centipawns()
            > 19_000
    );
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn without_dtz_or_with_tables_cut_short_a_win_is_still_won() {
    for (name, length) in [("KRvK.rtbw", usize::MAX), ("KRvK.rtbw", 144), ("KRvK.rtbz", 1040)] {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(data("syzygy/KRvK.rtbw"), folder.path().join("KRvK.rtbw")).unwrap();
        let whole = fs::read(data("syzygy").join(name)).unwrap();
        fs::remove_file(folder.path().join(name)).ok();
        fs::write(folder.path().join(name), &whole[..length.min(whole.len())]).unwrap();
        let limits = Limits::to_nodes(30_000);
        let finished = play_out(
            game("8/8/8/3k4/8/8/8/K6R w", ""),
            &mut [with_tables(&[folder.path()]).0, expert()],
            &limits,
        );
        assert_eq!(
            finished.ending(),
            Some(Ending::Checkmate { winner: Color::White }),
            "{name} of {length} bytes"
        );
    }
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn in_a_drawn_ending_it_keeps_its_material() {
    let start = game("8/8/4b3/3k4/8/8/8/K6R w", "");
    let finished = play_out(start, &mut [expert(), expert()], &depth(4));
    assert!(
        finished.ending().unwrap().winner().is_none()
            && finished.history()[20].0.occupied().len() == 4
    );
}

#[test]
#[ignore = "needs PORTCULLIS_TEST_DATA"]
fn without_dtz_a_loser_still_runs_for_the_fifty_move_rule() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KQvKP.rtbw", "KQvK.rtbw", "KPvK.rtbw"] {
        fs::copy(data("syzygy").join(name), folder.path().join(name)).unwrap();
    }
    let start = game("8/k7/8/8/5P2/6K1/q7/8 w - - 96 90", "");
    assert_eq!(
        think(&mut with_tables(&[folder.path()]).0, &start, &depth(10)).score(),
        Score::ZERO
    );
}

#[test]
#[ignore = "needs outside data"]
fn a_result_from_the_tables_shows_as_certain() {
    for (fen, wdl) in [
        ("8/8/8/4kb2/8/8/8/R3K3 w", [0, 1000, 0]),
        (BISHOP_AND_KNIGHT, [1000, 0, 0]),
        ("8/8/8/3k4/8/8/8/KBN5 b", [0, 0, 1000]),
    ] {
        let start = game(fen, "");
        let analysis = think(&mut expert(), &start, &depth(4));
        assert_eq!(analysis.lines[0].wdl(start.position()), wdl, "{fen}");
    }
}
