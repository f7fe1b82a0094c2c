//! Tests that take several of the trainer's modules together.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use clap::Parser;
use once_cell::sync::Lazy;
use portcullis_engine::eval::Network;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::notation::fen;
use portcullis_engine::random::Random;
use portcullis_engine::search::Settings;
use viriformat::dataformat::WDL;

use crate::archive::{self, Appender};
use crate::dataset::{Dataset, Labels, Sample};
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::record::Record;
use crate::selfplay::Table;
use crate::{Arguments, checkpoint, train};

/// Enough quick games to have every kind of move, and some that are held out.
static GAMES: Lazy<Vec<Record>> = Lazy::new(|| {
    let mut table = Table::new(Settings::default(), 50, Random::new(1)).unwrap();
    std::iter::repeat_with(|| table.play()).flatten().take(250).collect()
});

fn bytes_of(games: &[Record]) -> Vec<u8> {
    games.iter().flat_map(Record::to_bytes).collect()
}

fn games_in(path: &Path) -> Vec<Record> {
    let mut games = Vec::new();
    archive::read(path, |record| games.push(record)).unwrap();
    games
}

#[test]
fn the_viriformat_crate_reads_the_same_games() {
    let bytes = bytes_of(&GAMES);
    let mut input = bytes.as_slice();
    for record in GAMES.iter() {
        let theirs =
            viriformat::dataformat::Game::deserialise_from(&mut input, Vec::new()).unwrap();
        let mut plies = record.plies();
        theirs.visit_positions(|board, score| {
            let (position, _, our_score) = plies.next().unwrap();
            assert!(
                board.to_string().split(' ').take(2).eq(fen::write(&position).split(' ').take(2))
            );
            assert_eq!(score, i32::from(our_score));
        });
        assert!(plies.next().is_none());
        assert_eq!(
            theirs.outcome(),
            record.winner.map_or(WDL::Draw, |winner| [WDL::Win, WDL::Loss][winner as usize])
        );
    }
    assert!(input.is_empty());
}

#[test]
fn a_file_cut_anywhere_loses_only_its_last_game_and_can_be_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("games"), bytes_of(&GAMES[..3]));
    for cut in 1..GAMES[2].size() as usize {
        fs::write(&path, &bytes[..bytes.len() - cut]).unwrap();
        assert_eq!(games_in(&path), GAMES[..2]);
        Appender::open(&path).unwrap().append(&GAMES[2]).unwrap();
        assert_eq!(games_in(&path), GAMES[..3]);
    }
}

#[test]
fn a_damaged_or_foreign_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut damaged = bytes_of(&GAMES[..3]);
    damaged[GAMES[0].size() as usize + 30] = 9;
    for bytes in [damaged, b"notes".to_vec(), b"notes ".repeat(99)] {
        fs::write(folder.path().join("file"), &bytes).unwrap();
        assert!(Appender::open(&folder.path().join("file")).is_err());
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), bytes);
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let plies = GAMES[0].plies().step_by(9).take(6);
    let samples: Vec<_> = plies.map(|(position, ..)| Sample::new(&position, 0.8)).collect();
    let (model, mut gradient) = (Model::random(32, 2, &mut Random::new(1)), Model::zeroed(32, 2));
    model.loss(&samples, Some(&mut gradient));
    let mut steep = 0;
    for (index, slope) in
        gradient.numbers().enumerate().filter(|(index, _)| index % 11 == 0 || *index >= 768 * 32)
    {
        let loss_at = |shift: f32| {
            let mut shifted = model.clone();
            shifted.blocks[index / 16].0[index % 16] += shift;
            shifted.loss(&samples, None) as f32
        };
        let measured = (loss_at(0.004) - loss_at(-0.004)) / 0.008;
        assert!(
            (measured - slope).abs() < 1e-4 + 0.02 * slope.abs(),
            "weight {index}: {slope}, measured {measured}"
        );
        steep += usize::from(slope.abs() > 0.005);
    }
    assert!(steep > 100);
}

#[test]
fn training_lowers_the_loss_and_the_engine_agrees_with_the_floats() {
    let folder = tempfile::tempdir().unwrap();
    let [games, output, state] =
        ["games", "net", "net.checkpoint"].map(|name| folder.path().join(name));
    fs::write(&games, bytes_of(&GAMES)).unwrap();
    let train = |more: &[&str]| {
        let words = [
            "trainer",
            "train",
            "--width",
            "32",
            "--buckets",
            "2",
            "--epochs",
            "6",
            "--batch",
            "256",
        ];
        let paths = [games.as_os_str(), OsStr::new("--output"), output.as_os_str()];
        Arguments::parse_from(words.iter().chain(more).map(OsStr::new).chain(paths))
            .command
            .run()
            .unwrap();
        fs::read(&output).unwrap()
    };
    let network = train(&[]);
    let mut optimiser = Optimiser::new(Model::zeroed(32, 2));
    let losses = checkpoint::load(&state, &mut optimiser).unwrap();
    assert!(losses.len() == 6 && losses[5][0] < 0.7 * losses[0][0], "{losses:?}");

    let data =
        Dataset::load(std::slice::from_ref(&games), Labels { lookahead: 0.0, result_weight: 0.0 })
            .unwrap();
    assert!(
        train::rounding_gap(&optimiser.model, Network::from_bytes(&network).unwrap(), &data) < 6.0
    );
    assert_eq!(train(&["--resume", "--seed", "2"]), network);
}

#[test]
fn a_warm_start_judges_as_its_network_did_with_any_number_of_buckets() {
    let weights = Model::random(32, 2, &mut Random::new(1)).quantised();
    let weights = Weights { output_bias: vec![-3000, 5000], ..weights };
    assert_eq!(Model::from_weights(&weights, 2).quantised().to_bytes(), weights.to_bytes());
    let [two, eight] = [2, 8].map(|buckets| Model::from_weights(&weights, buckets));
    for sample in
        GAMES[..9].iter().flat_map(Record::plies).map(|(position, ..)| Sample::new(&position, 0.0))
    {
        assert_eq!(two.positional(&sample), eight.positional(&sample));
    }
}
