"""The shape that each theme must have on the board. `claims_referee.py` also tests that it works."""

import re
from collections.abc import Callable, Iterator

import chess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
# A piece that is not attacked is trapped only if it is shut in: it has at most so many moves.
SHUT_IN = 3
ROLE = "(pawn|knight|bishop|rook|queen|king)"
SQUARE = "([a-h][1-8])"
PAIR = rf"(?:two {ROLE}s|{ROLE} and {ROLE})"


def played(board: chess.Board, moves: list[chess.Move]) -> chess.Board:
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def exchange(board: chess.Board, square: chess.Square) -> int:
    """The most that the side to move can win by captures on one square."""
    captures = board.generate_legal_captures(to_mask=chess.BB_SQUARES[square])
    prize = VALUES[board.piece_type_at(square) or chess.KING]
    return max([0, *(prize - exchange(played(board, [move]), square) for move in captures)])


def yield_of(board: chess.Board, move: chess.Move) -> int:
    """What a move takes, less what is then lost on its square."""
    taken = board.piece_type_at(move.to_square) if board.is_capture(move) else chess.KING
    return VALUES[taken or chess.PAWN] - exchange(played(board, [move]), move.to_square)


def role(board: chess.Board, square: chess.Square) -> str | None:
    piece = board.piece_type_at(square)
    return chess.piece_name(piece) if piece else None


def worth(board: chess.Board, square: chess.Square) -> int:
    return VALUES[board.piece_type_at(square) or chess.PAWN] or 100


class Scene:
    """One move of the attacker's. `fallen` has the squares of the pieces that it goes on to take."""

    def __init__(self, before: chess.Board, move: chess.Move, fallen: chess.SquareSet) -> None:
        self.before, self.after = before, played(before, [move])
        self.square, self.side, self.fallen = move.to_square, before.turn, fallen

    def targets(self, board: chess.Board, piece: chess.Square) -> chess.SquareSet:
        return board.attacks(piece) & board.occupied_co[not self.side]

    def alignments(self, board: chess.Board) -> Iterator[tuple[chess.Square, chess.Square, chess.Square]]:
        """Each slider of the attacker's, with a piece that it attacks and the enemy piece behind that."""
        for slider in chess.SquareSet(board.occupied_co[self.side]):
            for front in self.targets(board, slider):
                cleared = board.copy(stack=False)
                cleared.remove_piece_at(front)
                for behind in self.targets(cleared, slider) - self.targets(board, slider):
                    yield slider, front, behind

    def fork(self, first: str, second: str | None = None) -> bool:
        """Each target is the king, is dearer than the forker, can be taken with gain, or does fall."""
        board = self.after

        def is_threatened(target: chess.Square) -> bool:
            is_loose = len(board.attackers(not self.side, target)) < len(board.attackers(self.side, target))
            return worth(board, target) > worth(board, self.square) or is_loose or target in self.fallen

        roles = [role(board, target) for target in self.targets(board, self.square) if is_threatened(target)]
        return first in roles and second in roles if second else roles.count(first) >= 2

    def pin(self, front: str, behind: str) -> bool:
        return any(worth(self.after, near) < worth(self.after, far) for near, far in self.lined_up(front, behind))

    def skewer(self, front: str, behind: str | None = None) -> bool:
        pairs = self.lined_up(front, behind or front)
        return any(worth(self.after, near) >= worth(self.after, far) for near, far in pairs)

    def lined_up(self, front: str, behind: str) -> Iterator[tuple[chess.Square, chess.Square]]:
        for slider, near, far in self.alignments(self.after):
            if (slider, role(self.after, near), role(self.after, far)) == (self.square, front, behind):
                yield near, far

    def standing_pin(self, square: str, name: str) -> bool:
        return any(
            (chess.square_name(near), role(board, near)) == (square, name) and worth(board, near) < worth(board, far)
            for board in (self.before, self.after)
            for _, near, far in self.alignments(board)
        )

    def trap(self, name: str, square: str) -> bool:
        """Every move of the piece loses material, and it is attacked or shut in."""
        board, piece = self.after, chess.parse_square(square)
        moves = list(board.generate_legal_moves(chess.BB_SQUARES[piece]))
        is_beset = board.is_attacked_by(self.side, piece) or len(moves) <= SHUT_IN
        return role(board, piece) == name and is_beset and all(yield_of(board, move) < 0 for move in moves)

    def discovery(self, name: str, target: str = "king") -> bool:
        return any(
            role(self.after, slider) == name and role(self.after, found) == target
            for slider in chess.SquareSet(self.after.occupied_co[self.side] & self.before.occupied_co[self.side])
            for found in self.targets(self.after, slider) - self.before.attacks(slider)
        )

    def double_check(self) -> bool:
        return len(self.after.checkers()) == 2

    def hanging(self, name: str) -> bool:
        retakes = self.after.generate_legal_captures(to_mask=chess.BB_SQUARES[self.square])
        return role(self.before, self.square) == name and not any(retakes)

    def defender(self, verb: str, name: str, square: str) -> bool:
        """The guard is taken, is attacked, or has to take back."""
        guards = self.before.attackers(not self.side, chess.parse_square(square))
        concerned = {
            "removes": chess.SquareSet([self.square]),
            "drives off": self.targets(self.after, self.square),
            "overloads": self.after.attackers(not self.side, self.square),
        }
        return any(role(self.before, guard) == name for guard in guards & concerned[verb])


# Each theme's words, and the test to which the groups that match are passed.
THEMES: list[tuple[str, re.Pattern[str], Callable[..., bool]]] = [
    ("fork", re.compile(f"forks {PAIR}"), Scene.fork),
    ("pin", re.compile(f"pins the {ROLE} to the {ROLE}"), Scene.pin),
    ("pin", re.compile(f"exploits the pin on the {SQUARE} {ROLE}"), Scene.standing_pin),
    ("skewer", re.compile(f"skewers {PAIR}"), Scene.skewer),
    ("trap", re.compile(f"traps the {ROLE} on {SQUARE}"), Scene.trap),
    ("discovery", re.compile(f"discovered (?:check from|attack by) the {ROLE}(?: on the {ROLE})?"), Scene.discovery),
    ("discovery", re.compile("discovered double check"), Scene.double_check),
    ("hanging", re.compile(f"takes the hanging {ROLE}|leaves the {ROLE} hanging"), Scene.hanging),
    ("defender", re.compile(f"(removes|drives off|overloads) the {ROLE} that guards {SQUARE}"), Scene.defender),
]


def has_shape(words: str, scene: Scene) -> bool:
    return any(
        test(scene, *filter(None, found.groups()))
        for _, words_of, test in THEMES
        if (found := words_of.fullmatch(words))
    )
