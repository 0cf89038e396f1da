"""The best score of every board of a shape, all worked out at once.

A set of boards is one big integer, in which bit `b` stands for the board whose `bits` are `b`.
A move changes every board that allows it by the same amount, so it is one mask and one shift
for the whole set.

Boards are found in order of *waste*: 2 points for each pawn, less the best score. A jump wastes
nothing, a slide wastes 1, and stopping wastes 2 for each pawn left. No move has a negative
waste, so the first time that a board is found is final, and one pass is enough.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from puzzles.errors import PuzzleError
from puzzles.jumpers.bits import Pattern, patterns
from puzzles.jumpers.board import JUMP_POINTS, Board
from puzzles.jumpers.text import BoardLike, as_board
from puzzles.words import count

Boards = int
Progress = Callable[[range], Iterable[int]]
"""Wraps the rounds of a long job, as `tqdm` does."""


@dataclass(frozen=True, slots=True, repr=False)
class ScoreTable:
    """`table[board]` is a board's best score. The table iterates as its boards."""

    rows: int
    columns: int
    scores: bytes
    """The best scores, indexed by `Board.bits`."""

    def __getitem__(self, board: BoardLike) -> int:
        board = as_board(board)
        if board not in self:
            raise PuzzleError(
                f"This table holds boards of {self.rows} by {self.columns}, "
                f"not {board.rows} by {board.columns}."
            )
        return self.scores[board.bits]

    def __contains__(self, board: BoardLike) -> bool:
        board = as_board(board)
        return (board.rows, board.columns) == (self.rows, self.columns)

    def __iter__(self) -> Iterator[Board]:
        return (Board(self.rows, self.columns, bits) for bits in range(len(self)))

    def __len__(self) -> int:
        return len(self.scores)

    def __repr__(self) -> str:
        return f"<ScoreTable of all {count(len(self), 'board')} of {self.rows} by {self.columns}>"


tables: dict[tuple[int, int], ScoreTable] = {}
"""The tables made so far, by shape."""


def score_table(rows: int = 4, columns: int = 4, *, progress: Progress | None = None) -> ScoreTable:
    """The table of a shape, made on first use. Pass `progress=tqdm` for a progress bar.

    >>> score_table(4, 4)["..#./..#./##../...."]
    3
    """
    Board(rows, columns)  # refuses a shape that no board has
    if (rows, columns) not in tables:
        planes = _waste_planes(rows, columns, progress or iter)
        tables[rows, columns] = ScoreTable(rows, columns, _scores(planes, rows * columns))
    return tables[rows, columns]


def _waste_planes(rows: int, columns: int, progress: Progress) -> list[Boards]:
    """Give every board's waste in binary: plane `k` is the boards whose waste has bit `k` set."""
    squares = rows * columns
    moves = _Moves(rows, columns)
    planes = [0] * (JUMP_POINTS * squares).bit_length()
    stopping = _with_each_number_of_pawns(squares)
    found = newest = 0
    for waste in progress(range(JUMP_POINTS * squares + 1)):
        reached = moves.sliding_into(newest)
        if waste % JUMP_POINTS == 0:
            reached |= next(stopping)
        newest = _without(reached, found)
        if newest:
            newest = _without(moves.jumping_into(newest), found)
            found |= newest
            planes = [plane | newest if waste >> k & 1 else plane for k, plane in enumerate(planes)]
    return planes


class _Moves:
    """The moves of a shape, played backwards on whole sets of boards."""

    def __init__(self, rows: int, columns: int) -> None:
        def backwards(pattern: Pattern) -> tuple[Boards, int]:
            lower = min(pattern.before, pattern.after)
            return _matching(pattern.touched, lower, rows * columns), pattern.before - pattern.after

        moves = patterns(rows, columns)
        self.slides = [backwards(p) for p in moves if p.move.direction == "left"]
        self.jumps_by_column = [
            [backwards(p) for p in moves if p.move.captured and p.move.start[1] == column]
            for column in range(columns)
        ]

    def sliding_into(self, boards: Boards) -> Boards:
        """The boards that are one slide away. A slide and its reverse share a mask."""
        reached = 0
        for mask, shift in self.slides:
            reached |= (boards & mask) << shift | (boards >> shift) & mask
        return reached

    def jumping_into(self, boards: Boards) -> Boards:
        """The boards themselves, and all from which some run of jumps leads to one of them."""
        # Jumps in different columns never meet, so each column can be finished in turn.
        for jumps in self.jumps_by_column:
            before = 0
            while boards != before:
                before = boards
                for mask, shift in jumps:
                    boards |= (boards & mask) << shift if shift > 0 else (boards >> -shift) & mask
        return boards


def _without(boards: Boards, others: Boards) -> Boards:
    return boards ^ (boards & others)  # `& ~others` would copy a negative number twice


def _matching(touched: int, pawns: int, squares: int) -> Boards:
    """The boards that have exactly `pawns` on the `touched` squares."""
    boards = 1
    for square in (1 << i for i in range(squares)):
        if not touched & square:
            boards |= boards << square
        elif pawns & square:
            boards <<= square
    return boards


def _with_each_number_of_pawns(squares: int) -> Iterator[Boards]:
    """Give the boards with no pawn, then those with 1, and so on."""
    fewer = [0] * (squares + 1)  # the boards with one pawn fewer, on the first 0, 1, ... squares
    for pawns in range(squares + 1):
        boards = [int(pawns == 0)]
        for i in range(squares):
            boards.append(boards[i] | fewer[i] << (1 << i))
        yield boards[-1]
        fewer = boards


def _scores(planes: list[Boards], squares: int) -> bytes:
    """Turn planes of waste into one byte of score for each board, every eighth board at once."""
    two_more = bytes((value + JUMP_POINTS) % 256 for value in range(256))
    most = b"\0"
    for _ in range(squares - 3):
        most += most.translate(two_more)
    ones = int.from_bytes(b"\1" * len(most), "little")
    ceilings = int.from_bytes(most, "little")
    scores = bytearray(8 * len(most))
    for first in range(min(8, 1 << squares)):
        waste = sum((plane >> first & ones) << k for k, plane in enumerate(planes))
        eighth = ceilings + JUMP_POINTS * first.bit_count() * ones - waste
        scores[first::8] = eighth.to_bytes(len(most), "little")
    del scores[1 << squares :]
    return bytes(scores)
