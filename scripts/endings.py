#!/usr/bin/env python3
"""Measure Portcullis in endings. With three and four men, python-chess and the Syzygy tables are the referee.

  moves    does any move, with tables, lose the result of a random position?
  convert  are won endings won, with tables, against a defender that has them too?
  mate     is a bare king mated without tables, by full strength or by a level?
  scores   without tables, do draws score near zero and wins high, where one side is ahead in material?
  resist   how many drawn endings does it win against a level without tables, beside a random drawing move?
  rules    with five to eight men, does a drawing rule hide a win that another engine finds? It runs cargo

Needs `pip install chess`, and every table of three and four men.
"""

import argparse
import random
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice

import chess
import chess.engine
import chess.syzygy

Mover = Callable[[chess.Board], chess.Move]

FOUR_MEN = [a + b for a in "QRBNP" for b in "QRBNPqrbnp"]
VALUES = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1}
UNEQUAL = [men for men in FOUR_MEN if men.isupper() or VALUES[men[0].lower()] > VALUES[men[1]]]
BARE_KING = ["Q", "R", "BB", "BN"]


class Bench:
    def __init__(self, arguments: argparse.Namespace, stack: ExitStack) -> None:
        self.arguments = arguments
        self.stack = stack
        self.tables = stack.enter_context(chess.syzygy.open_tablebase(arguments.tables))
        self.random = random.Random(arguments.seed)

    def engine(self, command: str | None = None, tables: bool = False, elo: int | None = None) -> Mover:
        engine = self.stack.enter_context(chess.engine.SimpleEngine.popen_uci(command or self.arguments.engine))
        engine.configure({"Hash": 4})
        if tables:
            engine.configure({"SyzygyPath": self.arguments.tables})
        if elo:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Style": self.arguments.style})
        nodes = self.arguments.nodes
        limit = chess.engine.Limit(nodes=nodes) if nodes else chess.engine.Limit(time=self.arguments.ms / 1000)
        return lambda board: engine.play(board, limit, game=board.root().fen()).move or chess.Move.null()

    def candidates(self, men: str) -> Iterator[chess.Board]:
        while True:
            board = chess.Board(None)
            for symbol, square in zip("Kk" + men, self.random.sample(chess.SQUARES, 4), strict=False):
                board.set_piece_at(square, chess.Piece.from_symbol(symbol))
            if board.is_valid():
                yield board

    def positions(self, sets: list[str], results: tuple[int, ...], count: int) -> list[chess.Board]:
        """Random positions with White to move, taking the sets of men in turn."""

        found: list[chess.Board] = []
        while len(found) < count:
            for men in sets:
                tries = (board for board in islice(self.candidates(men), 20) if not board.is_game_over())
                found += islice((board for board in tries if self.tables.probe_wdl(board) in results), 1)
        return found[:count]

    def result_after(self, board: chess.Board, move: chess.Move) -> int:
        after = board.copy(stack=False)
        after.push(move)
        return -self.tables.probe_wdl(after)

    def longest_defence(self, board: chess.Board) -> chess.Move:
        def worth(move: chess.Move) -> tuple[int, int]:
            after = board.copy(stack=False)
            after.push(move)
            return -self.tables.probe_wdl(after), 0 if board.is_zeroing(move) else self.tables.probe_dtz(after)

        return max(board.legal_moves, key=worth)

    def any_best_move(self, board: chess.Board) -> chess.Move:
        """A random move among those that keep the result."""
        results = {move: self.result_after(board, move) for move in board.legal_moves}
        return self.random.choice([move for move, result in results.items() if result == max(results.values())])


def play_out(starts: list[chess.Board], white: Mover, black: Mover) -> str:
    results: Counter[str] = Counter()
    for start in starts:
        board = start.copy()
        while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
            board.push((white if board.turn else black)(board))
        results[board.result()] += 1
    wins, losses = results["1-0"], results["0-1"]
    return f"{wins} won, {len(starts) - wins - losses} drawn, {losses} lost"


def judge_scores(bench: Bench, count: int) -> None:
    """Half the positions are draws and half wins, with either side to move. It prints each that is misjudged."""
    engine = bench.stack.enter_context(chess.engine.SimpleEngine.popen_uci(bench.arguments.engine))
    engine.configure({"Normalize Score": False})
    right: dict[int, list[bool]] = {0: [], 2: []}
    while any(len(verdicts) < count // 2 for verdicts in right.values()):
        board = next(bench.candidates(bench.random.choice(UNEQUAL)))
        board.turn = bench.random.choice(chess.COLORS)
        if not board.is_valid() or board.is_game_over():
            continue
        result = bench.tables.probe_wdl(board) * (1 if board.turn else -1)
        if result in right and len(right[result]) < count // 2:
            score = score_of(engine, board, bench.arguments.nodes or 100_000)
            right[result].append(score >= 200 if result else abs(score) <= 75)
            if not right[result][-1]:
                print(f"{board.epd()} is {'won' if result else 'drawn'}, and scores {score}")
    print(f"{sum(right[0])} of {len(right[0])} draws within 75, {sum(right[2])} of {len(right[2])} wins 200 or more")


def judge_rules(bench: Bench, count: int) -> None:
    """A win is a mate, or four pawns at a million nodes. It prints each that scores under one pawn."""
    arguments = bench.arguments
    referee, engine = (
        bench.stack.enter_context(chess.engine.SimpleEngine.popen_uci(name))
        for name in (arguments.referee, arguments.engine)
    )
    engine.configure({"Normalize Score": False})
    example = ["cargo", "run", "--quiet", "--release", "--package", "portcullis-engine", "--example", "ruled_draws"]
    lines = subprocess.check_output([*example, str(count), str(arguments.seed)], text=True).splitlines()
    tally: Counter[tuple[str, str]] = Counter()
    for rule, fen in (line.split(" ", 1) for line in lines):
        truth = score_of(referee, chess.Board(fen), 1_000_000)
        tally[rule, "positions"] += 1
        if abs(truth) >= 400:
            tally[rule, "won"] += 1
            score = score_of(engine, chess.Board(fen), arguments.nodes or 500_000)
            if (score if truth > 0 else -score) < 100:
                tally[rule, "hidden"] += 1
                print(f"{rule}: {fen} scores {score}, and the referee says {truth}", flush=True)
    for rule in dict.fromkeys(rule for rule, _ in tally):
        print(f"{rule}:", ", ".join(f"{tally[rule, kind]} {kind}" for kind in ("positions", "won", "hidden")))


def score_of(engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> int:
    """White's score. The search stops at the first mate that it finds."""
    score = 0
    with engine.analysis(board, chess.engine.Limit(nodes=nodes), game=object(), info=chess.engine.INFO_SCORE) as search:
        for info in search:
            if "score" in info:
                score = info["score"].white().score(mate_score=30_000)
                if info["score"].is_mate() and not info.keys() & {"lowerbound", "upperbound"}:
                    break
    return score


def run(bench: Bench, task: str, count: int | None) -> None:
    if task == "moves":
        engine, boards = bench.engine(tables=True), bench.positions([*"QRPp", *FOUR_MEN], (-2, 0, 2), count or 5000)
        boards = [bench.random.choice([board, board.mirror()]) for board in boards]
        spoiled = sum(bench.result_after(board, engine(board)) < bench.tables.probe_wdl(board) for board in boards)
        print(f"{spoiled} of {len(boards)} moves lose the result")
    elif task == "convert":
        starts = bench.positions(["BN", "Qr", *"QRP", *FOUR_MEN], (2,), count or 100)
        print(play_out(starts, bench.engine(tables=True), bench.engine(bench.arguments.defender, tables=True)))
    elif task == "scores":
        judge_scores(bench, count or 300)
    elif task == "rules":
        judge_rules(bench, count or 400)
    elif task == "mate":
        attacker = bench.engine(elo=bench.arguments.elo)
        defender = bench.engine(bench.arguments.defender) if bench.arguments.defender else bench.longest_defence
        for men in bench.arguments.men or BARE_KING:
            print(f"K{men}:", play_out(bench.positions([men], (2,), count or 20), attacker, defender), flush=True)
    else:
        starts = bench.positions(FOUR_MEN, (0,), count or 200)
        engine, opponent = bench.engine(tables=True), bench.engine(elo=bench.arguments.elo or 1500)

        def indifferent(board: chess.Board) -> chess.Move:
            return engine(board) if bench.tables.probe_wdl(board) > 0 else bench.any_best_move(board)

        print("resistance:", play_out(starts, engine, opponent), flush=True)
        print("any drawing move:", play_out(starts, indifferent, opponent))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["moves", "convert", "mate", "scores", "resist", "rules"])
    parser.add_argument("tables", help="the folder of tables")
    parser.add_argument("--engine", default="target/release/portcullis")
    parser.add_argument("--defender", help="another engine (default: Portcullis in convert, the tables in mate)")
    parser.add_argument("--referee", default="stockfish", help="the engine that judges `rules`")
    parser.add_argument("--elo", type=int, help="the level that mates, or that is resisted")
    parser.add_argument("--style", choices=["Human", "Engine"], default="Engine", help="its style (default Engine)")
    parser.add_argument("--men", nargs="+", help="the men that mate (default: Q R BB BN)")
    parser.add_argument("--count", type=int)
    parser.add_argument("--ms", type=int, default=50, help="time for each move (default 50)")
    parser.add_argument("--nodes", type=int, help="nodes for each move, in place of time")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        run(Bench(arguments, stack), arguments.task, arguments.count)


if __name__ == "__main__":
    main()
