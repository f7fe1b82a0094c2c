#!/usr/bin/env python3
"""Compares the Human levels with people, whose Lichess games it reads on standard input.

loss    what a level gives away, over what people of its rating do in the same positions
pace    the factors on a move's usual time that fit people's clocks best
resign  how often people resign at a hopeless turn
speed   how long a level takes to answer
"""

import argparse
import itertools
import math
import random
import shelve
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, MutableMapping

import chess.engine
import chess.pgn

# A game belongs to a rating if both players are this near it.
BAND = 100
OPENING_PLIES = 10
JUDGE_DEPTH = 9
BLUNDER = 0.15
# These are as in engine/src/player/{pace,resignation}.rs.
HORIZON = 30
OPENING_MOVES = 14
RESIGNATION_NODES = 5000
HOPELESS_SCORE = -600
HOPELESS_MATERIAL = -300
VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}


class Level:
    """Portcullis at a Human level."""

    def __init__(self, program: str, rating: int) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for name, value in {"Hash": 1, "Style": "Human", "UCI_LimitStrength": "true", "UCI_Elo": rating}.items():
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> list[list[str]]:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.split())
            if line.startswith(last):
                return lines
        sys.exit("the engine has ended")

    def set_up(self, moves: list[chess.Move]) -> None:
        self.ask(f"ucinewgame\nposition startpos moves {' '.join(map(str, moves))}\nisready", "readyok")

    def move(self) -> chess.Move:
        return chess.Move.from_uci(self.ask("go movetime 60000", "bestmove")[-1][1])

    def prediction(self) -> dict[str, float]:
        return {move: float(chance) for move, chance in self.ask("policy\nisready", "readyok")[:-1]}


class Judge:
    """Another engine, whose verdicts are kept so that fitting again is cheap."""

    def __init__(self, engine: chess.engine.SimpleEngine, verdicts: MutableMapping[str, float]) -> None:
        self.engine = engine
        self.verdicts = verdicts

    def points(self, board: chess.Board, move: chess.Move | None) -> float:
        """The expected score after a move, or after the best one, by Lichess's formula."""
        key = f"{board.fen()} {move}"
        if key not in self.verdicts:
            limit = chess.engine.Limit(depth=JUDGE_DEPTH)
            only = [move] if move else None
            found = self.engine.analyse(board.copy(stack=False), limit, root_moves=only, info=chess.engine.INFO_SCORE)
            centipawns = max(-1000, min(1000, found["score"].relative.score(mate_score=2000)))
            self.verdicts[key] = 1 / (1 + math.exp(-0.00368208 * centipawns))
        return self.verdicts[key]


def read_games(ratings: list[int], count: int) -> dict[int, list[chess.pgn.Game]]:
    """The first so many games at each rating."""
    games: dict[int, list[chess.pgn.Game]] = {rating: [] for rating in ratings}

    class Builder(chess.pgn.GameBuilder[chess.pgn.Game]):
        def end_headers(self) -> chess.pgn.SkipType | None:
            elos = [self.game.headers.get(tag, "") for tag in ("WhiteElo", "BlackElo")]
            for rating, found in games.items():
                if len(found) < count and all(elo.isdigit() and abs(int(elo) - rating) <= BAND for elo in elos):
                    found.append(self.game)
                    return None
            return chess.pgn.SKIP

    while any(len(found) < count for found in games.values()):
        if chess.pgn.read_game(sys.stdin, Visitor=Builder) is None:
            break
    for rating, found in games.items():
        if not found:
            sys.exit(f"there is no game between people rated near {rating}")
    return games


def sample(games: list[chess.pgn.Game], count: int) -> Iterator[tuple[chess.Board, chess.Move]]:
    """Positions past the opening, with the move that was played. A larger sample contains a smaller."""
    lines = [list(game.mainline_moves()) for game in games]
    places = [(index, ply) for index, line in enumerate(lines) for ply in range(OPENING_PLIES, len(line))]
    random.Random(1).shuffle(places)
    for index, chosen in itertools.groupby(sorted(places[:count]), lambda place: place[0]):
        board = chess.Board()
        for _, ply in chosen:
            for move in lines[index][board.ply() : ply]:
                board.push(move)
            yield board, lines[index][ply]


def loss(level: Level, judge: Judge, games: list[chess.pgn.Game], count: int) -> str:
    ours, theirs, hits = [], [], []
    for board, played in sample(games, count):
        level.set_up(board.move_stack)
        hits.append(next(iter(level.prediction())) == played.uci())
        best, level_points, person_points = (judge.points(board, move) for move in (None, level.move(), played))
        best = max(best, level_points, person_points)
        ours.append(best - level_points)
        theirs.append(best - person_points)
    error = statistics.stdev(map(float.__sub__, ours, theirs)) / math.sqrt(len(ours)) / statistics.mean(theirs)
    blunders = sum(lost >= BLUNDER for lost in ours) / max(1, sum(lost >= BLUNDER for lost in theirs))
    return (
        f"likeliest {statistics.mean(hits):.1%}, loss {sum(ours) / sum(theirs):.2f} ± {2 * error:.2f} of people's "
        f"{statistics.mean(theirs):.4f}, blunders {blunders:.2f}, in {len(ours)} positions"
    )


def speed(level: Level, games: list[chess.pgn.Game], count: int) -> str:
    times = []
    for board, _ in sample(games, count):
        level.set_up(board.move_stack)
        start = time.perf_counter()
        level.move()
        times.append(1000 * (time.perf_counter() - start))
    centiles = statistics.quantiles(times, n=100)
    return f"median {centiles[49]:.1f} ms, 99 in 100 within {centiles[98]:.1f} ms, in {len(times)} positions"


def timed_moves(level: Level, game: chess.pgn.Game) -> Iterator[tuple[list[float], float]]:
    """For each move with the clocks to tell: its features, and its time over the usual time."""
    increment = int(game.headers.get("TimeControl", "").partition("+")[2] or 0)
    nodes = list(game.mainline())
    board = game.board()
    was_capture = False
    for ply, node in enumerate(nodes):
        before, after = nodes[ply - 2].clock(), node.clock()
        # Clocks are in whole seconds, which is too coarse for a scramble.
        if ply >= 2 and before is not None and after is not None and before >= HORIZON:
            level.set_up(board.move_stack)
            entropy = -sum(chance * math.log(chance) for chance in level.prediction().values() if chance)
            is_recapture = was_capture and board.peek().to_square == node.move.to_square
            earliness = max(0, 1 - (board.fullmove_number - 1) / OPENING_MOVES)
            spent = max(0, before + increment - after)
            yield [1, entropy, is_recapture, earliness], spent / (before / HORIZON + increment)
        was_capture = board.is_capture(node.move)
        board.push(node.move)


def pace(level: Level, games: list[chess.pgn.Game]) -> str:
    """A gamma regression with a log link, by coordinate descent."""
    rows = [row for game in games for row in timed_moves(level, game)]
    if not rows:
        return "the games have no clocks"
    ratios = [share for _, share in rows]
    columns = list(zip(*(features for features, _ in rows), strict=True))
    weights = [0.0] * len(columns)
    for _, (index, column) in itertools.product(range(60), enumerate(columns)):
        step = sum(x * (ratio - 1) for x, ratio in zip(column, ratios, strict=True)) / sum(x * x for x in column)
        weights[index] += step
        ratios = [ratio * math.exp(-step * x) for x, ratio in zip(column, ratios, strict=True)]
    names = ["base", "per nat", "recapture", "first move"]
    factors = ", ".join(f"{name} {math.exp(weight):.2f}" for name, weight in zip(names, weights, strict=True))
    return f"{factors}, spread {math.sqrt(math.log1p(statistics.variance(ratios))):.2f}, in {len(rows)} moves"


def is_hopeless(engine: chess.engine.SimpleEngine, board: chess.Board) -> bool:
    found = engine.analyse(board.copy(stack=False), chess.engine.Limit(nodes=RESIGNATION_NODES))
    end = board.copy(stack=False)
    for move in found["pv"]:
        end.push(move)
    men = end.piece_map().values()
    balance = sum(VALUES.get(man.piece_type, 0) * (1 if man.color == board.turn else -1) for man in men)
    score = found["score"].relative
    return score.score(mate_score=30_000) <= HOPELESS_SCORE and (balance <= HOPELESS_MATERIAL or score.is_mate())


def resign(engine: chess.engine.SimpleEngine, games: list[chess.pgn.Game]) -> str:
    turns = resignations = 0
    for game in games:
        loser = {"1-0": chess.BLACK, "0-1": chess.WHITE}.get(game.headers["Result"])
        board = game.board()
        hopeless = {chess.WHITE: False, chess.BLACK: False}
        for move in game.mainline_moves():
            board.push(move)
            if board.ply() >= OPENING_PLIES and any(board.legal_moves):
                hopeless[board.turn] = is_hopeless(engine, board)
                turns += hopeless[board.turn]
        if loser is not None and game.headers.get("Termination") == "Normal" and not board.is_checkmate():
            resignations += hopeless[loser]
    return f"{resignations} resignations in {turns} hopeless turns, or {resignations / max(1, turns):.1%}"


def measure(arguments: argparse.Namespace, rating: int, games: list[chess.pgn.Game]) -> str:
    if arguments.task == "resign":
        with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
            engine.configure({"Normalize Score": False})
            return resign(engine, games)
    level = Level(arguments.engine, rating)
    with level.process:
        if arguments.task == "pace":
            return pace(level, games)
        if arguments.task == "speed":
            return speed(level, games, arguments.positions)
        with chess.engine.SimpleEngine.popen_uci(arguments.judge) as engine, shelve.open(arguments.cache) as verdicts:
            return loss(level, Judge(engine, verdicts), games, arguments.positions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["loss", "pace", "resign", "speed"])
    parser.add_argument("ratings", type=int, nargs="+")
    parser.add_argument("--engine", default="target/release/portcullis")
    parser.add_argument("--judge", default="stockfish")
    parser.add_argument("--cache", default="target/verdicts", help="where that judge's verdicts are kept")
    parser.add_argument("--games", type=int, default=200, help="the most games at each rating (default 200)")
    parser.add_argument("--positions", type=int, default=3000, help="for loss and speed (default 3000)")
    arguments = parser.parse_args()
    for rating, games in read_games(arguments.ratings, arguments.games).items():
        print(f"{rating}: {measure(arguments, rating, games)}", flush=True)


if __name__ == "__main__":
    main()
