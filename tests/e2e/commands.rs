use crate::*;

#[test]
fn perft_counts_alike_on_the_command_line_with_threads_and_over_uci() {
    let alone = run(&["perft", "4"], "").out;
    assert!(alone.contains("e2e4: 13160\n") && alone.ends_with("Nodes searched: 197281\n"));
    assert_eq!(
        [&run(&["perft", "4", "--threads", "3"], "").out, &run(&[], "go perft 4\nquit").out],
        [&alone; 2]
    );
}

/// The instruction sets that this processor has, by the names of `PORTCULLIS_CPU`.
fn instruction_sets() -> Vec<&'static str> {
    #[cfg(target_arch = "x86_64")]
    let sets = [
        ("avx512", is_x86_feature_detected!("avx512vbmi2")),
        ("avx2", is_x86_feature_detected!("avx2")),
        ("sse4.2", is_x86_feature_detected!("sse4.2")),
        ("sse2", true),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let sets = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, true)];
    sets.into_iter().filter(|&(_, is_present)| is_present).map(|(name, _)| name).collect()
}

#[test]
fn bench_counts_the_same_nodes_with_every_instruction_set() {
    let mut counts = Vec::new();
    for set in instruction_sets() {
        let said = finish(portcullis(&["bench", "6"]).env("PORTCULLIS_CPU", set), "").out;
        assert_eq!(said.lines().next().unwrap(), format!("Instructions: {set}"));
        let (nodes, speed) = said.lines().last().unwrap().split_once(" nodes ").unwrap();
        assert!(speed.ends_with(" nps"), "{said}");
        counts.push(nodes.parse::<u64>().unwrap());
    }
    assert!(counts[0] > 0 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
}

#[test]
fn genfens_prints_the_same_openings_for_the_same_seed() {
    let scratch = Scratch::new();
    let book =
        scratch.write("my  book.epd", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - id \"pawns\";\n");
    let openings = |seed: &str, book: &str| {
        run(&[&format!("genfens 5 seed {seed} book {book} more words "), "quit"], "").out
    };
    let first = openings("18446744073709551615", "None");
    assert_eq!(
        first
            .lines()
            .filter(|line| line.starts_with("info string genfens ") && line.split(' ').count() == 9)
            .count(),
        5
    );
    assert!(first == openings("-1", "None") && first != openings("2", "None"));
    for path in [book.clone(), format!("\"{book}\"")] {
        let said = openings("1", &path);
        assert!(said.matches("info string genfens ").count() == 5 && !said.contains('Q'), "{said}");
    }
}

#[test]
fn a_bad_command_line_gets_a_sentence_and_a_failure() {
    for (arguments, cause) in [
        (&["perft", "3", "--fen", "8/8"][..], "8 ranks"),
        (&["perft", "deep"], "deep"),
        (&["play", "--clock", "soon"], "5+3"),
        (&["play", "--elo", "5"], "600"),
        (&["play", "--resume", "no such file"], "no such file"),
        (&["annotate", "no such file"], "no such file"),
        (&["annotate", "-"], "no game"),
    ] {
        let Run { succeeded, out, err, .. } = run(arguments, "");
        assert!(
            !succeeded && out.is_empty() && err.lines().next().unwrap().contains(cause),
            "{arguments:?}: {err}"
        );
    }
}
