"""The files of a run of generations.py, from which another can carry on if it is cut short.

generation-NNN.nnue   every network that was kept, by any run
log.txt               every command and its answer
programs/, learn      the builds, and a copy of the first
unfinished/           until the run ends: start.nnue, best.nnue, and each generation's positions
"""

import contextlib
import fcntl
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from learner import Ask, LearnerError, quoted

# As in learning/store.h.
POSITION_BYTES = 36
# The positions take at most this share of the disk that they could have.
DISK_SHARE = 0.8
BACKUP_SECONDS = 60


def next_in_series(folder: Path, prefix: str, suffix: str) -> Path:
    names = (path.stem.removeprefix(prefix) for path in folder.glob(f"{prefix}*{suffix}"))
    number = 1 + max((int(name) for name in names if name.isdecimal()), default=0)
    return folder / f"{prefix}{number:03}{suffix}"


class Folder:
    def __init__(self, path: Path, backup: str | None = None) -> None:
        self.path = path
        self.backup = backup
        self.programs = path / "programs"
        self.unfinished = path / "unfinished"
        self.start = self.unfinished / "start.nnue"
        self.best = self.unfinished / "best.nnue"
        self.draft = self.unfinished / "draft"
        path.mkdir(parents=True, exist_ok=True)
        self.log = (path / "log.txt").open("ab", buffering=0)
        try:
            fcntl.flock(self.log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise LearnerError(f"another run is going on; see {self.log.name}") from None

    def note(self, line: str) -> None:
        with contextlib.suppress(OSError):
            self.log.write(os.fsencode(line + "\n"))

    def say(self, line: str) -> None:
        """To the log and the terminal. The loss of either is no reason to stop."""
        self.note(line)
        with contextlib.suppress(OSError):
            os.write(sys.stdout.fileno(), os.fsencode(line + "\n"))

    def begin(self, parent: Path) -> None:
        """A run that was cut short can be carried on only from the network that it started from."""
        if not self.best.exists():
            self.unfinished.mkdir(exist_ok=True)
            self.start.write_bytes(parent.read_bytes())
        elif self.start.read_bytes() != parent.read_bytes():
            raise LearnerError(
                f"{self.unfinished} is of a run from another network: "
                f"carry on with --from {self.start}, or remove it"
            )

    def save_network(self, ask: Ask, name: str) -> Path:
        path = next_in_series(self.path, "generation-", ".nnue")
        ask(f"save {name} {quoted(path)}")
        if self.backup:
            self.back_up(f"{self.backup} {shlex.quote(str(path))}")
        return path

    def back_up(self, command: str) -> None:
        try:
            subprocess.run(
                command,
                shell=True,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=BACKUP_SECONDS,
                check=True,
            )
        except subprocess.SubprocessError as error:
            self.say(f"NOT BACKED UP: {error}")

    def dumps(self) -> list[Path]:
        """Oldest first."""
        return sorted(self.unfinished.glob("*.positions"), key=lambda path: int(path.stem))

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.path).free

    def begin_dump(self, ask: Ask, positions: int, capacity: int) -> None:
        """Writes the newest positions, in place of the oldest where card or disk has no room."""
        self.draft.unlink(missing_ok=True)
        dumps = self.dumps()
        sizes = [path.stat().st_size for path in dumps]
        room = int(DISK_SHARE * (self.free_bytes() + sum(sizes)))
        wanted = POSITION_BYTES * min(positions, capacity)
        if wanted > room:
            self.say("NOT SAVED: the disk has no room for these positions")
            return
        while sizes and (
            sum(sizes) + wanted > room or sum(sizes[1:]) + wanted >= POSITION_BYTES * capacity
        ):
            dumps.pop(0).unlink()
            sizes.pop(0)
        ask(f"dump {quoted(self.draft)} {positions}")

    def finish_dump(self) -> None:
        """Waits for the disk. That is left until last, so that the card can work meanwhile."""
        if self.draft.exists():
            with self.draft.open("rb") as file:
                os.fsync(file.fileno())
            self.draft.replace(next_in_series(self.unfinished, "", ".positions"))

    def finish(self) -> None:
        for path in [*self.dumps(), self.draft, self.best, self.start]:
            path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self.unfinished.rmdir()
