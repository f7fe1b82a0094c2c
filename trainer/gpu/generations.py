#!/usr/bin/env python3
"""Builds the GPU trainer, and runs generations of self-play and training for a given time.

In each, the best network plays itself, and a copy of it is trained and plays a match against it.
A copy that wins becomes the best, and is saved in FOLDER. docs/gpu.md is the manual.
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from learner import EMBEDDED_NETWORK, Answer, Learner, LearnerError, build, quoted, width_for

# More than about one pass over the same positions overfits the king buckets. So each generation
# makes one, and leaves out the oldest positions, which have been seen most often.
PASSES = 1
NEWEST_SHARE = 0.75
FAR_SHARE = 0.15
SHARED_DECAY = 0.05
# The decay of each bucket's own weights suits so many positions, and falls as there are more.
OWN_DECAY = 5.0
OWN_DECAY_POSITIONS = 145e6
LEAST_OWN_DECAY = 1.0
# With fewer positions than this, or than two batches, a generation only plays.
LEAST_POSITIONS = 200


@dataclass(frozen=True)
class Recipe:
    play_seconds: float = 90
    nodes: int = 250
    rate: float = 0.0005
    batch: int = 16384
    match_nodes: int = 300
    match_games: int = 1


class Generations:
    def __init__(self, ask: Callable[[str], Answer], folder: Path, recipe: Recipe) -> None:
        self.ask = ask
        self.folder = folder
        self.recipe = recipe
        self.saved: list[Path] = []

    def run(self, parent: Path, seconds: float) -> None:
        """Goes on for about so long. A generation that has begun is finished."""
        deadline = time.monotonic() + seconds
        self.ask(f"load best {quoted(parent)}")
        self.ask(f"batch {self.recipe.batch}")
        while (left := deadline - time.monotonic()) > 0:
            self.run_one(min(left, self.recipe.play_seconds))

    def run_one(self, play_seconds: float) -> None:
        played = self.ask(f"play best {self.recipe.nodes} {play_seconds:.3f}")
        [positions] = played.numbers("# positions kept")
        if positions < max(LEAST_POSITIONS, 2 * self.recipe.batch):
            return
        self.train_candidate(positions)
        if self.candidate_wins():
            self.keep_candidate()

    def train_candidate(self, positions: float) -> None:
        own_decay = max(OWN_DECAY * min(OWN_DECAY_POSITIONS / positions, 1), LEAST_OWN_DECAY)
        self.ask("copy candidate best")
        self.ask(f"decay {SHARED_DECAY} {own_decay:.2f}")
        # Until one is kept, the best network has seen none of the positions.
        share = NEWEST_SHARE if self.saved else 1
        self.ask(f"train candidate {PASSES} {share} {self.recipe.rate} {FAR_SHARE}")

    def candidate_wins(self) -> bool:
        recipe = self.recipe
        match = self.ask(f"match candidate best {recipe.match_nodes} {recipe.match_games}")
        won, _, lost = match.numbers("+# =# -#")
        return won > lost

    def keep_candidate(self) -> None:
        # An earlier run's networks stay.
        names = (path.stem.removeprefix("generation-") for path in self.folder.glob("*.nnue"))
        number = 1 + max((int(name) for name in names if name.isdecimal()), default=0)
        path = self.folder / f"generation-{number:03}.nnue"
        self.ask(f"save candidate {quoted(path)}")
        self.ask("copy best candidate")
        self.saved.append(path)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="for the program and the networks that are kept")
    add("--minutes", type=float, required=True, help="how long to go on")
    add("--from", dest="parent", type=Path, default=EMBEDDED_NETWORK, help="[the embedded network]")
    add("--width", type=int, help="a multiple of 256 [the least that holds --from]")
    add("--millions", type=float, help="positions to hold [what fits in 60%% of free memory]")
    add("--emulate", action="store_true", help="run on the processor, far too slowly to learn")
    for name, kind, meaning in [
        ("play_seconds", float, "of self-play in each generation"),
        ("nodes", int, "a move in self-play"),
        ("rate", float, "the peak learning rate"),
        ("batch", int, "positions for each step"),
        ("match_nodes", int, "a move in the match"),
        ("match_games", int, "for each warp"),
    ]:
        flag = "--" + name.replace("_", "-")
        add(flag, type=kind, default=getattr(Recipe, name), help=f"{meaning} [%(default)s]")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    recipe = Recipe(**{name: getattr(arguments, name) for name in Recipe.__dataclass_fields__})
    least_width = width_for(arguments.parent)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    program = arguments.folder / "learn"
    build(program, arguments.width or least_width, emulated=arguments.emulate)
    started = time.monotonic()
    with Learner(program, arguments.millions) as learner:

        def ask(command: str) -> Answer:
            answer = learner.ask(command)
            print(f"{time.monotonic() - started:5.0f} s  {command}: {answer.line}", flush=True)
            return answer

        generations = Generations(ask, arguments.folder, recipe)
        generations.run(arguments.parent, 60 * arguments.minutes)
    print(f"the best is {generations.saved[-1]}" if generations.saved else "none won its match")


if __name__ == "__main__":
    try:
        main()
    except (LearnerError, OSError) as error:
        sys.exit(f"generations.py: {error}")
    except KeyboardInterrupt:
        sys.exit("interrupted; the networks that were saved are whole")
