#!/usr/bin/env python3
"""Score UCI engines on a file of EPD problems. Needs `pip install chess`.

A problem may give best moves (`bm Nf3 e4`), moves to avoid (`am`), points for several moves (`c8` and `c9`, as the
Strategic Test Suite does), or a mate (`bm #3` or `dm 3`). A mate is searched with `go mate`, and counts when the
engine reports one that is no longer. A claim counts as false if it is shorter than the file's, or for the wrong side,
or if its line does not end in mate at the stated length.
"""

import argparse
import math
import re
import statistics
from dataclasses import dataclass, field
from pathlib import Path

import chess
import chess.engine


@dataclass
class Problem:
    board: chess.Board
    mate: int | None = None
    points: dict[chess.Move, float] = field(default_factory=dict)


def read_problem(line: str) -> Problem:
    if mate := re.search(r"\b(?:bm #|dm )(\d+)", line):
        return Problem(chess.Board(" ".join(line.split()[:4])), mate=int(mate[1]))
    board, operations = chess.Board.from_epd(line)
    best, avoid = operations.get("bm"), operations.get("am")
    if "c8" in operations and "c9" in operations:
        graded = zip(str(operations["c9"]).split(), str(operations["c8"]).split(), strict=True)
        return Problem(board, points={board.parse_uci(move): int(points) / 10 for move, points in graded})
    if isinstance(best, list):
        return Problem(board, points=dict.fromkeys(best, 1.0))
    if isinstance(avoid, list):
        return Problem(board, points={move: 1.0 for move in board.legal_moves if move not in avoid})
    raise ValueError("it has no bm, am or dm")


def read_problems(path: Path) -> list[Problem]:
    problems = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig", errors="replace").splitlines(), 1):
        try:
            if line.strip():
                problems.append(read_problem(line.strip()))
        except ValueError as error:
            raise SystemExit(f"{path}, line {number}: {error}") from None
    return problems


def attempt(engine: chess.engine.SimpleEngine, problem: Problem, seconds: float) -> tuple[float, bool]:
    """The share of the point, and whether a false mate was claimed."""
    limit = chess.engine.Limit(time=seconds, mate=problem.mate)
    result = engine.play(problem.board, limit, game=object(), info=chess.engine.INFO_ALL)
    if problem.mate is None:
        return problem.points.get(result.move or chess.Move.null(), 0.0), False
    claimed = result.info["score"].relative.mate() if "score" in result.info else None
    if claimed is None:
        return 0.0, False
    end, line = problem.board.copy(), result.info.get("pv", [])
    for move in line:
        end.push(move)
    is_shown = end.is_checkmate() and len(line) == 2 * claimed - 1
    return float(0 < claimed <= problem.mate), claimed < problem.mate or not is_shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--ms", type=int, default=250, help="time for each problem (default 250)")
    arguments = parser.parse_args()
    problems = read_problems(arguments.file)
    for command in arguments.engines:
        with chess.engine.SimpleEngine.popen_uci(command) as engine:
            results = [attempt(engine, problem, arguments.ms / 1000) for problem in problems]
        points = [share for share, _ in results]
        error = 1.96 * statistics.pstdev(points) / math.sqrt(len(points))
        summary = f"{command}: {sum(points):.1f} of {len(points)}, {statistics.mean(points):.1%} +/- {error:.1%}"
        if any(problem.mate for problem in problems):
            summary += f"; {sum(is_false for _, is_false in results)} mates false or not shown in full"
        print(summary, flush=True)


if __name__ == "__main__":
    try:
        main()
    except OSError as failure:
        raise SystemExit(str(failure)) from None
