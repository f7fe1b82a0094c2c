"""What a run of generations.py does with its time. docs/reference/gpu.md has it in words."""

import itertools
import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from folder import Folder
from learner import Ask, quoted

# Each generation's seconds of play and nodes a move. The last is repeated, and a run that is
# shorter than PLANNED_SECONDS plays for less in proportion.
SCHEDULE = [(70, 400), (110, 400), (150, 400), (180, 400), (200, 550)]
PLANNED_SECONDS = 25 * 60
SPEED_TRIAL_SECONDS = 2
# The time that is kept for the last networks: a share of the run, up to a limit.
CLOSING_SHARE = 0.2
MAX_CLOSING_SECONDS = 600

# More than about one pass over the same positions overfits the king buckets. So a generation makes
# one, over so many times its own positions, and leaves out the oldest, which were seen most often.
WINDOW = 1.7
FAR_SHARE = 0.2
SHARED_DECAY = 0.05
OWN_DECAY = 3.0
# The factors on the rate and on the decay that each generation tries, and how far they may drift.
TRIALS = [(1, 1), (0.5, 1), (2, 1), (1, 0.5), (1, 2)]
MAX_DRIFT = 4
# With fewer positions than this, or than two batches, nothing is trained.
LEAST_POSITIONS = 200

CLOSING_PASSES = 1.5
CLOSING_WINDOW = 0.95
MAX_WIDE_PASSES = 4
# The wider build is taken to train at this share of the other's speed, with time for its matches.
WIDE_SPEED_SHARE = 0.5
# A motif layer learns from quiet positions, and may be too timid for those that a search meets.
EMPHASIS = 1.15


@dataclass(frozen=True)
class Recipe:
    play_seconds: float | None = None
    nodes: int | None = None
    rate: float = 0.0003
    batch: int = 16384
    match_nodes: int = 700
    match_games: int = 2
    closing_nodes: int = 3000


@dataclass(frozen=True)
class Pace:
    """Factors on the recipe's learning rate and on the weight decay."""

    rate: float = 1
    decay: float = 1

    def times(self, rate: float, decay: float) -> "Pace":
        return Pace(self.rate * rate, self.decay * decay)

    def is_allowed(self) -> bool:
        return all(1 / MAX_DRIFT <= factor <= MAX_DRIFT for factor in (self.rate, self.decay))


@dataclass(frozen=True)
class Finalist:
    path: Path
    # Its wins less its losses against the network that the run started from.
    lead: float


class Run:
    """The program holds the networks `start` and `best`. `launch` starts one, for a `with`."""

    def __init__(
        self,
        launch: Callable[[Path], AbstractContextManager[Ask]],
        folder: Folder,
        recipe: Recipe,
        seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.launch = launch
        self.folder = folder
        self.recipe = recipe
        self.clock = clock
        self.deadline = clock() + seconds
        self.closing_seconds = min(CLOSING_SHARE * seconds, MAX_CLOSING_SECONDS)
        self.brevity = min(1, seconds / PLANNED_SECONDS)
        self.pace = Pace()
        # The positions that the program was ever given, and how many of them it can hold.
        self.kept = 0
        self.capacity = 0
        # In positions a second, as last measured.
        self.training_speed = 0.0

    def fastest(self, programs: list[Path]) -> Path:
        def speed(program: Path) -> float:
            seconds, nodes = self.effort(0)
            with self.launch(program) as ask:
                ask(f"load start {quoted(self.folder.start)}")
                played = ask(f"play start {nodes} {min(seconds, SPEED_TRIAL_SECONDS):.3f}")
                return played.numbers("#M nodes a second")[0]

        return max(programs, key=speed)

    def finalists(self, program: Path, wide_program: Path | None) -> list[Finalist]:
        """Does the whole run, and gives the networks that are worth a match on a clock."""
        finalists = []
        with self.launch(program) as ask:
            self.restore(ask)
            self.generations(ask)
            if not self.can_train():
                return []
            self.train(ask, "candidate", CLOSING_PASSES, CLOSING_WINDOW, self.pace)
            self.keep_unless_it_loses(ask)
            if self.folder.best.exists():
                finalists.append(self.finalist(ask, "best", None))
        if wide_program:
            with self.launch(wide_program) as ask:
                self.restore(ask)
                if self.can_train():
                    self.train(ask, "wide", self.wide_passes(), 1, self.pace.times(2, 0.5))
                    saved = self.folder.save_network(ask, "wide")
                    finalists.append(self.finalist(ask, "wide", saved))
        return finalists

    def restore(self, ask: Ask) -> None:
        """Gives a new program what this run has made so far, or one that was cut short."""
        best = self.folder.best if self.folder.best.exists() else self.folder.start
        ask(f"load start {quoted(self.folder.start)}")
        ask(f"load best {quoted(best)}")
        ask(f"batch {self.recipe.batch}")
        self.kept = 0
        for dump in self.folder.dumps():
            self.add_positions(ask, f"restore {quoted(dump)}")

    def generations(self, ask: Ask) -> None:
        # The seconds that a generation takes beyond its play.
        overhead = 0.0
        for number in itertools.count(len(self.folder.dumps())):
            seconds, nodes = self.effort(number)
            started = self.clock()
            left = self.deadline - self.closing_seconds - overhead - started
            # Far fewer games than usual could not teach enough for a match to show.
            if left <= 0 or self.kept and left < seconds / 4:
                return
            seconds = min(seconds, left)
            self.generation(ask, nodes, seconds)
            overhead = max(0, self.clock() - started - seconds)

    def effort(self, generation: int) -> tuple[float, int]:
        seconds, nodes = SCHEDULE[min(generation, len(SCHEDULE) - 1)]
        return self.recipe.play_seconds or self.brevity * seconds, self.recipe.nodes or nodes

    def generation(self, ask: Ask, nodes: int, seconds: float) -> None:
        new = self.add_positions(ask, f"play best {nodes} {seconds:.3f}")
        self.folder.begin_dump(ask, new, self.capacity)
        if self.can_train():
            share = min(1, max(WINDOW * new, 2 * self.recipe.batch) / self.kept)
            pace = self.best_trial(ask, share)
            if self.keep_unless_it_loses(ask):
                self.pace = pace
        self.folder.finish_dump()

    def add_positions(self, ask: Ask, command: str) -> int:
        """Returns how many the command added."""
        before = self.kept
        self.kept, self.capacity = map(
            int, ask(command).numbers("# positions kept in all, room for #")
        )
        return self.kept - before

    def can_train(self) -> bool:
        return min(self.kept, self.capacity) >= max(LEAST_POSITIONS, 2 * self.recipe.batch)

    def best_trial(self, ask: Ask, share: float) -> Pace:
        """Trains at several paces. The least held-out loss makes a network the `candidate`."""
        least, chosen = math.inf, self.pace
        for pace in filter(Pace.is_allowed, itertools.starmap(self.pace.times, TRIALS)):
            if (loss := self.train(ask, "trial", 1, share, pace)) < least:
                least, chosen = loss, pace
                ask("copy candidate trial")
        return chosen

    def train(self, ask: Ask, name: str, passes: float, share: float, pace: Pace) -> float:
        """Trains a copy of the best network, and returns its held-out loss."""
        rate = min(1, self.recipe.rate * pace.rate)
        ask(f"copy {name} best")
        ask(f"decay {SHARED_DECAY * pace.decay:g} {OWN_DECAY * pace.decay:g}")
        trained = ask(f"train {name} {passes:.3g} {share:.3g} {rate:g} {FAR_SHARE}")
        [self.training_speed] = trained.numbers("# a second")
        return trained.numbers("held out # -> #")[1]

    def wide_passes(self) -> float:
        trainable = WIDE_SPEED_SHARE * self.training_speed * (self.deadline - self.clock())
        return min(max(trainable / min(self.kept, self.capacity), 1), MAX_WIDE_PASSES)

    def lead(self, ask: Ask, first: str, second: str, nodes: int) -> float:
        match = ask(f"match {first} {second} {nodes} {self.recipe.match_games}")
        won, _, lost = match.numbers("+# =# -#")
        return won - lost

    def keep_unless_it_loses(self, ask: Ask) -> bool:
        if self.lead(ask, "candidate", "best", self.recipe.match_nodes) < 0:
            return False
        self.folder.save_network(ask, "candidate")
        ask("copy best candidate")
        ask(f"save best {quoted(self.folder.best)}")
        return True

    def finalist(self, ask: Ask, name: str, path: Path | None) -> Finalist:
        """Its motif layer gets an emphasis if that wins."""
        nodes = self.recipe.closing_nodes
        ask(f"copy emphatic {name}")
        ask(f"emphasise emphatic {EMPHASIS}")
        if self.lead(ask, "emphatic", name, nodes) > 0:
            name, path = "emphatic", None
        path = path or self.folder.save_network(ask, name)
        return Finalist(path, self.lead(ask, name, "start", nodes))
