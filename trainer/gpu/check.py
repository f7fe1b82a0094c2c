#!/usr/bin/env python3
"""Checks the GPU trainer in its emulator, and rehearses generations.py. It needs no GPU.

It needs Linux on x86-64, g++, python-chess and NumPy.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from build import EMBEDDED_NETWORK, HERE, WIDTH_STEP, Build, build_all, width_for
from checks import commands, games, gradient, rehearsal
from learner import LearnerError

BUILT_TRAINER = ["cargo", "run", "--release", f"--manifest-path={HERE.parent}/Cargo.toml", "--"]
NETWORK_OF_VERSION_3 = HERE.parents[1] / "tests/fixtures/second-release/motifs.nnue"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the portcullis binary")
    parser.add_argument("network", type=Path, nargs="?", default=EMBEDDED_NETWORK)
    parser.add_argument("--games", type=int, default=2, help="for each of two warps [2]")
    parser.add_argument("--trainer", help="the portcullis-trainer binary [built by cargo]")
    arguments = parser.parse_args()
    trainer = [arguments.trainer] if arguments.trainer else BUILT_TRAINER
    engine = arguments.engine.resolve()
    network = arguments.network.resolve()
    with tempfile.TemporaryDirectory(suffix=" of check.py") as name:
        scratch = Path(name)
        width = width_for(network)
        builds = [Build(width, None), Build(width + WIDTH_STEP, None)]
        builds.append(Build(gradient.WIDTH, None, HERE / "checks" / "probe.cu"))
        # The rehearsal finds its programs already built.
        program, _, probe = build_all(builds, scratch / "programs")

        games.check_network(program, engine, network, arguments.games, scratch)
        games.write_odd_network(scratch / "odd.nnue")
        games.check_network(program, engine, scratch / "odd.nnue", 1, scratch)
        games.check_network(program, engine, NETWORK_OF_VERSION_3, 1, scratch)
        reference = gradient.Reference()
        reference.save(scratch / "random.nnue")
        gradient.check_motifs(probe, trainer, scratch / "random.nnue")
        gradient.check_gradient(probe, reference, scratch / "random.nnue")
        commands.check_training(program, network, scratch / "dump")
        commands.check_dumps(program, scratch / "dump")
        commands.check_refusals(program, network, scratch)
        rehearsal.check_plan(scratch / "planned")
        rehearsal.check_rehearsal(scratch, network, engine)


if __name__ == "__main__":
    try:
        main()
    except (LearnerError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"FAILED: {error}")
