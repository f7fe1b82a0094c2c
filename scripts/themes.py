#!/usr/bin/env python3
"""Compare the themes that `annotate` names with the themes of Lichess's puzzles. Needs `pip install chess`.

A puzzle's first move is the error that makes it possible. That move is marked `??` and reviewed alone, and its remark
is searched for each theme's name, up to where it turns to the better move. The puzzles are split in two by a checksum
of their ids: change the rules by looking at `development`, and measure them on `test`.
"""

import argparse
import csv
import io
import random
import re
import subprocess
import zlib
from pathlib import Path

import chess
import chess.pgn

THEMES = {
    "fork": r"\bforks\b",
    "pin": r"\bpins?\b",
    "skewer": r"\bskewers\b",
    "hangingPiece": r"\bhanging\b",
    "discoveredAttack": r"\bdiscovered\b",
    "backRankMate": r"\bback-rank\b",
}
PARTS = ["development", "test"]
Puzzle = dict[str, str]


def review(engine: str, puzzles: list[Puzzle], nodes: int, threads: int) -> list[chess.pgn.Game]:
    pgn = "".join(f'[FEN "{puzzle["FEN"]}"]\n\n{puzzle["Moves"].split()[0]} $4 *\n\n' for puzzle in puzzles)
    command = [engine, "annotate", "-", "--nodes", str(nodes), "--threads", str(threads)]
    output = io.StringIO(subprocess.run(command, input=pgn, capture_output=True, text=True, check=True).stdout)
    return list(iter(lambda: chess.pgn.read_game(output), None))


def fault(game: chess.pgn.Game) -> str:
    remark = " ".join(" ".join(game.variations[0].comments).split())
    match = re.search(r"\] (.*?)(No other move|\S+) was (much |a little )?better", remark)
    return match[1] if match else ""


def show(kind: str, theme: str, puzzle: Puzzle, game: chess.pgn.Game) -> None:
    solution = game.board().variation_san(map(chess.Move.from_uci, puzzle["Moves"].split()))
    refutation = game.board().variation_san([game.variations[-1].move, *game.variations[-1].mainline_moves()])
    print(f"{kind} {theme} {puzzle['PuzzleId']} {puzzle['FEN']}\n  {solution} | {refutation}\n  {fault(game)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("puzzles", type=Path, help="a CSV file in the form of Lichess's puzzle database")
    parser.add_argument("--part", choices=PARTS, default="test")
    parser.add_argument("--count", type=int, help="take only so many of that part, at random")
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--extra", type=int, default=0, help="show so many themes that the tags lack, at random")
    parser.add_argument("--missed", type=int, default=0, help="show so many themes that were not named, at random")
    arguments = parser.parse_args()

    with arguments.puzzles.open() as file:
        rows = list(csv.DictReader(file))
    puzzles = [row for row in rows if PARTS[zlib.crc32(row["PuzzleId"].encode()) % 2] == arguments.part]
    if arguments.count:
        puzzles = random.Random(1).sample(puzzles, arguments.count)
    games = review(arguments.engine, puzzles, arguments.nodes, arguments.threads)
    tagged = {(theme, n) for n, row in enumerate(puzzles) for theme in THEMES if theme in row["Themes"].split()}
    faults = list(map(fault, games))
    named = {(theme, n) for n, text in enumerate(faults) for theme in THEMES if re.search(THEMES[theme], text)}

    for kind, cases, count in [
        ("extra", named - tagged, arguments.extra),
        ("missed", tagged - named, arguments.missed),
    ]:
        for theme, n in sorted(random.Random(1).sample(sorted(cases), min(count, len(cases)))):
            show(kind, theme, puzzles[n], games[n])
    print(f"{len(puzzles)} puzzles\n{'':17} tagged  named  recall  precision")
    for title, themes in [*((theme, [theme]) for theme in THEMES), ("all", list(THEMES))]:
        theirs, ours, both = (sum(case[0] in themes for case in cases) for cases in (tagged, named, tagged & named))
        print(f"{title:17} {theirs:6} {ours:6} {both / max(theirs, 1):7.1%} {both / max(ours, 1):10.1%}")


if __name__ == "__main__":
    main()
