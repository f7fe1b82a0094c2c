//! What users' files hold must be understood for ever. No expected value here may be changed.

use portcullis_coach::FaultKind;
use portcullis_coach::drill::{Deck, Grade, Selection};

use super::*;

#[test]
fn the_sealed_reviews_of_the_third_release_are_proved_and_replaced() {
    let plain = fixture("second-release/unreviewed.pgn");
    let stored = fixture("third-release/reviewed.pgn");
    assert_eq!(stored.len(), 2);
    for (stored, plain) in stored.iter().zip(&plain) {
        let notes = Notes::read(&record(stored));
        assert_eq!(notes.edition, Some(Edition::Sealed { nodes: 20_000 }));
        assert!(notes.is_certain && !notes.is_stale);
        assert_eq!(bare(stored), *plain);
        assert_eq!(reviewed(stored, 200), reviewed(plain, 200));
        assert!(keeps_notes_of(&record(&reviewed(stored, 200)), &record(stored)));
    }
}

#[test]
fn a_review_of_the_third_release_is_recalled_with_its_reasons_and_lines() {
    let review = Review::recall(&record(&fixture("third-release/reviewed.pgn")[1])).unwrap();
    let error = &review.plies[11];
    assert_eq!((error.label(), error.kind), ("6... Ng6?".into(), Some(FaultKind::Initiative)));
    assert_eq!(error.fault.as_ref().unwrap().to_string(), "It comes a move too soon.");
    let advice = error.advice.as_ref().unwrap().to_string();
    assert_eq!(advice, "exf4 was better: it takes the pawn first.");
    assert_eq!((error.better.len(), error.refutation.len()), (6, 6));
    assert_eq!(review.plies[7].refutation.len(), 6);
    assert_eq!(review.plies[20].label(), "11. Nd5+!");
    assert_eq!(review.key_moments(&Color::ALL), [11, 17]);
}

#[test]
fn every_fault_keeps_its_stored_name() {
    use FaultKind::*;
    let names = [
        ("AllowedMate", AllowedMate),
        ("MissedMate", MissedMate),
        ("HungPiece", HungPiece),
        ("HungPawn", HungPawn),
        ("IgnoredThreat", IgnoredThreat),
        ("AllowedFork", AllowedFork),
        ("AllowedPin", AllowedPin),
        ("AllowedDiscovery", AllowedDiscovery),
        ("TrappedPiece", TrappedPiece),
        ("LostMaterial", LostMaterial),
        ("MissedCapture", MissedCapture),
        ("MissedFork", MissedFork),
        ("MissedPin", MissedPin),
        ("MissedDiscovery", MissedDiscovery),
        ("MissedMaterial", MissedMaterial),
        ("Draw", Draw),
        ("PassedPawn", PassedPawn),
        ("Ending", Ending),
        ("KingSafety", KingSafety),
        ("MissedAttack", MissedAttack),
        ("Initiative", Initiative),
        ("Trade", Trade),
        ("PawnStructure", PawnStructure),
        ("Activity", Activity),
        ("Opening", Opening),
    ];
    assert_eq!(names.map(|(_, kind)| kind), FaultKind::ALL);
    for (name, kind) in names {
        assert_eq!(kind.stored_name(), name);
        let notes = Notes::read(&record(&format!("1. f3 {{[%pc ,0,811c9dc5,,,,{name}]}} *")));
        assert_eq!((notes.plies[0].kind, notes.others.len()), (Some(kind), 1));
    }
}

#[test]
fn a_review_of_a_move_that_was_then_corrected_is_stale_and_goes_with_its_lines() {
    let corrected = &fixture("cases/corrected.pgn")[0];
    let notes = Notes::read(&record(corrected));
    assert!(notes.is_stale && !notes.is_certain);
    assert!(Review::recall(&record(corrected)).is_none());
    let plain = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. d3 d6 *";
    assert_eq!(notes.others, record(plain).items);
    assert!(reviewed(corrected, 300).ends_with(&reviewed(plain, 300)));

    let noted =
        corrected.replace("(4. Bd3 d5", "(4. Bd3 {Odd} d5").replace("O-O O-O}", "O-O! O-O}");
    assert_in(&bare(&noted), "(4. Bd3 {Odd} 4... d5");
    assert_in(&bare(&noted), "6. O-O! O-O");
}

#[test]
fn any_corrected_move_makes_a_review_stale() {
    let game = "1. a3 e5 2. Nc3 Nf6 3. Ne4 Nc6 4. Ng5 Ng4 5. e3 Qxg5 *";
    let first = reviewed(game, 3000);
    assert!(!Notes::read(&record(&first)).is_stale);
    for (old, new) in [("1. a3", "1. h3"), ("1. a3", "1. d4"), ("1... e5", "1... e6")] {
        let corrected = first.replacen(old, new, 1);
        assert!(Notes::read(&record(&corrected)).is_stale, "{corrected}");
        assert_eq!(
            bare(&corrected),
            bare(&game.replacen(&old[old.len() - 2..], &new[new.len() - 2..], 1))
        );
    }
}

#[test]
fn the_drill_file_of_the_third_release_keeps_its_progress() {
    let stored = std::fs::read_to_string(fixture_path("third-release/puzzles.pgn")).unwrap();
    let date = |text: &str| text.parse().unwrap();
    let due = |deck: &Deck, today| deck.counts(&Selection::default(), today).due;
    let mut deck = Deck::read(&stored).unwrap();
    assert_eq!(
        (deck.to_string(), &deck.warnings, deck.players()),
        (stored.clone(), &vec![], vec!["A".into()])
    );
    assert_eq!(["2027-01-01", "2027-01-02"].map(|today| due(&deck, date(today))), [1, 2]);
    let failed = deck.puzzles().next().unwrap().clone();
    assert_eq!((failed.line().len(), failed.played().is_some()), (6, true));
    deck.grade(&failed, Grade::Solved, date("2027-01-02"));
    let (old, new) = (stored.lines(), deck.to_string());
    let changed: Vec<_> = new.lines().zip(old).filter(|(new, old)| new != old).collect();
    assert_eq!(changed.len(), 1);
    for part in ["[Drill \"due=", " last=2027-01-02 ", " tries=2 lapses=1\"]"] {
        assert_in(changed[0].0, part);
    }
}

#[test]
fn the_seals_of_the_moves_and_of_a_variation_keep_their_form() {
    let stored = "1. f3 {[%eval -0.79]} 1... e5 {[%eval -0.78]} (1... d5 {[%eval -0.54] [%pcv \
        d2eb0729]}) 2. Kf2 {[%eval -1.21]} {Portcullis review. White: accuracy 76%, 0 \
        inaccuracies, 0 mistakes, 0 blunders. Black: accuracy 100%, 0 inaccuracies, 0 \
        mistakes, 0 blunders. Opening: Barnes Opening: Hammerschlag (A00). Variations: 1 \
        checked, 0 inaccuracies, 0 mistakes, 0 blunders. [%portcullis \
        3000,34,335b4579,4e12c966,0.10] [%pcs AAu] [%pcb 2] [%pcg ac30f655]} *";
    let notes = Notes::read(&record(stored));
    assert!(notes.is_certain && !notes.is_stale);
    assert_eq!(
        Vec::from_iter(notes.plies.iter().map(|noted| noted.is_lossless)),
        [false, true, false]
    );
    assert_eq!(bare(stored), "1. f3 e5 (1... d5) 2. Kf2 *");
}

#[test]
fn a_puzzle_s_habit_and_its_deletion_keep_their_form() {
    let stored = "1. f3 {[%puzzle habit=Opening]} 1... e5 *";
    let deck = Deck::read(stored).unwrap();
    let puzzle = deck.puzzles().next().unwrap();
    assert_eq!((puzzle.habit(), puzzle.position().turn()), (Some("Opening"), Color::Black));
    let deleted = Deck::read(format!("[DrillDeleted \"2026-03-01\"]\n\n{stored}")).unwrap();
    assert!(deleted.has(puzzle.position()) && deleted.puzzles().next().is_none());
}
