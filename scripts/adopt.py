#!/usr/bin/env python3
"""Embed a network if it beats the present one on a clock, and refit what depends on it.

Each NETWORK is brought to the present one's scale, and plays it by scripts/match. For the best, if it wins, the policy,
the WDL model and the review's scale are fitted again. All of that happens in a copy of the checkout, which changes only
at the end. Needs fastchess and `pip install chess numpy`; the matches read TC, CONCURRENCY and OPENINGS.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
NETWORK = "engine/portcullis.nnue"
POLICY = "engine/portcullis.policy"
TUNABLES = "engine/src/search/tunables.rs"
WDL = "engine/src/search/wdl.rs"
REVIEW_SCALE = "scripts/review_scale.py"
SCALES = ["scale_without_pieces", "scale_with_all_pieces"]
# For each move of the games whose positions alone are wanted.
NODES = 150
WDL_LINES = r"const (?:EVEN|SPREAD): .*"


class Failure(Exception):
    """A step did not give what the next one needs."""


def absolute(path: str) -> Path:
    return Path(path).resolve()


def find(pattern: str, text: str, where: str) -> re.Match[str]:
    """The last match."""
    matches = list(re.finditer(pattern, text))
    if not matches:
        raise Failure(f"nothing matches '{pattern}' in {where}")
    return matches[-1]


def contents(folder: Path, names: list[str]) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}


@dataclass(frozen=True)
class Candidate:
    network: Path
    # The files that embed it.
    changes: dict[str, bytes]
    # Its wins less its losses.
    lead: int


class Workshop:
    """A copy of the checkout, and a folder for the builds and games. Compiled dependencies outlast the run."""

    def __init__(self, folder: Path) -> None:
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        self.original = contents(CHECKOUT, subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"))
        self.target = folder / "target"
        self.source = folder / "source"
        self.files = folder / "files"
        for path in [self.source, self.files]:
            shutil.rmtree(path, ignore_errors=True)
            path.mkdir(parents=True)
        for name in self.original:
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, self.source / name)

    def run(self, *command: object, **variables: object) -> str:
        """Shows a command and what it prints, and returns that."""
        words = [str(word) for word in command]
        print("\n==", *words, flush=True)
        settings = {"CARGO_TARGET_DIR": self.target, "EVALFILE": "", "PGN": "", **variables}
        environment = os.environ | {name: str(value) for name, value in settings.items()}
        lines = []
        with subprocess.Popen(words, cwd=self.source, env=environment, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout or []:
                print(line, end="", flush=True)
                lines.append(line)
        if process.returncode != 0:
            raise Failure(f"{words[0]} failed")
        return "".join(lines)

    def build(self, name: str) -> tuple[Path, Path]:
        """The engine and the trainer of the copy as it now stands."""
        self.run("cargo", "build", "--release", "--locked", "-p", "portcullis", "-p", "portcullis-trainer")
        engine, trainer = self.files / name, self.files / f"{name}-trainer"
        shutil.copy(self.target / "release/portcullis", engine)
        shutil.copy(self.target / "release/portcullis-trainer", trainer)
        return engine, trainer

    def write(self, changes: dict[str, bytes]) -> None:
        for name, data in changes.items():
            if (self.source / name).read_bytes() != data:
                (self.source / name).write_bytes(data)

    def hand_over(self) -> list[str]:
        """Copies the files that have changed to the checkout, and names them."""
        made = contents(self.source, list(self.original))
        changed = [name for name, data in made.items() if data != self.original[name]]
        present = contents(CHECKOUT, changed)
        if edited := [name for name in changed if present.get(name) != self.original[name]]:
            raise Failure(f"{', '.join(edited)} changed meanwhile; the new {', '.join(changed)} are in {self.source}")
        for name in changed:
            (CHECKOUT / name).write_bytes(made[name])
        return changed


def rescaled(tunables: str, factors: list[float]) -> str:
    """The source, with each material scale and its range multiplied."""
    for name, factor in zip(SCALES, factors, strict=True):
        line = find(rf"{name} = (\d+), (\d+)\.\.=(\d+);", tunables, TUNABLES)
        value, least, most = (round(int(number) * factor) for number in line.groups())
        tunables = tunables.replace(line[0], f"{name} = {value}, {least}..={most};")
    return tunables


def measure_scale(workshop: Workshop, trainer: Path, network: Path, positions: int) -> list[float]:
    """On games of each network, since each sees larger leads in the other's games than in its own."""
    games = workshop.files / "scale.vf"
    games.unlink(missing_ok=True)
    for player in [["--network", str(network)], []]:
        workshop.run(trainer, "selfplay", games, "--positions", positions // 2, "--nodes", NODES, *player)
    said = workshop.run(trainer, "scale", games, "--network", network)
    return [float(factor) for factor in find(r"pieces ([\d.]+), with all pieces ([\d.]+)", said, "the scale").groups()]


def challenge(workshop: Workshop, arguments: argparse.Namespace) -> Candidate:
    """Returns the network that does best against the present one."""
    present, trainer = workshop.build("present")
    networks, games = arguments.networks, arguments.games
    # Every file is tried before any match, so that a bad one wastes no hour.
    workshop.run(sys.executable, REVIEW_SCALE, present, arguments.analysed, "--count", 10, "--nodes", 1000)
    scales = [measure_scale(workshop, trainer, network, arguments.positions // 10) for network in networks]
    candidates = []
    for network, factors in zip(networks, scales, strict=True):
        tunables = rescaled(workshop.original[TUNABLES].decode(), factors)
        changes = {NETWORK: network.read_bytes(), TUNABLES: tunables.encode()}
        workshop.write(changes)
        engine, _ = workshop.build("challenger")
        match = workshop.run("scripts/match", present, games, ENGINE=engine)
        played, wins, losses = map(int, find(r"Games: (\d+), Wins: (\d+), Losses: (\d+)", match, "the match").groups())
        if played < games:
            raise Failure(f"the match ended after {played} games")
        print(f"\n{network} won {wins} and lost {losses} of {played}")
        candidates.append(Candidate(network, changes, wins - losses))
    return max(candidates, key=lambda candidate: candidate.lead)


def refit(workshop: Workshop, count: int, games: int, analysed: Path) -> Path:
    """Returns an engine that searches as the new source does."""
    _, trainer = workshop.build("winner")
    positions = workshop.files / "positions.vf"
    workshop.run(trainer, "selfplay", positions, "--positions", count, "--nodes", NODES)
    workshop.run(trainer, "policy", positions, positions, "--output", POLICY, "--epochs", 2, "--rate", 0.07)
    engine, _ = workshop.build("refitted")

    pgn, timed = workshop.files / "timed.pgn", workshop.files / "timed.vf"
    workshop.run("scripts/match", engine, games, ENGINE=engine, PGN=pgn)
    workshop.run(trainer, "import", pgn, "--output", timed)
    source = workshop.original[WDL].decode()
    fitted = re.findall(WDL_LINES, workshop.run(trainer, "chances", timed))
    for old, new in zip(re.findall(WDL_LINES, source), fitted, strict=True):
        source = source.replace(old, new)
    workshop.write({WDL: source.encode()})

    workshop.run(sys.executable, REVIEW_SCALE, engine, analysed, "--write")
    return engine


def check_needs(arguments: argparse.Namespace) -> None:
    """Finds what is missing before anything is built."""
    for path in [*arguments.networks, arguments.analysed]:
        path.open("rb").close()
    if shutil.which("fastchess") is None:
        raise Failure("fastchess is not on PATH")
    rescaled((CHECKOUT / TUNABLES).read_text(), [1, 1])
    find(WDL_LINES, (CHECKOUT / WDL).read_text(), WDL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("networks", metavar="NETWORK", type=absolute, nargs="+")
    add("--analysed", type=absolute, required=True, help=f"a PGN file with Lichess's %%eval, for {REVIEW_SCALE}")
    add("--games", type=int, default=400, help="in each match; the WDL model gets half as many [%(default)s]")
    add("--positions", type=int, default=1_000_000, help="for the policy; the scale gets a tenth [%(default)s]")
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("--games must be at least 2")
    check_needs(arguments)
    if openings := os.environ.get("OPENINGS"):
        os.environ["OPENINGS"] = str(absolute(openings))

    workshop = Workshop(CHECKOUT / "target/adopt")
    best = challenge(workshop, arguments)
    if best.lead <= 0:
        raise Failure("no network won its match")
    workshop.write(best.changes)
    engine = refit(workshop, arguments.positions, arguments.games // 2, arguments.analysed)
    nodes = find(r"(\d+) nodes \d+ nps", workshop.run(engine, "bench"), "the bench")[1]
    print(f"\nadopted {best.network}, in {', '.join(workshop.hand_over())}")
    print(f"End the commit with 'Bench: {nodes}', and fit the levels again as docs/reference/levels.md says.")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"adopt.py: {error}; the checkout is unchanged")
    except KeyboardInterrupt:
        sys.exit("interrupted")
