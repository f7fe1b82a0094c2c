"""Builds the program of main.cu, for a GPU or for the emulator, and talks to it."""

import math
import os
import re
import shutil
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
EMBEDDED_NETWORK = HERE.parent.parent / "engine" / "portcullis.nnue"
WIDTH_STEP = 256


class LearnerError(Exception):
    """The program could not be built, or refused a command."""


def width_for(network: Path) -> int:
    """The least width of a build that can hold this network."""
    with network.open("rb") as file:
        header = file.read(16)
    if len(header) < 16 or not header.startswith(b"PORTNNUE"):
        raise LearnerError(f"{network} is not a Portcullis network")
    width: int = struct.unpack_from("<I", header, 12)[0]
    return WIDTH_STEP * math.ceil(width / WIDTH_STEP)


def build(program: Path, width: int, *, emulated: bool) -> None:
    if emulated:
        compiler = os.environ.get("CXX", "g++")
        flags = ["-x", "c++", "-O2", "-march=native", "-fno-strict-aliasing"]
        flags += ["-Wall", "-Wextra", "-Wno-unknown-pragmas"]
    else:
        compiler = os.environ.get("NVCC", "nvcc")
        flags = ["-O3", f"-arch={os.environ.get('CUDA_ARCH', 'native')}", "--use_fast_math"]
    found = shutil.which(compiler)
    if found is None:
        raise LearnerError(f"there is no {compiler}; docs/gpu.md says what is needed")
    if not emulated:
        # NVIDIA's Python packages keep the runtime library where nvcc does not look.
        flags.append(f"-L{Path(found).resolve().parent.parent / 'lib'}")
    command = [found, "-std=c++17", f"-DWIDTH={width}", *flags, str(HERE / "main.cu")]
    if subprocess.run([*command, "-o", program]).returncode != 0:
        raise LearnerError(f"{compiler} failed")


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


class Learner:
    """The running program, for a `with` block. Its networks and positions last as long."""

    def __init__(self, program: Path, millions: float | None = None) -> None:
        arguments = [] if millions is None else [str(millions)]
        self.process = subprocess.Popen(
            [program.resolve(), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self) -> "Learner":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def ask(self, command: str) -> Answer:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        plies: list[str] = []
        for line in self.process.stdout:
            if not line.startswith("ply "):
                return Answer(line.strip(), plies)
            plies.append(line.removeprefix("ply "))
        raise LearnerError(f"the program ended at '{command}'")
