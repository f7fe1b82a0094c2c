#!/usr/bin/env python3
"""Tune the search by games at fixed nodes. Needs fastchess, `pip install numpy` and a build with `--features tune`.

As in SPSA, each short match moves every tunable a step up for one side and a step down for the other. A parabola for
each tunable is fitted to all the matches so far, and the next steps are taken about its peak. Matches are added to LOG,
so a run can be stopped and carried on, and several runs can share it. With no games to play, it only prints the fit.
Confirm new values in fresh games.
"""

import argparse
import json
import math
import random
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

GAMES_PER_MATCH = 6
# Steps are large, since the effect of one grows with its size and the noise of a match does not.
STEPS_IN_RANGE = 3
# The priors, in Elo: the spread of the gain from one step, and the mean and spread of the loss a step from the peak.
SLOPE_SPREAD = 7.0
CURVATURE = 7.0
CURVATURE_SPREAD = 4.0
# The standard deviation of one match's result in Elo, and the Elo of a whole share of the points near an even score.
MATCH_NOISE = 85.0
ELO_PER_SHARE = 695.0
# These have no effect on one thread in a short search with no clock.
UNTESTED = ("clock_", "vote_", "prover_", "tablebase_", "mate_")

Values = dict[str, int]
# Each side's values, and the first side's share of the points.
Match = tuple[Values, Values, float]


@dataclass
class Tunable:
    name: str
    default: int
    least: int
    most: int

    def level(self, value: int) -> float:
        """The scale that steps are taken on. Where the range is above zero, each step multiplies the value."""
        return math.log(value) if self.least > 0 else value

    @property
    def step(self) -> float:
        one_more = self.level(self.default + 1) - self.level(self.default)
        return max(one_more, (self.level(self.most) - self.level(self.least)) / STEPS_IN_RANGE)

    def value(self, steps: float) -> int:
        level = self.level(self.default) + steps * self.step
        return min(max(round(math.exp(level) if self.least > 0 else level), self.least), self.most)

    def steps(self, values: Values) -> float:
        return (self.level(values.get(self.name, self.default)) - self.level(self.default)) / self.step


@dataclass
class Fit:
    """A tunable's parabola: its peak in steps, the Elo gained there, and its slope in Elo a step with the 95% error."""

    peak: float
    gain: float
    slope: float
    error: float


def read_tunables(engine: str, names: list[str]) -> list[Tunable]:
    text = subprocess.run([engine], input="tunables\n", stdout=subprocess.PIPE, text=True, check=True).stdout
    rows = re.findall(r"^(\w+), int, (-?\d+), (-?\d+), (-?\d+),", text, re.MULTILINE)
    known = {name: Tunable(name, int(default), int(least), int(most)) for name, default, least, most in rows}
    if not known:
        raise SystemExit(f"{engine} has no tunables; build it with --features tune")
    if unknown := [name for name in names if name not in known]:
        raise SystemExit(f"{engine} has no tunable called {unknown[0]}")
    return [known[name] for name in names or known if names or not name.startswith(UNTESTED)]


def fit(tunables: list[Tunable], matches: list[Match]) -> list[Fit]:
    """Bayesian regression of `slope * steps - curvature * steps**2`."""
    count = len(tunables)
    precision = np.diag(np.repeat([SLOPE_SPREAD**-2, CURVATURE_SPREAD**-2], count))
    evidence = precision @ np.repeat([0.0, CURVATURE], count)
    for first, second, share in matches:
        ours, theirs = (np.array([tunable.steps(side) for tunable in tunables]) for side in (first, second))
        row = np.concatenate([ours - theirs, theirs**2 - ours**2]) / MATCH_NOISE
        precision += np.outer(row, row)
        evidence += row * (share - 0.5) * ELO_PER_SHARE / MATCH_NOISE
    slopes, curvatures = np.linalg.solve(precision, evidence).reshape(2, count)
    curvatures = np.maximum(curvatures, CURVATURE / 2)
    peaks = slopes / (2 * curvatures)
    errors = 1.96 * np.sqrt(np.diag(np.linalg.inv(precision))[:count])
    return [Fit(*row) for row in zip(peaks, slopes * peaks / 2, slopes, errors, strict=True)]


def read_matches(log: Path) -> list[Match]:
    return [json.loads(line) for line in log.read_text().splitlines()]


def play(arguments: argparse.Namespace, sides: list[Values]) -> float:
    command = ["fastchess"]
    for number, values in enumerate(sides):
        command += ["-engine", f"name={number}", f"cmd={arguments.engine}"]
        command += [f"option.{name}={value}" for name, value in values.items()]
    command += ["-each", "tc=inf", f"nodes={arguments.nodes}", "option.Hash=8", "option.Normalize Score=false"]
    # A game on a clock gives the mate prover nothing.
    command += ["option.prover_share=0", "option.prover_share_when_ahead=0"]
    command += ["-rounds", str(GAMES_PER_MATCH // 2), "-repeat", "-concurrency", str(arguments.concurrency)]
    command += ["-srand", str(random.getrandbits(30))]
    command += ["-openings", f"file={arguments.openings}", "format=epd", "order=random"]
    # The moves of a game that is all but settled tell little.
    command += ["-draw", "movenumber=20", "movecount=3", "score=14"]
    command += ["-resign", "movecount=2", "score=180", "twosided=true"]
    with tempfile.TemporaryDirectory() as scratch:
        command += ["-config", f"outname={scratch}/state.json"]
        text = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    games, points = re.findall(r"Games: (\d+).*Points: ([\d.]+)", text)[-1]
    return float(points) / int(games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("openings", type=Path, help="an EPD file; unbalanced openings tell more")
    parser.add_argument("log", type=Path, metavar="LOG")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=[], metavar="TUNABLE")
    arguments = parser.parse_args()

    tunables = read_tunables(arguments.engine, arguments.only)
    with arguments.log.open("a") as log:
        for _ in range(arguments.games // GAMES_PER_MATCH):
            sides: list[Values] = [{}, {}]
            for tunable, found in zip(tunables, fit(tunables, read_matches(arguments.log)), strict=True):
                for side, step in zip(sides, random.sample([-1, 1], 2), strict=True):
                    side[tunable.name] = tunable.value(found.peak + step)
            print(json.dumps([*sides, play(arguments, sides)]), file=log, flush=True)
    matches = read_matches(arguments.log)
    print(f"After {GAMES_PER_MATCH * len(matches)} games:")
    for tunable, found in sorted(zip(tunables, fit(tunables, matches), strict=True), key=lambda row: -row[1].gain):
        change = f"{tunable.default} to {tunable.value(found.peak)}, for about {found.gain:.1f} Elo"
        print(f"{tunable.name}: {change}; the slope is {found.slope:+.1f} ± {found.error:.1f} Elo a step")


if __name__ == "__main__":
    main()
