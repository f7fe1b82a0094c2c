#!/usr/bin/env python3
"""Fit the map from the search's centipawns to those that are shown, Lichess's. Needs `pip install chess numpy`.

It has the engine score games that carry Lichess's evaluations, and finds the constants of engine/src/search/scale.rs
with which the two agree best: on the winning chances, on what each move gave away, and on the median score of each
size. Run it whenever the network or the search has changed. --check and --medians fit nothing, and use games that the
fit does not see.
"""

import argparse
import io
import json
import random
import re
import subprocess
from pathlib import Path
from typing import TextIO

import chess
import chess.engine
import chess.pgn
import numpy as np
from numpy.typing import NDArray

SOURCE = Path(__file__).parent.parent / "engine/src/search/scale.rs"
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
# The most positions of each band that are fitted to.
FITTED_POSITIONS = 250
# Positions are grouped by Lichess's score, give or take a fifth: each group's pawns, and its last ply.
BANDS = {"100 in the opening": (1, 20), "100": (1, 999), "200": (2, 999), "400": (4, 999), "700": (7, 999)}
# The glyphs of ?!, ? and ??.
SEVERITIES = {6: 1, 2: 2, 4: 3}
Array = NDArray[np.float64]
Table = list[list[float]]


def read_games(stream: TextIO) -> list[chess.pgn.Game]:
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def pawns(score: chess.engine.PovScore) -> float:
    return score.white().score(mate_score=MATE_CENTIPAWNS) / 100


def row(engine: chess.engine.SimpleEngine, board: chess.Board, theirs: float, nodes: int, game: object) -> list[float]:
    """The board's fullness, Lichess's pawns for White, and ours."""
    found = engine.analyse(board, chess.engine.Limit(nodes=nodes), game=game, info=chess.engine.INFO_SCORE)
    fullness = min(1, sum(VALUES[man.piece_type] for man in board.piece_map().values()) / FULL_SET)
    return [fullness, theirs, pawns(found["score"])]


def samples(engine: chess.engine.SimpleEngine, game: chess.pgn.Game, nodes: int) -> Table:
    """A row for each position, backwards as a review goes."""
    scored = [(node, pawns(score)) for node in game.mainline() if (score := node.eval())]
    return [row(engine, node.board(), score, nodes, game) for node, score in reversed(scored)]


def afresh(engine: chess.engine.SimpleEngine, games: list[chess.pgn.Game], nodes: int, count: int) -> list[Table]:
    """For each band, up to `count` positions, each searched with an empty hash table."""
    scored = [(node, pawns(score)) for game in games for node in game.mainline() if (score := node.eval())]
    tables = []
    for size, last_ply in BANDS.values():
        near = [(node, score) for node, score in scored if abs(abs(score) - size) <= size / 5]
        found = [(node, score) for node, score in near if node.ply() <= last_ply]
        chosen = random.Random(1).sample(found, min(count, len(found)))
        tables.append([row(engine, node.board(), score, nodes, object()) for node, score in chosen])
    return tables


def chances(scores: Array) -> Array:
    return np.asarray(50 + 50 * np.tanh(0.1841 * scores))


def mapped(ours: Array, fullness: Array, constants: Array) -> Array:
    slope, height, width, power = (empty + (full - empty) * fullness for empty, full in constants.reshape(-1, 2))
    return np.asarray(np.sign(ours) * (slope * np.abs(ours) + height * np.tanh((np.abs(ours) / width) ** power)))


def errors(games: list[Array], constants: Array) -> Array:
    """By how many points of 100 we differ from Lichess: on each position, and on what each move changed."""
    parts = []
    for fullness, theirs, ours in games:
        gaps = chances(mapped(ours, fullness, constants)) - chances(theirs)
        # Marks go by the changes, so those weigh more.
        parts += [gaps / 2, np.diff(gaps)]
    return np.concatenate(parts)


def biases(bands: list[Array], constants: Array) -> Array:
    """For each band, the percentage by which our median score is above Lichess's.

    The errors alone are least when doubtful scores are shrunk, and then a user finds ours smaller than Lichess's. The
    middle fifth stands for the median, since it moves smoothly.
    """
    ratios = [mapped(ours, fullness, constants) / theirs for fullness, theirs, ours in bands]
    middles = [np.array_split(np.sort(band), 5)[2] for band in ratios]
    return np.array([100 * (middle.mean() - 1) for middle in middles])


def fit(games: list[Array], bands: list[Array]) -> Array:
    """Reweighted Gauss-Newton steps, on the constants' logarithms so that they stay positive.

    The errors have Huber's loss, and the biases are squared.
    """

    def misses(logarithms: Array) -> Array:
        return np.concatenate([errors(games, np.exp(logarithms)), biases(bands, np.exp(logarithms))])

    logarithms = np.log(list(FIRST_GUESS.values())).ravel()
    nudges = 1e-4 * np.eye(len(logarithms))
    for _ in range(60):
        now = misses(logarithms)
        slopes = np.array([(misses(logarithms + nudge) - now) / 1e-4 for nudge in nudges])
        weights = 1 / np.maximum(np.abs(now), OUTLIER)
        weights[-len(BANDS) :] = 1
        weighted = slopes * weights
        logarithms -= np.clip(np.linalg.solve(weighted @ slopes.T + np.eye(len(nudges)), weighted @ now), -0.2, 0.2)
    return np.asarray(np.exp(logarithms).round(2))


def medians(program: str, games: list[chess.pgn.Game], nodes: int, count: int) -> None:
    """Prints the median of our shown score over Lichess's in each band, with its 95% interval."""
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for band, table in zip(BANDS, afresh(engine, games, nodes, count), strict=True):
            ratios = [ours / theirs for _, theirs, ours in table]
            resampled = np.median(np.random.default_rng(1).choice(ratios, (1000, len(ratios))), axis=1)
            print(f"{band}: {np.median(ratios):.2f} +/- {1.96 * resampled.std():.2f}, of {len(ratios)}")


def measure(program: str, games: list[chess.pgn.Game], nodes: int) -> list[list[Table]]:
    """The search's own scores: of each game, and of each band."""
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        engine.configure({name: False for name in ["Normalize Score"] if name in engine.options})
        return [[samples(engine, game, nodes) for game in games], afresh(engine, games, nodes, FITTED_POSITIONS)]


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
    parser.add_argument("--scores", type=Path, help="a file that keeps the engine's scores, for fitting again")
    parser.add_argument("--check", action="store_true", help="compare the marks of `annotate` with Lichess's")
    parser.add_argument("--medians", type=int, metavar="POSITIONS", help="compare so many scores of each size")
    arguments = parser.parse_args()

    with arguments.games.open() as file:
        games = read_games(file)
    if arguments.check:
        check(arguments.engine, games[:HELD_OUT])
        return
    if arguments.medians:
        unseen = games[:HELD_OUT] + games[HELD_OUT + arguments.count :]
        medians(arguments.engine, unseen, arguments.nodes, arguments.medians)
        return
    if arguments.scores and arguments.scores.exists():
        tables = json.loads(arguments.scores.read_text())
    else:
        tables = measure(arguments.engine, games[HELD_OUT:][: arguments.count], arguments.nodes)
        if arguments.scores:
            arguments.scores.write_text(json.dumps(tables))
    fitted, bands = ([np.array(table).T for table in kind if table] for kind in tables)
    if min(map(len, tables[1])) < 5:
        parser.error(f"the games after the first {HELD_OUT} have too few evaluations")
    constants = fit(fitted, bands)
    print(f"mean error {np.abs(errors(fitted, constants)).mean():.3f} points of 100")
    print("the bias of each band, in percent:", biases(bands, constants).round())
    source = SOURCE.read_text()
    for name, (empty, full) in zip(FIRST_GUESS, constants.reshape(-1, 2), strict=True):
        print(line := f"const {name}: [f32; 2] = [{empty}, {full}];")
        source = re.sub(f"const {name}: .*", line, source)
    if arguments.write:
        SOURCE.write_text(source)


if __name__ == "__main__":
    main()
