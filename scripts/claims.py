#!/usr/bin/env python3
"""Have Stockfish test what the coach claims in reviewed games. Needs `pip install chess`.

Each claim of a mate, material, a threat, a sacrifice or a theme is read from the comments that `annotate` wrote. It is
tested by a short search, and by longer ones only if that does not uphold it. Each line of moves in a sentence must be
playable as it is written. With --threats it also asks `play` for the threats in some of the games' positions.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import chess.pgn

from claims_reader import claims_of, threats_in
from claims_referee import ask_play, open_referee, print_shares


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
        for board in (node.board() for node in random.Random(1).sample(nodes, int(count))):
            if not board.is_game_over():
                claims += threats_in(ask_play(program, board, ["threats"]), board)

    made, upheld = Counter[str](), Counter[str]()
    with open_referee(arguments.stockfish, arguments.cache) as referee:
        for claim in claims:
            # Lines are easy to get right, so they would flatter the total.
            kinds = [claim.kind] if claim.kind == "line" else [claim.kind, "all but lines"]
            made.update(kinds)
            if doubt := referee.doubt(claim):
                print(f"{claim.kind}: {claim.board.fen()}\n  {claim.text}\n  {doubt}", flush=True)
            else:
                upheld.update(kinds)
    print_shares(upheld, made)


if __name__ == "__main__":
    main()
