"""Moves as bit patterns, for the solvers that can't afford a `Board` for each position."""

from functools import cache
from typing import NamedTuple

from puzzles.jumpers.board import Board, Move


class Pattern(NamedTuple):
    """A move is legal when `bits & touched == before`, and leads to `bits ^ touched`."""

    touched: int
    before: int
    points: int
    move: Move

    @property
    def after(self) -> int:
        return self.before ^ self.touched


@cache
def patterns(rows: int, columns: int) -> tuple[Pattern, ...]:
    """Every move that some board of this shape allows, in the order of `Board.moves`."""
    empty = Board(rows, columns)
    found = []
    for row, column in empty.squares:
        for end in (row - 2, column), (row + 2, column), (row, column - 1), (row, column + 1):
            if empty.has_square(end):
                move = Move((row, column), end)
                before = empty.toggled(move.start, *filter(None, [move.captured]))
                found.append(Pattern(before.toggled(end).bits, before.bits, move.points, move))
    return tuple(found)


def successors(board: Board) -> list[tuple[Move, Board]]:
    """Each legal move, with the board that it leads to."""
    rows, columns, bits = board.rows, board.columns, board.bits
    return [
        (move, Board(rows, columns, bits ^ touched))
        for touched, before, _, move in patterns(rows, columns)
        if bits & touched == before
    ]
