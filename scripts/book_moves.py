#!/usr/bin/env python3
"""Print python-chess's reading of a Polyglot book, for the tests to compare with ours. Needs `pip install chess`.

Each line has the moves of a random walk through the book, a bar, and the entries there as `move:weight`.
"""

import argparse
import random

import chess
import chess.polyglot


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book")
    parser.add_argument("positions", type=int)
    arguments = parser.parse_args()
    chance, seen, board = random.Random(1), set[str](), chess.Board()
    with chess.polyglot.open_reader(arguments.book) as book:
        while len(seen) < arguments.positions:
            entries = list(book.find_all(board, minimum_weight=0))
            if board.epd() not in seen:
                seen.add(board.epd())
                print(*board.move_stack, "|", *(f"{entry.move}:{entry.weight}" for entry in entries))
            if entries:
                board.push(chance.choice(entries).move)
            else:
                board.reset()


if __name__ == "__main__":
    main()
