//! The report as data, which a page draws.

use portcullis_coach::drill::candidates;
use portcullis_coach::report::{Filter, Habit, PlayerGame, Report, Subject, review_holds};
use portcullis_coach::{Coach, FaultKind, Review, Reviewer};
use portcullis_engine::chess::Color;
use portcullis_engine::notation::pgn::{Reader, Record};

const NODES: u64 = 4000;
const HUNG_KNIGHT: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nh4 Qxh4 0-1";
const FOOLS_MATE: &str = "f3 {[%eval -0.6]} e5 {[%eval -0.6]} g4 {[%eval #-1]} Qh4# 0-1";

/// Ann's games, the newest first.
fn records(movetexts: &[&str]) -> Vec<Record> {
    let game = |(age, moves): (usize, &&str)| {
        format!("[White \"Ann\"]\n[Date \"2026.03.{}\"]\n\n{moves}\n\n", 28 - age)
    };
    let text: String = movetexts.iter().enumerate().map(game).collect();
    Reader::new(text.as_bytes()).map(|record| record.unwrap().unwrap()).collect()
}

fn subject(records: &[Record]) -> Subject {
    Subject::choose(records, &[], &Filter::default()).unwrap()
}

#[test]
fn a_game_with_scores_but_no_reasons_waits_and_counts_for_nothing() {
    let mut subject = subject(&records(&[FOOLS_MATE, FOOLS_MATE]));
    subject.games.iter_mut().for_each(PlayerGame::trust);
    subject.games[0].analyse(NODES).unwrap();
    let report = Report::new(&subject);
    assert_eq!((&report.waiting[..], report.games.len()), (&[0][..], 1));
    assert!(report.to_string().contains("1 game waiting for a review"));
}

#[test]
fn a_habit_leads_to_its_positions_its_course_and_its_puzzles() {
    let mut subject = subject(&records(&[[HUNG_KNIGHT; 5], [FOOLS_MATE; 5]].concat()));
    subject.games.iter_mut().for_each(|game| drop(game.analyse(NODES).unwrap()));
    let report = Report::new(&subject);
    let hanging = Habit::Fault(FaultKind::HungPiece);

    let row = report.sections[0].rows.iter().find(|row| row.habit == Some(hanging)).unwrap();
    let example = serde_json::to_value(&row.examples[0]).unwrap();
    assert!(example["game"].as_u64().unwrap() < 5);
    assert_eq!((&example["ply"], &example["habit"]), (&8.into(), &"HungPiece".into()));
    assert_eq!(example["played"], serde_json::json!({"from": "f3", "to": "h4", "san": "Nh4"}));

    let place = report.habits.iter().position(|cost| cost.habit == hanging).unwrap();
    let course: Vec<_> =
        report.periods.iter().map(|period| period.habits[place].per_game).collect();
    assert_eq!(course, [0.0, 1.0]);
    assert!(report.games.iter().map(|game| game.game).eq((0..10).rev()));

    let puzzles = candidates(&subject, &report, Some(hanging));
    assert!(puzzles.len() == 5 && puzzles.iter().all(|puzzle| puzzle.habit() == Some(hanging)));
    assert!(candidates(&subject, &report, None).len() > 5);
}

#[test]
fn a_habit_of_allowing_mates_has_puzzles_though_many_moves_avoid_them() {
    let mut subject = subject(&records(&[FOOLS_MATE; 5]));
    subject.games.iter_mut().for_each(|game| drop(game.analyse(NODES).unwrap()));
    let (report, mates) = (Report::new(&subject), Some(Habit::Fault(FaultKind::AllowedMate)));
    let mut coach = Coach::new(NODES).unwrap();
    let mut puzzles = |only| {
        let mut candidates = candidates(&subject, &report, only);
        candidates.retain(|candidate| candidate.habit() == mates);
        candidates.iter().filter_map(|candidate| candidate.verify(&mut coach)).count()
    };
    assert_eq!((puzzles(None), puzzles(mates)), (0, 5));
}

#[test]
fn a_habits_stored_key_never_changes() {
    let habits = [Habit::TimeTrouble, Habit::Haste, Habit::Slips, Habit::Fault(FaultKind::Draw)];
    let keys = ["TimeTrouble", "Haste", "Slips", "Draw"];
    assert_eq!((habits.map(Habit::key), keys.map(Habit::from_key)), (keys, habits.map(Some)));
}

#[test]
fn scores_hold_only_if_a_search_bears_them_out() {
    let records = records(&[FOOLS_MATE, HUNG_KNIGHT, &FOOLS_MATE.replace("#-1", "0.1")]);
    let verdicts: Vec<_> = records.iter().map(|record| review_holds(record).unwrap()).collect();
    assert_eq!(verdicts, [true, true, false]);
}

#[test]
fn scores_that_are_a_ply_out_or_in_other_units_do_not_hold() {
    let moves = "e4 e5 Nf3 d6 Bc4 b5 Bxb5+ c6 Bc4 h5 d4 a5 Nc3 Nf6 h4 Be7 g4 Bxg4 Be2 O-O";
    let game = records(&[moves])[0].game();
    let review = Reviewer::new(1, 20_000).unwrap().review(&[game], &|_| ()).remove(0);
    let pawns: Vec<_> =
        review.plies.iter().map(|ply| ply.score.centipawns() as f32 / 100.0).collect();
    let holds = |scores: Vec<f32>| {
        let noted =
            moves.split(' ').zip(scores).map(|(mv, it)| format!("{mv} {{[%eval {it:.2}]}} "));
        review_holds(&records(&[&noted.collect::<String>()])[0]).unwrap()
    };
    assert!(holds(pawns.clone()));
    assert!(!holds([&[0.2], &pawns[..]].concat()));
    assert!(!holds(pawns[1..].to_vec()));
    assert!(!holds(pawns.iter().map(|score| score * 2.0).collect()));
}

#[test]
fn scores_that_overlook_a_mate_in_one_do_not_hold() {
    assert!(!review_holds(&records(&[&FOOLS_MATE.replace("#-1", "-4.5")])[0]).unwrap());
}

#[test]
fn a_copy_that_was_saved_before_the_end_gives_way_to_the_finished_game() {
    let read = |moves: &str| {
        let text = format!("[White \"Ann\"]\n[Site \"https://lichess.org/abcd1234\"]\n\n{moves}");
        Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()
    };
    for early in ["e4 e5 Nf3 *", &HUNG_KNIGHT.replace("0-1", "*")] {
        for copies in [[early, HUNG_KNIGHT], [HUNG_KNIGHT, early]] {
            let mut subject = subject(&copies.map(read));
            subject.games.iter_mut().for_each(|game| drop(game.analyse(NODES).unwrap()));
            let text = Report::new(&subject).to_string();
            assert!(text.contains("1 game given twice") && text.contains("lost 1"), "{text}");
        }
    }
}

#[test]
fn a_game_has_the_accuracy_that_its_review_gives() {
    let mut record =
        records(&["e4 c6 d4 d5 e5 Bf5 g4 Be4 f3 Bg6 h4 h5 e6 Qd6 exf7+ Bxf7 *"]).remove(0);
    let mut review = Reviewer::new(1, 1000).unwrap().review(&[record.game()], &|_| ()).remove(0);
    review.annotate(&mut record);
    let shown = Review::recall(&record).unwrap().accuracy(Color::White).unwrap();
    let mut subject = subject(&[record]);
    subject.games[0].trust();
    assert_eq!(Report::new(&subject).games[0].accuracy, shown);
}

#[test]
fn practice_from_a_set_up_position_is_left_out() {
    let text =
        "[White \"Ann\"]\n[Black \"Portcullis\"]\n[FEN \"7k/8/5K2/8/8/8/8/6Q1 w\"]\n\nQg7# 1-0";
    let practice = Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap();
    let report = Report::new(&subject(&[practice]));
    assert!(report.summary.concat().contains("1 game against Portcullis from a set-up position"));
}
