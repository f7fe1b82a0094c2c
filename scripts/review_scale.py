#!/usr/bin/env python3
"""Fit the review's map from Portcullis's centipawns to Lichess's. Needs `pip install chess numpy`.

It reviews games that carry Lichess's evaluations, and finds the constants of engine/src/coach/chances.rs with which
the two agree best on what each move gave away. Run it whenever the network or the search has changed. With --check it
fits nothing, and compares the review's marks with Lichess's.
"""

import argparse
import io
import itertools
import re
import subprocess
from pathlib import Path
from typing import TextIO

import chess
import chess.pgn
import numpy as np
from numpy.typing import NDArray

SOURCE = Path(__file__).parent.parent / "engine/src/coach/chances.rs"
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
FULL_SET = 78
MATE_CENTIPAWNS = 100_000
# In points of 100. Beyond this a move is a blunder however much more it loses, so the fit need not care.
GREATEST_LOSS = 20
LEAST_ERROR = 5
# The glyphs of ?!, ? and ??.
SEVERITIES = {6: 1, 2: 2, 4: 3}
Array = NDArray[np.float64]


def read_games(stream: TextIO) -> list[chess.pgn.Game]:
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def review(engine: str, games: list[chess.pgn.Game], nodes: int, threads: int) -> str:
    bare = "".join(f"{chess.pgn.Game.from_board(game.end().board())}\n\n" for game in games)
    command = [engine, "annotate", "-", "--nodes", str(nodes), "--threads", str(threads)]
    return subprocess.run(command, input=bare, stdout=subprocess.PIPE, text=True, check=True).stdout


def samples(theirs: chess.pgn.Game, ours: chess.pgn.Game) -> list[list[float]]:
    """For each move: the board's fullness, then the mover's pawns before and after it, Lichess's and then ours."""
    rows = []
    board = theirs.board()
    for their_node, our_node in zip(theirs.mainline(), ours.mainline(), strict=True):
        scores = [node.eval() for node in (their_node.parent, their_node, our_node.parent, our_node)]
        pawns = [score.pov(board.turn).score(mate_score=MATE_CENTIPAWNS) / 100 for score in scores if score]
        if len(pawns) == len(scores):
            rows.append([min(1, sum(VALUES[man.piece_type] for man in board.piece_map().values()) / FULL_SET), *pawns])
        board.push(their_node.move)
    return rows


def losses(pawns: Array, unseen: float = 0) -> Array:
    shares = 1 / (1 + np.exp(-0.3682 * np.clip(pawns, -10, 10)))
    sensitivity = (4 * shares * (1 - shares)).max(axis=0)
    return np.asarray(np.clip(100 * (shares[0] - shares[1]) + unseen * sensitivity, 0, GREATEST_LOSS))


def mapped(table: Array, constants: Array) -> Array:
    """Our pawns before and after each move, on Lichess's scale."""
    empty, full, power = constants
    return np.asarray((empty + (full - empty) * table[0]) * np.sign(table[3:]) * np.abs(table[3:]) ** power)


def error(table: Array, constants: Array) -> float:
    return float(np.abs(losses(mapped(table, constants)) - losses(table[1:3])).mean())


def unseen_loss(table: Array, constants: Array) -> float:
    """The least addition to our losses with which we find as many errors as Lichess does."""
    wanted = (losses(table[1:3]) >= LEAST_ERROR).sum()
    pawns = mapped(table, constants)
    return next(
        tenths / 10 for tenths in itertools.count() if (losses(pawns, tenths / 10) >= LEAST_ERROR).sum() >= wanted
    )


def fit(table: Array) -> Array:
    """A pattern search for the least absolute error, which the tactics that one engine misses cannot drag about."""
    constants = np.ones(3)
    directions = np.array(list(itertools.product([0, -1, 1], repeat=3)))
    for step in [0.16, 0.08, 0.04, 0.02, 0.01]:
        while best := int(np.argmin([error(table, constants + step * way) for way in directions])):
            constants += step * directions[best]
    return constants


def severities(games: list[chess.pgn.Game]) -> Array:
    nodes = [node for game in games for node in game.mainline()]
    return np.array([max((SEVERITIES.get(glyph, 0) for glyph in node.nags), default=0) for node in nodes])


def compare_marks(theirs: Array, ours: Array) -> None:
    for title, hits in [
        ("same grade, of Lichess's marks", (ours == theirs)[theirs > 0]),
        ("? or ??, of Lichess's blunders", (ours >= 2)[theirs == 3]),
        ("unmarked by Lichess, of our ? and ??", (theirs == 0)[ours >= 2]),
    ]:
        print(f"{title}: {hits.mean():.1%} of {len(hits)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", type=Path, help="a PGN file with Lichess's %%eval after every move")
    parser.add_argument("--skip", type=int, default=40, help="the first games, which are kept for testing")
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="put the constants into the source")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()

    with arguments.games.open() as file:
        theirs = read_games(file)[arguments.skip :][: arguments.count]
    ours = read_games(io.StringIO(review(arguments.engine, theirs, arguments.nodes, arguments.threads)))
    if arguments.check:
        compare_marks(severities(theirs), severities(ours))
        return
    table = np.array([row for pair in zip(theirs, ours, strict=True) for row in samples(*pair)]).T
    constants = fit(table)
    empty, full, power = (round(constant, 2) for constant in constants)
    print(f"{table.shape[1]} moves; mean error {error(table, constants):.2f} points of 100")
    source = SOURCE.read_text()
    values = {
        "SCALE: [f32; 2]": f"[{empty}, {full}]",
        "POWER: f32": power,
        "UNSEEN_LOSS: f32": unseen_loss(table, constants),
    }
    for name, value in values.items():
        print(line := f"const {name} = {value};")
        source = re.sub(f"const {re.escape(name)} = .*", line, source)
    if arguments.write:
        SOURCE.write_text(source)


if __name__ == "__main__":
    main()
