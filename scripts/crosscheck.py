#!/usr/bin/env python3
"""Check with python-chess that `portcullis annotate` keeps all that is in some PGN files. Needs `pip install chess`.

Each file is also saved again with other line ends, encodings and blank lines, which must not change the output.
"""

import argparse
import io
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import chess.pgn


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def games(text: str) -> list[chess.pgn.Game]:
    stream = io.StringIO(text, newline=None)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def words(node: chess.pgn.GameNode) -> list[str]:
    before = node.starting_comments if isinstance(node, chess.pgn.ChildNode) else []
    return " ".join([*before, *node.comments]).split()


def keeps(old: chess.pgn.Game, new: chess.pgn.Game) -> bool:
    """Whether every tag, move, variation, glyph and word of comment is still there, in order."""
    pairs: list[tuple[chess.pgn.GameNode, chess.pgn.GameNode]] = [(old, new)]
    for before, after in pairs:
        remaining = iter(words(after))
        has_words = all(word in remaining for word in words(before))
        has_lines = len(before.variations) <= len(after.variations)
        if not (before.move == after.move and before.nags <= after.nags and has_words and has_lines):
            return False
        pairs += zip(before.variations, after.variations, strict=False)
    is_same_game = list(old.mainline_moves()) == list(new.mainline_moves())
    return is_same_game and old.headers == new.headers and not new.errors


def resaved(text: str) -> Iterator[tuple[str, bytes]]:
    lines = text.replace("\r\n", "\n").split("\n")
    yield "LF", "\n".join(lines).encode()
    yield "CRLF and a byte-order mark", "\r\n".join(lines).encode("utf-8-sig")
    yield "CR", "\r".join(lines).encode()
    yield "no blank lines", "\n".join(line for line in lines if line.strip()).encode()
    # Within a comment, a blank line would begin a paragraph.
    spaced = re.sub(r"(\{[^}]*\})|\n", lambda found: found[1] or "\n \n\n", "\n".join(["", *lines]))
    yield "many blank lines", spaced.encode()
    if text.encode("cp1252", errors="ignore").decode("cp1252") == text:
        yield "Latin-1", text.encode("cp1252")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()

    def annotate(data: bytes) -> str:
        command = [arguments.engine, "annotate", "-", "--nodes", "100", "--encoding", "windows-1252"]
        return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout.decode()

    faults, total = [], 0
    for path in arguments.files:
        text, annotated = decode(path.read_bytes()), annotate(path.read_bytes())
        old, new = games(text), games(annotated)
        total += len(old)
        if len(old) != len(new):
            faults.append(f"{path}: {len(old)} games became {len(new)}")
        pairs = enumerate(zip(old, new, strict=False), 1)
        faults += [f"{path}: game {number} has changed" for number, pair in pairs if not keeps(*pair)]
        faults += [f"{path}: differs with {name}" for name, data in resaved(text) if annotate(data) != annotated]
    print(*faults, f"{total} games in {len(arguments.files)} files, {len(faults)} faults", sep="\n")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
