#!/usr/bin/env python3
"""Builds the GPU trainer, and makes better networks by self-play for a given time.

It goes on if its terminal closes. If it is cut short, the same command carries on from the last
generation. docs/reference/gpu.md is the manual.
"""

import argparse
import contextlib
import shlex
import shutil
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from build import EMBEDDED_NETWORK, MAX_WIDTH, WIDTH_STEP, Build, build_all, width_for
from folder import Folder
from learner import Answer, Ask, Learner, LearnerError
from plan import Finalist, Recipe, Run

# The games on each multiprocessor that are timed. More hide the wait for memory, but leave each
# fewer registers, of which the wider network needs more.
WARPS = [20, 16]
WIDE_WARPS = 16


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, nargs="?", default=Path.home() / "networks", help="[~/networks]")
    add("--minutes", type=float, required=True, help="to go on for, once built; 0 only builds")
    add("--from", dest="parent", type=Path, default=EMBEDDED_NETWORK, help="[the embedded network]")
    add("--width", type=int, help="a multiple of 256 [the least that holds --from]")
    add("--millions", type=float, help="positions to hold [what fits in 60%% of free memory]")
    add("--backup", metavar="COMMAND", help="a shell command, given each saved network's path")
    add("--emulate", action="store_true", help="run on the processor, far too slowly to learn")
    for name, kind, meaning in [
        ("play_seconds", float, "of self-play in each generation"),
        ("nodes", int, "a move in self-play"),
        ("rate", float, "the first generation's learning rate"),
        ("batch", int, "positions for each step"),
        ("match_nodes", int, "a move in each generation's match"),
        ("match_games", int, "for each warp"),
        ("closing_nodes", int, "a move in the last matches"),
    ]:
        default = getattr(Recipe, name)
        flag = "--" + name.replace("_", "-")
        add(flag, type=kind, default=default, help=f"{meaning} [{default or 'by the plan'}]")
    arguments = parser.parse_args()
    # The program would refuse these too, but some only at the end of the run.
    for name in Recipe.__dataclass_fields__:
        if (value := getattr(arguments, name)) is not None and not 0 < value <= 1e6:
            parser.error(f"--{name.replace('_', '-')} must be above 0, and at most a million")
    if not 0 <= arguments.minutes < 1e6:
        parser.error("--minutes must be from 0 to a million")
    return arguments


def build_programs(arguments: argparse.Namespace, folder: Folder) -> tuple[list[Path], Path | None]:
    """Those to choose from, and a wider one for the last network."""
    width = arguments.width or width_for(arguments.parent)
    builds = [Build(width, None if arguments.emulate else warps) for warps in WARPS]
    if width < MAX_WIDTH:
        builds.append(Build(width + WIDTH_STEP, None if arguments.emulate else WIDE_WARPS))
    folder.say(f"building in {folder.programs}")
    programs = build_all(builds, folder.programs)
    # For plans of the user's own.
    shutil.copy(programs[0], folder.path / "learn")
    return programs[: len(WARPS)], programs[-1] if width < MAX_WIDTH else None


def run(arguments: argparse.Namespace, folder: Folder) -> None:
    programs, wide_program = build_programs(arguments, folder)
    if arguments.minutes == 0:
        return
    folder.begin(arguments.parent)
    started = time.monotonic()

    @contextlib.contextmanager
    def launch(program: Path) -> Iterator[Ask]:
        def ask(command: str) -> Answer:
            answer = learner.ask(command)
            folder.say(f"{time.monotonic() - started:5.0f} s  {command}: {answer.line}")
            return answer

        folder.say(f"starting {program.name}")
        with Learner(program, arguments.millions) as learner:
            yield ask

    recipe = Recipe(**{name: getattr(arguments, name) for name in Recipe.__dataclass_fields__})
    plan = Run(launch, folder, recipe, 60 * arguments.minutes)
    report(plan.finalists(plan.fastest(programs), wide_program), folder)
    folder.finish()


def report(finalists: list[Finalist], folder: Folder) -> None:
    if not finalists:
        folder.say("there were too few positions to train on")
        return
    paths = shlex.join(str(finalist.path) for finalist in finalists)
    folder.say(f"let a clock choose: scripts/adopt.py {paths} --analysed LICHESS.pgn")
    best = max(finalists, key=lambda finalist: finalist.lead)
    folder.say(f"the best is {best.path}" if best.lead > 0 else "none won its match with the start")


def main() -> None:
    arguments = parse_arguments()
    # The programs that it starts inherit this.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    folder = Folder(arguments.folder, arguments.backup)
    try:
        run(arguments, folder)
    except (LearnerError, OSError) as error:
        folder.note(f"failed: {error}")
        raise


if __name__ == "__main__":
    try:
        main()
    except (LearnerError, OSError) as error:
        sys.exit(f"generations.py: {error}")
    except KeyboardInterrupt:
        sys.exit("interrupted; the same command carries on from the last generation")
