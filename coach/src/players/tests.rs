use std::time::Duration;

use super::*;
use portcullis_engine::chess::Color::{self, Black, White};
use portcullis_engine::notation::pgn::{Outcome, Reader, Record};

/// `tags` is such as `White=Ann;Date=2026.03.01`.
fn record(tags: &str, movetext: &str) -> Record {
    let pairs = tags.split(';').filter_map(|pair| pair.split_once('='));
    let tags: String = pairs.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    let text = format!("{tags}\n{movetext}");
    let read = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    read.unwrap_or_else(|damaged| *damaged.readable.unwrap())
}

/// A game in which each of White's moves has one of the comments, and which Black wins.
fn timed(tags: &str, command: &str, times: &str) -> Record {
    let moves = ["a3", "b3", "c3", "d3", "e3", "f3"].iter().zip(times.split(' '));
    let pair = |(mv, time): (&&str, _)| format!("{mv} {{[%{command} {time}]}} {}6 ", &mv[..1]);
    record(tags, &(moves.map(pair).collect::<String>() + "0-1"))
}

/// The seconds that White's last move took, and those that were then left.
fn last_move(record: &Record) -> Option<[Option<f32>; 2]> {
    let time = Clocks::of(record, White)?.at(record.game().history().len() - 2);
    Some([time.spent, time.left].map(|time| Some(time?.as_secs_f32())))
}

#[test]
fn copies_of_a_game_are_one_and_other_games_with_its_moves_are_not() {
    let is_same = |one: &str, other: &str| {
        let one = GameIdentity::of(&record(one, "e4 e5 *"));
        let other = GameIdentity::of(&record(other, "e4! {A note} e5 (c5) *"));
        assert_eq!(one.bucket(), other.bucket());
        assert_eq!(one.is_same_game(&other), other.is_same_game(&one));
        one.is_same_game(&other)
    };
    for (one, other) in [
        ("White=Roe, Jane;Round=?", "White=jane roe;Round=-"),
        ("White=Müller, Jörg;Round=3", "White=Mueller,J;Round=3.1"),
        ("Date=2026.03.01;Event=Club", "Date=2026-3-1;Event=CLUB championship"),
        ("Date=2026.03.01;UTCDate=2026.03.02;UTCTime=01:00:00", "Date=2026.03.01"),
        (
            "Event=Blitz;Site=https://lichess.org/abcd1234",
            "Event=Arena;Site=https://lichess.org/abcd1234WXYZ/black",
        ),
        ("Site=https://lichess.org/abcd1234", "Site=https://lichess.org/study/a/b"),
    ] {
        assert!(is_same(one, other), "{one}");
    }
    for (one, other) in [
        ("White=Ann;Black=Bob", "White=Bob;Black=Ann"),
        ("Black=Foe 1", "Black=Foe 2"),
        ("Date=2026.03.01", "Date=2026.03.02"),
        ("Round=1", "Round=3"),
        ("Event=Game 1", "Event=Game 2"),
        ("EndTime=14:06:13 PDT", "EndTime=14:09:50 PDT"),
        ("Link=https://example.org/game/1", "Link=https://example.org/game/2"),
    ] {
        assert!(!is_same(one, other), "{one}");
    }
    let [one, other] = ["e4 e5 *", "e4 e6 *"].map(|moves| GameIdentity::of(&record("", moves)));
    assert!(!one.is_same_game(&other));
}

#[test]
fn speeds_are_lichesss() {
    let speed = |tag| Speed::of(&record(&format!("TimeControl={tag}"), "e4 *"));
    assert_eq!(["120+1", "180", "300+5", "1800", "1/86400"].map(speed), Speed::ALL.map(Some));
    assert_eq!(["-", "?", "40/7200:3600"].map(speed), [Some(Speed::Daily), None, speed("1800")]);
    assert_eq!(Speed::of(&timed("", "clk", "0:10:00")), Some(Speed::Rapid));
    assert_eq!(Speed::of(&timed("TimeControl=90+30", "clk", "1:30:21")), Some(Speed::Classical));
}

#[test]
fn clocks_are_read_as_sites_and_programs_write_them() {
    for (tags, command, times, spent, left) in [
        ("TimeControl=300+3", "clk", "0:05:00 0:04:59", Some(4.0), 296.0),
        ("TimeControl=300+3;WhiteBerserk=true", "clk", "0:02:30 0:02:29", Some(1.0), 149.0),
        ("TimeControl=300+3", "clk", "0:02:30 0:02:29", Some(1.0), 149.0),
        ("TimeControl=60+2;WhiteBerserk=true", "clk", "0:01:00 0:00:59", Some(1.0), 59.0),
        ("TimeControl=180+1", "timestamp", "20 5", Some(0.5), 178.5),
        ("TimeControl=600", "emt", "0:00:10 0:01:00", Some(60.0), 530.0),
        ("TimeControl=90+30", "clk", "1:30:21 1:30:01", Some(50.0), 5371.0),
        ("TimeControl=300", "clk", "4:58 4:50", Some(8.0), 290.0),
        ("", "clk", "0:05:00 0:04:50", Some(10.0), 290.0),
        // The opponent has given time, and then there is an increment of unknown size.
        ("TimeControl=300", "clk", "0:05:00 0:05:12", None, 312.0),
        ("", "clk", "0:05:00 0:05:04 0:05:03", None, 303.0),
    ] {
        assert_eq!(last_move(&timed(tags, command, times)), Some([spent, Some(left)]), "{times}");
    }
    for (tags, times) in [
        ("TimeControl=1/86400", "0:16:07 0:14:52"),
        ("TimeControl=-", "0:16:07 0:14:52"),
        ("", "71:00:00 70:00:00"),
        ("TimeControl=300", "0:00:00 0:00:00"),
        ("", "0:16:07 0:24:52 0:01:12 0:17:32"),
    ] {
        assert_eq!(last_move(&timed(tags, "clk", times)), None, "{times}");
    }
}

#[test]
fn a_flag_is_judged_by_the_clocks() {
    for (control, cause, last, expected) in [
        ("60", "Bob a gagné au temps", "0:00:04", Some(FlagFall::Likely(Duration::from_secs(4)))),
        ("60", "Bob a gagné par abandon", "0:00:40", None),
        ("60", "Bob won by resignation", "0:00:04", None),
        ("60", "Normal", "0:00:04", None),
        ("600", "Bob won on time", "0:01:10", Some(FlagFall::Recorded)),
        ("1800", "Time forfeit", "0:29:25", None),
        ("1/86400", "Bob won on time", "0:00:04", None),
    ] {
        let tags = format!("TimeControl={control};Termination={cause}");
        let record = timed(&tags, "clk", &format!("0:00:59 {last}"));
        assert_eq!(Termination::of(&record, &record.game()).flag_fall, expected, "{cause}");
    }
}

#[test]
fn an_end_that_was_not_read_has_no_flag_and_a_mate_needs_no_result() {
    let end = |tags, movetext| {
        let record = record(tags, movetext);
        let written = self::record("", &record.to_string());
        let [end, again] = [record, written].map(|it| Termination::of(&it, &it.game()));
        assert_eq!(end, again);
        (end.result, end.is_read, end.flag_fall.is_some())
    };
    let won = |side: Color| Outcome::Win(side);
    let forfeit = "Termination=Time forfeit;Result=0-1";
    assert_eq!(end(forfeit, "1. e4 e5 0-1"), (won(Black), true, true));
    assert_eq!(end(forfeit, "1. e4 e5 White forfeits 0-1"), (won(Black), true, true));
    assert_eq!(end(forfeit, "1. e4 0-1"), (won(Black), true, false));
    assert_eq!(end(forfeit, "1. e4 e5 2. Nf9 d6 0-1"), (won(Black), false, false));
    assert_eq!(end("PlyCount=60", "1. e4 e5 0-1"), (won(Black), false, false));
    assert_eq!(end("", "1. e4 f6 2. d4 g5 3. Qh5#"), (won(White), true, false));
}

#[test]
fn the_time_left_is_held_against_the_players_own_pace() {
    let flag = |cause: &str, times| {
        let record = timed(&format!("TimeControl=600;Termination={cause}"), "clk", times);
        Termination::of(&record, &record.game()).flag_fall
    };
    let slow = "0:09:50 0:03:35 0:02:20 0:01:05";
    assert_eq!(flag("Bob a gagné au temps", slow), Some(FlagFall::Likely(Duration::from_secs(65))));
    assert_eq!(flag("Bob won by resignation", slow), None);
    assert_eq!(flag("Bob won on time", "0:09:50 0:03:00"), Some(FlagFall::Recorded));
    assert_eq!(flag("?", "0:01:20 0:01:15 0:01:10 0:01:05"), None);
}
