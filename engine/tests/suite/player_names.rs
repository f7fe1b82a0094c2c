//! Which of the names in some games are one player's.

use portcullis_engine::notation::player_name::{
    PlayerName, Roster, UnknownPlayer, without_accents,
};

/// Each name plays one game, against someone of its own.
fn roster(names: &[&str]) -> Roster {
    let mut roster = Roster::default();
    for (number, name) in names.iter().enumerate() {
        roster.add_game([name, &format!("opponent{number}")]);
    }
    roster
}

/// The names that count for `wanted`, and those that are listed as near.
fn sorted<'a>(names: &[&'a str], wanted: &[&str]) -> (Vec<&'a str>, Vec<String>) {
    let player = roster(names).find(wanted).unwrap();
    let own: Vec<_> =
        names.iter().copied().filter(|name| player.side_in([name, ""]).is_some()).collect();
    for name in &own {
        let could_be = |wanted: &&str| PlayerName::new(name).could_be(&PlayerName::new(wanted));
        assert!(wanted.iter().any(could_be), "{name}");
    }
    (own, player.near_names.into_iter().map(|near| near.name).collect())
}

#[test]
fn every_usual_spelling_of_one_player_counts_whichever_is_asked_for() {
    let players: [&[&str]; 9] = [
        &["Doe, John", "John Doe", "DOE JOHN", "Doe, J.", "Doe,J", "Doe, John A.", "J.A. Doe"],
        &["Müller, Jörg", "Mu\u{308}ller, Jo\u{308}rg", "Mueller, Joerg", "Muller, Jorg"],
        &["O'Roe, Anne-Marie", "Anne Marie O’Roe", "ORoe,A", "WIM Anne-Marie O'Roe"],
        &["Łukasz Sørbø", "Lukasz Sorbo", "Soerboe, Lukasz"],
        &["Ann", "Ann Roe"],
        &[
            "Jörg Müller",
            "GM Jörg Müller",
            "IM Müller, Jörg",
            "Müller, Jörg (GER)",
            "Dr. J. Müller",
        ],
        &["O'Kelly, Alberic", "OKelly, Alberic", "O Kelly, A.", "Alberic O Kelly", "O'Kelly"],
        &["De Groot, Ann", "DeGroot, Ann", "Ann de Groot"],
        &["Doe, John Jr.", "Doe Jr., John", "John Doe Junior", "Doe, J. Jr"],
    ];
    for names in players {
        for wanted in names {
            assert_eq!(sorted(names, &[wanted]), (names.to_vec(), vec![]), "{wanted}");
        }
    }
}

#[test]
fn a_name_that_could_be_someone_elses_is_listed_and_not_counted() {
    let cases: [(&[&str], &[&str]); 12] = [
        (&["Doe, John", "Doe, John Jr."], &["Doe, John Jr."]),
        (&["Doe, John Jr.", "John Doe"], &["John Doe"]),
        (&["John Doe", "John Doe III"], &["John Doe III"]),
        (&["Roe, Kim (USA)", "Roe, Kim (CAN)"], &["Roe, Kim (CAN)"]),
        (&["Doe, John", "Doe, GM"], &[]),
        (&["Im, Kim", "Roe, Kim"], &[]),
        (&["John Doe", "Doe, J.", "Jane Doe"], &["Doe, J."]),
        (&["Ann", "Ann Roe", "Ann Lee"], &["Ann Roe", "Ann Lee"]),
        (
            &["John Doe", "Jon Doe", "Johnny Doe", "john_doe"],
            &["Jon Doe", "Johnny Doe", "john_doe"],
        ),
        (&["Michael Novak", "Michal Novak"], &["Michal Novak"]),
        (&["Müller, Thomas", "Thomas, M."], &[]),
        (&["guest17", "guest18", "guest-17"], &["guest-17"]),
    ];
    for (names, near) in cases {
        let near = near.iter().map(|&name| name.to_owned()).collect();
        assert_eq!(sorted(names, &names[..1]), (vec![names[0]], near));
    }
}

#[test]
fn nobody_is_their_own_opponent() {
    let mut roster = roster(&["John Doe", "Doe, J."]);
    roster.add_game(["Doe, J.", "John Doe"]);
    assert!(roster.find(&["John Doe"]).unwrap().side_in(["Doe, J.", "opponent1"]).is_none());
}

#[test]
fn several_names_make_one_player_and_each_must_be_somebodys() {
    let names = ["Doe, John", "knightrider", "Roe, Kim", "Roe, Al", "Roe"];
    assert_eq!(sorted(&names, &["doe", "KnightRider"]).0, names[..2]);
    let error = |wanted: &[&str]| roster(&names[..4]).find(wanted).unwrap_err();
    assert!(matches!(error(&["doe", "Poe, Eve"]), UnknownPlayer::Absent(..)));
    assert!(matches!(error(&[""]), UnknownPlayer::Absent(..)));
    assert!(error(&["knightryder"]).to_string().ends_with("nearest names are 'knightrider'"));
    assert!(error(&["Roe"]).to_string().contains("such as 'Roe, Kim' and 'Roe, Al'"));
}

#[test]
fn a_surname_finds_a_junior_unless_his_father_plays_too() {
    assert_eq!(sorted(&["Doe, John Jr."], &["Doe"]).0, ["Doe, John Jr."]);
    let error = roster(&["Doe, John Jr.", "Doe, John"]).find(&["Doe"]).unwrap_err();
    assert!(matches!(error, UnknownPlayer::Ambiguous(..)));
    assert!(!PlayerName::new("Doe, J.").agrees_with(&PlayerName::new("Doe, Mark Jr.")));
}

#[test]
fn a_name_without_its_accents_is_the_same_name() {
    for (name, plain) in [("Müller, Jörg", "Muller, Jorg"), ("Łukasz Sørbø", "Lukasz Sorbo")] {
        assert_eq!(without_accents(name), plain);
        assert_eq!(sorted(&[name], &[plain]).0, [name]);
    }
}
