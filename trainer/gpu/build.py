"""Compiles the GPU trainer, for a card or for the emulator. Only what has changed is built."""

import hashlib
import math
import os
import platform
import shutil
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from learner import LearnerError

HERE = Path(__file__).resolve().parent
EMBEDDED_NETWORK = HERE.parent.parent / "engine" / "portcullis.nnue"
# As in network/shape.h.
WIDTH_STEP = 256
MAX_WIDTH = 2048


def width_for(network: Path) -> int:
    """The least width of a build that can hold this network."""
    with network.open("rb") as file:
        header = file.read(16)
    if len(header) < 16 or not header.startswith(b"PORTNNUE"):
        raise LearnerError(f"{network} is not a Portcullis network")
    width: int = struct.unpack_from("<I", header, 12)[0]
    return WIDTH_STEP * math.ceil(width / WIDTH_STEP)


@dataclass(frozen=True)
class Build:
    width: int
    # The games on each multiprocessor of a card, or None for the emulator.
    warps: int | None
    source: Path = HERE / "main.cu"

    def flags(self) -> list[str]:
        flags = ["-std=c++17", f"-DWIDTH={self.width}"]
        if self.warps is None:
            flags += ["-x", "c++", "-O2", "-march=native", "-fno-strict-aliasing"]
            return [*flags, "-Wall", "-Wextra", "-Wno-unknown-pragmas"]
        architecture = os.environ.get("CUDA_ARCH", "native")
        return [
            *flags,
            "-O3",
            f"-arch={architecture}",
            "--use_fast_math",
            f"-DGAME_WARPS={self.warps}",
        ]

    def name(self) -> str:
        """It ends in a hash of all that goes into the program."""
        flags = " ".join(self.flags())
        digest = hashlib.sha256((flags + platform.node() * ("=native" in flags)).encode())
        for source in [self.source, *sorted(HERE.glob("*/*.h"))]:
            digest.update(source.read_bytes())
        return (
            f"{self.source.stem}-{self.width}-{self.warps or 'emulated'}-{digest.hexdigest()[:8]}"
        )

    def compiler(self) -> list[str]:
        name = os.environ.get("NVCC", "nvcc") if self.warps else os.environ.get("CXX", "g++")
        found = shutil.which(name)
        if found is None:
            raise LearnerError(f"there is no {name}; docs/reference/gpu.md says what is needed")
        # NVIDIA's Python packages keep the runtime library where nvcc does not look.
        return (
            [found, f"-L{Path(found).resolve().parent.parent / 'lib'}"] if self.warps else [found]
        )

    def make(self, program: Path) -> None:
        draft = program.with_suffix(".part")
        command = [*self.compiler(), *self.flags(), str(self.source), "-o", str(draft)]
        # In a session of its own, the compiler is not stopped by the closing of the terminal.
        run = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
        if run.returncode != 0:
            raise LearnerError(f"{command[0]} failed:\n{run.stdout}{run.stderr}")
        draft.replace(program)


def build_all(builds: list[Build], folder: Path) -> list[Path]:
    """Their programs. Those that `folder` lacks are built side by side."""
    folder.mkdir(parents=True, exist_ok=True)
    programs = [folder / build.name() for build in builds]
    lacking = {
        path: build for path, build in zip(programs, builds, strict=True) if not path.exists()
    }
    with ThreadPoolExecutor() as pool:
        list(pool.map(Build.make, lacking.values(), lacking))
    return programs
