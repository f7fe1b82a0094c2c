//! Tests that take several of the trainer's modules together.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Parser;
use portcullis_engine::chess::Color;
use portcullis_engine::eval::network::Weights;
use portcullis_engine::eval::network::shape::{ONE_KING_BUCKET, motif};
use portcullis_engine::eval::{Evaluation, Network, material};
use portcullis_engine::notation::fen;
use portcullis_engine::random::Random;
use portcullis_engine::search::policy;
use viriformat::dataformat::WDL;

use crate::archive::{self, Appender};
use crate::checkpoint::{Checkpoint, Plan, Progress};
use crate::dataset::{Dataset, Extras};
use crate::gradient::{Gradient, loss, positional};
use crate::king_buckets;
use crate::labels::{Labels, is_held_out};
use crate::model::{Model, near_zero};
use crate::motifs::Layer;
use crate::predictions::Predictions;
use crate::record::Record;
use crate::rounding;
use crate::sample::{Sample, loss_and_slope};
use crate::selfplay::GAMES;
use crate::teacher::Teachers;
use crate::train::Training;
use crate::{Arguments, Command};

fn bytes_of(games: &[Record]) -> Vec<u8> {
    games.iter().flat_map(Record::to_bytes).collect()
}

fn games_in(path: &Path) -> Vec<Record> {
    archive::read_all(&[path.into()]).unwrap()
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
    let path = folder.path().join("games");
    let bytes = bytes_of(&GAMES[..3]);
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
    let model = Model::random(64, 2, king_buckets::map(2), &mut Random::new(1));
    let mut gradient = Gradient { model: Some(model.zeroed_like()), layer: None };
    loss(&model, None, &samples, Some(&mut gradient));
    let gradient = gradient.model.unwrap();
    let outputs = 768 * 64..774 * 64;
    let mut steep = 0;
    for (index, slope) in gradient
        .blocks
        .iter()
        .flat_map(|block| block.0)
        .enumerate()
        .filter(|(index, _)| index % 23 == 0 || outputs.contains(index))
    {
        let loss_at = |shift: f32| {
            let mut shifted = model.clone();
            shifted.blocks[index / 16].0[index % 16] += shift;
            loss(&shifted, None, &samples, None) as f32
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
fn the_gradient_reaches_each_part_of_the_motif_layer_and_passes_through_it() {
    let positions = GAMES[0].plies().step_by(9).take(6).map(|(position, ..)| position);
    let samples: Vec<_> = positions.map(|at| Sample::new(&at, 0.8).with_motifs(&at)).collect();
    let (model, layer) = random_network();
    let mut gradient = Gradient { model: Some(model.zeroed_like()), layer: Some(Layer::zeroed()) };
    loss(&model, Some(&layer), &samples, Some(&mut gradient));
    let assert_slope = |slope: f32, step: f32, loss_at: &dyn Fn(f32) -> f64| {
        let measured = (loss_at(step) - loss_at(-step)) as f32 / (2.0 * step);
        assert!(slope != 0.0 && (measured / slope - 1.0).abs() < 0.05, "{slope}, not {measured}");
    };
    let steepest = |numbers: Vec<f32>, range: Range<usize>| {
        let index = range.max_by(|&a, &b| numbers[a].abs().total_cmp(&numbers[b].abs())).unwrap();
        (index, numbers[index])
    };

    let by_layer = gradient.layer.unwrap();
    let parts = [
        0,
        motif::BIAS_ROW,
        motif::LEAD_ROW,
        motif::FIRST_DEEP_ROW,
        motif::DEEP_BIAS_ROW,
        motif::FIRST_OUTPUT_ROW,
        motif::FIRST_DEEP_OUTPUT_ROW,
        motif::ROWS,
    ];
    for rows in parts.map(|row| row * motif::WIDTH).windows(2) {
        let numbers = by_layer.0.iter().flatten().flat_map(|block| block.0).collect();
        let (index, slope) = steepest(numbers, rows[0]..rows[1]);
        assert_slope(slope, 0.002, &|shift| {
            let mut shifted = layer.clone();
            shifted.0.as_flattened_mut()[index / 16].0[index % 16] += shift;
            loss(&model, Some(&shifted), &samples, None)
        });
    }

    let by_model = gradient.model.unwrap();
    assert_slope(by_model.output_biases()[0], 0.08, &|shift| {
        let mut shifted = model.clone();
        shifted.output_biases_mut()[0] += shift;
        loss(&shifted, Some(&layer), &samples, None)
    });
}

/// Every part of it has a say. Its weights are those that a file can hold.
fn random_network() -> (Model, Layer) {
    let random = &mut Random::new(1);
    let model = Model::random(64, 1, ONE_KING_BUCKET, random).quantised();
    let mut layer = Layer::random(random);
    for block in layer.0[motif::FIRST_OUTPUT_ROW..].as_flattened_mut() {
        block.0 = block.0.map(|_| near_zero(0.3, random));
    }
    (Model::from_weights(&model, 1, ONE_KING_BUCKET), Layer::from_weights(&layer.quantised()))
}

#[test]
fn the_engine_agrees_with_the_floats_of_a_motif_layer() {
    let (model, layer) = random_network();
    let bytes = Weights { motif_layer: Some(layer.quantised()), ..model.quantised() }.to_bytes();
    let evaluation = Evaluation::Full(Network::from_bytes(&bytes).unwrap().into());
    for (position, _) in GAMES[..9].iter().flat_map(|game| LABELS.lessons(game)) {
        let centipawns = material(&position) + evaluation.positional(&position);
        let target = 1.0 / (1.0 + (-centipawns as f32 / 200.0).exp());
        let whites = if position.turn() == Color::White { target } else { 1.0 - target };
        let sample = Sample::new(&position, whites).with_motifs(&position);
        let gap = loss(&model, Some(&layer), &[sample], None).sqrt();
        assert!(gap < 0.008, "{gap} in {}", fen::write(&position));
    }
}

#[test]
fn an_epoch_has_each_training_position_once_however_small_its_pools() {
    let workshop = Workshop::new();
    fs::write(workshop.path("more"), bytes_of(&GAMES[..40])).unwrap();
    let mut data =
        Dataset::open(&["games", "more"].map(|name| workshop.path(name)), LABELS).unwrap();
    data.pool_positions = data.positions / 3;
    let extras = Extras { teachers: &Teachers::default(), has_motifs: true, boldness: 1.0 };
    let random = &mut Random::new(1);
    let pools = data.pools(random);
    assert!(pools.len() >= 3);
    let dealt = pools.iter().flat_map(|pool| data.load(pool, extras, random).unwrap()).collect();
    let games = GAMES.iter().chain(&GAMES[..40]).filter(|game| !is_held_out(game));
    let all = data.samples(&Vec::from_iter(games.cloned()), extras);
    let [mut dealt, mut all] = [dealt, all]
        .map(|samples| Vec::from_iter(samples.iter().map(|sample| format!("{sample:?}"))));
    assert!(dealt != all && dealt.len() == data.positions);
    dealt.sort();
    all.sort();
    assert!(dealt == all);
}

/// A folder with games to train on.
struct Workshop(tempfile::TempDir);

impl Workshop {
    const SMALL: &str = "--width 32 --buckets 2 --epochs 6 --batch 256";

    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        fs::write(workshop.path("games"), bytes_of(&GAMES)).unwrap();
        workshop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The command that makes `net` of `games`.
    fn command(&self, name: &str, flags: &str) -> Command {
        self.parse(&format!("{name} @games --output @net {flags}"))
    }

    /// A word that begins with `@` names a file here.
    fn parse(&self, arguments: &str) -> Command {
        let line = format!("trainer {arguments}");
        let words = line.split_whitespace().map(|word| match word.strip_prefix('@') {
            Some(name) => self.path(name),
            None => word.into(),
        });
        Arguments::parse_from(words).command
    }

    /// The network, or the refusal.
    fn run(&self, name: &str, flags: &str) -> Result<Vec<u8>, String> {
        self.command(name, flags).run().map_err(|error| format!("{error:#}"))?;
        Ok(fs::read(self.path("net")).unwrap())
    }

    fn train(&self, flags: &str) -> Result<Vec<u8>, String> {
        self.run("train", flags)
    }

    /// Leaves the files as a run that is killed in its third epoch does.
    fn interrupt(&self, flags: &str) {
        let Command::Train(options) = self.command("train", flags) else { panic!() };
        let mut training = Training::begin(&options).unwrap();
        (0..2).for_each(|_| training.run_epoch().unwrap());
    }

    fn progress(&self) -> Progress {
        Checkpoint::load(&self.path("net.checkpoint")).unwrap().progress
    }
}

const LABELS: Labels = Labels { lookahead: 0.7, result_weight: 0.0, surprise: 1.0 };

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures").join(name)
}

#[test]
fn training_lowers_the_loss_and_the_engine_agrees_with_the_floats() {
    let workshop = Workshop::new();
    for flags in ["", "--king-buckets 4"] {
        let network = workshop.train(&format!("{} {flags}", Workshop::SMALL)).unwrap();
        let Progress { optimiser, losses, .. } = workshop.progress();
        assert!(losses.len() == 6 && losses[5][0] < 0.7 * losses[0][0], "{losses:?}");
        let (floats, integers) = (optimiser.model, Weights::from_bytes(&network).unwrap());
        assert!(rounding::gap(&floats, None, &integers, &GAMES).unwrap() < 6.0);
        // Each weight is one of the two integers beside its float.
        let written = Model::from_weights(&integers, floats.buckets, floats.king_map);
        for ((float, written), one) in floats.blocks.iter().zip(&written.blocks).zip(floats.ones())
        {
            assert!(float.0.iter().zip(written.0).all(|(a, b)| (a - b).abs() * one < 1.0));
        }
    }
}

#[test]
fn an_interrupted_run_is_not_restarted_and_resumes_to_the_same_network() {
    let workshop = Workshop::new();
    let flags = "--width 32 --king-buckets 2 --motifs --epochs 3 --batch 1024";
    let uninterrupted = workshop.train(flags).unwrap();
    fs::copy(fixture("release/network.nnue"), workshop.path("net")).unwrap();
    workshop.interrupt(flags);
    assert!(workshop.train(flags).unwrap_err().contains("unfinished run"));

    // A mark on the first epoch shows that it is not trained again.
    let path = workshop.path("net.checkpoint");
    let Checkpoint { plan, mut progress } = Checkpoint::load(&path).unwrap();
    assert_eq!(progress.losses.len(), 2);
    progress.losses[0] = [0.5; 2];
    progress.save(&plan.unwrap(), &path).unwrap();
    assert!(workshop.train(&format!("{flags} --resume")).unwrap() == uninterrupted);
    assert_eq!(workshop.progress().losses[0], [0.5; 2]);
}

#[test]
fn only_the_same_games_and_options_resume_a_run() {
    let workshop = Workshop::new();
    let network = workshop.train("--width 32 --epochs 2").unwrap();
    fs::write(workshop.path("more"), bytes_of(&GAMES[..1])).unwrap();
    for (flags, cause) in [
        ("--width 32 --epochs 2 @more", "the games"),
        ("--width 32 --epochs 2 --rate 0.001", "--rate 0.002"),
        ("--width 32 --epochs 2 --seed 2", "--seed 1"),
        ("--width 32 --epochs 2 --from @net", "--from nothing"),
        ("--width 32 --epochs 2 --teacher @net", "--teacher 0000"),
        ("--width 32 --epochs 2 --king-buckets 2", "--king-buckets 1"),
        ("--width 32 --epochs 2 --motifs", "--motifs false"),
        ("--width 32 --epochs 2 --surprise 0.1", "--surprise 1"),
        ("--width 32 --epochs 1", "2 epochs"),
        ("--width 64 --epochs 2", "--width 32"),
    ] {
        let refusal = workshop.train(&format!("{flags} --resume")).unwrap_err();
        assert!(refusal.contains("cannot resume") && refusal.contains(cause), "{refusal}");
    }
    assert!(workshop.train("--width 32 --epochs 2 --resume").unwrap() == network);
    assert!(workshop.train("--width 32 --epochs 3 --resume").unwrap() != network);
}

#[test]
fn the_games_and_checkpoint_of_each_release_open_whole_and_resume() {
    for release in ["release", "second-release"] {
        let games = fixture(release).join("games.vf");
        assert!(bytes_of(&games_in(&games)) == fs::read(&games).unwrap());

        let workshop = Workshop::new();
        let checkpoint = fixture(release).join("interrupted.nnue.checkpoint");
        fs::write(workshop.path("net.checkpoint"), fs::read(&checkpoint).unwrap()).unwrap();
        let mut released = workshop.progress();
        // Written again, it is the same from its width on.
        let plan = Plan { epochs: 0, settings: String::new() };
        released.save(&plan, &workshop.path("copy")).unwrap();
        let copy = fs::read(workshop.path("copy")).unwrap();
        assert!(fs::read(checkpoint).unwrap().ends_with(&copy[60..]));

        fs::copy(games, workshop.path("games")).unwrap();
        fs::copy(fixture("release/network.nnue"), workshop.path("net")).unwrap();
        assert!(workshop.train("--width 32 --epochs 400").unwrap_err().contains("unfinished run"));
        Network::from_bytes(&workshop.train("--width 32 --epochs 400 --resume").unwrap()).unwrap();
        let losses = workshop.progress().losses;
        assert!(losses.len() == 400 && losses.starts_with(&released.losses));
        assert!(losses[399][0] < released.losses.last().unwrap()[0]);
    }
}

#[test]
fn a_released_checkpoint_knows_its_parent_with_a_motif_layer_and_resumes() {
    let workshop = Workshop::new();
    for (name, copy) in [
        ("second-release/games.vf", "games"),
        ("second-release/motifs.nnue", "parent"),
        ("third-release/interrupted.nnue.checkpoint", "net.checkpoint"),
    ] {
        fs::write(workshop.path(copy), fs::read(fixture(name)).unwrap()).unwrap();
    }
    let released = workshop.progress().losses;
    let network = workshop.train("--from @parent --epochs 3 --resume").unwrap();
    assert!(Weights::from_bytes(&network).unwrap().motif_layer.is_some());
    let losses = workshop.progress().losses;
    assert!(released.len() == 2 && losses.len() == 3 && losses.starts_with(&released));
}

#[test]
fn the_networks_of_each_release_open_whole_and_can_be_trained_on() {
    let workshop = Workshop::new();
    fs::copy(fixture("second-release/games.vf"), workshop.path("games")).unwrap();
    for name in ["release/network", "second-release/motifs", "second-release/king-buckets"] {
        let bytes = fs::read(fixture(name).with_extension("nnue")).unwrap();
        let parent = Weights::from_bytes(&bytes).unwrap();
        // A checkpoint knows its parent by a hash of these bytes.
        assert!(parent.to_bytes() == bytes, "{name}");
        fs::write(workshop.path("parent"), &bytes).unwrap();
        // At no rate, each command must hand on all that it does not say that it changes.
        let flags = "--from @parent --epochs 1 --rate 0";
        for child in [workshop.train(flags), workshop.run("motifs", flags)] {
            let mut child = Weights::from_bytes(&child.unwrap()).unwrap();
            child.motif_layer.take_if(|_| parent.motif_layer.is_none());
            // A layer of version 3 is given these rows, which nothing weighs yet.
            if let Some(layer) = &mut child.motif_layer {
                let rows =
                    motif::FIRST_DEEP_ROW * motif::WIDTH..motif::FIRST_OUTPUT_ROW * motif::WIDTH;
                layer[rows].fill(0);
            }
            assert!(child == parent, "{name}");
        }
    }
}

#[test]
fn a_widened_network_starts_as_its_parent_and_its_new_units_learn() {
    let workshop = Workshop::new();
    let parent = workshop.train(Workshop::SMALL).unwrap();
    fs::write(workshop.path("parent"), &parent).unwrap();
    let wide = workshop.train("--from @parent --width 96 --epochs 1 --rate 0").unwrap();
    assert_eq!(Weights::from_bytes(&wide).unwrap().hidden_bias.len(), 96);
    let [parent, wide] =
        [parent, wide].map(|bytes| Evaluation::Full(Network::from_bytes(&bytes).unwrap().into()));
    for (position, ..) in GAMES[..20].iter().flat_map(Record::plies) {
        assert_eq!(wide.positional(&position), parent.positional(&position));
    }

    let trained = workshop.train("--from @parent --width 96 --epochs 4 --batch 256").unwrap();
    let new_outputs = &Weights::from_bytes(&trained).unwrap().output[32..96];
    assert!(new_outputs.iter().any(|&weight| weight != 0));
    assert!(workshop.train("--from @net --width 32").unwrap_err().contains("narrowed"));
}

#[test]
fn a_motif_layer_improves_a_network_and_learns_on_with_the_rest() {
    let workshop = Workshop::new();
    let engines_loss = |network: &[u8]| -> f32 {
        let evaluation = Evaluation::Full(Network::from_bytes(network).unwrap().into());
        let lessons = GAMES.iter().flat_map(|game| LABELS.lessons(game));
        let losses = lessons.map(|(position, target)| {
            let movers = material(&position) + evaluation.positional(&position);
            let whites = if position.turn() == Color::White { movers } else { -movers };
            loss_and_slope(whites as f32, target).0
        });
        losses.sum()
    };
    let parent = workshop.train("--width 32 --epochs 1").unwrap();
    let child = workshop.run("motifs", "--from @net --batch 256").unwrap();
    assert!(engines_loss(&child) < 0.7 * engines_loss(&parent));
    let mut weights = Weights::from_bytes(&child).unwrap();
    let layer = weights.motif_layer.take();
    assert!(weights.to_bytes() == parent);

    let grandchild = workshop.train("--from @net --epochs 3 --batch 256").unwrap();
    assert!(engines_loss(&grandchild) < engines_loss(&child));
    assert!(
        Weights::from_bytes(&grandchild).unwrap().motif_layer.is_some_and(|new| Some(new) != layer)
    );
    assert!(
        workshop.run("motifs", "--from @games").unwrap_err().contains("not a Portcullis network")
    );
}

#[test]
fn a_motif_layer_that_has_learned_goes_on_at_a_lower_rate() {
    let workshop = Workshop::new();
    let mut parent = workshop.train("--width 32 --epochs 1").unwrap();
    for usual_rate in ["0.0016", "0.0004"] {
        fs::write(workshop.path("parent"), &parent).unwrap();
        let [usual, chosen] = ["", &format!("--rate {usual_rate}")].map(|rate| {
            workshop.run("motifs", &format!("--from @parent --epochs 1 {rate}")).unwrap()
        });
        assert!(usual == chosen && usual != parent, "{usual_rate}");
        parent = usual;
    }
}

#[test]
fn a_policy_replaces_no_other_kind_of_file() {
    let workshop = Workshop::new();
    fs::write(workshop.path("net"), "notes").unwrap();
    assert!(workshop.run("policy", "").unwrap_err().contains("is not a policy"));
    assert_eq!(fs::read(workshop.path("net")).unwrap(), b"notes");
}

#[test]
fn a_policy_file_is_written_whole() {
    let workshop = Workshop::new();
    let (held_out, training): (Vec<_>, _) = GAMES.iter().cloned().partition(is_held_out);
    fs::write(workshop.path("games"), bytes_of(&[&held_out[..1], &training[..2]].concat()))
        .unwrap();
    let policy = workshop.run("policy", "--epochs 1 --batch 64 --rate 1").unwrap();
    assert!(policy.len() == policy::WEIGHTS && policy.iter().any(|&weight| weight != 0));
}

#[test]
fn emphasis_multiplies_a_motif_layers_correction() {
    let workshop = Workshop::new();
    let parent = workshop.train("--width 32 --epochs 1").unwrap();
    fs::write(workshop.path("parent"), &parent).unwrap();
    let parent = Evaluation::Full(Network::from_bytes(&parent).unwrap().into());
    let [plain, halved] = ["1", "0.5"].map(|emphasis| {
        let flags = format!("--from @parent --epochs 1 --batch 256 --emphasis {emphasis}");
        let child = Network::from_bytes(&workshop.run("motifs", &flags).unwrap()).unwrap();
        let child = Evaluation::Full(child.into());
        let positions = GAMES[..5].iter().flat_map(Record::plies).map(|(position, ..)| position);
        let corrections = positions.map(|at| child.positional(&at) - parent.positional(&at));
        corrections.map(i32::abs).sum::<i32>()
    });
    assert!((45..55).contains(&(100 * halved / plain)), "{halved} of {plain}");
}

#[test]
fn a_network_keeps_its_scale_on_request_though_the_games_call_for_larger_scores() {
    let workshop = Workshop::new();
    let mut games = GAMES.clone();
    for (_, score) in games.iter_mut().flat_map(|game| &mut game.moves) {
        *score = (*score).clamp(-2000, 2000) * 3 / 2;
    }
    fs::write(workshop.path("games"), bytes_of(&games)).unwrap();
    fs::write(workshop.path("parent"), Weights::embedded().to_bytes()).unwrap();
    let data = Dataset::open(&[workshop.path("games")], LABELS).unwrap();
    let wanted = |network| Predictions::to_fit(&network, &data, LABELS).unwrap().best_factor();
    let [grown, kept] = ["", "--keep-scale"].map(|flag| {
        let flags = format!("--from @parent --epochs 1 --batch 512 --rate 0.00005 {flag}");
        let child = Weights::from_bytes(&workshop.train(&flags).unwrap()).unwrap();
        wanted(Weights::embedded()) / wanted(child)
    });
    assert!(grown > 1.1 && (kept - 1.0).abs() < 0.03, "by {grown} and by {kept}");
}

#[test]
fn every_kind_of_training_refuses_too_few_games_and_first_an_output_that_it_cannot_write() {
    let workshop = Workshop::new();
    fs::write(
        workshop.path("parent"),
        Model::zeroed(32, 1, ONE_KING_BUCKET).quantised().to_bytes(),
    )
    .unwrap();
    fs::write(workshop.path("games"), bytes_of(&GAMES[..1])).unwrap();
    for command in ["train", "motifs --from @parent", "policy"] {
        let refusal = |output| {
            let refused = workshop.parse(&format!("{command} @games --output {output}")).run();
            format!("{:#}", refused.unwrap_err())
        };
        assert!(refusal("@net").contains("too few games"), "{command}");
        assert!(refusal("@nowhere/net").contains("cannot write"), "{command}");
    }
}

#[test]
fn fewer_king_buckets_are_the_mean_of_the_parents() {
    let workshop = Workshop::new();
    let mut weights = Model::zeroed(32, 1, ONE_KING_BUCKET).quantised();
    let inputs = weights.input.len();
    weights.king_map[0] = 1;
    weights.input = [vec![10; inputs], vec![-4; inputs]].concat();
    fs::write(workshop.path("parent"), weights.to_bytes()).unwrap();
    let child = workshop.train("--from @parent --king-buckets 1 --epochs 1 --rate 0").unwrap();
    assert!(Weights::from_bytes(&child).unwrap().input == vec![3; inputs]);
}

#[test]
fn more_king_buckets_start_as_their_parent_and_then_grow_apart() {
    let workshop = Workshop::new();
    let parent = workshop.train("--width 32 --king-buckets 2 --epochs 1 --batch 256").unwrap();
    fs::write(workshop.path("parent"), &parent).unwrap();
    let child = workshop.train("--from @parent --king-buckets 8 --width 64 --epochs 1 --rate 0");
    let [parent, child] = [parent, child.unwrap()]
        .map(|bytes| Evaluation::Full(Network::from_bytes(&bytes).unwrap().into()));
    for (position, ..) in GAMES[..20].iter().flat_map(Record::plies) {
        assert_eq!(child.positional(&position), parent.positional(&position));
    }
    let trained = workshop.train("--from @net --epochs 1 --batch 256").unwrap();
    let inputs = Weights::from_bytes(&trained).unwrap().input;
    let buckets: Vec<_> = inputs.chunks(768 * 64).collect();
    assert!(buckets.len() == 8 && buckets.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_student_learns_the_mean_of_its_teachers() {
    let workshop = Workshop::new();
    // Each gives the side to move a fixed bonus.
    for (name, centipawns) in [("low", 100), ("high", 200)] {
        let output_bias = vec![centipawns * 255 * 128 / 400];
        let weights = Weights { output_bias, ..Model::zeroed(32, 1, ONE_KING_BUCKET).quantised() };
        fs::write(workshop.path(name), weights.to_bytes()).unwrap();
    }
    let flags = format!("{} --teacher @low --teacher @high --teacher-weight 1", Workshop::SMALL);
    let student = Network::from_bytes(&workshop.train(&flags).unwrap()).unwrap();
    let student = Evaluation::Full(student.into());
    for record in &GAMES[..20] {
        let bonus = student.positional(&record.start);
        assert!((125..175).contains(&bonus), "{bonus}");
    }
    assert!(workshop.train("--teacher @games").unwrap_err().contains("cannot use"));
}

#[test]
fn a_warm_start_judges_as_its_network_did_with_any_number_of_buckets() {
    let weights = Model::random(32, 2, ONE_KING_BUCKET, &mut Random::new(1)).quantised();
    let weights = Weights { output_bias: vec![-3000, 5000], ..weights };
    assert_eq!(
        Model::from_weights(&weights, 2, ONE_KING_BUCKET).quantised().to_bytes(),
        weights.to_bytes()
    );
    let [two, eight] =
        [2, 8].map(|buckets| Model::from_weights(&weights, buckets, ONE_KING_BUCKET));
    let plies = GAMES[..9].iter().flat_map(Record::plies);
    let samples: Vec<_> = plies.map(|(position, ..)| Sample::new(&position, 0.0)).collect();
    assert_eq!(positional(&two, &samples), positional(&eight, &samples));
}
