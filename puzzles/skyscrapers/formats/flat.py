"""A puzzle as two flat lists: clues (top, bottom, left, right) and cells in reading order.

Both lists have None where there is nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from puzzles.errors import PuzzleError
from puzzles.skyscrapers.grid import Clue, Side
from puzzles.skyscrapers.puzzle import Puzzle

T = TypeVar("T")
Flat = Sequence[int | None]


def clues_of(puzzle: Puzzle) -> Flat:
    return [clue or None for side in Side for clue in getattr(puzzle, side)]


def cells_of(puzzle: Puzzle) -> Flat:
    return [given for row in puzzle.givens for given in row]


def assemble(
    size: int, clues: Flat, cells: Flat = (), parks: int = 0, diagonals: bool = False
) -> Puzzle:
    """Make the puzzle, which checks that every clue and given is in range."""
    if 0 in clues:
        side, index = divmod(clues.index(0), size)
        raise PuzzleError(
            f"The clue for {Clue(list(Side)[side], index)} is 0, "
            f"but clues run from 1 to {size - parks}."
        )
    top, bottom, left, right = in_rows([clue or 0 for clue in clues], size)
    return Puzzle(size, top, bottom, left, right, in_rows(cells, size), parks, diagonals)


def checked_size(size: int) -> int:
    """Refuse a size before anything is counted or built from it."""
    return Puzzle(size).size


def in_rows(items: Sequence[T], width: int) -> list[Sequence[T]]:
    return [items[start : start + width] for start in range(0, len(items), width)]


def with_skips(values: Flat, letters: str) -> Iterator[int | str]:
    """Replace each run of gaps by letters: the first letter skips one, the second two, and so on.

    >>> list(with_skips([None, 4, 2, None, None, None, None], "abc"))
    ['a', 4, 2, 'c', 'a']
    """
    for value, run in groupby(values):
        if value is None:
            yield from (letters[len(part) - 1] for part in in_rows(list(run), len(letters)))
        else:
            yield from (value for _ in run)
