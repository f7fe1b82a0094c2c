#!/usr/bin/env python3
"""Have Stockfish test what the coach claims in reviewed games. Needs `pip install chess`.

It shares nothing with the coach but its words. Each claim of a mate, material, a threat or a sacrifice is read from
the comments that `annotate` wrote, and tested by a short search, and by longer ones only if that does not uphold it.
With --threats it also asks `play` for the threat in some of the games' positions.
"""

import argparse
import random
import re
import shelve
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import chess
import chess.engine
import chess.pgn

from claims_referee import VALUES, Claim, Referee, balance

SAN = r"(?:O-O(?:-O)?|[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8](?:=[QRBN])?)[+#]?"
NUMBERS = ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
ROLE = "pawn|knight|bishop|rook|queen"
MEN = rf"(?:(?:, | and )?(?:{'|'.join(NUMBERS)}) (?:{ROLE})s?)+"
GAIN = rf"(?:wins (back )?(material|{MEN})(?: and makes ({MEN}))?|makes ({MEN}))(?: for ({MEN}))?"


def number(word: str) -> int:
    return int(word) if word.isdigit() else max(1, NUMBERS.index(word))


def pawns(men: str | None, less: int = 0) -> int:
    """What "a rook and two pawns" are worth, with `less` taken off each."""
    found = re.findall(rf"(\w+) ({ROLE})", men or "")
    return sum(number(count) * (VALUES[chess.PIECE_NAMES.index(role)] - less) for count, role in found)


def line(board: chess.Board, names: str) -> list[chess.Move]:
    """The moves that a text names, for as long as they follow each other."""
    board = board.copy(stack=False)
    with suppress(ValueError):
        for name in re.findall(rf"(?<!on )(?<!guards )(?<!the )\b{SAN}", names):
            board.push_san(name)
    return board.move_stack


def claims_in(text: str, board: chess.Board, start: int) -> Iterator[Claim]:
    """`text` tells of a line from `board`, and names its first move first. Gains count from the balance `start`."""
    moves = line(board, text)
    if mate := re.search(r"mate in (\w+)|gives (?:a back-rank )?mate", text):
        yield Claim("mate", text, board, moves, number(mate[1] or "one"))
        return
    if threat := re.search(rf"threatens (mate|to .*?) by ({SAN})", text):
        idle = board.copy(stack=False)
        idle.push(moves[0])
        idle.push(chess.Move.null())
        yield Claim("threat", text, idle, line(idle, threat[2]), None if threat[1] == "mate" else lead(idle) + 2)
    if gain := re.search(GAIN, text):
        back, won, made, only_made, lost = gain.groups()
        amount = 1 if won == "material" else pawns(won) + pawns(made or only_made, less=1) - pawns(lost)
        yield Claim("material", text, board, moves, (lead(board) if back else start) + least_of(amount))
    elif taken := re.search(rf"(?:leaves the|takes the hanging) ({ROLE})", text):
        is_named = board.piece_type_at(moves[0].to_square) in (None, chess.PIECE_NAMES.index(taken[1]))
        yield Claim("material", text, board, moves if is_named else [], start + 1)


def lead(board: chess.Board) -> int:
    return balance(board, board.turn)


def least_of(amount: int) -> int:
    """Whoever loses a piece or more may get a pawn for it."""
    return amount - 1 if amount >= VALUES[chess.KNIGHT] else amount


def claims_of(node: chess.pgn.ChildNode) -> Iterator[Claim]:
    before, after = node.parent.board(), node.board()
    remark = re.sub(r"\[%.*?]|Refutation:.*|Portcullis review.*", "", " ".join(" ".join(node.comments).split()))
    if "A sound sacrifice." in remark:
        yield Claim("sacrifice", remark, before, [node.move], None)
    advice = re.search(rf"({SAN}) was (?:a little )?better(.*)", remark)
    fault = re.sub(r"The \w+ was needed to guard \w+", "", remark[: advice.start()] if advice else remark)
    if own := re.search(r"(?:sacrifice|only good move)\. (.*)", fault):
        name = before.san(node.move)
        yield from claims_in(re.sub(f"^(After )?(?:{re.escape(name)} )?", f"{name} ", own[1]), before, lead(before))
    else:
        yield from claims_in(fault, after, balance(before, after.turn))
    if advice:
        merit = re.sub(rf"^: (it forces .*?, with|after) {SAN}", r": \1", advice[2])
        yield from claims_in(advice[1] + merit, before, lead(before))


def threats_in(engine: str, board: chess.Board) -> Iterator[Claim]:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(Path(engine).resolve()), "play", "--side", "both", "--fen", board.fen()]
        said = subprocess.run(command, input="threats\n", capture_output=True, text=True, cwd=folder, check=True).stdout
    if threat := re.search(r"(?:White|Black) threatens (?!nothing)(.*)", said):
        idle = board.copy(stack=False)
        idle.push(chess.Move.null())
        text = re.sub(rf"^{SAN}: after ", "", threat[1])
        for claim in claims_in(text, idle, lead(idle)):
            yield claim._replace(kind="threat", goal=None if claim.kind == "mate" else claim.goal)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviewed", type=Path, nargs="+", help="PGN files that `annotate` wrote")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--threats", nargs=2, metavar=("ENGINE", "POSITIONS"))
    parser.add_argument("--cache", type=Path, help="keep Stockfish's searches in this file")
    arguments = parser.parse_args()

    nodes: list[chess.pgn.ChildNode] = []
    for path in arguments.reviewed:
        with path.open() as file:
            while game := chess.pgn.read_game(file):
                nodes += game.mainline()
    claims = [claim for node in nodes if re.search("[a-z]\\.", " ".join(node.comments)) for claim in claims_of(node)]
    if arguments.threats:
        program, count = arguments.threats
        boards = [node.board() for node in random.Random(1).sample(nodes, int(count))]
        claims += [claim for board in boards if not board.is_game_over() for claim in threats_in(program, board)]

    made, upheld = Counter[str](), Counter[str]()
    with (
        chess.engine.SimpleEngine.popen_uci(arguments.stockfish) as stockfish,
        shelve.open(arguments.cache) if arguments.cache else shelve.Shelf({}) as cache,
    ):
        referee = Referee(stockfish, cache)
        for claim in claims:
            doubt = referee.doubt(claim)
            made.update([claim.kind, "all"])
            if doubt:
                print(f"{claim.board.fen()}\n  {claim.text}\n  {doubt}", flush=True)
            else:
                upheld.update([claim.kind, "all"])
    for kind, count in made.most_common():
        print(f"{kind:10} {upheld[kind]:5} of {count:5} {upheld[kind] / count:7.1%}")


if __name__ == "__main__":
    main()
