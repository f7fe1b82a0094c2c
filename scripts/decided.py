#!/usr/bin/env python3
"""Test the coach of `play` in beginners' decided games, read from standard input. Needs `pip install chess`.

A position counts if the side to move is seven pawns' worth ahead and would lose a piece by passing. There, `threats`
must name the capture, the coach must stop a move that loses a piece, and it must let pass a move that loses nothing.
Each of those moves is the game's own if that will do, and else a random one. Stockfish alone picks the positions and
the moves. A game gives at most one position. Where the coach disagrees, a longer search tests the pick again; the
results are given both for all the picks and for those that stand.
"""

import argparse
import random
import re
import shelve
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine
import chess.pgn

from claims_referee import HORIZON, Referee, ask_play, balance, chances, open_referee, print_shares, reaches
from claims_themes import played, yield_of

MAX_RATING = 1200
# In pawns. The least that counts as a piece is the exchange, or a minor piece for a pawn.
LEAD = 7
PIECE = 2
NODES = 40_000
APPEAL_NODES = 1_000_000
# A move that gives away so many points of winning chances loses something.
INACCURACY = 5
# The most moves of each sort that Stockfish is asked about, in one position.
TRIES = 3


class Case(NamedTuple):
    board: chess.Board
    # Where a piece is won if the side to move passes.
    square: chess.Square
    losing: chess.Move
    harmless: chess.Move


def captures(board: chess.Board, least: int) -> list[chess.Move]:
    """Those that gain so many pawns by the exchange on their square, greatest first."""
    gains = {move: yield_of(board, move) for move in board.generate_legal_captures()}
    return sorted((move for move in gains if gains[move] >= least), key=lambda move: -gains[move])


def is_mating(score: chess.engine.Score) -> bool:
    return score.is_mate() and score > chess.engine.Cp(0)


class Position:
    """One in which the side to move is far ahead."""

    def __init__(self, board: chess.Board, referee: Referee, nodes: int = NODES) -> None:
        self.board, self.referee, self.nodes = board, referee, nodes
        self.lead = balance(board, board.turn)

    def search(self, *moves: chess.Move) -> tuple[chess.engine.Score, list[chess.Move]]:
        return self.referee.search(played(self.board, list(moves)), self.nodes)

    def grab(self, move: chess.Move) -> chess.Move | None:
        """The capture that wins a piece after a move, by the exchange alone."""
        after = played(self.board, [move])
        taken = balance(after, self.board.turn) - self.lead
        grabs = (it for it in captures(after, PIECE + taken) if after.piece_type_at(it.to_square) != chess.PAWN)
        return next(grabs, None)

    def loses_a_piece(self, move: chess.Move) -> bool:
        """The piece is not won back, and to give it up neither mates as soon nor is as good as the best move."""
        grab = self.grab(move)
        if grab is None:
            return False
        best, (score, line) = self.search()[0], self.search(move, grab)
        if is_mating(score):
            return is_mating(best) and (score.mate() or 0) + 1 > (best.mate() or 0)
        return score < best and reaches(played(self.board, [move]), [grab, *line], PIECE - self.lead)

    def loses_nothing(self, move: chess.Move) -> bool:
        """It costs no material, no mate, and hardly any winning chances."""
        after = played(self.board, [move])
        if after.is_game_over() or captures(after, 1 + balance(after, self.board.turn) - self.lead):
            return False
        best, (score, line) = self.search()[0], self.search(move)
        is_sound = chances(best) - chances(-score) < INACCURACY and is_mating(best) <= is_mating(-score)
        return is_sound and not reaches(after, line[:HORIZON], 1 - self.lead)

    def pick(
        self, own: chess.Move, seems: Callable[[chess.Move], bool], does: Callable[[chess.Move], bool]
    ) -> chess.Move | None:
        others = [move for move in self.board.legal_moves if move != own]
        random.Random(self.board.fen()).shuffle(others)
        return next(filter(does, list(filter(seems, [own, *others]))[:TRIES]), None)

    def case(self, own: chess.Move) -> Case | None:
        grab = self.grab(chess.Move.null())
        if grab is None or not self.loses_a_piece(chess.Move.null()):
            return None
        harmless = self.pick(own, lambda move: not self.grab(move), self.loses_nothing)
        losing = harmless and self.pick(own, lambda move: bool(self.grab(move)), self.loses_a_piece)
        return Case(self.board, grab.to_square, losing, harmless) if losing and harmless else None


def cases(referee: Referee) -> Iterator[Case]:
    while game := chess.pgn.read_game(sys.stdin):
        ratings = [game.headers.get(tag, "") for tag in ("WhiteElo", "BlackElo")]
        if not all(rating.isdigit() and int(rating) < MAX_RATING for rating in ratings):
            continue
        board, found = game.board(), []
        for move in game.mainline_moves():
            if balance(board, board.turn) >= LEAD and not board.is_check():
                position = Position(board.copy(stack=False), referee)
                found += [(position, move)] if position.grab(chess.Move.null()) else []
            board.push(move)
        if found:
            position, move = random.Random(board.fen()).choice(found)
            yield from filter(None, [position.case(move)])


def results(case: Case, said: str, appeal: Position) -> Iterator[tuple[str, bool, bool]]:
    """Each test, whether the coach passes it, and if not, whether a longer search stands by the test."""

    def is_stopped(move: chess.Move) -> bool:
        return bool(re.search(rf"Careful: [\d.]+ {re.escape(case.board.san(move))}[?! ]", said))

    def names(opening: str) -> bool:
        sentences = re.findall(rf"(?:White|Black) (?:{opening}) [^.]*", said)
        return any(f"x{chess.square_name(case.square)}" in sentence for sentence in sentences)

    for test, passes, premise, move in [
        ("capture named", names("threatens|also threatens|could take"), appeal.loses_a_piece, chess.Move.null()),
        ("capture called a threat", names("threatens|also threatens"), appeal.loses_a_piece, chess.Move.null()),
        ("loss stopped", is_stopped(case.losing), appeal.loses_a_piece, case.losing),
        ("harmless move let pass", not is_stopped(case.harmless), appeal.loses_nothing, case.harmless),
    ]:
        yield test, passes, passes or premise(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--count", type=int, default=500, help="stop after so many positions")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--cache", type=Path, help="keep Stockfish's searches in this file")
    parser.add_argument("--answers", type=Path, help="keep the answers of this build of the engine in this file")
    arguments = parser.parse_args()

    tried, passed = Counter[str](), Counter[str]()
    with (
        open_referee(arguments.stockfish, arguments.cache) as referee,
        shelve.open(arguments.answers) if arguments.answers else shelve.Shelf({}) as answers,
    ):
        for _, case in zip(range(arguments.count), cases(referee), strict=False):
            commands = ["threats", case.board.san(case.losing), "undo", case.board.san(case.harmless)]
            key = f"{case.board.fen()} {commands}"
            if key not in answers:
                answers[key] = ask_play(arguments.engine, case.board, commands)
            for test, passes, stands in results(case, answers[key], Position(case.board, referee, APPEAL_NODES)):
                kinds = [test, f"{test}, on appeal"][: 1 + stands]
                tried.update(kinds)
                passed.update(kinds if passes else [])
                if not passes:
                    print(f"Fails{'' if stands else ', but withdrawn'}: {test}: {key}", flush=True)
    print_shares(passed, tried)


if __name__ == "__main__":
    main()
