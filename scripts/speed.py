#!/usr/bin/env python3
"""Measure UCI engines on the positions of `bench`. Needs `pip install chess`, and an idle machine.

`nodes` gives the first engine's nodes a second as a ratio to each other's, with the engines taking turns in a
random order on each position. `stop` gives the time from `stop` to `bestmove`, after searches of up to a tenth of
a second. Write ENGINE:N for N threads.
"""

import argparse
import math
import random
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

import chess
import chess.engine

BENCH = Path(__file__).parent.parent / "uci" / "src" / "bench.fen"
SECONDS = 0.2
STOPS = 300


def start(name: str) -> chess.engine.SimpleEngine:
    command, _, threads = name.rpartition(":")
    if not threads.isdigit():
        command, threads = name, "1"
    engine = chess.engine.SimpleEngine.popen_uci(command)
    engine.configure({"Threads": int(threads)})
    engine.configure({option: 0 for option in ("Move Overhead", "MoveOverhead") if option in engine.options})
    return engine


def compare_nodes(engines: dict[str, chess.engine.SimpleEngine], boards: list[chess.Board]) -> None:
    speeds: dict[str, list[int]] = {name: [] for name in engines}
    chance = random.Random(1)
    for board in boards:
        for name, engine in chance.sample(list(engines.items()), len(engines)):
            speeds[name].append(engine.analyse(board, chess.engine.Limit(time=SECONDS), game=object())["nps"])
    (first, ours), *others = speeds.items()
    print(f"{first}: {statistics.mean(ours) / 1e6:.2f} million nodes a second")
    for name, theirs in others:
        logarithms = [math.log(one / other) for one, other in zip(ours, theirs, strict=True)]
        ratio = math.exp(statistics.mean(logarithms))
        error = 2 * ratio * statistics.stdev(logarithms) / math.sqrt(len(logarithms))
        print(f"  {ratio:.2f} +/- {error:.2f} times {name}")


def time_stops(name: str, engine: chess.engine.SimpleEngine, boards: list[chess.Board]) -> None:
    chance, delays = random.Random(1), []
    for _ in range(STOPS):
        with engine.analysis(chance.choice(boards), info=chess.engine.INFO_NONE) as search:
            time.sleep(chance.uniform(0, 0.1))
            asked = time.perf_counter()
            search.stop()
            search.wait()
            delays.append(1000 * (time.perf_counter() - asked))
    median, slowest, prompt = statistics.median(delays), max(delays), sum(delay < 10 for delay in delays)
    print(f"{name}: median {median:.1f} ms, slowest {slowest:.1f} ms, {prompt} of {STOPS} under 10 ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["nodes", "stop"])
    parser.add_argument("engines", nargs="+", metavar="ENGINE")
    parser.add_argument("--rounds", type=int, default=3, help="passes over the positions, for `nodes`")
    arguments = parser.parse_args()
    boards = [chess.Board(fen) for fen in BENCH.read_text().splitlines()]
    with ExitStack() as stack:
        engines = {name: stack.enter_context(start(name)) for name in arguments.engines}
        if arguments.task == "nodes":
            compare_nodes(engines, boards * max(arguments.rounds, 1))
        else:
            for name, engine in engines.items():
                time_stops(name, engine, boards)


if __name__ == "__main__":
    main()
