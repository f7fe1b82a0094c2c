"""Reads the coach's claims from its sentences, as a player would. It shares nothing else with the coach."""

import re
from collections.abc import Iterator

import chess
import chess.pgn

from claims_referee import Claim, balance
from claims_themes import THEMES, VALUES, played

SAN = r"(?:O-O(?:-O)?|[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8](?:=[QRBN])?)[+#]?"
NUMBERS = ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
ROLE = "pawn|knight|bishop|rook|queen"
PIECES = rf"(?:(?:, | and )?(?:{'|'.join(NUMBERS)}) (?:{ROLE})s?)+"
GAIN = rf"(?:wins (back )?(material|{PIECES})(?: and makes ({PIECES}))?|makes ({PIECES}))(?: for ({PIECES}))?"
# A move, and not a square.
MOVE = re.compile(rf"(?<!on )(?<!guards )(?<!guard )(?<!the )\b{SAN}")
# The words after which a move is one that the same side would make next.
AGAIN = r"(?:threatens (?:[a-z ]+ by )?|The idea of \S+ is )$"


def number(word: str) -> int:
    return int(word) if word.isdigit() else max(1, NUMBERS.index(word))


def pawns(pieces: str | None, less: int = 0) -> int:
    """What "a rook and two pawns" are worth, with `less` taken off each."""
    found = re.findall(rf"(\w+) ({ROLE})", pieces or "")
    return sum(number(count) * (VALUES[chess.PIECE_NAMES.index(role)] - less) for count, role in found)


def lead(board: chess.Board) -> int:
    return balance(board, board.turn)


def least_of(amount: int) -> int:
    """Whoever loses a piece or more may get a pawn for it."""
    return amount - 1 if amount >= VALUES[chess.KNIGHT] else amount


def play_through(sentence: str, board: chess.Board) -> list[tuple[int, chess.Move]] | None:
    """Each move of a sentence with its place in the text, if they can all be played as they are written."""
    board = board.copy(stack=False)
    moves: list[tuple[int, chess.Move]] = []
    for name in MOVE.finditer(sentence):
        if moves and re.search(AGAIN, sentence[: name.start()]):
            if board.is_check():
                return None
            moves.append((name.start(), chess.Move.null()))
            board.push(chess.Move.null())
        move = next((move for move in board.legal_moves if board.san(move) == name[0]), None)
        if move is None:
            return None
        moves.append((name.start(), move))
        board.push(move)
    return moves


def lead_up(sentence: str, board: chess.Board, earlier: list[chess.Move]) -> list[chess.Move]:
    """The moves that a sentence takes as given, from the `earlier` line that its text has named."""
    if sentence.startswith("If "):
        return earlier[:1]
    if (name := MOVE.match(sentence)) and ": if" not in sentence:
        plies = (ply for ply in range(0, len(earlier), 2) if played(board, earlier[:ply]).san(earlier[ply]) == name[0])
        return earlier[: next(plies, 0)]
    return []


def claims_in(text: str, board: chess.Board, start: int) -> Iterator[Claim]:
    """Each sentence of `text` tells of a line from `board`. Gains count from the balance `start`."""
    last: list[chess.Move] = []
    given: list[list[chess.Move]] = []
    for sentence in re.split(r"(?<=\.) ", text):
        before = max((lead_up(sentence, board, line) for line in given), key=len, default=[])
        if sentence.startswith("If "):
            before = last[:1]
        placed = play_through(sentence, played(board, before))
        if placed is None:
            yield Claim("line", sentence, board, [], None)
            continue
        moves = before + [move for _, move in placed]
        if len(placed) > 1:
            yield Claim("line", sentence, board, moves, None)
        for kind, words, _ in THEMES:
            for found in words.finditer(sentence):
                # A theme is that of the last move before its words, or else of the first after them.
                ply = len(before) + max(sum(place < found.start() for place, _ in placed) - 1, 0)
                yield Claim(kind, sentence, played(board, moves[:ply]), until_pass(moves[ply:]), None, found[0])
        last = moves or last
        given.append(until_pass(moves))
        yield from results_in(sentence, board, last if placed or re.search(GAIN, sentence) else [], start)


def until_pass(moves: list[chess.Move]) -> list[chess.Move]:
    return moves[: moves.index(chess.Move.null())] if chess.Move.null() in moves else moves


def results_in(sentence: str, board: chess.Board, moves: list[chess.Move], start: int) -> Iterator[Claim]:
    """The claims of a mate, a threat or material."""
    line = until_pass(moves)
    if mate := re.search(r"mate in (\w+)|gives (?:a back-rank )?mate", sentence):
        yield Claim("mate", sentence, board, line, number(mate[1] or "one"))
        return
    if threat := re.search(r"threatens (mate|to .*?) by ", sentence):
        idle = played(board, moves[: len(line) + 1])
        yield Claim("threat", sentence, idle, moves[len(line) + 1 :], None if threat[1] == "mate" else lead(idle) + 2)
    if gain := re.search(GAIN, sentence):
        back, won, made, only_made, lost = gain.groups()
        amount = 1 if won == "material" else pawns(won) + pawns(made or only_made, less=1) - pawns(lost)
        yield Claim("material", sentence, board, line, (lead(board) if back else start) + least_of(amount))
    elif taken := re.search(rf"(?:leaves the|takes the hanging) ({ROLE})", sentence):
        is_named = board.piece_type_at(line[0].to_square) in (None, chess.PIECE_NAMES.index(taken[1]))
        yield Claim("material", sentence, board, line if is_named else [], start + 1)


def about(name: str, clause: str) -> str:
    """A clause about a move, as a sentence that names that move once, and first."""
    return (
        clause if re.match(rf"(?i:after|it forces [^.]*?, with) {re.escape(name)}", clause) else f"With {name} {clause}"
    )


def claims_of(node: chess.pgn.ChildNode) -> Iterator[Claim]:
    """The claims in a review's remark on a move."""
    before, after = node.parent.board(), node.board()
    remark = re.sub(r"\[%.*?]|Refutation:.*|Portcullis review.*", "", " ".join(" ".join(node.comments).split())).strip()
    if "A sound sacrifice." in remark:
        yield Claim("sacrifice", remark, before, [node.move], None)
    advice = re.search(rf"({SAN}) was (?:a little )?better(?:: (.*))?", remark)
    fault = remark[: advice.start()] if advice else remark
    if own := re.search(r"(?:sacrifice|only good move)\. (.*)", fault):
        yield from claims_in(about(before.san(node.move), own[1]), before, lead(before))
    else:
        # How the game stood before the move is no claim about the line after it.
        yield from claims_in(re.sub(r"\w+ could force mate in \d+, but", "", fault), after, balance(before, after.turn))
    if advice and advice[2]:
        yield from claims_in(about(advice[1], advice[2]), before, lead(before))


def threats_in(said: str, board: chess.Board) -> Iterator[Claim]:
    """The claims in what `play` has said of the threats in a position."""
    idle = played(board, [chess.Move.null()])
    for first, rest in re.findall(rf"(?:White|Black) (?:also )?threatens (?!nothing)(?:({SAN}): )?([^.]*\.)", said):
        for claim in claims_in(about(first, rest) if first else f"With {rest}", idle, lead(idle)):
            is_result = claim.kind in ("mate", "material")
            yield (
                claim._replace(kind="threat", goal=None if claim.kind == "mate" else claim.goal) if is_result else claim
            )
