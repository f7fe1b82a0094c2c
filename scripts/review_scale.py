#!/usr/bin/env python3
"""Fit the coach's map from Portcullis's centipawns to Lichess's. Needs `pip install chess numpy`.

It has the engine score games that carry Lichess's evaluations, and finds the constants of coach/src/scale.rs
with which the two agree best on the winning chances, and on what each move gave away. Run it whenever the network or
the search has changed. With --check it fits nothing, and compares the marks of `annotate` with Lichess's.
"""

import argparse
import io
import re
import subprocess
from pathlib import Path
from typing import TextIO

import chess
import chess.engine
import chess.pgn
import numpy as np
from numpy.typing import NDArray

SOURCE = Path(__file__).parent.parent / "coach/src/scale.rs"
# Each constant, on an empty board and on a full one, with the values from which the fit sets out.
FIRST_GUESS = {"SLOPE": [0.3, 0.3], "HEIGHT": [2.0, 2.0], "WIDTH": [2.0, 2.0], "POWER": [1.5, 1.5]}
# The first games of the file are never fitted to, and are the ones that are checked.
HELD_OUT = 60
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
FULL_SET = 78
MATE_CENTIPAWNS = 100_000
# In points of 100. A greater error counts in proportion and not squared, so that the tactics which one engine misses
# cannot drag the fit about.
OUTLIER = 1.5
# The glyphs of ?!, ? and ??.
SEVERITIES = {6: 1, 2: 2, 4: 3}
Array = NDArray[np.float64]


def read_games(stream: TextIO) -> list[chess.pgn.Game]:
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def samples(engine: chess.engine.SimpleEngine, game: chess.pgn.Game, nodes: int) -> list[list[float]]:
    """For each position, backwards as a review goes: the board's fullness, Lichess's pawns for White, and ours."""
    rows = []
    board = game.end().board()
    for node in reversed(list(game.mainline())):
        if theirs := node.eval():
            ours = engine.analyse(board, chess.engine.Limit(nodes=nodes), game=game, info=chess.engine.INFO_SCORE)
            fullness = min(1, sum(VALUES[man.piece_type] for man in board.piece_map().values()) / FULL_SET)
            scores = [score.white().score(mate_score=MATE_CENTIPAWNS) / 100 for score in (theirs, ours["score"])]
            rows.append([fullness, *scores])
        board.pop()
    return rows


def chances(pawns: Array) -> Array:
    return np.asarray(50 + 50 * np.tanh(0.1841 * pawns))


def errors(games: list[Array], constants: Array) -> Array:
    """By how many points of 100 we differ from Lichess: on each position, and on what each move changed."""
    parts = []
    for fullness, theirs, ours in games:
        slope, height, width, power = (empty + (full - empty) * fullness for empty, full in constants.reshape(-1, 2))
        mapped = np.sign(ours) * (slope * np.abs(ours) + height * np.tanh((np.abs(ours) / width) ** power))
        gaps = chances(mapped) - chances(theirs)
        # Marks go by the changes, so those weigh more.
        parts += [gaps / 2, np.diff(gaps)]
    return np.concatenate(parts)


def fit(games: list[Array]) -> Array:
    """Reweighted Gauss-Newton steps for Huber's loss, on the constants' logarithms so that they stay positive."""
    logarithms = np.log(list(FIRST_GUESS.values())).ravel()
    nudges = 1e-4 * np.eye(len(logarithms))
    for _ in range(60):
        now = errors(games, np.exp(logarithms))
        slopes = np.array([(errors(games, np.exp(logarithms + nudge)) - now) / 1e-4 for nudge in nudges])
        weighted = slopes / np.maximum(np.abs(now), OUTLIER)
        logarithms -= np.clip(np.linalg.solve(weighted @ slopes.T + np.eye(len(nudges)), weighted @ now), -0.2, 0.2)
    return np.asarray(np.exp(logarithms).round(2))


def severities(games: list[chess.pgn.Game]) -> Array:
    nodes = [node for game in games for node in game.mainline()]
    return np.array([max((SEVERITIES.get(glyph, 0) for glyph in node.nags), default=0) for node in nodes])


def check(program: str, games: list[chess.pgn.Game]) -> None:
    bare = "".join(f"{chess.pgn.Game.from_board(game.end().board())}\n\n" for game in games)
    said = subprocess.run([program, "annotate", "-"], input=bare, stdout=subprocess.PIPE, text=True, check=True)
    theirs, ours = severities(games), severities(read_games(io.StringIO(said.stdout)))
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
    parser.add_argument("--count", type=int, default=60, help="the games to fit to")
    parser.add_argument("--nodes", type=int, default=50_000, help="for each of their positions")
    parser.add_argument("--write", action="store_true", help="put the constants into the source")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()

    with arguments.games.open() as file:
        games = read_games(file)
    if arguments.check:
        check(arguments.engine, games[:HELD_OUT])
        return
    with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
        tables = [samples(engine, game, arguments.nodes) for game in games[HELD_OUT:][: arguments.count]]
    fitted = [np.array(table).T for table in tables if table]
    if not fitted:
        parser.error(f"no game after the first {HELD_OUT} has evaluations")
    constants = fit(fitted)
    print(f"{sum(map(len, tables))} positions; mean error {np.abs(errors(fitted, constants)).mean():.2f} points of 100")
    source = SOURCE.read_text()
    for name, (empty, full) in zip(FIRST_GUESS, constants.reshape(-1, 2), strict=True):
        print(line := f"const {name}: [f32; 2] = [{empty}, {full}];")
        source = re.sub(f"const {name}: .*", line, source)
    if arguments.write:
        SOURCE.write_text(source)


if __name__ == "__main__":
    main()
