#!/usr/bin/env python3
"""Have Stockfish test the moves that a review accepts at its key moments. Needs `pip install chess`.

Standard input is what `cargo run --release -p portcullis-coach --example solutions` prints. A move is upheld unless
it is a mistake or a blunder by Lichess's rules. One that a first search finds to be so gets a longer search.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import chess

from claims_referee import NODES, open_referee, print_shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="stop after so many moves")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--cache", type=Path, help="keep Stockfish's searches in this file")
    arguments = parser.parse_args()

    accepted, upheld = Counter[str](), Counter[str]()
    with open_referee(arguments.stockfish, arguments.cache) as referee:
        for row in sys.stdin:
            fen, names = row.split(";")
            board = chess.Board(fen)
            for rank, name in enumerate(names.split()[: arguments.count - accepted["all"]]):
                kinds = ["all", "other moves" if rank else "best moves"]
                accepted.update(kinds)
                if all(referee.is_mistake(board, board.parse_san(name), nodes) for nodes in NODES[1:]):
                    print(f"{fen}\n  {name} of {names.strip()}", flush=True)
                else:
                    upheld.update(kinds)
    print_shares(upheld, accepted)


if __name__ == "__main__":
    main()
