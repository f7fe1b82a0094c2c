"""generations.py: its plan against a stand-in for a card, and then the whole command, emulated."""

import contextlib
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from build import HERE, WIDTH_STEP, width_for
from checks import require
from folder import Folder
from learner import Answer, Ask
from plan import Recipe, Run

TINY = "--emulate --play-seconds 0.05 --nodes 1 --batch 64"
TINY += " --match-games 1 --match-nodes 1 --closing-nodes 1"
PATIENCE_SECONDS = 600


class StandIn:
    """Answers at about a card's speed, by a clock of its own, and with known results."""

    PLAYED_A_SECOND = 500_000
    TRAINED_A_SECOND = 25_000_000
    # The held-out loss is least at this rate, and the second generation's match is lost.
    BEST_RATE = 0.0006
    LOST_MATCH = 2

    def __init__(self) -> None:
        self.now = 0.0
        self.kept = 0
        self.commands: list[list[str]] = []

    def asked(self, *start: str) -> list[list[str]]:
        return [
            words[len(start) :] for words in self.commands if tuple(words[: len(start)]) == start
        ]

    @contextlib.contextmanager
    def launch(self, program: Path) -> Iterator[Ask]:
        self.kept = 0
        self.speed = int(program.name)
        yield lambda command: Answer(self.answer(shlex.split(command)), [])

    def answer(self, words: list[str]) -> str:
        self.commands.append(words)
        match words:
            case ["play", _, _, seconds]:
                self.now += float(seconds) + 1
                self.kept += int(self.PLAYED_A_SECOND * float(seconds))
            case ["restore", path]:
                self.kept += int(Path(path).read_text())
            case ["dump", path, text] | ["save", text, path]:
                Path(path).write_text(text)
            case ["train", _, passes, share, rate, _]:
                self.now += float(passes) * float(share) * self.kept / self.TRAINED_A_SECOND
                loss = abs(float(rate) - self.BEST_RATE)
                return f"{self.TRAINED_A_SECOND} a second, held out 1 -> {loss:.8f}"
            case ["match", *_]:
                self.now += 5
                return "+0 =1 -1" if len(self.asked("match")) == self.LOST_MATCH else "+2 =0 -0"
        return (
            f"{self.speed}M nodes a second, {self.kept} positions kept in all, room for 1000000000"
        )


class RoomyFolder(Folder):
    """The stand-in's dumps take no room."""

    def free_bytes(self) -> int:
        return 1 << 40


def check_plan(path: Path) -> None:
    folder = RoomyFolder(path)
    earlier = path / "generation-007.nnue"
    earlier.write_text("of an earlier run")
    folder.begin(earlier)
    card = StandIn()
    run = Run(card.launch, folder, Recipe(), 25 * 60, lambda: card.now)
    require(run.fastest([Path("500"), Path("600")]) == Path("600"), "it chose the slower build")
    finalists = run.finalists(Path("600"), Path("400"))

    played = [(int(nodes), float(seconds)) for nodes, seconds in card.asked("play", "best")]
    planned = [(400, 70), (400, 110), (400, 150), (400, 180), (550, 200)]
    require(played[:5] == planned, f"it played {played}")
    require(20 * 60 < card.now <= 25 * 60, f"a run of 25 minutes took {card.now:.0f} seconds")
    require(len(card.asked("train", "trial")) == 5 * len(played), "it did not try five paces")
    rates = [float(card.asked("train", name)[0][2]) for name in ["candidate", "wide"]]
    require(rates == [card.BEST_RATE, 2 * card.BEST_RATE], f"it ended at the rates {rates}")
    require(len(card.asked("restore")) == len(played), "the wider network lacked some positions")
    kept = len(card.asked("save", "candidate"))
    require(kept == len(card.asked("match", "candidate")) - 1, "it did not drop just the loser")
    require(earlier.read_text() == "of an earlier run", "it replaced an earlier network")
    winners = [finalist.path.read_text() for finalist in finalists]
    require(winners == ["emphatic"] * 2, "an emphasis that won was not kept")
    print(f"plan: {len(played)} generations and two finalists in {card.now / 60:.1f} of 25 minutes")


def wait_for(holds: Callable[[], bool], process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if process.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"FAILED: the run ended or stalled:\n{log.read_text()}")
        time.sleep(0.05)


def cut_short(command: list[str], folder: Path) -> None:
    """Closes the terminal of a long run, and kills it once it has gone on to keep a network."""
    log, unfinished = folder / "log.txt", folder / "unfinished"
    terminal, its_end = pty.openpty()
    process = subprocess.Popen(
        [*command, "--minutes", "60"],
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        start_new_session=True,
    )
    try:
        wait_for(lambda: log.exists() and "play start" in log.read_text(), process, log)
        os.close(its_end)
        os.close(terminal)
        os.killpg(process.pid, signal.SIGHUP)
        rival = subprocess.run([*command, "--minutes", "1"], capture_output=True, text=True)
        require("another run is going on" in rival.stderr, "two runs shared a folder")
        # A generation's positions are whole by the time that the next has played.
        wait_for(lambda: "play best" in log.read_text().partition("save best")[2], process, log)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    require(any(unfinished.glob("*.positions")), "it left no positions")


def check_rehearsal(folder: Path, network: Path, engine: Path) -> None:
    copies = folder / "copies"
    copies.mkdir()
    command = [sys.executable, str(HERE / "generations.py"), str(folder), "--from", str(network)]
    command += [*TINY.split(), "--backup", f"cp -t {shlex.quote(str(copies))}"]
    cut_short(command, folder)
    other = [*command, "--minutes", "1", "--from", str(folder / "generation-001.nnue")]
    refusal = subprocess.run(other, capture_output=True, text=True).stderr
    require("from another network" in refusal, f"another start got '{refusal}'")
    said = subprocess.check_output([*command, "--minutes", "0.0001"], text=True)
    require("best.nnue" in said and "restore" in said, f"it did not carry on:\n{said}")
    require(not (folder / "unfinished").exists(), "a finished run left its positions")

    [advice] = re.findall("scripts/adopt.py (.*) --analysed", said)
    finalists = [Path(word) for word in shlex.split(advice)]
    widths = [width_for(path) - width_for(network) for path in finalists]
    require(widths == [0, WIDTH_STEP], f"it did not end with a network of each width:\n{said}")
    for path in finalists:
        script = f"setoption name EvalFile value {path}\ngo depth 3\n"
        answer = subprocess.check_output([engine], input=script, text=True)
        require("error" not in answer and "bestmove" in answer, f"the engine says {answer}")
        require((copies / path.name).read_bytes() == path.read_bytes(), f"{path} has no backup")
    print("rehearsal: it outlived its terminal, carried on after a kill, and made two networks")
