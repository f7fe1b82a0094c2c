#!/usr/bin/env python3
"""Time `portcullis analyse` against python-chess driving another engine, one process a core. Needs `pip install chess`.

Both search the same positions to the same nodes, and print a score and a line in SAN for each. They take turns, so
that both meet the same noise. Run it on an idle machine.
"""

import argparse
import asyncio
import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import chess
import chess.engine


def run_portcullis(arguments: argparse.Namespace, lines: list[str]) -> int:
    flags = [f"--nodes={arguments.nodes}", f"--threads={arguments.threads}", "--format=json"]
    command = [arguments.engine, "analyse", "-", *flags]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=True).stdout.count(
        "\n"
    )


async def drive(arguments: argparse.Namespace, lines: Iterator[str]) -> list[str]:
    _, engine = await chess.engine.popen_uci(arguments.peer)
    results = []
    for line in lines:
        board = chess.Board(" ".join(line.split()[:4]))
        found = await engine.analyse(board, chess.engine.Limit(nodes=arguments.nodes))
        results.append(f"{found['score']} {board.variation_san(found.get('pv', []))}")
    await engine.quit()
    return results


def run_peer(arguments: argparse.Namespace, lines: list[str]) -> int:
    async def drive_all() -> list[list[str]]:
        queue = iter(lines)
        return await asyncio.gather(*(drive(arguments, queue) for _ in range(arguments.threads)))

    return sum(map(len, asyncio.run(drive_all())))


def seconds(
    run: Callable[[argparse.Namespace, list[str]], int], arguments: argparse.Namespace, lines: list[str]
) -> float:
    start = time.perf_counter()
    if run(arguments, lines) != len(lines):
        raise SystemExit("some positions were not analysed")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a file of EPD or FEN")
    parser.add_argument("--engine", default="target/release/portcullis")
    parser.add_argument("--peer", default="stockfish")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--rounds", type=int, default=5, help="at least 2 (default 5)")
    arguments = parser.parse_args()
    lines = arguments.file.read_text().splitlines()[: arguments.positions]
    ratios = []
    for _ in range(arguments.rounds):
        ours, theirs = (seconds(run, arguments, lines) for run in (run_portcullis, run_peer))
        print(f"{len(lines)} positions: Portcullis {ours:.2f} s, the peer {theirs:.2f} s", flush=True)
        ratios.append(theirs / ours)
    error = statistics.stdev(ratios) / math.sqrt(len(ratios))
    print(f"Portcullis is {statistics.mean(ratios):.2f} times as fast, with a standard error of {error:.2f}")


if __name__ == "__main__":
    main()
