"""Talks to the program of main.cu."""

import contextlib
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


class LearnerError(Exception):
    """The program could not be built or started, or refused a command."""


def quoted(path: Path) -> str:
    """A path as one word of a command."""
    return '"' + re.sub(r'(["\\])', r"\\\1", str(path)) + '"'


@dataclass(frozen=True)
class Answer:
    line: str
    traced_plies: list[str]

    def numbers(self, pattern: str) -> list[float]:
        """The numbers that stand where `pattern` has a #."""
        found = re.search(r"([\d.]+)".join(map(re.escape, pattern.split("#"))), self.line)
        if found is None:
            raise LearnerError(f"expected '{pattern}' in '{self.line}'")
        return [float(number) for number in found.groups()]


Ask = Callable[[str], Answer]


class Learner:
    """The running program, for a `with` block. Its networks and positions last as long."""

    def __init__(self, program: Path, millions: float | None = None) -> None:
        arguments = [] if millions is None else [str(millions)]
        self.process = subprocess.Popen(
            [program.resolve(), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __enter__(self) -> "Learner":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def ask(self, command: str) -> Answer:
        assert self.process.stdin and self.process.stdout and self.process.stderr
        plies: list[str] = []
        # If the program has ended, its last words say more than the broken pipe does.
        with contextlib.suppress(BrokenPipeError):
            print(command, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if not line.startswith("ply "):
                return Answer(line.strip(), plies)
            plies.append(line.removeprefix("ply "))
        raise LearnerError(
            self.process.stderr.read().strip() or f"the program ended at '{command}'"
        )
