//! The speed of the search, with the network and with material alone. The gap is what the network
//! costs.

use criterion::{Criterion, Throughput};
use portcullis_engine::chess::Game;
use portcullis_engine::eval::Evaluation;
use portcullis_engine::search::{Control, Limits, Searcher, Settings};

const NODES: u64 = 100_000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(NODES));
    let mut searcher = Searcher::new(2).unwrap();
    let limits = Limits::to_nodes(NODES);
    for (name, evaluation) in [("full", Evaluation::default()), ("material", Evaluation::Material)]
    {
        let mut settings = Settings::default();
        settings.evaluation = evaluation;
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                searcher.clear();
                searcher.search(
                    &Game::default(),
                    &settings,
                    &limits,
                    &Control::default(),
                    &mut |_| {},
                )
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
