#!/usr/bin/env python3
"""Fits `portcullis report` to people, whose Lichess games it reads on standard input.

rating  the error of the estimate from one side of 20 games of a band, and the constants that would lessen it
norms   how often people make each kind of error, as coach/src/report/norms.tsv
haste   how often their quick moves are errors, over how often their others are; it needs %eval and %clk
"""

import argparse
import collections
import io
import itertools
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn

BANDS = range(800, 2600, 200)
GAMES_IN_A_REPORT = 20
SIDES = ("White", "Black")
RATING_SOURCE = Path(__file__).parent.parent / "coach/src/report/rating.rs"
# These are as in coach/src/report/{rating,norms}.rs.
MIDDLE = 1500
STEP = 400
# A kind that is seen less often than this gets no norm.
LEAST_ERRORS = 15
SERIOUS = {chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}


def rating_of(game: str, side: str) -> int:
    found = re.search(rf'\[{side}Elo "(\d+)"', game)
    return int(found[1]) if found else 0


def read_games(count: int) -> dict[int, list[str]]:
    """The first so many rapid games of each band, of those in which both players belong to it."""
    games: dict[int, list[str]] = {band: [] for band in BANDS}
    for game in re.split(r"(?<!\])\n\n(?=\[)", sys.stdin.read()):
        control = re.search(r'\[TimeControl "(\d+)\+(\d+)"', game)
        white, black = (rating_of(game, side) // BANDS.step * BANDS.step for side in SIDES)
        is_rapid = control and 480 <= int(control[1]) + 40 * int(control[2]) < 1500
        if is_rapid and white == black and white in games and len(games[white]) < count:
            games[white].append(game.strip() + "\n\n")
    return games


def output(command: list[str], text: str) -> str:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"XDG_CACHE_HOME": cache}
        return subprocess.run(
            command, input=text, env=environment, text=True, stdout=subprocess.PIPE, check=True
        ).stdout


def estimate(engine: str, games: list[str], first_side: int) -> tuple[float, int, int]:
    """The mean rating of one side of each game, the report's estimate, and its margin."""
    sides = [SIDES[(first_side + index) % 2] for index in range(len(games))]
    text = "".join(f'[{side} "Subject"]\n{game}' for side, game in zip(sides, games, strict=True))
    report = output([engine, "report", "-", "--player", "Subject", "--nodes", "1", "--threads", "1"], text)
    found = re.search(r"Plays like: (\d+) ± (\d+)", report)
    assert found, report
    return statistics.mean(map(rating_of, games, sides)), int(found[1]), int(found[2])


def fit_rating(engine: str, games: dict[int, list[str]]) -> None:
    rows = []
    for band, found in games.items():
        starts = range(0, len(found) - GAMES_IN_A_REPORT + 1, GAMES_IN_A_REPORT)
        new = [estimate(engine, found[at : at + GAMES_IN_A_REPORT], side) for at in starts for side in range(2)]
        if new:
            print(f"{band}: out by", *(f"{guess - truth:+.0f}" for truth, guess, _ in new), flush=True)
        rows += new
    error = statistics.mean(abs(guess - truth) for truth, guess, _ in rows)
    within = statistics.mean(abs(guess - truth) <= margin for truth, guess, margin in rows)
    print(f"mean error {error:.0f} in {len(rows)} reports, {within:.0%} within their margins")

    # The estimate is regressed on the truth, so that the line leaves no band with a bias.
    line = statistics.linear_regression([row[0] - MIDDLE for row in rows], [row[1] - MIDDLE for row in rows])
    misses = [
        ((guess - MIDDLE - line.intercept) / line.slope + MIDDLE - truth) / margin for truth, guess, margin in rows
    ]
    now = {
        name: float(value) for name, value in re.findall(r"const (\w+): f32 = (-?[\d.]+);", RATING_SOURCE.read_text())
    }
    print(f"SHIFT {(now['SHIFT'] - line.intercept) / line.slope:.0f}, SLOPE {now['SLOPE'] / line.slope:.2f}, ", end="")
    print(f"DISPERSION {now['DISPERSION'] * 2 * statistics.pstdev(misses):.2f}")


def fit_haste(engine: str) -> None:
    text = re.sub(r'\[(White|Black) ".*"]\n', "", sys.stdin.read())
    reports = "".join(
        output([engine, "report", "-", "--player", side, "--nodes", "1", "--threads", "1"], text) for side in SIDES
    )

    def rate(labels: str) -> float:
        rows = re.findall(rf"(?:{labels}) +(\d+) +(\d+)", reports)
        return sum(int(errors) for _, errors in rows) / sum(int(moves) for moves, _ in rows)

    print(f"USUAL_RISK_OF_HASTE {rate('Played quickly') / rate('After some thought|In time trouble'):.2f}")


def poisson_line(moves: list[float], errors: list[float]) -> tuple[float, float]:
    """The rate at zero and its factor for each step, given the step of every move and of every error."""
    low, high = -3.0, 3.0
    for _ in range(30):
        slope = (low + high) / 2
        weights = [math.exp(slope * step) for step in moves]
        if statistics.fmean(moves, weights) < statistics.fmean(errors):
            low = slope
        else:
            high = slope
    return len(errors) / sum(weights), math.exp(slope)


def fit_norms(engine: str, games: dict[int, list[str]], nodes: int) -> None:
    text = "".join(game for row in itertools.zip_longest(*games.values(), fillvalue="") for game in row)
    reviewed = io.StringIO(output([engine, "annotate", "-", "--nodes", str(nodes), "--threads", "1"], text))
    moves = []
    errors = collections.defaultdict(list)
    while game := chess.pgn.read_game(reviewed):
        for ply, node in enumerate(game.mainline()):
            step = (int(game.headers[f"{SIDES[ply % 2]}Elo"]) - MIDDLE) / STEP
            moves.append(step)
            if node.nags & SERIOUS:
                for kind in ["All", *re.findall(r"\[%pc [^]]*,(\w+)]", " ".join(node.comments))]:
                    errors[kind].append(step)
    print(f"{len(errors['All'])} errors in {len(moves)} moves", file=sys.stderr)
    print(f"kind\tin 100 moves at {MIDDLE}\tfactor for {STEP} points")
    for kind, steps in sorted(errors.items()):
        if len(steps) >= LEAST_ERRORS:
            rate, factor = poisson_line(moves, steps)
            print(f"{kind}\t{100 * rate:.3f}\t{factor:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["rating", "norms", "haste"])
    parser.add_argument("--engine", default="target/release/portcullis")
    parser.add_argument("--games", type=int, default=60, help="the most games of each band (default 60)")
    parser.add_argument("--nodes", type=int, default=6000, help="for norms (default 6000)")
    arguments = parser.parse_args()
    if arguments.task == "rating":
        fit_rating(arguments.engine, read_games(arguments.games))
    elif arguments.task == "norms":
        fit_norms(arguments.engine, read_games(arguments.games), arguments.nodes)
    else:
        fit_haste(arguments.engine)


if __name__ == "__main__":
    main()
