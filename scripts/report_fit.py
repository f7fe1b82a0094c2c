#!/usr/bin/env python3
"""Fits `portcullis report` to people, whose Lichess games it reads on standard input.

rating  the error of the estimate from one side of 20 games of a band, and the constants that would lessen it
review  the games of each band, reviewed, as PGN for `norms` and `chance`
norms   how often people make each kind of error, as coach/src/report/norms.tsv
haste   how often their quick moves are errors, over how often their others are; it needs %eval and %clk
chance  how often a report marks a difference, on made-up players whose games are drawn at random from one band
"""

import argparse
import collections
import io
import itertools
import math
import os
import random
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
RATING_SOURCE = Path(__file__).parent.parent / "coach/src/players/rating.rs"
# These are as in that file and in coach/src/report/norms.rs.
MIDDLE = 1500
STEP = 400
# A kind that is seen less often than this gets no norm.
LEAST_ERRORS = 15
# The numbers of games of the made-up players.
SIZES = (5, 10, 20, 40)
MARK = re.compile(r"\d +(more|fewer)$|You err|is clearly (higher|lower)", re.MULTILINE)
NAMES = re.compile(r'\[(White|Black) ".*"]\n')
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


def output(command: list[str], text: str, cache: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as fresh:
        environment = os.environ | {"XDG_CACHE_HOME": cache or fresh}
        return subprocess.run(
            command, input=text, env=environment, text=True, stdout=subprocess.PIPE, check=True
        ).stdout


def report_on(engine: str, games: list[str], sides: list[str], nodes: int, cache: str | None = None) -> str:
    """The report on a player who had these sides."""
    text = "".join(f'[{side} "Subject"]\n' + NAMES.sub("", game) for side, game in zip(sides, games, strict=True))
    return output([engine, "report", "-", "--player", "Subject", "--nodes", str(nodes), "--threads", "1"], text, cache)


def estimate(engine: str, games: list[str], first_side: int) -> tuple[float, int, int]:
    """The mean rating of one side of each game, the report's estimate, and its margin."""
    sides = [SIDES[(first_side + index) % 2] for index in range(len(games))]
    report = report_on(engine, games, sides, nodes=1)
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
    text = NAMES.sub("", sys.stdin.read())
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


def review(engine: str, games: dict[int, list[str]], nodes: int) -> None:
    text = "".join(game for row in itertools.zip_longest(*games.values(), fillvalue="") for game in row)
    print(output([engine, "annotate", "-", "--nodes", str(nodes), "--threads", "1"], text), end="")


def fit_norms(games: dict[int, list[str]]) -> None:
    # For each side of each game: its rating in steps, its moves, and its errors of each kind.
    sides: list[tuple[float, int, collections.Counter[str]]] = []
    for text in itertools.chain(*games.values()):
        game = chess.pgn.read_game(io.StringIO(text))
        assert game and "[%portcullis" in text, "give it the output of `review`"
        for first, side in enumerate(SIDES):
            nodes = list(game.mainline())[first::2]
            errors: collections.Counter[str] = collections.Counter()
            for node in nodes:
                if node.nags & SERIOUS:
                    errors.update(["All", *re.findall(r"\[%pc\s[^]]*,(\w+)]", " ".join(node.comments))])
            sides.append(((rating_of(text, side) - MIDDLE) / STEP, len(nodes), errors))
    totals = sum((errors for _, _, errors in sides), collections.Counter[str]())
    moves = [step for step, count, _ in sides for _ in range(count)]
    print(f"{totals['All']} errors in {len(moves)} moves", file=sys.stderr)
    print(f"kind\tin 100 moves at {MIDDLE}\tfactor for {STEP} points\tclustering")
    for kind in sorted(kind for kind, total in totals.items() if total >= LEAST_ERRORS):
        rate, factor = poisson_line(moves, [step for step, _, errors in sides for _ in range(errors[kind])])
        squares = sum((errors[kind] - count * rate * factor**step) ** 2 for step, count, errors in sides)
        print(f"{kind}\t{100 * rate:.3f}\t{factor:.2f}\t{max(1, squares / totals[kind]):.2f}")


def measure_chance(engine: str, games: dict[int, list[str]], nodes: int, reports: int) -> None:
    draw = random.Random(1)
    with tempfile.TemporaryDirectory() as cache:
        for size in SIZES:
            bands = [found for found in games.values() if len(found) >= size]
            marked = 0
            for band in itertools.islice(itertools.cycle(bands), reports):
                sides = draw.choices(SIDES, k=size)
                marked += bool(MARK.search(report_on(engine, draw.sample(band, size), sides, nodes, cache)))
            if bands:
                print(f"{size} games: {marked} of {reports} reports mark a difference", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["rating", "review", "norms", "haste", "chance"])
    parser.add_argument("--engine", default="target/release/portcullis")
    parser.add_argument("--games", type=int, default=60, help="the most games of each band (default 60)")
    parser.add_argument("--nodes", type=int, default=6000, help="for review and chance (default 6000)")
    parser.add_argument("--reports", type=int, default=100, help="for chance, of each size (default 100)")
    arguments = parser.parse_args()
    if arguments.task == "haste":
        fit_haste(arguments.engine)
        return
    games = read_games(arguments.games)
    if arguments.task == "rating":
        fit_rating(arguments.engine, games)
    elif arguments.task == "review":
        review(arguments.engine, games, arguments.nodes)
    elif arguments.task == "norms":
        fit_norms(games)
    else:
        measure_chance(arguments.engine, games, arguments.nodes, arguments.reports)


if __name__ == "__main__":
    main()
